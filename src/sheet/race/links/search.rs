//! Finds a way through the gaps between obstacles, and smooths it into a curve. Lengths are in units.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use kurbo::{Line, ParamCurveNearest, Point, Rect, Vec2};

use super::Spine;
use super::ends::End;

/// The distance between the points of the grid that is searched.
const GRID: f64 = 0.075;
/// The search strays no further than this from the straight line, so its steps grow only with the link's length.
const CORRIDOR: f64 = 1.3;
/// The moves from a point of the grid, in columns and rows.
const MOVES: [(isize, isize); 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
/// Costs are queued as whole numbers of this many parts.
const PRECISION: f64 = 1e4;

/// The distance between the points that steer a curve, roughly, and the fewest gaps between them.
const STEERING_PITCH: f64 = 0.27;
const FEWEST_GAPS: usize = 3;
/// How many points a curve has for each steering point. While it is smoothed, fewer are looked at.
const POINTS_DRAWN: u32 = 6;
const POINTS_TRIED: u32 = 3;
/// How far a steering point may move sideways in each round of smoothing.
const NUDGES: [f64; 14] = [0.08, 0.08, 0.06, 0.06, 0.04, 0.04, 0.04, 0.03, 0.02, 0.02, 0.02, 0.01, 0.01, 0.005];
/// The cost of the square of a steering point's distance from its place in a wave, and the wave's step in radians.
const WAVE_PULL: f64 = 9.0;
const WAVE_STEP: f64 = 1.05;

/// A way between two ends.
pub struct Way {
    pub from: End,
    pub to: End,
    pub points: Vec<Point>,
}

/// Finds the cheapest way from any of `starts` to any of `goals`. `cost` is that of a unit of length, beside 1.
pub fn cheapest(starts: &[End], goals: &[End], cost: impl Fn(Point) -> f64) -> Way {
    let chord = Line::new(starts[0].room.center, goals[0].room.center);
    let ends = starts.iter().chain(goals).map(|end| end.room.center);
    let area = ends.fold(Rect::from_points(chord.p0, chord.p1), |area, end| area.union_pt(end)).inset(CORRIDOR);
    let (columns, rows) = ((area.width() / GRID) as usize + 1, (area.height() / GRID) as usize + 1);
    let point = |node: usize| area.origin() + GRID * Vec2::new((node % columns) as f64, (node / columns) as f64);
    let node = |end: &End| {
        let steps = ((end.room.center - area.origin()) / GRID).round();
        steps.y as usize * columns + steps.x as usize
    };

    // This is Dijkstra's search. A start is its own predecessor.
    let (mut spent, mut before) = (vec![u64::MAX; columns * rows], vec![0; columns * rows]);
    let mut prices = vec![None; columns * rows];
    let mut queue = BinaryHeap::new();
    for start in starts {
        let at = node(start);
        (spent[at], before[at]) = ((PRECISION * start.cost) as u64, at);
        queue.push(Reverse((spent[at], at)));
    }
    while let Some(Reverse((so_far, at))) = queue.pop() {
        if so_far > spent[at] {
            continue;
        }
        for (right, down) in MOVES {
            let (column, row) = ((at % columns).wrapping_add_signed(right), (at / columns).wrapping_add_signed(down));
            if column >= columns || row >= rows || spent[row * columns + column] <= so_far {
                continue;
            }
            let next = row * columns + column;
            let price = prices[next].get_or_insert_with(|| {
                let is_near = chord.nearest(point(next), 0.0).distance_sq <= CORRIDOR * CORRIDOR;
                is_near.then(|| PRECISION * GRID * (1.0 + cost(point(next))))
            });
            let Some(price) = *price else { continue };
            let total = so_far + (price * ((right * right + down * down) as f64).sqrt()) as u64;
            if total < spent[next] {
                (spent[next], before[next]) = (total, at);
                queue.push(Reverse((total, next)));
            }
        }
    }

    let total = |goal: &&End| spent[node(goal)].saturating_add((PRECISION * goal.cost) as u64);
    let to = *goals.iter().min_by_key(total).unwrap_or(&goals[0]);
    let (mut at, mut points) = (node(&to), vec![to.room.center]);
    while before[at] != at {
        at = before[at];
        points.push(point(at));
    }
    let from = *starts.iter().find(|start| node(start) == at).unwrap_or(&starts[0]);
    points.push(from.room.center);
    points.reverse();
    Way { from, to, points }
}

/// How a curve likes to lie.
#[derive(Clone, Copy)]
pub struct Manner {
    /// The cost of the square of each bend's angle, in radians.
    pub stiffness: f64,
    /// How far it swings from side to side where it has room.
    pub wave: f64,
}

/// Turns a way into a smooth curve with the same ends, by nudging the points that steer it while that lowers its cost.
pub fn smooth(way: &[Point], manner: Manner, cost: impl Fn(Point) -> f64) -> Spine {
    let rough = Spine { points: way.to_vec() };
    let gaps = ((rough.length() / STEERING_PITCH).round() as usize).max(FEWEST_GAPS);
    let mut steering = rough.divided(gaps).points;
    let across = |points: &[Point], index: usize| {
        let along = points[index + 1] - points[index - 1];
        along.turn_90() / along.length().max(f64::EPSILON)
    };
    let mut wave = steering.clone();
    for (index, place) in wave.iter_mut().enumerate().take(gaps).skip(1) {
        *place += across(&steering, index) * manner.wave * libm::sin(WAVE_STEP * index as f64);
    }
    let pull = if manner.wave > 0.0 { WAVE_PULL } else { 0.0 };

    // This counts only what the steering point at `index` has much effect on.
    let cost_near = |points: &[Point], index: usize| {
        let mut total = pull * points[index].distance_squared(wave[index]);
        for corner in (index - 1).max(1)..=(index + 1).min(gaps - 1) {
            let bend = (points[corner + 1] - points[corner]) - (points[corner] - points[corner - 1]);
            total += manner.stiffness * bend.length_squared() / (STEERING_PITCH * STEERING_PITCH);
        }
        let middle = index as u32 * POINTS_TRIED;
        let last = (middle + POINTS_TRIED + 1).min(gaps as u32 * POINTS_TRIED);
        for step in middle.saturating_sub(POINTS_TRIED + 1)..=last {
            total += cost(spline(points, step, POINTS_TRIED)) * STEERING_PITCH / f64::from(POINTS_TRIED);
        }
        total
    };
    for nudge in NUDGES {
        for index in 1..gaps {
            let (was, cost_was) = (steering[index], cost_near(&steering, index));
            let aside = nudge * across(&steering, index);
            let is_better = [was + aside, was - aside].into_iter().any(|place| {
                steering[index] = place;
                cost_near(&steering, index) < cost_was
            });
            if !is_better {
                steering[index] = was;
            }
        }
    }
    Spine { points: (0..=gaps as u32 * POINTS_DRAWN).map(|step| spline(&steering, step, POINTS_DRAWN)).collect() }
}

/// Gives a point of the cubic B-spline that runs from the first of `steering` to the last in `steps` for each gap.
fn spline(steering: &[Point], step: u32, steps: u32) -> Point {
    let last = steering.len() - 1;
    let gap = ((step / steps) as usize).min(last - 1);
    let t = f64::from(step) / f64::from(steps) - gap as f64;
    let (b, c) = (steering[gap].to_vec2(), steering[gap + 1].to_vec2());
    // A point mirrored in each end makes the curve reach that end.
    let a = if gap == 0 { 2.0 * b - c } else { steering[gap - 1].to_vec2() };
    let d = if gap + 1 == last { 2.0 * c - b } else { steering[gap + 2].to_vec2() };
    let sum = a + 4.0 * b + c + t * (3.0 * (c - a) + t * (3.0 * (a - 2.0 * b + c) + t * (d - a + 3.0 * (b - c))));
    (sum / 6.0).to_point()
}
