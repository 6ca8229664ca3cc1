//! The band between a spiral's walls.
//!
//! It begins at the bottom left of a landscape area and runs counterclockwise. Side `k` lies
//! `k / 4` bands in from the edge, and corner `k` joins it to the next. Each turn's corners share
//! their centres with the turn before, so the walls are exactly parallel.

use std::f64::consts::FRAC_PI_2;

use kurbo::{BezPath, Line, Point, Size, Vec2};

use crate::geometry::{Curve, Shape, direction};

/// A corner whose outer radius is below this many bands is one square; a cut through it would leave slivers.
const TIGHT_CORNER: f64 = 1.3;
/// The radius of the rounded shape's outer corners, as a share of half the height.
const ROUNDED_RADIUS: f64 = 0.7;

/// A part of the band in which each wall is one line or one arc.
#[derive(Clone, Copy)]
pub struct Segment {
    pub outer: Curve,
    inner: Curve,
    /// The distance along the middle of the band at which it begins.
    pub start: f64,
    pub length: f64,
    pub side: usize,
    pub is_tight_corner: bool,
    pub is_corner: bool,
}

/// The measures that fix where a spiral's walls run.
#[derive(Clone, Copy)]
pub struct Frame {
    pub size: Size,
    pub shape: Shape,
    /// The distance from wall to wall.
    pub band: f64,
}

impl Frame {
    fn along(side: usize) -> Vec2 {
        [(1.0, 0.0), (0.0, -1.0), (-1.0, 0.0), (0.0, 1.0)][side % 4].into()
    }

    /// Returns the point where side `k` would meet the next if the corner were sharp.
    pub fn vertex(&self, k: usize) -> Point {
        let (this, next) = ((k / 4) as f64 * self.band, ((k + 1) / 4) as f64 * self.band);
        let Size { width, height } = self.size;
        [(width - next, height - this), (width - this, next), (next, this), (this, height - next)][k % 4].into()
    }

    /// Returns the outer radius of corner `k`.
    pub fn radius(&self, k: usize) -> f64 {
        let (half, quarter) = (self.size.height / 2.0, (k % 4) as f64);
        let first_turn = match self.shape {
            Shape::Oval => half - (quarter / 2.0).floor() * self.band / 2.0,
            Shape::Round => half + self.band / 8.0 - quarter * self.band / 4.0,
            Shape::Rounded => (ROUNDED_RADIUS * half).min(half - self.band / 2.0),
            Shape::Square => 0.0,
        };
        (first_turn - (k / 4) as f64 * self.band).max(0.0)
    }

    /// Returns the wall round corner `k`.
    pub fn arc(&self, k: usize, radius: f64) -> Curve {
        let center = self.vertex(k) + self.radius(k) * (Self::along(k + 1) - Self::along(k));
        Curve::Arc { center, radius, from: FRAC_PI_2 * (1.0 - (k % 4) as f64), sweep: -FRAC_PI_2 }
    }

    /// Builds the band up to the end of corner `last`. `start_radius` is the room kept for the start's round end.
    pub fn band(&self, last: usize, start_radius: f64) -> Option<Band> {
        let mut segments: Vec<Segment> = Vec::new();
        let mut pen = Point::new(start_radius, self.size.height);
        for side in 0..=last {
            let (along, inward, radius) = (Self::along(side), Self::along(side + 1), self.radius(side));
            let reach = radius.max(self.band);
            let (entry, exit) = (self.vertex(side) - reach * along, self.vertex(side) + reach * inward);
            if (entry - pen).dot(along) < -1e-6 {
                return None;
            }
            let mut add = |outer: Curve, inner: Curve, is_corner: bool| {
                let start = segments.last().map_or(start_radius, |before| before.start + before.length);
                let length = outer.length().midpoint(inner.length());
                let is_tight_corner = is_corner && radius < TIGHT_CORNER * self.band;
                if length > 1e-6 {
                    segments.push(Segment { outer, inner, start, length, side, is_corner, is_tight_corner });
                }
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
        Some(Band(segments))
    }
}

pub struct Band(pub Vec<Segment>);

#[derive(Clone, Copy)]
pub enum Wall {
    Outer,
    Inner,
}

impl Band {
    /// Finds the segment at a distance, and how far through it that lies, from 0 to 1.
    fn find(&self, distance: f64) -> (&Segment, f64) {
        let segment = &self.0[self.0.partition_point(|segment| segment.start <= distance).max(1) - 1];
        (segment, ((distance - segment.start) / segment.length).clamp(0.0, 1.0))
    }

    pub fn length(&self) -> f64 {
        self.0.last().map_or(0.0, |last| last.start + last.length)
    }

    /// Returns the distance at which a side, or the corner after it, begins.
    pub fn start_of(&self, side: usize, is_corner: bool) -> f64 {
        self.0
            .iter()
            .find(|segment| (segment.side, segment.is_corner) >= (side, is_corner))
            .map_or(self.length(), |segment| segment.start)
    }

    /// Returns the line across the band, from the inner wall to the outer.
    pub fn across(&self, distance: f64) -> Line {
        let (segment, t) = self.find(distance);
        Line::new(segment.inner.at(t), segment.outer.at(t))
    }

    /// Returns the unit vector that points inward at right angles to the outer wall.
    pub fn inward(&self, distance: f64) -> Vec2 {
        match self.find(distance) {
            (Segment { outer: Curve::Straight(from, to), .. }, _) => -(*to - *from).normalize().turn_90(),
            (Segment { outer: Curve::Arc { from, sweep, .. }, .. }, t) => -direction(from + sweep * t),
        }
    }

    /// Draws a wall from one distance to another, which may lie before it.
    pub fn draw(&self, wall: Wall, from: f64, to: f64, path: &mut BezPath) {
        let (low, high) = (from.min(to), from.max(to));
        let mut within: Vec<_> = self
            .0
            .iter()
            .filter(|segment| segment.start < high - 1e-9 && segment.start + segment.length > low + 1e-9)
            .collect();
        if to < from {
            within.reverse();
        }
        for segment in within {
            let t = |distance: f64| ((distance - segment.start) / segment.length).clamp(0.0, 1.0);
            let curve = match wall {
                Wall::Outer => segment.outer,
                Wall::Inner => segment.inner,
            };
            curve.draw(t(from), t(to), path);
        }
    }
}
