//! Links: the snakes, ladders and arrows that are drawn between the two squares of a jump.

mod arrow;
mod ladder;
mod snake;
mod spine;

use kurbo::{Line, Point, Rect};

use self::spine::Spine;
use super::Measure;
use super::contents::Contents;
use crate::game::Race;
use crate::game::race::Link;
use crate::play::Square;
use crate::scene::{Group, Item};
use crate::theme::Theme;

/// All the links of a board.
pub struct Links {
    pub items: Vec<Item>,
    /// Points along their middle lines, close together.
    pub trail: Vec<Point>,
}

/// A jump that has a link.
struct LinkedJump {
    link: Link,
    from: Square,
    /// The straight line from where the link begins to where it ends.
    line: Line,
}

pub fn draw(race: &Race, contents: &[Contents<'_>], measure: Measure, theme: &Theme) -> Links {
    let unit = measure.unit;
    let end = |square: Square, other: Square| contents[usize::from(square - race.start)].link_end(other).center;
    let mut jumps = Vec::new();
    for from in race.squares() {
        if let (Some(link), Some(jump)) = (race.face(from).link, race.effect(from).jump) {
            jumps.push(LinkedJump { link, from, line: Line::new(end(from, jump.to), end(jump.to, from)) });
        }
    }
    // Snakes are drawn last, so that they lie over ladders.
    jumps.sort_by_key(|jump| jump.link == Link::Snake);

    let numbers: Vec<_> = contents.iter().filter_map(Contents::number_place).collect();
    let ends: Vec<_> = jumps.iter().flat_map(|jump| [jump.line.p0, jump.line.p1]).collect();
    let mut links = Links { items: Vec::new(), trail: Vec::new() };
    for (index, LinkedJump { link, from, line }) in jumps.into_iter().enumerate() {
        let spine = match link {
            Link::Ladder => Spine::new(line, 0.0, 1.0, unit),
            Link::Arrow => arrow::spine(line, unit),
            Link::Snake => snake::spine(line, &numbers, &ends, unit),
        };
        let items = match link {
            Link::Ladder => ladder::draw(line, unit, &theme.inks),
            Link::Arrow => arrow::draw(&spine, unit, theme),
            Link::Snake => snake::draw(&spine, unit, index, &theme.inks),
        };
        links.trail.extend(spine.samples());
        links.items.push(Item::named(format!("jump-{from}"), None, items));
    }
    links
}

/// Draws a short link for the rules sheet. Its lengths are shares of the width of `bounds`, except that the snake's
/// tail stops 0.3 mm short of the corner.
pub fn figure(link: Link, bounds: Rect, theme: &Theme) -> Item {
    let (room, unit) = (bounds.inset(-0.2 * bounds.width()), bounds.width());
    let rising = Line::new((room.x0 + 0.1 * unit, room.y1), (room.x1 - 0.1 * unit, room.y0));
    let falling = Line::new(room.origin() + (0.1 * unit, 0.1 * unit), (bounds.x1 - 0.3, bounds.y1 - 0.3));
    Item::Group(Group::of(match link {
        Link::Ladder => ladder::draw(rising, unit, &theme.inks),
        Link::Arrow => arrow::draw(&Spine::new(rising, 0.05, 1.0, unit), unit, theme),
        Link::Snake => snake::draw(&Spine::new(falling, 0.14, 2.0, unit), 0.85 * unit, 0, &theme.inks),
    }))
}
