//! Glyph runs as text that can be searched and copied, in fonts cut down to the glyphs used.

use std::collections::BTreeMap;
use std::fmt::Write;

use printpdf::{Codepoint, FontId, Op, ParsedFont, PdfFont, PdfFontHandle, Pt, TextItem};
use rayon::prelude::*;
use skrifa::instance::Size;
use skrifa::{GlyphId, MetadataProvider};
use subsetter::GlyphRemapper;

use super::stream::Stream;
use crate::export::Numbered;
use crate::fingerprint::Fingerprint;
use crate::scene::{Font, Glyph, Run, Stroke, Text};

#[derive(Default)]
pub struct Fonts {
    fonts: Numbered<Font>,
    subsets: Vec<Subset>,
}

struct Subset {
    numbering: GlyphRemapper,
    /// By the glyph's number in the whole font.
    glyphs: BTreeMap<u16, Used>,
}

struct Used {
    /// In thousandths of the size, as the PDF will state it.
    width: f64,
    /// The one text that a font can give for a glyph.
    meaning: String,
}

fn id(number: usize) -> FontId {
    FontId(format!("F{number}"))
}

/// Tells readers what the glyphs up to the next `EMC` say.
fn begin_actual_text(meaning: &str, stream: &mut Stream) {
    let hex = meaning.encode_utf16().fold("FEFF".to_owned(), |mut hex, unit| {
        let _ = write!(hex, "{unit:04X}");
        hex
    });
    stream.line(&format!("/Span <</ActualText <{hex}>>> BDC"));
}

impl Fonts {
    pub fn show(&mut self, text: &Text, stream: &mut Stream) {
        if text.has_stray_letter {
            begin_actual_text(&text.content, stream);
        }
        for run in text.runs.iter().filter(|run| !run.glyphs.is_empty()) {
            let is_copy = |other: &Font| {
                let (one, two) = (&run.font.data, &other.data);
                other.variations == run.font.variations && one.index == two.index && one.data.data() == two.data.data()
            };
            let (number, is_new) = self.fonts.number_alike(&run.font, is_copy);
            if is_new {
                self.subsets.push(Subset { numbering: GlyphRemapper::new(), glyphs: BTreeMap::new() });
            }
            stream.fill_with(run.color);
            if run.thickening > 0.0 {
                stream.stroke_with(&Stroke::round(run.color, run.thickening * run.size));
                stream.line("2 Tr");
            }
            stream.push(Op::StartTextSection);
            stream.push(Op::SetFont { font: PdfFontHandle::External(id(number)), size: Pt(run.size as f32) });
            self.subsets[number].show(run, &text.content, stream);
            stream.push(Op::EndTextSection);
            if run.thickening > 0.0 {
                stream.line("0 Tr");
            }
        }
        if text.has_stray_letter {
            stream.line("EMC");
        }
    }

    /// Cuts each font down to the glyphs in use, since printpdf would embed it whole.
    pub fn embedded(&self) -> Result<Vec<(FontId, PdfFont)>, String> {
        let embed = |(number, (font, subset)): (usize, (&std::sync::Arc<Font>, &Subset))| {
            let bytes = cut_down(font, &subset.numbering)?;
            let mut parsed = ParsedFont::from_bytes(&bytes, 0, &mut Vec::new())
                .ok_or_else(|| format!("the font {} cannot be embedded", font.name()))?;
            // A subset's name begins with six capitals that tell it from other subsets of the font.
            let hash = Fingerprint::of(&bytes).and(&(number as u64).to_le_bytes()).0;
            let tag: String = (0..6).map(|place| char::from(b'A' + (hash / 26u128.pow(place) % 26) as u8)).collect();
            parsed.font_name = Some(format!("{tag}+{}", font.name()));
            Ok((id(number), PdfFont::new(parsed)))
        };
        self.fonts.met.par_iter().zip(&self.subsets).enumerate().map(embed).collect::<Vec<_>>().into_iter().collect()
    }
}

fn cut_down(font: &Font, numbering: &GlyphRemapper) -> Result<Vec<u8>, String> {
    let (bytes, index) = (font.data.data.data(), font.data.index);
    let variations: Vec<_> =
        font.variations.iter().map(|(tag, value)| (subsetter::Tag::new(&tag.to_be_bytes()), *value)).collect();
    subsetter::subset_with_variations(bytes, index, &variations, numbering)
        .map_err(|error| format!("the font {} cannot be embedded: {error}", font.name()))
}

/// Gives the width of a glyph as printpdf states it, rounded down to a whole thousandth.
fn stated_width(font: &Font, glyph: u16) -> f64 {
    let Some(tables) = font.tables() else { return 0.0 };
    let location = tables.axes().location(font.variations.iter().copied());
    let advance = tables.glyph_metrics(Size::unscaled(), &location).advance_width(GlyphId::from(glyph)).unwrap_or(0.0);
    (f64::from(advance.round()) * 1000.0 / f64::from(tables.metrics(Size::unscaled(), &location).units_per_em.max(1)))
        .floor()
}

impl Subset {
    fn show(&mut self, run: &Run, content: &str, stream: &mut Stream) {
        let mut line = Line { run, pending: Vec::new(), pen: None };
        for cluster in run.glyphs.chunk_by(|a, b| a.text == b.text) {
            let meaning = &content[cluster[0].text.clone()];
            for (index, glyph) in cluster.iter().enumerate() {
                let meaning = if index == 0 { meaning } else { "" };
                self.glyphs
                    .entry(glyph.id)
                    .or_insert_with(|| Used { width: stated_width(&run.font, glyph.id), meaning: meaning.to_owned() });
            }
            let is_misread =
                !cluster.iter().flat_map(|glyph| self.glyphs[&glyph.id].meaning.bytes()).eq(meaning.bytes());
            if is_misread {
                line.flush(stream);
                begin_actual_text(meaning, stream);
            }
            for glyph in cluster {
                line.add(glyph, self.numbering.remap(glyph.id), &self.glyphs[&glyph.id], stream);
            }
            if is_misread {
                line.flush(stream);
                stream.line("EMC");
            }
        }
        line.flush(stream);
    }
}

/// Glyphs that wait to be shown by one operator.
struct Line<'a> {
    run: &'a Run,
    pending: Vec<Codepoint>,
    pen: Option<kurbo::Point>,
}

impl Line<'_> {
    fn add(&mut self, glyph: &Glyph, number: u16, used: &Used, stream: &mut Stream) {
        let unit = self.run.size / 1000.0;
        let mut pen = match (self.pen, self.pending.last_mut()) {
            (Some(mut pen), Some(before)) if (pen.y - glyph.at.y).abs() < unit => {
                let back = ((pen.x - glyph.at.x) / unit).trunc();
                before.offset = back as f32;
                pen.x -= back * unit;
                pen
            }
            _ => {
                self.flush(stream);
                stream.write(&[1.0, 0.0, self.run.slant, -1.0, glyph.at.x, glyph.at.y], 3, "Tm");
                glyph.at
            }
        };
        pen.x += used.width * unit;
        self.pen = Some(pen);
        self.pending.push(Codepoint::with_cid(number, 0.0, used.meaning.clone()));
    }

    fn flush(&mut self, stream: &mut Stream) {
        if !self.pending.is_empty() {
            stream.push(Op::ShowText { items: vec![TextItem::GlyphIds(std::mem::take(&mut self.pending))] });
        }
    }
}
