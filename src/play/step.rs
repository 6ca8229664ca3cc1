//! The step function: the only code that changes a game in progress.

use super::move_table::{MoveTable, Node, OpenQuestion};
use super::state::Phase;
use super::travel::Question;
use super::{Hold, Move, MoveKind, Occupied, Reshuffle, Rules, Square, State, Throw, Thrower, Weights};

/// What a game is waiting for.
#[derive(Clone, Copy, Debug)]
pub enum Next<'a> {
    /// One of these outcomes comes up by chance: a throw, an event card or an answer. A turn that is sat out has a single, certain one.
    Chance(&'a Weights),
    /// The player chooses which of these squares to step onto. The first is on the main track.
    Choice(&'a [Square]),
    /// A piece is home, and the game is over. Counters may make another seat the winner: see [`Purses`](super::Purses).
    End { home: usize },
}

/// Something that happened in a step. The mover is whoever was to move when the step began.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// The mover is held, and does not throw.
    SatOut,
    /// The throw counts. Its legs and notes tell what it does, which may be nothing.
    Moved(&'a Move),
    /// The move is not made: it ends on a taken square, or its [`MoveKind`] says why.
    Cancelled(&'a Move),
    /// The mover's piece has sent this seat's piece somewhere else.
    Displaced { seat: usize },
    /// The mover's piece has ended this seat's hold.
    Freed { seat: usize },
    /// It is now the next player's turn.
    TurnEnded,
}

/// Plays one set of rules.
pub struct Engine<'a> {
    pub rules: &'a Rules,
    pub(super) table: MoveTable,
    pub(super) throw_weights: Weights,
    /// For each deck, the weights of its kinds of card.
    pub(super) card_weights: Vec<Weights>,
    pub(super) answer_weights: Weights,
    certain: Weights,
    /// Whether any square frees a piece when another passes it.
    passing_matters: bool,
}

impl<'a> Engine<'a> {
    /// The most ways in which all throws from all squares can go, with their cards, answers and choices.
    pub const MOST_MOVES: usize = MoveTable::MOST_NODES;

    /// Returns `None` if the game has more than [`Self::MOST_MOVES`], too many long ones, or nothing to throw.
    pub fn new(rules: &'a Rules) -> Option<Self> {
        let table = MoveTable::of(rules)?;
        let weights = |ways: Vec<u32>, deck: Option<usize>| {
            let mut weights = Weights::new(&ways);
            weights.pile = deck.filter(|&deck| ways.len() > 1 && rules.decks[deck].reshuffle == Reshuffle::WhenEmpty);
            weights
        };
        let moving_deck = if let Thrower::Deck(deck) = rules.thrower { Some(deck) } else { None };
        let decks = table.draws.kinds.iter().enumerate();
        Some(Self {
            rules,
            throw_weights: weights(table.draws.throws.iter().map(|throw| throw.ways).collect(), moving_deck),
            card_weights: decks
                .map(|(deck, kinds)| weights(kinds.iter().map(|kind| kind.count).collect(), Some(deck)))
                .collect(),
            answer_weights: Weights::either(rules.quiz.as_ref().map_or(1.0, |quiz| quiz.chance)),
            certain: Weights::new(&[1]),
            passing_matters: rules.effects.iter().any(|effect| effect.freed_when_passed),
            table,
        })
    }

    /// Gives the outcomes of a throw, with numbers in rising order. Each stands for all the throws that play alike.
    pub fn throws(&self) -> &[Throw] {
        &self.table.draws.throws
    }

    /// Finds the outcome that stands for one of [`Rules::throws`].
    pub fn outcome_of(&self, throw: &Throw) -> Option<usize> {
        self.table.draws.outcome_of(self.rules, throw)
    }

    /// Finds the outcome that stands for an event card. There is none if all cards of its deck act alike, since the
    /// game then does not wait for one.
    pub fn outcome_of_card(&self, deck: usize, card: usize) -> Option<usize> {
        self.table.draws.kind_of(self.rules, deck, card).filter(|_| self.table.draws.kinds[deck].len() > 1)
    }

    /// Finds a deck whose next card depends on those that have been drawn, and gives its index.
    pub fn deck_that_runs_down(&self) -> Option<usize> {
        let mut drawn_from = self.rules.effects.iter().filter_map(|effect| effect.card);
        self.throw_weights.pile.or_else(|| drawn_from.find_map(|deck| self.card_weights[deck].pile))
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
            Phase::BeforeThrow if state.moving_piece().hold.lets_throw() => Next::Chance(&self.throw_weights),
            Phase::BeforeThrow => Next::Chance(&self.certain),
            Phase::InMove(node) => match &self.open_question(node).question {
                Question::Fork(squares) => Next::Choice(squares),
                Question::Card(deck) => Next::Chance(&self.card_weights[*deck]),
                Question::Answer => Next::Chance(&self.answer_weights),
            },
            Phase::Won => Next::End { home: state.mover() },
        }
    }

    /// Gives the option that the odds take a player to choose, where a game waits for a [`Next::Choice`].
    pub fn preferred(&self, state: &State) -> usize {
        if let Phase::InMove(node) = state.phase { self.open_question(node).preferred } else { 0 }
    }

    /// Plays the outcome or the option with the index `pick`, tells `report` what happens, and says what the game is
    /// waiting for now. A game that is over stays as it is.
    #[inline]
    pub fn step<'s>(&'s self, state: &mut State, pick: usize, mut report: impl FnMut(Event<'s>)) -> Next<'s> {
        let node = match state.phase {
            Phase::BeforeThrow if state.moving_piece().hold.lets_throw() => self.table.root(state.moving_piece(), pick),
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
    pub(super) fn open_question(&self, node: u32) -> &OpenQuestion {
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
        if !made.kind.is_made() || is_blocked(made, state) {
            let piece = &mut state.pieces[mover];
            piece.has_first_throw = false;
            // The throw that a piece is held for frees it, whether or not the move can be made.
            if made.kind != MoveKind::Spent {
                piece.hold = Hold::Free;
            }
            report(Event::Cancelled(made));
            return end_turn(state, report);
        }
        report(Event::Moved(made));
        state.pieces[mover] = made.after();
        if made.wins {
            state.phase = Phase::Won;
            return;
        }
        let minds_occupant = made.frees_occupant || matches!(made.occupied, Occupied::Swap | Occupied::SendHome);
        if self.passing_matters || (minds_occupant && is_shared(made.to, state)) {
            self.disturb_others(made, state, report);
        }
        if !made.throw_again {
            end_turn(state, report);
        }
    }

    /// Displaces or frees the pieces that a move lands on or passes.
    #[inline]
    fn disturb_others<'s>(&self, made: &Move, state: &mut State, report: &mut impl FnMut(Event<'s>)) {
        let (mover, to) = (state.mover(), made.to);
        for (seat, piece) in state.pieces[..state.players.into()].iter_mut().enumerate() {
            let is_landed_on = piece.square == to;
            if !(is_landed_on || self.passing_matters) || seat == mover {
                continue;
            }
            if is_landed_on && matches!(made.occupied, Occupied::Swap | Occupied::SendHome) {
                piece.square = if made.occupied == Occupied::Swap { made.from.square } else { self.rules.start };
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

    /// A move passes a square if it begins behind it and ends ahead of it, in any lap.
    #[inline]
    fn frees_by_passing(&self, made: &Move, square: Square) -> bool {
        let rules = self.rules;
        let passes_in = |lap: u8| {
            (made.from.lap < lap || rules.is_behind(made.from.square, square))
                && (lap < made.lap || rules.is_behind(square, made.to))
        };
        rules.effect(square).freed_when_passed && (made.from.lap..=made.lap).any(passes_in)
    }
}

/// Says whether more than one piece stands on a square.
#[inline]
fn is_shared(square: Square, state: &State) -> bool {
    state.pieces().iter().filter(|piece| piece.square == square).count() > 1
}

#[inline]
fn is_blocked(made: &Move, state: &State) -> bool {
    made.can_be_blocked()
        && state.pieces().iter().enumerate().any(|(seat, piece)| piece.square == made.to && seat != state.mover())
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
