//! A frame that is one thin line.

use super::Painter;

pub const PAINTER: Painter = Painter { width: 0.5, draw: |border, colors| vec![border.fill(colors.frame)] };
