//! What is true of the board, in the form that prose is held against.

use std::collections::BTreeSet;

use super::branches::{address_of, value_of};
use super::tokens::{Kind, Token};
use crate::game::{Described, Directory, Race};
use crate::language::{Numeral, NumeralKind, Phrases};
use crate::play::{Action, Effect, Hold, Jump, Motion, Square};
use crate::rulebook::references::Reference;

pub struct Board<'a> {
    pub directory: &'a Directory,
    /// One for each square of a race. It is empty where the effects are not known.
    effects: &'a [Effect],
    /// The race, where more than its effects is known.
    race: Option<&'a Race>,
    /// Whether every effect that the user meant is among `effects`.
    is_whole: bool,
    /// Each name, in the order of the alphabet, with what its squares do.
    pub names: Vec<(&'a str, Facts)>,
    /// The position of each name in `names`.
    pub name_phrases: Phrases<usize>,
}

/// What a card does, or some squares taken together. A square is given by its [value](super::branches).
#[derive(Debug, Default)]
pub struct Facts {
    pub squares: BTreeSet<u32>,
    pub destinations: BTreeSet<u32>,
    /// How many squares they move a piece, either way.
    pub distances: BTreeSet<u32>,
    pub goes_back: bool,
    pub goes_forward: bool,
    /// Whether they send a piece to a square, at a distance that cannot be told.
    pub has_open_distance: bool,
    /// Whether they send a piece to the next square of some kind.
    pub has_open_destination: bool,
    /// How many turns they cost.
    pub misses: BTreeSet<u32>,
    pub waits: bool,
    pub repeats: bool,
    pub throws_again: bool,
    pub stops: bool,
    /// How many counters they give or take.
    pub amounts: BTreeSet<u32>,
    pub is_card: bool,
    /// Whether they surely do nothing else.
    pub is_complete: bool,
}

impl Facts {
    fn add_move(&mut self, by: i64) {
        self.distances.insert(by.unsigned_abs() as u32);
        self.goes_back |= by < 0;
        self.goes_forward |= by > 0;
    }

    fn add_amounts(&mut self, gain: u16, pay: u16) {
        self.amounts.extend([gain, pay].into_iter().filter(|&amount| amount > 0).map(u32::from));
    }
}

impl<'a> Board<'a> {
    pub fn new(directory: &'a Directory, effects: &'a [Effect], is_whole: bool) -> Self {
        Self::with(directory, effects, None, is_whole)
    }

    pub fn of_race(directory: &'a Directory, race: &'a Race, is_whole: bool) -> Self {
        Self::with(directory, &race.effects, Some(race), is_whole)
    }

    fn with(directory: &'a Directory, effects: &'a [Effect], race: Option<&'a Race>, is_whole: bool) -> Self {
        let mut board =
            Self { directory, effects, race, is_whole, names: Vec::new(), name_phrases: Phrases::default() };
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

    /// Gives the goal of a race. A loop has none.
    pub fn goal(&self) -> Option<u32> {
        self.ends().filter(|_| self.race.is_none_or(|race| race.laps.is_none())).map(|(_, last)| last)
    }

    /// Counts the squares of a race with those of its branches.
    pub fn count_with_branches(&self) -> Option<u32> {
        self.directory.track().map(|track| track.count() as u32 - 1)
    }

    /// Gives what the counters are called on the sheets, if the game names them.
    pub fn counters(&self) -> Option<&str> {
        Some(self.race?.counter_look.as_ref()?.name.as_ref()?)
    }

    fn value(&self, square: Square) -> u32 {
        value_of(self.directory.address(square))
    }

    /// Finds the square that a numeral's value names.
    pub fn square(&self, value: u32) -> Option<Square> {
        self.directory.track()?.square(address_of(value))
    }

    pub fn facts(&self, squares: impl IntoIterator<Item = Square>) -> Facts {
        let mut facts = Facts::default();
        let mut is_open = false;
        for square in squares {
            facts.squares.insert(self.value(square));
            let Some(effect) = self.effects.get(usize::from(square)) else { continue };
            // A card or an answer may do anything.
            let is_quizzed = self.race.is_some_and(|race| race.quiz.is_some() && race.traits(square).is_question);
            is_open |= effect.card.is_some() || is_quizzed;
            facts.is_complete = self.is_whole && !is_open;
            if let Some(jump) = effect.jump {
                self.add_jump(&mut facts, square, jump);
            }
            if let Hold::Miss(turns) = effect.hold {
                facts.misses.insert(turns.into());
            }
            facts.waits |= matches!(effect.hold, Hold::Wait | Hold::Until);
            facts.repeats |= effect.repeat.is_some();
            facts.throws_again |= effect.throw_again;
            facts.stops |= self.race.is_some_and(|race| race.traits(square).is_stop);
            facts.add_amounts(effect.gain, effect.pay);
        }
        facts
    }

    fn add_jump(&self, facts: &mut Facts, square: Square, jump: Jump) {
        facts.destinations.insert(self.value(jump.to));
        let (from, to) = (self.directory.address(square), self.directory.address(jump.to));
        let along_one_way = from.shares_way_with(to).then(|| to.along() - from.along());
        if let Some(by) = jump.by.map(i64::from).or(along_one_way) {
            facts.add_move(by);
            return;
        }
        // Between two ways that run side by side, a jump may be called either.
        let is_ahead = |one, other| self.race.is_some_and(|race| race.graph.ahead_of(one)[usize::from(other)]);
        facts.has_open_distance = true;
        facts.goes_back |= !is_ahead(square, jump.to);
        facts.goes_forward |= !is_ahead(jump.to, square);
    }

    fn facts_of_card(&self, action: &Action) -> Facts {
        let mut facts = Facts { is_card: true, throws_again: action.throw_again, ..Facts::default() };
        match action.motion {
            Some(Motion::By(0)) | None => {}
            Some(Motion::By(by)) => facts.add_move(by.into()),
            Some(Motion::To(square)) => {
                let value = self.value(square);
                facts.destinations.insert(value);
                facts.goes_back = self.goal() != Some(value);
                facts.goes_forward = self.ends().is_some_and(|(start, _)| start != value);
            }
            Some(Motion::Next(_)) => (facts.has_open_destination, facts.goes_forward) = (true, true),
        }
        facts.misses.extend((action.miss > 0).then_some(u32::from(action.miss)));
        facts.add_amounts(action.gain, action.pay);
        facts
    }

    pub fn facts_of(&self, described: &Described) -> Facts {
        match described {
            Described::Game => Facts::default(),
            Described::Card { action, is_question } => {
                Facts { is_complete: self.is_whole && !is_question, ..self.facts_of_card(action) }
            }
            Described::Squares(squares) => self.facts(squares.iter().copied()),
            Described::Opening { to } => {
                Facts { destinations: to.iter().map(|&to| self.value(to)).collect(), ..Facts::default() }
            }
        }
    }

    /// Makes the token for `[[31]]` or `[[Well]]`.
    pub fn token_of(&self, reference: &Reference<'_>) -> Token {
        let mut token = Token::new(Kind::Reference, reference.range.clone());
        if let Some(square) = self.directory.referred_to(reference.target) {
            token.numeral = self
                .directory
                .index(&square)
                .map(|square| Numeral { value: self.value(square), kind: NumeralKind::Cardinal });
        } else if let Some((name, _)) = self.directory.named(&reference.name()) {
            token.name = self.names.binary_search_by_key(&name.as_str(), |(name, _)| name).ok();
        }
        token
    }
}
