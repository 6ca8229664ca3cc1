//! Random but evenly spread places for stars, clouds and flowers.

use kurbo::{Point, Rect, Vec2};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::Scenery;
use crate::theme::Theme;

/// The share of its grid cell over which a point may move.
const JITTER: f64 = 0.8;
/// The share of a row's height that stays empty above the points, and again below them.
const ROW_MARGIN: f64 = 0.1;
/// How far every other row is shifted, in cells, so that no columns show.
const STAGGER: f64 = 0.5;

pub struct Sample {
    pub point: Point,
    /// A random number from 0 to 1, by which the caller varies what it draws there.
    pub variety: f64,
}

/// Scatters points about `spacing` apart over `area`, and leaves out those that the board or an ornament hides.
pub fn scatter(scenery: &Scenery<'_>, area: Rect, spacing: f64, theme: &Theme) -> Vec<Sample> {
    let spacing = spacing * scenery.scale / theme.backdrop.density.sqrt();
    let mut generator = ChaCha8Rng::seed_from_u64(theme.backdrop.seed);
    let mut random = || f64::from(generator.next_u32()) / f64::from(u32::MAX);
    let mut samples = Vec::new();
    for row in 0..(area.height() / spacing).round() as u32 {
        let (top, bottom) = (area.y0 + spacing * f64::from(row), area.y0 + spacing * f64::from(row + 1));
        // Each point is then tested against only a few edges.
        let obstacles: Vec<_> =
            scenery.space.obstacles.iter().filter_map(|obstacle| obstacle.strip(top, bottom)).collect();
        for column in 0..(area.width() / spacing).ceil() as u32 {
            let x = f64::from(column) + JITTER * random() - STAGGER * f64::from(row % 2);
            let y = f64::from(row) + ROW_MARGIN + JITTER * random();
            let point = area.origin() + spacing * Vec2::new(x, y);
            let variety = random();
            let is_hidden = scenery.ornaments.iter().any(|disc| disc.center.distance(point) < disc.radius)
                || obstacles.iter().any(|obstacle| obstacle.contains(point));
            if !is_hidden && area.contains(point) {
                samples.push(Sample { point, variety });
            }
        }
    }
    samples
}
