//! The odds as a picture: the board as a heat map, beside a chart of game lengths.

use kurbo::{Point, Rect, Size};

use super::decor::heading_style;
use super::origins::Origins;
use super::{Placed, Typography, titled};
use crate::design::Design;
use crate::diagnostic::Findings;
use crate::game::{Race, Text};
use crate::geometry::{POINT, fitted, mapping, polyline, rounded};
use crate::language::Templates;
use crate::odds::Odds;
use crate::scene::{Color, Item, Page, Paint, Sheet, SheetKind, Stroke};
use crate::text::{Align, Role, Style};

const SIZE: Size = Size::new(297.0, 160.0);
const LABEL: f64 = 9.0 * POINT;
/// It grows darker all the way, so that it reads in grey too.
const HEAT: [(f64, Color); 4] = [
    (0.0, Color::hex(0xfffbea)),
    (0.35, Color::hex(0xfbcb6b)),
    (0.7, Color::hex(0xdd6238)),
    (1.0, Color::hex(0x6d1437)),
];
const MOST_BARS: f64 = 50.0;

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
    titled(SheetKind::Odds, vec![page], title, &templates.language)
}

fn page(title: &str, race: &Race, squares: &[Placed], odds: &Odds, typography: &Typography<'_>) -> Page {
    let heading = heading_style(typography.theme);
    let title =
        typography.language.label("odds_title", &[("title", title.trim()), ("players", &odds.win.len().to_string())]);
    let mut items =
        typography.line(&title, heading, Point::new(10.0, 16.0), SIZE.width - 20.0, 20.0 * POINT, Align::Start);
    let (left, right) = (Rect::new(10.0, 32.0, 180.0, 152.0), Rect::new(190.0, 32.0, 287.0, 152.0));
    for (label, room) in [("odds_landings", left), ("odds_lengths", right)] {
        let text = typography.language.label(label, &[]);
        items.extend(typography.line(
            &text,
            typography.body().bold(),
            Point::new(room.x0, 27.0),
            room.width(),
            11.0 * POINT,
            Align::Start,
        ));
    }
    items.push(Item::named("landings", None, heat_map(race, squares, odds, left, typography)));
    items.push(Item::named("lengths", None, chart(odds, right, typography)));
    Page::new(SIZE, items)
}

fn heat(share: f64) -> Color {
    let [(from, low), (to, high)] =
        HEAT.windows(2).find(|pair| share <= pair[1].0).map_or([HEAT[2], HEAT[3]], |pair| [pair[0], pair[1]]);
    low.mix(high, ((share - from) / (to - from)).clamp(0.0, 1.0))
}

/// 1, 2 or 5 times a power of ten, and no less than `least`.
fn round_step(least: f64) -> f64 {
    let power = libm::pow(10.0, libm::floor(libm::log10(least)));
    [1.0, 2.0, 5.0].into_iter().map(|factor| factor * power).find(|&step| step >= least).unwrap_or(10.0 * power)
}

fn number(value: f64, typography: &Typography<'_>) -> String {
    let rounded = (value * 1e4).round() / 1e4;
    let digits = if rounded >= 1e6 { format!("{rounded:e}") } else { rounded.to_string() };
    digits.replace('.', &typography.language.label("decimal_mark", &[]))
}

fn heat_map(race: &Race, squares: &[Placed], odds: &Odds, room: Rect, typography: &Typography<'_>) -> Vec<Item> {
    let bounds = squares.iter().map(|square| square.outline.bounds()).reduce(|a, b| a.union(b)).unwrap_or(room);
    let place = mapping(bounds, fitted(bounds, Rect { y1: room.y1 - 13.0, ..room }));
    let step = round_step(odds.landings.iter().copied().fold(1e-3, f64::max) / 5.0);
    let most = (odds.landings.iter().copied().fold(step, f64::max) / step - 1e-9).ceil() * step;
    let mut items = Vec::new();
    for (square, placed) in race.squares().zip(squares) {
        let ground = heat(odds.landings[usize::from(square)] / most);
        let mut parts =
            vec![Item::outlined(place * placed.outline.path(), ground, Stroke::round(Color::hex(0x555555), 0.15))];
        let ink =
            if ground.contrast(Color::BLACK) > ground.contrast(Color::WHITE) { Color::BLACK } else { Color::WHITE };
        let width = 2.0 * place.as_coeffs()[0] * placed.outline.clearance(placed.center);
        let (label, size) = (
            if square == 0 { typography.language.label("start", &[]) } else { square.to_string() },
            (0.4 * width).min(4.5),
        );
        parts.extend(typography.line(
            &label,
            Style::new(Role::Number, ink),
            place * placed.center + (0.0, 0.33 * size),
            0.9 * width,
            size,
            Align::Center,
        ));
        items.push(Item::named(format!("square-{square}"), None, parts));
    }
    let bar = Rect::from_center_size((room.center().x, room.y1 - 7.0), (90.0, 3.5));
    items.push(Item::outlined(
        rounded(bar, 0.0),
        Paint::linear(bar.origin(), Point::new(bar.x1, bar.y0), &HEAT),
        Stroke::sharp(Color::hex(0x555555), 0.15),
    ));
    for value in (0..=(most / step).round() as u32).map(|tick| f64::from(tick) * step) {
        let at = Point::new(bar.x0 + bar.width() * value / most, room.y1 - 1.0);
        items.extend(typography.plain(&number(value, typography), typography.body()).at(at, LABEL, Align::Center));
    }
    items
}

fn chart(odds: &Odds, room: Rect, typography: &Typography<'_>) -> Vec<Item> {
    let (lengths, colors) = (&odds.lengths, &typography.theme.colors);
    let Some(longest) = lengths.percentile(0.99) else { return Vec::new() };
    let area = Rect::new(room.x0 + 11.0, room.y0 + 10.0, room.x1 - 3.0, room.y1 - 13.0);
    // Each bar has as many turns of each seat.
    let players = odds.win.len() as f64;
    let width = (longest as f64 / MOST_BARS / players).ceil() * players;
    let shares: Vec<_> = (0..(longest as f64 / width).ceil() as u32)
        .map(|bar| 100.0 * lengths.share(f64::from(bar) * width, f64::from(bar + 1) * width))
        .collect();
    let (span, rise) = (width * shares.len() as f64, round_step(shares.iter().copied().fold(0.1, f64::max) / 6.0));
    let top = (shares.iter().copied().fold(rise, f64::max) / rise).ceil() * rise;
    let (x, y) =
        (|turns: f64| area.x0 + area.width() * turns / span, |share: f64| area.y1 - area.height() * share / top);

    let mut items = Vec::new();
    for share in (0..=(top / rise).round() as u32).map(|tick| f64::from(tick) * rise) {
        items.push(Item::stroke(
            polyline([(area.x0, y(share)), (area.x1, y(share))]),
            Stroke::sharp(Color::hex(0xcccccc), 0.15),
        ));
        let label = typography.plain(&(number(share, typography) + "%"), typography.body());
        items.extend(label.at(Point::new(area.x0 - 1.5, y(share) + 0.33 * LABEL), LABEL, Align::End));
    }
    let bar = |(index, &share): (usize, &f64)| {
        rounded(Rect::new(x(index as f64 * width) + 0.1, y(share), x((index + 1) as f64 * width) - 0.1, area.y1), 0.0)
    };
    items.push(Item::fill(shares.iter().enumerate().flat_map(bar).collect(), heat(0.6)));
    let stride = round_step((span / 7.0).max(1.0));
    for turns in (0..=(span / stride) as u32).map(|tick| f64::from(tick) * stride) {
        items.push(Item::stroke(
            polyline([(x(turns), area.y1), (x(turns), area.y1 + 1.2)]),
            Stroke::sharp(colors.ink, 0.2),
        ));
        items.extend(typography.plain(&number(turns, typography), typography.body()).at(
            Point::new(x(turns), area.y1 + 5.0),
            LABEL,
            Align::Center,
        ));
    }
    for (label, share, height) in [("odds_median", 0.5, 7.5), ("odds_p90", 0.9, 3.0)] {
        let turns = lengths.percentile(share).unwrap_or(0);
        let at = Point::new(x(turns as f64), area.y0 - height);
        items.push(Item::stroke(
            polyline([at, Point::new(at.x, area.y1)]),
            Stroke::sharp(colors.ink, 0.25).dashed(&[1.2, 0.8]),
        ));
        let text = typography
            .plain(&typography.language.label(label, &[("turns", &turns.to_string())]), typography.body().italic());
        let left = (at.x - 1.0).min(room.x1 - text.width() * LABEL);
        items.extend(text.at(Point::new(left, at.y - 1.0), LABEL, Align::Start));
    }
    let axis = typography.language.label("odds_turns", &[]);
    items.extend(typography.line(
        &axis,
        typography.body().italic(),
        Point::new(area.center().x, room.y1 - 1.0),
        area.width(),
        LABEL,
        Align::Center,
    ));
    items
}
