//! Composes the board, the rules and the pieces as scenes. It knows nothing of file formats.

mod answers;
mod board;
mod canvas;
mod cards;
mod contrast;
mod credit;
mod decor;
mod figures;
mod flow;
mod kit;
mod letter;
mod maze;
mod odds;
mod origins;
mod panel;
mod pieces;
mod race;
mod rules;
mod swatch;
mod tiles;
mod token;
mod typography;
mod versions;

pub use board::Placed;
pub use figures::Figures;
pub use odds::odds_sheet;
use origins::Origins;
use panel::PanelContent;
pub use token::seat_colors;
use typography::Typography;
pub use versions::Book;

use crate::cores;
use crate::design::{CardSides, Design, Version};
use crate::diagnostic::Findings;
use crate::files::Files;
use crate::game::{Board, Game, Text};
use crate::geometry::Polygon;
use crate::language::{Language, Templates};
use crate::picture::{GreyCopier, Pictures};
use crate::rulebook::{Block, Rulebook};
use crate::scene::{Item, Page, Sheet, SheetKind};

/// The arguments of [`compose`]: what the earlier stages have made. The code that draws takes only the parts it uses.
#[derive(Clone, Copy)]
pub struct Inputs<'a> {
    pub game: &'a Game,
    pub design: &'a Design,
    pub rulebook: &'a Rulebook,
    pub templates: &'a Templates,
    /// Every text of the user's that may be printed.
    pub printed: &'a [Text],
    /// Which version this is, if the game is printed in several.
    pub version: Option<Version>,
    /// Whether the other sheets may be left out.
    pub is_board_only: bool,
}

impl<'a> Inputs<'a> {
    fn origins(self) -> Origins<'a> {
        Origins { printed: self.printed, design: self.design, templates: self.templates }
    }
}

/// Everything that was drawn for a game.
pub struct Composition {
    /// The board comes first.
    pub sheets: Vec<Sheet>,
    /// Where the squares lie on the board, in the game's order.
    pub squares: Vec<Placed>,
    /// What the squares and the panel take of the board.
    pub covered: Vec<Polygon>,
    /// The pictures that the rules show.
    pub figures: Figures,
    /// The line that names the makers of the art. It may be empty.
    pub credit: String,
}

impl Composition {
    /// Takes the colour out of what the theme does not draw: photos, flags and the user's art.
    fn turn_grey(&mut self, files: &Files) {
        let mut copier = GreyCopier::new(&files.cache);
        for sheet in &mut self.sheets {
            copier.sheet(sheet);
        }
        for figure in self.figures.values_mut() {
            *figure = copier.symbol(figure);
        }
    }
}

/// Has a free core begin on what [`compose`] will need.
pub fn prepare(design: &Design, files: &Files) {
    let theme = &design.theme;
    if design.needs_landscape() {
        decor::read_scenery_ahead(theme, &Pictures::new(files, theme.inks.clone(), theme.colors.ink, &theme.pictures));
    }
}

/// Draws a game's sheets. It gives `None` if the board cannot be laid out, and a finding says why.
pub fn compose(
    inputs: Inputs<'_>,
    wants_solution: bool,
    files: &Files,
    findings: &mut Findings,
) -> Option<Composition> {
    let theme = &inputs.design.theme;
    let typography = Typography::new(inputs.design, &inputs.templates.language);
    let mut pictures = Pictures::new(files, theme.inks.clone(), theme.colors.ink, &theme.pictures);
    let mut composition = draw_sheets(inputs, wants_solution, &typography, &mut pictures, findings);

    contrast::check_theme(inputs.design, findings);
    // Only now is it known how large each photo is printed, and which characters are.
    pictures.develop(findings);
    if theme.colors.is_black_ink
        && let Some(composition) = &mut composition
    {
        composition.turn_grey(files);
    }
    inputs.origins().report_missing(typography.missing_characters(), findings);
    composition
}

fn draw_sheets(
    inputs: Inputs<'_>,
    wants_solution: bool,
    typography: &Typography<'_>,
    pictures: &mut Pictures<'_>,
    findings: &mut Findings,
) -> Option<Composition> {
    let Inputs { game, design, rulebook, .. } = inputs;
    let (origins, language) = (inputs.origins(), typography.language);
    let board = match &game.board {
        Board::Race(race) => race::board(race, game, rulebook, design, typography, pictures, findings)?,
        Board::Maze(maze) if maze.is_puzzle => {
            return maze::puzzle::compose(maze, inputs, wants_solution, typography, pictures, findings);
        }
        Board::Maze(maze) => maze::board(maze, wants_solution, design, typography, pictures, findings),
    };
    let mut figures = board.figures;

    // The board and its solution differ only in what lies over the squares, and in the panel's text.
    let emblems = panel::own_emblems(game, design, typography, pictures, findings);
    let is_bare = emblems.is_empty() && board.panel.showpiece.is_none();
    let filler = if is_bare { panel::filler(game, design, pictures, findings) } else { None };
    let may_spread = design.required_ornaments.is_empty();
    for blocks in rulebook.summaries.iter().chain(board.solution.iter().flat_map(|_| &rulebook.answers)) {
        figures::load(blocks, &mut figures, origins, typography, pictures, findings);
    }
    let mut board_page = |mut items: Vec<Item>, summaries: &[Vec<Block>]| {
        let content =
            PanelContent { game, emblems: &emblems, filler: filler.as_ref(), summaries, figures: &figures, may_spread };
        let panel = panel::draw(&board.panel, &content, typography, findings);
        items.push(panel.item);
        let covered: Vec<_> = board.covered.iter().cloned().chain(panel.plaque).collect();
        board.canvas.page(items, &covered, typography, pictures, findings)
    };
    // The rules are set meanwhile, unless they show further pictures. Those must not be in the board's credit.
    let (twin, can_set_rules) =
        (typography.twin(), !inputs.is_board_only && figures::are_all_from_board(&rulebook.rules));
    let (set_rules, (page, solution)) = cores::beside(
        || can_set_rules.then(|| rules::set(&rulebook.rules, &figures, design, &twin())),
        || {
            let solved = board.solution.map(|routes| board.items.iter().cloned().chain([routes]).collect());
            (board_page(board.items, &rulebook.summaries), solved.map(|items| board_page(items, &rulebook.answers)))
        },
    );

    figures::load(&rulebook.rules, &mut figures, origins, typography, pictures, findings);
    let covered = [board.covered, vec![board.panel.panel.room]].concat();
    if inputs.is_board_only {
        let sheets = vec![titled(SheetKind::Board, vec![page], &game.title, language)];
        return Some(Composition { sheets, squares: board.squares, covered, figures, credit: String::new() });
    }
    let (cards, answers) = match &game.board {
        Board::Race(race) => (
            cards::print(race, inputs, typography, pictures, findings),
            answers::pages(game, race, &design.print, typography, findings),
        ),
        Board::Maze(_) => Default::default(),
    };
    let credit = credit::text(design, pictures);
    let set_rules = set_rules.unwrap_or_else(|| rules::set(&rulebook.rules, &figures, design, typography));
    let rules = rules::pages(set_rules, &credit, &design.print, origins, typography, findings);
    let pieces = pieces::pages(board.inventory, &game.title, &credit, &design.print, typography, findings);
    let kit = design.print.tile.as_ref().map(|paper| {
        let tiles = tiles::pages(&page, &game.title, paper.value, &design.print, typography);
        let part = |pages, label| kit::Part { pages, bookmark: Some(language.label(label, &[])), is_two_sided: false };
        kit::pages(&[
            kit::Part { pages: &tiles, bookmark: None, is_two_sided: false },
            part(&rules, "rules"),
            part(&pieces, "pieces"),
            kit::Part { pages: &cards.pages, bookmark: None, is_two_sided: design.print.cards == CardSides::Duplex },
            part(&answers, "answers"),
        ])
    });

    let sheet = |kind, pages| titled(kind, pages, &game.title, language);
    let mut sheets =
        vec![sheet(SheetKind::Board, vec![page]), sheet(SheetKind::Rules, rules), sheet(SheetKind::Pieces, pieces)];
    for (kind, pages) in [(SheetKind::Cards, cards.pages), (SheetKind::Answers, answers)] {
        sheets.extend((!pages.is_empty()).then(|| sheet(kind, pages)));
    }
    sheets.extend(cards.singles.into_iter().map(|(name, page)| Sheet { name, ..sheet(SheetKind::Card, vec![page]) }));
    if let Some(page) = solution {
        sheets.push(sheet(SheetKind::Solution, vec![page]));
    }
    if let Some(pages) = kit {
        sheets.push(sheet(SheetKind::Kit, pages));
    }
    Some(Composition { sheets, squares: board.squares, covered, figures, credit: credit.value })
}

/// Makes a sheet of some pages, and titles it after the game.
fn titled(kind: SheetKind, pages: Vec<Page>, game_title: &str, language: &Language) -> Sheet {
    let title = match kind {
        SheetKind::Board | SheetKind::Kit | SheetKind::Versions | SheetKind::Card | SheetKind::Odds => {
            game_title.to_owned()
        }
        SheetKind::Rules | SheetKind::Pieces | SheetKind::Cards | SheetKind::Answers | SheetKind::Solution => {
            language.label(&format!("{}_title", kind.name()), &[("title", game_title)])
        }
    };
    Sheet { kind, name: kind.name().to_owned(), title, language: language.tag.clone(), pages }
}
