//! Whether a game can reach a position that nobody can win.
//!
//! The positions of many players cannot be listed. So an argument rules a deadlock out where it can, guided play
//! looks for one where it cannot, and only then are positions listed, up to a bound.

mod argument;
mod search;

use std::collections::BTreeSet;

use super::witness::Replay;
use crate::diagnostic::{Code, Findings, counted};
use crate::game::race::{Graph, Hold, Piece, Position};
use argument::Snags;
use search::Listing;

/// So many positions are looked at to show that not even the first can be won.
const LOOK_FROM_START: usize = 30_000;

/// Gives whether a draw may be possible. One that comes of a trap is not reported again.
pub fn check(graph: &Graph<'_>, trapped: &[Piece], findings: &mut Findings) -> bool {
    let (moves, race) = (graph.moves, graph.moves.race);
    let snags = Snags::of(graph);
    let traps: BTreeSet<_> = trapped.iter().map(|piece| piece.square).collect();
    let is_trapped = |piece: &Piece| traps.contains(&piece.square);
    let counts =
        || (usize::from(race.players.fewest)..=usize::from(race.players.most)).filter(|&players| players <= snags.room);
    let replay = |players: usize, throws: Vec<usize>| Replay::of(moves, players, &throws);

    if let Some(players) =
        counts().find(|&players| moves.is_surely_dead(Position::first(race, players), players, LOOK_FROM_START))
    {
        let waits = graph.waits.last().and_then(|&square| race.blame.effects[usize::from(square)].as_ref());
        findings.add(
            Code::Unwinnable,
            waits.unwrap_or(&race.blame.occupied),
            format!(
                "with {}, no throws lead to a win: the pieces wait for ever, or stay in each other's way",
                counted(players, "player")
            ),
            "use `miss` in place of a `wait`, use occupied = \"share\", or change `players`",
        );
        return false;
    }
    let guided: Vec<_> =
        counts().filter_map(|players| Some(replay(players, search::guided(graph, &snags, &traps, players)?))).collect();
    let mut found = guided.into_iter().min_by_key(|replay| replay.pieces.iter().any(is_trapped));
    for players in counts() {
        if found.is_some() {
            break;
        }
        match search::exhaustive(moves, players, is_trapped) {
            Listing::Dead(throws) => found = Some(replay(players, throws)),
            Listing::Sound => {}
            Listing::TooLong if !trapped.is_empty() => return true,
            Listing::TooLong => {
                findings.add(
                    Code::Unproven,
                    &race.blame.players,
                    format!(
                        "no deadlock was found for {}, but there are too many positions to rule one out",
                        counted(players, "player")
                    ),
                    "replace `wait` by `miss`, or allow fewer players; to accept the doubt, add allow = [\"unproven\"]",
                );
                return true;
            }
        }
    }
    let Some(Replay { said, pieces }) = found else { return false };
    if !pieces.iter().any(is_trapped) {
        let waiting = pieces.iter().filter(|piece| piece.hold == Hold::Wait).map(|piece| piece.square).max();
        let (span, remedy) = match waiting.and_then(|square| race.blame.effects[usize::from(square)].as_ref()) {
            Some(span) => {
                (span, "use `miss` in place of a `wait`, or ask for more players than there are squares to wait on")
            }
            None => (
                &race.blame.occupied,
                "the pieces stay in each other's way; use occupied = \"share\", or open another way forward",
            ),
        };
        findings.add(
            Code::Deadlock,
            span,
            format!("with {}, a game can get stuck so that nobody can win: {said}", counted(pieces.len(), "player")),
            format!("{remedy}; to accept a draw, add allow = [\"deadlock\"]"),
        );
    }
    true
}
