//! A frame of two ribbons that twist round a row of dots.

use kurbo::Point;

use super::Painter;
use super::border::{Border, Pattern, square_corner};
use crate::geometry::circle;
use crate::scene::{Item, Stroke};
use crate::sheet::decor::shapes::wave;
use crate::theme::Colors;

pub const PAINTER: Painter = Painter { width: 4.6, draw };

/// The length of one twist, in the coordinates of [`Pattern::tile`].
const PERIOD: f64 = 12.0;
/// The lines along the two edges. These four are shares of the frame's width.
const OUTER_INSET: f64 = 0.07;
const OUTER_THICKNESS: f64 = 0.14;
const INNER_INSET: f64 = 0.97;
const INNER_THICKNESS: f64 = 0.06;

fn draw(border: Border, colors: &Colors) -> Vec<Item> {
    let lines = vec![
        border.line(OUTER_INSET, OUTER_THICKNESS, colors.ink),
        border.line(INNER_INSET, INNER_THICKNESS, colors.ink),
    ];
    let corner = square_corner(colors.ink, colors.frame, colors);
    border.patterned(Pattern { period: PERIOD, tile: tile(colors), corner, lines }, colors)
}

/// Draws a [`Pattern::tile`]: the ribbons part round a large dot, and cross between two small ones.
fn tile(colors: &Colors) -> Vec<Item> {
    let ribbon = |height| Item::stroke(wave(Point::new(0.0, 0.4), PERIOD, height, 1), Stroke::round(colors.ink, 0.6));
    let dot = |x, y, radius| Item::fill(circle(Point::new(x, y), radius), colors.ink);
    vec![ribbon(3.0), ribbon(-3.0), dot(PERIOD / 2.0, 0.4, 1.25), dot(PERIOD, -2.5, 0.55), dot(PERIOD, 3.2, 0.55)]
}
