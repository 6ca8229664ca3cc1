//! Chooses how wide the band is, how far it winds, and where it is cut into squares.

use kurbo::Size;

use super::band::{Band, Frame};
use crate::geometry::{Disc, Shape};

/// The first square is longer than the rest, since every piece stands on it and its end is round.
const START_LENGTH: f64 = 1.25;
/// How many widths of band are tried for each number of turns.
const WIDTHS_TRIED: u32 = 48;
/// The narrowest band that is tried is narrower than the widest by about this share.
const WIDTH_RANGE: f64 = 0.4;
/// A spiral has fewer sides than this. Four sides make one turn.
const MAX_SIDES: usize = 200;
/// The middle's share of the height: with the title in a round track, with it in any other, and without it.
const ROUND_TITLE_MIDDLE: f64 = 0.42;
const TITLE_MIDDLE: f64 = 0.31;
const GOAL_ONLY_MIDDLE: f64 = 0.2;
/// The least height of the middle, in bands, so that the goal can be wider than the band.
const MIN_MIDDLE: f64 = 1.5;
/// Beside the title, the goal's radius is at most these shares of the middle's height and width, and this many bands.
const GOAL_HEIGHT_SHARE: f64 = 0.41;
const GOAL_WIDTH_SHARE: f64 = 0.135;
const MAX_GOAL_RADIUS: f64 = 3.0;
/// The radius of a goal that has the middle to itself, as a share of the middle's shorter side.
const LONE_GOAL_SHARE: f64 = 0.44;
/// The least radius of the goal, in bands.
const MIN_GOAL_RADIUS: f64 = 0.66;
/// A run that is shorter than this many bands is too short to be a square.
const MIN_RUN: f64 = 0.7;

pub struct Plan {
    pub frame: Frame,
    pub band: Band,
    /// The distances at which each square ends, up to the one before the goal.
    pub cuts: Vec<f64>,
    /// The goal is a disc that the outer wall curls round.
    pub goal: Disc,
    /// The distance at which the outer wall meets that disc.
    pub curl: f64,
    /// The last side that runs lengthwise.
    pub last_side: usize,
    /// The shorter side of the smallest square.
    smallest: f64,
}

/// What a spiral must fit in, and what it must hold.
#[derive(Clone, Copy)]
pub struct Request {
    pub size: Size,
    pub shape: Shape,
    /// The number of squares, with the start and the goal.
    pub cells: usize,
    /// Whether the middle must hold the title as well as the goal.
    pub holds_title: bool,
}

/// Returns the radius of the start's round end, which is also the distance at which the first segment begins.
pub fn start_radius(frame: &Frame) -> f64 {
    frame.radius(0).min(frame.band / 2.0)
}

impl Request {
    /// Finds the plan with the largest squares.
    pub fn best(self) -> Option<Plan> {
        let mut best: Option<Plan> = None;
        // Try the turns with the largest estimated squares first, so that most other plans can be dropped at once.
        let estimate = |&last_side: &usize| {
            let (band, Size { width, height }) = (self.widest_band(last_side), self.size);
            let length = (last_side + 1) as f64 * (width + height - (last_side / 2) as f64 * band) / 2.0;
            std::cmp::Reverse((1e3 * band.min(length / self.cells as f64)) as u64)
        };
        let mut last_sides: Vec<_> = (4..MAX_SIDES).step_by(2).collect();
        last_sides.sort_by_cached_key(estimate);
        for last_side in last_sides {
            let widest = self.widest_band(last_side);
            for step in 0..WIDTHS_TRIED {
                let band = widest * (1.0 - WIDTH_RANGE * f64::from(step) / f64::from(WIDTHS_TRIED));
                let to_beat = best.as_ref().map(|best| best.smallest);
                if to_beat.is_some_and(|size| size >= band) {
                    break;
                }
                if let Some(plan) = self.plan(last_side, band, to_beat.unwrap_or(0.0))
                    && to_beat.is_none_or(|size| plan.smallest > size)
                {
                    best = Some(plan);
                }
            }
        }
        best
    }

    /// Returns the widest band that leaves enough room in the middle.
    fn widest_band(self, last_side: usize) -> f64 {
        let bands = (last_side / 2 + 1) as f64;
        let share = match (self.holds_title, self.shape) {
            (true, Shape::Round) => ROUND_TITLE_MIDDLE,
            (true, _) => TITLE_MIDDLE,
            (false, _) => GOAL_ONLY_MIDDLE,
        };
        (self.size.height * (1.0 - share) / bands).min(self.size.height / (bands + MIN_MIDDLE))
    }

    /// Plans one spiral. Returns `None` if it does not fit, or if its squares must be shorter than `to_beat`.
    fn plan(self, last_side: usize, band: f64, to_beat: f64) -> Option<Plan> {
        let Size { width, height } = self.size;
        let width = if self.shape == Shape::Round { height - band / 2.0 } else { width };
        let frame = Frame { size: Size::new(width, height), shape: self.shape, band };
        let strip = frame
            .band(last_side + 1, start_radius(&frame))
            .filter(|strip| strip.length() >= to_beat * (self.cells - 1) as f64)?;

        let (near, far) = (frame.vertex(last_side + 4).y, frame.vertex(last_side + 2).y);
        let middle =
            Size::new((frame.vertex(last_side + 1).x - frame.vertex(last_side + 2).x).abs(), (far - near).abs());
        let radius = if self.holds_title {
            (GOAL_HEIGHT_SHARE * middle.height).min(GOAL_WIDTH_SHARE * middle.width).min(MAX_GOAL_RADIUS * band)
        } else {
            LONE_GOAL_SHARE * middle.min_side()
        };
        let radius = radius.max(MIN_GOAL_RADIUS * band);
        let center_at = |distance: f64| strip.across(distance).p1 + radius * strip.inward(distance);
        let first = strip.start_of(last_side, true);
        let curl =
            bisect(first, strip.length(), |distance| (center_at(distance).y - near.midpoint(far)) * (far - near) < 0.0);
        let goal = Disc { center: center_at(curl), radius };
        let end = bisect(strip.start_of(last_side, false) - band, curl, |distance| {
            strip.across(distance).p0.distance(goal.center) > radius
        });
        let (cuts, shortest) = cut(&strip, end, self.cells - 1, band)?;
        Some(Plan { frame, band: strip, cuts, goal, curl, last_side, smallest: shortest.min(band) })
    }
}

/// Finds where `holds` stops being true, between two distances.
fn bisect(mut low: f64, mut high: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..30 {
        let middle = low.midpoint(high);
        if holds(middle) { low = middle } else { high = middle }
    }
    low
}

/// A length of band that is cut into equal squares.
struct Run {
    from: f64,
    to: f64,
    cells: usize,
    is_corner: bool,
}

impl Run {
    /// Returns the length that its squares would have if `more` were added.
    fn pitch(&self, more: usize) -> f64 {
        let extra = if self.from == 0.0 { START_LENGTH - 1.0 } else { 0.0 };
        (self.to - self.from) / ((self.cells + more) as f64 + extra)
    }
}

/// Cuts the band into squares. Returns the cuts, and the length of the shortest square that is not a corner.
fn cut(strip: &Band, end: f64, cells: usize, band: f64) -> Option<(Vec<f64>, f64)> {
    let mut runs: Vec<Run> = Vec::new();
    let mut side = 0;
    for segment in strip.0.iter().filter(|segment| segment.start < end) {
        let to = (segment.start + segment.length).min(end);
        match runs.last_mut() {
            Some(run) if run.is_corner == segment.is_tight_corner && (!run.is_corner || side == segment.side) => {
                run.to = to
            }
            before => {
                let from = before.map_or(0.0, |run| run.to);
                runs.push(Run { from, to, cells: 1, is_corner: segment.is_tight_corner });
            }
        }
        side = segment.side;
    }
    // What is too short to be a square joins the one before it.
    runs.dedup_by(|run, before| {
        let is_too_short = run.to - run.from < MIN_RUN * band;
        if is_too_short {
            before.to = run.to;
        }
        is_too_short
    });
    // A very short track has no squares to spare for its corners.
    while runs.len() > cells {
        let corner = runs.iter().rposition(|run| run.is_corner).filter(|&corner| corner > 0)?;
        runs[corner - 1].to = runs.remove(corner).to;
    }
    for _ in runs.len()..cells {
        runs.iter_mut().filter(|run| !run.is_corner).max_by(|a, b| a.pitch(1).total_cmp(&b.pitch(1)))?.cells += 1;
    }
    let shortest = runs.iter().filter(|run| !run.is_corner).map(|run| run.pitch(0)).fold(f64::INFINITY, f64::min);
    let cuts = runs.iter().flat_map(|run| (0..run.cells).rev().map(|after| run.to - run.pitch(0) * after as f64));
    Some((cuts.collect(), shortest))
}
