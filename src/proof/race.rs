//! Finds the faults of a race that show in the moves of a single piece.

use std::collections::BTreeSet;

use super::{Verdict, deadlock, traps, witness};
use crate::diagnostic::{Code, Diagnostic, Findings, Span, counted, joined};
use crate::game::Race;
use crate::play::{
    Engine, Incident, Leg, LegKind, Motion, Move, MoveGraph, MoveKind, Piece, Repeat, Square, Take, Thrower,
};

pub fn check(race: &Race, findings: &mut Findings) -> Verdict {
    let Some(engine) = Engine::new(&race.rules) else {
        too_many_moves(race, findings);
        return Verdict::default();
    };
    let graph = MoveGraph::of(&engine, race.players.most > 1);
    let trapped = graph.trapped();
    // After either of these two, all further findings would only be their consequences.
    if endless_moves(race, &graph, findings) {
        return Verdict::default();
    }
    if trapped.len() == graph.throwers.len() {
        unwinnable(race, &graph, findings);
        return Verdict::default();
    }
    let errors = findings.error_count();
    let draw_possible = deadlock::check(race, &graph, &trapped, findings);
    if findings.error_count() == errors {
        instant_wins(race, &graph, findings);
        unreachable_squares(race, &graph, findings);
        traps::report(race, &graph, &trapped, findings);
    }
    Verdict { draw_possible }
}

fn too_many_moves(race: &Race, findings: &mut Findings) {
    let message = format!(
        "this game is too large to check: its throws, cards, answers and choices make more than {} different moves, or too many long ones",
        Engine::MOST_MOVES
    );
    let help = "use fewer squares, laps or dice, fewer cards that differ in what they do, or fewer `repeat` squares";
    findings.add(Code::Limit, &race.blame.track, message, help);
}

/// Finds the opening, finish, effect, stop or quiz that decides a move's first leg.
pub(super) fn cause<'a>(race: &'a Race, made: &Move) -> Option<&'a Span> {
    let first = made.legs.first()?;
    match first.kind {
        LegKind::Opening(index) => Some(&race.blame.openings[usize::from(index)]),
        LegKind::TooFar => Some(&race.blame.finish),
        _ => {
            let was_asked = made.notes.iter().any(|note| matches!(note.what, Incident::Answered { .. }));
            let stop = race.blame.stops[usize::from(first.to)].as_ref();
            race.blame.effect(first.to).or(was_asked.then_some(&race.blame.quiz)).or(stop)
        }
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
                witness::way_there(graph, made.from)
            );
            let culprit = race.number(culprit);
            let help =
                format!("give square {culprit} repeat = \"onward\", which keeps the direction of travel, or move it");
            let finding = Diagnostic::new(Code::EndlessMove, span, message, help);
            findings.push(finding.about(circle.iter().map(|leg| race.number(leg.to))));
        }
    }
    !endless.is_empty()
}

fn unwinnable(race: &Race, graph: &MoveGraph<'_>, findings: &mut Findings) {
    let Some(&furthest) = graph.throwers.iter().max_by_key(|&&piece| race.progress(piece)) else { return };
    let blame = graph.moves(furthest).iter().find_map(|made| cause(race, made));
    let aim = match race.laps {
        Some(laps) => format!("complete {}", counted(laps.into(), "lap")),
        None => format!("reach square {}", race.goal),
    };
    let message = format!(
        "nobody can {aim}: no piece gets further than {}{}, and {}",
        witness::place(race, furthest),
        witness::way_there(graph, furthest),
        every_throw_fails(graph, furthest)
    );
    let finish = if race.laps.is_some() { "" } else { " or `finish`" };
    let deck = graph.moves(furthest).iter().find_map(|made| deck_drawn(race, made));
    let cards = deck.map_or(String::new(), |deck| format!("add a card to \"{deck}\" that lets a piece go on, "));
    let help = format!(
        "leave a way through: {cards}move one of the squares that hold a piece up, or change {}{finish}",
        thrower_key(race)
    );
    let finding = Diagnostic::new(Code::Unwinnable, blame.unwrap_or(&race.blame.dice), message, help);
    findings.push(finding.about([race.number(furthest.square)]));
}

/// Gives the name of the deck that a move draws an event card from.
pub(super) fn deck_drawn<'a>(race: &'a Race, made: &Move) -> Option<&'a str> {
    made.notes.iter().find_map(|note| match note.what {
        Incident::Drew { deck, .. } => Some(race.decks[deck].name.as_str()),
        _ => None,
    })
}

/// Names the key that says what is thrown.
fn thrower_key(race: &Race) -> &'static str {
    match race.thrower {
        Thrower::Dice => "`dice`",
        Thrower::Faces(_) => "`faces`",
        Thrower::Deck(_) => "the cards of `deck`",
    }
}

/// Gives the moves of a piece that tell most about it: those that have a leg, if any has.
pub(super) fn telling_moves<'a>(graph: &MoveGraph<'a>, piece: Piece) -> Vec<&'a Move> {
    let moves = graph.moves(piece);
    let has_legs = moves.iter().any(|made| !made.legs.is_empty());
    moves.iter().copied().filter(|made| !has_legs || !made.legs.is_empty()).collect()
}

/// Says that no throw helps a piece, with the lowest and the highest throw as examples.
pub(super) fn every_throw_fails(graph: &MoveGraph<'_>, piece: Piece) -> String {
    let moves = telling_moves(graph, piece);
    let [lowest, highest] = [moves[0], moves[moves.len() - 1]].map(|made| witness::one_move(graph.engine, made));
    if moves.len() == 1 {
        format!("every throw fails ({lowest})")
    } else {
        format!("every throw fails ({lowest}; {highest})")
    }
}

fn instant_wins(race: &Race, graph: &MoveGraph<'_>, findings: &mut Findings) {
    let mut reported = Vec::new();
    for made in graph.reachable_moves().filter(|made| made.from.square == race.start && made.from.lap == 0 && made.wins)
    {
        let cause = cause(race, made);
        let span = cause.unwrap_or(&race.blame.dice);
        if reported.contains(&span) {
            continue;
        }
        reported.push(span);
        let remedy = if matches!(made.legs[0].kind, LegKind::Opening(_)) {
            "let this opening lead to another square".to_owned()
        } else if made.legs[0].kind == LegKind::Jump {
            "let this card lead to another square".to_owned()
        } else if deck_drawn(race, made).is_some() {
            "let this card lead to another square, or draw it further from the start".to_owned()
        } else if race.throws().iter().any(|throw| throw.number().is_none()) {
            "lengthen the track, give more squares that colour, or move a square".to_owned()
        } else if cause.is_some() {
            let total = graph.engine.throws()[made.throw()].total();
            format!("catch that throw with an [[opening]] (total = {total}), or move a square")
        } else if race.thrower == Thrower::Dice {
            "lengthen the track, or use fewer dice".to_owned()
        } else {
            "lengthen the track, or use smaller numbers".to_owned()
        };
        let finding = Diagnostic::new(
            Code::InstantWin,
            span,
            format!("one throw wins the game: {}", witness::one_move(graph.engine, made)),
            format!("{remedy}; if it is meant, add allow = [\"instant-win\"]"),
        );
        findings.push(finding.about(cause.map(|_| race.number(made.legs[0].to))));
    }
}

fn unreachable_squares(race: &Race, graph: &MoveGraph<'_>, findings: &mut Findings) {
    let mut is_landed_on = vec![false; race.graph.count()];
    for leg in graph.reachable_moves().flat_map(|made| &made.legs) {
        is_landed_on[usize::from(leg.to)] |= leg.kind.lands();
    }
    let missed: Vec<(Square, &Span)> = race
        .all_squares()
        .filter(|&square| !is_landed_on[usize::from(square)])
        .filter_map(|square| Some((square, race.blame.effect(square)?)))
        .collect();
    // The squares of one range share a place in the spec, and so one finding.
    for range in missed.chunk_by(|a, b| a.1 == b.1) {
        let (first, span) = range[0];
        let reason = if race.thrower == Thrower::Dice && first - race.start < u16::from(race.dice.count) {
            format!("the lowest throw of {} is {}", race.dice, race.dice.count)
        } else if !is_sought(race, first) {
            "nothing that can come up is a number, or this square's colour or name".to_owned()
        } else if race.branch_of(first).is_some_and(|branch| branch.take == Take::Landing) {
            "only a throw that begins on its fork takes this branch, and none of those leads there".to_owned()
        } else {
            "every throw that could lead there begins on a square where no piece stops, or is caught by an opening"
                .to_owned()
        };
        let squares = joined(range.iter().map(|&(square, _)| race.number(square)), "or");
        let finding = Diagnostic::new(
            Code::UnreachableSquare,
            span,
            format!("no throw lands on square {squares}, so its effect never applies: {reason}"),
            format!("move the effect to another square, or change {}", thrower_key(race)),
        );
        findings.push(finding.about(range.iter().map(|&(square, _)| race.number(square))));
    }
}

/// Says whether some throw is a number, or has this square's colour or name last.
fn is_sought(race: &Race, square: Square) -> bool {
    race.throws().iter().any(|throw| match &throw.action.motion {
        Some(Motion::Next(marks)) => marks.last().is_some_and(|mark| race.traits(square).marks.contains(mark)),
        _ => throw.number().is_some(),
    })
}
