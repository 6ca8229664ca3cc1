//! Finds where a piece of printed text was typed.

use std::collections::BTreeSet;

use crate::design::Design;
use crate::diagnostic::{Code, Findings, Span};
use crate::game::Text;
use crate::language::Templates;
use crate::picture::emoji;

/// Every place that printed text can come from.
///
/// A text that is drawn directly has a span, and its findings point there. The templates, however, turn the user's
/// texts and their own into one plain string, which has no spans. A word from that string can only be located by
/// searching for it. So can a character that no font has, which is reported once however often it is printed.
#[derive(Clone, Copy)]
pub struct Origins<'a> {
    /// Every text of the user's that may be printed.
    pub printed: &'a [Text],
    pub design: &'a Design,
    pub templates: &'a Templates,
}

impl Origins<'_> {
    /// Searches the spec, the theme and the templates for a text. It gives the top of the spec if none has it.
    pub fn find(&self, text: &str) -> Span {
        for typed in self.printed.iter().chain(&self.design.theme.credit) {
            if let Some(at) = typed.find(text) {
                return typed.span.within_string(at..at + text.len());
            }
        }
        for source in self.templates.sources.values() {
            if let Some(at) = source.text.find(text) {
                return source.span(at..at + text.len());
            }
        }
        self.design.top_of_spec.clone()
    }

    /// Reports characters that no font has. A text gets one finding, however many of its characters are missing.
    pub fn report_missing(&self, characters: BTreeSet<char>, findings: &mut Findings) {
        let mut reported: Vec<&Span> = Vec::new();
        for character in characters {
            if let Some(text) = self.printed.iter().find(|typed| typed.contains(character)) {
                if reported.contains(&&text.span) {
                    continue;
                }
                reported.push(&text.span);
            }
            let (shown, help) = if character.is_control() {
                (String::new(), "it is a control character: delete it")
            } else if emoji::is_part_of_emoji(character) {
                (
                    format!("`{character}` "),
                    "this emoji has no picture either: choose another, or show a file with `picture`",
                )
            } else {
                (
                    format!("`{character}` "),
                    "put a font that has it (a .ttf or .otf file) in a folder `fonts` beside the spec, or name one as `fallback` under the theme's [fonts]",
                )
            };
            let message = format!("no font has the character {shown}(U+{:04X})", u32::from(character));
            findings.add(Code::MissingGlyph, &self.find(&character.to_string()), message, help);
        }
    }
}
