//! The change `square`, which gives one square other keys.

use serde_json::Value as Json;

use super::draft::Draft;
use super::follow::rename_references;
use super::paths::assign;
use super::squares::Squares;
use super::squares::entry::{EFFECT, address, is_nothing, written};
use super::squares::shown::{all_keys, has_effect};
use crate::edit::Keys;
use crate::editor::{Reason, Refusal};
use crate::game::Address;
use crate::reader::normalized;

/// The keys of an effect that only add to another.
const DETAILS: [&str; 2] = ["freed", "draw"];

pub fn change(draft: &mut Draft<'_>, square: &str, keys: Keys) -> Result<(), Refusal> {
    let squares = Squares::of(draft)?;
    let square = squares.find(square)?;
    let mut wanted = squares.now();
    squares.give(square, keys, wanted.entry(square).or_default(), &draft.language())?;
    squares.save_as(wanted, draft)
}

impl Squares {
    /// Lays `given` over a square's keys, and drops those that no longer go with the rest.
    pub fn give(&self, square: Address, given: Keys, keys: &mut Keys, language: &str) -> Result<(), Refusal> {
        let given: Keys = given.into_iter().map(|(key, value)| (normalized(&key), value)).collect();
        // To remove what a row does not give takes nothing from it.
        let in_row = |key: &str| self.rows.get(&square).is_some_and(|row| row.contains_key(key));
        let changed = given.iter().filter(|(key, value)| in_row(key) || !is_nothing(key, value));
        self.check_row(square, changed.map(|(key, _)| key.as_str()))?;

        let old = keys.clone();
        for (key, value) in &given {
            if !all_keys().any(|known| known == key) {
                return Err(Refusal::other(format!("`{key}` is no key that one square can be given")));
            }
            if is_nothing(key, value) {
                keys.shift_remove(key);
                continue;
            }
            if value.is_array() && !matches!(key.as_str(), "until" | "freed") {
                return Err(Refusal::other(format!("`{key}` of one square takes one value, not a list")));
            }
            let value = address(value).filter(|_| key == "go").map_or_else(|| value.clone(), written);
            assign(keys.entry(key).or_insert(Json::Null), key, value, language);
            keys.retain(|other, _| given.contains_key(other) || go_together(key, other));
        }
        drop_leftovers(&old, keys, &given);
        if has_effect(&old) { Ok(()) } else { self.check_end(square, keys) }
    }

    /// Refuses keys that would make the start or the goal do something.
    pub fn check_end(&self, square: Address, keys: &Keys) -> Result<(), Refusal> {
        if self.is_an_end(square) && (has_effect(keys) || keys.contains_key("stop")) {
            return Err(Refusal::new(Reason::Taken, format!("square {square} is the start or the goal")));
        }
        Ok(())
    }
}

fn is_main(key: &str) -> bool {
    EFFECT.contains(&key) && !DETAILS.contains(&key)
}

fn go_together(one: &str, other: &str) -> bool {
    let joins = |one: &str, other: &str| matches!(one, "go" | "move") && matches!(other, "miss" | "throw_again");
    match (one, other) {
        ("stop", "repeat") | ("repeat", "stop") => false,
        _ => !is_main(one) || !is_main(other) || joins(one, other) || joins(other, one),
    }
}

/// Removes what belonged to an effect that is gone.
fn drop_leftovers(old: &Keys, keys: &mut Keys, given: &Keys) {
    let main: Vec<_> = EFFECT.into_iter().filter(|key| is_main(key) && keys.contains_key(*key)).collect();
    if !main.iter().any(|key| matches!(*key, "go" | "move")) {
        keys.shift_remove("draw");
    }
    if !matches!(main[..], ["miss" | "wait" | "until"]) {
        keys.shift_remove("freed");
    }
    let is_replaced = old.keys().any(|key| is_main(key) && !keys.contains_key(key));
    for key in ["rule", "caption"].into_iter().filter(|key| is_replaced && !given.contains_key(*key)) {
        // An empty caption says only that there is to be none.
        if keys.get(key).is_some_and(|words| *words != "") {
            keys.shift_remove(key);
        }
    }
    let [from, to] = [old, &*keys].map(|keys| keys.get("go").and_then(address));
    if let (Some(from), Some(to), Some(rule)) = (from, to, keys.get_mut("rule").filter(|_| !given.contains_key("rule")))
    {
        rename_references(rule, &|name| (Address::parse(name)? == from).then_some(to));
    }
}
