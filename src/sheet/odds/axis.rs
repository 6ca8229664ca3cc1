//! The scales of the two charts, with ticks at round numbers.

use crate::geometry::POINT;
use crate::language::Language;

pub const LABEL_SIZE: f64 = 9.0 * POINT;
/// The space below the baseline of a chart's lowest text.
pub const LABEL_DESCENT: f64 = 1.0;
/// The height that a chart keeps at its foot for a scale and its labels.
pub const AXIS_HEIGHT: f64 = 13.0;
/// Numbers are printed to four decimals, and from a million up with an exponent.
const PRECISION: f64 = 1e4;
const EXPONENT_FROM: f64 = 1e6;

/// Returns the smallest number that is 1, 2 or 5 times a power of ten, and no less than `least`.
pub fn round_step(least: f64) -> f64 {
    let power = libm::pow(10.0, libm::floor(libm::log10(least)));
    [1.0, 2.0, 5.0].into_iter().map(|factor| factor * power).find(|&step| step >= least).unwrap_or(10.0 * power)
}

/// Lists zero and the `steps` multiples of `step` after it.
pub fn ticks(step: f64, steps: u32) -> impl Iterator<Item = f64> {
    (0..=steps).map(move |tick| f64::from(tick) * step)
}

/// Writes a tick's value with the language's decimal mark.
pub fn format_number(value: f64, language: &Language) -> String {
    let rounded = (value * PRECISION).round() / PRECISION;
    let digits = if rounded >= EXPONENT_FROM { format!("{rounded:e}") } else { rounded.to_string() };
    digits.replace('.', &language.label("decimal_mark", &[]))
}
