//! The messages about finished sheets: `sheets`, `page` and `pdf`.

use serde::Deserialize;
use serde_json::json;

use super::compiled::Compiled;
use super::kept::Extent;
use super::{Job, Reason, Refusal, Reply};
use crate::compile::Product;
use crate::export::{pdf, svg};
use crate::scene::{Sheet, SheetKind};

/// A file's name has at most so many characters of the title.
const LONGEST_NAME: usize = 60;

#[derive(Deserialize)]
pub struct AskSheets {
    text: String,
}

#[derive(Deserialize)]
pub struct AskPage {
    text: String,
    sheet: String,
    page: usize,
}

#[derive(Deserialize)]
pub struct AskPdf {
    text: String,
    sheet: String,
}

/// A game with errors has no sheets.
pub fn sheets(job: &Job<'_>, ask: AskSheets) -> Result<Reply, Refusal> {
    let compiled = job.compiled(&ask.text, Extent::Sheets)?;
    let sheets = compiled.product().map_or(&[][..], |product| &product.composition.sheets);
    let sheets: Vec<_> = sheets.iter().map(|sheet| json!({ "name": sheet.name, "pages": sheet.pages.len() })).collect();
    Ok(Reply::new(json!({ "findings": compiled.findings, "sheets": sheets })))
}

pub fn page(job: &Job<'_>, ask: AskPage) -> Result<Reply, Refusal> {
    let compiled = job.compiled(&ask.text, Extent::Sheets)?;
    let sheet = sheet_named(compiled.product()?, &ask.sheet)?;
    let page = sheet.pages.get(ask.page);
    let page = page.ok_or_else(|| Refusal::other(format!("`{}` has no page {}", sheet.name, ask.page)))?;
    Ok(Reply::new(json!({})).attaching(svg::page(sheet, page)))
}

pub fn pdf(job: &Job<'_>, ask: AskPdf) -> Result<Reply, Refusal> {
    let is_kit = ask.sheet == SheetKind::Kit.name();
    let mut compiled = job.compiled(&ask.text, Extent::Sheets)?;
    let print = &compiled.product()?.design.print;
    if is_kit && print.tile.is_none() {
        // The paper of the tiles also decides how cards and pieces lie, so all is drawn again.
        let options = job.options_for(&ask.text).tile(if print.paper.is_metric { "a4" } else { "letter" });
        compiled = Compiled::of(job, &ask.text, &options)?.into();
    }
    let product = compiled.product()?;
    let sheet = sheet_named(product, &ask.sheet)?;
    let bytes =
        pdf::sheet(sheet, job.editor.options.export.date).map_err(|fault| Refusal::new(Reason::BadFile, fault))?;
    let stem = file_stem(&product.game.title);
    let name = if is_kit { format!("{stem}.pdf") } else { format!("{stem}-{}.pdf", sheet.name) };
    Ok(Reply::new(json!({ "name": name })).attaching(bytes))
}

fn sheet_named<'a>(product: &'a Product, name: &str) -> Result<&'a Sheet, Refusal> {
    let sheet = product.composition.sheets.iter().find(|sheet| sheet.name == name);
    sheet.ok_or_else(|| Refusal::other(format!("the game has no sheet `{name}`")))
}

/// Makes a name that every system takes from a title: "Sam's Big Day!" gives `sams-big-day`.
pub fn file_stem(title: &str) -> String {
    let title: String = title.to_lowercase().replace(['\'', '’'], "").chars().take(LONGEST_NAME).collect();
    let words: Vec<_> = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "game".to_owned() } else { words.join("-") }
}
