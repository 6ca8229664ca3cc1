//! A loop: a ring of squares along the edge of the sheet, round a middle that holds the panel and the decks.
//!
//! Where its squares would be small, the ring [`waves`] inward.

mod middle;
mod square;
mod waves;

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

use kurbo::{Line, Point, Rect, Size, Vec2};

use self::middle::Middle;
use super::road::{Land, Network, Rail, Road, SQUARE};
use super::winding::{Field, PIECE_BAND};
use super::{Curve, Direction, Shape, Track, Wishes, rounded};

/// The widest band, as a share of the ring's shorter side.
const WIDEST_BAND: f64 = 0.23;
/// The ring waves if its band would be narrower than this share of the sheet's shorter side...
const NARROW_BAND: f64 = 0.096;
/// ...and gets this many times as wide by that.
const WORTH_WAVES: f64 = 1.1;
/// The radius of a rounded ring's corners, as a share of its shorter side, and at least in band widths.
const ROUNDED_CORNER: f64 = 0.24;
const LEAST_CORNER: f64 = 1.8;
/// The band narrows by this factor until the middle has room for the panel, at most this often.
const NARROWER: f64 = 0.96;
const MOST_NARROWINGS: usize = 12;
/// How many points each corner of the centre line has.
const CORNER_POINTS: usize = 64;

#[derive(Clone, Copy, Debug)]
pub struct Ring<'a> {
    /// The number of squares, with the start field.
    pub cells: usize,
    pub shape: Shape,
    pub direction: Direction,
    pub wishes: &'a Wishes,
}

impl Ring<'_> {
    /// Lays out the ring, with its outer wall along the edge of `area`.
    pub fn track(self, area: Rect) -> Track {
        let side = area.size().min_side();
        let bounds = if self.shape == Shape::Round {
            Rect::from_center_size(area.center(), Size::new(side, side))
        } else {
            area
        };
        let network = Network::closed(self.cells);
        let band = self.plain_band(&network, bounds);
        let wanted = self.wishes.band.max(PIECE_BAND).max(NARROW_BAND * side);
        let waved = (band < wanted).then(|| waves::track(self, &network, bounds, WORTH_WAVES * band, wanted));
        let mut track = waved.flatten().unwrap_or_else(|| self.plain(network, bounds, band, area));
        if self.direction == Direction::Clockwise {
            // A gate runs from left to right, and must run from the inner wall to the outer.
            for gate in track.cells.iter_mut().flat_map(|cell| [&mut cell.entry, &mut cell.exit]) {
                *gate = gate.as_ref().map(Line::reversed);
            }
        }
        track
    }

    /// Gives the radius of the outer wall's corners.
    fn corner(self, bounds: Rect, band: f64) -> f64 {
        let side = bounds.size().min_side();
        match self.shape {
            Shape::Oval | Shape::Round => side / 2.0,
            Shape::Rounded => (ROUNDED_CORNER * side).max(LEAST_CORNER * band).min(side / 2.0),
            Shape::Square => 0.0,
        }
    }

    /// Finds the band with which the squares of a ring without waves are as long as they are wide.
    fn plain_band(self, network: &Network, bounds: Rect) -> f64 {
        let units =
            if self.shape == Shape::Square { self.cells as f64 } else { network.length(&network.ways[0], SQUARE) };
        let mut band = 0.0;
        // The corners depend a little on the band, so this is worked out again.
        for _ in 0..3 {
            let corner = (self.corner(bounds, band) - band / 2.0).max(0.0);
            band = (2.0 * (bounds.width() + bounds.height()) - (8.0 - TAU) * corner) / (units + 4.0);
        }
        let mut bands =
            std::iter::successors(Some(band.min(WIDEST_BAND * bounds.size().min_side())), |band| Some(band * NARROWER));
        let leaves_room = |band: &f64| self.inside(bounds, *band).area() >= self.wishes.panel.area();
        bands.clone().take(MOST_NARROWINGS).find(leaves_room).or(bands.nth(MOST_NARROWINGS)).unwrap_or(band)
    }

    /// Gives the room within the inner wall of a ring without waves.
    fn inside(self, bounds: Rect, band: f64) -> Field {
        Field::new(bounds.inset(-band), (self.corner(bounds, band) - band).max(0.0))
    }

    fn plain(self, mut network: Network, bounds: Rect, band: f64, area: Rect) -> Track {
        let corner = self.corner(bounds, band);
        let rail = outline(bounds.inset(-band / 2.0), (corner - band / 2.0).max(0.0), self.direction);
        // The start field stays longer than the other squares, however long they are.
        network.nodes[0].reach *= rail.length() / network.length(&network.ways[0], 1.0) / band;
        let (road, inside) = (Road { network, rails: vec![rail], band }, self.inside(bounds, band));
        let Middle { panel, decks } = Middle::within(&inside, self.wishes);
        let mut field = Field::new(area, 0.0);
        field.blocks.extend(decks.iter().copied().chain([panel.room.bounds()]));
        let mut track = road.track(panel, Land { decks, ..Land::default() });
        if self.shape == Shape::Square {
            track.cells = square::cells(self.cells, bounds, band, self.direction);
            track.walls = vec![rounded(bounds, 0.0), rounded(inside.bounds, 0.0).reverse_subpaths()];
            track.ground = track.walls.iter().flatten().collect();
        }
        if track.panel.is_enclosed {
            track.ground = rounded(bounds, corner);
            field.blocks.push(bounds);
        }
        if let Some(land) = &mut track.land {
            land.spots = road.discs_beside(&self.wishes.spots, &track.cells, |point| field.room(point));
        }
        track
    }
}

/// Makes the line round a rectangle with round corners, from the middle of its bottom left corner.
fn outline(rect: Rect, corner: f64, direction: Direction) -> Rail {
    let reach = Vec2::new(rect.width() / 2.0 - corner, rect.height() / 2.0 - corner);
    let mut points: Vec<Point> = Vec::new();
    for (quarter, (x, y)) in [(-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].into_iter().enumerate() {
        let (center, from) = (rect.center() + Vec2::new(x * reach.x, y * reach.y), (quarter + 1) as f64 * FRAC_PI_2);
        let (from, sweep) = match quarter {
            0 => (from + FRAC_PI_4, FRAC_PI_4),
            4 => (from, FRAC_PI_4),
            _ => (from, FRAC_PI_2),
        };
        let arc = Curve::Arc { center, radius: corner, from, sweep };
        points.extend((0..=CORNER_POINTS).map(|point| arc.at(point as f64 / CORNER_POINTS as f64)));
    }
    if direction == Direction::Counterclockwise {
        points.reverse();
    }
    let rough = Rail::through(points);
    Rail::through(rough.spaced(0.0, rough.length(), 12 * CORNER_POINTS))
}
