//! Lines up the labels that head the texts of a row, such as the years of a life.

use std::collections::BTreeMap;

use kurbo::{Affine, Rect, Vec2};

use super::Contents;
use super::element::{Backing, Element, PlacedElement};
use super::fitter::Fitter;
use super::plan::TextKind;

/// Squares are in one row if their tops and their bottoms agree to within this many millimetres.
const SAME_ROW: f64 = 0.5;
/// A stack that has moved may come this share of its margin nearer to the edge.
const MARGIN_SLACK: f64 = 0.1;

/// Moves each headed text up until its label is level with the highest in its row, if the square's shape allows that.
pub fn headings(fitters: &[Fitter<'_>], all: &mut [Contents<'_>]) {
    let mut rows: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (fitter, contents) in fitters.iter().zip(all).filter(|(fitter, contents)| is_headed(fitter, contents)) {
        let Rect { y0, y1, .. } = fitter.look.cell.polygon.bounds();
        rows.entry([y0, y1].map(|y| (y / SAME_ROW).round() as i64)).or_default().push((fitter, contents));
    }
    for row in rows.into_values() {
        let highest = row.iter().map(|(_, contents)| contents.elements[0].top.y).fold(f64::INFINITY, f64::min);
        for (fitter, contents) in row {
            let shift = Vec2::new(0.0, highest - contents.elements[0].top.y);
            let has_room = |bounds: Rect| {
                let span = fitter.room.outline.span(bounds.y0, bounds.y1, (1.0 - MARGIN_SLACK) * fitter.room.margin);
                span.is_some_and(|span| span.start <= bounds.x0 && bounds.x1 <= span.end)
            };
            if contents.elements.iter().flat_map(PlacedElement::boxes).all(|bounds| has_room(bounds + shift)) {
                contents.elements.iter_mut().for_each(|placed| placed.top += shift);
            }
        }
    }
}

/// Tells whether a square is upright, and shows words under a label with nothing in its corners.
fn is_headed(fitter: &Fitter<'_>, contents: &Contents<'_>) -> bool {
    let first = contents.elements.first().map(|placed| &placed.element);
    fitter.plan.text_kind == Some(TextKind::Words)
        && fitter.look.turn == Affine::IDENTITY
        && contents.link_ends.is_empty()
        && matches!(first, Some(Element::Mark(mark)) if mark.backing == Backing::None)
}
