//! From sheets to files.

use base64::Engine;
use kurbo::Affine;
use rayon::prelude::*;

use super::options::ExportSettings;
use crate::compile::Product;
use crate::error::Error;
use crate::export::{pdf, png, svg};
use crate::rulebook::{html, markdown};
use crate::scene::{Item, Page, Sheet, SheetKind};

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Format {
    /// One file for each sheet.
    Pdf,
    /// One file for each page.
    Svg,
    /// One file for each page.
    Png,
    /// The rules alone, without pictures.
    Markdown,
    /// The rules alone.
    Html,
}

/// A file, ready to be written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OutputFile {
    name: String,
    bytes: Vec<u8>,
}

impl OutputFile {
    /// Such as `board.pdf` or `rules-2.svg`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it holds.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

/// Makes the files of every sheet that is asked for.
pub fn export(product: &Product, formats: &[Format], settings: &ExportSettings) -> Result<Vec<OutputFile>, Error> {
    let mut formats = formats.to_vec();
    formats.sort();
    formats.dedup();
    let formats_of = |sheet: &Sheet| if sheet.kind == SheetKind::Kit { vec![Format::Pdf] } else { formats.clone() };
    let jobs = product
        .composition
        .sheets
        .iter()
        .flat_map(|sheet| formats_of(sheet).into_iter().map(move |format| (sheet, format)));
    let mut jobs: Vec<_> = jobs.filter(|&(sheet, format)| settings.includes(sheet.kind, format)).collect();
    // Single cards come last, one format after another.
    jobs.sort_by_key(|&(sheet, format)| (sheet.kind == SheetKind::Card).then_some(format));
    // A PNG can take hundreds of megabytes, so those are made one at a time.
    let files: Result<Vec<_>, String> = if formats.contains(&Format::Png) {
        jobs.into_iter().map(|(sheet, format)| files(product, sheet, format, settings)).collect()
    } else {
        jobs.into_par_iter().map(|(sheet, format)| files(product, sheet, format, settings)).collect()
    };
    Ok(files.map_err(Error::new)?.into_iter().flatten().collect())
}

/// Makes one sheet's files in one format.
pub fn files(
    product: &Product,
    sheet: &Sheet,
    format: Format,
    settings: &ExportSettings,
) -> Result<Vec<OutputFile>, String> {
    let file = |page: usize, ending: &str, bytes: Vec<u8>| {
        let number = if page == 0 { String::new() } else { format!("-{}", page + 1) };
        OutputFile { name: format!("{}{number}.{ending}", sheet.name), bytes }
    };
    let pages = sheet.pages.iter().enumerate();
    Ok(match format {
        Format::Pdf => vec![file(0, "pdf", pdf::sheet(sheet, settings.date)?)],
        Format::Svg => pages.map(|(number, page)| file(number, "svg", svg::page(sheet, page).into())).collect(),
        Format::Png => pages
            .map(|(number, page)| Ok(file(number, "png", png::page(sheet, page, settings.dpi)?)))
            .collect::<Result<_, String>>()?,
        Format::Markdown if sheet.kind == SheetKind::Rules => {
            vec![file(0, "md", markdown::write(&product.rulebook.rules).into())]
        }
        Format::Html if sheet.kind == SheetKind::Rules => vec![file(0, "html", web_page(product, sheet).into())],
        Format::Markdown | Format::Html => Vec::new(),
    })
}

fn web_page(product: &Product, sheet: &Sheet) -> String {
    let colors = &product.design.theme.colors;
    let picture = |name: &str| {
        let figure = product.composition.figures.get(name)?;
        let ground =
            Item::fill(crate::geometry::rounded(figure.bounds.size().to_rect().inflate(1.0, 1.0), 0.0), colors.paper);
        let page = Page::new(
            figure.bounds.size(),
            vec![ground, Item::Use(figure.clone(), Affine::translate(-figure.bounds.origin().to_vec2()))],
        );
        Some(format!(
            "data:image/svg+xml;base64,{}",
            base64::engine::general_purpose::STANDARD.encode(svg::page(sheet, &page))
        ))
    };
    let is_sans = product.design.theme.fonts.by_role[crate::text::Role::Body as usize]
        .as_ref()
        .is_some_and(|name| name.to_lowercase().contains("sans"));
    let family = if is_sans { "system-ui, sans-serif" } else { "Georgia, serif" };
    let palette = format!(
        "--ink: {}; --paper: {}; --accent: {}; --trim: {}; --family: {family};",
        colors.ink, colors.paper, colors.accent, colors.trim
    );
    html::Page {
        title: &sheet.title,
        language: &sheet.language,
        credit: &product.composition.credit,
        palette,
        picture: &picture,
    }
    .write(&product.rulebook.rules)
}
