//! The board, with each square coloured by how often a piece lands on it.

use kurbo::{Affine, Point, Rect, Size};

use super::axis::{AXIS_HEIGHT, LABEL_DESCENT, LABEL_SIZE, format_number, round_step, ticks};
use crate::game::Race;
use crate::geometry::{fitted, mapping, rounded};
use crate::odds::Odds;
use crate::scene::{Color, Item, Paint, Stroke};
use crate::sheet::Placed;
use crate::sheet::typography::{HALF_DIGIT_HEIGHT, Typography};
use crate::text::{Align, Role, Style};

/// The colour scale. It grows darker all the way, so that it reads in grey too.
const HEAT: [(f64, Color); 4] = [
    (0.0, Color::hex(0xfffbea)),
    (0.35, Color::hex(0xfbcb6b)),
    (0.7, Color::hex(0xdd6238)),
    (1.0, Color::hex(0x6d1437)),
];
const OUTLINE_COLOR: Color = Color::hex(0x555555);
const OUTLINE_WIDTH: f64 = 0.15;

/// The size of a square's number and its greatest width, as shares of the square's width.
const NUMBER_SIZE_SHARE: f64 = 0.4;
const NUMBER_WIDTH_SHARE: f64 = 0.9;
const MAX_NUMBER_SIZE: f64 = 4.5;

const LEGEND: Size = Size::new(90.0, 3.5);
/// How far the middle of the legend lies above the bottom of the chart.
const LEGEND_RISE: f64 = 7.0;
const MAX_LEGEND_STEPS: f64 = 5.0;
/// The legend's step is chosen for at least this many landings, so that it is never zero.
const MIN_LANDINGS: f64 = 1e-3;

/// Returns the colour for a share from 0 to 1.
pub fn heat(share: f64) -> Color {
    let upper = (1..HEAT.len()).find(|&stop| share <= HEAT[stop].0).unwrap_or(HEAT.len() - 1);
    let ((from, low), (to, high)) = (HEAT[upper - 1], HEAT[upper]);
    low.mix(high, ((share - from) / (to - from)).clamp(0.0, 1.0))
}

pub fn draw(race: &Race, squares: &[Placed], odds: &Odds, area: Rect, typography: &Typography<'_>) -> Vec<Item> {
    let bounds = squares.iter().map(|square| square.outline.bounds()).reduce(|a, b| a.union(b)).unwrap_or(area);
    let transform = mapping(bounds, fitted(bounds, Rect { y1: area.y1 - AXIS_HEIGHT, ..area }));
    let most_landings = odds.landings.iter().copied().fold(0.0, f64::max);
    let step = round_step(most_landings.max(MIN_LANDINGS) / MAX_LEGEND_STEPS);
    let scale_end = (most_landings.max(step) / step - 1e-9).ceil() * step;

    let mut items = Vec::new();
    for (number, placed) in race.all_squares().zip(squares) {
        let color = heat(odds.landings[usize::from(number)] / scale_end);
        let name = race.number(number);
        let label = match &race.face(number).label {
            Some(label) => label.trim().to_owned(),
            None if number == 0 => typography.language.label("start", &[]),
            None => name.clone(),
        };
        items.push(Item::named(format!("square-{name}"), None, square(placed, transform, color, &label, typography)));
    }
    items.extend(legend(area, step, scale_end, typography));
    items
}

fn square(placed: &Placed, transform: Affine, color: Color, label: &str, typography: &Typography<'_>) -> Vec<Item> {
    let outline = Stroke::round(OUTLINE_COLOR, OUTLINE_WIDTH);
    let mut items = vec![Item::outlined(transform * placed.outline.path(), color, outline)];
    let ink = if color.contrast(Color::BLACK) > color.contrast(Color::WHITE) { Color::BLACK } else { Color::WHITE };
    let [scale, ..] = transform.as_coeffs();
    let width = 2.0 * scale * placed.outline.clearance(placed.center);
    let size = (NUMBER_SIZE_SHARE * width).min(MAX_NUMBER_SIZE);
    let anchor = transform * placed.center + (0.0, HALF_DIGIT_HEIGHT * size);
    let style = Style::new(Role::Number, ink);
    items.extend(typography.line(label, style, anchor, NUMBER_WIDTH_SHARE * width, size, Align::Center));
    items
}

/// Draws the colour scale, with a number at every `step` up to `scale_end`.
fn legend(area: Rect, step: f64, scale_end: f64, typography: &Typography<'_>) -> Vec<Item> {
    let bar = Rect::from_center_size((area.center().x, area.y1 - LEGEND_RISE), LEGEND);
    let gradient = Paint::linear(bar.origin(), Point::new(bar.x1, bar.y0), &HEAT);
    let mut items = vec![Item::outlined(rounded(bar, 0.0), gradient, Stroke::sharp(OUTLINE_COLOR, OUTLINE_WIDTH))];
    for value in ticks(step, (scale_end / step).round() as u32) {
        let label = typography.plain(&format_number(value, typography.language), typography.body());
        let anchor = Point::new(bar.x0 + bar.width() * value / scale_end, area.y1 - LABEL_DESCENT);
        items.extend(label.at(anchor, LABEL_SIZE, Align::Center));
    }
    items
}
