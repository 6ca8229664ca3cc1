//! The shape that a maze fills.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use kurbo::{Affine, BezPath, Line, Point, Rect, Shape as _};

use crate::geometry::{Polygon, direction};

/// The edges are sorted into this many horizontal bands, so that few need be looked at for any point.
const BANDS: usize = 256;
const CIRCLE_CORNERS: u32 = 240;
/// How far from its middle a star's notches lie, where its points lie at 1. It is plump, to have room for squares.
const STAR_WAIST: f64 = 0.52;
/// The outline has a notch where it turns outward by more than the angle that has this sine.
const NOTCH_SINE: f64 = 0.6;

/// Closed lines that do not cross. Each has the inside on its right, so those round holes run counterclockwise.
#[derive(Clone, Debug)]
pub struct Silhouette {
    outlines: Vec<Polygon>,
    bounds: Rect,
    bands: Vec<Vec<Edge>>,
}

/// A straight piece of an outline.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub line: Line,
    outline: usize,
    index: usize,
}

/// A place on an outline: `share` of the way along the edge with the number `index`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub point: Point,
    outline: usize,
    index: usize,
    share: f64,
}

impl Edge {
    pub fn at(&self, share: f64) -> Spot {
        Spot { point: self.line.p0.lerp(self.line.p1, share), outline: self.outline, index: self.index, share }
    }
}

impl Silhouette {
    pub fn new(outlines: Vec<Polygon>) -> Self {
        let bounds = outlines.iter().map(Polygon::bounds).reduce(|a, b| a.union(b)).unwrap_or_default();
        let mut shape = Self { outlines: Vec::new(), bounds, bands: vec![Vec::new(); BANDS] };
        for (outline, polygon) in outlines.iter().enumerate() {
            for (index, line) in polygon.edges().enumerate() {
                for band in shape.band(line.p0.y.min(line.p1.y))..=shape.band(line.p0.y.max(line.p1.y)) {
                    shape.bands[band].push(Edge { line, outline, index });
                }
            }
        }
        Self { outlines, ..shape }
    }

    pub fn circle() -> Self {
        let corner = |index| direction(TAU * f64::from(index) / f64::from(CIRCLE_CORNERS)).to_point();
        Self::new(vec![Polygon((0..CIRCLE_CORNERS).map(corner).collect())])
    }

    pub fn star() -> Self {
        let corner = |index: u32| {
            let radius = if index.is_multiple_of(2) { 1.0 } else { STAR_WAIST };
            (radius * direction(PI * f64::from(index) / 5.0 - FRAC_PI_2)).to_point()
        };
        Self::new(vec![Polygon((0..10).map(corner).collect())])
    }

    pub fn heart() -> Self {
        let mut right = BezPath::new();
        right.move_to((0.0, 17.0));
        right.curve_to((6.0, 6.0), (14.0, 0.0), (25.0, 0.0));
        right.curve_to((39.5, 0.0), (50.0, 11.5), (50.0, 27.5));
        right.curve_to((50.0, 54.0), (22.0, 72.0), (0.0, 92.0));
        let mut corners = Polygon::of(&right).0;
        let left: Vec<_> = corners[1..corners.len() - 1].iter().rev().map(|&corner| Affine::FLIP_X * corner).collect();
        corners.extend(left);
        Self::new(vec![Polygon(corners)])
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Measures from the middle of the bounds to the furthest point.
    pub fn radius(&self) -> f64 {
        let corners = self.outlines.iter().flat_map(|outline| &outline.0);
        corners.map(|corner| corner.distance(self.bounds.center())).fold(0.0, f64::max)
    }

    pub fn area(&self) -> f64 {
        self.outlines.iter().map(|outline| outline.path().area()).sum()
    }

    /// Estimates how thick the shape's parts are. For a letter, that is the width of its strokes.
    pub fn thickness(&self) -> f64 {
        2.0 * self.area() / self.outlines.iter().flat_map(Polygon::edges).map(|edge| edge.length()).sum::<f64>()
    }

    pub(super) fn transformed(&self, transform: Affine) -> Self {
        let moved = |outline: &Polygon| Polygon(outline.0.iter().map(|&corner| transform * corner).collect());
        Self::new(self.outlines.iter().map(moved).collect())
    }

    fn band(&self, y: f64) -> usize {
        (((y - self.bounds.y0) / self.bounds.height() * BANDS as f64) as usize).min(BANDS - 1)
    }

    pub(super) fn contains(&self, point: Point) -> bool {
        let passes_on_right = |edge: &&Edge| {
            let Line { p0, p1 } = edge.line;
            (p0.y > point.y) != (p1.y > point.y) && point.x < p0.x + (p1.x - p0.x) * (point.y - p0.y) / (p1.y - p0.y)
        };
        self.bands[self.band(point.y)].iter().filter(passes_on_right).count() % 2 == 1
    }

    /// Lists the edges that may come within `reach` of a point, some of them several times.
    pub(super) fn edges_near(&self, point: Point, reach: f64) -> impl Iterator<Item = &Edge> {
        let edges = self.bands[self.band(point.y - reach)..=self.band(point.y + reach)].iter().flatten();
        edges.filter(move |edge| edge.line.bounding_box().inflate(reach, reach).contains(point))
    }

    /// Lists the sharp corners that point into the shape, such as the one at the top of a heart.
    pub(super) fn notches(&self) -> Vec<Spot> {
        let mut notches = Vec::new();
        for (outline, polygon) in self.outlines.iter().enumerate() {
            let edges: Vec<_> = polygon.edges().collect();
            for (index, &line) in edges.iter().enumerate() {
                let before = edges[(index + edges.len() - 1) % edges.len()];
                let (from, to) = ((before.p1 - before.p0).normalize(), (line.p1 - line.p0).normalize());
                if from.cross(to) < 0.0 && (from.cross(to) < -NOTCH_SINE || from.dot(to) < 0.0) {
                    notches.push(Edge { line, outline, index }.at(0.0));
                }
            }
        }
        notches
    }

    /// Lists the corners that the outline passes from one place to another, unless the way is longer than `longest`.
    pub(super) fn between(&self, from: &Spot, to: &Spot, longest: f64) -> Option<Vec<Point>> {
        let corners = &self.outlines[from.outline].0;
        if from.outline != to.outline || (from.index == to.index && from.share > to.share) {
            return None;
        }
        let (mut passed, mut length, mut last, mut index) = (Vec::new(), 0.0, from.point, from.index);
        while index != to.index && length <= longest {
            index = (index + 1) % corners.len();
            length += last.distance(corners[index]);
            last = corners[index];
            passed.push(last);
        }
        passed.retain(|corner| corner.distance(from.point).min(corner.distance(to.point)) > 1e-6);
        (length + last.distance(to.point) <= longest).then_some(passed)
    }
}
