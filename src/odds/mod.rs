//! Who wins a race, how long it takes, and where the pieces land.

mod exact;
mod lengths;
mod simulation;
#[cfg(test)]
mod tests;

pub use lengths::Lengths;

use crate::game::Race;
use crate::game::race::{Chain, Leg, Moves};

/// Up to this many positions the odds are exact. A position does not say which seat is to move.
pub const MOST_POSITIONS: usize = 1_000_000;
/// A guess, for turning turns into minutes.
const SECONDS_A_TURN: f64 = 15.0;

#[derive(Clone, Debug)]
pub struct Odds {
    pub method: Method,
    /// By seat.
    pub win: Vec<f64>,
    pub draw: f64,
    /// All players' turns together, over the games that somebody wins.
    pub lengths: Lengths,
    /// By square, the mean number of times in a game that a leg of a move ends there.
    pub landings: Vec<f64>,
}

#[derive(Clone, Copy, Debug)]
pub enum Method {
    Exact {
        positions: usize,
    },
    Simulated {
        games: u64,
        /// The share of them that was given up as too long. They count neither as won nor as drawn.
        unfinished: f64,
    },
}

/// Is told what share of the work is done, and says whether to go on.
pub type Progress<'a> = &'a (dyn Fn(f64) -> bool + Sync);

/// `None` only where `progress` stops it.
pub fn of(race: &Race, players: usize, progress: Progress<'_>) -> Option<Odds> {
    let moves = Moves::of(race);
    let exact = Chain::explore(&moves, players, MOST_POSITIONS)
        .and_then(|chain| exact::solve(&moves, &chain, players, progress));
    exact.or_else(|| simulation::run(&moves, players, simulation::MOST_GAMES, progress))
}

impl Odds {
    /// Half the width of the 95% interval of the least certain chance.
    pub fn margin(&self) -> Option<f64> {
        let Method::Simulated { games, .. } = self.method else { return None };
        let of = |chance: &f64| 1.96 * (chance * (1.0 - chance) / games as f64).sqrt();
        // Where something never happened, the rule of three gives its bound.
        Some(self.win.iter().chain([&self.draw]).map(of).fold(3.0 / games as f64, f64::max))
    }

    pub fn minutes(&self) -> Option<f64> {
        Some((self.lengths.mean()? * SECONDS_A_TURN / 60.0).round().max(1.0))
    }
}

/// From how often each throw is made from each row of `moves`.
fn landings(moves: &Moves<'_>, made: &[f64]) -> Vec<f64> {
    let mut landings = vec![0.0; moves.race.effects.len()];
    for (piece, times) in Moves::free_pieces(moves.race).zip(made.chunks(moves.throws.len())) {
        for (throw, &times) in moves.throws.iter().zip(times).filter(|(_, times)| **times > 0.0) {
            moves.race.travel(piece, throw, |step| {
                landings[usize::from(step.to)] += if step.leg == Leg::Unmade { 0.0 } else { times };
            });
        }
    }
    landings
}
