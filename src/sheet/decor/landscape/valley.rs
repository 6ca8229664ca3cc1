//! Chooses where a river runs: its lake, its main bridge and its source.

use kurbo::{Line, Point};

use super::channel::{Channels, Ways, whole};
use super::thing::Room;
use super::{Course, Terrain};

/// The limits of the free disc that a lake is made in.
const SMALLEST_LAKE: f64 = 8.0;
pub const LARGEST_LAKE: f64 = 18.0;
/// A lake lies at least this far from the horizon toward the bottom of the sheet.
const LEAST_NEARNESS: f64 = 0.3;
/// So many places are tried for it, this far apart, and for each so many bridges.
const LAKES_TRIED: usize = 3;
const LAKES_APART: f64 = 75.0;
const BRIDGES_TRIED: usize = 6;
/// The search goes on to the next lake once it has found this many ways.
const PLANS_KEPT: usize = 2;
/// The main bridge is best this far from the lake, unless a square shows one.
const BRIDGE_DISTANCE: f64 = 55.0;
/// Two bridges are side by side if they are less than this many widths of the band apart.
const SIDE_BY_SIDE: f64 = 1.4;
/// A source on the sheet's edge costs this much more than one in the hills, in millimetres of river.
const EDGE_COST: f64 = 420.0;

// A river is worth its length, up to the first of these. The others are in millimetres of river too.
const BEST_LENGTH: f64 = 210.0;
const FROM_THE_HILLS: f64 = 110.0;
const AT_THE_SQUARE: f64 = 330.0;
const PER_BRIDGE: f64 = -60.0;
/// This is for two bridges side by side, between which the river only turns back.
const TURNING_BACK: f64 = -400.0;
/// This is for a river that rises in a pond beyond its bridge, because it finds no way on.
const FROM_A_POND: f64 = -90.0;
/// This is for a lake that no river flows into.
const LAKE_ALONE: f64 = -200.0;
const PER_LAKE_RADIUS: f64 = 7.0;
/// What a river loses for each millimetre that it runs beyond its best length, where trees and houses could stand.
const TOO_LONG: f64 = 0.6;

/// A place for a lake.
#[derive(Clone, Copy)]
pub struct Lake {
    node: usize,
    radius: f64,
}

/// A way for a river.
pub struct Plan {
    pub worth: f64,
    /// The points from the lake up to the source.
    pub nodes: Vec<usize>,
    /// Whether the source is a pond, and not in the hills or beyond the sheet.
    pub has_pond: bool,
}

/// Lists a few places for a lake: the largest near a square that shows a bridge, and the largest of all.
pub fn lakes(course: &Course, channels: &Channels, room: &Room, terrain: &Terrain, scale: f64) -> Vec<Lake> {
    let lattice = channels.lattice();
    let low = (0..lattice.count()).filter(|&node| terrain.nearness(lattice.point(node).y) > LEAST_NEARNESS);
    let mut all: Vec<_> = low.map(|node| Lake { node, radius: room.clearance(lattice.point(node)) / scale }).collect();
    all.retain(|lake| lake.radius >= SMALLEST_LAKE);
    all.sort_by(|a, b| b.radius.total_cmp(&a.radius));
    let is_at_bridge = |lake: &&Lake| {
        course.bridges.iter().any(|across| across.midpoint().distance(lattice.point(lake.node)) < LAKES_APART * scale)
    };
    let mut lakes = Vec::from_iter(all.iter().find(is_at_bridge).copied());
    for lake in all {
        let is_apart =
            |other: &Lake| lattice.point(other.node).distance(lattice.point(lake.node)) > LAKES_APART * scale;
        if lakes.len() < LAKES_TRIED && lakes.iter().all(is_apart) {
            lakes.push(lake);
        }
    }
    lakes
}

/// Finds ways from a lake, under a bridge, to the hills or the edge of the sheet.
pub fn plans(
    course: &Course,
    channels: &Channels,
    lake: Lake,
    room: &Room,
    terrain: &Terrain,
    scale: f64,
) -> Vec<Plan> {
    let lattice = channels.lattice();
    let from_lake = channels.ways(lake.node, &[]);
    let awkwardness =
        |across: &Line| (across.midpoint().distance(lattice.point(lake.node)) - BRIDGE_DISTANCE * scale).abs();
    let mut crossings = course.crossings.clone();
    crossings.sort_by(|a, b| awkwardness(a).total_cmp(&awkwardness(b)));

    let is_in_hills = |point: Point| point.y < terrain.horizon;
    let source = |ways: &Ways| {
        let cost = |node: usize| {
            let point = lattice.point(node);
            let is_end = ways.costs[node] < u64::MAX && (is_in_hills(point) || !channels.inland.contains(point));
            is_end.then(|| (ways.costs[node] + if is_in_hills(point) { 0 } else { whole(EDGE_COST) }, node))
        };
        (0..lattice.count()).filter_map(cost).min().map(|(_, node)| node)
    };
    let roomiest = |ways: &Ways| {
        let radius = |node: &usize| room.clearance(lattice.point(*node));
        (0..lattice.count()).filter(|&node| ways.costs[node] < u64::MAX).max_by(|a, b| radius(a).total_cmp(&radius(b)))
    };
    let reachable = |across: &Line| {
        let mut ends = channels.ends(*across)?;
        ends.sort_by_key(|&end| from_lake.costs[end]);
        (from_lake.costs[ends[0]] < u64::MAX && channels.inland.contains(lattice.point(ends[0]))).then_some(ends)
    };
    let plan = |[near, far]: [usize; 2]| {
        let lower = from_lake.back_from(near);
        let from_bridge = channels.ways(far, &lower);
        let found = source(&from_bridge);
        let source = found.or_else(|| roomiest(&from_bridge))?;
        let nodes: Vec<_> = lower.into_iter().rev().chain(from_bridge.back_from(source).into_iter().rev()).collect();
        let bridges: Vec<_> = nodes.windows(2).filter_map(|pair| channels.bridge(pair[0], pair[1])).collect();
        let is_wanted =
            |across: &Line| course.bridges.iter().any(|wanted| [*across, across.reversed()].contains(wanted));
        let side_by_side = |pair: &[Line]| {
            pair[0].midpoint().distance(pair[1].midpoint()) < SIDE_BY_SIDE * course.band && !pair.iter().any(is_wanted)
        };
        if found.is_none() && !bridges.iter().any(is_wanted) {
            return None;
        }
        let length = nodes.len() as f64 * lattice.step / scale;
        let worth = length.min(BEST_LENGTH) - TOO_LONG * (length - BEST_LENGTH).max(0.0)
            + PER_BRIDGE * bridges.len() as f64
            + if bridges.windows(2).any(side_by_side) { TURNING_BACK } else { 0.0 }
            + if found.is_none() { FROM_A_POND } else { 0.0 }
            + PER_LAKE_RADIUS * lake.radius.min(LARGEST_LAKE)
            + if is_in_hills(lattice.point(source)) { FROM_THE_HILLS } else { 0.0 }
            + if bridges.iter().any(is_wanted) { AT_THE_SQUARE } else { 0.0 };
        Some(Plan { worth, nodes, has_pond: found.is_none() })
    };
    let wanted = course.bridges.iter().filter_map(reachable).filter_map(plan);
    let others = crossings.iter().filter_map(reachable).take(BRIDGES_TRIED).filter_map(plan).take(PLANS_KEPT);
    // A lake with no river is better than no water at all.
    wanted
        .chain(others)
        .chain([Plan { worth: LAKE_ALONE + lake.radius, nodes: vec![lake.node], has_pond: false }])
        .collect()
}
