//! The graph of one piece's moves.

use std::collections::{BTreeSet, VecDeque};

use super::{Hold, Move, Moves, Occupied, Piece, Square};

pub struct Graph<'a> {
    pub moves: &'a Moves<'a>,
    /// Each piece that can be free to throw, those that take fewest throws first.
    pub free: Vec<Piece>,
    /// The squares on which a piece can be made to wait.
    pub waits: BTreeSet<Square>,
    /// By row, the piece and the throw that first lead to it.
    origins: Vec<Option<(Piece, usize)>>,
    /// By square, the moves that end on it.
    arrivals: Vec<Vec<(Piece, Move)>>,
    has_rivals: bool,
}

/// By row, the fewest throws to somewhere.
pub struct Distances(Vec<Option<u32>>);

impl<'a> Graph<'a> {
    /// Where there are rivals, a waiting piece is taken to be freed sooner or later.
    pub fn of(moves: &'a Moves<'a>, has_rivals: bool) -> Self {
        let race = moves.race;
        let mut graph = Self {
            moves,
            free: vec![race.new_piece()],
            waits: BTreeSet::new(),
            origins: vec![None; moves.rows()],
            arrivals: vec![Vec::new(); race.effects.len()],
            has_rivals,
        };
        // A rival can block a first throw, or send its piece back.
        if has_rivals && race.occupied != Occupied::Share && race.new_piece().has_first_throw {
            graph.free.push(Piece::free_on(race.start));
        }
        let mut is_met = vec![false; moves.rows()];
        graph.free.iter().for_each(|&piece| is_met[moves.row(piece)] = true);
        let mut next = 0;
        while let Some(&piece) = graph.free.get(next) {
            next += 1;
            for (throw, made) in
                moves.from(piece).iter().enumerate().filter_map(|(throw, made)| Some((throw, (*made)?)))
            {
                graph.arrivals[usize::from(made.to)].push((piece, made));
                graph.waits.extend((made.hold == Hold::Wait).then_some(made.to));
                let after = Piece::free_on(made.to);
                if made.to != race.goal
                    && graph.goes_on_from(&made)
                    && !std::mem::replace(&mut is_met[moves.row(after)], true)
                {
                    graph.origins[moves.row(after)] = Some((piece, throw));
                    graph.free.push(after);
                }
            }
        }
        graph
    }

    /// Whether the piece can throw again from where the move ends. A rival who displaces it frees it somewhere else.
    pub fn goes_on_from(&self, made: &Move) -> bool {
        let race = self.moves.race;
        let stays = matches!(race.occupied, Occupied::Share | Occupied::Stay) || race.effect(made.to).freed_when_passed;
        made.hold != Hold::Wait || (self.has_rivals && stays)
    }

    /// The fewest throws that lead from the start to a free piece.
    pub fn throws_to(&self, piece: Piece) -> Vec<usize> {
        let origin = |piece: Piece| self.origins[self.moves.row(piece)];
        let mut throws: Vec<_> =
            std::iter::successors(origin(piece), |(before, _)| origin(*before)).map(|(_, throw)| throw).collect();
        throws.reverse();
        throws
    }

    /// To a move that ends on `target` and `is_last`, by way of those that are `usable`.
    pub fn distances(
        &self,
        target: Square,
        is_last: impl Fn(&Move) -> bool,
        usable: impl Fn(&Move) -> bool,
    ) -> Distances {
        let mut distances = vec![None; self.moves.rows()];
        let mut pending = VecDeque::from([(target, 0)]);
        while let Some((square, distance)) = pending.pop_front() {
            for (piece, made) in &self.arrivals[usize::from(square)] {
                let known = &mut distances[self.moves.row(*piece)];
                if known.is_none() && if distance == 0 { is_last(made) } else { usable(made) } {
                    *known = Some(distance + 1);
                    pending.extend((!piece.has_first_throw).then_some((piece.square, distance + 1)));
                }
            }
        }
        Distances(distances)
    }

    pub fn distance(&self, distances: &Distances, piece: Piece) -> Option<u32> {
        distances.0[self.moves.row(piece)]
    }

    /// The free pieces that no throws of their own bring to the goal, the nearest to the start first.
    pub fn trapped(&self) -> Vec<Piece> {
        let to_goal = self.distances(self.moves.race.goal, |_| true, |made| self.goes_on_from(made));
        self.free.iter().copied().filter(|&piece| self.distance(&to_goal, piece).is_none()).collect()
    }
}
