//! On a board that snakes and ladders cross, a square's number and caption keep to its edge, on plates that lie over them.

use kurbo::{Point, Rect, Vec2};

use super::Measure;
use super::content::SMALLEST_TEXT;
use super::look::{Caption, Category, Look};
use crate::geometry::rounded;
use crate::scene::{Item, Stroke};
use crate::sheet::Typography;
use crate::text::{Align, Paragraph, Role, Style};

/// These are in squares.
const NUMBER_SIZE: f64 = 0.235;
const INSET: f64 = 0.04;

/// The same in every square, wall or no wall, so that the numbers of a row stand in line.
fn room(look: &Look<'_>, measure: Measure) -> Rect {
    look.cell.polygon.bounds().inset(-measure.wall / 2.0 - INSET * measure.unit)
}

/// About where the middle of a number is.
pub fn number_place(look: &Look<'_>, measure: Measure) -> Point {
    room(look, measure).origin() + Vec2::new(0.15, 0.11) * measure.unit
}

/// `None` for a square that has more to show.
pub fn square(look: &Look<'_>, measure: Measure, typography: &Typography<'_>) -> Option<Vec<Item>> {
    let Caption::Generated(captions) = look.caption else { return None };
    let is_bare = look.picture.is_none() && look.face.text.is_none();
    if !is_bare || (look.kind != Category::Plain && look.face.link.is_none()) {
        return None;
    }
    let room = room(look, measure);
    let tag = |text: &Paragraph, size: f64, corner: Point| {
        let plate = Rect::from_origin_size(corner, ((text.width() + 0.36) * size, 1.04 * size));
        let pen = Stroke::round(look.ink.mix(look.ground, 0.55), 0.005 * measure.unit);
        let plate_item = Item::outlined(
            rounded(plate, 0.3 * size),
            look.ground.lighter(if look.ink.luminance() < 0.2 { 0.7 } else { 0.0 }),
            pen,
        );
        (
            plate,
            [vec![plate_item], text.at(Point::new(plate.center().x, plate.y1 - 0.2 * size), size, Align::Center)]
                .concat(),
        )
    };
    let label = typography.plain(&look.label, Style::new(Role::Number, look.number_color).bold());
    let (number, mut items) =
        tag(&label, (NUMBER_SIZE * measure.unit).min(room.width() / (label.width() + 0.36)), room.origin());
    if let Some(caption) = captions.last() {
        let text = typography.plain(caption, typography.body().italic().colored(look.ink));
        let size = (0.11 * measure.unit).max(SMALLEST_TEXT);
        let width = (text.width() + 0.36) * size;
        // On the side that the jump does not leave by, if the number leaves room.
        let is_above = look.sends_back && number.x1 + width < room.x1;
        let corner = Point::new(room.x1 - width, if is_above { room.y0 } else { room.y1 - 1.04 * size });
        if corner.x >= room.x0 && (is_above || corner.y > number.y1) {
            items.extend(tag(&text, size, corner).1);
        }
    }
    Some(items)
}
