//! Several versions of a game in one file: the sheets of each, then those that all share, and last the answers.

use kurbo::{Affine, Point, Rect};

use super::canvas::Canvas;
use super::decor::frame_width;
use super::letter::{self, LOWEST_TAB};
use super::{Composition, Typography, kit, tiles, titled};
use crate::design::{CardSides, Design, Version};
use crate::geometry::{Polygon, fitted, mapping, rounded};
use crate::language::Language;
use crate::scene::{Item, Page, Sheet, SheetKind};

// These are in millimetres. On a large board, they grow with it.
const HIGHEST_TAB: f64 = 7.0;
/// How far a tab keeps from the corners of a frame, and from what lies below it.
const CORNER_ROOM: f64 = 14.0;
const TAB_GAP: f64 = 0.3;
/// The width that is searched for squares below a tab, and the room for their wall.
const WIDEST_TAB: u32 = 36;
const WALL_ROOM: f64 = 2.0;

/// The versions of a game, and which of their sheets to print.
pub struct Book<'a> {
    pub versions: Vec<(Version, &'a Composition)>,
    /// Says whether the sheets of a kind are printed at all.
    pub is_wanted: &'a dyn Fn(SheetKind) -> bool,
    /// The kinds of sheet that are the same in every version.
    pub shared: Vec<SheetKind>,
}

impl Book<'_> {
    /// Letters the sheets and puts them in order. It fails with the characters that no font has, if there are any.
    pub fn sheet(&self, title: &str, design: &Design, language: &Language) -> Result<Sheet, String> {
        use SheetKind::{Answers, Board, Cards, Pieces, Rules, Solution};
        let typography = Typography::new(design, language);
        let binder = Binder { title: title.trim(), design, typography: &typography };
        let mut parts = Vec::new();
        for kinds in [&[Board, Rules, Pieces, Cards][..], &[Answers, Solution]] {
            let wanted = kinds.iter().copied().filter(|&kind| (self.is_wanted)(kind));
            let (shared, own): (Vec<_>, Vec<_>) = wanted.partition(|kind| self.shared.contains(kind));
            for &(version, composition) in &self.versions {
                let name = letter::name(version, language);
                parts.extend(own.iter().map(|&kind| (kind, binder.pages(composition, kind, &name))));
            }
            if let [(first, composition), .., (last, _)] = self.versions[..] {
                let name = language.label("versions", &[("first", &first.letter()), ("last", &last.letter())]);
                parts.extend(shared.iter().map(|&kind| (kind, binder.pages(composition, kind, &name))));
            }
        }
        let is_duplex = design.print.cards == CardSides::Duplex;
        let parts: Vec<_> = (parts.iter())
            .map(|(kind, pages)| kit::Part { pages, bookmark: None, is_two_sided: *kind == Cards && is_duplex })
            .collect();
        let missing: String = typography.missing_characters().into_iter().collect();
        if missing.is_empty() {
            Ok(titled(SheetKind::Versions, kit::pages(&parts), title, language))
        } else {
            Err(missing)
        }
    }
}

struct Binder<'a> {
    title: &'a str,
    design: &'a Design,
    typography: &'a Typography<'a>,
}

impl Binder<'_> {
    /// Gives the pages of one sheet, with `name` on each and in their bookmarks.
    fn pages(&self, composition: &Composition, kind: SheetKind, name: &str) -> Vec<Page> {
        let sheets = composition.sheets.iter().filter(|sheet| sheet.kind == kind);
        let mut pages: Vec<_> = sheets.flat_map(|sheet| sheet.pages.clone()).collect();
        for page in &mut pages {
            let room = self.tab_room(kind, page, &composition.covered);
            page.items.extend(room.map(|room| letter::tab(name, room, self.typography)));
        }
        let print = &self.design.print;
        match (kind, &print.tile, &pages[..]) {
            (SheetKind::Board, Some(paper), [board]) => {
                pages = tiles::pages(board, &format!("{name} · {}", self.title), paper.value, print, self.typography);
            }
            (SheetKind::Solution, Some(paper), [solution]) => {
                pages = vec![reduced(solution, paper.size(print.orientation).to_rect(), print.margin)];
            }
            _ => {}
        }
        let part = match kind {
            SheetKind::Rules | SheetKind::Pieces => Some(kind.name()),
            SheetKind::Answers | SheetKind::Solution => Some("answers"),
            _ => None,
        };
        for (index, page) in pages.iter_mut().enumerate() {
            let label = part.filter(|_| index == 0).map(|part| self.typography.language.label(part, &[]));
            page.bookmark = match label.or(page.bookmark.take()) {
                Some(part) => Some(format!("{name} · {part}")),
                None => (index == 0).then(|| name.to_owned()),
            };
        }
        pages
    }

    /// Finds the strip at the top of a page in which a tab hides nothing but frame and scenery.
    fn tab_room(&self, kind: SheetKind, page: &Page, covered: &[Polygon]) -> Option<Rect> {
        let outer = page.size.to_rect().inset(-self.design.print.margin);
        let (height, indent) = match kind {
            // Cards fill their pages, and each has a letter of its own.
            SheetKind::Cards => return None,
            SheetKind::Board | SheetKind::Solution => {
                let canvas = Canvas::new(self.design);
                let scale = canvas.scale.max(1.0);
                let (highest, indent) = (HIGHEST_TAB * scale, CORNER_ROOM * scale);
                // The tab reaches past the strip above the board's area only where nothing lies below it.
                let below = |step: u32| {
                    Point::new(outer.x1 - indent - f64::from(step) * scale, outer.y0 + highest + WALL_ROOM * scale)
                };
                let is_free = (0..=WIDEST_TAB).map(below).all(|at| !covered.iter().any(|area| area.contains(at)));
                let strip = canvas.area.y0 - outer.y0 - TAB_GAP;
                (if is_free { highest } else { strip.clamp(LOWEST_TAB, highest) }, indent)
            }
            SheetKind::Pieces => (LOWEST_TAB, 0.0),
            SheetKind::Answers => (HIGHEST_TAB, CORNER_ROOM),
            _ => ((LOWEST_TAB + frame_width(&self.design.theme, 0.5)).min(HIGHEST_TAB), CORNER_ROOM),
        };
        Some(Rect { y1: outer.y0 + height, ..outer.inflate(-indent, 0.0) })
    }
}

/// Puts a page on one sheet of paper, and makes it smaller if it must.
fn reduced(page: &Page, paper: Rect, margin: f64) -> Page {
    let whole = page.size.to_rect();
    let transform = if whole.width() <= paper.width() && whole.height() <= paper.height() {
        Affine::translate(paper.center() - whole.center())
    } else {
        mapping(whole, fitted(whole, paper.inset(-margin)))
    };
    let trimmed = Item::clipped(rounded(whole, 0.0), page.items.clone());
    Page::new(paper.size(), vec![Item::moved(transform, vec![trimmed])])
}
