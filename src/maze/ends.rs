//! Where pieces start and end if the spec does not say, and where a puzzle has its doorways.

use kurbo::{Point, Vec2};

use super::{Form, Lattice, Side, Square};

/// A puzzle's entrance and exit are as far as they can be in these directions. The exit keeps clear of a heart's tip.
const ENTRANCE: Vec2 = Vec2::new(-0.6, -1.0);
const EXIT: Vec2 = Vec2::new(0.95, 1.0);
/// On a round grid, which has no corners to favour, they are at the top and at the bottom.
const ROUND_ENTRANCE: Vec2 = Vec2::new(0.01, -1.0);
/// In a shape, a side makes a good doorway if it is this long and the outline hardly bends there, so no point is lost.
const DOORWAY_WIDTHS: std::ops::RangeInclusive<f64> = 0.7..=1.7;
const MOST_BEND: f64 = 1.05;
/// A doorway gives up about this many squares of distance to avoid a bent side, a bend beside it, or another width.
const BENT_COST: f64 = 8.0;
const BESIDE_BEND_COST: f64 = 2.5;
const ODD_WIDTH_COST: f64 = 1.5;
/// A doorway would rather face the way of its end, and gives up this many squares of distance for that.
const FACING_WEIGHT: f64 = 0.3;

/// Lists the squares that four pieces start on, clockwise: the corners, or the ends of a round maze's quarters.
pub fn corners(lattice: &Lattice) -> [Square; 4] {
    let (columns, last) = (lattice.columns, lattice.squares().len() - 1);
    if !lattice.is_shaped {
        return match lattice.form {
            Form::Square | Form::Hex => [0, columns - 1, last, last + 1 - columns],
            Form::Round => [0, 1, 2, 3].map(|quarter| last + 1 - lattice.rows + quarter * lattice.rows / 4),
        };
    }
    let mut corners = Vec::new();
    let at_edge: Vec<_> = lattice.outer_sides().map(|(square, _)| square).collect();
    let parity = |square: Square| (lattice.place(square).0 + lattice.place(square).1) % 2;
    for way in [(-1.0, -1.0), (1.0, -1.0), (1.0, 0.7), (-1.0, 0.7)] {
        // On squares, the two routes can be equal only if both are odd or both even.
        let is_suitable = |square: &Square| {
            let spoils_routes = || (corners.iter().copied().map(parity).sum::<usize>() + parity(*square)) % 2 == 1;
            !(corners.contains(square) || (lattice.form == Form::Square && corners.len() == 3 && spoils_routes()))
        };
        let reach = |&square: &Square| lattice.center(square).to_vec2().dot(way.into());
        let furthest = at_edge.iter().copied().filter(is_suitable).max_by(|a, b| reach(a).total_cmp(&reach(b)));
        corners.push(furthest.unwrap_or(0));
    }
    [corners[0], corners[1], corners[2], corners[3]]
}

/// Returns the goal of a piece: the middle of a round maze, and in any other the square opposite its start.
pub fn goal_for(lattice: &Lattice, start: Square) -> Square {
    let middle = lattice.bounds().center();
    match (lattice.form, lattice.is_shaped) {
        (Form::Round, false) if start == 0 => corners(lattice)[0],
        (Form::Round, _) => lattice.nearest_to(middle)[0],
        (_, false) => lattice.squares().len() - 1 - start,
        (_, true) => {
            let corners = corners(lattice);
            match corners.iter().position(|&corner| corner == start) {
                Some(index) => corners[(index + 2) % 4],
                None => lattice.nearest_to(middle + (middle - lattice.center(start)))[0],
            }
        }
    }
}

/// One of the two ends of a puzzle.
#[derive(Clone, Copy)]
pub enum End {
    Entrance,
    Exit,
}

/// Finds the best side for a doorway to the outside, among the squares that `may_open`.
pub fn doorway(lattice: &Lattice, end: End, may_open: impl Fn(Square) -> bool) -> Option<(Square, Side)> {
    let way = match (end, lattice.form == Form::Round && !lattice.is_shaped) {
        (End::Entrance, false) => ENTRANCE,
        (End::Exit, false) => EXIT,
        (End::Entrance, true) => ROUND_ENTRANCE,
        (End::Exit, true) => -ROUND_ENTRANCE,
    };
    let rim = lattice.rims().swap_remove(0);
    let rate = |index: usize| {
        // The side, and the sides before and after it.
        let [before, line, after] = [rim.len() - 1, 0, 1]
            .map(|offset| rim[(index + offset) % rim.len()])
            .map(|(square, side)| lattice.side_line(square, side));
        let length = |line: &[Point]| line.windows(2).map(|piece| piece[0].distance(piece[1])).sum::<f64>();
        let bends = |length: f64, from: &[Point], to: &[Point]| length > MOST_BEND * from[0].distance(to[to.len() - 1]);
        let flaws = [
            (bends(length(&line), &line, &line), BENT_COST),
            (bends(length(&before) + length(&line) + length(&after), &before, &after), BESIDE_BEND_COST),
            (!DOORWAY_WIDTHS.contains(&length(&line)), ODD_WIDTH_COST),
        ];
        let cost: f64 = flaws.iter().filter(|(has_it, _)| *has_it && lattice.is_shaped).map(|(_, cost)| cost).sum();
        let (middle, outward) = lattice.gate(rim[index].0, rim[index].1);
        ((middle.to_vec2() + FACING_WEIGHT * outward).dot(way) - cost, rim[index])
    };
    let rated = (0..rim.len()).filter(|&index| may_open(rim[index].0)).map(rate);
    rated.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, side)| side)
}
