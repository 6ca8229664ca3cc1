//! Rates how well a grown road looks, so that the best of several can be taken.

use kurbo::Point;

use super::field::Field;
use crate::geometry::Disc;
use crate::geometry::road::Road;

/// A stretch is straight if its radius is more than this many band widths, and may be so for this many widths.
const STRAIGHT_RADIUS: f64 = 9.0;
const LONGEST_STRAIGHT: f64 = 2.5;
/// A bend is tight if its radius is less than this many band widths.
const TIGHT_RADIUS: f64 = 1.15;
/// Land is bare if it is more than this many band widths from the road and from the edge.
const BARE: f64 = 1.0;
/// What each flaw counts, by its share of the road's length or of the land.
const STRAIGHTNESS: f64 = 1.0;
const TIGHTNESS: f64 = 5.0;
const BARENESS: f64 = 6.0;
/// The distance between the places that are looked at, in band widths.
const STEP: f64 = 0.5;

/// Adds up long straights, tight bends and bare land. A road with none of them gets 0.
pub fn awkwardness(road: &Road, field: &Field) -> f64 {
    let (step, mut flaws, mut places) = (STEP * road.band, 0.0, 0.0);
    for rail in &road.rails {
        let mut straight = 0.0;
        for index in 1..(rail.length() / step) as usize {
            let bend = rail.bend(index as f64 * step, step) * road.band;
            straight = if bend * STRAIGHT_RADIUS < 1.0 { straight + STEP } else { 0.0 };
            flaws += TIGHTNESS * (bend * TIGHT_RADIUS - 1.0).max(0.0);
            flaws += if straight > LONGEST_STRAIGHT { STRAIGHTNESS } else { 0.0 };
            places += 1.0;
        }
    }
    flaws / places + BARENESS * bare_share(road, field)
}

fn bare_share(road: &Road, field: &Field) -> f64 {
    let (discs, bounds, bare) = (road.discs(), field.bounds, BARE * road.band);
    let step = road.band.max(bounds.size().max_side() / 20.0);
    let (columns, rows) = ((bounds.width() / step) as usize + 1, (bounds.height() / step) as usize + 1);
    let is_bare = |index: &usize| {
        let point =
            Point::new(bounds.x0 + (index % columns) as f64 * step, bounds.y0 + (index / columns) as f64 * step);
        let is_far = |disc: &Disc| disc.center.distance_squared(point) > (disc.radius + bare) * (disc.radius + bare);
        field.room(point) > bare / 2.0 && discs.iter().rev().step_by(2).all(is_far)
    };
    (0..columns * rows).filter(is_bare).count() as f64 / (columns * rows) as f64
}
