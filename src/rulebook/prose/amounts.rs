//! Holds the counters that a text counts against `gain` and `pay`.

use super::Fault;
use super::passage::Passage;
use super::places::listed;
use crate::language::NumeralKind::Cardinal;

/// The singular of the counters' name may differ from it in this many letters at the end.
const LONGEST_ENDING: usize = 2;
const SHORTEST_STEM: usize = 3;

impl Passage<'_> {
    /// Finds "pay 3 coins" on a square or a card that costs 2. One right number excuses the others.
    pub fn wrong_amount(&self) -> Option<Fault> {
        let name = self.board.counters().filter(|_| !self.own.amounts.is_empty())?.to_lowercase();
        // In "gold coins" and "pièces d'or" alike, a number is followed by the first word.
        let name = name.split_whitespace().next()?;
        let counts_them = |at: usize| {
            let count = self.at(at).value(Cardinal)?;
            let mut nouns = (at + 1..self.clause(at).tokens.end).take(2);
            nouns.any(|noun| is_form_of(&self.typed(noun..noun + 1).to_lowercase(), name)).then_some((at, count))
        };
        let counts: Vec<_> = (0..self.tokens.len()).filter_map(counts_them).collect();
        let &(at, said) =
            counts.first().filter(|_| !counts.iter().any(|(_, count)| self.own.amounts.contains(count)))?;
        let message = format!("this counts {said}, but the player gains or pays {}", listed(&self.own.amounts, "or"));
        Some(Fault::mismatch(self.span(at..at + 1), message, "change the wording, or `gain` or `pay`"))
    }
}

fn is_form_of(word: &str, name: &str) -> bool {
    let stem = word.chars().zip(name.chars()).take_while(|(one, other)| one == other).count();
    stem >= SHORTEST_STEM && word.chars().count().max(name.chars().count()) - stem <= LONGEST_ENDING
}
