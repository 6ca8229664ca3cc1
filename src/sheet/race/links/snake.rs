//! A snake, with its head on the square that the jump leaves. Lengths are in units.

use std::f64::consts::PI;

use kurbo::{BezPath, Point};

use super::{Drawing, Sizes, Spine};
use crate::geometry::{Polygon, circle, frame_at, polyline};
use crate::picture::Inks;
use crate::scene::{Color, Item, Stroke};

/// The names of the inks that a snake is drawn in.
struct Skin {
    back: &'static str,
    diamonds: &'static str,
}

/// The snakes of a board take these in turn.
const SKINS: [Skin; 5] = [
    Skin { back: "green", diamonds: "gold" },
    Skin { back: "red", diamonds: "gold" },
    Skin { back: "blue", diamonds: "water" },
    Skin { back: "orange", diamonds: "wood_shade" },
    Skin { back: "tint", diamonds: "pink" },
];

/// A snake that is shorter than these has a smaller head and a slimmer body, so that it does not look like a slug.
const FULL_HEAD_LENGTH: f64 = 1.0;
const FULL_BODY_LENGTH: f64 = 1.3;
/// The distance between the points at which the body is drawn, and how many of the last make the tip of the tail.
const STEP: f64 = 0.07;
const TIP_POINTS: usize = 3;
/// Half the body's width at the tip of the tail, and how much is added to that where it is thickest.
const TAIL_RADIUS: f64 = 0.012;
const BODY_RADIUS: f64 = 0.096;
/// The neck has `NECK` of the body's width, and gains `NECK_GAIN` over the first `NECK_LENGTH` of the snake.
const NECK: f64 = 0.72;
const NECK_GAIN: f64 = 0.28;
const NECK_LENGTH: f64 = 0.25;
/// The share of the snake's length over which the tail tapers, unless that is longer than `LONGEST_TAIL`.
const TAIL_LENGTH: f64 = 0.55;
const LONGEST_TAIL: f64 = 2.2;
/// The shaded side begins this share of the way from the spine to the edge, and is this much darker.
const SHADE_FROM: f64 = 0.5;
const SHADE: f64 = 0.2;
const OUTLINE: f64 = 0.015;

/// The corners of a diamond that lies along the x axis, in radii of the body.
const DIAMOND: [Point; 4] =
    [Point::new(0.95, 0.0), Point::new(0.0, 0.6), Point::new(-0.95, 0.0), Point::new(0.0, -0.6)];
/// Diamonds lie `DIAMOND_PITCH` radii of the body apart, plus `DIAMOND_GAP`.
const DIAMOND_PITCH: f64 = 1.7;
const DIAMOND_GAP: f64 = 0.02;
/// How much of the spine the head covers. That part has no diamonds.
const UNDER_HEAD: f64 = 0.12;
/// How far the head's origin lies behind the spine's first point, so that the head's middle is on that point.
const HEAD_SETBACK: f64 = 0.04;
const TONGUE_WIDTH: f64 = 0.02;
const EYE_OUTLINE: f64 = 0.011;

/// Draws a snake with its head at the spine's first point. Its `index` among the links chooses its colours.
pub fn draw(spine: &Spine, sizes: Sizes, has_tongue: bool, index: usize, inks: &Inks) -> Drawing {
    let skin = &SKINS[index % SKINS.len()];
    let head_unit = sizes.ends[0].min(spine.length() / FULL_HEAD_LENGTH);
    let unit = sizes.body.min(head_unit).min(spine.length() / FULL_BODY_LENGTH);
    let spine = &spine.divided(((spine.length() / (STEP * unit)) as usize).max(2 * TIP_POINTS));
    let (back, pen) = (inks.named(skin.back), Stroke::round(inks.named("ink"), OUTLINE * unit.midpoint(head_unit)));
    let radii = radii(spine, unit);
    // The body's edges are at offsets of 1 and -1, and the spine is at 0.
    let line = |offset: f64| -> Vec<Point> {
        let at = |index: usize| spine.points[index] + spine.tangent(index).turn_90() * offset * radii[index];
        (0..radii.len()).map(at).collect()
    };
    let (left, mut right, mut shade) = (line(1.0), line(-1.0), line(SHADE_FROM));
    right.reverse();
    shade.reverse();
    let tip = left.len() - TIP_POINTS;
    let mut outline = polyline(left[..=tip].iter().copied());
    outline.extend(polyline(right[TIP_POINTS - 1..].iter().copied()));
    Drawing {
        body: vec![
            Item::fill(Polygon([&left[..], &right].concat()).path(), back),
            Item::fill(Polygon([&left[..], &shade].concat()).path(), inks.shade_of(back, back.darker(SHADE))),
            Item::fill(diamonds(spine, &radii, unit), inks.mark_color(inks.named(skin.diamonds))),
            Item::stroke(outline, pen.clone()),
        ],
        from: head(spine, back, pen.clone(), head_unit, has_tongue, inks),
        to: vec![Item::stroke(polyline([&left[tip..], &right[..TIP_POINTS]].concat()), pen)],
    }
}

/// Gives half the body's width at each point of the spine, in millimetres.
fn radii(spine: &Spine, unit: f64) -> Vec<f64> {
    let tail_length = TAIL_LENGTH.min(LONGEST_TAIL * unit / spine.length());
    let radius = |index: usize| {
        let t = index as f64 / (spine.points.len() - 1) as f64;
        let neck = NECK + NECK_GAIN * (t / NECK_LENGTH).min(1.0);
        let tail = libm::sin(PI / 2.0 * ((1.0 - t) / tail_length).min(1.0));
        unit * (TAIL_RADIUS + BODY_RADIUS * neck * tail)
    };
    (0..spine.points.len()).map(radius).collect()
}

fn diamonds(spine: &Spine, radii: &[f64], unit: f64) -> BezPath {
    let (points, diamond) = (&spine.points, Polygon(DIAMOND.to_vec()).path());
    let mut path = BezPath::new();
    let mut since_last = -UNDER_HEAD * unit;
    for index in 1..points.len() - 2 {
        let radius = radii[index];
        since_last += points[index].distance(points[index - 1]);
        if since_last > DIAMOND_PITCH * radius + DIAMOND_GAP * unit {
            since_last = 0.0;
            path.extend(frame_at(points[index], spine.tangent(index) * radius) * &diamond);
        }
    }
    path
}

/// Draws the head. Its coordinates are hundredths of a unit, and it looks along x.
fn head(spine: &Spine, color: Color, pen: Stroke, unit: f64, has_tongue: bool, inks: &Inks) -> Vec<Item> {
    let backward = spine.leaving(UNDER_HEAD * unit) * unit;
    let (place, ink) = (frame_at(spine.points[0] + HEAD_SETBACK * backward, -backward / 100.0), inks.named("ink"));
    let mut skull = BezPath::new();
    skull.move_to((-13.0, -7.2));
    skull.curve_to((-8.0, -19.0), (20.0, -14.0), (21.0, 0.0));
    skull.curve_to((20.0, 14.0), (-8.0, 19.0), (-13.0, 7.2));
    let mut items = Vec::new();
    if has_tongue {
        let tongue: BezPath =
            [3.5, -3.5].into_iter().flat_map(|fork| polyline([(20.0, 0.0), (27.0, 0.0), (31.0, fork)])).collect();
        items
            .push(Item::stroke(place * tongue, Stroke::round(inks.mark_color(inks.named("red")), TONGUE_WIDTH * unit)));
    }
    items.push(Item::outlined(place * skull, color, pen));
    for side in [1.0, -1.0] {
        let spot = |x: f64, y: f64, radius: f64| place * circle(Point::new(x, side * y), radius);
        let (eye, pupil, nostril) = (spot(2.0, 7.0, 5.4), spot(3.4, 6.4, 2.7), spot(15.5, 2.8, 0.9));
        items.push(Item::outlined(eye, inks.named("white"), Stroke::round(ink, EYE_OUTLINE * unit)));
        items.extend([Item::fill(pupil, ink), Item::fill(nostril, ink)]);
    }
    items
}
