//! Grows a rough course into a road: stage by stage it gets longer and thicker, and settles. Lengths are in band widths.

use std::f64::consts::TAU;

use kurbo::{Point, Vec2};

use super::field::Field;
use super::rope::{Bead, Hinge, Leash, Pair, Rope, Strand};
use crate::geometry::length_of;
use crate::geometry::road::{Arm, Network, Rail};

/// The distance between beads.
const SPACING: f64 = 0.5;
/// The stages in which the rope grows, those in which it only settles, and the steps of a stage.
const GROWING_STAGES: usize = 28;
const SETTLING_STAGES: usize = 12;
const STEPS: usize = 10;
/// The rope's thickness at first, as a share of the full one.
const FIRST_THICKNESS: f64 = 0.55;
/// Beads are paired if they are this near to pushing each other, since they move during a stage.
const LOOKAHEAD: f64 = 0.4;
/// Beads that are near each other along the rope touch at this share of the way between them, at most...
const CHORD: f64 = 0.7;
/// ...or at this share if one is the middle of a round square.
const ROUND_CHORD: f64 = 0.92;
/// They push faintly up to this share of it.
const SPREAD_CHORD: f64 = 0.6;
/// How firmly a bubble that is not needed pushes, and how hard a bubble is held to its square.
const SOFT_BUBBLE: f64 = 0.1;
const LEASH: f64 = 0.06;
/// How hard the ways at a junction hold their angles, at the first bead of each and at the second.
const HINGES: [(usize, f64); 2] = [(1, 0.1), (2, 0.05)];
/// How hard the start and the goal are drawn to their places.
const HOMING: f64 = 0.009;
/// The share of a strand's error in length that one stage corrects, and the most that it is corrected by.
const CORRECTION: f64 = 0.4;
const MOST_CORRECTION: f64 = 1.3;

/// A disc that keeps room free beside the rope.
#[derive(Clone, Copy)]
pub struct Bubble {
    pub at: Point,
    pub radius: f64,
    pub is_needed: bool,
    /// The way that it stays beside, and the share of that way's length at which it does.
    pub beside: (usize, f64),
}

/// A road while it grows.
pub struct Growth<'a> {
    pub network: &'a Network,
    pub field: &'a Field,
    /// The points of each way, with those of its nodes.
    pub lines: Vec<Vec<Point>>,
    /// The length that each way is to have.
    pub lengths: &'a [f64],
    /// For each node, its arms with the angles at which they should leave it, clockwise.
    pub angles: Vec<Vec<(Arm, f64)>>,
    pub bubbles: Vec<Bubble>,
    /// Nodes that are drawn to a place.
    pub homes: Vec<(usize, Point)>,
    /// The least gap between two stretches, and the gap that they would like.
    pub gap: f64,
    pub wide_gap: f64,
}

/// Where a bead lies on the network: its way, and the nodes at both ends of that with the distance to each.
type Address = (Option<usize>, [(usize, f64); 2]);

impl Growth<'_> {
    pub fn run(&mut self) {
        let first: Vec<f64> = self.lines.iter().map(|line| length_of(line)).collect();
        let mut corrections = vec![1.0; first.len()];
        let mut rope = Rope::default();
        for stage in 1..=GROWING_STAGES + SETTLING_STAGES {
            let grown = (stage as f64 / GROWING_STAGES as f64).min(1.0);
            let lengths: Vec<f64> =
                first.iter().zip(self.lengths).map(|(from, to)| from + (to - from) * grown).collect();
            rope = self.threaded(&rope, &lengths, grown);
            for (strand, correction) in rope.strands.iter_mut().zip(&corrections) {
                strand.spacing *= correction;
            }
            for _ in 0..STEPS {
                rope.step(self.field);
            }
            for (way, strand) in rope.strands.iter().enumerate() {
                self.lines[way] = strand.beads.iter().map(|&bead| rope.beads[bead].at).collect();
                // The rope is squeezed by what it presses on, so its springs must be longer than it is to be.
                let error = lengths[way] / length_of(&self.lines[way]) - 1.0;
                corrections[way] =
                    (corrections[way] + CORRECTION * error).clamp(1.0 / MOST_CORRECTION, MOST_CORRECTION);
            }
            for (bubble, bead) in self.bubbles.iter_mut().zip(&rope.beads[self.network.nodes.len()..]) {
                bubble.at = bead.at;
            }
        }
    }

    /// Threads beads evenly along the lines: first the nodes, then the bubbles, then the rest. They keep their speed.
    fn threaded(&self, old: &Rope, lengths: &[f64], grown: f64) -> Rope {
        let thickness = FIRST_THICKNESS + (1.0 - FIRST_THICKNESS) * grown;
        let speed = |bead: usize| old.beads.get(bead).map_or(Vec2::ZERO, |bead| bead.speed);
        let (mut rope, mut addresses) = (Rope::default(), Vec::<Option<Address>>::new());
        for (index, node) in self.network.nodes.iter().enumerate() {
            let radius = thickness * if node.is_round { node.reach } else { 0.5 };
            rope.beads.push(Bead { at: Point::ZERO, speed: speed(index), radius, lightness: 0.5 });
            addresses.push(Some((None, [(index, 0.0); 2])));
        }
        for bubble in &self.bubbles {
            let radius = bubble.radius * grown;
            rope.beads.push(Bead { at: bubble.at, speed: speed(rope.beads.len()), radius, lightness: 0.8 });
            addresses.push(None);
        }
        for (index, (way, line)) in self.network.ways.iter().zip(&self.lines).enumerate() {
            let pieces = ((lengths[index] / SPACING).round() as usize).max(2);
            let spacing = lengths[index] / pieces as f64;
            let points =
                if line.len() == pieces + 1 && !old.beads.is_empty() { line.clone() } else { respaced(line, pieces) };
            (rope.beads[way.from].at, rope.beads[way.to].at) = (points[0], points[pieces]);
            let mut beads = vec![way.from];
            for (piece, &at) in points.iter().enumerate().take(pieces).skip(1) {
                let was =
                    old.strands.get(index).map(|old| old.beads[(piece * (old.beads.len() - 1) + pieces / 2) / pieces]);
                beads.push(rope.beads.len());
                rope.beads.push(Bead {
                    at,
                    speed: was.map_or(Vec2::ZERO, speed),
                    radius: thickness / 2.0,
                    lightness: 1.0,
                });
                let ends = [(way.from, spacing * piece as f64), (way.to, spacing * (pieces - piece) as f64)];
                addresses.push(Some((Some(index), ends)));
            }
            beads.push(way.to);
            let [head, tail] = [way.from, way.to]
                .map(|end| self.network.nodes[end])
                .map(|node| if node.is_round { (node.reach / spacing).round() as usize + 1 } else { 0 });
            rope.strands.push(Strand { supple: head..beads.len().saturating_sub(tail), beads, spacing });
        }
        rope.pairs = self.pairs(&rope.beads, &addresses, thickness);
        rope.hinges = self.hinges(&rope.strands);
        for (bead, bubble) in (self.network.nodes.len()..).zip(&self.bubbles) {
            let strand = &rope.strands[bubble.beside.0].beads;
            let holder = strand[(bubble.beside.1 * (strand.len() - 1) as f64).round() as usize];
            let length = rope.beads[bead].radius + rope.beads[holder].radius;
            rope.leashes.push(Leash { beads: (holder, bead), length, pull: LEASH * self.firmness(bead).sqrt() });
        }
        for &(node, home) in &self.homes {
            let way = home - rope.beads[node].at;
            rope.pulls.push((node, way * (HOMING / way.length().max(1.0))));
        }
        rope
    }

    fn firmness(&self, bead: usize) -> f64 {
        let bubble = bead.checked_sub(self.network.nodes.len()).and_then(|index| self.bubbles.get(index));
        if bubble.is_some_and(|bubble| !bubble.is_needed) { SOFT_BUBBLE } else { 1.0 }
    }

    /// Lists the beads that may push each other during a stage. A bubble has no address.
    fn pairs(&self, beads: &[Bead], addresses: &[Option<Address>], thickness: f64) -> Vec<Pair> {
        let mut pairs = Vec::new();
        let mut by_x: Vec<usize> = (0..beads.len()).collect();
        by_x.sort_by(|&a, &b| (beads[a].at.x - beads[a].radius).total_cmp(&(beads[b].at.x - beads[b].radius)));
        for (rank, &a) in by_x.iter().enumerate() {
            for &b in &by_x[rank + 1..] {
                let (x, y) = (beads[b].at.x - beads[a].at.x, beads[b].at.y - beads[a].at.y);
                let radii = beads[a].radius + beads[b].radius;
                let furthest = radii + self.wide_gap + LOOKAHEAD;
                if x > furthest {
                    break;
                } else if x * x + y * y > furthest * furthest {
                    continue;
                }
                let (touch, range) = match (&addresses[a], &addresses[b]) {
                    (Some(from), Some(to)) => {
                        let walk = walk(from, to);
                        let chord = if radii > thickness + 1e-6 { ROUND_CHORD } else { CHORD };
                        let touch = (radii + self.gap * thickness).min(chord * walk);
                        (touch, (radii + self.wide_gap).min(SPREAD_CHORD * walk).max(touch))
                    }
                    _ => (radii + self.gap / 2.0, radii + self.gap / 2.0),
                };
                if x * x + y * y < (range + LOOKAHEAD * range.min(1.0)) * (range + LOOKAHEAD * range.min(1.0)) {
                    pairs.push(Pair { beads: (a, b), touch, range, firmness: self.firmness(a).min(self.firmness(b)) });
                }
            }
        }
        pairs
    }

    fn hinges(&self, strands: &[Strand]) -> Vec<Hinge> {
        let bead = |arm: Arm, steps: usize| {
            let beads = &strands[arm.way].beads;
            beads[if arm.leaves { steps } else { beads.len() - 1 - steps }]
        };
        let mut hinges = Vec::new();
        for (pivot, arms) in self.angles.iter().enumerate().filter(|(_, arms)| arms.len() > 1) {
            for (from, to) in arms.iter().zip(arms.iter().cycle().skip(1)) {
                let angle = (to.1 - from.1).rem_euclid(TAU);
                let hinge = |(steps, stiffness)| Hinge {
                    pivot,
                    beads: (bead(from.0, steps), bead(to.0, steps)),
                    angle,
                    stiffness,
                };
                hinges.extend(HINGES.map(hinge));
            }
        }
        hinges
    }
}

/// Measures the way along the rope between two beads of one way, or of two that meet.
fn walk((way, ends): &Address, (other_way, other_ends): &Address) -> f64 {
    let mut shortest = if way.is_some() && way == other_way { (ends[0].1 - other_ends[0].1).abs() } else { f64::MAX };
    for (own, other) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        if ends[own].0 == other_ends[other].0 {
            shortest = shortest.min(ends[own].1 + other_ends[other].1);
        }
    }
    shortest
}

fn respaced(line: &[Point], pieces: usize) -> Vec<Point> {
    let rail = Rail::through(line.to_vec());
    rail.spaced(0.0, rail.length(), pieces)
}
