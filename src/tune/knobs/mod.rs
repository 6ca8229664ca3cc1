//! Lists each change that may be made to a game. Here are those to the game as a whole.

mod squares;

use super::change::{Change, Setting};
use super::{Original, race_of};
use crate::diagnostic::counted;
use crate::edit::Edit;
use crate::game::Race;
use crate::play::{Dice, Effect, Finish, Rules, Thrower};
use crate::reader::Field;
use crate::spec::PlaySpec;
use crate::spec::race::{Fill, TrackSpec};

/// A track becomes at most so many times as long, or as short.
const MOST_STRETCH: u16 = 3;
/// A track that grows to more than so many times its length ends in a long stretch on which nothing happens.
const MILD_STRETCH: f64 = 1.5;
/// The dice that are tried, as count and sides.
const DICE: [(u8, u8); 8] = [(1, 6), (2, 6), (3, 6), (1, 4), (2, 4), (1, 8), (1, 10), (1, 12)];

// The sizes of changes. That of a length is for each factor of e, and that of a bare stretch for each old track's length.
const SIZE_OF_LENGTH: f64 = 3.0;
const SIZE_OF_BARE_STRETCH: f64 = 4.0;
const SIZE_OF_A_LAP: f64 = 0.4;
const SIZE_OF_FINISH: f64 = 0.8;
const SIZE_OF_USUAL_DICE: f64 = 1.5;
const SIZE_OF_RARE_DICE: f64 = 3.0;

#[derive(Default)]
pub struct Knobs {
    pub changes: Vec<Change>,
    /// What may not be changed, in words.
    pub kept: Vec<String>,
}

pub fn of(original: &Original<'_>, race: &Race) -> Knobs {
    let (mut knobs, topics) = (Knobs::default(), &original.topics);
    let play = original.spec.play.or(PlaySpec::default());
    if let Some(track) = original.spec.track.value() {
        let is_kept = is_length_kept(original, track, race);
        knobs.add("the number of squares", (!is_kept).then(|| lengths(original, track, race)));
    }
    match race.laps {
        Some(now) => knobs.add("the laps", (!topics.numbers.contains(&now.into())).then(|| laps(&play, now))),
        None => knobs.add("the finish", (!topics.finish).then(|| finishes(&play, race))),
    }
    if race.thrower == Thrower::Dice {
        knobs.add("the dice", (!topics.dice).then(|| dice(&play, race)));
    }
    squares::add(original, race, &mut knobs);
    knobs
}

impl Knobs {
    fn add(&mut self, name: &str, changes: Option<Vec<Change>>) {
        match changes {
            Some(changes) => self.changes.extend(changes),
            None => self.kept.push(name.to_owned()),
        }
    }
}

/// Gives the path of a key as it was typed, or else the `usual` one.
fn path_of<T>(field: &Field<T>, usual: &str) -> String {
    field.span().map_or(usual.to_owned(), |span| span.key.to_string())
}

/// The length stays if a text gives it, if each row of a table has its square, or if the user has furnished the goal.
fn is_length_kept(original: &Original<'_>, track: &TrackSpec, race: &Race) -> bool {
    let goal = race.face(race.goal);
    let has_words = [&goal.name, &goal.label, &goal.text, &goal.caption].iter().any(|text| text.is_some());
    let is_furnished = has_words || (goal.picture.is_some() && !goal.picture_is_emblem);
    (!track.table.is_absent() && track.fill.or(Fill::Once) == Fill::Once)
        || (is_furnished && race.laps.is_none())
        || original.topics.squares.contains(&race.goal)
        || original.topics.numbers.contains(&race.goal.into())
}

/// Lists other lengths in rising order: round numbers, or whole rows where the track has those.
fn lengths(original: &Original<'_>, track: &TrackSpec, race: &Race) -> Vec<Change> {
    let now = race.goal;
    let row = track.columns.value().map(|&columns| columns as u16).filter(|&columns| now.is_multiple_of(columns));
    let is_round = |&length: &u16| {
        length.is_multiple_of(match (row, length) {
            (Some(row), _) => row,
            (None, ..40) => 1,
            (None, 40..80) => 2,
            (None, 80..200) => 5,
            (None, _) => 20,
        })
    };
    let ends_bare = track.table.is_absent() && race.effects.iter().any(Effect::is_some);
    let change = |length: u16| {
        let stretch = f64::from(length) / f64::from(now);
        let (bare, remark) = if ends_bare && length > now {
            ((stretch - MILD_STRETCH).max(0.0), " Nothing happens on the new ones.")
        } else {
            (0.0, "")
        };
        let edit = Edit::set(path_of(&track.squares, "track.squares"), length);
        let rules = race_of(&original.checked_with(&edit)?).ok()?.rules.clone();
        Some(Change {
            edit,
            setting: Setting::Length(Box::new(rules)),
            size: SIZE_OF_LENGTH * libm::log(stretch).abs() + SIZE_OF_BARE_STRETCH * bare,
            words: format!("The track has {length} squares, not {now}.{remark}"),
        })
    };
    let shortest = (now / MOST_STRETCH).max(Rules::FEWEST_SQUARES as u16);
    let longest = (now * MOST_STRETCH).min(Rules::MOST_SQUARES as u16);
    (shortest..=longest).filter(|&length| length != now).filter(is_round).filter_map(change).collect()
}

fn laps(play: &PlaySpec, now: u8) -> Vec<Change> {
    let change = |laps: u8| Change {
        edit: Edit::set(path_of(&play.laps, "play.laps"), laps),
        setting: Setting::Laps(laps),
        size: SIZE_OF_A_LAP * f64::from(laps.abs_diff(now)),
        words: format!("The race is {}, not {now}.", counted(laps.into(), "lap")),
    };
    (1..=Rules::MOST_LAPS).filter(|&laps| laps != now).map(change).collect()
}

fn finishes(play: &PlaySpec, race: &Race) -> Vec<Change> {
    let does = |finish| match finish {
        Finish::Reach => "wins",
        Finish::Exact => "leaves the piece where it is",
        Finish::Bounce => "bounces back",
    };
    let change = |finish: Finish| Change {
        edit: Edit::set(path_of(&play.finish, "play.finish"), serde_json::json!(finish)),
        setting: Setting::Finish(finish),
        size: SIZE_OF_FINISH,
        words: format!("A throw past the goal {}, and no longer {}.", does(finish), does(race.finish)),
    };
    [Finish::Reach, Finish::Exact, Finish::Bounce]
        .into_iter()
        .filter(|&other| other != race.finish)
        .map(change)
        .collect()
}

/// Lists the other dice that can show each throw that a rule asks for.
fn dice(play: &PlaySpec, race: &Race) -> Vec<Change> {
    let serves = |dice: &Dice| {
        let throws = dice.throws();
        let mut wanted =
            race.traits.iter().flat_map(|traits| &traits.until).chain(&race.again_on).chain(&race.start_on);
        wanted.all(|wanted| throws.iter().any(|throw| throw.is_among(std::slice::from_ref(wanted))))
            && race.openings.iter().all(|opening| throws.iter().any(|throw| opening.matches(throw)))
    };
    let in_words = |Dice { count, sides }: Dice| {
        let sides = if sides == 6 { String::new() } else { format!(" of {sides} sides") };
        if count == 1 { format!("one die{sides}") } else { format!("{count} dice{sides}") }
    };
    let change = |dice: Dice| Change {
        edit: Edit::set(path_of(&play.dice, "play.dice"), dice.to_string()),
        setting: Setting::Dice(dice),
        size: if dice.sides == 6 { SIZE_OF_USUAL_DICE } else { SIZE_OF_RARE_DICE },
        words: format!("Players throw {} ({dice}), not {} ({}).", in_words(dice), in_words(race.dice), race.dice),
    };
    let all = DICE.into_iter().map(|(count, sides)| Dice { count, sides });
    all.filter(|&dice| dice != race.dice).filter(serves).map(change).collect()
}
