//! Exact odds: the probability of each position is carried forward, turn by turn.
//!
//! After a while the games that are still going keep the same spread over the positions, and the same share of them
//! ends in each round. From there the rest is a geometric series, so even a game of millions of turns is solved.

use super::simulation::LONGEST_GAME;
use super::{Lengths, Method, Odds, Progress, independent};
use crate::play::{Chain, Choices, Engine, Link, Rules};

/// A probability this small may be left out of any sum.
const NEGLIGIBLE: f64 = 1e-15;
/// How far a probability or a mean may be off because the series is begun too early.
const TOLERANCE: f64 = 1e-9;
/// A change in the spread that is smaller than this comes from rounding alone.
const ROUNDING: f64 = 1e-13;
/// The error at which the progress bar begins to move. It is full at [`TOLERANCE`].
const ERROR_AT_NO_PROGRESS: f64 = 1e3;
/// How many links may be followed, which takes about a minute. A game that has not settled by then is simulated.
const MOST_WORK: u64 = 30_000_000_000;

/// The probabilities that add up over one round, or over a whole game.
pub struct Sums {
    /// For each seat, the probability that it wins.
    pub wins: Vec<f64>,
    draw: f64,
    /// For each position, how often it is played from.
    pub visits: Vec<f64>,
}

impl Sums {
    fn new(players: usize, positions: usize) -> Self {
        Self { wins: vec![0.0; players], draw: 0.0, visits: vec![0.0; positions] }
    }

    fn add(&mut self, round: &Self, times: f64) {
        self.draw += times * round.draw;
        for (sums, parts) in [(&mut self.wins, &round.wins), (&mut self.visits, &round.visits)] {
            for (sum, part) in sums.iter_mut().zip(parts) {
                *sum += times * part;
            }
        }
    }
}

/// The games that are still going.
struct Spread<'a> {
    chain: &'a Chain,
    is_dead: Vec<bool>,
    /// The positions in which a second throw can be earned. Those whose mover is further back come first, so that
    /// most runs of throws are settled in one pass.
    may_throw_again: Vec<usize>,
    /// The probability of each position in this turn, and in the next.
    now: Vec<f64>,
    next: Vec<f64>,
    /// How many links have been followed.
    work: u64,
}

impl<'a> Spread<'a> {
    fn at_start(rules: &Rules, chain: &'a Chain, players: usize) -> Self {
        let count = chain.positions.len();
        let mut may_throw_again: Vec<_> =
            (0..count).filter(|&position| !chain.throwing_again(position).is_empty()).collect();
        may_throw_again
            .sort_by_cached_key(|&position| rules.progress(chain.positions[position].state(players).moving_piece()));
        let mut now = vec![0.0; count];
        now[0] = 1.0;
        Self { chain, is_dead: chain.dead(), may_throw_again, now, next: vec![0.0; count], work: 0 }
    }

    /// Plays one turn of every game.
    fn play_turn(&mut self, seat: usize, round: &mut Sums) {
        let Self { chain, is_dead, may_throw_again, now, next, work } = self;
        let (mut won, count) = (0.0, now.len());
        let mut play_from = |position: usize| {
            let probability = std::mem::take(&mut now[position]);
            if probability == 0.0 {
                return 0.0;
            }
            if is_dead[position] {
                round.draw += probability;
                return 0.0;
            }
            round.visits[position] += probability;
            won += pass_on(probability, chain.ending_the_turn(position), &chain.probabilities, next);
            pass_on(probability, chain.throwing_again(position), &chain.probabilities, now);
            probability
        };
        // A second throw leads to a position in the same turn, so those are played until next to nothing is left.
        let mut moved_in_first_pass = None;
        while *work < MOST_WORK {
            let moved: f64 = may_throw_again.iter().map(|&position| play_from(position)).sum();
            *work += may_throw_again.len() as u64 * chain.link_count() as u64 / count as u64;
            let at_first = *moved_in_first_pass.get_or_insert(moved);
            if moved <= NEGLIGIBLE * at_first {
                break;
            }
        }
        for position in 0..count {
            play_from(position);
        }
        *work += chain.link_count() as u64;
        round.wins[seat] = won;
        std::mem::swap(now, next);
    }
}

/// Shares `probability` out along the links, and returns the part that goes to a win. Nearly all the time is spent here.
fn pass_on(probability: f64, links: &[Link], link_probabilities: &[f64], positions: &mut [f64]) -> f64 {
    let mut won = 0.0;
    for link in links {
        let part = probability * link_probabilities[link.probability_index as usize];
        match positions.get_mut(link.to as usize) {
            Some(sum) => *sum += part,
            // Only `Chain::WON` is past the last position.
            None => won += part,
        }
    }
    won
}

/// Solves a game. Returns `None` if it does not settle in time, or if `progress` stops it.
///
/// The chain has so many `pieces`: one for each player, or one that stands for all.
pub fn solve(
    engine: &Engine<'_>,
    chain: &Chain,
    pieces: usize,
    players: usize,
    progress: Progress<'_>,
) -> Option<Odds> {
    let count = chain.positions.len();
    let mut spread = Spread::at_start(engine.rules, chain, pieces);
    let mut total = Sums::new(players, count);
    let mut wins_by_turn = Vec::new();
    let mut last_decay = 0.0;
    loop {
        let before = spread.now.clone();
        let mut round = Sums::new(players, count);
        for seat in 0..pieces {
            spread.play_turn(seat, &mut round);
        }
        let (was_going, mut is_going) = (before.iter().sum::<f64>(), spread.now.iter().sum::<f64>());
        // The share of the games that ended in this round.
        let mut decay = ((round.wins.iter().sum::<f64>() + round.draw) / was_going).min(1.0);
        // How far the spread is from having merely shrunk.
        let mut drift: f64 =
            before.iter().zip(&spread.now).map(|(before, now)| (now - before * (1.0 - decay)).abs()).sum();
        let is_steady = drift < ROUNDING * was_going && (decay - last_decay).abs() < TOLERANCE * decay;
        last_decay = decay;
        if pieces < players {
            drift *= independent::play_in_every_seat(&mut round, was_going, is_going);
            (decay, is_going) = (independent::decay_of_all(decay, players), libm::pow(is_going, players as f64));
        }
        wins_by_turn.extend(&round.wins);

        let turns = wins_by_turn.len() as f64;
        // The games go on for about `1 / decay` more rounds, and may drift as much in each. A game that drifts changes
        // the mean by about its own length: the turns so far, and those of the remaining rounds.
        let error = drift * (turns + players as f64 / decay) / decay;
        let is_over = is_going * turns < NEGLIGIBLE;
        let has_tail = !is_over && (error < TOLERANCE || is_steady);

        total.add(&round, if has_tail { 1.0 / decay } else { 1.0 });
        if is_over || has_tail {
            let times_made = times_made(engine, chain, pieces, &total.visits);
            return Some(Odds {
                method: Method::Exact { positions: count, is_of_one_piece: pieces < players },
                landings: super::landings(engine, &times_made),
                hits: super::hits(engine, &times_made),
                branches: super::branch_shares(engine, &times_made),
                counters: None,
                seconds_per_turn: engine.rules.seconds_per_turn,
                win: total.wins,
                draw: total.draw,
                lengths: if has_tail {
                    Lengths::with_tail(wins_by_turn, players, decay)
                } else {
                    Lengths::finite(wins_by_turn)
                },
            });
        }
        let share_done = libm::log(error.min(ERROR_AT_NO_PROGRESS) / ERROR_AT_NO_PROGRESS)
            / libm::log(TOLERANCE / ERROR_AT_NO_PROGRESS);
        // A number is kept for each turn, so the turns need a limit too.
        if !progress(share_done) || spread.work >= MOST_WORK || wins_by_turn.len() > LONGEST_GAME {
            return None;
        }
    }
}

/// Counts how often each move is made in a game, by the move's id.
fn times_made(engine: &Engine<'_>, chain: &Chain, players: usize, visits: &[f64]) -> Vec<f64> {
    let mut times = vec![0.0; engine.move_ids()];
    for (position, visits) in chain.positions.iter().zip(visits) {
        engine.outcomes(&position.state(players), Choices::Preferred, |outcome| {
            if let Some(made) = outcome.made.filter(|_| !outcome.is_cancelled) {
                times[made.id as usize] += visits * outcome.probability;
            }
        });
    }
    times
}
