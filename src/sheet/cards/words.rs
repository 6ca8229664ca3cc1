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
        Self { paragraph: if is_narrow { typography.paragraph(spans, true) } else { whole }, width }
    }

    /// Measures the words at a size. It gives `None` if one of them is wider than the column.
    pub fn height(&self, size: f64) -> Option<f64> {
        Some(self.paragraph.wrap(self.width / size)?.len() as f64 * LEADING * size)
    }

    /// Finds the largest size, up to `most`, at which the words are no taller than `height`.
    pub fn largest(&self, height: f64, most: f64) -> Option<f64> {
        let fits = |size: f64| self.height(size).is_some_and(|needed| needed <= height);
        let (mut good, mut bad) = (SMALLEST_TEXT, most.max(SMALLEST_TEXT));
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

/// A text is set at most this many times smaller than it could be, so as to match the others.
const MOST_SHRINK: f64 = 1.4;

/// Lets texts of one kind share sizes. Each takes that of a longer text, unless it is much shorter than that one.
pub fn share_sizes<Kind: Ord + Copy>(sizes: impl Iterator<Item = (Kind, f64)>) -> Vec<f64> {
    let mut order: Vec<_> = sizes.enumerate().collect();
    order.sort_by(|(_, a), (_, b)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let mut shared = vec![0.0; order.len()];
    let mut tier: Option<(Kind, f64)> = None;
    for (index, (kind, size)) in order {
        let joined = tier.filter(|&(tier_kind, least)| tier_kind == kind && size <= MOST_SHRINK * least);
        shared[index] = tier.insert(joined.unwrap_or((kind, size))).1;
    }
    shared
}

#[cfg(test)]
mod tests {
    #[test]
    fn one_long_text_does_not_shrink_the_short_ones_and_kinds_do_not_mix() {
        let sizes = [('a', 20.0), ('a', 8.0), ('a', 17.0), ('b', 19.0), ('a', 9.0), ('a', 23.0)];
        assert_eq!(super::share_sizes(sizes.into_iter()), [17.0, 8.0, 17.0, 19.0, 8.0, 17.0]);
    }
}
