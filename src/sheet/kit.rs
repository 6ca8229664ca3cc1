//! The kit: a whole game in one file, for a desk printer.

use crate::scene::Page;

/// One part of the kit.
pub struct Part<'a> {
    pub pages: &'a [Page],
    /// The bookmark of its first page, unless its pages have their own.
    pub bookmark: Option<String>,
    /// Whether its pages are the fronts and backs of sheets, in turn.
    pub is_two_sided: bool,
}

/// Joins the parts. If any is two-sided, the whole kit is: each page of the others is followed by a blank one.
pub fn pages(parts: &[Part<'_>]) -> Vec<Page> {
    let is_two_sided = parts.iter().any(|part| part.is_two_sided && !part.pages.is_empty());
    let mut pages = Vec::new();
    for part in parts {
        for (index, page) in part.pages.iter().enumerate() {
            let bookmark = part.bookmark.clone().filter(|_| index == 0).or_else(|| page.bookmark.clone());
            pages.push(Page { bookmark, ..page.clone() });
            if is_two_sided && !part.is_two_sided {
                pages.push(Page { bleed: page.bleed, surround: page.surround, ..Page::new(page.size, Vec::new()) });
            }
        }
    }
    pages
}
