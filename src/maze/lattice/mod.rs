//! Which squares a maze has, which of them are neighbours, and where they lie. It is the same for every form of grid.
//!
//! Lengths are in pitches: the distance from one square to the next. The order of the squares and of their sides is
//! part of what a seed means.

mod cut;
mod forms;
mod trim;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use kurbo::{Point, Rect, Shape as _, Vec2};

pub use self::forms::Form;
use super::grid_id;
use crate::geometry::{Polygon, angle_of, direction};

/// A square's index, counted from 0 in reading order, or ring by ring. Hexagons and parts of rings are squares too.
pub type Square = usize;
/// A side of a square, counted clockwise from 0.
pub type Side = usize;

/// The sides of a square that has four, and their names.
pub const UP: Side = 0;
pub const RIGHT: Side = 1;
pub const DOWN: Side = 2;
pub const LEFT: Side = 3;
pub const SIDE_NAMES: [&str; 4] = ["up", "right", "down", "left"];

/// Stands for the square beyond an outer side.
const NONE: u32 = u32::MAX;
/// An arc is drawn as straight pieces of at most this angle, in radians.
const ARC_STEP: f64 = 0.04;

#[derive(Clone, Debug, PartialEq)]
pub struct Lattice {
    pub form: Form,
    /// Whether the squares fill a shape, and not all of their rows and columns.
    pub is_shaped: bool,
    /// How many letters and how many numbers the squares' names use. On a round grid the letters are the rings.
    pub columns: usize,
    pub rows: usize,
    /// The letter and the number in each square's name, both counted from 0.
    places: Vec<(u16, u16)>,
    /// Where each square's sides begin in the next three lists, and at last where those end.
    first_sides: Vec<u32>,
    /// For each side: the corner that it begins at, the square beyond it, and which side of that square it is.
    corners: Vec<u32>,
    beyond: Vec<u32>,
    back: Vec<u8>,
    /// Where each corner lies.
    points: Vec<Point>,
    /// The points between the ends of each outer side that follows a shape's outline.
    bends: BTreeMap<(Square, Side), Vec<Point>>,
}

impl Lattice {
    /// Makes a lattice that has corners but no squares yet. Add those, and then call [`Self::linked`].
    fn empty(form: Form, columns: usize, rows: usize, points: Vec<Point>) -> Self {
        Self {
            form,
            is_shaped: false,
            columns,
            rows,
            places: Vec::new(),
            first_sides: vec![0],
            corners: Vec::new(),
            beyond: Vec::new(),
            back: Vec::new(),
            points,
            bends: BTreeMap::new(),
        }
    }

    /// Adds a square with its corners in clockwise order.
    fn add(&mut self, (letter, number): (usize, usize), corners: impl IntoIterator<Item = usize>) {
        self.places.push((letter as u16, number as u16));
        self.corners.extend(corners.into_iter().map(|corner| corner as u32));
        self.first_sides.push(self.corners.len() as u32);
    }

    /// Makes neighbours of all squares that share a side.
    fn linked(mut self) -> Self {
        (self.beyond, self.back) = (vec![NONE; self.corners.len()], vec![0; self.corners.len()]);
        // For each corner, the sides that begin there and have not met their other square yet.
        let mut waiting: Vec<Vec<(usize, Square, Side)>> = vec![Vec::new(); self.points.len()];
        for square in self.squares() {
            for side in self.sides(square) {
                let [from, to] = self.ends(square, side);
                let Some(&(_, other, other_side)) = waiting[to].iter().find(|(end, ..)| *end == from) else {
                    waiting[from].push((to, square, side));
                    continue;
                };
                let (here, there) = (self.index(square, side), self.index(other, other_side));
                (self.beyond[here], self.back[here]) = (other as u32, other_side as u8);
                (self.beyond[there], self.back[there]) = (square as u32, side as u8);
            }
        }
        self
    }

    #[inline]
    fn index(&self, square: Square, side: Side) -> usize {
        self.first_sides[square] as usize + side
    }

    /// Says whether this is a whole rectangle of squares with four sides.
    pub fn is_rectangle(&self) -> bool {
        self.form == Form::Square && !self.is_shaped
    }

    pub fn squares(&self) -> Range<Square> {
        0..self.places.len()
    }

    #[inline]
    pub fn sides(&self, square: Square) -> Range<Side> {
        0..(self.first_sides[square + 1] - self.first_sides[square]) as usize
    }

    /// Returns a square's column and row, or its ring and its place in the ring, counted from 0.
    pub fn place(&self, square: Square) -> (usize, usize) {
        (self.places[square].0.into(), self.places[square].1.into())
    }

    /// Finds the square that has a place, if the maze has one there.
    pub fn at(&self, place: (u16, u16)) -> Option<Square> {
        let order = |&(letter, number): &(u16, u16)| match self.form {
            Form::Round => (letter, number),
            Form::Square | Form::Hex => (number, letter),
        };
        self.places.binary_search_by_key(&order(&place), order).ok()
    }

    /// Returns a square's printed name, such as `B7`.
    pub fn id(&self, square: Square) -> String {
        grid_id(self.places[square].0, self.places[square].1)
    }

    /// Returns the adjacent square on one side, ignoring walls, or `None` at the edge of the maze.
    #[inline]
    pub fn beside(&self, square: Square, side: Side) -> Option<Square> {
        let other = self.beyond[self.index(square, side)];
        (other != NONE).then_some(other as Square)
    }

    /// Returns which of its own sides the square beyond a side has there.
    #[inline]
    pub fn facing(&self, square: Square, side: Side) -> Side {
        self.back[self.index(square, side)].into()
    }

    /// Lists the adjacent squares, ignoring walls.
    #[inline]
    pub fn around(&self, square: Square) -> impl Iterator<Item = (Side, Square)> {
        self.sides(square).filter_map(move |side| Some((side, self.beside(square, side)?)))
    }

    /// Lists the sides that have no square beyond them.
    pub fn outer_sides(&self) -> impl Iterator<Item = (Square, Side)> {
        let sides = self.squares().flat_map(|square| self.sides(square).map(move |side| (square, side)));
        sides.filter(|&(square, side)| self.beside(square, side).is_none())
    }

    /// Sorts the outer sides into closed loops. The first runs clockwise round the maze, and any others round its holes.
    pub fn rims(&self) -> Vec<Vec<(Square, Side)>> {
        let (mut rims, mut seen) = (Vec::new(), BTreeSet::new());
        for mut outer in self.outer_sides() {
            let mut rim = Vec::new();
            while seen.insert(outer) {
                rim.push(outer);
                outer = self.next_outer_side(outer);
            }
            rims.extend((!rim.is_empty()).then_some(rim));
        }
        let widest = (0..rims.len()).max_by_key(|&index| self.line_of(&rims[index]).path().area() as i64);
        rims.swap(0, widest.unwrap_or(0));
        rims
    }

    /// Turns round the corner where an outer side ends, until the next outer side begins.
    fn next_outer_side(&self, (mut square, mut side): (Square, Side)) -> (Square, Side) {
        loop {
            side = (side + 1) % self.sides(square).len();
            let Some(other) = self.beside(square, side) else { return (square, side) };
            (square, side) = (other, self.facing(square, side));
        }
    }

    /// Returns the numbers of the corners where a side begins and ends. Sides that meet have one in common.
    pub fn ends(&self, square: Square, side: Side) -> [usize; 2] {
        [side, (side + 1) % self.sides(square).len()].map(|side| self.corners[self.index(square, side)] as usize)
    }

    /// Lists the points along a side, including both of its ends.
    pub fn side_line(&self, square: Square, side: Side) -> Vec<Point> {
        let [from, to] = self.ends(square, side).map(|corner| self.points[corner]);
        let mut line = vec![from];
        if let Some(bends) = self.bends.get(&(square, side)) {
            line.extend(bends);
        } else if self.form == Form::Round {
            // Radius and angle both change evenly, which gives an arc along a ring and a straight line across it.
            let (from, to) = (from.to_vec2(), to.to_vec2());
            let turn = libm::atan2(from.cross(to), from.dot(to));
            let pieces = (turn.abs() / ARC_STEP).ceil();
            line.extend((1..pieces as usize).map(|piece| {
                let share = piece as f64 / pieces;
                let radius = from.length() + share * (to.length() - from.length());
                (radius * direction(angle_of(from) + share * turn)).to_point()
            }));
        }
        line.push(to);
        line
    }

    /// Returns the middle of a side, and the unit vector that points out of the square there.
    pub fn gate(&self, square: Square, side: Side) -> (Point, Vec2) {
        let line = self.side_line(square, side);
        let lengths = || line.windows(2).map(|piece| piece[0].distance(piece[1]));
        let (mut left, mut middle) = (lengths().sum::<f64>() / 2.0, line[0]);
        for (piece, length) in line.windows(2).zip(lengths()) {
            if left > 0.0 {
                middle = piece[0].lerp(piece[1], left / length);
            }
            left -= length;
        }
        (middle, (line[0] - line[line.len() - 1]).turn_90().normalize())
    }

    /// Joins sides that follow each other and close a loop.
    pub fn line_of(&self, sides: &[(Square, Side)]) -> Polygon {
        let without_end = |&(square, side): &(Square, Side)| {
            let mut line = self.side_line(square, side);
            line.pop();
            line
        };
        Polygon(sides.iter().flat_map(without_end).collect())
    }

    pub fn outline(&self, square: Square) -> Polygon {
        self.line_of(&self.sides(square).map(|side| (square, side)).collect::<Vec<_>>())
    }

    /// Returns a square's centre of gravity, as if its sides were straight.
    pub fn center(&self, square: Square) -> Point {
        let (mut sum, mut area) = (Vec2::ZERO, 0.0);
        let origin = self.points[self.ends(square, 0)[0]];
        for side in self.sides(square) {
            let [from, to] = self.ends(square, side).map(|corner| self.points[corner] - origin);
            sum += (from + to) * from.cross(to);
            area += from.cross(to);
        }
        origin + sum / (3.0 * area)
    }

    pub fn bounds(&self) -> Rect {
        Polygon(self.outer_sides().flat_map(|(square, side)| self.side_line(square, side)).collect()).bounds()
    }

    /// Lists the squares by their distance from a point, the nearest first.
    pub fn nearest_to(&self, point: Point) -> Vec<Square> {
        let mut squares: Vec<_> = self.squares().collect();
        // Rounding makes squares that are equally far keep their order.
        squares.sort_by_cached_key(|&square| (1e3 * self.center(square).distance(point)).round() as u64);
        squares
    }

    /// Counts the steps between two squares as if there were no walls.
    pub fn unwalled_distance(&self, one: Square, other: Square) -> u32 {
        let mut steps = vec![NONE; self.places.len()];
        steps[one] = 0;
        let mut pending = std::collections::VecDeque::from([one]);
        while let Some(square) = pending.pop_front().filter(|&square| square != other) {
            for (_, next) in self.around(square) {
                if steps[next] == NONE {
                    steps[next] = steps[square] + 1;
                    pending.push_back(next);
                }
            }
        }
        steps[other]
    }

    /// Says which squares there are, for use in a message.
    pub fn extent(&self) -> String {
        let (first, last) = (self.id(0), self.id(self.places.len() - 1));
        match self.form {
            _ if self.is_shaped => {
                format!("only squares inside the shape exist, from {first} to {last}, as `boardwright inspect` lists")
            }
            Form::Round => {
                let lasts =
                    self.places.chunk_by(|a, b| a.0 == b.0).map(|ring| grid_id(ring[0].0, ring.len() as u16 - 1));
                let lasts: Vec<_> = lasts.collect();
                let shown =
                    if lasts.len() > 8 { format!("{}, ..., {last}", lasts[..7].join(", ")) } else { lasts.join(", ") };
                format!("the rings, from the middle, end with {shown}")
            }
            Form::Square | Form::Hex => format!("the squares run from {first} to {last}"),
        }
    }
}
