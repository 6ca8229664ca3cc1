//! Decides which rows of a deck's table are cards.

use super::entries::Entry;
use super::headings::simplified;
use crate::diagnostic::{Code, Findings, Spanned};
use crate::spec::cards::CardSpec;

/// What people call a row of sums, in the six languages.
const TOTALS: [&str; 10] = ["total", "totals", "sum", "suma", "somme", "summe", "gesamt", "totale", "somma", "totaal"];

/// Leaves out the rows that are blank or have a `count` of 0, and a last row that adds up the others.
pub fn of(rows: Vec<Entry<CardSpec>>, findings: &mut Findings) -> Vec<Spanned<CardSpec>> {
    let rows = rows.into_iter().filter(|row| !row.is_blank && row.keys.count.value() != Some(&0));
    let mut cards: Vec<_> = rows.map(|row| row.keys).collect();
    if let [others @ .., last] = &cards[..]
        && is_total(last, others)
    {
        let message = "this row adds up the counts above it, so it is not taken for a card";
        findings.add(Code::UnclearTable, &last.span, message, "delete it; or, if it is a card, move it further up");
        cards.pop();
    }
    cards
}

fn is_total(row: &CardSpec, others: &[Spanned<CardSpec>]) -> bool {
    let sum = others.iter().fold(0i64, |sum, card| sum.saturating_add(card.count.or(0)));
    let mut texts = row.text.value().into_iter().flat_map(|text| &text.0);
    let is_called_so = texts.any(|(_, text)| TOTALS.contains(&simplified(text).as_str()));
    let shows = [row.text.span(), row.picture.span(), row.rule.span()];
    let does = [row.go.span(), row.r#move.span(), row.next.span(), row.miss.span(), row.throw_again.span()];
    let is_bare = shows.iter().chain(&does).chain(&[row.gain.span(), row.pay.span()]).all(Option::is_none);
    others.len() > 1 && row.count.value() == Some(&sum) && (is_called_so || is_bare)
}
