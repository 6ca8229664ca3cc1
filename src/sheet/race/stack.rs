//! Fits upright things, one above another, into a square of any shape.

use std::ops::Range;

use kurbo::Point;

use crate::geometry::Polygon;

/// Anything further to the side than this share of the square no longer looks centred.
const STRAY: f64 = 0.045;

/// A number, a picture or a caption.
#[derive(Clone)]
pub struct Tier {
    pub gap_before: f64,
    pub height: f64,
    /// Equal strips from top to bottom, each reaching so far to either side of the tier's middle.
    pub strips: Vec<Range<f64>>,
}

impl Tier {
    pub fn boxed(width: f64, height: f64) -> Self {
        Self { gap_before: 0.0, height, strips: Vec::from([-width / 2.0..width / 2.0]) }
    }

    pub fn after(self, gap_before: f64) -> Self {
        Self { gap_before, ..self }
    }

    /// Where its middle may lie with its top at `top`.
    pub fn leeway(&self, room: &Polygon, top: f64, margin: f64) -> Option<Range<f64>> {
        let step = self.height / self.strips.len() as f64;
        let mut leeway = f64::MIN..f64::MAX;
        for (index, strip) in self.strips.iter().enumerate() {
            let span = room.span(top + step * index as f64, top + step * (index + 1) as f64, margin)?;
            leeway = leeway.start.max(span.start - strip.start)..leeway.end.min(span.end - strip.end);
            if leeway.is_empty() {
                return None;
            }
        }
        Some(leeway)
    }
}

/// The middle of each tier's top edge. They stand as near to `center`, and as nearly in line, as the shape allows.
pub fn fit(tiers: &[Tier], room: &Polygon, center: Point, margin: f64) -> Option<Vec<Point>> {
    let height: f64 = tiers.iter().map(|tier| tier.gap_before + tier.height).sum::<f64>() - tiers.first()?.gap_before;
    let slack = (room.bounds().height() - height) / 2.0 - margin;
    if slack < 0.0 {
        return None;
    }
    let at = |shift: f64| {
        let mut y = center.y - height / 2.0 + shift - tiers[0].gap_before;
        let mut places = Vec::new();
        for tier in tiers {
            places.push((tier.leeway(room, y + tier.gap_before, margin)?, y + tier.gap_before));
            y += tier.gap_before + tier.height;
        }
        let (left, right) = places
            .iter()
            .fold((f64::MIN, f64::MAX), |(left, right), (leeway, _)| (left.max(leeway.start), right.min(leeway.end)));
        let axis = if left <= right { center.x.clamp(left, right) } else { left.midpoint(right) };
        let places: Vec<_> =
            places.into_iter().map(|(leeway, y)| Point::new(axis.clamp(leeway.start, leeway.end), y)).collect();
        places
            .iter()
            .all(|place| (place.x - center.x).abs() <= STRAY * room.bounds().size().min_side())
            .then_some(places)
    };
    let step = slack.min(0.2 * height) / 3.0;
    [0.0, -1.0, 1.0, -2.0, 2.0, -3.0, 3.0].into_iter().find_map(|steps| at(steps * step))
}

/// What `attempt` gives at the largest size in a range at which it gives anything.
pub fn largest<T>(sizes: Range<f64>, mut attempt: impl FnMut(f64) -> Option<T>) -> Option<(f64, T)> {
    if let Some(found) = attempt(sizes.end) {
        return Some((sizes.end, found));
    }
    let (mut best, mut too_large) = ((sizes.start, attempt(sizes.start)?), sizes.end);
    while too_large > 1.035 * best.0 {
        let size = best.0.midpoint(too_large);
        match attempt(size) {
            Some(found) => best = (size, found),
            None => too_large = size,
        }
    }
    Some(best)
}
