//! What moves a piece, and the throws that house rules ask for.

use super::{Action, Rules, Square};

/// What comes up: dice, a face, or a card of the moving deck.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Throw {
    /// What the dice show, highest first. It is empty in a game without dice.
    pub faces: Vec<u8>,
    /// The index of the face or the card. It is 0 for dice.
    pub index: usize,
    pub action: Action,
    /// In how many of the equally likely ways it comes up.
    pub ways: u32,
}

impl Throw {
    /// Makes one way for dice to fall.
    pub fn of_dice(faces: Vec<u8>) -> Self {
        let total = faces.iter().copied().map(i16::from).sum();
        Self { faces, index: 0, action: Action { motion: Some(Motion::By(total)), ..Action::default() }, ways: 1 }
    }

    /// Gives its number, unless it is a colour or does something else.
    pub fn number(&self) -> Option<i16> {
        if let Some(Motion::By(number)) = self.action.motion { Some(number) } else { None }
    }

    /// Gives the size of its number, or 0 if it has none.
    pub fn total(&self) -> u16 {
        self.number().map_or(0, i16::unsigned_abs)
    }

    pub fn is_double(&self) -> bool {
        self.faces.len() > 1 && self.faces.first() == self.faces.last()
    }

    /// Says whether it is one of these throws.
    pub fn is_among(&self, wanted: &[Wanted]) -> bool {
        wanted.iter().any(|wanted| match wanted {
            Wanted::Number(number) => self.number() == Some(*number),
            Wanted::Double => self.is_double(),
            Wanted::Color(color) => {
                matches!(&self.action.motion, Some(Motion::Next(marks)) if marks.first() == Some(color))
            }
        })
    }
}

impl Rules {
    /// Lists all that can come up: each way for the dice to fall, each face, or each card of the moving deck.
    pub fn throws(&self) -> Vec<Throw> {
        let throw = |index, action, ways| Throw { faces: Vec::new(), index, action, ways };
        match &self.thrower {
            Thrower::Dice => self.dice.throws(),
            Thrower::Faces(faces) => {
                let action = |face: &Motion| Action { motion: Some(face.clone()), ..Action::default() };
                faces.iter().enumerate().map(|(index, face)| throw(index, action(face), 1)).collect()
            }
            Thrower::Deck(deck) => {
                let cards = self.decks[*deck].cards.iter().enumerate();
                cards.map(|(index, card)| throw(index, card.action.clone(), card.count.into())).collect()
            }
        }
    }
}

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
