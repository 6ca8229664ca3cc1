//! The sizes that all squares of a board share.

use crate::geometry::Track;
use crate::sheet::decor;
use crate::theme::Theme;

/// Walls grow with the width of the track, but only up to this many units, so that thin squares keep their room.
const WIDEST_BAND: f64 = 1.15;
/// The width of the line between two squares in units, and its limits in millimetres.
const DIVIDER: f64 = 0.009;
const THINNEST_DIVIDER: f64 = 0.1;
const THICKEST_DIVIDER: f64 = 1.0;

/// The sizes that all squares of a board share, in millimetres.
#[derive(Clone, Copy)]
pub struct Measure {
    /// The width of the disc that a typical square holds.
    pub unit: f64,
    /// The width of a wall.
    pub wall: f64,
    /// The width of the line between two squares.
    pub divider: f64,
}

impl Measure {
    pub fn of(track: &Track, theme: &Theme) -> Self {
        let mut widths: Vec<f64> = track.cells.iter().map(|cell| 2.0 * cell.disc.radius).collect();
        widths.sort_by(f64::total_cmp);
        let unit = widths[widths.len() / 2];
        Self {
            unit,
            wall: decor::wall_width(theme, track.band.min(WIDEST_BAND * unit)),
            divider: (DIVIDER * unit).clamp(THINNEST_DIVIDER, THICKEST_DIVIDER),
        }
    }
}
