//! The elements that a square shows, and the room that each takes.

use std::ops::Range;
use std::rc::Rc;

use kurbo::{Point, Rect, Size};

use crate::picture::Picture;
use crate::text::{Line, Paragraph};

/// The height of digits, in ems.
pub const DIGIT_HEIGHT: f64 = 0.7;
/// The size of a sign beside a number, and the width that it takes with its gap, in ems.
pub const SIGN_SIZE: f64 = 0.74;
const SIGN_ADVANCE: f64 = 0.95;
/// A tag's height, and the padding of its two sides together, in ems.
const TAG_HEIGHT: f64 = 1.04;
const TAG_PADDING: f64 = 0.36;
/// The same for a round tag, which is never narrower than it is high.
const ROUND_TAG_HEIGHT: f64 = 1.3;
const ROUND_TAG_PADDING: f64 = 0.6;

/// The distance between the baselines of a name or a caption, and how much of it the last line does not need, in ems.
pub const CAPTION_LEADING: f64 = 1.04;
pub const UNUSED_LEADING: f64 = 0.12;
/// The height of a line of a text, in ems.
pub const TEXT_LEADING: f64 = 1.12;
/// How much of the top and the bottom of such a line has no ink, in ems. The square's edge may cut through that.
pub const BLANK_ABOVE: f64 = 0.1;
pub const BLANK_BELOW: f64 = 0.05;

/// A long, thin picture may be this many times as long as a square one is wide.
const MOST_STRETCH: f64 = 1.18;

/// The parts of a square's contents. A square has at most one of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The number or the label, with the sign beside it.
    Number,
    /// The picture, or the sign that stands in its place.
    Picture,
    Name,
    Text,
    Caption,
}

impl Part {
    /// Gives the word that ends the id of the part's group, as in `square-7-text`.
    pub fn id(self) -> &'static str {
        match self {
            Self::Number => "number",
            Self::Picture => "picture",
            Self::Name => "name",
            Self::Text => "text",
            Self::Caption => "caption",
        }
    }
}

/// What a short line is printed on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Backing {
    None,
    /// A tag that is little larger than its letters.
    Tag,
    /// A tag with round ends, which sets a small number apart from the text beside it.
    RoundTag,
}

/// One short line: a number, or a caption on a tag.
#[derive(Clone)]
pub struct Mark {
    pub part: Part,
    pub text: Rc<Paragraph>,
    pub size: f64,
    /// Whether the square's sign follows the text.
    pub has_sign: bool,
    pub backing: Backing,
}

impl Mark {
    /// Measures the text and the sign, without the backing.
    pub fn ink_width(&self) -> f64 {
        let text = self.text.width();
        let sign = if text > 0.0 { SIGN_ADVANCE } else { SIGN_SIZE };
        self.size * (text + if self.has_sign { sign } else { 0.0 })
    }

    /// Measures the mark with its backing.
    pub fn extent(&self) -> Size {
        let (width, em) = (self.ink_width(), self.size);
        match self.backing {
            Backing::None => Size::new(width, DIGIT_HEIGHT * em),
            Backing::Tag => Size::new(width + TAG_PADDING * em, TAG_HEIGHT * em),
            Backing::RoundTag => {
                Size::new((width + ROUND_TAG_PADDING * em).max(ROUND_TAG_HEIGHT * em), ROUND_TAG_HEIGHT * em)
            }
        }
    }
}

/// A paragraph that has been broken into lines.
#[derive(Clone)]
pub struct Wrapped {
    pub paragraph: Rc<Paragraph>,
    pub lines: Vec<Line>,
    pub size: f64,
}

/// One thing in a square.
#[derive(Clone)]
pub enum Element<'a> {
    Mark(Mark),
    Picture {
        picture: &'a Picture,
        size: Size,
        is_mirrored: bool,
    },
    /// The square's sign at this size, in place of a picture.
    Sign(f64),
    /// A name or a caption, whose lines are centred on each other.
    Words(Part, Wrapped),
    /// The text, with how far the middle of each line lies to the right of the element's.
    Text(Wrapped, Vec<f64>),
}

impl<'a> Element<'a> {
    /// Sizes a picture so that it looks about as large as a square of this `side`, whatever its proportions.
    pub fn picture(picture: &'a Picture, side: f64, is_mirrored: bool) -> Self {
        let stretch = picture.aspect().sqrt();
        let size = Size::new(side * stretch, side / stretch);
        Self::Picture { picture, size: size * (MOST_STRETCH * side / size.max_side()).min(1.0), is_mirrored }
    }

    pub fn part(&self) -> Part {
        match self {
            Self::Mark(Mark { part, .. }) | Self::Words(part, _) => *part,
            Self::Picture { .. } | Self::Sign(_) => Part::Picture,
            Self::Text(..) => Part::Text,
        }
    }

    pub fn height(&self) -> f64 {
        match self {
            Self::Mark(mark) => mark.extent().height,
            Self::Picture { size, .. } => size.height,
            Self::Sign(size) => *size,
            Self::Words(_, words) => words.size * (CAPTION_LEADING * words.lines.len() as f64 - UNUSED_LEADING),
            Self::Text(text, _) => text.size * TEXT_LEADING * text.lines.len() as f64,
        }
    }

    /// Gives the element's outline, as strips of equal height from top to bottom. Each is measured from its middle.
    pub fn strips(&self) -> Vec<Range<f64>> {
        let about = |middle: f64, width: f64| middle - width / 2.0..middle + width / 2.0;
        match self {
            Self::Mark(mark) => vec![about(0.0, mark.extent().width)],
            Self::Sign(size) => vec![about(0.0, *size)],
            Self::Picture { picture, size, is_mirrored } => picture
                .rows(*is_mirrored)
                .map(|row| (row.start - 0.5) * size.width..(row.end - 0.5) * size.width)
                .collect(),
            Self::Words(_, words) => words.lines.iter().map(|line| about(0.0, line.width * words.size)).collect(),
            Self::Text(text, offsets) => {
                text.lines.iter().zip(offsets).map(|(line, &offset)| about(offset, line.width * text.size)).collect()
            }
        }
    }
}

/// An element with the place of the middle of its top edge.
#[derive(Clone)]
pub struct PlacedElement<'a> {
    pub element: Element<'a>,
    pub top: Point,
}

impl PlacedElement<'_> {
    /// Gives the box of each line, or one box for an element that has no lines.
    pub fn boxes(&self) -> Vec<Rect> {
        let (Point { x, y }, height) = (self.top, self.element.height());
        let (blank_above, blank_below) = match &self.element {
            Element::Picture { size, .. } => return vec![Rect::from_origin_size((x - size.width / 2.0, y), *size)],
            Element::Text(text, _) => (BLANK_ABOVE * text.size, BLANK_BELOW * text.size),
            _ => (0.0, 0.0),
        };
        let strips = self.element.strips();
        let step = height / strips.len() as f64;
        let line = |(index, strip): (usize, Range<f64>)| {
            let top = y + step * index as f64;
            Rect::new(x + strip.start, top + blank_above, x + strip.end, top + step - blank_below)
        };
        strips.into_iter().enumerate().map(line).collect()
    }
}
