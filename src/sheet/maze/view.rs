//! Maps a maze's squares to rectangles on a page.

use std::ops::Range;

use kurbo::{Point, Rect, Vec2};

use crate::maze::{Grid, Square};

/// A block of a maze's squares on a page: all of them on the board, or a few in a diagram.
pub struct GridView<'a> {
    pub grid: &'a Grid,
    pub columns: Range<usize>,
    pub rows: Range<usize>,
    /// The top left corner of the block.
    pub origin: Point,
    /// The side of a square, in millimetres.
    pub pitch: f64,
    /// The width of a wall, in millimetres.
    pub wall: f64,
}

impl GridView<'_> {
    /// Returns the top left corner of the square in a column and row of the whole maze.
    pub fn corner(&self, column: usize, row: usize) -> Point {
        self.origin + self.pitch * Vec2::new((column - self.columns.start) as f64, (row - self.rows.start) as f64)
    }

    pub fn bounds(&self) -> Rect {
        Rect::from_points(self.origin, self.corner(self.columns.end, self.rows.end))
    }

    pub fn rect(&self, square: Square) -> Rect {
        let (column, row) = self.grid.place(square);
        Rect::from_origin_size(self.corner(column, row), (self.pitch, self.pitch))
    }

    /// Lists the block's squares, row by row.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        self.rows.clone().flat_map(move |row| self.columns.clone().map(move |column| row * self.grid.columns + column))
    }
}
