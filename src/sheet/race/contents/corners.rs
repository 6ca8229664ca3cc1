//! What lies in a square's corners: tags, and the places that are kept clear for the ends of links.

use kurbo::{Point, Rect, Size, Vec2};

use super::element::{Backing, Element, Mark, PlacedElement};
use super::room::Room;
use crate::geometry::{Disc, Polygon};
use crate::picture::Picture;
use crate::sheet::race::Measure;
use crate::sheet::race::appearance::Category;
use crate::sheet::race::look::Look;

/// The distance from a wall to a tag, in units.
const INSET: f64 = 0.04;
/// The share of a tag's height that its round corners take at the top and at the bottom.
const TAG_ROUNDING: f64 = 0.12;
/// A tag is tried at this many heights in the upper half of its square.
const HEIGHTS_TRIED: u32 = 24;
/// In the search for the top left corner, a step to the left counts this much beside a step up.
const LEFTWARD: f64 = 0.35;
/// The radius of the place for a link's end in a corner, in units.
const END_RADIUS: f64 = 0.13;
/// On a square that is left to the links, they end this far from its middle, away from the number, in a place of this
/// radius. Both are in units.
const OPEN_END_OFFSET: Vec2 = Vec2::new(0.08, 0.1);
const OPEN_END_RADIUS: f64 = 0.2;
/// Another square is in a lower row if its middle is this many units further down.
const LOWER_ROW: f64 = 0.5;

/// Gives the box whose corners are used on a serpentine. It allows for a wall on every side, so that the numbers of a
/// row stand in line.
fn frame(look: &Look<'_>, measure: Measure) -> Rect {
    look.cell.polygon.bounds().inset(-measure.wall / 2.0 - INSET * measure.unit)
}

/// Puts the number's tag as far up and to the left as the square allows. It gives `None` if it fits nowhere.
pub fn number<'a>(mut tag: Mark, look: &Look<'_>, room: &Room, measure: Measure) -> Option<PlacedElement<'a>> {
    let frame = frame(look, measure);
    if look.cell.jambs.is_some() && (!look.has_arch || look.inside.contains(frame.origin())) {
        tag.size *= (frame.width() / tag.extent().width).min(1.0);
        return (tag.size > 0.0).then(|| at(clear_of_turn(frame.origin(), &tag, look, measure), tag));
    }
    let Size { width, height } = tag.extent();
    let margin = INSET * measure.unit;
    let highest = room.outline.bounds().y0 + margin;
    let place = |step: u32| {
        let top = highest + (room.center.y - highest) * f64::from(step) / f64::from(HEIGHTS_TRIED);
        let span = room.outline.span(top, top + height, margin)?;
        (span.end - span.start >= width).then_some(Point::new(span.start, top))
    };
    let distance = |corner: &Point| corner.y + LEFTWARD * corner.x;
    let corner = (0..=HEIGHTS_TRIED).filter_map(place).min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
    Some(at(corner, tag))
}

/// Puts a caption's tag in a corner on the right, unless the `number` leaves no room for it.
pub fn caption<'a>(tag: Mark, number: Option<Rect>, look: &Look<'_>, measure: Measure) -> Option<PlacedElement<'a>> {
    let (frame, Size { width, height }) = (frame(look, measure), tag.extent());
    let number = number.unwrap_or(frame.with_size(Size::ZERO));
    // A link that goes back leaves downward, so the caption goes on top if the number leaves room there.
    let place = |top: f64| clear_of_turn(Point::new(frame.x1 - width, top), &tag, look, measure);
    let is_on_top = look.sends_back && number.x1 < place(frame.y0).x;
    let corner = place(if is_on_top { frame.y0 } else { frame.y1 - height });
    // A long tag may be too wide for the round corner of a turn.
    let ink = Rect::from_origin_size(corner, tag.extent()).inset(-TAG_ROUNDING * height);
    let is_inside = Polygon::rectangle(ink).0.into_iter().all(|point| look.cell.polygon.contains(point));
    (is_inside && corner.x >= frame.x0 && (is_on_top || corner.y > number.y1)).then(|| at(corner, tag))
}

/// Moves a tag's top left `corner` sideways, out of the round corner of a turn.
fn clear_of_turn(corner: Point, tag: &Mark, look: &Look<'_>, measure: Measure) -> Point {
    let Size { width, height } = tag.extent();
    // The tag's own corners are round, so its very top and bottom need no room.
    let spare = TAG_ROUNDING * height;
    match look.inside.span(corner.y + spare, corner.y + height - spare, INSET * measure.unit / 2.0) {
        Some(span) if span.end - span.start >= width => {
            Point::new(corner.x.min(span.end - width).max(span.start), corner.y)
        }
        _ => corner,
    }
}

/// Moves a tag that lies on a photo to the side that is away from the photo's subject. If it `is_alone` and the foot of
/// the square slopes down on that side, it slides down too.
pub fn step_aside(placed: &mut PlacedElement<'_>, is_alone: bool, photo: &Picture, look: &Look<'_>, room: &Room) {
    let is_tag = matches!(&placed.element, Element::Mark(mark) if mark.backing != Backing::None);
    // The goal is round, and the middle of its foot is furthest from a face.
    if !is_tag || look.category == Category::Goal {
        return;
    }
    let is_subject_left = photo.focus.is_some_and(|focus| (focus.x < 0.5) != look.is_mirrored);
    let (strips, height) = (placed.element.strips(), placed.element.height());
    let aside = |top: f64| {
        let leeway = room.leeway(&strips, top, height)?;
        Some(Point::new(if is_subject_left { leeway.end } else { leeway.start }, top))
    };
    let Some(level) = aside(placed.top.y) else { return };
    let depth = if is_alone { room.outline.bounds().y1 - height - level.y } else { 0.0 };
    let lower =
        (1..=HEIGHTS_TRIED).filter_map(|step| aside(level.y + depth * f64::from(step) / f64::from(HEIGHTS_TRIED)));
    let distance = |top: &Point| (*top + Vec2::new(0.0, height / 2.0)).distance_squared(room.center);
    let on_its_side = lower.filter(|top| (top.x > room.center.x) == is_subject_left);
    placed.top = on_its_side.chain([level]).max_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(level);
}

/// Places a tag by its top left corner.
fn at<'a>(corner: Point, tag: Mark) -> PlacedElement<'a> {
    PlacedElement { top: corner + Vec2::new(tag.extent().width / 2.0, 0.0), element: Element::Mark(tag) }
}

/// Chooses where each link ends on a square. Unless the square `is_open` to them, that is in the corner toward the
/// link's other end. The top left corner is the number's.
pub fn link_ends(look: &Look<'_>, is_open: bool, measure: Measure) -> Vec<Disc> {
    let (center, unit) = (look.cell.disc.center, measure.unit);
    let corners = frame(look, measure).inset(-END_RADIUS * unit);
    let place = |far: Point| {
        if is_open {
            return Disc { center: center + OPEN_END_OFFSET * unit, radius: OPEN_END_RADIUS * unit };
        }
        let is_below = far.y > center.y + LOWER_ROW * unit;
        let x = if is_below && far.x < look.cell.polygon.bounds().x0 { corners.x0 } else { corners.x1 };
        Disc { center: Point::new(x, if is_below { corners.y1 } else { corners.y0 }), radius: END_RADIUS * unit }
    };
    look.linked.iter().map(|&(_, far)| place(far)).collect()
}
