//! On a board with links, a square's number and caption are small tags in its corners, which lie over the links.

use kurbo::{Point, Rect, Size, Vec2};

use super::Measure;
use super::appearance::Category;
use super::content::{self, SMALLEST_TEXT};
use super::look::{Caption, Look};
use crate::geometry::rounded;
use crate::scene::{Item, Stroke};
use crate::sheet::Typography;
use crate::text::{Align, Paragraph};

/// The sizes of type, in units.
const NUMBER_SIZE: f64 = 0.235;
const CAPTION_SIZE: f64 = 0.11;
/// The distance from a wall to a tag, in units.
const INSET: f64 = 0.04;
/// Where the middle of a typical number lies from its tag's corner, in units.
const NUMBER_MIDDLE: Vec2 = Vec2::new(0.15, 0.11);
/// The width of a tag's outline, in units.
const OUTLINE: f64 = 0.005;

/// A tag's height, the padding of its two sides together, and the radius of its corners, in ems.
const HEIGHT: f64 = 1.04;
const PADDING: f64 = 0.36;
const CORNER: f64 = 0.3;
/// The distance from the baseline to the bottom of a tag, in ems.
const DESCENT: f64 = 0.2;
/// How much lighter than its square a tag is, and how far its outline fades from the ink toward the square's colour.
const LIGHTNESS: f64 = 0.7;
const OUTLINE_FADE: f64 = 0.55;

/// Gives the room for tags. It allows for a wall on every side, so that the numbers of a row stand in line.
fn room(look: &Look<'_>, measure: Measure) -> Rect {
    look.cell.polygon.bounds().inset(-measure.wall / 2.0 - INSET * measure.unit)
}

/// Estimates where the middle of a square's number is.
pub fn number_place(look: &Look<'_>, measure: Measure) -> Point {
    room(look, measure).origin() + NUMBER_MIDDLE * measure.unit
}

/// Draws a square's tags. It gives `None` for a square that has more to show than tags can.
pub fn square(look: &Look<'_>, measure: Measure, typography: &Typography<'_>) -> Option<Vec<Item>> {
    let Caption::Generated(captions) = look.caption else { return None };
    let needs_sign = look.category != Category::Plain && look.face.link.is_none();
    if look.picture.is_some() || look.face.text.is_some() || needs_sign {
        return None;
    }
    let room = room(look, measure);
    let label = content::label(look, typography);
    let size = (NUMBER_SIZE * measure.unit).min(room.width() / (label.width() + PADDING));
    let number = Rect::from_origin_size(room.origin(), tag_size(&label, size));
    let mut items = tag(&label, size, number, look, measure);

    if let Some(shortest) = captions.last() {
        let text = typography.plain(shortest, typography.body().italic().colored(look.ink));
        let size = (CAPTION_SIZE * measure.unit).max(SMALLEST_TEXT);
        let Size { width, height } = tag_size(&text, size);
        // A link that goes back leaves downward, so the caption goes on top if the number leaves room there.
        let is_on_top = look.sends_back && number.x1 + width < room.x1;
        let corner = Point::new(room.x1 - width, if is_on_top { room.y0 } else { room.y1 - height });
        if corner.x >= room.x0 && (is_on_top || corner.y > number.y1) {
            items.extend(tag(&text, size, Rect::from_origin_size(corner, (width, height)), look, measure));
        }
    }
    Some(items)
}

fn tag_size(text: &Paragraph, size: f64) -> Size {
    Size::new((text.width() + PADDING) * size, HEIGHT * size)
}

fn tag(text: &Paragraph, size: f64, place: Rect, look: &Look<'_>, measure: Measure) -> Vec<Item> {
    let pen = Stroke::round(look.ink.mix(look.ground, OUTLINE_FADE), OUTLINE * measure.unit);
    let mut items = vec![Item::outlined(rounded(place, CORNER * size), look.plate_color(LIGHTNESS), pen)];
    items.extend(text.at(Point::new(place.center().x, place.y1 - DESCENT * size), size, Align::Center));
    items
}
