//! A title in small capitals, over a star between two tapering lines.

use kurbo::Point;

use super::{Flourish, Painter, single_span};
use crate::geometry::polyline;
use crate::scene::Item;
use crate::sheet::decor::star;
use crate::theme::Colors;

pub const PAINTER: Painter = Painter { has_small_caps: true, is_illuminated: false, spans: single_span, flourish };

/// Draws the star and the line to its right, in the coordinates of [`Flourish`].
fn flourish(reach: f64, colors: &Colors) -> Flourish {
    let line = polyline([(7.0, 0.0), (12.0, -0.9), (reach, 0.0), (12.0, 0.9), (7.0, 0.0)]);
    Flourish {
        right: vec![Item::fill(line, colors.ink)],
        center: vec![Item::fill(star(Point::ZERO, 4.6, 8, 0.45), colors.ink)],
    }
}
