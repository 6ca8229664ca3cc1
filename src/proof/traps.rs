//! Finds the squares from which a piece can never finish.

use std::collections::BTreeSet;

use super::race::{cause, deck_drawn, every_throw_fails, telling_moves};
use super::witness;
use crate::diagnostic::{Code, Diagnostic, Findings, Span, counted};
use crate::game::Race;
use crate::play::{Finish, Hold, LegKind, Move, MoveGraph, Occupied, Piece, Thrower};

/// Reports each trap once, at the furthest square in it.
pub fn report(race: &Race, graph: &MoveGraph<'_>, trapped: &[Piece], findings: &mut Findings) {
    let mut remaining = trapped.to_vec();
    let mut reported = Vec::new();
    while let Some(&furthest) = remaining.iter().max_by_key(|&&piece| race.progress(piece)) {
        let to_furthest = graph.distances(|made| made.to == furthest.square && !made.wins, |_| true);
        let is_inside = |piece: &mut Piece| *piece == furthest || graph.distance(&to_furthest, *piece).is_some();
        let inside: BTreeSet<_> = remaining.extract_if(.., is_inside).map(|piece| piece.square).collect();
        let (span, help) = cause_of_trap(race, telling_moves(graph, furthest)[0]);
        if !reported.contains(&span) {
            reported.push(span);
            let finding = Diagnostic::new(Code::Trap, span, describe_trap(graph, furthest, inside.len()), help);
            findings.push(finding.about(inside.iter().map(|&square| race.number(square))));
        }
    }
}

/// Gives the place to blame and the remedy, from the move that a trapped piece makes with its lowest throw.
fn cause_of_trap<'a>(race: &'a Race, lowest: &Move) -> (&'a Span, String) {
    let square = lowest.from.square;
    // A square's own jump would get a piece out, but not a piece that another square has sent there.
    if race.effect(square).jump.is_some()
        && let Some(sender) =
            race.all_squares().find(|&other| race.effect(other).jump.is_some_and(|jump| jump.to == square))
        && let Some(span) = race.blame.effect(sender)
    {
        let (sender, square) = (race.number(sender), race.number(square));
        return (
            span,
            format!(
                "have square {sender} lead elsewhere: a piece that is sent to {square} does not set off its effect"
            ),
        );
    }
    if lowest.from.hold == Hold::Until
        && let Some(span) = race.blame.effect(square)
    {
        return (span, "add a throw to its `until` that leads on, or move the squares that send it back".to_owned());
    }
    let help = if race.finish == Finish::Exact && lowest.legs.first().is_some_and(|leg| leg.kind == LegKind::TooFar) {
        let smaller = if race.thrower == Thrower::Dice { "one die" } else { "a throw of 1" };
        format!("use finish = \"bounce\" or \"reach\", or {smaller}, or give square {} a `go`", race.number(square))
    } else if let Some(deck) = deck_drawn(race, lowest) {
        format!(
            "leave a way out: add a card to \"{deck}\" that lets a piece go on, or move a square that draws from it"
        )
    } else {
        "leave a way out: move one of the squares that send it back".to_owned()
    };
    (cause(race, lowest).unwrap_or(&race.blame.finish), help)
}

/// `size` is how many squares the trap has.
fn describe_trap(graph: &MoveGraph<'_>, piece: Piece, size: usize) -> String {
    let rules = graph.engine.rules;
    let way_there = witness::way_there(graph, piece);
    let mut message = format!("a piece on {}{way_there} can never finish", witness::place(rules, piece));
    if rules.players.most > 1 && matches!(rules.occupied, Occupied::Swap | Occupied::SendHome) {
        message += " unless a rival moves it";
    }
    if graph.finite_moves(piece).all(|made| made.hold == Hold::Wait) {
        message += ": it can only go on to wait for ever";
    } else {
        message += &format!(": {}", every_throw_fails(graph, piece));
    }
    if size > 1 {
        message += &format!("; the same holds on {} in all", counted(size, "square"));
    }
    message
}
