//! Small discs that add to a square's one sign and picture: further signs, and the shape of its colour.
//!
//! They go where the square's contents leave room, and so never change its layout.

use kurbo::{Point, Rect, Vec2};

use super::Measure;
use super::contents::{Contents, Part};
use super::look::Look;
use super::sign::Sign;
use crate::geometry::{Disc, beyond, circle};
use crate::scene::{Item, Stroke};
use crate::sheet::swatch::Swatch;

/// The largest radius of a badge, and the smallest, in units.
const LARGEST: f64 = 0.15;
const SMALLEST: f64 = 0.09;
/// The space round a badge, and the width of its outline, in units.
const GAP: f64 = 0.015;
const OUTLINE: f64 = 0.008;
/// The size of a sign, as a share of its badge's width.
const SIGN_SHARE: f64 = 0.76;
/// How many places are tried across a square, and down it.
const PLACES_TRIED: u32 = 20;
/// How much lighter than its square the disc behind a sign is.
const LIGHTNESS: f64 = 0.75;

#[derive(Clone)]
pub enum Badge {
    Sign(Sign),
    Shape(Swatch),
}

pub fn draw(look: &Look<'_>, contents: &Contents<'_>, measure: Measure) -> Option<Item> {
    if look.badges.is_empty() {
        return None;
    }
    let mut boxes = contents.boxes();
    boxes.extend(contents.link_places().map(|disc| (Part::Number, disc.bounds())));
    let mut items = Vec::new();
    for badge in &look.badges {
        let Disc { center, radius } = place(look, &boxes, measure.unit);
        boxes.push((Part::Number, Disc { center, radius }.bounds()));
        let disc =
            |color| Item::outlined(circle(center, radius), color, Stroke::round(look.ink, OUTLINE * measure.unit));
        items.extend(match badge {
            Badge::Sign(sign) => [
                disc(look.plate_color(LIGHTNESS)),
                sign.draw(center, 2.0 * SIGN_SHARE * radius, look.way(), look.number_color),
            ],
            Badge::Shape(swatch) => {
                [Item::fill(circle(center, radius), swatch.color), swatch.draw(center, 1.8 * radius)]
            }
        });
    }
    Some(Item::named(format!("square-{}-badges", look.name), None, items))
}

/// Finds the largest free disc, toward the top right. If that is too small, it may lie on the edge of the picture.
fn place(look: &Look<'_>, boxes: &[(Part, Rect)], unit: f64) -> Disc {
    let bounds = look.inside.bounds();
    let share = |step: u32| f64::from(step) / f64::from(PLACES_TRIED);
    let row = |y: u32| {
        (0..=PLACES_TRIED)
            .map(move |x| bounds.origin() + Vec2::new(share(x) * bounds.width(), share(y) * bounds.height()))
    };
    let best = |may_cover_picture: bool, most: f64| {
        let disc = |center: Point| {
            let others = boxes.iter().filter(|(part, _)| !may_cover_picture || *part != Part::Picture);
            let free =
                others.map(|(_, other)| beyond(*other, center).max(0.0)).fold(look.inside.clearance(center), f64::min);
            Disc { center, radius: (free - GAP * unit).min(most * unit) }
        };
        let corner = |disc: &Disc| disc.center.x - disc.center.y;
        let discs = (0..=PLACES_TRIED).flat_map(row).map(disc);
        discs
            .max_by(|a, b| a.radius.total_cmp(&b.radius).then(corner(a).total_cmp(&corner(b))))
            .unwrap_or(look.cell.disc)
    };
    let free = best(false, LARGEST);
    let disc = if free.radius >= SMALLEST * unit { free } else { best(true, SMALLEST.midpoint(LARGEST)) };
    Disc { radius: disc.radius.max(SMALLEST * unit / 2.0), ..disc }
}
