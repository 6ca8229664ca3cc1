//! Decides which card carries each wall, in a maze that is made of cards.

use super::{Grid, Side, Square};

/// A card carries at most this many walls.
const MOST_ON_A_CARD: usize = 2;

/// Returns, for each square, the sides on which it carries a wall.
///
/// Where possible, a wall goes to the square on its left or above it, so that walls line up. A square that `is_fixed`
/// has no card. It carries a wall only if no card can take it, and that wall then stays for the whole game.
pub fn deal(grid: &Grid, is_fixed: impl Fn(Square) -> bool) -> Vec<Vec<Side>> {
    let mut walls_of = vec![Vec::new(); grid.squares().len()];
    let (of_fixed_squares, of_cards): (Vec<_>, Vec<_>) = grid.walls().partition(|&(square, ..)| is_fixed(square));
    for (square, side, _) in of_cards {
        walls_of[square].push(side);
    }
    for (fixed, side, other) in of_fixed_squares {
        let mut is_tried: Vec<_> = grid.squares().map(&is_fixed).collect();
        if make_room(grid, &mut walls_of, other, &mut is_tried) {
            walls_of[other].push(grid.facing(fixed, side));
        } else {
            walls_of[fixed].push(side);
        }
    }
    walls_of
}

/// Tries to make room for one more wall on a card, and returns whether there is room.
///
/// A full card passes a wall to the card on the other side of that wall, which may have to do the same.
fn make_room(grid: &Grid, walls_of: &mut [Vec<Side>], card: Square, is_tried: &mut [bool]) -> bool {
    if is_tried[card] {
        return false;
    }
    is_tried[card] = true;
    if walls_of[card].len() < MOST_ON_A_CARD {
        return true;
    }
    for index in 0..MOST_ON_A_CARD {
        let side = walls_of[card][index];
        if let Some(beyond) = grid.beside(card, side)
            && make_room(grid, walls_of, beyond, is_tried)
        {
            walls_of[card].remove(index);
            walls_of[beyond].push(grid.facing(card, side));
            return true;
        }
    }
    false
}
