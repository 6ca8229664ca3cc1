//! The plate with a name at the foot of a pawn's face.

use kurbo::{Point, Rect};

use crate::diagnostic::{Code, Findings, Span};
use crate::geometry::{POINT, polyline, rounded};
use crate::scene::{Item, Stroke};
use crate::sheet::Typography;
use crate::text::Align;

/// The largest size of a name, and the margin at each side, as shares of the pawn's width.
const LARGEST_NAME: f64 = 0.24;
const SIDE_MARGIN: f64 = 0.05;
/// A name takes a further line rather than shrink below the first size. It never gets smaller than the second.
const SMALL_NAME: f64 = 7.0 * POINT;
const SMALLEST_NAME: f64 = 5.5 * POINT;
/// Each size that is tried is this share of the one before.
const SIZE_STEP: f64 = 0.96;
const MOST_LINES: usize = 5;

// These are in ems.
const LEADING: f64 = 1.05;
const BASELINE: f64 = 0.82;
const PADDING: f64 = 0.2;

/// The width of the line over the plate, in millimetres.
const LINE_WIDTH: f64 = 0.2;

pub struct NamePlate {
    pub top: f64,
    pub items: Vec<Item>,
}

impl NamePlate {
    /// Sets a name as large as the face allows, on as few lines as it can be read on. A name that is too long even
    /// so is cut short, and reported at its `span`.
    pub fn new(
        name: &str,
        span: Option<&Span>,
        face: Rect,
        typography: &Typography<'_>,
        findings: &mut Findings,
    ) -> Self {
        let (style, width) = (typography.body().bold(), (1.0 - 2.0 * SIDE_MARGIN) * face.width());
        let fit = |least: f64, most_lines: usize, may_hyphenate: bool| {
            let paragraph = typography.paragraph(vec![(name.to_owned(), style)], may_hyphenate);
            // Several lines of the largest type would leave no room for the picture.
            let largest = (LARGEST_NAME * face.width() / (most_lines as f64).sqrt()).max(least);
            let sizes = std::iter::successors(Some(largest), |size| Some(size * SIZE_STEP));
            sizes.take_while(|&size| size >= least).find_map(|size| {
                let lines = paragraph.balance(width / size).filter(|lines| lines.len() <= most_lines)?;
                Some((paragraph.clone(), lines, size))
            })
        };
        let fitted = fit(SMALL_NAME, 1, false)
            .or_else(|| fit(SMALLEST_NAME, 2, false))
            .or_else(|| fit(SMALLEST_NAME, MOST_LINES, true));
        if let (None, Some(span)) = (&fitted, span) {
            findings.add(Code::LeftOut, span, "the pawn has room for only the beginning of this name", "shorten it");
        }
        let (count, size) = fitted.as_ref().map_or((1, SMALL_NAME), |(_, lines, size)| (lines.len(), *size));
        let top = face.y1 - (LEADING * count as f64 + 2.0 * PADDING) * size;
        let middle =
            |line: usize| Point::new(face.center().x, top + (PADDING + BASELINE + LEADING * line as f64) * size);

        let colors = &typography.theme.colors;
        let mut items = vec![
            Item::fill(rounded(Rect { y0: top, ..face }, 0.0), colors.paper),
            Item::stroke(polyline([(face.x0, top), (face.x1, top)]), Stroke::sharp(colors.ink, LINE_WIDTH)),
        ];
        items.extend(match fitted {
            Some((paragraph, lines, _)) => {
                paragraph.draw(&lines, size, |line| middle(line) - (lines[line].width * size / 2.0, 0.0)).concat()
            }
            None => typography.line(name, style, middle(0), width, size, Align::Center),
        });
        Self { top, items }
    }
}
