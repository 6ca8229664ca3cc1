//! Flat squares, with a border round those that do something.

use super::{Category, Look, Measure, STONE, SquarePainter, border, dotted_stone, flat};
use crate::geometry::rounded;
use crate::scene::{Color, Item, Stroke};
use crate::theme::{Colors, Theme};

/// The width of the border, in units.
const BORDER: f64 = 0.011;

pub struct Plain;

impl SquarePainter for Plain {
    fn special(&self, look: &Look<'_>, measure: Measure, _: &Theme) -> Vec<Item> {
        match look.category {
            Category::Landmark | Category::Goal => vec![flat(look)],
            _ => vec![flat(look), border(look, look.number_color, BORDER, measure)],
        }
    }

    /// Draws a stone with only a thin outline.
    fn paving_stone(&self, color: Color, colors: &Colors) -> Vec<Item> {
        if colors.is_black_ink {
            return vec![dotted_stone(colors)];
        }
        vec![Item::outlined(rounded(STONE, 0.0), color, Stroke::sharp(color.mix(colors.ink, 0.25), 0.7))]
    }
}
