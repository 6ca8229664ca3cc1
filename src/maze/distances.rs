//! How far every square is from both ends of each route.
//!
//! With these distances, the effect of opening a wall on a route can be worked out without a new search.

use rayon::prelude::*;

use super::{Grid, Side, Square};

/// In a smaller maze, using several threads costs more time than it saves.
const FEWEST_SQUARES_FOR_THREADS: usize = 5000;

/// The distances for each route of a maze.
pub struct RouteDistances(Vec<Route>);

struct Route {
    start: Square,
    /// The steps from the start to each square.
    from_start: Vec<u32>,
    /// The steps from the goal to each square.
    from_goal: Vec<u32>,
}

/// Returns the least number of routes to give one thread.
fn routes_per_thread(grid: &Grid) -> usize {
    if grid.squares().len() < FEWEST_SQUARES_FOR_THREADS { usize::MAX } else { 1 }
}

impl RouteDistances {
    pub fn of(grid: &Grid, routes: &[(Square, Square)]) -> Self {
        let route = |&(start, goal): &(Square, Square)| Route {
            start,
            from_start: grid.distances(start),
            from_goal: grid.distances(goal),
        };
        Self(routes.par_iter().with_min_len(routes_per_thread(grid)).map(route).collect())
    }

    /// Returns the length of each route, or [`Grid::FAR`] for one that is cut.
    pub fn lengths(&self) -> Vec<u32> {
        self.0.iter().map(|route| route.from_goal[route.start]).collect()
    }

    /// Returns the length that each route would have if it went through a passage between two adjacent squares.
    pub fn through(&self, one: Square, other: Square) -> impl Iterator<Item = u32> {
        self.0.iter().map(move |Route { from_start, from_goal, .. }| {
            1 + (from_start[one] + from_goal[other]).min(from_start[other] + from_goal[one])
        })
    }

    /// Lists the steps of one route from its start to its goal, each as the square that it leaves and by which side.
    pub fn steps(&self, grid: &Grid, route: usize) -> impl Iterator<Item = (Square, Side)> {
        let Route { start, from_goal, .. } = &self.0[route];
        grid.descent(from_goal, *start).scan(*start, |here, (side, next)| Some((std::mem::replace(here, next), side)))
    }

    /// Returns whether a square can be reached from the start of a route.
    pub fn is_reached(&self, route: usize, square: Square) -> bool {
        self.0[route].from_start[square] < Grid::FAR
    }

    /// Opens a wall, and updates the distances that this shortens.
    pub fn open(&mut self, grid: &mut Grid, square: Square, side: Side) {
        let Some(other) = grid.beside(square, side) else { return };
        grid.set_open(square, side, true);
        for distances in self.0.iter_mut().flat_map(|route| [&mut route.from_start, &mut route.from_goal]) {
            let steps = distances[square].min(distances[other]) + 1;
            grid.bring_nearer(distances, square, steps);
            grid.bring_nearer(distances, other, steps);
        }
    }
}
