//! The small signs that say without words what a square does.
//!
//! Each is drawn about the origin in tenths of its size, with y downward. The arrows point along the x axis.

use kurbo::{BezPath, Point, Vec2};

use crate::game::Race;
use crate::geometry::{Curve, frame_at, polyline};
use crate::play::{Hold, Square};
use crate::scene::{Color, Item, Stroke};

/// The widths of the lines, as shares of a sign's size. A filled shape has a line only to round its corners.
const LINE: f64 = 0.155;
const DOUBLE_ARROW_LINE: f64 = 0.06;
const HOURGLASS_LINE: f64 = 0.09;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    /// Jump to another square, or start here.
    Arrow,
    /// Move by the same throw again.
    DoubleArrow,
    /// Wait.
    Hourglass,
    /// Throw again.
    Again,
}

impl Sign {
    /// Chooses the sign for a square, if it needs one.
    pub fn of(race: &Race, square: Square) -> Option<Self> {
        let effect = race.effect(square);
        if effect.repeat.is_some() {
            Some(Self::DoubleArrow)
        } else if effect.jump.is_some() || square == race.start {
            Some(Self::Arrow)
        } else if effect.hold != Hold::Free {
            Some(Self::Hourglass)
        } else if effect.throw_again {
            Some(Self::Again)
        } else {
            None
        }
    }

    /// Draws the sign within a disc that is `size` across. An arrow points along `way`.
    pub fn draw(self, center: Point, size: f64, way: Vec2, color: Color) -> Item {
        let turned = frame_at(center, way * size / 10.0);
        let upright = frame_at(center, Vec2::new(size / 10.0, 0.0));
        let pen = |width: f64| Stroke::round(color, width * size);
        match self {
            Self::Arrow => Item::stroke(turned * arrow(), pen(LINE)),
            Self::DoubleArrow => Item::outlined(turned * double_arrow(), color, pen(DOUBLE_ARROW_LINE)),
            Self::Hourglass => Item::outlined(upright * hourglass(), color, pen(HOURGLASS_LINE)),
            Self::Again => Item::stroke(upright * circular_arrow(), pen(LINE)),
        }
    }
}

fn arrow() -> BezPath {
    let tip = 4.2;
    let mut path = polyline([(-tip, 0.0), (4.0, 0.0)]);
    path.extend(polyline([(tip - 3.0, -3.0), (tip, 0.0), (tip - 3.0, 3.0)]));
    path
}

fn double_arrow() -> BezPath {
    let wedge = |tip: f64| polyline([(tip - 4.8, -2.0), (tip, 0.0), (tip - 4.8, 2.0), (tip - 4.8, -2.0)]);
    let mut path = wedge(0.3);
    path.extend(wedge(5.0));
    path
}

fn hourglass() -> BezPath {
    polyline([(0.0, 0.0), (-2.6, -3.6), (2.6, -3.6), (-2.6, 3.6), (2.6, 3.6), (0.0, 0.0)])
}

fn circular_arrow() -> BezPath {
    let mut ring = BezPath::new();
    Curve::Arc { center: Point::ZERO, radius: 3.5, from: 0.5, sweep: 5.3 }.draw(0.0, 1.0, &mut ring);
    let mut path = polyline([(3.6, -3.9), (3.2, -1.3), (0.7, -1.9)]);
    path.extend(ring);
    path
}
