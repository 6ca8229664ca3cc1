//! The middle line of a link.

use std::f64::consts::PI;

use kurbo::{Line, Point, Vec2};

use crate::geometry::{divided, length_of};

/// How many steps a spine takes for each unit of its length, and at least and at most in all.
const STEPS_PER_UNIT: f64 = 14.0;
const FEWEST_STEPS: f64 = 24.0;
const MOST_STEPS: f64 = 400.0;

/// Points along a wavy line, close enough together to look smooth.
#[derive(Clone)]
pub struct Spine {
    pub points: Vec<Point>,
}

impl Spine {
    /// Follows `line`, and swings out from it `swings` times by `bend` units, to each side in turn.
    pub fn new(line: Line, bend: f64, swings: f64, unit: f64) -> Self {
        let count = (STEPS_PER_UNIT * line.length() / unit).clamp(FEWEST_STEPS, MOST_STEPS) as u32;
        let across = (line.p1 - line.p0).normalize().turn_90() * bend * unit;
        let at = |t: f64| line.p0.lerp(line.p1, t) + across * libm::sin(PI * swings * t);
        Self { points: (0..=count).map(|step| at(f64::from(step) / f64::from(count))).collect() }
    }

    /// Gives the direction of the line at one of its points.
    pub fn tangent(&self, index: usize) -> Vec2 {
        let points = &self.points;
        (points[(index + 1).min(points.len() - 1)] - points[index.saturating_sub(1)]).normalize()
    }

    pub fn length(&self) -> f64 {
        length_of(&self.points)
    }

    /// Gives the direction from the first point to the first that is `distance` away from it.
    pub fn leaving(&self, distance: f64) -> Vec2 {
        let (first, last) = (self.points[0], self.points[self.points.len() - 1]);
        (self.points.iter().copied().find(|point| point.distance(first) >= distance).unwrap_or(last) - first)
            .normalize()
    }

    pub fn reversed(&self) -> Self {
        Self { points: self.points.iter().copied().rev().collect() }
    }

    pub fn scaled(&self, scale: f64) -> Self {
        Self { points: self.points.iter().map(|point| (point.to_vec2() * scale).to_point()).collect() }
    }

    /// Follows the same line in `steps` of equal length.
    pub fn divided(&self, steps: usize) -> Self {
        Self { points: divided(&self.points, steps) }
    }

    /// Gives every second point, which is enough to tell what the link covers.
    pub fn samples(&self) -> impl Iterator<Item = Point> {
        self.points.iter().copied().step_by(2)
    }
}
