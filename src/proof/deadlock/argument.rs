//! The argument that rules a deadlock out.
//!
//! Call a square *clear* if some throws take a piece from it to the goal without a wait, and without stopping where a
//! rival could not help being in its way. If any piece stands on a clear square and is not waiting, somebody can win:
//!
//! - Where squares are shared, it just makes those throws.
//! - Where a taken square blocks, only a piece nearer to the goal can block it, and the nearest of all is never blocked.
//! - Where pieces displace one another, each rival has throws that miss it.
//!
//! So in a dead position every piece waits or stands on a square that is not clear. If those squares cannot hold
//! all the pieces, there is none. First throws are left out, since a dead position is still dead a round later.

use std::collections::BTreeSet;

use crate::game::race::{Graph, Hold, Move, Occupied, Piece, Square};

/// Where a piece may be stuck.
pub struct Snags {
    /// The squares that are not clear.
    pub doubtful: Vec<Square>,
    /// How many pieces can wait or stand on those at once.
    pub room: usize,
}

impl Snags {
    pub fn of(graph: &Graph<'_>) -> Self {
        let race = graph.moves.race;
        let displaces = matches!(race.occupied, Occupied::Swap | Occupied::SendHome);
        let forced = forced_landings(graph);
        let is_exposed = |square: Square| match race.occupied {
            Occupied::Stay => graph.waits.contains(&square),
            _ => displaces && forced.as_ref().is_some_and(|forced| forced.contains(&square)),
        };
        let to_goal = graph.distances(race.goal, |_| true, |made| made.hold != Hold::Wait && !is_exposed(made.to));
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
            square == race.start
                || race.occupied == Occupied::Share
                || (race.occupied == Occupied::Stay && race.effect(square).freed_when_replaced)
        };
        let room = if forced.is_none() || doubtful.iter().any(holds_many) {
            usize::MAX
        } else {
            doubtful.iter().chain(&graph.waits).collect::<BTreeSet<_>>().len()
        };
        Self { doubtful, room }
    }
}

/// The squares that some piece lands on in its turn, whatever it throws. `None` where a turn may have no end.
fn forced_landings(graph: &Graph<'_>) -> Option<BTreeSet<Square>> {
    let (moves, race) = (graph.moves, graph.moves.race);
    // By row. `None` until a way to end the turn is known.
    let mut forced: Vec<Option<BTreeSet<Square>>> = vec![None; moves.rows()];
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for &piece in graph.free.iter().rev() {
            let landings = |made: &Move| {
                let goes_on = made.throw_again && made.to != race.goal;
                let mut landings =
                    if goes_on { forced[moves.row(Piece::free_on(made.to))].clone()? } else { BTreeSet::new() };
                let is_harmless =
                    made.is_unmade || made.to == race.goal || (made.to == race.start && race.start_shared);
                landings.extend((!is_harmless).then_some(made.to));
                Some(landings)
            };
            let mut common: Option<BTreeSet<Square>> = None;
            for landings in moves.from(piece).iter().flatten().filter_map(landings) {
                let narrowed = common.map_or_else(|| landings.clone(), |common| &common & &landings);
                let is_empty = narrowed.is_empty();
                common = Some(narrowed);
                if is_empty {
                    break;
                }
            }
            has_changed |= std::mem::replace(&mut forced[moves.row(piece)], common.clone()) != common;
        }
    }
    let each: Option<Vec<_>> = graph.free.iter().map(|&piece| forced[moves.row(piece)].as_ref()).collect();
    Some(each?.into_iter().flatten().copied().collect())
}
