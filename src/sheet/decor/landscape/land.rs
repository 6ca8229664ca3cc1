//! The ground: rolling hills that fade toward the horizon, with fields on them.

use kurbo::{BezPath, Point, Vec2};

use super::chance::{Noise, between};
use super::{Scenery, Terrain};
use crate::geometry::polyline;
use crate::random::Random;
use crate::scene::{Color, Item, Paint, Stroke};
use crate::theme::Theme;

/// The distance from the first range of hills to the next, and how much it grows with each range.
const FIRST_SPACING: f64 = 11.0;
const SPACING_GROWTH: f64 = 1.42;
const WIDEST_SPACING: f64 = 52.0;
/// A range rises and falls by this share of that distance.
const SWELL: f64 = 1.15;
/// The width of a hill, at the horizon and for each millimetre of spacing.
const HILL_WIDTH: f64 = 42.0;
const HILL_WIDTH_GROWTH: f64 = 1.1;
/// The distance between the points of a hill's outline.
const STEP: f64 = 6.0;
/// The ranges behind the horizon: how far each may rise above it, how wide its hills are, and how hazy it is.
const FAR_RANGES: [(f64, f64, f64); 2] = [(15.0, 34.0, 0.72), (8.0, 46.0, 0.52)];
/// The share of the sky's colour in the land at the horizon.
const HAZE: f64 = 0.34;
/// How much lighter a hill is at its crest, and how much of the foliage's colour it has at its foot.
const CREST_LIGHT: f64 = 0.16;
const FOOT_SHADE: f64 = 0.16;

/// The share of the hills that is under fields, and the limits of a field's width, in spacings.
const FIELD_SHARE: f64 = 0.4;
const FIELD_WIDTHS: (f64, f64) = (1.1, 2.2);
/// How far a field's colour goes toward that of its crop.
const CROP_STRENGTH: f64 = 0.3;
const FURROW_SPACING: f64 = 0.075;
const LINE_WIDTH: f64 = 0.25;

/// The crest of a range of hills.
struct Crest {
    noise: Noise,
    /// The y of its deepest valley, and how far above that its highest hill may be.
    base: f64,
    rise: f64,
}

impl Crest {
    fn at(&self, x: f64) -> Point {
        Point::new(x, self.base - self.rise * self.noise.at(Point::new(x, 0.0)))
    }

    fn line(&self, scenery: &Scenery<'_>) -> BezPath {
        let step = STEP * scenery.scale;
        let (first, last) = ((scenery.area.x0 / step).floor() as i32 - 1, (scenery.area.x1 / step).ceil() as i32 + 1);
        let point = |index: i32| self.at(f64::from(index) * step);
        let mut path = polyline([point(first)]);
        for index in first..=last {
            path.quad_to(point(index), point(index).midpoint(point(index + 1)));
        }
        path
    }

    /// Outlines all that lies below the crest.
    fn slope(&self, scenery: &Scenery<'_>) -> BezPath {
        let (mut path, beyond) = (self.line(scenery), scenery.area.inset(3.0 * STEP * scenery.scale));
        let bottom = beyond.y1.max(self.base);
        path.line_to((beyond.x1, bottom));
        path.line_to((beyond.x0, bottom));
        path.close_path();
        path
    }
}

/// Draws the hills behind the horizon.
pub fn far_hills(scenery: &Scenery<'_>, terrain: &Terrain, theme: &Theme, random: &mut Random) -> Vec<Item> {
    let range = |(rise, width, haze): (f64, f64, f64)| {
        let crest = Crest {
            noise: Noise::new(random, width * scenery.scale),
            base: terrain.horizon,
            rise: rise * scenery.scale,
        };
        let color = theme.colors.foliage.mix(theme.colors.horizon.mix(theme.colors.backdrop, 0.25), haze);
        hill(&crest, color.into(), scenery, theme)
    };
    FAR_RANGES.map(range).into()
}

/// Draws the land from the horizon down. It also gives the outline of that land, whose top is the first crest.
pub fn hills(scenery: &Scenery<'_>, terrain: &Terrain, theme: &Theme, random: &mut Random) -> (Vec<Item>, BezPath) {
    let mut outline = BezPath::new();
    let (colors, scale) = (&theme.colors, scenery.scale);
    let (mut items, mut y, mut spacing) = (Vec::new(), terrain.horizon, FIRST_SPACING);
    while y < scenery.space.bounds.y1 {
        // The first crest stays just above the horizon, so that what stands there has ground under it.
        let rise = scale * spacing * if items.is_empty() { 0.3 } else { SWELL };
        let base = if items.is_empty() { y } else { y + rise / 2.0 };
        let crest = Crest { noise: Noise::new(random, (HILL_WIDTH + HILL_WIDTH_GROWTH * spacing) * scale), base, rise };
        if items.is_empty() {
            outline = crest.slope(scenery);
        }
        let farness = 1.0 - terrain.nearness(y);
        let color = terrain.land.mix(colors.horizon.mix(colors.paper, 0.6), HAZE * farness * farness * farness);
        let stops = [(0.0, color.mix(colors.paper, CREST_LIGHT)), (1.0, color.mix(colors.foliage, FOOT_SHADE))];
        let paint = Paint::linear(Point::new(0.0, base - rise), Point::new(0.0, base + spacing * scale), &stops);
        items.push(hill(&crest, paint, scenery, theme));
        if theme.inks.has_colors() {
            items.push(Item::clipped(
                crest.slope(scenery),
                fields(&crest, spacing * scale, color, scenery, theme, random),
            ));
        } else {
            items.push(shading(&crest, scenery, theme));
        }
        y += spacing * scale;
        spacing = (spacing * SPACING_GROWTH).min(WIDEST_SPACING);
    }
    (items, outline)
}

/// Paints a range of hills. In one ink it gets an outline instead.
fn hill(crest: &Crest, paint: Paint, scenery: &Scenery<'_>, theme: &Theme) -> Item {
    if theme.inks.has_colors() {
        return Item::fill(crest.slope(scenery), paint);
    }
    Item::outlined(
        crest.slope(scenery),
        theme.colors.paper,
        Stroke::round(theme.colors.ink, LINE_WIDTH * scenery.scale),
    )
}

/// Draws short strokes under a crest, wherever it falls away from the light.
fn shading(crest: &Crest, scenery: &Scenery<'_>, theme: &Theme) -> Item {
    let (scale, mut strokes) = (scenery.scale, BezPath::new());
    for index in 0..(scenery.area.x1 / scale) as u32 {
        let top = crest.at(f64::from(index) * scale);
        let length = (14.0 * (crest.at(top.x + scale).y - top.y)).min(4.0 * scale);
        if length > 0.6 * scale {
            let start = top + Vec2::new(0.0, 0.7 * scale);
            strokes.extend(polyline([start, start + length * Vec2::new(-0.6, 0.8)]));
        }
    }
    Item::stroke(strokes, Stroke::round(theme.colors.ink, 0.55 * LINE_WIDTH * scale))
}

/// Lays fields with furrows on a slope. They run from its crest to behind the next range.
fn fields(
    crest: &Crest,
    spacing: f64,
    grass: Color,
    scenery: &Scenery<'_>,
    theme: &Theme,
    random: &mut Random,
) -> Vec<Item> {
    let crops = [
        theme.colors.trim.lighter(0.35),
        theme.colors.foliage.mix(grass, 0.35),
        theme.colors.paper.mix(theme.colors.trim, 0.25),
    ];
    let (top, bottom) = (crest.base - crest.rise, crest.base + (SPACING_GROWTH * SWELL + 1.0) * spacing);
    let (mut items, mut left) = (Vec::new(), scenery.space.bounds.x0 - spacing);
    while left < scenery.space.bounds.x1 {
        let width = spacing * between(random, FIELD_WIDTHS.0, FIELD_WIDTHS.1);
        let lean =
            spacing * between(random, 0.9, 1.8) * if left < scenery.space.bounds.center().x { -1.0 } else { 1.0 };
        let color = grass.mix(crops[random.below(crops.len())], CROP_STRENGTH);
        if between(random, 0.0, 1.0) < FIELD_SHARE {
            // A furrow runs across the hill's top, and bends down its side.
            let furrow = |x: f64| {
                [Point::new(x, top), Point::new(x + lean, top.midpoint(bottom)), Point::new(x + 1.2 * lean, bottom)]
            };
            let ([a, b, c], [d, e, f]) = (furrow(left), furrow(left + width));
            let mut field = polyline([a]);
            field.quad_to(b, c);
            field.line_to(f);
            field.quad_to(e, d);
            let count = (width / (FURROW_SPACING * spacing + scenery.scale)).round();
            let mut furrows = BezPath::new();
            for [from, bend, to] in (0..=count as u32).map(|index| furrow(left + width * f64::from(index) / count)) {
                furrows.move_to(from);
                furrows.quad_to(bend, to);
            }
            items.push(Item::fill(field, color));
            items.push(Item::stroke(furrows, Stroke::round(color.mix(theme.colors.foliage, 0.12), 0.012 * spacing)));
        }
        left += width;
    }
    items
}
