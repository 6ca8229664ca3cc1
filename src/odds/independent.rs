//! Games in which no piece can affect another. One piece's chances then give those of any number of players.
//!
//! A seat plays in a round if the seats before it are still going after their turn, and those after it before theirs.

use super::exact::Sums;
use crate::play::{Effect, Hold, Occupied, Rules};

/// Says whether no piece can block, displace or free another.
pub fn holds_for(rules: &Rules) -> bool {
    let is_freed = |effect: &Effect| effect.freed_when_passed || effect.freed_when_replaced;
    rules.occupied == Occupied::Share && !rules.effects.iter().any(is_freed)
}

/// Gives the rules with a few missed turns in place of each wait, so that a piece can finish alone.
pub fn without_waits(rules: &Rules) -> Rules {
    let mut rules = rules.clone();
    for effect in rules.effects.iter_mut().filter(|effect| effect.hold == Hold::Wait) {
        effect.hold = Hold::Miss(Hold::TURNS_OF_A_WAIT);
    }
    rules
}

/// Turns one piece's turn into a round of all seats. The piece was still going with the probability `before`, and is
/// with `after`. Returns how many times over the turn counts.
pub fn play_in_every_seat(round: &mut Sums, before: f64, after: f64) -> f64 {
    let (won, players) = (round.wins[0], round.wins.len());
    let mut times = 0.0;
    for (seat, wins) in round.wins.iter_mut().enumerate() {
        let others_are_going = libm::pow(after, seat as f64) * libm::pow(before, (players - 1 - seat) as f64);
        *wins = won * others_are_going;
        times += others_are_going;
    }
    round.visits.iter_mut().for_each(|visits| *visits *= times);
    times
}

/// Gives the share of the games that end in a round, from the share of the pieces that finish in it.
pub fn decay_of_all(decay: f64, players: usize) -> f64 {
    -libm::expm1(players as f64 * libm::log1p(-decay))
}
