//! Chooses how wide the band is, how far it winds, and where it is cut into squares.

use kurbo::Size;

use super::band::{Band, Frame};
use crate::geometry::{Disc, Shape};

/// The first square is longer than the rest, since every piece stands on it and its end is round.
const START_LENGTH: f64 = 1.25;
/// How many widths of band are tried for each number of turns.
const WIDTHS_TRIED: u32 = 48;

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

#[derive(Clone, Copy)]
pub struct Brief {
    pub size: Size,
    pub shape: Shape,
    /// With the start and the goal.
    pub cells: usize,
    /// The middle must hold the title as well as the goal.
    pub holds_title: bool,
}

/// The radius of the start's end, and so the distance at which the band proper begins.
pub fn lead(frame: &Frame) -> f64 {
    frame.radius(0).min(frame.band / 2.0)
}

impl Brief {
    /// The plan with the largest squares.
    pub fn best(self) -> Option<Plan> {
        let mut best: Option<Plan> = None;
        // Roughly the right number of turns comes first, so that most other plans can be dropped at once.
        let promise = |&last_side: &usize| {
            let (band, Size { width, height }) = (self.widest_band(last_side), self.size);
            let length = (last_side + 1) as f64 * (width + height - (last_side / 2) as f64 * band) / 2.0;
            std::cmp::Reverse((1e3 * band.min(length / self.cells as f64)) as u64)
        };
        let mut last_sides: Vec<_> = (4..200).step_by(2).collect();
        last_sides.sort_by_cached_key(promise);
        for last_side in last_sides {
            let widest = self.widest_band(last_side);
            for step in 0..WIDTHS_TRIED {
                let band = widest * (1.0 - 0.4 * f64::from(step) / f64::from(WIDTHS_TRIED));
                if best.as_ref().is_some_and(|best| best.smallest >= band) {
                    break;
                }
                let better = |plan: &Plan| best.as_ref().is_none_or(|best| plan.smallest > best.smallest);
                best = self
                    .plan(last_side, band, best.as_ref().map_or(0.0, |best| best.smallest))
                    .filter(better)
                    .or(best.take());
            }
        }
        best
    }

    /// Leaves the middle its share of the height, and room for a goal wider than the band.
    fn widest_band(self, last_side: usize) -> f64 {
        let bands = (last_side / 2 + 1) as f64;
        let share = match (self.holds_title, self.shape) {
            (true, Shape::Round) => 0.42,
            (true, _) => 0.31,
            (false, _) => 0.2,
        };
        (self.size.height * (1.0 - share) / bands).min(self.size.height / (bands + 1.5))
    }

    /// `None` also where its squares are plainly shorter than `to_beat`.
    fn plan(self, last_side: usize, band: f64, to_beat: f64) -> Option<Plan> {
        let Size { width, height } = self.size;
        let width = if self.shape == Shape::Round { height - band / 2.0 } else { width };
        let frame = Frame { size: Size::new(width, height), shape: self.shape, band };
        let strip = frame
            .band(last_side + 1, lead(&frame))
            .filter(|strip| strip.length() >= to_beat * (self.cells - 1) as f64)?;

        let (near, far) = (frame.vertex(last_side + 4).y, frame.vertex(last_side + 2).y);
        let middle =
            Size::new((frame.vertex(last_side + 1).x - frame.vertex(last_side + 2).x).abs(), (far - near).abs());
        let radius = if self.holds_title {
            (0.41 * middle.height).min(0.135 * middle.width).min(3.0 * band)
        } else {
            0.44 * middle.min_side()
        };
        let radius = radius.max(0.66 * band);
        let center_at = |distance: f64| strip.across(distance).p1 + radius * strip.inward(distance);
        let first = strip.start_of(last_side, true);
        let curl = boundary(first, strip.length(), |distance| {
            (center_at(distance).y - near.midpoint(far)) * (far - near) < 0.0
        });
        let goal = Disc { center: center_at(curl), radius };
        let end = boundary(strip.start_of(last_side, false) - band, curl, |distance| {
            strip.across(distance).p0.distance(goal.center) > radius
        });
        let (cuts, shortest) = cut(&strip, end, self.cells - 1, band)?;
        Some(Plan { frame, band: strip, cuts, goal, curl, last_side, smallest: shortest.min(band) })
    }
}

/// Where `holds` stops being true, between two distances.
fn boundary(mut low: f64, mut high: f64, holds: impl Fn(f64) -> bool) -> f64 {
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
    /// The length of its squares, were there `more` of them.
    fn pitch(&self, more: usize) -> f64 {
        let extra = if self.from == 0.0 { START_LENGTH - 1.0 } else { 0.0 };
        (self.to - self.from) / ((self.cells + more) as f64 + extra)
    }
}

/// The cuts, and the length of the shortest square that is no corner.
fn cut(strip: &Band, end: f64, cells: usize, band: f64) -> Option<(Vec<f64>, f64)> {
    let mut runs: Vec<Run> = Vec::new();
    let mut side = 0;
    for stretch in strip.0.iter().filter(|stretch| stretch.start < end) {
        let to = (stretch.start + stretch.length).min(end);
        match runs.last_mut() {
            Some(run) if run.is_corner == stretch.is_tight_corner && (!run.is_corner || side == stretch.side) => {
                run.to = to
            }
            before => {
                let from = before.map_or(0.0, |run| run.to);
                runs.push(Run { from, to, cells: 1, is_corner: stretch.is_tight_corner });
            }
        }
        side = stretch.side;
    }
    // What is too short to be a square joins the one before it.
    runs.dedup_by(|run, before| {
        let is_scrap = run.to - run.from < 0.7 * band;
        before.to = if is_scrap { run.to } else { before.to };
        is_scrap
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
