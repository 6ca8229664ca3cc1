//! A sheet as PDF: vector art, and text in subset fonts that can be searched.

mod content;
mod document;
mod fonts;
mod resources;

use crate::scene::Sheet;

/// `date` is in seconds since 1970.
pub fn sheet(sheet: &Sheet, date: Option<i64>) -> Result<Vec<u8>, String> {
    let mut shared = content::Shared::default();
    let pages = sheet.pages.iter().map(|page| shared.page(page)).collect();
    document::assemble(sheet, pages, shared, date)
}
