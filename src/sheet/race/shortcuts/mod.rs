//! Shortcuts: the trails, bridges and slides that lead across the land between the two squares of a jump.
//!
//! Unlike a link, a shortcut crosses no square, and the squares still say in words where it leads. Lengths are in units.

mod draw;
mod way;

use kurbo::{Line, Point};

use self::way::{Ends, Way};
use super::{Drawn, Measure, Site};

use crate::diagnostic::{Code, Findings};
use crate::game::Race;
use crate::geometry::Polygon;
use crate::play::Square;
use crate::scene::Item;
use crate::sheet::canvas::Canvas;
use crate::theme::Theme;

/// A shortcut is at most this long, unless the spec asks for it.
const LONGEST_UNASKED: f64 = 3.4;
const LONGEST: f64 = 9.0;
/// A shorter one has no room for the sides of a bridge. In millimetres on the usual sheet.
const SHORTEST_OVER_RIVER: f64 = 34.0;
/// Half the width of a shortcut.
const HALF_WIDTH: f64 = 0.125;

#[derive(Default)]
pub struct Shortcuts {
    pub drawn: Drawn,
    /// A line across each that is long enough to lead over a river, with the square that it leaves.
    pub crossings: Vec<(Square, Line)>,
}

/// Draws each shortcut that finds a clear way, and reports those that were asked for and find none.
pub fn draw(
    race: &Race,
    site: Site<'_>,
    covered: &[Polygon],
    canvas: &Canvas<'_>,
    measure: Measure,
    theme: &Theme,
    findings: &mut Findings,
) -> Shortcuts {
    let mut jumps = Vec::new();
    for (index, look) in site.looks.iter().enumerate() {
        let (Some(shortcut), Some(jump)) = (&look.face.shortcut, race.effect(look.number).jump) else { continue };
        let Some(to) = site.looks.iter().position(|other| other.number == jump.to) else { continue };
        // The user's own drawing is the landscape, and is not drawn over unasked.
        if shortcut.asked_at.is_some() || canvas.has_landscape() {
            jumps.push((index, to, shortcut));
        }
    }
    let mut shortcuts = Shortcuts::default();
    if jumps.is_empty() {
        return shortcuts;
    }
    jumps.sort_by_key(|(.., shortcut)| shortcut.asked_at.is_none());
    let panel = &site.track.panel;
    let mut room =
        canvas.room(&[covered, &[panel.larger_room.map_or(panel.room.clone(), Polygon::rectangle)]].concat());
    // A shortcut stays on the ground.
    room.bounds.y0 = canvas.course.as_ref().map_or(room.bounds.y0, |course| course.horizon.max(room.bounds.y0));
    let mut taken: Vec<Point> = Vec::new();
    for (from, to, shortcut) in jumps {
        let ends = |index: usize| Ends::of(&site.looks[index], &site.contents[index], &room, measure);
        let longest = if shortcut.asked_at.is_some() { LONGEST } else { LONGEST_UNASKED };
        let look = &site.looks[from];
        match (Way::between(&ends(from), &ends(to), longest, &taken, &room, measure), &shortcut.asked_at) {
            (Some(way), _) => {
                let items = draw::passage(shortcut.passage, &way, measure, theme);
                shortcuts.drawn.items.push(Item::named(format!("jump-{}", race.number(look.number)), None, items));
                shortcuts.drawn.covered.push(way.outline(HALF_WIDTH * measure.unit));
                if way.length() > SHORTEST_OVER_RIVER * canvas.scale {
                    let (middle, along) = way.at(way.length() / 2.0);
                    // A river takes this to end in the middle of a wall, and a shortcut has none.
                    let half = along.turn_90() * (HALF_WIDTH * measure.unit - measure.wall / 2.0);
                    shortcuts.crossings.push((look.number, Line::new(middle - half, middle + half)));
                }
                taken.extend(way.points);
            }
            (None, Some(span)) => findings.add(
                Code::LeftOut,
                span,
                format!("the land has no clear way from square {} to where it leads", race.number(look.number)),
                "try another `seed` under [track], or cross the track with: draw = \"arrow\"",
            ),
            (None, None) => {}
        }
    }
    shortcuts
}
