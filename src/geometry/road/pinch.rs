//! Finds the place that limits how wide a road can be. No road is printed wider than that.

use kurbo::Point;

use super::Road;
use super::cells::mouths;

/// The least radius of the centre line, in band widths. At 0.5 the inner wall would come to a point.
const LEAST_RADIUS: f64 = 0.6;
/// The least length of a square, in band widths.
const SHORTEST_SQUARE: f64 = 0.95;
/// The least gap between two stretches, in band widths. It has room for both their walls.
const LEAST_GAP: f64 = 0.16;
/// Two places count as different stretches if the way between them is this many band widths longer than their radii.
const APART: f64 = 1.0;
/// The distance between the places that are tested, in band widths.
const STEP: f64 = 0.2;
/// The least gap between the mouths of two ways at a node, in band widths.
const LEAST_CROTCH: f64 = 0.1;

/// What keeps a road from being wider.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    Bend,
    /// Two stretches come near each other, or cross.
    Nearness,
    /// It comes near the edge of its room.
    Edge,
}

/// The tightest place of a road.
#[derive(Clone, Copy, Debug)]
pub struct Pinch {
    pub flaw: Flaw,
    pub at: Point,
    /// The widest band that it has room for.
    pub band: f64,
}

/// A place on a road.
struct Place {
    at: Point,
    /// In band widths.
    radius: f64,
    way: Option<usize>,
    /// The nodes at both ends of its way, each with the distance to it.
    ends: [(usize, f64); 2],
}

impl Place {
    /// Measures the way along the road to a place on the same way, or on one that meets it.
    fn walk_to(&self, other: &Self) -> f64 {
        let is_same_way = self.way.is_some() && self.way == other.way;
        let mut shortest = if is_same_way { (self.ends[0].1 - other.ends[0].1).abs() } else { f64::INFINITY };
        for (node, distance) in self.ends {
            for (other_node, other_distance) in other.ends {
                if node == other_node {
                    shortest = shortest.min(distance + other_distance);
                }
            }
        }
        shortest
    }
}

impl Road {
    /// Finds the tightest place, if it has no room for the band. `room` measures how far a point is from the edge.
    pub fn pinch(&self, room: impl Fn(Point) -> f64) -> Option<Pinch> {
        let mut tightest: Option<Pinch> = None;
        let mut note = |flaw, at, band: f64| {
            if band < tightest.map_or(self.band, |pinch| pinch.band) {
                tightest = Some(Pinch { flaw, at, band });
            }
        };
        for (way, rail) in self.network.ways.iter().zip(&self.rails) {
            let band = rail.length() / self.network.length(way, SHORTEST_SQUARE);
            note(Flaw::Nearness, rail.at(rail.length() / 2.0), band);
        }
        let places = self.places();
        for (index, place) in places.iter().enumerate() {
            note(Flaw::Edge, place.at, room(place.at) / place.radius + 1e-6);
            if let Some(way) = place.way {
                let bend = self.rails[way].bend(place.ends[0].1, STEP * self.band);
                note(Flaw::Bend, place.at, 1.0 / (bend * LEAST_RADIUS));
            }
            for other in &places[..index] {
                let (x, y, radii) = (place.at.x - other.at.x, place.at.y - other.at.y, place.radius + other.radius);
                let needed = (radii + LEAST_GAP) * self.band;
                if x * x + y * y < needed * needed && place.walk_to(other) > (radii + APART) * self.band {
                    let band = place.at.distance(other.at) / (radii + LEAST_GAP);
                    note(Flaw::Nearness, place.at.midpoint(other.at), band);
                }
            }
        }
        for node in 0..self.network.nodes.len() {
            let (mouths, middle) = (mouths(self, node), self.middle(node));
            for (mouth, next) in mouths.iter().zip(mouths.iter().cycle().skip(1)) {
                let (from, to) = (mouth.across.p1 - middle, next.across.p0 - middle);
                let is_near = mouths.len() > 1 && from.dot(to) > 0.0;
                if is_near && from.cross(to) / from.length() < LEAST_CROTCH * self.band {
                    note(Flaw::Nearness, middle, 0.0);
                }
            }
        }
        tightest
    }

    fn places(&self) -> Vec<Place> {
        let mut places = Vec::new();
        for (index, (way, rail)) in self.network.ways.iter().zip(&self.rails).enumerate() {
            let steps = (rail.length() / (STEP * self.band)).ceil() as usize;
            for step in 1..steps {
                let distance = rail.length() * step as f64 / steps as f64;
                let ends = [(way.from, distance), (way.to, rail.length() - distance)];
                places.push(Place { at: rail.at(distance), radius: 0.5, way: Some(index), ends });
            }
        }
        for (index, node) in self.network.nodes.iter().enumerate() {
            let radius = if node.is_round { node.reach } else { 0.5 };
            places.push(Place { at: self.middle(index), radius, way: None, ends: [(index, 0.0); 2] });
        }
        places
    }
}
