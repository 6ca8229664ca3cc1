//! The argument that rules a deadlock out.
//!
//! Any throw, card or answer may come at any time, and players may choose as they like. A piece *stands* on a square
//! either free, which includes having turns to miss, or held until some throw. A free piece has every move that a held
//! one has, so being freed never harms it.
//!
//! Call a move *safe* if it does not end in a wait, and no rival is sure to spoil it:
//!
//! - Under `stay`, it cannot be blocked, or it ends where any rival would stand no worse than the piece itself. So it does
//!   not end where a rival may wait, nor free where a rival may be held until some throw.
//! - Under `swap` and `send-home`, it does not end on an *exposed* square: one from which some rival has to displace it,
//!   whatever they throw. Nobody is displaced from a `stop`, or by a throw that moves nothing.
//!
//! Call a move a *gain* if it wins, or if it completes a lap and the rivals cannot block all the piece's moves that do.
//! Call a way to stand *clear* if safe moves lead from it to a gain, and it is not exposed. Any other is *doubtful*. Laps
//! are left out of this, since a move of the first lap is the same in a later one, or wins. If a piece stands clear and is
//! not waiting, somebody can make a gain:
//!
//! - Where squares are shared, it just makes those moves.
//! - Where a taken square blocks, only a piece nearer to a gain can block it, and the nearest of all is never blocked.
//! - Where pieces displace one another, each rival has throws that miss it.
//!
//! A dead position stays dead, and no lap is ever lost, so only so many gains can follow it. After the last, every piece
//! waits or stands on a doubtful square. If those squares cannot hold all the pieces, no position is dead.
//!
//! Pieces that have yet to throw are left out: if there is a dead position, there is also one a round later, when
//! everybody has thrown. All this needs turns that can end, so no bound is claimed where one may go on for ever.

use std::collections::BTreeSet;

use crate::play::{Hold, Move, MoveGraph, Occupied, Piece, Square};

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
        let forced = forced_landings(graph);
        let is_exposed = |square: Square| forced.as_ref().is_some_and(|forced| forced.contains(&square));
        let may_meet_a_worse_rival = |made: &Move| {
            graph.waits.contains(&made.to) || (rules.effect(made.to).hold == Hold::Until && made.hold != Hold::Until)
        };
        let is_safe = |made: &Move| {
            made.hold != Hold::Wait && !is_exposed(made.to) && !(made.can_be_blocked() && may_meet_a_worse_rival(made))
        };
        let leads_to_gain = leading_to_a_gain(graph, is_safe);
        let is_doubtful = |piece: &&Piece| {
            !piece.has_first_throw && (!leads_to_gain[first_lap_node(graph, **piece)] || is_exposed(piece.square))
        };
        let mut seen = BTreeSet::new();
        let squares = graph.throwers.iter().filter(is_doubtful).map(|piece| piece.square);
        let doubtful: Vec<_> = squares.filter(|&square| seen.insert(square)).collect();
        let holds_many = |&square: &Square| {
            square == rules.start
                || rules.has_room_for_all(square)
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

fn first_lap_node(graph: &MoveGraph<'_>, piece: Piece) -> usize {
    graph.node(Piece { lap: 0, ..piece })
}

/// Says for each node of the first lap whether safe moves lead from it to a gain.
fn leading_to_a_gain(graph: &MoveGraph<'_>, is_safe: impl Fn(&Move) -> bool) -> Vec<bool> {
    // For each node, those that have a safe move to it.
    let mut origins = vec![Vec::new(); graph.node_count()];
    let mut pending = Vec::new();
    for &piece in graph.all_pieces().iter().filter(|piece| piece.lap == 0 && !piece.has_first_throw) {
        if has_a_gain(graph, piece) {
            pending.push(graph.node(piece));
            continue;
        }
        for made in graph.finite_moves(piece).filter(|made| is_safe(made)) {
            origins[first_lap_node(graph, made.after())].push(graph.node(piece));
        }
    }
    let mut leads_to_gain = vec![false; graph.node_count()];
    while let Some(node) = pending.pop() {
        if !std::mem::replace(&mut leads_to_gain[node], true) {
            pending.append(&mut origins[node]);
        }
    }
    leads_to_gain
}

fn has_a_gain(graph: &MoveGraph<'_>, piece: Piece) -> bool {
    let gains = || graph.finite_moves(piece).filter(|made| made.wins || made.lap > piece.lap);
    let rivals = usize::from(graph.engine.rules.players.most) - 1;
    gains().any(|made| !made.can_be_blocked()) || gains().map(|made| made.to).collect::<BTreeSet<_>>().len() > rivals
}

/// Finds the squares from which a piece somewhere has to displace a rival in its turn, whatever it throws.
///
/// Returns `None` if some turn may never end.
fn forced_landings(graph: &MoveGraph<'_>) -> Option<BTreeSet<Square>> {
    // For each node, its forced landings. They are `None` until a way to end its turn is known.
    let mut forced: Vec<Option<BTreeSet<Square>>> = vec![None; graph.node_count()];
    let mut has_changed = true;
    while has_changed {
        has_changed = false;
        for &piece in graph.throwers.iter().rev() {
            let common = common_landings(graph, piece, &forced);
            if forced[graph.node(piece)] != common {
                forced[graph.node(piece)] = common;
                has_changed = true;
            }
        }
    }
    let mut all = BTreeSet::new();
    for &piece in &graph.throwers {
        all.extend(forced[graph.node(piece)].as_ref()?);
    }
    Some(all)
}

/// Gives the squares from which a piece displaces a rival, whichever move it makes. A move that earns a second throw also brings the
/// `forced` landings of the square where it ends; it is left out while those are not known.
fn common_landings(
    graph: &MoveGraph<'_>,
    piece: Piece,
    forced: &[Option<BTreeSet<Square>>],
) -> Option<BTreeSet<Square>> {
    let landings = |made: &Move| {
        let mut landings = if made.throw_again { forced[graph.node(made.after())].clone()? } else { BTreeSet::new() };
        if matches!(made.occupied, Occupied::Swap | Occupied::SendHome) {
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
