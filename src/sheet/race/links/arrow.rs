//! A curved arrow that begins in a dot. Lengths are in units.

use kurbo::Point;

use super::{Drawing, Sizes, Spine};
use crate::geometry::{Polygon, circle, frame_at, polyline};
use crate::scene::{Color, Item, Stroke};
use crate::theme::Theme;

const SHAFT_WIDTH: f64 = 0.05;
/// A slim arrow's shaft keeps at least this share of that width.
const THINNEST_SHAFT: f64 = 0.6;
const DOT_RADIUS: f64 = 0.075;
/// The corners of the head, which points along the x axis, and the width of the line that rounds them.
const HEAD: [Point; 4] =
    [Point::new(0.13, 0.0), Point::new(-0.11, 0.115), Point::new(-0.06, 0.0), Point::new(-0.11, -0.115)];
/// The head points the way that the shaft runs over this last stretch.
const AIM: f64 = 0.12;
const OUTLINE: f64 = 0.01;
/// How much wider than the arrow the paper under it is, so that it stands out from any square.
const HALO: f64 = 0.05;

pub fn draw(spine: &Spine, sizes: Sizes, theme: &Theme) -> Drawing {
    let (points, [dot_unit, head_unit]) = (&spine.points, sizes.ends);
    let (end, backward) = (points[points.len() - 1], spine.reversed().leaving(AIM * head_unit));
    let head = frame_at(end, -backward * head_unit) * Polygon(HEAD.to_vec()).path();
    let dot = circle(points[0], DOT_RADIUS * dot_unit);
    let before_head = points.iter().rposition(|point| point.distance(end) >= AIM * head_unit).unwrap_or(0);
    let shaft = polyline(points[..=before_head].iter().copied().chain([end]));

    let unit = sizes.body.max(THINNEST_SHAFT * sizes.unit);
    let (paper, accent) = (theme.colors.paper, theme.colors.accent);
    let pen = |color: Color, width: f64| Stroke::round(color, width * unit);
    Drawing {
        body: vec![
            Item::stroke(shaft.clone(), pen(paper, SHAFT_WIDTH + HALO)),
            Item::stroke(head.clone(), pen(paper, OUTLINE + HALO)),
            Item::stroke(dot.clone(), pen(paper, OUTLINE + HALO)),
            Item::stroke(shaft, pen(accent, SHAFT_WIDTH)),
        ],
        from: vec![Item::outlined(dot, accent, pen(accent, OUTLINE))],
        to: vec![Item::outlined(head, accent, pen(accent, OUTLINE))],
    }
}
