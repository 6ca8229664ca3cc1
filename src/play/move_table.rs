//! Every move that a lone piece can make, worked out once so that a step only has to look it up.

use std::collections::{BTreeMap, VecDeque};

use super::travel::{Question, travel};
use super::{Move, Piece, Rules, Square, Throw, When};

/// What follows a throw or an answer.
pub(super) enum Node {
    Move(Move),
    Open(OpenQuestion),
}

pub(super) struct OpenQuestion {
    pub question: Question,
    /// The nodes for the answers stand one after another, from this index on.
    pub first_answer: usize,
}

/// A small tree for each piece and throw, whose forks are questions and whose leaves are moves.
pub(super) struct MoveTable {
    /// The throws that differ in play, by rising total.
    pub throws: Vec<Throw>,
    /// The roots come first: a row for each of `pieces`, with a node for each throw.
    pub nodes: Vec<Node>,
    /// Each way in which a free piece can stand: on any square, and before or after its first throw.
    pub pieces: Vec<Piece>,
    square_count: usize,
}

impl MoveTable {
    pub fn of(rules: &Rules) -> Self {
        let throws = distinct_throws(rules);
        let square_count = rules.graph.count();
        let mut pieces: Vec<Piece> = (0..square_count as Square).map(Piece::free_on).collect();
        if rules.first_throw_matters() {
            pieces.extend(
                (0..square_count as Square).map(|square| Piece { has_first_throw: true, ..Piece::free_on(square) }),
            );
        }
        // The nodes still to be made, in order: each is a piece, and the picks that lead to the node.
        let mut queue: VecDeque<(Piece, Vec<usize>)> =
            pieces.iter().flat_map(|&piece| (0..throws.len()).map(move |throw| (piece, vec![throw]))).collect();
        let mut nodes = Vec::with_capacity(queue.len());
        while let Some((piece, picks)) = queue.pop_front() {
            let id = nodes.len();
            match travel(rules, piece, &throws, &picks, id as u32) {
                Ok(made) => nodes.push(Node::Move(made)),
                Err(question) => {
                    let first_answer = id + 1 + queue.len();
                    let Question::Fork(squares) = &question;
                    queue.extend((0..squares.len()).map(|answer| (piece, [&picks[..], &[answer]].concat())));
                    nodes.push(Node::Open(OpenQuestion { question, first_answer }));
                }
            }
        }
        Self { throws, nodes, pieces, square_count }
    }

    /// Gives a piece's row. Pieces that move alike once they are free have the same one.
    #[inline]
    pub fn row(&self, piece: Piece) -> usize {
        usize::from(piece.square) + if piece.has_first_throw { self.square_count } else { 0 }
    }

    /// Gives the index of the node for a piece's throw.
    #[inline]
    pub fn root(&self, piece: Piece, throw: usize) -> usize {
        self.row(piece) * self.throws.len() + throw
    }
}

/// Gives a key that is the same for throws that play alike. They must have the same total, and set off the same
/// [`Opening`](super::Opening)s.
pub(super) fn throw_class(rules: &Rules, throw: &Throw) -> (u16, [Option<usize>; 3]) {
    let first_match = |when| rules.openings.iter().position(|opening| opening.when == when && opening.matches(throw));
    (throw.total(), [When::AtStart, When::FirstThrow, When::Always].map(first_match))
}

/// Gives one throw of each class, with the ways of the whole class.
fn distinct_throws(rules: &Rules) -> Vec<Throw> {
    let mut classes = BTreeMap::new();
    for throw in rules.dice.throws() {
        classes
            .entry(throw_class(rules, &throw))
            .and_modify(|first: &mut Throw| first.ways += throw.ways)
            .or_insert(throw);
    }
    classes.into_values().collect()
}
