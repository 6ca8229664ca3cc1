//! A wall of one row of uneven stones.

use super::{Painter, Wall};
use crate::scene::Item;
use crate::theme::Colors;

pub const PAINTER: Painter =
    Painter { width_share: 0.085, color: |colors| colors.stone, thin_darkening: 0.55, draw, draw_in_black };

/// The thickness of the stones inside the outline, in wall widths.
const THICKNESS: f64 = 0.84;
/// These three patterns repeat after the same five stones, which are 6.6 wall widths long.
const LIGHT_STONES: [[f64; 2]; 2] = [[1.3, 2.7], [1.1, 1.5]];
const DARK_STONES: [[f64; 2]; 2] = [[0.0, 2.8], [1.2, 2.6]];
const JOINTS: [[f64; 2]; 5] = [[0.07, 1.23], [0.07, 1.43], [0.07, 1.13], [0.07, 1.03], [0.07, 1.43]];

fn draw(wall: &Wall<'_>, colors: &Colors) -> Vec<Item> {
    vec![
        wall.solid(colors.ink, 1.0),
        wall.solid(wall.color, THICKNESS),
        wall.blocks(wall.color.lighter(0.28), THICKNESS, &LIGHT_STONES),
        wall.blocks(wall.color.darker(0.12), THICKNESS, &DARK_STONES),
        wall.blocks(wall.color.darker(0.55), THICKNESS, &JOINTS),
    ]
}

/// Draws the outline and the joints.
fn draw_in_black(wall: &Wall<'_>, colors: &Colors) -> Vec<Item> {
    vec![wall.solid(colors.ink, 1.0), wall.solid(colors.paper, THICKNESS), wall.blocks(colors.ink, THICKNESS, &JOINTS)]
}
