//! Flat squares, with a border round those that do something.

use super::{Category, Look, Measure, Painter, border, flat};
use crate::scene::Item;
use crate::theme::Theme;

/// The width of the border, in units.
const BORDER: f64 = 0.011;

pub struct Plain;

impl Painter for Plain {
    fn special(&self, look: &Look<'_>, measure: Measure, _: &Theme) -> Vec<Item> {
        match look.category {
            Category::Landmark | Category::Goal => vec![flat(look)],
            _ => vec![flat(look), border(look, look.number_color, BORDER, measure)],
        }
    }
}
