//! Who wins a race, how long it takes, and where the pieces land.

mod exact;
mod lengths;
mod simulation;
#[cfg(test)]
mod tests;

pub use lengths::Lengths;

use crate::play::{Chain, Choices, Engine, LegKind, Rules};

/// Up to this many positions the odds are exact. A position does not say which seat is to move.
pub const MOST_POSITIONS: usize = 1_000_000;
/// A guess, for turning turns into minutes.
const SECONDS_A_TURN: f64 = 15.0;
/// 95% of a normal distribution lies within this many standard deviations of its mean.
const Z_95: f64 = 1.96;

/// The results of analysing a race for one number of players.
#[derive(Clone, Debug)]
pub struct Odds {
    pub method: Method,
    /// Each seat's chance of winning.
    pub win: Vec<f64>,
    /// The chance that a game reaches a point where nobody can win.
    pub draw: f64,
    /// How long the games that somebody wins take, counting every player's turns.
    pub lengths: Lengths,
    /// For each square, the mean number of times in a game that a leg of a move ends there.
    pub landings: Vec<f64>,
}

/// How the odds were worked out.
#[derive(Clone, Copy, Debug)]
pub enum Method {
    Exact {
        positions: usize,
    },
    Simulated {
        games: u64,
        /// The share of the games that were stopped for being too long. They count as neither won nor drawn.
        unfinished: f64,
    },
}

/// A function that is told what share of the work is done, and returns whether to go on.
pub type Progress<'a> = &'a (dyn Fn(f64) -> bool + Sync);

/// Works out the odds: exactly if the game is small enough, and otherwise by simulation.
///
/// Returns `None` only if `progress` stops it.
pub fn of(rules: &Rules, players: usize, progress: Progress<'_>) -> Option<Odds> {
    let engine = Engine::new(rules);
    let exact = Chain::explore(&engine, players, Choices::MainTrack, MOST_POSITIONS)
        .and_then(|chain| exact::solve(&engine, &chain, players, progress));
    exact.or_else(|| simulation::run(&engine, players, simulation::MOST_GAMES, progress))
}

impl Odds {
    /// For a simulation, gives half the width of the 95% interval of the least certain chance.
    pub fn margin(&self) -> Option<f64> {
        let Method::Simulated { games, .. } = self.method else { return None };
        let margin_of = |chance: &f64| Z_95 * (chance * (1.0 - chance) / games as f64).sqrt();
        // An outcome that was never seen may still have a chance of up to 3 / games (the "rule of three").
        Some(self.win.iter().chain([&self.draw]).map(margin_of).fold(3.0 / games as f64, f64::max))
    }

    /// Estimates how many minutes an average game takes. Returns `None` if no game is won.
    pub fn minutes(&self) -> Option<f64> {
        Some((self.lengths.mean()? * SECONDS_A_TURN / 60.0).round().max(1.0))
    }
}

/// Counts the landings on each square. `times_made` says how often each move is made in a game, by the move's id.
fn landings(engine: &Engine<'_>, times_made: &[f64]) -> Vec<f64> {
    let mut landings = vec![0.0; engine.rules.graph.count()];
    for made in engine.moves() {
        for leg in made.legs.iter().filter(|leg| leg.kind != LegKind::TooFar) {
            landings[usize::from(leg.to)] += times_made[made.id as usize];
        }
    }
    landings
}
