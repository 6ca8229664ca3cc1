//! Crops a photo to a part of a square, whatever its shape, so that the photo's subject stays in view.

use kurbo::{Point, Rect, Vec2};

use crate::geometry::Polygon;
use crate::picture::Picture;

/// The point that is kept if the spec gives no focus. Faces are mostly high up, and higher still in a tall photo.
const USUAL_FOCUS: Point = Point::new(0.5, 0.4);
const TALL_FOCUS: Point = Point::new(0.5, 0.3);
/// A photo is enlarged by each of these in turn, until its focus lies well inside the window.
const ZOOMS: [f64; 6] = [1.0, 1.1, 1.2, 1.3, 1.45, 1.6];
/// It does once it is this far from the edge, as a share of the radius of the largest disc that the window holds.
const WELL_INSIDE: f64 = 0.6;
/// A window shows at least this share of a photo's height, or of its width if the photo is a tall one.
const LEAST_SHOWN: f64 = 0.8;
/// A window is narrowed only if it would keep less than this share of its width. A sliver would look like a mistake.
const WORTH_NARROWING: f64 = 0.82;
/// The top of an upright window is level to within this share of its height.
const LEVEL_TOP: f64 = 0.15;

/// Cuts the sides off a `window` that is so shallow that it would show only a strip of the picture.
pub fn narrowed(window: Polygon, picture: &Picture, middle: f64) -> Polygon {
    let bounds = window.bounds();
    let width = bounds.height() * picture.aspect().max(1.0) / LEAST_SHOWN;
    // A round or leaning window has its top corners cut off already, and further cuts would leave an odd shape.
    let near_top = bounds.y0 + LEVEL_TOP * bounds.height();
    let is_upright =
        [middle - width / 2.0, middle + width / 2.0].iter().all(|&x| window.contains(Point::new(x, near_top)));
    if !is_upright || width >= WORTH_NARROWING * bounds.width() {
        return window;
    }
    window.cut(|point| point.x - (middle - width / 2.0)).cut(|point| middle + width / 2.0 - point.x)
}

/// Finds where the whole of a picture lies when it covers `window`.
pub fn place(picture: &Picture, window: &Polygon, is_mirrored: bool) -> Rect {
    let focus = picture.focus.unwrap_or(if picture.aspect() < 1.0 { TALL_FOCUS } else { USUAL_FOCUS });
    let focus = if is_mirrored { Point::new(1.0 - focus.x, focus.y) } else { focus };
    // In a square that leans, the widest part of the window is not the middle of its bounds.
    let disc = window.largest_disc_near(window.bounds().center());
    let places = ZOOMS.map(|zoom| picture.cover(window.bounds(), focus, disc.center, zoom));
    let shows_focus = |place: &Rect| {
        let on_page = place.origin() + Vec2::new(focus.x * place.width(), focus.y * place.height());
        window.clearance(on_page) >= WELL_INSIDE * disc.radius
    };
    // A focus at the very edge of the photo never comes well inside, so there is no use in enlarging it.
    places.into_iter().find(shows_focus).unwrap_or(places[0])
}
