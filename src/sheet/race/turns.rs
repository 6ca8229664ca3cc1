//! The arrows that show where a serpentine goes up a row, and which way any other road runs. Lengths are in units.

use std::f64::consts::{FRAC_PI_2, PI};

use kurbo::{Affine, Line, Point, Rect, Vec2};

use super::Measure;
use super::contents::Contents;
use crate::geometry::{Curve, Polygon, Track, frame_at, polyline};
use crate::scene::{Item, Stroke};
use crate::theme::Theme;

/// A square leads up the page if its heading has a y below this.
const UPWARD: f64 = -0.5;
/// A square leads along its row if its heading has an x at least this large.
const SIDEWAYS: f64 = 0.5;
/// The sizes at which a bent arrow is tried, as shares of its full one.
const SIZES: [f64; 4] = [1.0, 0.85, 0.7, 0.56];
/// The places that are tried, as shares of the way from the end of the wall to the outside of the turn...
const PLACES: [f64; 7] = [0.58, 0.65, 0.5, 0.72, 0.42, 0.78, 0.3];
/// ...and how far below the line between the two squares.
const DROPS: [f64; 3] = [0.0, 0.05, -0.05];

/// A bent arrow is half a circle of this radius about the origin. It comes from the left and leaves to the left.
const RADIUS: f64 = 0.15;
const SHAFT_WIDTH: f64 = 0.062;
const TAIL: Point = Point::new(-0.13, RADIUS);
const HEAD: [Point; 3] =
    [Point::new(-0.19, -RADIUS), Point::new(-0.04, -RADIUS - 0.09), Point::new(-0.04, -RADIUS + 0.09)];
const BOUNDS: Rect = Rect::new(-0.2, -0.255, 0.2, 0.2);
/// Where a bent arrow has no room, this arrowhead lies on the line between the squares.
const LONE_HEAD: [Point; 3] = [Point::new(-0.13, 0.045), Point::new(0.0, -0.07), Point::new(0.13, 0.045)];
const LONE_BOUNDS: Rect = Rect::new(-0.13, -0.07, 0.13, 0.045);
/// How far an arrow keeps from the boxes of a link's trail, which are a little narrower than the link.
const TRAIL_GAP: f64 = 0.06;
/// How much wider than an arrow its rim is.
const RIM: f64 = 0.03;
/// How far the arrows' colour goes from the walls' toward the ink. It is not the accent, which a jump's arrow has.
const INK_SHARE: f64 = 0.35;
/// Arrows that would have less contrast than this with the paper are drawn in ink.
const LEAST_CONTRAST: f64 = 3.0;

/// A road has an arrowhead after this many squares, or as soon after that as there is room.
const SQUARES_PER_HEAD: usize = 3;
/// The places that are tried for it, as shares of the way across the road.
const ACROSS_ROAD: [f64; 5] = [0.5, 0.25, 0.75, 0.18, 0.82];
/// It keeps this far from words and pictures, or it would seem to be a part of a sum.
const DART_GAP: f64 = 0.06;
/// It has a notch, since a plain triangle on a slant seems to point three ways.
const DART: [Point; 4] =
    [Point::new(-0.08, 0.085), Point::new(0.0, -0.1), Point::new(0.08, 0.085), Point::new(0.0, 0.035)];
const DART_BOUNDS: Rect = Rect::new(-0.08, -0.1, 0.08, 0.085);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Bent,
    LoneHead,
    Dart,
}

/// The arrow at one turn.
pub struct Turn {
    /// Puts the arrow on the page.
    place: Affine,
    form: Form,
}

impl Turn {
    /// Gives the box that the arrow takes on the page.
    pub fn bounds(&self) -> Rect {
        self.place.transform_rect_bbox(match self.form {
            Form::Bent => BOUNDS,
            Form::LoneHead => LONE_BOUNDS,
            Form::Dart => DART_BOUNDS,
        })
    }
}

/// Gives the turns arrows of one size, which most of them have room for. The others get smaller ones.
/// They keep clear of the squares' contents, and of the `trail` of the links.
pub fn all(track: &Track, contents: &[Contents<'_>], trail: &[Rect], measure: Measure) -> Vec<Turn> {
    let trail: Vec<_> = trail.iter().map(|piece| piece.inset(TRAIL_GAP * measure.unit)).collect();
    if track.land.is_some() {
        return along_road(track, contents, &trail, measure.unit);
    }
    let mut gaps = Vec::new();
    for (index, pair) in track.cells.windows(2).enumerate() {
        let (Some(_), Some(gate)) = (pair[0].jambs, pair[1].entry) else { continue };
        if pair[0].heading.y >= UPWARD {
            continue;
        }
        let both = pair[0].polygon.bounds().union(pair[1].polygon.bounds());
        let mut taken: Vec<_> = trail.iter().copied().filter(|piece| piece.overlaps(both)).collect();
        for contents in &contents[index..index + 2] {
            taken.extend(contents.boxes().into_iter().map(|(_, bounds)| bounds));
            taken.extend(contents.link_places().map(|place| place.bounds()));
        }
        let onward = index.checked_sub(1).map_or(0.0, |before| track.cells[before].heading.x);
        gaps.push(Gap { gate, onward, taken, unit: measure.unit });
    }
    let suits_most = |&size: &f64| 2 * gaps.iter().filter(|gap| gap.bent_arrow(size).is_some()).count() > gaps.len();
    let sizes = &SIZES[SIZES.iter().position(suits_most).unwrap_or(SIZES.len())..];
    gaps.iter()
        .map(|gap| sizes.iter().find_map(|&size| gap.bent_arrow(size)).unwrap_or_else(|| gap.lone_head()))
        .collect()
}

/// Puts an arrowhead on every few lines between squares, and on each line of a junction.
fn along_road(track: &Track, contents: &[Contents<'_>], trail: &[Rect], unit: f64) -> Vec<Turn> {
    let mut taken: Vec<Rect> =
        contents.iter().flat_map(Contents::boxes).map(|(_, bounds)| bounds.inset(DART_GAP * unit)).collect();
    taken.extend(trail);
    taken.extend(contents.iter().flat_map(Contents::link_places).map(|place| place.bounds()));
    let junctions = track.cells.iter().filter(|cell| !cell.side_gates.is_empty());
    let at_junctions: Vec<Line> =
        junctions.flat_map(|cell| cell.side_gates.iter().chain(&cell.entry).chain(&cell.exit)).copied().collect();
    let (mut turns, mut bare) = (Vec::new(), SQUARES_PER_HEAD - 1);
    let is_fork = |gate: &&Line| track.cells.iter().any(|cell| cell.entry.as_ref() == Some(gate));
    let exits = track
        .cells
        .iter()
        .flat_map(|cell| cell.side_gates.iter().filter(is_fork).chain(&cell.exit).map(move |&gate| (cell, gate)));
    for (cell, gate) in exits {
        // The head points up, so its x axis runs from the left wall to the right.
        let across = (gate.p1 - gate.p0).normalize();
        let right = across * across.cross(cell.disc.center - gate.midpoint()).signum();
        let head = |share| Turn { place: frame_at(gate.p0.lerp(gate.p1, share), right * unit), form: Form::Dart };
        let is_clear = |turn: &Turn| taken.iter().all(|other| !other.overlaps(turn.bounds()));
        bare += 1;
        if (bare >= SQUARES_PER_HEAD || at_junctions.contains(&gate))
            && let Some(turn) = ACROSS_ROAD.into_iter().map(head).find(is_clear)
        {
            turns.push(turn);
            bare = 0;
        }
    }
    turns
}

/// The gap in the wall through which a piece goes up a row.
struct Gap {
    gate: Line,
    /// The x of the heading that leads into the turn. It is 0 above a start field, and in a single column.
    onward: f64,
    /// The boxes that the squares on both sides need.
    taken: Vec<Rect>,
    unit: f64,
}

impl Gap {
    /// Finds a clear place for a bent arrow of this `size`.
    fn bent_arrow(&self, size: f64) -> Option<Turn> {
        if self.onward.abs() < SIDEWAYS {
            return None;
        }
        let places = DROPS.into_iter().flat_map(|drop| PLACES.map(|share| self.place(size, share, drop)));
        places.map(|place| Turn { place, form: Form::Bent }).find(|turn| self.overlap(turn) == 0.0)
    }

    /// Puts an arrowhead where it overlaps least.
    fn lone_head(&self) -> Turn {
        let [first, others @ ..] =
            PLACES.map(|share| Turn { place: self.place(1.0, share, 0.0), form: Form::LoneHead });
        others.into_iter().fold(first, |best, turn| if self.overlap(&turn) < self.overlap(&best) { turn } else { best })
    }

    fn place(&self, size: f64, share: f64, drop: f64) -> Affine {
        let outward = if self.onward < 0.0 { -1.0 } else { 1.0 };
        let at = self.gate.midpoint() + Vec2::new(outward * (share - 0.5) * self.gate.length(), drop * self.unit);
        Affine::scale_non_uniform(outward * size * self.unit, size * self.unit).then_translate(at.to_vec2())
    }

    fn overlap(&self, turn: &Turn) -> f64 {
        self.taken.iter().map(|other| other.intersect(turn.bounds()).area()).sum()
    }
}

pub fn draw(turns: &[Turn], theme: &Theme) -> Item {
    let colors = &theme.colors;
    let like_walls = colors.wall.mix(colors.ink, INK_SHARE);
    let color = if like_walls.contrast(colors.paper) < LEAST_CONTRAST { colors.ink } else { like_walls };
    // In one ink the arrows are hollow, so that they are not taken for jumps.
    let (color, rim) = if theme.inks.has_colors() { (color, colors.paper) } else { (colors.paper, colors.ink) };
    let mut shaft = polyline([TAIL]);
    let half_circle = Curve::Arc { center: Point::ZERO, radius: RADIUS, from: FRAC_PI_2, sweep: -PI };
    half_circle.draw(0.0, 1.0, &mut shaft);
    shaft.line_to(HEAD[1].midpoint(HEAD[2]));

    let arrow = |turn: &Turn| {
        let head = Polygon(match turn.form {
            Form::Bent => HEAD.to_vec(),
            Form::LoneHead => LONE_HEAD.to_vec(),
            Form::Dart => DART.to_vec(),
        })
        .path();
        let mut items = vec![Item::stroke(head.clone(), Stroke::round(rim, RIM))];
        if turn.form == Form::Bent {
            items.push(Item::stroke(shaft.clone(), Stroke::round(rim, SHAFT_WIDTH + RIM)));
            items.push(Item::stroke(shaft.clone(), Stroke::round(color, SHAFT_WIDTH)));
        }
        items.push(Item::fill(head, color));
        Item::moved(turn.place, items)
    };
    Item::named("turns", None, turns.iter().map(arrow).collect())
}
