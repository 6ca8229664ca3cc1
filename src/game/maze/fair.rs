//! Gives a maze its loops, and makes its routes equally long. A seed's maze is promised, so no draw here may change.
//!
//! With the distances from both ends of a route, what opening any wall would do to it is known at once. So the search
//! closes a passage on some route, and opens whichever wall then leaves the routes fairest.

use super::{Algorithm, Grid, Side, Square};
use crate::game::Chance;

/// In squares surveyed. It is counted and not timed, so that every machine finds the same maze.
const EFFORT: usize = 24_000_000;
const MOST_CHANGES: usize = 6000;
/// After so many changes that bring nothing, another maze is carved.
const PATIENCE: usize = 60;

pub struct Recipe {
    pub columns: usize,
    pub rows: usize,
    pub seed: u64,
    pub algorithm: Algorithm,
    /// The share of dead ends that are opened.
    pub loops: f64,
    /// The starts and goals whose routes are to be fair, if any.
    pub routes: Vec<(Square, Square)>,
}

/// The fewest steps that are clearly more than `unwalled`.
pub fn clearly_longer(unwalled: u32) -> u32 {
    unwalled + unwalled.div_ceil(4).max(2)
}

impl Recipe {
    /// The fairest that could be found.
    pub fn grid(mut self) -> Grid {
        self.routes.iter_mut().for_each(|(start, goal)| (*start, *goal) = ((*start).min(*goal), (*start).max(*goal)));
        self.routes.sort_unstable();
        self.routes.dedup();
        let blank = Grid::walled(self.columns, self.rows);
        let unwalled: Vec<_> = self.routes.iter().map(|&(start, goal)| blank.unwalled_distance(start, goal)).collect();
        // A route's steps are odd or even whatever the walls.
        let odd = unwalled.iter().filter(|steps| *steps % 2 == 1).count();
        let floor = unwalled.iter().copied().max().map_or(0, clearly_longer);
        let mut search = Search {
            routes: &self.routes,
            floor,
            unavoidable: 2 * odd.min(unwalled.len() - odd) as u32,
            chance: Chance::new(self.seed),
            changes_left: (EFFORT / (self.columns * self.rows * self.routes.len().max(1)))
                .clamp(PATIENCE, MOST_CHANGES),
        };
        let (changes, mut best) = (search.changes_left, None);
        loop {
            let mut grid = self.algorithm.carve(self.columns, self.rows, &mut search.chance);
            search.improve(&mut grid, false);
            search.open_dead_ends(&mut grid, self.loops);
            // Loops that were not asked for are the last resort.
            let lengths = search.improve(&mut grid, self.loops > 0.0 || search.changes_left < changes / 2);
            let spread = lengths.iter().max().zip(lengths.iter().min()).map_or(0, |(most, least)| most - least);
            let merit = (spread, lengths.iter().map(|&length| floor.saturating_sub(length)).sum::<u32>());
            let is_done = search.cost(&lengths) <= search.unavoidable || search.changes_left == 0;
            // Where routes cannot be both long and equal, equal matters more.
            search.floor = if search.changes_left < changes / 4 { 0 } else { floor };
            match best.take().filter(|(known, _)| *known <= merit).unwrap_or((merit, grid)) {
                (_, grid) if is_done => return grid,
                better => best = Some(better),
            }
        }
    }
}

struct Search<'a> {
    routes: &'a [(Square, Square)],
    /// No route should be shorter.
    floor: u32,
    /// The cost that no maze can be below.
    unavoidable: u32,
    chance: Chance,
    changes_left: usize,
}

/// For each route, every square's distance from its start and from its goal.
struct Survey(Vec<[Vec<u32>; 2]>);

impl Survey {
    fn of(grid: &Grid, routes: &[(Square, Square)]) -> Self {
        Self(routes.iter().map(|&(start, goal)| [grid.distances(start), grid.distances(goal)]).collect())
    }

    fn lengths(&self, routes: &[(Square, Square)]) -> Vec<u32> {
        self.0.iter().zip(routes).map(|([from_start, _], &(_, goal))| from_start[goal]).collect()
    }

    /// Each route's length by way of a passage between two squares.
    fn through(&self, one: Square, other: Square) -> impl Iterator<Item = u32> {
        self.0.iter().map(move |[from, to]| 1 + (from[one] + to[other]).min(from[other] + to[one]))
    }
}

impl Search<'_> {
    fn cost(&self, lengths: &[u32]) -> u32 {
        let strays = |from: u32| lengths.iter().map(|length| length.abs_diff(from)).sum::<u32>();
        let shortfall: u32 = lengths.iter().map(|&length| self.floor.saturating_sub(length)).sum();
        2 * lengths.iter().copied().map(strays).min().unwrap_or(0) + 3 * shortfall
    }

    /// Gives the routes' lengths. Unless it `may_add_loops`, it closes a passage for each wall that it opens.
    fn improve(&mut self, grid: &mut Grid, may_add_loops: bool) -> Vec<u32> {
        let mut survey = Survey::of(grid, self.routes);
        let (mut patience, mut only_opens) = (PATIENCE, may_add_loops);
        loop {
            let lengths = survey.lengths(self.routes);
            let cost = self.cost(&lengths);
            if cost <= self.unavoidable || patience == 0 || self.changes_left == 0 {
                return lengths;
            }
            (patience, self.changes_left) = (patience - 1, self.changes_left - 1);
            let mut changed = grid.clone();
            let route = self.chance.below(self.routes.len());
            let opening = if only_opens {
                self.best_opening(&changed, &survey, route)
            } else {
                let step = self.chance.below(lengths[route] as usize);
                if let Some((side, square)) = grid.descent(&survey.0[route][1], self.routes[route].0).nth(step) {
                    changed.set_open(square, side.opposite(), false);
                }
                self.best_opening(&changed, &Survey::of(&changed, self.routes), route)
            };
            let gain = opening.and_then(|(new_cost, ..)| cost.checked_sub(new_cost));
            let is_better = gain.is_some_and(|gain| gain > 0);
            if let Some((_, square, side)) = opening.filter(|_| is_better || (gain.is_some() && !only_opens)) {
                changed.set_open(square, side, true);
                *grid = changed;
                survey = Survey::of(grid, self.routes);
            }
            patience = if is_better { PATIENCE } else { patience };
            only_opens = may_add_loops && (is_better || !only_opens);
        }
    }

    /// With the cost that it leaves. Where `route` is cut, only a wall that joins the two parts will do.
    fn best_opening(&mut self, grid: &Grid, survey: &Survey, route: usize) -> Option<(u32, Square, Side)> {
        let (lengths, from_start) = (survey.lengths(self.routes), &survey.0[route][0]);
        let is_cut = lengths[route] == Grid::FAR;
        // Among equals, the first after this square is taken.
        let origin = self.chance.below(grid.squares().len());
        let mut after = lengths.clone();
        grid.walls()
            .filter(|&(one, _, other)| !is_cut || (from_start[one] == Grid::FAR) != (from_start[other] == Grid::FAR))
            .map(|(one, side, other)| {
                for ((after, length), through) in after.iter_mut().zip(&lengths).zip(survey.through(one, other)) {
                    *after = through.min(*length);
                }
                (self.cost(&after), one, side)
            })
            .min_by_key(|&(cost, square, _)| (cost, square < origin))
    }

    /// Passes over any opening that would make a route too short.
    fn open_dead_ends(&mut self, grid: &mut Grid, share: f64) {
        let mut dead_ends: Vec<_> = grid.squares().filter(|&square| grid.exits(square) == 1).collect();
        self.chance.shuffle(&mut dead_ends);
        let mut left = (share * dead_ends.len() as f64).ceil() as usize;
        let mut survey = Survey::of(grid, self.routes);
        let least: Vec<_> = survey.lengths(self.routes).into_iter().map(|length| length.min(self.floor)).collect();
        for square in dead_ends {
            if left == 0 || grid.exits(square) != 1 {
                continue;
            }
            let is_harmless =
                |other: Square| survey.through(square, other).zip(&least).all(|(through, &least)| through >= least);
            let choices: Vec<_> = grid
                .around(square)
                .filter(|&(side, other)| !grid.is_open(square, side) && is_harmless(other))
                .collect();
            let Some(&(side, other)) = self.chance.pick(&choices) else { continue };
            left = left.saturating_sub(1 + usize::from(grid.exits(other) == 1));
            grid.set_open(square, side, true);
            for distances in survey.0.iter_mut().flatten() {
                let steps = distances[square].min(distances[other]) + 1;
                [square, other].into_iter().for_each(|end| grid.bring_nearer(distances, end, steps));
            }
        }
    }
}
