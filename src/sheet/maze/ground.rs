//! What a maze's squares are paved with, on the board and in diagrams.

use super::GridView;
use super::castle::Flagstones;
use super::paving::Paving;
use crate::game::Maze;
use crate::maze::{Form, Square};
use crate::scene::{Item, Stroke};
use crate::theme::Theme;

/// The line between squares that have no stones: its width as a share of the pitch, and the share of ink in its colour.
const JOINT_WIDTH: f64 = 0.009;
const JOINT_INK: f64 = 0.3;
/// The dots that stand for that line in one ink, as shares of the pitch.
const DOT_SIZE: f64 = 0.012;
const DOT_SPACING: f64 = 0.07;

pub enum Ground<'a> {
    /// The theme's stones, in a rectangle of squares.
    Stones(Paving),
    Castle(Flagstones),
    /// The theme's two colours, for squares of any other form.
    Colors(&'a Theme),
}

impl<'a> Ground<'a> {
    pub fn new(maze: &Maze, theme: &'a Theme) -> Self {
        if maze.is_castle {
            Self::Castle(Flagstones::new(theme))
        } else if maze.grid.is_rectangle() {
            Self::Stones(Paving::new(theme))
        } else {
            Self::Colors(theme)
        }
    }

    /// Paves a square. Those under cards are all alike, since cards change places.
    pub fn square(&self, view: &GridView<'_>, square: Square, has_cards: bool) -> Item {
        let (column, row) = view.grid.place(square);
        match self {
            Self::Stones(paving) if has_cards => paving.uniform(view.rect(square)),
            Self::Stones(paving) => paving.checkered(view.rect(square), (column, row)),
            Self::Castle(flagstones) => flagstones.plain(view.rect(square), (column, row)),
            Self::Colors(theme) => {
                let is_alternate = match view.grid.form {
                    Form::Hex => (column + 2 * (row % 2)).is_multiple_of(3),
                    Form::Square | Form::Round => (column + row) % 2 == 1,
                };
                let colors = &theme.colors;
                let color = if is_alternate { colors.square_alt } else { colors.square };
                let pen = Stroke::round(color.mix(colors.ink, JOINT_INK), JOINT_WIDTH * view.pitch);
                // In one ink a whole line could be taken for a wall.
                let dotted = Stroke::round(colors.ink, DOT_SIZE * view.pitch).dashed(&[0.01, DOT_SPACING * view.pitch]);
                let pen = if theme.inks.has_colors() { pen } else { dotted };
                Item::outlined(view.outline(square).path(), color, pen)
            }
        }
    }
}
