//! The change `deck`, which renames or removes a deck.

use serde_json::Value as Json;

use super::draft::{Draft, as_typed, entries_mut, items};
use super::paths::assign;
use super::squares::Squares;
use crate::edit::Keys;
use crate::edit::path::{self, Step};
use crate::editor::{Reason, Refusal};
use crate::reader::normalized;

/// Reads a path such as `deck[1]`.
pub fn index(path: &str) -> Result<usize, Refusal> {
    match path::parse(path).as_deref() {
        Ok([Step::Key(key)]) if normalized(key) == "deck" => Ok(0),
        Ok([Step::Key(key), Step::Index(index)]) if normalized(key) == "deck" => Ok(*index),
        _ => Err(Refusal::other(format!("`{path}` is not the path of a deck"))),
    }
}

pub fn at<'a>(draft: &'a mut Draft<'_>, path: &str) -> Result<&'a mut Keys, Refusal> {
    let deck = entries_mut(&mut draft.spec, "deck").nth(index(path)?);
    deck.ok_or_else(|| Refusal::other(format!("there is no `{path}`")))
}

/// Says whether a deck's `name` is this one, in any of its languages.
fn is_called(name: &Json, typed: &Json) -> bool {
    match name {
        Json::Null => false,
        Json::Object(names) => names.values().any(|name| is_called(name, typed)),
        name => normalized(&as_typed(name)) == normalized(&as_typed(typed)),
    }
}

pub fn rename(draft: &mut Draft<'_>, index: usize, name: Option<String>) -> Result<(), Refusal> {
    let path = format!("deck[{index}]");
    let old = at(draft, &path)?.get("name").cloned().unwrap_or_default();
    let draws_from_it = |keys: &Keys| keys.get("card").is_some_and(|typed| is_called(&old, typed));
    let mut squares = Squares::of(draft)?;
    if squares.rows.values().any(draws_from_it) {
        return Err(Refusal::new(Reason::InTable, "the track's table names this deck"));
    }
    let moves_pieces = is_called(&old, draft.get("play", "deck"));
    let Some(name) = name.map(|name| Json::from(name.trim())) else {
        let mut wanted = squares.now();
        for (square, keys) in wanted.iter_mut().filter(|(_, keys)| draws_from_it(keys)) {
            squares.give(*square, Keys::from_iter([("card".to_owned(), Json::Null)]), keys, "")?;
        }
        for entry in squares.entries.iter_mut().filter(|entry| draws_from_it(&entry.keys)) {
            entry.keys.retain(|key, _| !matches!(key.as_str(), "card" | "rule" | "caption"));
        }
        if moves_pieces {
            draft.remove("play", "deck");
        }
        super::paths::remove(draft, &path)?;
        return squares.save_as(wanted, draft);
    };
    if name == "" {
        return Err(Refusal::other("a deck needs a name"));
    }
    if items(&draft.spec["deck"])
        .iter()
        .enumerate()
        .any(|(other, deck)| other != index && is_called(&deck["name"], &name))
    {
        return Err(Refusal::new(Reason::Taken, format!("another deck is called {name}")));
    }
    for entry in entries_mut(&mut draft.spec, "square").filter(|entry| draws_from_it(entry)) {
        entry.insert("card".to_owned(), name.clone());
    }
    if moves_pieces {
        draft.set("play", "deck", name.clone());
    }
    let language = draft.language();
    assign(at(draft, &path)?.entry("name").or_insert(Json::Null), "name", name, &language);
    Ok(())
}
