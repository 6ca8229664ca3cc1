//! Every position that a game can reach, and the ways between them: the game as a Markov chain.

use foldhash::HashMap;

use super::{Choices, Engine, Position, State};

/// A way from one position to the next.
#[derive(Clone, Copy)]
pub struct Link {
    /// The number of the next position, or [`Chain::WON`] where the mover wins.
    pub to: u32,
    /// The index of its probability in [`Chain::probabilities`]. An index takes half the room of the number itself.
    pub probability_index: u32,
}

/// The positions are numbered breadth first, so one with a lower number never takes more throws to reach.
pub struct Chain {
    pub positions: Vec<Position>,
    /// The first is for a turn that is sat out, and then there is one for each move.
    pub probabilities: Vec<f64>,
    /// The links of all positions, one position after another.
    links: Vec<Link>,
    /// Two offsets into `links` for each position: where its links that end the turn begin, and where those begin
    /// after which the mover throws again.
    offsets: Vec<u32>,
}

impl Chain {
    pub const WON: u32 = u32::MAX;
    /// Keeps a game whose dice have many totals to about 250 MB.
    const MOST_LINKS_PER_POSITION: usize = 25;

    /// Lists the positions of a game. Returns `None` if there are more than `most`.
    pub fn explore(engine: &Engine<'_>, players: usize, choices: Choices, most: usize) -> Option<Self> {
        let first = Position::of(&State::at_start(engine.rules, players));
        let probabilities = vec![0.0; 1 + engine.move_ids()];
        let mut chain = Self { positions: vec![first], probabilities, links: Vec::new(), offsets: vec![0] };
        let mut numbers = HashMap::from_iter([(first, 0)]);
        let mut throwing_again = Vec::new();
        while let Some(position) = chain.positions.get(chain.offsets.len() / 2) {
            engine.outcomes(&position.state(players), choices, |outcome| {
                let probability_index = outcome.made.map_or(0, |made| 1 + made.id);
                chain.probabilities[probability_index as usize] = outcome.probability;
                if outcome.after.is_won() {
                    return chain.links.push(Link { to: Self::WON, probability_index });
                }
                let next = Position::of(&outcome.after);
                let to = *numbers.entry(next).or_insert_with(|| {
                    chain.positions.push(next);
                    chain.positions.len() as u32 - 1
                });
                let links = if outcome.ends_turn { &mut chain.links } else { &mut throwing_again };
                links.push(Link { to, probability_index });
            });
            chain.offsets.push(chain.links.len() as u32);
            chain.links.append(&mut throwing_again);
            chain.offsets.push(chain.links.len() as u32);
            if chain.positions.len() > most || chain.links.len() > Self::MOST_LINKS_PER_POSITION * most {
                return None;
            }
        }
        Some(chain)
    }

    pub fn link_count(&self) -> usize {
        self.links.len()
    }

    #[inline]
    fn between(&self, from: usize, to: usize) -> &[Link] {
        &self.links[self.offsets[from] as usize..self.offsets[to] as usize]
    }

    #[inline]
    pub fn links(&self, position: usize) -> &[Link] {
        self.between(2 * position, 2 * position + 2)
    }

    #[inline]
    pub fn ending_the_turn(&self, position: usize) -> &[Link] {
        self.between(2 * position, 2 * position + 1)
    }

    #[inline]
    pub fn throwing_again(&self, position: usize) -> &[Link] {
        self.between(2 * position + 1, 2 * position + 2)
    }

    /// Says for each position whether it is dead: whether nobody can win from it.
    pub fn dead(&self) -> Vec<bool> {
        let mut dead = vec![true; self.positions.len()];
        // Later positions tend to be nearer to the end, so going backward settles all in a few passes.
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
