//! The solution: each piece's route, drawn over the maze.
//!
//! Each route keeps to its own lane, so that routes lie side by side where they share a passage.

use kurbo::{BezPath, Point, Vec2};

use super::GridView;
use crate::game::Maze;
use crate::geometry::{Disc, polyline};
use crate::scene::{Item, Stroke};
use crate::sheet::token::Token;
use crate::theme::Theme;

/// The share of a square that all the lanes take together.
const LANES_SHARE: f64 = 0.5;
/// The greatest width of one lane, in millimetres.
const MAX_LANE: f64 = 3.6;
/// The share of its lane that a line takes. Lines that are all in the same ink need more space between them.
const COLORED_LINE_SHARE: f64 = 0.55;
const INK_LINE_SHARE: f64 = 0.3;
/// A line is at least this share of a square wide. Squares count as no larger than the size below, in millimetres.
const MIN_LINE_SHARE: f64 = 0.3;
const TINY_SQUARE: f64 = 2.0;
/// The width of the darker line under a route, in line widths, and how much darker it is.
const OUTLINE_WIDTH: f64 = 1.2;
const OUTLINE_DARKENING: f64 = 0.45;
/// Solid, dashed, dotted, and both, in line widths. They tell the routes apart on a grey printer.
const DASHES: [&[f64]; 4] = [&[], &[3.0, 1.8], &[0.01, 1.7], &[3.0, 1.8, 0.01, 1.8]];
/// Routes carry their players' badges only in lanes wider than this, in millimetres.
const MIN_BADGE_LANE: f64 = 1.5;
/// The radius of a badge, in lanes.
const BADGE_RADIUS: f64 = 1.1;
/// The least number of squares from one badge to the next on a route.
const MIN_BADGE_SPACING: usize = 4;

pub fn draw(maze: &Maze, tokens: &[Token], view: &GridView<'_>, theme: &Theme) -> Item {
    let lane = (LANES_SHARE * view.pitch / tokens.len() as f64).min(MAX_LANE);
    let mut routes = Vec::new();
    for (seat, (piece, token)) in maze.pieces.iter().zip(tokens).enumerate() {
        // A diagonal shift keeps the lanes apart in both horizontal and vertical passages.
        let shift = lane * (seat as f64 - (tokens.len() - 1) as f64 / 2.0);
        let squares = maze.route(piece).into_iter().flatten();
        let points: Vec<_> = squares.map(|square| view.rect(square).center() + Vec2::new(shift, shift)).collect();

        let line_share = if token.has_color { COLORED_LINE_SHARE } else { INK_LINE_SHARE };
        let width = (line_share * lane).max(MIN_LINE_SHARE * view.pitch.min(TINY_SQUARE));
        let pen = Stroke::round(token.line_color(theme), width).dashed(&dashes(seat, width));
        let outline =
            Stroke { color: pen.color.darker(OUTLINE_DARKENING), width: OUTLINE_WIDTH * width, ..pen.clone() };
        let path = trimmed_path(&points, shift, view.pitch);
        let mut items = vec![Item::stroke(path.clone(), outline), Item::stroke(path, pen)];

        if lane > MIN_BADGE_LANE
            && let [_start, between @ .., _goal] = &points[..]
        {
            // Each seat begins one square later, so that badges do not cover each other.
            for &center in between.iter().skip(seat).step_by(tokens.len().max(MIN_BADGE_SPACING)) {
                items.extend(token.badge(Disc { center, radius: BADGE_RADIUS * lane }, theme));
            }
        }
        routes.push(Item::named(format!("route-{}", seat + 1), Some(token.name.clone().unwrap_or_default()), items));
    }
    Item::named("routes", None, routes)
}

/// Returns a seat's dashes. When the patterns run out, they are used again at a larger size.
fn dashes(seat: usize, width: f64) -> Vec<f64> {
    let stretch = (1 + seat / DASHES.len()) as f64;
    DASHES[seat % DASHES.len()].iter().map(|dash| dash * width * stretch).collect()
}

/// Joins the points, but stops at the edges of the first and last squares, so that their pictures stay clear.
fn trimmed_path(points: &[Point], shift: f64, pitch: f64) -> BezPath {
    // The edge lies halfway between two points, once the lane's shift along that step is undone.
    let edge = |end: Point, next: Point| {
        end.midpoint(next) - Vec2::new((next.x - end.x).abs(), (next.y - end.y).abs()) * shift / pitch
    };
    let mut points = points.to_vec();
    if let [first, second, .., second_last, last] = &mut points[..] {
        *first = edge(*first, *second);
        *last = edge(*last, *second_last);
    }
    polyline(points)
}
