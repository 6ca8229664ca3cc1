//! The rules sheet: a title, two columns of text, and tables across the page.

use kurbo::{Affine, Point, Rect};

use super::decor::{flourish, frame, frame_width, title_spans};
use super::flow::{self, Flow, Slice, TooWide};
use super::origins::Origins;
use super::{Figures, Typography, credit};
use crate::design::Print;
use crate::diagnostic::{Code, Findings};
use crate::game::Text;
use crate::geometry::{Orientation, POINT, Paper, rounded};
use crate::rulebook::document::text_of;
use crate::rulebook::{Block, Inline};
use crate::scene::{Item, Page};
use crate::text::Align;

const GUTTER: f64 = 7.0;
/// Narrower text runs in one column.
const NARROWEST_DOUBLE: f64 = 150.0;
/// The frame is lighter than a board's.
const FRAME_SCALE: f64 = 0.8;
const SIZE: f64 = 11.0 * POINT;
/// For one column: sizes of type, each with its place in [`SETTINGS`], the best first.
const ALONE: [(f64, usize); 6] = [(14.0, 1), (13.0, 1), (12.0, 1), (11.0, 1), (11.0, 2), (11.0, 3)];
/// The characters that a lone column has room for. A ragged line holds a few fewer.
const LONGEST_LINE: f64 = 73.0;
/// Leading and spacing, from airy to tight. The first that gives the fewest pages is taken.
const SETTINGS: [(f64, f64); 6] = [(1.38, 0.7), (1.32, 0.55), (1.27, 0.45), (1.22, 0.38), (1.18, 0.32), (1.15, 0.26)];

/// What runs in two columns, or across both.
struct Band {
    slices: Vec<Slice>,
    is_wide: bool,
    /// A table's head, which is repeated on each further page.
    head: Option<Slice>,
}

pub fn pages(
    blocks: &[Block],
    figures: &Figures,
    credit: &Text,
    print: &Print,
    origins: Origins<'_>,
    typography: &Typography<'_>,
    findings: &mut Findings,
) -> Vec<Page> {
    let size = print.desk().size(Orientation::Portrait);
    // On a larger paper the type is larger too, so that lines keep their length.
    let scale = (size.width / Paper::LETTER.short).max(1.0);
    let outer = (size / scale).to_rect().inset(-print.margin / scale);
    let inside = outer.inset(-frame_width(typography.theme, FRAME_SCALE));
    let text = inside.inset(-(17.0 - inside.x0).max(5.0));
    let text = Rect { y0: inside.y0 + 4.5, y1: inside.y1 - 6.0, ..text };
    let longest_line = LONGEST_LINE * character_width(blocks, typography);
    let set = |area: Rect, size: f64, (leading, spacing): (f64, f64), is_trial| {
        let flow = Flow { width: area.width(), size, leading, spacing, has_rubrics: false, is_trial };
        bands(blocks, flow, figures, typography).map(|bands| paginate(bands, area))
    };
    let fewest = set(text, SIZE, SETTINGS[SETTINGS.len() - 1], true).map_or(0, |pages| pages.len());
    let setting =
        SETTINGS.into_iter().find(|&setting| set(text, SIZE, setting, true).is_ok_and(|pages| pages.len() <= fewest));
    // Two columns save paper, but their lines are short. Where one takes no more pages it is used, in larger type if that fits.
    let column = |size: f64| {
        let width = text.width().min(NARROWEST_DOUBLE - 1.0).min(longest_line * size);
        Rect::from_center_size(text.center(), (width, text.height() - if size > SIZE { 8.0 } else { 0.0 }))
    };
    let fits_alone = |&(points, setting): &(f64, usize)| {
        let size = points * POINT;
        set(column(size), size, SETTINGS[setting], true).is_ok_and(|pages| pages.len() <= fewest)
    };
    let may_stand_alone = setting == Some(SETTINGS[0]) && ALONE.last().is_some_and(fits_alone);
    let contents = match may_stand_alone.then(|| ALONE.into_iter().find(fits_alone)).flatten() {
        Some((points, setting)) => set(column(points * POINT), points * POINT, SETTINGS[setting], false),
        None => set(text, SIZE, setting.unwrap_or(SETTINGS[1]), false),
    };
    let contents = contents.unwrap_or_else(|TooWide(word)| {
        let span = origins.find(&word);
        findings.add(
            Code::TextOverflow,
            &span,
            format!("`{word}` is wider than its column on the rules sheet"),
            "break it with a space, or give its table fewer columns",
        );
        Vec::new()
    });

    let count = contents.len();
    let page = |(index, content): (usize, Vec<Item>)| {
        let ground = Item::fill(rounded(outer, 0.0), typography.theme.colors.paper.lighter(0.45));
        let mut items = vec![
            Item::named("frame", None, [vec![ground], frame(outer, typography.theme, FRAME_SCALE)].concat()),
            Item::named("rules", None, content),
        ];
        items.extend(typography.page_number(index + 1, count, Point::new(text.x1, inside.y1 - 2.0)));
        items.extend(credit::draw(credit, outer, text.y1, typography, findings));
        Page::new(size, if scale > 1.0 { vec![Item::moved(Affine::scale(scale), items)] } else { items })
    };
    contents.into_iter().enumerate().map(page).collect()
}

/// The mean of the plain paragraphs, in ems, but never so little that a column would be a sliver.
fn character_width(blocks: &[Block], typography: &Typography<'_>) -> f64 {
    let flow = Flow { width: 0.0, size: SIZE, leading: 1.0, spacing: 0.0, has_rubrics: false, is_trial: true };
    let (mut ems, mut characters) = (0.0, 0);
    for block in blocks {
        if let Block::Paragraph(inlines) = block
            && let [Inline::Text(text, _)] = &inlines[..]
        {
            ems += typography.paragraph(flow.spans(inlines, typography.body(), typography), false).width();
            characters += text.chars().count();
        }
    }
    (ems / characters.max(1) as f64).max(0.4)
}

fn bands(
    mut blocks: &[Block],
    wide: Flow,
    figures: &Figures,
    typography: &Typography<'_>,
) -> Result<Vec<Band>, TooWide> {
    let is_single = wide.width < NARROWEST_DOUBLE;
    let narrow = if is_single { wide } else { Flow { width: (wide.width - GUTTER) / 2.0, ..wide } };
    let mut bands = Vec::new();
    if let [Block::Heading(1, title), rest @ ..] = blocks {
        let is_italic = |inline: &Inline| matches!(inline, Inline::Text(_, marks) if marks.is_italic);
        let lines = rest
            .iter()
            .take(2)
            .take_while(|block| matches!(block, Block::Paragraph(inlines) if inlines.iter().all(is_italic)))
            .count();
        bands.push(Band {
            slices: header(&text_of(title), &rest[..lines], wide, typography)?,
            is_wide: true,
            head: None,
        });
        blocks = &rest[lines..];
    }
    while !blocks.is_empty() {
        let table = blocks
            .iter()
            .position(|block| needs_both_columns(block, narrow, figures, typography))
            .unwrap_or(blocks.len());
        let has_heading = table < blocks.len() && matches!(blocks[..table].last(), Some(Block::Heading(..)));
        let first = table - usize::from(has_heading);
        // A paragraph straight after a table is its note.
        let end =
            (table + 1 + usize::from(matches!(blocks.get(table + 1), Some(Block::Paragraph(_))))).min(blocks.len());
        bands.push(Band {
            slices: narrow.slices(&blocks[..first], figures, typography)?,
            is_wide: is_single,
            head: None,
        });
        let slices = wide.slices(&blocks[first..end], figures, typography)?;
        let head = slices.get(wide.slices(&blocks[first..table], figures, typography)?.len()).cloned();
        bands.push(Band { slices, is_wide: true, head });
        blocks = &blocks[end..];
    }
    Ok(bands)
}

/// A table of short cells stays in its column.
fn needs_both_columns(block: &Block, narrow: Flow, figures: &Figures, typography: &Typography<'_>) -> bool {
    matches!(block, Block::Table(rows) if !narrow.holds_unbroken(rows, figures, typography))
}

fn header(title: &str, lines: &[Block], wide: Flow, typography: &Typography<'_>) -> Result<Vec<Slice>, TooWide> {
    let spans = title_spans(title, typography.theme);
    let width = typography.paragraph(spans.clone(), false).width();
    let size = (0.9 * wide.width / width).clamp(18.0 * POINT, (100.0 * wide.leading - 92.0).min(34.0) * POINT);
    let mut slices = Flow { size, leading: 1.12, ..wide }.lines(spans, Align::Center, typography)?;
    for line in lines {
        let Block::Paragraph(inlines) = line else { continue };
        slices.extend(wide.lines(wide.spans(inlines, typography.body(), typography), Align::Center, typography)?);
    }
    let items = vec![flourish(Point::new(wide.width / 2.0, 2.8), 0.5 * wide.width, 4.0, typography.theme)];
    slices.push(Slice { height: 5.2 + 9.0 * (wide.leading - 1.15), items, ..Slice::default() });
    Ok(slices)
}

fn paginate(bands: Vec<Band>, text: Rect) -> Vec<Vec<Item>> {
    let (mut pages, mut page, mut y) = (Vec::new(), Vec::new(), text.y0);
    let second_column = text.center().x + GUTTER / 2.0;
    for Band { mut slices, is_wide, head } in bands {
        while let Some(first) = slices.first() {
            y += if page.is_empty() { 0.0 } else { first.space_before };
            let room = text.y1 - y;
            // At the top of a page something must be taken, even if it parts what should keep together.
            let fill =
                |slices: &[Slice]| flow::filled(slices, room).max(usize::from(page.is_empty() && !slices.is_empty()));
            let (left, right) = match flow::balanced(&slices) {
                _ if is_wide => (fill(&slices), 0),
                (left, taller) if taller <= room => (left, slices.len() - left),
                _ => (fill(&slices), if fill(&slices) == 0 { 0 } else { fill(&slices[fill(&slices)..]) }),
            };
            let top = y;
            for (count, x) in [(left, text.x0), (right, second_column)] {
                y = y.max(top + flow::height(&slices[..count]));
                page.extend(flow::stacked(slices.drain(..count), Point::new(x, top)));
            }
            if !slices.is_empty() {
                pages.push(std::mem::take(&mut page));
                y = text.y0;
                if let Some(head) = head.as_ref().filter(|_| left > 0 && slices[0].space_before == 0.0) {
                    page.extend(flow::stacked([head.clone()], text.origin()));
                    y += head.height;
                }
            }
        }
    }
    pages.push(page);
    pages
}
