//! Every move that a lone piece can make, worked out once so that a step only has to look it up.

use std::collections::VecDeque;

use super::draws::Draws;
use super::travel::{Question, travel};
use super::{Hold, Move, Piece, Rules, Square};

/// A piece that throws is free, free before its first throw, or held until some throw.
const STANDINGS: usize = 3;

/// What follows a throw or an answer.
pub(super) enum Node {
    Move(Move),
    Open(OpenQuestion),
}

pub(super) struct OpenQuestion {
    pub question: Question,
    /// The nodes for the answers stand one after another, from this index on.
    pub first_answer: usize,
    /// At a fork, the way that players are taken to choose.
    pub preferred: usize,
}

/// A small tree for each piece and throw, whose forks are questions and whose leaves are moves.
pub(super) struct MoveTable {
    pub draws: Draws,
    /// The roots come first: a row for each of `pieces`, with a node for each throw.
    pub nodes: Vec<Node>,
    /// Each way in which a piece can stand when it throws.
    pub pieces: Vec<Piece>,
    /// The index in `pieces`, by [`slot`].
    rows: Vec<u32>,
    square_count: usize,
}

impl MoveTable {
    /// So many take about 100 MB. A game with dice alone has at most 360,000.
    pub const MOST_NODES: usize = 600_000;
    /// The legs and notes of all moves together. Only `repeat` on nearly every square of a long loop makes more.
    const MOST_PARTS: usize = 40_000_000;

    /// Returns `None` if there would be more than [`Self::MOST_NODES`], or if the moves are too long.
    pub fn of(rules: &Rules) -> Option<Self> {
        let (draws, pieces, square_count) = (Draws::of(rules), throwing_pieces(rules), rules.graph.count());
        if !(1..=Self::MOST_NODES).contains(&(pieces.len() * draws.throws.len())) {
            return None;
        }
        let mut rows = vec![u32::MAX; square_count * STANDINGS * usize::from(rules.laps.unwrap_or(1))];
        for (row, &piece) in (0..).zip(&pieces) {
            rows[slot(piece, square_count)] = row;
        }
        // The nodes still to be made, in order: each is a piece, and the picks that lead to the node.
        let throw_count = draws.throws.len();
        let mut queue: VecDeque<(Piece, Vec<usize>)> =
            pieces.iter().flat_map(|&piece| (0..throw_count).map(move |throw| (piece, vec![throw]))).collect();
        let mut nodes = Vec::with_capacity(queue.len());
        let mut parts_left = Self::MOST_PARTS;
        while let Some((piece, picks)) = queue.pop_front() {
            let id = nodes.len();
            match travel(rules, &draws, piece, &picks, id as u32) {
                Ok(made) => {
                    parts_left = parts_left.checked_sub(made.legs.len() + made.notes.len())?;
                    nodes.push(Node::Move(made));
                }
                Err(question) => {
                    let first_answer = id + 1 + queue.len();
                    let answers = if let Question::Card(deck) = question { draws.kinds[deck].len() } else { 2 };
                    if first_answer + answers > Self::MOST_NODES {
                        return None;
                    }
                    queue.extend((0..answers).map(|answer| (piece, [&picks[..], &[answer]].concat())));
                    nodes.push(Node::Open(OpenQuestion { question, first_answer, preferred: 0 }));
                }
            }
        }
        Some(Self { draws, nodes, pieces, rows, square_count })
    }

    /// Gives a piece's row. Pieces that move alike once they may throw have the same one.
    #[inline]
    pub fn row(&self, piece: Piece) -> usize {
        self.rows[slot(piece, self.square_count)] as usize
    }

    /// Gives the index of the node for a piece's throw.
    #[inline]
    pub fn root(&self, piece: Piece, throw: usize) -> usize {
        self.row(piece) * self.draws.throws.len() + throw
    }
}

/// Numbers the ways to stand, whether or not the game has them.
#[inline]
fn slot(piece: Piece, square_count: usize) -> usize {
    let standing = usize::from(piece.has_first_throw) + 2 * usize::from(piece.hold == Hold::Until);
    usize::from(piece.square) + square_count * (STANDINGS * usize::from(piece.lap) + standing)
}

fn throwing_pieces(rules: &Rules) -> Vec<Piece> {
    let free = || (0..rules.graph.count() as Square).map(Piece::free_on);
    let mut pieces = Vec::new();
    for lap in 0..rules.laps.unwrap_or(1) {
        pieces.extend(free().map(|piece| Piece { lap, ..piece }));
        let is_held = |piece: &Piece| rules.effect(piece.square).hold == Hold::Until;
        pieces.extend(free().filter(is_held).map(|piece| Piece { lap, hold: Hold::Until, ..piece }));
    }
    if rules.first_throw_matters() {
        pieces.extend(free().map(|piece| Piece { has_first_throw: true, ..piece }));
    }
    pieces
}
