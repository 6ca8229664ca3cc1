//! Lays a network along a rough course, ready to grow. Lengths are in band widths.
//!
//! Where the track forks, the shorter arm lies on the course. The longer begins close beside it, and swells from there.

use std::f64::consts::PI;

use kurbo::Point;

use super::field::Field;
use super::growth::Bubble;
use crate::geometry::road::{Arm, Network, Rail, SQUARE, Spot};

/// The length that is spare between two nodes with no square between them.
const NECK: f64 = 0.15;
/// Two arms need room to part and meet again: between their nodes the shorter is this long at least, and both this.
const SHORTEST_ARM: f64 = 0.8;
const SHORTEST_ARMS: f64 = 4.2;
/// The angles between the way into a fork and its arms: the shorter and the longer, and either if they are alike.
const SHORT_ARM_ANGLE: f64 = 0.2 * PI;
const LONG_ARM_ANGLE: f64 = 0.4 * PI;
/// The angle between an arm and the track's heading where four ways meet.
const CROSSING_ANGLE: f64 = 0.25 * PI;
/// How far from the course the longer arm and the bubbles begin.
const FIRST_OFFSET: f64 = 0.45;
/// A side of the course is rated by the room at this distance from it.
const LOOK_ASIDE: f64 = 1.3;
/// The distance between the points of a line.
const STEP: f64 = 0.4;

/// Gives the length that each way is to have.
pub fn lengths(network: &Network) -> Vec<f64> {
    let mut lengths: Vec<f64> =
        network.ways.iter().map(|way| network.length(way, SQUARE).max(network.length(way, 0.0) + NECK)).collect();
    for branch in network.main_ways()..network.ways.len() {
        let [short, long] = by_length(network, branch, &lengths);
        let way = &network.ways[branch];
        let nodes: f64 = [way.from, way.to].map(|end| network.nodes[end].reach).iter().sum();
        lengths[short] = lengths[short].max(SHORTEST_ARM + nodes);
        let lack = (SHORTEST_ARMS + 2.0 * nodes - lengths[short] - lengths[long]).max(0.0);
        // Each square takes an equal part of what is lacking.
        let [few, many] = [short, long].map(|way| network.ways[way].cells.len() as f64);
        lengths[short] += lack * few / (few + many);
        lengths[long] += lack * many / (few + many);
    }
    lengths
}

/// Gives a branch and the way that it bypasses, the shorter first.
fn by_length(network: &Network, branch: usize, lengths: &[f64]) -> [usize; 2] {
    let main = network.ways[branch].from;
    if lengths[branch] < lengths[main] { [branch, main] } else { [main, branch] }
}

/// Gives the share of the course that each way of the main track takes, as a length.
pub fn spine(network: &Network, lengths: &[f64]) -> Vec<f64> {
    let mut spine = lengths[..network.main_ways()].to_vec();
    for branch in network.main_ways()..network.ways.len() {
        spine[network.ways[branch].from] = lengths[by_length(network, branch, lengths)[0]];
    }
    spine
}

/// A network on its course.
pub struct Sprout {
    pub lines: Vec<Vec<Point>>,
    /// For each way, 1 if it is the right arm of a fork, -1 if it is the left, and else 0.
    pub sides: Vec<f64>,
    /// For each way, the angle by which it turns off at a fork.
    turns: Vec<f64>,
}

impl Sprout {
    pub fn new(network: &Network, lengths: &[f64], course: &Rail, field: &Field) -> Self {
        let course = Rail::smooth(&course.spaced(0.0, course.length(), (course.length() as usize).max(2)));
        let spine = spine(network, lengths);
        let scale = course.length() / spine.iter().sum::<f64>();
        let stop = |node: usize| scale * spine[..node].iter().sum::<f64>();
        let line = |way: usize, aside: f64| -> Vec<Point> {
            let (from, to) = (stop(network.ways[way].from), stop(network.ways[way].from + 1));
            let pieces = (((to - from) / STEP) as usize).max(2);
            let point = |piece: usize| {
                let aside = if piece == 0 || piece == pieces { 0.0 } else { aside };
                course.beside(from + (to - from) * piece as f64 / pieces as f64, aside)
            };
            (0..=pieces).map(point).collect()
        };
        let ways = network.ways.len();
        let lines = (0..ways).map(|way| line(way, 0.0)).collect();
        let mut sprout = Self { lines, sides: vec![0.0; ways], turns: vec![0.0; ways] };
        for branch in network.main_ways()..ways {
            let [short, long] = by_length(network, branch, lengths);
            let room = |side: f64| line(long, side * LOOK_ASIDE).iter().map(|&at| sprout.room(at, field)).sum::<f64>();
            let side = if room(1.0) > room(-1.0) { 1.0 } else { -1.0 };
            let evenness = lengths[short] / lengths[long];
            let shift = evenness * evenness * (LONG_ARM_ANGLE - SHORT_ARM_ANGLE) / 2.0;
            sprout.lines[long] = line(long, side * FIRST_OFFSET);
            (sprout.sides[long], sprout.turns[long]) = (side, LONG_ARM_ANGLE - shift);
            (sprout.sides[short], sprout.turns[short]) = (-side, SHORT_ARM_ANGLE + shift);
        }
        sprout
    }

    fn room(&self, at: Point, field: &Field) -> f64 {
        self.lines.iter().flatten().map(|point| point.distance(at)).fold(field.room(at) + 0.5, f64::min)
    }

    /// Gives the arms of each node, clockwise, with the angles at which they should leave it.
    pub fn angles(&self, network: &Network) -> Vec<Vec<(Arm, f64)>> {
        let at_node = |node: usize| {
            let arms = network.arms(node);
            let angle = |&arm: &Arm| {
                let turn = self.sides[arm.way] * if arms.len() == 4 { CROSSING_ANGLE } else { self.turns[arm.way] };
                (arm, if arm.leaves { turn } else { PI - turn })
            };
            let mut angles: Vec<(Arm, f64)> = arms.iter().map(angle).collect();
            angles.sort_by(|a, b| a.1.total_cmp(&b.1));
            angles
        };
        (0..network.nodes.len()).map(at_node).collect()
    }

    /// Puts a bubble beside a square: outside a fork, and elsewhere on the side that has more room.
    pub fn bubble(&self, spot: Spot, network: &Network, lengths: &[f64], field: &Field) -> Bubble {
        let on_way = network.ways.iter().position(|way| way.cells.contains(&spot.cell));
        let (way, share) = match on_way {
            Some(index) => {
                let way = &network.ways[index];
                let (before, after) = (network.nodes[way.from].reach, network.nodes[way.to].reach);
                let share = ((spot.cell - way.cells.start) as f64 + 0.5) / way.cells.len() as f64;
                (index, (before + share * (lengths[index] - before - after)) / lengths[index])
            }
            None => {
                let arm = network.arms(network.nodes.iter().position(|node| node.cell == spot.cell).unwrap_or(0))[0];
                (arm.way, if arm.leaves { 0.0 } else { 1.0 })
            }
        };
        let rail = Rail::through(self.lines[way].clone());
        let aside = |distance: f64| rail.beside(share * rail.length(), distance);
        let is_right = match self.sides[way] {
            0.0 => self.room(aside(LOOK_ASIDE), field) > self.room(aside(-LOOK_ASIDE), field),
            side => side > 0.0,
        };
        let at = aside(if is_right { FIRST_OFFSET } else { -FIRST_OFFSET });
        Bubble { at, radius: spot.radius, is_needed: spot.is_needed, beside: (way, share) }
    }
}
