//! Puts things into the scenery: a group in the largest room that is left, again and again, and then small things between.

use kurbo::{Point, Rect};

use super::Terrain;
use super::chance::{Noise, between};
use super::sites::{self, Site};
use super::stock::Stock;
use super::thing::{Room, Thing};
use crate::geometry::beyond;
use crate::random::Random;
use crate::theme::Habitat;

/// The habitats in the order in which they are filled. Those with the fewest places come first.
const ORDER: [Habitat; 6] =
    [Habitat::Water, Habitat::Horizon, Habitat::Shore, Habitat::Sky, Habitat::Margin, Habitat::Ground];
/// A thing below this size, such as a flower, is strewn between the groups.
const SMALL: f64 = 5.2;
/// Things and groups from this size on have the first choice of room.
pub const LARGE: f64 = 13.0;
/// A site is tried while its free radius is this share of the smallest thing's size.
const LEAST_ROOM: f64 = 0.45;
/// A kind of thing is the less likely the nearer it is to another of its kind, from this distance on.
const KINDS_APART: f64 = 110.0;
/// How many kinds are tried at one site.
const KINDS_TRIED: usize = 7;
/// The room is shared out so that about this many things could stand in a habitat, if no drawing came more often
/// than another. Each may come at least twice.
const FULL_HABITAT: usize = 48;
/// Small things grow in drifts of about this width, which leave this share of the land bare.
const DRIFT: f64 = 30.0;
const BARE: f64 = 0.4;

/// The things of one round of planting.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Tier {
    Large,
    Middling,
    Small,
}

impl Tier {
    fn of(stock: &Stock<'_>, scale: f64) -> Self {
        let members = stock.kind.group.min(stock.drawings.len());
        if stock.size < SMALL * scale {
            Self::Small
        } else if stock.size * (members as f64).sqrt() < LARGE * scale {
            Self::Middling
        } else {
            Self::Large
        }
    }

    /// Gives the calm space round each group.
    fn calm(self, habitat: Habitat) -> f64 {
        match (habitat, self) {
            (Habitat::Margin, _) => 34.0,
            (Habitat::Horizon | Habitat::Skyline, _) => 14.0,
            (Habitat::Shore, _) => 18.0,
            (Habitat::Ground, Self::Large) => 7.0,
            (Habitat::Water, _) => 14.0,
            (_, Self::Small) => 10.0,
            (Habitat::Ground | Habitat::Sky, _) => 15.0,
        }
    }
}

pub struct Planting<'a> {
    pub room: &'a Room,
    pub terrain: &'a Terrain,
    pub scale: f64,
    pub density: f64,
    pub random: &'a mut Random,
    pub things: Vec<Thing>,
}

/// Where the groups of one kind stand so far, and how many things they have in all.
#[derive(Clone, Default)]
struct Tally {
    groups: Vec<Point>,
    things: usize,
}

impl Planting<'_> {
    pub fn fill(&mut self, stocks: &[Stock<'_>]) {
        for (tier, habitat) in
            [Tier::Large, Tier::Middling, Tier::Small].into_iter().flat_map(|tier| ORDER.map(|habitat| (tier, habitat)))
        {
            let of_habitat = stocks.iter().filter(|stock| stock.kind.habitat == habitat);
            let drawings: usize = of_habitat.clone().map(|stock| stock.drawings.len()).sum();
            let stocks: Vec<_> = of_habitat.filter(|stock| Tier::of(stock, self.scale) == tier).collect();
            if !stocks.is_empty() && self.density > 0.0 {
                let usual = (FULL_HABITAT / drawings).max(2) * self.density.ceil() as usize;
                self.fill_habitat(habitat, tier, &stocks, if tier == Tier::Small { usize::MAX } else { usual });
            }
        }
    }

    /// Fills the room that is left in a habitat. No drawing is used more than `most_uses` times.
    fn fill_habitat(&mut self, habitat: Habitat, tier: Tier, stocks: &[&Stock<'_>], most_uses: usize) {
        let calm = self.scale * tier.calm(habitat) / self.density;
        let mut sites = sites::all(habitat, self.room, self.terrain, self.scale, self.random);
        if tier == Tier::Small {
            let drifts = Noise::new(self.random, DRIFT * self.scale);
            sites.retain(|site| drifts.at(site.point) > BARE);
        }
        let least_room = LEAST_ROOM * stocks.iter().map(|stock| stock.size).fold(f64::INFINITY, f64::min);
        // What stands on a line has its room above it, and is simply tried.
        let least_room = if sites.iter().any(|site| site.line.is_some()) { 0.0 } else { least_room };
        sites.retain(|site| site.room >= least_room);
        for thing in &self.things {
            give_way(&mut sites, thing.bounds, calm / 4.0, least_room);
        }
        let mut tallies = vec![Tally::default(); stocks.len()];
        while let Some(&site) = sites.iter().max_by(|a, b| a.room.total_cmp(&b.room)) {
            let first = self.things.len();
            for index in self.likeliest(stocks, &tallies, site) {
                let (stock, tally) = (stocks[index], &mut tallies[index]);
                self.group(stock, stock.kind.most.map_or(usize::MAX, |most| most - tally.things), most_uses, site);
                if self.things.len() > first {
                    tally.groups.push(site.point);
                    tally.things += self.things.len() - first;
                    break;
                }
            }
            for thing in &self.things[first..] {
                give_way(&mut sites, thing.bounds, calm, least_room);
            }
            let passed = (0.5 * site.room).max(3.0 * self.scale);
            sites.retain(|other| other.point.distance_squared(site.point) > passed * passed);
        }
    }

    /// Lists the kinds to try at a site: those that are common, suit its room, and have not been seen much or nearby.
    fn likeliest(&mut self, stocks: &[&Stock<'_>], tallies: &[Tally], site: Site) -> Vec<usize> {
        let mut weights = Vec::new();
        for (index, (stock, tally)) in stocks.iter().zip(tallies).enumerate() {
            let share_of_room = stock.size / (2.0 * site.room);
            if stock.kind.most.is_some_and(|most| tally.things >= most) || (site.line.is_none() && share_of_room > 2.2)
            {
                continue;
            }
            let fitness = (share_of_room * (stock.kind.group as f64).sqrt()).min(1.0);
            let reach = KINDS_APART * self.scale;
            let apart = tally.groups.iter().map(|other| other.distance(site.point)).fold(reach, f64::min) / reach;
            let chance = between(self.random, 0.6, 1.4);
            weights.push((
                index,
                stock.kind.frequency * fitness * fitness * apart * chance / (1 + tally.groups.len()) as f64,
            ));
        }
        weights.sort_by(|a, b| b.1.total_cmp(&a.1));
        weights.into_iter().take(KINDS_TRIED).map(|(index, _)| index).collect()
    }
}

/// Takes a thing's box, and the `calm` space round it, out of the sites' room.
fn give_way(sites: &mut Vec<Site>, taken: Rect, calm: f64, least_room: f64) {
    sites.retain_mut(|site| {
        let distance = beyond(taken, site.point);
        site.room = site.room.min(distance - 0.4 * calm);
        distance > calm && site.room >= least_room
    });
}
