//! How hard a maze is to solve with a pencil, and how one of a given difficulty is made.

use super::{Grid, Recipe, Square, least_fair_length};
use crate::random::Random;

/// The least effort of a medium puzzle, and of a hard one.
const MEDIUM_EFFORT: usize = 250;
const HARD_EFFORT: usize = 750;
/// A puzzle is chosen from as many mazes as have this many squares together, within the limits below.
const SQUARES_TRIED: usize = 120_000;
const FEWEST_TRIED: usize = 5;
const MOST_TRIED: usize = 60;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Difficulty {
    Easy,
    #[default]
    Medium,
    Hard,
}

impl Difficulty {
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }

    /// Returns about how many squares a puzzle has if the spec gives no size.
    pub fn squares(self) -> usize {
        match self {
            Self::Easy => 100,
            Self::Medium => 400,
            Self::Hard => 1300,
        }
    }
}

/// What a solver meets on the way from a start to a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Measure {
    /// The length of the shortest route.
    pub steps: usize,
    /// For each wrong turn off that route, how many steps it leads away at most.
    pub depths: Vec<usize>,
}

impl Measure {
    /// Gives `None` if there is no route. Where there are loops, each square counts for the nearest wrong turn.
    pub fn of(grid: &Grid, start: Square, goal: Square) -> Option<Self> {
        let route = grid.route(start, goal)?;
        let mut is_seen = vec![false; grid.squares().len()];
        route.iter().for_each(|&square| is_seen[square] = true);
        let mut depths = Vec::new();
        // Each entry is a square, the wrong turn that it lies on, and its depth. Nobody walks on from the goal.
        let mut pending: std::collections::VecDeque<_> =
            route[..route.len() - 1].iter().map(|&square| (square, None, 0)).collect();
        while let Some((square, turn, depth)) = pending.pop_front() {
            for (_, next) in grid.neighbors(square) {
                if !std::mem::replace(&mut is_seen[next], true) {
                    let turn = turn.unwrap_or(depths.len());
                    depths.resize(depths.len().max(turn + 1), 0);
                    depths[turn] = depth + 1;
                    pending.push_back((next, Some(turn), depth + 1));
                }
            }
        }
        Some(Self { steps: route.len() - 1, depths })
    }

    /// Adds up the depths of the wrong turns.
    pub fn misleading(&self) -> usize {
        self.depths.iter().sum()
    }

    pub fn deepest(&self) -> usize {
        self.depths.iter().copied().max().unwrap_or(0)
    }

    /// Counts the steps of a solver who follows every wrong turn to its furthest end and comes back.
    pub fn effort(&self) -> usize {
        self.steps + 2 * self.misleading()
    }

    pub fn difficulty(&self) -> Difficulty {
        match self.effort() {
            ..MEDIUM_EFFORT => Difficulty::Easy,
            MEDIUM_EFFORT..HARD_EFFORT => Difficulty::Medium,
            HARD_EFFORT.. => Difficulty::Hard,
        }
    }
}

/// Generates several mazes, measures them, and returns the one that suits `difficulty` best.
///
/// A seed must always give the same maze, so do not change how they are drawn or ranked.
pub fn generate(recipe: Recipe, start: Square, goal: Square, difficulty: Difficulty) -> Grid {
    let mut random = Random::new(recipe.seed);
    let count = (SQUARES_TRIED / recipe.blank.squares().len()).clamp(FEWEST_TRIED, MOST_TRIED);
    let mut tried = Vec::new();
    for _ in 0..count {
        let seed = random.below(u32::MAX as usize) as u64;
        let grid = Recipe { seed, routes: Vec::new(), ..recipe.clone() }.generate();
        tried.extend(Measure::of(&grid, start, goal).map(|measure| (measure, grid)));
    }
    let least_steps = least_fair_length(recipe.blank.unwalled_distance(start, goal)) as usize;
    prefer(&mut tried, |measure| measure.steps >= least_steps);
    prefer(&mut tried, |measure| measure.difficulty() == difficulty);
    // Even an easy puzzle should ask for a few decisions.
    prefer(&mut tried, |measure| measure.depths.iter().filter(|&&depth| depth > 1).count() >= 3);
    tried.sort_by_key(|(measure, _)| measure.misleading());
    let rank = match difficulty {
        Difficulty::Easy => tried.len() / 5,
        Difficulty::Medium => tried.len() * 3 / 5,
        Difficulty::Hard => tried.len() - 1,
    };
    tried.swap_remove(rank).1
}

/// Keeps only the mazes that are wanted, unless none is.
fn prefer(tried: &mut Vec<(Measure, Grid)>, is_wanted: impl Fn(&Measure) -> bool) {
    if tried.iter().any(|(measure, _)| is_wanted(measure)) {
        tried.retain(|(measure, _)| is_wanted(measure));
    }
}
