//! A maze's walls: long runs of them on the board, and single ones on cards.

use std::ops::Range;

use kurbo::{Affine, BezPath, Line, Rect, Vec2};

use super::{GridView, masonry};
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

/// Draws every wall in the view.
pub fn all(view: &GridView<'_>, theme: &Theme) -> Vec<Item> {
    draw(&lines(view, |square, side| !view.grid.is_open(square, side)), view.pitch, view.wall, theme)
}

/// Draws only the wall round the maze.
pub fn outer(view: &GridView<'_>, theme: &Theme) -> Vec<Item> {
    draw(&lines(view, |_, _| false), view.pitch, view.wall, theme)
}

/// Draws a card's walls. They lie wholly inside it, so that they move with it.
pub fn on_card(card: Rect, sides: &[Side], width: f64, theme: &Theme) -> Option<Item> {
    if sides.is_empty() {
        return None;
    }
    let reach = (card.width() - width) / 2.0;
    let line = |&side: &Side| {
        let (middle, along) = (card.center() + outward(side) * reach, outward(side).turn_90() * reach);
        Line::new(middle - along, middle + along)
    };
    let lines: Vec<_> = sides.iter().map(line).collect();
    Some(Item::clipped(rounded(card, 0.0), draw(&lines, card.width(), width, theme)))
}

/// Returns the direction in which a side of a square faces.
fn outward(side: Side) -> Vec2 {
    match side {
        Side::Up => Vec2::new(0.0, -1.0),
        Side::Right => Vec2::new(1.0, 0.0),
        Side::Down => Vec2::new(0.0, 1.0),
        Side::Left => Vec2::new(-1.0, 0.0),
    }
}

/// Joins the outer wall and the inner walls that `has_wall` reports into long lines: the horizontal, then the vertical.
fn lines(view: &GridView<'_>, has_wall: impl Fn(Square, Side) -> bool) -> Vec<Line> {
    let grid = view.grid;
    // The outer wall is moved outward, so that it lies wholly outside the squares.
    let outset = |index: usize, count: usize| match index {
        0 => -view.wall / 2.0,
        _ if index == count => view.wall / 2.0,
        _ => 0.0,
    };
    let corner =
        |column, row| view.corner(column, row) + Vec2::new(outset(column, grid.columns), outset(row, grid.rows));
    let mut lines = Vec::new();
    for row in view.rows.start..=view.rows.end {
        let is_wall = |column| row == 0 || row == grid.rows || has_wall(row * grid.columns + column, Side::Up);
        for run in runs(view.columns.clone(), is_wall) {
            lines.push(Line::new(corner(run.start, row), corner(run.end, row)));
        }
    }
    for column in view.columns.start..=view.columns.end {
        let is_wall = |row| column == 0 || column == grid.columns || has_wall(row * grid.columns + column, Side::Left);
        for run in runs(view.rows.clone(), is_wall) {
            lines.push(Line::new(corner(column, run.start), corner(column, run.end)));
        }
    }
    lines
}

/// Finds the unbroken ranges of `places` that have a wall.
fn runs(places: Range<usize>, is_wall: impl Fn(usize) -> bool) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for place in places.filter(|&place| is_wall(place)) {
        match runs.last_mut() {
            Some(run) if run.end == place => run.end += 1,
            _ => runs.push(place..place + 1),
        }
    }
    runs
}

fn draw(lines: &[Line], pitch: f64, width: f64, theme: &Theme) -> Vec<Item> {
    let path: BezPath = lines.iter().flat_map(|line| polyline([line.p0, line.p1])).collect();
    let (style, is_detailed) = (theme.maze_wall.style, width >= MIN_DETAILED_WIDTH);
    let mut items = Vec::new();
    if is_detailed && style != WallStyle::Line && theme.inks.has_colors() {
        let shadow = Affine::translate(SHADOW_OFFSET * width) * &path;
        items.push(Item::stroke(shadow, Stroke::round(theme.colors.ink, width)).faded(SHADOW_OPACITY));
    }
    if is_detailed && style == WallStyle::Stone {
        items.extend(masonry::draw(lines, pitch, width, theme));
    } else {
        items.extend(decor::walls(&path, style, width, theme));
    }
    items
}
