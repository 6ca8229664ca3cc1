//! Sets a panel's text: title, subtitle, flourish, short rules and dedication, from top to bottom.

use kurbo::{Affine, Point, Rect, Size};

use super::PanelContent;
use super::arrange::Arrangement;
use crate::game::{Game, Text};
use crate::rulebook::Block;
use crate::scene::Item;
use crate::sheet::decor::{display_title, flourish};
use crate::sheet::flow::{self, Flow, Slice};
use crate::sheet::typography::SMALLEST_TEXT;
use crate::sheet::{Figures, Typography};
use crate::text::Align;

/// The distance between the title's baselines, in ems.
const TITLE_LEADING: f64 = 1.04;

/// The size of the subtitle, as a share of the title's. It is never smaller than the rules.
const SUBTITLE_SIZE: f64 = 0.34;
/// The distance between the baselines of the subtitle and of the dedication, in ems.
const SUBTITLE_LEADING: f64 = 1.2;
/// The gap between the rules and the dedication, as a share of the subtitle's size.
const DEDICATION_GAP: f64 = 0.35;

/// The flourish's height as a share of the title's size, and its width as a share of the text's.
const FLOURISH_HEIGHT: f64 = 0.3;
const FLOURISH_WIDTH: f64 = 0.7;
/// The room that the flourish takes, and how far down that room its middle lies, as multiples of its height.
const FLOURISH_ROOM: f64 = 1.5;
const FLOURISH_MIDDLE: f64 = 0.7;

/// The rules run in two columns where a line would be longer than this many ems.
const LONGEST_LINE: f64 = 30.0;
/// Up to this many paragraphs are centred, in one column.
const FEW_PARAGRAPHS: usize = 4;
/// The distances between the rules' baselines, their paragraphs and their columns, in ems.
const RULES_LEADING: f64 = 1.16;
const RULES_SPACING: f64 = 0.28;
const GUTTER: f64 = 1.3;

/// Spare height is divided into this many portions. Each gap between the parts gets one, and the margins the rest.
const SPARE_PORTIONS: f64 = 5.0;
/// The largest such gap, as a share of the title's size.
const LARGEST_GAP: f64 = 0.45;
/// To find how wide the text is, its rectangle is narrowed in steps of this share, at most this many times.
const NARROWING: f64 = 0.03;
const MOST_NARROWINGS: u32 = 20;

/// All of a panel's text but the rules.
#[derive(Default)]
struct Headings {
    /// The title and the subtitle.
    above: Vec<Slice>,
    flourish: Option<Slice>,
    /// The dedication.
    below: Vec<Slice>,
}

impl Headings {
    fn height(&self) -> f64 {
        flow::height(&self.above) + flow::height(self.flourish.as_slice()) + flow::height(&self.below)
    }
}

/// A panel's text, with its top left corner at the origin.
pub struct DrawnText {
    pub size: Size,
    items: Vec<Item>,
}

impl DrawnText {
    pub fn at(self, corner: Point) -> Item {
        Item::moved(Affine::translate(corner.to_vec2()), self.items)
    }
}

/// Draws the text no wider than it needs to be, with some of the spare height between its parts.
pub fn draw(arrangement: Arrangement<'_>, content: &PanelContent<'_>, typography: &Typography<'_>) -> DrawnText {
    let arrangement = narrowed(arrangement, content, typography);
    let rect = arrangement.rect;
    let headings = headings(arrangement, false, content.game, typography).unwrap_or_default();
    let rules = arrangement
        .rules
        .and_then(|rules| columns(rules.blocks, rect.width(), rules.size, false, content.figures, typography));
    let spare = rect.height() - headings.height() - flow::height(rules.as_slice());
    let gap = (spare / SPARE_PORTIONS).min(LARGEST_GAP * arrangement.title.size);
    let mut slices = headings.above;
    for mut part in [Vec::from_iter(headings.flourish), Vec::from_iter(rules), headings.below] {
        if let Some(first) = part.first_mut() {
            first.space_before = gap;
        }
        slices.extend(part);
    }
    DrawnText { size: Size::new(rect.width(), flow::height(&slices)), items: flow::stacked(slices, Point::ZERO) }
}

/// Narrows the arrangement's rectangle for as long as the text needs no further line.
fn narrowed<'a>(
    arrangement: Arrangement<'a>,
    content: &PanelContent<'_>,
    typography: &Typography<'_>,
) -> Arrangement<'a> {
    let heights = |Arrangement { rect, rules, .. }: Arrangement<'_>| {
        let rules =
            rules.map(|rules| rules_height(rules.blocks, rect.width(), rules.size, content.figures, typography));
        (headings_height(Arrangement { rect, ..arrangement }, content.game, typography), rules)
    };
    let narrower = |steps: u32| {
        let rect = arrangement.rect;
        Arrangement { rect: Rect { x1: rect.x1 - NARROWING * f64::from(steps) * rect.width(), ..rect }, ..arrangement }
    };
    let full = heights(arrangement);
    (1..=MOST_NARROWINGS).map(narrower).take_while(|&narrower| heights(narrower) == full).last().unwrap_or(arrangement)
}

/// Measures the rules. It gives `None` if a word is wider than its column.
pub fn rules_height(
    blocks: &[Block],
    width: f64,
    size: f64,
    figures: &Figures,
    typography: &Typography<'_>,
) -> Option<f64> {
    columns(blocks, width, size, true, figures, typography).map(|slice| slice.height)
}

/// Measures all but the rules. It gives `None` if a word is too wide.
pub fn headings_height(arrangement: Arrangement<'_>, game: &Game, typography: &Typography<'_>) -> Option<f64> {
    headings(arrangement, true, game, typography).map(|headings| headings.height())
}

/// Counts the lines of the title. It gives `None` if a word is too wide even when it is broken.
pub fn title_lines(title: &str, width: f64, size: f64, typography: &Typography<'_>) -> Option<usize> {
    let flow = Flow { is_trial: true, ..Flow::new(width, size, TITLE_LEADING) };
    Some(display_title(title, flow, typography).ok()?.len())
}

/// Sets the rules in one or two columns, as a single slice. A trial only measures, and draws nothing.
fn columns(
    blocks: &[Block],
    width: f64,
    size: f64,
    is_trial: bool,
    figures: &Figures,
    typography: &Typography<'_>,
) -> Option<Slice> {
    let is_short = blocks.len() <= FEW_PARAGRAPHS;
    let has_two_columns = width > LONGEST_LINE * size && !is_short;
    let gutter = GUTTER * size;
    let width = if has_two_columns { (width - gutter) / 2.0 } else { width };
    let flow = Flow {
        width,
        size,
        leading: RULES_LEADING,
        spacing: RULES_SPACING,
        accents_lead_in: true,
        has_captions: false,
        is_trial,
    };
    let slices =
        if is_short { flow.centered(blocks, figures, typography) } else { flow.slices(blocks, figures, typography) };
    let mut left = slices.ok()?;
    let (count, height) = if has_two_columns { flow::balanced(&left) } else { (left.len(), flow::height(&left)) };
    let right = left.split_off(count);
    let items = [flow::stacked(left, Point::ZERO), flow::stacked(right, Point::new(width + gutter, 0.0))].concat();
    Some(Slice { height, items, ..Slice::default() })
}

/// Sets what stands above and below the rules. A trial only measures, and draws nothing.
fn headings(
    arrangement: Arrangement<'_>,
    is_trial: bool,
    game: &Game,
    typography: &Typography<'_>,
) -> Option<Headings> {
    let (theme, width, title_size) = (typography.theme, arrangement.rect.width(), arrangement.title.size);
    let flow = Flow { is_trial, ..Flow::new(width, title_size, TITLE_LEADING) };
    let mut above = display_title(&game.title, flow, typography).ok()?;

    let italic_lines = |text: &Option<Text>, size: f64, color| {
        let Some(text) = text else { return Some(Vec::new()) };
        let spans = vec![(text.trim().to_owned(), typography.body().italic().colored(color))];
        Flow { size, leading: SUBTITLE_LEADING, ..flow }.lines(spans, Align::Center, typography).ok()
    };
    let rules_size = arrangement.rules.map(|rules| rules.size);
    let subtitle_size = (SUBTITLE_SIZE * title_size).max(rules_size.unwrap_or(SMALLEST_TEXT));
    above.extend(italic_lines(&game.subtitle, subtitle_size, theme.colors.ink)?);
    let mut below = italic_lines(&game.dedication, rules_size.unwrap_or(subtitle_size), theme.colors.accent)?;

    let (has_rules, has_dedication) = (arrangement.rules.is_some(), !below.is_empty());
    let mut divider = None;
    if has_rules || has_dedication {
        let height = FLOURISH_HEIGHT * title_size;
        let mut slice = Slice { height: FLOURISH_ROOM * height, ..Slice::default() };
        if !is_trial {
            let middle = Point::new(width / 2.0, FLOURISH_MIDDLE * height);
            slice.items.push(flourish(middle, FLOURISH_WIDTH * width, height, theme));
        }
        divider = Some(slice);
    }
    if has_rules && has_dedication {
        below.insert(0, Slice { height: DEDICATION_GAP * subtitle_size, ..Slice::default() });
    }
    Some(Headings { above, flourish: divider, below })
}
