//! A blindfold that looks like a knight's closed visor.
//!
//! It is drawn [`SIZE`] large, with the origin at the top of its middle, and then scaled to [`WIDTH`].

use kurbo::{Affine, BezPath, Point, Size};

use super::cutout::{Cutout, cut};
use crate::geometry::{circle, polyline};
use crate::picture::Inks;
use crate::scene::{Color, Item, Stroke};
use crate::sheet::decor::rosette;
use crate::theme::Theme;

/// The printed width, in millimetres. A child's face is about 125 mm wide, and the mask bends round to the temples.
const WIDTH: f64 = 172.0;
const SIZE: Size = Size::new(184.0, 78.0);
/// The width of the outline of a rivet or a hinge.
const OUTLINE_WIDTH: f64 = 0.5;

pub fn visor(theme: &Theme) -> Cutout {
    let mut outline = right_outline();
    outline.extend((Affine::FLIP_X * right_outline()).reverse_subpaths().iter().skip(1));
    outline.close_path();
    let details = right_details(&theme.inks);
    let items = vec![
        Item::clipped(outline.clone(), plate(&outline, &theme.inks)),
        Item::moved(Affine::FLIP_X, details.clone()),
        Item::moved(Affine::IDENTITY, details),
        cut(outline),
    ];
    let transform = Affine::translate((SIZE.width / 2.0, 0.0)).then_scale(WIDTH / SIZE.width);
    Cutout { id: "mask".to_owned(), size: SIZE * WIDTH / SIZE.width, items: vec![Item::moved(transform, items)] }
}

/// Draws the right half of the outline, from the brow round to the bridge of the nose.
fn right_outline() -> BezPath {
    let mut path = BezPath::new();
    path.move_to((0.0, 0.0));
    path.curve_to((20.0, 11.0), (55.0, 7.0), (78.0, 17.0));
    path.curve_to((96.5, 25.0), (96.5, 49.0), (78.0, 59.0));
    path.curve_to((64.0, 67.0), (48.0, 78.0), (32.0, 78.0));
    path.curve_to((14.0, 78.0), (15.0, 52.0), (0.0, 52.0));
    path
}

/// Draws the steel plate, with a gold rim and a riveted gold ridge down the middle.
fn plate(outline: &BezPath, inks: &Inks) -> Vec<Item> {
    let (ink, steel, gold) = (inks.named("ink"), inks.named("steel"), inks.named("gold"));
    let ridge = polyline([(0.0, 0.0), (0.0, 54.0)]);
    let mut items = vec![
        Item::fill(outline.clone(), steel),
        Item::stroke(ridge.clone(), Stroke::sharp(ink, 7.0)),
        Item::stroke(ridge, Stroke::sharp(gold, 6.0)),
        Item::stroke(outline.clone(), Stroke::round(ink, 9.0)),
        Item::stroke(outline.clone(), Stroke::round(gold, 8.0)),
    ];
    for y in [14.0, 24.0, 34.0, 44.0] {
        items.push(Item::outlined(circle(Point::new(0.0, y), 1.2), steel, Stroke::round(ink, OUTLINE_WIDTH)));
    }
    items
}

/// Draws the slits, the air holes and the hinge on the right half. Only the hinge's hole, for the string, is cut out.
fn right_details(inks: &Inks) -> Vec<Item> {
    let dark = inks.named("dark");
    let mut slits = BezPath::new();
    for index in (0..6).map(f64::from) {
        let x = 14.0 + 9.5 * index;
        slits.extend(polyline([(x, 22.0 + 1.1 * index), (x + 0.6 * index, 44.0 - 0.5 * index)]));
    }
    let mut items = vec![
        Item::stroke(Affine::translate((0.7, 0.7)) * &slits, Stroke::round(inks.named("steel").lighter(0.7), 4.6)),
        Item::stroke(slits, Stroke::round(dark, 4.2)),
    ];
    for air_hole in [(26.0, 57.0), (34.0, 57.0), (42.0, 56.0), (50.0, 54.0), (30.0, 65.0), (38.0, 64.5)] {
        items.push(Item::fill(circle(air_hole.into(), 1.5), dark));
    }
    let hinge = Point::new(79.0, 37.5);
    let pen = Stroke::round(inks.named("ink"), OUTLINE_WIDTH);
    items.push(Item::outlined(Affine::translate(hinge.to_vec2()) * rosette(7.0, 8), inks.named("gold"), pen));
    let hole = circle(hinge, 1.8);
    items.extend([Item::fill(hole.clone(), Color::WHITE), cut(hole)]);
    items
}
