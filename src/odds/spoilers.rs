//! What spoils a game that is sound.

use super::Odds;
use crate::play::{Rules, Square};

/// A game is very long if it takes more than this many times what was expected.
pub const VERY_LONG: f64 = 2.0;
/// What happens in fewer games than this share is rare.
const RARE: f64 = 0.05;
/// One seat has a large advantage if it wins this many times as often as another.
const UNFAIR: f64 = 1.5;

#[derive(Clone, Debug, PartialEq)]
pub enum Spoiler {
    /// This share of the games is very long.
    LongTail(f64),
    /// This share of the games cannot be won.
    Draws(f64),
    /// The seats that win most and least often.
    Advantage { best: usize, worst: usize },
    /// The special squares whose effect hardly ever applies.
    IdleSquares(Vec<Square>),
}

impl Odds {
    /// Gives the share of the games that take more than twice these `minutes`, or `None` if no game is won.
    pub fn very_long(&self, minutes: f64) -> Option<f64> {
        self.lengths.shortest()?;
        Some(self.lengths.share(VERY_LONG * minutes / self.minutes_of(1.0), f64::INFINITY).max(0.0))
    }

    pub fn spoilers(&self, rules: &Rules) -> Vec<Spoiler> {
        let very_long = self.lengths.mean().and_then(|mean| self.very_long(self.minutes_of(mean)));
        let mut spoilers = Vec::from_iter(very_long.filter(|&share| share > RARE).map(Spoiler::LongTail));
        spoilers.extend((self.draw > RARE).then_some(Spoiler::Draws(self.draw)));

        let by_wins = |one: &usize, other: &usize| self.win[*one].total_cmp(&self.win[*other]);
        let seats = 0..self.win.len();
        if let (Some(best), Some(worst)) = (seats.clone().max_by(by_wins), seats.min_by(by_wins))
            && self.win[best] > UNFAIR * self.win[worst]
        {
            spoilers.push(Spoiler::Advantage { best, worst });
        }
        let is_idle = |&square: &Square| rules.effect(square).is_some() && self.hits[usize::from(square)] < RARE;
        let idle: Vec<_> = rules.all_squares().filter(is_idle).collect();
        spoilers.extend((!idle.is_empty()).then_some(Spoiler::IdleSquares(idle)));
        spoilers
    }
}
