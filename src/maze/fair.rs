//! Gives a maze its loops, and makes its routes equally long. A seed's maze is promised, so no draw here may change.
//!
//! Two moves serve. Rerouting closes a passage on some route, and opens whichever wall then leaves the routes fairest.
//! Levelling only opens walls, to bring the longer routes down to the shortest; it is quick, but adds loops.

use super::survey::Survey;
use super::{Algorithm, Grid, Side, Square};
use crate::random::Random;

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

fn shortfall(lengths: &[u32], floor: u32) -> u32 {
    lengths.iter().map(|&length| floor.saturating_sub(length)).sum()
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
            random: Random::new(self.seed),
            changes_left: (EFFORT / (self.columns * self.rows * self.routes.len().max(1)))
                .clamp(PATIENCE, MOST_CHANGES),
        };
        let (changes, mut best) = (search.changes_left, None);
        loop {
            let mut grid = self.algorithm.carve(self.columns, self.rows, &mut search.random);
            let lengths = if self.loops > 0.0 {
                // Loops will shorten the routes unevenly, so it is too soon to make them equal.
                search.reroute(&mut grid, Aim::Long, 0);
                search.open_dead_ends(&mut grid, self.loops);
                search.settle(&mut grid)
            } else {
                // Loops that were not asked for are the last resort, for which half of the changes are kept.
                let lengths = search.reroute(&mut grid, Aim::Fair, changes / 2);
                if search.changes_left > changes / 2 { lengths } else { search.settle(&mut grid) }
            };
            let spread = lengths.iter().max().zip(lengths.iter().min()).map_or(0, |(most, least)| most - least);
            let merit = (spread, shortfall(&lengths, floor));
            let is_done = search.has_met(Aim::Fair, &lengths) || search.changes_left == 0;
            // Where routes cannot be both long and equal, equal matters more.
            search.floor = if search.changes_left < changes / 4 { 0 } else { floor };
            match best.take().filter(|(known, _)| *known <= merit).unwrap_or((merit, grid)) {
                (_, grid) if is_done => return grid,
                better => best = Some(better),
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Aim {
    /// No route is below the floor.
    Long,
    /// Nor is any longer than the shortest.
    Level,
    /// The same, but a route may as well be made longer to match the others.
    Fair,
}

/// The first number counts before the second.
type Cost = (u32, u32);

struct Search<'a> {
    routes: &'a [(Square, Square)],
    /// No route should be shorter.
    floor: u32,
    /// The unfairness that no maze can be below.
    unavoidable: u32,
    random: Random,
    changes_left: usize,
}

impl Search<'_> {
    fn cost(&self, aim: Aim, lengths: &[u32]) -> Cost {
        let shortfall = shortfall(lengths, self.floor);
        match aim {
            Aim::Long => (shortfall, 0),
            Aim::Level => {
                let shortest = lengths.iter().copied().min().unwrap_or(0).max(self.floor);
                (shortfall, lengths.iter().map(|length| length.saturating_sub(shortest)).sum())
            }
            Aim::Fair => {
                let strays = |from: u32| lengths.iter().map(|length| length.abs_diff(from)).sum::<u32>();
                (0, 2 * lengths.iter().copied().map(strays).min().unwrap_or(0) + 3 * shortfall)
            }
        }
    }

    fn has_met(&self, aim: Aim, lengths: &[u32]) -> bool {
        self.cost(aim, lengths) <= (0, self.unavoidable)
    }

    /// With both moves. Gives the routes' lengths.
    fn settle(&mut self, grid: &mut Grid) -> Vec<u32> {
        self.level(grid);
        self.reroute(grid, Aim::Fair, 0);
        self.level(grid)
    }

    /// Leaves `reserve` changes unspent. Gives the routes' lengths.
    fn reroute(&mut self, grid: &mut Grid, aim: Aim, reserve: usize) -> Vec<u32> {
        let (mut survey, mut patience) = (Survey::of(grid, self.routes), PATIENCE);
        loop {
            let lengths = survey.lengths();
            if self.has_met(aim, &lengths) || patience == 0 || self.changes_left <= reserve {
                return lengths;
            }
            (patience, self.changes_left) = (patience - 1, self.changes_left - 1);
            let wanting: Vec<_> =
                (0..lengths.len()).filter(|&route| aim == Aim::Fair || lengths[route] < self.floor).collect();
            let route = wanting[self.random.below(wanting.len())];
            let mut changed = grid.clone();
            if let Some((side, square)) = survey.steps(grid, route).nth(self.random.below(lengths[route] as usize)) {
                changed.set_open(square, side.opposite(), false);
            }
            let (mut resurveyed, cost) = (Survey::of(&changed, self.routes), self.cost(aim, &lengths));
            let opening = self.best_opening(&changed, &resurveyed, aim);
            if let Some((left, square, side)) = opening.filter(|&(left, ..)| left <= cost) {
                resurveyed.open(&mut changed, square, side);
                (*grid, survey) = (changed, resurveyed);
                patience = if left < cost { PATIENCE } else { patience };
            }
        }
    }

    /// Each step lowers the cost, so it ends without being counted. Gives the routes' lengths.
    fn level(&mut self, grid: &mut Grid) -> Vec<u32> {
        let mut survey = Survey::of(grid, self.routes);
        while !self.has_met(Aim::Fair, &survey.lengths())
            && let Some((left, square, side)) = self.best_opening(grid, &survey, Aim::Level)
            && left < self.cost(Aim::Level, &survey.lengths())
        {
            survey.open(grid, square, side);
        }
        survey.lengths()
    }

    /// With the cost that it leaves. Where a route is cut, only a wall that joins the two parts will do.
    fn best_opening(&mut self, grid: &Grid, survey: &Survey, aim: Aim) -> Option<(Cost, Square, Side)> {
        let lengths = survey.lengths();
        let cut = lengths.iter().position(|&length| length == Grid::FAR);
        // Among equals, the first after this square is taken.
        let origin = self.random.below(grid.squares().len());
        let (mut after, unchanged) = (lengths.clone(), self.cost(aim, &lengths));
        grid.walls()
            .filter(|&(one, _, other)| {
                cut.is_none_or(|cut| survey.is_reached(cut, one) != survey.is_reached(cut, other))
            })
            .map(|(one, side, other)| {
                let mut is_shortcut = false;
                for ((after, &length), through) in after.iter_mut().zip(&lengths).zip(survey.through(one, other)) {
                    *after = through.min(length);
                    is_shortcut |= through < length;
                }
                (if is_shortcut { self.cost(aim, &after) } else { unchanged }, one, side)
            })
            .min_by_key(|&(cost, square, _)| (cost, square < origin))
    }

    /// Passes over any opening that would make a route too short.
    fn open_dead_ends(&mut self, grid: &mut Grid, share: f64) {
        let mut dead_ends: Vec<_> = grid.squares().filter(|&square| grid.exits(square) == 1).collect();
        self.random.shuffle(&mut dead_ends);
        let mut left = (share * dead_ends.len() as f64).ceil() as usize;
        let mut survey = Survey::of(grid, self.routes);
        let least: Vec<_> = survey.lengths().into_iter().map(|length| length.min(self.floor)).collect();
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
            let Some(&(side, other)) = self.random.pick(&choices) else { continue };
            left = left.saturating_sub(1 + usize::from(grid.exits(other) == 1));
            survey.open(grid, square, side);
        }
    }
}
