//! Measures slices, and shares them out among columns.

use kurbo::{Affine, Point};

use super::Slice;
use crate::scene::Item;

/// Measures what beginning a column does to its height. The space above the first slice is dropped, and the header of a
/// table that runs on is repeated.
fn opening(slices: &[Slice]) -> f64 {
    slices.first().map_or(0.0, |first| first.header.as_ref().map_or(0.0, |header| header.height) - first.space_before)
}

/// Measures the slices as one column.
pub fn height(slices: &[Slice]) -> f64 {
    slices.iter().map(|slice| slice.space_before + slice.height).sum::<f64>() + opening(slices)
}

/// Counts the slices that fit into a column that is `room` high, without separating those that keep together.
pub fn filled(slices: &[Slice], room: f64) -> usize {
    let mut used = opening(slices);
    let mut count = 0;
    for (index, slice) in slices.iter().enumerate() {
        used += slice.space_before + slice.height;
        if used > room + 1e-6 {
            break;
        }
        if !slice.keeps_next || index + 1 == slices.len() {
            count = index + 1;
        }
    }
    count
}

/// Splits the slices into two columns of nearly equal height. Returns the count in the first, and the greater height.
pub fn balanced(slices: &[Slice]) -> (usize, f64) {
    let total = height(slices);
    let (mut best_count, mut best_height, mut best_cost) = (slices.len(), total, total);
    let mut used = opening(slices);
    for (index, (last, next)) in slices.iter().zip(slices.iter().skip(1)).enumerate() {
        used += last.space_before + last.height;
        let taller = used.max(total - used + opening(&slices[index + 1..]));
        // A split inside a paragraph costs as much as one line of unevenness.
        let cost = if next.space_before > 0.0 { taller } else { taller + last.height };
        if !last.keeps_next && cost <= best_cost {
            (best_count, best_height, best_cost) = (index + 1, taller, cost);
        }
    }
    (best_count, best_height)
}

/// Places the slices one under another, starting at a top left corner.
pub fn stacked(slices: impl IntoIterator<Item = Slice>, corner: Point) -> Vec<Item> {
    let mut items = Vec::new();
    let mut y = corner.y;
    for slice in slices {
        if !items.is_empty() {
            y += slice.space_before;
        } else if let Some(header) = &slice.header {
            items.push(Item::moved(Affine::translate((corner.x, y)), header.items.clone()));
            y += header.height;
        }
        items.push(Item::moved(Affine::translate((corner.x, y)), slice.items));
        y += slice.height;
    }
    items
}
