//! What can happen in play. Each finding comes from the step function, with throws that a person can replay.

mod deadlock;
mod maze;
mod pattern;
mod race;
#[cfg(test)]
pub mod tests;
mod traps;
mod witness;

use crate::diagnostic::Findings;
use crate::game::{Board, Game};

/// What the proofs found that the printed rules must mention.
#[derive(Default)]
pub struct Verdict {
    /// Whether a draw was found, or could not be ruled out.
    pub draw_possible: bool,
}

/// Reports what can go wrong in play. A game whose rules had faults is skipped, since only their consequences would show.
pub fn game(game: &Game, findings: &mut Findings) -> Verdict {
    match &game.board {
        _ if !game.has_valid_mechanics => Verdict::default(),
        Board::Race(race) => {
            pattern::check(race, findings);
            race::check(race, findings)
        }
        Board::Maze(maze) => {
            maze::check(maze, findings);
            Verdict::default()
        }
    }
}
