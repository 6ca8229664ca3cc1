//! A maze's squares without their walls: the paving, the marks on it, and the names of cards.

use std::collections::BTreeMap;

use kurbo::{Point, Rect, Size, Vec2};

use super::GridView;
use super::castle::Castle;
use super::ground::Ground;
use super::marks::{Mark, MarkPainter};
use crate::design::Design;
use crate::diagnostic::Findings;
use crate::game::Maze;
use crate::geometry::{Disc, POINT, circle};
use crate::maze::Square;
use crate::picture::{Coloring, Pictures};
use crate::scene::Item;
use crate::sheet::token::Token;
use crate::sheet::typography::{HALF_DIGIT_HEIGHT, Typography};
use crate::text::Align;

/// Squares are paved only if they are at least this wide, in millimetres, and there are at most this many.
const MIN_PAVED_PITCH: f64 = 7.0;
const MAX_PAVED_SQUARES: usize = 2500;
/// The gap between a mark and the walls, as a share of the square.
const MARK_MARGIN: f64 = 0.015;
/// The side of the box that several marks share in a square that has no right angles, as a share of its disc.
const IN_DISC_SHARE: f64 = 0.88;

/// The size of a card's name, unless that is more than the share of the card below.
const NAME_SIZE: f64 = 8.0 * POINT;
const MAX_NAME_SHARE: f64 = 0.3;
/// The distance from the card's edges to its name, as a share of the card.
const NAME_INSET: f64 = 0.16;
/// The least gap between the name and a wall, and the height of its letters, in ems.
const NAME_WALL_GAP: f64 = 0.1;
const NAME_ASCENT: f64 = 0.75;
/// A maze that has no coordinates along its edges has names on its squares, if they are this wide in millimetres.
const MIN_NAMED_PITCH: f64 = 12.0;
/// The share of the square's colour in those names.
const NAME_FADING: f64 = 0.3;

pub struct Floor<'a> {
    maze: &'a Maze,
    view: &'a GridView<'a>,
    typography: &'a Typography<'a>,
    ground: Ground<'a>,
    /// Set this for a castle, whose corners are towers.
    pub castle: Option<&'a Castle<'a>>,
    marks: BTreeMap<Square, Vec<Mark>>,
    painter: MarkPainter<'a>,
}

impl<'a> Floor<'a> {
    pub fn new(
        maze: &'a Maze,
        tokens: &'a [Token],
        view: &'a GridView<'a>,
        design: &'a Design,
        typography: &'a Typography<'a>,
        pictures: &mut Pictures<'_>,
        findings: &mut Findings,
    ) -> Self {
        let theme = typography.theme;
        let pieces = maze.pieces.iter().zip(tokens);
        let goals = pieces.map(|(piece, token)| token.tinted(&piece.goal_picture, pictures, findings)).collect();
        let shared_goal =
            maze.shared_goal().and_then(|_| pictures.get(&maze.pieces[0].goal_picture, Coloring::Natural, findings));
        let painter = MarkPainter { tokens, goals, shared_goal, maze_bounds: view.bounds(), design, typography };
        let (ground, marks) = (Ground::new(maze, theme), Mark::by_square(maze));
        Self { maze, view, typography, ground, castle: None, marks, painter }
    }

    fn is_paved(&self) -> bool {
        let is_coarse = self.view.pitch >= MIN_PAVED_PITCH && self.maze.grid.squares().len() <= MAX_PAVED_SQUARES;
        self.maze.has_cards || self.maze.is_castle || is_coarse
    }

    /// Reports whether a square shows anything more than the background.
    pub fn shows(&self, square: Square) -> bool {
        self.is_paved() || self.marks.contains_key(&square)
    }

    pub fn background(&self) -> Item {
        Item::fill(self.view.area(), self.typography.theme.colors.square)
    }

    /// Draws a square. `is_bare_card` says that it has a card with no wall on it.
    pub fn square(&self, square: Square, is_bare_card: bool, findings: &mut Findings) -> Vec<Item> {
        let (rect, marks) = (self.view.rect(square), self.marks.get(&square).map_or(&[][..], Vec::as_slice));
        let is_card = self.maze.has_cards && !self.maze.is_home(square);
        let mut items =
            Vec::from_iter(self.is_paved().then(|| self.ground.square(self.view, square, self.maze.has_cards)));
        if let (Ground::Castle(flagstones), true, []) = (&self.ground, is_bare_card, marks) {
            items.push(flagstones.mosaic(rect));
        }
        let castle = self.castle.filter(|_| !is_card);
        items.extend(castle.and_then(|castle| castle.tower_floor(square)));
        match (castle.and_then(|castle| castle.places_in_tower(square)), marks) {
            (
                Some([start, goal]),
                [Mark::Start { .. }, Mark::Goal { .. }] | [Mark::Start { .. } | Mark::Goal { .. }],
            ) => {
                for &mark in marks {
                    let disc = if matches!(mark, Mark::Start { .. }) && marks.len() > 1 { start } else { goal };
                    items.extend(self.painter.on_area(mark, circle(disc.center, disc.radius), disc, findings));
                }
            }
            (_, []) if !self.maze.grid.is_rectangle() && self.view.pitch >= MIN_NAMED_PITCH => {
                items.extend(name(self.view, square, self.view.center(square), self.typography));
            }
            (_, []) => {}
            _ => items.extend(self.marks_on(square, marks, is_card, findings)),
        }
        if is_card {
            items.extend(self.card_name(square, rect));
        }
        items
    }

    fn marks_on(&self, square: Square, marks: &[Mark], is_card: bool, findings: &mut Findings) -> Vec<Item> {
        // A card holds the whole width of its walls. Any other square holds half.
        let margin = if is_card { self.view.wall } else { self.view.wall / 2.0 + MARK_MARGIN * self.view.pitch };
        let mut room = self.view.rect(square).inset(-margin);
        if !self.maze.grid.is_rectangle() {
            let disc = self.view.disc(square);
            let disc = Disc { radius: disc.radius - margin, ..disc };
            if let [mark] = marks {
                return self.painter.on_area(*mark, self.view.outline(square).path(), disc, findings);
            }
            room = disc.bounds().inset(-(1.0 - IN_DISC_SHARE) * disc.radius);
        }
        marks
            .iter()
            .zip(slots(room, marks.len()))
            .flat_map(|(&mark, slot)| self.painter.draw(mark, slot, findings))
            .collect()
    }

    /// Draws a card's name, such as B3, in its top left corner.
    fn card_name(&self, square: Square, card: Rect) -> Vec<Item> {
        let name = self.typography.plain(&self.maze.grid.id(square), self.typography.body());
        let size = NAME_SIZE.min(MAX_NAME_SHARE * card.width());
        let inset = (NAME_INSET * card.width()).max(self.view.wall + NAME_WALL_GAP * size);
        name.at(card.origin() + Vec2::new(inset, inset + NAME_ASCENT * size), size, Align::Start)
    }
}

/// Draws a square's name round a point, a little faded.
pub fn name(view: &GridView<'_>, square: Square, at: Point, typography: &Typography<'_>) -> Vec<Item> {
    let (colors, inks) = (&typography.theme.colors, &typography.theme.inks);
    let style = typography.body().colored(inks.mark_color(colors.ink.mix(colors.square, NAME_FADING)));
    typography.plain(&view.grid.id(square), style).at(
        at + (0.0, HALF_DIGIT_HEIGHT * NAME_SIZE),
        NAME_SIZE,
        Align::Center,
    )
}

/// Divides `room` into a nearly square grid, and returns its first `count` cells.
fn slots(room: Rect, count: usize) -> impl Iterator<Item = Rect> {
    let columns = (count as f64).sqrt().ceil() as usize;
    let size = Size::new(room.width() / columns as f64, room.height() / count.div_ceil(columns) as f64);
    (0..count).map(move |index| {
        let offset = Vec2::new((index % columns) as f64 * size.width, (index / columns) as f64 * size.height);
        Rect::from_origin_size(room.origin() + offset, size)
    })
}
