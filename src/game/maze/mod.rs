//! A maze of walls, in which each piece has a start and a goal of its own.

pub mod examples;

use super::{Pawn, Text};
use crate::diagnostic::{Span, Spanned};
use crate::maze::{Grid, Square};
use crate::picture::PictureRef;
use crate::play::{Dice, Players};

#[derive(Debug)]
pub struct Maze {
    pub grid: Grid,
    pub players: Players,
    pub dice: Dice,
    pub has_cards: bool,
    pub has_blindfold: bool,
    pub pieces: Vec<Piece>,
    pub ghost: Option<Ghost>,
    /// It was generated with `fair`.
    pub is_meant_to_be_fair: bool,
    pub is_drawn: bool,
    /// Its plan or its size.
    pub span: Span,
}

#[derive(Debug)]
pub struct Piece {
    pub name: String,
    pub pawn: Pawn,
    pub start: Square,
    pub goal: Spanned<Square>,
    pub goal_picture: PictureRef,
}

#[derive(Debug)]
pub struct Ghost {
    pub name: Option<Text>,
    pub picture: PictureRef,
    pub starts: Vec<Square>,
    pub steps: u8,
    pub push: u8,
    pub cry: Option<Text>,
}

impl Maze {
    pub const SHORTEST_SIDE: i64 = 2;
    pub const LONGEST_SIDE: i64 = 200;
    pub const LONGEST_SIDE_WITH_CARDS: i64 = 12;

    /// A start or a goal. No card lies on one.
    pub fn is_home(&self, square: Square) -> bool {
        self.pieces.iter().any(|piece| piece.start == square || piece.goal.value == square)
    }

    pub fn route(&self, piece: &Piece) -> Option<Vec<Square>> {
        self.grid.route(piece.start, piece.goal.value)
    }

    /// The squares with one way out that are no start or goal.
    pub fn dead_ends(&self) -> impl Iterator<Item = Square> {
        self.grid.squares().filter(|&square| self.grid.exits(square) == 1 && !self.is_home(square))
    }
}
