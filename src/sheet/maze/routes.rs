//! The solution: each piece's route, drawn over the maze.
//!
//! Each route keeps to its own lane, so that routes lie side by side where they share a passage.

use kurbo::{BezPath, Point, Vec2};

use super::GridView;
use crate::game::Maze;
use crate::geometry::{Disc, polyline};
use crate::maze::{Form, Square};
use crate::scene::{Item, Stroke};
use crate::sheet::token::Token;
use crate::theme::Theme;

/// The share of a square that all the lanes take together. The passages between hexagons are narrower.
const LANES_SHARE: f64 = 0.5;
const HEX_LANES_SHARE: f64 = 0.34;
/// Lanes are counted across each passage in about this direction, which is square to no side of any square.
const ACROSS: Vec2 = Vec2::new(1.0, 1.3);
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
    let lanes_share = if maze.grid.form == Form::Hex { HEX_LANES_SHARE } else { LANES_SHARE };
    let lane = (lanes_share * view.pitch / tokens.len() as f64).min(MAX_LANE);
    let mut routes = Vec::new();
    for (seat, (piece, token)) in maze.pieces.iter().zip(tokens).enumerate() {
        let shift = lane * (seat as f64 - (tokens.len() - 1) as f64 / 2.0);
        let route = maze.route(piece).unwrap_or_default();
        let passages = passages(view, &route, shift);

        let line_share = if token.has_color { COLORED_LINE_SHARE } else { INK_LINE_SHARE };
        let width = (line_share * lane).max(MIN_LINE_SHARE * view.pitch.min(TINY_SQUARE));
        let pen = Stroke::round(token.line_color(theme), width).dashed(&dashes(seat, width));
        let outline =
            Stroke { color: pen.color.darker(OUTLINE_DARKENING), width: OUTLINE_WIDTH * width, ..pen.clone() };
        // The line stops at the edges of the first and last squares, so that their pictures stay clear.
        let path = match route[..] {
            [start, goal] => polyline([start, goal].map(|square| view.center(square) + passages[0].1)),
            _ => line(view, &passages, route.get(1..).unwrap_or_default()),
        };
        let mut items = vec![Item::stroke(path.clone(), outline), Item::stroke(path, pen)];

        if lane > MIN_BADGE_LANE {
            // Each seat begins one square later, so that badges do not cover each other.
            for &(middle, shift) in passages.iter().skip(seat + 1).step_by(tokens.len().max(MIN_BADGE_SPACING)) {
                items.extend(token.badge(Disc { center: middle + shift, radius: BADGE_RADIUS * lane }, theme));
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

/// Lists the points at which a route passes from square to square, each with its distance from the middle of that
/// passage, which is `shift` long.
pub fn passages(view: &GridView<'_>, route: &[Square], shift: f64) -> Vec<(Point, Vec2)> {
    let passage = |pair: &[Square]| {
        let (side, _) = view.grid.neighbors(pair[0]).find(|&(_, next)| next == pair[1])?;
        let (middle, outward) = view.grid.gate(pair[0], side);
        let across = outward.turn_90();
        Some((view.point(middle), shift * across.dot(ACROSS).signum() * across))
    };
    route.windows(2).filter_map(passage).collect()
}

/// Draws a smooth line through passages. Between each two it bends toward the middle of one of `squares`.
pub fn line(view: &GridView<'_>, passages: &[(Point, Vec2)], squares: &[Square]) -> BezPath {
    let mut path = BezPath::new();
    if let Some(&(first, shift)) = passages.first() {
        path.move_to(first + shift);
    }
    for (pair, &square) in passages.windows(2).zip(squares) {
        let [(_, before), (to, after)] = [pair[0], pair[1]];
        // Round a right angle the two shifts add up, and straight on they are the same.
        let likeness = if before == Vec2::ZERO { 0.0 } else { before.dot(after).max(0.0) / before.hypot2() };
        path.quad_to(view.center(square) + (before + after) / (1.0 + likeness), to + after);
    }
    path
}
