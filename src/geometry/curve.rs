//! Straight lines and circular arcs. kurbo has both, but its arcs differ in the last digit between platforms.

use std::f64::consts::{FRAC_PI_2, TAU};

use kurbo::{BezPath, Point, Rect, Vec2};

use super::direction;

/// Up to this radius, in millimetres, one cubic follows a quarter circle within 0.01 mm. Larger arcs take two.
const MAX_SINGLE_CUBIC_RADIUS: f64 = 35.0;

#[derive(Clone, Copy, Debug)]
pub enum Curve {
    Straight(Point, Point),
    Arc { center: Point, radius: f64, from: f64, sweep: f64 },
}

impl Curve {
    /// Returns the point at `t`, which runs from 0 to 1.
    pub fn at(&self, t: f64) -> Point {
        match *self {
            Self::Straight(from, to) => from.lerp(to, t),
            Self::Arc { center, radius, from, sweep } => center + radius * direction(from + sweep * t),
        }
    }

    pub fn length(&self) -> f64 {
        match *self {
            Self::Straight(from, to) => from.distance(to),
            Self::Arc { radius, sweep, .. } => radius * sweep.abs(),
        }
    }

    /// Draws the part from `t0` to `t1`, which may run backward. A line bridges any gap from the end of the path.
    pub fn draw(&self, t0: f64, t1: f64, path: &mut BezPath) {
        go_to(self.at(t0), path);
        if self.length() * (t1 - t0).abs() < 1e-6 {
            return;
        }
        let Self::Arc { center, radius, from, sweep } = *self else { return path.line_to(self.at(t1)) };
        let longest = if radius < MAX_SINGLE_CUBIC_RADIUS { FRAC_PI_2 } else { FRAC_PI_2 / 2.0 };
        let pieces = ((sweep * (t1 - t0)).abs() / longest - 1e-9).ceil().max(1.0);
        let step = sweep * (t1 - t0) / pieces;
        let handle = 4.0 / 3.0 * libm::tan(step / 4.0);
        for piece in 0..pieces as usize {
            let angle = from + sweep * t0 + step * piece as f64;
            let (a, b) = (radius * direction(angle), radius * direction(angle + step));
            path.curve_to(center + a + handle * a.turn_90(), center + b - handle * b.turn_90(), center + b);
        }
    }
}

/// Begins a path at a point, or leads a line there unless the path has reached it already.
pub fn go_to(point: Point, path: &mut BezPath) {
    match path.current_position() {
        None => path.move_to(point),
        Some(pen) if pen.distance(point) > 1e-6 => path.line_to(point),
        Some(_) => {}
    }
}

/// Measures the straight lines through points.
pub fn length_of(line: &[Point]) -> f64 {
    line.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}

/// Finds the `steps + 1` points that divide those lines into steps of equal length.
pub fn divided(line: &[Point], steps: usize) -> Vec<Point> {
    let pitch = length_of(line) / steps as f64;
    let (mut points, mut walked) = (vec![line[0]], 0.0);
    for pair in line.windows(2) {
        let length = pair[0].distance(pair[1]);
        while points.len() < steps && pitch * (points.len() as f64) < walked + length {
            points.push(pair[0].lerp(pair[1], (pitch * points.len() as f64 - walked) / length));
        }
        walked += length;
    }
    points.resize(steps + 1, line[line.len() - 1]);
    points
}

/// Draws straight lines through points.
pub fn polyline(points: impl IntoIterator<Item = impl Into<Point>>) -> BezPath {
    let mut path = BezPath::new();
    for (index, point) in points.into_iter().enumerate() {
        if index == 0 { path.move_to(point) } else { path.line_to(point) }
    }
    path
}

pub fn circle(center: Point, radius: f64) -> BezPath {
    let mut path = BezPath::new();
    Curve::Arc { center, radius, from: 0.0, sweep: TAU }.draw(0.0, 1.0, &mut path);
    path.close_path();
    path
}

/// Draws a rectangle with round corners, clockwise.
pub fn rounded(rect: Rect, radius: f64) -> BezPath {
    let radius = radius.min(rect.width() / 2.0).min(rect.height() / 2.0).max(0.0);
    let reach = Vec2::new(rect.width() / 2.0 - radius, rect.height() / 2.0 - radius);
    let mut path = BezPath::new();
    for (quarter, (x, y)) in [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)].into_iter().enumerate() {
        let center = rect.center() + Vec2::new(x * reach.x, y * reach.y);
        Curve::Arc { center, radius, from: quarter as f64 * FRAC_PI_2, sweep: FRAC_PI_2 }.draw(0.0, 1.0, &mut path);
    }
    path.close_path();
    path
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use kurbo::Shape;

    use super::*;

    #[test]
    fn areas_match_their_closed_forms() {
        assert!((circle(Point::new(3.0, 4.0), 100.0).area() / (PI * 1e4) - 1.0).abs() < 1e-5);
        let corners = (4.0 - PI) * 25.0;
        assert!((rounded(Rect::new(0.0, 0.0, 40.0, 20.0), 5.0).area() - (800.0 - corners)).abs() < 0.05);
    }
}
