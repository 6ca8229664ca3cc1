//! The pictures on a maze's rules sheet: each piece, and the examples on a part of the real maze.

use std::ops::Range;
use std::sync::Arc;

use kurbo::{Point, Rect};

use super::{Plot, floor, walls};
use crate::diagnostic::Findings;
use crate::game::Maze;
use crate::game::maze::examples::{self, Walk};
use crate::geometry::{POINT, circle, polyline, rounded};
use crate::maze::{Grid, Square};
use crate::picture::{Coloring, Picture, Pictures};
use crate::scene::{Color, Item, Stroke, Symbol};
use crate::sheet::Typography;
use crate::sheet::figures::{FIGURE, Figures};
use crate::sheet::token::Token;
use crate::text::{Align, Role, Style};
use crate::theme::Theme;

const PITCH: f64 = 15.0;
const FEWEST_COLUMNS: usize = 4;
const FEWEST_ROWS: usize = 2;
const LABEL: f64 = 8.0 * POINT;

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
        let prize = token.tinted(&piece.goal_picture, pictures, findings);
        for (kind, picture) in [("piece", &token.figure), ("goal", &prize)] {
            let figure = Symbol::new("figure", bounds, token.portrait(picture.as_ref(), bounds.inset(-0.2), theme));
            figures.insert(format!("{kind}:{}", seat + 1), figure);
        }
    }
    let Some(token) = tokens.first() else { return figures };
    let color = token.line_color(theme);
    if let Some((_, walk)) = examples::ordinary_move(maze) {
        let walks = [(&walk, token.figure.as_ref(), color)];
        figures.insert("diagram:move".to_owned(), diagram(&maze.grid, &walks, typography));
    }
    if let Some((ghost, meeting)) = maze.ghost.as_ref().and_then(|ghost| Some((ghost, examples::meeting(maze, ghost)?)))
    {
        let picture = pictures.get(&ghost.picture, Coloring::Natural, findings);
        let walks =
            [(&meeting.approach, token.figure.as_ref(), color), (&meeting.flight, picture.as_ref(), theme.colors.ink)];
        figures.insert("diagram:ghost".to_owned(), diagram(&maze.grid, &walks, typography));
    }
    figures
}

/// The columns or rows that hold `used`, and at least `fewest` of the `count` that there are.
fn window(used: impl Iterator<Item = usize> + Clone, fewest: usize, count: usize) -> Range<usize> {
    let (first, last) = (used.clone().min().unwrap_or(0), used.max().unwrap_or(0));
    let length = (last + 1 - first).max(fewest).min(count);
    let start = first.saturating_sub((length - (last + 1 - first)) / 2).min(count - length);
    start..start + length
}

fn diagram(grid: &Grid, walks: &[(&Walk, Option<&Picture>, Color)], typography: &Typography<'_>) -> Arc<Symbol> {
    let theme = typography.theme;
    let used: Vec<_> = walks.iter().flat_map(|(walk, ..)| walk.squares()).map(|square| grid.place(square)).collect();
    let columns = window(used.iter().map(|place| place.0), FEWEST_COLUMNS, grid.columns);
    let rows = window(used.iter().map(|place| place.1), FEWEST_ROWS, grid.rows);
    let pitch = PITCH * (3.0 / rows.len() as f64).min(1.0).sqrt();
    let plot = Plot { wall: 0.13 * pitch, ..Plot::new(grid, columns, rows, pitch, theme) };
    let stones = floor::stones(theme);
    let stone = |square: Square| &stones[(grid.place(square).0 + grid.place(square).1) % 2];
    let mut items: Vec<_> = plot.squares().map(|square| floor::paved(stone(square), plot.rect(square))).collect();
    items.extend(walls::standing(&plot, true, theme));
    for &(walk, picture, color) in walks {
        items.extend(trail(walk, &plot, color, theme, typography));
        items.extend(picture.map(|picture| picture.filling(plot.rect(walk.from).inset(-0.11 * pitch), false)));
    }
    let (edge, style) = (plot.bounds().inset(plot.wall + 0.8), Style::new(Role::Number, theme.colors.accent));
    for column in plot.columns.clone() {
        let at = Point::new(plot.corner(column, plot.rows.start).x + pitch / 2.0, edge.y0);
        items.extend(typography.plain(&crate::maze::column_letters(column as u16), style).at(at, LABEL, Align::Center));
    }
    for row in plot.rows.clone() {
        let at = Point::new(edge.x0, plot.corner(plot.columns.start, row).y + pitch / 2.0 + 0.33 * LABEL);
        items.extend(typography.plain(&(row + 1).to_string(), style).at(at, LABEL, Align::End));
    }
    let bounds = Rect { y0: edge.y0 - LABEL, ..edge.inflate(2.0 * LABEL, 0.0) };
    Symbol::new("diagram", bounds, vec![Item::clipped(rounded(bounds, 0.0), items)])
}

/// A line with each step's number on it.
fn trail(walk: &Walk, plot: &Plot<'_>, color: Color, theme: &Theme, typography: &Typography<'_>) -> Vec<Item> {
    let line = polyline(walk.squares().map(|square| plot.rect(square).center()));
    let mut items = [(theme.colors.paper, 1.5), (color, 0.8)]
        .map(|(color, width)| Item::stroke(line.clone(), Stroke::round(color, width)))
        .to_vec();
    let size = (0.26 * plot.pitch).max(LABEL);
    for (index, &(_, square)) in walk.steps.iter().enumerate() {
        let center = plot.rect(square).center();
        items.push(Item::outlined(circle(center, 0.8 * size), theme.colors.paper, Stroke::round(color, 0.6)));
        let number = typography.plain(&(index + 1).to_string(), Style::new(Role::Number, theme.colors.ink).bold());
        items.extend(number.at(center + (0.0, 0.33 * size), size, Align::Center));
    }
    items
}
