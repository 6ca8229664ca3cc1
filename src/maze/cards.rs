//! Which square carries each wall, where the maze is made of cards.

use super::{Grid, Side, Square};

const MOST_ON_A_CARD: usize = 2;

/// By square, the sides on which it carries a wall.
///
/// A wall goes to the square on its left or above it where it can, so that walls line up. A square that `is_fixed` has
/// no card, and carries a wall only if no card can; that wall then stays for the whole game.
pub fn deal(grid: &Grid, is_fixed: impl Fn(Square) -> bool) -> Vec<Vec<Side>> {
    let mut hands = vec![Vec::new(); grid.squares().len()];
    let (awkward, usual): (Vec<_>, Vec<_>) = grid.walls().partition(|&(square, ..)| is_fixed(square));
    for (square, side, _) in usual {
        hands[square].push(side);
    }
    for (fixed, side, other) in awkward {
        let mut is_tried: Vec<_> = grid.squares().map(&is_fixed).collect();
        if make_room(grid, &mut hands, other, &mut is_tried) {
            hands[other].push(side.opposite());
        } else {
            hands[fixed].push(side);
        }
    }
    hands
}

/// Has a full card pass one of its walls to the card beyond, which may have to do the same.
fn make_room(grid: &Grid, hands: &mut [Vec<Side>], card: Square, is_tried: &mut [bool]) -> bool {
    if std::mem::replace(&mut is_tried[card], true) {
        return false;
    }
    if hands[card].len() < MOST_ON_A_CARD {
        return true;
    }
    for index in 0..MOST_ON_A_CARD {
        let side = hands[card][index];
        if let Some(beyond) = grid.beside(card, side).filter(|&beyond| make_room(grid, hands, beyond, is_tried)) {
            hands[card].remove(index);
            hands[beyond].push(side.opposite());
            return true;
        }
    }
    false
}
