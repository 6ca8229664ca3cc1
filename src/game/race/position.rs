//! The move function, tabled, and whole positions in a form that is quick to store and compare.

use super::{Hold, Move, Outcome, Piece, Race, Square};
use crate::game::{Players, Throw};

const SEATS: usize = Players::MOST as usize;
/// A piece is its square in ten bits, and its hold in six.
const SQUARE_BITS: u32 = 10;

/// Where each throw takes a lone piece from each square.
pub struct Moves<'a> {
    pub race: &'a Race,
    pub throws: Vec<Throw>,
    table: Vec<Option<Move>>,
}

impl<'a> Moves<'a> {
    pub fn of(race: &'a Race) -> Self {
        let throws = race.throws();
        let table = Self::free_pieces(race)
            .flat_map(|piece| throws.iter().map(move |throw| race.travel(piece, throw, |_| {})))
            .collect();
        Self { race, throws, table }
    }

    /// In the order of their rows.
    pub fn free_pieces(race: &Race) -> impl Iterator<Item = Piece> + use<> {
        let (kinds, goal) = (1 + usize::from(race.new_piece().has_first_throw), race.goal);
        [false, true].into_iter().take(kinds).flat_map(move |has_first_throw| {
            (0..=goal).map(move |square| Piece { has_first_throw, ..Piece::free_on(square) })
        })
    }

    pub fn rows(&self) -> usize {
        self.table.len() / self.throws.len()
    }

    /// Pieces that move alike once they are free have the same row.
    pub fn row(&self, piece: Piece) -> usize {
        usize::from(piece.square) + usize::from(piece.has_first_throw) * self.race.effects.len()
    }

    /// By throw. `None` is a move that never ends.
    pub fn from(&self, piece: Piece) -> &[Option<Move>] {
        &self.table[self.row(piece) * self.throws.len()..][..self.throws.len()]
    }

    /// Only a game with an error has an endless move. It is taken for a lost turn.
    pub fn play(&self, pieces: &mut [Piece], mover: usize, throw: usize) -> Outcome {
        self.from(pieces[mover])[throw].map_or(Outcome::Cancelled, |made| self.race.settle(pieces, mover, made))
    }

    /// Tells `visit` of all that can happen next, and of the position that follows.
    pub fn branches(&self, position: Position, players: usize, mut visit: impl FnMut(Branch)) {
        let mut pieces = position.pieces();
        if pieces[0].sit_out() {
            let next = Position::of(&pieces[..players], 1);
            return visit(Branch { throw: None, ways: self.race.dice.ways(), outcome: Outcome::NextPlayer, next });
        }
        for (index, throw) in self.throws.iter().enumerate() {
            let mut copy = pieces;
            let after = &mut copy[..players];
            let outcome = self.play(after, 0, index);
            let next = Position::of(after, usize::from(outcome != Outcome::ThrowAgain));
            visit(Branch { throw: Some(index), ways: throw.ways, outcome, next });
        }
    }
}

pub struct Branch {
    /// `None` where the player sits the turn out.
    pub throw: Option<usize>,
    pub ways: u32,
    pub outcome: Outcome,
    pub next: Position,
}

/// Every piece, beginning with the one that is to move. Seats do not matter to the rules, so they are not kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position(u128);

impl Position {
    pub fn of(pieces: &[Piece], mover: usize) -> Self {
        const { assert!(Race::MOST_SQUARES < 1 << SQUARE_BITS && Race::MOST_MISSED_TURNS + 2 < 1 << (16 - SQUARE_BITS)) };
        let packed = |piece: &Piece| {
            let hold = match piece.hold {
                Hold::Free => u16::from(piece.has_first_throw),
                Hold::Wait => 2,
                Hold::Miss(turns) => 2 + u16::from(turns),
            };
            u128::from(hold << SQUARE_BITS | piece.square)
        };
        let (before, from_mover) = pieces.split_at(mover);
        Self(from_mover.iter().chain(before).rev().fold(0, |bits, piece| bits << 16 | packed(piece)))
    }

    pub fn first(race: &Race, players: usize) -> Self {
        Self::of(&[race.new_piece(); SEATS][..players], 0)
    }

    /// Those past the number of players mean nothing.
    pub fn pieces(self) -> [Piece; SEATS] {
        std::array::from_fn(|seat| {
            let bits = (self.0 >> (16 * seat)) as Square;
            let hold = match bits >> SQUARE_BITS {
                0 | 1 => Hold::Free,
                2 => Hold::Wait,
                code => Hold::Miss(code as u8 - 2),
            };
            Piece { square: bits % (1 << SQUARE_BITS), hold, has_first_throw: bits >> SQUARE_BITS == 1 }
        })
    }
}
