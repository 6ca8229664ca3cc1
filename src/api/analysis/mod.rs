//! A race's odds, or a maze's routes, as JSON and in words.

pub mod summary;
pub mod words;

use serde_json::{Map, Value as Json, json};

use crate::error::Error;
use crate::game::{Game, Maze, Race};
use crate::odds::{Method, Odds, Reason, Spoiler, VERY_LONG};
use crate::play::Branch;
use crate::rulebook::rules_in_words;
use crate::tune::{Tuning, race_of};

/// Describes who wins a race, how long it takes and where the pieces land.
pub fn of_race(game: &Game, race: &Race, odds: &Odds) -> Json {
    let lengths = &odds.lengths;
    let landings: Map<_, _> =
        race.all_squares().map(|square| (race.number(square), odds.landings[usize::from(square)].into())).collect();
    let branch = |(branch, share): (&Branch, &Option<f64>)| json!({ "name": branch.name, "from": branch.from.to_string(), "to": branch.to.to_string(), "take": branch.take, "share": share });
    let counters =
        odds.counters.as_ref().map(|means| json!({ "mean": means.held, "pot": means.pot, "games": means.games }));
    let mut json = json!({
        "players": odds.win.len(),
        "method": if odds.margin().is_some() { "simulated" } else { "exact" },
        "win": odds.win,
        "draw": odds.draw,
        "turns": { "mean": lengths.mean(), "median": lengths.percentile(0.5), "p90": lengths.percentile(0.9), "min": lengths.shortest() },
        "minutes": odds.minutes(),
        "seconds_per_turn": race.seconds_per_turn,
        "spoilers": odds.spoilers(race).iter().map(|found| spoiler(race, found)).collect::<Vec<_>>(),
        "landings": landings,
        "branches": race.branches.iter().zip(&odds.branches).map(branch).collect::<Vec<_>>(),
        "counters": counters,
        "ignored": rules_in_words(game),
    });
    match odds.method {
        Method::Exact { positions, .. } => json["positions"] = positions.into(),
        Method::Simulated { games, unfinished, reason } => {
            json["reason"] = json!(match reason {
                Reason::Counters => "counters",
                Reason::Pile(_) => "deck",
                Reason::Size => "size",
                Reason::Length => "length",
            });
            json["games"] = games.into();
            json["margin"] = odds.margin().into();
            json["unfinished"] = unfinished.into();
        }
    }
    json
}

fn spoiler(race: &Race, spoiler: &Spoiler) -> Json {
    match spoiler {
        Spoiler::LongTail(share) => json!({ "kind": "long-tail", "share": share }),
        Spoiler::Draws(share) => json!({ "kind": "draws", "share": share }),
        Spoiler::Advantage { best, worst } => json!({ "kind": "advantage", "best": best, "worst": worst }),
        Spoiler::IdleSquares(squares) => {
            let numbers: Vec<_> = squares.iter().map(|&square| race.number(square)).collect();
            json!({ "kind": "idle-squares", "squares": numbers })
        }
    }
}

/// Describes the changes that tune a game, and its odds before and after them.
pub fn of_tuning(game: &Game, tuning: &Tuning) -> Result<Json, Error> {
    let Tuning { minutes, before, after, changes, kept, edited, .. } = tuning;
    let tuned = edited.as_ref().map_or(game, |(_, tuned)| tuned);
    Ok(json!({
        "minutes": minutes,
        "reached": tuning.is_reached(),
        "changes": changes,
        "kept": kept,
        "very_long": { "minutes": VERY_LONG * minutes, "before": before.very_long(*minutes), "after": after.very_long(*minutes) },
        "before": of_race(game, race_of(game)?, before),
        "after": of_race(tuned, race_of(tuned)?, after),
    }))
}

/// Describes each piece's shortest route, and the maze's dead ends.
pub fn of_maze(game: &Game, maze: &Maze) -> Json {
    let route = |piece| {
        let squares: Vec<_> = maze.route(piece).into_iter().flatten().map(|square| maze.grid.id(square)).collect();
        json!({ "piece": piece.name, "steps": squares.len().saturating_sub(1), "squares": squares })
    };
    let difficulty = maze.measure().map(|measure| {
        json!({
            "level": measure.difficulty().name(),
            "effort": measure.effort(),
            "steps": measure.steps,
            "wrong_turns": measure.depths.len(),
            "deepest": measure.deepest(),
            "depths": measure.depths,
        })
    });
    json!({
        "difficulty": difficulty,
        "routes": maze.pieces.iter().map(route).collect::<Vec<_>>(),
        "dead_ends": maze.dead_ends().map(|square| maze.grid.id(square)).collect::<Vec<_>>(),
        "ignored": rules_in_words(game),
    })
}
