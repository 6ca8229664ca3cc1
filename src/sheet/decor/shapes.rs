//! Outlines that several styles share.

use std::f64::consts::{FRAC_PI_2, PI};

use kurbo::{BezPath, Point};

use crate::geometry::{Polygon, direction};

/// Draws a star with one point straight up. The notches between its points lie at `waist` times the radius.
pub fn star(center: Point, radius: f64, points: u32, waist: f64) -> BezPath {
    let corner = |index: u32| {
        let distance = if index.is_multiple_of(2) { radius } else { radius * waist };
        center + distance * direction(PI * f64::from(index) / f64::from(points) - FRAC_PI_2)
    };
    Polygon((0..2 * points).map(corner).collect()).path()
}

/// Draws a wave that begins at `from` and runs right for `halves` half periods. It rises first if `height` is positive.
pub fn wave(from: Point, half_period: f64, height: f64, halves: usize) -> BezPath {
    // A cubic curve reaches three quarters of the way to its control points.
    let control_height = 4.0 / 3.0 * height;
    let mut path = BezPath::new();
    path.move_to(from);
    for half in 0..halves {
        let x = from.x + half_period * half as f64;
        let y = if half % 2 == 0 { from.y - control_height } else { from.y + control_height };
        // These control points make the curve close to a sine.
        path.curve_to((x + 0.38 * half_period, y), (x + 0.62 * half_period, y), (x + half_period, from.y));
    }
    path
}

/// Draws an ivy leaf that grows from the origin along the x axis, and is 1 long.
pub fn ivy_leaf() -> BezPath {
    let mut leaf = BezPath::new();
    leaf.move_to((0.12, 0.0));
    leaf.quad_to((-0.02, -0.3), (0.3, -0.52));
    leaf.quad_to((0.42, -0.36), (0.48, -0.22));
    leaf.quad_to((0.76, -0.22), (1.0, 0.0));
    leaf.quad_to((0.76, 0.22), (0.48, 0.22));
    leaf.quad_to((0.42, 0.36), (0.3, 0.52));
    leaf.quad_to((-0.02, 0.3), (0.12, 0.0));
    leaf.close_path();
    leaf
}

/// Draws the outline of a flower round the origin, with one petal straight up.
pub fn rosette(radius: f64, petals: u32) -> BezPath {
    // Points are polar: the distance is in radii, and the angle is in petals.
    let at = |distance: f64, angle: f64| {
        Point::ZERO + radius * distance * direction(2.0 * PI * angle / f64::from(petals) - FRAC_PI_2)
    };
    let mut path = BezPath::new();
    path.move_to(at(0.42, -0.5));
    for petal in (0..petals).map(f64::from) {
        path.curve_to(at(1.36, petal - 0.42), at(1.36, petal + 0.42), at(0.42, petal + 0.5));
    }
    path.close_path();
    path
}

/// Draws a closed curve that runs through the middles between neighbouring points.
pub fn smooth_loop(points: &[Point]) -> BezPath {
    let mut path = BezPath::new();
    let (Some(first), Some(last)) = (points.first(), points.last()) else { return path };
    path.move_to(last.midpoint(*first));
    for (point, next) in points.iter().zip(points.iter().cycle().skip(1)) {
        path.quad_to(*point, point.midpoint(*next));
    }
    path.close_path();
    path
}
