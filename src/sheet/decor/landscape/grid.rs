//! Values on a coarse grid over the sheet: how far a point is from the board, or how deep the water is.

use std::collections::BTreeMap;
use std::f64::consts::SQRT_2;

use kurbo::{BezPath, Point, Rect, Vec2};

use crate::geometry::{Polygon, lesser};
use crate::sheet::decor::smooth_loop;

/// A distance that is greater than any on a sheet.
const FAR: f64 = 1e6;

/// Where the nodes of a grid lie.
#[derive(Clone, Copy)]
pub struct Lattice {
    origin: Point,
    pub step: f64,
    pub columns: usize,
    pub rows: usize,
}

impl Lattice {
    /// Covers `area` with two nodes to spare. One node lies on `anchor`, so that bleed moves none of them.
    pub fn covering(area: Rect, anchor: Point, step: f64) -> Self {
        let before = ((anchor - area.origin()) / step).ceil() + Vec2::new(2.0, 2.0);
        let origin = anchor - before * step;
        let count = |length: f64| (length / step).ceil() as usize + 3;
        Self { origin, step, columns: count(area.x1 - origin.x), rows: count(area.y1 - origin.y) }
    }

    pub fn count(self) -> usize {
        self.columns * self.rows
    }

    pub fn point(self, index: usize) -> Point {
        let (column, row) = (index % self.columns, index / self.columns);
        Point::new(self.origin.x + self.step * column as f64, self.origin.y + self.step * row as f64)
    }

    /// Finds the node that is nearest to a point.
    pub fn nearest(self, point: Point) -> usize {
        let along = |offset: f64, count: usize| ((offset / self.step + 0.5) as usize).min(count - 1);
        along(point.y - self.origin.y, self.rows) * self.columns + along(point.x - self.origin.x, self.columns)
    }

    /// Finds the node that lies some columns and rows from another.
    pub fn beside(self, index: usize, across: isize, down: isize) -> Option<usize> {
        let column = (index % self.columns).checked_add_signed(across).filter(|column| *column < self.columns)?;
        let row = (index / self.columns).checked_add_signed(down).filter(|row| *row < self.rows)?;
        Some(row * self.columns + column)
    }

    /// Counts the columns that lie left of `x`.
    fn columns_before(self, x: f64) -> usize {
        (((x - self.origin.x) / self.step).ceil() as usize).min(self.columns)
    }

    fn rows_before(self, y: f64) -> usize {
        (((y - self.origin.y) / self.step).ceil() as usize).min(self.rows)
    }
}

#[derive(Clone)]
pub struct Grid {
    pub lattice: Lattice,
    pub values: Vec<f64>,
}

impl Grid {
    pub fn new(lattice: Lattice, value: impl Fn(usize, Point) -> f64) -> Self {
        Self { lattice, values: (0..lattice.count()).map(|index| value(index, lattice.point(index))).collect() }
    }

    /// Measures the distance from each node to the nearest of some polygons. It is 0 inside them.
    pub fn distances<'a>(lattice: Lattice, polygons: impl IntoIterator<Item = &'a Polygon>) -> Self {
        let mut grid = Self { lattice, values: vec![FAR; lattice.count()] };
        for polygon in polygons {
            grid.clear_inside(polygon);
        }
        grid.spread();
        grid
    }

    fn clear_inside(&mut self, polygon: &Polygon) {
        let lattice = self.lattice;
        let mut crossings: BTreeMap<usize, Vec<f64>> = BTreeMap::new();
        for edge in polygon.edges() {
            let (from, to) = (edge.p0, edge.p1);
            for row in lattice.rows_before(from.y.min(to.y))..lattice.rows_before(from.y.max(to.y)) {
                let y = lattice.point(row * lattice.columns).y;
                crossings.entry(row).or_default().push(from.lerp(to, (y - from.y) / (to.y - from.y)).x);
            }
            // The outline is traced too, since a thin part may lie between the nodes.
            let count = (2.0 * edge.length() / lattice.step).ceil().max(1.0);
            for index in 0..count as u32 {
                self.values[lattice.nearest(from.lerp(to, f64::from(index) / count))] = 0.0;
            }
        }
        for (row, mut xs) in crossings {
            xs.sort_by(f64::total_cmp);
            let row = &mut self.values[row * lattice.columns..];
            for pair in xs.chunks_exact(2) {
                row[lattice.columns_before(pair[0])..lattice.columns_before(pair[1])].fill(0.0);
            }
        }
    }

    /// Carries distances from node to node: down the grid, and then up it, which is down the reversed grid.
    fn spread(&mut self) {
        let Lattice { step, columns, rows, .. } = self.lattice;
        let carry = |to: &mut [f64], from: &[f64], distance: f64| {
            to.iter_mut().zip(from).for_each(|(value, other)| *value = lesser(*value, other + distance));
        };
        for _ in 0..2 {
            for row in 1..rows {
                let (above, row) = self.values[(row - 1) * columns..(row + 1) * columns].split_at_mut(columns);
                carry(row, above, step);
                carry(row, &above[1..], SQRT_2 * step);
                carry(&mut row[1..], above, SQRT_2 * step);
                let mut left = FAR;
                for value in row {
                    *value = lesser(*value, left + step);
                    left = *value;
                }
            }
            self.values.reverse();
        }
    }

    /// Evens each node out with its neighbours.
    pub fn blurred(mut self) -> Self {
        for stride in [1, self.lattice.columns, 1, self.lattice.columns] {
            let before = self.values.clone();
            for index in stride..before.len() - stride {
                let column = index % self.lattice.columns;
                if column > 0 && column + 1 < self.lattice.columns {
                    self.values[index] = (before[index - stride] + before[index] + before[index + stride]) / 3.0;
                }
            }
        }
        self
    }

    pub fn at(&self, point: Point) -> f64 {
        self.values[self.lattice.nearest(point)]
    }

    /// Outlines the parts where the value is above `level`. Holes run the other way round.
    pub fn outline(&self, level: f64) -> BezPath {
        let Lattice { columns, rows, .. } = self.lattice;
        // The outermost nodes count as low, so that every line is closed.
        let is_inner =
            |index: usize| (1..columns - 1).contains(&(index % columns)) && (1..rows - 1).contains(&(index / columns));
        let is_high: Vec<_> =
            self.values.iter().enumerate().map(|(index, value)| *value > level && is_inner(index)).collect();
        // A crossing is a high node and a low one beside it. Each leads to the next one in its cell.
        let mut next = BTreeMap::new();
        for first in (0..(rows - 1) * columns).filter(|index| index % columns + 1 < columns) {
            let corners = [first, first + 1, first + 1 + columns, first + columns];
            let corner = |index: usize| corners[index % 4];
            for side in 0..4 {
                if is_high[corner(side)] && !is_high[corner(side + 1)] {
                    let last_low = (side + 1..side + 4).find(|&low| is_high[corner(low + 1)]).unwrap_or(side);
                    next.insert((corner(side), corner(side + 1)), (corner(last_low + 1), corner(last_low)));
                }
            }
        }
        let mut path = BezPath::new();
        while let Some((&start, _)) = next.first_key_value() {
            let crossings = std::iter::successors(Some(start), |crossing| next.remove(crossing)).skip(1);
            let points: Vec<_> = crossings.map(|crossing| self.between(crossing, level)).collect();
            if points.len() >= 12 {
                path.extend(smooth_loop(&points.into_iter().step_by(2).collect::<Vec<_>>()));
            }
        }
        path
    }

    fn between(&self, (high, low): (usize, usize), level: f64) -> Point {
        let share = if self.values[low] > level {
            1.0
        } else {
            (self.values[high] - level) / (self.values[high] - self.values[low])
        };
        self.lattice.point(high).lerp(self.lattice.point(low), share)
    }

    /// Makes a mask of the nodes whose value passes a test.
    pub fn mask(&self, is_set: impl Fn(f64) -> bool) -> Mask {
        let width = self.lattice.columns + 1;
        let mut sums = vec![0; width * (self.lattice.rows + 1)];
        for (row, values) in self.values.chunks(self.lattice.columns).enumerate() {
            let mut in_row = 0;
            for (column, value) in values.iter().enumerate() {
                in_row += u32::from(is_set(*value));
                sums[(row + 1) * width + column + 1] = sums[row * width + column + 1] + in_row;
            }
        }
        Mask { lattice: self.lattice, sums }
    }
}

/// A set of nodes that can tell in one step whether a box holds any of them.
pub struct Mask {
    lattice: Lattice,
    /// For each node, how many of the set lie above and to the left of it.
    sums: Vec<u32>,
}

impl Mask {
    /// Tells whether a node of the set lies in a box, or within half a step of it.
    pub fn touches(&self, rect: Rect) -> bool {
        let (lattice, rect) = (self.lattice, rect.inset(self.lattice.step / 2.0));
        let sum = |x, y| self.sums[lattice.rows_before(y) * (lattice.columns + 1) + lattice.columns_before(x)];
        sum(rect.x1, rect.y1) + sum(rect.x0, rect.y0) > sum(rect.x0, rect.y1) + sum(rect.x1, rect.y0)
    }
}

#[cfg(test)]
mod tests {
    use kurbo::Shape as _;

    use super::*;

    fn round_a_box() -> Grid {
        let lattice = Lattice::covering(Rect::new(0.0, 0.0, 100.0, 80.0), Point::ZERO, 1.0);
        Grid::distances(lattice, [&Polygon::rectangle(Rect::new(30.0, 30.0, 70.0, 50.0))])
    }

    #[test]
    fn distances_and_masks_agree_with_the_box_they_are_round() {
        let grid = round_a_box();
        assert_eq!([(50.0, 40.0), (50.0, 20.0), (85.0, 40.0)].map(|point| grid.at(point.into())), [0.0, 10.0, 15.0]);
        let mask = grid.mask(|distance| distance == 0.0);
        assert!(mask.touches(Rect::new(0.0, 0.0, 30.2, 30.2)) && mask.touches(Rect::new(40.1, 40.1, 40.2, 40.2)));
        assert!(!mask.touches(Rect::new(0.0, 0.0, 29.0, 80.0)));
    }

    #[test]
    fn an_outline_has_its_hole_where_the_values_are_low() {
        let outline = round_a_box().outline(5.0);
        assert!(outline.contains(Point::new(50.0, 23.0)) && outline.contains(Point::new(1.0, 1.0)));
        assert!(!outline.contains(Point::new(50.0, 27.0)) && !outline.contains(Point::new(50.0, 40.0)));
    }
}
