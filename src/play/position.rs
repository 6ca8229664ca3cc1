//! A state packed into three numbers, for searches that store millions of them.

use std::hash::{Hash, Hasher};

use super::state::{Phase, SEATS};
use super::{Hold, Piece, Rules, State};

/// A piece takes 21 bits: from the lowest, those for its square, its lap, and one of the codes below.
const SQUARE_BITS: u32 = 11;
const LAP_BITS: u32 = 4;
const CODE_BITS: u32 = 6;
const PIECE_BITS: u32 = SQUARE_BITS + LAP_BITS + CODE_BITS;
const PIECES_IN_A_WORD: usize = (u64::BITS / PIECE_BITS) as usize;
const FREE: u64 = 0;
const FREE_BEFORE_FIRST_THROW: u64 = 1;
const HELD_UNTIL: u64 = 2;
/// A piece with turns to miss has this code plus their number.
const WAITING: u64 = 3;

// Half of the numbers are left for the squares of branches.
const _: () = assert!(Rules::MOST_SQUARES < 1 << (SQUARE_BITS - 1));
const _: () = assert!(Rules::MOST_LAPS < 1 << LAP_BITS);
const _: () = assert!(WAITING as i64 + Rules::MOST_MISSED_TURNS < 1 << CODE_BITS);

/// Every piece between two throws, beginning with the one that is to move.
///
/// The rules treat all seats alike, so the mover's seat is not kept. That divides the number of positions by the
/// number of players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position([u64; SEATS.div_ceil(PIECES_IN_A_WORD)]);

impl Position {
    #[inline]
    pub fn of(state: &State) -> Self {
        debug_assert!(!state.is_in_move());
        let (pieces, mut seat) = (state.pieces(), state.mover());
        let mut words = [0; _];
        for &(word, shift) in &PLACES[..pieces.len()] {
            words[word] |= pack(pieces[seat]) << shift;
            seat = if seat + 1 == pieces.len() { 0 } else { seat + 1 };
        }
        Self(words)
    }

    /// Unpacks it, with the mover in the first seat.
    #[inline]
    pub fn state(self, players: usize) -> State {
        let mut pieces = [Piece::free_on(0); SEATS];
        for (piece, (word, shift)) in pieces[..players].iter_mut().zip(PLACES) {
            *piece = unpack(self.0[word] >> shift);
        }
        State { pieces, players: players as u8, mover: 0, phase: Phase::BeforeThrow }
    }
}

/// It is hashed as one number, which is much quicker than as a list.
impl Hash for Position {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let [first, second, third] = self.0;
        hasher.write_u128(u128::from(second ^ third.rotate_left(PIECE_BITS / 2)) << u64::BITS | u128::from(first));
    }
}

/// For each piece, its word and its lowest bit there.
const PLACES: [(usize, u32); SEATS] = {
    let (mut places, mut index) = ([(0, 0); SEATS], 0);
    while index < SEATS {
        places[index] = (index / PIECES_IN_A_WORD, (index % PIECES_IN_A_WORD) as u32 * PIECE_BITS);
        index += 1;
    }
    places
};

#[inline]
fn pack(piece: Piece) -> u64 {
    let code = match piece.hold {
        Hold::Free if piece.has_first_throw => FREE_BEFORE_FIRST_THROW,
        Hold::Free => FREE,
        Hold::Until => HELD_UNTIL,
        Hold::Wait => WAITING,
        Hold::Miss(turns) => WAITING + u64::from(turns),
    };
    (code << LAP_BITS | u64::from(piece.lap)) << SQUARE_BITS | u64::from(piece.square)
}

/// Unpacks the piece in the lowest bits.
#[inline]
fn unpack(bits: u64) -> Piece {
    let code = (bits >> (SQUARE_BITS + LAP_BITS)) % (1 << CODE_BITS);
    let hold = match code {
        FREE | FREE_BEFORE_FIRST_THROW => Hold::Free,
        HELD_UNTIL => Hold::Until,
        WAITING => Hold::Wait,
        _ => Hold::Miss((code - WAITING) as u8),
    };
    Piece {
        square: (bits % (1 << SQUARE_BITS)) as u16,
        lap: ((bits >> SQUARE_BITS) % (1 << LAP_BITS)) as u8,
        hold,
        has_first_throw: code == FREE_BEFORE_FIRST_THROW,
    }
}
