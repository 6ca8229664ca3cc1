//! A snake, with its head on the square that the jump leaves. Lengths are in units.

use std::f64::consts::PI;

use kurbo::{BezPath, Line, Point};

use super::Spine;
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

/// The length of one swing to the side, roughly. Even the shortest snake makes two.
const SWING_LENGTH: f64 = 1.25;
const FEWEST_SWINGS: f64 = 2.0;
/// The bends that are tried, the best first. A snake shorter than `FULL_BEND_LENGTH` bends less in proportion.
const BENDS: [f64; 6] = [0.26, -0.26, 0.36, -0.36, 0.17, -0.17];
const FULL_BEND_LENGTH: f64 = 2.2;
/// A snake tries to keep this far from numbers and from the ends of links.
const CLEARANCE: f64 = 0.36;
/// How much worse it is to cover the end of a link than a number.
const END_WEIGHT: f64 = 3.0;
/// Overlaps are compared in whole thousandths of a millimetre, so that a near tie goes to the better bend.
const OVERLAP_PRECISION: f64 = 1e3;

/// Half the body's width at the tip of the tail, and how much is added to that where it is thickest.
const TAIL_RADIUS: f64 = 0.008;
const BODY_RADIUS: f64 = 0.1;
/// The neck has `NECK` of the body's width, and gains `NECK_GAIN` over the first `NECK_LENGTH` of the snake.
const NECK: f64 = 0.72;
const NECK_GAIN: f64 = 0.28;
const NECK_LENGTH: f64 = 0.25;
/// The share of the snake's length over which the tail tapers.
const TAIL_LENGTH: f64 = 0.55;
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
const TONGUE_WIDTH: f64 = 0.02;
const EYE_OUTLINE: f64 = 0.011;

/// Winds a snake along `line`, in the way that covers the least of the squares' `numbers` and the links' `ends`.
pub fn spine(line: Line, numbers: &[Point], ends: &[Point], unit: f64) -> Spine {
    let swings = (line.length() / (SWING_LENGTH * unit)).round().max(FEWEST_SWINGS);
    let bend_scale = (line.length() / (FULL_BEND_LENGTH * unit)).min(1.0);
    let spines = BENDS.map(|bend| Spine::new(line, bend * bend_scale, swings, unit));

    let nearby = Polygon(spines[0].points.clone()).bounds().inflate(unit, unit);
    let mut obstacles: Vec<_> = numbers.iter().map(|&at| (at, 1.0)).collect();
    obstacles.extend(ends.iter().map(|&at| (at, END_WEIGHT)));
    obstacles.retain(|(at, _)| nearby.contains(*at));
    let overlap = |point: Point| -> f64 {
        obstacles.iter().map(|(at, weight)| weight * (CLEARANCE * unit - at.distance(point)).max(0.0)).sum()
    };
    let cost = |spine: &Spine| (OVERLAP_PRECISION * spine.samples().map(overlap).sum::<f64>()) as u64;
    spines.iter().min_by_key(|spine| cost(spine)).unwrap_or(&spines[0]).clone()
}

/// Draws a snake with its head at the spine's first point. Its `index` among the links chooses its colours.
pub fn draw(spine: &Spine, unit: f64, index: usize, inks: &Inks) -> Vec<Item> {
    let skin = &SKINS[index % SKINS.len()];
    let (back, pen) = (inks.named(skin.back), Stroke::round(inks.named("ink"), OUTLINE * unit));
    let body = strip(spine, 1.0, -1.0, unit);
    let mut items = vec![
        Item::fill(body.clone(), back),
        Item::fill(strip(spine, 1.0, SHADE_FROM, unit), inks.shade_of(back, back.darker(SHADE))),
        Item::fill(diamonds(spine, unit), inks.mark_color(inks.named(skin.diamonds))),
        Item::stroke(body, pen.clone()),
    ];
    items.extend(head(spine, back, pen, unit, inks));
    items
}

/// Gives half the body's width at a point of the spine, in millimetres.
fn radius(spine: &Spine, index: usize, unit: f64) -> f64 {
    let t = index as f64 / (spine.points.len() - 1) as f64;
    let neck = NECK + NECK_GAIN * (t / NECK_LENGTH).min(1.0);
    let tail = libm::sin(PI / 2.0 * ((1.0 - t) / TAIL_LENGTH).min(1.0));
    unit * (TAIL_RADIUS + BODY_RADIUS * neck * tail)
}

/// Makes a strip along the body between two lines. The body's edges are at 1 and -1, and the spine is at 0.
fn strip(spine: &Spine, from: f64, to: f64, unit: f64) -> BezPath {
    let edge = |offset: f64| {
        let at =
            move |index| spine.points[index] + spine.tangent(index).turn_90() * offset * radius(spine, index, unit);
        (0..spine.points.len()).map(at)
    };
    Polygon(edge(from).chain(edge(to).rev()).collect()).path()
}

fn diamonds(spine: &Spine, unit: f64) -> BezPath {
    let (points, diamond) = (&spine.points, Polygon(DIAMOND.to_vec()).path());
    let mut path = BezPath::new();
    let mut since_last = -UNDER_HEAD * unit;
    for index in 1..points.len() - 2 {
        let radius = radius(spine, index, unit);
        since_last += points[index].distance(points[index - 1]);
        if since_last > DIAMOND_PITCH * radius + DIAMOND_GAP * unit {
            since_last = 0.0;
            path.extend(frame_at(points[index], spine.tangent(index) * radius) * &diamond);
        }
    }
    path
}

/// Draws the head. Its coordinates are hundredths of a unit from the spine's first point, and it looks along x.
fn head(spine: &Spine, color: Color, pen: Stroke, unit: f64, inks: &Inks) -> Vec<Item> {
    let (place, ink) = (frame_at(spine.points[0], -spine.tangent(0) * unit / 100.0), inks.named("ink"));
    let mut skull = BezPath::new();
    skull.move_to((-13.0, -7.2));
    skull.curve_to((-8.0, -19.0), (20.0, -14.0), (21.0, 0.0));
    skull.curve_to((20.0, 14.0), (-8.0, 19.0), (-13.0, 7.2));
    let tongue: BezPath =
        [3.5, -3.5].into_iter().flat_map(|fork| polyline([(20.0, 0.0), (28.0, 0.0), (33.0, fork)])).collect();
    let mut items = vec![
        Item::stroke(place * tongue, Stroke::round(inks.mark_color(inks.named("red")), TONGUE_WIDTH * unit)),
        Item::outlined(place * skull, color, pen),
    ];
    for side in [1.0, -1.0] {
        let spot = |x: f64, y: f64, radius: f64| place * circle(Point::new(x, side * y), radius);
        let (eye, pupil, nostril) = (spot(2.0, 7.0, 5.4), spot(3.4, 6.4, 2.7), spot(15.5, 2.8, 0.9));
        items.push(Item::outlined(eye, inks.named("white"), Stroke::round(ink, EYE_OUTLINE * unit)));
        items.extend([Item::fill(pupil, ink), Item::fill(nostril, ink)]);
    }
    items
}
