//! What is true of the board, in the form that prose is held against.

use std::collections::BTreeSet;

use super::tokens::{Kind, Token};
use crate::game::{Described, Directory};
use crate::language::{Numeral, NumeralKind, Phrases};
use crate::play::{Effect, Hold, Square};
use crate::rulebook::references::Reference;

pub struct Board<'a> {
    pub directory: &'a Directory,
    /// One for each square of a race. It is empty where the effects are not known.
    effects: &'a [Effect],
    /// Whether every effect that the user meant is among `effects`.
    is_whole: bool,
    /// Each name, in the order of the alphabet, with what its squares do.
    pub names: Vec<(&'a str, Facts)>,
    /// The position of each name in `names`.
    pub name_phrases: Phrases<usize>,
}

/// What some squares do, taken together.
#[derive(Debug, Default)]
pub struct Facts {
    pub squares: BTreeSet<u32>,
    pub destinations: BTreeSet<u32>,
    /// How many squares they move a piece, either way.
    pub distances: BTreeSet<u32>,
    pub goes_back: bool,
    pub goes_forward: bool,
    /// How many turns they cost.
    pub misses: BTreeSet<u32>,
    pub waits: bool,
    pub repeats: bool,
    pub throws_again: bool,
    /// Whether they surely do nothing else.
    pub is_complete: bool,
}

impl<'a> Board<'a> {
    pub fn new(directory: &'a Directory, effects: &'a [Effect], is_whole: bool) -> Self {
        let mut board = Self { directory, effects, is_whole, names: Vec::new(), name_phrases: Phrases::default() };
        for (name, squares) in directory.names.iter() {
            board.name_phrases.slot(name).get_or_insert(board.names.len());
            board.names.push((name, board.facts(squares.iter().filter_map(|square| directory.index(square)))));
        }
        board
    }

    /// Gives the first and the last square of a race.
    pub fn ends(&self) -> Option<(u32, u32)> {
        self.directory.track().map(|track| (track.first.into(), track.last.into()))
    }

    pub fn facts(&self, squares: impl IntoIterator<Item = Square>) -> Facts {
        let mut facts = Facts::default();
        for square in squares {
            facts.squares.insert(square.into());
            let Some(effect) = self.effects.get(usize::from(square)) else { continue };
            facts.is_complete = self.is_whole;
            if let Some(jump) = effect.jump {
                facts.destinations.insert(jump.to.into());
                facts.distances.insert(jump.to.abs_diff(square).into());
                facts.goes_back |= jump.to < square;
                facts.goes_forward |= jump.to > square;
            }
            if let Hold::Miss(turns) = effect.hold {
                facts.misses.insert(turns.into());
            }
            facts.waits |= effect.hold == Hold::Wait;
            facts.repeats |= effect.repeat.is_some();
            facts.throws_again |= effect.throw_again;
        }
        facts
    }

    pub fn facts_of(&self, described: &Described) -> Facts {
        match described {
            Described::Game | Described::Card(_) => Facts::default(),
            Described::Squares(squares) => self.facts(squares.iter().copied()),
            Described::Opening { to } => {
                Facts { destinations: to.iter().copied().map(u32::from).collect(), ..Facts::default() }
            }
        }
    }

    /// Makes the token for `[[31]]` or `[[Well]]`.
    pub fn token_of(&self, reference: &Reference<'_>) -> Token {
        let mut token = Token::new(Kind::Reference, reference.range.clone());
        if let Some(square) = self.directory.referred_to(reference.target) {
            token.numeral = square.parse().ok().map(|value| Numeral { value, kind: NumeralKind::Cardinal });
        } else if let Some((name, _)) = self.directory.named(&reference.name()) {
            token.name = self.names.binary_search_by_key(&name.as_str(), |(name, _)| name).ok();
        }
        token
    }
}
