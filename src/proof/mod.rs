//! What can happen in play.

use crate::diagnostic::Findings;
use crate::game::Race;
use crate::game::race::Hold;

#[derive(Default)]
pub struct Verdict {
    pub draw_possible: bool,
}

pub fn race(race: &Race, _findings: &mut Findings) -> Verdict {
    Verdict {
        draw_possible: race.effects.iter().filter(|effect| effect.hold == Hold::Wait).count()
            >= usize::from(race.players.fewest),
    }
}
