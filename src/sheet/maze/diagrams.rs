//! The pictures on a maze's rules sheet: each piece and goal, and example moves on a part of the real maze.

use std::ops::Range;
use std::sync::Arc;

use kurbo::{Point, Rect};

use super::ground::Ground;
use super::{GridView, floor, walls};
use crate::diagnostic::Findings;
use crate::game::Maze;
use crate::game::maze::examples::{self, Walk};
use crate::geometry::{POINT, Polygon, circle, polyline, rounded};
use crate::maze::{Grid, Square, column_letters};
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

/// In a maze that is no rectangle: the side of a square and the greatest side of the diagram in millimetres, and in
/// squares how far round the move the maze is shown, and how far above a square's middle its name stands.
const NAMED_PITCH: f64 = 17.0;
const NAMED_SIZE: f64 = 64.0;
const SURROUNDINGS: f64 = 0.55;
const NAME_RISE: f64 = 0.26;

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
        let goal = match maze.shared_goal() {
            Some(_) => pictures.get(&piece.goal_picture, Coloring::Natural, findings),
            None => token.tinted(&piece.goal_picture, pictures, findings),
        };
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
        figures.insert("diagram:move".to_owned(), diagram(maze, &moves, typography));
    }
    if let Some(ghost) = &maze.ghost
        && let Some(meeting) = examples::meeting(maze, ghost)
    {
        let ghost_picture = pictures.get(&ghost.picture, Coloring::Natural, findings);
        let moves = [
            Move { walk: &meeting.approach, picture, color },
            Move { walk: &meeting.flight, picture: ghost_picture.as_ref(), color: theme.colors.ink },
        ];
        figures.insert("diagram:ghost".to_owned(), diagram(maze, &moves, typography));
    }
    figures
}

fn diagram(maze: &Maze, moves: &[Move<'_>], typography: &Typography<'_>) -> Arc<Symbol> {
    let (grid, theme) = (&maze.grid, typography.theme);
    let used: Vec<_> = moves.iter().flat_map(|shown| shown.walk.squares()).collect();
    let (window, pitch) = if grid.is_rectangle() { block_round(grid, &used) } else { area_round(grid, &used) };
    let view = GridView { grid, origin: Point::ZERO, pitch, wall: WALL_WIDTH * pitch };
    let shown: Vec<_> = grid.squares().filter(|&square| window.contains(grid.center(square))).collect();

    let ground = Ground::new(maze, theme);
    let mut items: Vec<_> = shown.iter().map(|&square| ground.square(&view, square, false)).collect();
    items.extend(walls::all(&view, |square| shown.binary_search(&square).is_ok(), theme));
    for &Move { walk, picture, color } in moves {
        items.extend(trail(walk, color, &view, typography));
        let mut room = Rect::from_center_size(view.center(walk.from), (pitch, pitch)).inset(-PIECE_MARGIN * pitch);
        if !grid.is_rectangle() {
            room.y0 += NAME_RISE * pitch * 0.7;
        }
        items.extend(picture.map(|picture| picture.filling(room, false)));
    }
    let squares = shown.iter().map(|&square| view.rect(square)).reduce(|a, b| a.union(b)).unwrap_or_default();
    let mut bounds = squares.inset(view.wall + LABEL_GAP);
    if grid.is_rectangle() {
        items.extend(coordinates(&view, window, bounds, typography));
        bounds = Rect { y0: bounds.y0 - LABEL_SIZE, ..bounds.inflate(LABEL_WIDTH * LABEL_SIZE, 0.0) };
    } else {
        let above = |square| view.center(square) - (0.0, NAME_RISE * pitch);
        items.extend(used.iter().flat_map(|&square| floor::name(&view, square, above(square), typography)));
    }
    Symbol::new("diagram", bounds, vec![Item::clipped(rounded(bounds, 0.0), items)])
}

/// Chooses the columns and rows that show the squares of some moves, and the pitch to show them at.
fn block_round(grid: &Grid, used: &[Square]) -> (Rect, f64) {
    let (columns, rows): (Vec<_>, Vec<_>) = used.iter().map(|&square| grid.place(square)).unzip();
    let columns = range_around(&columns, MIN_COLUMNS, grid.columns);
    let rows = range_around(&rows, MIN_ROWS, grid.rows);
    let block = Rect::new(columns.start as f64, rows.start as f64, columns.end as f64, rows.end as f64);
    (block, PITCH * (FULL_SIZE_ROWS / block.height()).min(1.0).sqrt())
}

/// Does the same for a maze that is no rectangle. The squares whose middles lie in the area are shown.
fn area_round(grid: &Grid, used: &[Square]) -> (Rect, f64) {
    let area = Polygon(used.iter().map(|&square| grid.center(square)).collect()).bounds().inset(SURROUNDINGS);
    (area, NAMED_PITCH.min(NAMED_SIZE / area.size().max_side()))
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
fn coordinates(view: &GridView<'_>, block: Rect, edge: Rect, typography: &Typography<'_>) -> Vec<Item> {
    let style = Style::new(Role::Number, typography.theme.colors.accent);
    let mut items = Vec::new();
    for column in block.x0 as usize..block.x1 as usize {
        let at = Point::new(view.center(column).x, edge.y0);
        items.extend(typography.plain(&column_letters(column as u16), style).at(at, LABEL_SIZE, Align::Center));
    }
    for row in block.y0 as usize..block.y1 as usize {
        let middle = view.center(row * view.grid.columns).y;
        let at = Point::new(edge.x0, middle + HALF_DIGIT_HEIGHT * LABEL_SIZE);
        items.extend(typography.plain(&(row + 1).to_string(), style).at(at, LABEL_SIZE, Align::End));
    }
    items
}

/// Draws a line along a walk, with each step's number on it.
fn trail(walk: &Walk, color: Color, view: &GridView<'_>, typography: &Typography<'_>) -> Vec<Item> {
    let colors = &typography.theme.colors;
    let steps =
        walk.squares().zip(&walk.steps).flat_map(|(from, &(side, to))| [view.gate(from, side), view.center(to)]);
    let line = polyline(std::iter::once(view.center(walk.from)).chain(steps));
    let mut items = vec![
        Item::stroke(line.clone(), Stroke::round(colors.paper, TRAIL_HALO_WIDTH)),
        Item::stroke(line, Stroke::round(color, TRAIL_WIDTH)),
    ];
    // Where squares carry their names, the numbers leave room for those.
    let size = if view.grid.is_rectangle() { (STEP_NUMBER_SIZE * view.pitch).max(LABEL_SIZE) } else { LABEL_SIZE };
    for (index, &(_, square)) in walk.steps.iter().enumerate() {
        let center = view.center(square);
        items.push(Item::outlined(circle(center, RING_RADIUS * size), colors.paper, Stroke::round(color, RING_WIDTH)));
        let number = typography.plain(&(index + 1).to_string(), Style::new(Role::Number, colors.ink).bold());
        items.extend(number.at(center + (0.0, HALF_DIGIT_HEIGHT * size), size, Align::Center));
    }
    items
}
