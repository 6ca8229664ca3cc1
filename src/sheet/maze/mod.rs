//! The board of a maze, its solution, and the pictures that its rules show.

mod border;
mod castle;
mod diagrams;
mod floor;
mod ground;
mod marks;
mod masonry;
mod paving;
mod placement;
pub mod puzzle;
mod routes;
mod runs;
mod view;
mod walls;

use kurbo::Affine;

use self::castle::Castle;
use self::floor::Floor;
use self::placement::Placement;
use self::view::GridView;
use super::Typography;
use super::board::{DrawnBoard, check_room};
use super::canvas::Canvas;
use super::panel::PanelSite;
use super::pieces::{Cutout, GhostPawn, Inventory};
use super::token::Token;
use crate::design::Design;
use crate::diagnostic::{Findings, Spanned};
use crate::game::Maze;
use crate::geometry::{Panel, Polygon};
use crate::maze::cards;
use crate::picture::{Coloring, PictureRef, Pictures};
use crate::scene::Item;
use crate::theme::Theme;

/// The width of a pawn as a share of a square's, and its limits in millimetres.
const PAWN_SHARE: f64 = 0.6;
const MIN_PAWN_WIDTH: f64 = 14.0;
const MAX_PAWN_WIDTH: f64 = 24.0;
const MOST_SQUARES_MEASURED: usize = 1000;

/// Draws a maze's board, and lists the pieces that go with it.
pub(super) fn board<'a>(
    maze: &Maze,
    wants_solution: bool,
    design: &'a Design,
    typography: &Typography<'_>,
    pictures: &mut Pictures<'_>,
    findings: &mut Findings,
) -> DrawnBoard<'a> {
    let (mut canvas, theme) = (Canvas::new(design), typography.theme);
    let Placement { view, plate, panel, larger_panel } = Placement::new(maze, &canvas, theme);
    check_room(least_room(&view), design.print.size_blame(&maze.span), findings);
    let mut tokens = Token::all(maze.pieces.iter().map(|piece| &piece.pawn), theme, pictures, findings);
    for (token, piece) in tokens.iter_mut().zip(&maze.pieces) {
        token.name = Some(maze.printed_name(piece).to_owned());
    }

    let castle = maze.is_castle.then(|| Castle::new(&view, canvas.scale, theme));
    canvas.ground = castle.as_ref().map(|castle| castle.grounds(canvas.backdrop, panel));
    let mut floor = Floor::new(maze, &tokens, &view, design, typography, pictures, findings);
    floor.castle = castle.as_ref();
    let Squares { on_board, cards } = draw_squares(maze, &view, &floor, typography, findings);
    let (border, walls) = match &castle {
        Some(castle) if maze.has_cards => (castle.walls(typography), vec![castle.inner_edge()]),
        Some(castle) => {
            (castle.walls(typography), [walls::inner(&view, view.wall, theme), vec![castle.inner_edge()]].concat())
        }
        None if !maze.grid.is_rectangle() => {
            (border::margin(&view, canvas.scale, theme), walls::all(&view, |_| true, theme))
        }
        None => {
            let walls = if maze.has_cards { walls::outer(&view, theme) } else { walls::all(&view, |_| true, theme) };
            (border::draw(&view, plate, canvas.scale, typography), walls)
        }
    };
    let items =
        vec![border, floor.background(), Item::named("squares", None, on_board), Item::named("walls", None, walls)];
    let figures = diagrams::all(maze, &tokens, typography, pictures, findings);

    let ghost = maze.ghost.as_ref().and_then(|ghost| {
        let picture = pictures.get(&ghost.picture, Coloring::Natural, findings)?;
        Some(GhostPawn { picture, name: ghost.name.clone() })
    });
    let showpiece = match &ghost {
        Some(ghost) => Some(ghost.picture.clone()),
        None => pictures.get(&default_goal(maze, theme), Coloring::Natural, findings),
    };
    let panel = Panel { room: Polygon::rectangle(panel), larger_room: Some(larger_panel), is_enclosed: false };
    DrawnBoard {
        items,
        solution: wants_solution.then(|| routes::draw(maze, &tokens, &view, theme)),
        covered: vec![if maze.grid.is_rectangle() { Polygon::rectangle(plate) } else { view.rough_rim() }],
        panel: PanelSite { panel, clearance: 0.0, goal: plate.center(), showpiece, scale: canvas.scale },
        canvas,
        squares: view.places(),
        figures,
        inventory: Inventory {
            pawn_width: (PAWN_SHARE * view.pitch).clamp(MIN_PAWN_WIDTH, MAX_PAWN_WIDTH),
            has_color_die: maze.has_cards,
            has_mask: maze.has_blindfold,
            dice: maze.dice,
            ghost,
            tokens,
            cards,
            own_die: None,
            purse: None,
        },
    }
}

/// Returns the width of the largest disc that every square holds. In a large maze it is estimated.
fn least_room(view: &GridView<'_>) -> f64 {
    if view.grid.is_rectangle() || view.grid.squares().len() > MOST_SQUARES_MEASURED {
        return view.pitch;
    }
    view.grid.squares().map(|square| 2.0 * view.disc(square).radius).fold(f64::INFINITY, f64::min)
}

/// Returns the theme's picture for a goal, or else a castle.
fn default_goal(maze: &Maze, theme: &Theme) -> PictureRef {
    let castle = || PictureRef::named(Spanned::new("castle".to_owned(), &maze.span));
    theme.pictures.get("goal").cloned().unwrap_or_else(castle)
}

/// The squares, as they are drawn on the board and as cards to cut out.
struct Squares {
    on_board: Vec<Item>,
    cards: Vec<Cutout>,
}

fn draw_squares(
    maze: &Maze,
    view: &GridView<'_>,
    floor: &Floor<'_>,
    typography: &Typography<'_>,
    findings: &mut Findings,
) -> Squares {
    let card_walls = maze.has_cards.then(|| cards::deal(&maze.grid, |square| maze.is_home(square)));
    let mut squares = Squares { on_board: Vec::new(), cards: Vec::new() };
    for square in maze.grid.squares().filter(|&square| floor.shows(square)) {
        let (id, rect) = (maze.grid.id(square), view.rect(square));
        let is_bare_card = card_walls.as_ref().is_some_and(|walls| walls[square].is_empty() && !maze.is_home(square));
        let mut items = floor.square(square, is_bare_card, findings);
        if let Some(card_walls) = &card_walls {
            items.extend(walls::on_card(rect, &card_walls[square], view.wall, typography.theme));
            if !maze.is_home(square) {
                let face = Item::moved(Affine::translate(-rect.origin().to_vec2()), items.clone());
                squares.cards.push(Cutout::card(view.pitch, &id, face));
            }
        }
        let label = typography.language.label("square", &[("number", &id)]);
        squares.on_board.push(Item::named(format!("square-{id}"), Some(label), items));
    }
    squares
}
