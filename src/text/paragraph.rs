//! A shaped paragraph: its lines at a given width, and its glyphs in their places.

use std::cell::LazyCell;
use std::ops::Range;
use std::rc::Rc;
use std::sync::{Arc, PoisonError};

use kurbo::{Point, Rect};
use skrifa::MetadataProvider;

use super::shaped::{Shaped, ems, is_face_of, is_invisible};
use super::{BOLD, EM, EMOJI_ADVANCE, Style};
use crate::picture::Picture;
use crate::scene::{Font, Glyph, Item, Run, Text};

/// The room kept for a hyphen, in ems.
const HYPHEN: f64 = 0.34;
/// A lone word on a last line looks stranded if it fills less than this share of it.
const RUNT: f64 = 0.25;
/// The line before it gives up a word only if it then still fills this share.
const LEAST_FILL: f64 = 0.75;
/// The width of the outline that makes a font without a bold face bold, in ems.
const THICKENING: f64 = 0.035;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// Left, or right in a script that runs from the right.
    Start,
    Center,
    End,
}

#[derive(Clone, Debug)]
pub struct Line {
    /// The width in ems, with the hyphen if the line ends in one.
    pub width: f64,
    pub characters: usize,
    is_hyphenated: bool,
}

impl Line {
    /// Measures the widest of some lines, in ems.
    pub fn widest(lines: &[Self]) -> f64 {
        lines.iter().map(|line| line.width).fold(0.0, f64::max)
    }
}

pub struct Paragraph {
    shaped: Arc<Shaped>,
    pictures: Vec<Rc<Picture>>,
    width: f64,
}

/// Says whether a face can set bold text: it is a bold one, or has an axis of weight.
fn can_be_bold(font: &Font) -> bool {
    font.tables().is_some_and(|tables| {
        tables.attributes().weight.value() >= BOLD.value()
            || tables.axes().get_by_tag(skrifa::Tag::new(b"wght")).is_some()
    })
}

impl Paragraph {
    /// `pictures` are those of the text's emoji.
    pub(super) fn new(shaped: Arc<Shaped>, pictures: Vec<Rc<Picture>>) -> Self {
        let mut paragraph = Self { shaped, pictures, width: 0.0 };
        paragraph.width = Line::widest(&paragraph.unwrapped());
        paragraph
    }

    /// Fills each line as far as `room` gives for its number, in ems. Gives `None` if a word does not fit.
    pub fn wrap_in(&self, mut room: impl FnMut(usize) -> Option<f64>) -> Option<Vec<Line>> {
        let mut lines = Vec::new();
        let mut rest = &self.shaped.words[..];
        while !rest.is_empty() {
            let room = room(lines.len())?;
            let (mut pen, mut characters, mut longest) = (0.0, 0, None);
            for (index, word) in rest.iter().enumerate() {
                let width = pen + word.width + if word.is_hyphenated { HYPHEN } else { 0.0 };
                if width <= room {
                    longest = Some((
                        index,
                        Line { width, characters: characters + word.characters, is_hyphenated: word.is_hyphenated },
                    ));
                }
                pen += word.width + word.space_after;
                characters += word.characters + word.spaces;
                if word.ends_line || pen > room {
                    break;
                }
            }
            let (last, line) = longest?;
            lines.push(line);
            rest = &rest[last + 1..];
        }
        Some(lines)
    }

    pub fn wrap(&self, room: f64) -> Option<Vec<Line>> {
        self.wrap_in(|_| Some(room))
    }

    /// Wraps like [`Self::wrap`], but a last line that would be one short word is given the word before it.
    pub fn wrap_without_runt(&self, room: f64) -> Option<Vec<Line>> {
        let lines = self.wrap(room)?;
        let ([.., before, last], [.., word_before, word]) = (&lines[..], &self.shaped.words[..]) else {
            return Some(lines);
        };
        if last.width > word.width || last.width > RUNT * room || word_before.ends_line {
            return Some(lines);
        }
        let mended = self.wrap_in(|line| Some(if line + 2 == lines.len() { before.width - 0.05 } else { room }));
        let is_better = |mended: &Vec<Line>| {
            mended.len() == lines.len()
                && matches!(&mended[..], [.., before, last] if before.width > last.width.max(LEAST_FILL * room))
        };
        Some(mended.filter(is_better).unwrap_or(lines))
    }

    /// Wraps into as many lines as [`Self::wrap`] does, and makes them as even as they can be.
    pub fn balance(&self, room: f64) -> Option<Vec<Line>> {
        let mut best = self.wrap(room)?;
        while best.len() > 1 {
            let widest = Line::widest(&best);
            match self.wrap(widest - 0.05).filter(|narrower| narrower.len() == best.len()) {
                Some(narrower) => best = narrower,
                None => break,
            }
        }
        Some(best)
    }

    /// Breaks the lines only where a break was typed.
    pub fn unwrapped(&self) -> Vec<Line> {
        self.wrap(f64::MAX).unwrap_or_default()
    }

    /// Measures the longest unwrapped line, in ems.
    pub fn width(&self) -> f64 {
        self.width
    }

    /// Measures the longest word, in ems.
    pub fn least_width(&self) -> f64 {
        self.shaped
            .words
            .iter()
            .map(|word| word.width + if word.is_hyphenated { HYPHEN } else { 0.0 })
            .fold(0.0, f64::max)
    }

    /// Finds the left end of a line of `width` that is aligned in `room`.
    pub fn aligned(&self, align: Align, width: f64, room: Range<f64>) -> f64 {
        match (align, self.shaped.is_rtl) {
            (Align::Center, _) => (room.start + room.end - width) / 2.0,
            (Align::Start, false) | (Align::End, true) => room.start,
            (Align::Start, true) | (Align::End, false) => room.end - width,
        }
    }

    /// Draws the text unwrapped, with its first baseline through `anchor`. Here the start is the left in any script.
    pub fn at(&self, anchor: Point, size: f64, align: Align) -> Vec<Item> {
        let lines = self.unwrapped();
        let origin = |line: usize| {
            let share = match align {
                Align::Start => 0.0,
                Align::Center => 0.5,
                Align::End => 1.0,
            };
            Point::new(anchor.x - share * lines[line].width * size, anchor.y + 1.2 * size * line as f64)
        };
        self.draw(&lines, size, origin).concat()
    }

    /// Draws the items of each line. `origin` gives the left end of its baseline.
    pub fn draw(&self, lines: &[Line], size: f64, origin: impl Fn(usize) -> Point) -> Vec<Vec<Item>> {
        // parley breaks the lines again, at the same places, to put mixed directions in their order.
        let mut layout = self.shaped.layout.lock().unwrap_or_else(PoisonError::into_inner);
        let mut breaker = layout.break_lines();
        breaker.state_mut().set_layout_max_advance(f32::INFINITY);
        for line in lines {
            let ink = line.width - if line.is_hyphenated { HYPHEN } else { 0.0 };
            breaker.state_mut().set_line_max_advance((ink + 0.03) as f32 * EM);
            breaker.break_next();
        }
        breaker.finish();
        layout
            .lines()
            .zip(lines)
            .enumerate()
            .map(|(index, (shaped, line))| self.draw_line(&shaped, line, size, origin(index)))
            .collect()
    }

    fn draw_line(&self, shaped: &parley::Line<'_, u32>, line: &Line, size: f64, origin: Point) -> Vec<Item> {
        let whole = shaped.text_range();
        let ink = whole.start..whole.start + self.shaped.prepared.shaped[whole].trim_end_matches([' ', '\n']).len();
        let typed = self.shaped.prepared.typed(ink.clone());
        let mut text = Text {
            content: self.shaped.prepared.content[typed.clone()].to_owned(),
            runs: Vec::new(),
            has_stray_letter: false,
        };
        let mut pictures = Vec::with_capacity(1);
        let mut pen = origin;
        let mut last_run = None;
        for item in shaped.items() {
            let run = match item {
                parley::PositionedLayoutItem::InlineBox(inline) => {
                    let room = Rect::from_center_size(
                        (pen.x + size * EMOJI_ADVANCE / 2.0, pen.y - 0.33 * size),
                        (1.1 * size, 1.1 * size),
                    );
                    pictures.push(self.pictures[inline.id as usize].placed(room, false));
                    pen.x += size * EMOJI_ADVANCE;
                    continue;
                }
                // A run comes once for each of its colours.
                parley::PositionedLayoutItem::GlyphRun(part)
                    if last_run.replace(part.run().index()) != Some(part.run().index()) =>
                {
                    *part.run()
                }
                parley::PositionedLayoutItem::GlyphRun(_) => continue,
            };
            let Some(font) = self.shaped.faces.iter().find(|face| is_face_of(face, &run)) else { continue };
            let bold_thickening = LazyCell::new(|| if can_be_bold(font) { 0.0 } else { THICKENING });
            let first_of_run = text.runs.len();
            for cluster in run
                .visual_clusters()
                .filter(|cluster| cluster.text_range().start < ink.end && !cluster.is_ligature_continuation())
            {
                let mut range = cluster.text_range();
                let second = cluster.is_ligature_start().then(|| cluster.next_logical()).flatten();
                let rest_of_ligature = std::iter::successors(second, |next| next.next_logical())
                    .take_while(|next| next.is_ligature_continuation());
                let mut advance = cluster.advance();
                for next in rest_of_ligature.take_while(|next| next.text_range().end <= ink.end) {
                    (range.end, advance) = (next.text_range().end, advance + next.advance());
                }
                let Style { color, is_bold, .. } = self.shaped.styles[cluster.style().brush as usize];
                let thickening = if is_bold { *bold_thickening } else { 0.0 };
                if text.runs[first_of_run..]
                    .last()
                    .is_none_or(|last| last.color != color || last.thickening != thickening)
                {
                    let slant = if run.synthesis().skew().is_some() { 0.22 } else { 0.0 };
                    let glyphs = Vec::with_capacity(if text.runs.len() == first_of_run { run.len() } else { 0 });
                    text.runs.push(Run { font: Arc::clone(font), size, color, slant, thickening, glyphs });
                }
                let meaning = self.shaped.prepared.typed(range.clone());
                let mut x = pen.x;
                let glyphs = cluster
                    .glyphs()
                    .filter(|_| !is_invisible(&self.shaped.prepared.shaped[range.clone()]))
                    .map(|glyph| {
                        let at = Point::new(x + ems(glyph.x) * size, pen.y + ems(glyph.y) * size);
                        x += ems(glyph.advance) * size;
                        Glyph { id: glyph.id as u16, at, text: meaning.start - typed.start..meaning.end - typed.start }
                    });
                if let Some(last) = text.runs.last_mut() {
                    last.glyphs.extend(glyphs);
                }
                pen.x += ems(advance) * size;
            }
        }
        if line.is_hyphenated {
            hyphenate(&mut text, pen);
        }
        pictures.push(Item::Text(text));
        pictures
    }
}

/// Adds a hyphen to a line. parley breaks at a soft hyphen, but draws none.
fn hyphenate(text: &mut Text, at: Point) {
    let Some(run) = text.runs.last_mut() else { return };
    let Some(glyph) = run.font.tables().and_then(|font| font.charmap().map('-')) else { return };
    text.content.push('-');
    run.glyphs.push(Glyph { id: glyph.to_u32() as u16, at, text: text.content.len() - 1..text.content.len() });
}
