//! The parts of a square: its number, picture and caption.

use std::rc::Rc;

use kurbo::{Point, Rect, Size};

use super::Measure;
use super::fill::keyline_inset;
use super::look::{Category, Look};
use super::stack::Tier;
use crate::geometry::{POINT, rounded};
use crate::picture::{Fit, Picture};
use crate::scene::Item;
use crate::sheet::Typography;
use crate::text::{Align, Line, Paragraph, Role, Style};

pub const SMALLEST_TEXT: f64 = 8.0 * POINT;
/// The height of digits, in ems.
const DIGIT: f64 = 0.7;
const LEADING: f64 = 1.04;

/// Something that has a shape to be fitted, and can then be drawn from the middle of its top edge.
#[derive(Clone)]
pub enum Element<'a> {
    /// With the square's sign beside it, if `has_sign`.
    Number {
        label: Rc<Paragraph>,
        size: f64,
        has_sign: bool,
    },
    Picture {
        picture: &'a Picture,
        size: Size,
    },
    Sign(f64),
    Lines {
        paragraph: Rc<Paragraph>,
        lines: Vec<Line>,
        size: f64,
    },
}

impl<'a> Element<'a> {
    pub fn number(look: &Look<'_>, size: f64, has_sign: bool, typography: &Typography<'_>) -> Self {
        let label = typography.plain(&look.label, Style::new(Role::Number, look.number_color).bold());
        Self::Number { label, size, has_sign: has_sign && look.sign.is_some() }
    }

    /// Pictures of any proportions look about equally large at one `side`.
    pub fn picture(picture: &'a Picture, side: f64) -> Self {
        let stretch = picture.aspect().sqrt();
        let size = Size::new(side * stretch, side / stretch);
        Self::Picture { picture, size: size * (1.18 * side / size.max_side()).min(1.0) }
    }

    pub fn tier(&self, look: &Look<'_>) -> Tier {
        match self {
            Self::Number { label, size, has_sign } => {
                Tier::boxed(size * (label.width() + if *has_sign { 0.95 } else { 0.0 }), DIGIT * size)
            }
            Self::Sign(size) => Tier::boxed(*size, *size),
            Self::Picture { picture, size } => {
                let strips = picture
                    .rows(look.is_mirrored)
                    .map(|row| (row.start - 0.5) * size.width..(row.end - 0.5) * size.width);
                Tier { gap_before: 0.0, height: size.height, strips: strips.collect() }
            }
            Self::Lines { lines, size, .. } => {
                let strips = lines.iter().map(|line| -line.width * size / 2.0..line.width * size / 2.0);
                Tier { gap_before: 0.0, height: size * (LEADING * lines.len() as f64 - 0.12), strips: strips.collect() }
            }
        }
    }

    pub fn draw(&self, look: &Look<'_>, top: Point) -> Vec<Item> {
        let tier = self.tier(look);
        let width = tier.strips.iter().map(|strip| strip.end - strip.start).fold(0.0, f64::max);
        let middle = Point::new(top.x, top.y + tier.height / 2.0);
        let sign =
            |center: Point, size: f64| look.sign.map(|sign| sign.draw(center, size, look.way(), look.number_color));
        let mut items = match self {
            Self::Picture { picture, size } => {
                return vec![picture.placed(Rect::from_center_size(middle, *size), look.is_mirrored)];
            }
            Self::Sign(size) => sign(middle, *size).into_iter().collect(),
            Self::Number { label, size, has_sign } => {
                let left = top.x - width / 2.0;
                let origin = Point::new(left, top.y + 0.97 * tier.height);
                let mut items = label.draw(&label.unwrapped(), *size, |_| origin).concat();
                items.extend(sign(Point::new(left + width - 0.37 * size, middle.y), 0.74 * size).filter(|_| *has_sign));
                items
            }
            Self::Lines { paragraph, lines, size } => {
                let origin = |line: usize| {
                    Point::new(
                        paragraph.aligned(Align::Center, lines[line].width * size, top.x..top.x),
                        top.y + size * (0.7 + LEADING * line as f64),
                    )
                };
                paragraph.draw(lines, *size, origin).concat()
            }
        };
        if look.has_plates {
            let pad = 0.25 * tier.height / tier.strips.len() as f64;
            items.insert(0, plate(look, Rect::from_center_size(middle, (width, tier.height)), pad));
        }
        items
    }
}

/// Lies between text and a photo or a jump.
pub fn plate(look: &Look<'_>, text: Rect, pad: f64) -> Item {
    Item::fill(
        rounded(text.inflate(1.5 * pad, pad), 1.6 * pad),
        look.ground.lighter(if look.ink.luminance() < 0.2 { 0.6 } else { 0.0 }),
    )
    .faded(0.92)
}

/// The picture, if it fills the whole square.
pub fn covering<'a>(look: &'a Look<'_>) -> Option<&'a Picture> {
    look.picture.as_ref().filter(|picture| picture.fit == Fit::Cover)
}

/// How far content keeps from the square's inner edge.
pub fn margin(look: &Look<'_>, measure: Measure) -> f64 {
    match look.kind {
        Category::Goal => 0.1 * look.cell.disc.radius,
        Category::Plain => 0.05 * measure.unit,
        Category::Landmark | Category::Boon | Category::Hazard | Category::Start => {
            keyline_inset(measure) + 0.026 * measure.unit
        }
    }
}

/// The picture that fills the whole square, if there is one.
pub fn photo(look: &Look<'_>) -> Option<Item> {
    let frame = if look.kind == Category::Goal { &look.inside } else { &look.cell.polygon };
    Some(Item::clipped(frame.path(), vec![covering(look)?.covering(frame.bounds(), look.is_mirrored)]))
}
