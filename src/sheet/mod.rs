//! Composes the board, the rules and the pieces as scenes. It knows nothing of file formats.

mod decor;
mod flow;
mod panel;
mod race;
mod rules;
mod stage;
mod studio;

use kurbo::{Point, Size};

pub use studio::{Figures, Studio};

use crate::diagnostic::{Span, Spanned};
use crate::game::{Game, Kind};
use crate::geometry::{Orientation, Paper, Polygon};
use crate::picture::PictureRef;
use crate::rulebook::Rulebook;
use crate::scene::{Page, Sheet};
use crate::spec::Spec;
use crate::theme::Corner;

/// What is printed on, with flags and defaults worked in.
pub struct Print {
    pub paper: Spanned<Paper>,
    pub orientation: Orientation,
    pub bleed: f64,
}

impl Print {
    pub fn size(&self) -> Size {
        self.paper.size(self.orientation)
    }
}

/// All that the sheets are made from.
pub struct Commission<'a> {
    pub spec: &'a Spec,
    pub game: &'a Game,
    pub rulebook: &'a Rulebook,
    pub print: &'a Print,
    /// The corners whose ornaments the spec itself asks for, so that they must have room.
    pub own_corners: &'a [Corner],
}

impl Commission<'_> {
    fn background(&self) -> Option<&PictureRef> {
        self.spec.background.value()
    }

    /// Where a fault of the board's size is blamed: the paper if it was chosen, and otherwise `count`.
    fn size_blame<'s>(&'s self, count: &'s Span) -> &'s Span {
        if self.print.paper.span.range.is_empty() { count } else { &self.print.paper.span }
    }
}

/// A square as it lies on the board.
#[derive(Clone, Debug)]
pub struct Placed {
    pub id: String,
    pub name: Option<String>,
    pub center: Point,
    pub outline: Polygon,
    /// The squares one legal step away.
    pub neighbors: Vec<String>,
}

pub struct Board {
    pub page: Page,
    pub squares: Vec<Placed>,
}

pub struct Composition {
    pub sheets: Vec<Sheet>,
    pub squares: Vec<Placed>,
}

/// `None` where the board cannot be laid out, with a finding that says why.
pub fn compose(commission: &Commission<'_>, studio: &mut Studio<'_>) -> Option<Composition> {
    let game = commission.game;
    let board = match &game.kind {
        Kind::Race(race) => race::board(race, commission, studio)?,
    };
    let rules = rules::pages(commission, commission.print.paper.desk_paper(), studio);
    let sheet = |name, title, pages| Sheet { name, title, language: studio.language.tag.clone(), pages };
    let sheets = vec![
        sheet("board", game.title.value.clone(), vec![board.page]),
        sheet("rules", studio.language.label("rules_title", &[("title", &game.title)]), rules),
    ];
    Some(Composition { sheets, squares: board.squares })
}
