//! Joins the walls of single squares into long lines, so that a wall's pattern runs on and files stay small.

use kurbo::{Point, Vec2};

use super::GridView;
use crate::maze::{Form, Side, Square};

/// Two walls make one line if the cosine of the turn between them is at least this. Those of hexagons always turn.
const STRAIGHT: f64 = 0.9;
const ROUND_HEXAGON: f64 = 0.3;

/// The wall on one side of a square.
struct Piece {
    corners: [usize; 2],
    line: Vec<Point>,
    is_outer: bool,
}

impl Piece {
    fn reverse(&mut self) {
        self.corners.reverse();
        self.line.reverse();
    }

    /// Returns the direction in which the wall leaves one of its corners.
    fn leaving(&self, corner: usize) -> Vec2 {
        let (first, last) = (self.line[0], self.line[self.line.len() - 1]);
        (if corner == self.corners[0] { last - first } else { first - last }).normalize()
    }
}

/// Returns the lines on the page of the walls at `sides`, which names no wall twice.
pub fn join(view: &GridView<'_>, sides: impl Iterator<Item = (Square, Side)>) -> Vec<Vec<Point>> {
    let grid = view.grid;
    let piece = |(square, side)| {
        let is_outer = grid.beside(square, side).is_none();
        Some(Piece { corners: grid.ends(square, side), line: grid.side_line(square, side), is_outer })
    };
    let mut pieces: Vec<_> = sides.map(piece).collect();
    // Each corner with each piece that ends there.
    let mut meetings: Vec<_> = pieces
        .iter()
        .flatten()
        .enumerate()
        .flat_map(|(index, piece)| piece.corners.map(|corner| (corner, index)))
        .collect();
    meetings.sort_unstable();

    let mut runs = Vec::new();
    for first in 0..pieces.len() {
        let Some(mut run) = pieces[first].take() else { continue };
        let least_cosine = match grid.form {
            _ if run.is_outer && !grid.is_rectangle() => -1.0,
            Form::Hex => ROUND_HEXAGON,
            Form::Square | Form::Round => STRAIGHT,
        };
        for mut heading in run.corners.map(|corner| -run.leaving(corner)) {
            run.reverse();
            loop {
                let corner = run.corners[1];
                let here = meetings[meetings.partition_point(|meeting| meeting.0 < corner)..].iter();
                let choices = here.take_while(|meeting| meeting.0 == corner).filter_map(|&(_, index)| {
                    let piece = pieces[index].as_ref().filter(|piece| piece.is_outer == run.is_outer)?;
                    Some((piece.leaving(corner).dot(heading), index)).filter(|choice| choice.0 >= least_cosine)
                });
                let straightest = choices.max_by(|a, b| a.0.total_cmp(&b.0));
                let Some(mut next) = straightest.and_then(|(_, index)| pieces[index].take()) else { break };
                if next.corners[0] != corner {
                    next.reverse();
                }
                (heading, run.corners[1]) = (next.leaving(corner), next.corners[1]);
                run.line.extend(&next.line[1..]);
            }
        }
        runs.push(corners_of(&run.line).map(|point| on_page(view, point)).collect());
    }
    runs
}

/// Leaves out the points at which a line runs straight on.
fn corners_of(line: &[Point]) -> impl Iterator<Item = Point> {
    let bends = line.windows(3).filter(|three| (three[1] - three[0]).cross(three[2] - three[1]).abs() > 1e-9);
    std::iter::once(line[0]).chain(bends.map(|three| three[1])).chain(line.last().copied())
}

/// Places a point of a wall. A rectangle's outer wall is moved outward, so that it lies wholly outside the squares.
fn on_page(view: &GridView<'_>, point: Point) -> Point {
    let outset = |place: f64, count: usize| match place as usize {
        _ if !view.grid.is_rectangle() => 0.0,
        0 => -view.wall / 2.0,
        last if last == count => view.wall / 2.0,
        _ => 0.0,
    };
    view.point(point) + Vec2::new(outset(point.x, view.grid.columns), outset(point.y, view.grid.rows))
}
