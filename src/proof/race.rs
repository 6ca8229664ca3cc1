//! Finds the faults of a race that show in the moves of a single piece.

use std::collections::BTreeSet;

use super::{Verdict, deadlock, witness};
use crate::diagnostic::{Code, Findings, Span, counted, joined};
use crate::game::Race;
use crate::play::{Engine, Finish, Hold, Leg, LegKind, Move, MoveGraph, MoveKind, Occupied, Piece, Repeat, Square};

pub fn check(race: &Race, findings: &mut Findings) -> Verdict {
    let engine = Engine::new(&race.rules);
    let graph = MoveGraph::of(&engine, race.players.most > 1);
    let trapped = graph.trapped();
    // After either of these two, all further findings would only be their consequences.
    if endless_moves(race, &graph, findings) {
        return Verdict::default();
    }
    if trapped.len() == graph.free.len() {
        unwinnable(race, &graph, findings);
        return Verdict::default();
    }
    let errors = findings.error_count();
    let draw_possible = deadlock::check(race, &graph, &trapped, findings);
    if findings.error_count() == errors {
        instant_wins(race, &graph, findings);
        unreachable_squares(race, &graph, findings);
        traps(race, &graph, &trapped, findings);
    }
    Verdict { draw_possible }
}

/// Finds the opening, finish or effect that decides a move's first leg.
fn cause<'a>(race: &'a Race, made: &Move) -> Option<&'a Span> {
    let first = made.legs.first()?;
    match first.kind {
        LegKind::Opening(index) => Some(&race.blame.openings[usize::from(index)]),
        LegKind::TooFar => Some(&race.blame.finish),
        _ => race.blame.effect(first.to),
    }
}

/// Reports the moves that never end, and returns whether there are any.
fn endless_moves(race: &Race, graph: &MoveGraph<'_>, findings: &mut Findings) -> bool {
    let mut endless: Vec<_> = graph.reachable_moves().filter(|made| made.kind == MoveKind::Endless).collect();
    endless.sort_by_key(|made| made.legs.len());
    let mut reported = BTreeSet::new();
    for made in &endless {
        let Some((last, before)) = made.legs.split_last() else { continue };
        let circle = &made.legs[before.iter().rposition(|leg| leg.to == last.to).unwrap_or(0)..];
        // Circles that share a square are fixed together, so only the first of them is reported.
        let is_new = circle.iter().all(|leg| !reported.contains(&leg.to));
        reported.extend(circle.iter().map(|leg| leg.to));
        let sets_direction = |leg: &&Leg| race.effect(leg.to).repeat != Some(Repeat::Onward);
        let culprit = circle.iter().find(sets_direction).unwrap_or(last).to;
        if is_new && let Some(span) = race.blame.effect(culprit) {
            let message = format!(
                "a move never ends: {}, and so on{}",
                witness::one_move(graph.engine, made),
                witness::way_there(graph.engine, &graph.way_to(made.from))
            );
            let help =
                format!("give square {culprit} repeat = \"onward\", which keeps the direction of travel, or move it");
            findings.add(Code::EndlessMove, span, message, help);
        }
    }
    !endless.is_empty()
}

fn unwinnable(race: &Race, graph: &MoveGraph<'_>, findings: &mut Findings) {
    let Some(&furthest) = graph.free.iter().max_by_key(|piece| piece.square) else { return };
    let blame = graph.moves(furthest).iter().find_map(|made| cause(race, made));
    let message = format!(
        "nobody can reach square {}: no piece gets further than {}{}, and {}",
        race.goal,
        witness::square(furthest.square),
        witness::way_there(graph.engine, &graph.way_to(furthest)),
        every_throw_fails(graph, furthest)
    );
    let help = "leave a way through: move one of the squares that hold a piece up, or change `dice` or `finish`";
    findings.add(Code::Unwinnable, blame.unwrap_or(&race.blame.dice), message, help);
}

/// Says that no throw helps a piece, with the lowest and the highest throw as examples.
fn every_throw_fails(graph: &MoveGraph<'_>, piece: Piece) -> String {
    let moves = graph.moves(piece);
    let [lowest, highest] = [moves[0], moves[moves.len() - 1]].map(|made| witness::one_move(graph.engine, made));
    format!("every throw fails ({lowest}; {highest})")
}

fn instant_wins(race: &Race, graph: &MoveGraph<'_>, findings: &mut Findings) {
    let mut reported = Vec::new();
    for made in graph.reachable_moves().filter(|made| made.from.square == race.start && made.to == race.goal) {
        let cause = cause(race, made);
        let span = cause.unwrap_or(&race.blame.dice);
        if reported.contains(&span) {
            continue;
        }
        reported.push(span);
        let remedy = if matches!(made.legs[0].kind, LegKind::Opening(_)) {
            "let this opening lead to another square".to_owned()
        } else if cause.is_some() {
            let total = graph.engine.throws()[made.throw()].total();
            format!("catch that throw with an [[opening]] (total = {total}), or move a square")
        } else {
            "lengthen the track, or use fewer dice".to_owned()
        };
        findings.add(
            Code::InstantWin,
            span,
            format!("one throw wins the game: {}", witness::one_move(graph.engine, made)),
            format!("{remedy}; if it is meant, add allow = [\"instant-win\"]"),
        );
    }
}

fn unreachable_squares(race: &Race, graph: &MoveGraph<'_>, findings: &mut Findings) {
    let mut is_landed_on = vec![false; race.graph.count()];
    for leg in graph.reachable_moves().flat_map(|made| &made.legs) {
        is_landed_on[usize::from(leg.to)] |= matches!(leg.kind, LegKind::Forward | LegKind::Backward | LegKind::Bounce);
    }
    let missed: Vec<(Square, &Span)> = race
        .squares()
        .filter(|&square| !is_landed_on[usize::from(square)])
        .filter_map(|square| Some((square, race.blame.effect(square)?)))
        .collect();
    // The squares of one range share a place in the spec, and so one finding.
    for range in missed.chunk_by(|a, b| a.1 == b.1) {
        let (first, span) = range[0];
        let reason = if first - race.start < u16::from(race.dice.count) {
            format!("the lowest throw of {} is {}", race.dice, race.dice.count)
        } else {
            "every throw that could lead there begins on a square where no piece stops, or is caught by an opening"
                .to_owned()
        };
        let squares = joined(range.iter().map(|(square, _)| square), "or");
        findings.add(
            Code::UnreachableSquare,
            span,
            format!("no throw lands on square {squares}, so its effect never applies: {reason}"),
            "move the effect to another square, or change `dice`",
        );
    }
}

/// Reports each trap once, at the furthest square in it.
fn traps(race: &Race, graph: &MoveGraph<'_>, trapped: &[Piece], findings: &mut Findings) {
    let mut remaining = trapped.to_vec();
    let mut reported = Vec::new();
    while let Some(&furthest) = remaining.iter().max_by_key(|piece| piece.square) {
        let to_furthest = graph.distances(furthest.square, |_| true, |_| true);
        let count_before = remaining.len();
        remaining.retain(|&piece| piece != furthest && graph.distance(&to_furthest, piece).is_none());
        let (span, help) = cause_of_trap(race, graph.moves(furthest)[0]);
        if !reported.contains(&span) {
            reported.push(span);
            findings.add(Code::Trap, span, describe_trap(graph, furthest, count_before - remaining.len()), help);
        }
    }
}

/// Gives the place to blame and the remedy, from the move that a trapped piece makes with its lowest throw.
fn cause_of_trap<'a>(race: &'a Race, lowest: &Move) -> (&'a Span, String) {
    let square = lowest.from.square;
    // A square's own jump would get a piece out, but not a piece that another square has sent there.
    if race.effect(square).jump.is_some()
        && let Some(sender) =
            race.squares().find(|&other| race.effect(other).jump.is_some_and(|jump| jump.to == square))
        && let Some(span) = race.blame.effect(sender)
    {
        return (
            span,
            format!(
                "have square {sender} lead elsewhere: a piece that is sent to {square} does not set off its effect"
            ),
        );
    }
    let help = if race.finish == Finish::Exact && lowest.legs[0].kind == LegKind::TooFar {
        format!("use finish = \"bounce\" or \"reach\", or one die, or give square {square} a `go`")
    } else {
        "leave a way out: move one of the squares that send it back".to_owned()
    };
    (cause(race, lowest).unwrap_or(&race.blame.finish), help)
}

/// `size` is how many squares the trap has.
fn describe_trap(graph: &MoveGraph<'_>, piece: Piece, size: usize) -> String {
    let rules = graph.engine.rules;
    let way_there = witness::way_there(graph.engine, &graph.way_to(piece));
    let mut message = format!("a piece on {}{way_there} can never finish", witness::square(piece.square));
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
