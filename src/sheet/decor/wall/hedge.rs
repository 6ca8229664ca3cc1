//! A hedge of round bushes, with a flower here and there.

use kurbo::Affine;

use super::{Painter, Wall};
use crate::scene::Item;
use crate::theme::Colors;

pub const PAINTER: Painter =
    Painter { width_share: 0.098, color: |colors| colors.hedge, thin_darkening: 0.2, draw, draw_in_black };

/// The distances between bushes, in wall widths. Highlights and shadows each fall on two bushes of the three.
const BUSH_GAPS: [f64; 3] = [0.62, 0.7, 0.56];
const HIGHLIGHT_GAPS: [f64; 2] = [0.62, 1.26];
const SHADOW_GAPS: [f64; 2] = [1.32, 0.56];
const FLOWER_GAPS: [f64; 2] = [3.1, 4.9];

/// Draws the outline, the bushes lit from the top left, and the flowers, in wall widths.
fn draw(wall: &Wall<'_>, colors: &Colors) -> Vec<Item> {
    let outline = wall.color.darker(0.42);
    let shifted = |x: f64, y: f64, item| Item::moved(Affine::translate((x * wall.width, y * wall.width)), vec![item]);
    vec![
        wall.solid(outline, 0.8),
        wall.dots(outline, 1.0, &BUSH_GAPS),
        wall.dots(wall.color, 0.82, &BUSH_GAPS),
        shifted(-0.07, -0.1, wall.dots(wall.color.lighter(0.24), 0.42, &HIGHLIGHT_GAPS)),
        shifted(0.1, 0.14, wall.dots(wall.color.darker(0.2), 0.2, &SHADOW_GAPS)),
        shifted(0.08, 0.02, wall.dots(colors.paper, 0.27, &FLOWER_GAPS)),
        shifted(0.08, 0.02, wall.dots(colors.trim, 0.12, &FLOWER_GAPS)),
    ]
}

/// Draws the outline of the bushes, and the flowers, in wall widths.
fn draw_in_black(wall: &Wall<'_>, colors: &Colors) -> Vec<Item> {
    vec![
        wall.solid(colors.ink, 0.7),
        wall.dots(colors.ink, 1.0, &BUSH_GAPS),
        wall.solid(colors.paper, 0.44),
        wall.dots(colors.paper, 0.76, &BUSH_GAPS),
        wall.dots(colors.ink, 0.22, &FLOWER_GAPS),
    ]
}
