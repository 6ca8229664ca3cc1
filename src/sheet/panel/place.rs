//! Places the emblems at the ends of a panel's room, and spaces them evenly round the text.

use std::f64::consts::TAU;

use kurbo::{Rect, Size, Vec2};

use super::{Emblem, PanelSite};
use crate::geometry::{Polygon, direction, fitted};

/// The margin as a share of the room's shorter side, in a panel with room to spare and in a crowded one.
const MARGIN: f64 = 0.04;
const CROWDED_MARGIN: f64 = 0.03;
/// The least margin, and the greatest in a crowded panel, in millimetres.
const LEAST_MARGIN: f64 = 1.0;
const MOST_CROWDED_MARGIN: f64 = 12.0;
/// The gap between the text and an emblem, as a multiple of the margin, unless the panel is crowded.
const EMBLEM_GAP: f64 = 1.6;
/// What a plaque's two borders add to the margin, in millimetres on the usual sheet.
const BORDER_MARGIN: f64 = 2.5;

/// Emblems may stand beside the text if the room's width is more than this many times its height...
const WIDE_ROOM: f64 = 1.1;
/// ...and above it if the width is less than this many times the height.
const TALL_ROOM: f64 = 1.6;
/// The share of the first emblem's length that the second may have.
const SECOND_EMBLEM: f64 = 0.66;
/// An emblem that sticks out of the room shrinks by this factor, at most this many times.
const SHRINK: f64 = 0.93;
const MOST_SHRINKS: usize = 12;
/// How often the search for the place of an emblem halves its step.
const HALVINGS: usize = 8;
/// How many points of an oval are tested against the room's edge.
const OVAL_POINTS: u32 = 16;

/// The most space that a plaque adds round each of its parts, as a share of its shorter side.
const MOST_PLAQUE_GAP: f64 = 0.04;
/// A plaque keeps its full width or height if its contents need more than this share of it.
const FULL_PLAQUE: f64 = 0.88;

/// The outline that a panel must stay in.
pub struct Room {
    outline: Polygon,
    /// The distance that text and emblems keep from the outline.
    margin: f64,
    /// The least distance between the text and an emblem.
    gap: f64,
    /// The ways in which the first emblem may lie from the text.
    ways: Vec<Vec2>,
}

impl Room {
    pub fn new(outline: Polygon, site: &PanelSite, is_crowded: bool) -> Self {
        let bounds = outline.bounds();
        let side = bounds.size().min_side();
        let blank = if is_crowded { (CROWDED_MARGIN * side).min(MOST_CROWDED_MARGIN) } else { MARGIN * side };
        let blank = blank.max(LEAST_MARGIN);
        let gap = if is_crowded { blank } else { EMBLEM_GAP * blank };
        let border = if site.panel.is_enclosed { 0.0 } else { BORDER_MARGIN * site.scale };
        let mut ways = Vec::new();
        if bounds.width() > WIDE_ROOM * bounds.height() {
            let is_right_of_goal = site.panel.is_enclosed && site.goal.x < bounds.center().x;
            ways.push(Vec2::new(if is_right_of_goal { 1.0 } else { -1.0 }, 0.0));
        }
        if bounds.width() < TALL_ROOM * bounds.height() {
            let is_below_goal = site.panel.is_enclosed && site.goal.y < bounds.y0;
            ways.push(Vec2::new(0.0, if is_below_goal { 1.0 } else { -1.0 }));
        }
        Self { outline, margin: site.clearance + border + blank, gap, ways }
    }

    fn holds(&self, emblem: &Emblem, place: Rect) -> bool {
        let on_oval = |step| {
            let way = direction(TAU * f64::from(step) / f64::from(OVAL_POINTS));
            place.center() + Vec2::new(way.x * place.width(), way.y * place.height()) / 2.0
        };
        let points =
            if emblem.is_oval() { (0..OVAL_POINTS).map(on_oval).collect() } else { Polygon::rectangle(place).0 };
        points.into_iter().all(|point| self.outline.clearance(point) >= self.margin)
    }

    /// Places an emblem as far `outward` as it goes. It takes at most `share` of the room's length.
    fn at_end(&self, emblem: &Emblem, outward: Vec2, share: f64) -> Option<Rect> {
        let bounds = self.outline.bounds();
        let (inside, breadth) = (bounds.inset(-self.margin), emblem.most_breadth());
        let limit = if outward.y == 0.0 {
            Size::new(share * bounds.width(), breadth * inside.height())
        } else {
            Size::new(breadth * inside.width(), share * bounds.height())
        };
        if limit.min_side() <= 0.0 {
            return None;
        }
        // The room may have any shape, so the emblem starts in the middle and slides out as far as it can.
        let largest = fitted(Rect::new(0.0, 0.0, emblem.aspect(), 1.0), Rect::from_center_size(bounds.center(), limit));
        let smaller = |place: &Rect| Some(Rect::from_center_size(place.center(), place.size() * SHRINK));
        let mut place = std::iter::successors(Some(largest), smaller)
            .take(MOST_SHRINKS)
            .find(|&place| self.holds(emblem, place))?;
        let mut step = outward * length(bounds.size(), outward) / 4.0;
        for _ in 0..HALVINGS {
            if self.holds(emblem, place + step) {
                place = place + step;
            }
            step /= 2.0;
        }
        Some(place)
    }

    fn divided(&self, emblems: &[Emblem], outward: Vec2, share: f64) -> Option<Division> {
        let mut division = Division {
            emblems: Vec::new(),
            rest: self.outline.clone(),
            margin: self.margin,
            bounds: self.outline.bounds(),
            outward,
        };
        for (emblem, (way, share)) in emblems.iter().zip([(outward, share), (-outward, SECOND_EMBLEM * share)]) {
            let place = self.at_end(emblem, way, share)?;
            // The text keeps its margin from the cut, so the cut lies that far beyond the gap.
            let edge = place.center().to_vec2().dot(way) - length(place.size(), way) / 2.0 + self.margin - self.gap;
            division.rest = division.rest.cut(|point| edge - point.to_vec2().dot(way));
            division.emblems.push(place);
        }
        Some(division)
    }
}

/// A room, shared between the emblems and the text.
pub struct Division {
    /// The place of each emblem.
    pub emblems: Vec<Rect>,
    /// The room for the text, which keeps `margin` from its edge.
    pub rest: Polygon,
    pub margin: f64,
    /// The bounds of the whole room.
    bounds: Rect,
    /// The way from the text to the first emblem. The second lies the other way.
    outward: Vec2,
}

/// Lists the ways to divide a room, where the first emblem takes one of these shares of its length.
pub fn divisions(room: &Room, emblems: &[Emblem], shares: &[f64]) -> Vec<Division> {
    let mut divisions = Vec::new();
    for &outward in &room.ways {
        divisions.extend(shares.iter().filter_map(|&share| room.divided(emblems, outward, share)));
    }
    // An emblem stops growing when it is as broad as the room allows.
    divisions.dedup_by(|a, b| a.emblems == b.emblems);
    divisions
}

/// The final places of a panel's parts.
pub struct Spacing {
    pub emblems: Vec<Rect>,
    pub text: Rect,
    /// The bounds of a plaque that holds them and is not half empty.
    pub plaque: Rect,
}

/// Shares out what a text of this `size` leaves of `text_room`. A plaque keeps only a little of it, and shrinks.
pub fn spaced(division: &Division, text_room: Rect, size: Size, is_enclosed: bool) -> Spacing {
    let Division { bounds, outward, margin, .. } = *division;
    let text = Rect::from_center_size(text_room.center(), size);
    let spare = length(text_room.size(), outward) - length(size, outward);
    let plaque_gap = MOST_PLAQUE_GAP * bounds.size().min_side();
    let even_gap = spare / (division.emblems.len() + 2) as f64;
    let gap = if is_enclosed { even_gap } else { even_gap.min(plaque_gap) };
    let inward = -outward * (spare / 2.0 - gap);
    let emblems: Vec<_> = division.emblems.iter().zip([inward, -inward]).map(|(&place, step)| place + step).collect();

    let used = emblems.iter().fold(text, |used, &place| used.union(place));
    let shift = match (is_enclosed, emblems.len()) {
        (false, _) => bounds.center() - used.center(),
        (true, 1) => inward,
        (true, _) => Vec2::ZERO,
    };
    let side = |used: f64, whole: f64| {
        let needed = used + 2.0 * (margin + plaque_gap);
        if needed > FULL_PLAQUE * whole { whole } else { needed }
    };
    let plaque = Size::new(side(used.width(), bounds.width()), side(used.height(), bounds.height()));
    Spacing {
        emblems: emblems.into_iter().map(|place| place + shift).collect(),
        text: text + shift,
        plaque: Rect::from_center_size(bounds.center(), plaque),
    }
}

/// Measures a size along one of the two axes.
fn length(size: Size, way: Vec2) -> f64 {
    size.to_vec2().dot(way).abs()
}
