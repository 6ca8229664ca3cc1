//! The changes `set`, `append` and `remove`, and texts that are given by language.

use serde_json::Value as Json;

use super::draft::{Draft, OUTLINE};
use crate::edit::path::{self, Step};
use crate::edit::{Keys, is_written};
use crate::editor::Refusal;
use crate::reader::{is_language_tag, normalized};

/// The keys whose texts may be given by language.
const WORDED: &str =
    "title subtitle dedication intro name label text answer caption saying rule needs singular cry motto";

pub fn set(draft: &mut Draft<'_>, path: &str, value: Json) -> Result<(), Refusal> {
    let language = draft.language();
    at(draft, path, true, |place, key| assign(place, key, value, &language))
}

pub fn append(draft: &mut Draft<'_>, path: &str, value: Json) -> Result<(), Refusal> {
    at(draft, path, true, |place, key| {
        let mut items = match place.take() {
            Json::Null => Vec::new(),
            Json::Array(items) => items,
            lone => vec![lone],
        };
        let mut item = Json::Null;
        assign(&mut item, key, value, "");
        items.push(item);
        *place = items.into();
    })
}

pub fn remove(draft: &mut Draft<'_>, path: &str) -> Result<(), Refusal> {
    at(draft, path, false, |place, _| *place = Json::Null)
}

/// Calls `change` with the value that a path names, and with its key. Null stands for one that is not there.
fn at(draft: &mut Draft<'_>, path: &str, may_add: bool, change: impl FnOnce(&mut Json, &str)) -> Result<(), Refusal> {
    let refusal = |why: String| Refusal::other(format!("cannot change `{path}`: {why}"));
    let steps = path::parse(path).map_err(refusal)?;
    let mut top = Json::from(std::mem::take(&mut draft.spec));
    let (mut place, mut table, mut key) = (Some(&mut top), String::new(), String::new());
    for step in &steps {
        let Some(holder) = place.take().filter(|holder| may_add || !holder.is_null()) else { break };
        place = match step {
            Step::Key(next) => {
                // A picture's short form is its `from`.
                if holder.is_string() && may_add && matches!(next.as_str(), "from" | "fit" | "focus" | "faces") {
                    *holder = Json::from_iter([("from", holder.take())]);
                }
                table = std::mem::replace(&mut key, normalized(next));
                (holder.is_object() || holder.is_null()).then(|| &mut holder[&key])
            }
            Step::Index(index) => {
                if holder.is_null() && (OUTLINE.holds_entries)(&table, &key) {
                    *holder = Json::Array(Vec::new());
                }
                match holder {
                    Json::Array(items) => {
                        if *index == items.len() {
                            items.push(Json::Null);
                        }
                        items.get_mut(*index)
                    }
                    lone => (*index == 0).then_some(lone),
                }
            }
        };
    }
    match place {
        Some(place) => {
            change(place, &key);
            if place.is_object() && matches!(steps.last(), Some(Step::Key(_))) && (OUTLINE.holds_entries)(&table, &key)
            {
                *place = vec![place.take()].into();
            }
        }
        None if may_add => return Err(refusal("the spec has no such place".to_owned())),
        None => {}
    }
    drop_nulls(&mut top);
    if let Json::Object(spec) = top {
        draft.spec = spec;
    }
    Ok(())
}

fn drop_nulls(value: &mut Json) {
    match value {
        Json::Array(items) => {
            items.retain(|item| !item.is_null());
            items.iter_mut().for_each(drop_nulls);
        }
        Json::Object(keys) => {
            keys.retain(|_, value| !value.is_null());
            keys.values_mut().for_each(drop_nulls);
        }
        _ => {}
    }
}

fn is_by_language(key: &str, texts: &Keys) -> bool {
    WORDED.split(' ').any(|worded| worded == key) && texts.keys().all(|tag| is_language_tag(tag))
}

/// Finds the key of the text that is printed in a language: its own, or that of its main language.
fn tag_in<'a>(texts: &Keys, language: &'a str) -> Option<&'a str> {
    [language, language.split('_').next()?].into_iter().find(|tag| texts.contains_key(*tag))
}

/// Gives a key a new value. Wherever the old one has a text by language, only that in `language` is replaced.
pub fn assign(place: &mut Json, key: &str, value: Json, language: &str) {
    match (&mut *place, value) {
        (Json::Object(texts), text @ (Json::String(_) | Json::Number(_))) if is_by_language(key, texts) => {
            texts.insert(tag_in(texts, language).unwrap_or(language).to_owned(), text);
        }
        (Json::Object(old), Json::Object(keys)) => {
            let keys: Keys = keys.into_iter().map(|(key, value)| (normalized(&key), value)).collect();
            old.retain(|key, _| keys.contains_key(key) || !is_written(key));
            for (key, value) in keys {
                assign(&mut place[&key], &key, value, language);
            }
        }
        (Json::Array(old), Json::Array(items)) => {
            // In a list that got shorter, an item that is still there keeps its comments and its translations.
            let mut surplus = old.len().saturating_sub(items.len());
            for (index, item) in items.iter().enumerate() {
                let is_same = |old: &Json| in_language(old, key, language) == *item;
                let passed = old.iter().skip(index).take(surplus + 1).position(is_same).unwrap_or(0);
                old.resize(old.len().max(index + 1), Json::Null);
                old.drain(index..index + passed);
                surplus -= passed;
                assign(&mut old[index], key, item.clone(), language);
            }
            old.truncate(items.len());
        }
        (_, value @ (Json::Object(_) | Json::Array(_))) => {
            *place = if value.is_object() { Keys::new().into() } else { Json::Array(Vec::new()) };
            assign(place, key, value, language);
        }
        (_, value) => *place = value,
    }
}

/// Gives a value as the page knows it.
pub fn in_language(value: &Json, key: &str, language: &str) -> Json {
    let mut value = value.clone();
    keep_one_language(&mut value, key, &[language]);
    if let Json::Object(keys) = &mut value {
        keys.retain(|key, _| is_written(key));
    }
    value
}

/// Replaces each text that is given by language with the one in the first of `languages` that it has.
pub fn keep_one_language(value: &mut Json, key: &str, languages: &[&str]) {
    match value {
        Json::Object(texts) if is_by_language(key, texts) => {
            if let Some(tag) = languages.iter().find_map(|language| tag_in(texts, language)) {
                *value = texts[tag].take();
            }
        }
        Json::Object(keys) => keys.iter_mut().for_each(|(key, value)| keep_one_language(value, key, languages)),
        Json::Array(items) => items.iter_mut().for_each(|item| keep_one_language(item, key, languages)),
        _ => {}
    }
}
