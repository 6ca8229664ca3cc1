//! A deck that runs down, and is shuffled again when it is empty.

use crate::play::Weights;
use crate::random::Random;

#[derive(Clone, Default)]
pub struct Pile {
    /// The outcome of each card. Those that have been drawn come first.
    cards: Vec<u16>,
    drawn: usize,
}

impl Pile {
    /// Puts all cards back, for a new game.
    pub fn gather(&mut self) {
        self.drawn = 0;
    }

    /// Draws one of the cards that are left, and gives its outcome. `deck` must be the same each time.
    pub fn draw(&mut self, deck: &Weights, random: &mut Random) -> usize {
        if self.cards.is_empty() {
            self.cards = deck.cards().to_vec();
        }
        let top = self.drawn;
        let picked = top + random.below(self.cards.len() - top);
        self.cards.swap(top, picked);
        self.drawn = (top + 1) % self.cards.len();
        self.cards[top].into()
    }
}
