//! Finds places for the members of one group, such as a copse or a flock.

use std::f64::consts::TAU;

use kurbo::{Insets, Point, Rect, Vec2};

use super::chance::between;
use super::planting::{LARGE, Planting};
use super::sites::Site;
use super::stock::{Drawing, Stock};
use super::terrain::Country;
use super::thing::{Pose, Thing};
use crate::geometry::direction;
use crate::picture::Facing;
use crate::theme::Habitat;

/// One drawing keeps this many of its own sizes from itself, within these limits.
const SIZES_APART: f64 = 8.5;
const LEAST_APART: f64 = 26.0;
const MOST_APART: f64 = 100.0;
/// The shares of its height at which a thing is tried.
const SHRINKING: [f64; 3] = [1.0, 0.86, 0.74];
/// How much larger or smaller than drawn a thing may be by chance.
const VARIATION: f64 = 0.08;
/// How many places are tried for each member of a group.
const PLACES_TRIED: usize = 14;
/// So many of the rows that a thing on land is made of may hide water.
const MOST_ROWS_OVER_WATER: usize = 1;
/// The least gap between things that are not of one group.
const GAP: f64 = 1.2;
/// In a group, a thing of at least this size may stand partly behind another.
const OVERLAPPING_SIZE: f64 = 13.0;
/// The share of its width and height by which it may do so.
const OVERLAP: f64 = 0.39;
/// The shares of its width and height by which such a thing may reach behind the frame.
const BEHIND_FRAME: Vec2 = Vec2::new(0.38, 0.16);

impl Planting<'_> {
    /// Puts up to `most` different drawings of a kind round a site.
    pub fn group(&mut self, stock: &Stock<'_>, most: usize, most_uses: usize, site: Site) {
        let mut drawings: Vec<_> = stock.drawings.iter().collect();
        self.random.shuffle(&mut drawings);
        drawings.sort_by_cached_key(|drawing| self.uses(drawing).count());
        let most_uses = stock.kind.most.map_or(most_uses, |most| most.div_ceil(drawings.len()));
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
        // The land goes on behind the frame, and so may a wood or a village.
        let may_be_cut =
            may_overlap && habitat == Habitat::Ground && stock.kind.group > 2 && self.terrain.country == Country::Land;
        let (across, down) = (BEHIND_FRAME.x * height * picture.aspect(), BEHIND_FRAME.y * height);
        let within =
            if may_be_cut { self.room.bounds + Insets::new(across, 0.0, across, down) } else { self.room.bounds };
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
            if !pose.boxes(picture).all(|rect| within.contains_rect(rect) && self.room.is_uncovered(rect)) {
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
        let stands = matches!(habitat, Habitat::Ground | Habitat::Shore);
        let hides_water = stands
            && thing.boxes.iter().filter(|rect| self.terrain.is_wet(rect.center())).count() > MOST_ROWS_OVER_WATER;
        !hides_water && self.terrain.suits(habitat, feet.iter().fold(feet[0], |all, next| all.union(*next)))
    }

    fn is_clear_of_others(&self, thing: &Thing, first: usize, may_overlap: bool) -> bool {
        let gap = GAP * self.scale;
        let core = |rect: Rect| Rect::from_center_size(rect.center(), rect.size() * (1.0 - OVERLAP));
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
