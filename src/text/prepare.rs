//! From the text as it was typed to the text that is shaped, with a way back for every byte.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::Style;
use super::breaks::{self, Break};
use super::quotes::{self, QuoteMarks};

pub const SOFT_HYPHEN: char = '\u{ad}';
const ZERO_WIDTH_SPACE: &str = "\u{200b}";
const WORD_JOINER: &str = "\u{2060}";
const NO_BREAK_SPACE: &str = "\u{a0}";

#[derive(Default)]
pub struct Prepared {
    /// The text as it was typed, for searching and reading aloud.
    pub content: String,
    pub shaped: String,
    /// For each byte of `shaped`, and for its end, the place in `content`.
    origins: Vec<usize>,
    /// Each span's part of `shaped`.
    pub ranges: Vec<Range<usize>>,
    /// The emoji as they were typed, each with its place in `shaped`.
    pub pictures: Vec<(usize, String)>,
}

impl Prepared {
    pub fn new(
        spans: &[(String, Style)],
        may_hyphenate: bool,
        language: Option<hypher::Lang>,
        quote_marks: QuoteMarks,
        mut has_picture: impl FnMut(&str) -> bool,
    ) -> Self {
        // A word or a quotation may run over several spans.
        let whole: String = spans.iter().map(|(text, _)| text.as_str()).collect();
        let mut prepared = Self {
            content: String::with_capacity(whole.len()),
            shaped: String::with_capacity(whole.len()),
            origins: Vec::with_capacity(whole.len() + 1),
            ..Self::default()
        };
        let mut breaks = breaks::between_unspaced_words(&whole);
        breaks.extend(breaks::around_phonetics(&whole));
        if may_hyphenate {
            breaks.extend(breaks::within_words(&whole, language));
        }
        let without_code =
            |(text, style): &(String, Style)| if style.is_code { text.replace(['"', '\''], "x") } else { text.clone() };
        let curled = quotes::curled(&spans.iter().map(without_code).collect::<String>(), quote_marks);
        let mut span_start = 0;
        for (text, _) in spans {
            let start = prepared.shaped.len();
            for (offset, grapheme) in text.grapheme_indices(true) {
                let offset = span_start + offset;
                match breaks.get(&offset) {
                    Some(Break::Hyphenated) => prepared.push("", &SOFT_HYPHEN.to_string()),
                    Some(Break::Bare) => prepared.push("", ZERO_WIDTH_SPACE),
                    Some(Break::Forbidden) => prepared.push("", WORD_JOINER),
                    None => {}
                }
                if let (Some(mark), "'" | "\"") = (curled.get(&offset), grapheme) {
                    prepared.push_quote(grapheme, mark);
                    continue;
                }
                match (!grapheme.is_ascii() && has_picture(grapheme), grapheme) {
                    (true, _) => {
                        prepared.pictures.push((prepared.shaped.len(), grapheme.to_owned()));
                        prepared.push(grapheme, "\u{fffc}");
                    }
                    (_, "\n" | "\r" | "\r\n" | "\u{2028}" | "\u{2029}") => prepared.push("\n", "\n"),
                    (_, "\t") => prepared.push(" ", " "),
                    // Searching for "square 31" must find it.
                    (_, NO_BREAK_SPACE) => prepared.push(" ", grapheme),
                    _ => prepared.push(grapheme, grapheme),
                }
            }
            span_start += text.len();
            prepared.ranges.push(start..prepared.shaped.len());
        }
        prepared.origins.push(prepared.content.len());
        prepared
    }

    /// Adds a quotation mark, which in French comes with a space.
    fn push_quote(&mut self, typed: &str, mark: &str) {
        for character in mark.chars().map(String::from) {
            self.push(if character == NO_BREAK_SPACE { " " } else { typed }, &character);
        }
    }

    fn push(&mut self, typed: &str, shaped: &str) {
        let start = self.content.len();
        self.origins.extend((0..shaped.len()).map(|byte| if typed == shaped { start + byte } else { start }));
        self.content.push_str(typed);
        self.shaped.push_str(shaped);
    }

    /// Finds the part of `content` that a part of `shaped` stands for.
    pub fn typed(&self, shaped: Range<usize>) -> Range<usize> {
        self.origins[shaped.start]..self.origins[shaped.end]
    }
}
