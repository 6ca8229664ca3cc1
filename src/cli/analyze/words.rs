//! An analysis in plain words.

use crate::cli::terminal::harmless;
use crate::diagnostic::{counted, joined};
use crate::game::{Maze, Race};
use crate::odds::{Method, Odds};

const SEATS: [&str; 8] = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];
const SQUARES_IN_A_LINE: usize = 8;
const WIDTH: usize = 78;

/// With commas between the thousands.
fn grouped(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

fn percent(share: f64) -> String {
    if share > 0.0 && share < 0.0005 { "under 0.1%".to_owned() } else { format!("{:.1}%", 100.0 * share) }
}

pub fn of_race(title: &str, race: &Race, odds: &Odds) -> String {
    let mut lines = vec![format!("{}, with {}", harmless(title), counted(odds.win.len(), "player"))];
    lines.push(match odds.method {
        Method::Exact { positions } => format!("These figures are exact, from all {} positions of the game.", grouped(positions as u64)),
        Method::Simulated { games, .. } => format!(
            "These figures are simulated, from {} games. Each chance is within {:.2} points of the truth, 19 times in 20.",
            grouped(games),
            100.0 * odds.margin().unwrap_or(0.0)
        ),
    });
    lines.extend([String::new(), "Who wins".to_owned()]);
    lines.extend(
        odds.win
            .iter()
            .zip(SEATS)
            .map(|(chance, seat)| format!("  The {seat} player wins {} of games.", percent(*chance))),
    );
    lines.push(match odds.draw {
        0.0 => "  No game ends in a draw.".to_owned(),
        draw => format!("  In {} of games nobody can win any more: a draw.", percent(draw)),
    });
    if let Method::Simulated { unfinished: share @ 1e-12.., .. } = odds.method {
        lines.push(format!("  {} of games were given up after a million throws.", percent(share)));
    }
    let lengths = &odds.lengths;
    if let (Some(mean), Some(minutes), [Some(shortest), Some(median), Some(most)]) =
        (lengths.mean(), odds.minutes(), [lengths.shortest(), lengths.percentile(0.5), lengths.percentile(0.9)])
    {
        let kind = if odds.margin().is_some() { "seen" } else { "possible" };
        lines.extend([
            String::new(),
            "How long it takes, counting every player's turns".to_owned(),
            format!("  A game takes {mean:.1} turns on average: roughly {}.", counted(minutes as usize, "minute")),
            format!(
                "  Half of all games are over by turn {}, and nine in ten by turn {}.",
                grouped(median),
                grouped(most)
            ),
            format!("  The shortest game {kind} has {}.", counted(shortest as usize, "turn")),
        ]);
    }
    lines.extend([String::new(), "How often a piece lands on each square in one game".to_owned()]);
    let times = |square: u16| odds.landings[usize::from(square)];
    let mut busiest: Vec<_> = race.squares().collect();
    busiest.sort_by(|&a, &b| times(b).total_cmp(&times(a)));
    let named = |&square: &u16| match &race.face(square).name {
        Some(name) => format!("{square} ({})", harmless(name)),
        None if square == 0 => "the start".to_owned(),
        None => square.to_string(),
    };
    lines.push(format!("  The busiest are {}.", joined(busiest.iter().take(3).map(named), "and")));
    let cells: Vec<_> = race.squares().map(|square| format!("{square:>4}: {:<5.2}", times(square))).collect();
    lines.extend(cells.chunks(SQUARES_IN_A_LINE).map(|row| row.concat().trim_end().to_owned()));
    lines.join("\n") + "\n"
}

/// Indented, in lines that a terminal need not break.
fn listed(words: impl IntoIterator<Item = String>) -> String {
    let mut lines = vec![" ".to_owned()];
    for word in words {
        match lines.last_mut().filter(|line| line.len() + word.len() < WIDTH) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(format!("  {word}")),
        }
    }
    lines.join("\n").trim_end().to_owned() + "\n"
}

pub fn of_maze(title: &str, maze: &Maze) -> String {
    let ids = |squares: &[usize]| listed(squares.iter().map(|&square| maze.grid.id(square)));
    let mut words = format!("{}, a maze of {} by {}\n\n", harmless(title), maze.grid.columns, maze.grid.rows);
    for piece in &maze.pieces {
        let route = maze.route(piece).unwrap_or_default();
        words += &format!(
            "{} needs {}:\n{}",
            harmless(&piece.name),
            counted(route.len().saturating_sub(1), "step"),
            ids(&route)
        );
    }
    let dead_ends: Vec<_> = maze.dead_ends().collect();
    words
        + &if dead_ends.is_empty() {
            "\nIt has no dead ends.\n".to_owned()
        } else {
            format!("\nIt has {}:\n{}", counted(dead_ends.len(), "dead end"), ids(&dead_ends))
        }
}
