//! The picture in the panel: which it is, and where it stands.

use kurbo::{Rect, Vec2};

use super::PanelSite;
use crate::design::Design;
use crate::diagnostic::Findings;
use crate::game::{Board, Game};
use crate::geometry::{Polygon, fitted};
use crate::picture::{Coloring, Picture, PictureRef, Pictures};

/// A room is wide if its width is more than this many times its height. The emblem then stands beside the text.
const WIDE_ROOM: f64 = 1.5;
/// The largest shares of a wide room's height and width that the emblem takes.
const HEIGHT_BESIDE: f64 = 0.48;
const WIDTH_BESIDE: f64 = 0.19;
/// The largest share of any other room's width that it takes.
const WIDTH_ABOVE: f64 = 0.68;
/// The emblem slides toward the edge in steps, of which this many make its own size.
const STEPS: f64 = 40.0;
/// The space that it keeps in addition to the margin, and the gap to the text, as shares of its size.
const PADDING: f64 = 0.01;
const GAP: f64 = 0.04;

/// Loads the spec's arms and centrepiece, side by side as one picture.
pub fn own_emblem(
    game: &Game,
    design: &Design,
    pictures: &mut Pictures<'_>,
    findings: &mut Findings,
) -> Option<Picture> {
    let colors = &design.theme.colors;
    let arms = design.arms.as_ref().and_then(|arms| arms.picture(pictures, colors.ink, colors.trim, findings));
    let centerpiece = centerpiece(game).and_then(|named| pictures.get(named, Coloring::Natural, findings));
    match (arms, centerpiece) {
        (Some(arms), Some(centerpiece)) => Some(arms.beside(&centerpiece)),
        (arms, centerpiece) => arms.or(centerpiece),
    }
}

/// Gives the spec's centrepiece, unless a race shows it on a goal that has no picture of its own.
fn centerpiece(game: &Game) -> Option<&PictureRef> {
    if let Board::Race(race) = &game.board {
        let goal = race.face(race.goal);
        if goal.picture.is_none() || goal.picture_is_emblem {
            return None;
        }
    }
    game.center_picture.as_ref()
}

/// Places the emblem at one end of the room, and gives its place and the room that is left.
/// Above or below the text, it takes at most `share` of the room's height.
pub fn place(picture: &Picture, share: f64, site: &PanelSite) -> (Rect, Polygon) {
    let (room, margin) = (&site.panel.room, site.margin());
    let bounds = room.bounds();
    let (outward, side) = if bounds.width() > WIDE_ROOM * bounds.height() {
        let outward = Vec2::new(if site.goal.x < bounds.center().x { 1.0 } else { -1.0 }, 0.0);
        (outward, (HEIGHT_BESIDE * bounds.height()).min(WIDTH_BESIDE * bounds.width() / picture.aspect().min(1.0)))
    } else {
        let is_below_goal = site.panel.is_enclosed && site.goal.y < bounds.y0;
        let outward = Vec2::new(0.0, if is_below_goal { 1.0 } else { -1.0 });
        (outward, (WIDTH_ABOVE * bounds.width()).min(share * bounds.height()))
    };

    // The room may have any shape, so the emblem starts in the middle and slides out as far as it can.
    let mut place = fitted(picture.bounds, Rect::from_center_size(bounds.center(), (side, side)));
    let is_inside = |place: Rect| {
        Polygon::rectangle(place.inset(PADDING * side)).0.into_iter().all(|corner| room.clearance(corner) >= margin)
    };
    let step = outward * side / STEPS;
    while is_inside(place + step) {
        place = place + step;
    }
    let half_length = (place.size().to_vec2().dot(outward) / 2.0).abs();
    let inner_edge = (place.center() - outward * (half_length + GAP * side)).to_vec2().dot(outward);
    (place, room.cut(|point| inner_edge - point.to_vec2().dot(outward)))
}
