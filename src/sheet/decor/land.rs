//! What lies below the horizon: a sea, or a meadow.

use kurbo::{Affine, BezPath, Point, Rect};

use super::{Scenery, polyline, rosette, wave};
use crate::geometry::circle;
use crate::scene::{Color, Item, Stroke, Symbol};
use crate::theme::Theme;

/// A row of crests `period` apart along the x axis, with the troughs between them `depth` lower.
fn crests(width: f64, period: f64, depth: f64) -> BezPath {
    let mut path = BezPath::new();
    path.move_to((-period, 0.0));
    for x in (-1..=(width / period) as i32 + 1).map(|crest| f64::from(crest) * period) {
        path.curve_to((x + 0.1 * period, 1.35 * depth), (x + 0.68 * period, 1.35 * depth), (x + period, 0.0));
    }
    path
}

/// Rows of waves from the horizon down, larger as they come nearer. `row` draws one, given its nearness from 0 to 1.
fn rows(scenery: &Scenery<'_>, theme: &Theme, mut row: impl FnMut(f64, Affine) -> Vec<Item>) -> Vec<Item> {
    let (top, art) = (scenery.horizon(theme), scenery.art);
    let (mut y, mut items) = (top, Vec::new());
    for shift in [0.0, 0.5].into_iter().cycle() {
        if y >= art.y1 {
            break;
        }
        let nearness = (y - top) / (art.y1 - top);
        let size = scenery.scale * (0.72 + 0.5 * nearness);
        items.extend(row(nearness, Affine::new([size, 0.0, 0.0, size, art.x0 - shift * 12.0 * size, y])));
        y += 5.2 * size;
    }
    items
}

/// One row's crests, and the water below them down to the next row but one.
fn swell(scenery: &Scenery<'_>) -> (BezPath, BezPath, Rect) {
    let width = scenery.art.width() / scenery.scale / 0.72;
    let line = crests(width, 12.0, 2.7);
    let bounds = Rect::new(-12.0, -1.0, width + 12.0, 10.0);
    let mut body = line.clone();
    body.extend([(bounds.x1, bounds.y1), (bounds.x0, bounds.y1)].map(|corner| kurbo::PathEl::LineTo(corner.into())));
    body.close_path();
    (line, body, bounds)
}

pub fn sea(scenery: &Scenery<'_>, theme: &Theme) -> Vec<Item> {
    let (water, (line, body, bounds)) = (theme.colors.ground, swell(scenery));
    let tone = |share: f64| {
        let color = water.lighter(0.16).mix(water.darker(0.3), share);
        let ripple = Item::stroke(Affine::translate((0.0, 1.5)) * &line, Stroke::round(color.lighter(0.2), 0.22));
        Symbol::new(
            "waves",
            bounds,
            vec![
                Item::fill(body.clone(), color),
                ripple,
                Item::stroke(line.clone(), Stroke::round(color.lighter(0.7), 0.42)),
            ],
        )
    };
    let tones = [0.0, 0.25, 0.5, 0.75, 1.0].map(tone);
    let mut is_odd = false;
    rows(scenery, theme, |nearness, place| {
        is_odd = !is_odd;
        vec![Item::Use(tones[(nearness * 3.99) as usize + usize::from(!is_odd)].clone(), place)]
    })
}

pub fn engraved_sea(scenery: &Scenery<'_>, theme: &Theme) -> Vec<Item> {
    let (colors, (line, body, bounds)) = (&theme.colors, swell(scenery));
    let echo = |(down, width): (f64, f64)| {
        Item::stroke(Affine::translate((0.0, down)) * &line, Stroke::round(colors.ink, width))
    };
    let symbol = Symbol::new(
        "waves",
        bounds,
        [Item::fill(body, colors.paper)].into_iter().chain([(0.0, 0.34), (1.1, 0.15), (2.2, 0.12)].map(echo)).collect(),
    );
    rows(scenery, theme, |_, place| vec![Item::Use(symbol.clone(), place)])
}

pub fn meadow(scenery: &Scenery<'_>, theme: &Theme) -> Vec<Item> {
    let (top, art, unit, colors) = (scenery.horizon(theme), scenery.art, scenery.scale, &theme.colors);
    if top >= art.y1 {
        return Vec::new();
    }
    let hill = |(down, period, shift, color): (f64, f64, f64, Color)| {
        let from = Point::new(art.x0 - shift * period * unit, top + down * (art.y1 - top));
        let mut path = wave(from, period * unit, 6.0 * unit, (art.width() / period / unit) as usize + 3);
        path.line_to((art.x1 + 1.0, art.y1 + 9.0 * unit));
        path.line_to((from.x, art.y1 + 9.0 * unit));
        path.close_path();
        Item::fill(path, color)
    };
    let grass = colors.ground;
    let mut items =
        [(0.0, 62.0, 0.2, grass.lighter(0.35)), (0.18, 85.0, 1.3, grass.lighter(0.15)), (0.55, 110.0, 0.6, grass)]
            .map(hill)
            .to_vec();

    let bounds = Rect::new(-3.0, -3.0, 3.0, 3.0);
    let flower = |petals: Color, heart: Color| {
        Symbol::new(
            "flower",
            bounds,
            vec![Item::fill(rosette(1.7, 5), petals), Item::fill(circle(Point::ZERO, 0.62), heart)],
        )
    };
    let blades = [(-1.3, -1.3), (0.0, -2.0), (1.3, -1.3)]
        .into_iter()
        .flat_map(|tip: (f64, f64)| polyline([(tip.0 / 3.0, 0.4), tip]));
    let tuft = Symbol::new(
        "tuft",
        bounds,
        vec![Item::stroke(blades.collect(), Stroke::round(grass.mix(colors.foliage, 0.7), 0.42))],
    );
    let kinds = [
        tuft.clone(),
        flower(Color::WHITE, colors.trim),
        tuft.clone(),
        flower(colors.accent.lighter(0.3), colors.trim),
        tuft,
        flower(colors.trim, Color::WHITE),
    ];
    for (point, kind) in scenery.strewn(Rect { y0: top + 8.0 * unit, ..art }, 8.5, theme) {
        items.push(Item::Use(
            kinds[(kind * 5.99) as usize].clone(),
            Affine::scale(unit).then_translate(point.to_vec2()),
        ));
    }
    items
}
