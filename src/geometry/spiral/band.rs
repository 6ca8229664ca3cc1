//! The band between a spiral's walls.
//!
//! It begins at the bottom left of a landscape area and runs counterclockwise. Side `k` lies
//! `k / 4` bands in from the edge, and corner `k` joins it to the next. Each turn's corners share
//! their centres with the turn before, so the walls are exactly parallel.

use std::f64::consts::FRAC_PI_2;

use kurbo::{BezPath, Line, Point, Size, Vec2};

use crate::geometry::{Curve, Shape, direction};

/// A corner whose outer radius is below this many bands is one square; a cut through it would leave slivers.
const TIGHT: f64 = 1.3;

#[derive(Clone, Copy)]
pub struct Stretch {
    pub outer: Curve,
    inner: Curve,
    /// The distance along the middle of the band at which it begins.
    pub start: f64,
    pub length: f64,
    pub side: usize,
    pub is_tight_corner: bool,
    pub is_corner: bool,
}

#[derive(Clone, Copy)]
pub struct Frame {
    pub size: Size,
    pub shape: Shape,
    pub band: f64,
}

impl Frame {
    fn along(side: usize) -> Vec2 {
        [(1.0, 0.0), (0.0, -1.0), (-1.0, 0.0), (0.0, 1.0)][side % 4].into()
    }

    /// Where side `k` would meet the next, were the corner sharp.
    pub fn vertex(&self, k: usize) -> Point {
        let (this, next) = ((k / 4) as f64 * self.band, ((k + 1) / 4) as f64 * self.band);
        let Size { width, height } = self.size;
        [(width - next, height - this), (width - this, next), (next, this), (this, height - next)][k % 4].into()
    }

    pub fn radius(&self, k: usize) -> f64 {
        let (half, quarter) = (self.size.height / 2.0, (k % 4) as f64);
        let first_turn = match self.shape {
            Shape::Oval => half - (quarter / 2.0).floor() * self.band / 2.0,
            Shape::Round => half + self.band / 8.0 - quarter * self.band / 4.0,
            Shape::Rounded => (0.7 * half).min(half - self.band / 2.0),
            Shape::Square => 0.0,
        };
        (first_turn - (k / 4) as f64 * self.band).max(0.0)
    }

    /// The wall round corner `k`.
    pub fn arc(&self, k: usize, radius: f64) -> Curve {
        let center = self.vertex(k) + self.radius(k) * (Self::along(k + 1) - Self::along(k));
        Curve::Arc { center, radius, from: FRAC_PI_2 * (1.0 - (k % 4) as f64), sweep: -FRAC_PI_2 }
    }

    /// The band up to the end of corner `last`. `lead` is the room kept for the start's round end.
    pub fn band(&self, last: usize, lead: f64) -> Option<Band> {
        let mut stretches: Vec<Stretch> = Vec::new();
        let mut pen = Point::new(lead, self.size.height);
        for side in 0..=last {
            let (along, inward, radius) = (Self::along(side), Self::along(side + 1), self.radius(side));
            let reach = radius.max(self.band);
            let (entry, exit) = (self.vertex(side) - reach * along, self.vertex(side) + reach * inward);
            if (entry - pen).dot(along) < -1e-6 {
                return None;
            }
            let mut add = |outer: Curve, inner: Curve, is_corner: bool| {
                let start = stretches.last().map_or(lead, |before| before.start + before.length);
                let length = outer.length().midpoint(inner.length());
                let is_tight_corner = is_corner && radius < TIGHT * self.band;
                stretches.extend((length > 1e-6).then_some(Stretch {
                    outer,
                    inner,
                    start,
                    length,
                    side,
                    is_corner,
                    is_tight_corner,
                }));
            };
            add(
                Curve::Straight(pen, entry),
                Curve::Straight(pen + self.band * inward, entry + self.band * inward),
                false,
            );
            let arc = self.arc(side, radius);
            if radius >= self.band {
                add(arc, self.arc(side, radius - self.band), true);
            } else {
                let pivot = entry + self.band * inward;
                for outer in [Curve::Straight(entry, arc.at(0.0)), arc, Curve::Straight(arc.at(1.0), exit)] {
                    add(outer, Curve::Straight(pivot, pivot), true);
                }
            }
            pen = exit;
        }
        Some(Band(stretches))
    }
}

pub struct Band(pub Vec<Stretch>);

#[derive(Clone, Copy)]
pub enum Wall {
    Outer,
    Inner,
}

impl Band {
    fn find(&self, distance: f64) -> (&Stretch, f64) {
        let stretch = &self.0[self.0.partition_point(|stretch| stretch.start <= distance).max(1) - 1];
        (stretch, ((distance - stretch.start) / stretch.length).clamp(0.0, 1.0))
    }

    pub fn length(&self) -> f64 {
        self.0.last().map_or(0.0, |last| last.start + last.length)
    }

    /// The distance at which a side, or the corner after it, begins.
    pub fn start_of(&self, side: usize, is_corner: bool) -> f64 {
        self.0
            .iter()
            .find(|stretch| (stretch.side, stretch.is_corner) >= (side, is_corner))
            .map_or(self.length(), |stretch| stretch.start)
    }

    /// The line across the band, from the inner wall to the outer.
    pub fn across(&self, distance: f64) -> Line {
        let (stretch, t) = self.find(distance);
        Line::new(stretch.inner.at(t), stretch.outer.at(t))
    }

    /// At right angles to the outer wall.
    pub fn inward(&self, distance: f64) -> Vec2 {
        match self.find(distance) {
            (Stretch { outer: Curve::Straight(from, to), .. }, _) => -(*to - *from).normalize().turn_90(),
            (Stretch { outer: Curve::Arc { from, sweep, .. }, .. }, t) => -direction(from + sweep * t),
        }
    }

    /// Draws a wall from one distance to another, which may lie before it.
    pub fn draw(&self, wall: Wall, from: f64, to: f64, path: &mut BezPath) {
        let (low, high) = (from.min(to), from.max(to));
        let mut within: Vec<_> = self
            .0
            .iter()
            .filter(|stretch| stretch.start < high - 1e-9 && stretch.start + stretch.length > low + 1e-9)
            .collect();
        if to < from {
            within.reverse();
        }
        for stretch in within {
            let t = |distance: f64| ((distance - stretch.start) / stretch.length).clamp(0.0, 1.0);
            let curve = match wall {
                Wall::Outer => stretch.outer,
                Wall::Inner => stretch.inner,
            };
            curve.draw(t(from), t(to), path);
        }
    }
}
