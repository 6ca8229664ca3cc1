//! Grows one road in a field, and finds the free discs beside it.

use kurbo::Point;

use super::field::Field;
use super::growth::Growth;
use super::sprout::Sprout;
use crate::geometry::Disc;
use crate::geometry::road::{Network, Rail, Road, Spot};

/// The least gap between two stretches, in band widths.
const GAP: f64 = 0.3;
/// Stretches would like a gap this many times as wide as the one that would spread them evenly, within these limits.
const WIDE_GAP: f64 = 1.5;
const NARROWEST_WIDE_GAP: f64 = 0.7;
const WIDEST_WIDE_GAP: f64 = 1.8;
/// A needed spot must get this share of its radius.
const NEEDED_SPOT: f64 = 0.75;
/// A road that must be narrowed is made this much narrower still, and is tried at most this often.
const NARROWING: f64 = 0.995;
const MOST_NARROWINGS: usize = 4;

/// What is to be grown. The field is in millimetres.
pub struct Meander<'a> {
    pub network: &'a Network,
    /// The length of each way, in band widths.
    pub lengths: &'a [f64],
    pub spots: &'a [Spot],
    pub field: &'a Field,
    pub band: f64,
}

/// A road that overlaps nothing, and a free disc for each spot that has room.
pub struct Grown {
    pub road: Road,
    pub discs: Vec<Option<Disc>>,
}

impl Meander<'_> {
    /// Grows the road from a course. That and the `homes` of nodes are in band widths.
    pub fn grow(&self, course: &Rail, homes: Vec<(usize, Point)>) -> Option<Grown> {
        let Self { network, lengths, band, .. } = *self;
        let field = &self.field.scaled(1.0 / band);
        let sprout = Sprout::new(network, lengths, course, field);
        let even_gap = field.area() / lengths.iter().sum::<f64>() - 1.0;
        let mut growth = Growth {
            network,
            field,
            lengths,
            angles: sprout.angles(network),
            bubbles: self.spots.iter().map(|&spot| sprout.bubble(spot, network, lengths, field)).collect(),
            lines: sprout.lines,
            homes,
            gap: GAP,
            wide_gap: (WIDE_GAP * even_gap).clamp(NARROWEST_WIDE_GAP, WIDEST_WIDE_GAP),
        };
        growth.run();

        let on_page = |point: &Point| (point.to_vec2() * band).to_point();
        let rails =
            growth.lines.iter().map(|line| Rail::smooth(&line.iter().map(on_page).collect::<Vec<_>>())).collect();
        let road = self.narrowed(Road { network: network.clone(), rails, band })?;
        let starts: Vec<_> = growth.bubbles.iter().map(|bubble| vec![on_page(&bubble.at)]).collect();
        let discs = road.free_discs(self.spots, &starts, |point| self.field.room(point));
        let is_served = |(spot, disc): (&Spot, &Option<Disc>)| {
            !spot.is_needed || disc.is_some_and(|disc| disc.radius >= NEEDED_SPOT * spot.radius * road.band)
        };
        self.spots.iter().zip(&discs).all(is_served).then_some(Grown { road, discs })
    }

    /// Narrows a road until it has room everywhere. It gives `None` if the road is tangled.
    fn narrowed(&self, mut road: Road) -> Option<Road> {
        for _ in 0..MOST_NARROWINGS {
            match road.pinch(|point| self.field.room(point)) {
                None => return Some(road),
                Some(pinch) if pinch.band > 0.8 * self.band => road.band = NARROWING * pinch.band,
                Some(_) => break,
            }
        }
        None
    }
}
