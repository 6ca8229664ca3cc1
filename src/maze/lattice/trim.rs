//! Gives a shaped maze the true outline of its shape, in place of the steps that its squares make.
//!
//! Each outer corner moves onto the outline, and each outer side then follows it. Neither happens where it would
//! squeeze a square or cross a wall, so the picture always has the same passages as the grid.

use std::collections::{BTreeMap, BTreeSet};

use kurbo::{Line, ParamCurveNearest, Point, Vec2};

use super::{Lattice, Side, Square};
use crate::maze::silhouette::{Silhouette, Spot};

/// A corner moves no further than this.
const LONGEST_MOVE: f64 = 1.3;
/// A notch in the outline takes the nearest corner, if that is this near.
const NOTCH_PULL: f64 = 0.8;
/// A corner moves this much further than it must, if that keeps its wall straight.
const DETOUR_FOR_STRAIGHT_WALL: f64 = 0.3;
/// Where the nearest place would squeeze a square, a corner tries these distances along the outline from it.
const SLIDES: [f64; 6] = [0.2, -0.2, 0.4, -0.4, 0.65, -0.65];
/// No passage becomes narrower than this, and no side comes nearer to its square's middle than that.
const NARROWEST_PASSAGE: f64 = 0.48;
const LEAST_CLEARANCE: f64 = 0.22;
/// An outer side follows the outline for at most this length, as round the point of a star.
const LONGEST_BEND: f64 = 6.0;
/// A move that squeezes a square may be harmless once the next corner has moved, so all are tried several times.
/// In the first half of those rounds, only the best few places are.
const ROUNDS: usize = 4;
const BEST_CHOICES: usize = 2;

/// A corner on the edge of the maze.
#[derive(Default)]
struct OuterCorner {
    squares: Vec<Square>,
    /// The direction in which the edge of the maze runs here.
    heading: Vec2,
    /// The other ends of the inner sides that meet here.
    inner_ends: Vec<Point>,
    /// The places on the outline that it may move to, the best first.
    choices: Vec<Spot>,
}

impl Lattice {
    pub(super) fn trim_to(&mut self, shape: &Silhouette, is_bridge: &[bool]) {
        let mut corners = self.outer_corners();
        corners.retain(|_, corner| corner.squares.iter().any(|&square| !is_bridge[square]));
        for (&number, corner) in &mut corners {
            corner.choices = choices(self.points[number], corner, shape);
        }
        for notch in shape.notches() {
            let distance = |number: usize| self.points[number].distance(notch.point);
            let nearest = corners.iter_mut().min_by(|a, b| distance(*a.0).total_cmp(&distance(*b.0)));
            if let Some((_, corner)) = nearest.filter(|(number, _)| distance(**number) < NOTCH_PULL) {
                corner.choices.insert(0, notch);
            }
        }
        let mut spots = BTreeMap::new();
        for round in 0..ROUNDS {
            let tried = if round < ROUNDS / 2 { BEST_CHOICES } else { usize::MAX };
            for (&number, corner) in &corners {
                if !spots.contains_key(&number)
                    && let Some(&spot) =
                        corner.choices.iter().take(tried).find(|spot| self.try_move(number, corner, spot.point))
                {
                    spots.insert(number, spot);
                }
            }
        }
        for (square, side) in self.outer_sides().collect::<Vec<_>>() {
            if let [Some(from), Some(to)] = self.ends(square, side).map(|number| spots.get(&number))
                && let Some(bends) = shape.between(from, to, LONGEST_BEND).filter(|_| !is_bridge[square])
                && self.has_room_for(square, side, &[&[from.point], &bends[..], &[to.point]].concat())
            {
                self.bends.insert((square, side), bends);
            }
        }
    }

    /// Finds the outer corners, but for those where the maze touches itself.
    fn outer_corners(&self) -> BTreeMap<usize, OuterCorner> {
        let mut corners = BTreeMap::<usize, OuterCorner>::new();
        let (mut seen, mut shared) = (BTreeSet::new(), BTreeSet::new());
        for (square, side) in self.outer_sides() {
            let [from, to] = self.ends(square, side);
            for number in [from, to] {
                corners.entry(number).or_default().heading += (self.points[to] - self.points[from]).normalize();
            }
            shared.extend((!seen.insert(from)).then_some(from));
        }
        corners.retain(|number, _| !shared.contains(number));
        for square in self.squares() {
            for side in self.sides(square) {
                let [from, to] = self.ends(square, side);
                if let Some(corner) = corners.get_mut(&from) {
                    corner.squares.push(square);
                    corner.inner_ends.extend(self.beside(square, side).map(|_| self.points[to]));
                }
            }
        }
        corners
    }

    /// Moves a corner if its squares stay roomy, and says whether it did.
    fn try_move(&mut self, number: usize, corner: &OuterCorner, to: Point) -> bool {
        let before = std::mem::replace(&mut self.points[number], to);
        let is_harmless = corner.squares.iter().all(|&square| self.is_roomy(square));
        if !is_harmless {
            self.points[number] = before;
        }
        is_harmless
    }

    fn is_roomy(&self, square: Square) -> bool {
        let center = self.center(square);
        self.sides(square).all(|side| {
            let [from, to] = self.ends(square, side).map(|number| self.points[number]);
            let is_wide = self.beside(square, side).is_none() || from.distance(to) >= NARROWEST_PASSAGE;
            let is_clear =
                |piece: &[Point]| (piece[1] - piece[0]).normalize().cross(center - piece[0]) >= LEAST_CLEARANCE;
            is_wide && self.side_line(square, side).windows(2).all(is_clear)
        })
    }

    /// Says whether an outer side can run along `line` without nearing its square's middle or crossing a side near by.
    fn has_room_for(&self, square: Square, side: Side, line: &[Point]) -> bool {
        let next = |square| self.around(square).map(|(_, next)| next);
        let near: BTreeSet<_> = next(square).chain(next(square).flat_map(next)).collect();
        let sides = near.iter().flat_map(|&other| self.sides(other).map(move |other_side| (other, other_side)));
        let others: Vec<_> =
            sides.filter(|&other| other != (square, side)).map(|(a, b)| self.side_line(a, b)).collect();
        let center = self.center(square);
        line.windows(2).all(|piece| {
            Line::new(piece[0], piece[1]).nearest(center, 0.0).distance_sq.sqrt() >= LEAST_CLEARANCE
                && !others.iter().flat_map(|other| other.windows(2)).any(|other| cross(piece, other))
        })
    }
}

/// Says whether two straight pieces cross. Those that only touch do not.
fn cross(one: &[Point], other: &[Point]) -> bool {
    let parts = |line: &[Point], ends: &[Point]| {
        (line[1] - line[0]).cross(ends[0] - line[0]) * (line[1] - line[0]).cross(ends[1] - line[0]) < -1e-12
    };
    parts(one, other) && parts(other, one)
}

/// Finds the nearest place on the outline and some beside it, and before those one in line with the corner's only wall.
fn choices(point: Point, corner: &OuterCorner, shape: &Silhouette) -> Vec<Spot> {
    // The far side of a thin part runs the other way.
    let edges: Vec<_> = shape
        .edges_near(point, LONGEST_MOVE)
        .filter(|edge| (edge.line.p1 - edge.line.p0).dot(corner.heading) > 0.0)
        .collect();
    let nearest_of = |spots: &mut dyn Iterator<Item = Spot>, limit: f64| {
        spots
            .min_by(|a, b| a.point.distance(point).total_cmp(&b.point.distance(point)))
            .filter(|spot| spot.point.distance(point) <= limit)
    };
    let nearest = nearest_of(&mut edges.iter().map(|edge| edge.at(edge.line.nearest(point, 0.0).t)), LONGEST_MOVE);
    let straight = nearest.zip(corner.inner_ends.first().filter(|_| corner.inner_ends.len() == 1));
    let straight = straight.and_then(|(nearest, &end)| {
        let wall = point - end;
        let mut meetings = edges.iter().filter_map(|edge| {
            let share = (point - edge.line.p0).cross(wall) / (edge.line.p1 - edge.line.p0).cross(wall);
            (0.0..=1.0).contains(&share).then(|| edge.at(share))
        });
        nearest_of(&mut meetings, nearest.point.distance(point) + DETOUR_FOR_STRAIGHT_WALL)
    });
    let aside = SLIDES.into_iter().filter_map(|slide| {
        let target = nearest?.point + slide * corner.heading.normalize();
        let spots = edges.iter().map(|edge| edge.at(edge.line.nearest(target, 0.0).t));
        spots.min_by(|a, b| a.point.distance(target).total_cmp(&b.point.distance(target)))
    });
    straight.into_iter().chain(nearest).chain(aside).collect()
}
