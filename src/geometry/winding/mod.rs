//! A track that winds through open land.
//!
//! The [`site`] shares out the sheet, and a [`route`] is drawn through what is left. The track [`sprout`]s along that
//! route as a thin [`rope`], whose [`growth`] makes it as long and as wide as its squares need. If it jams, another
//! route is tried with a narrower band.

mod field;
mod grace;
mod growth;
mod meander;
mod rope;
mod route;
mod site;
mod sprout;

use std::f64::consts::PI;

use kurbo::{Point, Rect, Size, Vec2};

pub(super) use self::field::{Field, outside};
use self::meander::Grown;
pub(super) use self::meander::Meander;
use self::site::Site;
use super::road::{Fork, Land, Network, Spot};
use super::{Panel, Track};
use crate::random::Random;

/// The share of the free land that the track covers: as a rule, and at most.
const USUAL_COVER: f64 = 0.54;
const MOST_COVER: f64 = 0.64;
/// The widest band, as a share of the sheet's shorter side.
const WIDEST_BAND: f64 = 0.2;
/// The scenery gives way to keep the band this wide, in millimetres, so that a piece fits on every square.
pub(super) const PIECE_BAND: f64 = 21.0;
/// It does not if the band would still have less than this share of that width.
const HOPELESS: f64 = 0.85;
/// The share of the sky that is left when it gives way.
const LOW_SKY: f64 = 0.5;
/// The radius of the room for a signpost: in millimetres, and its limits in band widths.
const LEGIBLE_SIGNPOST: f64 = 19.0;
const SMALLEST_SIGNPOST: f64 = 0.6;
const LARGEST_SIGNPOST: f64 = 1.0;
/// A track has a bay of this radius, in band widths, for this many squares.
const BAY: f64 = 1.15;
const SQUARES_PER_BAY: usize = 18;
/// Several routes are grown with each band, and the most graceful is taken. They have about this many squares in all.
const SQUARES_PER_ROUND: usize = 170;
const FEWEST_ROUTES: usize = 2;
const MOST_ROUTES: usize = 5;
/// How many bands are tried, and the factors by which the second is narrower, and each after it.
const ROUNDS: usize = 15;
const FIRST_NARROWER: f64 = 0.98;
const NARROWER: f64 = 0.95;
/// A road that had to be narrowed counts as this much more awkward, by the share of its width that it lost.
const NARROWNESS: f64 = 12.0;
/// No further band is tried once the best road has this share of it.
const GOOD_ENOUGH: f64 = 0.985;

/// What a track in open land must leave room for. Lengths are in millimetres.
#[derive(Clone, Debug, Default)]
pub struct Wishes {
    /// The size of the panel with the title and the short rules.
    pub panel: Size,
    /// The height at the top that is left to the sky. It is 0 if there is no horizon.
    pub sky: f64,
    /// The size of each deck's place.
    pub decks: Vec<Size>,
    pub spots: Vec<Spot>,
    /// Parts of the sheet that must stay free, such as corners with ornaments.
    pub kept: Vec<Rect>,
    /// The scenery gives way until the band is this wide, if it can.
    pub band: f64,
    /// Whether anything will be drawn in the land that the track leaves.
    pub has_scenery: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Winding<'a> {
    /// The number of squares on the main track, with the start and the goal.
    pub cells: usize,
    pub forks: &'a [Fork],
    pub seed: u64,
    pub wishes: &'a Wishes,
}

impl Winding<'_> {
    /// Lays out the track within `area`. Returns `None` if no way is found to do so.
    pub fn track(self, area: Rect) -> Option<Track> {
        let network = Network::open(self.cells, self.forks);
        let lengths = sprout::lengths(&network);
        let signposts = network.ways[network.main_ways()..].iter();
        let signposts = signposts.map(|way| Spot { cell: way.cells.start, radius: SMALLEST_SIGNPOST, is_needed: true });
        let mut spots: Vec<Spot> = signposts.chain(self.wishes.spots.iter().copied()).collect();
        let demand = demand(&network, &lengths, &spots);
        let mut random = Random::new(self.seed);
        let (site, widest) = self.site(area, demand)?;
        for signpost in &mut spots[..self.forks.len()] {
            signpost.radius = (LEGIBLE_SIGNPOST / widest).clamp(SMALLEST_SIGNPOST, LARGEST_SIGNPOST);
        }
        let asked = spots.len();
        if demand * widest * widest < USUAL_COVER.midpoint(MOST_COVER) * site.field.area() {
            spots.extend(self.bays());
        }
        let routes = (SQUARES_PER_ROUND / self.cells).clamp(FEWEST_ROUTES, MOST_ROUTES);
        let mut best: Option<(f64, Grown)> = None;
        let narrower = std::iter::successors(Some(FIRST_NARROWER * widest), |band| Some(band * NARROWER));
        for band in std::iter::once(widest).chain(narrower).take(ROUNDS) {
            if best.as_ref().is_some_and(|(_, best)| best.road.band >= GOOD_ENOUGH * band) {
                break;
            }
            let (field, goal) = (site.field.scaled(1.0 / band), network.nodes.len() - 1);
            let home = |end: Point, node: usize| nearest_room(end.to_vec2() / band, network.nodes[node].reach, &field);
            let ends = [home(site.ends[0], 0), home(site.ends[1], goal)];
            let meander = Meander { network: &network, lengths: &lengths, spots: &spots, field: &site.field, band };
            for _ in 0..routes {
                let course = route::between(ends, sprout::spine(&network, &lengths).iter().sum(), &field, &mut random);
                let Some(grown) = meander.grow(&course, vec![(0, ends[0]), (goal, ends[1])]) else { continue };
                let flaws =
                    grace::awkwardness(&grown.road, &site.field) + NARROWNESS * (1.0 - grown.road.band / widest);
                if best.as_ref().is_none_or(|(least, _)| flaws < *least) {
                    best = Some((flaws, grown));
                }
            }
        }
        let (_, Grown { road, mut discs }) = best?;
        discs.truncate(asked);
        let spots = discs.split_off(self.forks.len());
        let horizon = (self.wishes.sky > 0.0).then_some(site.field.bounds.y0);
        let land = Land { horizon, spots, decks: site.decks, signposts: discs.into_iter().flatten().collect() };
        Some(road.track(Panel::plaque(site.panel), land))
    }

    /// Lists the bays that a long track bends round, so that it has room for scenery and does not run side by side.
    fn bays(self) -> impl Iterator<Item = Spot> {
        let count = (self.cells / SQUARES_PER_BAY).saturating_sub(self.wishes.spots.len() + self.forks.len());
        let cell = move |bay: usize| self.cells * (2 * bay + 1) / (2 * count);
        (0..count).map(move |bay| Spot { cell: cell(bay), radius: BAY, is_needed: false })
    }

    /// Shares out the sheet, and gives the band for it. The sky and then the decks give way to the squares.
    fn site(self, area: Rect, demand: f64) -> Option<(Site, f64)> {
        let Wishes { panel, sky, ref decks, ref kept, .. } = *self.wishes;
        let wanted = self.wishes.band.max(PIECE_BAND);
        let with = |sky: f64, decks: &[Size]| {
            let site = Site::new(area, sky, panel, decks, kept, self.seed)?;
            let band = band_for(&site.field, demand, wanted).min(WIDEST_BAND * area.size().min_side());
            (band > 0.0).then_some((site, band))
        };
        with(sky, decks)
            .filter(|(_, band)| *band >= wanted)
            .or_else(|| with(LOW_SKY * sky, decks).filter(|(_, band)| *band >= PIECE_BAND))
            .or_else(|| with(sky, &[]).filter(|(_, band)| *band >= wanted))
            .or_else(|| with(LOW_SKY * sky, &[]))
    }
}

/// Adds up the area that a track covers, in square band widths. A spot counts by half, since it lies between stretches.
pub(super) fn demand(network: &Network, lengths: &[f64], spots: &[Spot]) -> f64 {
    let rounds = network.nodes.iter().filter(|node| node.is_round).map(|node| (PI * node.reach - 1.0) * node.reach);
    let spots = spots.iter().filter(|spot| spot.is_needed).map(|spot| PI * spot.radius * spot.radius / 2.0);
    lengths.iter().copied().chain(rounds).chain(spots).sum()
}

/// Chooses the width of the band: the `wanted` one, unless that leaves the field too empty or too full.
pub(super) fn band_for(field: &Field, demand: f64, wanted: f64) -> f64 {
    let covering = |cover: f64| (cover * field.area().max(0.0) / demand).sqrt();
    if wanted <= PIECE_BAND && covering(MOST_COVER) < HOPELESS * wanted {
        return covering(USUAL_COVER);
    }
    wanted.clamp(covering(USUAL_COVER), covering(MOST_COVER))
}

/// Finds the point nearest to `wanted` that has room for a disc of this radius.
fn nearest_room(wanted: Vec2, radius: f64, field: &Field) -> Point {
    const STEPS: u32 = 24;
    let within = field.bounds.inset(-radius - 0.1);
    let along = |step: u32| f64::from(step) / f64::from(STEPS);
    let at = |x: u32, y: u32| Point::new(within.x0 + along(x) * within.width(), within.y0 + along(y) * within.height());
    let free =
        (0..=STEPS).flat_map(|x| (0..=STEPS).map(move |y| at(x, y))).filter(|&point| field.room(point) >= radius);
    let distance = |point: &Point| point.distance_squared(wanted.to_point());
    free.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(within.center())
}
