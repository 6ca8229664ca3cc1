//! What moves a piece, and the throws that house rules ask for.

use super::Square;

/// What a player throws. Whatever comes up is "the throw", also where it is a card.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Thrower {
    /// The game's [`Dice`](super::Dice).
    #[default]
    Dice,
    /// One die or spinner, whose faces are equally likely. The face "start" is [`Motion::To`] the start.
    Faces(Vec<Motion>),
    /// The deck with this index. Each of its cards has a motion, or turns to miss, or neither.
    Deck(usize),
}

/// Where a face or a card takes a piece.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Motion {
    /// So many squares forward, or backward if it is negative.
    By(i16),
    /// Forward to the next square that has each of these colours or names in turn. They are compared with
    /// [`Traits::marks`](super::Traits::marks) letter for letter.
    Next(Vec<String>),
    /// Straight to a square, which sets off nothing.
    To(Square),
}

/// One of the throws that `until`, `start_on` or `again_on` asks for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Wanted {
    /// The total of the dice, a face, or a card's `move`. -2 is not 2.
    Number(i16),
    /// Two or more dice, all alike.
    Double,
    /// A face of this colour, or a card whose `next` begins with it.
    Color(String),
}
