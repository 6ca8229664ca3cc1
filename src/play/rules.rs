//! The rules of a race as plain data, with no texts, pictures or places in a file.

use std::ops::RangeInclusive;

use serde::Serialize;

use super::{Dice, Square, SquareGraph, Throw};

/// All that decides what can happen in a race.
#[derive(Clone, Debug)]
pub struct Rules {
    pub players: Players,
    pub dice: Dice,
    pub graph: SquareGraph,
    /// This is 0 where there is a start field before square 1, and otherwise 1.
    pub start: Square,
    pub goal: Square,
    /// Whether the start has room for everyone, whatever `occupied` says.
    pub start_shared: bool,
    pub finish: Finish,
    pub occupied: Occupied,
    /// The first one that matches a throw applies.
    pub openings: Vec<Opening>,
    /// One for each square of the graph.
    pub effects: Vec<Effect>,
}

impl Rules {
    pub const FEWEST_SQUARES: i64 = 10;
    pub const MOST_SQUARES: i64 = 1000;
    /// More turns than anyone would sit out, and few enough to keep the positions of a game countable.
    pub const MOST_MISSED_TURNS: i64 = 60;
    /// Each opening sets further throws apart, and every proof has to try them all.
    pub const MOST_OPENINGS: usize = 100;

    pub fn effect(&self, square: Square) -> &Effect {
        &self.effects[usize::from(square)]
    }

    /// Gives the squares from the start to the goal.
    pub fn squares(&self) -> RangeInclusive<Square> {
        self.start..=self.goal
    }

    /// Says whether a player's first throw is treated differently from later ones.
    pub fn first_throw_matters(&self) -> bool {
        self.openings.iter().any(|opening| opening.when == When::FirstThrow)
    }
}

/// How many may play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Players {
    pub fewest: u8,
    pub most: u8,
}

impl Players {
    pub const MOST: u8 = 8;
}

/// What a throw that goes past the goal does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Finish {
    #[default]
    Bounce,
    Exact,
    Reach,
}

/// What happens when a move ends on another piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Occupied {
    #[default]
    Share,
    Stay,
    Swap,
    SendHome,
}

/// The direction in which a square has a piece move by the same throw again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Repeat {
    /// Keeps the direction of travel, which is backward after a bounce.
    Onward,
    Backward,
    Forward,
}

/// When an opening applies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum When {
    #[default]
    AtStart,
    FirstThrow,
    Always,
}

/// What landing on a square does. The default does nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effect {
    pub repeat: Option<Repeat>,
    pub jump: Option<Jump>,
    pub hold: Hold,
    pub throw_again: bool,
    pub freed_when_passed: bool,
    pub freed_when_replaced: bool,
}

impl Effect {
    /// Says whether it does anything at all.
    pub fn is_some(&self) -> bool {
        *self != Self::default()
    }
}

/// A square's `go` or `move`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Jump {
    pub to: Square,
    /// Whether it was given as a `move`. The printed rules then name a distance and not a square.
    pub is_relative: bool,
}

/// What keeps a piece from moving.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Hold {
    #[default]
    Free,
    /// It still has this many turns to miss, at least one.
    Miss(u8),
    /// It stays until another piece frees it.
    Wait,
}

/// A throw that sends the piece straight to a square, in place of the ordinary move.
#[derive(Clone, Debug)]
pub struct Opening {
    /// What each die must show, or `None` where only the total counts.
    pub faces: Option<Vec<u8>>,
    pub total: u16,
    pub to: Square,
    pub when: When,
}

impl Opening {
    pub fn matches(&self, throw: &Throw) -> bool {
        let count = |faces: &[u8], face: u8| faces.iter().filter(|&&other| other == face).count();
        let same_faces = |faces: &Vec<u8>| faces.iter().all(|&face| count(faces, face) == count(&throw.faces, face));
        self.total == throw.total() && self.faces.as_ref().is_none_or(same_faces)
    }
}
