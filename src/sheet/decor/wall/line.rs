//! A wall that is one plain line.

use super::Painter;

pub const PAINTER: Painter = Painter {
    width_share: 0.054,
    color: |colors| colors.wall,
    thin_darkening: 0.2,
    draw: |wall, _| vec![wall.solid(wall.color, 1.0)],
    draw_in_black: |wall, colors| vec![wall.solid(colors.ink, 1.0)],
};
