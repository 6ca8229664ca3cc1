//! A track along a line of the user's own drawing. It is as wide as the line's length and its tightest place allow.

use kurbo::{Point, Rect, Size};

use super::road::{Flaw, Land, Network, Pinch, Rail, Road, SQUARE};
use super::winding::{Field, PIECE_BAND, outside};
use super::{Disc, Panel, Track, Wishes};

/// The widest band, as a share of the sheet's shorter side.
const WIDEST_BAND: f64 = 0.2;
/// A tight place may narrow the band, step by step, to the width that a piece needs or to this share.
const NARROWER: f64 = 0.96;
const LEAST_SHARE: f64 = 0.7;
/// The radius of a start and a goal that have no room to be large, in band widths.
const SMALL_END: f64 = 0.62;
/// The distance between the points of the line, in band widths.
const SPACING: f64 = 0.3;
/// A corner is rounded to this radius, as long as the line strays no further than this. Both are in band widths.
const CORNER_RADIUS: f64 = 0.72;
const MOST_STRAY: f64 = 0.4;
const ROUNDINGS: usize = 40;
/// The sizes at which the panel is tried, as shares of its sides, and the factors by which it is made wider.
const PANEL_SIZES: [f64; 7] = [1.0, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4];
const PANEL_STRETCHES: [f64; 5] = [1.0, 1.25, 0.8, 1.6, 0.6];
/// How many places are tried for a box, along each side of the sheet.
const PLACES: usize = 40;
/// The gap between a box and the track, as a share of the sheet's shorter side.
const BOX_GAP: f64 = 0.014;

/// Why a line cannot be a track.
#[derive(Clone, Copy, Debug)]
pub enum Unfit {
    Crossing(Point),
    /// Its tightest place has no room for a band of this width.
    Pinch(Pinch, f64),
    /// A band along it would cover more than the sheet.
    TooLong,
    NoRoomForPanel,
}

#[derive(Clone, Copy, Debug)]
pub struct Drawn<'a> {
    /// The number of squares, with the start and any goal.
    pub cells: usize,
    /// Two or more points on the page. A loop's last point is its first.
    pub line: &'a [Point],
    pub is_loop: bool,
    pub wishes: &'a Wishes,
}

impl Drawn<'_> {
    /// Lays the squares along the line. They must stay within `area`.
    pub fn track(self, area: Rect) -> Result<Track, Unfit> {
        let (line, mut field) = (Rail::through(self.line.to_vec()), Field::new(area, 0.0));
        if let Some(at) = crossing(&line, self.is_loop) {
            return Err(Unfit::Crossing(at));
        }
        let road = self.widest_road(&line, &field)?;
        let gap = BOX_GAP * area.size().min_side();
        let discs: Vec<Disc> =
            road.discs().into_iter().map(|disc| Disc { radius: disc.radius + gap, ..disc }).collect();
        field.blocks.clone_from(&self.wishes.kept);
        let Size { width, height } = self.wishes.panel;
        let sizes =
            PANEL_SIZES.map(|size| PANEL_STRETCHES.map(|wider| Size::new(width * wider, height / wider) * size));
        let panel = sizes.as_flattened().iter().find_map(|&size| nearest_place(size, &field, &discs, area.origin()));
        let panel = panel.ok_or(Unfit::NoRoomForPanel)?;
        field.blocks.push(panel.inset(gap));
        let place = |&size: &Size| {
            let place = nearest_place(size, &field, &discs, Point::new(area.x1, area.y1))?;
            field.blocks.push(place.inset(gap));
            Some(place)
        };
        let decks = self.wishes.decks.iter().map(place).collect::<Option<_>>().unwrap_or_default();
        let mut track = road.track(Panel::plaque(panel), Land { decks, ..Land::default() });
        if let Some(land) = &mut track.land {
            land.spots = road.discs_beside(&self.wishes.spots, &track.cells, |point| field.room(point));
        }
        Ok(track)
    }

    fn widest_road(self, line: &Rail, field: &Field) -> Result<Road, Unfit> {
        let network = if self.is_loop { Network::closed(self.cells) } else { Network::open(self.cells, &[]) };
        let mut modest = network.clone();
        modest.nodes.iter_mut().filter(|node| node.is_round).for_each(|node| node.reach = SMALL_END);
        let even = line.length() / network.length(&network.ways[0], SQUARE);
        let mut band = even.min(WIDEST_BAND * field.bounds.size().min_side());
        let least = (LEAST_SHARE * band).min(PIECE_BAND);
        if let Some(&at) = line.points().iter().find(|&&point| field.room(point) <= 0.0) {
            return Err(Unfit::Pinch(Pinch { flaw: Flaw::Edge, at, band: 0.0 }, least));
        } else if line.length() * least > field.area() {
            return Err(Unfit::TooLong);
        }
        loop {
            let mut road = Road { network: network.clone(), rails: vec![rounded_off(line, band, self.is_loop)], band };
            if road.pinch(|point| field.room(point)).is_some() {
                road.network = modest.clone();
            }
            match road.pinch(|point| field.room(point)) {
                None => return Ok(road),
                Some(pinch) if band <= least => return Err(Unfit::Pinch(pinch, least)),
                Some(_) => band = least.max(band * NARROWER),
            }
        }
    }
}

/// Finds a place where a line crosses itself.
fn crossing(line: &Rail, is_loop: bool) -> Option<Point> {
    const PIECES: usize = 400;
    let points = line.spaced(0.0, line.length(), PIECES);
    let crosses = |a: usize, b: usize| {
        let (along, other, apart) = (points[a + 1] - points[a], points[b + 1] - points[b], points[b] - points[a]);
        let shares = [other, along].map(|piece| apart.cross(piece) / along.cross(other));
        let is_joint = is_loop && a == 0 && b == PIECES - 1;
        let is_slanted = along.cross(other).abs() > 1e-3 * along.hypot2();
        (is_slanted && !is_joint && shares.iter().all(|share| (0.0..=1.0).contains(share)))
            .then(|| points[a] + along * shares[0])
    };
    (0..PIECES).find_map(|a| (a + 2..PIECES).find_map(|b| crosses(a, b)))
}

/// Smooths the wobbles of a line, and rounds its corners as far as it may stray.
fn rounded_off(line: &Rail, band: f64, is_loop: bool) -> Rail {
    let pieces = ((line.length() / (SPACING * band)) as usize).max(4);
    let mut points = line.spaced(0.0, line.length(), pieces);
    let drawn = points.clone();
    for _ in 0..ROUNDINGS {
        for index in usize::from(!is_loop)..pieces {
            let (before, after) = (points[(index + pieces - 1) % pieces], points[index + 1]);
            let (bulge, chord) = (points[index] - before.midpoint(after), before.distance(after));
            let excess = bulge.length() - chord * chord / (8.0 * CORNER_RADIUS * band);
            if excess > 0.0 {
                let moved = points[index] - bulge.normalize() * excess;
                if moved.distance(drawn[index]) <= MOST_STRAY * band {
                    points[index] = moved;
                }
            }
            if is_loop {
                points[pieces] = points[0];
            }
        }
    }
    Rail::smooth(&points)
}

/// Finds the place for a box that is nearest to `wanted`, and clear of the field's blocks and of the discs.
fn nearest_place(size: Size, field: &Field, discs: &[Disc], wanted: Point) -> Option<Rect> {
    let (bounds, spare) = (field.bounds, field.bounds.size() - size);
    let share = |step: usize| step as f64 / PLACES as f64;
    let at = |index: usize| {
        let (x, y) = (share(index % (PLACES + 1)), share(index / (PLACES + 1)));
        Rect::from_origin_size((bounds.x0 + x * spare.width, bounds.y0 + y * spare.height), size)
    };
    let mut places: Vec<Rect> = (0..(PLACES + 1) * (PLACES + 1)).map(at).filter(|_| spare.min_side() >= 0.0).collect();
    places.sort_by(|a, b| a.center().distance_squared(wanted).total_cmp(&b.center().distance_squared(wanted)));
    places.into_iter().find(|&place| {
        field.blocks.iter().all(|block| !block.overlaps(place))
            && discs.iter().all(|disc| outside(place, 0.0, disc.center).0 >= disc.radius)
    })
}
