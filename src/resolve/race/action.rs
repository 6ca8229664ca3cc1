//! What a card or an answer does, and the numbers that squares share with them.

use super::Scope;
use super::joins::{self, Given, if_true};
use super::marks::Marks;
use crate::diagnostic::{Code, Findings, Spanned};
use crate::play::{Action, Motion, Rules};
use crate::reader::{Field, Words};
use crate::spec::address::Target;
use crate::spec::cards::{CardSpec, OutcomeKeys};

/// The most counters that a player begins with, gains or pays.
pub const MOST_COUNTERS: i64 = 1000;
/// A card shows each item of its `next`, and has room for no more.
const MOST_NEXT: usize = 6;

/// The keys that cards and answers have in common.
pub struct ActionKeys<'a> {
    go: &'a Field<Target>,
    distance: &'a Field<i64>,
    /// Only a card has it. It comes with the colours and names that it may ask for.
    next: Option<(&'a Field<Words<String>>, &'a Marks)>,
    miss: &'a Field<i64>,
    throw_again: &'a Field<bool>,
    gain: &'a Field<i64>,
    pay: &'a Field<i64>,
}

impl<'a> ActionKeys<'a> {
    pub fn of_card(card: &'a CardSpec, marks: &'a Marks) -> Self {
        let CardSpec { go, r#move, next, miss, throw_again, gain, pay, .. } = card;
        Self { go, distance: r#move, next: Some((next, marks)), miss, throw_again, gain, pay }
    }

    pub fn of_outcome(outcome: &'a OutcomeKeys) -> Self {
        let OutcomeKeys { go, r#move, miss, throw_again, gain, pay } = outcome;
        Self { go, distance: r#move, next: None, miss, throw_again, gain, pay }
    }

    /// Lists the keys that are given, except `gain` and `pay`, which go with any.
    pub fn given(&self) -> Vec<Given<'a>> {
        joins::given(&[
            ("go", self.go.span()),
            ("move", self.distance.span()),
            ("next", self.next.and_then(|(next, _)| next.span())),
            ("miss", self.miss.span()),
            ("throw_again", if_true(self.throw_again)),
        ])
    }

    /// Reads the action. `is_throw` says that it is a card which moves the pieces, whose `move` may be 0.
    pub fn read(&self, is_throw: bool, scope: &Scope<'_>, findings: &mut Findings) -> Action {
        let to = self.go.get().and_then(|target| scope.track.target(target, "go", findings));
        let distance = if is_throw { self.distance.get() } else { nonzero(self.distance, findings) };
        let by = distance.and_then(|distance| steps(distance, findings));
        let next = self.next.and_then(|(next, marks)| marks_ahead(next, marks, findings));
        Action {
            motion: to.map(Motion::To).or(by.map(Motion::By)).or(next.map(Motion::Next)),
            miss: missed_turns(self.miss, false, findings).unwrap_or(0),
            throw_again: self.throw_again.or(false),
            gain: counters(self.gain, "gain", scope, findings),
            pay: counters(self.pay, "pay", scope, findings),
        }
    }
}

fn marks_ahead(next: &Field<Words<String>>, marks: &Marks, findings: &mut Findings) -> Option<Vec<String>> {
    let (span, items) = (next.span()?, next.items());
    if items.is_empty() {
        findings.add(Code::InvalidValue, span, "`next` lists no colour or name", "write it as in: next = \"red\"");
        return None;
    }
    if let Some(extra) = items.get(MOST_NEXT) {
        findings.add(Code::Limit, &extra.span, format!("`next` lists at most {MOST_NEXT} items"), "remove the rest");
        return None;
    }
    let found: Vec<_> = items.iter().map(|typed| marks.find(typed, &typed.span, findings)).collect();
    found.into_iter().collect()
}

/// Gives the value of `move`, unless it is 0.
pub fn nonzero<'a>(distance: &'a Field<i64>, findings: &mut Findings) -> Option<&'a Spanned<i64>> {
    let distance = distance.get()?;
    if distance.value == 0 {
        let help = "write 3 to move on three squares, or -3 to move back";
        findings.add(Code::InvalidValue, &distance.span, "a `move` of 0 does nothing", help);
        return None;
    }
    Some(distance)
}

/// Checks how far a card or a face moves a piece.
pub fn steps(distance: &Spanned<i64>, findings: &mut Findings) -> Option<i16> {
    let most = Rules::MOST_SQUARES;
    if !(-most..=most).contains(distance) {
        let message = format!("a move of {} is longer than any track", distance.value);
        findings.add(Code::Limit, &distance.span, message, format!("write a number from -{most} to {most}"));
        return None;
    }
    Some(distance.value as i16)
}

pub fn missed_turns(miss: &Field<i64>, is_on_square: bool, findings: &mut Findings) -> Option<u8> {
    let turns = miss.get()?;
    if (1..=Rules::MOST_MISSED_TURNS).contains(turns) {
        return Some(turns.value as u8);
    }
    let or_wait = if is_on_square { ", or `wait = true` to hold the piece until it is freed" } else { "" };
    let help = format!("write a number from 1 to {}{or_wait}", Rules::MOST_MISSED_TURNS);
    findings.add(Code::InvalidValue, &turns.span, format!("a player cannot miss {} turns", turns.value), help);
    None
}

/// Reads `gain` or `pay`. It is 0 if it is absent or faulty.
pub fn counters(amount: &Field<i64>, key: &str, scope: &Scope<'_>, findings: &mut Findings) -> u16 {
    let Some(given) = amount.get() else { return 0 };
    if !scope.has_counters {
        let help = "add the two lines [counters] and name = \"coins\"";
        findings.add(Code::InvalidValue, &given.span, format!("`{key}` needs counters, and this game has none"), help);
        return 0;
    }
    if given.value < 0 {
        let help = format!("write: {} = {}", if key == "gain" { "pay" } else { "gain" }, given.unsigned_abs());
        findings.add(Code::InvalidValue, &given.span, format!("a player cannot {key} {} counters", given.value), help);
        return 0;
    }
    amount.up_to(1..=MOST_COUNTERS, "counters", findings).unwrap_or(0) as u16
}
