//! A sheet as PDF: vector art, and text in subset fonts that can be searched.

mod content;
mod deflate;
mod document;
mod fonts;
mod forms;
mod resources;
mod stream;

use crate::scene::Sheet;

/// Writes a sheet as a PDF file. `date` is in seconds since 1970.
pub fn sheet(sheet: &Sheet, date: Option<i64>) -> Result<Vec<u8>, String> {
    let mut shared = content::Shared::default();
    let pages = sheet.pages.iter().map(|page| shared.page(page)).collect();
    document::assemble(sheet, pages, shared, date)
}
