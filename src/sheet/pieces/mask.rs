//! A blindfold that looks like a closed visor.

use kurbo::{Affine, BezPath, Point, Size};

use super::{Cutout, cut};
use crate::geometry::{circle, polyline};
use crate::scene::{Color, Item, Stroke};
use crate::sheet::decor::rosette;
use crate::theme::Theme;

/// A child's face is about 125 mm wide, and the mask bends round it to the temples.
const WIDTH: f64 = 172.0;
/// As it is drawn below.
const SIZE: Size = Size::new(184.0, 78.0);

/// The right half, from the brow round to the bridge of the nose. The origin is at the top of the middle.
fn half_outline() -> BezPath {
    let mut path = BezPath::new();
    path.move_to((0.0, 0.0));
    path.curve_to((20.0, 11.0), (55.0, 7.0), (78.0, 17.0));
    path.curve_to((96.5, 25.0), (96.5, 49.0), (78.0, 59.0));
    path.curve_to((64.0, 67.0), (48.0, 78.0), (32.0, 78.0));
    path.curve_to((14.0, 78.0), (15.0, 52.0), (0.0, 52.0));
    path
}

pub fn visor(theme: &Theme) -> Cutout {
    let inks = &theme.inks;
    let (ink, steel, gold) = (inks.named("ink"), inks.named("steel"), inks.named("gold"));
    let mut outline = half_outline();
    outline.extend((Affine::FLIP_X * half_outline()).reverse_subpaths().iter().skip(1));
    outline.close_path();
    let pen = Stroke::round(ink, 0.5);
    let rim =
        [(ink, 9.0), (gold, 8.0)].map(|(color, width)| Item::stroke(outline.clone(), Stroke::round(color, width)));
    let ridge = [(ink, 7.0), (gold, 6.0)]
        .map(|(color, width)| Item::stroke(polyline([(0.0, 0.0), (0.0, 54.0)]), Stroke::sharp(color, width)));

    // The slits are only painted: nobody may see through them.
    let slit = |index: u8| {
        let (x, shrink) = (14.0 + 9.5 * f64::from(index), f64::from(index));
        polyline([(x, 22.0 + 1.1 * shrink), (x + 0.6 * shrink, 44.0 - 0.5 * shrink)])
    };
    let slits: BezPath = (0..6).flat_map(slit).collect();
    let mut half = vec![
        Item::stroke(Affine::translate((0.7, 0.7)) * &slits, Stroke::round(steel.lighter(0.7), 4.6)),
        Item::stroke(slits, Stroke::round(inks.named("dark"), 4.2)),
    ];
    half.extend(
        [(26.0, 57.0), (34.0, 57.0), (42.0, 56.0), (50.0, 54.0), (30.0, 65.0), (38.0, 64.5)]
            .map(|at| Item::fill(circle(at.into(), 1.5), inks.named("dark"))),
    );
    let hinge = Point::new(79.0, 37.5);
    half.push(Item::outlined(Affine::translate(hinge.to_vec2()) * rosette(7.0, 8), gold, pen.clone()));
    half.extend([Item::fill(circle(hinge, 1.8), Color::WHITE), cut(circle(hinge, 1.8))]);
    let rivets = [14.0, 24.0, 34.0, 44.0].map(|y| Item::outlined(circle(Point::new(0.0, y), 1.2), steel, pen.clone()));

    let face = [vec![Item::fill(outline.clone(), steel)], ridge.to_vec(), rim.to_vec(), rivets.to_vec()].concat();
    let items = vec![
        Item::clipped(outline.clone(), face),
        Item::moved(Affine::FLIP_X, half.clone()),
        Item::moved(Affine::IDENTITY, half),
        cut(outline),
    ];
    Cutout {
        id: "mask".to_owned(),
        size: SIZE * WIDTH / SIZE.width,
        items: vec![Item::moved(Affine::translate((SIZE.width / 2.0, 0.0)).then_scale(WIDTH / SIZE.width), items)],
    }
}
