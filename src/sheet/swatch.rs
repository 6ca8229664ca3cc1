//! The shape that goes with each colour that moves the pieces, on squares, cards and dice alike. It tells the colours
//! apart for those who cannot see them, and on a printer that has none.

use std::collections::BTreeMap;

use kurbo::{Affine, BezPath, Point, Rect, Vec2};

use super::decor::{rosette, star};
use crate::diagnostic::Findings;
use crate::game::Race;
use crate::geometry::{Polygon, circle, frame_at, rounded};
use crate::picture::Picture;
use crate::play::{Motion, Thrower};
use crate::scene::{Color, Item, Stroke};
use crate::theme::Colors;

/// Shapes are drawn round the origin, this wide.
const SIDE: f64 = 10.0;
const OUTLINE: f64 = 0.42;
/// How much darker than its colour the outline of a shape is.
const OUTLINE_SHADE: f64 = 0.55;
/// Once every shape is taken, further colours get the same shapes with a mark in them, of this share of their size.
const MARK_SIZE: f64 = 0.36;

type Outline = fn() -> BezPath;

/// The shapes in the order in which they are dealt, each with the colour that has the first claim to it.
const SHAPES: [(&str, Outline); 10] = [
    ("red", heart),
    ("yellow", || star(Point::new(0.0, 0.45), 5.2, 5, 0.5)),
    ("blue", || circle(Point::ZERO, 4.4)),
    ("green", || polygon(&[(0.0, -4.4), (4.8, 3.8), (-4.8, 3.8)])),
    ("orange", || rounded(Rect::ZERO.inset(3.9), 0.4)),
    ("purple", moon),
    ("pink", || rosette(4.7, 6)),
    ("brown", cross),
    ("white", || polygon(&[(0.0, -4.9), (3.2, 0.0), (0.0, 4.9), (-3.2, 0.0)])),
    ("black", || polygon(&[(2.2, -4.8), (0.9, -1.0), (3.6, -1.0), (-2.2, 4.8), (-0.9, 1.0), (-3.6, 1.0)])),
];

/// A colour and its shape.
#[derive(Clone)]
pub struct Swatch {
    pub color: Color,
    /// A darker form of the colour, for lines on it.
    pub line: Color,
    /// The colour of the shape.
    fill: Color,
    /// Counts through [`SHAPES`], and then through them again with each of them as the mark.
    index: usize,
}

/// The swatches of a game, by the names that its rules use for the colours.
pub struct Swatches(BTreeMap<String, Swatch>);

impl Swatches {
    /// Gives a shape to each colour of the squares, if a face or a card moves to any.
    pub fn of(race: &Race, colors: &Colors, findings: &mut Findings) -> Self {
        let on_faces = if let Thrower::Faces(faces) = &race.thrower { &faces[..] } else { &[] };
        let on_cards = race.decks.iter().flat_map(|deck| &deck.cards).filter_map(|card| card.action.motion.as_ref());
        let color = |mark: &String| race.marks.get(mark)?.color.as_ref();
        let is_color =
            |motion: &Motion| matches!(motion, Motion::Next(marks) if marks.iter().any(|mark| color(mark).is_some()));
        let mut typed = BTreeMap::new();
        if on_faces.iter().chain(on_cards).any(is_color) {
            typed.extend(race.marks.keys().filter_map(|mark| Some((mark, color(mark)?))));
        }
        let claimed = |name: &str| SHAPES.iter().position(|(color, _)| *color == name);
        let mut unclaimed = (0..).filter(|&index| !typed.keys().any(|name| claimed(name) == Some(index)));
        let mut swatches = BTreeMap::new();
        for (&name, typed) in &typed {
            let color = findings.take(colors.named(typed)).unwrap_or(colors.paper);
            let (fill, line) = if colors.is_black_ink {
                (colors.ink, colors.ink)
            } else {
                (Color::WHITE, color.darker(OUTLINE_SHADE))
            };
            let index = claimed(name).or_else(|| unclaimed.next()).unwrap_or_default();
            swatches.insert(name.clone(), Swatch { color, line, fill, index });
        }
        Self(swatches)
    }

    pub fn get(&self, mark: &str) -> Option<&Swatch> {
        self.0.get(mark)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Finds the swatch of a square that has these colours and names.
    pub fn among(&self, marks: &[String]) -> Option<&Swatch> {
        marks.iter().find_map(|mark| self.get(mark))
    }
}

impl Swatch {
    /// Draws the shape, `size` across, to lie on its own colour.
    pub fn draw(&self, center: Point, size: f64) -> Item {
        Item::moved(frame_at(center, Vec2::new(size / SIDE, 0.0)), self.items())
    }

    /// Makes the shape a picture. All have the same bounds, so that they are printed at the same scale.
    pub fn picture(&self) -> Picture {
        Picture::drawn("shape", Rect::ZERO.inset((SIDE + OUTLINE) / 2.0), self.items())
    }

    fn items(&self) -> Vec<Item> {
        let shape = |index: usize| SHAPES[index % SHAPES.len()].1();
        let mut items = vec![Item::outlined(shape(self.index), self.fill, Stroke::round(self.line, OUTLINE))];
        if let Some(round) = (self.index / SHAPES.len()).checked_sub(1) {
            let color = if self.fill == self.line { Color::WHITE } else { self.line };
            items.push(Item::fill(Affine::scale(MARK_SIZE) * shape(round + 2), color));
        }
        items
    }
}

fn polygon(corners: &[(f64, f64)]) -> BezPath {
    Polygon::through(corners.iter().copied()).path()
}

fn heart() -> BezPath {
    let mut path = BezPath::new();
    path.move_to((0.0, 4.4));
    path.curve_to((-2.2, 2.4), (-4.7, 0.8), (-4.7, -1.7));
    path.curve_to((-4.7, -4.7), (-1.0, -5.0), (0.0, -2.2));
    path.curve_to((1.0, -5.0), (4.7, -4.7), (4.7, -1.7));
    path.curve_to((4.7, 0.8), (2.2, 2.4), (0.0, 4.4));
    path.close_path();
    path
}

fn moon() -> BezPath {
    let mut path = BezPath::new();
    path.move_to((1.2, -4.6));
    path.curve_to((-2.2, -4.8), (-4.3, -2.5), (-4.3, 0.1));
    path.curve_to((-4.3, 4.9), (2.2, 6.3), (4.5, 1.9));
    path.curve_to((0.4, 3.0), (-1.9, -1.6), (1.2, -4.6));
    path.close_path();
    path
}

fn cross() -> BezPath {
    let arm = [Vec2::new(-1.6, -4.5), Vec2::new(1.6, -4.5), Vec2::new(1.6, -1.6)];
    let arms = std::iter::successors(Some(arm), |arm| Some(arm.map(Vec2::turn_90))).take(4);
    Polygon(arms.flatten().map(Vec2::to_point).collect()).path()
}
