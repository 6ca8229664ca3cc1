//! What templates see of decks, cards and counters.

use serde_json::{Value as Json, json};

use super::omissions::card_rule_omits_effect;
use super::subject::Subject;
use super::view::{plain, rich};
use super::{questions, throws};
use crate::game::Race;
use crate::game::deck::{AnswerPlace, CardLook};
use crate::game::landmarks::MOST_COUNTED;
use crate::play::{Action, Card, Motion, Square};

/// Says whether anything happens to a piece that lands on a square.
pub fn does_something(race: &Race, square: Square) -> bool {
    race.effect(square).is_some() || questions::is_quizzed(race, square)
}

/// Says whether a square draws from a deck.
pub fn is_drawn(race: &Race, deck: usize) -> bool {
    race.effects.iter().any(|effect| effect.card == Some(deck))
}

/// Lists the cards that squares draw.
pub fn event_cards(race: &Race) -> impl Iterator<Item = &Card> {
    (0..race.decks.len()).filter(|&deck| is_drawn(race, deck)).flat_map(|deck| &race.decks[deck].cards)
}

/// Lists all that cards on squares and answers can do.
pub fn event_actions(race: &Race) -> Vec<&Action> {
    event_cards(race).map(|card| &card.action).chain(questions::actions(race)).collect()
}

pub fn deck(race: &Race, index: usize) -> Json {
    let look = &race.deck_looks[index];
    json!({
        "name": plain(Some(&look.name)),
        "reshuffle": race.decks[index].reshuffle,
        "is_drawn": is_drawn(race, index),
        "has_answers_on_back": look.answers == AnswerPlace::Back && look.cards.iter().any(|card| card.answer.is_some()),
    })
}

/// Describes what a card or an answer does, or gives null if that is nothing.
pub fn action(subject: Subject<'_>, action: &Action, card: Option<&CardLook>) -> Json {
    let motion = action.motion.as_ref().filter(|motion| **motion != Motion::By(0));
    if motion.is_none() && action.miss == 0 && !action.throw_again && action.gain == 0 && action.pay == 0 {
        return Json::Null;
    }
    let (by, marks, to) = match motion {
        Some(Motion::By(steps)) => (Some(*steps), &[][..], None),
        Some(Motion::Next(marks)) => (None, &marks[..], None),
        Some(Motion::To(square)) => (None, &[][..], Some(*square)),
        None => (None, &[][..], None),
    };
    let is_one_mark_repeated = (2..=MOST_COUNTED).contains(&marks.len()) && marks.iter().all(|mark| *mark == marks[0]);
    let nameless = to.filter(|&square| !subject.can_call(square));
    let rank = nameless.and_then(|square| subject.race.color_rank(square));
    json!({
        "moves": motion.is_some(),
        "distance": by.map(i16::unsigned_abs),
        "way": by.map(|steps| if steps > 0 { "forward" } else { "backward" }),
        "next": marks.iter().map(|mark| subject.mark(mark)).collect::<Vec<_>>(),
        "times": is_one_mark_repeated.then_some(marks.len()),
        "to": to.map(|square| subject.square(square)),
        "is_pictured": nameless.zip(card).is_some_and(|(square, card)| subject.race.is_pictured_by(square, card.picture.as_ref())),
        "mark": rank.as_ref().map(|rank| subject.color(rank.color)),
        "nth": rank.and_then(|rank| rank.nth),
        "miss": action.miss,
        "throw_again": action.throw_again,
        "gain": action.gain,
        "pay": action.pay,
    })
}

/// Describes a card for `card.md`, unless there is nothing to say of it.
pub fn card(subject: Subject<'_>, card: &Card, look: &CardLook) -> Option<Json> {
    let parts = questions::split_by_answer(subject.race, card).map(|part| action(subject, &part, Some(look)));
    let has_words = look.rule.is_some() || parts.iter().any(|part| !part.is_null());
    let [always, if_right, if_wrong] = parts;
    has_words.then(|| {
        json!({
            "always": always,
            "if_right": if_right,
            "if_wrong": if_wrong,
            "rule": rich(look.rule.as_ref(), subject.directory),
            "rule_omits_effect": look.rule.as_ref().is_some_and(|rule| card_rule_omits_effect(subject, rule, &card.action)),
        })
    })
}

/// Says what may happen when a square's card or an answer moves a piece, or gives null if none does.
pub fn sending(race: &Race) -> Json {
    let by_card = event_cards(race).any(|card| card.action.motion.is_some());
    let by_answer = questions::actions(race).any(|action| action.motion.is_some());
    let actions = event_actions(race);
    let motions = || actions.iter().flat_map(|action| &action.motion);
    if !by_card && !by_answer {
        return Json::Null;
    }
    json!({
        "by_card": by_card,
        "by_answer": by_answer,
        "goes_back": motions().any(|motion| matches!(motion, Motion::By(..0))),
        "goes_forward": motions().any(|motion| matches!(motion, Motion::By(1..))),
        "seeks": motions().any(|motion| matches!(motion, Motion::Next(_))),
        "plays_again": actions.iter().any(|action| action.throw_again),
    })
}

pub fn counters(subject: Subject<'_>) -> Json {
    let Subject { race, language, .. } = subject;
    let (Some(counters), Some(look)) = (race.counters, &race.counter_look) else { return Json::Null };
    let thrown = throws::actions(race);
    let actions = event_actions(race).into_iter().chain(&thrown).map(|action| (action.gain, action.pay));
    let amounts: Vec<_> = race.effects.iter().map(|effect| (effect.gain, effect.pay)).chain(actions).collect();
    let are_gained = counters.lap > 0 || amounts.iter().any(|&(gain, _)| gain > 0);
    let are_paid = amounts.iter().any(|&(_, pay)| pay > 0);
    let (name, singular) = match &look.name {
        Some(name) => (plain(Some(name)), plain(look.singular.as_ref())),
        None => {
            let singular =
                look.singular.as_ref().map_or_else(|| language.label("counter_one", &[]), |one| one.value.clone());
            (language.label("counter_many", &[]).into(), singular.into())
        }
    };
    json!({
        "name": name,
        "singular": singular,
        "each": counters.each,
        "ante": counters.ante,
        "has_pot": counters.has_pot,
        "has_bank": are_gained || (are_paid && !counters.has_pot),
        "lap": counters.lap,
        "are_gained": are_gained,
        "are_paid": are_paid,
    })
}
