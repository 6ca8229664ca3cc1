//! A race: its rules, what its squares show, and where each part of it was typed.

use std::ops::Deref;

use serde::Serialize;

use super::{Pawn, Text};
use crate::diagnostic::{Span, Spanned};
use crate::picture::PictureRef;
use crate::play::{Rules, Square};

/// The rules, and beside them all that makes no difference to play.
#[derive(Debug)]
pub struct Race {
    pub rules: Rules,
    /// One for each square of the rules' graph.
    pub faces: Vec<Face>,
    /// One for each of the rules' openings.
    pub opening_texts: Vec<OpeningTexts>,
    pub pawns: Vec<Pawn>,
    pub blame: Blame,
}

impl Race {
    pub fn face(&self, square: Square) -> &Face {
        &self.faces[usize::from(square)]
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
    /// The number of squares. It also stands in for each of the next four that the spec leaves out.
    pub track: Span,
    pub players: Span,
    pub dice: Span,
    pub finish: Span,
    pub occupied: Span,
    /// For each square that has an effect, its number in the `at` of the entry that gives it.
    pub effects: Vec<Option<Span>>,
    /// For each opening, its throw.
    pub openings: Vec<Span>,
    /// Each `at` that was typed as a list of single squares.
    pub lists: Vec<Vec<Spanned<Square>>>,
}

impl Blame {
    pub fn effect(&self, square: Square) -> Option<&Span> {
        self.effects[usize::from(square)].as_ref()
    }
}

/// The user's own words for an opening.
#[derive(Clone, Debug)]
pub struct OpeningTexts {
    pub saying: Option<Text>,
    pub rule: Option<Text>,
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
