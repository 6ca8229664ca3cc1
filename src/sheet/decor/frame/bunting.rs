//! A frame of coloured flags on a string.

use kurbo::Point;

use super::Painter;
use super::border::{Border, Pattern};
use crate::geometry::{circle, polyline};
use crate::scene::{Item, Stroke};
use crate::sheet::decor::rosette;
use crate::theme::Colors;

pub const PAINTER: Painter = Painter { width: 4.6, draw };

/// The distance from one flag to the next, in the coordinates of [`Pattern::tile`].
const FLAG_SPACING: f64 = 11.0;
/// A tile has four flags.
const PERIOD: f64 = 4.0 * FLAG_SPACING;

fn draw(border: Border, colors: &Colors) -> Vec<Item> {
    border.patterned(Pattern { period: PERIOD, tile: tile(colors), corner: flower(colors), lines: Vec::new() }, colors)
}

/// Draws a [`Pattern::tile`]: four triangular flags and their string.
fn tile(colors: &Colors) -> Vec<Item> {
    let flags = if colors.is_black_ink {
        [colors.ink, colors.paper, colors.paper, colors.paper]
    } else {
        [colors.accent, colors.trim, colors.backdrop.darker(0.12), colors.foliage.lighter(0.15)]
    };
    let mut items = Vec::new();
    for (index, color) in flags.into_iter().enumerate() {
        let x = FLAG_SPACING * index as f64;
        let flag = polyline([(x + 1.3, -3.4), (x + 9.7, -3.4), (x + 5.5, 3.6), (x + 1.3, -3.4)]);
        let outline = if colors.is_black_ink { colors.ink } else { color };
        items.push(Item::outlined(flag, color, Stroke::round(outline, 0.8)));
    }
    items.push(Item::stroke(polyline([(0.0, -3.7), (PERIOD, -3.7)]), Stroke::sharp(colors.ink, 0.35)));
    items
}

/// Draws a [`Pattern::corner`].
fn flower(colors: &Colors) -> Vec<Item> {
    let heart = if colors.is_black_ink { colors.paper } else { colors.trim };
    vec![Item::fill(rosette(4.2, 5), colors.accent), Item::fill(circle(Point::ZERO, 1.5), heart)]
}
