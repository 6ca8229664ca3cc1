//! Carves mazes that have exactly one route between any two squares.
//!
//! A seed must always give the same maze, so do not add, remove or reorder any random draw here.

use super::{Grid, Side, Square};
use crate::random::Random;

/// A way of carving passages. Each gives the maze a different character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Algorithm {
    /// Long, winding passages.
    #[default]
    Backtracker,
    /// Every maze is as likely as any other.
    Wilson,
    /// Many short dead ends.
    Prim,
}

impl Algorithm {
    /// Starts with a grid that has every wall standing, and opens walls until all squares are joined.
    pub fn carve(self, blank: &Grid, random: &mut Random) -> Grid {
        let mut grid = blank.clone();
        let mut is_joined = vec![false; grid.squares().len()];
        let first = random.below(grid.squares().len());
        is_joined[first] = true;
        let carve = match self {
            Self::Backtracker => carve_backtracker,
            Self::Wilson => carve_wilson,
            Self::Prim => carve_prim,
        };
        carve(&mut grid, &mut is_joined, first, random);
        grid
    }
}

/// Picks one of the adjacent squares that `is_wanted` accepts, ignoring walls.
fn random_neighbor(
    grid: &Grid,
    square: Square,
    is_wanted: impl Fn(Square) -> bool,
    random: &mut Random,
) -> Option<(Side, Square)> {
    let choices = || grid.around(square).filter(|&(_, next)| is_wanted(next));
    choices().nth(random.below(choices().count()))
}

/// Walks at random into squares that are not yet joined, and backs up when there are none.
fn carve_backtracker(grid: &mut Grid, is_joined: &mut [bool], first: Square, random: &mut Random) {
    let mut trail = vec![first];
    while let Some(square) = trail.pop() {
        if let Some((side, next)) = random_neighbor(grid, square, |next| !is_joined[next], random) {
            grid.set_open(square, side, true);
            is_joined[next] = true;
            trail.extend([square, next]);
        }
    }
}

/// Walks at random from each square until it meets the maze, and then carves that walk.
///
/// Only the last exit from each square is remembered, which removes any loops from the walk.
fn carve_wilson(grid: &mut Grid, is_joined: &mut [bool], _: Square, random: &mut Random) {
    let mut exits = vec![None; is_joined.len()];
    for start in grid.squares() {
        let mut square = start;
        while !is_joined[square] {
            exits[square] = random_neighbor(grid, square, |_| true, random);
            let Some((_, next)) = exits[square] else { return };
            square = next;
        }
        square = start;
        while !is_joined[square]
            && let Some((side, next)) = exits[square]
        {
            grid.set_open(square, side, true);
            is_joined[square] = true;
            square = next;
        }
    }
}

/// Grows the maze outwards, each time through a random wall on its edge.
fn carve_prim(grid: &mut Grid, is_joined: &mut [bool], first: Square, random: &mut Random) {
    let mut frontier: Vec<_> = grid.around(first).map(|(side, next)| (first, side, next)).collect();
    while !frontier.is_empty() {
        let (from, side, square) = frontier.swap_remove(random.below(frontier.len()));
        if !is_joined[square] {
            is_joined[square] = true;
            grid.set_open(from, side, true);
            let unjoined = grid.around(square).filter(|&(_, next)| !is_joined[next]);
            frontier.extend(unjoined.map(|(side, next)| (square, side, next)));
        }
    }
}
