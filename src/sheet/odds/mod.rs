//! The odds as a picture: the board as a heat map, beside a histogram of game lengths.
//!
//! Lengths in this folder are in millimetres.

mod axis;
mod heat_map;
mod histogram;

use kurbo::{Point, Rect, Size};

use self::axis::{LABEL_SIZE, format_number};
use super::decor::heading_style;
use super::origins::Origins;
use super::{Placed, Typography, titled};
use crate::design::Design;
use crate::diagnostic::Findings;
use crate::game::{Race, Text};
use crate::geometry::POINT;
use crate::language::{Language, Templates};
use crate::odds::Odds;
use crate::picture::GreyCopier;
use crate::scene::{Item, Page, Sheet, SheetKind};
use crate::text::Align;

const PAGE: Size = Size::new(297.0, 160.0);
const MARGIN: f64 = 10.0;
const HEAT_MAP_AREA: Rect = Rect::new(MARGIN, 32.0, 180.0, 152.0);
const HISTOGRAM_AREA: Rect = Rect::new(190.0, 32.0, PAGE.width - MARGIN, 152.0);
const TITLE_BASELINE: f64 = 16.0;
const TITLE_SIZE: f64 = 20.0 * POINT;
const HEADING_BASELINE: f64 = 27.0;
const HEADING_SIZE: f64 = 11.0 * POINT;
/// Each line at the foot makes the page so much taller.
const NOTE_HEIGHT: f64 = 5.0;

/// Draws the odds of a race whose board has been composed. It reads no files and needs no pictures.
pub fn odds_sheet(
    title: &Text,
    race: &Race,
    squares: &[Placed],
    odds: &Odds,
    design: &Design,
    templates: &Templates,
    findings: &mut Findings,
) -> Sheet {
    let typography = Typography::new(design, &templates.language);
    let page = page(title, race, squares, odds, &typography);
    let origins = Origins { printed: std::slice::from_ref(title), design, templates };
    origins.report_missing(typography.missing_characters(), findings);
    let mut sheet = titled(SheetKind::Odds, vec![page], title, &templates.language);
    if design.theme.colors.is_black_ink {
        GreyCopier::default().sheet(&mut sheet);
    }
    sheet
}

fn page(title: &str, race: &Race, squares: &[Placed], odds: &Odds, typography: &Typography<'_>) -> Page {
    let language = typography.language;
    let title = language.label("odds_title", &[("title", title.trim()), ("players", &odds.win.len().to_string())]);
    let (style, anchor) = (heading_style(typography.theme), Point::new(MARGIN, TITLE_BASELINE));
    let mut items = typography.line(&title, style, anchor, PAGE.width - 2.0 * MARGIN, TITLE_SIZE, Align::Start);
    for (label, area) in [("odds_landings", HEAT_MAP_AREA), ("odds_lengths", HISTOGRAM_AREA)] {
        let (heading, anchor) = (language.label(label, &[]), Point::new(area.x0, HEADING_BASELINE));
        items.extend(typography.line(
            &heading,
            typography.body().bold(),
            anchor,
            area.width(),
            HEADING_SIZE,
            Align::Start,
        ));
    }
    items.push(Item::named("landings", None, heat_map::draw(race, squares, odds, HEAT_MAP_AREA, typography)));
    items.push(Item::named("lengths", None, histogram::draw(odds, HISTOGRAM_AREA, typography)));
    let mut size = PAGE;
    for note in notes(race, odds, language) {
        let (anchor, width) = (Point::new(MARGIN, size.height - NOTE_HEIGHT / 2.0), PAGE.width - 2.0 * MARGIN);
        items.extend(typography.line(&note, typography.body(), anchor, width, LABEL_SIZE, Align::Start));
        size.height += NOTE_HEIGHT;
    }
    Page::new(size, items)
}

/// Gives the lines at the foot: how often each branch is taken, and the counters at the end.
fn notes(race: &Race, odds: &Odds, language: &Language) -> Vec<String> {
    let tenths = |value: f64| format_number((10.0 * value).round() / 10.0, language);
    let branches = race.branches.iter().zip(&odds.branches).filter_map(|(branch, &share)| {
        Some(
            language
                .label("odds_branch", &[("first", &race.number(branch.first)), ("percent", &tenths(100.0 * share?))]),
        )
    });
    let counters = odds.counters.iter().map(|means| {
        let means: Vec<_> = means.held.iter().copied().map(tenths).collect();
        language.label("odds_counters", &[("means", &means.join(" / "))])
    });
    branches.chain(counters).collect()
}
