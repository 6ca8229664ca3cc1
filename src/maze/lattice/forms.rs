//! The three forms of grid.

use std::f64::consts::{FRAC_PI_2, TAU};

use kurbo::{Point, Size};

use super::Lattice;
use crate::geometry::direction;
use crate::maze::Silhouette;

/// The distance between rows of hexagons: half the root of three.
const HEX_ROW: f64 = 0.866_025_403_784_438_6;
/// The squares round the middle of a round grid. Every ring has a multiple, so four players can have equal places.
const FIRST_RING: usize = 8;
/// A ring has twice the squares of the last as soon as they would be this wide.
const NARROWEST_IN_RING: f64 = 0.97;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    #[default]
    Square,
    /// Hexagons that stand on a corner. Every second row is moved half a hexagon to the right.
    Hex,
    /// Rings round one square in the middle.
    Round,
}

impl Form {
    /// Returns how many columns and rows a shape spans, if each is one unit of its own. For rings, both are its radius.
    pub fn span(self, shape: &Silhouette) -> Size {
        let size = shape.bounds().size();
        match self {
            Self::Square => size,
            Self::Hex => Size::new(size.width, size.height / HEX_ROW),
            Self::Round => Size::new(shape.radius(), shape.radius()),
        }
    }
}

impl Lattice {
    /// Makes a whole grid. A round one has `columns` rings, of which the middle is the first, and takes no `rows`.
    pub fn new(form: Form, columns: usize, rows: usize) -> Self {
        match form {
            Form::Square => squares(columns, rows),
            Form::Hex => hexagons(columns, rows),
            Form::Round => rings(columns),
        }
        .linked()
    }

    /// Returns the point that a shape is centred on. The grid is the same to the left and to the right of it.
    pub(super) fn middle(&self) -> Point {
        let (columns, rows) = (self.columns as f64, self.rows as f64);
        match self.form {
            Form::Square => Point::new(columns / 2.0, rows / 2.0),
            Form::Hex => Point::new(columns / 2.0, (rows + 1.0 / 3.0) * HEX_ROW / 2.0),
            Form::Round => Point::ZERO,
        }
    }
}

/// Lists the places of a rectangle in reading order.
fn places(columns: usize, rows: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| (column, row)))
}

fn squares(columns: usize, rows: usize) -> Lattice {
    let points = places(columns + 1, rows + 1).map(|(x, y)| Point::new(x as f64, y as f64)).collect();
    let mut lattice = Lattice::empty(Form::Square, columns, rows, points);
    for (column, row) in places(columns, rows) {
        let (top, bottom) = (row * (columns + 1) + column, (row + 1) * (columns + 1) + column);
        lattice.add((column, row), [top, top + 1, bottom + 1, bottom]);
    }
    lattice
}

/// The corners lie on zigzag lines between the rows, half a hexagon apart.
fn hexagons(columns: usize, rows: usize) -> Lattice {
    let in_line = 2 * columns + 2;
    let point = |(index, line): (usize, usize)| {
        let dip = if (index + line).is_multiple_of(2) { 1.0 / 3.0 } else { 0.0 };
        Point::new(index as f64 / 2.0, (line as f64 + dip) * HEX_ROW)
    };
    let mut lattice = Lattice::empty(Form::Hex, columns, rows, places(in_line, rows + 1).map(point).collect());
    for (column, row) in places(columns, rows) {
        let top = row * in_line + 2 * column + row % 2;
        let bottom = top + in_line;
        lattice.add((column, row), [top, top + 1, top + 2, bottom + 2, bottom + 1, bottom]);
    }
    lattice
}

fn rings(count: usize) -> Lattice {
    let mut sizes = vec![1, FIRST_RING];
    for ring in 2..count {
        let doubled = 2 * sizes[ring - 1];
        let has_room = TAU * (ring as f64 + 0.5) / doubled as f64 >= NARROWEST_IN_RING;
        sizes.push(if has_room { doubled } else { sizes[ring - 1] });
    }
    // The circle round each ring has a corner for each square of the next.
    let on_circle = |ring: usize| sizes[(ring + 1).min(count - 1)];
    let (mut points, mut firsts) = (Vec::new(), Vec::new());
    for ring in 0..count {
        firsts.push(points.len());
        let angles = (0..on_circle(ring)).map(|index| TAU * index as f64 / on_circle(ring) as f64 - FRAC_PI_2);
        points.extend(angles.map(|angle| ((ring + 1) as f64 * direction(angle)).to_point()));
    }
    let corner = |ring: usize, index: usize| firsts[ring] + index % on_circle(ring);
    let mut lattice = Lattice::empty(Form::Round, count, sizes[count - 1], points);
    lattice.add((0, 0), 0..FIRST_RING);
    for (ring, &size) in sizes.iter().enumerate().skip(1) {
        let outer_sides = on_circle(ring) / size;
        for index in 0..size {
            let outer = (0..=outer_sides).map(|step| corner(ring, index * outer_sides + step));
            lattice.add((ring, index), outer.chain([corner(ring - 1, index + 1), corner(ring - 1, index)]));
        }
    }
    lattice
}
