//! Who has how many counters. They never change how a piece moves, so they are kept beside the [`State`](super::State).

use super::state::SEATS;
use super::{Counters, Incident, Move, Win};

#[derive(Clone, Copy, Debug)]
pub struct Purses {
    counters: Counters,
    /// By seat.
    held: [u64; SEATS],
    players: usize,
    /// What is in the pot, or what was in it when it was taken.
    pub pot: u64,
}

impl Purses {
    /// Deals the counters out, and has each player put the ante into the pot.
    pub fn at_start(counters: Counters, players: usize) -> Self {
        let mut purses = Self { counters, held: [counters.each.into(); SEATS], players, pot: 0 };
        for seat in 0..players {
            purses.pay(seat, counters.ante);
        }
        purses
    }

    /// Gives each seat's counters.
    pub fn held(&self) -> &[u64] {
        &self.held[..self.players]
    }

    /// Moves the counters for a move that [`Event::Moved`](super::Event::Moved) has reported.
    pub fn settle(&mut self, seat: usize, made: &Move) {
        self.settle_telling(seat, made, |_, _| {});
    }

    /// Does the same, and tells how many counters the player has before and after each change.
    #[inline]
    pub fn settle_telling(&mut self, seat: usize, made: &Move, mut tell: impl FnMut(u64, u64)) {
        for note in &made.notes {
            let before = self.held[seat];
            match note.what {
                Incident::Gain(count) => self.held[seat] += u64::from(count),
                Incident::Lap => self.held[seat] += u64::from(self.counters.lap),
                Incident::Pay(count) => self.pay(seat, count),
                _ => continue,
            }
            tell(before, self.held[seat]);
        }
        if made.wins {
            tell(self.held[seat], self.held[seat] + self.pot);
            self.held[seat] += self.pot;
        }
    }

    /// Gives the seat that wins the game, once the piece of the seat `home` is home.
    pub fn winner(&self, home: usize) -> usize {
        let in_turn = (home..self.players).chain(0..home);
        match self.counters.win {
            Win::First => home,
            Win::Most => in_turn.min_by_key(|&seat| std::cmp::Reverse(self.held[seat])).unwrap_or(home),
        }
    }

    fn pay(&mut self, seat: usize, count: u16) {
        let paid = self.held[seat].min(count.into());
        self.held[seat] -= paid;
        if self.counters.has_pot {
            self.pot += paid;
        }
    }
}
