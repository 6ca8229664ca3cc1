//! The pictures on a maze's rules sheet: each piece and goal, and example moves on a part of the real maze.

use std::ops::Range;
use std::sync::Arc;

use kurbo::{Point, Rect};

use super::paving::Paving;
use super::{GridView, walls};
use crate::diagnostic::Findings;
use crate::game::Maze;
use crate::game::maze::examples::{self, Walk};
use crate::geometry::{POINT, circle, polyline, rounded};
use crate::maze::{Grid, column_letters};
use crate::picture::{Coloring, Picture, Pictures};
use crate::scene::{Color, Item, Stroke, Symbol};
use crate::sheet::figures::{FIGURE, Figures};
use crate::sheet::token::Token;
use crate::sheet::typography::{HALF_DIGIT_HEIGHT, Typography};
use crate::text::{Align, Role, Style};

/// The space round a piece's picture for the outline of its badge, in millimetres.
const PORTRAIT_MARGIN: f64 = 0.2;

const MIN_COLUMNS: usize = 4;
const MIN_ROWS: usize = 2;
/// The side of a square, in millimetres. With more rows than the number below, squares shrink.
const PITCH: f64 = 15.0;
const FULL_SIZE_ROWS: f64 = 3.0;
/// These three are shares of a square.
const WALL_WIDTH: f64 = 0.13;
const PIECE_MARGIN: f64 = 0.11;
const STEP_NUMBER_SIZE: f64 = 0.26;

const LABEL_SIZE: f64 = 8.0 * POINT;
/// The gap between the outer wall and the coordinates, in millimetres.
const LABEL_GAP: f64 = 0.8;
/// The room on each side for the rows' numbers, in ems.
const LABEL_WIDTH: f64 = 2.0;

/// The line of a move, the paper-coloured line under it, and the ring round each step's number. In millimetres.
const TRAIL_WIDTH: f64 = 0.8;
const TRAIL_HALO_WIDTH: f64 = 1.5;
const RING_WIDTH: f64 = 0.6;
/// The ring's radius, in ems.
const RING_RADIUS: f64 = 0.8;

/// A move that a diagram shows.
struct Move<'a> {
    walk: &'a Walk,
    /// The picture of whoever moves, which stands on the first square.
    picture: Option<&'a Picture>,
    color: Color,
}

/// Draws the pictures of the pieces, their goals and the examples.
pub fn all(
    maze: &Maze,
    tokens: &[Token],
    typography: &Typography<'_>,
    pictures: &mut Pictures<'_>,
    findings: &mut Findings,
) -> Figures {
    let mut figures = Figures::new();
    let (theme, bounds) = (typography.theme, Rect::new(0.0, 0.0, FIGURE, FIGURE));
    for (seat, (piece, token)) in maze.pieces.iter().zip(tokens).enumerate() {
        let goal = token.tinted(&piece.goal_picture, pictures, findings);
        for (prefix, picture) in [("piece", &token.figure), ("goal", &goal)] {
            let portrait = token.portrait(picture.as_ref(), bounds.inset(-PORTRAIT_MARGIN), theme);
            figures.insert(format!("{prefix}:{}", seat + 1), Symbol::new("figure", bounds, portrait));
        }
    }

    // The first player makes the example moves.
    let Some(token) = tokens.first() else { return figures };
    let (picture, color) = (token.figure.as_ref(), token.line_color(theme));
    if let Some((_, walk)) = examples::ordinary_move(maze) {
        let moves = [Move { walk: &walk, picture, color }];
        figures.insert("diagram:move".to_owned(), diagram(&maze.grid, &moves, typography));
    }
    if let Some(ghost) = &maze.ghost
        && let Some(meeting) = examples::meeting(maze, ghost)
    {
        let ghost_picture = pictures.get(&ghost.picture, Coloring::Natural, findings);
        let moves = [
            Move { walk: &meeting.approach, picture, color },
            Move { walk: &meeting.flight, picture: ghost_picture.as_ref(), color: theme.colors.ink },
        ];
        figures.insert("diagram:ghost".to_owned(), diagram(&maze.grid, &moves, typography));
    }
    figures
}

fn diagram(grid: &Grid, moves: &[Move<'_>], typography: &Typography<'_>) -> Arc<Symbol> {
    let view = view_of(grid, moves);
    let paving = Paving::new(typography.theme);
    let mut items: Vec<_> =
        view.squares().map(|square| paving.checkered(view.rect(square), grid.place(square))).collect();
    items.extend(walls::all(&view, typography.theme));
    for &Move { walk, picture, color } in moves {
        items.extend(trail(walk, color, &view, typography));
        if let Some(picture) = picture {
            items.push(picture.filling(view.rect(walk.from).inset(-PIECE_MARGIN * view.pitch), false));
        }
    }
    let edge = view.bounds().inset(view.wall + LABEL_GAP);
    items.extend(coordinates(&view, edge, typography));
    let bounds = Rect { y0: edge.y0 - LABEL_SIZE, ..edge.inflate(LABEL_WIDTH * LABEL_SIZE, 0.0) };
    Symbol::new("diagram", bounds, vec![Item::clipped(rounded(bounds, 0.0), items)])
}

/// Chooses the part of the maze that shows the moves.
fn view_of<'a>(grid: &'a Grid, moves: &[Move<'_>]) -> GridView<'a> {
    let squares = moves.iter().flat_map(|shown| shown.walk.squares());
    let (columns, rows): (Vec<_>, Vec<_>) = squares.map(|square| grid.place(square)).unzip();
    let columns = range_around(&columns, MIN_COLUMNS, grid.columns);
    let rows = range_around(&rows, MIN_ROWS, grid.rows);
    let pitch = PITCH * (FULL_SIZE_ROWS / rows.len() as f64).min(1.0).sqrt();
    GridView { grid, columns, rows, origin: Point::ZERO, pitch, wall: WALL_WIDTH * pitch }
}

/// Returns a range within `0..count` that holds all of `used`, and is widened evenly to `min_length`.
fn range_around(used: &[usize], min_length: usize, count: usize) -> Range<usize> {
    let first = used.iter().copied().min().unwrap_or(0);
    let needed = used.iter().copied().max().unwrap_or(0) + 1 - first;
    let length = needed.max(min_length).min(count);
    let start = first.saturating_sub((length - needed) / 2).min(count - length);
    start..start + length
}

/// Draws the columns' letters above `edge`, and the rows' numbers to its left.
fn coordinates(view: &GridView<'_>, edge: Rect, typography: &Typography<'_>) -> Vec<Item> {
    let style = Style::new(Role::Number, typography.theme.colors.accent);
    let mut items = Vec::new();
    for column in view.columns.clone() {
        let at = Point::new(view.corner(column, view.rows.start).x + view.pitch / 2.0, edge.y0);
        items.extend(typography.plain(&column_letters(column as u16), style).at(at, LABEL_SIZE, Align::Center));
    }
    for row in view.rows.clone() {
        let middle = view.corner(view.columns.start, row).y + view.pitch / 2.0;
        let at = Point::new(edge.x0, middle + HALF_DIGIT_HEIGHT * LABEL_SIZE);
        items.extend(typography.plain(&(row + 1).to_string(), style).at(at, LABEL_SIZE, Align::End));
    }
    items
}

/// Draws a line along a walk, with each step's number on it.
fn trail(walk: &Walk, color: Color, view: &GridView<'_>, typography: &Typography<'_>) -> Vec<Item> {
    let colors = &typography.theme.colors;
    let line = polyline(walk.squares().map(|square| view.rect(square).center()));
    let mut items = vec![
        Item::stroke(line.clone(), Stroke::round(colors.paper, TRAIL_HALO_WIDTH)),
        Item::stroke(line, Stroke::round(color, TRAIL_WIDTH)),
    ];
    let size = (STEP_NUMBER_SIZE * view.pitch).max(LABEL_SIZE);
    for (index, &(_, square)) in walk.steps.iter().enumerate() {
        let center = view.rect(square).center();
        items.push(Item::outlined(circle(center, RING_RADIUS * size), colors.paper, Stroke::round(color, RING_WIDTH)));
        let number = typography.plain(&(index + 1).to_string(), Style::new(Role::Number, colors.ink).bold());
        items.extend(number.at(center + (0.0, HALF_DIGIT_HEIGHT * size), size, Align::Center));
    }
    items
}
