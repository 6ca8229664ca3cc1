//! Gold leaf: its burnish, and the dots that are punched into it.

use kurbo::{BezPath, Point, Rect, Vec2};

use crate::scene::{Color, Item, Paint, Stroke};

/// How bright the leaf is from its top left to its bottom right, between its deepest tone (-1) and white (1).
/// It is deep only toward the corners, where no words stand.
const BURNISH: [(f64, f64); 8] =
    [(0.0, -0.95), (0.14, -0.4), (0.27, 0.2), (0.38, 0.56), (0.52, 0.1), (0.68, 0.3), (0.82, -0.25), (1.0, -1.0)];
/// A long bar catches the light again and again, and runs through these steps each time.
const GLINT: [f64; 4] = [-0.6, 0.0, 0.5, 0.0];
/// How much darker than the colour multiplied by itself the deepest tone is.
const DEPTH: f64 = 0.15;
/// The lit rim of a punched dot lies this share of its width to the lower right.
const RIM_OFFSET: f64 = 0.22;
/// A dash this long, in millimetres, prints as a dot.
const DOT: f64 = 0.01;

/// Gives the tone that a metal has where it reflects only itself: darker, and richer too.
pub fn deep(color: Color) -> Color {
    Color(color.0.map(|channel| (u16::from(channel).pow(2) / 255) as u8)).darker(DEPTH)
}

fn tone(color: Color, brightness: f64) -> Color {
    if brightness < 0.0 { color.mix(deep(color), -brightness) } else { color.lighter(brightness) }
}

/// Paints burnished leaf over `area`. No part of it goes further toward white than `brightest`.
pub fn leaf(color: Color, area: Rect, brightest: f64) -> Paint {
    let stops = BURNISH.map(|(offset, brightness)| (offset, tone(color, brightness.min(brightest))));
    Paint::linear(area.origin(), Point::new(area.x1, area.y1), &stops)
}

/// Paints leaf that glints `count` times across `area`.
pub fn glinting(color: Color, area: Rect, count: usize) -> Paint {
    let steps = count * GLINT.len();
    let stop = |step: usize| (step as f64 / steps as f64, tone(color, GLINT[step % GLINT.len()]));
    Paint::linear(area.origin(), Point::new(area.x1, area.y1), &(0..=steps).map(stop).collect::<Vec<_>>())
}

/// Draws dots of this `width` along a path, `pitch` apart.
pub fn dots(path: BezPath, color: Color, width: f64, pitch: f64) -> Item {
    Item::stroke(path, Stroke::round(color, width).dashed(&[DOT, (pitch - DOT).max(DOT)]))
}

/// Punches such dots into leaf of this `color`. Each is a dark hollow with a lit rim.
pub fn punched(path: &BezPath, color: Color, width: f64, pitch: f64) -> [Item; 2] {
    let rim = kurbo::Affine::translate(Vec2::new(1.0, 1.0) * RIM_OFFSET * width) * path;
    [dots(rim, color.lighter(0.75), width, pitch), dots(path.clone(), deep(color).darker(0.22), width, pitch)]
}
