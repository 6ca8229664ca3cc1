//! The centre line of a stretch of road.

use kurbo::{BezPath, CubicBez, Line, ParamCurve, Point, Vec2};

use crate::geometry::curve::go_to;

/// How many points a smoothed line has for each that it was given.
const REFINEMENT: usize = 4;
/// A wall takes one cubic for each stretch of this many band widths.
const CUBIC_LENGTH: f64 = 0.6;
/// One that strays by more than this many millimetres is halved, down to this length.
const TOLERANCE: f64 = 0.02;
const SHORTEST_CUBIC: f64 = 0.1;

/// A wall turns a corner if the cosine of half its turn is below this.
const CORNER_COSINE: f64 = 0.97;

/// A line through many points, measured along its length.
#[derive(Clone, Debug)]
pub struct Rail {
    points: Vec<Point>,
    /// How far along the line each point lies.
    distances: Vec<f64>,
}

/// A point on a wall, and the unit vector along the wall there.
#[derive(Clone, Copy)]
pub struct Post {
    pub at: Point,
    pub along: Vec2,
}

impl Rail {
    /// Joins two or more points with straight lines.
    pub fn through(mut points: Vec<Point>) -> Self {
        points.dedup_by(|a, b| a.distance_squared(*b) < 1e-12);
        if let [only] = points[..] {
            points.push(only + Vec2::new(1e-6, 0.0));
        }
        let mut distances = vec![0.0];
        for pair in points.windows(2) {
            distances.push(distances[distances.len() - 1] + pair[0].distance(pair[1]));
        }
        Self { points, distances }
    }

    /// Makes a smooth curve, a B-spline, from the first of evenly spaced points to the last.
    pub fn smooth(points: &[Point]) -> Self {
        let last = points.len() - 1;
        let (before, after) = (points[1].lerp(points[0], 2.0), points[last - 1].lerp(points[last], 2.0));
        let padded = [&[before], points, &[after]].concat();
        let mut fine = Vec::new();
        for four in padded.windows(4) {
            for step in 0..REFINEMENT {
                let t = step as f64 / REFINEMENT as f64;
                let (outer, inner) = (|t: f64| t * t * t, |t: f64| 4.0 - 6.0 * t * t + 3.0 * t * t * t);
                let weights = [outer(1.0 - t), inner(t), inner(1.0 - t), outer(t)];
                let sum: Vec2 = four.iter().zip(weights).map(|(point, weight)| point.to_vec2() * weight).sum();
                fine.push((sum / 6.0).to_point());
            }
        }
        fine.push(points[last]);
        Self::through(fine)
    }

    pub fn points(&self) -> &[Point] {
        &self.points
    }

    pub fn length(&self) -> f64 {
        self.distances[self.distances.len() - 1]
    }

    /// Gives the index of the point that ends the piece at `distance`, and how far through that piece it is.
    fn locate(&self, distance: f64) -> (usize, f64) {
        let end = self.distances.partition_point(|&passed| passed < distance).clamp(1, self.points.len() - 1);
        let (from, to) = (self.distances[end - 1], self.distances[end]);
        (end, ((distance - from) / (to - from)).clamp(0.0, 1.0))
    }

    pub fn at(&self, distance: f64) -> Point {
        let (end, share) = self.locate(distance);
        self.points[end - 1].lerp(self.points[end], share)
    }

    /// Gives the unit vector along the line. It turns evenly from one point to the next.
    pub fn heading(&self, distance: f64) -> Vec2 {
        let (end, share) = self.locate(distance);
        let last = self.points.len() - 1;
        let is_closed = last > 2 && self.points[0].distance_squared(self.points[last]) < 1e-12;
        let at = |index: usize| {
            let (before, after) = match index {
                _ if is_closed && (index == 0 || index == last) => (last - 1, 1),
                _ => (index.saturating_sub(1), last.min(index + 1)),
            };
            self.points[after] - self.points[before]
        };
        let heading = at(end - 1).lerp(at(end), share);
        // Where the line doubles back on itself, the two sides cancel.
        if heading.hypot2() > 0.0 { heading.normalize() } else { (self.points[end] - self.points[end - 1]).normalize() }
    }

    /// Measures how sharply the line bends over a stretch of `span`: one over the radius.
    pub fn bend(&self, distance: f64, span: f64) -> f64 {
        (self.heading(distance + span / 2.0) - self.heading(distance - span / 2.0)).length() / span
    }

    /// Gives `pieces + 1` evenly spaced points from `from` to `to`.
    pub fn spaced(&self, from: f64, to: f64, pieces: usize) -> Vec<Point> {
        (0..=pieces).map(|piece| self.at(from + (to - from) * piece as f64 / pieces as f64)).collect()
    }

    /// Gives the point that lies `aside` to the right of the line.
    pub fn beside(&self, distance: f64, aside: f64) -> Point {
        self.at(distance) + self.heading(distance).turn_90() * aside
    }

    /// Gives the line across a band, from its left wall to its right.
    pub fn gate(&self, distance: f64, band: f64) -> Line {
        Line::new(self.beside(distance, -band / 2.0), self.beside(distance, band / 2.0))
    }

    /// Draws the wall that is on the left of someone who walks from `from` to `to`, which may be backward.
    pub fn wall(&self, from: f64, to: f64, band: f64, path: &mut BezPath) {
        let way = if to < from { -1.0 } else { 1.0 };
        let post =
            |distance: f64| Post { at: self.beside(distance, -way * band / 2.0), along: self.heading(distance) * way };
        let pieces = ((to - from).abs() / (CUBIC_LENGTH * band) - 1e-6).ceil() as usize;
        let mut ends: Vec<f64> =
            (1..=pieces).rev().map(|piece| from + (to - from) * piece as f64 / pieces as f64).collect();
        let (mut passed, mut last) = (from, post(from));
        go_to(last.at, path);
        while let Some(&end) = ends.last() {
            let (curve, halfway) = (last.curve(post(end)), passed.midpoint(end));
            let (middle, wanted) = (curve.eval(0.5), post(halfway));
            // Where a straight meets an arc, one cubic cannot follow both.
            if (middle - wanted.at).cross(wanted.along).abs() > TOLERANCE
                && (end - passed).abs() > SHORTEST_CUBIC * band
            {
                ends.push(halfway);
            } else {
                path.curve_to(curve.p1, curve.p2, curve.p3);
                (passed, last) = (end, post(end));
                ends.pop();
            }
        }
    }
}

impl Post {
    pub fn curve_to(self, next: Self, path: &mut BezPath) {
        let curve = self.curve(next);
        path.curve_to(curve.p1, curve.p2, curve.p3);
    }

    /// Makes a curve to the next post that is as near to a circular arc as their headings allow.
    fn curve(self, next: Self) -> CubicBez {
        let half_turn_cosine = (self.along + next.along).length() / 2.0;
        let handle = self.at.distance(next.at) / (1.5 * (1.0 + half_turn_cosine));
        // Where the two headings cross nearer to one post, its handle is the shorter.
        let chord = next.at - self.at;
        let [first, second] = [chord.cross(next.along), self.along.cross(chord)];
        let is_corner = first * second > 0.0 && half_turn_cosine < CORNER_COSINE;
        let share = if is_corner { first / (first + second) } else { 0.5 };
        let handles = [share, 1.0 - share].map(|share| 2.0 * share * handle);
        CubicBez::new(self.at, self.at + self.along * handles[0], next.at - next.along * handles[1], next.at)
    }
}
