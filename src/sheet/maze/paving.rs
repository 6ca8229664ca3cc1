//! The paving of a maze's squares. The theme's style of squares draws the stones.

use std::sync::Arc;

use kurbo::{Affine, Rect, Vec2};

use crate::geometry::{frame_at, rounded};
use crate::scene::{Item, Symbol};
use crate::sheet::race::style::{self, STONE};
use crate::theme::Theme;

/// The room round a stone for its outline.
const STONE_MARGIN: f64 = 1.0;

/// A theme's two paving stones.
pub struct Paving([Arc<Symbol>; 2]);

impl Paving {
    pub fn new(theme: &Theme) -> Self {
        let colors = &theme.colors;
        let stone = |index: usize, color| {
            let items = match theme.art.floor.iter().cycle().nth(index) {
                Some(art) => vec![Item::fill(rounded(STONE, 0.0), color), art.stretched(STONE, Affine::IDENTITY)],
                None => style::of(theme).paving_stone(color, colors),
            };
            Symbol::new("paving", STONE.inset(STONE_MARGIN), items)
        };
        Self([stone(0, colors.square), stone(1, colors.square_alt)])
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
