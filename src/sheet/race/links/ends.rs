//! Finds the places in a square where a link can end in plain sight. Lengths are in units.

use kurbo::Point;

use super::obstacles::Obstacles;
use crate::geometry::{Disc, Polygon};

/// Places are tried on a grid with this many steps across the square, from this far inside its edges.
const STEPS: u32 = 18;
const LEAST_INSET: f64 = 0.07;
/// The radius of the room that an end takes at its full size, and at its smallest.
pub const FULL_ROOM: f64 = 0.18;
const LEAST_ROOM: f64 = 0.07;
/// The cost of each unit of room that an end lacks, and what is added where it lacks even the least.
const CRAMPED: f64 = 22.0;
const HIDDEN: f64 = 400.0;
/// An end is plainly its square's at this distance from the edges. Each unit nearer has the cost after it.
const WELL_INSIDE: f64 = 0.45;
const NEAR_EDGE: f64 = 5.0;
/// Nearer than this, it could be taken for the next square's, and each unit has this further cost.
const BARELY_INSIDE: f64 = 0.26;
const AT_EDGE: f64 = 16.0;
/// An end keeps this gap from the edges, where it can.
const EDGE_GAP: f64 = 0.02;
/// The cost of each unit of distance from the square's middle.
const OFF_CENTER: f64 = 1.0;
/// An end costs as much as this length of link would in its place.
const LENGTH: f64 = 0.1;
/// The cost of each unit of distance to the link's other end. It only decides between places that are as good.
const FAR: f64 = 0.2;
/// This many places are kept, at least this far apart, and none that costs this much more than the best.
const MOST_PLACES: usize = 7;
const APART: f64 = 0.17;
const MOST_EXTRA_COST: f64 = 2.0;

/// A place for the end of a link.
#[derive(Clone, Copy, Debug)]
pub struct End {
    /// The room that the end has to itself.
    pub room: Disc,
    pub cost: f64,
}

/// Lists places within `square` for the end of a link that leads `toward` a point, the best first. There is always one.
pub fn places(square: &Polygon, toward: Point, obstacles: &Obstacles) -> Vec<End> {
    let grid = square.bounds().inset(-LEAST_INSET);
    let share = |step: u32| f64::from(step) / f64::from(STEPS);
    let mut all = Vec::new();
    for (column, row) in (0..=STEPS).flat_map(|row| (0..=STEPS).map(move |column| (column, row))) {
        let center = Point::new(grid.x0 + share(column) * grid.width(), grid.y0 + share(row) * grid.height());
        let inset = square.clearance(center);
        let room = obstacles.room(center).min(inset - EDGE_GAP).min(FULL_ROOM);
        let radius = room.max(LEAST_ROOM);
        let cost = CRAMPED * (FULL_ROOM - room)
            + HIDDEN * (radius - room)
            + NEAR_EDGE * (WELL_INSIDE - inset).max(0.0)
            + AT_EDGE * (BARELY_INSIDE - inset).max(0.0)
            + OFF_CENTER * (center - grid.center()).length()
            + LENGTH * obstacles.cost(center, radius).total
            + FAR * (center - toward).length();
        all.push(End { room: Disc { center, radius }, cost });
    }
    all.sort_by(|a, b| a.cost.total_cmp(&b.cost));

    let least_cost = all[0].cost;
    let mut kept: Vec<End> = Vec::new();
    for end in all.into_iter().take_while(|end| end.cost <= least_cost + MOST_EXTRA_COST) {
        if kept.len() < MOST_PLACES && kept.iter().all(|other| other.room.center.distance(end.room.center) >= APART) {
            kept.push(End { cost: end.cost - least_cost, ..end });
        }
    }
    kept
}
