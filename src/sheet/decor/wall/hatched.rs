//! A wall of two lines with short strokes across it.

use super::{Painter, Wall};
use crate::scene::Item;
use crate::theme::Colors;

pub const PAINTER: Painter =
    Painter { width_share: 0.068, color: |colors| colors.wall, thin_darkening: 0.2, draw, draw_in_black: draw };

/// Draws the outline, the band and the hatching, in wall widths.
fn draw(wall: &Wall<'_>, colors: &Colors) -> Vec<Item> {
    vec![wall.solid(colors.ink, 1.0), wall.solid(wall.color, 0.4), wall.blocks(colors.ink, 0.44, &[[0.16, 0.24]])]
}
