//! Sets Markdown's blocks: paragraphs, headings, lists, quotes and dividers.

use std::rc::Rc;

use kurbo::{Affine, Point};

use super::{Flow, Slice, TooWide};
use crate::geometry::polyline;
use crate::rulebook::{Block, Inline};
use crate::scene::{Item, Stroke};
use crate::sheet::decor::{flourish, heading_style};
use crate::sheet::{Figures, Typography};
use crate::text::Align;

/// The size of a heading of the first or second level, as a multiple of the text's.
const MAJOR_HEADING_SCALE: f64 = 1.2;
/// The space above a heading, as a multiple of the space between paragraphs.
const SPACE_ABOVE_HEADING: f64 = 2.0;

// These are in ems.
const SPACE_BELOW_HEADING: f64 = 0.1;
const LIST_MARKER_GAP: f64 = 0.5;
const MIN_LIST_INDENT: f64 = 1.1;
const DIVIDER_HEIGHT: f64 = 0.8;

/// The width of the bar beside a quote, in millimetres.
const QUOTE_BAR_WIDTH: f64 = 0.4;

type Slices = Result<Vec<Slice>, TooWide>;

impl Flow {
    /// Sets blocks one after another.
    pub fn slices(self, blocks: &[Block], figures: &Figures, typography: &Typography<'_>) -> Slices {
        let mut all = Vec::new();
        let mut follows_heading = false;
        for (index, block) in blocks.iter().enumerate() {
            let mut slices = self.block(block, figures, typography)?;
            if let Some(last) = slices.last_mut() {
                last.keeps_next |= match (block, blocks.get(index + 1)) {
                    (Block::Rule, _) => follows_heading,
                    (Block::Paragraph(this), Some(Block::Paragraph(next))) => is_explained_by(this, next),
                    _ => false,
                };
            }
            if let Some(first) = slices.first_mut() {
                first.space_before = if follows_heading {
                    SPACE_BELOW_HEADING * self.size
                } else {
                    first.space_before.max(self.spacing * self.size)
                };
                follows_heading = matches!(block, Block::Heading(..));
            }
            all.extend(slices);
        }
        Ok(all)
    }

    /// Sets blocks as [`Self::slices`] does, but centres them if they are all paragraphs without pictures.
    pub fn centered(self, blocks: &[Block], figures: &Figures, typography: &Typography<'_>) -> Slices {
        let mut all = Vec::new();
        for block in blocks {
            let inlines = match block {
                Block::Paragraph(inlines) if inlines.iter().all(is_text) => inlines,
                _ => return self.slices(blocks, figures, typography),
            };
            let mut slices = self.body_lines(inlines, Align::Center, typography)?;
            if let Some(first) = slices.first_mut() {
                first.space_before = self.spacing * self.size;
            }
            all.extend(slices);
        }
        Ok(all)
    }

    /// Sets text in the body style.
    pub fn body_lines(self, inlines: &[Inline], align: Align, typography: &Typography<'_>) -> Slices {
        self.lines(self.spans(inlines, typography.body(), typography), align, typography)
    }

    fn block(self, block: &Block, figures: &Figures, typography: &Typography<'_>) -> Slices {
        match block {
            Block::Paragraph(inlines) => self.paragraph(inlines, figures, typography),
            Block::Heading(level, inlines) => {
                let scale = if *level <= 2 { MAJOR_HEADING_SCALE } else { 1.0 };
                self.heading(inlines, scale, typography)
            }
            Block::List(first_number, items) => self.list(*first_number, items, figures, typography),
            Block::Quote(blocks) => self.quote(blocks, figures, typography),
            Block::Table(rows) => self.table(rows, figures, typography),
            Block::Rule => Ok(vec![self.divider(typography)]),
        }
    }

    /// Sets a paragraph. Each picture in it stands on a line of its own.
    fn paragraph(self, inlines: &[Inline], figures: &Figures, typography: &Typography<'_>) -> Slices {
        let mut slices = Vec::new();
        let mut runs = inlines.chunk_by(|a, b| is_text(a) && is_text(b)).filter(|run| !is_blank(run)).peekable();
        while let Some(run) = runs.next() {
            let mut set = match run {
                [Inline::Picture(picture)] => self.figure(picture, figures, typography),
                text => self.body_lines(text, Align::Start, typography)?,
            };
            if let (Some(last), Some(next)) = (set.last_mut(), runs.peek()) {
                last.keeps_next |= is_explained_by(run, next);
            }
            slices.extend(set);
        }
        Ok(slices)
    }

    fn heading(self, inlines: &[Inline], scale: f64, typography: &Typography<'_>) -> Slices {
        let spans = self.spans(inlines, heading_style(typography.theme), typography);
        let mut slices = Self { size: self.size * scale, ..self }.lines(spans, Align::Start, typography)?;
        for slice in &mut slices {
            slice.keeps_next = true;
        }
        if let Some(first) = slices.first_mut() {
            first.space_before = SPACE_ABOVE_HEADING * self.spacing * self.size;
        }
        Ok(slices)
    }

    /// Sets a list. It has bullets if there is no `first_number`.
    fn list(
        self,
        first_number: Option<u64>,
        items: &[Vec<Block>],
        figures: &Figures,
        typography: &Typography<'_>,
    ) -> Slices {
        let mut all = Vec::new();
        for (index, blocks) in items.iter().enumerate() {
            let marker = first_number.map_or("•".to_owned(), |first| format!("{}.", first + index as u64));
            let marker = typography.plain(&marker, typography.body().colored(typography.theme.colors.accent));
            let indent = (marker.width() + LIST_MARKER_GAP).max(MIN_LIST_INDENT) * self.size;
            let mut slices = self.indented(blocks, indent, figures, typography)?;
            if let Some(first) = slices.first_mut() {
                // Items lie closer together than paragraphs.
                first.space_before /= 2.0;
                if !self.is_trial {
                    first.items.splice(0..0, marker.at(Point::new(0.0, self.baseline()), self.size, Align::Start));
                }
            }
            all.extend(slices);
        }
        Ok(all)
    }

    /// Sets a quote, indented by one em and with a bar on its left.
    fn quote(self, blocks: &[Block], figures: &Figures, typography: &Typography<'_>) -> Slices {
        let mut slices = self.indented(blocks, self.size, figures, typography)?;
        let x = QUOTE_BAR_WIDTH / 2.0;
        for slice in &mut slices {
            let pen = Stroke::sharp(typography.theme.colors.trim, QUOTE_BAR_WIDTH);
            slice.items.push(Item::stroke(polyline([(x, 0.0), (x, slice.height)]), pen));
        }
        Ok(slices)
    }

    /// Draws the theme's flourish across the middle half of the column.
    fn divider(self, typography: &Typography<'_>) -> Slice {
        let center = Point::new(self.width / 2.0, self.size / 2.0);
        let item = flourish(center, self.width / 2.0, DIVIDER_HEIGHT * self.size, typography.theme);
        Slice { height: self.size, items: vec![item], ..Slice::default() }
    }

    fn indented(self, blocks: &[Block], indent: f64, figures: &Figures, typography: &Typography<'_>) -> Slices {
        let slices = Self { width: self.width - indent, ..self }.slices(blocks, figures, typography)?;
        let shift = Affine::translate((indent, 0.0));
        let moved = |slice: Slice| Slice { items: vec![Item::moved(shift, slice.items)], ..slice };
        let with_header = |slice: Slice| {
            let header = slice.header.as_deref().map(|header| Rc::new(moved(header.clone())));
            Slice { header, ..moved(slice) }
        };
        Ok(slices.into_iter().map(with_header).collect())
    }
}

/// Reports whether `before` ends in a picture without a caption and `after` begins with text, which may explain it.
fn is_explained_by(before: &[Inline], after: &[Inline]) -> bool {
    matches!(before.last(), Some(Inline::Picture(picture)) if picture.caption.is_empty())
        && after.first().is_some_and(is_text)
}

fn is_blank(inlines: &[Inline]) -> bool {
    inlines.iter().all(|inline| matches!(inline, Inline::Text(text, _) if text.trim().is_empty()))
}

fn is_text(inline: &Inline) -> bool {
    matches!(inline, Inline::Text(..))
}
