//! Sets text in a theme's fonts and colours, and in the game's language.

use std::collections::BTreeSet;
use std::rc::Rc;

use kurbo::Point;
use unicode_segmentation::UnicodeSegmentation;

use crate::design::Design;
use crate::geometry::POINT;
use crate::language::Language;
use crate::scene::Item;
use crate::text::{Align, Paragraph, Role, Style, Typesetter};
use crate::theme::Theme;

/// The least size of any words that must be read.
pub const SMALLEST_TEXT: f64 = 8.0 * POINT;
/// What to do about a text whose characters no font has.
pub const ADD_A_FONT: &str = "put a font that has them (a .ttf or .otf file) in a folder `fonts` beside the spec";
/// Half the height of a digit, in ems. A number is centred on a point if its baseline lies this far below.
pub const HALF_DIGIT_HEIGHT: f64 = 0.33;
/// The share of its size to which a line that is too long may shrink before it is cut short.
const LEAST_SHRINK: f64 = 0.7;
const PAGE_NUMBER_SIZE: f64 = 8.0 * POINT;

/// What it takes to set text. Every sheet shares one by reference.
pub struct Typography<'a> {
    pub theme: &'a Theme,
    pub language: &'a Language,
    typesetter: Typesetter,
}

impl<'a> Typography<'a> {
    pub fn new(design: &'a Design, language: &'a Language) -> Self {
        let one_ink = design.theme.inks.one_ink.map(|(ink, _)| ink);
        Self { theme: &design.theme, language, typesetter: Typesetter::new(&design.fonts, &language.tag, one_ink) }
    }

    /// Gives the means to set text on another thread.
    pub fn twin(&self) -> impl FnOnce() -> Self + Send + use<'a> {
        let (theme, language, typesetter) = (self.theme, self.language, self.typesetter.twin());
        move || Self { theme, language, typesetter: typesetter() }
    }

    /// Gives the style of running text.
    pub fn body(&self) -> Style {
        Style::new(Role::Body, self.theme.colors.ink)
    }

    /// Reports whether the fonts have every character of a caption.
    pub fn can_print(&self, caption: &str) -> bool {
        self.typesetter.can_print(caption, self.body().italic())
    }

    /// Shapes a text in one style.
    pub fn plain(&self, text: &str, style: Style) -> Rc<Paragraph> {
        self.typesetter.plain(text, style)
    }

    /// Shapes a text in several styles. With `may_hyphenate`, lines may also break inside long words.
    pub fn paragraph(&self, spans: impl AsRef<[(String, Style)]>, may_hyphenate: bool) -> Rc<Paragraph> {
        self.typesetter.paragraph(spans.as_ref(), may_hyphenate)
    }

    /// Draws one line within `width`. A long text shrinks and then ends in an ellipsis, so use this only for a text
    /// that is printed whole elsewhere.
    pub fn line(&self, text: &str, style: Style, anchor: Point, width: f64, size: f64, align: Align) -> Vec<Item> {
        let text = text.replace(['\n', '\r', '\u{2028}', '\u{2029}'], " ");
        let mut paragraph = self.plain(&text, style);
        let room = width / (LEAST_SHRINK * size);
        if paragraph.width() > room {
            // One em is kept for the ellipsis.
            let count = (text.graphemes(true).count() as f64 * (room - 1.0) / paragraph.width()) as usize;
            let kept: String = text.graphemes(true).take(count).collect();
            paragraph = self.plain(&format!("{}…", kept.trim_end()), style);
        }
        paragraph.at(anchor, size.min(width / paragraph.width()), align)
    }

    /// Draws a page number that ends at `anchor`. A lone page has none.
    pub fn page_number(&self, number: usize, count: usize, anchor: Point) -> Vec<Item> {
        if count == 1 {
            return Vec::new();
        }
        let label = self.language.label("page", &[("number", &number.to_string()), ("count", &count.to_string())]);
        self.plain(&label, self.body().italic()).at(anchor, PAGE_NUMBER_SIZE, Align::End)
    }

    /// Lists the characters that were set so far and that no font has.
    pub fn missing_characters(&self) -> BTreeSet<char> {
        self.typesetter.missing()
    }
}
