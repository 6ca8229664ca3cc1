//! Puts moves into words, so that a person can replay a finding on the board.

use crate::diagnostic::{counted, joined};
use crate::play::{
    Action, Engine, Hold, Incident, LegKind, Motion, Move, MoveGraph, MoveKind, Piece, Rules, Square, State, Thrower,
};

pub fn square(rules: &Rules, square: Square) -> String {
    if square == 0 { "the start".to_owned() } else { rules.number(square) }
}

/// Says where a piece stands, with its lap if that is not the first.
pub fn place(rules: &Rules, piece: Piece) -> String {
    let square = square(rules, piece.square);
    if piece.lap == 0 { square } else { format!("{square} in lap {}", piece.lap + 1) }
}

/// Gives "throw", or "draw" where cards move the pieces.
fn verb(rules: &Rules) -> &'static str {
    if matches!(rules.thrower, Thrower::Deck(_)) { "draw" } else { "throw" }
}

/// Names a card by what it does, as in `"back 2 + miss 1 turn"`.
fn card(rules: &Rules, action: &Action, is_question: bool) -> String {
    let motion = action.motion.as_ref().map(|motion| match motion {
        Motion::By(distance @ 0..) => format!("forward {distance}"),
        Motion::By(distance) => format!("back {}", distance.unsigned_abs()),
        Motion::Next(marks) => format!("on to {}", marks.join("+")),
        Motion::To(to) => format!("go to {}", square(rules, *to)),
    });
    let parts = [
        is_question.then(|| "a question".to_owned()),
        motion,
        (action.miss > 0).then(|| format!("miss {}", counted(action.miss.into(), "turn"))),
        action.throw_again.then(|| format!("{} again", verb(rules))),
        (action.gain > 0).then(|| format!("gain {}", action.gain)),
        (action.pay > 0).then(|| format!("pay {}", action.pay)),
    ];
    let words = parts.into_iter().flatten().collect::<Vec<_>>().join(" + ");
    format!("\"{}\"", if words.is_empty() { "nothing happens" } else { &words })
}

/// Names a move's throw by its number or colours, or by its dice where a rule tells it from others with that total.
fn throw(engine: &Engine<'_>, made: &Move) -> String {
    let throw = &engine.throws()[made.throw()];
    let shares_total = || engine.throws().iter().filter(|other| other.number() == throw.number()).count() > 1;
    match &throw.action.motion {
        Some(Motion::By(_)) if !throw.faces.is_empty() && shares_total() => {
            throw.faces.iter().map(u8::to_string).collect::<Vec<_>>().join("+")
        }
        Some(Motion::By(number)) => number.to_string(),
        Some(Motion::Next(marks)) => marks.join("+"),
        Some(Motion::To(_)) | None => card(engine.rules, &throw.action, false),
    }
}

/// Puts a choice, a card or an answer into words. All else follows from the rules.
fn pick(rules: &Rules, incident: Incident) -> Option<String> {
    Some(match incident {
        Incident::Fork { branch, is_taken, is_chosen: true } => {
            let branch = &rules.branches[branch];
            format!("by way of {}", rules.number(if is_taken { branch.first } else { branch.from + 1 }))
        }
        Incident::Drew { deck, card: index } => {
            let (deck, drawn) = (&rules.decks[deck], &rules.decks[deck].cards[index]);
            format!("with the {} card {}", deck.name, card(rules, &drawn.action, drawn.is_question))
        }
        Incident::Answered { is_right } => format!("with a {} answer", if is_right { "right" } else { "wrong" }),
        _ => return None,
    })
}

/// Names all that must come up or be chosen for a move, as in "4 by way of 10a with a wrong answer".
pub fn picks(engine: &Engine<'_>, made: &Move) -> String {
    let later = made.notes.iter().filter_map(|note| pick(engine.rules, note.what));
    std::iter::once(throw(engine, made)).chain(later).collect::<Vec<_>>().join(" ")
}

/// Describes a move, as in "from 51, a throw of 8: 59, bounce, 59".
pub fn one_move(engine: &Engine<'_>, made: &Move) -> String {
    let rules = engine.rules;
    let leg = |index: usize| {
        let leg = made.legs[index];
        let to = square(rules, leg.to);
        match leg.kind {
            LegKind::Bounce => format!("bounce, {to}"),
            LegKind::Jump => format!("sent to {to}"),
            LegKind::TooFar => "too far".to_owned(),
            _ if made.hold == Hold::Wait && index + 1 == made.legs.len() => format!("waits on {to}"),
            _ if made.notes.iter().any(|note| note.leg == index && note.what == Incident::Stopped) => {
                format!("stops on {to}")
            }
            LegKind::Opening(_) | LegKind::Forward | LegKind::Backward => to,
        }
    };
    let mut legs: Vec<_> = (0..made.legs.len()).map(leg).collect();
    match made.kind {
        MoveKind::Still | MoveKind::Spent => legs.push("no move".to_owned()),
        MoveKind::TakenBack => legs.push(format!("back to {}", square(rules, made.to))),
        MoveKind::Ordinary | MoveKind::Unmade | MoveKind::Endless => {}
    }
    format!(
        "from {}, a {} of {}: {}",
        square(rules, made.from.square),
        verb(rules),
        picks(engine, made),
        legs.join(", ")
    )
}

/// Describes the way from the start to a piece, as in " (to get there, throw 12, 12 and 7)". It is empty if there are no moves.
pub fn way_there(graph: &MoveGraph<'_>, piece: Piece) -> String {
    let (engine, moves) = (graph.engine, graph.way_to(piece));
    if moves.is_empty() {
        return String::new();
    }
    let standing_after = moves.iter().skip(1).map(|made| made.from).chain([piece]);
    let told = moves.iter().zip(standing_after).map(|(made, next)| {
        let is_freed = made.hold == Hold::Until && next.hold != Hold::Until;
        format!("{}{}", picks(engine, made), if is_freed { " before a rival ends the hold" } else { "" })
    });
    format!(" (to get there, {} {})", verb(engine.rules), joined(told, "and"))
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
                "{} {}s {} (to {})",
                name(seat),
                verb(engine.rules),
                picks(engine, made),
                square(engine.rules, state.pieces()[seat].square)
            ));
        }
        let told = |(seat, piece): (usize, &Piece)| {
            let verb = match piece.hold {
                Hold::Wait => "waits",
                Hold::Until => "is held",
                Hold::Free | Hold::Miss(_) => "is",
            };
            format!("{} {verb} on {}", name(seat), place(engine.rules, *piece))
        };
        let end = joined(state.pieces().iter().enumerate().map(told), "and");
        let description = if throws.is_empty() { end } else { format!("{}; then {end}", throws.join(", ")) };
        Self { description, pieces: state.pieces().to_vec() }
    }
}
