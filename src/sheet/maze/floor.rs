//! A maze's squares without their walls: the paving, the marks on it, and the names of cards.

use std::collections::BTreeMap;

use kurbo::{Rect, Size, Vec2};

use super::GridView;
use super::marks::{Mark, MarkPainter, ghost_background};
use super::paving::Paving;
use crate::design::Design;
use crate::diagnostic::Findings;
use crate::game::Maze;
use crate::geometry::{POINT, rounded};
use crate::maze::Square;
use crate::picture::{Coloring, Pictures};
use crate::scene::Item;
use crate::sheet::Typography;
use crate::sheet::token::Token;
use crate::text::Align;

/// Squares are paved only if they are at least this wide, in millimetres, and there are at most this many.
const MIN_PAVED_PITCH: f64 = 7.0;
const MAX_PAVED_SQUARES: usize = 2500;
/// The gap between a mark and the walls, as a share of the square.
const MARK_MARGIN: f64 = 0.015;

/// The size of a card's name, unless that is more than the share of the card below.
const NAME_SIZE: f64 = 8.0 * POINT;
const MAX_NAME_SHARE: f64 = 0.3;
/// The distance from the card's edges to its name, as a share of the card.
const NAME_INSET: f64 = 0.16;
/// The least gap between the name and a wall, and the height of its letters, in ems.
const NAME_WALL_GAP: f64 = 0.1;
const NAME_ASCENT: f64 = 0.75;

pub struct Floor<'a> {
    maze: &'a Maze,
    view: &'a GridView<'a>,
    typography: &'a Typography<'a>,
    paving: Paving,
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
        let faded = theme.inks.coloring(Coloring::Faded(ghost_background(theme)));
        let ghost = maze.ghost.as_ref().and_then(|ghost| pictures.get(&ghost.picture, faded, findings));
        let painter = MarkPainter { tokens, goals, ghost, maze_bounds: view.bounds(), design, typography };
        Self { maze, view, typography, paving: Paving::new(theme), marks: Mark::by_square(maze), painter }
    }

    fn is_paved(&self) -> bool {
        let is_coarse = self.view.pitch >= MIN_PAVED_PITCH && self.maze.grid.squares().len() <= MAX_PAVED_SQUARES;
        self.maze.has_cards || is_coarse
    }

    /// Reports whether a square shows anything more than the background.
    pub fn shows(&self, square: Square) -> bool {
        self.is_paved() || self.marks.contains_key(&square)
    }

    pub fn background(&self) -> Item {
        Item::fill(rounded(self.view.bounds(), 0.0), self.typography.theme.colors.square)
    }

    pub fn square(&self, square: Square, findings: &mut Findings) -> Vec<Item> {
        let (rect, wall) = (self.view.rect(square), self.view.wall);
        let is_card = self.maze.has_cards && !self.maze.is_home(square);
        let mut items = Vec::new();
        if self.maze.has_cards {
            // Cards change places, so they all look alike.
            items.push(self.paving.uniform(rect));
        } else if self.is_paved() {
            items.push(self.paving.checkered(rect, self.maze.grid.place(square)));
        }
        if let Some(marks) = self.marks.get(&square) {
            // A card holds the whole width of its walls. Any other square holds half.
            let margin = if is_card { wall } else { wall / 2.0 + MARK_MARGIN * rect.width() };
            for (&mark, slot) in marks.iter().zip(slots(rect.inset(-margin), marks.len())) {
                items.extend(self.painter.draw(mark, slot, findings));
            }
        }
        if is_card {
            items.extend(self.card_name(square, rect));
        }
        items
    }

    /// Draws a card's name, such as B3, in its top left corner.
    fn card_name(&self, square: Square, card: Rect) -> Vec<Item> {
        let name = self.typography.plain(&self.maze.grid.id(square), self.typography.body());
        let size = NAME_SIZE.min(MAX_NAME_SHARE * card.width());
        let inset = (NAME_INSET * card.width()).max(self.view.wall + NAME_WALL_GAP * size);
        name.at(card.origin() + Vec2::new(inset, inset + NAME_ASCENT * size), size, Align::Start)
    }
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
