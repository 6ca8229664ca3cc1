//! A frame of ivy on a burnished ground, between two gilt lines.

use kurbo::{Affine, BezPath, Point, Vec2};

use super::Painter;
use super::border::{Border, Pattern, square_corner};
use crate::geometry::{circle, direction, frame_at, rounded};
use crate::scene::{Color, Item, Stroke};
use crate::sheet::decor::gold;
use crate::sheet::decor::shapes::{ivy_leaf, wave};
use crate::theme::Colors;

pub const PAINTER: Painter = Painter { width: 5.2, draw };

/// The length of one bend of the stem, in the coordinates of [`Pattern::tile`]. A tile has two.
const BEND: f64 = 15.0;
/// Where the two gilt lines lie. These three are shares of the frame's width.
const LINE_INSETS: [f64; 2] = [0.075, 0.925];
const OUTLINE_THICKNESS: f64 = 0.15;
const GILT_THICKNESS: f64 = 0.09;
/// How often the ground catches the light, from one corner to the opposite one.
const GLINTS: usize = 6;

fn draw(border: Border, colors: &Colors) -> Vec<Item> {
    let gilt = if colors.is_black_ink { colors.paper } else { colors.trim };
    let mut lines = Vec::new();
    for inset in LINE_INSETS {
        lines.push(border.line(inset, OUTLINE_THICKNESS, colors.ink));
        lines.push(border.line(inset, GILT_THICKNESS, gilt));
    }
    let corner = square_corner(colors.accent, gilt, colors);
    let mut items = border.patterned(Pattern { period: 2.0 * BEND, tile: tile(colors), corner, lines }, colors);
    if !colors.is_black_ink {
        let mut strip = rounded(border.outer, 0.0);
        strip.extend(rounded(border.outer.inset(-border.width), 0.0).reverse_subpaths());
        // This takes the place of the flat ground.
        items[0] = Item::fill(strip, gold::glinting(colors.frame, border.outer, GLINTS));
    }
    items
}

/// Draws a [`Pattern::tile`]: a wavy stem, with a sprig in each bend.
fn tile(colors: &Colors) -> Vec<Item> {
    let mut items = vec![Item::stroke(wave(Point::ZERO, BEND, 2.4, 2), Stroke::round(colors.foliage, 0.6))];
    items.extend(sprig(Affine::IDENTITY, colors.accent, colors));
    items.extend(sprig(Affine::FLIP_Y.then_translate(Vec2::new(BEND, 0.0)), colors.horizon, colors));
    items
}

/// Draws two tendrils, a leaf and two berries as they lie in the tile's first bend, and moves them by `transform`.
fn sprig(transform: Affine, leaf: Color, colors: &Colors) -> [Item; 4] {
    let mut tendrils = BezPath::new();
    tendrils.move_to((0.0, 0.0));
    tendrils.curve_to((1.8, -0.9), (3.4, -0.6), (5.2, 0.4));
    tendrils.move_to((11.4, -1.7));
    tendrils.quad_to((13.6, -1.4), (15.0, -2.2));
    let berry =
        |x, y| Item::outlined(transform * circle(Point::new(x, y), 0.85), colors.paper, Stroke::round(colors.ink, 0.2));
    [
        Item::stroke(transform * tendrils, Stroke::round(colors.foliage, 0.4)),
        Item::fill(transform * frame_at(Point::new(4.4, 0.3), 6.0 * direction(0.16)) * ivy_leaf(), leaf),
        berry(15.6, -2.3),
        berry(12.6, 1.9),
    ]
}
