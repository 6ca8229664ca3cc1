//! The columns `card`, `until`, `stop`, `gain` and `pay`, which a table may have for another end than play.

use super::Context;
use crate::reader::{Value, truth, whole_number};
use crate::spec::Spec;
use crate::spec::rows::subject::Subject;

/// No dice give more. A larger number under `until` is more likely a year.
const HIGHEST_THROW: i64 = 80;

/// What a game has that such a column could name.
#[derive(Clone, Copy, Debug, Default)]
pub struct Equipment {
    has_decks: bool,
    has_counters: bool,
    has_other_throws: bool,
}

impl Equipment {
    pub fn of(spec: &Spec) -> Self {
        Self {
            has_decks: !spec.deck.is_absent(),
            has_counters: !spec.counters.is_absent(),
            has_other_throws: spec.play.value().is_some_and(|play| !play.faces.is_absent() || !play.deck.is_absent()),
        }
    }
}

/// Says what a column below the header in row `index` would need in order to be read as `key`, if it lacks anything.
pub fn lack(context: &Context<'_>, key: &str, index: usize, column: usize) -> Option<&'static str> {
    let cells = || context.rows[index + 1..].iter().map(|row| row.text(column)).filter(|text| !text.is_empty());
    let has_none = |fits: fn(&str) -> bool| cells().next().is_some() && !cells().any(fits);
    let Equipment { has_decks, has_counters, has_other_throws } = context.equipment;
    match key {
        _ if context.named.subject == Subject::Cards => None,
        "card" if !has_decks => Some("to have it name the deck that a square draws from, add a [[deck]] to the spec"),
        "gain" | "pay" if !has_counters => Some("to have it count counters, add the line [counters] to the spec"),
        "stop" if has_none(|text| truth(text).is_some()) => Some("to have it stop the pieces, write yes in its cells"),
        "until" if !has_other_throws && has_none(is_throw) => {
            Some("to have it hold the pieces, write the throws that free them in its cells")
        }
        _ => None,
    }
}

fn is_throw(text: &str) -> bool {
    let first = text.split([',', ';']).next().unwrap_or(text).trim().to_lowercase();
    first.starts_with("double") || whole_number(&Value::String(first)).is_some_and(|number| number <= HIGHEST_THROW)
}
