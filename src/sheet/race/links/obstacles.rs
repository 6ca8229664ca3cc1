//! What links keep clear of, and what it costs to lie over it. Lengths are in units.

use kurbo::{Point, Rect, Size};

use crate::geometry::{Disc, beyond};

/// Obstacles are sorted into square buckets of this side, so that only those near a point are looked at.
const BUCKET: f64 = 0.34;
/// An obstacle is not noticed from further away than this. No link reaches further from its middle line.
pub const REACH: f64 = 0.22;
/// The gap that a link leaves beside an obstacle.
const GAP: f64 = 0.012;
/// An overlap of this depth costs twice as much for its depth as a slight one. That centres a link in a narrow gap.
const DEEP: f64 = 0.1;

/// What an obstacle is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Words or a picture. They are drawn over the links.
    Content,
    /// A picture that fills its square. It is drawn under the links, so an end on it stays plain.
    Photo,
    /// Something small with a backing of its own, which stays legible when a link passes under it.
    Tag,
    /// Something that a link may cross, but had better not: the arrow at a turn, or the neck of another link.
    Landmark,
    /// The end of another link.
    End,
    /// A wall or a piece of another link. A link that ran along it would be hard to follow.
    Band,
}

impl Kind {
    /// Gives the cost of an overlap, for each unit of its depth and of its length.
    fn weight(self) -> f64 {
        match self {
            Self::Content => 240.0,
            Self::Photo => 45.0,
            Self::Tag => 2.0,
            Self::Landmark => 9.0,
            Self::End => 600.0,
            Self::Band => 5.0,
        }
    }
}

/// All that lies within `radius` of a box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Obstacle {
    kind: Kind,
    core: Rect,
    radius: f64,
}

impl Obstacle {
    pub fn boxed(kind: Kind, core: Rect) -> Self {
        Self { kind, core, radius: 0.0 }
    }

    pub fn round(kind: Kind, disc: Disc) -> Self {
        Self { kind, core: Rect::from_origin_size(disc.center, Size::ZERO), radius: disc.radius }
    }
}

/// What it costs to lie somewhere.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub total: f64,
    /// The part of the total that comes from more than passing under a tag or crossing a link.
    pub harm: f64,
}

/// The obstacles on a board.
pub struct Obstacles {
    /// Links stay within these bounds.
    bounds: Rect,
    columns: usize,
    rows: usize,
    buckets: Vec<Vec<Obstacle>>,
}

impl Obstacles {
    pub fn new(bounds: Rect) -> Self {
        let (columns, rows) = ((bounds.width() / BUCKET) as usize + 1, (bounds.height() / BUCKET) as usize + 1);
        Self { bounds, columns, rows, buckets: vec![Vec::new(); columns * rows] }
    }

    pub fn add(&mut self, obstacle: Obstacle) {
        for bucket in self.buckets_near(obstacle) {
            self.buckets[bucket].push(obstacle);
        }
    }

    pub fn remove(&mut self, obstacle: Obstacle) {
        for bucket in self.buckets_near(obstacle) {
            let bucket = &mut self.buckets[bucket];
            if let Some(index) = bucket.iter().position(|other| *other == obstacle) {
                bucket.remove(index);
            }
        }
    }

    /// Measures how far a point is from all that could hide it, up to [`REACH`].
    pub fn room(&self, point: Point) -> f64 {
        let hiding = self.near(point).iter().filter(|obstacle| obstacle.kind != Kind::Photo);
        hiding.map(|obstacle| beyond(obstacle.core, point) - obstacle.radius).fold(REACH, f64::min)
    }

    /// Gives the cost of each unit of length of a link that passes `point` and reaches `radius` to each side.
    pub fn cost(&self, point: Point, radius: f64) -> Cost {
        let price = |kind: Kind, depth: f64| kind.weight() * depth * (1.0 + depth / DEEP);
        let outside = (radius + beyond(self.bounds, point)).max(0.0);
        let (mut harm, mut slight, mut deepest_band) = (price(Kind::Content, outside), 0.0, 0.0);
        for obstacle in self.near(point) {
            let depth = radius + GAP + obstacle.radius - beyond(obstacle.core, point);
            match obstacle.kind {
                _ if depth <= 0.0 => {}
                // The pieces of a link overlap each other, so only one of them counts.
                Kind::Band => deepest_band = depth.max(deepest_band),
                Kind::Tag | Kind::Landmark => slight += price(obstacle.kind, depth),
                kind => harm += price(kind, depth),
            }
        }
        Cost { total: harm + slight + price(Kind::Band, deepest_band), harm }
    }

    fn near(&self, point: Point) -> &[Obstacle] {
        let (column, row) = self.place(point);
        &self.buckets[row * self.columns + column]
    }

    /// Gives the column and the row of the bucket that is nearest to a point.
    fn place(&self, point: Point) -> (usize, usize) {
        let steps = (point - self.bounds.origin()) / BUCKET;
        ((steps.x as usize).min(self.columns - 1), (steps.y as usize).min(self.rows - 1))
    }

    fn buckets_near(&self, obstacle: Obstacle) -> Vec<usize> {
        let around = obstacle.core.inset(obstacle.radius + REACH);
        let ((left, top), (right, bottom)) =
            (self.place(around.origin()), self.place(Point::new(around.x1, around.y1)));
        (top..=bottom).flat_map(|row| (left..=right).map(move |column| row * self.columns + column)).collect()
    }
}
