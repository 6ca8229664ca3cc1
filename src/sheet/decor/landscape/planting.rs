//! Puts things into the scenery: a group in the largest room that is left, again and again, and then small things between.

use std::f64::consts::TAU;

use kurbo::{Point, Rect, Vec2};

use super::Terrain;
use super::chance::{Noise, between};
use super::sites::{self, Site};
use super::stock::{Drawing, Stock};
use super::thing::{Pose, Room, Thing};
use crate::geometry::direction;
use crate::picture::Facing;
use crate::random::Random;
use crate::theme::Habitat;

/// The habitats in the order in which they are filled. Those with the fewest places come first.
const ORDER: [Habitat; 6] =
    [Habitat::Water, Habitat::Horizon, Habitat::Shore, Habitat::Sky, Habitat::Margin, Habitat::Ground];
/// A thing below this size, such as a flower, is strewn between the groups.
const SMALL: f64 = 5.2;
/// Things and groups from this size on have the first choice of room.
const LARGE: f64 = 13.0;
/// A site is tried while its free radius is this share of the smallest thing's size.
const LEAST_ROOM: f64 = 0.45;
/// One drawing keeps this many of its own sizes from itself, within these limits.
const SIZES_APART: f64 = 5.0;
const LEAST_APART: f64 = 24.0;
const MOST_APART: f64 = 85.0;
/// A kind of thing is the less likely the nearer it is to another of its kind, from this distance on.
const KINDS_APART: f64 = 110.0;
/// The shares of its height at which a thing is tried.
const SHRINKING: [f64; 3] = [1.0, 0.86, 0.74];
/// How much larger or smaller than drawn a thing may be by chance.
const VARIATION: f64 = 0.08;
/// How many kinds are tried at one site, and how many places for each member of a group.
const KINDS_TRIED: usize = 7;
const PLACES_TRIED: usize = 14;
/// The least gap between things that are not of one group.
const GAP: f64 = 1.2;
/// In a group, a thing of at least this size may stand partly behind another.
const OVERLAPPING_SIZE: f64 = 13.0;
/// The share of its width and height by which it may do so.
const OVERLAP: f64 = 0.3;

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
            (Habitat::Water, _) | (_, Self::Small) => 10.0,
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
        sites.retain(|site| site.room >= least_room || site.line.is_some());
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

    /// Puts up to `most` different drawings of a kind round a site.
    fn group(&mut self, stock: &Stock<'_>, most: usize, most_uses: usize, site: Site) {
        let mut drawings: Vec<_> = stock.drawings.iter().collect();
        self.random.shuffle(&mut drawings);
        drawings.sort_by_cached_key(|drawing| self.uses(drawing).count());
        drawings.retain(|drawing| self.uses(drawing).count() < most_uses);
        let first = self.things.len();
        let wanted = (stock.kind.group - self.random.below(stock.kind.group.div_ceil(2))).min(most);
        for drawing in drawings {
            let count = self.things.len() - first;
            if count < wanted && self.is_far_from_itself(drawing, site.point, 0.8) {
                let found = SHRINKING.iter().find_map(|&share| self.try_near(stock, drawing, share, site, first));
                self.things.extend(found);
            }
        }
        // One sheep makes no flock.
        if stock.kind.group > 2
            && stock.size < LARGE * self.scale
            && stock.drawings.len() > 1
            && self.things.len() == first + 1
        {
            self.things.pop();
        }
    }

    fn uses(&self, drawing: &Drawing) -> impl Iterator<Item = &Thing> {
        self.things.iter().filter(|thing| thing.picture.is_same(&drawing.picture))
    }

    /// Tries a few places: round the site for the first of a group, which begins at `first`, and else beside a member.
    fn try_near(
        &mut self,
        stock: &Stock<'_>,
        drawing: &Drawing,
        share: f64,
        site: Site,
        first: usize,
    ) -> Option<Thing> {
        let (habitat, picture) = (stock.kind.habitat, &drawing.picture);
        let usual = drawing.height * self.terrain.perspective(habitat, site.point.y + drawing.height / 2.0);
        let height = usual * share * between(self.random, 1.0 - VARIATION, 1.0 + VARIATION);
        let angle = site.line.unwrap_or(0.0) + stock.kind.tilt * between(self.random, -1.0, 1.0);
        // Animals and ships mostly look into the sheet. What faces no way keeps its light on the left.
        let looks_right = (site.point.x < self.room.bounds.center().x) == (self.random.below(4) > 0);
        let is_mirrored = picture.looks_away_from(if looks_right { Facing::Right } else { Facing::Left });
        let may_overlap = drawing.size() >= OVERLAPPING_SIZE * self.scale && habitat != Habitat::Water;
        for attempt in 0..PLACES_TRIED {
            let foot = match (self.random.pick(&self.things[first..]), site.line) {
                (None, Some(_)) if attempt > 0 => return None,
                (None, Some(_)) => site.point,
                (None, None) => {
                    let stray = 0.5 * height * attempt as f64 / PLACES_TRIED as f64;
                    let middle = site.point + stray * direction(between(self.random, 0.0, TAU));
                    middle + direction(angle).turn_90() * height / 2.0
                }
                (Some(member), line) => {
                    let spread = if may_overlap { 0.37 } else { 0.66 } * between(self.random, 0.9, 1.25);
                    let side = if attempt % 2 == 0 { spread } else { -spread };
                    let across = side * (member.bounds.width() + height * picture.aspect());
                    let down = height * between(self.random, -0.5, 0.5);
                    member.pose.foot + line.map_or(Vec2::new(across, down), |line| across * direction(line))
                }
            };
            let pose = Pose { foot, height, angle, is_mirrored };
            if !pose.boxes(picture).all(|rect| self.room.is_free(rect)) {
                continue;
            }
            let thing = Thing::new(picture, pose);
            if self.is_on_its_ground(&thing, habitat)
                && self.is_clear_of_others(&thing, first, may_overlap)
                && self.is_far_from_itself(drawing, thing.bounds.center(), 1.0)
            {
                return Some(thing);
            }
        }
        None
    }

    fn is_on_its_ground(&self, thing: &Thing, habitat: Habitat) -> bool {
        let feet = if thing.pose.angle == 0.0 { &thing.boxes[thing.boxes.len() * 2 / 3..] } else { &thing.boxes[..] };
        self.terrain.suits(habitat, feet.iter().fold(feet[0], |all, next| all.union(*next)))
    }

    fn is_clear_of_others(&self, thing: &Thing, first: usize, may_overlap: bool) -> bool {
        let gap = GAP * self.scale;
        let core = |rect: Rect| Rect::from_center_size(rect.center(), rect.size() * (1.0 - 1.3 * OVERLAP));
        let collides = |(index, other): (usize, &Thing)| {
            if index >= first && may_overlap {
                return core(other.bounds).overlaps(core(thing.bounds));
            }
            other.bounds.overlaps(thing.bounds.inset(gap)) && thing.boxes.iter().any(|&rect| other.is_near(rect, gap))
        };
        !self.things.iter().enumerate().any(collides)
    }

    /// Tells whether a drawing at `point` would be at least `share` of the distance from itself that it must keep.
    fn is_far_from_itself(&self, drawing: &Drawing, point: Point, share: f64) -> bool {
        let apart = share * (SIZES_APART * drawing.size()).clamp(LEAST_APART * self.scale, MOST_APART * self.scale);
        self.uses(drawing).all(|thing| thing.bounds.center().distance(point) >= apart)
    }
}

/// Takes a thing's box, and the `calm` space round it, out of the sites' room.
fn give_way(sites: &mut Vec<Site>, taken: Rect, calm: f64, least_room: f64) {
    sites.retain_mut(|site| {
        let Point { x, y } = site.point;
        let (across, down) = ((taken.x0 - x).max(x - taken.x1).max(0.0), (taken.y0 - y).max(y - taken.y1).max(0.0));
        let distance = (across * across + down * down).sqrt();
        site.room = site.room.min(distance - 0.4 * calm);
        distance > calm && site.room >= least_room
    });
}
