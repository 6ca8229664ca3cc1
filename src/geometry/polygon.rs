//! Polygons and discs, and how much room there is inside a polygon.

use std::f64::consts::TAU;
use std::ops::Range;
use std::sync::LazyLock;

use kurbo::{Affine, BezPath, Line, ParamCurveNearest, PathEl, Point, Rect, Vec2};

use super::{direction, greater, lesser, polyline};

/// How far a polygon may stray from its curve, in millimetres.
const TOLERANCE: f64 = 0.04;
/// Two edges count as one straight line if the sine of the angle between them is less than this.
const STRAIGHT_SINE: f64 = 0.02;
/// About tan(22.5°): the short side of the two crossed boxes whose corners make a regular octagon.
const OCTAGON_SHARE: f64 = 0.42;
/// An outline blocks no more separate ranges than this at most heights.
const USUAL_BLOCKS: usize = 4;

/// The twelve directions in which a growing disc tries to move.
static DIRECTIONS: LazyLock<[Vec2; 12]> =
    LazyLock::new(|| std::array::from_fn(|hour| direction(TAU * hour as f64 / 12.0)));

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Disc {
    pub center: Point,
    pub radius: f64,
}

impl Disc {
    pub fn bounds(self) -> Rect {
        Rect::from_center_size(self.center, (2.0 * self.radius, 2.0 * self.radius))
    }

    /// Finds a large disc by moving its centre from `start` toward greater `clearance`, in ever smaller steps.
    pub fn grown(start: Point, first_step: f64, clearance: impl Fn(Point) -> f64) -> Self {
        Self::grown_with_floor(start, first_step, |point, _| clearance(point))
    }

    /// Does the same with a `clearance` that is also given a floor, below which it need not be exact.
    fn grown_with_floor(start: Point, first_step: f64, clearance: impl Fn(Point, f64) -> f64) -> Self {
        let mut best = Self { center: start, radius: clearance(start, 0.0) };
        let mut step = first_step;
        while step > first_step / 100.0 {
            let around = DIRECTIONS.iter().map(|&way| best.center + step * way);
            let discs = around.map(|center| Self { center, radius: clearance(center, best.radius) });
            // A gain too small to matter would let the disc wander along a long square.
            match discs
                .max_by(|a, b| a.radius.total_cmp(&b.radius))
                .filter(|disc| disc.radius > best.radius + step / 8.0)
            {
                Some(better) => best = better,
                None => step /= 3.0,
            }
        }
        best
    }
}

#[derive(Clone, Debug, Default)]
pub struct Polygon(pub Vec<Point>);

impl Polygon {
    /// Flattens a path that is one closed line.
    pub fn of(path: &BezPath) -> Self {
        let mut corners: Vec<Point> = Vec::new();
        kurbo::flatten(path, TOLERANCE, |element| {
            if let PathEl::MoveTo(point) | PathEl::LineTo(point) = element {
                corners.push(point);
            }
        });
        corners.dedup_by(|a, b| a.distance(*b) < 1e-6);
        if corners.len() > 1 && corners[0].distance(corners[corners.len() - 1]) < 1e-6 {
            corners.pop();
        }
        Self(corners)
    }

    pub fn through(corners: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        Self(corners.into_iter().map(Into::into).collect())
    }

    pub fn rectangle(rect: Rect) -> Self {
        Self::through([(rect.x0, rect.y0), (rect.x1, rect.y0), (rect.x1, rect.y1), (rect.x0, rect.y1)])
    }

    pub fn moved(&self, transform: Affine) -> Self {
        Self(self.0.iter().map(|&corner| transform * corner).collect())
    }

    pub fn path(&self) -> BezPath {
        let mut path = polyline(self.0.iter().copied());
        if !self.0.is_empty() {
            path.close_path();
        }
        path
    }

    pub fn edges(&self) -> impl Iterator<Item = Line> {
        let closing = self.0.last().zip(self.0.first()).map(|(&from, &to)| Line::new(from, to));
        self.0.windows(2).map(|pair| Line::new(pair[0], pair[1])).chain(closing)
    }

    pub fn bounds(&self) -> Rect {
        let first = self.0.first().copied().unwrap_or_default();
        self.0.iter().fold(Rect::from_points(first, first), |all, &Point { x, y }| {
            Rect::new(lesser(all.x0, x), lesser(all.y0, y), greater(all.x1, x), greater(all.y1, y))
        })
    }

    pub fn contains(&self, point: Point) -> bool {
        let crosses = |Line { p0, p1 }: &Line| {
            (p0.y > point.y) != (p1.y > point.y) && point.x < p0.x + (p1.x - p0.x) * (point.y - p0.y) / (p1.y - p0.y)
        };
        self.edges().filter(crosses).count() % 2 == 1
    }

    /// Measures the distance to the outline, which is negative outside it.
    pub fn clearance(&self, point: Point) -> f64 {
        self.clearance_above(point, 0.0)
    }

    /// Does the same, but gives 0 as soon as it finds an edge nearer than `floor`.
    fn clearance_above(&self, point: Point, floor: f64) -> f64 {
        let (mut nearest, too_near) = (f64::INFINITY, floor * floor.abs());
        let mut from = self.0.last().copied().unwrap_or_default();
        for &to in &self.0 {
            nearest = lesser(nearest, Line::new(from, to).nearest(point, 0.0).distance_sq);
            if nearest < too_near {
                return 0.0;
            }
            from = to;
        }
        if self.contains(point) { nearest.sqrt() } else { -nearest.sqrt() }
    }

    pub fn largest_disc_near(&self, start: Point) -> Disc {
        let first_step = self.bounds().size().min_side() / 8.0;
        Disc::grown_with_floor(start, first_step, |point, floor| self.clearance_above(point, floor))
    }

    /// Finds the widest range of x in which a box from `top` to `bottom` keeps `margin` from the outline.
    pub fn span(&self, top: f64, bottom: f64, margin: f64) -> Option<Range<f64>> {
        let mut blocked: Vec<Range<f64>> = Vec::with_capacity(USUAL_BLOCKS);
        let mut from = *self.0.last()?;
        for &to in &self.0 {
            if greater(from.y, to.y) > top - margin && lesser(from.y, to.y) < bottom + margin {
                match (blocked_range(Line::new(from, to), top, bottom, margin), blocked.last_mut()) {
                    // Edges that follow each other mostly block one range together.
                    (Some(next), Some(last)) if next.start <= last.end && last.start <= next.end => {
                        *last = lesser(last.start, next.start)..greater(last.end, next.end);
                    }
                    (next, _) => blocked.extend(next),
                }
            }
            from = to;
        }
        blocked.sort_unstable_by(|a, b| a.start.total_cmp(&b.start));
        let mut widest: Option<Range<f64>> = None;
        let mut left = blocked.first()?.end;
        for next in &blocked[1..] {
            let is_wider = next.start - left > widest.as_ref().map_or(0.0, |span| span.end - span.start);
            if is_wider && self.contains(Point::new(left.midpoint(next.start), top.midpoint(bottom))) {
                widest = Some(left..next.start);
            }
            left = left.max(next.end);
        }
        widest
    }

    /// Moves each edge inward by its own distance. The outline must have no deep notch.
    pub fn inset(&self, distance: impl Fn(Line) -> f64) -> Self {
        // The sign of the area tells which way round the outline runs.
        let inward = self.edges().map(|edge| edge.p0.to_vec2().cross(edge.p1.to_vec2())).sum::<f64>().signum();
        let moved = |edge: Line| edge + (edge.p1 - edge.p0).normalize().turn_90() * inward * distance(edge);
        let mut edges: Vec<Line> = self.edges().map(moved).collect();
        while edges.len() >= 3 {
            let along = |edge: &Line| (edge.p1 - edge.p0).normalize();
            let meeting = |(before, edge): (&Line, &Line)| {
                let is_straight = along(before).cross(along(edge)).abs() < STRAIGHT_SINE;
                before.crossing_point(*edge).filter(|_| !is_straight).unwrap_or(edge.p0)
            };
            let inset = Self(edges.iter().cycle().skip(edges.len() - 1).zip(&edges).map(meeting).collect());
            // An edge that now runs backward has been overtaken by its neighbours.
            let overtaken = inset.edges().zip(&edges).position(|(new, old)| (new.p1 - new.p0).dot(along(old)) < 0.0);
            match overtaken {
                Some(index) => edges.remove(index),
                None => return inset,
            };
        }
        Self::default()
    }

    /// Gives the range of x that the part between two heights takes up, if there is such a part.
    pub fn reach(&self, top: f64, bottom: f64) -> Option<Range<f64>> {
        let (mut left, mut right) = (f64::INFINITY, f64::NEG_INFINITY);
        let mut from = *self.0.last()?;
        for &to in &self.0 {
            let mut visit = |x: f64| (left, right) = (lesser(left, x), greater(right, x));
            if top <= to.y && to.y <= bottom {
                visit(to.x);
            }
            for y in [top, bottom] {
                if (from.y < y) != (to.y < y) {
                    visit(from.lerp(to, (y - from.y) / (to.y - from.y)).x);
                }
            }
            from = to;
        }
        (left <= right).then_some(left..right)
    }

    /// Gives the part between two heights, if there is any.
    pub fn strip(&self, top: f64, bottom: f64) -> Option<Self> {
        if self.0.iter().all(|corner| corner.y < top) || self.0.iter().all(|corner| corner.y > bottom) {
            return None;
        }
        Some(self.cut(|point| point.y - top).cut(|point| bottom - point.y)).filter(|strip| !strip.0.is_empty())
    }

    /// Cuts the polygon along a straight line, and keeps the side where `depth` is positive.
    pub fn cut(&self, depth: impl Fn(Point) -> f64) -> Self {
        let mut corners = Vec::with_capacity(self.0.len() + 2);
        for Line { p0, p1 } in self.edges() {
            let (d0, d1) = (depth(p0), depth(p1));
            if d0 >= 0.0 {
                corners.push(p0);
            }
            if d0 * d1 < 0.0 {
                corners.push(p0.lerp(p1, d0 / (d0 - d1)));
            }
        }
        Self(corners)
    }
}

/// Returns the range of x that an edge, widened by `margin`, takes up between two heights.
fn blocked_range(Line { p0, p1 }: Line, top: f64, bottom: f64, margin: f64) -> Option<Range<f64>> {
    let (upper, lower) = if p0.y <= p1.y { (p0, p1) } else { (p1, p0) };
    // A tall box and a wide one approximate a round margin. One square box would block too much beside a slanted edge.
    let within = |reach: f64, aside: f64| {
        let (from, to) = (greater(upper.y, top - reach), lesser(lower.y, bottom + reach));
        let x = |y: f64| upper.x + (lower.x - upper.x) * (y - upper.y) / (lower.y - upper.y);
        let (a, b) = if lower.y - upper.y < 1e-9 { (upper.x, lower.x) } else { (x(from), x(to)) };
        (from <= to).then(|| lesser(a, b) - aside..greater(a, b) + aside)
    };
    let (tall, wide) = (within(margin, margin * OCTAGON_SHARE)?, within(margin * OCTAGON_SHARE, margin));
    Some(wide.map_or(tall.clone(), |wide| lesser(wide.start, tall.start)..greater(wide.end, tall.end)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn triangle() -> Polygon {
        Polygon([(0.0, 0.0), (40.0, 0.0), (0.0, 30.0)].map(Point::from).to_vec())
    }

    #[test]
    fn the_largest_disc_in_a_triangle_is_its_incircle() {
        let disc = triangle().largest_disc_near(Point::new(13.0, 8.0));
        assert!((disc.radius - 10.0).abs() < 0.2, "{disc:?}");
    }

    #[test]
    fn an_inset_triangle_has_a_smaller_incircle() {
        let disc = triangle().inset(|_| 4.0).largest_disc_near(Point::new(11.0, 9.0));
        assert!((disc.radius - 6.0).abs() < 0.1, "{disc:?}");
        assert!(triangle().inset(|_| 11.0).0.is_empty());
    }

    #[test]
    fn a_strip_reaches_as_far_as_its_widest_part() {
        let strips = [(3.0, 15.0), (-5.0, 40.0), (15.0, 40.0), (31.0, 40.0)];
        let reaches = strips.map(|(top, bottom)| triangle().reach(top, bottom));
        assert_eq!(reaches, [Some(0.0..36.0), Some(0.0..40.0), Some(0.0..20.0), None]);
    }

    #[test]
    fn a_span_is_as_wide_as_the_narrowest_part_of_its_box() {
        assert_eq!(triangle().span(3.0, 15.0, 0.0), Some(0.0..20.0));
        assert_eq!(Polygon::rectangle(Rect::new(0.0, 0.0, 10.0, 10.0)).span(3.0, 5.0, 2.0), Some(2.0..8.0));
        assert_eq!([triangle().span(1.0, 15.0, 2.0), triangle().span(31.0, 32.0, 0.0)], [None, None]);
    }
}
