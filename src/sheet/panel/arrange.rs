//! Searches for the rectangle and the sizes of type that suit a panel's text best.

use kurbo::Rect;

use super::text::{self, SMALLEST_TITLE};
use super::{PanelContent, PanelSite};
use crate::geometry::{POINT, Polygon};
use crate::rulebook::Block;
use crate::sheet::Typography;
use crate::sheet::decor::title_spans;

/// The shares of the room's height that may be given up at its top and its bottom.
/// In a room with a round end, a lower rectangle can be wider.
const TRIMS: [(f64, f64); 7] =
    [(0.0, 0.0), (0.05, 0.05), (0.0, 0.14), (0.14, 0.0), (0.12, 0.12), (0.2, 0.2), (0.3, 0.3)];
/// A rectangle keeps this much further than the margin from the top and the bottom, in millimetres, against rounding.
const ROUNDING_ALLOWANCE: f64 = 0.01;
/// A rectangle must be wider than this, in millimetres.
const NARROWEST_RECT: f64 = 10.0;
/// A rectangle is dropped if it reaches no further than this outside an earlier one, in millimetres.
const SAME_RECT: f64 = 0.5;
/// How many of the largest rectangles are tried.
const MOST_RECTS: usize = 3;

/// The largest size of the title, as shares of the room's height and of the widest rectangle's width.
const TITLE_BY_HEIGHT: f64 = 0.2;
const TITLE_BY_WIDTH: f64 = 0.16;
/// The share of the width that a title on one line fills.
const ONE_LINE_FILL: f64 = 0.97;
/// In a wide room the title stays on one line if its size is then more than this share of the room's height.
const LEAST_ONE_LINE_TITLE: f64 = 0.1;
/// Each size of title that is tried is this share of the one before.
const TITLE_STEP: f64 = 0.92;
/// Generated rules give way before the title shrinks below this share of its largest size...
const LEAST_TITLE_KEPT: f64 = 0.55;
/// ...or below this many times the size of the rules.
const LEAST_TITLE_TO_RULES: f64 = 1.7;

/// The sizes of the rules that are tried, in points on the usual sheet.
const RULE_SIZES: [f64; 7] = [15.0, 13.5, 12.5, 11.0, 10.0, 8.5, 7.0];
/// The smallest size of the rules on a sheet of any size.
const SMALLEST_RULES: f64 = 10.0 * POINT;

/// The short rules at one size.
#[derive(Clone, Copy)]
pub struct SizedRules<'a> {
    pub blocks: &'a [Block],
    pub size: f64,
    /// Their height in the arrangement's rectangle.
    height: f64,
}

/// One way to set a panel's text.
#[derive(Clone, Copy)]
pub struct Arrangement<'a> {
    pub rect: Rect,
    pub title_size: f64,
    pub rules: Option<SizedRules<'a>>,
}

impl Arrangement<'_> {
    /// Rates the arrangement. Larger type is better, and the title counts for more than the rules.
    pub fn score(&self) -> f64 {
        self.title_size * self.rules.map_or(1.0, |rules| rules.size.sqrt())
    }

    fn fits(self, content: &PanelContent<'_>, typography: &Typography<'_>) -> bool {
        let room = self.rect.height() - self.rules.map_or(0.0, |rules| rules.height);
        room > self.title_size
            && text::headings_height(self, content.game, typography).is_some_and(|height| height <= room)
    }
}

/// Finds the arrangement with the best score that fits in `room`.
pub fn best<'a>(
    room: &Polygon,
    rules: Option<&'a [Block]>,
    site: &PanelSite,
    content: &PanelContent<'_>,
    typography: &Typography<'_>,
) -> Option<Arrangement<'a>> {
    let rects = rectangles(room, site.margin());
    // The height of the rules does not depend on the title, so it is measured once for each rectangle and size.
    let mut bodies = Vec::new();
    for &rect in &rects {
        let Some(blocks) = rules else {
            bodies.push((rect, None));
            continue;
        };
        for size in rule_sizes(site.scale) {
            if let Some(height) = text::rules_height(blocks, rect.width(), size, content.figures, typography) {
                bodies.push((rect, Some(SizedRules { blocks, size, height })));
            }
        }
    }

    let largest = largest_title(&content.game.title, room.bounds(), &rects, typography);
    let are_rules_generated = content.game.center_text.is_none();
    let mut arrangements = Vec::new();
    for title_size in title_sizes(largest) {
        for &(rect, rules) in &bodies {
            let crowds_title = rules.is_some_and(|rules| {
                title_size < LEAST_TITLE_KEPT * largest || title_size < LEAST_TITLE_TO_RULES * rules.size
            });
            if !(are_rules_generated && crowds_title) {
                arrangements.push(Arrangement { rect, title_size, rules });
            }
        }
    }
    arrangements.sort_by(|a, b| b.score().total_cmp(&a.score()));
    arrangements.into_iter().find(|arrangement| arrangement.fits(content, typography))
}

/// Lists a few large rectangles inside `room`, the largest first.
fn rectangles(room: &Polygon, margin: f64) -> Vec<Rect> {
    let bounds = room.bounds();
    let mut rects: Vec<Rect> = Vec::new();
    for (above, below) in TRIMS {
        let top = bounds.y0 + margin + above * bounds.height() + ROUNDING_ALLOWANCE;
        let bottom = bounds.y1 - margin - below * bounds.height() - ROUNDING_ALLOWANCE;
        let Some(span) = room.span(top, bottom, margin) else { continue };
        let rect = Rect::new(span.start, top, span.end, bottom);
        let is_new = !rects.iter().any(|known| known.inflate(SAME_RECT, SAME_RECT).contains_rect(rect));
        if bottom > top && rect.width() > NARROWEST_RECT && is_new {
            rects.push(rect);
        }
    }
    rects.sort_by(|a, b| b.area().total_cmp(&a.area()));
    rects.truncate(MOST_RECTS);
    rects
}

/// Gives the size at which the title would look best in a room with these `bounds`.
fn largest_title(title: &str, bounds: Rect, rects: &[Rect], typography: &Typography<'_>) -> f64 {
    let width = rects.iter().map(Rect::width).fold(0.0, f64::max);
    let largest = (TITLE_BY_HEIGHT * bounds.height()).min(TITLE_BY_WIDTH * width);
    let on_one_line = ONE_LINE_FILL * width / typography.paragraph(title_spans(title, typography.theme), false).width();
    if bounds.width() > bounds.height() && on_one_line > LEAST_ONE_LINE_TITLE * bounds.height() {
        largest.min(on_one_line)
    } else {
        largest
    }
}

/// Lists the sizes to try for the title, from `largest` down.
fn title_sizes(largest: f64) -> Vec<f64> {
    let (mut sizes, mut size) = (Vec::new(), largest);
    while size > SMALLEST_TITLE {
        sizes.push(size);
        size *= TITLE_STEP;
    }
    sizes.push(SMALLEST_TITLE);
    sizes
}

/// Lists the sizes to try for the rules, from the largest down.
fn rule_sizes(scale: f64) -> Vec<f64> {
    let mut sizes = RULE_SIZES.map(|points| points * POINT * scale).to_vec();
    sizes.retain(|&size| size > SMALLEST_RULES);
    sizes.push(SMALLEST_RULES);
    sizes
}
