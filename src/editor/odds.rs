//! The messages `odds` and `tune`, which may take long, and give up when they are no longer wanted.

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::compiled::has_errors;
use super::kept::Extent;
use super::{Job, Reason, Refusal, Reply};
use crate::api::analysis::{self, words};
use crate::diagnostic::Severity;
use crate::export::svg;
use crate::game::Board;
use crate::odds::{self, Odds};
use crate::play::Players;
use crate::tune::{self, Difference, MOST_MINUTES, Original};

#[derive(Deserialize)]
pub struct AskOdds {
    text: String,
    players: Option<u64>,
}

#[derive(Deserialize)]
pub struct AskTune {
    text: String,
    minutes: f64,
    players: u64,
}

fn player_count(count: u64) -> Result<u8, Refusal> {
    let count = u8::try_from(count).ok().filter(|count| (1..=Players::MOST).contains(count));
    count.ok_or_else(|| Refusal::new(Reason::Limit, format!("a game has from 1 to {} players", Players::MOST)))
}

pub fn odds(job: &Job<'_>, ask: AskOdds) -> Result<Reply, Refusal> {
    let players = ask.players.map(player_count).transpose()?;
    let compiled = job.compiled(&ask.text, Extent::Board)?;
    let product = compiled.product()?;
    let game = &product.game;
    let race = match &game.board {
        Board::Race(race) => race,
        Board::Maze(maze) => {
            return Ok(Reply::new(
                json!({ "words": words::of_maze(game, maze), "figures": analysis::of_maze(game, maze) }),
            ));
        }
    };
    let odds = odds::of(race, players.unwrap_or(race.players.fewest).into(), &|_| (job.is_wanted)());
    let odds = odds.ok_or_else(|| Refusal::other("the odds are no longer wanted"))?;
    let reply = json!({ "words": words::of_race(game, race, &odds), "figures": analysis::of_race(game, race, &odds) });
    // The figures are of use even if the theme's fonts lack a character of the sheet.
    let sheet = product.odds_sheet(race, &odds).ok();
    let plot = sheet.and_then(|sheet| Some(svg::page(&sheet, sheet.pages.first()?)));
    Ok(Reply::new(reply).attaching(plot.unwrap_or_default()))
}

pub fn tune(job: &Job<'_>, ask: AskTune) -> Result<Reply, Refusal> {
    let players = player_count(ask.players)?;
    if ask.minutes <= 0.0 || ask.minutes > MOST_MINUTES {
        return Err(Refusal::new(Reason::Limit, format!("a playing time is above 0 and up to {MOST_MINUTES} minutes")));
    }
    let options = job.options_for(&ask.text);
    let original = Original::read(job.files, &job.editor.spec, &options.settings)?.map_err(|findings| {
        let first = findings.iter().find(|finding| finding.severity() == Severity::Error);
        has_errors(first.map(ToString::to_string).as_deref())
    })?;
    let tuning = tune::to(&original, ask.minutes, Some(players), &|_| (job.is_wanted)())?;
    let minutes = |odds: &Odds| odds.lengths.mean().map(|turns| odds.minutes_of(turns));
    Ok(Reply::new(json!({
        "text": tuning.edited.as_ref().map_or(&ask.text, |(text, _)| text),
        "reached": tuning.is_reached(),
        "before": minutes(&tuning.before),
        "after": minutes(&tuning.after),
        "changes": tuning.differences.iter().zip(&tuning.changes).map(change).collect::<Vec<_>>(),
    })))
}

fn change((Difference { key, squares, from, to }, words): (&Difference, &String)) -> Json {
    let mut change = json!({ "kind": key, "words": words, "from": from, "to": to });
    if !squares.is_empty() {
        change["square"] = squares.join(", ").into();
    }
    change
}
