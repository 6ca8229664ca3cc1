//! Ornaments: the pictures in the corners that the board leaves free.

use std::collections::BTreeMap;

use kurbo::Rect;

use super::Canvas;
use crate::diagnostic::Findings;
use crate::geometry::{Disc, Polygon, circle};
use crate::picture::{Coloring, Facing, Fit, Picture, PictureRef, Pictures};
use crate::scene::{Group, Item};
use crate::theme::Corner;

/// An ornament with a smaller radius is too small to make out. In millimetres on the usual sheet.
const MIN_RADIUS: f64 = 9.0;
/// An ornament with less than this radius looks for a better place along the top or the bottom of the sheet.
const COMFORTABLE_RADIUS: f64 = 1.7 * MIN_RADIUS;
/// The greatest radius, as a share of the sheet's shorter side.
const MAX_RADIUS_SHARE: f64 = 0.13;
/// How many places along that edge are tried.
const PLACES_TRIED: u32 = 40;
/// An ornament moves to a separate place only if it can be this many times as large there.
const GAIN_TO_MOVE: f64 = 1.5;
/// The strip that the board gives up for an ornament that the spec asks for, in millimetres on the usual sheet.
const RESERVED_STRIP: f64 = 28.0;

/// The share of its disc that a picture fills, without a halo and with one.
const PICTURE_SHARE: f64 = 0.94;
const HALOED_PICTURE_SHARE: f64 = 0.88;
/// The width of the halo, as a share of the picture's radius.
const HALO_SHARE: f64 = 0.05;

struct Ornament<'a> {
    named: &'a PictureRef,
    disc: Disc,
    picture: Picture,
}

/// A sheet's ornaments, in their places.
pub struct Ornaments<'a> {
    placed: Vec<Ornament<'a>>,
    /// The largest free disc in each corner that no ornament reaches into.
    pub free_corners: BTreeMap<Corner, Disc>,
}

impl<'a> Ornaments<'a> {
    /// Places the ornaments that the spec asks for. The theme's others need enough room, and no background picture.
    pub fn place(
        canvas: &Canvas<'a>,
        covered: &[Polygon],
        pictures: &mut Pictures<'_>,
        findings: &mut Findings,
    ) -> Self {
        let design = canvas.design;
        let mut discs = canvas.corner_discs(covered);
        let mut placed = Vec::new();
        for (corner, named) in &design.theme.ornaments {
            let disc = discs[corner];
            let is_wanted = design.required_ornaments.contains(corner)
                || (design.background.is_none()
                    && canvas.ground.is_none()
                    && canvas.holds_ornament(disc)
                    && canvas.suits_ornament(disc));
            let is_at_sea = design.background.is_none()
                && canvas.ground.is_none()
                && canvas.bare_scenery(covered).is_at_sea(disc.center.y + disc.radius / 2.0, &design.theme);
            let coloring = if is_at_sea { Coloring::Afloat } else { Coloring::Natural };
            if is_wanted && let Some(picture) = pictures.get(named, coloring, findings) {
                placed.push(Ornament { named, disc, picture });
            }
        }
        discs.retain(|_, disc| placed.iter().all(|ornament| are_apart(ornament.disc, *disc)));
        Self { placed, free_corners: discs }
    }

    pub fn names(&self) -> Vec<&'a PictureRef> {
        self.placed.iter().map(|ornament| ornament.named).collect()
    }

    pub fn discs(&self) -> Vec<Disc> {
        self.placed.iter().map(|ornament| ornament.disc).collect()
    }

    /// Draws the ornaments so that they face the middle of the sheet.
    pub fn draw(&self, canvas: &Canvas<'_>) -> Vec<Item> {
        self.placed.iter().map(|ornament| ornament.draw(canvas)).collect()
    }
}

impl Ornament<'_> {
    fn draw(&self, canvas: &Canvas<'_>) -> Item {
        let (theme, middle_x) = (&canvas.design.theme, canvas.frame.center().x);
        let (picture, halo) = (&self.picture, theme.inks.halo_color());
        let inward = if self.disc.center.x < middle_x { Facing::Right } else { Facing::Left };
        let is_mirrored = picture.looks_away_from(inward);
        let share = if halo.is_some() { HALOED_PICTURE_SHARE } else { PICTURE_SHARE };
        let disc = Disc { radius: self.disc.radius * share, ..self.disc };
        if picture.fit == Fit::Cover {
            return Item::clipped(circle(disc.center, disc.radius), vec![picture.covering(disc.bounds(), is_mirrored)]);
        }
        let place = picture.within(disc);
        let mut items = Vec::new();
        if let Some(color) = halo {
            items.push(picture.silhouette(place, is_mirrored, color, HALO_SHARE * disc.radius));
        }
        items.push(picture.placed(place, is_mirrored));
        let item = Item::Group(Group::of(items));
        if picture.is_afloat { canvas.bare_scenery(&[]).floating(item, place, theme) } else { item }
    }
}

impl Canvas<'_> {
    /// Returns a smaller area for the board, if `covered` leaves no room for an ornament that the spec asks for.
    pub fn narrowed_for_ornaments(&self, area: Rect, covered: &[Polygon]) -> Option<Rect> {
        let required = &self.design.required_ornaments;
        if required.is_empty() {
            return None;
        }
        let discs = self.corner_discs(covered);
        let strip = RESERVED_STRIP * self.scale;
        let is_wide = area.width() >= area.height();
        let mut narrowed = area;
        for corner in required.iter().filter(|corner| !self.holds_ornament(discs[corner])) {
            if is_wide && corner.is_left() {
                narrowed.x0 = area.x0 + strip;
            } else if is_wide {
                narrowed.x1 = area.x1 - strip;
            } else if corner.is_top() {
                narrowed.y0 = area.y0 + strip;
            } else {
                narrowed.y1 = area.y1 - strip;
            }
        }
        (narrowed != area).then_some(narrowed)
    }

    /// Gives a square in each corner whose ornament the spec asks for. `side` is in millimetres on the usual sheet.
    pub fn required_corners(&self, side: f64) -> impl Iterator<Item = Rect> {
        let (inside, side) = (self.inside, side * self.scale);
        self.design.required_ornaments.iter().map(move |corner| {
            let x = if corner.is_left() { inside.x0 } else { inside.x1 - side };
            let y = if corner.is_top() { inside.y0 } else { inside.y1 - side };
            Rect::from_origin_size((x, y), (side, side))
        })
    }

    /// Gives the discs that the theme's ornaments would take beside what is `covered`.
    pub fn ornament_discs(&self, covered: &[Polygon]) -> Vec<Disc> {
        let discs = self.corner_discs(covered);
        self.design.theme.ornaments.keys().map(|corner| discs[corner]).collect()
    }

    /// Tells whether a theme's ornament would be in its element. Beside a winding track, only the sky is sure to suit it.
    fn suits_ornament(&self, disc: Disc) -> bool {
        let course = self.course.as_ref().filter(|_| self.design.theme.has_ground());
        course.is_none_or(|course| disc.center.y + disc.radius / 2.0 < course.horizon)
    }

    fn holds_ornament(&self, disc: Disc) -> bool {
        disc.radius >= MIN_RADIUS * self.scale
    }

    /// Finds the largest free disc in each corner. If an ornament's is small, it looks further along the edge.
    fn corner_discs(&self, covered: &[Polygon]) -> BTreeMap<Corner, Disc> {
        let (space, max_radius) = (self.free_space(covered), MAX_RADIUS_SHARE * self.size.min_side());
        let ornaments = &self.design.theme.ornaments;
        let mut discs = BTreeMap::from(Corner::ALL.map(|corner| (corner, space.largest_disc(corner, 0.0, max_radius))));
        for &corner in ornaments.keys() {
            let mut best = discs[&corner];
            if best.radius >= COMFORTABLE_RADIUS * self.scale {
                continue;
            }
            for step in 0..PLACES_TRIED {
                let offset = self.inside.width() * f64::from(step) / f64::from(PLACES_TRIED + 1);
                let disc = space.largest_disc(corner, offset, max_radius);
                let is_free = ornaments.keys().all(|other| *other == corner || are_apart(disc, discs[other]));
                let radius_to_beat = if are_apart(best, disc) { best.radius * GAIN_TO_MOVE } else { best.radius };
                if is_free && disc.radius > radius_to_beat {
                    best = disc;
                }
            }
            discs.insert(corner, best);
        }
        discs
    }
}

fn are_apart(a: Disc, b: Disc) -> bool {
    a.center.distance(b.center) > a.radius + b.radius
}
