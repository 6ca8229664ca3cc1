//! Who wins a race, how long it takes, and where the pieces land.

mod exact;
mod independent;
mod lengths;
mod pile;
mod quick;
mod simulation;
mod spoilers;
#[cfg(test)]
mod tests;

pub use lengths::Lengths;
pub use pile::Pile;
pub use quick::{estimated_turns, measured_turns};
pub use simulation::LOOK_AHEAD;
pub use spoilers::{Spoiler, VERY_LONG};

use crate::play::{Chain, Choices, Engine, Incident, LegKind, Rules, Win};

/// Up to this many positions the odds are exact. A position does not say which seat is to move.
pub const MOST_POSITIONS: usize = 1_000_000;
/// So many games give the mean counters, where all else is exact.
const GAMES_FOR_COUNTERS: u64 = 200_000;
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
    /// Those of the landings that set off what the square does, as the end of a jump does not.
    pub hits: Vec<f64>,
    /// For each branch, the share of the passages over its fork that take it. It is `None` if there are no passages.
    pub branches: Vec<Option<f64>>,
    /// Where the game has counters, and somebody wins.
    pub counters: Option<MeanCounters>,
    pub seconds_per_turn: f64,
}

/// The counters at the end of a game that somebody wins. What a player can pay depends on all that went before, so these
/// means are always simulated.
#[derive(Clone, Debug)]
pub struct MeanCounters {
    /// By seat, after the pot has been taken.
    pub held: Vec<f64>,
    pub pot: f64,
    /// How many games they are the means of.
    pub games: u64,
}

/// How the odds were worked out.
#[derive(Clone, Copy, Debug)]
pub enum Method {
    Exact {
        positions: usize,
        /// Whether those are the positions of one piece, which stands for all.
        is_of_one_piece: bool,
    },
    Simulated {
        games: u64,
        /// The share of the games that were stopped for being too long. They count as neither won nor drawn.
        unfinished: f64,
        reason: Reason,
    },
}

/// Why the odds are not exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The most counters win.
    Counters,
    /// The deck with this index runs down, so its next card depends on those before.
    Pile(usize),
    /// There are too many positions, or too many ways between them.
    Size,
    /// The exact figures did not settle in time.
    Length,
}

/// A function that is told what share of the work is done, and returns whether to go on.
pub type Progress<'a> = &'a (dyn Fn(f64) -> bool + Sync);

/// Works out the odds: exactly where that can be done, and otherwise by simulation. Players take the best way at forks.
///
/// Returns `None` if `progress` stops it, or if the game is past the limit that `check` reports.
pub fn of(rules: &Rules, players: usize, progress: Progress<'_>) -> Option<Odds> {
    let engine = with_best_ways(rules)?;
    match solve(&engine, players, progress) {
        Ok(odds) if rules.counters.is_none() => Some(odds),
        Ok(odds) => {
            Some(Odds { counters: simulation::counters(&engine, players, GAMES_FOR_COUNTERS, progress)?, ..odds })
        }
        Err(reason) => simulation::run(&engine, players, simulation::MOST_GAMES, reason, progress),
    }
}

fn with_best_ways(rules: &Rules) -> Option<Engine<'_>> {
    let mut engine = Engine::new(rules)?;
    engine.prefer_best_ways();
    Some(engine)
}

/// Gives the exact odds, or the reason why there are none.
fn solve(engine: &Engine<'_>, players: usize, progress: Progress<'_>) -> Result<Odds, Reason> {
    if engine.rules.counters.is_some_and(|counters| counters.win == Win::Most) {
        return Err(Reason::Counters);
    }
    if let Some(deck) = engine.deck_that_runs_down() {
        return Err(Reason::Pile(deck));
    }
    solve_from_one_piece(engine, players, progress).unwrap_or_else(|| solve_all_pieces(engine, players, progress))
}

/// Returns `None` if pieces can affect each other, or if one can be trapped, which the others then play on without.
fn solve_from_one_piece(engine: &Engine<'_>, players: usize, progress: Progress<'_>) -> Option<Result<Odds, Reason>> {
    if !independent::holds_for(engine.rules) {
        return None;
    }
    let chain = Chain::explore(engine, 1, Choices::Preferred, MOST_POSITIONS)?;
    (!chain.dead().contains(&true)).then(|| exact::solve(engine, &chain, 1, players, progress).ok_or(Reason::Length))
}

fn solve_all_pieces(engine: &Engine<'_>, players: usize, progress: Progress<'_>) -> Result<Odds, Reason> {
    let chain = Chain::explore(engine, players, Choices::Preferred, MOST_POSITIONS).ok_or(Reason::Size)?;
    exact::solve(engine, &chain, players, players, progress).ok_or(Reason::Length)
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
        Some(self.minutes_of(self.lengths.mean()?).round().max(1.0))
    }

    pub fn minutes_of(&self, turns: f64) -> f64 {
        turns * self.seconds_per_turn / 60.0
    }
}

/// Counts the landings on each square. `times_made` says how often each move is made in a game, by the move's id.
fn landings(engine: &Engine<'_>, times_made: &[f64]) -> Vec<f64> {
    ends_of_legs(engine, times_made, |kind| kind != LegKind::TooFar)
}

/// Works out [`Odds::hits`].
fn hits(engine: &Engine<'_>, times_made: &[f64]) -> Vec<f64> {
    ends_of_legs(engine, times_made, LegKind::lands)
}

fn ends_of_legs(engine: &Engine<'_>, times_made: &[f64], counts: fn(LegKind) -> bool) -> Vec<f64> {
    let mut landings = vec![0.0; engine.rules.graph.count()];
    for made in engine.moves() {
        for leg in made.legs.iter().filter(|leg| counts(leg.kind)) {
            landings[usize::from(leg.to)] += times_made[made.id as usize];
        }
    }
    landings
}

/// Works out [`Odds::branches`]. A passage is a leg that goes forward from a fork, whether it begins there or before.
fn branch_shares(engine: &Engine<'_>, times_made: &[f64]) -> Vec<Option<f64>> {
    // For each branch, the passages along the main track, and those that take it.
    let mut passages = vec![[0.0; 2]; engine.rules.branches.len()];
    for made in engine.moves() {
        for note in &made.notes {
            if let Incident::Fork { branch, is_taken, .. } = note.what
                && made.legs[note.leg].kind != LegKind::TooFar
            {
                passages[branch][usize::from(is_taken)] += times_made[made.id as usize];
            }
        }
    }
    passages.into_iter().map(|[main, side]| (main + side > 0.0).then(|| side / (main + side))).collect()
}
