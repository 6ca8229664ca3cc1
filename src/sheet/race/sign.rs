//! The small signs that say without words what a square does.
//!
//! Each is drawn about the origin in tenths of its size, with y downward. The arrows point along the x axis.

use kurbo::{BezPath, Point, Rect, Vec2};

use crate::game::Race;
use crate::geometry::{Curve, Polygon, circle, direction, frame_at, polyline, rounded};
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
    /// Stay until a certain throw.
    Padlock,
    /// Draw a card.
    Card,
    /// No throw passes this square.
    Stop,
    /// Take counters, or pay them.
    Gain,
    Pay,
    Question,
}

impl Sign {
    /// Chooses the sign for a square, if it needs one.
    pub fn of(race: &Race, square: Square) -> Option<Self> {
        let effect = race.effect(square);
        if effect.repeat.is_some() {
            Some(Self::DoubleArrow)
        } else if effect.jump.is_some() || square == race.start {
            Some(Self::Arrow)
        } else if effect.hold == Hold::Until {
            Some(Self::Padlock)
        } else if effect.hold != Hold::Free {
            Some(Self::Hourglass)
        } else if effect.throw_again {
            Some(Self::Again)
        } else if effect.card.is_some() {
            Some(Self::Card)
        } else {
            Self::joined(race, square).next()
        }
    }

    /// Lists the signs of what may be joined with a square's effect.
    pub fn joined(race: &Race, square: Square) -> impl Iterator<Item = Self> {
        let (effect, traits) = (race.effect(square), race.traits(square));
        // Where most squares are questions, a sign on each would tell nothing.
        let is_rare = || 2 * race.traits.iter().filter(|traits| traits.is_question).count() <= race.traits.len();
        let signs = [
            (Self::Stop, traits.is_stop),
            (Self::Gain, effect.gain > 0),
            (Self::Pay, effect.pay > 0),
            (Self::Question, traits.is_question && race.quiz.is_some() && is_rare()),
        ];
        signs.into_iter().filter_map(|(sign, is_wanted)| is_wanted.then_some(sign))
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
            Self::Padlock => Item::fill(upright * padlock(), color),
            Self::Card => Item::fill(upright * cards(), color),
            Self::Stop => Item::fill(upright * hand(), color),
            Self::Gain => Item::fill(upright * full_coin(), color),
            Self::Pay => Item::fill(upright * empty_coin(), color),
            Self::Question => Item::stroke(upright * question_mark(), pen(LINE)),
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

/// Cuts holes in a shape. All must be drawn clockwise.
fn pierced(mut shape: BezPath, holes: BezPath) -> BezPath {
    shape.extend(holes.reverse_subpaths());
    shape
}

fn bar() -> BezPath {
    rounded(Rect::new(-2.9, -0.85, 2.9, 0.85), 0.0)
}

fn padlock() -> BezPath {
    let shackle =
        pierced(rounded(Rect::new(-2.8, -4.9, 2.8, 1.0), 2.8), rounded(Rect::new(-1.5, -3.6, 1.5, -0.3), 1.5));
    let mut path = pierced(rounded(Rect::new(-4.0, -0.9, 4.0, 4.9), 0.9), circle(Point::new(0.0, 2.2), 1.05));
    path.extend(shackle);
    path
}

/// Draws a card that lies on another.
fn cards() -> BezPath {
    let diamond = Polygon::through([(-1.1, -1.2), (0.5, 1.0), (-1.1, 3.2), (-2.7, 1.0)]);
    let mut path = pierced(rounded(Rect::new(-4.0, -3.0, 1.8, 5.0), 0.9), diamond.path());
    path.extend(
        Polygon::through([(-1.8, -5.0), (4.0, -5.0), (4.0, 3.0), (2.7, 3.0), (2.7, -3.8), (-1.8, -3.8)]).path(),
    );
    path
}

/// Draws a raised hand.
fn hand() -> BezPath {
    let mut path = rounded(Rect::new(-2.5, -0.8, 4.0, 5.0), 2.4);
    for (left, top) in [(-2.5, -4.2), (-0.8, -5.0), (0.9, -4.4), (2.6, -2.9)] {
        path.extend(rounded(Rect::new(left, top, left + 1.4, 2.6), 0.7));
    }
    path.extend(frame_at(Point::new(-0.9, 4.1), direction(-2.25)) * rounded(Rect::new(-0.4, -0.8, 5.6, 0.8), 0.8));
    path
}

/// Draws a solid coin with a plus.
fn full_coin() -> BezPath {
    let arm = [Vec2::new(-0.85, -2.9), Vec2::new(0.85, -2.9), Vec2::new(0.85, -0.85)];
    let arms = std::iter::successors(Some(arm), |arm| Some(arm.map(Vec2::turn_90))).take(4);
    pierced(circle(Point::ZERO, 4.9), Polygon(arms.flatten().map(Vec2::to_point).collect()).path())
}

/// Draws a hollow coin with a minus.
fn empty_coin() -> BezPath {
    let mut path = pierced(circle(Point::ZERO, 4.9), circle(Point::ZERO, 3.9));
    path.extend(bar());
    path
}

fn question_mark() -> BezPath {
    let mut path = BezPath::new();
    path.move_to((-2.4, -2.2));
    path.curve_to((-2.2, -5.0), (2.5, -4.9), (2.5, -2.1));
    path.curve_to((2.5, -0.4), (0.0, -0.4), (0.0, 1.4));
    path.extend(circle(Point::new(0.0, 4.0), 0.2));
    path
}
