//! A ring that waves toward its middle, which makes it longer and so its squares larger.

use std::f64::consts::TAU;

use kurbo::{Point, Rect, Size};

use super::middle::Middle;
use super::{Ring, outline};
use crate::geometry::road::{Land, Network, Rail, SQUARE};
use crate::geometry::winding::{Field, Meander, PIECE_BAND, band_for, demand};
use crate::geometry::{Shape, Track};

/// The longest and the shortest wave, in band widths along the outer edge.
const LONGEST_WAVE: f64 = 8.0;
const SHORTEST_WAVE: f64 = 4.2;
/// A wave comes this near to the panel, in band widths.
const NEAREST: f64 = 0.7;
/// How many points a wave's course has for each band width of the ring's length.
const POINTS_PER_WIDTH: f64 = 3.0;
/// The depths of waves that are tried, in this many steps.
const DEPTHS: u32 = 12;
/// The band is no more than this many times as wide as is wanted, so that the ring waves no more than it must.
const MOST_GAIN: f64 = 1.15;
/// The limits of the panel's width over its height.
const SQUAREST_PANEL: f64 = 1.0;
const WIDEST_PANEL: f64 = 2.1;
/// How many bands are tried, each narrower by this factor.
const ATTEMPTS: usize = 12;
const NARROWER: f64 = 0.96;

/// Lays out a ring with waves. It gives `None` if its band cannot be at least `least` wide.
pub fn track(ring: Ring<'_>, network: &Network, bounds: Rect, least: f64, wanted: f64) -> Option<Track> {
    let (wishes, lengths) = (ring.wishes, [network.length(&network.ways[0], SQUARE)]);
    // A panel with the ring's own proportions leaves the waves equal room on all sides.
    let width = (wishes.panel.area() * (bounds.width() / bounds.height()).clamp(SQUAREST_PANEL, WIDEST_PANEL)).sqrt();
    let panel = Size::new(width, wishes.panel.area() / width);
    let with = |decks| {
        let middle = Middle::around(bounds.center(), panel, decks, bounds.width() > bounds.height());
        let corner = if ring.shape == Shape::Square { 0.0 } else { ring.corner(bounds, least) };
        let field = Field { blocks: vec![middle.bounds()], ..Field::new(bounds, corner) };
        // The ring must pass the middle on every side.
        let passage = (bounds.size() - middle.bounds().size()).min_side() / 2.0;
        let band = band_for(&field, demand(network, &lengths, &wishes.spots), wanted);
        (band.min(MOST_GAIN * wanted).min(passage / (2.0 * NEAREST)), field, middle)
    };
    let (widest, field, middle) =
        Some(with(&wishes.decks)).filter(|(band, ..)| *band >= PIECE_BAND).unwrap_or_else(|| with(&[]));
    let bands = std::iter::successors(Some(widest), |band| Some(band * NARROWER)).take(ATTEMPTS);
    let grown = bands.take_while(|&band| band >= least).find_map(|band| {
        let course = course(ring, &field.scaled(1.0 / band), lengths[0]);
        let meander = Meander { network, lengths: &lengths, spots: &wishes.spots, field: &field, band };
        meander.grow(&course, vec![(0, course.at(0.0))]).filter(|grown| grown.road.band >= NARROWER * band)
    })?;
    Some(grown.road.track(middle.panel, Land { decks: middle.decks, spots: grown.discs, ..Land::default() }))
}

/// Makes the fewest and shallowest waves that are as long as `length`. Lengths are in band widths.
fn course(ring: Ring<'_>, field: &Field, length: f64) -> Rail {
    let outer = outline(field.bounds.inset(-NEAREST), (field.corner - NEAREST).max(1.0), ring.direction);
    let inner = outline(field.blocks[0].inset(NEAREST), NEAREST, ring.direction);
    let points = (POINTS_PER_WIDTH * length) as usize;
    let pairs: Vec<(Point, Point)> =
        outer.spaced(0.0, outer.length(), points).into_iter().zip(inner.spaced(0.0, inner.length(), points)).collect();
    let waved = |waves: usize, depth: f64| {
        let inward = |index: usize| depth * (1.0 - libm::cos(TAU * (waves * index) as f64 / points as f64)) / 2.0;
        Rail::through(
            pairs.iter().enumerate().map(|(index, (outer, inner))| outer.lerp(*inner, inward(index))).collect(),
        )
    };
    // An even number of waves makes opposite sides alike.
    let [fewest, most] =
        [LONGEST_WAVE, SHORTEST_WAVE].map(|wave| 2 * ((outer.length() / wave / 2.0).round() as usize).max(2));
    let waves = (fewest..most).step_by(2).find(|&waves| waved(waves, 1.0).length() >= length).unwrap_or(most);
    let mut courses = (1..DEPTHS).map(|step| waved(waves, f64::from(step) / f64::from(DEPTHS)));
    courses.find(|course| course.length() >= length).unwrap_or_else(|| waved(waves, 1.0))
}
