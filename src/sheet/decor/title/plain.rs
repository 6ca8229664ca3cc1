//! A bold title over a short straight line.

use super::{Flourish, Painter, single_span};
use crate::geometry::polyline;
use crate::scene::{Item, Stroke};
use crate::theme::Colors;

pub const PAINTER: Painter = Painter { has_small_caps: false, is_illuminated: false, spans: single_span, flourish };

/// These two are in the coordinates of [`Flourish`].
const MAX_REACH: f64 = 40.0;
const LINE_WIDTH: f64 = 1.1;

fn flourish(reach: f64, colors: &Colors) -> Flourish {
    let reach = reach.min(MAX_REACH);
    let line = Item::stroke(polyline([(-reach, 0.0), (reach, 0.0)]), Stroke::sharp(colors.accent, LINE_WIDTH));
    Flourish { right: Vec::new(), center: vec![line] }
}
