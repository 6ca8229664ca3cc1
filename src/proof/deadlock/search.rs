//! Looks for moves that lead to a dead position.

use std::collections::{BTreeMap, BTreeSet};

use super::argument::StuckSquares;
use super::has_trapped_piece;
use crate::play::{Chain, Choices, Distances, Engine, Hold, Move, MoveGraph, Piece, Position, Square, State};
use crate::random::Random;

/// How many games guided play tries, each with other targets.
const ATTEMPTS: usize = 24;
/// A guided game is given up when each player has made this many throws more than there are squares.
const SPARE_THROWS: usize = 50;
/// It is also given up when the pieces have been on their targets this often without being stuck.
const MOST_FALSE_ALARMS: usize = 3;
/// After the first attempt, one throw in so many is random, to get out of a rut.
const RANDOM_THROW_EVERY: usize = 8;
/// How many positions are looked at to show that one is dead.
const LOOK_AHEAD: usize = 1500;
/// Listing this many positions takes about a quarter of a second.
const MOST_POSITIONS: usize = 400_000;
/// A number above that of any square of the main track. It also bounds the random number that decides between equally good throws.
const TIE_BREAK: usize = 1024;

/// Steers each piece to a square where it may be stuck: first to the nearest squares to wait on, then to random ones.
pub fn guided<'a>(
    graph: &MoveGraph<'a>,
    stuck: &StuckSquares,
    traps: &BTreeSet<Square>,
    players: usize,
) -> Option<Vec<&'a Move>> {
    let mut random = Random::new(players as u64);
    let mut distances: BTreeMap<Square, Distances> = BTreeMap::new();
    let mut waits: Vec<_> = graph.waits.iter().copied().collect();
    let doubtful = if traps.is_empty() { stuck.doubtful.clone() } else { traps.iter().copied().collect() };
    (0..ATTEMPTS).find_map(|attempt| {
        let wait_count = if doubtful.is_empty() || attempt < ATTEMPTS / 2 { players } else { random.below(players) };
        let mut targets: Vec<_> = waits.iter().copied().take(wait_count).collect();
        random.shuffle(&mut waits);
        while targets.len() < players {
            targets.push(*random.pick(&doubtful)?);
        }
        for &target in &targets {
            let is_wait = graph.waits.contains(&target);
            distances.entry(target).or_insert_with(|| {
                let arrives = |made: &Move| made.to == target && !made.wins && (!is_wait || made.hold == Hold::Wait);
                graph.distances(arrives, |made| made.hold != Hold::Wait)
            });
        }
        GuidedGame { graph, targets: &targets, distances: &distances, traps, has_random_throws: attempt > 0 }
            .play(&mut random)
    })
}

/// A game in which each player throws whatever brings their piece nearest to its target.
struct GuidedGame<'g, 'a> {
    graph: &'g MoveGraph<'a>,
    /// One for each seat.
    targets: &'g [Square],
    /// The distances to each target.
    distances: &'g BTreeMap<Square, Distances>,
    traps: &'g BTreeSet<Square>,
    has_random_throws: bool,
}

impl<'a> GuidedGame<'_, 'a> {
    /// Returns the moves that were made, if they end in a dead position.
    fn play(&self, random: &mut Random) -> Option<Vec<&'a Move>> {
        let (engine, players) = (self.graph.engine, self.targets.len());
        let mut state = State::at_start(engine.rules, players);
        let mut moves = Vec::new();
        let mut false_alarms = 0;
        while moves.len() < players * (usize::from(engine.rules.goal) + SPARE_THROWS) {
            if self.have_all_arrived(&state) {
                if engine.is_surely_dead(&state, Choices::All, LOOK_AHEAD) {
                    return Some(moves);
                }
                false_alarms += 1;
                if false_alarms > MOST_FALSE_ALARMS {
                    return None;
                }
            }
            if state.moving_piece().hold.lets_throw() {
                let made = self.best_move(&state, random)?;
                moves.push(made);
                engine.replay(&mut state, made, |_| {});
            } else {
                engine.step(&mut state, 0, |_| {});
            }
        }
        None
    }

    fn have_all_arrived(&self, state: &State) -> bool {
        state.pieces().iter().zip(self.targets).all(|(piece, &target)| {
            piece.hold == Hold::Wait || piece.square == target || self.traps.contains(&piece.square)
        })
    }

    /// Says whether the mover should hang back, because a rival who has yet to pass its target would free it again.
    fn should_hang_back(&self, state: &State) -> bool {
        let target = self.targets[state.mover()];
        // A rival whose target is still ahead of the mover may be waiting for it to pass, so then it must go on.
        let is_awaited = self.targets.iter().any(|&other| state.moving_piece().square <= other && other < target);
        let will_pass = |(rival, &rival_target): (&Piece, &Square)| rival.square <= target && target < rival_target;
        self.graph.engine.rules.effect(target).freed_when_passed
            && !is_awaited
            && state.pieces().iter().zip(self.targets).any(will_pass)
    }

    /// Counts the throws to `target` that are left after a move.
    fn throws_left(&self, made: &Move, target: Square) -> Option<u32> {
        if made.to == target && (made.hold == Hold::Wait || !self.graph.waits.contains(&target)) {
            Some(0)
        } else if made.hold == Hold::Wait {
            None
        } else {
            self.graph.distance(&self.distances[&target], made.after())
        }
    }

    /// Picks the mover's move. Returns `None` if every move wins.
    fn best_move(&self, state: &State, random: &mut Random) -> Option<&'a Move> {
        let target = self.targets[state.mover()];
        let hangs_back = self.should_hang_back(state);
        let is_random = self.has_random_throws && random.below(RANDOM_THROW_EVERY) == 0;
        let cost = |made: &Move| match self.throws_left(made, target).map(i64::from) {
            None => i64::MAX,
            Some(_) if is_random => 0,
            Some(left) if hangs_back => -left * TIE_BREAK as i64 + i64::from(made.to),
            Some(left) => left,
        };
        let moves = self.graph.finite_moves(state.moving_piece()).filter(|made| !made.wins);
        moves.min_by_key(|made| (cost(made), random.below(TIE_BREAK)))
    }
}

/// What a list of all positions shows.
pub enum Listing<'a> {
    /// These moves, the fewest that do, lead to a dead position.
    Dead(Vec<&'a Move>),
    NoneDead,
    TooLong,
}

/// Lists all positions in search of a dead one. It prefers one in which no piece is in a trap.
pub fn exhaustive<'a>(engine: &'a Engine<'_>, players: usize, traps: &BTreeSet<Square>) -> Listing<'a> {
    let Some(chain) = Chain::explore(engine, players, Choices::All, MOST_POSITIONS) else { return Listing::TooLong };
    let is_dead = chain.dead();
    let is_in_trap = |&number: &usize| has_trapped_piece(chain.positions[number].state(players).pieces(), traps);
    match (0..is_dead.len()).filter(|&number| is_dead[number]).min_by_key(is_in_trap) {
        Some(number) => Listing::Dead(way_to(engine, &chain, players, number)),
        None => Listing::NoneDead,
    }
}

/// Gives the fewest moves that lead from the first position to the one with this number.
fn way_to<'a>(engine: &'a Engine<'_>, chain: &Chain, players: usize, mut number: usize) -> Vec<&'a Move> {
    // For each position, the lowest-numbered one that leads to it.
    let mut origins = vec![0; number + 1];
    for origin in (0..number).rev() {
        for link in chain.links(origin) {
            if let Some(lowest) = origins.get_mut(link.to as usize) {
                *lowest = origin;
            }
        }
    }
    let mut moves = Vec::new();
    while number > 0 {
        let mut leads_there = None;
        engine.outcomes(&chain.positions[origins[number]].state(players), Choices::All, |outcome| {
            if !outcome.after.is_won() && Position::of(&outcome.after) == chain.positions[number] {
                leads_there = outcome.made;
            }
        });
        moves.extend(leads_there);
        number = origins[number];
    }
    moves.reverse();
    moves
}
