//! A text as glyphs and words, before it has a size or a width. Threads and games can share it.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use parley::Layout;

use super::prepare::{Prepared, SOFT_HYPHEN};
use super::{EM, Style};
use crate::scene::Font;

/// What lies between two places where a line may break. Lengths are in ems.
pub struct Word {
    pub width: f64,
    pub space_after: f64,
    /// How many characters it has, and how many spaces follow them.
    pub characters: usize,
    pub spaces: usize,
    pub ends_line: bool,
    pub is_hyphenated: bool,
}

pub struct Shaped {
    /// It is broken into lines anew for each drawing.
    pub layout: Mutex<Layout<u32>>,
    pub is_rtl: bool,
    pub prepared: Prepared,
    /// The style of each span.
    pub styles: Vec<Style>,
    pub words: Vec<Word>,
    pub faces: Vec<Arc<Font>>,
    /// Its characters that no font has.
    pub missing: BTreeSet<char>,
}

pub fn is_face_of(font: &Font, run: &parley::Run<'_, u32>) -> bool {
    font.data.data.id() == run.font().data.id()
        && font.data.index == run.font().index
        && font.variations == variations(run)
}

fn variations(run: &parley::Run<'_, u32>) -> Vec<(skrifa::Tag, f32)> {
    run.synthesis()
        .variation_settings()
        .iter()
        .map(|(tag, value)| (skrifa::Tag::new(&tag.to_be_bytes()), *value))
        .collect()
}

pub fn ems(length: f32) -> f64 {
    f64::from(length) / f64::from(EM)
}

pub fn is_invisible(text: &str) -> bool {
    text.chars().all(|c| matches!(c, '\n' | SOFT_HYPHEN | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}'))
}

/// Gives the face of a run. Each face is made once, and then `known`.
fn face_of(run: &parley::Run<'_, u32>, known: &Mutex<Vec<Arc<Font>>>) -> Arc<Font> {
    let mut known = known.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
    known.iter().find(|face| is_face_of(face, run)).cloned().unwrap_or_else(|| {
        let face = Arc::new(Font::new(run.font().clone(), variations(run)));
        known.push(Arc::clone(&face));
        face
    })
}

impl Shaped {
    pub fn new(mut layout: Layout<u32>, prepared: Prepared, styles: Vec<Style>, known: &Mutex<Vec<Arc<Font>>>) -> Self {
        let mut missing = BTreeSet::new();
        // With no room at all, each line is one word.
        layout.break_all_lines(Some(0.0));
        let (mut words, mut faces) = (Vec::new(), Vec::<Arc<Font>>::new());
        for line in layout.lines() {
            let text = &prepared.shaped[line.text_range()];
            let ink_end = line.text_range().start + text.trim_end_matches([' ', '\n']).len();
            let mut word = Word {
                width: 0.0,
                space_after: 0.0,
                characters: prepared.shaped[line.text_range().start..ink_end].chars().count(),
                spaces: line.text_range().end - ink_end,
                ends_line: text.ends_with('\n'),
                is_hyphenated: text.ends_with(SOFT_HYPHEN),
            };
            for run in line.runs() {
                if !faces.iter().any(|face| is_face_of(face, &run)) {
                    faces.push(face_of(&run, known));
                }
                for cluster in run.clusters() {
                    let range = cluster.text_range();
                    *(if range.start < ink_end { &mut word.width } else { &mut word.space_after }) +=
                        ems(cluster.advance());
                    let text = &prepared.shaped[range];
                    if cluster.glyphs().any(|glyph| glyph.id == 0) && !is_invisible(text) {
                        missing.extend(text.chars().next());
                    }
                }
            }
            missing.extend(text.chars().filter(|c| c.is_control() && *c != '\n'));
            words.push(word);
        }
        Self { is_rtl: layout.is_rtl(), layout: Mutex::new(layout), prepared, styles, words, faces, missing }
    }
}
