//! The line at the foot of a sheet that names the makers of its art.

use kurbo::{Point, Rect};

use super::Typography;
use crate::design::Design;
use crate::diagnostic::{Code, Findings, Spanned};
use crate::game::Text;
use crate::geometry::{POINT, rounded};
use crate::picture::Pictures;
use crate::scene::{Item, Stroke};
use crate::text::{Align, Line};

const SIZE: f64 = 6.5 * POINT;
const LINE_HEIGHT: f64 = 1.15 * SIZE;
/// How far down its line a baseline lies, as a share of the line's height.
const BASELINE: f64 = 0.74;

// These are in millimetres.
/// The least distance from the text to each side of the frame, which keeps it clear of the corners.
const SIDE_MARGIN: f64 = 12.0;
/// The space between the text and the edges of its plate.
const PADDING_X: f64 = 3.0;
const PADDING_Y: f64 = 0.4;
const CORNER_RADIUS: f64 = 1.0;
const OUTLINE_WIDTH: f64 = 0.15;

/// Joins the theme's credit and those of the icon packs that have been loaded so far.
pub fn text(design: &Design, pictures: &Pictures<'_>) -> Text {
    let own = design.theme.credit.as_ref();
    let parts: Vec<_> =
        own.iter().map(|credit| credit.trim()).chain(pictures.credits.iter().map(String::as_str)).collect();
    Spanned::new(parts.join(" · "), own.map_or(&design.top_of_spec, |credit| &credit.span))
}

/// Draws the credit on a plate at the foot of `frame`, no higher than `top`.
pub fn draw(
    credit: &Text,
    frame: Rect,
    top: f64,
    typography: &Typography<'_>,
    findings: &mut Findings,
) -> Option<Item> {
    if credit.is_empty() {
        return None;
    }
    let paragraph = typography.plain(credit, typography.body());
    let plate_height = |lines: usize| lines as f64 * LINE_HEIGHT + 2.0 * PADDING_Y;
    // One line is always allowed.
    let max_height = (frame.y1 - top).max(plate_height(1));
    let lines = paragraph
        .balance((frame.width() - 2.0 * SIDE_MARGIN) / SIZE)
        .filter(|lines| plate_height(lines.len()) <= max_height);
    let Some(lines) = lines else {
        findings.add(
            Code::TextOverflow,
            &credit.span,
            "the credit does not fit at the foot of the sheet",
            "shorten it",
        );
        return None;
    };
    let width = Line::widest(&lines) * SIZE + 2.0 * PADDING_X;
    let height = plate_height(lines.len());
    let plate = Rect::from_center_size((frame.center().x, frame.y1 - height / 2.0 - OUTLINE_WIDTH), (width, height));
    let origin = |line: usize| {
        let x = paragraph.aligned(Align::Center, lines[line].width * SIZE, plate.x0..plate.x1);
        Point::new(x, plate.y0 + PADDING_Y + LINE_HEIGHT * (line as f64 + BASELINE))
    };
    let colors = &typography.theme.colors;
    let mut items =
        vec![Item::outlined(rounded(plate, CORNER_RADIUS), colors.paper, Stroke::round(colors.ink, OUTLINE_WIDTH))];
    items.extend(paragraph.draw(&lines, SIZE, origin).concat());
    Some(Item::named("credit", None, items))
}
