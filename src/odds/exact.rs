//! Carries the chance of each position forward, turn by turn.
//!
//! After a while the games that are still going only dwindle, by the same share each round, and keep their spread
//! over the positions. From there the rest is a geometric series, so even a game of millions of turns is solved.

use super::{Lengths, Method, Odds, Progress};
use crate::game::race::chain::Link;
use crate::game::race::{Chain, Moves, Outcome};

/// What may be left out of any sum.
const NEGLIGIBLE: f64 = 1e-15;
/// How far a chance or a mean may be off because the series is begun too early.
const TOLERANCE: f64 = 1e-9;
/// Below this, the spread changes by rounding alone.
const ROUNDING: f64 = 1e-13;
/// In links followed: about a minute. A chain that has not settled by then is simulated.
const MOST_WORK: u64 = 30_000_000_000;

/// What one round adds.
#[derive(Clone)]
struct Round {
    wins: Vec<f64>,
    draw: f64,
    /// By position, how often a throw is made in it.
    visits: Vec<f64>,
}

struct Flow<'a> {
    chain: &'a Chain,
    dead: Vec<bool>,
    /// The positions in which a second throw can be earned, with those whose mover is further back first.
    again: Vec<usize>,
    /// The chance of one way for the dice to fall.
    unit: f64,
    work: u64,
}

impl Flow<'_> {
    /// From the chances before a turn to those after it. `now` is left empty.
    fn turn(&mut self, now: &mut [f64], next: &mut [f64], round: &mut Round) {
        let (mut win, chain) = (0.0, self.chain);
        let mut spend = |position: usize, now: &mut [f64]| {
            let chance = std::mem::take(&mut now[position]);
            if chance == 0.0 || self.dead[position] {
                round.draw += chance;
                return 0.0;
            }
            round.visits[position] += chance;
            win += pass_on(chance * self.unit, chain.ending_the_turn(position), next);
            pass_on(chance * self.unit, chain.throwing_again(position), now);
            chance
        };
        let mut floor = None;
        while self.work < MOST_WORK {
            let moved: f64 = self.again.iter().map(|&position| spend(position, now)).sum();
            self.work += self.again.len() as u64 * chain.link_count() as u64 / now.len() as u64;
            if moved <= *floor.get_or_insert(NEGLIGIBLE * moved) {
                break;
            }
        }
        for position in 0..now.len() {
            spend(position, now);
        }
        self.work += chain.link_count() as u64;
        round.wins.push(win);
    }
}

/// Adds `chance` for each way along each link, and gives what goes to a win. Nearly all of the time is spent here.
fn pass_on(chance: f64, links: &[Link], chances: &mut [f64]) -> f64 {
    let mut win = 0.0;
    for link in links {
        match chances.get_mut(link.to as usize) {
            Some(sum) => *sum += chance * f64::from(link.ways),
            None => win += chance * f64::from(link.ways),
        }
    }
    win
}

/// `None` where the chain does not settle in time, or `progress` stops it.
pub fn solve(moves: &Moves<'_>, chain: &Chain, players: usize, progress: Progress<'_>) -> Option<Odds> {
    let count = chain.positions.len();
    let mut again: Vec<_> = (0..count).filter(|&position| !chain.throwing_again(position).is_empty()).collect();
    again.sort_by_cached_key(|&position| chain.positions[position].pieces()[0].square);
    let mut flow = Flow { chain, dead: chain.dead(), again, unit: 1.0 / f64::from(moves.race.dice.ways()), work: 0 };

    let empty = Round { wins: Vec::new(), draw: 0.0, visits: vec![0.0; count] };
    let (mut total, mut lengths, mut last_decay) =
        (Round { wins: vec![0.0; players], ..empty.clone() }, Vec::new(), 0.0);
    let (mut now, mut next) = (vec![0.0; count], vec![0.0; count]);
    now[0] = 1.0;
    loop {
        let (before, mut round) = (now.clone(), empty.clone());
        for _ in 0..players {
            flow.turn(&mut now, &mut next, &mut round);
            std::mem::swap(&mut now, &mut next);
        }
        lengths.extend(&round.wins);
        let (going, left) = (before.iter().sum::<f64>(), now.iter().sum::<f64>());
        let decay = ((round.wins.iter().sum::<f64>() + round.draw) / going).min(1.0);
        let drift: f64 = before.iter().zip(&now).map(|(before, now)| (now - before * (1.0 - decay)).abs()).sum();
        let error = drift * (lengths.len() as f64 + players as f64 / decay) / decay;
        let is_steady = drift < ROUNDING * going && (decay - last_decay).abs() < TOLERANCE * decay;
        let is_over = left * (lengths.len() as f64) < NEGLIGIBLE;
        let has_tail = !is_over && (error < TOLERANCE || is_steady);

        let times = if has_tail { 1.0 / decay } else { 1.0 };
        let parts = round.wins.iter().chain([&round.draw]).chain(&round.visits);
        let sums = total.wins.iter_mut().chain([&mut total.draw]).chain(&mut total.visits);
        sums.zip(parts).for_each(|(sum, part)| *sum += times * part);
        if is_over || has_tail {
            return Some(Odds {
                method: Method::Exact { positions: count },
                landings: super::landings(moves, &throws_made(moves, chain, players, &total.visits)),
                win: total.wins,
                draw: total.draw,
                lengths: if has_tail { Lengths::with_tail(lengths, players, decay) } else { Lengths::finite(lengths) },
            });
        }
        last_decay = decay;
        let digits_gained = libm::log(error.min(1e3) / 1e3) / libm::log(TOLERANCE / 1e3);
        // Each turn is kept, so their number is bounded too.
        if !progress(digits_gained) || flow.work >= MOST_WORK || lengths.len() > super::simulation::LONGEST_GAME {
            return None;
        }
    }
}

fn throws_made(moves: &Moves<'_>, chain: &Chain, players: usize, visits: &[f64]) -> Vec<f64> {
    let mut made = vec![0.0; moves.rows() * moves.throws.len()];
    for (&position, visits) in chain.positions.iter().zip(visits) {
        let row = moves.row(position.pieces()[0]) * moves.throws.len();
        moves.branches(position, players, |branch| {
            if let Some(throw) = branch.throw.filter(|_| branch.outcome != Outcome::Cancelled) {
                made[row + throw] += visits * f64::from(branch.ways) / f64::from(moves.race.dice.ways());
            }
        });
    }
    made
}
