//! Searches for the rectangle and the sizes of type that suit a panel's text best.

use kurbo::Rect;

use super::{PanelContent, text};
use crate::geometry::{POINT, Polygon};
use crate::rulebook::Block;
use crate::sheet::Typography;
use crate::sheet::decor::display_spans;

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

/// The sizes of the title and of the rules on the usual sheet: the least that looks right, and the largest.
const MODEST_TITLE: f64 = 20.0 * POINT;
const LARGEST_TITLE: f64 = 88.0 * POINT;
const MODEST_RULES: f64 = 9.0 * POINT;
const LARGEST_RULES: f64 = 22.0 * POINT;
/// Each size that is tried is this many times the one before.
const SIZE_STEP: f64 = 1.08;
/// The largest size of the title, as a share of the rectangle's height.
const TITLE_BY_HEIGHT: f64 = 0.36;
/// The share of the width that a line of the title may fill.
const TITLE_FILL: f64 = 0.97;
/// The rules grow only while a line holds this many ems.
const SHORTEST_LINE: f64 = 11.5;

/// How much the size of the rules counts toward the score, where the title's counts 1.
const RULES_WEIGHT: f64 = 1.1;
/// The title looks best between these multiples of the size of the rules.
const LEAST_TITLE_TO_RULES: f64 = 1.9;
const MOST_TITLE_TO_RULES: f64 = 4.0;
/// The share of its score that a title keeps for each further line, and the share if a word is broken.
const FURTHER_LINE_SCORE: f64 = 0.82;
const BROKEN_LINE_SCORE: f64 = 0.5;

/// The smallest sizes of type that a search accepts.
#[derive(Clone, Copy)]
pub struct Floors {
    title: f64,
    rules: f64,
}

impl Floors {
    /// The least that can be read, on a sheet of any size.
    pub const LOWEST: Self = Self { title: 12.0 * POINT, rules: 10.0 * POINT };

    /// Gives the floors that suit a sheet of this scale.
    pub fn on_sheet(scale: f64) -> Self {
        Self {
            title: Self::LOWEST.title.max(MODEST_TITLE * scale),
            rules: Self::LOWEST.rules.max(MODEST_RULES * scale),
        }
    }
}

/// The title at one size.
#[derive(Clone, Copy)]
pub struct SizedTitle {
    pub size: f64,
    lines: usize,
    has_broken_word: bool,
}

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
    pub title: SizedTitle,
    pub rules: Option<SizedRules<'a>>,
}

impl Arrangement<'_> {
    /// Rates the arrangement. Larger type is better, as long as title and rules stay in proportion.
    pub fn score(&self) -> f64 {
        let SizedTitle { size, lines, has_broken_word } = self.title;
        let per_line = if has_broken_word { BROKEN_LINE_SCORE } else { FURTHER_LINE_SCORE };
        let shape = libm::pow(per_line, lines as f64 - 1.0);
        let Some(rules) = self.rules else { return shape * size };
        let ratio = size / rules.size;
        let proportion = (ratio / LEAST_TITLE_TO_RULES).min(MOST_TITLE_TO_RULES / ratio).min(1.0);
        shape * size * libm::pow(rules.size, RULES_WEIGHT) * proportion * proportion
    }
}

/// The search for the best arrangement of a title with one version of the rules.
pub struct Search<'a, 's> {
    pub rules: Option<&'a [Block]>,
    pub floors: Floors,
    /// The size of the sheet, as a multiple of the usual one.
    pub scale: f64,
    pub content: &'s PanelContent<'s>,
    pub typography: &'s Typography<'s>,
}

impl<'a> Search<'a, '_> {
    /// Finds the best arrangement that keeps `margin` from the edge of `room` and scores more than `to_beat`.
    pub fn best(&self, room: &Polygon, margin: f64, mut to_beat: f64) -> Option<Arrangement<'a>> {
        let mut best = None;
        for rect in rectangles(room, margin) {
            let bodies = self.bodies(rect);
            let titles = if bodies.is_empty() { Vec::new() } else { self.titles(rect) };
            for rules in bodies {
                for &title in &titles {
                    let arrangement = Arrangement { rect, title, rules };
                    if arrangement.score() <= to_beat {
                        continue;
                    }
                    if !self.fits(arrangement) {
                        break;
                    }
                    (best, to_beat) = (Some(arrangement), arrangement.score());
                }
            }
        }
        best
    }

    fn fits(&self, arrangement: Arrangement<'_>) -> bool {
        let room = arrangement.rect.height() - arrangement.rules.map_or(0.0, |rules| rules.height);
        text::headings_height(arrangement, self.content.game, self.typography).is_some_and(|height| height <= room)
    }

    /// Lists the rules at each size that fits in `rect`, the largest first.
    fn bodies(&self, rect: Rect) -> Vec<Option<SizedRules<'a>>> {
        let Some(blocks) = self.rules else { return vec![None] };
        let mut bodies = Vec::new();
        for size in sizes(self.floors.rules, (LARGEST_RULES * self.scale).min(rect.width() / SHORTEST_LINE)) {
            match text::rules_height(blocks, rect.width(), size, self.content.figures, self.typography) {
                Some(height) if height + self.floors.title < rect.height() => {
                    bodies.insert(0, Some(SizedRules { blocks, size, height }));
                }
                _ => break,
            }
        }
        bodies
    }

    /// Lists the title at each size that fits in `rect`, the smallest first.
    fn titles(&self, rect: Rect) -> Vec<SizedTitle> {
        let (title, typography) = (&self.content.game.title, self.typography);
        let paragraph = typography.paragraph(display_spans(title, typography.theme), false);
        let on_one_line = TITLE_FILL * rect.width() / paragraph.width();
        let with_whole_words = TITLE_FILL * rect.width() / paragraph.least_width();
        // A long word may be smaller than the floor. It is broken only if it could not be read otherwise.
        let least = self.floors.title.min(with_whole_words).max(Floors::LOWEST.title);
        let mut largest = (LARGEST_TITLE * self.scale).min(TITLE_BY_HEIGHT * rect.height());
        if with_whole_words >= Floors::LOWEST.title {
            largest = largest.min(with_whole_words);
        }
        let mut sizes = sizes(least, largest);
        sizes.extend([on_one_line, with_whole_words].into_iter().filter(|size| (least..=largest).contains(size)));
        sizes.sort_by(f64::total_cmp);

        let sized = |size: f64| {
            let lines = text::title_lines(title, rect.width(), size, typography)?;
            let has_broken_word = paragraph.least_width() * size > rect.width();
            (lines as f64 * size < rect.height()).then_some(SizedTitle { size, lines, has_broken_word })
        };
        sizes.into_iter().map_while(sized).collect()
    }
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

/// Lists the sizes to try from `least` up to `largest`. The least is always tried.
fn sizes(least: f64, largest: f64) -> Vec<f64> {
    std::iter::successors(Some(least), |size| Some(size * SIZE_STEP).filter(|&next| next <= largest)).collect()
}
