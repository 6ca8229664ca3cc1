//! A maze's stone walls: two rows of stones, with a pillar at each end of a wall.
//!
//! The stones and the pillars are drawn for a wall that is 10 wide and runs along the x axis.

use std::collections::BTreeSet;
use std::sync::Arc;

use kurbo::{Affine, Line, Point, Rect, Vec2};

use crate::geometry::{Polygon, frame_at, polyline, rounded};
use crate::scene::{Item, Stroke, Symbol};
use crate::theme::Theme;

const WALL_WIDTH: f64 = 10.0;
/// Stones are about this long, so that a whole number of them fit along a square.
const STONE_LENGTH: f64 = 13.0;
const STONE_WIDTH: f64 = 4.6;
const MIN_STONES: usize = 2;
const PILLAR: Rect = Rect::new(-4.7, -4.7, 4.7, 4.7);
/// The room round a symbol for its outline.
const MARGIN: f64 = 1.0;
/// Pillars snap to a grid with this many points to the millimetre, so that walls that meet share one.
const SNAP: f64 = 100.0;

pub fn draw(lines: &[Line], pitch: f64, width: f64, theme: &Theme) -> Vec<Item> {
    let segment = segment(WALL_WIDTH * pitch / width, theme);
    let mut items = Vec::new();
    let mut ends = BTreeSet::new();
    for line in lines {
        let count = (line.length() / pitch).round().max(1.0);
        let along = (line.p1 - line.p0).normalize() * width / WALL_WIDTH;
        let stretch = Affine::scale_non_uniform(line.length() / count / pitch, 1.0);
        for index in 0..count as u32 {
            let start = line.p0.lerp(line.p1, f64::from(index) / count);
            items.push(Item::Use(segment.clone(), frame_at(start, along) * stretch));
        }
        for end in [line.p0, line.p1] {
            ends.insert(((end.x * SNAP).round() as i64, (end.y * SNAP).round() as i64));
        }
    }
    let pillar = pillar(theme);
    for (x, y) in ends {
        let center = Point::new(x as f64 / SNAP, y as f64 / SNAP);
        items.push(Item::Use(pillar.clone(), frame_at(center, Vec2::new(width / WALL_WIDTH, 0.0))));
    }
    items
}

/// Draws the wall along one square. The second row is offset by half a stone, so it has a half at each end.
fn segment(length: f64, theme: &Theme) -> Arc<Symbol> {
    let (stone, ink) = (theme.colors.stone, theme.colors.ink);
    let count = ((length / STONE_LENGTH).round() as usize).max(MIN_STONES);
    let shades = [stone, stone.lighter(0.3), stone.darker(0.1), stone.lighter(0.14), stone.darker(0.03)];
    let mut items = vec![Item::stroke(polyline([(0.0, 0.0), (length, 0.0)]), Stroke::sharp(ink, WALL_WIDTH))];
    for (row, top) in [-STONE_WIDTH, 0.0].into_iter().enumerate() {
        let joint = |index: usize| ((index as f64 - row as f64 / 2.0) * length / count as f64).clamp(0.0, length);
        for index in 0..count + row {
            // An irregular order keeps the shades from forming a visible pattern.
            let shade = shades[(2 * index + 3 * row + index / 3) % shades.len()];
            let outline = rounded(Rect::new(joint(index), top, joint(index + 1), top + STONE_WIDTH), 0.9);
            // In one ink the stones are dark, or a wall would be fainter than the floor's pattern.
            let joint = if theme.inks.has_colors() { stone.mix(ink, 0.7) } else { theme.colors.paper };
            items.push(Item::outlined(outline, theme.inks.mark_color(shade), Stroke::round(joint, 0.45)));
        }
    }
    Symbol::new("masonry", Rect::new(0.0, -WALL_WIDTH / 2.0, length, WALL_WIDTH / 2.0).inset(MARGIN), items)
}

/// Draws a pillar whose top is a pyramid, lit from the top left.
fn pillar(theme: &Theme) -> Arc<Symbol> {
    let (stone, inks) = (theme.colors.stone, &theme.inks);
    let top = inks.shade_of(stone, stone.lighter(0.55));
    let right = inks.mark_color(stone.darker(0.08));
    let bottom = inks.mark_color(stone.darker(0.3));
    let left = inks.shade_of(stone, stone.lighter(0.25));
    let mut items = Vec::new();
    for (edge, color) in Polygon::rectangle(PILLAR).edges().zip([top, right, bottom, left]) {
        items.push(Item::fill(Polygon(vec![edge.p0, edge.p1, Point::ZERO]).path(), color));
    }
    items.push(Item::stroke(rounded(PILLAR, 0.0), Stroke::round(theme.colors.ink, 0.7)));
    Symbol::new("pier", PILLAR.inset(MARGIN), items)
}
