//! Divides the rules into bands, each of which runs in two columns or across the whole page.

use kurbo::{Point, Rect};

use super::GUTTER;
use super::fit::TIGHTEST;
use crate::geometry::POINT;
use crate::rulebook::document::text_of;
use crate::rulebook::{Block, Inline};
use crate::sheet::decor::{display_spans, display_title, fleurons, flourish, header};
use crate::sheet::flow::{Flow, Slice, TooWide};
use crate::sheet::{Figures, Typography};
use crate::text::Align;

/// The most italic paragraphs after the title that count as its subtitles.
const MAX_SUBTITLES: usize = 2;
/// The share of the width that the title fills, if its size allows.
const TITLE_WIDTH_SHARE: f64 = 0.9;
const TITLE_LEADING: f64 = 1.12;
const MIN_TITLE_POINTS: f64 = 18.0;
const MAX_TITLE_POINTS: f64 = 34.0;
/// Tighter text has a smaller title: at most its leading times the slope, less the offset, in points.
const TITLE_POINTS_SLOPE: f64 = 100.0;
const TITLE_POINTS_OFFSET: f64 = 92.0;

/// The height of the flourish under the title, and the distance down to its middle, in millimetres.
const FLOURISH_HEIGHT: f64 = 4.0;
const FLOURISH_Y: f64 = 2.8;
/// The flourish takes this much of the page at the tightest leading, in millimetres, and more for each em beyond that.
const FLOURISH_ROOM: f64 = 5.2;
const FLOURISH_ROOM_PER_EM: f64 = 9.0;

pub struct Band {
    pub slices: Vec<Slice>,
    /// Whether it runs across the whole page. If not, it runs in two columns.
    pub is_wide: bool,
}

/// Sets the blocks in bands. `wide` is the flow across the whole page.
pub fn bands(
    mut blocks: &[Block],
    wide: Flow,
    is_single_column: bool,
    figures: &Figures,
    typography: &Typography<'_>,
) -> Result<Vec<Band>, TooWide> {
    let column = if is_single_column { wide } else { Flow { width: (wide.width - GUTTER) / 2.0, ..wide } };
    let text_band = |blocks: &[Block]| -> Result<Band, TooWide> {
        Ok(Band { slices: column.slices(blocks, figures, typography)?, is_wide: is_single_column })
    };
    // A table of short cells stays in its column.
    let is_wide_table =
        |block: &Block| matches!(block, Block::Table(rows) if !column.fits_unwrapped(rows, figures, typography));

    let mut bands = Vec::new();
    if let [Block::Heading(1, title), rest @ ..] = blocks {
        let subtitles: Vec<_> = rest.iter().take(MAX_SUBTITLES).map_while(as_subtitle).collect();
        bands.push(title_band(&text_of(title), &subtitles, wide, typography)?);
        blocks = &rest[subtitles.len()..];
    }
    while let Some(table) = blocks.iter().position(is_wide_table) {
        // The headings just before the table go with it, and so does a paragraph just after it, which is its note.
        let is_lead_in = |block: &&Block| matches!(block, Block::Heading(..) | Block::Rule);
        let start = table - blocks[..table].iter().rev().take_while(is_lead_in).count();
        let has_note = matches!(blocks.get(table + 1), Some(Block::Paragraph(_)));
        let end = if has_note { table + 2 } else { table + 1 };
        bands.push(text_band(&blocks[..start])?);
        bands.push(Band { slices: wide.slices(&blocks[start..end], figures, typography)?, is_wide: true });
        blocks = &blocks[end..];
    }
    bands.push(text_band(blocks)?);
    Ok(bands)
}

/// Returns a block's text if it is a paragraph that is all in italics.
fn as_subtitle(block: &Block) -> Option<&[Inline]> {
    let is_italic = |inline: &Inline| matches!(inline, Inline::Text(_, marks) if marks.is_italic);
    match block {
        Block::Paragraph(inlines) if inlines.iter().all(is_italic) => Some(inlines),
        _ => None,
    }
}

/// Sets the title, its subtitles and the flourish under them.
fn title_band(title: &str, subtitles: &[&[Inline]], wide: Flow, typography: &Typography<'_>) -> Result<Band, TooWide> {
    let ems = typography.paragraph(display_spans(title, typography.theme), false).width();
    let max_points = (TITLE_POINTS_SLOPE * wide.leading - TITLE_POINTS_OFFSET).min(MAX_TITLE_POINTS);
    let size = (TITLE_WIDTH_SHARE * wide.width / ems).clamp(MIN_TITLE_POINTS * POINT, max_points * POINT);
    let mut slices = display_title(title, Flow { size, leading: TITLE_LEADING, ..wide }, typography)?;
    if let ([line], false) = (&mut slices[..], wide.is_trial) {
        let room = Rect::new(0.0, line.height - TITLE_LEADING * size, wide.width, line.height);
        line.items.extend(header(room, ems * size, typography.theme));
        line.items.extend(fleurons(room, ems * size, typography));
    }
    for subtitle in subtitles {
        slices.extend(wide.body_lines(subtitle, Align::Center, typography)?);
    }
    let center = Point::new(wide.width / 2.0, FLOURISH_Y);
    slices.push(Slice {
        height: FLOURISH_ROOM + FLOURISH_ROOM_PER_EM * (wide.leading - TIGHTEST.leading),
        items: Vec::from_iter(
            (!wide.is_trial).then(|| flourish(center, wide.width / 2.0, FLOURISH_HEIGHT, typography.theme)),
        ),
        ..Slice::default()
    });
    Ok(Band { slices, is_wide: true })
}
