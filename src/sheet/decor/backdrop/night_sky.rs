//! A starry sky over a sea.

use std::f64::consts::TAU;
use std::sync::Arc;

use kurbo::{Affine, BezPath, Point};

use super::constellations::Chart;
use super::scatter::{Sample, scatter};
use super::sea::{self, Waves};
use super::{Scenery, engraved, sky};
use crate::geometry::{circle, direction, frame_at};
use crate::scene::{Color, Item, Stroke, Symbol};
use crate::sheet::decor::star;
use crate::theme::Theme;

const STAR_SPACING: f64 = 6.2;
/// No scattered star comes nearer than this to a star of a constellation.
const FAINT_STAR_CLEARANCE: f64 = 4.5;
/// Bright stars keep further away, so that they do not seem to belong to the constellation.
const BRIGHT_STAR_CLEARANCE: f64 = 15.0;
/// A star whose brightness, from 0 to 1, is at least this counts as bright.
const BRIGHT_FROM: f64 = 0.55;
/// A star brighter than this has eight points instead of six.
const EIGHT_POINTS_FROM: f64 = 0.85;

const SCROLL_SPACING: f64 = 7.4;
const SCROLL_WIDTH: f64 = 0.24;
const SCROLL_OPACITY: f64 = 0.3;

const CONSTELLATION_LINE_WIDTH: f64 = 0.3;
const HALO_LINE_WIDTH: f64 = 0.18;
/// The ring round Polaris has a radius of one radian divided by this, which is nearly 3 degrees.
const HALOS_PER_RADIAN: f64 = 21.0;

/// The shades of the rows of waves, from the lightest (0) to the darkest (1).
const WAVE_SHADES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
/// Turns a nearness from 0 to 1 into the index of one of the first four shades.
const NEARNESS_TO_SHADE: f64 = 3.99;

pub fn draw(scenery: &Scenery<'_>, chart: Option<&Chart>, theme: &Theme) -> Vec<Item> {
    let colors = &theme.colors;
    let gold = if colors.is_black_ink { colors.ink } else { colors.trim.lighter(0.15) };
    let mut items = vec![sky::gradient(scenery, scenery.sky(theme), theme)];
    items.extend((!colors.is_black_ink).then(|| scrollwork(scenery, theme)));
    items.extend(scattered_stars(scenery, chart, gold, theme));
    if let Some(chart) = chart {
        items.push(constellations(chart, gold, scenery.scale, theme));
    }
    items.extend(if colors.is_black_ink { engraved::waves(scenery, theme) } else { waves(scenery, theme) });
    items
}

/// Draws scrolls in a lighter blue, as a painter's fine brush leaves them on lapis.
fn scrollwork(scenery: &Scenery<'_>, theme: &Theme) -> Item {
    let colors = &theme.colors;
    let mut curl = BezPath::new();
    curl.move_to((-5.2, 2.6));
    curl.curve_to((-2.5, 4.2), (3.2, 3.8), (3.1, -0.2));
    curl.curve_to((3.0, -3.4), (-1.9, -3.6), (-2.1, -0.5));
    curl.curve_to((-2.2, 1.7), (1.1, 2.0), (1.2, 0.0));
    curl.curve_to((1.2, -1.1), (-0.4, -1.2), (-0.4, -0.2));
    let place = |Sample { point, variety }| frame_at(point, scenery.scale * direction(TAU * variety)) * &curl;
    let scrolls = scatter(scenery, scenery.sky(theme), SCROLL_SPACING, theme).into_iter().flat_map(place).collect();
    Item::stroke(scrolls, Stroke::round(colors.horizon.lighter(0.25), SCROLL_WIDTH * scenery.scale))
        .faded(SCROLL_OPACITY)
}

/// Draws the faint stars as one shape, and the bright ones as another.
fn scattered_stars(scenery: &Scenery<'_>, chart: Option<&Chart>, gold: Color, theme: &Theme) -> [Item; 2] {
    let scale = scenery.scale;
    let (mut bright, mut faint) = (BezPath::new(), BezPath::new());
    for Sample { point, variety: brightness } in scatter(scenery, scenery.sky(theme), STAR_SPACING, theme) {
        let clearance = chart.map_or(f64::INFINITY, |chart| chart.distance_to_nearest_star(point));
        if brightness >= BRIGHT_FROM && clearance > BRIGHT_STAR_CLEARANCE * scale {
            bright.extend(bright_star(point, brightness, scale));
        } else if clearance >= FAINT_STAR_CLEARANCE * scale {
            faint.extend(faint_star(point, brightness, scale));
        }
    }
    [Item::fill(faint, gold.mix(theme.colors.horizon, 0.3)), Item::fill(bright, gold)]
}

/// Draws a star with a radius of up to 2 mm.
fn bright_star(center: Point, brightness: f64, scale: f64) -> BezPath {
    let points = if brightness > EIGHT_POINTS_FROM { 8 } else { 6 };
    star(center, (0.4 + 1.6 * brightness * brightness) * scale, points, 0.4)
}

/// Draws a star with a radius of 0.3 to 0.6 mm.
fn faint_star(center: Point, brightness: f64, scale: f64) -> BezPath {
    star(center, (0.3 + 0.3 * brightness) * scale, 4, 0.5)
}

fn constellations(chart: &Chart, gold: Color, scale: f64, theme: &Theme) -> Item {
    let shade = |wanted| if theme.colors.is_black_ink { gold } else { wanted };
    let line_pen = Stroke::round(shade(gold.mix(theme.colors.backdrop, 0.1)), CONSTELLATION_LINE_WIDTH * scale);
    let halo = circle(chart.polaris(), chart.scale / HALOS_PER_RADIAN);
    let items = vec![
        Item::stroke(chart.lines(), line_pen),
        Item::stroke(halo, Stroke::round(gold, HALO_LINE_WIDTH * scale)),
        Item::fill(chart.stars(), shade(gold.lighter(0.35))),
    ];
    Item::named("constellations", None, items)
}

/// Draws the sea. It darkens as it comes nearer, and every other row is one shade darker still.
fn waves(scenery: &Scenery<'_>, theme: &Theme) -> Vec<Item> {
    let waves = Waves::new(scenery);
    let (lightest, darkest) = (theme.colors.ground.lighter(0.16), theme.colors.ground.darker(0.3));
    let symbols = WAVE_SHADES.map(|shade| painted_row(&waves, lightest.mix(darkest, shade)));
    let mut items = Vec::new();
    for (index, row) in sea::rows(scenery, theme).into_iter().enumerate() {
        let shade = (row.nearness * NEARNESS_TO_SHADE) as usize + index % 2;
        items.push(Item::Use(symbols[shade].clone(), row.transform));
    }
    items
}

/// Paints one row in the coordinates of [`Waves`]: the water, a ripple below the crests, and the foam on them.
fn painted_row(waves: &Waves, color: Color) -> Arc<Symbol> {
    let items = vec![
        Item::fill(waves.water.clone(), color),
        Item::stroke(Affine::translate((0.0, 1.5)) * &waves.crests, Stroke::round(color.lighter(0.2), 0.22)),
        Item::stroke(waves.crests.clone(), Stroke::round(color.lighter(0.7), 0.42)),
    ];
    Symbol::new("waves", waves.bounds, items)
}
