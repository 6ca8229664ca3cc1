//! What the graph of one piece's moves settles.

use std::collections::BTreeSet;

use super::{Verdict, deadlock, witness};
use crate::diagnostic::{Code, Findings, Span, joined};
use crate::game::Race;
use crate::game::race::{Finish, Graph, Hold, Leg, Moves, Occupied, Piece, Repeat, Square, Step};

pub fn check(race: &Race, findings: &mut Findings) -> Verdict {
    let moves = Moves::of(race);
    let graph = Graph::of(&moves, race.players.most > 1);
    let trapped = graph.trapped();
    // Each of these two would bring the rest in its train.
    if endless_moves(&graph, findings) {
        return Verdict::default();
    }
    if trapped.len() == graph.free.len() {
        unwinnable(&graph, findings);
        return Verdict::default();
    }
    let errors = findings.error_count();
    let draw_possible = deadlock::check(&graph, &trapped, findings);
    if findings.error_count() == errors {
        instant_wins(&graph, findings);
        unreachable_squares(&graph, findings);
        traps(&graph, &trapped, findings);
    }
    Verdict { draw_possible }
}

/// Every throw that can occur, from the squares nearest to the start.
fn throws<'a>(graph: &'a Graph<'_>) -> impl Iterator<Item = (Piece, usize)> + 'a {
    graph.free.iter().flat_map(|&piece| (0..graph.moves.throws.len()).map(move |throw| (piece, throw)))
}

/// The first opening or effect that has a part in a move.
fn cause<'a>(race: &'a Race, steps: &[Step]) -> Option<&'a Span> {
    match steps.first()? {
        Step { leg: Leg::Opening(index), .. } => Some(&race.openings[*index].span),
        Step { leg: Leg::Unmade, .. } => Some(&race.blame.finish),
        step => race.blame.effects[usize::from(step.to)].as_ref(),
    }
}

fn endless_moves(graph: &Graph<'_>, findings: &mut Findings) -> bool {
    let (moves, race) = (graph.moves, graph.moves.race);
    let mut endless: Vec<_> = throws(graph)
        .filter(|&(piece, throw)| moves.from(piece)[throw].is_none())
        .map(|(piece, throw)| (witness::steps(moves, piece, throw), piece, throw))
        .collect();
    endless.sort_by_key(|(steps, ..)| steps.len());
    let mut blamed = BTreeSet::new();
    for (steps, piece, throw) in &endless {
        let Some((last, before)) = steps.split_last() else { continue };
        let circle = &steps[before.iter().rposition(|step| step.to == last.to).unwrap_or(0)..];
        // Circles that share a square are mended together.
        let is_new = circle.iter().all(|step| !blamed.contains(&step.to));
        blamed.extend(circle.iter().map(|step| step.to));
        let turns_it = |step: &&Step| race.effect(step.to).repeat != Some(Repeat::Onward);
        let culprit = circle.iter().find(turns_it).unwrap_or(last).to;
        if let Some(span) = race.blame.effects[usize::from(culprit)].as_ref().filter(|_| is_new) {
            let message = format!(
                "a move never ends: {}, and so on{}",
                witness::one_move(moves, *piece, *throw),
                witness::way_there(moves, &graph.throws_to(*piece))
            );
            let help =
                format!("give square {culprit} repeat = \"onward\", which keeps the direction of travel, or move it");
            findings.add(Code::EndlessMove, span, message, help);
        }
    }
    !endless.is_empty()
}

fn unwinnable(graph: &Graph<'_>, findings: &mut Findings) {
    let (moves, race) = (graph.moves, graph.moves.race);
    let Some(&furthest) = graph.free.iter().max_by_key(|piece| piece.square) else { return };
    let blame = (0..moves.throws.len()).find_map(|throw| cause(race, &witness::steps(moves, furthest, throw)));
    let message = format!(
        "nobody can reach square {}: no piece gets further than {}{}, and {}",
        race.goal,
        witness::square(furthest.square),
        witness::way_there(moves, &graph.throws_to(furthest)),
        every_throw(moves, furthest)
    );
    let help = "leave a way through: move one of the squares that hold a piece up, or change `dice` or `finish`";
    findings.add(Code::Unwinnable, blame.unwrap_or(&race.blame.dice), message, help);
}

/// The lowest and the highest throw stand for all.
fn every_throw(moves: &Moves<'_>, piece: Piece) -> String {
    let [lowest, highest] = [0, moves.throws.len() - 1].map(|throw| witness::one_move(moves, piece, throw));
    format!("every throw fails ({lowest}; {highest})")
}

fn instant_wins(graph: &Graph<'_>, findings: &mut Findings) {
    let (moves, race) = (graph.moves, graph.moves.race);
    let mut blamed = Vec::new();
    let wins = |&(piece, throw): &(Piece, usize)| {
        piece.square == race.start && moves.from(piece)[throw].is_some_and(|made| made.to == race.goal)
    };
    for (piece, throw) in throws(graph).filter(wins) {
        let steps = witness::steps(moves, piece, throw);
        let cause = cause(race, &steps);
        let remedy = match cause {
            _ if matches!(steps[0].leg, Leg::Opening(_)) => "let this opening lead to another square".to_owned(),
            Some(_) => format!(
                "catch that throw with an [[opening]] (total = {}), or move a square",
                moves.throws[throw].total()
            ),
            None => "lengthen the track, or use fewer dice".to_owned(),
        };
        let span = cause.unwrap_or(&race.blame.dice);
        if !blamed.contains(&span) {
            blamed.push(span);
            findings.add(
                Code::InstantWin,
                span,
                format!("one throw wins the game: {}", witness::one_move(moves, piece, throw)),
                format!("{remedy}; if it is meant, add allow = [\"instant-win\"]"),
            );
        }
    }
}

fn unreachable_squares(graph: &Graph<'_>, findings: &mut Findings) {
    let race = graph.moves.race;
    let mut is_landed_on = vec![false; race.effects.len()];
    for (piece, throw) in throws(graph) {
        race.travel(piece, &graph.moves.throws[throw], |step| {
            is_landed_on[usize::from(step.to)] |= matches!(step.leg, Leg::Forward | Leg::Backward | Leg::Bounce);
        });
    }
    let missed: Vec<(Square, &Span)> = race
        .squares()
        .filter(|&square| !is_landed_on[usize::from(square)])
        .filter_map(|square| Some((square, race.blame.effects[usize::from(square)].as_ref()?)))
        .collect();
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

/// One finding for each cause, at the square where a piece is caught for good.
fn traps(graph: &Graph<'_>, trapped: &[Piece], findings: &mut Findings) {
    let (moves, race) = (graph.moves, graph.moves.race);
    let mut remaining = trapped.to_vec();
    let mut blamed = Vec::new();
    while let Some(&furthest) = remaining.iter().max_by_key(|piece| piece.square) {
        let leading_there = graph.distances(furthest.square, |_| true, |_| true);
        let (alike, others): (Vec<_>, Vec<_>) =
            remaining.iter().partition(|&&piece| piece == furthest || graph.distance(&leading_there, piece).is_some());
        remaining = others;
        let steps = witness::steps(moves, furthest, 0);
        // A square's own effect cannot help a piece that was sent there.
        let sender =
            race.squares().find(|&square| race.effect(square).jump.is_some_and(|jump| jump.to == furthest.square));
        let sender = sender.filter(|_| race.effect(furthest.square).jump.is_some());
        let sent = sender.and_then(|square| race.blame.effects[usize::from(square)].as_ref());
        let span = sent.or(cause(race, &steps)).unwrap_or(&race.blame.finish);
        if blamed.contains(&span) {
            continue;
        }
        blamed.push(span);
        let is_too_near = race.finish == Finish::Exact && steps[0].leg == Leg::Unmade;
        let can_be_moved = race.players.most > 1 && matches!(race.occupied, Occupied::Swap | Occupied::SendHome);
        let ends_in_wait = moves.from(furthest).iter().flatten().all(|made| made.hold == Hold::Wait);
        let message = format!(
            "a piece on {}{} can never finish{}: {}{}",
            witness::square(furthest.square),
            witness::way_there(moves, &graph.throws_to(furthest)),
            if can_be_moved { " unless a rival moves it" } else { "" },
            if ends_in_wait { "it can only go on to wait for ever".to_owned() } else { every_throw(moves, furthest) },
            if alike.len() > 1 {
                format!("; the same holds on {} in all", crate::diagnostic::counted(alike.len(), "square"))
            } else {
                String::new()
            },
        );
        let help = if let Some(sender) = sender {
            format!(
                "have square {sender} lead elsewhere: a piece that is sent to {} does not set off its effect",
                furthest.square
            )
        } else if is_too_near {
            format!("use finish = \"bounce\" or \"reach\", or one die, or give square {} a `go`", furthest.square)
        } else {
            "leave a way out: move one of the squares that send it back".to_owned()
        };
        findings.add(Code::Trap, span, message, help);
    }
}
