//! The space between the frame and the board, where ornaments and scenery can go.

use kurbo::{Point, Rect, Vec2};

use crate::geometry::{Disc, Polygon, beyond};
use crate::theme::Corner;

/// The least gap between a disc in a corner and the board, in millimetres.
const DISC_GAP: f64 = 1.5;
/// How often the search for a disc's radius halves its range.
const BISECTIONS: u32 = 8;

/// The part of a sheet that the board leaves free.
#[derive(Clone, Copy)]
pub struct FreeSpace<'a> {
    /// The inner edge of the frame.
    pub bounds: Rect,
    /// The outlines of what the board covers.
    pub obstacles: &'a [Polygon],
}

impl FreeSpace<'_> {
    /// Measures how far a point is from the frame or the board, whichever is nearer. Inside either it is negative.
    pub(super) fn clearance(&self, point: Point) -> f64 {
        let from_frame = -beyond(self.bounds, point);
        self.obstacles.iter().map(|obstacle| -obstacle.clearance(point)).fold(from_frame, f64::min)
    }

    /// Returns a corner's position, and the diagonal that points inward from it, such as (1, 1) for the top left.
    pub(super) fn corner(&self, corner: Corner) -> (Point, Vec2) {
        let (x, across) = if corner.is_left() { (self.bounds.x0, 1.0) } else { (self.bounds.x1, -1.0) };
        let (y, down) = if corner.is_top() { (self.bounds.y0, 1.0) } else { (self.bounds.y1, -1.0) };
        (Point::new(x, y), Vec2::new(across, down))
    }

    /// Finds the largest free disc in a corner. It touches the top or bottom edge, and lies `offset` from the side.
    pub fn largest_disc(&self, corner: Corner, offset: f64, max_radius: f64) -> Disc {
        let (tip, inward) = self.corner(corner);
        let disc = |radius: f64| Disc { center: tip + inward * radius + Vec2::new(inward.x * offset, 0.0), radius };
        let mut fits = 0.0f64;
        let mut too_large = max_radius.min((self.bounds.width() - offset) / 2.0);
        let reach = disc(too_large).bounds().inset(DISC_GAP);
        let near: Vec<_> = self.obstacles.iter().filter(|obstacle| obstacle.bounds().overlaps(reach)).collect();
        for _ in 0..BISECTIONS {
            let radius = fits.midpoint(too_large);
            let center = disc(radius).center;
            if near.iter().all(|obstacle| -obstacle.clearance(center) >= radius + DISC_GAP) {
                fits = radius;
            } else {
                too_large = radius;
            }
        }
        disc(fits)
    }
}
