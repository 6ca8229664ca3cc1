//! Walls along any path.
//!
//! A wall is a stack of strokes along its path. Beads, stones and leaves are the dashes of those strokes, so a wall of
//! any length stays small in the file and quick to draw.

mod beaded;
mod hatched;
mod hedge;
mod line;
mod stone;
mod tiled;

use kurbo::{BezPath, Cap, Join};

use crate::scene::{Color, Item, Stroke};
use crate::theme::{Colors, Theme, WallStyle, Walled};

/// A thinner wall has no room for a pattern, and is one plain stroke. In millimetres.
const MIN_PATTERNED_WIDTH: f64 = 0.9;
/// A plain stroke that has less contrast than this with the squares is drawn in ink instead.
const MIN_CONTRAST: f64 = 1.3;
/// Beside squares wider than this, in millimetres, a wall grows only with the square root of their width.
const LARGE_SQUARE: f64 = 36.0;
/// A wall is at least this wide, in millimetres, unless that is more than [`MIN_WIDTH_SHARE`] of a square.
const MIN_WIDTH: f64 = 0.6;
const MIN_WIDTH_SHARE: f64 = 0.06;
/// Each dash is made this much longer, in millimetres, because some viewers skip a dash of no length.
const DASH_PADDING: f64 = 0.002;

/// What each style of wall provides.
struct Painter {
    /// The wall's width, as a share of a square's.
    width_share: f64,
    /// Picks the wall's main colour.
    color: fn(&Colors) -> Color,
    /// How much darker that colour is on a wall that is too thin for its pattern and outline.
    thin_darkening: f64,
    /// Draws the strokes from the bottom up.
    draw: fn(&Wall<'_>, &Colors) -> Vec<Item>,
    /// Draws them as black line art.
    draw_in_black: fn(&Wall<'_>, &Colors) -> Vec<Item>,
}

fn painter(style: WallStyle) -> Painter {
    match style {
        WallStyle::Beaded => beaded::PAINTER,
        WallStyle::Hatched => hatched::PAINTER,
        WallStyle::Hedge => hedge::PAINTER,
        WallStyle::Stone => stone::PAINTER,
        WallStyle::Line => line::PAINTER,
        WallStyle::Tiled(_) => Painter { width_share: tiled::WIDTH_SHARE, ..line::PAINTER },
    }
}

/// Returns the width of the theme's wall between squares that are `square_width` wide.
pub fn wall_width(theme: &Theme, square_width: f64) -> f64 {
    let usual = painter(theme.wall.style).width_share * square_width.min((square_width * LARGE_SQUARE).sqrt());
    let least = (MIN_WIDTH_SHARE * square_width).min(MIN_WIDTH);
    theme.wall.weight * usual.max(least)
}

/// Draws walls along `path`. But for posts, no part of them lies further than half of `width` from it.
pub fn walls(path: &BezPath, style: WallStyle, width: f64, theme: &Theme) -> Vec<Item> {
    let tiles = match style {
        WallStyle::Tiled(Walled::Track) => theme.art.wall.as_ref(),
        WallStyle::Tiled(Walled::Maze) => theme.art.maze_wall.as_ref(),
        _ => None,
    };
    if let Some(tiles) = tiles.filter(|_| width >= tiled::MIN_WIDTH) {
        return tiled::draw(path, tiles, width);
    }
    let (painter, colors) = (painter(style), &theme.colors);
    let wall = Wall { path, width, color: (painter.color)(colors) };
    if width >= MIN_PATTERNED_WIDTH {
        let draw = if colors.is_black_ink { painter.draw_in_black } else { painter.draw };
        draw(&wall, colors)
    } else if wall.color.contrast(colors.square) < MIN_CONTRAST {
        vec![wall.solid(colors.ink, 1.0)]
    } else {
        vec![wall.solid(wall.color.darker(painter.thin_darkening), 1.0)]
    }
}

/// A wall to draw. Its methods take every length in wall widths.
struct Wall<'a> {
    path: &'a BezPath,
    width: f64,
    color: Color,
}

impl Wall<'_> {
    fn solid(&self, color: Color, thickness: f64) -> Item {
        Item::stroke(self.path.clone(), Stroke::round(color, thickness * self.width))
    }

    /// Draws round dots, with the distances between them taken from `gaps` in turn.
    fn dots(&self, color: Color, diameter: f64, gaps: &[f64]) -> Item {
        self.dashed(color, diameter, Cap::Round, gaps.iter().map(|&gap| [0.0, gap]))
    }

    /// Draws blocks with square ends. Each pair in `pattern` is the length of a block and of the gap after it.
    fn blocks(&self, color: Color, thickness: f64, pattern: &[[f64; 2]]) -> Item {
        self.dashed(color, thickness, Cap::Butt, pattern.iter().copied())
    }

    fn dashed(&self, color: Color, thickness: f64, cap: Cap, pattern: impl Iterator<Item = [f64; 2]>) -> Item {
        // Export rounds lengths to thousandths. With the unit in whole tenths no dash is changed by that, so the
        // strokes stay in step along a long wall.
        let unit = (self.width * 10.0).round() / 10.0;
        let dashes = pattern.flat_map(|[dash, gap]| [dash * unit + DASH_PADDING, gap * unit - DASH_PADDING]).collect();
        Item::stroke(self.path.clone(), Stroke { color, width: thickness * self.width, cap, join: Join::Round, dashes })
    }
}
