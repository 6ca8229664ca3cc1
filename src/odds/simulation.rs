//! Odds by playing many games.
//!
//! The games are played in batches. Each batch has its own seed and all sums are whole numbers, so the result does
//! not depend on the number of cores.

use std::sync::atomic::{AtomicU64, Ordering};

use foldhash::HashMap;
use rayon::prelude::*;

use super::pile::Pile;
use super::{Lengths, MeanCounters, Method, Odds, Progress, Reason};
use crate::play::{Choices, Engine, Event, Hold, MoveGraph, Next, Piece, Position, Purses, State};
use crate::random::Random;

pub const MOST_GAMES: u64 = 1_000_000;
/// A game that takes more steps than this is given up.
pub const LONGEST_GAME: usize = 1_000_000;
/// So many games are played first, to see how many more there is time for.
const TRIAL_GAMES: u64 = 200;
/// The steps of all games together.
const MOST_STEPS: u64 = 300_000_000;
const BATCHES: u64 = 100;
/// How many positions are looked at to show that nobody can win.
pub const LOOK_AHEAD: usize = 20_000;
/// A game this long is checked for a draw, and again each time that its length doubles.
const SUSPICIOUSLY_LONG: usize = 4096;

/// What happened in some games.
struct Tally {
    /// How many were won on each turn, from the first.
    wins_by_turn: Vec<u64>,
    wins_by_seat: Vec<u64>,
    draws: u64,
    unfinished: u64,
    steps: u64,
    /// How often each move was made, by the move's id.
    times_made: Vec<u64>,
    /// Each seat's counters at the end of the games that were won, and the pots of those games.
    counters: Vec<u64>,
    pots: u64,
}

impl Tally {
    fn merged(mut self, other: Self) -> Self {
        for (sums, parts) in [
            (&mut self.wins_by_turn, other.wins_by_turn),
            (&mut self.wins_by_seat, other.wins_by_seat),
            (&mut self.times_made, other.times_made),
            (&mut self.counters, other.counters),
        ] {
            sums.resize(sums.len().max(parts.len()), 0);
            for (sum, part) in sums.iter_mut().zip(parts) {
                *sum += part;
            }
        }
        self.draws += other.draws;
        self.unfinished += other.unfinished;
        self.steps += other.steps;
        self.pots += other.pots;
        self
    }

    /// Counts a game in which the piece of the seat `home` came home, in the turn with this index.
    fn add_win(&mut self, home: usize, turn: usize, purses: Option<&Purses>) {
        self.wins_by_seat[purses.map_or(home, |purses| purses.winner(home))] += 1;
        self.wins_by_turn.resize(self.wins_by_turn.len().max(turn + 1), 0);
        self.wins_by_turn[turn] += 1;
        if let Some(purses) = purses {
            self.counters.resize(purses.held().len(), 0);
            for (sum, held) in self.counters.iter_mut().zip(purses.held()) {
                *sum += held;
            }
            self.pots += purses.pot;
        }
    }

    fn mean_counters(&self) -> Option<MeanCounters> {
        let games = self.wins_by_seat.iter().sum();
        let mean = |&sum: &u64| sum as f64 / games as f64;
        let held: Vec<_> = self.counters.iter().map(mean).collect();
        (!held.is_empty()).then(|| MeanCounters { held, pot: mean(&self.pots), games })
    }
}

struct Simulation<'a> {
    engine: &'a Engine<'a>,
    start: State,
    purses: Option<Purses>,
    /// For each square, whether a piece on it may be unable to finish.
    is_trap: Vec<bool>,
    /// Whether there is any such square, or any to wait on.
    can_be_stuck: bool,
}

/// One core's share of the games.
struct Batch {
    random: Random,
    /// The positions that have been checked for a draw.
    is_dead: HashMap<Position, bool>,
    /// By deck.
    piles: Vec<Pile>,
    tally: Tally,
}

impl<'a> Simulation<'a> {
    fn new(engine: &'a Engine<'a>, players: usize) -> Self {
        let mut is_trap = vec![false; engine.rules.graph.count()];
        let graph = MoveGraph::of(engine, players > 1);
        for piece in graph.trapped().iter().filter(|piece| !piece.has_first_throw) {
            is_trap[usize::from(piece.square)] = true;
        }
        Self {
            engine,
            start: State::at_start(engine.rules, players),
            purses: engine.rules.counters.map(|counters| Purses::at_start(counters, players)),
            can_be_stuck: is_trap.contains(&true) || !graph.waits.is_empty(),
            is_trap,
        }
    }

    /// Plays `most` games, or fewer if they are very long. Gives their number too.
    fn play_up_to(&self, most: u64, progress: Progress<'_>) -> Option<(Tally, u64)> {
        let trial = self.play(TRIAL_GAMES, BATCHES, &|_| progress(0.0))?;
        let games = (MOST_STEPS * TRIAL_GAMES / trial.steps).min(most) / BATCHES * BATCHES;
        Some((self.play(games, 0, progress)?, games))
    }

    /// Plays the games in batches, whose seeds count up from `first_seed`.
    fn play(&self, games: u64, first_seed: u64, progress: Progress<'_>) -> Option<Tally> {
        let begun = AtomicU64::new(0);
        let batch = |index: u64| {
            let share_done = begun.fetch_add(1, Ordering::Relaxed) as f64 / BATCHES as f64;
            progress(share_done).then(|| self.play_batch(first_seed + index, games / BATCHES))
        };
        (0..BATCHES).into_par_iter().map(batch).try_reduce_with(|one, other| Some(one.merged(other))).flatten()
    }

    fn play_batch(&self, seed: u64, games: u64) -> Tally {
        let tally = Tally {
            wins_by_turn: Vec::new(),
            wins_by_seat: vec![0; self.start.pieces().len()],
            draws: 0,
            unfinished: 0,
            steps: 0,
            times_made: vec![0; self.engine.move_ids()],
            counters: Vec::new(),
            pots: 0,
        };
        let piles = vec![Pile::default(); self.engine.rules.decks.len()];
        let mut batch = Batch { random: Random::new(seed), is_dead: HashMap::default(), piles, tally };
        for _ in 0..games {
            self.play_game(&mut batch);
        }
        batch.tally
    }

    fn play_game(&self, Batch { random, is_dead, piles, tally }: &mut Batch) {
        piles.iter_mut().for_each(Pile::gather);
        let (mut state, mut purses) = (self.start, self.purses);
        let mut next = self.engine.next(&state);
        let (mut steps, mut turn) = (0, 0);
        loop {
            let pick = match next {
                Next::End { home } => {
                    tally.add_win(home, turn, purses.as_ref());
                    break;
                }
                _ if steps == LONGEST_GAME => {
                    tally.unfinished += 1;
                    break;
                }
                _ if self.may_be_dead(&state, steps + 1) && self.is_dead(&state, is_dead) => {
                    tally.draws += 1;
                    steps += 1;
                    break;
                }
                Next::Chance(weights) => match weights.pile {
                    None => weights.draw(|ways| random.below(ways)),
                    Some(deck) => piles[deck].draw(weights, random),
                },
                Next::Choice(_) => self.engine.preferred(&state),
            };
            steps += 1;
            let seat = state.mover();
            next = self.engine.step(&mut state, pick, |event| match event {
                Event::Moved(made) => {
                    tally.times_made[made.id as usize] += 1;
                    if let Some(purses) = &mut purses {
                        purses.settle(seat, made);
                    }
                }
                Event::TurnEnded => turn += 1,
                _ => {}
            });
        }
        tally.steps += steps as u64;
    }

    /// Says whether it is worth checking for a draw, which is slow.
    fn may_be_dead(&self, state: &State, steps: usize) -> bool {
        let is_stuck = |piece: &Piece| piece.hold == Hold::Wait || self.is_trap[usize::from(piece.square)];
        // Pieces that are only in each other's way show it by nothing but a long game.
        let is_long = steps >= SUSPICIOUSLY_LONG && steps.is_power_of_two();
        ((self.can_be_stuck && state.pieces().iter().all(is_stuck)) || is_long) && !state.is_in_move()
    }

    fn is_dead(&self, state: &State, known: &mut HashMap<Position, bool>) -> bool {
        *known
            .entry(Position::of(state))
            .or_insert_with(|| self.engine.is_surely_dead(state, Choices::Preferred, LOOK_AHEAD))
    }
}

/// Plays `most` games, or fewer if they are very long. Returns `None` only if `progress` stops it.
pub fn run(engine: &Engine<'_>, players: usize, most: u64, reason: Reason, progress: Progress<'_>) -> Option<Odds> {
    let (tally, games) = Simulation::new(engine, players).play_up_to(most, progress)?;
    let share = |count: u64| count as f64 / games as f64;
    let shares = |counts: &[u64]| counts.iter().copied().map(share).collect::<Vec<_>>();
    let times_made = shares(&tally.times_made);
    Some(Odds {
        method: Method::Simulated { games, unfinished: share(tally.unfinished), reason },
        win: shares(&tally.wins_by_seat),
        draw: share(tally.draws),
        landings: super::landings(engine, &times_made),
        hits: super::hits(engine, &times_made),
        branches: super::branch_shares(engine, &times_made),
        counters: tally.mean_counters(),
        lengths: Lengths::finite(shares(&tally.wins_by_turn)),
        seconds_per_turn: engine.rules.seconds_per_turn,
    })
}

/// Does as [`run`], but only for [`Odds::counters`].
pub fn counters(
    engine: &Engine<'_>,
    players: usize,
    most: u64,
    progress: Progress<'_>,
) -> Option<Option<MeanCounters>> {
    Some(Simulation::new(engine, players).play_up_to(most, progress)?.0.mean_counters())
}
