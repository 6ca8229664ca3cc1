//! An analysis in plain words.

use super::summary::{SEATS, headline, percent, spoilers};
use crate::diagnostic::{counted, harmless, joined};
use crate::game::{Game, Maze, Race, RulesSection};
use crate::maze::Form;
use crate::odds::{MOST_POSITIONS, Method, Odds, Reason};
use crate::play::{Take, Win};
use crate::rulebook::rules_in_words;

const SQUARES_IN_A_LINE: usize = 8;
const WIDTH: usize = 78;
/// How many of the busiest squares are named.
const BUSIEST_NAMED: usize = 3;
/// A share below this is only a rounding error.
const NEGLIGIBLE_SHARE: f64 = 1e-12;

/// Writes a number with commas between the thousands.
fn with_commas(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", with_commas(number / 1000), number % 1000) }
}

/// Describes who wins a race, how long it takes and where the pieces land.
pub fn of_race(game: &Game, race: &Race, odds: &Odds) -> String {
    let mut lines = vec![headline(game, odds), method(odds)];
    if let Method::Simulated { reason, .. } = odds.method {
        lines.push(why_simulated(race, reason));
    }
    lines.extend(assumptions(game, race));
    let spoilers = spoilers(race, odds);
    if !spoilers.is_empty() {
        lines.push("\nWhat may spoil it".to_owned());
        lines.extend(spoilers.iter().map(|sentence| format!("  {sentence}")));
    }
    add_winners(odds, &mut lines);
    add_lengths(odds, &mut lines);
    add_branches(race, odds, &mut lines);
    add_counters(race, odds, &mut lines);
    add_landings(race, odds, &mut lines);
    lines.join("\n") + "\n"
}

/// Says what the figures take for granted.
pub fn assumptions(game: &Game, race: &Race) -> Vec<String> {
    let quiz = race.quiz.iter().map(|quiz| format!("They take it that {} of answers are right.", percent(quiz.chance)));
    let (mut lines, ignored) = (quiz.collect::<Vec<_>>(), ignored(game));
    if !ignored.is_empty() {
        lines.extend([caveat(game).to_owned(), ignored.trim_end().to_owned()]);
    }
    lines
}

/// Says whether the figures are exact or simulated.
fn method(odds: &Odds) -> String {
    match odds.method {
        Method::Exact { is_of_one_piece: true, .. } => {
            "These figures are exact. No piece can affect another, so they follow from the chances of one.".to_owned()
        }
        Method::Exact { positions, .. } => {
            format!("These figures are exact, from all {} positions of the game.", with_commas(positions as u64))
        }
        Method::Simulated { games, .. } => format!(
            "These figures are simulated, from {} games. Each chance is within {:.2} points of the truth, 19 times in 20.",
            with_commas(games),
            100.0 * odds.margin().unwrap_or(0.0)
        ),
    }
}

fn why_simulated(race: &Race, reason: Reason) -> String {
    match reason {
        Reason::Counters => "They cannot be exact, since the most counters win.".to_owned(),
        Reason::Pile(deck) => format!(
            "They cannot be exact, since the deck \"{}\" runs down. With reshuffle = \"always\" each draw would be like the first.",
            harmless(&race.decks[deck].name)
        ),
        Reason::Size => format!(
            "They cannot be exact, since the game has over {} positions, or too many ways between them.",
            with_commas(MOST_POSITIONS as u64)
        ),
        Reason::Length => "They cannot be exact, since games go on too long for the sums to settle.".to_owned(),
    }
}

/// Says how far the user's own rules take the game from the one that was worked out.
fn caveat(game: &Game) -> &'static str {
    let changes_play = |part| matches!(part, RulesSection::Turn | RulesSection::Winning | RulesSection::All);
    if game.rules.iter().filter_map(|rule| rule.replaces).any(changes_play) {
        "But they are for the standard rules, which yours replace, so they may not hold for your game."
    } else {
        "They hold for your game only if your own rules leave the moves as they are."
    }
}

/// Lists the user's own rules under a heading. It is empty if there are none.
fn ignored(game: &Game) -> String {
    let rules = rules_in_words(game);
    if rules.is_empty() {
        return String::new();
    }
    let paragraphs: Vec<_> =
        rules.iter().map(|rule| wrapped(rule.split_whitespace().map(|word| harmless(word).to_string()))).collect();
    format!("\nWhat this analysis ignores: the rules in your own words\n{}", paragraphs.join("\n"))
}

fn add_winners(odds: &Odds, lines: &mut Vec<String>) {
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
    if let Method::Simulated { unfinished: share, .. } = odds.method
        && share >= NEGLIGIBLE_SHARE
    {
        lines.push(format!("  {} of games were given up after a million throws.", percent(share)));
    }
}

fn add_lengths(odds: &Odds, lines: &mut Vec<String>) {
    let lengths = &odds.lengths;
    if let (Some(mean), Some(minutes), [Some(shortest), Some(median), Some(most)]) =
        (lengths.mean(), odds.minutes(), [lengths.shortest(), lengths.percentile(0.5), lengths.percentile(0.9)])
    {
        let kind = if odds.margin().is_some() { "seen" } else { "possible" };
        lines.extend([
            String::new(),
            "How long it takes, counting every player's turns".to_owned(),
            format!(
                "  A game takes {mean:.1} turns on average: roughly {}, at {} seconds a turn.",
                counted(minutes as usize, "minute"),
                odds.seconds_per_turn
            ),
            format!(
                "  Half of all games are over by turn {}, and nine in ten by turn {}.",
                with_commas(median),
                with_commas(most)
            ),
            format!("  The shortest game {kind} has {}.", counted(shortest as usize, "turn")),
        ]);
    }
}

fn add_branches(race: &Race, odds: &Odds, lines: &mut Vec<String>) {
    if race.branches.is_empty() {
        return;
    }
    lines.extend([String::new(), "Which way pieces go".to_owned()]);
    for (branch, share) in race.branches.iter().zip(&odds.branches) {
        let name = branch.name.as_ref().map_or("The branch".to_owned(), |name| harmless(name).to_string());
        let how_often = match share {
            None => "is never reached".to_owned(),
            Some(0.0) if branch.take == Take::Choice => "is never the better way".to_owned(),
            Some(share) => format!("is taken {} of the time", percent(*share)),
        };
        lines.push(format!("  {name}, from {} to {}, {how_often}.", branch.from, branch.to));
    }
    if race.branches.iter().any(|branch| branch.take == Take::Choice) {
        lines.push("  Players are taken to choose the way that is quickest on average for a piece alone.".to_owned());
    }
}

fn add_counters(race: &Race, odds: &Odds, lines: &mut Vec<String>) {
    let (Some(counters), Some(means)) = (race.rules.counters, &odds.counters) else { return };
    let heading = match odds.method {
        Method::Exact { .. } => format!("Counters at the end, simulated from {} games", with_commas(means.games)),
        Method::Simulated { .. } => "Counters at the end".to_owned(),
    };
    lines.extend([String::new(), heading]);
    for (held, seat) in means.held.iter().zip(SEATS) {
        lines.push(format!("  The {seat} player has {held:.1} on average, having begun with {}.", counters.each));
    }
    if counters.has_pot {
        lines.push(format!("  The first piece home takes a pot of {:.1} on average.", means.pot));
    }
    if counters.win == Win::Most {
        lines.push("  Whoever has the most then wins.".to_owned());
    }
}

fn add_landings(race: &Race, odds: &Odds, lines: &mut Vec<String>) {
    lines.extend([String::new(), "How often a piece lands on each square in one game".to_owned()]);
    let times = |square: u16| odds.landings[usize::from(square)];
    let mut busiest: Vec<_> = race.all_squares().collect();
    busiest.sort_by(|&a, &b| times(b).total_cmp(&times(a)));
    let named = |&square: &u16| match &race.face(square).name {
        Some(name) => format!("{} ({})", race.number(square), harmless(name)),
        None if square == 0 => "the start".to_owned(),
        None => race.number(square),
    };
    lines.push(format!("  The busiest are {}.", joined(busiest.iter().take(BUSIEST_NAMED).map(named), "and")));
    let cell = |square: u16| format!("{:>4}: {:<5.2}", race.number(square), times(square));
    let main_track: Vec<_> = race.squares().map(cell).collect();
    let branches = race.branches.iter().map(|branch| branch.squares().map(cell).collect());
    for cells in std::iter::once(main_track).chain(branches) {
        lines.extend(cells.chunks(SQUARES_IN_A_LINE).map(|row| row.concat().trim_end().to_owned()));
    }
}

/// Joins words into indented lines that fit a terminal.
fn wrapped(words: impl IntoIterator<Item = String>) -> String {
    let mut lines = vec![" ".to_owned()];
    for word in words {
        match lines.last_mut().filter(|line| line.len() + word.len() < WIDTH) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(format!("  {word}")),
        }
    }
    lines.join("\n").trim_end().to_owned() + "\n"
}

/// Describes each piece's shortest route, and the maze's dead ends.
pub fn of_maze(game: &Game, maze: &Maze) -> String {
    let ids = |squares: &[usize]| wrapped(squares.iter().map(|&square| maze.grid.id(square)));
    let (grid, squares) = (&maze.grid, with_commas(maze.grid.squares().len() as u64));
    let size = match grid.form {
        Form::Square if !grid.is_shaped => format!("a maze of {} by {}", grid.columns, grid.rows),
        Form::Square => format!("a maze of {squares} squares in {} columns and {} rows", grid.columns, grid.rows),
        Form::Hex => format!("a maze of {squares} hexagons in {} columns and {} rows", grid.columns, grid.rows),
        Form::Round => format!("a round maze of {squares} squares in {} rings", grid.columns),
    };
    let mut words = format!("{}, {size}\n\n", harmless(&game.title));
    if let Some(measure) = maze.measure() {
        words += &format!(
            "It measures as {}, with an effort of {}: {} on the route, and\n{} that lead {} astray in all, the deepest {}.\n\n",
            measure.difficulty().name(),
            with_commas(measure.effort() as u64),
            counted(measure.steps, "step"),
            counted(measure.depths.len(), "wrong turn"),
            counted(measure.misleading(), "step"),
            measure.deepest()
        );
    }
    for piece in &maze.pieces {
        let route = maze.route(piece).unwrap_or_default();
        words += &format!(
            "{} needs {}:\n{}",
            harmless(if maze.is_puzzle && piece.pawn.name.is_none() { "The route" } else { &piece.name }),
            counted(route.len().saturating_sub(1), "step"),
            ids(&route)
        );
    }
    let dead_ends: Vec<_> = maze.dead_ends().collect();
    if dead_ends.is_empty() {
        words += "\nIt has no dead ends.\n";
    } else {
        words += &format!("\nIt has {}:\n{}", counted(dead_ends.len(), "dead end"), ids(&dead_ends));
    }
    words + &ignored(game)
}
