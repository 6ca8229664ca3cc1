//! Shaping and wrapping. A paragraph is shaped once, in ems, and can then be tried at any size and width.

mod breaks;
pub mod dictionaries;
mod paragraph;
mod prepare;
mod quotes;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use parley::{
    FontContext, FontFamily, FontFamilyName, FontFeatures, FontStyle, FontWeight, InlineBox, InlineBoxKind,
    LayoutContext, StyleProperty, VerticalAlign,
};

pub use paragraph::{Align, Line, Paragraph};
use prepare::Prepared;
use quotes::QuoteMarks;

use crate::fonts::{self, Fonts};
use crate::picture::{Picture, emoji};
use crate::scene::{Color, Font};

/// The size at which everything is shaped.
const EM: f32 = 100.0;
/// How wide a picture in a line of text is, in ems.
const EMOJI_ADVANCE: f64 = 1.2;
/// The room that is kept for an illuminated initial, in ems, and the size at which that letter is shaped.
pub const INITIAL_ADVANCE: f64 = 1.56;
const INITIAL_SIZE: f32 = 0.01 * EM;
/// parley panics at 65,536 changes of style in a paragraph. Past this many spans, the rest is set plain.
const MOST_STYLED: usize = 20_000;
/// The weight of bold text.
const BOLD: FontWeight = FontWeight::SEMI_BOLD;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Title,
    Body,
    Number,
    Heading,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Style {
    pub role: Role,
    pub color: Color,
    pub is_bold: bool,
    pub is_italic: bool,
    /// A font without small capitals ignores this.
    pub has_small_caps: bool,
    /// Quotation marks in code are printed as they were typed.
    pub is_code: bool,
    /// The letter takes [`INITIAL_ADVANCE`], whatever its own width.
    pub is_initial: bool,
}

impl Style {
    pub fn new(role: Role, color: Color) -> Self {
        Self { role, color, is_bold: false, is_italic: false, has_small_caps: false, is_code: false, is_initial: false }
    }

    pub fn bold(self) -> Self {
        Self { is_bold: true, ..self }
    }

    pub fn italic(self) -> Self {
        Self { is_italic: true, ..self }
    }

    pub fn colored(self, color: Color) -> Self {
        Self { color, ..self }
    }
}

pub type Spans = Vec<(String, Style)>;

/// Shapes text. It remembers what it has shaped, so asking twice for a paragraph costs little.
pub struct Typesetter {
    /// The font of each role, followed by its fallbacks.
    families: [Vec<FontFamilyName<'static>>; 4],
    /// The same for the phonetic marks, which one built-in font sets wrongly.
    families_for_marks: [Vec<FontFamilyName<'static>>; 4],
    quote_marks: QuoteMarks,
    hyphenation: Option<hypher::Lang>,
    /// The one ink of pictures in text, where the theme has only one.
    one_ink: Option<Color>,
    cache: RefCell<Cache>,
}

/// What a typesetter keeps from one paragraph to the next.
struct Cache {
    context: FontContext,
    scratch: LayoutContext<u32>,
    faces: Vec<Arc<Font>>,
    emoji: BTreeMap<String, Option<Rc<Picture>>>,
    shaped: BTreeMap<(Spans, bool), Rc<Paragraph>>,
    /// The characters that no font has.
    missing: BTreeSet<char>,
}

impl Typesetter {
    pub fn new(fonts: Fonts, language: &str, one_ink: Option<Color>) -> Self {
        let stack = |first: &String, choose: fn(&str) -> &str| {
            std::iter::once(first)
                .chain(&fonts.fallbacks)
                .map(|name| FontFamilyName::Named(choose(name).to_owned().into()))
                .collect::<Vec<_>>()
        };
        // A mark that no other font has is still better set badly than not at all.
        let stack_for_marks =
            |first| [stack(first, fonts::family_for_phonetic_marks), stack(first, |name| name)].concat();
        let code = language.split('-').next().and_then(|code| code.as_bytes().try_into().ok());
        Self {
            families: fonts.by_role.each_ref().map(|first| stack(first, |name| name)),
            families_for_marks: fonts.by_role.each_ref().map(stack_for_marks),
            quote_marks: QuoteMarks::of(language),
            hyphenation: code.and_then(hypher::Lang::from_iso),
            one_ink,
            cache: RefCell::new(Cache {
                context: FontContext { collection: fonts.collection, source_cache: Default::default() },
                scratch: LayoutContext::new(),
                faces: Vec::new(),
                emoji: BTreeMap::new(),
                shaped: BTreeMap::new(),
                missing: BTreeSet::new(),
            }),
        }
    }

    /// Lists the characters that were asked for so far and that no font has.
    pub fn missing(&self) -> BTreeSet<char> {
        self.cache.borrow().missing.clone()
    }

    /// Reports whether the fonts have every character of a text. Those that they lack are not listed as missing.
    pub fn can_print(&self, text: &str, style: Style) -> bool {
        let cache = &mut *self.cache.borrow_mut();
        let missing_elsewhere = std::mem::take(&mut cache.missing);
        self.shape(&vec![(text.to_owned(), style)], false, cache);
        std::mem::replace(&mut cache.missing, missing_elsewhere).is_empty()
    }

    pub fn plain(&self, text: &str, style: Style) -> Rc<Paragraph> {
        self.paragraph(vec![(text.to_owned(), style)], false)
    }

    /// Shapes a text in several styles. With `may_hyphenate`, lines may also break inside long words.
    pub fn paragraph(&self, spans: Spans, may_hyphenate: bool) -> Rc<Paragraph> {
        let cache = &mut *self.cache.borrow_mut();
        let key = (spans, may_hyphenate);
        if let Some(known) = cache.shaped.get(&key) {
            return Rc::clone(known);
        }
        let paragraph = Rc::new(self.shape(&key.0, may_hyphenate, cache));
        cache.shaped.insert(key, Rc::clone(&paragraph));
        paragraph
    }

    fn shape(&self, spans: &Spans, may_hyphenate: bool, cache: &mut Cache) -> Paragraph {
        let (known, one_ink) = (&mut cache.emoji, self.one_ink);
        let picture = |typed: &str| {
            known.entry(typed.to_owned()).or_insert_with(|| emoji::in_text(typed, one_ink).map(Rc::new)).clone()
        };
        let prepared = Prepared::new(spans, may_hyphenate, self.hyphenation, self.quote_marks, picture);
        let mut builder = cache.scratch.ranged_builder(&mut cache.context, &prepared.shaped, 1.0, false);
        builder.push_default(StyleProperty::FontSize(EM));
        let family = |style: &Style| {
            StyleProperty::FontFamily(FontFamily::List(Cow::Borrowed(&self.families[style.role as usize])))
        };
        builder
            .push_default(family(&Style::new(spans.first().map_or(Role::Body, |(_, style)| style.role), Color::BLACK)));
        for (index, (range, (_, style))) in prepared.ranges.iter().zip(spans).enumerate().take(MOST_STYLED) {
            let properties = [
                (style.role != spans[0].1.role).then(|| family(style)),
                (index > 0).then_some(StyleProperty::Brush(index as u32)),
                style.is_bold.then_some(StyleProperty::FontWeight(BOLD)),
                style.is_italic.then_some(StyleProperty::FontStyle(FontStyle::Italic)),
                style.has_small_caps.then(|| StyleProperty::FontFeatures(FontFeatures::Source("\"smcp\"".into()))),
                style.has_small_caps.then_some(StyleProperty::LetterSpacing(0.03 * EM)),
                style.is_initial.then_some(StyleProperty::FontSize(INITIAL_SIZE)),
                style.is_initial.then_some(StyleProperty::LetterSpacing(INITIAL_ADVANCE as f32 * EM)),
            ];
            for property in properties.into_iter().flatten() {
                builder.push(property, range.clone());
            }
        }
        for (at, mark) in prepared.shaped.match_indices(fonts::is_phonetic_mark).take(MOST_STYLED) {
            let (_, style) = &spans[prepared.ranges.partition_point(|range| range.end <= at)];
            let families = Cow::Borrowed(&self.families_for_marks[style.role as usize][..]);
            builder.push(StyleProperty::FontFamily(FontFamily::List(families)), at..at + mark.len());
        }
        for (id, (index, _)) in prepared.pictures.iter().enumerate() {
            let (width, kind) = (EMOJI_ADVANCE as f32 * EM, InlineBoxKind::InFlow);
            builder.push_inline_box(InlineBox {
                id: id as u64,
                kind,
                index: *index,
                width,
                height: EM,
                baseline: None,
                vertical_align: VerticalAlign::BASELINE,
            });
        }
        let layout = builder.build(&prepared.shaped);
        Paragraph::new(
            layout,
            prepared,
            spans.iter().map(|(_, style)| *style).collect(),
            &mut cache.faces,
            &mut cache.missing,
        )
    }
}
