//! The change `rows`, which adds pasted rows as squares or as cards.

use serde::Deserialize;
use serde_json::Value as Json;

use super::decks;
use super::draft::{Draft, items, number};
use super::resize::{Manner, set_length};
use super::squares::entry::address;
use super::squares::shown::has_effect;
use super::squares::{Squares, Wanted};
use crate::edit::Keys;
use crate::editor::{Reason, Refusal};
use crate::game::Address;
use crate::play::Rules;
use crate::reader::{normalized, truth};
use crate::spec::cards::{CardSpec, MOST_CARDS};
use crate::spec::race::SquareSpec;
use crate::spec::rows::WORDED_KEYS;

#[derive(Deserialize)]
pub struct Rows {
    rows: Vec<Vec<String>>,
    columns: Vec<Option<String>>,
    into: String,
    first: Option<String>,
    replace: bool,
}

/// Reads a cell as a table's is read. Words stay words, even if they look like a number.
pub fn cell_value(key: &str, cell: &str) -> Option<Json> {
    let text = Json::from(cell.trim());
    match key {
        _ if text == "" => None,
        _ if WORDED_KEYS.contains(&key) || matches!(key, "picture" | "color" | "card" | "next") => Some(text),
        "wait" | "throw_again" | "stop" => truth(cell).map_or(Some(text), |is_so| is_so.then_some(true.into())),
        "miss" | "move" | "gain" | "pay" if number(&text) == Some(0) => None,
        _ => Some(number(&text).map_or(text, Json::from)),
    }
}

impl Rows {
    pub fn add(self, draft: &mut Draft<'_>) -> Result<(), Refusal> {
        if self.into == "squares" { self.add_squares(draft) } else { self.add_cards(draft) }
    }

    fn entries(&self, known: &[&str], noun: &str) -> Result<Vec<Keys>, Refusal> {
        let columns: Vec<_> = self.columns.iter().map(|key| key.as_deref().map(normalized)).collect();
        if let Some(key) = columns.iter().flatten().find(|key| !known.contains(&key.as_str())) {
            return Err(Refusal::other(format!("{noun} has no key `{key}`")));
        }
        let pair = |(key, cell): (&Option<String>, &String)| Some((key.clone()?, cell_value(key.as_ref()?, cell)?));
        let entries = self.rows.iter().map(|row| columns.iter().zip(row).filter_map(pair).collect::<Keys>());
        Ok(entries.filter(|keys| !keys.is_empty()).collect())
    }

    fn add_cards(&self, draft: &mut Draft<'_>) -> Result<(), Refusal> {
        let mut new = self.entries(&CardSpec::keys(), "a card")?;
        new.retain(|card| card.get("count").and_then(number) != Some(0));
        let deck = decks::at(draft, &self.into)?;
        let mut cards = items(deck.get("card").unwrap_or(&Json::Null)).to_vec();
        if self.replace {
            cards.clear();
            deck.shift_remove("table");
        }
        cards.extend(new.into_iter().map(Json::from));
        deck.insert("card".to_owned(), cards.into());

        let cards = items(&draft.spec["deck"]).iter().flat_map(|deck| items(&deck["card"]));
        let count = cards.map(|card| number(&card["count"]).unwrap_or(1)).fold(0, i64::saturating_add);
        if count > MOST_CARDS {
            return Err(Refusal::new(Reason::Limit, format!("a game has at most {MOST_CARDS} cards")));
        }
        Ok(())
    }

    fn add_squares(&self, draft: &mut Draft<'_>) -> Result<(), Refusal> {
        let mut rows = self.entries(&SquareSpec::keys(), "a square")?;
        let mut squares = Squares::of(draft)?;
        if !squares.rows.is_empty() {
            return Err(Refusal::new(Reason::InTable, "the track is filled from a table"));
        }
        let first = self.first.as_deref().map_or(Ok(Address::main(0)), |first| squares.find(first))?;
        let mut named = Vec::new();
        for row in &mut rows {
            let at = row.shift_remove("at");
            let square = at.as_ref().map(|at| address(at).ok_or(at));
            named.push(square.transpose().map_err(|at| Refusal::other(format!("{at} is no square")))?);
        }
        let unplaced = named.iter().filter(|square| square.is_none()).count();
        let furthest = named.iter().flatten().map(|square| square.number).max().unwrap_or(0);
        let (mut wanted, mut free);
        loop {
            wanted = self.cleared(&squares, first);
            free = free_squares(&squares, &wanted, &rows, first);
            free.retain(|square| !named.contains(&Some(*square)));
            let missing = (unplaced.saturating_sub(free.len()) as i64).max(furthest - squares.last);
            if missing <= 0 {
                break;
            }
            if missing > Rules::MOST_SQUARES - squares.last {
                return Err(Refusal::new(
                    Reason::Limit,
                    format!("a track has at most {} squares", Rules::MOST_SQUARES),
                ));
            }
            set_length(draft, squares.last + missing, Manner { spreads: false, keeps_distances: true })?;
            squares = Squares::of(draft)?;
        }
        let (mut free, language) = (free.into_iter(), draft.language());
        for (row, square) in rows.into_iter().zip(named) {
            let Some(square) = square.or_else(|| free.next()) else { break };
            squares.give(squares.find(&square.to_string())?, row, wanted.entry(square).or_default(), &language)?;
        }
        squares.save_as(wanted, draft)
    }

    /// Gives what the squares hold once the old texts are gone. The words of a special square are about its effect, and stay.
    fn cleared(&self, squares: &Squares, first: Address) -> Wanted {
        let mut wanted = squares.now();
        let has_pictures = self.columns.iter().flatten().any(|key| key == "picture");
        for (square, keys) in
            wanted.range_mut(first..).filter(|(square, _)| self.replace && !squares.is_an_end(**square))
        {
            let is_lent = |key: &str| squares.before[square].0.get(key).is_some_and(|offer| offer.is_lent);
            let is_plain = !has_effect(keys);
            if is_plain || keys.contains_key("answer") {
                // A picture that went with a word gives way if the new words bring their own.
                let loses_picture = is_plain && has_pictures && keys.contains_key("text") && !is_lent("picture");
                keys.retain(|key, _| if key == "picture" { !loses_picture } else { key != "text" && key != "answer" });
            }
        }
        wanted
    }
}

/// Lists the squares from `first` on that do nothing, and have no words and nothing else that the rows give.
fn free_squares(squares: &Squares, held: &Wanted, rows: &[Keys], first: Address) -> Vec<Address> {
    let is_free = |square: &Address| {
        let Some(keys) = held.get(square) else { return true };
        let is_own = |key: &&String| squares.before[square].0.get(key.as_str()).is_some_and(|offer| !offer.is_lent);
        let is_in_the_way = |key: &String| key == "text" || rows.iter().any(|row| row.contains_key(key));
        !has_effect(keys) && !keys.keys().filter(is_own).any(is_in_the_way)
    };
    squares.all().filter(|&square| square >= first && !squares.is_an_end(square)).filter(is_free).collect()
}
