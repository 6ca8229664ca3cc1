//! A maze for a pencil: one page with thin walls, a doorway at each end, and a large picture outside each.

mod fit;
mod header;

use kurbo::{Point, Rect, Vec2};

use self::fit::Sizes;
use self::header::Header;
use super::{GridView, routes, walls};
use crate::diagnostic::{Code, Findings};
use crate::game::Maze;
use crate::game::maze::Piece;
use crate::geometry::{Disc, INCH, POINT, Polygon, circle, frame_at, polyline, rounded};
use crate::maze::{Form, Side, Square};
use crate::picture::{Facing, Picture, Pictures};
use crate::scene::{Color, Item, SheetKind, Stroke};
use crate::sheet::canvas::Canvas;
use crate::sheet::decor::star;
use crate::sheet::token::Token;
use crate::sheet::typography::SMALLEST_TEXT;
use crate::sheet::{Composition, Figures, Inputs, Typography, credit, figures, panel, tiles, titled};
use crate::text::Align;
use crate::theme::{BackdropStyle, Theme, WallStyle};

/// Lengths here are in millimetres on a sheet whose shorter side is this long.
const LETTER_SIDE: f64 = 8.5 * INCH;
const PADDING: f64 = 2.0;
const SIZES: Sizes = Sizes { arrow: 9.0, picture_radius: 18.0, margin: 2.0 };
const ARROW_WIDTH: f64 = 0.9;
const CAPTION_SIZE: f64 = 11.0 * POINT;

/// The inner walls' share of the pitch, and their limits on any sheet. They are too thin for a theme's pattern.
const WALL_SHARE: f64 = 0.1;
const WALL_WIDTHS: (f64, f64) = (0.18, 0.85);
/// The outer wall's share of the pitch, less where doorways are narrow, and its greatest width.
const OUTER_WALL_SHARE: f64 = 0.3;
const NARROW_OUTER_WALL_SHARE: f64 = 0.2;
const MAX_OUTER_WALL: f64 = 3.2;
/// The share of the pitch that the solution's line takes, and its greatest width.
const LINE_SHARE: f64 = 0.28;
const MAX_LINE_WIDTH: f64 = 2.6;
/// A pencil needs squares this wide, and a picture a disc with this radius, in millimetres on any sheet.
const PENCIL: f64 = 2.0;
const MIN_PICTURE_RADIUS: f64 = 3.5;

/// One end of the puzzle.
struct End {
    square: Square,
    door: Option<Side>,
    picture: Option<Picture>,
    caption: String,
    is_start: bool,
}

/// Draws a puzzle's sheets. It has no rules and no pieces. Gives `None` if its piece is faulty.
pub fn compose(
    maze: &Maze,
    inputs: Inputs<'_>,
    wants_solution: bool,
    typography: &Typography<'_>,
    pictures: &mut Pictures<'_>,
    findings: &mut Findings,
) -> Option<Composition> {
    let (game, design, theme) = (inputs.game, inputs.design, typography.theme);
    let piece = maze.pieces.first()?;
    let token = Token::all(std::iter::once(&piece.pawn), theme, pictures, findings).pop()?;
    let ends = ends(maze, piece, &token, typography, pictures, findings);
    let mut canvas = Canvas::new(design);
    let has_backdrop = theme.backdrop.style != BackdropStyle::None;
    canvas.ground =
        Some(Vec::from_iter(has_backdrop.then(|| Item::fill(rounded(canvas.backdrop, 0.0), theme.colors.square_alt))));
    let scale = canvas.size.min_side() / LETTER_SIDE;
    let area = canvas.area.inset(-PADDING * scale);

    let (mut figures, blocks) = (Figures::new(), inputs.rulebook.summaries.first().map_or(&[][..], Vec::as_slice));
    figures::load(blocks, &mut figures, inputs.origins(), typography, pictures, findings);
    let emblems = panel::own_emblems(game, design, typography, pictures, findings);
    let (header, header_bounds) =
        Header { game, emblems: &emblems, blocks, figures: &figures, scale }.draw(area, typography, findings);

    let doors: Vec<_> = ends.iter().filter_map(|end| Some((end.square, end.door?))).collect();
    let sizes = Sizes {
        arrow: SIZES.arrow * scale,
        picture_radius: SIZES.picture_radius * scale,
        margin: SIZES.margin * scale,
    };
    let fit = fit::best(&maze.grid, &doors, Rect { y0: header_bounds.y1 + PADDING * scale, ..area }, sizes);
    let view = GridView {
        grid: &maze.grid,
        origin: fit.origin,
        pitch: fit.pitch,
        wall: outer_wall(maze, fit.pitch, scale, theme),
    };
    if view.pitch < PENCIL {
        let message =
            format!("the squares are {} mm wide, and a pencil needs {PENCIL} mm", (10.0 * view.pitch).floor() / 10.0);
        let help = "use fewer squares or a larger paper; to accept it, add allow = [\"small-square\"]";
        findings.add(Code::SmallSquare, design.print.size_blame(&maze.span), message, help);
    }

    let mut under = vec![header, Item::fill(view.area(), theme.colors.paper)];
    if design.background.is_some() {
        under.insert(0, Item::fill(rounded(header_bounds.inset(PADDING * scale), PADDING * scale), theme.colors.paper));
    }
    let inner_wall = (WALL_SHARE * view.pitch).clamp(WALL_WIDTHS.0, WALL_WIDTHS.1);
    let mut over = vec![Item::named(
        "walls",
        None,
        [walls::inner(&view, inner_wall, theme), walls::bold_outer(&view, theme)].concat(),
    )];
    let mut discs = fit.pictures.iter();
    for end in &ends {
        let items = match end.door.and_then(|side| Some((side, discs.next()?))) {
            Some((side, &disc)) => {
                [arrow(&view, end, side, scale, theme), outside(end, disc, area.center(), scale, typography)].concat()
            }
            None => inside(end, &view, theme),
        };
        over.push(Item::named(if end.is_start { "start" } else { "goal" }, Some(end.caption.clone()), items));
    }
    let mut covered = vec![Polygon::rectangle(header_bounds), view.rough_rim()];
    covered.extend(fit.pictures.iter().map(|disc| Polygon::rectangle(disc.bounds())));
    let mut page = |line: Option<Item>| {
        let items = under.iter().cloned().chain(line).chain(over.iter().cloned()).collect();
        canvas.page(items, &covered, typography, pictures, findings)
    };

    let board = page(None);
    let solution =
        wants_solution.then(|| page(Some(solution(maze, piece, &ends, &view, token.line_color(theme), scale))));
    let kit = design
        .print
        .tile
        .as_ref()
        .map(|paper| tiles::pages(&board, &game.title, paper.value, &design.print, typography));
    let sheets = [
        (SheetKind::Board, Some(vec![board])),
        (SheetKind::Solution, solution.map(|page| vec![page])),
        (SheetKind::Kit, kit),
    ];
    let sheets =
        sheets.into_iter().filter_map(|(kind, pages)| Some(titled(kind, pages?, &game.title, typography.language)));
    Some(Composition {
        sheets: sheets.collect(),
        squares: view.places(),
        covered,
        figures,
        credit: credit::text(design, pictures).value,
    })
}

fn ends(
    maze: &Maze,
    piece: &Piece,
    token: &Token,
    typography: &Typography<'_>,
    pictures: &mut Pictures<'_>,
    findings: &mut Findings,
) -> [End; 2] {
    let label = |key| typography.language.label(key, &[]);
    let door = |square| maze.grid.doors.iter().find(|door| door.0 == square).map(|door| door.1);
    let end = |square, picture, caption, is_start| End { square, door: door(square), picture, caption, is_start };
    [
        end(piece.start, token.figure.clone(), token.name.clone().unwrap_or_else(|| label("start")), true),
        end(piece.goal.value, token.tinted(&piece.goal_picture, pictures, findings), label("goal"), false),
    ]
}

fn outer_wall(maze: &Maze, pitch: f64, scale: f64, theme: &Theme) -> f64 {
    let is_narrow = maze.grid.form == Form::Hex || theme.maze_wall.style == WallStyle::Line;
    let share = if is_narrow { NARROW_OUTER_WALL_SHARE } else { OUTER_WALL_SHARE };
    (share * pitch).min(MAX_OUTER_WALL * scale * share / OUTER_WALL_SHARE).max(WALL_WIDTHS.0)
}

/// Draws an arrow outside a doorway, which points in at the start and out at the goal.
fn arrow(view: &GridView<'_>, end: &End, side: Side, scale: f64, theme: &Theme) -> Vec<Item> {
    let (gate, outward) = view.grid.gate(end.square, side);
    let (near, far) = (view.wall / scale + 0.4, SIZES.arrow);
    let (tail, tip) = if end.is_start { (far, near) } else { (near, far) };
    let neck = tip + 3.2 * (tail - tip).signum();
    let head = Polygon::through([(tip, 0.0), (neck, 1.9), (neck, -1.9)]);
    let shaft = Item::stroke(polyline([(tail, 0.0), (neck, 0.0)]), Stroke::round(theme.colors.accent, ARROW_WIDTH));
    vec![Item::moved(
        frame_at(view.point(gate), outward * scale),
        vec![shaft, Item::fill(head.path(), theme.colors.accent)],
    )]
}

/// Draws an end's picture in a disc, over its caption. A figure looks toward the `middle` of the page.
fn outside(end: &End, disc: Disc, middle: Point, scale: f64, typography: &Typography<'_>) -> Vec<Item> {
    let size = (CAPTION_SIZE * scale).max(SMALLEST_TEXT);
    let style = typography.body().bold().colored(typography.theme.colors.accent);
    let baseline = disc.center + Vec2::new(0.0, 0.94 * disc.radius - 0.2 * size);
    let mut items = typography.line(&end.caption, style, baseline, 2.0 * disc.radius, size, Align::Center);
    let room = Rect { y1: baseline.y - size, ..disc.bounds().inflate(-0.14 * disc.radius, -0.04 * disc.radius) };
    // A wide picture stands right above its caption.
    let lowered = |picture: &Picture| Rect { y0: room.y0.max(room.y1 - room.width() / picture.aspect()), ..room };
    let inward = if disc.center.x < middle.x { Facing::Right } else { Facing::Left };
    items
        .extend(end.picture.as_ref().map(|picture| picture.filling(lowered(picture), picture.looks_away_from(inward))));
    items
}

/// Marks an end that lies inside the maze with its picture, or on a small square with a dot or a star.
fn inside(end: &End, view: &GridView<'_>, theme: &Theme) -> Vec<Item> {
    let disc = view.disc(end.square);
    let disc = Disc { radius: disc.radius - WALL_SHARE * view.pitch, ..disc };
    vec![match end.picture.as_ref().filter(|_| disc.radius >= MIN_PICTURE_RADIUS) {
        Some(picture) => picture.filling(picture.within(disc), false),
        None if end.is_start => Item::fill(circle(disc.center, 0.8 * disc.radius), theme.colors.accent),
        None => Item::fill(star(disc.center, disc.radius, 5, 0.5), theme.colors.accent),
    }]
}

/// Draws the route as one line, from doorway to doorway.
fn solution(maze: &Maze, piece: &Piece, ends: &[End; 2], view: &GridView<'_>, color: Color, scale: f64) -> Item {
    let route = maze.route(piece).unwrap_or_default();
    let [first, last] = ends
        .each_ref()
        .map(|end| (end.door.map_or(view.center(end.square), |side| view.gate(end.square, side)), Vec2::ZERO));
    let passages = [vec![first], routes::passages(view, &route, 0.0), vec![last]].concat();
    let pen = Stroke::round(color, (LINE_SHARE * view.pitch).min(MAX_LINE_WIDTH * scale));
    let line = Item::named(
        "route-1",
        Some(piece.name.clone()),
        vec![Item::stroke(routes::line(view, &passages, &route), pen)],
    );
    Item::named("routes", None, vec![line])
}
