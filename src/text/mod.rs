//! Shaping and wrapping. A paragraph is shaped once, in ems, and can then be tried at any size and width.

mod breaks;
pub mod dictionaries;
mod paragraph;
mod prepare;
mod quotes;
mod shaped;
mod shaper;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::hash::BuildHasher;
use std::rc::Rc;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;
use parley::FontWeight;

pub use paragraph::{Align, Line, Paragraph};
use shaped::Shaped;
use shaper::{Shaper, Workspace};

use crate::fonts::Fonts;
use crate::picture::{Picture, emoji};
use crate::scene::Color;

/// The size at which everything is shaped.
const EM: f32 = 100.0;
/// How wide a picture in a line of text is, in ems.
const EMOJI_ADVANCE: f64 = 1.2;
/// The room that is kept for an illuminated initial, in ems.
pub const INITIAL_ADVANCE: f64 = 1.56;
/// The weight of bold text.
const BOLD: FontWeight = FontWeight::SEMI_BOLD;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    Title,
    Body,
    Number,
    Heading,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    common: Arc<Common>,
    cache: RefCell<Cache>,
}

/// What a typesetter shares with its twins on other threads.
struct Common {
    shaper: Shaper,
    /// The one ink of pictures in text, where the theme has only one.
    one_ink: Option<Color>,
    /// The characters that no font has.
    missing: Mutex<BTreeSet<char>>,
}

/// What a typesetter keeps from one paragraph to the next.
#[derive(Default)]
struct Cache {
    workspace: Option<Workspace>,
    emoji: BTreeMap<String, Option<Rc<Picture>>>,
    /// By a hash of the spans and of whether they may be hyphenated, so that looking one up copies no text.
    paragraphs: HashMap<(u64, bool), (Spans, Rc<Paragraph>)>,
}

fn emoji_picture(
    typed: &str,
    one_ink: Option<Color>,
    known: &mut BTreeMap<String, Option<Rc<Picture>>>,
) -> Option<Rc<Picture>> {
    known.entry(typed.to_owned()).or_insert_with(|| emoji::in_text(typed, one_ink).map(Rc::new)).clone()
}

impl Typesetter {
    pub fn new(fonts: &Fonts, language: &str, one_ink: Option<Color>) -> Self {
        let shaper = Shaper::new(fonts, language, one_ink.is_some());
        Self { common: Arc::new(Common { shaper, one_ink, missing: Mutex::default() }), cache: RefCell::default() }
    }

    /// Gives the means to make a typesetter on another thread. The two have one list of missing characters.
    pub fn twin(&self) -> impl FnOnce() -> Self + Send + use<> {
        let common = Arc::clone(&self.common);
        || Self { common, cache: RefCell::default() }
    }

    /// Lists the characters that were asked for so far and that no font has.
    pub fn missing(&self) -> BTreeSet<char> {
        self.missing_so_far().clone()
    }

    fn missing_so_far(&self) -> MutexGuard<'_, BTreeSet<char>> {
        self.common.missing.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Reports whether the fonts have every character of a text. Those that they lack are not listed as missing.
    pub fn can_print(&self, text: &str, style: Style) -> bool {
        self.shaped(&vec![(text.to_owned(), style)], false, &mut self.cache.borrow_mut()).missing.is_empty()
    }

    pub fn plain(&self, text: &str, style: Style) -> Rc<Paragraph> {
        self.paragraph(&[(text, style)], false)
    }

    /// Shapes a text in several styles. With `may_hyphenate`, lines may also break inside long words.
    pub fn paragraph<T: AsRef<str> + std::hash::Hash>(
        &self,
        spans: &[(T, Style)],
        may_hyphenate: bool,
    ) -> Rc<Paragraph> {
        let cache = &mut *self.cache.borrow_mut();
        let key = (cache.paragraphs.hasher().hash_one(spans), may_hyphenate);
        let borrowed = || spans.iter().map(|(text, style)| (text.as_ref(), *style));
        if let Some((known, paragraph)) = cache.paragraphs.get(&key)
            && known.iter().map(|(text, style)| (text.as_str(), *style)).eq(borrowed())
        {
            return Rc::clone(paragraph);
        }
        let spans: Spans = borrowed().map(|(text, style)| (text.to_owned(), style)).collect();
        let shaped = self.shaped(&spans, may_hyphenate, cache);
        self.missing_so_far().extend(&shaped.missing);
        let picture = |(_, typed): &(usize, String)| emoji_picture(typed, self.common.one_ink, &mut cache.emoji);
        let pictures = shaped.prepared.pictures.iter().filter_map(picture).collect();
        let paragraph = Rc::new(Paragraph::new(shaped, pictures));
        cache.paragraphs.insert(key, (spans, Rc::clone(&paragraph)));
        paragraph
    }

    fn shaped(&self, spans: &Spans, may_hyphenate: bool, cache: &mut Cache) -> Arc<Shaped> {
        let has_picture = |typed: &str| emoji_picture(typed, self.common.one_ink, &mut cache.emoji).is_some();
        self.common.shaper.shaped(spans, may_hyphenate, has_picture, &mut cache.workspace)
    }
}
