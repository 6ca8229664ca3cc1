//! A race along a numbered track.

pub mod chain;
mod graph;
mod play;
mod position;

use serde::Serialize;

pub use chain::Chain;
pub use graph::{Distances, Graph};
pub use play::{Hold, Leg, Move, Outcome, Piece, Step};
pub use position::{Moves, Position};

use super::{Dice, Pawn, Players, Text, Throw};
use crate::diagnostic::{Span, Spanned};
use crate::picture::PictureRef;

pub type Square = u16;

#[derive(Debug)]
pub struct Race {
    pub players: Players,
    pub dice: Dice,
    /// 0 for a start field, or 1.
    pub start: Square,
    /// The last square.
    pub goal: Square,
    pub start_shared: bool,
    pub finish: Finish,
    pub occupied: Occupied,
    pub openings: Vec<Opening>,
    /// By square, from 0 to the goal.
    pub effects: Vec<Effect>,
    /// By square, from 0 to the goal.
    pub faces: Vec<Face>,
    pub pawns: Vec<Pawn>,
    pub blame: Blame,
}

/// The places in the spec that findings about play point at.
#[derive(Debug)]
pub struct Blame {
    /// The number of squares.
    pub track: Span,
    /// These four are `track` where the spec leaves them out.
    pub players: Span,
    pub dice: Span,
    pub finish: Span,
    pub occupied: Span,
    /// By square: its number in the `at` of the entry that gives its effect.
    pub effects: Vec<Option<Span>>,
    /// Each `at` that was typed as a list of single squares.
    pub lists: Vec<Vec<Spanned<Square>>>,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Repeat {
    /// Keeps the direction of travel, which is backward after a bounce.
    Onward,
    Backward,
    Forward,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Freed {
    Passed,
    Replaced,
}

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
    pub fn is_some(&self) -> bool {
        *self != Self::default()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Jump {
    pub to: Square,
    /// It was given as a `move`, so the rules speak of a distance.
    pub is_relative: bool,
}

/// A throw that replaces the ordinary move.
#[derive(Clone, Debug)]
pub struct Opening {
    /// The faces as they were typed, or `None` where only the total counts.
    pub faces: Option<Vec<u8>>,
    pub total: u16,
    pub to: Square,
    pub when: When,
    pub saying: Option<Text>,
    pub rule: Option<Text>,
    pub span: Span,
}

impl Opening {
    pub fn matches(&self, throw: &Throw) -> bool {
        let count = |faces: &[u8], face: u8| faces.iter().filter(|&&other| other == face).count();
        let same_faces = |faces: &Vec<u8>| faces.iter().all(|&face| count(faces, face) == count(&throw.faces, face));
        self.total == throw.total() && self.faces.as_ref().is_none_or(same_faces)
    }
}

/// What a square shows, and what is said of it.
#[derive(Clone, Debug, Default)]
pub struct Face {
    pub name: Option<Text>,
    pub picture: Option<PictureRef>,
    /// The picture comes from a whole stretch of squares, so it is drawn small.
    pub picture_is_emblem: bool,
    pub text: Option<Text>,
    pub caption: Option<Text>,
    pub color: Option<Spanned<String>>,
    pub saying: Option<Text>,
    pub rule: Option<Text>,
    /// How its jump is drawn across the board, if it is.
    pub link: Option<Link>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Link {
    Snake,
    Ladder,
    Arrow,
}

impl Race {
    pub const FEWEST_SQUARES: i64 = 10;
    pub const MOST_SQUARES: i64 = 1000;
    /// More turns than anyone would sit out, and few enough to keep the positions of a game countable.
    pub const MOST_MISSED_TURNS: i64 = 60;
    /// Each makes further throws differ, which every proof has to try.
    pub const MOST_OPENINGS: usize = 100;

    pub fn effect(&self, square: Square) -> &Effect {
        &self.effects[usize::from(square)]
    }

    pub fn face(&self, square: Square) -> &Face {
        &self.faces[usize::from(square)]
    }

    /// From the start to the goal.
    pub fn squares(&self) -> std::ops::RangeInclusive<Square> {
        self.start..=self.goal
    }

    /// The throws that differ in play, by rising total. Each stands for all that are like it, and has their ways.
    pub fn throws(&self) -> Vec<Throw> {
        let mut classes = std::collections::BTreeMap::new();
        for throw in self.dice.throws() {
            let first_of_kind =
                |when| self.openings.iter().position(|opening| opening.when == when && opening.matches(&throw));
            let class = (throw.total(), [When::AtStart, When::FirstThrow, When::Always].map(first_of_kind));
            classes.entry(class).and_modify(|like: &mut Throw| like.ways += throw.ways).or_insert(throw);
        }
        classes.into_values().collect()
    }
}
