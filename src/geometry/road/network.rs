//! Which squares a road has, and how they are joined. Lengths are in band widths.

use std::ops::Range;

/// The length of a square. It is more than the band is wide, since a square on a bend needs that to hold its disc.
pub const SQUARE: f64 = 1.04;
/// The radius of the start field.
const START_RADIUS: f64 = 0.7;
/// The radius of the goal: this much, and this much more for the root of the number of squares, up to a limit.
const GOAL_RADIUS: f64 = 0.62;
const GOAL_GROWTH: f64 = 0.075;
const LARGEST_GOAL: f64 = 1.5;
/// The radius of a start field that a branch leaves.
const FORKED_START_RADIUS: f64 = 0.9;
/// How far a junction reaches along each of three ways, and along each of four.
const JUNCTION_REACH: f64 = 0.7;
const CROSSING_REACH: f64 = 0.8;
/// Half the length of a loop's start field.
const LOOP_START_REACH: f64 = 0.72;

/// A branch. `from` and `to` count the cells of the main track from 0.
#[derive(Clone, Copy, Debug)]
pub struct Fork {
    pub from: usize,
    pub to: usize,
    pub squares: usize,
}

/// A square where ways end: the start, the goal or a junction.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub cell: usize,
    /// How far the square reaches from its middle along each way.
    pub reach: f64,
    pub is_round: bool,
}

/// A row of squares between two nodes. It may have none.
#[derive(Clone, Debug)]
pub struct Way {
    pub from: usize,
    pub to: usize,
    pub cells: Range<usize>,
}

/// The nodes from start to goal. The ways of the main track come first, in order, and then one for each branch.
#[derive(Clone, Debug)]
pub struct Network {
    pub nodes: Vec<Node>,
    pub ways: Vec<Way>,
    pub branches: usize,
}

/// One end of a way, seen from its node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arm {
    pub way: usize,
    pub leaves: bool,
}

impl Network {
    /// Joins a main track of `cells` squares, with its start and goal, and the branches, which do not overlap.
    pub fn open(cells: usize, forks: &[Fork]) -> Self {
        let ends = || forks.iter().flat_map(|fork| [fork.from, fork.to]);
        let mut stops: Vec<usize> = ends().chain([0, cells - 1]).collect();
        stops.sort_unstable();
        stops.dedup();
        let node = |&cell: &usize| {
            let (reach, is_round) = match (cell, ends().filter(|&end| end == cell).count()) {
                (0, 0) => (START_RADIUS, true),
                (0, _) => (FORKED_START_RADIUS, true),
                _ if cell == cells - 1 => ((GOAL_RADIUS + GOAL_GROWTH * (cells as f64).sqrt()).min(LARGEST_GOAL), true),
                (_, 1) => (JUNCTION_REACH, false),
                _ => (CROSSING_REACH, false),
            };
            Node { cell, reach, is_round }
        };
        let mut ways: Vec<Way> =
            (1..stops.len()).map(|to| Way { from: to - 1, to, cells: stops[to - 1] + 1..stops[to] }).collect();
        let mut first = cells;
        for fork in forks {
            let [from, to] = [fork.from, fork.to].map(|cell| stops.partition_point(|&stop| stop < cell));
            ways.push(Way { from, to, cells: first..first + fork.squares });
            first += fork.squares;
        }
        Self { nodes: stops.iter().map(node).collect(), ways, branches: forks.len() }
    }

    /// Joins a ring of `cells` squares, the first of which is the start field.
    pub fn closed(cells: usize) -> Self {
        let start = Node { cell: 0, reach: LOOP_START_REACH, is_round: false };
        Self { nodes: vec![start], ways: vec![Way { from: 0, to: 0, cells: 1..cells }], branches: 0 }
    }

    /// Counts the ways of the main track.
    pub fn main_ways(&self) -> usize {
        self.ways.len() - self.branches
    }

    /// Lists the ways that meet at a node, those of the main track first.
    pub fn arms(&self, node: usize) -> Vec<Arm> {
        let ends = |(way, ends): (usize, &Way)| {
            [(ends.to, false), (ends.from, true)].map(|(end, leaves)| (end == node).then_some(Arm { way, leaves }))
        };
        self.ways.iter().enumerate().flat_map(ends).flatten().collect()
    }

    /// Gives the length of a way from the middle of one node to that of the other, if each square is `square` long.
    pub fn length(&self, way: &Way, square: f64) -> f64 {
        self.nodes[way.from].reach + square * way.cells.len() as f64 + self.nodes[way.to].reach
    }
}
