//! The squares of a ring with sharp corners. Each corner is a square of its own, and the first is the start field.

use kurbo::{Line, Point, Rect, Vec2};

use crate::geometry::{Cell, Direction, Polygon};

/// Gives `count` squares along the inside of `bounds`, from the bottom left. Their gates run from left to right.
pub fn cells(count: usize, bounds: Rect, band: f64, direction: Direction) -> Vec<Cell> {
    let Rect { x0, y0, x1, y1 } = bounds.inset(-band / 2.0);
    let mut corners = [(x0, y1), (x1, y1), (x1, y0), (x0, y0)].map(Point::from);
    if direction == Direction::Clockwise {
        corners[1..].reverse();
    }
    let sides = [0, 1, 2, 3].map(|side| corners[(side + 1) % 4] - corners[side]);
    let free = sides.map(|side| side.length() - band);
    // Each square in turn goes to the side whose squares are then longest.
    let mut counts = [0u32; 4];
    for _ in 4..count {
        let length = |side: &usize| free[*side] / f64::from(counts[*side] + 1);
        counts[(0..4).max_by(|a, b| length(a).total_cmp(&length(b))).unwrap_or(0)] += 1;
    }
    let mut cells = Vec::new();
    for side in 0..4 {
        let (along, before) = (sides[side].normalize(), sides[(side + 3) % 4].normalize());
        cells.push(cell(corners[side], band, band, [before, along]));
        let length = free[side] / f64::from(counts[side]);
        let middle = |index: u32| corners[side] + along * (band / 2.0 + (f64::from(index) + 0.5) * length);
        cells.extend((0..counts[side]).map(|index| cell(middle(index), length, band, [along; 2])));
    }
    cells
}

/// Makes a square that a piece enters with the first of two headings, and leaves with the second.
fn cell(middle: Point, length: f64, band: f64, [inward, onward]: [Vec2; 2]) -> Cell {
    let across =
        |at: Point, heading: Vec2| Line::new(at - heading.turn_90() * band / 2.0, at + heading.turn_90() * band / 2.0);
    let (back, exit) = (across(middle - onward * length / 2.0, onward), across(middle + onward * length / 2.0, onward));
    let outline = Polygon(vec![back.p0, exit.p0, exit.p1, back.p1]).path();
    let cell = Cell::new(outline, middle, onward, Some(across(middle - inward * length / 2.0, inward)));
    Cell { exit: Some(exit), jambs: (inward != onward).then_some([back, exit]), ..cell }
}
