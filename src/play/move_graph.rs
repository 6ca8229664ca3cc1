//! Where a single piece can get to. It is small whatever the number of players, and settles most proofs.

use std::collections::{BTreeSet, VecDeque};

use super::{Choices, Engine, Hold, Move, MoveKind, Occupied, Piece, Square};

/// The graph whose nodes are free pieces, and whose edges are their moves.
pub struct MoveGraph<'a> {
    pub engine: &'a Engine<'a>,
    /// Each way in which a piece can come to be free to throw, those that take the fewest throws first.
    pub free: Vec<Piece>,
    /// The squares on which a piece can be made to wait.
    pub waits: BTreeSet<Square>,
    /// For each node, its moves.
    moves: Vec<Vec<&'a Move>>,
    /// For each node, the last move of a shortest way there.
    reached_by: Vec<Option<&'a Move>>,
    /// For each square, the moves that end on it.
    arrivals: Vec<Vec<&'a Move>>,
    has_rivals: bool,
}

/// For each node of a [`MoveGraph`], the fewest throws to some target.
pub struct Distances(Vec<Option<u32>>);

impl<'a> MoveGraph<'a> {
    /// Follows every move from the start. Where there are rivals, a waiting piece is taken to be freed sooner or later.
    pub fn of(engine: &'a Engine<'a>, has_rivals: bool) -> Self {
        let (rules, pieces) = (engine.rules, &engine.table.pieces);
        let mut graph = Self {
            engine,
            free: vec![Piece::at_start(rules)],
            waits: BTreeSet::new(),
            moves: pieces.iter().map(|&piece| engine.moves_alone(piece, Choices::All)).collect(),
            reached_by: vec![None; pieces.len()],
            arrivals: vec![Vec::new(); rules.graph.count()],
            has_rivals,
        };
        // A rival can block a first throw or send its piece back, which leaves the piece on the start without one.
        if has_rivals && rules.occupied != Occupied::Share && rules.first_throw_matters() {
            graph.free.push(Piece::free_on(rules.start));
        }
        graph.search();
        graph
    }

    /// Searches breadth first from the pieces in `free`, and adds to it.
    fn search(&mut self) {
        let mut is_found = vec![false; self.node_count()];
        for &piece in &self.free {
            is_found[self.node(piece)] = true;
        }
        let mut next = 0;
        while let Some(&piece) = self.free.get(next) {
            next += 1;
            for made in self.finite_moves(piece).collect::<Vec<_>>() {
                self.arrivals[usize::from(made.to)].push(made);
                if made.hold == Hold::Wait {
                    self.waits.insert(made.to);
                }
                let after = Piece::free_on(made.to);
                let node = self.node(after);
                if made.to != self.engine.rules.goal && self.can_throw_after(made) && !is_found[node] {
                    is_found[node] = true;
                    self.reached_by[node] = Some(made);
                    self.free.push(after);
                }
            }
        }
    }

    pub fn node_count(&self) -> usize {
        self.moves.len()
    }

    /// Gives a piece's node. Pieces that move alike once they are free have the same one.
    pub fn node(&self, piece: Piece) -> usize {
        self.engine.table.row(piece)
    }

    /// Gives a piece's moves, in the order of their throws.
    pub fn moves(&self, piece: Piece) -> &[&'a Move] {
        &self.moves[self.node(piece)]
    }

    /// Gives those of a piece's moves that come to an end.
    pub fn finite_moves(&self, piece: Piece) -> impl Iterator<Item = &'a Move> {
        self.moves(piece).iter().copied().filter(|made| made.kind != MoveKind::Endless)
    }

    /// Gives every move that can be made in a game, those nearest to the start first.
    pub fn reachable_moves(&self) -> impl Iterator<Item = &'a Move> {
        self.free.iter().flat_map(|&piece| self.moves(piece)).copied()
    }

    /// Says whether the piece can ever throw from where a move ends. A rival who displaces it frees it somewhere else.
    fn can_throw_after(&self, made: &Move) -> bool {
        let rules = self.engine.rules;
        let is_freed_in_place =
            matches!(rules.occupied, Occupied::Share | Occupied::Stay) || rules.effect(made.to).freed_when_passed;
        made.hold != Hold::Wait || (self.has_rivals && is_freed_in_place)
    }

    /// Gives the fewest moves that lead from the start to a free piece.
    pub fn way_to(&self, piece: Piece) -> Vec<&'a Move> {
        let move_to = |piece: Piece| self.reached_by[self.node(piece)];
        let mut moves: Vec<_> = std::iter::successors(move_to(piece), |made| move_to(made.from)).collect();
        moves.reverse();
        moves
    }

    /// Counts the throws from each node to `target`. The last move must satisfy `may_be_last`, and each one before
    /// it `may_be_used`.
    pub fn distances(
        &self,
        target: Square,
        may_be_last: impl Fn(&Move) -> bool,
        may_be_used: impl Fn(&Move) -> bool,
    ) -> Distances {
        let mut distances = vec![None; self.node_count()];
        let mut pending = VecDeque::from([(target, 0)]);
        while let Some((square, distance)) = pending.pop_front() {
            for made in &self.arrivals[usize::from(square)] {
                let known = &mut distances[self.node(made.from)];
                if known.is_some() || !(if distance == 0 { may_be_last(made) } else { may_be_used(made) }) {
                    continue;
                }
                *known = Some(distance + 1);
                // No move leads to a piece that has not thrown yet.
                if !made.from.has_first_throw {
                    pending.push_back((made.from.square, distance + 1));
                }
            }
        }
        Distances(distances)
    }

    pub fn distance(&self, distances: &Distances, piece: Piece) -> Option<u32> {
        distances.0[self.node(piece)]
    }

    /// Gives the free pieces that no throws of their own bring to the goal, the nearest to the start first.
    pub fn trapped(&self) -> Vec<Piece> {
        let to_goal = self.distances(self.engine.rules.goal, |_| true, |made| self.can_throw_after(made));
        self.free.iter().copied().filter(|&piece| self.distance(&to_goal, piece).is_none()).collect()
    }
}
