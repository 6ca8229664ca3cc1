//! Frames: the border round a sheet.

mod bunting;
mod guilloche;
mod line;
mod vine;

// The parts that the styles share.
mod border;

use kurbo::Rect;

use self::border::Border;
use crate::scene::Item;
use crate::theme::{Colors, FrameStyle, Theme};

/// A frame of tiles is as wide as they are high, up to this many millimetres on the usual sheet.
const WIDEST_TILE: f64 = 10.0;

/// What each style of frame provides.
struct Painter {
    /// The frame's width on a sheet of the usual size, in millimetres.
    width: f64,
    draw: fn(Border, &Colors) -> Vec<Item>,
}

fn painter(style: FrameStyle) -> Painter {
    match style {
        FrameStyle::Vine => vine::PAINTER,
        FrameStyle::Guilloche => guilloche::PAINTER,
        FrameStyle::Bunting => bunting::PAINTER,
        FrameStyle::Line => line::PAINTER,
        FrameStyle::None => Painter { width: 0.0, draw: |_, _| Vec::new() },
    }
}

/// Returns the width of the theme's frame. `scale` is the size of the sheet, where the usual sheet is 1.
pub fn frame_width(theme: &Theme, scale: f64) -> f64 {
    let of_tiles = theme.art.frame.as_ref().map(|art| art.tiles[0].size.height.min(WIDEST_TILE));
    of_tiles.unwrap_or(painter(theme.frame.style).width) * theme.frame.weight * scale
}

/// Draws the theme's frame just inside `outer`.
pub fn frame(outer: Rect, theme: &Theme, scale: f64) -> Vec<Item> {
    let border = Border { outer, width: frame_width(theme, scale) };
    match &theme.art.frame {
        Some(art) => [vec![border.fill(theme.colors.frame)], super::edging(art, outer, border.width)].concat(),
        None => (painter(theme.frame.style).draw)(border, &theme.colors),
    }
}
