//! A centred text that takes the largest size for which it has room.

use std::rc::Rc;

use kurbo::{Point, Size};

use crate::geometry::POINT;
use crate::scene::Item;
use crate::sheet::Typography;
use crate::sheet::typography::SMALLEST_TEXT;
use crate::text::{Line, Paragraph, Spans, Style};

/// Words are hyphenated only where the longest would otherwise be set smaller than this.
const SMALLEST_UNBROKEN: f64 = 9.5 * POINT;
/// A text that has such a word is set no larger than this, or it would dwarf the long words that stay whole.
const LARGEST_BROKEN: f64 = 12.0 * POINT;
/// The share of the column that a word may fill, so that rounding cannot push it out.
const FULL_LINE: f64 = 0.999;
/// The height of a line, and how far down it the baseline lies, in ems.
pub const LEADING: f64 = 1.16;
const BASELINE: f64 = 0.88;
/// How often the search for a size halves its range.
const BISECTIONS: u32 = 8;

/// A text that has been shaped for a column.
#[derive(Clone)]
pub struct Words {
    paragraph: Rc<Paragraph>,
    width: f64,
    /// The largest size that its longest word allows, however much height there is.
    pub size_limit: f64,
}

/// Words at one size, broken into lines.
pub struct Lines {
    words: Words,
    lines: Vec<Line>,
    pub size: f64,
}

impl Words {
    pub fn new(text: &str, style: Style, width: f64, typography: &Typography<'_>) -> Self {
        Self::styled(vec![(text.trim().to_owned(), style)], width, typography)
    }

    pub fn styled(spans: Spans, width: f64, typography: &Typography<'_>) -> Self {
        let whole = typography.paragraph(spans.clone(), false);
        let is_narrow = whole.least_width() * SMALLEST_UNBROKEN > width;
        let (paragraph, most) =
            if is_narrow { (typography.paragraph(spans, true), LARGEST_BROKEN) } else { (whole, f64::INFINITY) };
        Self { size_limit: most.min(FULL_LINE * width / paragraph.least_width()), paragraph, width }
    }

    /// Measures the words at a size. It gives `None` if one of them is wider than the column.
    pub fn height(&self, size: f64) -> Option<f64> {
        Some(self.paragraph.wrap(self.width / size)?.len() as f64 * LEADING * size)
    }

    /// Finds the largest size, up to `most`, at which the words are no taller than `height`.
    pub fn largest(&self, height: f64, most: f64) -> Option<f64> {
        let fits = |size: f64| self.height(size).is_some_and(|needed| needed <= height);
        let (mut good, mut bad) = (SMALLEST_TEXT, most.min(self.size_limit).max(SMALLEST_TEXT));
        if fits(bad) {
            return Some(bad);
        }
        for _ in 0..BISECTIONS {
            let size = good.midpoint(bad);
            if fits(size) { good = size } else { bad = size }
        }
        fits(good).then_some(good)
    }

    /// Breaks the words into lines that are as even as they can be.
    pub fn at(&self, size: f64) -> Option<Lines> {
        Some(Lines { words: self.clone(), lines: self.paragraph.balance(self.width / size)?, size })
    }

    /// Sets the words as large as `height` allows, and no larger than `most`.
    pub fn filling(&self, height: f64, most: f64) -> Option<Lines> {
        self.at(self.largest(height, most)?)
    }
}

impl Lines {
    pub fn extent(&self) -> Size {
        let width = Line::widest(&self.lines);
        Size::new(width, self.lines.len() as f64 * LEADING) * self.size
    }

    pub fn height(&self) -> f64 {
        self.extent().height
    }

    /// Draws the lines with the middle of their top edge at `top`.
    pub fn draw(&self, top: Point) -> Vec<Item> {
        let origin = |line: usize| {
            let down = BASELINE + LEADING * line as f64;
            Point::new(top.x - self.lines[line].width * self.size / 2.0, top.y + down * self.size)
        };
        self.words.paragraph.draw(&self.lines, self.size, origin).concat()
    }

    pub fn draw_round(&self, center: Point) -> Vec<Item> {
        self.draw(Point::new(center.x, center.y - self.height() / 2.0))
    }
}

/// A text is set at most this many times smaller than it could be, so as to match a longer one...
const MOST_SHRINK: f64 = 1.4;
/// ...or this many, if that one is small only because of one long word.
const MOST_SHRINK_FOR_A_WORD: f64 = 1.12;

/// The largest size at which a text fits its card.
#[derive(Clone, Copy, Default)]
pub struct Fitting {
    pub size: f64,
    /// Whether it is the longest word that keeps it from being larger.
    is_held_by_a_word: bool,
}

impl Fitting {
    pub fn of(words: &Words, size: f64) -> Self {
        Self { size, is_held_by_a_word: size >= words.size_limit }
    }

    fn is_shared_by(self, larger: Self) -> bool {
        larger.size <= self.size * if self.is_held_by_a_word { MOST_SHRINK_FOR_A_WORD } else { MOST_SHRINK }
    }
}

/// Lets texts of one kind share sizes. Each takes that of a longer text, unless it is much shorter than that one.
pub fn share_sizes<Kind: Ord + Copy>(texts: impl Iterator<Item = (Kind, Fitting)>) -> Vec<f64> {
    let mut order: Vec<_> = texts.enumerate().collect();
    order.sort_by(|(_, a), (_, b)| a.0.cmp(&b.0).then(a.1.size.total_cmp(&b.1.size)));
    let mut shared = vec![0.0; order.len()];
    let mut tier: Option<(Kind, Fitting)> = None;
    for (index, (kind, fitting)) in order {
        let joined = tier.filter(|&(tier_kind, least)| tier_kind == kind && least.is_shared_by(fitting));
        shared[index] = tier.insert(joined.unwrap_or((kind, fitting))).1.size;
    }
    shared
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_long_text_does_not_shrink_the_short_ones_and_kinds_do_not_mix() {
        let sizes = [('a', 20.0), ('a', 8.0), ('a', 17.0), ('b', 19.0), ('a', 9.0), ('a', 23.0)];
        let texts = sizes.map(|(kind, size)| (kind, Fitting { size, is_held_by_a_word: false }));
        assert_eq!(share_sizes(texts.into_iter()), [17.0, 8.0, 17.0, 19.0, 8.0, 17.0]);
    }

    #[test]
    fn one_long_word_shrinks_only_words_that_are_nearly_as_long() {
        let texts = [10.0, 11.0, 13.0].map(|size| ((), Fitting { size, is_held_by_a_word: true }));
        assert_eq!(share_sizes(texts.into_iter()), [10.0, 10.0, 13.0]);
    }
}
