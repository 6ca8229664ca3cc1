//! The strip that a frame fills, and how a pattern is repeated along it.

use std::f64::consts::FRAC_PI_4;

use kurbo::{Affine, Point, Rect, Vec2};

use crate::geometry::{Polygon, circle, direction, frame_at, rounded};
use crate::scene::{Color, Item, Stroke, Symbol};
use crate::sheet::decor::rosette;
use crate::theme::Colors;

/// The width of the frame in a pattern's coordinates.
const PATTERN_WIDTH: f64 = 10.0;

/// A frame's pattern, drawn for a frame that is 10 wide.
pub struct Pattern {
    /// The length of one tile.
    pub period: f64,
    /// What repeats along each side. The x axis runs along the middle of the frame, and y points toward the board.
    pub tile: Vec<Item>,
    /// What stands in each corner, round the origin.
    pub corner: Vec<Item>,
    /// Lines from [`Border::line`] that are drawn over the tiles and under the corners.
    pub lines: Vec<Item>,
}

/// The strip round a sheet that the frame fills.
#[derive(Clone, Copy)]
pub struct Border {
    pub outer: Rect,
    pub width: f64,
}

impl Border {
    /// Draws a line all the way round. `inset`, from the outer edge, and `thickness` are shares of the frame's width.
    pub fn line(self, inset: f64, thickness: f64, color: Color) -> Item {
        Item::stroke(rounded(self.outer.inset(-inset * self.width), 0.0), Stroke::sharp(color, thickness * self.width))
    }

    /// Fills the whole strip.
    pub fn fill(self, color: Color) -> Item {
        self.line(0.5, 1.0, color)
    }

    /// Fills the strip and draws a pattern on it. The tiles are stretched so that a whole number fit on each side.
    pub fn patterned(self, pattern: Pattern, colors: &Colors) -> Vec<Item> {
        let bounds = Rect::ZERO.inset(PATTERN_WIDTH);
        let tile = Symbol::new("frame", Rect { x1: pattern.period + PATTERN_WIDTH, ..bounds }, pattern.tile);
        let corner = Symbol::new("boss", bounds, pattern.corner);
        let scale = self.width / PATTERN_WIDTH;
        let tile_length = pattern.period * scale;
        let middle = Polygon::rectangle(self.outer.inset(-self.width / 2.0));

        let mut items = vec![self.fill(colors.frame)];
        for side in middle.edges() {
            let along = (side.p1 - side.p0).normalize();
            let length = side.length() - self.width;
            let count = (length / tile_length).round().max(1.0);
            let stretch = Affine::scale_non_uniform(length / count / tile_length, 1.0);
            for index in 0..count as u32 {
                let start = side.p0 + along * (self.width / 2.0 + length * f64::from(index) / count);
                items.push(Item::Use(tile.clone(), frame_at(start, along * scale) * stretch));
            }
        }
        items.extend(pattern.lines);
        items.extend(middle.0.iter().map(|&at| Item::Use(corner.clone(), frame_at(at, Vec2::new(scale, 0.0)))));
        items
    }
}

/// Draws a [`Pattern::corner`]: a square with a flower whose four petals point at its corners.
pub fn square_corner(background: Color, flower: Color, colors: &Colors) -> Vec<Item> {
    vec![
        Item::outlined(rounded(Rect::new(-4.8, -4.8, 4.8, 4.8), 0.0), background, Stroke::sharp(colors.ink, 0.4)),
        Item::fill(frame_at(Point::ZERO, direction(FRAC_PI_4)) * rosette(4.2, 4), flower),
        Item::fill(circle(Point::ZERO, 0.9), background),
    ]
}
