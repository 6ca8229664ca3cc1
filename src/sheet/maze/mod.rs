//! The board of a maze, its answer sheet, and the pictures that its rules show.

mod border;
mod diagrams;
mod floor;
mod walls;

use std::ops::Range;

use kurbo::{Affine, BezPath, Point, Rect, Size, Vec2};

use super::Typography;
use super::board::{DrawnBoard, Placed, check_room};
use super::canvas::Canvas;
use super::panel::PanelSite;
use super::pieces::{Cutout, Inventory};
use super::token::Token;
use crate::design::Design;
use crate::diagnostic::{Findings, Spanned};
use crate::game::Maze;
use crate::geometry::{Panel, Polygon, polyline};
use crate::maze::{Grid, Side, Square, cards};
use crate::picture::{Coloring, PictureRef, Pictures};
use crate::scene::{Item, Stroke};
use crate::theme::{Theme, WallStyle};
use floor::Floor;

/// The share of the longer side that is kept for the title and the short rules.
const LEAST_STRIP: f64 = 0.22;
const MOST_STRIP: f64 = 0.37;
/// In millimetres.
const ROOMY: f64 = 35.0;

/// Where some of a maze's squares lie.
#[derive(Clone)]
struct Plot<'a> {
    grid: &'a Grid,
    columns: Range<usize>,
    rows: Range<usize>,
    /// The top left corner of the first of them.
    origin: Point,
    pitch: f64,
    wall: f64,
}

impl<'a> Plot<'a> {
    fn new(grid: &'a Grid, columns: Range<usize>, rows: Range<usize>, pitch: f64, theme: &Theme) -> Self {
        let body = if theme.maze_wall.style == WallStyle::Line { 0.55 } else { 1.0 };
        // Where a square can be left room for several pieces, it is; among smaller squares, walls need more body.
        let usual = if pitch > ROOMY { 0.09 * pitch } else { (0.18 * pitch).min(4.6) };
        let wall = (body * usual).max((0.2 * pitch).min(0.8)) * theme.maze_wall.weight;
        Self { grid, columns, rows, origin: Point::ZERO, pitch, wall: wall.min(0.3 * pitch) }
    }

    fn corner(&self, column: usize, row: usize) -> Point {
        self.origin + self.pitch * Vec2::new((column - self.columns.start) as f64, (row - self.rows.start) as f64)
    }

    fn bounds(&self) -> Rect {
        Rect::from_points(self.origin, self.corner(self.columns.end, self.rows.end))
    }

    fn rect(&self, square: Square) -> Rect {
        let (column, row) = self.grid.place(square);
        Rect::from_origin_size(self.corner(column, row), (self.pitch, self.pitch))
    }

    fn squares(&self) -> impl Iterator<Item = Square> {
        self.rows.clone().flat_map(move |row| self.columns.clone().map(move |column| row * self.grid.columns + column))
    }
}

pub(super) fn board<'a>(
    maze: &Maze,
    wants_solution: bool,
    design: &'a Design,
    typography: &Typography<'_>,
    pictures: &mut Pictures<'_>,
    findings: &mut Findings,
) -> DrawnBoard<'a> {
    let (canvas, theme) = (Canvas::new(design), typography.theme);
    let (plot, plate, room) = lay_out(&maze.grid, &canvas, theme);
    check_room(plot.pitch, design.print.size_blame(&maze.span), findings);
    let mut tokens = Token::all(maze.pieces.iter().map(|piece| &piece.pawn), theme, pictures, findings);
    tokens.iter_mut().zip(&maze.pieces).for_each(|(token, piece)| token.name = Some(piece.name.clone()));
    let hands = maze.has_cards.then(|| cards::deal(&maze.grid, |square| maze.is_home(square)));
    let floor = Floor::new(maze, &tokens, &plot, theme, pictures, findings);

    let mut items = vec![border::draw(&plot, plate, canvas.scale, typography), floor.ground(theme)];
    let mut cards = Vec::new();
    let mut squares = Vec::new();
    for square in plot.squares().filter(|&square| floor.is_detailed() || floor.is_marked(square)) {
        let mut parts = floor.square(square, design, typography, findings);
        if let Some(hand) = hands.as_ref().map(|hands| &hands[square]) {
            parts.extend(walls::on_card(plot.rect(square), hand, plot.wall, theme));
            let corner = Affine::translate(-plot.rect(square).origin().to_vec2());
            cards.extend(
                (!maze.is_home(square))
                    .then(|| Cutout::card(plot.pitch, &maze.grid.id(square), Item::moved(corner, parts.clone()))),
            );
        }
        let id = maze.grid.id(square);
        squares.push(Item::named(
            format!("square-{id}"),
            Some(typography.language.label("square", &[("number", &id)])),
            parts,
        ));
    }
    items.push(Item::named("squares", None, squares));
    items.push(Item::named("walls", None, walls::standing(&plot, hands.is_none(), theme)));
    let figures = diagrams::all(maze, &tokens, typography, pictures, findings);

    let panel = Panel { room: Polygon::rectangle(room), is_enclosed: false };
    let covered = vec![Polygon::rectangle(plate), panel.room.clone()];
    let ghost = maze.ghost.as_ref().and_then(|ghost| pictures.get(&ghost.picture, Coloring::Natural, findings));
    let prize = || {
        theme.pictures.get("goal").cloned().unwrap_or(PictureRef::named(Spanned::new("castle".to_owned(), &maze.span)))
    };
    let showpiece = ghost.clone().or_else(|| pictures.get(&prize(), Coloring::Natural, findings));
    DrawnBoard {
        items,
        solution: wants_solution.then(|| routes(maze, &tokens, &plot, theme)),
        covered,
        panel: PanelSite { panel, clearance: 0.0, goal: plate.center(), showpiece, scale: canvas.scale },
        canvas,
        figures,
        squares: placed(&plot),
        inventory: Inventory {
            pawn_width: (0.6 * plot.pitch).clamp(14.0, 24.0),
            has_color_die: maze.has_cards,
            has_mask: maze.has_blindfold,
            dice: maze.dice,
            ghost: ghost.map(|picture| {
                (picture, maze.ghost.as_ref().and_then(|ghost| Some(ghost.name.as_ref()?.trim().to_owned())))
            }),
            tokens,
            cards,
        },
    }
}

/// The squares, the plate that they and the coordinates lie on, and the room for the title.
fn lay_out<'a>(grid: &'a Grid, canvas: &Canvas<'_>, theme: &Theme) -> (Plot<'a>, Rect, Rect) {
    let (area, gap) = (canvas.area, 7.0 * canvas.scale);
    let (columns, rows) = (grid.columns as f64, grid.rows as f64);
    let fit = |room: Size| {
        let plot = |rim: f64| {
            let pitch = ((room.width - 2.0 * rim) / columns).min((room.height - 2.0 * rim) / rows);
            Plot::new(grid, 0..grid.columns, 0..grid.rows, pitch, theme)
        };
        let band = border::width(grid, canvas.scale);
        let rim = band + plot(band).wall;
        (plot(rim), rim)
    };
    let beside = fit(Size::new((1.0 - LEAST_STRIP) * area.width(), area.height()));
    let above = fit(Size::new(area.width(), (1.0 - LEAST_STRIP) * area.height()));
    // A title reads best along the paper's shorter side, so it leaves that only for clearly larger squares.
    let is_beside = if area.width() >= area.height() {
        1.15 * beside.0.pitch >= above.0.pitch
    } else {
        beside.0.pitch > 1.15 * above.0.pitch
    };
    let (plot, rim) = if is_beside { beside } else { above };
    let size = plot.bounds().inset(rim).size();
    let (plate, room) = if is_beside {
        let strip = (area.width() - size.width).min(MOST_STRIP * area.width());
        let used = Rect::from_center_size(area.center(), (size.width + strip, size.height));
        let room = Rect::new(used.x0, area.y0, used.x0 + strip - gap, area.y1).inflate(0.0, -0.185 * area.height());
        (Rect { x0: used.x0 + strip, ..used }, room)
    } else {
        let strip = (area.height() - size.height).min(MOST_STRIP * area.height());
        let used = Rect::from_center_size(area.center(), (size.width, size.height + strip));
        let room = Rect::new(area.x0, used.y0, area.x1, used.y0 + strip - gap).inflate(-0.14 * area.width(), 0.0);
        (Rect { y0: used.y0 + strip, ..used }, room)
    };
    (Plot { origin: plate.origin() + Vec2::new(rim, rim), ..plot }, plate, room)
}

/// Side by side where they share a passage, and each with dashes of its own for a grey printer.
fn routes(maze: &Maze, tokens: &[Token], plot: &Plot<'_>, theme: &Theme) -> Item {
    let lane = (0.5 * plot.pitch / tokens.len() as f64).min(3.6);
    let width = (if theme.inks.one_ink.is_some() { 0.3 } else { 0.55 } * lane).max(0.3 * plot.pitch.min(2.0));
    let route = |(seat, (piece, token)): (usize, (_, &Token))| {
        let shift = lane * (seat as f64 - (tokens.len() - 1) as f64 / 2.0);
        let points: Vec<_> = maze
            .route(piece)
            .into_iter()
            .flatten()
            .map(|square| plot.rect(square).center() + Vec2::new(shift, shift))
            .collect();
        let at_edge = |end: Point, next: Point, shift: f64| {
            end.midpoint(next) - Vec2::new((next.x - end.x).abs(), (next.y - end.y).abs()) * shift / plot.pitch
        };
        let mut path: BezPath = polyline(points.iter().copied());
        // It stops short of the pictures on its two ends.
        if let [first, second, .., before, last] = points[..] {
            path = polyline(
                [at_edge(first, second, shift)]
                    .into_iter()
                    .chain(points[1..points.len() - 1].iter().copied())
                    .chain([at_edge(last, before, shift)]),
            );
        }
        let dashes: &[f64] = [&[][..], &[3.0, 1.8], &[0.01, 1.7], &[3.0, 1.8, 0.01, 1.8]][seat % 4];
        let dashes: Vec<_> = dashes.iter().map(|dash| dash * width * (1 + seat / 4) as f64).collect();
        let pen = Stroke::round(token.line_color(theme), width).dashed(&dashes);
        let edge = Stroke { color: pen.color.darker(0.45), width: 1.2 * width, ..pen.clone() };
        let mut items = vec![Item::stroke(path.clone(), edge), Item::stroke(path.clone(), pen)];
        // Its emblem along the way says whose route it is.
        let marked = points[..points.len().saturating_sub(1)]
            .iter()
            .skip(1 + seat)
            .step_by(tokens.len().max(4))
            .filter(|_| lane > 1.5);
        items.extend(
            marked.flat_map(|&center| token.badge(crate::geometry::Disc { center, radius: 1.1 * lane }, theme)),
        );
        Item::named(format!("route-{}", seat + 1), Some(token.name.clone().unwrap_or_default()), items)
    };
    Item::named("routes", None, maze.pieces.iter().zip(tokens).enumerate().map(route).collect())
}

fn placed(plot: &Plot<'_>) -> Vec<Placed> {
    let place = |square| Placed { center: plot.rect(square).center(), outline: Polygon::rectangle(plot.rect(square)) };
    plot.squares().map(place).collect()
}

/// The way that a side faces on the page.
fn outward(side: Side) -> Vec2 {
    [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)][side as usize].into()
}
