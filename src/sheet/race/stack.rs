//! Fits upright things, one above another, into a square of any shape.

use std::ops::Range;

use kurbo::Point;

use crate::geometry::Polygon;

/// Anything further to the side than this share of the square no longer looks centred.
const MOST_OFF_CENTER: f64 = 0.045;
/// A stack may move up or down by this share of its height.
const MOST_SHIFT: f64 = 0.2;
/// That move is divided into `SHIFT_STEPS`, and these numbers of steps are tried in order.
const SHIFT_STEPS: f64 = 3.0;
const SHIFTS: [f64; 7] = [0.0, -1.0, 1.0, -2.0, 2.0, -3.0, 3.0];
/// The search for the largest size ends when one that is too large is within this factor of one that fits.
const SIZE_TOLERANCE: f64 = 1.035;

/// The room that a number, a picture or a caption takes in a stack.
#[derive(Clone)]
pub struct Tier {
    pub gap_before: f64,
    pub height: f64,
    /// Its outline, as strips of equal height from top to bottom. Each is measured from the tier's middle.
    pub strips: Vec<Range<f64>>,
}

impl Tier {
    /// Makes a tier that is a rectangle.
    pub fn boxed(width: f64, height: f64) -> Self {
        Self { gap_before: 0.0, height, strips: Vec::from([-width / 2.0..width / 2.0]) }
    }

    /// Sets the gap above the tier.
    pub fn after(self, gap_before: f64) -> Self {
        Self { gap_before, ..self }
    }

    /// Finds the range of x in which the tier's middle may lie, if its top is at `top`.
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

/// Places the tiers as near to `center` as the room allows, and gives the middle of each one's top edge.
pub fn fit(tiers: &[Tier], room: &Polygon, center: Point, margin: f64) -> Option<Vec<Point>> {
    let first_gap = tiers.first()?.gap_before;
    let height = tiers.iter().map(|tier| tier.gap_before + tier.height).sum::<f64>() - first_gap;
    let slack = (room.bounds().height() - height) / 2.0 - margin;
    if slack < 0.0 {
        return None;
    }
    let step = slack.min(MOST_SHIFT * height) / SHIFT_STEPS;
    SHIFTS.into_iter().find_map(|steps| {
        let top = center.y - height / 2.0 + steps * step - first_gap;
        fit_from(Point::new(center.x, top), tiers, room, margin)
    })
}

/// Places the tiers downward from `start`, as nearly in one upright line as the room allows.
fn fit_from(start: Point, tiers: &[Tier], room: &Polygon, margin: f64) -> Option<Vec<Point>> {
    let (mut y, mut rows) = (start.y, Vec::new());
    let (mut left, mut right) = (f64::MIN, f64::MAX);
    for tier in tiers {
        let top = y + tier.gap_before;
        let leeway = tier.leeway(room, top, margin)?;
        (left, right) = (left.max(leeway.start), right.min(leeway.end));
        rows.push((leeway, top));
        y += tier.gap_before + tier.height;
    }
    let axis = if left <= right { start.x.clamp(left, right) } else { left.midpoint(right) };
    let places: Vec<_> =
        rows.into_iter().map(|(leeway, top)| Point::new(axis.clamp(leeway.start, leeway.end), top)).collect();
    let limit = MOST_OFF_CENTER * room.bounds().size().min_side();
    places.iter().all(|place| (place.x - start.x).abs() <= limit).then_some(places)
}

/// Searches `sizes` for the largest at which `attempt` succeeds, and gives its result.
pub fn largest<T>(sizes: Range<f64>, attempt: impl Fn(f64) -> Option<T>) -> Option<T> {
    if let Some(found) = attempt(sizes.end) {
        return Some(found);
    }
    let mut best = attempt(sizes.start)?;
    let (mut fits, mut too_large) = (sizes.start, sizes.end);
    while too_large > SIZE_TOLERANCE * fits {
        let size = fits.midpoint(too_large);
        match attempt(size) {
            Some(found) => (fits, best) = (size, found),
            None => too_large = size,
        }
    }
    Some(best)
}
