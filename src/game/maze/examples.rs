//! Finds example moves in the game's own maze, for the rules to describe and draw.

use super::{Ghost, Maze};
use crate::maze::{Grid, Side, Square};

/// The example move uses this throw, or the nearest that the dice can give.
const PREFERRED_THROW: usize = 4;
/// How many of the ghost's starting squares are tried for the example.
const MOST_GHOST_STARTS: usize = 4;

/// A starting square and the steps taken from it.
#[derive(Clone, Debug)]
pub struct Walk {
    pub from: Square,
    pub steps: Vec<(Side, Square)>,
}

impl Walk {
    pub fn end(&self) -> Square {
        self.steps.last().map_or(self.from, |&(_, square)| square)
    }

    /// Lists the squares visited, including the first.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        std::iter::once(self.from).chain(self.steps.iter().map(|&(_, square)| square))
    }
}

/// An example in which a piece runs into the ghost, which then flies off.
pub struct Meeting {
    /// The piece's move, which ends on the square before the ghost.
    pub approach: Walk,
    /// The ghost's move. It is empty if the maze has no room for the whole move.
    pub flight: Walk,
    /// Whether the ghost flies through a wall.
    pub passes_wall: bool,
}

/// Finds a move along the first piece's route, if possible one that turns a corner. Returns the throw and the move.
pub fn ordinary_move(maze: &Maze) -> Option<(u16, Walk)> {
    let (piece, count) = (maze.pieces.first()?, usize::from(maze.dice.count));
    let throw = PREFERRED_THROW.clamp(count, count * usize::from(maze.dice.sides));
    let distances = maze.grid.distances(piece.goal.value);
    let short_of_goal = (distances[piece.start] as usize).saturating_sub(1);
    let route: Vec<_> = maze.grid.descent(&distances, piece.start).take(short_of_goal).collect();
    let length = throw.min(route.len()).max(1);
    let first = route.windows(length).position(|steps| steps.iter().any(|step| step.0 != steps[0].0)).unwrap_or(0);
    let from = first.checked_sub(1).map_or(piece.start, |before| route[before].1);
    Some((throw as u16, Walk { from, steps: route.get(first..first + length)?.to_vec() }))
}

/// Finds a meeting near the ghost's start. Prefers one in which the ghost flies off through a wall.
pub fn meeting(maze: &Maze, ghost: &Ghost) -> Option<Meeting> {
    let grid = &maze.grid;
    let meetings = ghost.starts.iter().take(MOST_GHOST_STARTS).flat_map(|&ghost_square| {
        grid.neighbors(ghost_square).filter_map(move |(_, before)| {
            let (side, from) = grid.neighbors(before).find(|&(_, from)| from != ghost_square && !maze.is_home(from))?;
            let approach = Walk { from, steps: vec![(grid.facing(before, side), before)] };
            let (flight, passes_wall) = flight(grid, ghost_square, ghost.steps.into(), &approach);
            (!maze.is_home(before)).then_some(Meeting { approach, flight, passes_wall })
        })
    });
    meetings.min_by_key(|meeting| (meeting.flight.steps.is_empty(), !meeting.passes_wall))
}

/// Chooses the ghost's move of `count` steps, and returns whether it passes through a wall.
///
/// The ghost stays near the piece, to keep the diagram small.
fn flight(grid: &Grid, from: Square, count: usize, approach: &Walk) -> (Walk, bool) {
    let (mut flight, mut passes_wall) = (Walk { from, steps: Vec::new() }, false);
    for _ in 0..count {
        let here = flight.end();
        let free = grid
            .around(here)
            .filter(|&(_, next)| !approach.squares().chain(flight.squares()).any(|taken| taken == next));
        // Prefer a step through a wall until one has been taken, and then the row nearest to the piece.
        let rank = |&(side, next): &(Side, Square)| {
            let misses_wall = !passes_wall && grid.is_open(here, side);
            let rows_from_piece = (grid.center(next).y - grid.center(approach.end()).y).abs().round() as u32;
            (misses_wall, rows_from_piece)
        };
        let Some((side, next)) = free.min_by_key(rank) else { return (Walk { from, steps: Vec::new() }, false) };
        passes_wall |= !grid.is_open(here, side);
        flight.steps.push((side, next));
    }
    (flight, passes_wall)
}
