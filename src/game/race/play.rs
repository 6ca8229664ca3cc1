//! The one move function. `docs/play.md` says the same in words.

use super::{Finish, Occupied, Race, Repeat, Square, When};
use crate::game::Throw;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Hold {
    #[default]
    Free,
    /// Has this many turns still to miss, at least one.
    Miss(u8),
    /// Stays until it is freed.
    Wait,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece {
    pub square: Square,
    pub hold: Hold,
    /// Has not thrown yet, in a game where that matters.
    pub has_first_throw: bool,
}

impl Piece {
    pub fn free_on(square: Square) -> Self {
        Self { square, hold: Hold::Free, has_first_throw: false }
    }

    /// Spends the turn of a held piece. `false` means that the piece is free to throw.
    pub fn sit_out(&mut self) -> bool {
        match self.hold {
            Hold::Free => return false,
            Hold::Miss(turns @ 2..) => self.hold = Hold::Miss(turns - 1),
            Hold::Miss(_) => self.hold = Hold::Free,
            Hold::Wait => {}
        }
        true
    }
}

/// Where a throw takes a piece, were it alone on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    pub to: Square,
    pub hold: Hold,
    pub throw_again: bool,
    /// It landed on a square that frees whoever is held there.
    pub replaces: bool,
    /// An exact finish left the whole throw unmade.
    pub is_unmade: bool,
}

/// One leg of a move, and the square on which that leg ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub leg: Leg,
    pub to: Square,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leg {
    /// By the opening with this index.
    Opening(usize),
    Forward,
    Backward,
    /// Forward to the goal, and the surplus back.
    Bounce,
    /// It would have passed the goal, so the piece stays.
    Unmade,
    /// By `go` or `move`.
    Jump,
}

/// How a throw leaves the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won,
    ThrowAgain,
    NextPlayer,
    /// No piece moved, and the turn is spent.
    Cancelled,
}

impl Race {
    /// A piece before the game begins.
    pub fn new_piece(&self) -> Piece {
        let has_first_throw = self.openings.iter().any(|opening| opening.when == When::FirstThrow);
        Piece { square: self.start, hold: Hold::Free, has_first_throw }
    }

    /// Follows one throw of a free piece, telling `trace` of each leg. `None` is a move that never ends.
    pub fn travel(&self, piece: Piece, throw: &Throw, mut trace: impl FnMut(Step)) -> Option<Move> {
        let rest_on = |to| Move { to, hold: Hold::Free, throw_again: false, replaces: false, is_unmade: false };
        let applies = |when| match when {
            When::AtStart => piece.square == self.start,
            When::FirstThrow => piece.has_first_throw,
            When::Always => true,
        };
        if let Some(index) = self.openings.iter().position(|opening| applies(opening.when) && opening.matches(throw)) {
            let to = self.openings[index].to;
            trace(Step { leg: Leg::Opening(index), to });
            return Some(rest_on(to));
        }

        let (mut square, mut forward) = (piece.square, true);
        let mut met = Met::default();
        loop {
            let step = self.leg(square, throw.total(), forward);
            trace(step);
            if step.leg == Leg::Unmade {
                return Some(Move { is_unmade: square == piece.square, ..rest_on(square) });
            }
            square = step.to;
            forward = step.leg == Leg::Forward;
            let effect = self.effect(square);
            if let Some(repeat) = effect.repeat {
                if !met.insert(square, forward) {
                    return None;
                }
                forward = repeat == Repeat::Forward || (repeat == Repeat::Onward && forward);
                continue;
            }
            let to = effect.jump.map_or(square, |jump| jump.to);
            if effect.jump.is_some() {
                trace(Step { leg: Leg::Jump, to });
            }
            return Some(Move {
                hold: effect.hold,
                throw_again: effect.throw_again,
                replaces: effect.freed_when_replaced,
                ..rest_on(to)
            });
        }
    }

    fn leg(&self, from: Square, total: u16, forward: bool) -> Step {
        let back = |from: Square, by: u16| from.saturating_sub(by).max(self.start);
        let (leg, to) = match (forward, (from + total).saturating_sub(self.goal), self.finish) {
            (false, ..) => (Leg::Backward, back(from, total)),
            (true, 0, _) => (Leg::Forward, from + total),
            (true, surplus, Finish::Bounce) => (Leg::Bounce, back(self.goal, surplus)),
            (true, _, Finish::Exact) => (Leg::Unmade, from),
            (true, _, Finish::Reach) => (Leg::Forward, self.goal),
        };
        Step { leg, to }
    }

    /// Makes a move among the other pieces: blocking, displacing, replacing and passing.
    pub fn settle(&self, pieces: &mut [Piece], mover: usize, travelled: Move) -> Outcome {
        let (from, to) = (pieces[mover].square, travelled.to);
        pieces[mover].has_first_throw = false;
        if travelled.is_unmade {
            return Outcome::Cancelled;
        }
        if to == self.goal {
            pieces[mover].square = to;
            return Outcome::Won;
        }
        let occupied = if to == self.start && self.start_shared { Occupied::Share } else { self.occupied };
        let is_taken = || pieces.iter().enumerate().any(|(index, piece)| index != mover && piece.square == to);
        if occupied == Occupied::Stay && !travelled.replaces && is_taken() {
            return Outcome::Cancelled;
        }
        for piece in pieces.iter_mut() {
            if piece.square == to {
                match occupied {
                    Occupied::Swap => (piece.square, piece.hold) = (from, Hold::Free),
                    Occupied::SendHome => (piece.square, piece.hold) = (self.start, Hold::Free),
                    Occupied::Share | Occupied::Stay if travelled.replaces => piece.hold = Hold::Free,
                    Occupied::Share | Occupied::Stay => {}
                }
            } else if from < piece.square && piece.square < to && self.effect(piece.square).freed_when_passed {
                piece.hold = Hold::Free;
            }
        }
        (pieces[mover].square, pieces[mover].hold) = (to, travelled.hold);
        if travelled.throw_again { Outcome::ThrowAgain } else { Outcome::NextPlayer }
    }
}

/// The squares that one move has met, each with the direction it came in.
struct Met([u64; 32]);

impl Default for Met {
    fn default() -> Self {
        const { assert!(2 * (Race::MOST_SQUARES + 1) <= 32 * 64) };
        Self([0; 32])
    }
}

impl Met {
    fn insert(&mut self, square: Square, forward: bool) -> bool {
        let bit = usize::from(square) * 2 + usize::from(forward);
        let was_new = self.0[bit / 64] & (1 << (bit % 64)) == 0;
        self.0[bit / 64] |= 1 << (bit % 64);
        was_new
    }
}
