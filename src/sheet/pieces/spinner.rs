//! A spinner: a regular polygon that spins on a pencil, and comes to rest on one edge. Lengths are in millimetres.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use kurbo::{Point, Size};

use super::cutout::{Cutout, cut};
use super::dice::{Die, SIDE};
use crate::geometry::{Polygon, circle, direction, frame_at};
use crate::scene::{Color, Item, Stroke};

/// With fewer edges it would not spin, so a die with fewer faces repeats them.
const MIN_EDGES: usize = 5;
const RADIUS: f64 = 32.0;
/// A spinner with more edges than this has the larger radius, so that its numbers can still be read.
const MANY_EDGES: usize = 12;
const LARGE_RADIUS: f64 = 42.0;
const HOLE_RADIUS: f64 = 2.2;
const MAX_FACE_SIDE: f64 = 13.0;
/// The distance from an edge to the centre of its face, as a share of the face's side.
const FACE_INSET: f64 = 0.55;
const DIVIDER_COLOR: Color = Color::hex(0x999999);
const DIVIDER_WIDTH: f64 = 0.15;

pub fn draw(die: Die) -> Cutout {
    let edges = MIN_EDGES.next_multiple_of(die.faces.len());
    let radius = if edges > MANY_EDGES { LARGE_RADIUS } else { RADIUS };
    let center = Point::new(radius, radius);
    // The first edge is at the bottom, and each spans twice `half_angle`.
    let half_angle = PI / edges as f64;
    let angle = |edge: usize| FRAC_PI_2 + TAU * edge as f64 / edges as f64;
    let vertex = |angle: f64| center + radius * direction(angle);
    let inner_radius = radius * libm::cos(half_angle);
    // A face is the largest square that fits in a sector, against its edge.
    let slope = libm::tan(half_angle);
    let side = (2.0 * inner_radius * slope / (1.0 + 2.0 * slope)).min(MAX_FACE_SIDE);

    let mut items = Vec::new();
    for (edge, face) in die.faces.iter().cycle().take(edges).enumerate() {
        let sector = Polygon(vec![center, vertex(angle(edge) - half_angle), vertex(angle(edge) + half_angle)]);
        items.push(Item::outlined(sector.path(), face.background, Stroke::round(DIVIDER_COLOR, DIVIDER_WIDTH)));
        let outward = direction(angle(edge));
        let face_center = center + (inner_radius - FACE_INSET * side) * outward;
        items.push(Item::moved(frame_at(face_center, -outward.turn_90() * side / SIDE), face.items.clone()));
    }
    let hole = circle(center, HOLE_RADIUS);
    let outline = Polygon((0..edges).map(|edge| vertex(angle(edge) + half_angle)).collect());
    items.extend([Item::fill(hole.clone(), Color::WHITE), cut(hole), cut(outline.path())]);
    Cutout { id: die.id, size: Size::new(2.0 * radius, 2.0 * radius), items }
}
