//! Styles a paragraph's text, and breaks it into lines.

use std::rc::Rc;

use kurbo::Point;

use super::{Flow, Slice, TooWide};
use crate::rulebook::Inline;
use crate::sheet::Typography;
use crate::text::{Align, Line, Paragraph, Spans, Style};

/// How far the baseline lies below the middle of its line, in ems.
const BASELINE_DROP: f64 = 0.3;
const NO_BREAK_SPACE: char = '\u{a0}';

impl Flow {
    /// Turns Markdown's text into spans, whose styles start from `base`. Pictures are skipped.
    pub fn spans(self, inlines: &[Inline], base: Style, typography: &Typography<'_>) -> Spans {
        let mut spans = Spans::new();
        for (index, inline) in inlines.iter().enumerate() {
            let Inline::Text(text, marks) = inline else { continue };
            let is_first = spans.is_empty();
            let text = if is_first { text.trim_start() } else { text };
            if !text.is_empty() {
                let is_accented = self.accents_lead_in && is_first && marks.is_bold;
                let style = Style {
                    color: if is_accented { typography.theme.colors.accent } else { base.color },
                    is_bold: base.is_bold || marks.is_bold,
                    // Emphasis inside italic text is upright.
                    is_italic: base.is_italic != marks.is_italic,
                    is_code: marks.is_code,
                    ..base
                };
                spans.push((keep_with_numbers(text, typography.language.words_for_square()), style));
            }
            // Print a link's address after its text, since paper cannot be clicked.
            let link_continues =
                matches!(inlines.get(index + 1), Some(Inline::Text(_, next)) if next.link == marks.link);
            if let Some(address) = &marks.link
                && !link_continues
                && !address.ends_with(text)
            {
                spans.push((format!(" ({address})"), base));
            }
        }
        spans
    }

    /// Sets a paragraph as one slice for each line. Its first two lines stay together, and so do its last two.
    pub fn lines(self, spans: Spans, align: Align, typography: &Typography<'_>) -> Result<Vec<Slice>, TooWide> {
        if spans.is_empty() {
            return Ok(Vec::new());
        }
        let (paragraph, lines) = self.wrapped(spans, align, typography)?;
        let origin = |line: usize| {
            Point::new(paragraph.aligned(align, lines[line].width * self.size, 0.0..self.width), self.baseline())
        };
        let drawn =
            if self.is_trial { vec![Vec::new(); lines.len()] } else { paragraph.draw(&lines, self.size, origin) };
        let slice = |(index, items): (usize, _)| {
            let lines_after = lines.len() - index - 1;
            let keeps_next = lines_after == 1 || (index == 0 && lines_after > 0);
            Slice {
                height: self.leading * self.size,
                keeps_next,
                characters: lines[index].characters,
                items,
                ..Slice::default()
            }
        };
        Ok(drawn.into_iter().enumerate().map(slice).collect())
    }

    /// Breaks a paragraph into lines. It hyphenates only if a word is too long for a line.
    fn wrapped(
        self,
        spans: Spans,
        align: Align,
        typography: &Typography<'_>,
    ) -> Result<(Rc<Paragraph>, Vec<Line>), TooWide> {
        let ems = self.width / self.size;
        for may_hyphenate in [false, true] {
            let paragraph = typography.paragraph(&spans, may_hyphenate);
            let lines = if align == Align::Center { paragraph.balance(ems) } else { paragraph.wrap_without_runt(ems) };
            if let Some(lines) = lines {
                return Ok((paragraph, lines));
            }
        }
        let words = spans.iter().flat_map(|(text, _)| text.split(' '));
        Err(TooWide(words.max_by_key(|word| word.len()).unwrap_or_default().to_owned()))
    }

    /// Returns the distance from the top of a line to its baseline.
    pub(super) fn baseline(self) -> f64 {
        self.size * (self.leading / 2.0 + BASELINE_DROP)
    }
}

/// Puts a no-break space between any of `square_words` and a number after it, as in "square 12".
fn keep_with_numbers(text: &str, square_words: &[String]) -> String {
    let (mut joined, mut copied) = (String::with_capacity(text.len()), 0);
    for (space, pair) in text.as_bytes().windows(2).enumerate() {
        if let [b' ', b'0'..=b'9'] = pair
            && text[..space].rsplit(' ').next().is_some_and(|word| square_words.contains(&word.to_lowercase()))
        {
            joined.push_str(&text[copied..space]);
            joined.push(NO_BREAK_SPACE);
            copied = space + 1;
        }
    }
    joined + &text[copied..]
}
