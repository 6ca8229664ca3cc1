//! Cuts a road into squares. Every outline runs clockwise, so the walls' pieces join head to tail.

use std::f64::consts::TAU;

use kurbo::{BezPath, Line, Point, Vec2};

use super::rail::Post;
use super::{Arm, Rail, Road};
use crate::geometry::{Cell, Curve, angle_of, direction};

/// How many steps of a square's length are measured to find where it ends.
const STEPS_PER_SQUARE: usize = 6;
/// On a bend a square is made longer, so that it holds as large a disc as the others. This is half the band over the
/// radius of the tightest bend at which that is still done.
const TIGHTEST_BEND: f64 = 0.8;
/// A band widens into a round square until it is this many widths wide.
const FLARE: f64 = 1.2;
/// The flares of two bands take at most this share of the angle between them, each.
const MOST_FLARE: f64 = 0.49;

/// Gives the squares in the order of their numbers, and the closed lines of the walls.
pub fn cut(road: &Road) -> (Vec<Cell>, Vec<BezPath>) {
    let Road { network, rails, band } = road;
    let (mut cells, mut walls, mut all_cuts) = (Vec::new(), Vec::new(), Vec::new());
    for (way, rail) in network.ways.iter().zip(rails) {
        let [before, after] = [way.from, way.to].map(|node| network.nodes[node].reach * band);
        let (from, to) = (before, rail.length() - after);
        let cuts =
            if way.cells.is_empty() { vec![from.midpoint(to)] } else { cuts(rail, from, to, way.cells.len(), *band) };
        for (index, ends) in way.cells.clone().zip(cuts.windows(2)) {
            cells.push((index, square(rail, ends[0], ends[1], *band)));
            for (from, to) in [(ends[0], ends[1]), (ends[1], ends[0])] {
                let mut wall = BezPath::new();
                rail.wall(from, to, *band, &mut wall);
                walls.push(wall);
            }
        }
        all_cuts.push(cuts);
    }
    for (index, node) in network.nodes.iter().enumerate() {
        cells.push((node.cell, node_square(road, index, &all_cuts, &mut walls)));
    }
    cells.sort_by_key(|(index, _)| *index);
    (cells.into_iter().map(|(_, cell)| cell).collect(), joined(walls))
}

/// Finds the distances along a rail at which `count` even squares begin and end.
fn cuts(rail: &Rail, from: f64, to: f64, count: usize, band: f64) -> Vec<f64> {
    let steps = count * STEPS_PER_SQUARE;
    let step = (to - from) / steps as f64;
    let width = band.min((to - from) / count as f64);
    let mut passed = vec![0.0];
    for index in 0..steps {
        let bend = (rail.bend(from + (index as f64 + 0.5) * step, width) * width / 2.0).clamp(1e-6, TIGHTEST_BEND);
        passed.push(passed[index] + bend / libm::asin(bend));
    }
    let cut = |square: usize| {
        let wanted = passed[steps] * square as f64 / count as f64;
        let end = passed.partition_point(|&sum| sum < wanted).clamp(1, steps);
        from + step * (end as f64 - (passed[end] - wanted) / (passed[end] - passed[end - 1]))
    };
    (0..=count).map(cut).collect()
}

fn square(rail: &Rail, from: f64, to: f64, band: f64) -> Cell {
    let (mut outline, middle) = (BezPath::new(), from.midpoint(to));
    rail.wall(from, to, band, &mut outline);
    rail.wall(to, from, band, &mut outline);
    outline.close_path();
    let cell = Cell::new(outline, rail.at(middle), rail.heading(middle), Some(rail.gate(from, band)));
    Cell { exit: Some(rail.gate(to, band)), ..cell }
}

/// Where a way leaves a node.
pub struct Mouth {
    pub arm: Arm,
    /// The distance along the way's rail.
    distance: f64,
    /// The unit vector away from the node.
    outward: Vec2,
    /// From left to right, for someone who looks outward.
    pub across: Line,
}

/// Lists the mouths of a node, clockwise.
pub fn mouths(road: &Road, node: usize) -> Vec<Mouth> {
    let mouth = |arm: Arm| {
        let (rail, distance) = (&road.rails[arm.way], road.along(arm, road.network.nodes[node].reach * road.band));
        let (heading, gate) = (rail.heading(distance), rail.gate(distance, road.band));
        let (outward, across) = if arm.leaves { (heading, gate) } else { (-heading, gate.reversed()) };
        Mouth { arm, distance, outward, across }
    };
    let mut mouths: Vec<Mouth> = road.network.arms(node).into_iter().map(mouth).collect();
    let middle = road.middle(node);
    mouths.sort_by(|a, b| angle_of(a.across.midpoint() - middle).total_cmp(&angle_of(b.across.midpoint() - middle)));
    mouths
}

/// Makes the square of a node, and adds its sides to `walls`.
fn node_square(road: &Road, node: usize, cuts: &[Vec<f64>], walls: &mut Vec<BezPath>) -> Cell {
    let gate_distance = |arm: Arm| cuts[arm.way][if arm.leaves { 0 } else { cuts[arm.way].len() - 1 }];
    let (mouths, middle) = (mouths(road, node), road.middle(node));
    let mut outline = BezPath::new();
    for (mouth, next) in mouths.iter().zip(mouths.iter().cycle().skip(1)) {
        let mut wall = BezPath::new();
        // On a way with no squares, the gate lies beyond the mouth.
        let has_neck = |mouth: &Mouth| (gate_distance(mouth.arm) - mouth.distance).abs() > 1e-6;
        if has_neck(mouth) {
            road.rails[mouth.arm.way].wall(gate_distance(mouth.arm), mouth.distance, road.band, &mut wall);
        } else {
            wall.move_to(mouth.across.p1);
        }
        let from = Post { at: mouth.across.p1, along: -mouth.outward };
        let to = Post { at: next.across.p0, along: next.outward };
        if road.network.nodes[node].is_round {
            rim(road, node, [mouth, next], [from, to], &mut wall);
        } else if mouths.len() == 2 {
            // A loop's start field follows the band, whose line begins and ends in its middle.
            let (rail, [inward, outward]) = (&road.rails[0], [mouth, next].map(|mouth| road.along(mouth.arm, 0.0)));
            rail.wall(mouth.distance, inward, road.band, &mut wall);
            rail.wall(outward, next.distance, road.band, &mut wall);
        } else {
            from.curve_to(to, &mut wall);
        }
        if has_neck(next) {
            road.rails[next.arm.way].wall(next.distance, gate_distance(next.arm), road.band, &mut wall);
        }
        if outline.is_empty() {
            outline.move_to(start_of(&wall))
        } else {
            outline.line_to(start_of(&wall))
        }
        outline.extend(wall.iter().skip(1));
        walls.push(wall);
    }
    outline.close_path();

    let arms = road.network.arms(node);
    let gate = |arm: Arm| road.rails[arm.way].gate(gate_distance(arm), road.band);
    let [entry, exit] = [false, true].map(|leaves| arms.iter().copied().find(|arm| arm.leaves == leaves));
    let side_gates = arms.iter().copied().filter(|&arm| Some(arm) != entry && Some(arm) != exit).map(gate).collect();
    let onward = exit.unwrap_or(arms[0]);
    let heading = road.rails[onward.way].heading(road.along(onward, road.band / 2.0));
    Cell { exit: exit.map(gate), side_gates, ..Cell::new(outline, middle, heading, entry.map(gate)) }
}

/// Draws the rim of a round square from one mouth to the next, with a flare at both ends.
fn rim(road: &Road, node: usize, mouths: [&Mouth; 2], [from, to]: [Post; 2], wall: &mut BezPath) {
    let (center, reach) = (road.middle(node), road.network.nodes[node].reach);
    let [first, last] = mouths.map(|mouth| angle_of(mouth.across.midpoint() - center));
    let between = TAU - (first - last).rem_euclid(TAU);
    let flare = libm::asin((FLARE / 2.0 / reach).min(1.0)).min(MOST_FLARE * between);
    let radius = reach * road.band;
    let post = |angle: f64| Post { at: center + radius * direction(angle), along: direction(angle).turn_90() };
    from.curve_to(post(first + flare), wall);
    Curve::Arc { center, radius, from: first + flare, sweep: between - 2.0 * flare }.draw(0.0, 1.0, wall);
    post(last - flare).curve_to(to, wall);
}

fn start_of(path: &BezPath) -> Point {
    path.elements().first().and_then(|element| element.end_point()).unwrap_or_default()
}

/// Joins pieces of wall head to tail, so that a wall's pattern runs on unbroken.
fn joined(mut pieces: Vec<BezPath>) -> Vec<BezPath> {
    let mut walls = Vec::new();
    while let Some(mut wall) = pieces.pop() {
        while let Some(end) = wall.current_position()
            && let Some(next) = pieces.iter().position(|piece| start_of(piece).distance_squared(end) < 1e-6)
        {
            wall.extend(pieces.remove(next).iter().skip(1));
        }
        wall.close_path();
        walls.push(wall);
    }
    walls
}
