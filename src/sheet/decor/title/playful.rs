//! A bold title over a wavy line.

use kurbo::Point;

use super::{Flourish, Painter, single_span};
use crate::scene::{Item, Stroke};
use crate::sheet::decor::shapes::wave;
use crate::theme::Colors;

pub const PAINTER: Painter = Painter { has_small_caps: false, is_illuminated: false, spans: single_span, flourish };

/// These three are in the coordinates of [`Flourish`].
const BEND_LENGTH: f64 = 8.0;
const BEND_HEIGHT: f64 = 1.7;
const LINE_WIDTH: f64 = 2.0;
const MAX_BENDS_PER_SIDE: usize = 9;

fn flourish(reach: f64, colors: &Colors) -> Flourish {
    let bends = (reach / BEND_LENGTH).min(MAX_BENDS_PER_SIDE as f64) as usize;
    let line = wave(Point::new(-BEND_LENGTH * bends as f64, 0.0), BEND_LENGTH, BEND_HEIGHT, 2 * bends);
    Flourish { right: Vec::new(), center: vec![Item::stroke(line, Stroke::round(colors.trim, LINE_WIDTH))] }
}
