//! All that one throw does to a piece that is alone on the board, as plain data.

use super::{Hold, Occupied, Piece, Square};

/// All that one throw does to the piece, from leaving its square to coming to rest.
#[derive(Clone, Debug)]
pub struct Move {
    /// A small number that no other move of the same engine has.
    pub id: u32,
    pub kind: MoveKind,
    pub from: Piece,
    pub to: Square,
    /// How many laps the piece has completed afterwards.
    pub lap: u8,
    /// Whether it brings the piece home: to the goal, or round its last lap.
    pub wins: bool,
    /// How the piece is held afterwards.
    pub hold: Hold,
    /// Whether an effect or `again_on` gives another throw.
    pub throw_again: bool,
    /// Whether it lands on a square that frees whoever is held there.
    pub frees_occupant: bool,
    /// What happens if another piece stands where it ends.
    pub occupied: Occupied,
    /// What to pass to [`Engine::step`](super::Engine::step) to make it: the throw, and then each choice, card and answer.
    pub picks: Box<[usize]>,
    pub legs: Box<[Leg]>,
    /// What else happens on the way, in order.
    pub notes: Box<[Note]>,
}

impl Move {
    /// Gives the index of its throw among the engine's throws.
    pub fn throw(&self) -> usize {
        self.picks[0]
    }

    /// Gives the piece as it is afterwards, if no rival blocks it.
    #[inline]
    pub fn after(&self) -> Piece {
        Piece { square: self.to, lap: self.lap, hold: self.hold, has_first_throw: false }
    }

    /// Says whether a rival on its last square would cancel it.
    #[inline]
    pub fn can_be_blocked(&self) -> bool {
        self.occupied == Occupied::Stay && !self.frees_occupant
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveKind {
    Ordinary,
    /// The throw moves nothing: it is a 0, or a card that does nothing or only holds. There are no legs.
    Still,
    /// The throw is not one that `until` or `start_on` asks for. There are no legs.
    Spent,
    /// An exact finish leaves the piece where it was.
    Unmade,
    /// A wrong answer puts the piece back where it was. The legs lead to the question.
    TakenBack,
    /// The piece would go round in a circle for ever. Its legs end where the circle closes.
    Endless,
}

impl MoveKind {
    /// Says whether the throw counts, so that it can move counters and earn another.
    #[inline]
    pub fn is_made(self) -> bool {
        matches!(self, Self::Ordinary | Self::Still)
    }
}

/// One stretch of a move, and the square on which that stretch ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leg {
    pub kind: LegKind,
    pub to: Square,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LegKind {
    /// Straight there, by the opening with this index.
    Opening(u16),
    /// By a number, or to a colour.
    Forward,
    Backward,
    /// Forward to the goal, and back by what is left of the throw.
    Bounce,
    /// The throw would pass the goal, so the piece stays.
    TooFar,
    /// Sent to a square that then sets off nothing: by a square, an event card or an answer, or by a throw that names it.
    Jump,
}

impl LegKind {
    /// Says whether such a leg sets off the square where it ends.
    pub fn lands(self) -> bool {
        matches!(self, Self::Forward | Self::Backward | Self::Bounce)
    }
}

/// Something that happens in a move, beside its legs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Note {
    /// How many legs have ended by then. So it is also the index of the leg that is under way, or that comes next.
    pub leg: usize,
    pub what: Incident,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Incident {
    /// The piece goes forward from the fork of the branch with this index.
    Fork {
        branch: usize,
        is_taken: bool,
        is_chosen: bool,
    },
    /// A `stop` square cuts the leg short.
    Stopped,
    /// The piece completes a lap.
    Lap,
    /// The player draws this event card, or one that acts alike. Both are indices.
    Drew {
        deck: usize,
        card: usize,
    },
    Answered {
        is_right: bool,
    },
    Gain(u16),
    /// The player owes so many counters, and pays what they have of that.
    Pay(u16),
}
