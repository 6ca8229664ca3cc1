//! A spiral track that fills an area.

mod band;
mod plan;
#[cfg(test)]
mod tests;

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use kurbo::{Affine, BezPath, Line, Point, Rect, Size, Vec2};

use self::band::Wall;
use self::plan::{Plan, Request, start_radius};
use super::{Cell, Curve, Direction, Panel, Polygon, Shape, Track, angle_of};

/// A round track that leaves this share of the length free has its title in a panel beside it.
const SIDE_PANEL: f64 = 0.24;
/// The gap between that panel and the track, as a share of the height.
const PANEL_GAP: f64 = 0.04;
/// The longest area that a spiral fills, in heights. On a longer one its squares would be strips.
const MAX_ASPECT_RATIO: f64 = 6.0;

#[derive(Clone, Copy, Debug)]
pub struct Spiral {
    /// The number of squares, with the start and the goal.
    pub cells: usize,
    pub shape: Shape,
    pub direction: Direction,
}

impl Spiral {
    /// Lays out the track, with its outer wall along the edge of `area`. Returns `None` if there are too few squares.
    pub fn track(self, area: Rect) -> Option<Track> {
        let height = area.size().min_side();
        let size = Size::new(area.size().max_side().min(MAX_ASPECT_RATIO * height), height);
        let has_side_panel = self.shape == Shape::Round && size.width - height > SIDE_PANEL * size.width;
        let plan = Request { size, shape: self.shape, cells: self.cells, holds_title: !has_side_panel }.best()?;

        let spare = size.width - plan.frame.size.width;
        let is_portrait = area.height() > area.width();
        let turn = if is_portrait { Affine::new([0.0, -1.0, 1.0, 0.0, 0.0, 0.0]) } else { Affine::IDENTITY };
        let mirror = if self.direction == Direction::Clockwise { Affine::FLIP_X } else { Affine::IDENTITY };
        let whole =
            Affine::translate(area.center().to_vec2()) * mirror * turn * Affine::translate(-size.to_vec2() / 2.0);
        // In portrait the panel belongs above the track.
        let (shift, beside) = match (has_side_panel, is_portrait) {
            (false, _) => (spare / 2.0, None),
            (true, false) => (spare, Some(Rect::new(0.0, 0.0, spare - PANEL_GAP * height, height))),
            (true, true) => (0.0, Some(Rect::new(size.width - spare + PANEL_GAP * height, 0.0, size.width, height))),
        };
        let onto_page = whole * Affine::translate((shift, 0.0));
        let panel = match beside {
            Some(rect) => Panel::plaque(whole.transform_rect_bbox(rect)),
            None => Panel::enclosed(middle(&plan).moved(onto_page)),
        };
        Some(Track {
            cells: Cell::in_a_row(cells(&plan, onto_page)),
            walls: walls(&plan).into_iter().map(|wall| onto_page * wall).collect(),
            ground: onto_page * corners(&plan, 0..4),
            panel,
            band: plan.frame.band,
            land: None,
        })
    }
}

fn cells(plan: &Plan, onto_page: Affine) -> Vec<Cell> {
    let place = |mut outline: BezPath, middle: Point, heading: Vec2, entry: Option<Line>| {
        outline.close_path();
        let heading = (onto_page * (middle + heading) - onto_page * middle).normalize();
        Cell::new(onto_page * outline, onto_page * middle, heading, entry.map(|entry| onto_page * entry))
    };
    let mut cells = Vec::new();
    let mut from = 0.0;
    for &to in &plan.cuts {
        let mut outline = if from == 0.0 { start_cap(plan) } else { BezPath::new() };
        plan.band.draw(Wall::Outer, from, to, &mut outline);
        plan.band.draw(Wall::Inner, to, from, &mut outline);
        let across = plan.band.across(from.midpoint(to));
        cells.push(place(
            outline,
            across.midpoint(),
            (across.p0 - across.p1).turn_90(),
            (from > 0.0).then(|| plan.band.across(from)),
        ));
        from = to;
    }
    let mut outline = BezPath::new();
    plan.band.draw(Wall::Outer, from, plan.curl, &mut outline);
    goal_rim(plan).draw(0.0, 1.0, &mut outline);
    cells.push(place(outline, plan.goal.center, plan.band.inward(plan.curl).turn_90(), Some(plan.band.across(from))));
    cells
}

/// Draws the round end of the first square, from the inner wall round to the outer.
fn start_cap(plan: &Plan) -> BezPath {
    let (radius, bottom) = (start_radius(&plan.frame), plan.frame.size.height);
    let mut path = BezPath::new();
    for (y, from) in [(bottom - plan.frame.band + radius, -FRAC_PI_2), (bottom - radius, PI)] {
        Curve::Arc { center: Point::new(radius, y), radius, from, sweep: -FRAC_PI_2 }.draw(0.0, 1.0, &mut path);
    }
    path
}

/// Returns the distance along the band at which the goal begins.
fn end(plan: &Plan) -> f64 {
    plan.cuts.last().copied().unwrap_or(0.0)
}

/// Returns the rim of the goal, from the outer wall round to the inner.
fn goal_rim(plan: &Plan) -> Curve {
    let center = plan.goal.center;
    let (from, to) =
        (angle_of(plan.band.across(plan.curl).p1 - center), angle_of(plan.band.across(end(plan)).p0 - center));
    Curve::Arc { center, radius: plan.goal.radius, from, sweep: -(from - to).rem_euclid(TAU) }
}

fn walls(plan: &Plan) -> Vec<BezPath> {
    let (frame, strip) = (&plan.frame, &plan.band);
    // The first turn's outer wall runs on as the inner wall of the first side, from here.
    let junction = frame.radius(3).max(frame.band);
    let mut wall = BezPath::new();
    if frame.radius(3) > 0.0 {
        strip.draw(Wall::Inner, junction, 0.0, &mut wall);
        let cap = start_cap(plan);
        wall.extend(cap.iter().skip(usize::from(!wall.is_empty())));
    } else {
        wall = start_cap(plan);
    }
    strip.draw(Wall::Outer, 0.0, strip.start_of(4, false), &mut wall);
    strip.draw(Wall::Inner, junction, end(plan), &mut wall);
    let mut rim = BezPath::new();
    goal_rim(plan).draw(0.0, 1.0, &mut rim);
    vec![rim, wall]
}

/// Draws the closed line round four corners of the wall.
fn corners(plan: &Plan, range: std::ops::Range<usize>) -> BezPath {
    let mut path = BezPath::new();
    for corner in range {
        plan.frame.arc(corner, plan.frame.radius(corner)).draw(0.0, 1.0, &mut path);
    }
    path.close_path();
    path
}

/// Returns the area that the last turn encloses, up to the goal.
fn middle(plan: &Plan) -> Polygon {
    let away = if plan.last_side.is_multiple_of(4) { -1.0 } else { 1.0 };
    let edge = plan.goal.center.x + away * plan.goal.radius;
    Polygon::of(&corners(plan, plan.last_side + 1..plan.last_side + 5)).cut(|point| (point.x - edge) * away)
}
