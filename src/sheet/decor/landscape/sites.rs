//! The places at which a thing may be tried.

use kurbo::{Line, Point, Vec2};

use super::Terrain;
use super::chance::between;
use super::terrain::Country;
use super::thing::Room;
use crate::geometry::{Polygon, angle_of};
use crate::random::Random;
use crate::theme::Habitat;

/// The distance between sites, in millimetres on the usual sheet.
const SPACING: f64 = 3.6;
/// On a very long sheet they lie further apart, so that there are no more than this.
const MOST_SITES: f64 = 9000.0;
/// A site with less room than this holds nothing.
const LEAST_ROOM: f64 = 1.2;
/// Things on the horizon stand this far below it, and those in the margin this far inside the frame.
const HORIZON_DEPTH: f64 = 0.8;
const MARGIN_GAP: f64 = 0.3;
/// The room of a site on a line is measured this far above it.
const HEADROOM: f64 = 8.0;

#[derive(Clone, Copy)]
pub struct Site {
    pub point: Point,
    /// The radius of the free disc round it.
    pub room: f64,
    /// For a site on a line, on which a thing's foot must be: the angle of that line.
    pub line: Option<f64>,
}

/// Lists the sites of a habitat.
pub fn all(habitat: Habitat, room: &Room, terrain: &Terrain, scale: f64, random: &mut Random) -> Vec<Site> {
    let (bounds, spacing) = (room.bounds, (SPACING * scale).max((room.bounds.area() / MOST_SITES).sqrt()));
    let along = |from: Point, to: Point| {
        let way = (to - from).normalize();
        (1..(from.distance(to) / spacing) as u32).map(move |index| {
            let point = from + way * spacing * f64::from(index);
            Site { point, room: room.distances.at(point - way.turn_90() * HEADROOM * scale), line: Some(angle_of(way)) }
        })
    };
    let mut sites: Vec<_> = match habitat {
        Habitat::Horizon | Habitat::Skyline => {
            let y = terrain.horizon + HORIZON_DEPTH * scale;
            along(Point::new(bounds.x0, y), Point::new(bounds.x1, y)).collect()
        }
        Habitat::Margin => {
            let frame = Polygon::rectangle(bounds.inset(-MARGIN_GAP * scale));
            // In a landscape, what stood on another side than the bottom would seem to have fallen over.
            let is_upright = |side: &Line| side.p0.x > side.p1.x;
            frame
                .edges()
                .filter(|side| terrain.country != Country::Land || is_upright(side))
                .flat_map(|side| along(side.p1, side.p0))
                .collect()
        }
        _ => {
            let (columns, rows) = ((bounds.width() / spacing) as u32, (bounds.height() / spacing) as u32);
            let mut sites = Vec::new();
            for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
                let jitter = Vec2::new(between(random, 0.0, 1.0), between(random, 0.0, 1.0));
                let point = bounds.origin() + spacing * (Vec2::new(column.into(), row.into()) + jitter);
                let clearance = room.clearance(point);
                if clearance >= LEAST_ROOM * scale {
                    sites.push(Site { point, room: clearance.min(terrain.room_for(habitat, point)), line: None });
                }
            }
            sites
        }
    };
    sites.retain(|site| site.room >= LEAST_ROOM * scale);
    sites
}
