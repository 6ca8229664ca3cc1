//! The elements that a square shows: its number, its picture or sign, and its caption.

use std::rc::Rc;

use kurbo::{Point, Rect, Size};

use super::Measure;
use super::appearance::Category;
use super::look::Look;
use super::stack::Tier;
use super::style::BORDER_INSET;
use crate::geometry::{POINT, rounded};
use crate::picture::Picture;
use crate::scene::Item;
use crate::sheet::Typography;
use crate::text::{Align, Line, Paragraph, Role, Style};

pub const SMALLEST_TEXT: f64 = 8.0 * POINT;

/// The height of digits in ems, and how far down that height their baseline lies.
const DIGIT_HEIGHT: f64 = 0.7;
const DIGIT_BASELINE: f64 = 0.97;
/// The size of a sign beside a number, and the width that it takes with its gap, in ems.
const SIGN_SIZE: f64 = 0.74;
const SIGN_ADVANCE: f64 = 0.95;

/// The distance between a caption's baselines, and from its top to the first, in ems.
const LEADING: f64 = 1.04;
const ASCENT: f64 = 0.7;
/// How much of the last line's leading a caption does not need, in ems.
const UNUSED_LEADING: f64 = 0.12;

/// A long, thin picture may be this many times as long as a square one is wide.
const MOST_STRETCH: f64 = 1.18;

/// The padding above and below the text on a plate, as a share of a line's height.
const PLATE_PADDING: f64 = 0.25;
/// The padding at a plate's sides, and the radius of its corners, as multiples of that above and below.
const PLATE_SIDE_PADDING: f64 = 1.5;
const PLATE_CORNER: f64 = 1.6;
/// How much lighter than its square a plate is.
const PLATE_LIGHTNESS: f64 = 0.6;
const PLATE_OPACITY: f64 = 0.92;

/// The margin of a plain square, and that inside the border of a special one, in units.
const PLAIN_MARGIN: f64 = 0.05;
const BORDER_MARGIN: f64 = 0.026;
/// The margin of the goal, as a share of its radius.
const GOAL_MARGIN: f64 = 0.1;

/// One thing in a square. It is measured as a [`Tier`], fitted, and then drawn.
#[derive(Clone)]
pub enum Element<'a> {
    /// The number, with the square's sign beside it if `has_sign`.
    Number {
        label: Rc<Paragraph>,
        size: f64,
        has_sign: bool,
    },
    Picture {
        picture: &'a Picture,
        size: Size,
    },
    /// The square's sign at this size, in place of a picture.
    Sign(f64),
    Caption {
        paragraph: Rc<Paragraph>,
        lines: Vec<Line>,
        size: f64,
    },
}

/// Elements, each with the place of the middle of its top edge.
pub type PlacedElements<'a> = Vec<(Element<'a>, Point)>;

impl<'a> Element<'a> {
    pub fn number(look: &Look<'_>, size: f64, has_sign: bool, typography: &Typography<'_>) -> Self {
        Self::Number { label: label(look, typography), size, has_sign: has_sign && look.sign.is_some() }
    }

    /// Sizes a picture so that it looks about as large as a square of this `side`, whatever its proportions.
    pub fn picture(picture: &'a Picture, side: f64) -> Self {
        let stretch = picture.aspect().sqrt();
        let size = Size::new(side * stretch, side / stretch);
        Self::Picture { picture, size: size * (MOST_STRETCH * side / size.max_side()).min(1.0) }
    }

    /// Measures the room that the element takes.
    pub fn tier(&self, look: &Look<'_>) -> Tier {
        match self {
            Self::Number { label, size, has_sign } => {
                let sign = if *has_sign { SIGN_ADVANCE } else { 0.0 };
                Tier::boxed(size * (label.width() + sign), DIGIT_HEIGHT * size)
            }
            Self::Sign(size) => Tier::boxed(*size, *size),
            Self::Picture { picture, size } => {
                let strips = picture
                    .rows(look.is_mirrored)
                    .map(|row| (row.start - 0.5) * size.width..(row.end - 0.5) * size.width);
                Tier { gap_before: 0.0, height: size.height, strips: strips.collect() }
            }
            Self::Caption { lines, size, .. } => {
                let strips = lines.iter().map(|line| -line.width * size / 2.0..line.width * size / 2.0);
                let height = size * (LEADING * lines.len() as f64 - UNUSED_LEADING);
                Tier { gap_before: 0.0, height, strips: strips.collect() }
            }
        }
    }

    /// Draws the element with the middle of its top edge at `top`.
    pub fn draw(&self, look: &Look<'_>, top: Point) -> Vec<Item> {
        let tier = self.tier(look);
        let width = tier.strips.iter().map(|strip| strip.end - strip.start).fold(0.0, f64::max);
        let middle = Point::new(top.x, top.y + tier.height / 2.0);
        let sign =
            |center: Point, size: f64| look.sign.map(|sign| sign.draw(center, size, look.way(), look.number_color));
        let mut items = Vec::new();
        if look.has_plates && !matches!(self, Self::Picture { .. }) {
            let padding = PLATE_PADDING * tier.height / tier.strips.len() as f64;
            items.push(plate(look, Rect::from_center_size(middle, (width, tier.height)), padding));
        }
        match self {
            Self::Picture { picture, size } => {
                items.push(picture.placed(Rect::from_center_size(middle, *size), look.is_mirrored))
            }
            Self::Sign(size) => items.extend(sign(middle, *size)),
            Self::Number { label, size, has_sign } => {
                let left = top.x - width / 2.0;
                let origin = Point::new(left, top.y + DIGIT_BASELINE * tier.height);
                items.extend(label.draw(&label.unwrapped(), *size, |_| origin).concat());
                if *has_sign {
                    items.extend(sign(Point::new(left + width - SIGN_SIZE / 2.0 * size, middle.y), SIGN_SIZE * size));
                }
            }
            Self::Caption { paragraph, lines, size } => {
                let origin = |line: usize| {
                    let left = paragraph.aligned(Align::Center, lines[line].width * size, top.x..top.x);
                    Point::new(left, top.y + size * (ASCENT + LEADING * line as f64))
                };
                items.extend(paragraph.draw(lines, *size, origin).concat());
            }
        }
        items
    }
}

/// Shapes a square's number.
pub fn label(look: &Look<'_>, typography: &Typography<'_>) -> Rc<Paragraph> {
    typography.plain(&look.label, Style::new(Role::Number, look.number_color).bold())
}

/// Draws a patch of plain colour behind `text`, to keep it legible over a photo or a link.
pub fn plate(look: &Look<'_>, text: Rect, padding: f64) -> Item {
    let outline = rounded(text.inflate(PLATE_SIDE_PADDING * padding, padding), PLATE_CORNER * padding);
    Item::fill(outline, look.plate_color(PLATE_LIGHTNESS)).faded(PLATE_OPACITY)
}

/// Gives the distance that a square's contents keep from its inner edge, in millimetres.
pub fn margin(look: &Look<'_>, measure: Measure) -> f64 {
    match look.category {
        Category::Goal => GOAL_MARGIN * look.cell.disc.radius,
        Category::Plain => PLAIN_MARGIN * measure.unit,
        Category::Landmark | Category::Bonus | Category::Hazard | Category::Start => {
            BORDER_INSET * measure.unit + BORDER_MARGIN * measure.unit
        }
    }
}

/// Draws the picture that fills the whole square, if there is one.
pub fn photo(look: &Look<'_>) -> Option<Item> {
    let picture = look.covering_picture()?;
    let frame = if look.category == Category::Goal { &look.inside } else { &look.cell.polygon };
    Some(Item::clipped(frame.path(), vec![picture.covering(frame.bounds(), look.is_mirrored)]))
}
