//! Free discs beside squares, for landmarks and signposts.

use kurbo::Point;

use super::Road;
use crate::geometry::{Cell, Disc};

/// The gap between a free disc and the track, in band widths.
const GAP: f64 = 0.1;
/// A disc is left out if it gets less than this share of the radius that was asked for.
const USEFUL: f64 = 0.45;

/// A wish for a free disc beside a square.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    /// The index of the square among the track's cells.
    pub cell: usize,
    /// In band widths.
    pub radius: f64,
    /// Whether the squares shrink to make room for it. If not, it is the disc that shrinks.
    pub is_needed: bool,
}

impl Road {
    /// Finds the largest disc for each spot near its `starts`, but none larger than was asked for. `room` measures how
    /// far a point is from all but the road.
    pub fn free_discs(&self, spots: &[Spot], starts: &[Vec<Point>], room: impl Fn(Point) -> f64) -> Vec<Option<Disc>> {
        let (mut taken, gap) = (self.discs(), GAP * self.band);
        let beyond = |disc: &Disc, point: Point| disc.center.distance(point) - disc.radius - gap;
        let place = |(spot, starts): (&Spot, &Vec<Point>)| {
            let wanted = spot.radius * self.band;
            let from = |&start: &Point| {
                let near: Vec<&Disc> = taken.iter().filter(|disc| beyond(disc, start) < 2.0 * wanted).collect();
                Disc::grown(start, wanted / 4.0, |point| {
                    let limit = room(point).min(wanted).min(1.5 * wanted - point.distance(start));
                    near.iter().map(|disc| beyond(disc, point)).fold(limit, f64::min)
                })
            };
            let best = starts.iter().map(from).max_by(|a, b| a.radius.total_cmp(&b.radius));
            let disc = best.filter(|disc| disc.radius >= USEFUL * wanted);
            taken.extend(disc);
            disc
        };
        spots.iter().zip(starts).map(place).collect()
    }

    /// Finds free discs for a road that was laid without regard to them, on either side of their squares.
    pub fn discs_beside(&self, spots: &[Spot], cells: &[Cell], room: impl Fn(Point) -> f64) -> Vec<Option<Disc>> {
        let sides = |spot: &Spot| {
            let cell = &cells[spot.cell];
            let aside = cell.heading.turn_90() * (cell.disc.radius + (GAP + spot.radius / 2.0) * self.band);
            vec![cell.disc.center + aside, cell.disc.center - aside]
        };
        self.free_discs(spots, &spots.iter().map(sides).collect::<Vec<_>>(), room)
    }
}
