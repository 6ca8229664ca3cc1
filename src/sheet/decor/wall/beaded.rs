//! A wall with gilt edges and a row of beads.

use super::{Painter, Wall};
use crate::scene::Item;
use crate::theme::Colors;

pub const PAINTER: Painter =
    Painter { width_share: 0.078, color: |colors| colors.wall, thin_darkening: 0.2, draw, draw_in_black };

/// The distance between two large beads, in wall widths. A small bead lies halfway.
const BEAD_SPACING: f64 = 1.3;

/// Draws the outline, the gilt edges, their shadow, the band and the beads, in wall widths.
fn draw(wall: &Wall<'_>, colors: &Colors) -> Vec<Item> {
    vec![
        wall.solid(colors.ink, 1.0),
        wall.solid(colors.trim, 0.87),
        wall.solid(wall.color.darker(0.35), 0.64),
        wall.solid(wall.color, 0.54),
        wall.dots(colors.trim.lighter(0.45), 0.3, &[BEAD_SPACING]),
        wall.dots(colors.trim, 0.13, &[BEAD_SPACING / 2.0]),
    ]
}

/// Draws the outline and the beads, in wall widths.
fn draw_in_black(wall: &Wall<'_>, colors: &Colors) -> Vec<Item> {
    vec![
        wall.solid(colors.ink, 1.0),
        wall.solid(colors.paper, 0.72),
        wall.dots(colors.ink, 0.36, &[BEAD_SPACING]),
        wall.dots(colors.ink, 0.16, &[BEAD_SPACING / 2.0]),
    ]
}
