//! A sky and a sea made of lines, as in an engraving.

use std::sync::Arc;

use kurbo::{Affine, BezPath, Point, Rect, Vec2};

use super::constellations::Chart;
use super::sea::{self, Waves};
use super::{Scenery, sky};
use crate::geometry::{circle, polyline};
use crate::scene::{Item, Stroke, Symbol};
use crate::theme::{Colors, Theme};

/// On a small sheet the sky's lines shrink no further than this, so that they still print.
const MIN_SCALE: f64 = 0.7;
const SKY_LINE_WIDTH: f64 = 0.13;
/// The distance between the sky's lines at the top of the sheet.
const SKY_LINE_SPACING: f64 = 1.05;
/// How much that distance grows on the way down to the horizon.
const SKY_LINE_SPREAD: f64 = 1.9;
/// The strip above the horizon that has no lines.
const HORIZON_GAP: f64 = 3.0;
/// The radius of the blank ring behind an ornament, as a share of the ornament's disc.
const RING_SHARE: f64 = 0.95;
/// The width of those rings' outlines, and of the constellations' lines.
const OUTLINE_WIDTH: f64 = 0.25;
/// The width of the blank strip that hides the sky's lines behind a constellation.
const CONSTELLATION_BLANK_WIDTH: f64 = 8.5;
/// The width of the blank outline round each of its stars.
const STAR_BLANK_WIDTH: f64 = 0.7;

pub fn draw(scenery: &Scenery<'_>, chart: Option<&Chart>, theme: &Theme) -> Vec<Item> {
    let (sky, colors, scale) = (scenery.sky(theme), &theme.colors, scenery.scale.max(MIN_SCALE));
    let mut items = vec![
        Item::fill(scenery.outline(), colors.paper),
        Item::stroke(sky_lines(sky, scale), Stroke::sharp(colors.ink, SKY_LINE_WIDTH * scale)),
    ];
    for ornament in scenery.ornaments.iter().filter(|disc| disc.center.y < sky.y1) {
        let ring = circle(ornament.center, RING_SHARE * ornament.radius);
        items.push(Item::outlined(ring, colors.paper, Stroke::round(colors.ink, OUTLINE_WIDTH * scale)));
    }
    match chart {
        Some(chart) => items.extend(constellations(chart, scale, colors)),
        None => items.extend(sky::clouds(scenery, theme, cloud(colors))),
    }
    items.extend(waves(scenery, theme));
    items
}

/// Draws horizontal lines that lie further apart toward the horizon.
fn sky_lines(sky: Rect, scale: f64) -> BezPath {
    let mut lines = BezPath::new();
    let mut y = sky.y0;
    while y < sky.y1 - HORIZON_GAP * scale {
        lines.extend(polyline([(sky.x0, y), (sky.x1, y)]));
        y += scale * (SKY_LINE_SPACING + SKY_LINE_SPREAD * (y - sky.y0) / sky.height());
    }
    lines
}

fn constellations(chart: &Chart, scale: f64, colors: &Colors) -> [Item; 4] {
    [
        Item::stroke(chart.lines(), Stroke::round(colors.paper, CONSTELLATION_BLANK_WIDTH * scale)),
        Item::stroke(chart.lines(), Stroke::round(colors.ink, OUTLINE_WIDTH * scale)),
        Item::stroke(chart.stars(), Stroke::round(colors.paper, STAR_BLANK_WIDTH * scale)),
        Item::fill(chart.stars(), colors.ink),
    ]
}

/// Draws a cloud in the coordinates of [`sky::cloud_outline`], shaded by three lines that shorten as they rise.
fn cloud(colors: &Colors) -> Vec<Item> {
    let lowest_line = [Point::new(-6.0, -0.9), Point::new(6.5, -0.9)];
    let mut shading = BezPath::new();
    for line in 0..3 {
        shading.extend(polyline(lowest_line.map(|end| end + f64::from(line) * Vec2::new(-end.x / 5.0, -0.9))));
    }
    vec![
        Item::outlined(sky::cloud_outline(), colors.paper, Stroke::round(colors.ink, 0.32)),
        Item::stroke(shading, Stroke::round(colors.ink, 0.14)),
    ]
}

/// Draws the sea in lines.
pub fn waves(scenery: &Scenery<'_>, theme: &Theme) -> Vec<Item> {
    let symbol = painted_row(Waves::new(scenery), &theme.colors);
    sea::rows(scenery, theme).into_iter().map(|row| Item::Use(symbol.clone(), row.transform)).collect()
}

/// Paints one row in the coordinates of [`Waves`]: the crests, and two thinner copies below them.
fn painted_row(waves: Waves, colors: &Colors) -> Arc<Symbol> {
    let mut items = vec![Item::fill(waves.water, colors.paper)];
    for (y, width) in [(0.0, 0.34), (1.1, 0.15), (2.2, 0.12)] {
        items.push(Item::stroke(Affine::translate((0.0, y)) * &waves.crests, Stroke::round(colors.ink, width)));
    }
    Symbol::new("waves", waves.bounds, items)
}
