//! The floor of a castle. Each square is drawn 100 wide, and turned so that its neighbours differ.

use std::sync::Arc;

use kurbo::{Affine, BezPath, Point, Rect, Vec2};

use crate::geometry::{circle, frame_at, polyline, rounded};
use crate::scene::{Color, Item, Stroke, Symbol};
use crate::sheet::decor::star;
use crate::theme::Theme;

const SQUARE: Rect = Rect::new(-50.0, -50.0, 50.0, 50.0);
/// The courses of stones on each kind of square: where each course ends, and where its joints are.
const COURSES: [[(f64, &[f64]); 3]; 3] = [
    [(-17.0, &[-8.0, 24.0]), (20.0, &[-24.0, 17.0]), (50.0, &[2.0])],
    [(-22.0, &[6.0]), (14.0, &[-19.0, 22.0]), (50.0, &[-4.0, 27.0])],
    [(-12.0, &[-6.0, 26.0]), (18.0, &[-22.0, 10.0]), (50.0, &[-9.0, 21.0])],
];
/// How much lighter than the theme's stone each flagstone is, in turn.
const SHADES: [f64; 7] = [0.5, 0.38, 0.58, 0.44, 0.54, 0.34, 0.48];
/// The gap round a stone, and the wider one round a square, which shows what a step is.
const JOINT: f64 = 0.5;
const SQUARE_JOINT: f64 = 1.7;
/// The size of the mosaic, which leaves room for the card's name.
const MOSAIC_SCALE: f64 = 0.84;
/// A crack, and a tuft of moss, each from a point on a joint.
const CRACK: [(f64, f64); 4] = [(0.0, 0.0), (3.0, 5.0), (1.5, 8.0), (5.0, 13.0)];
const MOSS: [(f64, f64, f64); 4] = [(0.0, 0.0, 2.0), (3.0, 0.4, 1.5), (-2.8, 0.2, 1.3), (0.4, 2.6, 1.2)];

pub struct Flagstones {
    kinds: Vec<Arc<Symbol>>,
    mosaic: Arc<Symbol>,
}

impl Flagstones {
    pub fn new(theme: &Theme) -> Self {
        let symbol = |name, items| Symbol::new(name, SQUARE.inset(SQUARE_JOINT), items);
        let kinds = (0..COURSES.len()).map(|kind| symbol("flagstones", stones(kind, theme))).collect();
        Self { kinds, mosaic: symbol("mosaic", vec![Item::moved(Affine::scale(MOSAIC_SCALE), mosaic(theme))]) }
    }

    pub fn plain(&self, rect: Rect, (column, row): (usize, usize)) -> Item {
        let turns = (column + 3 * row + column * row / 2) % 4;
        let along = (0..turns).fold(Vec2::new(rect.width() / SQUARE.width(), 0.0), |along, _| along.turn_90());
        Item::Use(Arc::clone(&self.kinds[(column + 2 * row) % self.kinds.len()]), frame_at(rect.center(), along))
    }

    /// Draws the inlay that marks a card which is open on every side.
    pub fn mosaic(&self, rect: Rect) -> Item {
        Item::Use(Arc::clone(&self.mosaic), frame_at(rect.center(), Vec2::new(rect.width() / SQUARE.width(), 0.0)))
    }
}

/// Returns the colour of stone, made lighter by a share.
pub fn stone(theme: &Theme, lighter: f64) -> Color {
    theme.inks.area_color(theme.inks.named("stone").lighter(lighter))
}

fn stones(kind: usize, theme: &Theme) -> Vec<Item> {
    let (inks, has_colors) = (&theme.inks, theme.inks.has_colors());
    let mortar = inks.mark_color(stone(theme, 0.0).darker(0.02));
    let mut items = vec![Item::fill(rounded(SQUARE, 0.0), inks.area_color(mortar))];
    let (mut top, mut shades) = (SQUARE.y0, SHADES.iter().cycle().skip(2 * kind));
    for (bottom, joints) in COURSES[kind] {
        let edges = [&[SQUARE.x0], joints, &[SQUARE.x1]].concat();
        for (pair, &shade) in edges.windows(2).zip(&mut shades) {
            let outline = rounded(Rect::new(pair[0], top, pair[1], bottom).inset(-JOINT), 3.0);
            items.push(Item::fill(outline, stone(theme, shade)));
        }
        if !has_colors {
            // In one ink, whole joints would look like walls or like the edges of squares.
            let mut lines: BezPath = joints.iter().flat_map(|&x| polyline([(x, top), (x, bottom)])).collect();
            lines.extend(polyline([(SQUARE.x0, bottom), (SQUARE.x1, bottom)]));
            items.push(Item::stroke(lines, Stroke::round(mortar, 0.5).dashed(&[0.01, 2.4])));
        }
        top = bottom;
    }
    let [(first, upper_joints), (second, lower_joints), _] = COURSES[kind];
    let crack = Affine::translate((upper_joints[0] + 14.0, second)) * polyline(CRACK);
    items.push(Item::stroke(crack, Stroke::round(mortar, if has_colors { 0.7 } else { 0.35 })));
    if has_colors && kind != 1 {
        let moss = MOSS.iter().flat_map(|&(x, y, radius)| circle(Point::new(lower_joints[1] + x, first + y), radius));
        items.push(Item::fill(moss.collect(), inks.named("green").mix(mortar, 0.45)));
    }
    let edge = inks.mark_color(inks.named("stone_shade").darker(0.12));
    items.push(Item::stroke(rounded(SQUARE, 0.0), Stroke::sharp(edge, if has_colors { SQUARE_JOINT } else { 0.5 })));
    items
}

/// Draws a compass rose in a ring of small stones.
fn mosaic(theme: &Theme) -> Vec<Item> {
    let inks = &theme.inks;
    let pen = Stroke::round(inks.mark_color(inks.named("stone_shade")), if inks.has_colors() { 0.8 } else { 0.5 });
    let muted = |name: &str| inks.area_color(inks.named(name).mix(stone(theme, 0.5), 0.5));
    let tiles = Stroke::sharp(muted("orange_shade"), 4.0).dashed(&[4.6, std::f64::consts::TAU * 22.0 / 24.0 - 4.6]);
    let diagonal = frame_at(Point::ZERO, Vec2::new(1.0, 1.0).normalize());
    vec![
        Item::outlined(circle(Point::ZERO, 25.5), stone(theme, 0.75), pen.clone()),
        Item::stroke(circle(Point::ZERO, 22.0), tiles),
        Item::stroke(circle(Point::ZERO, 18.6), pen.clone()),
        Item::outlined(diagonal * star(Point::ZERO, 13.5, 4, 0.36), muted("steel_shade"), pen.clone()),
        Item::outlined(star(Point::ZERO, 18.0, 4, 0.28), muted("gold"), pen.clone()),
        Item::outlined(circle(Point::ZERO, 2.2), stone(theme, 0.75), pen),
    ]
}
