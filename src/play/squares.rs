//! Which square leads to which.

/// A square's index in the graph. On the main track that is also its printed number.
pub type Square = u16;

/// The squares of a race and the ways between them. Pieces move by following these ways, never by arithmetic.
#[derive(Clone, Debug)]
pub struct SquareGraph {
    /// For each square, the squares that are one step forward. The main track comes first.
    next: Vec<Vec<Square>>,
    /// For each square, the square that is one step back.
    previous: Vec<Option<Square>>,
}

impl SquareGraph {
    /// Makes a graph from each square's list of next squares.
    ///
    /// Where two ways join, stepping back leads to the square with the lower index, which is on the main track.
    pub fn new(next: Vec<Vec<Square>>) -> Self {
        let mut previous = vec![None; next.len()];
        for (square, ways) in (0..).zip(&next) {
            for &way in ways {
                previous[usize::from(way)].get_or_insert(square);
            }
        }
        Self { next, previous }
    }

    /// Makes a track without forks, from square 0 to `last`.
    pub fn line(last: Square) -> Self {
        Self::new((0..=last).map(|square| if square < last { vec![square + 1] } else { Vec::new() }).collect())
    }

    pub fn count(&self) -> usize {
        self.next.len()
    }

    /// Gives the squares one step forward: none at the goal, and several at a fork.
    pub fn next(&self, square: Square) -> &[Square] {
        &self.next[usize::from(square)]
    }

    pub fn previous(&self, square: Square) -> Option<Square> {
        self.previous[usize::from(square)]
    }

    /// Says for each square whether going forward from `from` can lead there.
    pub fn ahead_of(&self, from: Square) -> Vec<bool> {
        let mut is_ahead = vec![false; self.count()];
        let mut pending = self.next(from).to_vec();
        while let Some(square) = pending.pop() {
            if !is_ahead[usize::from(square)] {
                is_ahead[usize::from(square)] = true;
                pending.extend(self.next(square));
            }
        }
        is_ahead
    }

    /// Makes the same graph with every way turned round.
    pub fn reversed(&self) -> Self {
        let mut next = vec![Vec::new(); self.count()];
        for (square, ways) in (0..).zip(&self.next) {
            for &way in ways {
                next[usize::from(way)].push(square);
            }
        }
        Self::new(next)
    }
}
