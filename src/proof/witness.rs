//! Throws in words.

use crate::diagnostic::joined;
use crate::game::race::{Hold, Leg, Moves, Outcome, Piece, Square, Step};

pub fn square(square: Square) -> String {
    if square == 0 { "the start".to_owned() } else { square.to_string() }
}

/// Its total, or its faces where an opening tells it from other throws with that total.
pub fn throw(moves: &Moves<'_>, index: usize) -> String {
    let throw = &moves.throws[index];
    if moves.throws.iter().filter(|other| other.total() == throw.total()).count() == 1 {
        throw.total().to_string()
    } else {
        throw.faces.iter().map(u8::to_string).collect::<Vec<_>>().join("+")
    }
}

pub fn steps(moves: &Moves<'_>, piece: Piece, throw: usize) -> Vec<Step> {
    let mut steps = Vec::new();
    moves.race.travel(piece, &moves.throws[throw], |step| steps.push(step));
    steps
}

/// "from 51, a throw of 8: 59, bounce, 59".
pub fn one_move(moves: &Moves<'_>, piece: Piece, index: usize) -> String {
    let step = |step: Step| match step.leg {
        Leg::Bounce => format!("bounce, {}", square(step.to)),
        Leg::Jump => format!("sent to {}", square(step.to)),
        Leg::Forward | Leg::Backward if moves.race.effect(step.to).hold == Hold::Wait => {
            format!("waits on {}", step.to)
        }
        Leg::Unmade => "too far".to_owned(),
        Leg::Opening(_) | Leg::Forward | Leg::Backward => square(step.to),
    };
    let steps: Vec<_> = steps(moves, piece, index).into_iter().map(step).collect();
    format!("from {}, a throw of {}: {}", square(piece.square), throw(moves, index), steps.join(", "))
}

/// " (from the start, throw 12, 12 and 7)", or nothing for no throws.
pub fn way_there(moves: &Moves<'_>, throws: &[usize]) -> String {
    if throws.is_empty() {
        return String::new();
    }
    format!(" (to get there, throw {})", joined(throws.iter().map(|&index| throw(moves, index)), "and"))
}

/// A game from its beginning: who throws what, and where it leaves every piece.
pub struct Replay {
    pub said: String,
    pub pieces: Vec<Piece>,
}

impl Replay {
    /// Turns that are sat out need no throw.
    pub fn of(moves: &Moves<'_>, players: usize, throws: &[usize]) -> Self {
        let name = |seat: usize| char::from(b'A' + seat as u8);
        let (mut pieces, mut seat, mut said) = (vec![moves.race.new_piece(); players], 0, Vec::new());
        for &index in throws {
            while pieces[seat].sit_out() {
                seat = (seat + 1) % players;
            }
            let outcome = moves.play(&mut pieces, seat, index);
            said.push(format!("{} throws {} (to {})", name(seat), throw(moves, index), square(pieces[seat].square)));
            seat = (seat + usize::from(outcome != Outcome::ThrowAgain)) % players;
        }
        let state = |(seat, piece): (usize, &Piece)| {
            format!(
                "{} {} on {}",
                name(seat),
                if piece.hold == Hold::Wait { "waits" } else { "is" },
                square(piece.square)
            )
        };
        let end = joined(pieces.iter().enumerate().map(state), "and");
        Self { said: if said.is_empty() { end } else { format!("{}; then {end}", said.join(", ")) }, pieces }
    }
}
