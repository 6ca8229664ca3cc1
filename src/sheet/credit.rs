//! The line at the foot of a sheet that names the makers of its art.

use kurbo::{Point, Rect};

use super::Typography;
use crate::design::Design;
use crate::diagnostic::{Code, Findings, Spanned};
use crate::game::Text;
use crate::geometry::{POINT, rounded};
use crate::picture::Pictures;
use crate::scene::{Item, Stroke};
use crate::text::Align;

const CREDIT_SIZE: f64 = 6.5 * POINT;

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
    let leading = 1.15 * CREDIT_SIZE;
    let lines = paragraph
        .balance((frame.width() - 24.0) / CREDIT_SIZE)
        .filter(|lines| lines.len() as f64 * leading + 0.8 <= (frame.y1 - top).max(leading + 0.8));
    let Some(lines) = lines else {
        findings.add(
            Code::TextOverflow,
            &credit.span,
            "the credit does not fit at the foot of the sheet",
            "shorten it",
        );
        return None;
    };
    let (width, height) = (
        lines.iter().map(|line| line.width).fold(0.0, f64::max) * CREDIT_SIZE + 6.0,
        lines.len() as f64 * leading + 0.8,
    );
    let plate = Rect::from_center_size((frame.center().x, frame.y1 - height / 2.0 - 0.15), (width, height));
    let origin = |line: usize| {
        Point::new(
            paragraph.aligned(Align::Center, lines[line].width * CREDIT_SIZE, plate.x0..plate.x1),
            plate.y0 + 0.4 + leading * (line as f64 + 0.74),
        )
    };
    let mut items = vec![Item::outlined(
        rounded(plate, 1.0),
        typography.theme.colors.paper,
        Stroke::round(typography.theme.colors.ink, 0.15),
    )];
    items.extend(paragraph.draw(&lines, CREDIT_SIZE, origin).concat());
    Some(Item::named("credit", None, items))
}
