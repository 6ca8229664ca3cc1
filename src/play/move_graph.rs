//! Where a single piece can get to. It is small whatever the number of players, and settles most proofs.

use std::collections::{BTreeSet, VecDeque};

use super::{Choices, Engine, Hold, Move, MoveKind, Occupied, Piece, Square};

/// The graph whose nodes are pieces that may throw, and whose edges are their moves.
pub struct MoveGraph<'a> {
    pub engine: &'a Engine<'a>,
    /// Each way in which a piece can stand when it throws: free, or held until some throw. Those that take the fewest
    /// throws come first, and those that only a rival can bring about come last.
    pub throwers: Vec<Piece>,
    /// The squares on which a piece can be made to wait.
    pub waits: BTreeSet<Square>,
    /// For each node, its moves.
    moves: Vec<Vec<&'a Move>>,
    /// For each node, whether it is among `throwers`.
    is_found: Vec<bool>,
    /// For each node, the last move of a shortest way there.
    reached_by: Vec<Option<&'a Move>>,
    /// For each node, the moves after which the piece can come to throw from there.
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
            throwers: Vec::new(),
            waits: BTreeSet::new(),
            moves: pieces.iter().map(|&piece| engine.moves_alone(piece, Choices::All)).collect(),
            is_found: vec![false; pieces.len()],
            reached_by: vec![None; pieces.len()],
            arrivals: vec![Vec::new(); pieces.len()],
            has_rivals,
        };
        graph.add(Piece::at_start(rules), None);
        // A rival can block a first throw or send its piece back, which leaves the piece on the start without one.
        if has_rivals && rules.occupied != Occupied::Share {
            graph.add(Piece::free_on(rules.start), None);
        }
        graph.search();
        graph
    }

    /// Searches breadth first from the pieces in `throwers`, and adds to it.
    fn search(&mut self) {
        let (mut followed, mut disturbed) = (0, 0);
        while disturbed < self.throwers.len() {
            while let Some(&piece) = self.throwers.get(followed) {
                followed += 1;
                for made in self.finite_moves(piece).collect::<Vec<_>>() {
                    self.follow(made);
                }
            }
            if self.has_rivals {
                self.add_doings_of_rivals(self.throwers[disturbed]);
            }
            disturbed += 1;
        }
    }

    fn follow(&mut self, made: &'a Move) {
        if made.wins {
            return;
        }
        if made.hold == Hold::Wait {
            self.waits.insert(made.to);
        }
        let after = made.after();
        if made.hold != Hold::Wait || self.can_be_freed(after) {
            let node = self.node(after);
            self.arrivals[node].push(made);
            self.add(after.about_to_throw(), Some(made));
        }
        if made.hold == Hold::Until && self.can_be_freed(after) {
            let node = self.node(after.freed());
            self.arrivals[node].push(made);
        }
    }

    /// Adds the ways to stand that rivals can make of this one, and that no move of a piece's own need lead to.
    fn add_doings_of_rivals(&mut self, piece: Piece) {
        let rules = self.engine.rules;
        // A swap leaves the other piece free on the square that the mover has left.
        if piece.hold == Hold::Until && (self.can_be_freed(piece) || rules.occupied == Occupied::Swap) {
            self.add(piece.freed(), self.reached_by[self.node(piece)]);
        }
        if rules.occupied == Occupied::SendHome {
            self.add(Piece { lap: piece.lap, ..Piece::free_on(rules.start) }, None);
        }
        // A piece that is swapped off the start before it has thrown can use an opening that `start_on` denies it there.
        let is_swapped_off_start = rules.occupied == Occupied::Swap && !rules.start_shared;
        if is_swapped_off_start && rules.first_throw_matters() && !rules.start_on.is_empty() {
            self.add(Piece { has_first_throw: true, ..piece.freed() }, self.reached_by[self.node(piece)]);
        }
    }

    fn add(&mut self, piece: Piece, reached_by: Option<&'a Move>) {
        let node = self.node(piece);
        if !std::mem::replace(&mut self.is_found[node], true) {
            self.reached_by[node] = reached_by;
            self.throwers.push(piece);
        }
    }

    /// Says whether a rival can end a piece's hold and leave it where it is. One who displaces it frees it elsewhere.
    fn can_be_freed(&self, piece: Piece) -> bool {
        let rules = self.engine.rules;
        let effect = rules.effect(piece.square);
        let is_left_in_place =
            matches!(rules.occupied, Occupied::Share | Occupied::Stay) || rules.has_room_for_all(piece.square);
        // The throw that it is held for frees it even if a rival blocks the move.
        let can_be_blocked = piece.hold == Hold::Until && rules.occupied == Occupied::Stay;
        self.has_rivals
            && (effect.freed_when_passed || (effect.freed_when_replaced && is_left_in_place) || can_be_blocked)
    }

    pub fn node_count(&self) -> usize {
        self.moves.len()
    }

    /// Gives a piece's node. Pieces that move alike once they may throw have the same one.
    pub fn node(&self, piece: Piece) -> usize {
        self.engine.table.row(piece)
    }

    /// Gives every node's piece, also those that no game reaches.
    pub fn all_pieces(&self) -> &'a [Piece] {
        &self.engine.table.pieces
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
        self.throwers.iter().flat_map(|&piece| self.moves(piece)).copied()
    }

    /// Gives the fewest moves that lead from the start to one of `throwers`.
    pub fn way_to(&self, piece: Piece) -> Vec<&'a Move> {
        let move_to = |piece: Piece| self.reached_by[self.node(piece)];
        let mut moves: Vec<_> = std::iter::successors(move_to(piece), |made| move_to(made.from)).collect();
        moves.reverse();
        moves
    }

    /// Counts the throws from each node to a move that satisfies `is_last`. Each move before it must satisfy `may_be_used`.
    pub fn distances(&self, is_last: impl Fn(&Move) -> bool, may_be_used: impl Fn(&Move) -> bool) -> Distances {
        let mut distances = vec![None; self.node_count()];
        let has_last_move = |piece: &&Piece| self.finite_moves(**piece).any(&is_last);
        let mut pending: VecDeque<_> =
            self.throwers.iter().filter(has_last_move).map(|&piece| (self.node(piece), 1)).collect();
        for &(node, distance) in &pending {
            distances[node] = Some(distance);
        }
        while let Some((node, distance)) = pending.pop_front() {
            for made in &self.arrivals[node] {
                let from = self.node(made.from);
                if distances[from].is_none() && may_be_used(made) {
                    distances[from] = Some(distance + 1);
                    pending.push_back((from, distance + 1));
                }
            }
        }
        Distances(distances)
    }

    pub fn distance(&self, distances: &Distances, piece: Piece) -> Option<u32> {
        distances.0[self.node(piece)]
    }

    /// Gives the pieces that no throws of their own bring home, the nearest to the start first.
    pub fn trapped(&self) -> Vec<Piece> {
        let to_goal = self.distances(|made| made.wins, |_| true);
        self.throwers.iter().copied().filter(|&piece| self.distance(&to_goal, piece).is_none()).collect()
    }
}
