//! The game with its defaults filled in and its square numbers checked. The board, the rules, the checks and the odds
//! are all made from it.

mod address;
pub mod deck;
pub mod directory;
mod labels;
pub mod landmarks;
pub mod maze;
pub mod race;

use std::collections::BTreeSet;
use std::rc::Rc;

use serde::Serialize;

use crate::play::{Action, Square};
pub use address::{Address, Addresses};
pub use directory::{Directory, Numbering};
pub use labels::Labels;
pub use maze::Maze;
pub use race::Race;

use crate::diagnostic::Spanned;
use crate::picture::PictureRef;

/// One of the user's strings, in the language of the sheets.
pub type Text = Spanned<String>;

/// A game's board, and the texts that go with it.
#[derive(Debug)]
pub struct Game {
    pub title: Text,
    pub subtitle: Option<Text>,
    pub dedication: Option<Text>,
    pub intro: Option<Text>,
    pub first: First,
    /// Further things that the players need to have at hand.
    pub needs: Vec<Text>,
    pub rules: Vec<OwnRule>,
    /// Replaces the generated short rules on the board.
    pub center_text: Option<Text>,
    pub center_picture: Option<PictureRef>,
    /// The picture in a frame beside the title.
    pub portrait: Option<PictureRef>,
    /// The words on a scroll under the arms.
    pub motto: Option<Text>,
    pub board: Board,
    pub directory: Directory,
    /// Whether the spec and its board were read without errors. If not, play is not checked, since it would not be the
    /// game that the user meant.
    pub has_valid_mechanics: bool,
}

/// The kind of game, with everything that only that kind has.
#[derive(Debug)]
pub enum Board {
    Race(Box<Race>),
    Maze(Box<Maze>),
}

/// The look of one player's piece. The theme supplies whatever is left out.
#[derive(Clone, Debug, Default)]
pub struct Pawn {
    pub name: Option<Text>,
    pub color: Option<Spanned<String>>,
    pub picture: Option<PictureRef>,
}

/// Who begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum First {
    #[default]
    Youngest,
    HighestThrow,
}

/// A paragraph of the user's own for the rules sheet.
#[derive(Debug)]
pub struct OwnRule {
    pub title: Option<Text>,
    pub text: Text,
    /// The generated section that this paragraph is printed instead of.
    pub replaces: Option<RulesSection>,
}

/// A generated part of the rules sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RulesSection {
    Setup,
    Turn,
    Winning,
    All,
}

/// One of the user's texts that may speak of squares, in any of the languages it is given in.
#[derive(Debug)]
pub struct Prose {
    pub text: Text,
    pub language: String,
    /// Only Markdown can hold `[[...]]` references.
    pub is_markdown: bool,
    /// It is so short that a bare number in it, as in "to 12", is a square.
    pub is_caption: bool,
    /// Its entry has `allow = ["unknown-square"]`.
    pub may_name_any_square: bool,
    /// Its entry has `allow = ["text-mismatch"]`.
    pub may_disagree: bool,
    pub described: Rc<Described>,
}

/// The squares of a race that the user's texts speak of.
#[derive(Debug, Default)]
pub struct Ties {
    /// Those that a text names, and those whose own text names a square.
    pub squares: BTreeSet<Square>,
    /// Each two that a rule names in turn. It may mean all between them, as in "squares 2 to 8".
    pub stretches: BTreeSet<(Square, Square)>,
}

/// What a text is about, and so should agree with.
#[derive(Clone, Debug, Default)]
pub enum Described {
    /// The game as a whole.
    #[default]
    Game,
    /// The squares that it stands on, whichever entry gives them their effects.
    Squares(Vec<Square>),
    /// An opening throw, with the square that it leads to if that exists.
    Opening { to: Option<Square> },
    /// A card that does this. If it is a question, its words may ask about anything.
    Card { action: Action, is_question: bool },
}
