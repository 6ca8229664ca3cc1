//! Tries every way in which the next throw can go.

use foldhash::HashSet;

use super::{Engine, Event, Move, Next, Piece, Position, State};

/// Which of a player's options are followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choices {
    /// Follow them all, to learn what can happen. The probabilities then mean nothing.
    All,
    /// Follow only the main track.
    MainTrack,
    /// Follow only [`Engine::preferred`].
    Preferred,
}

/// One way in which a throw, or a turn that is sat out, can go.
pub struct Outcome<'a> {
    pub probability: f64,
    /// The move that the throw leads to, or `None` where the turn is sat out.
    pub made: Option<&'a Move>,
    pub is_cancelled: bool,
    /// Whether it is the next player's turn afterwards.
    pub ends_turn: bool,
    pub after: State,
}

impl Engine<'_> {
    /// Calls `visit` with each way in which the game can go on, up to the next throw.
    #[inline]
    pub fn outcomes<'s>(&'s self, state: &State, choices: Choices, mut visit: impl FnMut(&Outcome<'s>)) {
        self.follow(state, 1.0, choices, &mut visit);
    }

    fn follow<'s>(&'s self, state: &State, probability: f64, choices: Choices, visit: &mut impl FnMut(&Outcome<'s>)) {
        let (picks, shares) = match self.next(state) {
            Next::Chance(weights) => (0..weights.shares().len(), weights.shares()),
            Next::Choice(ways) if choices == Choices::All => (0..ways.len(), &[][..]),
            Next::Choice(_) => {
                let only = if choices == Choices::Preferred { self.preferred(state) } else { 0 };
                (only..only + 1, &[][..])
            }
            Next::End { .. } => return,
        };
        for pick in picks {
            let probability = probability * shares.get(pick).unwrap_or(&1.0);
            let mut outcome = Outcome { probability, made: None, is_cancelled: false, ends_turn: false, after: *state };
            self.step(&mut outcome.after, pick, |event| match event {
                Event::Moved(made) => outcome.made = Some(made),
                Event::Cancelled(made) => (outcome.made, outcome.is_cancelled) = (Some(made), true),
                Event::TurnEnded => outcome.ends_turn = true,
                Event::SatOut | Event::Displaced { .. } | Event::Freed { .. } => {}
            });
            if outcome.after.is_in_move() {
                self.follow(&outcome.after, probability, choices, visit);
            } else {
                visit(&outcome);
            }
        }
    }

    /// Gives the moves of a piece that may throw and is alone on the board, in the order of their throws.
    pub fn moves_alone(&self, piece: Piece, choices: Choices) -> Vec<&Move> {
        let mut moves = Vec::new();
        self.outcomes(&State::of(&[piece]), choices, |outcome| moves.extend(outcome.made));
        moves
    }

    /// Sits out every turn until a player may throw. Some piece must not be waiting.
    pub fn skip_held_turns(&self, state: &mut State) {
        while !state.moving_piece().hold.lets_throw() {
            self.step(state, 0, |_| {});
        }
    }

    /// Has the mover throw, draw, answer and choose as in `made`, which must be one of the moves of the mover's piece.
    pub fn replay<'s>(&'s self, state: &mut State, made: &Move, mut report: impl FnMut(Event<'s>)) {
        for &pick in &made.picks {
            self.step(state, pick, &mut report);
        }
    }

    /// Says whether nobody can win any more. It gives up, with `false`, after looking at `most` positions.
    pub fn is_surely_dead(&self, state: &State, choices: Choices, most: usize) -> bool {
        let players = state.pieces().len();
        let mut pending = vec![Position::of(state)];
        let mut seen = HashSet::from_iter(pending.clone());
        let mut can_be_won = false;
        while let Some(position) = pending.pop() {
            self.outcomes(&position.state(players), choices, |outcome| {
                can_be_won |= outcome.after.is_won();
                let next = Position::of(&outcome.after);
                if seen.insert(next) {
                    pending.push(next);
                }
            });
            if can_be_won || seen.len() > most {
                return false;
            }
        }
        true
    }
}
