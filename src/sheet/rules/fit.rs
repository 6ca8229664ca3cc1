//! Chooses the columns, size and spacing that are easiest to read without taking an extra page.

use kurbo::Rect;

use super::GUTTER;
use super::bands::bands;
use super::paginate::paginate;
use crate::geometry::POINT;
use crate::rulebook::{Block, Inline};
use crate::scene::Item;
use crate::sheet::flow::{Flow, TooWide};
use crate::sheet::{Figures, Typography};

/// How tightly text is set, in ems.
#[derive(Clone, Copy, PartialEq)]
pub struct Density {
    pub leading: f64,
    /// The space between paragraphs.
    spacing: f64,
}

const AIRY: Density = Density { leading: 1.38, spacing: 0.7 };
const RELAXED: Density = Density { leading: 1.32, spacing: 0.55 };
const MEDIUM: Density = Density { leading: 1.27, spacing: 0.45 };
const COMPACT: Density = Density { leading: 1.22, spacing: 0.38 };
const TIGHT: Density = Density { leading: 1.18, spacing: 0.32 };
pub const TIGHTEST: Density = Density { leading: 1.15, spacing: 0.26 };
/// The densities to try across the whole page, the best first.
const DENSITIES: [Density; 6] = [AIRY, RELAXED, MEDIUM, COMPACT, TIGHT, TIGHTEST];

const BODY_SIZE: f64 = 11.0 * POINT;
/// The sizes and densities to try in a single column, the best first.
const SINGLE_COLUMNS: [(f64, Density); 7] = [
    (14.0 * POINT, RELAXED),
    (13.0 * POINT, RELAXED),
    (12.0 * POINT, RELAXED),
    (BODY_SIZE, RELAXED),
    (BODY_SIZE, MEDIUM),
    (BODY_SIZE, COMPACT),
    (BODY_SIZE, TIGHT),
];
/// The characters that a single column has room for. A ragged line holds a few fewer.
const LINE_CHARACTERS: f64 = 73.0;
/// The most characters in any line of a single column.
const MAX_LINE_CHARACTERS: usize = 75;
/// A column with a longer line is narrowed by this many ems at a time, and at most this often.
const NARROWING: f64 = 0.4;
const MAX_NARROWINGS: usize = 12;
/// A character counts as at least this wide, in ems, so that the column is never very narrow.
const MIN_CHARACTER_WIDTH: f64 = 0.4;
/// The greatest width of a single column, in millimetres.
const MAX_SINGLE_COLUMN_WIDTH: f64 = 149.0;
/// Two columns must each have room for this many characters. A wide font or wide margins may leave them less.
const MIN_COLUMN_CHARACTERS: f64 = 43.0;
/// The height that larger type gives up for wider margins above and below, in millimetres.
const LARGE_TYPE_MARGINS: f64 = 8.0;

/// One way to set the rules.
#[derive(Clone, Copy)]
struct Candidate {
    area: Rect,
    size: f64,
    density: Density,
    is_single_column: bool,
}

impl Candidate {
    fn flow(self) -> Flow {
        Flow { spacing: self.density.spacing, ..Flow::new(self.area.width(), self.size, self.density.leading) }
    }
}

/// Sets the rules within `area`, and returns the items on each page. A trial finds the same faults, but draws no text.
pub fn set(
    blocks: &[Block],
    area: Rect,
    is_trial: bool,
    figures: &Figures,
    typography: &Typography<'_>,
) -> Result<Vec<Vec<Item>>, TooWide> {
    let best = choose(blocks, area, figures, typography);
    if is_trial && let [Block::Heading(1, _), ..] = blocks {
        // Only drawing the title shows whether its initial can be illuminated, and so how it is set.
        bands(&blocks[..1], best.flow(), best.is_single_column, figures, typography)?;
    }
    Ok(paginate(
        bands(blocks, Flow { is_trial, ..best.flow() }, best.is_single_column, figures, typography)?,
        best.area,
    ))
}

fn choose(blocks: &[Block], area: Rect, figures: &Figures, typography: &Typography<'_>) -> Candidate {
    let character_ems = character_width(blocks, typography);
    let line_ems = LINE_CHARACTERS * character_ems;
    let single_column = |(size, density): (f64, Density)| {
        let width = area.width().min(MAX_SINGLE_COLUMN_WIDTH).min(line_ems * size);
        let height = if size > BODY_SIZE { area.height() - LARGE_TYPE_MARGINS } else { area.height() };
        let area = Rect::from_center_size(area.center(), (width, height));
        narrowed(Candidate { area, size, density, is_single_column: true }, blocks, figures, typography)
    };
    let holds_two = (area.width() - GUTTER) / 2.0 >= MIN_COLUMN_CHARACTERS * character_ems * BODY_SIZE;
    let full_width = |density| {
        if holds_two {
            Candidate { area, size: BODY_SIZE, density, is_single_column: false }
        } else {
            single_column((BODY_SIZE, density))
        }
    };
    let page_count = |candidate: &Candidate| {
        let bands =
            bands(blocks, Flow { is_trial: true, ..candidate.flow() }, candidate.is_single_column, figures, typography)
                .ok()?;
        Some(paginate(bands, candidate.area).len())
    };
    let fewest = page_count(&full_width(TIGHTEST)).unwrap_or(0);
    let fits = |candidate: &Candidate| page_count(candidate).is_some_and(|count| count <= fewest);

    let best = DENSITIES.into_iter().map(full_width).find(fits).unwrap_or_else(|| full_width(RELAXED));
    // Two columns save paper, but their lines are short. With room to spare, prefer one that takes no more pages.
    let [larger @ .., smallest] = SINGLE_COLUMNS;
    if best.density == AIRY
        && let Some(smallest) = Some(single_column(smallest)).filter(fits)
    {
        return larger.into_iter().map(single_column).find(fits).unwrap_or(smallest);
    }
    best
}

/// Narrows a single column until none of its lines has too many characters.
fn narrowed(mut column: Candidate, blocks: &[Block], figures: &Figures, typography: &Typography<'_>) -> Candidate {
    for _ in 0..MAX_NARROWINGS {
        let flow = Flow { is_trial: true, ..column.flow() };
        let Ok(slices) = flow.slices(blocks, figures, typography) else { break };
        if slices.iter().all(|slice| slice.characters <= MAX_LINE_CHARACTERS) {
            break;
        }
        column.area = column.area.inflate(-NARROWING * column.size / 2.0, 0.0);
    }
    column
}

/// Measures the mean width of a character in the paragraphs that have only one style, in ems.
fn character_width(blocks: &[Block], typography: &Typography<'_>) -> f64 {
    // Only the flow's styling is used, so its width and leading do not matter.
    let flow = Flow::new(0.0, BODY_SIZE, 1.0);
    let (mut ems, mut characters) = (0.0, 0);
    for block in blocks {
        if let Block::Paragraph(inlines) = block
            && let [Inline::Text(text, _)] = &inlines[..]
        {
            ems += typography.paragraph(flow.spans(inlines, typography.body(), typography), false).width();
            characters += text.chars().count();
        }
    }
    (ems / characters.max(1) as f64).max(MIN_CHARACTER_WIDTH)
}
