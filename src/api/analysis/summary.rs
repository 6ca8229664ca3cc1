//! What a parent wants to know of a race: how long it takes, and what may spoil it.

use crate::diagnostic::{counted, harmless, joined};
use crate::game::{Game, Race};
use crate::odds::{Odds, Spoiler, VERY_LONG};

pub const SEATS: [&str; 8] = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];
/// A share below this would print as 0.0%.
const ROUNDS_TO_ZERO: f64 = 0.0005;
/// So many idle squares are named, and the rest are counted.
const IDLE_NAMED: usize = 8;

pub fn percent(share: f64) -> String {
    if share > 0.0 && share < ROUNDS_TO_ZERO { "under 0.1%".to_owned() } else { format!("{:.1}%", 100.0 * share) }
}

/// Writes minutes to a tenth.
pub fn in_minutes(minutes: f64) -> String {
    let tenths = (10.0 * minutes).round();
    if tenths == 10.0 { "1 minute".to_owned() } else { format!("{} minutes", tenths / 10.0) }
}

/// Gives the whole minutes within which this share of the games is over.
pub fn minutes_within(odds: &Odds, share: f64) -> Option<f64> {
    Some(odds.minutes_of(odds.lengths.percentile(share)? as f64).ceil())
}

pub fn headline(game: &Game, odds: &Odds) -> String {
    let (title, players) = (harmless(&game.title), counted(odds.win.len(), "player"));
    match (odds.minutes(), minutes_within(odds, 0.9)) {
        (Some(mean), Some(most)) => format!(
            "{title} takes about {} with {players}, and nine games in ten are over within {}.",
            in_minutes(mean),
            in_minutes(most)
        ),
        _ => format!("{title} is never won with {players}."),
    }
}

/// Gives a sentence for each thing that spoils the game.
pub fn spoilers(race: &Race, odds: &Odds) -> Vec<String> {
    let sentence = |spoiler| match spoiler {
        Spoiler::LongTail(share) => format!(
            "{} of games drag on for over {}, twice the average. A long way back or an exact finish can do that.",
            percent(share),
            in_minutes((VERY_LONG * odds.minutes_of(odds.lengths.mean().unwrap_or(0.0))).round().max(1.0))
        ),
        Spoiler::Draws(share) => format!("{} of games get stuck, so that nobody wins.", percent(share)),
        Spoiler::Advantage { best, worst } => format!(
            "The {} player wins {} of games, and the {} only {}. Take turns to begin, or make the game longer.",
            SEATS[best],
            percent(odds.win[best]),
            SEATS[worst],
            percent(odds.win[worst])
        ),
        Spoiler::IdleSquares(squares) => {
            let named = squares.iter().take(IDLE_NAMED).map(|&square| race.number(square));
            let rest = (squares.len() > IDLE_NAMED).then(|| format!("{} more", squares.len() - IDLE_NAMED));
            let numbers = joined(named.chain(rest), "and");
            match squares.len() {
                1 => format!("Square {numbers} hardly ever counts: less than once in 20 games."),
                _ => format!("Squares {numbers} hardly ever count: each less than once in 20 games."),
            }
        }
    };
    odds.spoilers(race).into_iter().map(sentence).collect()
}
