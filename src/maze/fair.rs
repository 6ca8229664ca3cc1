//! Adds loops to a maze and makes its routes equally long.
//!
//! A seed must always give the same maze, so do not add, remove or reorder any random draw here.
//!
//! The search changes a maze in two ways:
//!
//! - *Rerouting* closes a passage on a route, and then opens the wall that leaves the routes fairest.
//! - *Levelling* only opens walls, to shorten the longer routes. It is quick, but it adds loops.

use super::distances::RouteDistances;
use super::{Algorithm, Form, Grid, Side, Square};
use crate::random::Random;

/// How much work the search may do, in squares visited. Counting work instead of time gives the same maze on every
/// machine.
const EFFORT: usize = 24_000_000;
/// The search tries at most this many changes, however small the maze is.
const MOST_CHANGES: usize = 6000;
/// Rerouting gives up after this many changes in a row without an improvement.
const PATIENCE: usize = 60;
/// The cost of each step by which a route differs from the others.
const UNEQUAL_STEP_COST: u32 = 2;
/// The cost of each step by which a route is too short.
const MISSING_STEP_COST: u32 = 3;
/// The middle of a round maze is near, so its routes are meant to be this many times as long as with no walls, though
/// with no more than one step for so many squares.
const ROUND_DETOUR: u32 = 3;
const SQUARES_PER_ROUND_STEP: usize = 5;

/// The settings from which a maze is generated. The same settings always give the same maze.
#[derive(Clone)]
pub struct Recipe {
    /// The grid with every wall standing.
    pub blank: Grid,
    pub seed: u64,
    pub algorithm: Algorithm,
    /// The share of dead ends that are opened.
    pub loops: f64,
    /// The start and goal of each route that must be fair. It is empty if fairness is not wanted.
    pub routes: Vec<(Square, Square)>,
}

/// Returns the least length that a route should have, given its length with no walls: a quarter more, and at least two
/// steps more.
pub fn least_fair_length(unwalled: u32) -> u32 {
    unwalled + unwalled.div_ceil(4).max(2)
}

/// Adds up the steps by which the routes fall short of `min_length`.
fn shortfall(lengths: &[u32], min_length: u32) -> u32 {
    lengths.iter().map(|&length| min_length.saturating_sub(length)).sum()
}

/// Returns how many steps longer the longest route is than the shortest.
fn spread(lengths: &[u32]) -> u32 {
    lengths.iter().max().unwrap_or(&0) - lengths.iter().min().unwrap_or(&0)
}

impl Recipe {
    /// Generates mazes until one is fair or the search has used up its changes, and returns the fairest.
    pub fn generate(mut self) -> Grid {
        self.remove_duplicate_routes();
        let mut search = self.new_search();
        let (all_changes, min_length) = (search.changes_left, search.min_length);
        let mut best: Option<(Cost, Grid)> = None;
        loop {
            let mut grid = self.algorithm.carve(&self.blank, &mut search.random);
            let lengths = search.improve(&mut grid, self.loops, all_changes);
            // Whole mazes are ranked by how unequal their routes are, and then by how short.
            let cost = (spread(&lengths), shortfall(&lengths, min_length));
            let (best_cost, best_grid) = match best {
                Some((earlier_cost, earlier_grid)) if earlier_cost <= cost => (earlier_cost, earlier_grid),
                _ => (cost, grid),
            };
            if search.has_met(Aim::Fair, &lengths) || search.changes_left == 0 {
                return best_grid;
            }
            best = Some((best_cost, best_grid));
            // Equal routes matter more than long ones, so the last quarter of the search accepts any length.
            search.min_length = if search.changes_left < all_changes / 4 { 0 } else { min_length };
        }
    }

    /// Sorts the routes and keeps one of each. A route and its reverse count as the same.
    fn remove_duplicate_routes(&mut self) {
        for (start, goal) in &mut self.routes {
            if start > goal {
                std::mem::swap(start, goal);
            }
        }
        self.routes.sort_unstable();
        self.routes.dedup();
    }

    fn new_search(&self) -> Search<'_> {
        let (blank, squares) = (&self.blank, self.blank.squares().len());
        let unwalled: Vec<_> = self.routes.iter().map(|&(start, goal)| blank.unwalled_distance(start, goal)).collect();
        // On squares, walls cannot change whether a route is odd or even, so an odd and an even one always differ.
        let odd = unwalled.iter().filter(|steps| blank.form == Form::Square && *steps % 2 == 1).count();
        let even = unwalled.len() - odd;
        let work_per_change = squares * self.routes.len().max(1);
        let wanted_length = |unwalled: u32| {
            let round_detour = (ROUND_DETOUR * unwalled).min((squares / SQUARES_PER_ROUND_STEP) as u32);
            least_fair_length(unwalled).max(if blank.form == Form::Round { round_detour } else { 0 })
        };
        Search {
            routes: &self.routes,
            min_length: unwalled.iter().copied().max().map_or(0, wanted_length),
            unavoidable: UNEQUAL_STEP_COST * odd.min(even) as u32,
            random: Random::new(self.seed),
            changes_left: (EFFORT / work_per_change).clamp(PATIENCE, MOST_CHANGES),
        }
    }
}

/// What a stage of the search tries to achieve.
#[derive(Clone, Copy, PartialEq)]
enum Aim {
    /// No route is shorter than the minimum length.
    Long,
    /// The routes are long enough, and the longer ones come down to the shortest.
    Level,
    /// The routes are long enough and equal, whether by shortening some or by lengthening others.
    Fair,
}

/// How far a maze is from an aim; lower is better. The second number only breaks ties in the first.
type Cost = (u32, u32);

/// The state of the search for a fair maze.
struct Search<'a> {
    routes: &'a [(Square, Square)],
    /// No route should be shorter than this.
    min_length: u32,
    /// The lowest cost that any maze can have with these starts and goals.
    unavoidable: u32,
    random: Random,
    changes_left: usize,
}

impl Search<'_> {
    fn cost(&self, aim: Aim, lengths: &[u32]) -> Cost {
        let shortfall = shortfall(lengths, self.min_length);
        match aim {
            Aim::Long => (shortfall, 0),
            Aim::Level => {
                let shortest = lengths.iter().copied().min().unwrap_or(0).max(self.min_length);
                (shortfall, lengths.iter().map(|length| length.saturating_sub(shortest)).sum())
            }
            Aim::Fair => {
                let deviation = |from: u32| lengths.iter().map(|length| length.abs_diff(from)).sum::<u32>();
                let unequal_steps = lengths.iter().copied().map(deviation).min().unwrap_or(0);
                (0, UNEQUAL_STEP_COST * unequal_steps + MISSING_STEP_COST * shortfall)
            }
        }
    }

    /// Says whether no route is too short, and no more unfairness is left than no maze can avoid.
    fn has_met(&self, aim: Aim, lengths: &[u32]) -> bool {
        self.cost(aim, lengths) <= (0, self.unavoidable)
    }

    /// Adds the loops to a newly carved maze, makes it as fair as it can, and returns the routes' lengths.
    fn improve(&mut self, grid: &mut Grid, loops: f64, all_changes: usize) -> Vec<u32> {
        if loops > 0.0 {
            // Loops will shorten the routes unevenly, so it is too soon to make them equal.
            self.reroute(grid, Aim::Long, 0);
            self.open_dead_ends(grid, loops);
            return self.settle(grid);
        }
        // No loops were asked for. Levelling adds some, so it is used only once half of the changes are spent.
        let reserve = all_changes / 2;
        let lengths = self.reroute(grid, Aim::Fair, reserve);
        // With changes to spare, this maze is either fair or hopeless, and the caller can carve another.
        if self.changes_left > reserve { lengths } else { self.settle(grid) }
    }

    /// Levels, reroutes and levels again. Returns the routes' lengths.
    fn settle(&mut self, grid: &mut Grid) -> Vec<u32> {
        self.level(grid);
        self.reroute(grid, Aim::Fair, 0);
        self.level(grid)
    }

    /// Moves walls until the aim is met, progress stops, or only `reserve` changes are left. Returns the routes'
    /// lengths.
    fn reroute(&mut self, grid: &mut Grid, aim: Aim, reserve: usize) -> Vec<u32> {
        let (mut distances, mut patience) = (RouteDistances::of(grid, self.routes), PATIENCE);
        loop {
            let lengths = distances.lengths();
            if self.has_met(aim, &lengths) || patience == 0 || self.changes_left <= reserve {
                return lengths;
            }
            patience -= 1;
            self.changes_left -= 1;
            let candidates: Vec<_> =
                (0..lengths.len()).filter(|&route| aim == Aim::Fair || lengths[route] < self.min_length).collect();
            let route = candidates[self.random.below(candidates.len())];
            // Close a random passage on that route, and keep the change if opening another wall makes up for it.
            let mut changed = grid.clone();
            if let Some((square, side)) = distances.steps(grid, route).nth(self.random.below(lengths[route] as usize)) {
                changed.set_open(square, side, false);
            }
            let mut new_distances = RouteDistances::of(&changed, self.routes);
            let cost = self.cost(aim, &lengths);
            if let Some((new_cost, square, side)) = self.best_opening(&changed, &new_distances, aim)
                && new_cost <= cost
            {
                new_distances.open(&mut changed, square, side);
                *grid = changed;
                distances = new_distances;
                if new_cost < cost {
                    patience = PATIENCE;
                }
            }
        }
    }

    /// Opens walls for as long as that makes the routes more equal. Returns the routes' lengths.
    ///
    /// Every step lowers the cost, so the loop ends by itself and uses none of `changes_left`.
    fn level(&mut self, grid: &mut Grid) -> Vec<u32> {
        let mut distances = RouteDistances::of(grid, self.routes);
        while !self.has_met(Aim::Fair, &distances.lengths())
            && let Some((new_cost, square, side)) = self.best_opening(grid, &distances, Aim::Level)
            && new_cost < self.cost(Aim::Level, &distances.lengths())
        {
            distances.open(grid, square, side);
        }
        distances.lengths()
    }

    /// Finds the best wall to open, and the cost after opening it.
    ///
    /// If a route is cut in two, only the walls that join its two parts are considered.
    fn best_opening(&mut self, grid: &Grid, distances: &RouteDistances, aim: Aim) -> Option<(Cost, Square, Side)> {
        let lengths = distances.lengths();
        let cut = lengths.iter().position(|&length| length == Grid::FAR);
        // Ties go to the first wall at or after this random square.
        let origin = self.random.below(grid.squares().len());
        let (mut after, unchanged) = (lengths.clone(), self.cost(aim, &lengths));
        grid.walls()
            .filter(|&(one, _, other)| {
                cut.is_none_or(|cut| distances.is_reached(cut, one) != distances.is_reached(cut, other))
            })
            .map(|(one, side, other)| {
                let mut is_shortcut = false;
                for ((after, &length), through) in after.iter_mut().zip(&lengths).zip(distances.through(one, other)) {
                    *after = through.min(length);
                    is_shortcut |= through < length;
                }
                (if is_shortcut { self.cost(aim, &after) } else { unchanged }, one, side)
            })
            .min_by_key(|&(cost, square, _)| (cost, square < origin))
    }

    /// Opens a share of the dead ends to make loops. Skips any opening that would make a route too short.
    fn open_dead_ends(&mut self, grid: &mut Grid, share: f64) {
        let mut dead_ends: Vec<_> = grid.squares().filter(|&square| grid.exits(square) == 1).collect();
        self.random.shuffle(&mut dead_ends);
        let mut left = (share * dead_ends.len() as f64).ceil() as usize;
        let mut distances = RouteDistances::of(grid, self.routes);
        let least: Vec<_> = distances.lengths().into_iter().map(|length| length.min(self.min_length)).collect();
        for square in dead_ends {
            if left == 0 || grid.exits(square) != 1 {
                continue;
            }
            let is_harmless =
                |other: Square| distances.through(square, other).zip(&least).all(|(through, &least)| through >= least);
            let choices: Vec<_> = grid
                .around(square)
                .filter(|&(side, other)| !grid.is_open(square, side) && is_harmless(other))
                .collect();
            let Some(&(side, other)) = self.random.pick(&choices) else { continue };
            // If the other square is a dead end too, this opening removes both.
            left = left.saturating_sub(1 + usize::from(grid.exits(other) == 1));
            distances.open(grid, square, side);
        }
    }
}
