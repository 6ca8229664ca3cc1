//! Looks for throws that lead to a dead position.

use std::collections::{BTreeMap, BTreeSet};

use super::argument::Snags;
use crate::game::race::{Chain, Distances, Graph, Hold, Moves, Outcome, Piece, Position, Square};
use crate::random::Random;

const ATTEMPTS: usize = 24;
/// So many positions are looked at to show that one is dead.
const LOOK_AHEAD: usize = 1500;
/// About a quarter of a second's work.
const MOST_POSITIONS: usize = 400_000;

/// Steers each piece to a square where it may be stuck: first the nearest squares to wait on, then others by chance.
pub fn guided(graph: &Graph<'_>, snags: &Snags, traps: &BTreeSet<Square>, players: usize) -> Option<Vec<usize>> {
    let mut random = Random::new(players as u64);
    let mut distances: BTreeMap<Square, Distances> = BTreeMap::new();
    let mut waits: Vec<_> = graph.waits.iter().copied().collect();
    let doubtful = if traps.is_empty() { snags.doubtful.clone() } else { traps.iter().copied().collect() };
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
                graph.distances(target, |made| !is_wait || made.hold == Hold::Wait, |made| made.hold != Hold::Wait)
            });
        }
        Steering { graph, targets: &targets, distances: &distances, traps, is_shaken: attempt > 0 }.play(&mut random)
    })
}

struct Steering<'a> {
    graph: &'a Graph<'a>,
    /// By seat.
    targets: &'a [Square],
    distances: &'a BTreeMap<Square, Distances>,
    traps: &'a BTreeSet<Square>,
    /// Now and then it takes a worse throw, to get out of a rut.
    is_shaken: bool,
}

impl Steering<'_> {
    fn play(&self, random: &mut Random) -> Option<Vec<usize>> {
        let (moves, players) = (self.graph.moves, self.targets.len());
        let (mut pieces, mut seat, mut throws) = (vec![moves.race.new_piece(); players], 0, Vec::new());
        let mut tests_left = 3;
        while throws.len() < players * (usize::from(moves.race.goal) + 50) {
            let has_arrived = |(piece, target): (&Piece, &Square)| {
                piece.hold == Hold::Wait || piece.square == *target || self.traps.contains(&piece.square)
            };
            if pieces.iter().zip(self.targets).all(has_arrived) {
                if moves.is_surely_dead(Position::of(&pieces, seat), players, LOOK_AHEAD) {
                    return Some(throws);
                }
                tests_left = usize::checked_sub(tests_left, 1)?;
            }
            let mut outcome = Outcome::NextPlayer;
            if !pieces[seat].sit_out() {
                let throw = self.throw(&pieces, seat, random)?;
                throws.push(throw);
                outcome = moves.play(&mut pieces, seat, throw);
            }
            seat = (seat + usize::from(outcome != Outcome::ThrowAgain)) % players;
        }
        None
    }

    /// `None` where every throw wins.
    fn throw(&self, pieces: &[Piece], seat: usize, random: &mut Random) -> Option<usize> {
        let (race, target) = (self.graph.moves.race, self.targets[seat]);
        // To arrive before a rival has gone by would only be to be freed again; but those behind wait for this one too.
        let dawdles = race.effect(target).freed_when_passed
            && self.targets.iter().all(|&other| other >= target || other < pieces[seat].square)
            && pieces
                .iter()
                .zip(self.targets)
                .any(|(rival, &its_target)| rival.square <= target && target < its_target);
        let is_random = self.is_shaken && random.below(8) == 0;
        let costs = self.graph.moves.from(pieces[seat]).iter().enumerate().filter_map(|(throw, made)| {
            let made = made.filter(|made| made.to != race.goal)?;
            let left = match made.hold {
                _ if made.to == target && (made.hold == Hold::Wait || !self.graph.waits.contains(&target)) => Some(0),
                Hold::Wait => None,
                _ => self.graph.distance(&self.distances[&target], Piece::free_on(made.to)),
            };
            let cost = match left.map(i64::from) {
                None => i64::MAX,
                Some(_) if is_random => 0,
                Some(left) if dawdles => -left * 1024 + i64::from(made.to),
                Some(left) => left,
            };
            Some((cost, random.below(1024), throw))
        });
        costs.min().map(|(.., throw)| throw)
    }
}

pub enum Listing {
    /// The fewest throws that lead to a dead position.
    Dead(Vec<usize>),
    Sound,
    TooLong,
}

/// A dead position without a piece that `is_trapped` is preferred.
pub fn exhaustive(moves: &Moves<'_>, players: usize, is_trapped: impl Fn(&Piece) -> bool) -> Listing {
    let Some(chain) = Chain::explore(moves, players, MOST_POSITIONS) else { return Listing::TooLong };
    let dead = chain.dead();
    let has_trapped = |&number: &usize| chain.positions[number].pieces()[..players].iter().any(&is_trapped);
    let Some(mut number) = (0..dead.len()).filter(|&number| dead[number]).min_by_key(has_trapped) else {
        return Listing::Sound;
    };
    let mut origins = vec![0; number + 1];
    for origin in (0..number).rev() {
        for link in chain.links(origin) {
            origins.get_mut(link.to as usize).into_iter().for_each(|earliest| *earliest = origin);
        }
    }
    let mut throws = Vec::new();
    while number > 0 {
        let mut leads_there = None;
        moves.branches(chain.positions[origins[number]], players, |branch| {
            if branch.next == chain.positions[number] && branch.outcome != Outcome::Won {
                leads_there = branch.throw;
            }
        });
        throws.extend(leads_there);
        number = origins[number];
    }
    throws.reverse();
    Listing::Dead(throws)
}
