//! The odds for several numbers of players, side by side.

use crate::api::analysis::summary::{SEATS, in_minutes, minutes_within, percent, spoilers};
use crate::api::analysis::words::assumptions;
use crate::cli::terminal::harmless;
use crate::diagnostic::counted;
use crate::game::{Game, Race};
use crate::odds::Odds;

const NAME_WIDTH: usize = 30;
const CELL_WIDTH: usize = 11;

/// Describes a race with a column for each of `all`, which are in rising order of players.
pub fn of_race(game: &Game, race: &Race, all: &[Odds]) -> String {
    let row = |name: &str, cell: &dyn Fn(&Odds) -> Option<String>| {
        let cells: Vec<_> = all.iter().map(|odds| format!("{:>CELL_WIDTH$}", cell(odds).unwrap_or_default())).collect();
        format!("{name:<NAME_WIDTH$}{}", cells.concat()).trim_end().to_owned()
    };
    let method = |odds: &Odds| if odds.margin().is_some() { "simulated" } else { "exact" };
    let mut lines = vec![
        headline(game, all),
        String::new(),
        row("Players", &|odds| Some(odds.win.len().to_string())),
        row("Minutes on average", &|odds| Some(odds.minutes()?.to_string())),
        row("Minutes for half of the games", &|odds| Some(minutes_within(odds, 0.5)?.to_string())),
        row("Minutes for nine games in ten", &|odds| Some(minutes_within(odds, 0.9)?.to_string())),
        row("Turns on average", &|odds| Some(format!("{:.1}", odds.lengths.mean()?))),
    ];
    for (seat, name) in SEATS.iter().enumerate().take(all.last().map_or(0, |odds| odds.win.len())) {
        lines.push(row(&format!("The {name} player wins"), &|odds| odds.win.get(seat).copied().map(percent)));
    }
    lines.extend([
        row("Nobody wins", &|odds| Some(percent(odds.draw))),
        row("The figures are", &|odds| Some(method(odds).to_owned())),
        String::new(),
        format!("These figures allow {} seconds for a turn, which `seconds_per_turn` sets.", race.seconds_per_turn),
    ]);
    lines.extend(assumptions(game, race));
    for odds in all {
        let spoilers = spoilers(race, odds);
        if !spoilers.is_empty() {
            lines.push(format!("\nWhat may spoil it with {}", counted(odds.win.len(), "player")));
            lines.extend(spoilers.iter().map(|sentence| format!("  {sentence}")));
        }
    }
    lines.join("\n") + "\n"
}

fn headline(game: &Game, all: &[Odds]) -> String {
    let mut times = all
        .iter()
        .filter_map(|odds| Some(format!("{} with {}", in_minutes(odds.minutes()?), counted(odds.win.len(), "player"))));
    let title = harmless(&game.title);
    match (times.next(), times.next_back()) {
        (Some(fewest), Some(most)) => format!("{title} takes about {fewest}, and {most}."),
        (Some(only), None) => format!("{title} takes about {only}."),
        _ => format!("{title} is never won."),
    }
}
