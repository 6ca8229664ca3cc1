//! Blocks of text as slices that can be stacked in columns.

mod columns;
mod table;

use std::rc::Rc;

use kurbo::{Affine, Point, Rect};

pub use columns::{balanced, filled, height, stacked};

use super::decor::{flourish, heading_style};
use super::{Figures, Typography};
use crate::geometry::{fitted, mapping, polyline};
use crate::rulebook::{Block, Inline};
use crate::scene::{Item, Stroke};
use crate::text::{Align, Line, Paragraph, Spans, Style};

/// A line of text, a row of a table or a picture, with its top left corner at the origin.
#[derive(Clone, Default)]
pub struct Slice {
    pub height: f64,
    /// It is dropped at the top of a column.
    pub space_before: f64,
    /// No column may end with it.
    pub keeps_next: bool,
    pub items: Vec<Item>,
}

#[derive(Clone, Copy)]
pub struct Flow {
    pub width: f64,
    pub size: f64,
    /// From one baseline to the next, in sizes.
    pub leading: f64,
    /// Between paragraphs, in sizes.
    pub spacing: f64,
    /// Whether bold words that begin a paragraph take the accent colour.
    pub has_rubrics: bool,
    /// Only heights are wanted, so nothing is drawn.
    pub is_trial: bool,
}

/// The text that is wider than its column.
pub struct TooWide(pub String);

impl Flow {
    pub fn slices(
        self,
        blocks: &[Block],
        figures: &Figures,
        typography: &Typography<'_>,
    ) -> Result<Vec<Slice>, TooWide> {
        let mut all: Vec<Slice> = Vec::new();
        let mut follows_heading = false;
        for block in blocks {
            let mut slices = self.block(block, figures, typography)?;
            if let Some(first) = slices.first_mut() {
                first.space_before =
                    if follows_heading { 0.1 * self.size } else { first.space_before.max(self.spacing * self.size) };
                follows_heading = matches!(block, Block::Heading(..));
            }
            all.extend(slices);
        }
        Ok(all)
    }

    /// As [`Self::slices`], but centred if the blocks are all plain paragraphs.
    pub fn centered(
        self,
        blocks: &[Block],
        figures: &Figures,
        typography: &Typography<'_>,
    ) -> Result<Vec<Slice>, TooWide> {
        let mut all = Vec::new();
        for block in blocks {
            let inlines = match block {
                Block::Paragraph(inlines) if inlines.iter().all(|inline| matches!(inline, Inline::Text(..))) => inlines,
                _ => return self.slices(blocks, figures, typography),
            };
            let mut slices =
                self.lines(self.spans(inlines, typography.body(), typography), Align::Center, typography)?;
            slices.iter_mut().take(1).for_each(|first| first.space_before = self.spacing * self.size);
            all.extend(slices);
        }
        Ok(all)
    }

    fn block(self, block: &Block, figures: &Figures, typography: &Typography<'_>) -> Result<Vec<Slice>, TooWide> {
        match block {
            Block::Paragraph(inlines) => {
                let mut slices = Vec::new();
                for part in inlines.chunk_by(|a, b| matches!((a, b), (Inline::Text(..), Inline::Text(..)))) {
                    match part {
                        [Inline::Picture(name, _)] => slices.extend(self.figure(name, figures)),
                        _ => slices.extend(self.lines(
                            self.spans(part, typography.body(), typography),
                            Align::Start,
                            typography,
                        )?),
                    }
                }
                Ok(slices)
            }
            Block::Heading(level, inlines) => {
                let flow = Self { size: self.size * if *level <= 2 { 1.2 } else { 1.0 }, ..self };
                let mut slices = flow.lines(
                    flow.spans(inlines, heading_style(typography.theme), typography),
                    Align::Start,
                    typography,
                )?;
                slices.iter_mut().for_each(|slice| slice.keeps_next = true);
                slices.iter_mut().take(1).for_each(|slice| slice.space_before = 2.0 * self.spacing * self.size);
                Ok(slices)
            }
            Block::List(first, items) => {
                let mut all = Vec::new();
                for (index, blocks) in items.iter().enumerate() {
                    let marker = first.map_or("•".to_owned(), |first| format!("{}.", first + index as u64));
                    let marker = typography.plain(&marker, typography.body().colored(typography.theme.colors.accent));
                    let mut slices =
                        self.indented(blocks, (marker.width() + 0.5).max(1.1) * self.size, figures, typography)?;
                    if let Some(slice) = slices.first_mut() {
                        slice.space_before /= 2.0;
                        slice.items.splice(0..0, marker.at(Point::new(0.0, self.baseline()), self.size, Align::Start));
                    }
                    all.extend(slices);
                }
                Ok(all)
            }
            Block::Quote(blocks) => {
                let mut slices = self.indented(blocks, self.size, figures, typography)?;
                let pen = Stroke::sharp(typography.theme.colors.trim, 0.4);
                slices.iter_mut().for_each(|slice| {
                    slice.items.push(Item::stroke(polyline([(0.2, 0.0), (0.2, slice.height)]), pen.clone()))
                });
                Ok(slices)
            }
            Block::Table(rows) => self.table(rows, figures, typography),
            Block::Rule => {
                let items = vec![flourish(
                    Point::new(self.width / 2.0, self.size / 2.0),
                    self.width / 2.0,
                    0.8 * self.size,
                    typography.theme,
                )];
                Ok(vec![Slice { height: self.size, items, ..Slice::default() }])
            }
        }
    }

    fn indented(
        self,
        blocks: &[Block],
        by: f64,
        figures: &Figures,
        typography: &Typography<'_>,
    ) -> Result<Vec<Slice>, TooWide> {
        let slices = Self { width: self.width - by, ..self }.slices(blocks, figures, typography)?;
        Ok(slices
            .into_iter()
            .map(|slice| Slice { items: vec![Item::moved(Affine::translate((by, 0.0)), slice.items)], ..slice })
            .collect())
    }

    fn figure(self, name: &str, figures: &Figures) -> Option<Slice> {
        let figure = figures.get(name)?;
        let gap = self.spacing * self.size;
        let width = figure.bounds.width().min(self.width);
        let height = figure.bounds.height() * width / figure.bounds.width();
        let place = fitted(figure.bounds, Rect::new(0.0, gap, self.width, gap + height));
        Some(Slice {
            height: height + 2.0 * gap,
            items: vec![Item::Use(figure.clone(), mapping(figure.bounds, place))],
            // What follows is most likely its caption.
            keeps_next: true,
            ..Slice::default()
        })
    }

    pub fn spans(self, inlines: &[Inline], base: Style, typography: &Typography<'_>) -> Spans {
        let mut spans = Spans::new();
        for (index, inline) in inlines.iter().enumerate() {
            let Inline::Text(text, marks) = inline else { continue };
            let color = if self.has_rubrics && spans.is_empty() && marks.is_bold {
                typography.theme.colors.accent
            } else {
                base.color
            };
            let text = if spans.is_empty() { text.trim_start() } else { text };
            spans.extend((!text.is_empty()).then(|| {
                (
                    bound_to_numbers(text, &typography.language.vocabulary.square),
                    Style {
                        color,
                        is_bold: base.is_bold || marks.is_bold,
                        is_italic: base.is_italic != marks.is_italic,
                        ..base
                    },
                )
            }));
            // On paper a link can only be followed by reading it.
            let goes_on = matches!(inlines.get(index + 1), Some(Inline::Text(_, next)) if next.link == marks.link);
            spans.extend(
                marks
                    .link
                    .as_ref()
                    .filter(|address| !goes_on && !address.ends_with(text))
                    .map(|address| (format!(" ({address})"), base)),
            );
        }
        spans
    }

    /// Words are hyphenated only where one is too long for a line.
    pub fn wrapped(
        self,
        spans: Spans,
        align: Align,
        typography: &Typography<'_>,
    ) -> Result<(Rc<Paragraph>, Vec<Line>), TooWide> {
        let attempt = |may_hyphenate| {
            let paragraph = typography.paragraph(spans.clone(), may_hyphenate);
            let lines = if align == Align::Center {
                paragraph.balance(self.width / self.size)
            } else {
                paragraph.wrap_without_runt(self.width / self.size)
            };
            Some((paragraph, lines?))
        };
        attempt(false).or_else(|| attempt(true)).ok_or_else(|| {
            let words = spans.iter().flat_map(|(text, _)| text.split(' '));
            TooWide(words.max_by_key(|word| word.len()).unwrap_or_default().to_owned())
        })
    }

    fn baseline(self) -> f64 {
        self.size * (self.leading / 2.0 + 0.3)
    }

    /// A paragraph's first two lines stay together, and so do its last two.
    pub fn lines(self, spans: Spans, align: Align, typography: &Typography<'_>) -> Result<Vec<Slice>, TooWide> {
        if spans.is_empty() {
            return Ok(Vec::new());
        }
        let (paragraph, lines) = self.wrapped(spans, align, typography)?;
        let origin = |line: usize| {
            Point::new(paragraph.aligned(align, lines[line].width * self.size, 0.0..self.width), self.baseline())
        };
        let drawn =
            if self.is_trial { vec![Vec::new(); lines.len()] } else { paragraph.draw(&lines, self.size, origin) };
        let slice = |(index, items): (usize, Vec<Item>)| {
            let keeps_next = index + 1 < lines.len() && (index == 0 || index + 2 == lines.len());
            Slice { height: self.leading * self.size, space_before: 0.0, keeps_next, items }
        };
        Ok(drawn.into_iter().enumerate().map(slice).collect())
    }
}

/// With no break between a word for a square and its number.
fn bound_to_numbers(text: &str, words: &[String]) -> String {
    let mut bound = String::new();
    let mut parts = text.split(' ').peekable();
    while let Some(word) = parts.next() {
        bound.push_str(word);
        let is_bound =
            |next: &str| next.starts_with(|c: char| c.is_ascii_digit()) && words.contains(&word.to_lowercase());
        bound.extend(parts.peek().map(|next| if is_bound(next) { '\u{a0}' } else { ' ' }));
    }
    bound
}
