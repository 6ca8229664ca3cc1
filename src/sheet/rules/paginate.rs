//! Fills pages with bands of slices.

use kurbo::{Point, Rect};

use super::GUTTER;
use super::bands::Band;
use crate::scene::Item;
use crate::sheet::flow::{self, Slice};

/// Places the bands one under another within `area`, and returns the items on each page.
pub fn paginate(bands: Vec<Band>, area: Rect) -> Vec<Vec<Item>> {
    let column_xs = [area.x0, area.center().x + GUTTER / 2.0];
    let mut pages = Vec::new();
    let mut page = Vec::new();
    let mut y = area.y0;
    for Band { mut slices, is_wide } in bands {
        while let Some(first) = slices.first() {
            let top = if page.is_empty() { y } else { y + first.space_before };
            let counts = column_counts(&slices, is_wide, area.y1 - top, page.is_empty());
            y = top;
            for (count, x) in counts.into_iter().zip(column_xs) {
                y = y.max(top + flow::height(&slices[..count]));
                page.extend(flow::stacked(slices.drain(..count), Point::new(x, top)));
            }
            if !slices.is_empty() {
                pages.push(std::mem::take(&mut page));
                y = area.y0;
            }
        }
    }
    pages.push(page);
    pages
}

/// Counts the slices that go into the left and the right column, where `room` is the height left on the page.
fn column_counts(slices: &[Slice], is_wide: bool, room: f64, is_page_empty: bool) -> [usize; 2] {
    let fill = |slices: &[Slice]| match flow::filled(slices, room) {
        // An empty page must take something, even if that separates slices that should keep together.
        0 if is_page_empty && !slices.is_empty() => 1,
        count => count,
    };
    if is_wide {
        return [fill(slices), 0];
    }
    let (left, height) = flow::balanced(slices);
    if height <= room {
        return [left, slices.len() - left];
    }
    match fill(slices) {
        0 => [0, 0],
        left => [left, fill(&slices[left..])],
    }
}
