//! `[counters]`: what players begin with, and whether there is a pot.

use super::action::MOST_COUNTERS;
use super::track::Track;
use crate::diagnostic::{Code, Findings};
use crate::game::Race;
use crate::game::deck::CounterLook;
use crate::play::{Counters, Quiz};
use crate::reader::Field;
use crate::resolve::texts::{Texts, non_blank};
use crate::spec::Spec;

const USUAL_EACH: u16 = 10;

pub fn read(spec: &Spec, track: &Track, findings: &mut Findings) -> Option<Counters> {
    let keys = spec.counters.value()?;
    let mut amount =
        |field: &Field<i64>| field.up_to(0..=MOST_COUNTERS, "counters", findings).map(|count| count as u16);
    let (each, ante, lap) = (amount(&keys.each), amount(&keys.ante).unwrap_or(0), amount(&keys.lap).unwrap_or(0));
    let is_each_known = each.is_some() || keys.each.is_absent();
    let each = each.unwrap_or(USUAL_EACH);
    if let Some(span) = keys.ante.span().filter(|_| ante > each && is_each_known) {
        let message = format!("a player who begins with {each} cannot put {ante} into the pot");
        findings.add(Code::InvalidValue, span, message, format!("lower `ante`, or write: each = {ante}"));
    }
    if let Some(pot) = keys.pot.get().filter(|pot| !pot.value && ante > 0) {
        let help = "remove `pot = false`, or remove `ante`";
        findings.add(Code::InvalidValue, &pot.span, "an ante goes into the pot, and this game has none", help);
    }
    Some(Counters {
        each,
        ante: ante.min(each),
        has_pot: keys.pot.or(false) || ante > 0,
        lap: if track.is_loop() { lap } else { 0 },
        win: keys.win.or(Default::default()),
    })
}

pub fn look(spec: &Spec, texts: &mut Texts, findings: &mut Findings) -> Option<CounterLook> {
    let keys = spec.counters.get()?;
    let name = non_blank(texts.label(keys.name.get(), findings));
    let singular = non_blank(texts.label(keys.singular.get(), findings));
    Some(CounterLook { name, singular, picture: keys.picture.value().cloned() })
}

/// Warns of counters that never change hands, and of a pot that stays empty, unless the user's own rules may see to it.
pub fn check_uses(spec: &Spec, race: &Race, findings: &mut Findings) {
    let (Some(keys), Some(counters)) = (spec.counters.get(), &race.counters) else { return };
    let mut cards = race.deck_looks.iter().flat_map(|deck| &deck.cards);
    if !spec.rule.items().is_empty()
        || race.faces.iter().any(|face| face.rule.is_some())
        || cards.any(|card| card.rule.is_some())
    {
        return;
    }
    let on_cards = race.decks.iter().flat_map(|deck| &deck.cards).map(|card| &card.action);
    let actions = on_cards.chain(race.quiz.iter().flat_map(Quiz::actions));
    let on_squares = race.effects.iter().map(|effect| (effect.gain, effect.pay));
    let amounts: Vec<_> = actions.map(|action| (action.gain, action.pay)).chain(on_squares).collect();
    let is_paid = counters.ante > 0 || amounts.iter().any(|&(_, pay)| pay > 0);
    let is_gained = counters.lap > 0 || amounts.iter().any(|&(gain, _)| gain > 0);
    if !is_paid && !is_gained {
        let help = "give a square or a card `gain = 2` or `pay = 1`, or remove [counters]";
        findings.add(Code::UnusedKey, &keys.span, "nobody ever gains or pays a counter", help);
    } else if let Some(pot) = keys.pot.span().filter(|_| counters.has_pot && !is_paid) {
        findings.add(
            Code::UnusedKey,
            pot,
            "nothing ever goes into the pot",
            "add ante = 1, or give a square `pay = 1`",
        );
    }
}
