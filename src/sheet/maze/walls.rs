//! A maze's walls: long runs of them on the board, and single ones on cards.

use kurbo::{Affine, BezPath, Line, Point, Rect, Vec2};

use super::{GridView, masonry, runs};
use crate::geometry::{polyline, rounded};
use crate::maze::{Side, Square};
use crate::scene::{Item, Stroke};
use crate::sheet::decor;
use crate::theme::{Theme, WallStyle};

/// Squares wider than this, in millimetres, could hold several pieces, so their walls take a smaller share.
const LARGE_SQUARE: f64 = 35.0;
const LARGE_SQUARE_SHARE: f64 = 0.09;
/// The share of any other square that a wall takes, up to the width below, in millimetres.
const SMALL_SQUARE_SHARE: f64 = 0.18;
const SMALL_SQUARE_MAX_WIDTH: f64 = 4.6;
/// A wall in the line style has this share of the usual width.
const LINE_SHARE: f64 = 0.55;
/// A wall is at least this wide, in millimetres, unless that is more than the share of a square below.
const MIN_WIDTH: f64 = 0.8;
const MIN_WIDTH_SHARE: f64 = 0.2;
/// Whatever weight the theme gives it, a wall takes no more than this share of a square.
const MAX_WIDTH_SHARE: f64 = 0.3;

/// Thinner walls have no shadow and no masonry. In millimetres.
const MIN_DETAILED_WIDTH: f64 = 1.7;
/// How far the shadow falls, in wall widths.
const SHADOW_OFFSET: Vec2 = Vec2::new(0.2, 0.26);
const SHADOW_OPACITY: f64 = 0.2;

/// Returns the width of the walls between squares that are `pitch` wide.
pub fn width(pitch: f64, theme: &Theme) -> f64 {
    let usual = if pitch > LARGE_SQUARE {
        LARGE_SQUARE_SHARE * pitch
    } else {
        (SMALL_SQUARE_SHARE * pitch).min(SMALL_SQUARE_MAX_WIDTH)
    };
    let styled = if theme.maze_wall.style == WallStyle::Line { LINE_SHARE * usual } else { usual };
    let least = (MIN_WIDTH_SHARE * pitch).min(MIN_WIDTH);
    (styled.max(least) * theme.maze_wall.weight).min(MAX_WIDTH_SHARE * pitch)
}

/// Draws every wall of the squares that `is_shown`.
pub fn all(view: &GridView<'_>, is_shown: impl Fn(Square) -> bool, theme: &Theme) -> Vec<Item> {
    let grid = view.grid;
    let sides = grid
        .squares()
        .filter(|&square| is_shown(square))
        .flat_map(|square| grid.sides(square).map(move |side| (square, side)));
    // A wall between two squares that are shown counts for the first.
    let is_first = |square, side| grid.beside(square, side).is_none_or(|other| other > square || !is_shown(other));
    of_sides(view, sides.filter(|&(square, side)| is_first(square, side) && grid.has_wall(square, side)), theme)
}

/// Draws only the wall round the maze.
pub fn outer(view: &GridView<'_>, theme: &Theme) -> Vec<Item> {
    of_sides(view, outer_sides(view), theme)
}

/// Draws a puzzle's outer wall. In black ink a pattern would be fainter than the thin walls inside, so it has none.
pub fn bold_outer(view: &GridView<'_>, theme: &Theme) -> Vec<Item> {
    if !theme.colors.is_black_ink {
        return outer(view, theme);
    }
    decor::walls(&path_of(&runs::join(view, outer_sides(view))), WallStyle::Line, LINE_SHARE * view.wall, theme)
}

fn outer_sides(view: &GridView<'_>) -> impl Iterator<Item = (Square, Side)> {
    view.grid.outer_sides().filter(|&(square, side)| view.grid.has_wall(square, side))
}

fn path_of(lines: &[Vec<Point>]) -> BezPath {
    lines.iter().flat_map(|line| polyline(line.iter().copied())).collect()
}

/// Draws only the walls between squares, at a width of their own.
pub fn inner(view: &GridView<'_>, width: f64, theme: &Theme) -> Vec<Item> {
    let lines = runs::join(view, view.grid.walls().map(|(square, side, _)| (square, side)));
    draw(&lines, view.pitch, width, view.grid.is_rectangle(), theme)
}

fn of_sides(view: &GridView<'_>, sides: impl Iterator<Item = (Square, Side)>, theme: &Theme) -> Vec<Item> {
    draw(&runs::join(view, sides), view.pitch, view.wall, view.grid.is_rectangle(), theme)
}

/// Draws a card's walls. They lie wholly inside it, so that they move with it.
pub fn on_card(card: Rect, sides: &[Side], width: f64, theme: &Theme) -> Option<Item> {
    if sides.is_empty() {
        return None;
    }
    let reach = (card.width() - width) / 2.0;
    let line = |&side: &Side| {
        let outward = (0..side).fold(Vec2::new(0.0, -reach), |outward, _| outward.turn_90());
        vec![card.center() + outward - outward.turn_90(), card.center() + outward + outward.turn_90()]
    };
    let lines: Vec<_> = sides.iter().map(line).collect();
    Some(Item::clipped(rounded(card, 0.0), draw(&lines, card.width(), width, true, theme)))
}

/// Draws walls along lines. Only where all `are_straight` can stone walls be laid in two rows, with pillars.
fn draw(lines: &[Vec<Point>], pitch: f64, width: f64, are_straight: bool, theme: &Theme) -> Vec<Item> {
    let path = path_of(lines);
    let (style, is_detailed) = (theme.maze_wall.style, width >= MIN_DETAILED_WIDTH);
    let mut items = Vec::new();
    if is_detailed && style != WallStyle::Line && theme.inks.has_colors() {
        let shadow = Affine::translate(SHADOW_OFFSET * width) * &path;
        items.push(Item::stroke(shadow, Stroke::round(theme.colors.ink, width)).faded(SHADOW_OPACITY));
    }
    if is_detailed && are_straight && style == WallStyle::Stone {
        let lines: Vec<_> = lines.iter().map(|line| Line::new(line[0], line[line.len() - 1])).collect();
        items.extend(masonry::draw(&lines, pitch, width, theme));
    } else {
        items.extend(decor::walls(&path, style, width, theme));
    }
    items
}
