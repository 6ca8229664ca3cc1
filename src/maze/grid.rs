//! Squares in rows and columns, and the walls between them.

use super::grid_id;

/// A square's index, counted from 0 in reading order.
pub type Square = usize;

/// One of the four sides of a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Up,
    Right,
    Down,
    Left,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    #[inline]
    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    #[inline]
    fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// A rectangle of squares that records which walls between them are open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    pub columns: usize,
    pub rows: usize,
    /// For each square, one bit for each side that is open.
    openings: Vec<u8>,
}

impl Grid {
    /// The distance to a square that cannot be reached. Several can be added without overflow.
    pub const FAR: u32 = 1 << 24;

    /// Creates a grid with every wall standing.
    pub fn walled(columns: usize, rows: usize) -> Self {
        Self { columns, rows, openings: vec![0; columns * rows] }
    }

    pub fn squares(&self) -> std::ops::Range<Square> {
        0..self.openings.len()
    }

    /// Returns a square's column and row, counted from 0.
    pub fn place(&self, square: Square) -> (usize, usize) {
        (square % self.columns, square / self.columns)
    }

    /// Returns a square's printed name, such as `B7`.
    pub fn id(&self, square: Square) -> String {
        let (column, row) = self.place(square);
        grid_id(column as u16, row as u16)
    }

    /// Returns the adjacent square. The caller must know that there is one.
    #[inline]
    fn step(&self, square: Square, side: Side) -> Square {
        match side {
            Side::Up => square - self.columns,
            Side::Right => square + 1,
            Side::Down => square + self.columns,
            Side::Left => square - 1,
        }
    }

    /// Returns the adjacent square on one side, ignoring walls, or `None` at the edge of the grid.
    #[inline]
    pub fn beside(&self, square: Square, side: Side) -> Option<Square> {
        let is_inside = match side {
            Side::Up => square >= self.columns,
            Side::Right => !(square + 1).is_multiple_of(self.columns),
            Side::Down => square + self.columns < self.openings.len(),
            Side::Left => !square.is_multiple_of(self.columns),
        };
        is_inside.then(|| self.step(square, side))
    }

    /// Lists the adjacent squares, ignoring walls.
    #[inline]
    pub fn around(&self, square: Square) -> impl Iterator<Item = (Side, Square)> {
        Side::ALL.into_iter().filter_map(move |side| Some((side, self.beside(square, side)?)))
    }

    /// Lists the adjacent squares that are not behind a wall.
    #[inline]
    pub fn neighbors(&self, square: Square) -> impl Iterator<Item = (Side, Square)> {
        Side::ALL
            .into_iter()
            .filter(move |&side| self.is_open(square, side))
            .map(move |side| (side, self.step(square, side)))
    }

    #[inline]
    pub fn is_open(&self, square: Square, side: Side) -> bool {
        self.openings[square] & side.bit() != 0
    }

    /// Opens or closes the wall on one side of a square. Does nothing to the outer wall.
    pub fn set_open(&mut self, square: Square, side: Side, is_open: bool) {
        let Some(other) = self.beside(square, side) else { return };
        for (square, bit) in [(square, side.bit()), (other, side.opposite().bit())] {
            if is_open {
                self.openings[square] |= bit;
            } else {
                self.openings[square] &= !bit;
            }
        }
    }

    /// Lists each standing inner wall once, as a square, its right or lower side, and the square behind it.
    pub fn walls(&self) -> impl Iterator<Item = (Square, Side, Square)> {
        let wall = |(square, side)| Some((square, side, self.beside(square, side)?));
        let sides = self.squares().flat_map(|square| [(square, Side::Right), (square, Side::Down)]);
        sides.filter(|&(square, side)| !self.is_open(square, side)).filter_map(wall)
    }

    /// Counts a square's open sides.
    pub fn exits(&self, square: Square) -> u32 {
        self.openings[square].count_ones()
    }

    /// Counts the steps between two squares as if there were no walls.
    pub fn unwalled_distance(&self, one: Square, other: Square) -> u32 {
        let (one, other) = (self.place(one), self.place(other));
        (one.0.abs_diff(other.0) + one.1.abs_diff(other.1)) as u32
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
            for (_, next) in self.neighbors(square) {
                if distances[next] > distances[square] + 1 {
                    distances[next] = distances[square] + 1;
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
