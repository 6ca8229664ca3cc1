//! The step function: the only code that changes a game in progress.

use super::move_table::{MoveTable, Node, OpenQuestion, throw_class};
use super::state::Phase;
use super::travel::Question;
use super::weights::Weights;
use super::{Hold, Move, MoveKind, Occupied, Rules, Square, State, Throw};

/// What a game is waiting for.
#[derive(Clone, Copy, Debug)]
pub enum Next<'a> {
    /// One of these outcomes comes up by chance. A turn that is sat out has a single, certain one.
    Chance(&'a Weights),
    /// The player chooses which of these squares to step onto. The first is on the main track.
    Choice(&'a [Square]),
    /// The game is over.
    End { winner: usize },
}

/// Something that happened in a step. The mover is whoever was to move when the step began.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// The mover is held, and does not throw.
    SatOut,
    Moved(&'a Move),
    /// The move is not made: it goes past the goal, ends on a taken square, or never ends.
    Cancelled(&'a Move),
    /// The mover's piece has sent this seat's piece somewhere else.
    #[cfg_attr(not(test), expect(dead_code, reason = "proofs and odds need only the state afterwards"))]
    Displaced {
        seat: usize,
    },
    /// The mover's piece has ended this seat's hold.
    #[cfg_attr(not(test), expect(dead_code, reason = "proofs and odds need only the state afterwards"))]
    Freed {
        seat: usize,
    },
    /// It is now the next player's turn.
    TurnEnded,
}

/// Plays one set of rules.
pub struct Engine<'a> {
    pub rules: &'a Rules,
    pub(super) table: MoveTable,
    throw_weights: Weights,
    certain: Weights,
    /// For each square that frees a piece when another passes it, the moves that do so.
    passing: Vec<Option<Passing>>,
}

/// A move passes a square if it begins behind it and ends ahead of it. Both lists are by square.
struct Passing {
    is_behind: Vec<bool>,
    is_ahead: Vec<bool>,
}

impl<'a> Engine<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let table = MoveTable::of(rules);
        let weights: Vec<u32> = table.throws.iter().map(|throw| throw.ways).collect();
        let backward = rules.graph.reversed();
        let mut passing = Vec::new();
        for (square, effect) in (0..).zip(&rules.effects) {
            passing.push(
                effect
                    .freed_when_passed
                    .then(|| Passing { is_behind: backward.ahead_of(square), is_ahead: rules.graph.ahead_of(square) }),
            );
        }
        Self { rules, table, throw_weights: Weights::new(&weights), certain: Weights::new(&[1]), passing }
    }

    /// Gives the outcomes of a throw, by rising total. Each stands for all the throws that play alike.
    pub fn throws(&self) -> &[Throw] {
        &self.table.throws
    }

    /// Finds the outcome that stands for a throw of the game's dice.
    pub fn outcome_of(&self, throw: &Throw) -> Option<usize> {
        let class = throw_class(self.rules, throw);
        self.throws().binary_search_by_key(&class, |known| throw_class(self.rules, known)).ok()
    }

    /// Gives a number that every [`Move::id`] is below.
    pub fn move_ids(&self) -> usize {
        self.table.nodes.len()
    }

    /// Gives every move that a piece can make from anywhere.
    pub fn moves(&self) -> impl Iterator<Item = &Move> {
        self.table.nodes.iter().filter_map(|node| if let Node::Move(made) = node { Some(made) } else { None })
    }

    /// Says what a game is waiting for.
    #[inline]
    pub fn next(&self, state: &State) -> Next<'_> {
        match state.phase {
            Phase::BeforeThrow if state.moving_piece().hold == Hold::Free => Next::Chance(&self.throw_weights),
            Phase::BeforeThrow => Next::Chance(&self.certain),
            Phase::InMove(node) => match &self.open_question(node).question {
                Question::Fork(squares) => Next::Choice(squares),
            },
            Phase::Won => Next::End { winner: state.mover() },
        }
    }

    /// Plays the outcome or the option with the index `pick`, tells `report` what happens, and says what the game is
    /// waiting for now. A game that is over stays as it is.
    #[inline]
    pub fn step<'s>(&'s self, state: &mut State, pick: usize, mut report: impl FnMut(Event<'s>)) -> Next<'s> {
        let node = match state.phase {
            Phase::BeforeThrow if state.moving_piece().hold == Hold::Free => {
                self.table.root(state.moving_piece(), pick)
            }
            Phase::BeforeThrow => {
                sit_out(state, &mut report);
                return self.next(state);
            }
            Phase::InMove(node) => self.open_question(node).first_answer + pick,
            Phase::Won => return self.next(state),
        };
        match &self.table.nodes[node] {
            Node::Move(made) => self.make(made, state, &mut report),
            Node::Open(_) => state.phase = Phase::InMove(node as u32),
        }
        self.next(state)
    }

    /// Gives the question that a move waits at.
    fn open_question(&self, node: u32) -> &OpenQuestion {
        match &self.table.nodes[node as usize] {
            Node::Open(question) => question,
            Node::Move(_) => unreachable!("a move only ever waits at a question"),
        }
    }

    /// Makes a move from the table, unless another piece blocks it, and applies what it does to the other pieces.
    #[inline]
    fn make<'s>(&self, made: &'s Move, state: &mut State, report: &mut impl FnMut(Event<'s>)) {
        let mover = state.mover();
        state.phase = Phase::BeforeThrow;
        state.pieces[mover].has_first_throw = false;
        if made.kind != MoveKind::Ordinary || self.is_blocked(made, state) {
            report(Event::Cancelled(made));
            return end_turn(state, report);
        }
        report(Event::Moved(made));
        state.pieces[mover].square = made.to;
        if made.to == self.rules.goal {
            state.phase = Phase::Won;
            return;
        }
        state.pieces[mover].hold = made.hold;
        self.disturb_others(made, state, report);
        if !made.throw_again {
            end_turn(state, report);
        }
    }

    /// Gives what happens to a piece on `square` when another ends its move there.
    #[inline]
    fn occupied(&self, square: Square) -> Occupied {
        if square == self.rules.start && self.rules.start_shared { Occupied::Share } else { self.rules.occupied }
    }

    #[inline]
    fn is_blocked(&self, made: &Move, state: &State) -> bool {
        self.occupied(made.to) == Occupied::Stay
            && !made.frees_occupant
            && state.pieces().iter().enumerate().any(|(seat, piece)| piece.square == made.to && seat != state.mover())
    }

    /// Displaces or frees the pieces that a move lands on or passes.
    #[inline]
    fn disturb_others<'s>(&self, made: &Move, state: &mut State, report: &mut impl FnMut(Event<'s>)) {
        let mover = state.mover();
        for (seat, piece) in state.pieces[..state.players.into()].iter_mut().enumerate() {
            let is_landed_on = piece.square == made.to && seat != mover;
            let displaced_to = match self.occupied(made.to) {
                Occupied::Swap if is_landed_on => Some(made.from.square),
                Occupied::SendHome if is_landed_on => Some(self.rules.start),
                _ => None,
            };
            if let Some(square) = displaced_to {
                piece.square = square;
                piece.hold = Hold::Free;
                report(Event::Displaced { seat });
            } else if piece.hold != Hold::Free
                && ((is_landed_on && made.frees_occupant) || self.frees_by_passing(made, piece.square))
            {
                piece.hold = Hold::Free;
                report(Event::Freed { seat });
            }
        }
    }

    #[inline]
    fn frees_by_passing(&self, made: &Move, square: Square) -> bool {
        self.passing[usize::from(square)].as_ref().is_some_and(|passing| {
            passing.is_behind[usize::from(made.from.square)] && passing.is_ahead[usize::from(made.to)]
        })
    }
}

#[inline]
fn sit_out<'s>(state: &mut State, report: &mut impl FnMut(Event<'s>)) {
    let piece = &mut state.pieces[state.mover()];
    match piece.hold {
        Hold::Miss(turns @ 2..) => piece.hold = Hold::Miss(turns - 1),
        Hold::Miss(_) => piece.hold = Hold::Free,
        Hold::Wait | Hold::Until | Hold::Free => {}
    }
    report(Event::SatOut);
    end_turn(state, report);
}

#[inline]
fn end_turn<'s>(state: &mut State, report: &mut impl FnMut(Event<'s>)) {
    state.mover = if state.mover + 1 == state.players { 0 } else { state.mover + 1 };
    report(Event::TurnEnded);
}
