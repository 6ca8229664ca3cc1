//! Links: the snakes, ladders and arrows that are drawn between the two squares of a jump.
//!
//! The squares' contents are laid out first. Each link is then given a [`route`] round them, and drawn along it.

mod arrow;
mod ends;
mod habit;
mod ladder;
mod obstacles;
mod report;
mod route;
mod search;
mod snake;
mod spine;

use std::f64::consts::SQRT_2;

use kurbo::{BezPath, Line, Point, Rect};

use self::obstacles::{Kind, Obstacle, Obstacles};
use self::route::Request;
use self::spine::Spine;
use super::contents::Part;
use super::{Measure, Site};

use crate::diagnostic::Findings;
use crate::game::Race;
use crate::game::race::Link;
use crate::geometry::Polygon;
use crate::play::Square;
use crate::scene::{Group, Item};
use crate::theme::Theme;

/// A link may lie on the rim of a photo, which is this share of the photo's shorter side.
const PHOTO_RIM: f64 = 0.17;
/// The middle of a photo is likely to show a face, so this share of its size is kept as clear as words are.
const PHOTO_SUBJECT: f64 = 0.5;

/// All the links of a board.
#[derive(Default)]
pub struct Links {
    pub items: Vec<Item>,
    /// The boxes that pieces of them take, close together.
    pub trail: Vec<Rect>,
}

/// The units in which the parts of a link are drawn, in millimetres. A slim link has smaller ones than the board.
#[derive(Clone, Copy)]
struct Sizes {
    /// The board's own unit.
    unit: f64,
    body: f64,
    ends: [f64; 2],
}

/// A link in three parts, from the bottom up.
struct Drawing {
    body: Vec<Item>,
    /// The end on the square that the jump leaves.
    from: Vec<Item>,
    to: Vec<Item>,
}

/// Routes and draws every link. That from square 7 is the group `jump-7`, with the ends `jump-7-from` and `jump-7-to`.
pub fn draw(race: &Race, site: Site<'_>, measure: Measure, theme: &Theme, findings: &mut Findings) -> Links {
    let unit = measure.unit;
    let inside = |square: Square| {
        let look = &site.looks[usize::from(square - race.start)];
        // Very thick walls leave a square no inside.
        let outline = if look.inside.0.is_empty() { &look.cell.polygon } else { &look.inside };
        Polygon(outline.0.iter().map(|corner| (corner.to_vec2() / unit).to_point()).collect())
    };
    let mut jumps = Vec::new();
    for from in race.all_squares() {
        if let (Some(link), Some(jump)) = (race.face(from).link, race.effect(from).jump) {
            jumps.push((from, Request { link, from: inside(from), to: inside(jump.to) }));
        }
    }
    let mut links = Links::default();
    if jumps.is_empty() {
        return links;
    }
    // Snakes come last, so that they wind round the ladders and lie over them.
    jumps.sort_by_key(|(_, request)| request.link == Link::Snake);
    let (squares, requests): (Vec<_>, Vec<_>) = jumps.into_iter().unzip();

    for (index, route) in route::all(&requests, obstacles(site, measure)).into_iter().enumerate() {
        let (link, square, spine) = (requests[index].link, squares[index], route.spine.scaled(unit));
        report::hidden_ends(race, square, &route, site, measure, findings);
        let sizes = Sizes { unit, body: route.girth * unit, ends: route.end_sizes().map(|size| size * unit) };
        let Drawing { body: mut items, from, to } = match link {
            Link::Ladder => ladder::draw(&spine, sizes.body, &theme.inks),
            Link::Arrow => arrow::draw(&spine, sizes, theme),
            Link::Snake => snake::draw(&spine, sizes, route.has_tongue, index, &theme.inks),
        };
        let square = race.number(square);
        items.push(Item::named(format!("jump-{square}-from"), None, from));
        items.push(Item::named(format!("jump-{square}-to"), None, to));
        links.items.push(Item::named(format!("jump-{square}"), None, items));
        // The box lies within the link's width, whichever way the link runs.
        let side = SQRT_2 * habit::of(link).radius * sizes.body;
        links.trail.extend(spine.samples().map(|point| Rect::from_center_size(point, (side, side))));
    }
    links
}

/// Gathers what links keep clear of, in units.
fn obstacles(site: Site<'_>, measure: Measure) -> Obstacles {
    let in_units = |rect: Rect| rect.scale_from_origin(1.0 / measure.unit);
    let squares = site.track.cells.iter().map(|cell| cell.polygon.bounds());
    let bounds = squares.reduce(|all, square| all.union(square)).unwrap_or_default();
    let mut obstacles = Obstacles::new(in_units(bounds.inset(measure.wall / 2.0)));
    let panel = &site.track.panel;
    obstacles.add(Obstacle::boxed(Kind::Content, in_units(panel.larger_room.unwrap_or(panel.room.bounds()))));
    for (look, contents) in site.looks.iter().zip(site.contents) {
        for (part, bounds) in contents.boxes() {
            let bounds = in_units(bounds);
            if part == Part::Picture && look.covering_picture().is_some() {
                obstacles.add(Obstacle::boxed(Kind::Photo, bounds.inset(-PHOTO_RIM * bounds.size().min_side())));
                let subject = Rect::from_center_size(bounds.center(), PHOTO_SUBJECT * bounds.size());
                obstacles.add(Obstacle::boxed(Kind::Content, subject));
            } else {
                obstacles
                    .add(Obstacle::boxed(if contents.is_on_tag(part) { Kind::Tag } else { Kind::Content }, bounds));
            }
        }
    }
    for turn in site.turns {
        obstacles.add(Obstacle::boxed(Kind::Landmark, in_units(turn.bounds())));
    }
    // The walls between rows are straight, and so have no height.
    for wall in site.track.walls.iter().map(BezPath::control_box).filter(Rect::is_zero_area) {
        obstacles.add(Obstacle::boxed(Kind::Band, in_units(wall.inset(measure.wall / 2.0))));
    }
    obstacles
}

/// Draws a short link for the rules sheet. Its lengths are shares of the width of `bounds`, except that the snake's
/// tail stops 0.3 mm short of the corner.
pub fn figure(link: Link, bounds: Rect, theme: &Theme) -> Item {
    let (room, unit) = (bounds.inset(-0.2 * bounds.width()), bounds.width());
    let rising = |reach: f64| {
        let (across, up) = (0.1 * unit - reach, 1.5 * reach);
        Line::new((room.x0 + across, room.y1 + up), (room.x1 - across, room.y0 - up))
    };
    let falling = Line::new(room.origin() + (0.08 * unit, 0.08 * unit), Point::new(bounds.x1 - 0.3, bounds.y1 - 0.3));
    let sizes = |unit: f64| Sizes { unit, body: unit, ends: [unit; 2] };
    let Drawing { body, from, to } = match link {
        Link::Ladder => ladder::draw(&Spine::new(rising(0.055 * unit), 0.0, 1.0, unit), unit, &theme.inks),
        Link::Arrow => arrow::draw(&Spine::new(rising(0.0), 0.05, 1.0, unit), sizes(unit), theme),
        Link::Snake => snake::draw(&Spine::new(falling, 0.14, 2.0, unit), sizes(0.85 * unit), true, 0, &theme.inks),
    };
    Item::Group(Group::of([body, from, to].concat()))
}
