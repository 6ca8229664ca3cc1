//! The styles that a theme chooses from, each drawn for any size and shape.

mod constellations;
mod frame;
mod land;
mod sky;
mod title;
mod wall;

use std::collections::BTreeMap;
use std::f64::consts::{FRAC_PI_2, PI};

use kurbo::{BezPath, Point, Rect, Vec2};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

pub use frame::{frame, frame_width};
pub use title::{flourish, heading_style, title_spans};
pub use wall::{wall_width, walls};

use crate::geometry::{Disc, Polygon, direction, polyline, rounded};
use crate::scene::Item;
use crate::theme::{BackdropStyle, Corner, Theme};

/// The part of a sheet that the board leaves free.
#[derive(Clone, Copy)]
pub struct Clearing<'a> {
    pub bounds: Rect,
    pub obstacles: &'a [Polygon],
}

impl Clearing<'_> {
    /// How far a point is from the frame and the board. It is negative in either.
    fn clearance(&self, point: Point) -> f64 {
        let Rect { x0, y0, x1, y1 } = self.bounds;
        let from_frame = (point.x - x0).min(x1 - point.x).min(point.y - y0).min(y1 - point.y);
        self.obstacles.iter().map(|obstacle| -obstacle.clearance(point)).fold(from_frame, f64::min)
    }

    /// A corner, and the way inward along its diagonal.
    fn corner(&self, corner: Corner) -> (Point, Vec2) {
        let (x, across) = if corner.is_left() { (self.bounds.x0, 1.0) } else { (self.bounds.x1, -1.0) };
        let (y, down) = if corner.is_top() { (self.bounds.y0, 1.0) } else { (self.bounds.y1, -1.0) };
        (Point::new(x, y), Vec2::new(across, down))
    }

    /// The largest disc, up to a radius of `most`, that touches a corner's top or bottom edge, `slide` along from its side.
    pub fn nook(&self, corner: Corner, slide: f64, most: f64) -> Disc {
        let (tip, inward) = self.corner(corner);
        let disc = |radius: f64| Disc { center: tip + inward * radius + Vec2::new(inward.x * slide, 0.0), radius };
        let (mut fits, mut too_large) = (0.0f64, most.min((self.bounds.width() - slide) / 2.0));
        for _ in 0..8 {
            let radius = fits.midpoint(too_large);
            let is_clear =
                self.obstacles.iter().all(|obstacle| -obstacle.clearance(disc(radius).center) >= radius + 1.5);
            *(if is_clear { &mut fits } else { &mut too_large }) = radius;
        }
        disc(fits)
    }
}

/// Where a backdrop is drawn.
pub struct Scenery<'a> {
    pub art: Rect,
    pub clearing: Clearing<'a>,
    /// By ornaments.
    pub taken: &'a [Disc],
    /// The corners that have none.
    pub free: &'a BTreeMap<Corner, Disc>,
    pub scale: f64,
}

impl Scenery<'_> {
    /// Where sea or meadow begins.
    fn horizon(&self, theme: &Theme) -> f64 {
        if theme.backdrop.horizon == 0.0 {
            self.art.y1
        } else {
            self.clearing.bounds.y1 - theme.backdrop.horizon * self.clearing.bounds.height()
        }
    }

    /// Points about `pitch` apart, strewn over what can be seen of `area`, each with a number from 0 to 1.
    fn strewn(&self, area: Rect, pitch: f64, theme: &Theme) -> Vec<(Point, f64)> {
        let pitch = pitch * self.scale / theme.backdrop.density.sqrt();
        let mut chance = ChaCha8Rng::seed_from_u64(theme.backdrop.seed);
        let mut share = || f64::from(chance.next_u32()) / f64::from(u32::MAX);
        let mut points = Vec::new();
        for row in 0..(area.height() / pitch).round() as u32 {
            // Only what lies across this row can hide a point in it.
            let (top, bottom) = (area.y0 + pitch * f64::from(row), area.y0 + pitch * f64::from(row + 1));
            let across = |obstacle: &Polygon| obstacle.cut(|point| point.y - top).cut(|point| bottom - point.y);
            let obstacles: Vec<_> =
                self.clearing.obstacles.iter().map(across).filter(|strip| !strip.0.is_empty()).collect();
            for column in 0..(area.width() / pitch).ceil() as u32 {
                let offset = Vec2::new(
                    f64::from(column) + 0.8 * share() - 0.5 * f64::from(row % 2),
                    f64::from(row) + 0.1 + 0.8 * share(),
                );
                let (point, kind) = (area.origin() + pitch * offset, share());
                let is_hidden = self.taken.iter().any(|disc| disc.center.distance(point) < disc.radius)
                    || obstacles.iter().any(|obstacle| obstacle.contains(point));
                points.extend((!is_hidden && area.contains(point)).then_some((point, kind)));
            }
        }
        points
    }
}

pub fn backdrop(scenery: &Scenery<'_>, theme: &Theme) -> Vec<Item> {
    let whole = rounded(scenery.art, 0.0);
    let items = match theme.backdrop.style {
        BackdropStyle::NightSky => [sky::night(scenery, theme), land::sea(scenery, theme)].concat(),
        BackdropStyle::Meadow => [sky::day(scenery, theme), land::meadow(scenery, theme)].concat(),
        BackdropStyle::Engraved => [sky::engraved(scenery, theme), land::engraved_sea(scenery, theme)].concat(),
        BackdropStyle::Flat => return vec![Item::fill(whole, theme.colors.backdrop)],
        BackdropStyle::None => return Vec::new(),
    };
    vec![Item::clipped(whole, items)]
}

/// A star with one point straight up. `waist` is the share of the radius at which its points part.
pub fn star(center: Point, radius: f64, points: u32, waist: f64) -> BezPath {
    let corner = |index: u32| {
        center
            + radius
                * if index.is_multiple_of(2) { 1.0 } else { waist }
                * direction(PI * f64::from(index) / f64::from(points) - FRAC_PI_2)
    };
    Polygon((0..2 * points).map(corner).collect()).path()
}

/// A wave that begins at `from` and runs right for `halves` half periods, upward first if `height` is positive.
pub fn wave(from: Point, half_period: f64, height: f64, halves: usize) -> BezPath {
    let mut path = BezPath::new();
    path.move_to(from);
    for half in 0..halves {
        let (x, y) =
            (from.x + half_period * half as f64, from.y + if half % 2 == 0 { -4.0 } else { 4.0 } / 3.0 * height);
        path.curve_to((x + 0.38 * half_period, y), (x + 0.62 * half_period, y), (x + half_period, from.y));
    }
    path
}

/// A leaf of ivy that grows from the origin along the x axis, 1 long.
fn ivy_leaf() -> BezPath {
    let mut leaf = BezPath::new();
    leaf.move_to((0.12, 0.0));
    for (control, to) in [
        ((-0.02, -0.3), (0.3, -0.52)),
        ((0.42, -0.36), (0.48, -0.22)),
        ((0.76, -0.22), (1.0, 0.0)),
        ((0.76, 0.22), (0.48, 0.22)),
        ((0.42, 0.36), (0.3, 0.52)),
        ((-0.02, 0.3), (0.12, 0.0)),
    ] {
        leaf.quad_to(control, to);
    }
    leaf.close_path();
    leaf
}

/// Petals round a heart, about the origin.
pub fn rosette(radius: f64, petals: u32) -> BezPath {
    let mut path = BezPath::new();
    let at = |share: f64, turn: f64| {
        Point::ZERO + radius * share * direction(2.0 * PI * turn / f64::from(petals) - FRAC_PI_2)
    };
    path.move_to(at(0.42, -0.5));
    for petal in (0..petals).map(f64::from) {
        path.curve_to(at(1.36, petal - 0.42), at(1.36, petal + 0.42), at(0.42, petal + 0.5));
    }
    path.close_path();
    path
}
