//! The border of a sheet: a pattern that repeats along each side, and a boss in each corner.

use kurbo::{Affine, BezPath, Point, Rect, Vec2};

use super::{ivy_leaf, polyline, rosette, wave};
use crate::geometry::{Polygon, circle, direction, frame_at, rounded};
use crate::scene::{Color, Item, Stroke, Symbol};
use crate::theme::{Colors, FrameStyle, Theme};

/// Patterns are drawn in a strip this wide, with the x axis along its middle and y toward the board.
const STRIP: f64 = 10.0;

/// `scale` is the sheet's, against the usual one.
pub fn frame_width(theme: &Theme, scale: f64) -> f64 {
    let usual = match theme.frame.style {
        FrameStyle::Vine => 5.2,
        FrameStyle::Guilloche | FrameStyle::Bunting => 4.6,
        FrameStyle::Line => 0.5,
        FrameStyle::None => 0.0,
    };
    usual * theme.frame.weight * scale
}

pub fn frame(outer: Rect, theme: &Theme, scale: f64) -> Vec<Item> {
    let (width, colors) = (frame_width(theme, scale), &theme.colors);
    let line = |inset: f64, color: Color, share: f64| {
        Item::stroke(rounded(outer.inset(-inset * width), 0.0), Stroke::sharp(color, share * width))
    };
    let (period, pattern, boss, edges) = match theme.frame.style {
        FrameStyle::None => return Vec::new(),
        FrameStyle::Line => return vec![line(0.5, colors.frame, 1.0)],
        FrameStyle::Vine => {
            let gilt = |inset| [line(inset, colors.ink, 0.15), line(inset, colors.trim, 0.09)];
            (30.0, vine(colors), boss(colors.accent, colors.trim, colors), [gilt(0.075), gilt(0.925)].concat())
        }
        FrameStyle::Guilloche => (
            12.0,
            guilloche(colors),
            boss(colors.ink, colors.frame, colors),
            vec![line(0.07, colors.ink, 0.14), line(0.97, colors.ink, 0.06)],
        ),
        FrameStyle::Bunting => (
            44.0,
            bunting(colors),
            vec![Item::fill(rosette(4.2, 5), colors.accent), Item::fill(circle(Point::ZERO, 1.5), colors.trim)],
            Vec::new(),
        ),
    };
    let pattern = Symbol::new("frame", Rect::new(-STRIP, -STRIP, period + STRIP, STRIP), pattern);
    let boss = Symbol::new("boss", Rect::new(-STRIP, -STRIP, STRIP, STRIP), boss);
    let (mut items, mut bosses) = (vec![line(0.5, colors.frame, 1.0)], Vec::new());
    let unit = width / STRIP;
    for side in Polygon::rectangle(outer.inset(-width / 2.0)).edges() {
        let (along, length) = ((side.p1 - side.p0).normalize(), side.length() - width);
        let repeats = (length / (period * unit)).round().max(1.0);
        let stretch = Affine::scale_non_uniform(length / repeats / (period * unit), 1.0);
        let start = |repeat: u32| side.p0 + along * (width / 2.0 + length * f64::from(repeat) / repeats);
        items.extend(
            (0..repeats as u32)
                .map(|repeat| Item::Use(pattern.clone(), frame_at(start(repeat), along * unit) * stretch)),
        );
        bosses.push(Item::Use(boss.clone(), frame_at(side.p0, Vec2::new(unit, 0.0))));
    }
    [items, edges, bosses].concat()
}

fn boss(ground: Color, flower: Color, colors: &Colors) -> Vec<Item> {
    let square = Item::outlined(rounded(Rect::new(-4.8, -4.8, 4.8, 4.8), 0.0), ground, Stroke::sharp(colors.ink, 0.4));
    vec![
        square,
        Item::fill(frame_at(Point::ZERO, direction(std::f64::consts::FRAC_PI_4)) * rosette(4.2, 4), flower),
        Item::fill(circle(Point::ZERO, 0.9), ground),
    ]
}

/// A stem that waves, with a leaf and a berry in each bay.
fn vine(colors: &Colors) -> Vec<Item> {
    let stem = Stroke::round(colors.foliage, 0.6);
    let mut items = vec![Item::stroke(wave(Point::ZERO, 15.0, 2.4, 2), stem.clone())];
    for (bay, color) in
        [(Affine::IDENTITY, colors.accent), (Affine::FLIP_Y.then_translate(Vec2::new(15.0, 0.0)), colors.horizon)]
    {
        let mut tendrils = BezPath::new();
        tendrils.move_to((0.0, 0.0));
        tendrils.curve_to((1.8, -0.9), (3.4, -0.6), (5.2, 0.4));
        tendrils.move_to((11.4, -1.7));
        tendrils.quad_to((13.6, -1.4), (15.0, -2.2));
        items.push(Item::stroke(bay * tendrils, Stroke { width: 0.4, ..stem.clone() }));
        items.push(Item::fill(bay * frame_at(Point::new(4.4, 0.3), 6.0 * direction(0.16)) * ivy_leaf(), color));
        items.extend([(15.6, -2.3), (12.6, 1.9)].map(|berry| {
            Item::outlined(bay * circle(berry.into(), 0.85), colors.trim, Stroke::round(colors.ink, 0.2))
        }));
    }
    items
}

/// Two ribbons that twist round a row of studs.
fn guilloche(colors: &Colors) -> Vec<Item> {
    let ribbon = |height: f64| wave(Point::new(0.0, 0.4), 12.0, height, 1);
    let mut items = [3.0, -3.0].map(|height| Item::stroke(ribbon(height), Stroke::round(colors.ink, 0.6))).to_vec();
    items.push(Item::fill(circle(Point::new(6.0, 0.4), 1.25), colors.ink));
    items.extend([-2.5, 3.2].map(|y| Item::fill(circle(Point::new(12.0, y), 0.55), colors.ink)));
    items
}

fn bunting(colors: &Colors) -> Vec<Item> {
    let flag = |(index, color): (usize, Color)| {
        let x = 11.0 * index as f64;
        Item::outlined(
            polyline([(x + 1.3, -3.4), (x + 9.7, -3.4), (x + 5.5, 3.6), (x + 1.3, -3.4)]),
            color,
            Stroke::round(color, 0.8),
        )
    };
    let mut items: Vec<_> = [colors.accent, colors.trim, colors.backdrop.darker(0.12), colors.foliage.lighter(0.15)]
        .into_iter()
        .enumerate()
        .map(flag)
        .collect();
    items.push(Item::stroke(polyline([(0.0, -3.7), (44.0, -3.7)]), Stroke::sharp(colors.ink, 0.35)));
    items
}
