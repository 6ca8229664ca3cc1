//! The walls between a maze's squares, and the ways that they leave.

use std::collections::BTreeSet;
use std::ops::Deref;
use std::sync::Arc;

use super::{Form, Lattice, Side, Square};

/// A lattice that records which of its walls are open.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    pub lattice: Arc<Lattice>,
    /// For each square, one bit for each side that is open to another square.
    openings: Vec<u8>,
    /// The gaps in the outer wall.
    pub doors: BTreeSet<(Square, Side)>,
}

impl Deref for Grid {
    type Target = Lattice;

    #[inline]
    fn deref(&self) -> &Lattice {
        &self.lattice
    }
}

impl Grid {
    /// The distance to a square that cannot be reached. Several can be added without overflow.
    pub const FAR: u32 = 1 << 24;

    /// Creates a grid with every wall standing.
    pub fn walled(lattice: Lattice) -> Self {
        Self { openings: vec![0; lattice.squares().len()], lattice: Arc::new(lattice), doors: BTreeSet::new() }
    }

    /// Creates a rectangle of squares with every wall standing.
    pub fn rectangle(columns: usize, rows: usize) -> Self {
        Self::walled(Lattice::new(Form::Square, columns, rows))
    }

    /// Lists the adjacent squares that are not behind a wall.
    #[inline]
    pub fn neighbors(&self, square: Square) -> impl Iterator<Item = (Side, Square)> {
        let mut left = self.openings[square];
        std::iter::from_fn(move || {
            let side = (left != 0).then_some(left.trailing_zeros() as Side)?;
            left &= left - 1;
            Some((side, self.beside(square, side)?))
        })
    }

    /// Says whether a side is open to another square.
    #[inline]
    pub fn is_open(&self, square: Square, side: Side) -> bool {
        self.openings[square] & 1 << side != 0
    }

    /// Says whether a side has a wall. One that has none is open to another square, or is a door.
    pub fn has_wall(&self, square: Square, side: Side) -> bool {
        !self.is_open(square, side) && !self.doors.contains(&(square, side))
    }

    /// Opens or closes the wall on one side of a square. In the outer wall, that makes or shuts a door.
    pub fn set_open(&mut self, square: Square, side: Side, is_open: bool) {
        match self.beside(square, side) {
            Some(other) => {
                for (square, side) in [(square, side), (other, self.facing(square, side))] {
                    self.openings[square] = self.openings[square] & !(1 << side) | u8::from(is_open) << side;
                }
            }
            None if is_open => _ = self.doors.insert((square, side)),
            None => _ = self.doors.remove(&(square, side)),
        }
    }

    /// Lists the squares that have a door, each once.
    pub fn door_squares(&self) -> Vec<Square> {
        let mut squares: Vec<_> = self.doors.iter().map(|&(square, _)| square).collect();
        squares.dedup();
        squares
    }

    /// Lists each standing inner wall once, as the earlier of its squares, that square's side, and the later square.
    pub fn walls(&self) -> impl Iterator<Item = (Square, Side, Square)> {
        self.squares().flat_map(move |square| {
            let walls = self.around(square).filter(move |&(side, other)| other > square && !self.is_open(square, side));
            walls.map(move |(side, other)| (square, side, other))
        })
    }

    /// Counts the sides of a square that are open to another.
    pub fn exits(&self, square: Square) -> u32 {
        self.openings[square].count_ones()
    }

    /// Returns the number of steps to each square, or [`Self::FAR`] where there is no way.
    pub fn distances(&self, from: Square) -> Vec<u32> {
        let mut distances = vec![Self::FAR; self.openings.len()];
        self.bring_nearer(&mut distances, from, 0);
        distances
    }

    /// Updates `distances`, now that `square` can be reached in `steps`.
    pub fn bring_nearer(&self, distances: &mut [u32], square: Square, steps: u32) {
        if distances[square] <= steps {
            return;
        }
        distances[square] = steps;
        let mut pending = std::collections::VecDeque::from([square]);
        while let Some(square) = pending.pop_front() {
            let further = distances[square] + 1;
            for (_, next) in self.neighbors(square) {
                if distances[next] > further {
                    distances[next] = further;
                    pending.push_back(next);
                }
            }
        }
    }

    /// Lists the steps of a shortest way from `from` to the square that `distances` were measured from.
    pub fn descent(&self, distances: &[u32], from: Square) -> impl Iterator<Item = (Side, Square)> {
        let nearer =
            move |square: Square| self.neighbors(square).find(|&(_, next)| distances[next] < distances[square]);
        std::iter::successors(nearer(from), move |&(_, square)| nearer(square))
    }

    /// Finds a shortest route, including its start and its goal.
    pub fn route(&self, start: Square, goal: Square) -> Option<Vec<Square>> {
        let distances = self.distances(goal);
        let steps = self.descent(&distances, start).map(|(_, square)| square);
        (distances[start] < Self::FAR).then(|| std::iter::once(start).chain(steps).collect())
    }
}
