//! A race: its rules, what its squares show, and where each part of it was typed.

use std::collections::BTreeMap;
use std::ops::Deref;

use serde::Serialize;

use super::deck::{CounterLook, DeckLook};
use super::{Pawn, Text};
use crate::diagnostic::{Span, Spanned};
use crate::picture::PictureRef;
use crate::play::{Rules, Square};

/// A race's rules, together with the names, pictures and texts that do not affect play.
#[derive(Debug)]
pub struct Race {
    pub rules: Rules,
    /// What each square shows, by its index. [`Rules::number`] says what the square is called.
    pub faces: Vec<Face>,
    /// The texts of each opening, in the order of the rules' openings.
    pub opening_texts: Vec<OpeningTexts>,
    /// What each deck shows, in the order of the rules' decks.
    pub deck_looks: Vec<DeckLook>,
    pub counter_look: Option<CounterLook>,
    /// The name of each branch, in the order of the rules' branches.
    pub branch_names: Vec<Option<Text>>,
    /// How to show each colour and name that the rules' cards, faces and wanted throws may hold.
    pub marks: BTreeMap<String, Mark>,
    pub pawns: Vec<Pawn>,
    pub landmarks: Vec<Landmark>,
    pub blame: Blame,
}

impl Race {
    pub fn face(&self, square: Square) -> &Face {
        &self.faces[usize::from(square)]
    }

    /// Says whether a square is the start or the goal.
    pub fn is_end(&self, square: Square) -> bool {
        square == self.start || self.is_goal(square)
    }
}

/// Lets `race.goal` stand for `race.rules.goal`.
impl Deref for Race {
    type Target = Rules;

    fn deref(&self) -> &Rules {
        &self.rules
    }
}

/// The places in the spec that findings about play point at.
#[derive(Debug)]
pub struct Blame {
    /// Where the number of squares is given. The next five fields point here too if the spec leaves their key out.
    pub track: Span,
    pub players: Span,
    /// Where `dice`, `faces` or `deck` is given.
    pub dice: Span,
    pub finish: Span,
    pub occupied: Span,
    pub quiz: Span,
    /// For each square that has an effect, where the square is named in the `at` of that effect's entry.
    pub effects: Vec<Option<Span>>,
    /// For each square that has `stop`, where that is given.
    pub stops: Vec<Option<Span>>,
    /// For each branch, where its `from` is given.
    pub branches: Vec<Span>,
    /// For each opening, where its throw is given.
    pub openings: Vec<Span>,
    /// Each `at` that was typed as a list of single squares.
    pub lists: Vec<Vec<Spanned<Square>>>,
    /// For each `[[square]]` entry and each row of a table, its squares, with their places among those that `at` names.
    pub entries: Vec<Vec<(usize, Spanned<Square>)>>,
}

impl Blame {
    /// Returns where a square was given its effect, if it has one.
    pub fn effect(&self, square: Square) -> Option<&Span> {
        self.effects[usize::from(square)].as_ref()
    }
}

/// A colour or a name that some squares have, and that a card or a face can send a piece to.
#[derive(Clone, Debug, Default)]
pub struct Mark {
    /// The colour as it was typed, if it is one.
    pub color: Option<Spanned<String>>,
    /// The name in the language of the sheets, if it is one.
    pub name: Option<Text>,
    /// The picture of the squares with that name.
    pub picture: Option<PictureRef>,
}

/// The user's own words for an opening.
#[derive(Clone, Debug)]
pub struct OpeningTexts {
    pub saying: Option<Text>,
    pub rule: Option<Text>,
}

/// What is printed on a square of the track, and what the rules say about that square.
#[derive(Clone, Debug, Default)]
pub struct Face {
    pub name: Option<Text>,
    /// It is printed in place of the square's number.
    pub label: Option<Text>,
    pub picture: Option<PictureRef>,
    /// Whether the picture only decorates a range of squares. It is then drawn small.
    pub picture_is_emblem: bool,
    pub text: Option<Text>,
    /// The answer to `text`. It must never reach the board or the rules.
    pub answer: Option<Text>,
    pub caption: Option<Text>,
    pub color: Option<Spanned<String>>,
    pub saying: Option<Text>,
    pub rule: Option<Text>,
    /// How its jump is drawn across the board, if it is.
    pub link: Option<Link>,
    /// How its jump is drawn across open land, where there is a clear way. It has no `link` then.
    pub shortcut: Option<Shortcut>,
}

/// A large picture in the scenery.
#[derive(Debug)]
pub struct Landmark {
    pub picture: PictureRef,
    pub near: Option<Square>,
    pub caption: Option<Text>,
}

/// A way across the land between the two squares of a jump.
#[derive(Clone, Debug)]
pub struct Shortcut {
    pub passage: Passage,
    /// Where the spec names it, if it does.
    pub asked_at: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passage {
    Trail,
    Bridge,
    Slide,
}

/// A drawing that joins the two ends of a jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Link {
    Snake,
    Ladder,
    Arrow,
}
