//! Puts moves into words, so that a person can replay a finding on the board.

use crate::diagnostic::joined;
use crate::play::{Engine, Hold, Leg, LegKind, Move, Piece, Square, State};

pub fn square(square: Square) -> String {
    if square == 0 { "the start".to_owned() } else { square.to_string() }
}

/// Names a move's throw by its total, or by its faces where an opening tells it from other throws with that total.
fn throw(engine: &Engine<'_>, made: &Move) -> String {
    let throw = &engine.throws()[made.throw()];
    if engine.throws().iter().filter(|other| other.total() == throw.total()).count() == 1 {
        throw.total().to_string()
    } else {
        throw.faces.iter().map(u8::to_string).collect::<Vec<_>>().join("+")
    }
}

/// Describes a move, as in "from 51, a throw of 8: 59, bounce, 59".
pub fn one_move(engine: &Engine<'_>, made: &Move) -> String {
    let leg = |leg: &Leg| match leg.kind {
        LegKind::Bounce => format!("bounce, {}", square(leg.to)),
        LegKind::Jump => format!("sent to {}", square(leg.to)),
        LegKind::Forward | LegKind::Backward if engine.rules.effect(leg.to).hold == Hold::Wait => {
            format!("waits on {}", leg.to)
        }
        LegKind::TooFar => "too far".to_owned(),
        LegKind::Opening(_) | LegKind::Forward | LegKind::Backward => square(leg.to),
    };
    let legs: Vec<_> = made.legs.iter().map(leg).collect();
    format!("from {}, a throw of {}: {}", square(made.from.square), throw(engine, made), legs.join(", "))
}

/// Describes a way from the start, as in " (to get there, throw 12, 12 and 7)". No moves give an empty text.
pub fn way_there(engine: &Engine<'_>, moves: &[&Move]) -> String {
    if moves.is_empty() {
        return String::new();
    }
    format!(" (to get there, throw {})", joined(moves.iter().map(|made| throw(engine, made)), "and"))
}

/// A game played from its beginning.
pub struct Replay {
    /// Who throws what, and where that leaves every piece.
    pub description: String,
    /// The pieces at the end, by seat.
    pub pieces: Vec<Piece>,
}

impl Replay {
    /// Plays the moves one after another, and sits out the turns between them.
    pub fn of(engine: &Engine<'_>, players: usize, moves: &[&Move]) -> Self {
        let name = |seat: usize| char::from(b'A' + seat as u8);
        let mut state = State::at_start(engine.rules, players);
        let mut throws = Vec::new();
        for made in moves {
            engine.skip_held_turns(&mut state);
            let seat = state.mover();
            engine.replay(&mut state, made, |_| {});
            throws.push(format!(
                "{} throws {} (to {})",
                name(seat),
                throw(engine, made),
                square(state.pieces()[seat].square)
            ));
        }
        let place = |(seat, piece): (usize, &Piece)| {
            let verb = if piece.hold == Hold::Wait { "waits" } else { "is" };
            format!("{} {verb} on {}", name(seat), square(piece.square))
        };
        let end = joined(state.pieces().iter().enumerate().map(place), "and");
        let description = if throws.is_empty() { end } else { format!("{}; then {end}", throws.join(", ")) };
        Self { description, pieces: state.pieces().to_vec() }
    }
}
