//! A maze of walls, in which each piece has a start and a goal of its own.

pub mod examples;

use super::{Pawn, Text};
use crate::diagnostic::{Span, Spanned};
use crate::maze::puzzle::Measure;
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
    /// Whether it is printed in colours, so that its rules may speak of them.
    pub has_colors: bool,
    pub pieces: Vec<Piece>,
    pub ghost: Option<Ghost>,
    /// Whether it is for a pencil. It then has one piece, which stands for the solver.
    pub is_puzzle: bool,
    /// Whether it is drawn as a castle, in place of the theme's backdrop.
    pub is_castle: bool,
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
    /// Its name where there are no colours to name it by.
    pub plain_name: String,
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
    pub const MOST_RINGS: i64 = 125;
    /// A shape must hold this many squares: one for each of the usual pieces.
    pub const FEWEST_SQUARES: usize = 4;

    /// Returns what the sheets call a piece.
    pub fn printed_name<'a>(&self, piece: &'a Piece) -> &'a str {
        if self.has_colors { &piece.name } else { &piece.plain_name }
    }

    /// Measures how hard a puzzle is. A game has no such measure.
    pub fn measure(&self) -> Option<Measure> {
        let piece = self.pieces.first().filter(|_| self.is_puzzle)?;
        Measure::of(&self.grid, piece.start, piece.goal.value)
    }

    /// Returns whether a square is some piece's start or goal. No card lies on such a square.
    pub fn is_home(&self, square: Square) -> bool {
        self.pieces.iter().any(|piece| piece.start == square || piece.goal.value == square)
    }

    /// Returns the goal if several pieces race to the same square, and the same thing waits there for all.
    pub fn shared_goal(&self) -> Option<Square> {
        let (first, others) = self.pieces.split_first().filter(|(_, others)| !others.is_empty())?;
        let is_alike = |other: &Piece| {
            other.goal.value == first.goal.value && other.goal_picture.from.value == first.goal_picture.from.value
        };
        others.iter().all(is_alike).then_some(first.goal.value)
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
