//! The room that a track may wind through.

use kurbo::{Point, Rect, Vec2};

/// A rectangle with round corners, less some blocks.
#[derive(Clone, Debug)]
pub struct Field {
    pub bounds: Rect,
    pub corner: f64,
    pub blocks: Vec<Rect>,
    /// Where the waves begin that keep a track from running straight along an edge. A field may have none.
    pub sway: Option<f64>,
}

impl Field {
    pub fn new(bounds: Rect, corner: f64) -> Self {
        Self { bounds, corner, blocks: Vec::new(), sway: None }
    }

    pub fn scaled(&self, factor: f64) -> Self {
        Self {
            bounds: self.bounds.scale_from_origin(factor),
            corner: self.corner * factor,
            blocks: self.blocks.iter().map(|block| block.scale_from_origin(factor)).collect(),
            sway: self.sway,
        }
    }

    pub fn area(&self) -> f64 {
        let corners = (4.0 - std::f64::consts::PI) * self.corner * self.corner;
        self.bounds.area() - corners - self.blocks.iter().map(|block| block.intersect(self.bounds).area()).sum::<f64>()
    }

    /// Gives the distance from a point to the rim, which is negative outside, and the unit vector that leads inward.
    pub fn rim(&self, point: Point) -> (f64, Vec2) {
        let (distance, outward) = outside(self.bounds, self.corner, point);
        (-distance, -outward)
    }

    /// Measures how far a point is from the rim or the nearest block.
    pub fn room(&self, point: Point) -> f64 {
        self.blocks.iter().map(|&block| outside(block, 0.0, point).0).fold(self.rim(point).0, f64::min)
    }
}

/// Gives how far a point lies outside a rectangle with round corners, and the unit vector that leads further out.
pub fn outside(rect: Rect, corner: f64, point: Point) -> (f64, Vec2) {
    let (x, y) = (point.x - (rect.x0 + rect.x1) / 2.0, point.y - (rect.y0 + rect.y1) / 2.0);
    let beyond_x = x.abs() - (rect.x1 - rect.x0) / 2.0 + corner;
    let beyond_y = y.abs() - (rect.y1 - rect.y0) / 2.0 + corner;
    if beyond_x > 0.0 && beyond_y > 0.0 {
        let distance = (beyond_x * beyond_x + beyond_y * beyond_y).sqrt();
        (distance - corner, Vec2 { x: beyond_x.copysign(x) / distance, y: beyond_y.copysign(y) / distance })
    } else if beyond_x > beyond_y {
        (beyond_x - corner, Vec2 { x: x.signum(), y: 0.0 })
    } else {
        (beyond_y - corner, Vec2 { x: 0.0, y: y.signum() })
    }
}
