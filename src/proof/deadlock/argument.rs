//! The argument that rules a deadlock out.
//!
//! Call a square *exposed* if a rival is sure to interfere there: under `stay` because a rival may wait on it, and
//! under `swap` and `send-home` because some rival has to land on it whatever they throw.
//!
//! Call a square *clear* if some throws take a piece from it to the goal without a wait, and without stopping on an
//! exposed square. Any other square is *doubtful*. If a piece stands on a clear square and is not waiting, somebody can win:
//!
//! - Where squares are shared, it just makes those throws.
//! - Where a taken square blocks, only a piece nearer to the goal can block it, and the nearest of all is never blocked.
//! - Where pieces displace one another, each rival has throws that miss it.
//!
//! So in a dead position every piece waits or stands on a doubtful square. If those squares cannot hold all the
//! pieces, no position is dead.
//!
//! Pieces that have yet to throw are left out. A dead position stays dead, so if there is one, there is also one a round
//! later, when everybody has thrown.

use std::collections::BTreeSet;

use crate::play::{Hold, Move, MoveGraph, MoveKind, Occupied, Piece, Square};

/// Where a piece may be stuck.
pub struct StuckSquares {
    /// The squares that are not clear.
    pub doubtful: Vec<Square>,
    /// How many pieces at once can wait, or stand on those squares. It is `usize::MAX` where no bound is known.
    pub room: usize,
}

impl StuckSquares {
    pub fn of(graph: &MoveGraph<'_>) -> Self {
        let rules = graph.engine.rules;
        let displaces = matches!(rules.occupied, Occupied::Swap | Occupied::SendHome);
        let forced = forced_landings(graph);
        let is_exposed = |square: Square| match rules.occupied {
            Occupied::Stay => graph.waits.contains(&square),
            _ => displaces && forced.as_ref().is_some_and(|forced| forced.contains(&square)),
        };
        let any_last_move = |_: &Move| true;
        let to_goal =
            graph.distances(rules.goal, any_last_move, |made| made.hold != Hold::Wait && !is_exposed(made.to));
        let is_doubtful =
            |piece: &&Piece| graph.distance(&to_goal, **piece).is_none() || (displaces && is_exposed(piece.square));
        let doubtful: Vec<_> = graph
            .free
            .iter()
            .filter(|piece| !piece.has_first_throw)
            .filter(is_doubtful)
            .map(|piece| piece.square)
            .collect();
        let holds_many = |&square: &Square| {
            square == rules.start
                || rules.occupied == Occupied::Share
                || (rules.occupied == Occupied::Stay && rules.effect(square).freed_when_replaced)
        };
        let room = if forced.is_none() || doubtful.iter().any(holds_many) {
            usize::MAX
        } else {
            doubtful.iter().chain(&graph.waits).collect::<BTreeSet<_>>().len()
        };
        Self { doubtful, room }
    }
}

/// Finds the squares that a piece somewhere has to land on in its turn, whatever it throws.
///
/// Returns `None` if some turn may never end.
fn forced_landings(graph: &MoveGraph<'_>) -> Option<BTreeSet<Square>> {
    // For each node, its forced landings. They are `None` until a way to end its turn is known.
    let mut forced: Vec<Option<BTreeSet<Square>>> = vec![None; graph.node_count()];
    let mut has_changed = true;
    while has_changed {
        has_changed = false;
        for &piece in graph.free.iter().rev() {
            let common = common_landings(graph, piece, &forced);
            if forced[graph.node(piece)] != common {
                forced[graph.node(piece)] = common;
                has_changed = true;
            }
        }
    }
    let mut all = BTreeSet::new();
    for &piece in &graph.free {
        all.extend(forced[graph.node(piece)].as_ref()?);
    }
    Some(all)
}

/// Gives the squares that a piece lands on whichever move it makes. A move that earns a second throw also brings the
/// `forced` landings of the square where it ends; it is left out while those are not known.
fn common_landings(
    graph: &MoveGraph<'_>,
    piece: Piece,
    forced: &[Option<BTreeSet<Square>>],
) -> Option<BTreeSet<Square>> {
    let rules = graph.engine.rules;
    let landings = |made: &Move| {
        let throws_again = made.throw_again && made.to != rules.goal;
        let mut landings =
            if throws_again { forced[graph.node(Piece::free_on(made.to))].clone()? } else { BTreeSet::new() };
        let displaces_nobody =
            made.kind == MoveKind::Unmade || made.to == rules.goal || (made.to == rules.start && rules.start_shared);
        if !displaces_nobody {
            landings.insert(made.to);
        }
        Some(landings)
    };
    let mut each = graph.finite_moves(piece).filter_map(landings);
    let mut common = each.next()?;
    while !common.is_empty()
        && let Some(landings) = each.next()
    {
        common.retain(|square| landings.contains(square));
    }
    Some(common)
}
