//! Composes the board, the rules and the pieces as scenes. It knows nothing of file formats.

mod decor;
mod flow;
mod maze;
mod panel;
mod pieces;
mod plot;
mod race;
mod rules;
mod stage;
mod studio;
mod tiles;
mod token;

use kurbo::Point;

pub use studio::{Figures, Studio};

use crate::design::{Design, Print};
use crate::diagnostic::{Code, Span};
use crate::game::{Board, Game};
use crate::geometry::Polygon;
use crate::odds::Odds;
use crate::picture::PictureRef;
use crate::rulebook::Rulebook;
use crate::scene::{Page, Sheet};

/// The disc that a square must hold for a piece to stand in it, in millimetres across.
const PIECE: f64 = 20.0;
/// The side of a picture in a table on the rules sheet.
const FIGURE: f64 = 12.0;

/// All that the sheets are made from.
pub struct Commission<'a> {
    pub design: &'a Design,
    pub game: &'a Game,
    pub rulebook: &'a Rulebook,
    pub print: &'a Print,
    pub wants_solution: bool,
    /// For a sheet that shows them.
    pub odds: Option<&'a Odds>,
}

impl Commission<'_> {
    fn background(&self) -> Option<&PictureRef> {
        self.design.background.as_ref()
    }

    /// Where a fault of the board's size is blamed: the paper if the spec chose it, and otherwise `count`.
    fn size_blame<'s>(&'s self, count: &'s Span) -> &'s Span {
        self.print.paper_in_spec.as_ref().unwrap_or(count)
    }
}

/// A square as it lies on the board.
#[derive(Clone, Debug)]
pub struct Placed {
    pub center: Point,
    pub outline: Polygon,
}

struct DrawnBoard {
    page: Page,
    solution: Option<Page>,
    squares: Vec<Placed>,
    inventory: pieces::Inventory,
}

pub struct Composition {
    /// The board comes first.
    pub sheets: Vec<Sheet>,
    /// In the game's order.
    pub squares: Vec<Placed>,
}

/// `None` where the board cannot be laid out, with a finding that says why.
pub fn compose(commission: &Commission<'_>, studio: &mut Studio<'_>) -> Option<Composition> {
    let (game, language) = (commission.game, studio.language);
    let (board, plot) = match &game.board {
        Board::Race(race) => {
            let board = race::board(race, commission, studio)?;
            let plot = commission.odds.map(|odds| plot::page(race, &board, odds, commission, studio));
            (board, plot)
        }
        Board::Maze(maze) => (maze::board(maze, commission, studio), None),
    };
    let sheet = |name, title, pages| Sheet { name, title, language: language.tag.clone(), pages };
    let part = |name: &'static str, pages| {
        sheet(name, language.label(&format!("{name}_title"), &[("title", &game.title)]), pages)
    };
    let parts = [
        part("rules", rules::pages(commission, studio)),
        part("pieces", pieces::pages(board.inventory, commission, studio)),
    ];
    let kit = commission.print.tile.as_ref().map(|paper| {
        let mut pages = tiles::pages(&board.page, paper.value, commission, studio);
        for part in &parts {
            let marked = |(index, page): (usize, &Page)| Page {
                bookmark: (index == 0).then(|| language.label(part.name, &[])),
                ..page.clone()
            };
            pages.extend(part.pages.iter().enumerate().map(marked));
        }
        sheet("kit", game.title.value.clone(), pages)
    });
    let mut sheets = vec![sheet("board", game.title.value.clone(), vec![board.page])];
    sheets.extend(parts.into_iter().chain(board.solution.map(|page| part("solution", vec![page]))).chain(kit));
    sheets.extend(plot.map(|page| sheet("odds", game.title.value.clone(), vec![page])));
    Some(Composition { sheets, squares: board.squares })
}

/// `width` is that of the largest disc in the smallest square.
fn check_room(width: f64, blame: &Span, studio: &mut Studio<'_>) {
    if width < PIECE {
        studio.findings.add(
            Code::SmallSquare,
            blame,
            format!("the smallest square holds a disc of {} mm, and a piece needs {PIECE} mm", (10.0 * width).floor() / 10.0),
            "use fewer squares or a larger paper; to play with small counters or a pencil, add allow = [\"small-square\"]",
        );
    }
}
