//! A title in small capitals with coloured initials, over a sprig of ivy.

use kurbo::{Point, Vec2};
use unicode_segmentation::UnicodeSegmentation;

use super::{Flourish, Painter, single_span};
use crate::geometry::{circle, direction, frame_at};
use crate::scene::{Item, Stroke};
use crate::sheet::contrast::is_legible;
use crate::sheet::decor::shapes::{ivy_leaf, rosette, wave};
use crate::text::{Spans, Style};
use crate::theme::Colors;

pub const PAINTER: Painter = Painter { has_small_caps: true, is_illuminated: true, spans, flourish };

/// The length of one bend of the stem, in the coordinates of [`Flourish`].
const BEND: f64 = 15.0;
/// The part of the reach that the flower and the last leaf take, in the same coordinates.
const ENDS: f64 = 12.0;
const MAX_BENDS: usize = 6;

/// Keeps the heading's colour for the capitals. Other letters take the backdrop's colour, or ink if that is too pale.
fn spans(title: &str, initial: Style, colors: &Colors) -> Spans {
    if !title.contains(char::is_uppercase) {
        return single_span(title, initial, colors);
    }

    let other = initial.colored(if is_legible(colors.backdrop, colors.paper) { colors.backdrop } else { colors.ink });
    let mut spans = Spans::new();
    for grapheme in title.graphemes(true) {
        let style = if grapheme.starts_with(char::is_uppercase) { initial } else { other };
        match spans.last_mut() {
            Some((text, last_style)) if *last_style == style => text.push_str(grapheme),
            _ => spans.push((grapheme.to_owned(), style)),
        }
    }
    spans
}

fn flourish(reach: f64, colors: &Colors) -> Flourish {
    let bends = (((reach - ENDS) / BEND) as usize).clamp(1, MAX_BENDS);
    Flourish { right: sprig(bends, colors), center: flower(colors) }
}

/// Draws a stem with a leaf and a berry in each bend and a leaf at its tip, in the coordinates of [`Flourish`].
fn sprig(bends: usize, colors: &Colors) -> Vec<Item> {
    let start = Point::new(4.0, 0.0);
    let mut items = vec![Item::stroke(wave(start, BEND, 1.7, bends), Stroke::round(colors.foliage, 0.6))];
    for bend in 0..bends {
        let x = start.x + BEND * bend as f64;
        let (side, color) = if bend % 2 == 0 { (1.0, colors.accent) } else { (-1.0, colors.horizon) };
        let leaf = frame_at(Point::new(x + 3.4, -0.5 * side), 5.6 * direction(0.5 * side)) * ivy_leaf();
        items.push(Item::fill(leaf, color));
        items.push(Item::fill(circle(Point::new(x + 14.0, -2.6 * side), 0.9), colors.trim.darker(0.1)));
    }
    let tip = frame_at(Point::new(3.4 + BEND * bends as f64, 0.0), Vec2::new(6.0, 0.0)) * ivy_leaf();
    items.push(Item::fill(tip, colors.foliage));
    items
}

/// Draws the flower in the middle, in the coordinates of [`Flourish`].
fn flower(colors: &Colors) -> Vec<Item> {
    let petals = if colors.is_black_ink { colors.paper } else { colors.trim };
    vec![
        Item::outlined(rosette(4.2, 5), petals, Stroke::round(colors.ink, 0.3)),
        Item::fill(circle(Point::ZERO, 1.2), colors.accent),
    ]
}
