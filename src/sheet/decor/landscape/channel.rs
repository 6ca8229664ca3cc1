//! Finds a way for a river: through the middle of the free room, and across the track only where a bridge can be.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use kurbo::{Line, Point, Rect};

use super::chance::Noise;
use super::grid::{Grid, Lattice};
use super::thing::Room;

/// The distance between the points that a way is made of.
const STEP: f64 = 3.0;
/// A river's middle keeps this far from the gap round the track.
const LEAST_ROOM: f64 = 2.2;
/// With less room than this, a way costs more. With more it is no better.
const COMFORTABLE_ROOM: f64 = 11.0;
/// A river runs straight for this far on both sides of a bridge.
const APPROACH: f64 = 8.5;
/// A river that comes this near to the frame leaves the sheet.
const RIM: f64 = 4.5;
/// A bridge costs as much as this length of river.
const BRIDGE_COST: f64 = 130.0;
/// Two stretches of river keep this far apart.
const APART: f64 = 13.0;

/// The points that a river may run through.
pub struct Channels {
    /// What each costs, or infinity.
    costs: Grid,
    /// For the point at one end of a bridge, the point at the other, and the line from wall to wall.
    bridges: BTreeMap<usize, (usize, Line)>,
    /// A way that leaves this area ends.
    pub inland: Rect,
    scale: f64,
}

/// The cheapest ways from one point to all others.
pub struct Ways {
    pub costs: Vec<u64>,
    before: Vec<usize>,
}

impl Ways {
    /// Lists the points from `end` back to where all ways begin.
    pub fn back_from(&self, end: usize) -> Vec<usize> {
        std::iter::successors(Some(end), |&node| Some(self.before[node]).filter(|&before| before != node)).collect()
    }
}

impl Channels {
    pub fn new(room: &Room, horizon: f64, crossings: &[Line], unevenness: &Noise, scale: f64) -> Self {
        let step = STEP * scale;
        let cost = |_, point: Point| {
            let from_track = (room.distances.at(point) - room.gap) / scale;
            if from_track < LEAST_ROOM || point.y < horizon - step {
                return f64::INFINITY;
            }
            let narrowness = COMFORTABLE_ROOM / (room.clearance(point) / scale).clamp(LEAST_ROOM, COMFORTABLE_ROOM);
            narrowness * (0.5 + unevenness.at(point))
        };
        let costs = Grid::new(Lattice::covering(room.bounds, room.bounds.origin(), step), cost);
        let mut channels = Self { costs, bridges: BTreeMap::new(), inland: room.bounds.inset(-RIM * scale), scale };
        for &across in crossings {
            if let Some([from, to]) = channels.ends(across) {
                channels.bridges.extend([(from, (to, across)), (to, (from, across.reversed()))]);
            }
        }
        channels
    }

    pub fn lattice(&self) -> Lattice {
        self.costs.lattice
    }

    /// Finds the points at both ends of a bridge, if a river can reach them.
    pub fn ends(&self, across: Line) -> Option<[usize; 2]> {
        let beyond = (across.p1 - across.p0).normalize() * APPROACH * self.scale;
        let ends = [across.p0 - beyond, across.p1 + beyond].map(|end| self.lattice().nearest(end));
        ends.iter().all(|&end| self.costs.values[end].is_finite()).then_some(ends)
    }

    /// Gives the bridge between two points of a way, if there is one.
    pub fn bridge(&self, from: usize, to: usize) -> Option<Line> {
        self.bridges.get(&from).filter(|(other_end, _)| *other_end == to).map(|(_, across)| *across)
    }

    /// Finds the cheapest ways from `start` that keep away from the points in `avoided`.
    pub fn ways(&self, start: usize, avoided: &[usize]) -> Ways {
        let lattice = self.lattice();
        let mut prices = self.costs.values.clone();
        let reach = (APART / STEP) as isize;
        for (across, down) in (-reach..=reach).flat_map(|across| (-reach..=reach).map(move |down| (across, down))) {
            for node in avoided.iter().filter_map(|&node| lattice.beside(node, across, down)) {
                prices[node] = f64::INFINITY;
            }
        }
        let mut ways = Ways { costs: vec![u64::MAX; lattice.count()], before: (0..lattice.count()).collect() };
        let mut pending = BinaryHeap::from([Reverse((0, start))]);
        ways.costs[start] = 0;
        while let Some(Reverse((cost, node))) = pending.pop() {
            if cost > ways.costs[node] || !self.inland.contains(lattice.point(node)) {
                continue;
            }
            let steps = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().filter_map(
                |(across, down)| {
                    let next = lattice.beside(node, across, down)?;
                    Some((next, prices[next] * STEP * if across * down == 0 { 1.0 } else { std::f64::consts::SQRT_2 }))
                },
            );
            let over_bridge = self.bridges.get(&node).map(|&(next, _)| (next, BRIDGE_COST + prices[next]));
            for (next, price) in steps.chain(over_bridge).filter(|(_, price)| price.is_finite()) {
                let cost = cost + whole(price);
                if cost < ways.costs[next] {
                    (ways.costs[next], ways.before[next]) = (cost, node);
                    pending.push(Reverse((cost, next)));
                }
            }
        }
        ways
    }
}

/// Turns a cost in millimetres of river into the whole number that ways are compared by.
pub fn whole(cost: f64) -> u64 {
    (100.0 * cost) as u64
}
