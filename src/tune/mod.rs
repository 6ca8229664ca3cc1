//! Finds the fewest and smallest changes that make a race take the time that is asked for.
//!
//! `knobs` lists what may be changed, and `search` combines that by quick estimates. The plan that it likes best is
//! measured with all the rules, which corrects the estimates. When it likes a measured plan best, `trial` runs the
//! whole pipeline on the edited text. A plan that brings a new finding is struck off, and the search goes on.

mod change;
mod knobs;
mod search;
#[cfg(test)]
mod tests;
mod trial;

use crate::error::Error;
use crate::game::{Board, Game, Race};
use crate::odds::{self, Odds, Progress};
pub use change::Difference;
use change::{Change, Setting};
use search::{Plan, Search};
pub use trial::Original;

/// The longest time that can be asked for, which is a day.
pub const MOST_MINUTES: f64 = 1440.0;
/// The time is reached if the mean is within this share of it.
pub const TOLERANCE: f64 = 0.1;
/// So many plans are tried on the whole pipeline, before the game is left as it is.
const MOST_TRIALS: usize = 20;
/// After so many have failed, the largest change of each further one is given up, so that the search moves on.
const PATIENT_TRIALS: usize = 6;
/// The shares of the work that are done when the search begins, and when it ends.
const SEARCH_BEGINS: f64 = 0.3;
const SEARCH_ENDS: f64 = 0.7;

/// The nearest that a game can be brought to a time.
pub struct Tuning {
    pub minutes: f64,
    pub before: Odds,
    pub after: Odds,
    /// Each change in plain words.
    pub changes: Vec<String>,
    /// The same changes as data.
    pub differences: Vec<Difference>,
    /// What was left alone, because the user's words speak of it or it comes from a table.
    pub kept: Vec<String>,
    /// The spec with the changes made, and its game. It is `None` if there are no changes.
    pub edited: Option<(String, Game)>,
}

impl Tuning {
    pub fn is_reached(&self) -> bool {
        is_near(&self.after, self.minutes)
    }
}

fn is_near(odds: &Odds, minutes: f64) -> bool {
    odds.lengths.mean().is_some_and(|mean| (odds.minutes_of(mean) / minutes - 1.0).abs() <= TOLERANCE)
}

pub fn race_of(game: &Game) -> Result<&Race, Error> {
    match &game.board {
        Board::Race(race) => Ok(race),
        Board::Maze(_) => Err(Error::new(
            "only a race can be tuned, and this is a maze; change its size or its `difficulty`, and see what `analyze` says"
                .to_owned(),
        )),
    }
}

/// Tunes a game for so many `players`, or for its fewest.
pub fn to(original: &Original<'_>, minutes: f64, players: Option<u8>, progress: Progress<'_>) -> Result<Tuning, Error> {
    let race = race_of(&original.game)?;
    let players = usize::from(players.unwrap_or(race.players.fewest));
    let odds_of = |race: &Race, from: f64, to: f64| {
        odds::of(race, players, &|share| progress(from + share * (to - from)))
            .ok_or_else(|| Error::new("the odds were not worked out".to_owned()))
    };
    let before = odds_of(race, 0.0, SEARCH_BEGINS)?;
    let Some(turns) = before.lengths.mean() else {
        return Err(Error::new(format!("with --players {players} nobody wins, so there is no time to tune")));
    };
    let mut tuning = Tuning {
        minutes,
        after: before.clone(),
        before,
        changes: Vec::new(),
        differences: Vec::new(),
        kept: Vec::new(),
        edited: None,
    };
    if tuning.is_reached() {
        return Ok(tuning);
    }
    let knobs = knobs::of(original, race);
    tuning.kept = knobs.kept;
    let mut search = Search::new(race, &knobs.changes, players, turns, minutes / tuning.before.minutes_of(1.0));
    for trial in 0..MOST_TRIALS {
        if !progress(SEARCH_ENDS - (SEARCH_ENDS - SEARCH_BEGINS) / (trial + 2) as f64) {
            return Err(Error::new("the search was stopped".to_owned()));
        }
        let plan = search.best();
        if plan.is_empty() {
            break;
        }
        let changes: Vec<_> = plan.iter().map(|&index| &knobs.changes[index]).collect();
        if let Some((text, game)) = original.built_with(&changes) {
            tuning.after = odds_of(race_of(&game)?, SEARCH_ENDS, 1.0)?;
            tuning.changes = changes.iter().map(|change| change.words.clone()).collect();
            tuning.differences = changes.iter().map(|change| change.setting.difference_from(race)).collect();
            tuning.edited = Some((text, game));
            break;
        }
        strike_off(&plan, &knobs.changes, original, race, &mut search);
        let size = |index: &&usize| knobs.changes[**index].size;
        if trial >= PATIENT_TRIALS
            && let Some(&largest) = plan.iter().max_by(|one, other| size(one).total_cmp(&size(other)))
        {
            search.strike_off_change(largest);
        }
    }
    Ok(tuning)
}

/// Strikes off a plan that brings a new finding, and each of its changes that does so alone.
fn strike_off(plan: &Plan, changes: &[Change], original: &Original<'_>, race: &Race, search: &mut Search<'_>) {
    search.strike_off_plan(plan);
    let passes = |&index: &usize| original.built_with(&[&changes[index]]).is_some();
    let length = |index: usize| match &changes[index].setting {
        Setting::Length(rules) => Some(rules.goal),
        _ => None,
    };
    for &index in plan.iter().filter(|&index| plan.len() == 1 || !passes(index)) {
        search.strike_off_change(index);
        // A track that is too long for its paper is so from some length on. The lengths are listed in rising order.
        if length(index).is_some_and(|length| length > race.goal) {
            let longer: Vec<_> = (0..changes.len()).filter(|&other| length(other) > Some(race.goal)).collect();
            let fitting = longer.partition_point(|other| *other < index && passes(other));
            longer[fitting..].iter().for_each(|&other| search.strike_off_change(other));
        }
    }
}
