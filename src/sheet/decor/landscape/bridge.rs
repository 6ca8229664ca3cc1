//! A stone bridge that carries the track. As on old maps, both of its sides are shown, folded outward.

use std::f64::consts::PI;

use kurbo::{BezPath, Line, Point, Vec2};

use super::Terrain;
use crate::geometry::{Curve, Polygon, direction, frame_at, polyline};
use crate::scene::{Item, Paint, Stroke};
use crate::theme::Theme;

// A side is drawn with x along the track, and y away from it. The edge of the track's wall is the x axis.
const HALF_LENGTH: f64 = 13.5;
const HEIGHT: f64 = 5.6;
/// How far a side reaches under the track, which may bend away from it.
const HIDDEN: f64 = 5.0;
/// Half the arch's span, and how high it rises.
const HALF_SPAN: f64 = 4.9;
const RISE: f64 = 3.1;
/// The thickness of the ring of stones round the arch, and their number.
const RING: f64 = 1.7;
const STONES: u32 = 7;
const LINE_WIDTH: f64 = 0.32;

/// Draws both sides of a bridge. `across` runs from the middle of one wall to that of the other.
pub fn draw(across: Line, wall: f64, scale: f64, terrain: &Terrain, theme: &Theme) -> [Item; 2] {
    [across, across.reversed()].map(|line| {
        let outward = (line.p1 - line.p0).normalize();
        Item::moved(frame_at(line.p1 + outward * wall / 2.0, -outward.turn_90() * scale), side(terrain, theme))
    })
}

/// Outlines what both sides of a bridge take up.
pub fn outline(across: Line, wall: f64, scale: f64) -> Polygon {
    let way = (across.p1 - across.p0).normalize();
    let (beyond, aside) =
        (way * (wall / 2.0 + (HEIGHT - RING) * scale), way.turn_90() * (HALF_LENGTH - 2.0 * RING) * scale);
    let (from, to) = (across.p0 - beyond, across.p1 + beyond);
    Polygon(vec![from - aside, from + aside, to + aside, to - aside])
}

fn side(terrain: &Terrain, theme: &Theme) -> Vec<Item> {
    let (inks, foot) = (&theme.inks, Point::new(0.0, HEIGHT));
    let (pen, joint_pen) =
        (Stroke::round(inks.named("ink"), LINE_WIDTH), Stroke::round(inks.named("ink"), LINE_WIDTH / 2.0));
    let arch = |beyond: f64| {
        let mut half_circle = BezPath::new();
        Curve::Arc { center: Point::ZERO, radius: 1.0, from: PI, sweep: PI }.draw(0.0, 1.0, &mut half_circle);
        kurbo::Affine::new([HALF_SPAN + beyond, 0.0, 0.0, RISE + beyond, foot.x, foot.y]) * half_circle
    };
    let pier = HALF_SPAN + RING + 1.2;
    let mut face = polyline([(-HALF_LENGTH, -HIDDEN), (-HALF_LENGTH, 0.6)]);
    face.quad_to((-pier - 1.5, 1.6), (-pier, HEIGHT));
    face.line_to((pier, HEIGHT));
    face.quad_to((pier + 1.5, 1.6), (HALF_LENGTH, 0.6));
    face.line_to((HALF_LENGTH, -HIDDEN));

    let mut joints = BezPath::new();
    for stone in 1..STONES {
        let way = direction(PI + PI * f64::from(stone) / f64::from(STONES));
        joints.extend(polyline(
            [0.0, RING].map(|beyond| foot + Vec2::new(way.x * (HALF_SPAN + beyond), way.y * (RISE + beyond))),
        ));
    }
    for side in [-1.0, 1.0] {
        joints.extend(polyline([(side * 5.2, 1.5), (side * 9.6, 1.5)]));
        joints.extend(polyline([(side * 6.6, 3.3), (side * 8.2, 3.3)]));
        joints.extend(polyline([(side * 7.6, 0.0), (side * 7.6, 1.5)]));
    }
    let deepest = Point::new(0.0, HEIGHT - RISE);
    let shadow = if inks.has_colors() {
        Paint::linear(deepest, foot, &[(0.0, terrain.water.mix(theme.colors.ink, 0.75)), (1.0, terrain.water)])
    } else {
        theme.colors.ink.into()
    };
    vec![
        Item::outlined(face, inks.named("stone"), pen.clone()),
        Item::outlined(arch(RING), inks.named("stone_shade"), pen.clone()),
        Item::stroke(joints, joint_pen),
        // The water runs in under the arch, over the line along the foot of the wall.
        Item::stroke(
            polyline([(-HALF_SPAN, HEIGHT), (HALF_SPAN, HEIGHT)]),
            Stroke::sharp(inks.area_color(terrain.water), 2.0 * LINE_WIDTH),
        ),
        Item::outlined(arch(0.0), shadow, pen),
    ]
}
