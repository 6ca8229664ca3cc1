//! Finds out whether a game can reach a dead position: one from which nobody can win.
//!
//! With many players there are too many positions to list. So an argument first tries to rule a deadlock out. If it
//! cannot, guided play looks for one. Only if that finds none are the positions listed, up to a limit.

mod argument;
mod search;

use std::collections::BTreeSet;

use super::witness::Replay;
use crate::diagnostic::{Code, Diagnostic, Findings, counted};
use crate::game::Race;
use crate::play::{Choices, Hold, MoveGraph, Piece, Square, State};
use argument::StuckSquares;
use search::Listing;

/// How many positions are looked at to show that not even the first can be won.
const LOOK_FROM_START: usize = 30_000;

/// What the search for a deadlock came to.
enum Outcome {
    Impossible,
    Found(Replay),
    /// With this many players, there were too many positions to tell.
    Unproven(usize),
}

/// Reports a deadlock, and returns whether a draw may be possible. One that comes from a trap is not reported again.
pub fn check(race: &Race, graph: &MoveGraph<'_>, trapped: &[Piece], findings: &mut Findings) -> bool {
    let stuck = StuckSquares::of(graph);
    let traps: BTreeSet<_> = trapped.iter().map(|piece| piece.square).collect();
    // With more players than there is room for on those squares, one of them is always free.
    let player_counts: Vec<_> =
        (usize::from(race.players.fewest)..=usize::from(race.players.most).min(stuck.room)).collect();

    let is_dead_at_start =
        |&players: &usize| graph.engine.is_surely_dead(&State::at_start(race, players), Choices::All, LOOK_FROM_START);
    if let Some(players) = player_counts.iter().copied().find(is_dead_at_start) {
        report_unwinnable(race, graph, players, findings);
        return false;
    }
    match find(graph, &stuck, &traps, &player_counts) {
        Outcome::Impossible => return false,
        Outcome::Found(replay) if !has_trapped_piece(&replay.pieces, &traps) => {
            report_deadlock(race, &replay, findings)
        }
        Outcome::Unproven(players) if traps.is_empty() => report_unproven(race, players, findings),
        Outcome::Found(_) | Outcome::Unproven(_) => {}
    }
    true
}

fn has_trapped_piece(pieces: &[Piece], traps: &BTreeSet<Square>) -> bool {
    pieces.iter().any(|piece| traps.contains(&piece.square))
}

/// Looks for a deadlock, and prefers one that has nothing to do with a trap.
fn find(graph: &MoveGraph<'_>, stuck: &StuckSquares, traps: &BTreeSet<Square>, player_counts: &[usize]) -> Outcome {
    let engine = graph.engine;
    let guided = |&players: &usize| Some(Replay::of(engine, players, &search::guided(graph, stuck, traps, players)?));
    if let Some(replay) =
        player_counts.iter().filter_map(guided).min_by_key(|replay| has_trapped_piece(&replay.pieces, traps))
    {
        return Outcome::Found(replay);
    }
    for &players in player_counts {
        match search::exhaustive(engine, players, traps) {
            Listing::Dead(moves) => return Outcome::Found(Replay::of(engine, players, &moves)),
            Listing::TooLong => return Outcome::Unproven(players),
            Listing::NoneDead => {}
        }
    }
    Outcome::Impossible
}

fn report_unwinnable(race: &Race, graph: &MoveGraph<'_>, players: usize, findings: &mut Findings) {
    let last_wait = graph.waits.last().and_then(|&square| race.blame.effect(square));
    let finding = Diagnostic::new(
        Code::Unwinnable,
        last_wait.unwrap_or(&race.blame.occupied),
        format!(
            "with {}, no throws lead to a win: the pieces wait for ever, or stay in each other's way",
            counted(players, "player")
        ),
        "use `miss` in place of a `wait`, use occupied = \"share\", or change `players`",
    );
    findings.push(finding.about(graph.waits.iter().map(|&square| race.number(square))));
}

fn report_unproven(race: &Race, players: usize, findings: &mut Findings) {
    let has_waits = race.effects.iter().any(|effect| effect.hold == Hold::Wait);
    let remedy = if has_waits { "replace `wait` by `miss`" } else { "use occupied = \"share\"" };
    findings.add(
        Code::Unproven,
        &race.blame.players,
        format!(
            "no deadlock was found for {}, but there are too many positions to rule one out",
            counted(players, "player")
        ),
        format!("{remedy}, or allow fewer players; to accept the doubt, add allow = [\"unproven\"]"),
    );
}

fn report_deadlock(race: &Race, Replay { description, pieces }: &Replay, findings: &mut Findings) {
    let last_wait = pieces.iter().filter(|piece| piece.hold == Hold::Wait).map(|piece| piece.square).max();
    let (span, remedy) = match last_wait.and_then(|square| race.blame.effect(square)) {
        Some(span) => {
            (span, "use `miss` in place of a `wait`, or ask for more players than there are squares to wait on")
        }
        None => (
            &race.blame.occupied,
            "the pieces stay in each other's way; use occupied = \"share\", or open another way forward",
        ),
    };
    let finding = Diagnostic::new(
        Code::Deadlock,
        span,
        format!("with {}, a game can get stuck so that nobody can win: {description}", counted(pieces.len(), "player")),
        format!("{remedy}; to accept a draw, add allow = [\"deadlock\"]"),
    );
    findings.push(finding.about(pieces.iter().map(|piece| race.number(piece.square))));
}
