//! Chance for a landscape: single numbers, and smooth variation over the sheet.

use kurbo::Point;

use crate::random::Random;

/// How many different numbers a draw can give.
const STEPS: usize = 1 << 20;
/// The noise repeats after this many of its waves.
const PERIOD: usize = 32;

/// Draws a number from `low` up to `high`.
pub fn between(random: &mut Random, low: f64, high: f64) -> f64 {
    low + (high - low) * random.below(STEPS) as f64 / STEPS as f64
}

/// A value from 0 to 1 that changes smoothly from place to place.
pub struct Noise {
    heights: Vec<f64>,
    wavelength: f64,
}

impl Noise {
    pub fn new(random: &mut Random, wavelength: f64) -> Self {
        Self { heights: (0..PERIOD * PERIOD).map(|_| between(random, 0.0, 1.0)).collect(), wavelength }
    }

    pub fn at(&self, point: Point) -> f64 {
        let split = |length: f64| {
            let waves = length / self.wavelength + PERIOD as f64;
            let share = waves - (waves as usize) as f64;
            (waves as usize, share * share * (3.0 - 2.0 * share))
        };
        let ((column, across), (row, down)) = (split(point.x), split(point.y));
        let along_row = |row: usize| {
            let first = row % PERIOD * PERIOD;
            self.heights[first + column % PERIOD] * (1.0 - across)
                + self.heights[first + (column + 1) % PERIOD] * across
        };
        along_row(row) * (1.0 - down) + along_row(row + 1) * down
    }
}
