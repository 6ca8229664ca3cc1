//! A maze of walls, in which each piece has a start and a goal of its own.

pub mod examples;

use super::{Pawn, Text};
use crate::diagnostic::{Span, Spanned};
use crate::maze::{Grid, Square};
use crate::picture::PictureRef;
use crate::play::{Dice, Players};

/// A maze with its pieces and its rules.
#[derive(Debug)]
pub struct Maze {
    pub grid: Grid,
    pub players: Players,
    pub dice: Dice,
    /// Whether the walls are on cards instead of being printed on the board.
    pub has_cards: bool,
    pub has_blindfold: bool,
    pub pieces: Vec<Piece>,
    pub ghost: Option<Ghost>,
    /// Whether it was generated with `fair = true`.
    pub is_meant_to_be_fair: bool,
    /// Whether the user drew it in a `plan`, instead of having it generated.
    pub is_drawn: bool,
    /// Where the spec gives its plan or its size.
    pub span: Span,
}

/// A player's piece, with its own start and goal.
#[derive(Debug)]
pub struct Piece {
    pub name: String,
    pub pawn: Pawn,
    pub start: Square,
    pub goal: Spanned<Square>,
    pub goal_picture: PictureRef,
}

/// A figure that flies through walls and moves the pieces that it catches.
#[derive(Debug)]
pub struct Ghost {
    pub name: Option<Text>,
    pub picture: PictureRef,
    /// The squares on which it may start.
    pub starts: Vec<Square>,
    /// How many squares it flies.
    pub steps: u8,
    /// How many squares a piece that it catches is moved.
    pub push: u8,
    pub cry: Option<Text>,
}

impl Maze {
    pub const SHORTEST_SIDE: i64 = 2;
    pub const LONGEST_SIDE: i64 = 200;
    pub const LONGEST_SIDE_WITH_CARDS: i64 = 12;

    /// Returns whether a square is some piece's start or goal. No card lies on such a square.
    pub fn is_home(&self, square: Square) -> bool {
        self.pieces.iter().any(|piece| piece.start == square || piece.goal.value == square)
    }

    /// Finds a shortest route from a piece's start to its goal, including both.
    pub fn route(&self, piece: &Piece) -> Option<Vec<Square>> {
        self.grid.route(piece.start, piece.goal.value)
    }

    /// Lists the squares that have only one exit, apart from starts and goals.
    pub fn dead_ends(&self) -> impl Iterator<Item = Square> {
        self.grid.squares().filter(|&square| self.grid.exits(square) == 1 && !self.is_home(square))
    }
}
