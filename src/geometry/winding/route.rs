//! The rough course of a track: a short tour through scattered points. Lengths are in band widths.
//!
//! A shortest tour never crosses itself. Distances count less along the *grain*, so the tour sweeps to and fro that way.

use std::f64::consts::PI;

use kurbo::{Point, Vec2};

use super::field::{Field, outside};
use crate::geometry::direction;
use crate::geometry::road::Rail;
use crate::random::Random;

/// A scattered point is the loneliest of this many.
const CANDIDATES: usize = 10;
/// The points keep this far from the field's edges.
const MARGIN: f64 = 0.7;
/// The number of points, as a multiple of the number of square patches that a line of the wanted length would visit.
const POINTS_PER_PATCH: f64 = 1.0;
const FEWEST_POINTS: usize = 3;
/// The least and the greatest factor by which a step across the grain is longer.
const LEAST_GRAIN: f64 = 1.3;
const MOST_GRAIN: f64 = 3.0;
/// What a step costs that cuts through a block.
const BLOCKED: f64 = 1e3;
/// How many tours are made, of which the smoothest is taken.
const TOURS: usize = 8;

/// Finds a course of about this `length` between two points.
pub fn between(ends: [Point; 2], length: f64, field: &Field, random: &mut Random) -> Rail {
    let count = ((POINTS_PER_PATCH * length * length / field.area()) as usize).max(FEWEST_POINTS);
    let across = direction(random.between(0.0, PI)) * random.between(LEAST_GRAIN, MOST_GRAIN);
    let points = scattered(ends, count, field, random);
    let costs: Vec<Vec<f64>> =
        points.iter().map(|&from| points.iter().map(|&to| cost(from, to, across, field)).collect()).collect();
    let tours = (0..TOURS).map(|_| {
        let order = tour(&costs, random);
        let blocked = order.windows(2).filter(|pair| costs[pair[0]][pair[1]] >= BLOCKED).count();
        let course: Vec<Point> = order.into_iter().map(|index| points[index]).collect();
        (roughness(&course) + BLOCKED * blocked as f64, course)
    });
    Rail::through(tours.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(ends.to_vec(), |(_, course)| course))
}

/// Gives the two ends, and then up to `count` points that are spread evenly but not in rows.
fn scattered(ends: [Point; 2], count: usize, field: &Field, random: &mut Random) -> Vec<Point> {
    let (mut points, within) = (ends.to_vec(), field.bounds.inset(-MARGIN));
    for _ in 0..count {
        let anywhere = |_| Point::new(random.between(within.x0, within.x1), random.between(within.y0, within.y1));
        let free = (0..4 * CANDIDATES).map(anywhere).filter(|&point| field.room(point) >= MARGIN).take(CANDIDATES);
        let loneliness =
            |point: Point| points.iter().map(|other| other.distance_squared(point)).fold(f64::MAX, f64::min);
        let best = free.map(|point| (loneliness(point), point)).max_by(|a, b| a.0.total_cmp(&b.0));
        points.extend(best.map(|(_, point)| point));
    }
    points
}

fn cost(from: Point, to: Point, across: Vec2, field: &Field) -> f64 {
    let step = to - from;
    let is_in_block =
        |share: &f64| field.blocks.iter().any(|&block| outside(block, 0.0, from.lerp(to, *share)).0 < 0.0);
    let length = Vec2::new(step.dot(across), step.cross(across) / across.length()).length();
    if [0.25, 0.5, 0.75].iter().any(is_in_block) { length + BLOCKED } else { length }
}

/// Orders the points from the first to the second, and reverses parts of that order for as long as it gets shorter.
fn tour(costs: &[Vec<f64>], random: &mut Random) -> Vec<usize> {
    let mut order: Vec<usize> = (2..costs.len()).collect();
    random.shuffle(&mut order);
    order.insert(0, 0);
    order.push(1);
    let mut is_shorter = true;
    while std::mem::take(&mut is_shorter) {
        for first in 1..order.len() - 2 {
            for last in first + 1..order.len() - 1 {
                let (before, a, b, after) = (order[first - 1], order[first], order[last], order[last + 1]);
                if costs[before][b] + costs[a][after] < costs[before][a] + costs[b][after] - 1e-6 {
                    order[first..=last].reverse();
                    is_shorter = true;
                }
            }
        }
    }
    order
}

/// Adds up the turns of a course, where a sharp one counts far more than two gentle ones.
fn roughness(course: &[Point]) -> f64 {
    let turn = |three: &[Point]| 1.0 - (three[1] - three[0]).normalize().dot((three[2] - three[1]).normalize());
    course.windows(3).map(turn).map(|turn| turn * turn).sum()
}
