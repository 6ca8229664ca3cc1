//! What several skies share: the gradient and the clouds.

use kurbo::{Affine, BezPath, Point, Rect};

use super::Scenery;
use super::scatter::{Sample, scatter};
use crate::geometry::Disc;
use crate::scene::{Item, Paint, Symbol};
use crate::theme::Theme;

/// The gradient's middle stop lies this far down the sky.
const MIDDLE_STOP: f64 = 0.55;
/// The share of the horizon's colour at the middle stop. It is low, so that the colour gathers near the horizon.
const MIDDLE_MIX: f64 = 0.35;
/// The gradient ends this far below the horizon, so that it has a length even where there is no sky.
const GRADIENT_OVERRUN: f64 = 1.0;

/// The distance between the places that are tried for a cloud.
const CLOUD_SPACING: f64 = 9.0;
/// The least height of a cloud's centre above the horizon.
const CLOUD_ALTITUDE: f64 = 22.0;
const MIN_CLOUD_RADIUS: f64 = 8.0;
/// How much larger than the least a cloud's radius may be.
const CLOUD_RADIUS_RANGE: f64 = 6.0;
/// The share of its radius that a cloud must keep clear of the board and the frame. The rest may be hidden.
const CLOUD_CLEARANCE: f64 = 0.45;
/// The least distance between two clouds, or a cloud and an ornament, as a multiple of their radii added.
const CLOUD_SEPARATION: f64 = 1.05;

// These three describe [`cloud_outline`], in its own coordinates.
const OUTLINE_BOUNDS: Rect = Rect::new(-13.0, -13.0, 13.0, 2.0);
const OUTLINE_RADIUS: f64 = 11.0;
const OUTLINE_CENTER_HEIGHT: f64 = 4.0;

/// Fills the backdrop with a gradient, from the theme's backdrop colour at the top to its horizon colour.
/// In black ink the sky is bare paper.
pub fn gradient(scenery: &Scenery<'_>, sky: Rect, theme: &Theme) -> Item {
    let colors = &theme.colors;
    if colors.is_black_ink {
        return Item::fill(scenery.outline(), colors.paper);
    }
    let middle = colors.backdrop.mix(colors.horizon, MIDDLE_MIX);
    let stops = [(0.0, colors.backdrop), (MIDDLE_STOP, middle), (1.0, colors.horizon)];
    Item::fill(scenery.outline(), Paint::linear(sky.origin(), Point::new(sky.x0, sky.y1 + GRADIENT_OVERRUN), &stops))
}

/// Draws a cloud about 22 wide, with the origin in the middle of its flat base.
pub fn cloud_outline() -> BezPath {
    let mut path = BezPath::new();
    path.move_to((-7.5, 0.0));
    path.curve_to((-11.5, 0.0), (-11.0, -5.4), (-6.6, -4.6));
    path.curve_to((-6.6, -8.4), (-2.6, -8.6), (-1.8, -6.8));
    path.curve_to((0.0, -11.6), (6.6, -9.8), (5.8, -5.0));
    path.curve_to((10.6, -6.0), (11.4, 0.0), (7.4, 0.0));
    path.close_path();
    path
}

/// Places copies of `cloud`, which is drawn on [`cloud_outline`], wherever most of one can be seen.
pub fn clouds(scenery: &Scenery<'_>, theme: &Theme, cloud: Vec<Item>) -> Vec<Item> {
    if super::has_own_sky(theme) {
        return Vec::new();
    }
    let symbol = Symbol::new("cloud", OUTLINE_BOUNDS, cloud);
    let sky = scenery.sky(theme);
    let area = Rect { y1: sky.y1 - CLOUD_ALTITUDE * scenery.scale, ..sky };
    let mut occupied: Vec<Disc> = scenery.ornaments.to_vec();
    let mut items = Vec::new();
    for Sample { point, variety } in scatter(scenery, area, CLOUD_SPACING, theme) {
        let radius = (MIN_CLOUD_RADIUS + CLOUD_RADIUS_RANGE * variety) * scenery.scale;
        let is_apart = |other: &Disc| other.center.distance(point) > CLOUD_SEPARATION * (other.radius + radius);
        if scenery.space.clearance(point) > CLOUD_CLEARANCE * radius && occupied.iter().all(is_apart) {
            let scale = radius / OUTLINE_RADIUS;
            // Half of the clouds are mirrored.
            let scale_x = if variety < 0.5 { scale } else { -scale };
            let base = point.y + OUTLINE_CENTER_HEIGHT * scale;
            items.push(Item::Use(symbol.clone(), Affine::new([scale_x, 0.0, 0.0, scale, point.x, base])));
            occupied.push(Disc { center: point, radius });
        }
    }
    items
}
