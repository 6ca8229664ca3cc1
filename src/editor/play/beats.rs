//! A move, told one square at a time. Nothing is decided here: the move says where each leg ends, and by which way.

use crate::play::{Incident, Leg, LegKind, Move, Rules, Square};

/// The least that can be shown of a move.
///
/// Two moves that began alike have the same beats up to the first fork, card or answer at which they part.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Beat {
    /// The piece steps onto the next square, or the one before.
    Step(Square),
    /// It goes straight there.
    Jump(Square),
    /// It has landed on a square, whose rule now applies.
    Landing(Square),
    /// The throw is too high, so it goes back to where the leg began.
    Return(Square),
    /// The player chooses whether to take the branch with this index.
    Fork(usize),
    /// The player draws from the deck with this index.
    Card(usize),
    /// The player answers a question.
    Question,
}

pub fn of(rules: &Rules, made: &Move) -> Vec<Beat> {
    let (mut beats, mut from) = (Vec::new(), made.from.square);
    for index in 0..=made.legs.len() {
        let notes: Vec<_> = made.notes.iter().filter(|note| note.leg == index).map(|note| note.what).collect();
        beats.extend(notes.iter().filter_map(|note| match note {
            Incident::Drew { deck, .. } => Some(Beat::Card(*deck)),
            Incident::Answered { .. } => Some(Beat::Question),
            _ => None,
        }));
        let Some(&Leg { kind, to }) = made.legs.get(index) else { break };
        match kind {
            LegKind::Opening(_) | LegKind::Jump => beats.extend((to != from).then_some(Beat::Jump(to))),
            LegKind::Forward => forward(rules, from, to, &notes, &mut beats),
            LegKind::Backward => back(rules, from, to, &mut beats),
            LegKind::Bounce => {
                forward(rules, from, rules.goal, &notes, &mut beats);
                back(rules, rules.goal, to, &mut beats);
            }
            LegKind::TooFar => {
                // The piece has gone only as far as it had to, for the player to choose a way.
                let before = beats.len();
                forward(rules, from, rules.goal, &notes, &mut beats);
                let last_fork = beats[before..].iter().rposition(|beat| matches!(beat, Beat::Fork(_)));
                beats.truncate(last_fork.map_or(before, |at| before + at + 1));
                beats.push(Beat::Return(to));
            }
        }
        if kind.lands() {
            beats.push(Beat::Landing(to));
        }
        from = to;
    }
    beats
}

/// Walks forward to `to`, by the ways and for the laps that the leg's notes tell of.
fn forward(rules: &Rules, mut square: Square, to: Square, notes: &[Incident], beats: &mut Vec<Beat>) {
    let mut laps = notes.iter().filter(|note| **note == Incident::Lap).count();
    let mut forks = notes.iter().filter(|note| matches!(note, Incident::Fork { .. }));
    while square != to || laps > 0 {
        square = match *rules.graph.next(square) {
            [main, side] if let Some(&Incident::Fork { branch, is_taken, is_chosen }) = forks.next() => {
                beats.extend(is_chosen.then_some(Beat::Fork(branch)));
                if is_taken { side } else { main }
            }
            [next, ..] => next,
            [] => return,
        };
        beats.push(Beat::Step(square));
        laps = laps.saturating_sub((square == rules.start).into());
    }
}

fn back(rules: &Rules, mut square: Square, to: Square, beats: &mut Vec<Beat>) {
    while square != to
        && square != rules.start
        && let Some(previous) = rules.graph.previous(square)
    {
        square = previous;
        beats.push(Beat::Step(square));
    }
}
