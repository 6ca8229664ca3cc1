//! The board at its true size, on several smaller sheets. Lengths in this folder are in millimetres.
//!
//! Each sheet is cut along its top and left, and laid over its neighbours. The marks to join them by lie in the
//! margins, at the ends of each seam, so that none is left on the finished board.

mod footer;
mod marks;

use std::sync::Arc;

use kurbo::{Affine, Rect, Size, Vec2};

use super::Typography;
use super::pieces::cut;
use crate::design::Print;
use crate::geometry::{Orientation, Paper, rounded};
use crate::language::Language;
use crate::scene::{Item, Page, Symbol};

/// How far the art continues under the next sheet.
const OVERLAP: f64 = 8.0;
/// How far it continues past a cut, so that an unsteady hand leaves no white.
const CUT_BLEED: f64 = 1.5;
/// The space round the art for the marks.
const MARK_MARGIN: f64 = 6.0;
/// The height of the footer, which includes the gap above it.
const FOOTER_HEIGHT: f64 = 22.0;
const FOOTER_GAP: f64 = 1.0;

/// How a board is divided among sheets.
#[derive(Clone, Copy)]
struct Tiling {
    sheet: Size,
    board: Size,
    columns: u32,
    rows: u32,
}

impl Tiling {
    fn new(board: Size, sheet: Size, margin: f64) -> Self {
        let count = |length: f64, room: f64| if length <= room { 1 } else { (length / (room - OVERLAP)).ceil() as u32 };
        let margins = 2.0 * (margin + MARK_MARGIN);
        let columns = count(board.width, sheet.width - margins);
        let rows = count(board.height, sheet.height - margins - FOOTER_HEIGHT);
        Self { sheet, board, columns, rows }
    }

    /// Turns the paper whichever way takes fewer sheets.
    fn fewest(board: Size, paper: Paper, margin: f64) -> Self {
        let portrait = Self::new(board, paper.size(Orientation::Portrait), margin);
        let landscape = Self::new(board, paper.size(Orientation::Landscape), margin);
        if landscape.count() < portrait.count() { landscape } else { portrait }
    }

    fn count(self) -> u32 {
        self.columns * self.rows
    }

    /// Returns the part of the board that a sheet shows when all are joined.
    fn tile(self, index: u32) -> Rect {
        let size = Size::new(self.board.width / f64::from(self.columns), self.board.height / f64::from(self.rows));
        let (column, row) = (index % self.columns, index / self.columns);
        Rect::from_origin_size((f64::from(column) * size.width, f64::from(row) * size.height), size)
    }
}

/// Draws the board on as many sheets of `paper` as it needs.
pub fn pages(board: &Page, title: &str, paper: Paper, print: &Print, typography: &Typography<'_>) -> Vec<Page> {
    let whole = board.size.to_rect();
    let art = Symbol::new("board", whole, board.items.clone());
    let sheet = paper.size(print.orientation);
    if sheet.width >= whole.width() && sheet.height >= whole.height() {
        return vec![single_page(&art, sheet, typography.language)];
    }
    let tiling = Tiling::fewest(board.size, paper, print.margin);
    let inside = tiling.sheet.to_rect().inset(-print.margin);
    let footer_area = Rect { y0: inside.y1 - FOOTER_HEIGHT + FOOTER_GAP, ..inside };
    let page = |index: u32| {
        let tile = tiling.tile(index);
        let printed =
            Rect::new(tile.x0 - CUT_BLEED, tile.y0 - CUT_BLEED, tile.x1 + OVERLAP, tile.y1 + OVERLAP).intersect(whole);
        let mut marked_art = vec![cropped(&art, printed)];
        marked_art.extend(marks::draw(tile, printed, whole));
        let shift = Affine::translate(inside.origin() + Vec2::new(MARK_MARGIN, MARK_MARGIN) - tile.origin());

        let name = sheet_name(index + 1, tiling.count(), typography.language);
        let mut items = vec![Item::moved(shift, marked_art)];
        items.extend(footer::draw(footer_area, tiling, index, &format!("{name} · {}", title.trim()), typography));
        Page { bookmark: Some(name), ..Page::new(tiling.sheet, items) }
    };
    (0..tiling.count()).map(page).collect()
}

/// Centres a board that fits on one sheet, with a line to cut along if it is smaller.
fn single_page(art: &Arc<Symbol>, sheet: Size, language: &Language) -> Page {
    let mut items = vec![cropped(art, art.bounds)];
    if sheet != art.bounds.size() {
        items.push(cut(rounded(art.bounds, 0.0)));
    }
    let shift = Affine::translate((sheet - art.bounds.size()).to_vec2() / 2.0);
    Page { bookmark: Some(sheet_name(1, 1, language)), ..Page::new(sheet, vec![Item::moved(shift, items)]) }
}

fn cropped(art: &Arc<Symbol>, area: Rect) -> Item {
    Item::clipped(rounded(area, 0.0), vec![Item::Use(art.clone(), Affine::IDENTITY)])
}

fn sheet_name(number: u32, count: u32, language: &Language) -> String {
    language.label("tile", &[("number", &number.to_string()), ("count", &count.to_string())])
}
