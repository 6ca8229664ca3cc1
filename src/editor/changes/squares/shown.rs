//! Which entry's value each square gets. It follows `resolve/race/faces.rs`, but on values as they were typed.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use super::entry::{EFFECT, EXTRAS, Entry, is_nothing};
use crate::edit::Keys;
use crate::game::Address;

/// What a square shows.
pub const FACE: [&str; 9] = ["name", "label", "picture", "text", "answer", "caption", "color", "saying", "rule"];
/// A range without an effect lends these only to squares that have no effect either.
const LENT_TO_PLAIN: [&str; 3] = ["picture", "caption", "color"];

pub fn all_keys() -> impl Iterator<Item = &'static str> {
    FACE.into_iter().chain(EFFECT).chain(EXTRAS)
}

/// Says whether a square with these keys does something to a piece that lands on it.
pub fn has_effect(keys: &Keys) -> bool {
    EFFECT.iter().chain(&["gain", "pay"]).any(|key| keys.contains_key(*key))
}

/// One entry's value for one square.
#[derive(Clone)]
pub struct Offer {
    pub value: Json,
    pub is_lent: bool,
    /// How many squares get this value from the entry.
    pub shared_by: usize,
    /// Whether another entry gives the key too, so that this is an error.
    pub clashes: bool,
}

/// The values that win on one square.
#[derive(Clone, Default)]
pub struct Shown(pub BTreeMap<&'static str, Offer>);

impl Shown {
    pub fn keys(&self) -> Keys {
        self.keys_where(|_, _| true)
    }

    pub fn keys_where(&self, is_wanted: impl Fn(&str, &Offer) -> bool) -> Keys {
        let wanted = self.0.iter().filter(|(key, offer)| is_wanted(key, offer));
        wanted.map(|(key, offer)| ((*key).to_owned(), offer.value.clone())).collect()
    }

    pub fn clashes_in(&self, key: &str) -> bool {
        self.0.get(key).is_some_and(|offer| offer.clashes)
    }

    fn add(&mut self, key: &'static str, mut offer: Offer) {
        if let Some(held) = self.0.get_mut(key) {
            let (held_rank, rank) = ((held.is_lent, held.shared_by), (offer.is_lent, offer.shared_by));
            let is_tie = held_rank == rank && !offer.is_lent && held.value != offer.value;
            held.clashes |= is_tie || !(FACE.contains(&key) || key == "stop");
            if held_rank < rank {
                return;
            }
            offer.clashes = held.clashes;
        }
        self.0.insert(key, offer);
    }
}

pub fn of(entries: &[Entry]) -> BTreeMap<Address, Shown> {
    let mut all: BTreeMap<Address, Shown> = BTreeMap::new();
    for entry in entries {
        let (is_decoration, count) = (entry.is_decoration(), entry.squares().count());
        for key in all_keys().filter(|key| entry.has(key)) {
            let values = entry.values(key);
            let is_list = values.len() > 1;
            let (is_lent, shared_by) = if is_list { (false, 1) } else { (is_decoration, count) };
            for (position, square) in entry.squares().enumerate() {
                let value = values.get(if is_list { position } else { 0 }).filter(|value| !is_nothing(key, value));
                if let Some(value) = value.cloned() {
                    all.entry(square).or_default().add(key, Offer { value, is_lent, shared_by, clashes: false });
                }
            }
        }
    }
    for shown in all.values_mut() {
        let is_plain = !has_effect(&shown.keys());
        shown.0.retain(|key, offer| !offer.is_lent || (*key != "name" && (is_plain || !LENT_TO_PLAIN.contains(key))));
    }
    all
}
