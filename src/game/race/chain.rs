//! Every position that a game can reach, and the ways between them.

use foldhash::{HashMap, HashSet};

use super::{Moves, Outcome, Position};

/// A way from one position to the next.
#[derive(Clone, Copy)]
pub struct Link {
    /// `Chain::WON` where the mover wins.
    pub to: u32,
    /// Of the ways that the dice can fall.
    pub ways: u32,
}

/// Positions are numbered breadth first, so a lower number is no more throws away.
pub struct Chain {
    pub positions: Vec<Position>,
    links: Vec<Link>,
    /// By position, where its links that end the turn begin, and then those after which the mover throws again.
    starts: Vec<u32>,
}

impl Chain {
    pub const WON: u32 = u32::MAX;
    /// So that dice with many totals take no more than about 250 MB.
    const LINKS_FOR_A_POSITION: usize = 25;

    /// `None` where there are more than `most` positions.
    pub fn explore(moves: &Moves<'_>, players: usize, most: usize) -> Option<Self> {
        let first = Position::first(moves.race, players);
        let mut chain = Self { positions: vec![first], links: Vec::new(), starts: vec![0] };
        let mut numbers = HashMap::from_iter([(first, 0)]);
        let mut again = Vec::new();
        while let Some(&position) = chain.positions.get(chain.starts.len() / 2) {
            moves.branches(position, players, |branch| {
                let to = match branch.outcome {
                    Outcome::Won => Self::WON,
                    _ => *numbers.entry(branch.next).or_insert_with(|| {
                        chain.positions.push(branch.next);
                        chain.positions.len() as u32 - 1
                    }),
                };
                let links = if branch.outcome == Outcome::ThrowAgain { &mut again } else { &mut chain.links };
                links.push(Link { to, ways: branch.ways });
            });
            chain.starts.push(chain.links.len() as u32);
            chain.links.append(&mut again);
            chain.starts.push(chain.links.len() as u32);
            if chain.positions.len() > most || chain.links.len() > Self::LINKS_FOR_A_POSITION * most {
                return None;
            }
        }
        Some(chain)
    }

    pub fn link_count(&self) -> usize {
        self.links.len()
    }

    fn between(&self, from: usize, to: usize) -> &[Link] {
        &self.links[self.starts[from] as usize..self.starts[to] as usize]
    }

    pub fn links(&self, position: usize) -> &[Link] {
        self.between(2 * position, 2 * position + 2)
    }

    pub fn ending_the_turn(&self, position: usize) -> &[Link] {
        self.between(2 * position, 2 * position + 1)
    }

    pub fn throwing_again(&self, position: usize) -> &[Link] {
        self.between(2 * position + 1, 2 * position + 2)
    }

    /// By position, whether nobody can win from it.
    pub fn dead(&self) -> Vec<bool> {
        let mut dead = vec![true; self.positions.len()];
        // Later positions tend to be nearer to the end, so a few passes settle all.
        let mut doubtful: Vec<usize> = (0..dead.len()).rev().collect();
        loop {
            let before = doubtful.len();
            doubtful.retain(|&position| {
                dead[position] = self.links(position).iter().all(|link| link.to != Self::WON && dead[link.to as usize]);
                dead[position]
            });
            if doubtful.len() == before {
                return dead;
            }
        }
    }
}

impl Moves<'_> {
    /// Whether nobody can win, as far as can be shown by looking at `most` positions.
    pub fn is_surely_dead(&self, position: Position, players: usize, most: usize) -> bool {
        let (mut met, mut pending, mut is_won) = (HashSet::from_iter([position]), vec![position], false);
        while let Some(position) = pending.pop() {
            self.branches(position, players, |branch| {
                is_won |= branch.outcome == Outcome::Won;
                pending.extend(met.insert(branch.next).then_some(branch.next));
            });
            if is_won || met.len() > most {
                return false;
            }
        }
        true
    }
}
