//! What can happen in play. Each finding comes from the move function, with throws that a person can replay.

mod deadlock;
mod maze;
mod pattern;
mod race;
#[cfg(test)]
pub mod tests;
mod witness;

use crate::diagnostic::Findings;
use crate::game::{Board, Game};

#[derive(Default)]
pub struct Verdict {
    /// It has not been ruled out.
    pub draw_possible: bool,
}

/// Where the mechanics are not whole, there would only be consequences to report.
pub fn game(game: &Game, findings: &mut Findings) -> Verdict {
    match &game.board {
        _ if !game.is_whole => Verdict::default(),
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
