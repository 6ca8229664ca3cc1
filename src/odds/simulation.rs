//! Plays many games. Each batch has its own seed and all sums are whole numbers, so the cores' number does not matter.

use std::sync::atomic::{AtomicU64, Ordering};

use foldhash::HashMap;
use rayon::prelude::*;

use super::{Lengths, Method, Odds, Progress};
use crate::game::race::{Graph, Hold, Moves, Outcome, Piece, Position};
use crate::random::Random;

pub const MOST_GAMES: u64 = 1_000_000;
/// In throws and turns sat out. A game that takes more is given up.
pub const LONGEST_GAME: usize = 1_000_000;
/// These are played first, to see how many more there is time for.
const TRIAL_GAMES: u64 = 200;
const MOST_THROWS: u64 = 300_000_000;
const BATCHES: u64 = 100;
/// So many positions are looked at to show that one is dead.
const LOOK_AHEAD: usize = 20_000;

struct Tally {
    /// By number of turns, less one.
    wins: Vec<u64>,
    draws: u64,
    unfinished: u64,
    steps: u64,
    /// By row of the moves, and throw.
    made: Vec<u64>,
}

impl Tally {
    fn merged(mut self, mut other: Self) -> Self {
        if self.wins.len() < other.wins.len() {
            std::mem::swap(&mut self.wins, &mut other.wins);
        }
        for (sums, parts) in [(&mut self.wins, other.wins), (&mut self.made, other.made)] {
            sums.iter_mut().zip(parts).for_each(|(sum, part)| *sum += part);
        }
        let (draws, unfinished, steps) =
            (self.draws + other.draws, self.unfinished + other.unfinished, self.steps + other.steps);
        Self { draws, unfinished, steps, ..self }
    }
}

struct Table<'a> {
    moves: &'a Moves<'a>,
    players: usize,
    /// For each way that the dice can fall, its throw.
    throws: Vec<u16>,
    /// By square.
    is_trap: Vec<bool>,
}

impl Table<'_> {
    fn batch(&self, seed: u64, games: u64) -> Tally {
        let made = vec![0; self.moves.rows() * self.moves.throws.len()];
        let mut tally = Tally { wins: Vec::new(), draws: 0, unfinished: 0, steps: 0, made };
        let (mut chance, mut known, mut pieces) = (Random::new(seed), HashMap::default(), Vec::new());
        for _ in 0..games {
            pieces.clear();
            pieces.resize(self.players, self.moves.race.new_piece());
            self.game(&mut pieces, &mut chance, &mut known, &mut tally);
        }
        tally
    }

    fn game(&self, pieces: &mut [Piece], chance: &mut Random, known: &mut HashMap<Position, bool>, tally: &mut Tally) {
        let (mut seat, mut turn) = (0, 0);
        let is_stuck = |piece: &Piece| piece.hold == Hold::Wait || self.is_trap[usize::from(piece.square)];
        for step in 1..=LONGEST_GAME {
            tally.steps += 1;
            // Pieces that are only in each other's way show it by nothing but a long game.
            if pieces.iter().all(is_stuck) || (step >= 4096 && step.is_power_of_two()) {
                let position = Position::of(pieces, seat);
                if *known
                    .entry(position)
                    .or_insert_with(|| self.moves.is_surely_dead(position, self.players, LOOK_AHEAD))
                {
                    tally.draws += 1;
                    return;
                }
            }
            if !pieces[seat].sit_out() {
                let throw = usize::from(self.throws[chance.below(self.throws.len())]);
                let row = self.moves.row(pieces[seat]);
                let outcome = self.moves.play(pieces, seat, throw);
                tally.made[row * self.moves.throws.len() + throw] += u64::from(outcome != Outcome::Cancelled);
                match outcome {
                    Outcome::Won => {
                        tally.wins.resize(tally.wins.len().max(turn + 1), 0);
                        tally.wins[turn] += 1;
                        return;
                    }
                    Outcome::ThrowAgain => continue,
                    Outcome::NextPlayer | Outcome::Cancelled => {}
                }
            }
            (seat, turn) = (if seat + 1 == self.players { 0 } else { seat + 1 }, turn + 1);
        }
        tally.unfinished += 1;
    }
}

/// Plays `most` games, or fewer where they are very long. `None` only where `progress` stops it.
pub fn run(moves: &Moves<'_>, players: usize, most: u64, progress: Progress<'_>) -> Option<Odds> {
    let mut is_trap = vec![false; moves.race.effects.len()];
    for piece in Graph::of(moves, players > 1).trapped().iter().filter(|piece| !piece.has_first_throw) {
        is_trap[usize::from(piece.square)] = true;
    }
    let throws = (0..).zip(&moves.throws).flat_map(|(index, throw)| std::iter::repeat_n(index, throw.ways as usize));
    let table = Table { moves, players, throws: throws.collect(), is_trap };
    let play = |games: u64, first_seed: u64, is_trial: bool| {
        let done = AtomicU64::new(0);
        let batch = |index: u64| {
            let share = if is_trial { 0.0 } else { done.fetch_add(1, Ordering::Relaxed) as f64 / BATCHES as f64 };
            progress(share).then(|| table.batch(first_seed + index, games / BATCHES))
        };
        (0..BATCHES).into_par_iter().map(batch).try_reduce_with(|one, other| Some(one.merged(other))).flatten()
    };
    let trial = play(TRIAL_GAMES, BATCHES, true)?;
    let games = (MOST_THROWS * TRIAL_GAMES / trial.steps).min(most) / BATCHES * BATCHES;
    let tally = play(games, 0, false)?;

    let share = |count: u64| count as f64 / games as f64;
    Some(Odds {
        method: Method::Simulated { games, unfinished: share(tally.unfinished) },
        win: (0..players).map(|seat| share(tally.wins.iter().skip(seat).step_by(players).sum())).collect(),
        draw: share(tally.draws),
        landings: super::landings(moves, &tally.made.into_iter().map(share).collect::<Vec<_>>()),
        lengths: Lengths::finite(tally.wins.into_iter().map(share).collect()),
    })
}
