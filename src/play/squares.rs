//! Which square leads to which.

use std::ops::Range;

use serde::Serialize;

/// A square's index in the graph. On the main track that is also its printed number. The squares of branches follow
/// the goal.
pub type Square = u16;

/// A way that leaves the main track after `from`, and whose last square leads to `to`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Branch {
    /// What findings and reports call it, if it has a name.
    pub name: Option<String>,
    pub from: Square,
    pub to: Square,
    /// The index of its first square. The others follow it.
    pub first: Square,
    /// How many squares it has: from 1 to 26.
    pub length: u16,
    pub take: Take,
}

impl Branch {
    pub fn squares(&self) -> Range<Square> {
        self.first..self.first + self.length
    }
}

/// Who takes a branch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Take {
    /// Whoever wants to.
    #[default]
    Choice,
    /// A forward leg that begins on the fork.
    Landing,
}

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

    /// Makes a track from square 0 to `last` with these branches, whose squares must follow `last` without a gap.
    pub fn branched(last: Square, branches: &[Branch]) -> Self {
        let mut next = Self::line(last).next;
        for branch in branches {
            debug_assert_eq!(usize::from(branch.first), next.len());
            next[usize::from(branch.from)].push(branch.first);
            next.extend(branch.squares().skip(1).chain([branch.to]).map(|square| vec![square]));
        }
        Self::new(next)
    }

    /// Makes a loop, on which `last` leads to the start field.
    pub fn ring(last: Square) -> Self {
        let mut ring = Self::line(last);
        ring.next[usize::from(last)].push(0);
        ring
    }

    /// Gives the square that a square's `move` leads to, or `None` if that is past the goal or before square 0. It
    /// follows the branch that it begins on, and takes no other. Forward, it goes on round a loop.
    pub fn moved(&self, from: Square, by: i16) -> Option<Square> {
        let step = |square| if by > 0 { self.next(square).first().copied() } else { self.previous(square) };
        (0..by.unsigned_abs()).try_fold(from, |square, _| step(square))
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
