//! Draws a square's contents where they were laid out. Each part is a group with an id such as `square-7-text`.

use kurbo::{Point, Rect, Vec2};

use super::element::{
    BLANK_ABOVE, Backing, CAPTION_LEADING, DIGIT_HEIGHT, Element, Mark, Part, PlacedElement, SIGN_SIZE, Wrapped,
};
use super::{Contents, crop};
use crate::geometry::rounded;
use crate::scene::{Group, Item, Stroke};
use crate::sheet::race::Measure;
use crate::theme::Theme;

/// How far down the height of digits their baseline lies, as a share of it.
const DIGIT_BASELINE: f64 = 0.97;
/// The distance from the top of a line to its baseline, in ems: in a name or a caption, and in a text.
const CAPTION_BASELINE: f64 = 0.7;
const TEXT_BASELINE: f64 = 0.84;

/// The radius of a tag's corners in ems, and the width of its outline in units.
const TAG_CORNER: f64 = 0.3;
const TAG_OUTLINE: f64 = 0.005;
/// How much lighter than its square a tag is, and how far its outline fades from the ink toward the square's colour.
const TAG_LIGHTNESS: f64 = 0.7;
const TAG_OUTLINE_FADE: f64 = 0.55;

/// The padding round the words on a plate, and the radius of its corners, in units.
const PLATE_PADDING: f64 = 0.016;
const PLATE_CORNER: f64 = 0.035;
/// How much lighter than its square a plate is.
const PLATE_LIGHTNESS: f64 = 0.6;
const PLATE_OPACITY: f64 = 0.92;

/// The width of a photo's frame, and of the lines on both sides of it, in units.
pub const PHOTO_FRAME: f64 = 0.024;
const PHOTO_FRAME_LINE: f64 = 0.005;

impl Contents<'_> {
    /// Draws the framed picture that fills the square above its words, if there is one.
    pub fn draw_photo(&self, measure: Measure, theme: &Theme) -> Option<Item> {
        let (picture, window) = (self.look.covering_picture()?, self.photo.as_ref()?);
        if window.bounds().is_zero_area() {
            return None;
        }
        let photo = picture.onto(crop::place(picture, window, self.look.is_mirrored), self.look.is_mirrored);
        let (colors, unit) = (&theme.colors, measure.unit);
        let moulding = if theme.inks.has_colors() { colors.trim } else { colors.paper };
        // The photo hides the inner half of each line.
        let line = |color, width: f64| Item::stroke(window.path(), Stroke::round(color, 2.0 * width * unit));
        let items = vec![
            line(colors.ink, PHOTO_FRAME),
            line(moulding, PHOTO_FRAME - PHOTO_FRAME_LINE),
            Item::outlined(window.path(), colors.paper, Stroke::round(colors.ink, PHOTO_FRAME_LINE * unit)),
            Item::clipped(window.path(), vec![photo]),
        ];
        Some(self.group(Part::Picture, items))
    }

    /// Draws all but the photo. Words that the `trail` of a link runs under get a plate of plain colour behind them.
    pub fn draw(&self, trail: &[Rect], measure: Measure) -> Vec<Item> {
        let draw = |placed: &PlacedElement<'_>| {
            let mut items = self.plates(placed, trail, measure);
            items.extend(self.draw_element(placed, measure));
            self.group(placed.element.part(), items)
        };
        self.elements.iter().map(draw).collect()
    }

    fn group(&self, part: Part, items: Vec<Item>) -> Item {
        let id = Some(format!("square-{}-{}", self.look.name, part.id()));
        Item::Group(Group { id, transform: self.look.turn, ..Group::of(items) })
    }

    fn plates(&self, placed: &PlacedElement<'_>, trail: &[Rect], measure: Measure) -> Vec<Item> {
        match &placed.element {
            Element::Picture { .. } => return Vec::new(),
            Element::Mark(mark) if mark.backing != Backing::None => return Vec::new(),
            _ => {}
        }
        let is_crossed = |line: &Rect| trail.iter().any(|piece| piece.overlaps(*line));
        let plate = |line: Rect| {
            let outline = rounded(line.inset(PLATE_PADDING * measure.unit), PLATE_CORNER * measure.unit);
            Item::fill(outline, self.look.plate_color(PLATE_LIGHTNESS)).faded(PLATE_OPACITY)
        };
        placed.boxes().into_iter().filter(is_crossed).map(plate).collect()
    }

    fn draw_element(&self, placed: &PlacedElement<'_>, measure: Measure) -> Vec<Item> {
        let boxes = placed.boxes();
        let lines = |words: &Wrapped, baseline: &dyn Fn(usize) -> f64| {
            words.paragraph.draw(&words.lines, words.size, |line| Point::new(boxes[line].x0, baseline(line))).concat()
        };
        match &placed.element {
            Element::Mark(mark) => self.draw_mark(mark, boxes[0], measure),
            Element::Picture { picture, is_mirrored, .. } => vec![picture.placed(boxes[0], *is_mirrored)],
            Element::Sign(size) => self.draw_sign(boxes[0].center(), *size).into_iter().collect(),
            Element::Words(_, words) => {
                lines(words, &|line| placed.top.y + words.size * (CAPTION_BASELINE + CAPTION_LEADING * line as f64))
            }
            Element::Text(text, _) => lines(text, &|line| boxes[line].y0 + (TEXT_BASELINE - BLANK_ABOVE) * text.size),
        }
    }

    fn draw_mark(&self, mark: &Mark, bounds: Rect, measure: Measure) -> Vec<Item> {
        let (look, size) = (self.look, mark.size);
        let tag = |corner: f64| {
            let pen = Stroke::round(look.ink.mix(look.ground, TAG_OUTLINE_FADE), TAG_OUTLINE * measure.unit);
            vec![Item::outlined(rounded(bounds, corner), look.plate_color(TAG_LIGHTNESS), pen)]
        };
        let mut items = match mark.backing {
            Backing::None => Vec::new(),
            Backing::Tag => tag(TAG_CORNER * size),
            Backing::RoundTag => tag(bounds.height() / 2.0),
        };
        let ink = Rect::from_center_size(bounds.center(), (mark.ink_width(), DIGIT_HEIGHT * size));
        let origin = Point::new(ink.x0, ink.y0 + DIGIT_BASELINE * ink.height());
        if mark.text.width() > 0.0 {
            items.extend(mark.text.draw(&mark.text.unwrapped(), size, |_| origin).concat());
        }
        if mark.has_sign {
            items.extend(self.draw_sign(Point::new(ink.x1 - SIGN_SIZE / 2.0 * size, ink.center().y), SIGN_SIZE * size));
        }
        items
    }

    fn draw_sign(&self, center: Point, size: f64) -> Option<Item> {
        let look = self.look;
        let turn_back = look.turn.inverse().with_translation(Vec2::ZERO);
        let way = (turn_back * look.way().to_point()).to_vec2();
        Some(look.sign?.draw(center, size, way, look.number_color))
    }
}
