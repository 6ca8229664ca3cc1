//! Joins changes key by key. `None` always means that they collide.

use serde_json::Value as Json;

use super::lines::{by_lines, hunks};
use crate::edit::data::{Keys, bare, is_written, origin};

/// The keys that tell an entry from the others of its list.
const IDENTIFYING: [&str; 4] = ["at", "name", "title", "text"];

/// Gives `ours` with the changes that lead from `base` to `theirs`. Its entries stay tied to our text.
pub fn join(base: &Json, ours: &Json, theirs: &Json) -> Option<Json> {
    let [bare_base, bare_ours, bare_theirs] = [base, ours, theirs].map(bare);
    if bare_theirs == bare_base || bare_theirs == bare_ours {
        return Some(ours.clone());
    }
    // Null stands for a key that is not there.
    let (no_keys, no_items) = (Keys::new(), Vec::new());
    let [base_items, our_items, their_items] =
        [base, ours, theirs].map(|value| if value.is_null() { Some(&no_items) } else { value.as_array() });
    if let (Some(base), Some(ours), Some(theirs)) = (base_items, our_items, their_items)
        && [base, ours, theirs].into_iter().flatten().any(|entry| origin(entry).is_some())
    {
        return entries(base, ours, theirs).map(|joined| if joined.is_empty() { Json::Null } else { joined.into() });
    }
    match (base, ours, theirs) {
        (Json::Object(base), Json::Object(ours), Json::Object(theirs)) => tables(base, ours, theirs),
        (Json::Null, Json::Object(ours), Json::Object(theirs)) => tables(&no_keys, ours, theirs),
        _ if bare_ours == bare_base => Some(bare_theirs),
        (Json::Array(base), Json::Array(ours), Json::Array(theirs))
            if base.len() == ours.len() && base.len() == theirs.len() =>
        {
            base.iter().zip(ours).zip(theirs).map(|((base, ours), theirs)| join(base, ours, theirs)).collect()
        }
        (Json::String(base), Json::String(ours), Json::String(theirs)) if base.contains('\n') => {
            let [base, ours, theirs] = [base, ours, theirs].map(|text| format!("{text}\n"));
            Some(by_lines(&base, &ours, &theirs)?.strip_suffix('\n')?.into())
        }
        _ => None,
    }
}

fn tables(base: &Keys, ours: &Keys, theirs: &Keys) -> Option<Json> {
    let mut joined = ours.clone();
    let added = theirs.keys().filter(|key| !ours.contains_key(*key));
    for key in ours.keys().chain(added).filter(|key| is_written(key)) {
        let [base, ours, theirs] = [base, ours, theirs].map(|keys| keys.get(key).unwrap_or(&Json::Null));
        match join(base, ours, theirs)? {
            Json::Null => joined.shift_remove(key),
            value => joined.insert(key.clone(), value),
        };
    }
    Some(joined.into())
}

/// What one side made of a list of entries.
struct Fates<'a> {
    /// What each entry of the base became. It is `None` for one that was removed.
    kept: Vec<Option<&'a Json>>,
    /// The entries that were added before each one of the base, and last those at the end.
    added: Vec<Vec<&'a Json>>,
}

impl<'a> Fates<'a> {
    fn of(base: &[Json], side: &'a [Json]) -> Self {
        let [old, new] = [base, side].map(|list| list.iter().map(|entry| bare(entry).to_string()).collect::<Vec<_>>());
        let [old, new] = [&old, &new].map(|lines| lines.iter().map(String::as_str).collect::<Vec<_>>());
        let mut fates = Self { kept: Vec::new(), added: vec![Vec::new(); base.len() + 1] };
        let mut rest = side.iter();
        for hunk in hunks(&old, &new) {
            fates.kept.extend(rest.by_ref().take(hunk.start - fates.kept.len()).map(Some));
            for entry in rest.by_ref().take(hunk.lines.len()) {
                let next = fates.kept.len();
                let same_in = |key: &&str| {
                    let value = entry.get(key)?;
                    (next..hunk.end).find(|&index| base[index].get(key) == Some(value))
                };
                // An entry that shares nothing with the one that it replaces is another one.
                let shares_a_key = |index: &usize| {
                    let mut keys = entry.as_object().into_iter().flatten();
                    keys.any(|(key, value)| is_written(key) && base[*index].get(key) == Some(value))
                };
                let in_its_place = || Some(next).filter(|_| hunk.lines.len() == 1 && hunk.end == next + 1);
                match IDENTIFYING.iter().find_map(same_in).or_else(|| in_its_place().filter(shares_a_key)) {
                    Some(index) => {
                        fates.kept.resize(index, None);
                        fates.kept.push(Some(entry));
                    }
                    None => fates.added[next].push(entry),
                }
            }
            fates.kept.resize(hunk.end, None);
        }
        fates.kept.extend(rest.map(Some));
        fates
    }
}

fn entries(base: &[Json], ours: &[Json], theirs: &[Json]) -> Option<Vec<Json>> {
    let (ours, theirs) = (Fates::of(base, ours), Fates::of(base, theirs));
    let our_new: Vec<_> = ours.added.iter().flatten().map(|entry| bare(entry)).collect();
    let mut joined = Vec::new();
    for index in 0..=base.len() {
        joined.extend(ours.added[index].iter().copied().cloned());
        for entry in theirs.added[index].iter().map(|entry| bare(entry)).filter(|entry| !our_new.contains(entry)) {
            // Two new entries for one square must not say different things of one key.
            for rival in our_new.iter().filter(|ours| ours.get("at").is_some_and(|at| entry.get("at") == Some(at))) {
                join(&Json::Null, rival, &entry)?;
            }
            joined.push(entry);
        }
        let Some(old) = base.get(index) else { break };
        match (ours.kept[index], theirs.kept[index]) {
            (Some(ours), Some(theirs)) => joined.push(join(old, ours, theirs)?),
            (Some(kept), None) | (None, Some(kept)) if bare(kept) != bare(old) => return None,
            // If each side put something else in its place, both changed it.
            (None, None) if [&ours, &theirs].iter().all(|side| !side.added[index].is_empty()) => {
                let [ours, theirs] = [&ours, &theirs].map(|side| side.added[index].iter().map(|entry| bare(entry)));
                ours.eq(theirs).then_some(())?;
            }
            _ => {}
        }
    }
    Some(joined)
}
