//! The dice and the piles of one game. The engine has one outcome for all that play alike; a player sees which came up.

use crate::odds::Pile;
use crate::play::{Reshuffle, Rules, Throw, Thrower, Weights};
use crate::random::Random;

pub struct Equipment<'a> {
    rules: &'a Rules,
    random: Random,
    /// By deck: how many there are of each card, and which are left.
    piles: Vec<(Weights, Pile)>,
    /// Each face, or each card of the deck that moves the pieces.
    throws: Vec<Throw>,
}

impl<'a> Equipment<'a> {
    pub fn new(rules: &'a Rules, seed: u64) -> Self {
        let counts = rules.decks.iter().map(|deck| deck.cards.iter().map(|card| card.count.into()).collect::<Vec<_>>());
        Self {
            rules,
            random: Random::new(seed),
            piles: counts.map(|counts| (Weights::new(&counts), Pile::default())).collect(),
            throws: if rules.thrower == Thrower::Dice { Vec::new() } else { rules.throws() },
        }
    }

    /// Gives what comes up, and what each die shows in the order that they fell.
    pub fn throw(&mut self) -> (Throw, Vec<u8>) {
        let index = match &self.rules.thrower {
            Thrower::Faces(faces) => self.random.below(faces.len()),
            Thrower::Deck(deck) => self.draw(*deck),
            Thrower::Dice => {
                let dice = self.rules.dice;
                let fallen: Vec<_> = (0..dice.count).map(|_| 1 + self.random.below(dice.sides.into()) as u8).collect();
                let mut faces = fallen.clone();
                faces.sort_unstable_by(|one, other| other.cmp(one));
                return (Throw::of_dice(faces), fallen);
            }
        };
        (self.throws[index].clone(), Vec::new())
    }

    /// Draws from a deck, and gives the index of the card.
    pub fn draw(&mut self, deck: usize) -> usize {
        let (cards, pile) = &mut self.piles[deck];
        match self.rules.decks[deck].reshuffle {
            Reshuffle::WhenEmpty => pile.draw(cards, &mut self.random),
            Reshuffle::Always => cards.draw(|ways| self.random.below(ways)),
        }
    }
}
