//! Maps a maze's squares to places on a page.

use kurbo::{BezPath, Point, Rect};

use crate::geometry::{Disc, Polygon};
use crate::maze::{Grid, Side, Square};
use crate::sheet::board::Placed;

/// What a maze hides of the backdrop is told by an outline with about this many corners at most.
const ROUGH_CORNERS: usize = 150;

/// A maze at some size and place: on the board, or in a diagram.
pub struct GridView<'a> {
    pub grid: &'a Grid,
    /// Where the grid's own origin lies.
    pub origin: Point,
    /// The distance from one square to the next, in millimetres.
    pub pitch: f64,
    /// The width of a wall, in millimetres.
    pub wall: f64,
}

impl<'a> GridView<'a> {
    /// Makes a view in which the maze's middle lies at `center`.
    pub fn centered(grid: &'a Grid, center: Point, pitch: f64, wall: f64) -> Self {
        Self { grid, origin: center - pitch * grid.bounds().center().to_vec2(), pitch, wall }
    }

    /// Returns where a point of the grid lies on the page.
    pub fn point(&self, point: Point) -> Point {
        self.origin + self.pitch * point.to_vec2()
    }

    fn polygon(&self, polygon: Polygon) -> Polygon {
        Polygon(polygon.0.into_iter().map(|corner| self.point(corner)).collect())
    }

    pub fn bounds(&self) -> Rect {
        let Rect { x0, y0, x1, y1 } = self.grid.bounds();
        Rect::from_points(self.point(Point::new(x0, y0)), self.point(Point::new(x1, y1)))
    }

    pub fn center(&self, square: Square) -> Point {
        self.point(self.grid.center(square))
    }

    pub fn outline(&self, square: Square) -> Polygon {
        self.polygon(self.grid.outline(square))
    }

    /// Returns the box round a square. In a rectangle of squares, that is the square itself.
    pub fn rect(&self, square: Square) -> Rect {
        self.outline(square).bounds()
    }

    /// Finds the largest disc in a square, as if its walls had no width.
    pub fn disc(&self, square: Square) -> Disc {
        self.outline(square).largest_disc_near(self.center(square))
    }

    /// Returns the middle of a side.
    pub fn gate(&self, square: Square, side: Side) -> Point {
        self.point(self.grid.gate(square, side).0)
    }

    /// Returns the line round the maze, and then those round its holes.
    pub fn rims(&self) -> Vec<Polygon> {
        self.grid.rims().iter().map(|rim| self.polygon(self.grid.line_of(rim))).collect()
    }

    /// Returns the area that the squares cover.
    pub fn area(&self) -> BezPath {
        self.rims().iter().flat_map(Polygon::path).collect()
    }

    /// Returns the line round the maze with few corners, so that distances from it are quick to measure.
    pub fn rough_rim(&self) -> Polygon {
        if self.grid.is_rectangle() {
            return Polygon::rectangle(self.bounds());
        }
        let rim = self.rims().swap_remove(0).0;
        Polygon(rim.iter().copied().step_by(rim.len().div_ceil(ROUGH_CORNERS)).collect())
    }

    pub fn places(&self) -> Vec<Placed> {
        self.grid
            .squares()
            .map(|square| Placed { center: self.center(square), outline: self.outline(square) })
            .collect()
    }
}
