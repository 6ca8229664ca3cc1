//! Finds the curve that a shortcut follows, from the side of one square to the side of another.

use std::f64::consts::TAU;

use kurbo::{CubicBez, ParamCurve, Point, Rect, Vec2};

use super::HALF_WIDTH;
use crate::geometry::{Polygon, direction, length_of};
use crate::sheet::decor::Room;
use crate::sheet::race::Measure;
use crate::sheet::race::contents::Contents;
use crate::sheet::race::look::Look;

/// So many directions from a square's middle are tried for a door.
const DIRECTIONS: u32 = 24;
/// A door lies in the side of a square: the cosine of the angle between its direction and the track's is below this.
const MOST_SLANT: f64 = 0.42;
/// The cost of a door's slant, and of one that lies at the square's words or picture.
const SLANT: f64 = 0.7;
const AT_CONTENTS: f64 = 0.8;
/// How far a shortcut reaches into a square, past its wall.
const DOORSTEP: f64 = 0.02;
/// A way keeps this gap from all else, once it is this far from its doors.
const GAP: f64 = 0.05;
const THRESHOLD: f64 = 0.3;
/// The lengths of the curve's handles, as shares of the distance between its doors.
const HANDLES: [f64; 5] = [0.2, 0.33, 0.48, 0.7, 1.0];
/// A way bends no tighter than this, and each radian that it turns has a cost.
const LEAST_RADIUS: f64 = 0.2;
const TURNING: f64 = 0.12;
/// A shorter way has no room to show its direction.
const SHORTEST: f64 = 0.3;
const STEPS: u32 = 36;

/// A place in a square's wall where a shortcut may begin or end.
#[derive(Clone, Copy)]
struct Door {
    point: Point,
    outward: Vec2,
    cost: f64,
}

/// A square's doors.
pub struct Ends(Vec<Door>);

impl Ends {
    pub fn of(look: &Look<'_>, contents: &Contents<'_>, room: &Room, measure: Measure) -> Self {
        let (cell, unit, boxes) = (look.cell, measure.unit, contents.boxes());
        let door = |index: u32| {
            let way = direction(TAU * f64::from(index) / f64::from(DIRECTIONS));
            let slant = if look.is_at_either_end() { 0.0 } else { way.dot(cell.heading).abs() };
            let beyond = cell.disc.center + way * cell.disc.radius;
            let nearest = |edge: &kurbo::Line| edge.eval(kurbo::ParamCurveNearest::nearest(edge, beyond, 0.0).t);
            let edge = cell
                .polygon
                .edges()
                .min_by(|a, b| nearest(a).distance(beyond).total_cmp(&nearest(b).distance(beyond)))?;
            let normal = (edge.p1 - edge.p0).normalize().turn_90();
            let outward = normal * normal.dot(way).signum();
            let point = nearest(&edge) - outward * (measure.wall / 2.0 + DOORSTEP * unit);
            let step = Rect::from_points(point, point).inset(HALF_WIDTH * unit / 2.0);
            let cost =
                SLANT * slant + if boxes.iter().any(|(_, rect)| rect.overlaps(step)) { AT_CONTENTS } else { 0.0 };
            let leads_out = room.distances.at(nearest(&edge) + outward * THRESHOLD * unit / 2.0) > 0.0;
            (slant < MOST_SLANT && leads_out).then_some(Door { point, outward, cost })
        };
        Self((0..DIRECTIONS).filter_map(door).collect())
    }
}

/// The middle line of a shortcut, in millimetres.
pub struct Way {
    pub points: Vec<Point>,
}

impl Way {
    /// Finds the shortest and gentlest way that keeps clear of the board, and of the points that other ways have `taken`.
    pub fn between(
        from: &Ends,
        to: &Ends,
        longest: f64,
        taken: &[Point],
        room: &Room,
        measure: Measure,
    ) -> Option<Self> {
        let (unit, mut candidates) = (measure.unit, Vec::new());
        for (start, end) in from.0.iter().flat_map(|start| to.0.iter().map(move |end| (start, end))) {
            let distance = start.point.distance(end.point);
            if distance > longest * unit {
                continue;
            }
            for handle in HANDLES.map(|share| share * distance) {
                let curve = CubicBez::new(
                    start.point,
                    start.point + start.outward * handle,
                    end.point + end.outward * handle,
                    end.point,
                );
                let way =
                    Self { points: (0..=STEPS).map(|step| curve.eval(f64::from(step) / f64::from(STEPS))).collect() };
                let length = way.length() / unit;
                if let Some(turning) =
                    way.turning(LEAST_RADIUS * unit).filter(|_| (SHORTEST..longest).contains(&length))
                {
                    candidates.push((length + TURNING * turning + start.cost + end.cost, way));
                }
            }
        }
        candidates.sort_by(|a, b| a.0.total_cmp(&b.0));
        candidates.into_iter().map(|(_, way)| way).find(|way| way.is_clear(taken, room, measure))
    }

    pub fn length(&self) -> f64 {
        length_of(&self.points)
    }

    /// Adds up how far the way turns, unless it somewhere bends tighter than `least_radius`.
    fn turning(&self, least_radius: f64) -> Option<f64> {
        let turn = |three: &[Point]| {
            let (before, after) = (three[1] - three[0], three[2] - three[1]);
            let angle = (after.normalize() - before.normalize()).length();
            (angle * least_radius <= after.length()).then_some(angle)
        };
        self.points.windows(3).map(turn).sum()
    }

    fn is_clear(&self, taken: &[Point], room: &Room, measure: Measure) -> bool {
        let (unit, ends) = (measure.unit, [self.points[0], self.points[self.points.len() - 1]]);
        let needed = (HALF_WIDTH + GAP) * unit;
        self.points.iter().all(|&point| {
            let is_at_door = ends.iter().any(|end| end.distance(point) < THRESHOLD * unit + 2.0 * measure.wall);
            (is_at_door || room.clearance(point) >= needed)
                && taken.iter().all(|other| other.distance(point) > 2.0 * needed)
        })
    }

    /// Gives the point that lies `distance` along the way, and the way's direction there.
    pub fn at(&self, distance: f64) -> (Point, Vec2) {
        let mut left = distance;
        for (index, pair) in self.points.windows(2).enumerate() {
            let step = pair[1] - pair[0];
            if left <= step.length() || index + 2 == self.points.len() {
                return (pair[0] + step.normalize() * left, step.normalize());
            }
            left -= step.length();
        }
        (self.points[0], Vec2::ZERO)
    }

    /// Follows the way at a distance to its right.
    pub fn beside(&self, distance: f64) -> Vec<Point> {
        let (points, last) = (&self.points, self.points.len() - 1);
        let along = |index: usize| (points[(index + 1).min(last)] - points[index.saturating_sub(1)]).normalize();
        (0..=last).map(|index| points[index] + along(index).turn_90() * distance).collect()
    }

    pub fn outline(&self, half_width: f64) -> Polygon {
        Polygon(self.beside(half_width).into_iter().chain(self.beside(-half_width).into_iter().rev()).collect())
    }
}
