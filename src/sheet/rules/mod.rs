//! The rules sheet: a title, one or two columns of text, and tables across the page.

mod bands;
mod fit;
mod paginate;

use kurbo::{Affine, Point, Rect, Size};

use super::decor::{frame, frame_width};
use super::flow::TooWide;
use super::origins::Origins;
use super::{Figures, Typography, credit};
use crate::design::{Design, Print};
use crate::diagnostic::{Code, Findings};
use crate::game::Text;
use crate::geometry::{Orientation, Paper, rounded};
use crate::rulebook::Block;
use crate::scene::{Item, Page};
use crate::theme::Theme;

/// The frame is thinner than a board's.
const FRAME_SCALE: f64 = 0.8;
/// The share of white in the page's background.
const BACKGROUND_LIGHTENING: f64 = 0.45;

// These are in millimetres.
/// The least distance from the text to the sides of the paper, and to the sides of the frame.
const SIDE_MARGIN: f64 = 17.0;
const SIDE_PADDING: f64 = 5.0;
/// The distances from the frame to the top of the text, to its bottom, and to the page number's baseline.
const TOP_PADDING: f64 = 4.5;
const BOTTOM_PADDING: f64 = 6.0;
const PAGE_NUMBER_PADDING: f64 = 2.0;
/// The gap between two columns.
const GUTTER: f64 = 7.0;

/// Where things lie on each page of the rules sheet.
struct Areas {
    size: Size,
    /// A paper wider than Letter is laid out at Letter's width and then enlarged, so that lines keep their length.
    scale: f64,
    /// The outer and the inner edge of the frame.
    outer: Rect,
    inside: Rect,
    text_area: Rect,
}

impl Areas {
    fn new(print: &Print, theme: &Theme) -> Self {
        let size = print.desk_paper().size(Orientation::Portrait);
        let scale = (size.width / Paper::LETTER.short).max(1.0);
        let outer = (size / scale).to_rect().inset(-print.margin / scale);
        let inside = outer.inset(-frame_width(theme, FRAME_SCALE));
        let padded = inside.inset(-(SIDE_MARGIN - inside.x0).max(SIDE_PADDING));
        let text_area = Rect { y0: inside.y0 + TOP_PADDING, y1: inside.y1 - BOTTOM_PADDING, ..padded };
        Self { size, scale, outer, inside, text_area }
    }
}

/// The text of each page, or the word that does not fit.
pub struct SetRules(Result<Vec<Vec<Item>>, TooWide>);

/// Sets the text of the rules sheet.
pub fn set(blocks: &[Block], figures: &Figures, design: &Design, typography: &Typography<'_>) -> SetRules {
    let area = Areas::new(&design.print, typography.theme).text_area;
    SetRules(fit::set(blocks, area, design.is_only_checked, figures, typography))
}

/// Draws the pages of the rules sheet round their text.
pub fn pages(
    text: SetRules,
    credit: &Text,
    print: &Print,
    origins: Origins<'_>,
    typography: &Typography<'_>,
    findings: &mut Findings,
) -> Vec<Page> {
    let Areas { size, scale, outer, inside, text_area } = Areas::new(print, typography.theme);
    let contents = match text.0 {
        Ok(contents) => contents,
        Err(TooWide(word)) => {
            findings.add(
                Code::TextOverflow,
                &origins.find(&word),
                format!("`{word}` is wider than its column on the rules sheet"),
                "break it with a space, or give its table fewer columns",
            );
            return Vec::new();
        }
    };

    let count = contents.len();
    let mut pages = Vec::new();
    for (index, content) in contents.into_iter().enumerate() {
        let background = Item::fill(rounded(outer, 0.0), typography.theme.colors.paper.lighter(BACKGROUND_LIGHTENING));
        let mut items = vec![
            Item::named("frame", None, [vec![background], frame(outer, typography.theme, FRAME_SCALE)].concat()),
            Item::named("rules", None, content),
        ];
        items.extend(typography.page_number(
            index + 1,
            count,
            Point::new(text_area.x1, inside.y1 - PAGE_NUMBER_PADDING),
        ));
        items.extend(credit::draw(credit, outer, text_area.y1, typography, findings));
        if scale > 1.0 {
            items = vec![Item::moved(Affine::scale(scale), items)];
        }
        pages.push(Page::new(size, items));
    }
    pages
}
