//! What decks, cards and counters show. What they do is in [`Rules`](crate::play::Rules), in the same order.

use super::Text;
use crate::diagnostic::{Span, Spanned};
use crate::picture::PictureRef;

/// A deck as it is printed.
#[derive(Clone, Debug)]
pub struct DeckLook {
    pub name: Text,
    /// It stands on the backs, and on the squares that draw from the deck.
    pub picture: Option<PictureRef>,
    pub color: Option<Spanned<String>>,
    /// Its span is the name's if the spec gives no size.
    pub size: Spanned<CardSize>,
    pub answers: AnswerPlace,
    /// One for each card of the rules' deck, which also says how many copies there are.
    pub cards: Vec<CardLook>,
}

/// The user's own words and picture for a card.
#[derive(Clone, Debug)]
pub struct CardLook {
    pub text: Option<Text>,
    pub answer: Option<Text>,
    pub picture: Option<PictureRef>,
    /// Markdown that replaces the generated words for what the card does.
    pub rule: Option<Text>,
    /// Where the card was typed: its entry, or its row of a table.
    pub span: Span,
}

/// The width and the height of a card, in millimetres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CardSize {
    pub width: f64,
    pub height: f64,
}

impl CardSize {
    pub const MINI: Self = Self { width: 44.0, height: 63.0 };
    pub const NAMED: [(&str, Self); 4] = [
        ("mini", Self::MINI),
        ("bridge", Self { width: 57.0, height: 89.0 }),
        ("poker", Self { width: 63.0, height: 88.0 }),
        ("tarot", Self { width: 70.0, height: 120.0 }),
    ];
    pub const SHORTEST_SIDE: f64 = 25.0;
    /// A card of this size still fits on A4 and on Letter, with room for cut marks.
    pub const LONGEST_SIDE: f64 = 180.0;
}

/// Where the answers of a deck's questions are printed. They are always on the answer key too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AnswerPlace {
    #[default]
    Back,
    /// Upside down at the foot of the front.
    Front,
    /// On the answer key alone.
    Key,
}

/// What the counters are called and show. The language and the theme supply whatever is left out.
#[derive(Clone, Debug)]
pub struct CounterLook {
    pub name: Option<Text>,
    /// What one of them is called.
    pub singular: Option<Text>,
    pub picture: Option<PictureRef>,
}
