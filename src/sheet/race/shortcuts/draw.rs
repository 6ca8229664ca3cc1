//! Draws a shortcut along its way. It leads through a gap in each wall, and marks on it show the direction.

use kurbo::{BezPath, Point};

use super::HALF_WIDTH;
use super::way::Way;
use crate::game::race::Passage;
use crate::geometry::{Polygon, circle, frame_at, polyline};
use crate::scene::{Item, Stroke};
use crate::sheet::race::Measure;
use crate::theme::Theme;

const OUTLINE: f64 = 0.011;
/// The width of a bridge's rails and a slide's rims.
const RAIL: f64 = 0.04;
/// The distances between planks, and between the posts of a rail.
const PLANK: f64 = 0.062;
const POSTS_APART: f64 = 0.3;
/// The marks of direction: the distance between them, and their shape, which points along the x axis.
const MARKS_APART: f64 = 0.24;
const MARK: [Point; 3] = [Point::new(-0.025, -0.045), Point::new(0.025, 0.0), Point::new(-0.025, 0.045)];
const MARK_WIDTH: f64 = 0.026;
/// The arrowhead at the end, whose tip is the origin.
const HEAD: [Point; 4] =
    [Point::new(0.03, 0.0), Point::new(-0.17, 0.105), Point::new(-0.13, 0.0), Point::new(-0.17, -0.105)];
const HEAD_LENGTH: f64 = 0.2;

pub fn passage(passage: Passage, way: &Way, measure: Measure, theme: &Theme) -> Vec<Item> {
    let (unit, inks, colors) = (measure.unit, &theme.inks, &theme.colors);
    let (half_width, pen) = (HALF_WIDTH * unit, Stroke::round(colors.ink, OUTLINE * unit));
    let sides = |distance: f64| -> BezPath {
        [distance, -distance].into_iter().flat_map(|side| polyline(way.beside(side))).collect()
    };
    let rails = |ink: &str| {
        let lines = sides(half_width - RAIL * unit / 2.0);
        let rail = |color, width: f64| Item::stroke(lines.clone(), Stroke::round(color, width * unit));
        [rail(colors.ink, RAIL + 2.0 * OUTLINE), rail(inks.named(ink), RAIL)]
    };
    let floor = |color| Item::fill(way.outline(half_width).path(), inks.area_color(color));
    let mut items = match passage {
        Passage::Trail => {
            let edge = Stroke::round(inks.mark_color(inks.named("wood_shade")), 1.4 * OUTLINE * unit);
            vec![
                floor(inks.named("gold").mix(inks.named("stone"), 0.6).lighter(0.3)),
                Item::stroke(sides(half_width), edge),
            ]
        }
        Passage::Bridge => {
            let across = |(point, along): (Point, kurbo::Vec2)| {
                [point - along.turn_90() * half_width, point + along.turn_90() * half_width]
            };
            let joints = spaced(way, 0.0, way.length(), PLANK * unit).map(across).flat_map(polyline).collect();
            let mut items = vec![
                floor(inks.named("wood").lighter(0.45)),
                Item::stroke(joints, Stroke::round(inks.mark_color(inks.named("wood_shade")), 0.7 * OUTLINE * unit)),
            ];
            items.extend(rails("wood"));
            let inner = |[left, right]: [Point; 2]| {
                [left.lerp(right, RAIL / HALF_WIDTH / 4.0), right.lerp(left, RAIL / HALF_WIDTH / 4.0)]
            };
            let posts = spaced(way, 0.0, way.length(), POSTS_APART * unit).map(across).flat_map(inner);
            items.push(Item::outlined(
                posts.flat_map(|post| circle(post, 0.8 * RAIL * unit)).collect(),
                inks.named("wood_shade"),
                pen.clone(),
            ));
            items
        }
        Passage::Slide => [vec![floor(inks.named("steel").lighter(0.45))], rails("red").to_vec()].concat(),
    };

    let last_mark = way.length() - (HEAD_LENGTH + MARKS_APART / 2.0) * unit;
    let mark = |(point, along): (Point, kurbo::Vec2)| frame_at(point, along * unit) * polyline(MARK);
    let marks: BezPath = spaced(way, MARKS_APART * unit / 3.0, last_mark, MARKS_APART * unit).flat_map(mark).collect();
    if passage == Passage::Bridge {
        items.push(Item::stroke(marks.clone(), Stroke::round(colors.paper, 2.0 * MARK_WIDTH * unit)));
    }
    items.push(Item::stroke(marks, Stroke::round(colors.accent, MARK_WIDTH * unit)));
    let (tip, neck) = (way.at(way.length()).0, way.at(way.length() - HEAD_LENGTH * unit).0);
    let head = frame_at(tip, (tip - neck).normalize() * unit) * Polygon(HEAD.to_vec()).path();
    items.push(Item::stroke(head.clone(), Stroke::round(colors.paper, 3.5 * OUTLINE * unit)));
    items.push(Item::outlined(head, colors.accent, Stroke { color: colors.accent, ..pen }));
    items
}

/// Gives places about `pitch` apart along a stretch of the way, with both its ends. A stretch that runs backward has none.
fn spaced(way: &Way, from: f64, to: f64, pitch: f64) -> impl Iterator<Item = (Point, kurbo::Vec2)> {
    let gaps = ((to - from) / pitch).round();
    let count = if to < from { 0 } else { gaps as u32 + 1 };
    (0..count).map(move |index| way.at(from + (to - from) * f64::from(index) / gaps.max(1.0)))
}
