//! A curved arrow that begins in a dot. Lengths are in units.

use kurbo::{Line, Point};

use super::Spine;
use crate::geometry::{Polygon, circle, frame_at, polyline};
use crate::scene::{Color, Item, Stroke};
use crate::theme::Theme;

/// How far an arrow bends from the straight line.
const BEND: f64 = 0.12;
/// An arrow stays in its row if it rises or falls less than this. It then bends further.
const LEVEL_RISE: f64 = 0.5;
const LEVEL_BEND: f64 = 0.22;
const SHAFT_WIDTH: f64 = 0.05;
const DOT_RADIUS: f64 = 0.05;
/// The corners of the head, which points along the x axis, and the width of the line that rounds them.
const HEAD: [Point; 4] =
    [Point::new(0.08, 0.0), Point::new(-0.16, 0.12), Point::new(-0.11, 0.0), Point::new(-0.16, -0.12)];
const OUTLINE: f64 = 0.01;
/// How much wider than the arrow the paper under it is, so that it stands out from any square.
const HALO: f64 = 0.04;

/// Bends the line that an arrow follows.
pub fn spine(line: Line, unit: f64) -> Spine {
    let is_level = (line.p1.y - line.p0.y).abs() < LEVEL_RISE * unit;
    let bend = if is_level { LEVEL_BEND * (line.p1.x - line.p0.x).signum() } else { BEND };
    Spine::new(line, bend, 1.0, unit)
}

pub fn draw(spine: &Spine, unit: f64, theme: &Theme) -> Vec<Item> {
    let (points, last) = (&spine.points, spine.points.len() - 1);
    let head = frame_at(points[last], spine.tangent(last) * unit) * Polygon(HEAD.to_vec()).path();
    let shaft = polyline(points[..last].iter().copied());
    let layer = |color: Color, extra_width: f64| {
        let pen = |width: f64| Stroke::round(color, (width + extra_width) * unit);
        [
            Item::stroke(shaft.clone(), pen(SHAFT_WIDTH)),
            Item::outlined(head.clone(), color, pen(OUTLINE)),
            Item::outlined(circle(points[0], DOT_RADIUS * unit), color, pen(OUTLINE)),
        ]
    };
    [layer(theme.colors.paper, HALO), layer(theme.colors.accent, 0.0)].concat()
}
