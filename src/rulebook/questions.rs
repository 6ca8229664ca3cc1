//! What templates see of questions, and of what answers do.

use std::collections::BTreeSet;

use serde::Serialize;
use serde_json::{Value as Json, json};

use super::cards::{self, event_cards};
use super::subject::Subject;
use crate::game::Race;
use crate::game::deck::AnswerPlace;
use crate::play::{Action, Card, Hold, Motion, Quiz, Square, Wrong};

/// What a question does of itself, which decides on which answer it does so.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Case {
    Plain,
    /// It holds the piece or sends it back, after a wrong answer.
    Setback,
    /// It does anything else, after a right answer.
    Reward,
}

impl Case {
    fn of(is_setback: bool, does_anything: bool) -> Self {
        match (is_setback, does_anything) {
            (true, _) => Self::Setback,
            (false, true) => Self::Reward,
            (false, false) => Self::Plain,
        }
    }
}

/// Says whether a square asks a question whose answer bears on play.
pub fn is_quizzed(race: &Race, square: Square) -> bool {
    race.quiz.is_some() && race.traits(square).is_question
}

fn asking_squares(race: &Race) -> impl Iterator<Item = Square> {
    race.all_squares().filter(|&square| race.traits(square).is_question && !race.is_goal(square))
}

fn asking_cards(race: &Race) -> impl Iterator<Item = &Card> {
    event_cards(race).filter(|card| card.is_question)
}

/// Gives the quiz, if any question is ever asked.
fn quiz_in_play(race: &Race) -> Option<&Quiz> {
    race.quiz.as_ref().filter(|_| asking_squares(race).next().is_some() || asking_cards(race).next().is_some())
}

/// Lists what answers do.
pub fn actions(race: &Race) -> impl Iterator<Item = &Action> {
    quiz_in_play(race).into_iter().flat_map(Quiz::actions)
}

/// Says whether a wrong answer can undo a move.
pub fn undoes_moves(race: &Race) -> bool {
    quiz_in_play(race).is_some_and(|quiz| quiz.wrong == Wrong::Back) && cases(race) != [Case::Setback].into()
}

pub fn case_of_square(race: &Race, square: Square) -> Case {
    let effect = race.effect(square);
    let goes_back = effect.jump.is_some_and(|jump| race.leads_back(square, jump));
    Case::of(effect.hold != Hold::Free || goes_back, effect.jump.is_some() || effect.throw_again)
}

/// Lists the cases that a card can be. Whether its `go` leads back depends on the square that it is drawn on.
fn cases_of_card(race: &Race, card: &Card) -> BTreeSet<Case> {
    let Action { motion, miss, throw_again, .. } = &card.action;
    let case = |goes_back: bool| Case::of(*miss > 0 || goes_back, motion.is_some() || *throw_again);
    let Some(Motion::To(to)) = *motion else { return [case(matches!(motion, Some(Motion::By(..0))))].into() };
    let drawing = race.all_squares().filter(|&square| race.effect(square).card.is_some());
    drawing.map(|square| case(race.is_behind(to, square))).collect()
}

fn cases(race: &Race) -> BTreeSet<Case> {
    let on_cards = asking_cards(race).flat_map(|card| cases_of_card(race, card));
    asking_squares(race).map(|square| case_of_square(race, square)).chain(on_cards).collect()
}

/// Divides what a card does into what needs no particular answer, what needs a right one, and what a wrong one.
pub fn split_by_answer(race: &Race, card: &Card) -> [Action; 3] {
    let (own, nothing) = (card.action.clone(), Action::default);
    if race.quiz.is_none() || !card.is_question {
        return [own, nothing(), nothing()];
    }
    let (gain, pay) = (Action { gain: own.gain, ..nothing() }, Action { pay: own.pay, ..nothing() });
    match Vec::from_iter(cases_of_card(race, card))[..] {
        [Case::Setback] => [nothing(), gain, Action { gain: 0, ..own }],
        [Case::Reward] => [nothing(), Action { pay: 0, ..own }, pay],
        _ => [Action { gain: 0, pay: 0, ..own }, gain, pay],
    }
}

/// Says where the questions and their answers are. Questions on squares need no rule unless their answers count.
pub fn questions(race: &Race) -> Json {
    let (on_squares, on_cards) = (asking_squares(race).next().is_some(), asking_cards(race).next().is_some());
    if !on_cards && quiz_in_play(race).is_none() {
        return Json::Null;
    }
    let asks =
        |&deck: &usize| cards::is_drawn(race, deck) && race.decks[deck].cards.iter().any(|card| card.is_question);
    let of_decks = (0..race.decks.len()).filter(asks).map(|deck| race.deck_looks[deck].answers);
    let word = |place| match place {
        AnswerPlace::Back => "back",
        AnswerPlace::Front => "front",
        AnswerPlace::Key => "key",
    };
    let answers: BTreeSet<_> = of_decks.chain(on_squares.then_some(AnswerPlace::Key)).map(word).collect();
    json!({ "on_squares": on_squares, "on_cards": on_cards, "answers": answers })
}

pub fn quiz(subject: Subject<'_>) -> Json {
    let race = subject.race;
    let Some(quiz) = quiz_in_play(race) else { return Json::Null };
    let effects = || asking_squares(race).map(|square| race.effect(square));
    json!({
        "right": cards::action(subject, &quiz.right, None),
        "wrong": if let Wrong::Does(wrong) = &quiz.wrong { cards::action(subject, wrong, None) } else { Json::Null },
        "is_undone": undoes_moves(race),
        "cases": cases(race),
        "guards_relief": subject.has_rivals() && effects().any(|effect| effect.freed_when_replaced),
    })
}
