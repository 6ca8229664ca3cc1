//! From the text as it was typed to the text that is shaped, with a way back for every byte.

use std::ops::Range;
use std::rc::Rc;

use unicode_segmentation::UnicodeSegmentation;

use super::Spans;
use crate::picture::Picture;

pub const SOFT_HYPHEN: char = '\u{ad}';
/// Letters beyond this many with no place to hyphenate are an address or the like, and may break anywhere.
const LONGEST_UNBROKEN: usize = 16;
const SHORTEST_HYPHENATED: usize = 7;

#[derive(Default)]
pub struct Prepared {
    /// As it was typed, for searching and reading aloud.
    pub content: String,
    pub shaped: String,
    /// For each byte of `shaped`, and for its end, the place in `content`.
    origins: Vec<usize>,
    /// Each span's part of `shaped`.
    pub ranges: Vec<Range<usize>>,
    /// Each with its place in `shaped`.
    pub pictures: Vec<(usize, Rc<Picture>)>,
}

impl Prepared {
    pub fn new(
        spans: &Spans,
        may_hyphenate: bool,
        language: Option<hypher::Lang>,
        mut picture: impl FnMut(&str) -> Option<Rc<Picture>>,
    ) -> Self {
        let mut prepared = Self::default();
        let mut unbroken = 0;
        for (text, _) in spans {
            let start = prepared.shaped.len();
            let hyphens =
                language.filter(|_| may_hyphenate).map(|language| syllable_ends(text, language)).unwrap_or_default();
            for (offset, grapheme) in text.grapheme_indices(true) {
                unbroken = if grapheme.starts_with([' ', '\n']) { 0 } else { unbroken + 1 };
                if hyphens.binary_search(&offset).is_ok() {
                    prepared.push("", "\u{ad}");
                    unbroken = 0;
                } else if may_hyphenate && unbroken > LONGEST_UNBROKEN && grapheme.is_ascii() {
                    prepared.push("", "\u{200b}");
                }
                let emoji = if grapheme.is_ascii() { None } else { picture(grapheme) };
                match (emoji, grapheme) {
                    (Some(emoji), _) => {
                        prepared.pictures.push((prepared.shaped.len(), emoji));
                        prepared.push(grapheme, "\u{fffc}");
                    }
                    (_, "'") if prepared.content.ends_with(char::is_alphanumeric) => prepared.push("'", "’"),
                    (_, "\n" | "\r" | "\r\n" | "\u{2028}" | "\u{2029}") => prepared.push("\n", "\n"),
                    (_, "\t") => prepared.push(" ", " "),
                    // Searching for "square 31" must find it.
                    (_, "\u{a0}") => prepared.push(" ", grapheme),
                    _ => prepared.push(grapheme, grapheme),
                }
            }
            prepared.ranges.push(start..prepared.shaped.len());
        }
        prepared.origins.push(prepared.content.len());
        prepared
    }

    fn push(&mut self, typed: &str, shaped: &str) {
        let start = self.content.len();
        self.origins.extend((0..shaped.len()).map(|byte| if typed == shaped { start + byte } else { start }));
        self.content.push_str(typed);
        self.shaped.push_str(shaped);
    }

    /// The part of `content` that a part of `shaped` stands for.
    pub fn typed(&self, shaped: Range<usize>) -> Range<usize> {
        self.origins[shaped.start]..self.origins[shaped.end]
    }
}

/// The offsets at which long words may be hyphenated, rising.
fn syllable_ends(text: &str, language: hypher::Lang) -> Vec<usize> {
    let mut ends = Vec::new();
    // hypher takes no longer word without its allocating feature.
    for (start, word) in text
        .unicode_word_indices()
        .filter(|(_, word)| (SHORTEST_HYPHENATED..40).contains(&word.len()) && word.chars().all(char::is_alphabetic))
    {
        let mut offset = start;
        for syllable in hypher::hyphenate_bounded(word, language, 3, 3) {
            ends.extend((offset > start).then_some(offset));
            offset += syllable.len();
        }
    }
    ends
}
