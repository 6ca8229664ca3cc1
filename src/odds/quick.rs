//! The mean number of turns of a game, for a search that tries hundreds of games.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::{MOST_POSITIONS, Reason, exact, independent, simulation, solve_from_one_piece, with_best_ways};
use crate::play::{Chain, Choices, Rules};

/// An estimate that has not settled after so many rounds is given up.
const MOST_ROUNDS: usize = 5000;
/// The mean of so many games is right to about one percent.
const GAMES_IN_A_SAMPLE: u64 = 10_000;

/// Estimates it as if pieces never met, and decks never ran down. Where that is so, it is exact.
///
/// The estimate is poor where a piece can be trapped, so such a game has none unless the caller `accepts_traps`.
pub fn estimated_turns(rules: &Rules, players: usize, accepts_traps: bool) -> Option<f64> {
    let rules = independent::without_waits(rules);
    let engine = with_best_ways(&rules)?;
    let chain = Chain::explore(&engine, 1, Choices::Preferred, MOST_POSITIONS)?;
    if !accepts_traps && chain.dead().contains(&true) {
        return None;
    }
    let rounds = AtomicUsize::new(0);
    let go_on = |_| rounds.fetch_add(1, Ordering::Relaxed) < MOST_ROUNDS;
    exact::solve(&engine, &chain, 1, players, &go_on)?.lengths.mean()
}

/// Measures it with all the rules: exactly where that is quick, and otherwise from a few games.
pub fn measured_turns(rules: &Rules, players: usize) -> Option<f64> {
    let engine = with_best_ways(rules)?;
    let exact = engine.deck_that_runs_down().is_none().then(|| solve_from_one_piece(&engine, players, &|_| true));
    let sample = || simulation::run(&engine, players, GAMES_IN_A_SAMPLE, Reason::Size, &|_| true);
    exact.flatten().and_then(Result::ok).or_else(sample)?.lengths.mean()
}
