//! Fits upright things, one above another, into a square of any shape. The lines of a text follow that shape.

use std::ops::Range;
use std::rc::Rc;

use kurbo::Point;

use super::element::{BLANK_ABOVE, BLANK_BELOW, Element, PlacedElement, TEXT_LEADING, Wrapped};
use super::room::Room;
use crate::text::{Line, Paragraph};

/// A stack may move up or down from the middle by these numbers of steps, which are tried in order.
const SHIFTS: [f64; 7] = [0.0, -1.0, 1.0, -2.0, 2.0, -3.0, 3.0];
const MOST_STEPS: f64 = 3.0;
/// Where no step is given, all steps together are at most this share of the stack's height.
const MOST_SHIFT: f64 = 0.2;
/// A stack at the foot of a square is tried at this many heights, from the bottom of the square to its top.
const HEIGHTS_TRIED: u32 = 50;
/// The search for the largest size ends when one that is too large is within this factor of one that fits.
const SIZE_TOLERANCE: f64 = 1.035;

/// One storey of a stack.
pub struct Tier<'a> {
    pub gap_before: f64,
    pub content: Content<'a>,
}

pub enum Content<'a> {
    Fixed(Element<'a>),
    /// A text, which is broken into lines once it is known where it stands.
    Flowing {
        paragraph: Rc<Paragraph>,
        size: f64,
        may_wrap: bool,
    },
}

/// Where in its room a stack stands.
#[derive(Clone, Copy)]
pub enum Anchor {
    /// In the middle, or a little above or below it.
    Middle,
    /// In the middle, or a few steps of this length above or below it.
    NearMiddle(f64),
    /// As low as it can, with its top no higher than this.
    Foot(f64),
}

/// The tiers of a square, and the room for them.
pub struct Stack<'s, 'a> {
    pub tiers: &'s [Tier<'a>],
    pub room: &'s Room,
    /// How far to the side anything may lie, as a share of the room's width.
    pub most_off_center: f64,
}

/// A tier at its height, with the range of x that the middle of it, or of each of its lines, may have.
struct Row<'a> {
    element: Element<'a>,
    top: f64,
    leeways: Vec<Range<f64>>,
}

impl<'a> Stack<'_, 'a> {
    /// Places the tiers, with the text on as few lines as hold it. It gives `None` if they do not fit.
    pub fn place(&self, anchor: Anchor) -> Option<Vec<PlacedElement<'a>>> {
        let Some(first) = self.tiers.first() else { return Some(Vec::new()) };
        let bounds = self.room.outline.bounds();
        let (mut fixed_height, mut leading, mut line_counts) = (-first.gap_before, 0.0, 0..=0);
        for tier in self.tiers {
            fixed_height += tier.gap_before;
            match &tier.content {
                Content::Fixed(element) => fixed_height += element.height(),
                Content::Flowing { paragraph, size, may_wrap } => {
                    leading = TEXT_LEADING * size;
                    let typed = paragraph.unwrapped().len();
                    let fewest = typed.max((paragraph.width() * size / bounds.width()).ceil() as usize);
                    line_counts = fewest..=if *may_wrap { (bounds.height() / leading) as usize } else { typed };
                }
            }
        }
        let height = |lines: usize| fixed_height + leading * lines as f64;
        if let Anchor::Foot(highest) = anchor {
            let lowest = bounds.y1 - self.room.margin - height(*line_counts.start());
            let tops =
                (0..HEIGHTS_TRIED).map(|step| lowest - bounds.height() * f64::from(step) / f64::from(HEIGHTS_TRIED));
            return tops.take_while(|&top| top >= highest).find_map(|top| self.place_from(top, *line_counts.end()));
        }
        line_counts.take_while(|&lines| height(lines) <= bounds.height()).find_map(|lines| {
            let step = match anchor {
                Anchor::NearMiddle(step) => step,
                _ => {
                    let slack = (bounds.height() - height(lines)) / 2.0 - self.room.margin;
                    slack.min(MOST_SHIFT * height(lines)) / MOST_STEPS
                }
            };
            let top = self.room.center.y - height(lines) / 2.0;
            SHIFTS.into_iter().find_map(|steps| self.place_from(top + steps * step, lines))
        })
    }

    /// Places the tiers downward from `top`, with the text on at most `most_lines`.
    fn place_from(&self, mut top: f64, most_lines: usize) -> Option<Vec<PlacedElement<'a>>> {
        let mut rows: Vec<Row<'a>> = Vec::new();
        for tier in self.tiers {
            if let Some(above) = rows.last() {
                top += above.element.height() + tier.gap_before;
            }
            rows.push(match &tier.content {
                Content::Fixed(element) => {
                    let leeway = self.room.leeway(&element.strips(), top, element.height())?;
                    Row { element: element.clone(), top, leeways: vec![leeway] }
                }
                Content::Flowing { paragraph, size, .. } => self.flow(paragraph, *size, top, most_lines)?,
            });
        }
        self.align(rows)
    }

    /// Breaks a text into lines that fit the room below `top`, and that are as even as it allows.
    fn flow(&self, paragraph: &Rc<Paragraph>, size: f64, top: f64, most_lines: usize) -> Option<Row<'a>> {
        let mut spans = Vec::new();
        let mut lines = paragraph.wrap_in(|line| {
            if line >= most_lines {
                return None;
            }
            let top = top + TEXT_LEADING * size * line as f64;
            let span = self.room.span(top + BLANK_ABOVE * size, top + (TEXT_LEADING - BLANK_BELOW) * size)?;
            let width = (span.end - span.start) / size;
            spans.push(span);
            Some(width)
        })?;
        let leeway = |(line, span): (&Line, &Range<f64>)| {
            span.start + line.width * size / 2.0..span.end - line.width * size / 2.0
        };
        let widest = Line::widest(&lines);
        if let Some(even) = paragraph.balance(widest)
            && even.len() == lines.len()
            && even.iter().zip(&spans).map(leeway).all(|leeway| leeway.contains(&self.room.center.x))
        {
            lines = even;
        }
        let leeways = lines.iter().zip(&spans).map(leeway).collect();
        Some(Row {
            element: Element::Text(Wrapped { paragraph: Rc::clone(paragraph), lines, size }, Vec::new()),
            top,
            leeways,
        })
    }

    /// Moves the rows sideways, as nearly into one upright line through the middle as the room allows.
    fn align(&self, rows: Vec<Row<'a>>) -> Option<Vec<PlacedElement<'a>>> {
        let leeways = || rows.iter().flat_map(|row| &row.leeways);
        let left = leeways().map(|leeway| leeway.start).fold(f64::MIN, f64::max);
        let right = leeways().map(|leeway| leeway.end).fold(f64::MAX, f64::min);
        let middle = self.room.center.x;
        let axis = if left <= right { middle.clamp(left, right) } else { left.midpoint(right) };
        let nearest = |leeway: &Range<f64>| axis.min(leeway.end).max(leeway.start);
        let limit = self.most_off_center * self.room.outline.bounds().size().min_side();
        if leeways().any(|leeway| (nearest(leeway) - middle).abs() > limit) {
            return None;
        }
        let place = |Row { mut element, top, leeways }: Row<'a>| {
            let x = leeways.first().map_or(axis, nearest);
            if let Element::Text(_, offsets) = &mut element {
                *offsets = leeways.iter().map(|leeway| nearest(leeway) - x).collect();
            }
            PlacedElement { element, top: Point::new(x, top) }
        };
        Some(rows.into_iter().map(place).collect())
    }
}

/// Searches `sizes` for the largest at which `attempt` succeeds, and gives its result.
pub fn largest<T>(sizes: Range<f64>, attempt: impl Fn(f64) -> Option<T>) -> Option<T> {
    let at_full_size = attempt(sizes.end);
    if at_full_size.is_some() || sizes.is_empty() {
        return at_full_size;
    }
    let mut best = attempt(sizes.start)?;
    let (mut fits, mut too_large) = (sizes.start, sizes.end);
    while too_large > SIZE_TOLERANCE * fits {
        let size = fits.midpoint(too_large);
        match attempt(size) {
            Some(found) => (fits, best) = (size, found),
            None => too_large = size,
        }
    }
    Some(best)
}
