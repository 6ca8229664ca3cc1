//! Makes a puzzle as large as it can be, with a picture outside each doorway.

use kurbo::{Point, Rect, Vec2};

use crate::geometry::{Disc, Polygon, direction, frame_at};
use crate::maze::{Grid, Side, Square};
use crate::sheet::maze::GridView;

/// The ways in which a picture may lie from the end of its arrow, as angles from straight on.
const ANGLES: [f64; 5] = [0.0, -0.7, 0.7, -1.4, 1.4];
/// A picture moves away from the maze in steps of this share of its radius, at most so often.
const PUSH: f64 = 0.1;
const MOST_PUSHES: u32 = 30;
/// What each radian of that angle and each of those steps costs, as shares of the maze's size.
const ANGLE_COST: f64 = 0.04;
const PUSH_COST: f64 = 0.008;
/// The size and the pictures' places depend on each other, and settle in this many rounds.
const ROUNDS: usize = 8;

/// The lengths round a doorway, in millimetres.
#[derive(Clone, Copy)]
pub struct Sizes {
    pub arrow: f64,
    pub picture_radius: f64,
    /// The room between the maze's outline and anything else.
    pub margin: f64,
}

/// Where a puzzle lies, with a disc for the picture at each door.
pub struct Fit {
    pub origin: Point,
    pub pitch: f64,
    pub pictures: Vec<Disc>,
    /// The pitch, less what awkward places cost.
    score: f64,
}

pub fn best(grid: &Grid, doors: &[(Square, Side)], room: Rect, sizes: Sizes) -> Fit {
    let rim = GridView { grid, origin: Point::ZERO, pitch: 1.0, wall: 0.0 }.rough_rim();
    let (bounds, gates): (_, Vec<_>) =
        (grid.bounds(), doors.iter().map(|&(square, side)| grid.gate(square, side)).collect());
    let fit = |angles: [f64; 2]| {
        let (mut pitch, mut all, mut placed) = (room.size().min_side() / bounds.size().max_side(), bounds, Vec::new());
        for _ in 0..ROUNDS {
            placed = gates.iter().zip(angles).map(|(&gate, angle)| picture(&rim, gate, angle, sizes, pitch)).collect();
            all = placed.iter().fold(bounds.inset(sizes.margin / pitch), |all, (disc, _)| all.union(disc.bounds()));
            pitch = (room.width() / all.width()).min(room.height() / all.height());
        }
        let origin = room.center() - pitch * all.center().to_vec2();
        let on_page = |(disc, _): &(Disc, f64)| Disc {
            center: origin + pitch * disc.center.to_vec2(),
            radius: pitch * disc.radius,
        };
        let pictures: Vec<_> = placed.iter().map(on_page).collect();
        let overlap = matches!(pictures[..], [one, other] if one.center.distance(other.center) < 2.0 * one.radius);
        let cost = placed.iter().map(|(_, cost)| cost).sum::<f64>() + f64::from(u8::from(overlap));
        Fit { origin, pitch, pictures, score: pitch * (1.0 - cost) }
    };
    let others = ANGLES.into_iter().flat_map(|one| ANGLES.map(|other| [one, other])).skip(1).map(fit);
    others.fold(fit([0.0; 2]), |best, other| if other.score > best.score { other } else { best })
}

/// Places a picture beyond a door's arrow and clear of the maze, in the grid's units. Also returns what that costs.
fn picture(rim: &Polygon, (gate, outward): (Point, Vec2), angle: f64, sizes: Sizes, pitch: f64) -> (Disc, f64) {
    let radius = sizes.picture_radius / pitch;
    let from_arrow = frame_at(gate + outward * sizes.arrow / pitch, outward);
    let center = |pushes: u32| from_arrow * (direction(angle) * radius * (1.0 + PUSH * f64::from(pushes))).to_point();
    let is_clear = |&pushes: &u32| -rim.clearance(center(pushes)) >= radius + sizes.margin / pitch;
    let pushes = (0..MOST_PUSHES).find(is_clear).unwrap_or(MOST_PUSHES);
    (Disc { center: center(pushes), radius }, ANGLE_COST * angle.abs() + PUSH_COST * f64::from(pushes * pushes) / 4.0)
}
