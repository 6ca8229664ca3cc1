//! Skies: starry, sunny and engraved.

use kurbo::{Affine, BezPath, Point, Rect, Vec2};

use super::constellations::{Chart, chart};
use super::{Scenery, polyline, star};
use crate::geometry::{Disc, circle, rounded};
use crate::scene::{Color, Item, Paint, Stroke, Symbol};
use crate::theme::{Corner, Theme};

/// Below this many millimetres to the radian, the stars of a constellation run together.
const SMALLEST_CHART: f64 = 24.0;

fn above_ground(scenery: &Scenery<'_>, theme: &Theme) -> Rect {
    Rect { y1: scenery.horizon(theme), ..scenery.art }
}

fn gradient(scenery: &Scenery<'_>, theme: &Theme) -> Item {
    let (sky, colors) = (above_ground(scenery, theme), &theme.colors);
    let stops = [(0.0, colors.backdrop), (0.55, colors.backdrop.mix(colors.horizon, 0.35)), (1.0, colors.horizon)];
    Item::fill(rounded(scenery.art, 0.0), Paint::linear(sky.origin(), Point::new(sky.x0, sky.y1 + 1.0), &stops))
}

/// In the larger of the upper corners that has no ornament.
fn constellations(scenery: &Scenery<'_>, theme: &Theme) -> Option<Chart> {
    let free = scenery.free.iter().filter(|(corner, _)| corner.is_top() && theme.backdrop.has_constellations);
    let (corner, _): (&Corner, _) = free.max_by(|a, b| a.1.radius.total_cmp(&b.1.radius))?;
    Some(chart(scenery.clearing, *corner, 3.4 * scenery.scale))
        .filter(|chart| chart.scale >= SMALLEST_CHART * scenery.scale)
}

fn chart_stars(chart: &Chart) -> BezPath {
    let unit = chart.scale / 60.0;
    let shape = |(index, &(center, magnitude)): (usize, &(Point, f64))| match index {
        0 => star(center, 3.9 * unit, 8, 0.34),
        _ => star(center, (2.5 - 0.3 * magnitude) * unit, 6, 0.44),
    };
    chart.stars.iter().enumerate().flat_map(shape).collect()
}

pub fn night(scenery: &Scenery<'_>, theme: &Theme) -> Vec<Item> {
    let (colors, unit) = (&theme.colors, scenery.scale);
    let chart = constellations(scenery, theme);
    let (mut bright, mut faint) = (BezPath::new(), BezPath::new());
    for (point, kind) in scenery.strewn(above_ground(scenery, theme), 6.2, theme) {
        let from_chart = chart
            .iter()
            .flat_map(|chart| &chart.stars)
            .map(|(star, _)| star.distance(point))
            .fold(f64::INFINITY, f64::min);
        match kind {
            _ if from_chart < 4.5 * unit => {}
            0.55.. if from_chart > 15.0 * unit => {
                bright.extend(star(point, (0.2 + 1.25 * kind * kind) * unit, if kind > 0.85 { 6 } else { 4 }, 0.4))
            }
            _ => faint.extend(star(point, (0.3 + 0.3 * kind) * unit, 4, 0.5)),
        }
    }
    let gold = colors.trim.lighter(0.15);
    let mut items =
        vec![gradient(scenery, theme), Item::fill(faint, gold.mix(colors.horizon, 0.3)), Item::fill(bright, gold)];
    if let Some(chart) = chart {
        let lines = Item::stroke(chart.lines.clone(), Stroke::round(gold.mix(colors.backdrop, 0.1), 0.3 * unit));
        let halo = Item::stroke(circle(chart.stars[0].0, chart.scale / 21.0), Stroke::round(gold, 0.18 * unit));
        items.push(Item::named(
            "constellations",
            None,
            vec![lines, halo, Item::fill(chart_stars(&chart), gold.lighter(0.35))],
        ));
    }
    items
}

/// About 22 wide, standing on the origin.
fn cloud() -> BezPath {
    let mut path = BezPath::new();
    path.move_to((-7.5, 0.0));
    path.curve_to((-11.5, 0.0), (-11.0, -5.4), (-6.6, -4.6));
    path.curve_to((-6.6, -8.4), (-2.6, -8.6), (-1.8, -6.8));
    path.curve_to((0.0, -11.6), (6.6, -9.8), (5.8, -5.0));
    path.curve_to((10.6, -6.0), (11.4, 0.0), (7.4, 0.0));
    path.close_path();
    path
}

/// Clouds where there is room for one to be seen whole, or nearly.
fn clouds(scenery: &Scenery<'_>, theme: &Theme, cloud: Vec<Item>) -> Vec<Item> {
    let symbol = Symbol::new("cloud", Rect::new(-13.0, -13.0, 13.0, 2.0), cloud);
    let mut placed: Vec<Disc> = scenery.taken.to_vec();
    let mut items = Vec::new();
    let sky = above_ground(scenery, theme);
    for (point, kind) in scenery.strewn(Rect { y1: sky.y1 - 22.0 * scenery.scale, ..sky }, 9.0, theme) {
        let disc = Disc { center: point, radius: (8.0 + 6.0 * kind) * scenery.scale };
        if scenery.clearing.clearance(point) > 0.45 * disc.radius
            && placed.iter().all(|other| other.center.distance(point) > 1.05 * (other.radius + disc.radius))
        {
            let size = disc.radius / 11.0;
            let transform =
                Affine::new([if kind < 0.5 { size } else { -size }, 0.0, 0.0, size, point.x, point.y + 4.0 * size]);
            items.push(Item::Use(symbol.clone(), transform));
            placed.push(disc);
        }
    }
    items
}

pub fn day(scenery: &Scenery<'_>, theme: &Theme) -> Vec<Item> {
    [vec![gradient(scenery, theme)], clouds(scenery, theme, vec![Item::fill(cloud(), Color::WHITE)])].concat()
}

/// Level lines that grow thinner toward the horizon, and stop short of each ornament.
pub fn engraved(scenery: &Scenery<'_>, theme: &Theme) -> Vec<Item> {
    let (sky, colors, unit) = (above_ground(scenery, theme), &theme.colors, scenery.scale.max(0.7));
    let mut lines = BezPath::new();
    let mut y = sky.y0;
    while y < sky.y1 - 3.0 * unit {
        lines.extend(polyline([(sky.x0, y), (sky.x1, y)]));
        y += unit * (1.05 + 1.9 * (y - sky.y0) / sky.height());
    }
    let mut items = vec![
        Item::fill(rounded(scenery.art, 0.0), colors.paper),
        Item::stroke(lines, Stroke::sharp(colors.ink, 0.13 * unit)),
    ];
    let rings =
        scenery.taken.iter().filter(|disc| disc.center.y < sky.y1).map(|disc| circle(disc.center, 0.95 * disc.radius));
    items.extend(rings.map(|ring| Item::outlined(ring, colors.paper, Stroke::round(colors.ink, 0.25 * unit))));
    match constellations(scenery, theme) {
        Some(chart) => {
            items.extend(
                [(colors.paper, 8.5), (colors.ink, 0.25)]
                    .map(|(color, width)| Item::stroke(chart.lines.clone(), Stroke::round(color, width * unit))),
            );
            items.extend([
                Item::stroke(chart_stars(&chart), Stroke::round(colors.paper, 0.7 * unit)),
                Item::fill(chart_stars(&chart), colors.ink),
            ]);
        }
        None => {
            let shade = (0..3).flat_map(|line| {
                polyline(
                    [Point::new(-6.0, -0.9), Point::new(6.5, -0.9)]
                        .map(|end| end + f64::from(line) * Vec2::new(-end.x / 5.0, -0.9)),
                )
            });
            let cloud = vec![
                Item::outlined(cloud(), colors.paper, Stroke::round(colors.ink, 0.32)),
                Item::stroke(shade.collect(), Stroke::round(colors.ink, 0.14)),
            ];
            items.extend(clouds(scenery, theme, cloud));
        }
    }
    items
}
