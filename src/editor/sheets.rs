//! The messages about finished sheets.

use serde::Deserialize;
use serde_json::json;

use super::{Job, Reason, Refusal, Reply};
use crate::export::svg;

#[derive(Deserialize)]
pub struct AskPage {
    text: String,
    sheet: String,
    page: usize,
}

pub fn page(job: &Job<'_>, ask: AskPage) -> Result<Reply, Refusal> {
    let whole = job.whole(&ask.text)?;
    let product = whole.product().map_err(|error| Refusal::new(Reason::HasErrors, error.to_string()))?;
    let sheet = product.composition.sheets.iter().find(|sheet| sheet.name == ask.sheet);
    let page = sheet.and_then(|sheet| Some(svg::page(sheet, sheet.pages.get(ask.page)?)));
    let page = page.ok_or_else(|| Refusal::other(format!("there is no page {} of `{}`", ask.page, ask.sheet)))?;
    Ok(Reply::new(json!({})).attaching(page))
}
