//! A track as a springy rope of beads, which settles into a smooth shape. Lengths are in band widths.
//!
//! Forces are distances per step and step. These loops run millions of times, so they keep to plain numbers.

use std::f64::consts::{PI, TAU};
use std::ops::Range;

use kurbo::{Point, Vec2};

use super::field::{Field, outside};
use crate::geometry::angle_of;

/// How hard neighbours hold their distance, and how hard the rope resists bending.
const STRETCH: f64 = 0.3;
const STIFFNESS: f64 = 0.05;
/// A bend that is tighter than this radius is resisted this much more.
const EASY_RADIUS: f64 = 1.4;
const TIGHT_STIFFNESS: f64 = 0.12;
/// How hard beads that touch push each other, and how hard an edge pushes a bead.
const CONTACT: f64 = 0.08;
const EDGE: f64 = 0.3;
/// The gap at which a bead touches an edge.
const EDGE_GAP: f64 = 0.1;
/// An edge also pushes faintly, up to a depth that rises and falls along it in waves of this length.
const SWAY: f64 = 0.006;
const SWAY_DEPTH: f64 = 1.0;
const SWAY_LENGTH: f64 = 6.5;
/// Beads that do not touch push each other faintly, which spreads the rope over the field.
const SPREAD: f64 = 0.0012;
/// The share of its speed that a bead keeps from step to step, and the greatest speed.
const MOMENTUM: f64 = 0.93;
const TOP_SPEED: f64 = 0.06;

#[derive(Clone, Copy, Default)]
pub struct Bead {
    pub at: Point,
    pub speed: Vec2,
    pub radius: f64,
    /// How readily it moves. A bead that many forces act on must be slow, or it would shake.
    pub lightness: f64,
}

/// A row of beads.
pub struct Strand {
    pub beads: Vec<usize>,
    /// The distance that neighbours try to keep.
    pub spacing: f64,
    /// The beads that may bend easily. Those before and after them lead straight into a round square.
    pub supple: Range<usize>,
}

/// Two beads that may come near each other.
pub struct Pair {
    pub beads: (usize, usize),
    /// The distances at which they touch, and at which they begin to push faintly.
    pub touch: f64,
    pub range: f64,
    /// The share of the usual force with which they push when they touch.
    pub firmness: f64,
}

/// Holds the angle from one bead to another, clockwise round a third.
pub struct Hinge {
    pub pivot: usize,
    pub beads: (usize, usize),
    pub angle: f64,
    pub stiffness: f64,
}

/// Keeps a bead from straying further than `length` from another.
pub struct Leash {
    pub beads: (usize, usize),
    pub length: f64,
    pub pull: f64,
}

#[derive(Default)]
pub struct Rope {
    pub beads: Vec<Bead>,
    pub strands: Vec<Strand>,
    pub pairs: Vec<Pair>,
    pub hinges: Vec<Hinge>,
    pub leashes: Vec<Leash>,
    /// Steady forces on single beads.
    pub pulls: Vec<(usize, Vec2)>,
}

impl Rope {
    /// Lets every bead move by one step.
    pub fn step(&mut self, field: &Field) {
        let mut forces = vec![Vec2::ZERO; self.beads.len()];
        let (beads, forces) = (&mut self.beads[..], &mut forces[..]);
        for strand in &self.strands {
            strand.act(beads, forces);
        }
        for &Pair { beads: (a, b), touch, range, firmness } in &self.pairs {
            let (x, y) = (beads[b].at.x - beads[a].at.x, beads[b].at.y - beads[a].at.y);
            if x * x + y * y < range * range {
                let distance = (x * x + y * y).sqrt() + 1e-9;
                let contact = if distance < touch { firmness * CONTACT * (touch - distance) } else { 0.0 };
                let push = (contact + SPREAD * (1.0 - distance / range)) / distance;
                exchange(forces, a, b, x * push, y * push);
            }
        }
        for hinge in &self.hinges {
            hinge.act(beads, forces);
        }
        for &Leash { beads: (a, b), length, pull } in &self.leashes {
            let apart = beads[b].at - beads[a].at;
            let pull = -pull * (1.0 - length / apart.length()).max(0.0);
            exchange(forces, a, b, apart.x * pull, apart.y * pull);
        }
        for &(bead, pull) in &self.pulls {
            forces[bead] += pull;
        }
        for (bead, force) in beads.iter_mut().zip(forces) {
            let sway = field.sway.map_or(0.0, |phase| SWAY_DEPTH * wave(phase + (bead.at.x + bead.at.y) / SWAY_LENGTH));
            bead.keep_off(field.rim(bead.at), sway, force);
            for &block in &field.blocks {
                bead.keep_off(outside(block, 0.0, bead.at), sway / 2.0, force);
            }
            bead.advance(*force);
        }
    }
}

/// Rises smoothly from 0 to 1 and falls again, once from each whole number to the next.
fn wave(phase: f64) -> f64 {
    let slope = (2.0 * phase.fract() - 1.0).abs();
    slope * slope * (3.0 - 2.0 * slope)
}

/// Adds a force to the bead `b`, and its opposite to `a`.
fn exchange(forces: &mut [Vec2], a: usize, b: usize, x: f64, y: f64) {
    forces[a].x -= x;
    forces[a].y -= y;
    forces[b].x += x;
    forces[b].y += y;
}

impl Bead {
    fn keep_off(&self, (distance, away): (f64, Vec2), sway: f64, force: &mut Vec2) {
        let depth = self.radius + EDGE_GAP - distance;
        if depth + sway > 0.0 {
            let push = EDGE * depth.max(0.0) + SWAY * (depth + sway);
            force.x += away.x * push;
            force.y += away.y * push;
        }
    }

    fn advance(&mut self, force: Vec2) {
        let x = MOMENTUM * self.speed.x + self.lightness * force.x;
        let y = MOMENTUM * self.speed.y + self.lightness * force.y;
        let brake = if x * x + y * y > TOP_SPEED * TOP_SPEED { TOP_SPEED / (x * x + y * y).sqrt() } else { 1.0 };
        self.speed = Vec2 { x: x * brake, y: y * brake };
        self.at.x += self.speed.x;
        self.at.y += self.speed.y;
    }
}

impl Strand {
    fn act(&self, beads: &[Bead], forces: &mut [Vec2]) {
        let easy_kink = self.spacing * self.spacing / EASY_RADIUS;
        let mut last: Option<(usize, f64, f64)> = None;
        for index in 1..self.beads.len() {
            let (a, b) = (self.beads[index - 1], self.beads[index]);
            let (x, y) = (beads[b].at.x - beads[a].at.x, beads[b].at.y - beads[a].at.y);
            let push = STRETCH * (self.spacing / ((x * x + y * y).sqrt() + 1e-9) - 1.0);
            exchange(forces, a, b, x * push, y * push);
            if let Some((before, last_x, last_y)) = last {
                let (kink_x, kink_y) = (x - last_x, y - last_y);
                let kink = (kink_x * kink_x + kink_y * kink_y).sqrt();
                let easy_kink = if self.supple.start < index && index <= self.supple.end { easy_kink } else { 0.0 };
                let tight = if kink > easy_kink { TIGHT_STIFFNESS * (1.0 - easy_kink / kink) } else { 0.0 };
                let (x, y) = (kink_x * (STIFFNESS + tight), kink_y * (STIFFNESS + tight));
                exchange(forces, before, a, x, y);
                exchange(forces, b, a, x, y);
            }
            last = Some((a, x, y));
        }
    }
}

impl Hinge {
    fn act(&self, beads: &[Bead], forces: &mut [Vec2]) {
        let [from, to] = [self.beads.0, self.beads.1].map(|bead| beads[bead].at - beads[self.pivot].at);
        let angle = angle_of(Vec2::new(from.dot(to), from.cross(to)));
        let lack = (self.angle - angle + PI).rem_euclid(TAU) - PI;
        for (bead, turn) in [(self.beads.0, -from.turn_90()), (self.beads.1, to.turn_90())] {
            exchange(forces, self.pivot, bead, self.stiffness * lack * turn.x, self.stiffness * lack * turn.y);
        }
    }
}
