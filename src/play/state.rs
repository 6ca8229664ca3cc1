//! A game in progress.

use super::{Hold, Players, Rules, Square};

pub(super) const SEATS: usize = Players::MOST as usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece {
    pub square: Square,
    /// How many laps of a loop it has completed.
    pub lap: u8,
    pub hold: Hold,
    /// Whether its player has yet to throw. It is only ever true in a game where that matters.
    pub has_first_throw: bool,
}

impl Piece {
    /// Makes a piece as it is before the game begins.
    pub fn at_start(rules: &Rules) -> Self {
        Self { has_first_throw: rules.first_throw_matters(), ..Self::free_on(rules.start) }
    }

    /// Makes a piece that has thrown before, and that nothing holds.
    pub fn free_on(square: Square) -> Self {
        Self { square, lap: 0, hold: Hold::Free, has_first_throw: false }
    }

    pub fn freed(self) -> Self {
        Self { hold: Hold::Free, ..self }
    }

    /// Gives the piece as it will be when its player next throws.
    pub fn about_to_throw(self) -> Self {
        if self.hold.lets_throw() { self } else { self.freed() }
    }
}

/// Where every piece stands, and whose turn it is. It is small, so that a search can copy it freely.
#[derive(Clone, Copy, Debug)]
pub struct State {
    /// By seat. Only the first `players` of them are in the game.
    pub(super) pieces: [Piece; SEATS],
    pub(super) players: u8,
    pub(super) mover: u8,
    pub(super) phase: Phase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    /// The mover is about to throw, or to sit a turn out.
    BeforeThrow,
    /// The mover has thrown, and the move waits at this node of the table of moves.
    InMove(u32),
    /// The mover has won.
    Won,
}

impl State {
    /// Sets a game up for this many players.
    pub fn at_start(rules: &Rules, players: usize) -> Self {
        Self::of(&[Piece::at_start(rules); SEATS][..players])
    }

    /// Makes a state with these pieces, of which the first is to move.
    pub fn of(pieces: &[Piece]) -> Self {
        let mut seats = [Piece::free_on(0); SEATS];
        seats[..pieces.len()].copy_from_slice(pieces);
        Self { pieces: seats, players: pieces.len() as u8, mover: 0, phase: Phase::BeforeThrow }
    }

    /// Gives the pieces, by seat.
    #[inline]
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces[..self.players.into()]
    }

    /// Gives the seat whose turn it is, counted from 0.
    #[inline]
    pub fn mover(&self) -> usize {
        self.mover.into()
    }

    #[inline]
    pub fn moving_piece(&self) -> Piece {
        self.pieces[self.mover()]
    }

    /// Says whether a throw has been made whose move is not finished.
    #[inline]
    pub fn is_in_move(&self) -> bool {
        matches!(self.phase, Phase::InMove(_))
    }

    #[inline]
    pub fn is_won(&self) -> bool {
        self.phase == Phase::Won
    }
}
