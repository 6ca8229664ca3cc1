//! What stands above a puzzle: a small title, the user's texts, and any emblems beside them.

use kurbo::{Point, Rect};

use crate::diagnostic::{Code, Findings};
use crate::game::{Game, Text};
use crate::geometry::POINT;
use crate::rulebook::Block;
use crate::scene::Item;
use crate::sheet::decor::title_spans;
use crate::sheet::flow::{self, Flow, Slice};
use crate::sheet::panel::Emblem;
use crate::sheet::{Figures, Typography};
use crate::text::Align;

/// The sizes of type on a Letter sheet. A title that needs several lines is set smaller.
const TITLE_SIZES: [f64; 3] = [26.0 * POINT, 21.0 * POINT, 17.0 * POINT];
const TEXT_SIZE: f64 = 12.0 * POINT;
const MIN_TEXT_SIZE: f64 = 10.0 * POINT;
const TITLE_LEADING: f64 = 1.15;
const TEXT_LEADING: f64 = 1.25;
/// The space between paragraphs, and the longest line, in ems.
const SPACING: f64 = 0.3;
const LONGEST_LINE: f64 = 38.0;
/// An emblem's height in millimetres on a Letter sheet, and the greatest share of the width that it takes.
const EMBLEM_HEIGHT: f64 = 26.0;
const MAX_EMBLEM_SHARE: f64 = 0.2;
/// The header takes at most this share of the height.
const MAX_SHARE: f64 = 0.45;

pub struct Header<'a> {
    pub game: &'a Game,
    pub emblems: &'a [Emblem],
    pub blocks: &'a [Block],
    pub figures: &'a Figures,
    /// The size of the sheet, where Letter is 1.
    pub scale: f64,
}

impl Header<'_> {
    /// Draws the header at the top of `area`, and returns the part that it takes.
    pub fn draw(&self, area: Rect, typography: &Typography<'_>, findings: &mut Findings) -> (Item, Rect) {
        let mut items = Vec::new();
        let (mut height, mut indent) = (0.0f64, 0.0f64);
        for (index, emblem) in self.emblems.iter().enumerate() {
            let width = (EMBLEM_HEIGHT * self.scale * emblem.aspect()).min(MAX_EMBLEM_SHARE * area.width());
            let left = if index == 0 { area.x0 } else { area.x1 - width };
            let place = Rect::from_origin_size((left, area.y0), (width, width / emblem.aspect()));
            items.extend(emblem.draw(place, typography, findings));
            (height, indent) = (height.max(place.height()), indent.max(width + TEXT_SIZE));
        }
        let size = (TEXT_SIZE * self.scale).max(MIN_TEXT_SIZE);
        let width = (area.width() - 2.0 * indent).min(LONGEST_LINE * size);
        match self.text(width, size, typography).filter(|slices| flow::height(slices) <= MAX_SHARE * area.height()) {
            Some(slices) => {
                height = height.max(flow::height(&slices));
                items.extend(flow::stacked(slices, Point::new(area.center().x - width / 2.0, area.y0)));
            }
            None => self.report_overflow(findings),
        }
        (Item::named("center", None, items), Rect { y1: area.y0 + height, ..area })
    }

    fn text(&self, width: f64, size: f64, typography: &Typography<'_>) -> Option<Vec<Slice>> {
        let (theme, game) = (typography.theme, self.game);
        let title = |size: f64| {
            Flow::new(width, size * self.scale, TITLE_LEADING)
                .lines(title_spans(&game.title, theme), Align::Center, typography)
                .ok()
        };
        let in_one_line = TITLE_SIZES.into_iter().filter_map(title).find(|lines| lines.len() == 1);
        let mut slices = in_one_line.or_else(|| title(TITLE_SIZES[2]))?;
        let flow = Flow { spacing: SPACING, accents_lead_in: true, ..Flow::new(width, size, TEXT_LEADING) };
        let italic = |text: &Option<Text>, color| {
            let spans = text.iter().map(|text| (text.trim().to_owned(), typography.body().italic().colored(color)));
            flow.lines(spans.collect(), Align::Center, typography).ok()
        };
        let blocks = flow.centered(self.blocks, self.figures, typography).ok()?;
        for mut part in
            [italic(&game.subtitle, theme.colors.ink)?, blocks, italic(&game.dedication, theme.colors.accent)?]
        {
            if let Some(first) = part.first_mut() {
                first.space_before = SPACING * size;
            }
            slices.extend(part);
        }
        Some(slices)
    }

    fn report_overflow(&self, findings: &mut Findings) {
        let game = self.game;
        let texts = [&game.subtitle, &game.dedication, &game.intro, &game.center_text].into_iter().flatten();
        let longest = texts.chain(game.rules.iter().map(|rule| &rule.text)).max_by_key(|text| text.len());
        let blame = longest.filter(|text| text.len() > game.title.len()).unwrap_or(&game.title);
        let help = "shorten it, or use a larger paper; a puzzle has no rules sheet";
        findings.add(Code::TextOverflow, &blame.span, "this text does not fit above the puzzle", help);
    }
}
