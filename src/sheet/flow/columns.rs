//! Slices into columns.

use kurbo::{Affine, Point};

use super::Slice;
use crate::scene::Item;

pub fn height(slices: &[Slice]) -> f64 {
    slices.iter().map(|slice| slice.space_before + slice.height).sum::<f64>()
        - slices.first().map_or(0.0, |first| first.space_before)
}

/// How many of the slices go into a column, without parting those that keep together.
pub fn filled(slices: &[Slice], room: f64) -> usize {
    let (mut used, mut count) = (-slices.first().map_or(0.0, |first| first.space_before), 0);
    for (index, slice) in slices.iter().enumerate() {
        used += slice.space_before + slice.height;
        if used > room + 1e-6 {
            break;
        }
        count = if slice.keeps_next && index + 1 < slices.len() { count } else { index + 1 };
    }
    count
}

/// Where to part them into two columns that are as near to equal as they can be, and the taller one's height.
pub fn balanced(slices: &[Slice]) -> (usize, f64) {
    let total = height(slices);
    let mut best = (slices.len(), total);
    let mut used = -slices.first().map_or(0.0, |first| first.space_before);
    for (index, pair) in slices.windows(2).enumerate() {
        used += pair[0].space_before + pair[0].height;
        let taller = used.max(total - used - pair[1].space_before);
        // A break between paragraphs is worth a line of unevenness.
        let cost = taller + if pair[1].space_before > 0.0 { 0.0 } else { pair[0].height };
        let best_cost =
            best.1 + slices.get(best.0).filter(|next| next.space_before == 0.0).map_or(0.0, |next| next.height);
        if !pair[0].keeps_next && cost <= best_cost {
            best = (index + 1, taller);
        }
    }
    best
}

/// One under another, from a top left corner.
pub fn stacked(slices: impl IntoIterator<Item = Slice>, corner: Point) -> Vec<Item> {
    let mut y = corner.y;
    let place = |(index, slice): (usize, Slice)| {
        let top = y + if index == 0 { 0.0 } else { slice.space_before };
        y = top + slice.height;
        Item::moved(Affine::translate((corner.x, top)), slice.items)
    };
    slices.into_iter().enumerate().map(place).collect()
}
