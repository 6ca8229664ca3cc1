//! A state packed into one number, for searches that store millions of them.

use super::state::{Phase, SEATS};
use super::{Hold, Piece, Rules, State};

/// A piece takes 16 bits: ten for its square, and six for one of the codes below.
const PIECE_BITS: u32 = 16;
const SQUARE_BITS: u32 = 10;
const FREE: u16 = 0;
const FREE_BEFORE_FIRST_THROW: u16 = 1;
/// A piece with turns to miss has this code plus their number.
const WAITING: u16 = 2;

const _: () = assert!(Rules::MOST_SQUARES < 1 << SQUARE_BITS);
const _: () = assert!(WAITING as i64 + Rules::MOST_MISSED_TURNS < 1 << (PIECE_BITS - SQUARE_BITS));

/// Every piece between two throws, beginning with the one that is to move.
///
/// The rules treat all seats alike, so the mover's seat is not kept. That divides the number of positions by the
/// number of players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position(u128);

impl Position {
    #[inline]
    pub fn of(state: &State) -> Self {
        debug_assert!(!state.is_in_move());
        let (before_mover, from_mover) = state.pieces().split_at(state.mover());
        let mut bits = 0;
        for piece in from_mover.iter().chain(before_mover).rev() {
            bits = bits << PIECE_BITS | u128::from(pack(*piece));
        }
        Self(bits)
    }

    /// Unpacks it, with the mover in the first seat.
    #[inline]
    pub fn state(self, players: usize) -> State {
        let mut pieces = [Piece::free_on(0); SEATS];
        for (seat, piece) in (0..).zip(&mut pieces[..players]) {
            *piece = unpack((self.0 >> (PIECE_BITS * seat)) as u16);
        }
        State { pieces, players: players as u8, mover: 0, phase: Phase::BeforeThrow }
    }
}

#[inline]
fn pack(piece: Piece) -> u16 {
    let code = match piece.hold {
        Hold::Free if piece.has_first_throw => FREE_BEFORE_FIRST_THROW,
        Hold::Free => FREE,
        Hold::Wait | Hold::Until => WAITING,
        Hold::Miss(turns) => WAITING + u16::from(turns),
    };
    code << SQUARE_BITS | piece.square
}

#[inline]
fn unpack(bits: u16) -> Piece {
    let code = bits >> SQUARE_BITS;
    let hold = match code {
        FREE | FREE_BEFORE_FIRST_THROW => Hold::Free,
        WAITING => Hold::Wait,
        _ => Hold::Miss((code - WAITING) as u8),
    };
    Piece { square: bits % (1 << SQUARE_BITS), hold, has_first_throw: code == FREE_BEFORE_FIRST_THROW }
}
