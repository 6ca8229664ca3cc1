//! Text as glyphs in their places.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use kurbo::{Affine, BezPath, Point};
use parley::FontData;
use skrifa::instance::{Location, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, GlyphId, MetadataProvider, Tag};

use super::Color;
use crate::memo::Memo;

/// A font keeps the outlines of so many glyphs.
const MOST_OUTLINES: usize = 1000;

/// One face of a font, at one place on each of its axes.
pub struct Font {
    pub data: FontData,
    pub variations: Vec<(Tag, f32)>,
    outlines: Memo<u16, Arc<BezPath>>,
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name())
    }
}

impl Font {
    /// The side of the em square that outlines are given in.
    pub const EM: f64 = 1000.0;

    pub fn new(data: FontData, variations: Vec<(Tag, f32)>) -> Self {
        Self { data, variations, outlines: Memo::new(MOST_OUTLINES) }
    }

    pub fn tables(&self) -> Option<FontRef<'_>> {
        FontRef::from_index(self.data.data.data(), self.data.index).ok()
    }

    /// Gives its PostScript name, in letters, digits and hyphens.
    pub fn name(&self) -> String {
        let name = self
            .tables()
            .and_then(|font| font.localized_strings(skrifa::string::StringId::POSTSCRIPT_NAME).english_or_first());
        let name: String = name
            .iter()
            .flat_map(|name| name.chars())
            .filter(|c| c.is_ascii_alphanumeric() || *c == '-')
            .take(60)
            .collect();
        if name.is_empty() { "Font".to_owned() } else { name }
    }

    /// Gives the outline of a glyph, with y downward from the baseline, in an em of [`Self::EM`].
    pub fn outline(&self, glyph: u16) -> BezPath {
        BezPath::clone(&self.outlines.get(glyph, 1, || Arc::new(self.trace(glyph))))
    }

    fn trace(&self, glyph: u16) -> BezPath {
        let mut pen = Pen(BezPath::new());
        if let Some(font) = self.tables() {
            let location: Location = font.axes().location(self.variations.iter().copied());
            let settings = DrawSettings::unhinted(Size::new(Self::EM as f32), &location);
            // A glyph that cannot be drawn stays blank, as it would in a PDF viewer.
            let _ = font.outline_glyphs().get(GlyphId::from(glyph)).map(|outline| outline.draw(settings, &mut pen));
        }
        Affine::FLIP_Y * pen.0
    }
}

struct Pen(BezPath);

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to((x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to((x, y));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to((x1, y1), (x, y));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.curve_to((x1, y1), (x2, y2), (x, y));
    }

    fn close(&mut self) {
        self.0.close_path();
    }
}

/// A paragraph, or what of it stands in one place.
#[derive(Clone, Debug)]
pub struct Text {
    /// What it says, for searching and for screen readers.
    pub content: String,
    pub runs: Vec<Run>,
    /// Whether a letter stands so far from its word that a program would take it for a word of its own.
    pub has_stray_letter: bool,
}

/// Glyphs of one font, size and colour on one line, from left to right.
#[derive(Clone, Debug)]
pub struct Run {
    pub font: Arc<Font>,
    pub size: f64,
    pub color: Color,
    /// How far a font without an italic is leant over, as a share of the height.
    pub slant: f64,
    /// How much a font without a bold is thickened, as a share of the size.
    pub thickening: f64,
    pub glyphs: Vec<Glyph>,
}

#[derive(Clone, Debug)]
pub struct Glyph {
    pub id: u16,
    pub at: Point,
    /// Its part of the text's `content`. Glyphs that make one character together have the same.
    pub text: Range<usize>,
}
