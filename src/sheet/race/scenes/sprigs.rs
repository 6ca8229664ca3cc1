//! Sprigs that grow over the walls where two squares meet. Lengths are in units.

use kurbo::{Affine, Point, Rect};

use super::Props;
use crate::geometry::{Disc, Polygon, frame_at};
use crate::picture::Picture;
use crate::scene::Item;
use crate::sheet::race::{Measure, Site};

/// The lengths at which a sprig is tried.
const LENGTHS: [f64; 3] = [0.86, 0.72, 0.6];
/// The greatest height of a sprig against its length.
const TALLEST: f64 = 0.5;
/// The least distance between two sprigs.
const APART: f64 = 2.1;
/// A sprig keeps this many of its heights from the title's panel.
const PANEL_GAP: f64 = 0.6;

/// Draws each sprig that has room, and gives its outline too. None comes near the discs of `ornaments`.
pub fn grow(site: Site<'_>, props: &[Props], ornaments: &[Disc], measure: Measure) -> Vec<(Item, Polygon)> {
    let mut grown: Vec<(Item, Polygon)> = Vec::new();
    let mut taken: Vec<_> = site.contents.iter().flat_map(|contents| contents.inked_boxes()).collect();
    taken.extend(site.contents.iter().flat_map(|contents| contents.link_places()).map(|end| end.bounds()));
    taken.extend(site.turns.iter().map(|turn| turn.bounds()));
    // The inner turns of a spiral have the least wall to themselves, so they choose first.
    for look in site.looks.iter().rev() {
        let (Some(scene), Some(gate)) = (look.scene, look.cell.exit) else { continue };
        let Some(sprig) = props[scene].sprigs.iter().cycle().nth(grown.len()) else { continue };
        // The two walls take turns.
        let ends = if grown.len().is_multiple_of(2) { [gate, gate.reversed()] } else { [gate.reversed(), gate] };
        let is_apart =
            |root: Point| grown.iter().all(|(_, other)| other.bounds().center().distance(root) > APART * measure.unit);
        let tries = LENGTHS.into_iter().flat_map(|length| ends.map(|end| (length * measure.unit, end)));
        let found = tries.filter(|(_, end)| is_apart(end.p0)).find_map(|(length, end)| {
            let height = (length / sprig.aspect()).min(TALLEST * length);
            let place = Rect::from_center_size(Point::ZERO, (height * sprig.aspect(), height));
            let along_wall = frame_at(end.p0, (end.p1 - end.p0).normalize().turn_90());
            let bounds = along_wall.transform_rect_bbox(place);
            let mut near = taken.iter().filter(|other| other.overlaps(bounds));
            let is_clear = !near.any(|&other| touches(sprig, place, along_wall, other))
                && site.track.panel.room.clearance(end.p0) < -PANEL_GAP * height
                && ornaments.iter().all(|disc| disc.center.distance(end.p0) > disc.radius + height);
            let outline = Polygon::rectangle(place).moved(along_wall);
            is_clear.then(|| (Item::moved(along_wall, vec![sprig.onto(place, false)]), outline))
        });
        grown.extend(found);
    }
    grown
}

/// Tells whether any row of a sprig's ink, at `place` and then moved by `transform`, lies on a box of the page.
fn touches(sprig: &Picture, place: Rect, transform: Affine, other: Rect) -> bool {
    let seen_from_sprig = transform.inverse().transform_rect_bbox(other);
    sprig
        .row_boxes(place, false)
        .any(|row| row.overlaps(seen_from_sprig) && transform.transform_rect_bbox(row).overlaps(other))
}
