//! Picks each text in the language of the sheets, and keeps all of them for checking.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::diagnostic::{Code, Findings, Span, Spanned};
use crate::game::{Described, Prose, Text};
use crate::reader::{Field, Translations, Words, with_fallback};
use crate::spec::Spec;

/// A longer plain text is refused without being laid out, since measuring takes half a kilobyte for each character.
const LONGEST_PLAIN: usize = 10_000;

pub struct Texts {
    /// The language of the sheets.
    wanted: String,
    /// The language of the spec.
    own: String,
    pub prose: Vec<Prose>,
    /// Every text that may be printed, to find where a character came from.
    pub printed: Vec<Text>,
    /// One text in each language besides those two.
    pub translations: BTreeMap<String, Span>,
}

/// How the prose of one entry is checked.
#[derive(Clone, Default)]
pub struct ProseSettings {
    may_name_any_square: bool,
    may_disagree: bool,
    is_caption: bool,
    described: Rc<Described>,
}

impl ProseSettings {
    /// Reads an entry's `allow`.
    pub fn allowing(allow: &Field<Words<Code>>, findings: &mut Findings) -> Self {
        let mut settings = Self::default();
        for code in allow.items() {
            match code.value {
                Code::UnknownSquare => settings.may_name_any_square = true,
                Code::TextMismatch => settings.may_disagree = true,
                other => findings.add(
                    Code::InvalidValue,
                    &code.span,
                    format!("an entry can allow only `unknown-square` and `text-mismatch`, not `{}`", other.name()),
                    "a warning is accepted by `allow` at the top of the spec, above the first [heading]",
                ),
            }
        }
        settings
    }

    /// Reads the `allow` at the top of the spec, which serves the introduction.
    pub fn allowing_from_top(spec: &Spec) -> Self {
        Self {
            may_name_any_square: spec.allow.items().iter().any(|code| code.value == Code::UnknownSquare),
            ..Self::default()
        }
    }

    pub fn for_caption(&self) -> Self {
        Self { is_caption: true, ..self.clone() }
    }

    /// Says what the texts are about.
    pub fn describing(self, described: Described) -> Self {
        Self { described: Rc::new(described), ..self }
    }
}

impl Texts {
    pub fn new(wanted: &str, own: &str) -> Self {
        Self {
            wanted: wanted.to_owned(),
            own: own.to_owned(),
            prose: Vec::new(),
            printed: Vec::new(),
            translations: BTreeMap::new(),
        }
    }

    /// Picks a name or a title, which is not checked as prose.
    pub fn label(&mut self, given: Option<&Spanned<Translations>>, findings: &mut Findings) -> Option<Text> {
        self.chosen(given, findings).filter(|text| {
            let is_too_long = text.chars().nth(LONGEST_PLAIN).is_some();
            if is_too_long {
                let message = format!("this text has more than {LONGEST_PLAIN} characters, and fits nowhere");
                findings.add(
                    Code::TextOverflow,
                    &text.span,
                    message,
                    "shorten it; a long text can go in `intro` or a [[rule]]",
                );
            }
            !is_too_long
        })
    }

    /// Chooses an answer. It is not searched for square numbers: "the square of 12" is 144, whatever the board has.
    pub fn answer(&mut self, given: &Spanned<Translations>, findings: &mut Findings) -> Option<Text> {
        self.chosen(Some(given), findings)
    }

    fn chosen(&mut self, given: Option<&Spanned<Translations>>, findings: &mut Findings) -> Option<Text> {
        let given = given?;
        let languages: Vec<_> =
            with_fallback(&self.wanted).chain(with_fallback(&self.own)).map(Some).chain([None]).collect();
        for (tag, text) in given.0.iter().filter(|(tag, _)| !languages.contains(&tag.as_deref())) {
            self.translations.entry(tag.clone().unwrap_or_default()).or_insert_with(|| text.span.clone());
        }
        let Some((_, text)) =
            languages.iter().find_map(|language| given.0.iter().find(|(tag, _)| tag.as_deref() == *language))
        else {
            let help = format!("add {} = \"...\", or set `language` to the one that the spec is written in", self.own);
            findings.add(
                Code::InvalidValue,
                &given.span,
                format!("this text is not given in the spec's own language, `{}`", self.own),
                help,
            );
            return None;
        };
        self.printed.push(text.clone());
        Some(text.clone())
    }

    /// Picks a plain text, and keeps it in all its languages for the prose check.
    pub fn plain(
        &mut self,
        given: Option<&Spanned<Translations>>,
        settings: &ProseSettings,
        findings: &mut Findings,
    ) -> Option<Text> {
        let text = self.label(given, findings)?;
        self.keep(given?, false, settings);
        Some(text)
    }

    /// Picks a Markdown text, and keeps it in all its languages for the prose check.
    pub fn markdown(
        &mut self,
        given: Option<&Spanned<Translations>>,
        settings: &ProseSettings,
        findings: &mut Findings,
    ) -> Option<Text> {
        self.keep(given?, true, settings);
        self.chosen(given, findings)
    }

    fn keep(&mut self, given: &Translations, is_markdown: bool, settings: &ProseSettings) {
        self.prose.extend(given.0.iter().map(|(language, text)| Prose {
            text: text.clone(),
            language: language.clone().unwrap_or_else(|| self.own.clone()),
            is_markdown,
            is_caption: settings.is_caption,
            may_name_any_square: settings.may_name_any_square,
            may_disagree: settings.may_disagree,
            described: Rc::clone(&settings.described),
        }));
    }
}

/// Treats an empty text as no text.
pub fn non_blank(text: Option<Text>) -> Option<Text> {
    text.filter(|text| !text.trim().is_empty())
}
