//! The paving of a maze's squares, in each style. A stone is drawn from (0, 0) to (100, 100).

use std::sync::Arc;

use kurbo::{Rect, Vec2};

use crate::geometry::{circle, frame_at, rounded};
use crate::scene::{Color, Item, Stroke, Symbol};
use crate::sheet::decor::{rosette, star};
use crate::theme::{Colors, SquareStyle, Theme};

const STONE: Rect = Rect::new(0.0, 0.0, 100.0, 100.0);
/// The room round a stone for its outline.
const STONE_MARGIN: f64 = 1.0;

/// A theme's two paving stones.
pub struct Paving([Arc<Symbol>; 2]);

impl Paving {
    pub fn new(theme: &Theme) -> Self {
        let colors = &theme.colors;
        let draw = match theme.squares {
            SquareStyle::Gilded => gilded,
            SquareStyle::Tiles => tile,
            SquareStyle::Arcade => dotted,
            SquareStyle::Plain => plain,
        };
        let stone = |color| Symbol::new("paving", STONE.inset(STONE_MARGIN), draw(color, colors));
        Self([stone(colors.square), stone(colors.square_alt)])
    }

    /// Paves a square with the first stone.
    pub fn uniform(&self, rect: Rect) -> Item {
        place(&self.0[0], rect)
    }

    /// Paves a square so that the two stones alternate, as on a chessboard.
    pub fn checkered(&self, rect: Rect, (column, row): (usize, usize)) -> Item {
        place(&self.0[(column + row) % 2], rect)
    }
}

fn place(stone: &Arc<Symbol>, rect: Rect) -> Item {
    Item::Use(Arc::clone(stone), frame_at(rect.origin(), Vec2::new(rect.width() / STONE.width(), 0.0)))
}

/// Draws a stone with an inlaid line and flower.
fn gilded(color: Color, colors: &Colors) -> Vec<Item> {
    let inlay = color.mix(colors.trim, 0.42);
    vec![
        Item::outlined(rounded(STONE, 0.0), color, Stroke::sharp(color.mix(colors.ink, 0.4), 0.7)),
        Item::stroke(rounded(STONE.inset(-13.0), 3.0), Stroke::round(inlay, 0.8)),
        Item::fill(frame_at(STONE.center(), Vec2::new(0.7, 0.7)) * rosette(11.0, 4), inlay),
        Item::fill(circle(STONE.center(), 2.4), color),
    ]
}

/// Draws a tile with round corners, on grout.
fn tile(color: Color, colors: &Colors) -> Vec<Item> {
    vec![
        Item::fill(rounded(STONE, 0.0), colors.paper.mix(colors.ink, 0.13)),
        Item::fill(rounded(STONE.inset(-3.0), 14.0), color),
    ]
}

/// Draws a stone with a dotted edge and a small star.
fn dotted(color: Color, colors: &Colors) -> Vec<Item> {
    vec![
        Item::fill(rounded(STONE, 0.0), color),
        Item::stroke(rounded(STONE, 0.0), Stroke::round(colors.ink, 0.9).dashed(&[0.01, 3.99])),
        Item::fill(star(STONE.center(), 4.5, 4, 0.35), colors.ink),
    ]
}

/// Draws a stone with only a thin outline.
fn plain(color: Color, colors: &Colors) -> Vec<Item> {
    vec![Item::outlined(rounded(STONE, 0.0), color, Stroke::sharp(color.mix(colors.ink, 0.25), 0.7))]
}
