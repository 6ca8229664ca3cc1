//! What templates see of the dice, the spinner or the deck that moves the pieces, and of the throws that rules ask for.

use std::collections::BTreeSet;

use serde::Serialize;
use serde_json::{Value as Json, json};

use super::cards;
use super::subject::Subject;
use super::view::object;
use crate::game::Race;
use crate::play::{Action, Motion, Thrower, Wanted};

/// So many faces are printed as a die, and any other number as a spinner.
const FACES_OF_A_DIE: usize = 6;

/// A kind of throw that the rules must explain.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Shown {
    Forward,
    Backward,
    Color,
    Name,
    Several,
    Start,
    Square,
    Miss,
    Nothing,
}

/// Lists what the throws can do. Dice are stood for by their highest throw.
pub fn actions(race: &Race) -> Vec<Action> {
    let moving = |motion| Action { motion: Some(motion), ..Action::default() };
    match &race.thrower {
        Thrower::Dice => vec![moving(Motion::By(i16::from(race.dice.count) * i16::from(race.dice.sides)))],
        Thrower::Faces(faces) => faces.iter().cloned().map(moving).collect(),
        Thrower::Deck(deck) => race.decks[*deck].cards.iter().map(|card| card.action.clone()).collect(),
    }
}

/// Gives the longest throw forward, or 0 if no throw is a number above that.
pub fn highest(race: &Race) -> u16 {
    let forward =
        |action: Action| if let Some(Motion::By(steps)) = action.motion { steps.try_into().ok() } else { None };
    actions(race).into_iter().filter_map(forward).max().unwrap_or(0)
}

pub fn thrower(subject: Subject<'_>) -> Json {
    let race = subject.race;
    let (kind, deck) = match &race.thrower {
        Thrower::Dice => ("dice", None),
        Thrower::Faces(faces) => (if faces.len() == FACES_OF_A_DIE { "die" } else { "spinner" }, None),
        Thrower::Deck(deck) => ("deck", Some(*deck)),
    };
    let (mut shows, mut most_marks, mut sends_onto_special) = (BTreeSet::new(), 0, false);
    let mut repeats_marks = true;
    for action in actions(race) {
        match action.motion {
            Some(Motion::By(1..)) => shows.extend([Shown::Forward]),
            Some(Motion::By(..=-1)) => shows.extend([Shown::Backward]),
            Some(Motion::Next(marks)) => {
                shows.extend(marks.iter().map(|mark| if subject.is_name(mark) { Shown::Name } else { Shown::Color }));
                shows.extend((marks.len() > 1).then_some(Shown::Several));
                most_marks = most_marks.max(marks.len());
                repeats_marks &= marks.iter().all(|mark| *mark == marks[0]);
            }
            Some(Motion::To(square)) => {
                shows.insert(if deck.is_some() { Shown::Square } else { Shown::Start });
                sends_onto_special |= cards::does_something(race, square);
            }
            _ => shows.extend([if action.miss > 0 { Shown::Miss } else { Shown::Nothing }]),
        }
    }
    json!({
        "kind": kind,
        "is_own": race.thrower != Thrower::Dice,
        "is_thrown": matches!(kind, "dice" | "die"),
        "deck": deck.map(|deck| cards::deck(race, deck)),
        "seeks_names": shows.contains(&Shown::Name),
        "shows": shows,
        "most_marks": most_marks,
        "repeats_marks": repeats_marks && most_marks > 1,
        "sends_onto_special": sends_onto_special,
    })
}

pub fn throw(subject: Subject<'_>, wanted: &Wanted) -> Json {
    let mut throw = object(json!({
        "number": if let Wanted::Number(number) = wanted { Some(number) } else { None },
        "is_double": *wanted == Wanted::Double,
        "color": null, "adjective": null, "name": null,
    }));
    if let Wanted::Color(mark) = wanted {
        throw.extend(object(subject.mark(mark)));
    }
    throw.into()
}

pub fn wanted(subject: Subject<'_>, throws: &[Wanted]) -> Json {
    throws.iter().map(|one| throw(subject, one)).collect()
}
