//! Makes what names a square follow it to another place.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value as Json;

use super::draft::{Draft, as_typed, entries_mut, items};
use super::squares::entry::{address, list_or_lone, words, written};
use crate::diagnostic::{Code, Diagnostic};
use crate::edit::{Keys, split_mark};
use crate::editor::Refusal;
use crate::game::Address;
use crate::rulebook::references;

/// Where each square that moves goes.
pub type Moves = BTreeMap<Address, Address>;

/// Calls `rename` with each square that a key leads to or a checked reference names, and writes what it gives.
pub fn rename_targets(spec: &mut Keys, rename: &dyn Fn(Address) -> Option<Address>) {
    let labels = labels(spec);
    // A reference means the label, where that is also a square's number.
    let in_text = |name: &str| rename(Address::parse(name).filter(|_| !labels.contains(name))?);
    let visit = |keys: &mut Keys, target: &str, markdown: &str| {
        keys.get_mut(target).into_iter().for_each(|value| rename_squares(value, rename));
        keys.get_mut(markdown).into_iter().for_each(|text| rename_references(text, &in_text));
    };
    visit(spec, "", "intro");
    for (list, target, markdown) in
        [("square", "go", "rule"), ("opening", "to", "rule"), ("rule", "", "text"), ("landmark", "near", "")]
    {
        entries_mut(spec, list).for_each(|entry| visit(entry, target, markdown));
    }
    entries_mut(spec, "deck").flat_map(|deck| entries_mut(deck, "card")).for_each(|card| visit(card, "go", "rule"));
    spec.get_mut("center").and_then(Json::as_object_mut).into_iter().for_each(|center| visit(center, "", "text"));
    let outcomes = spec.get_mut("quiz").and_then(Json::as_object_mut).into_iter().flat_map(Keys::values_mut);
    outcomes.filter_map(Json::as_object_mut).for_each(|outcome| visit(outcome, "go", ""));
}

fn labels(spec: &Keys) -> BTreeSet<String> {
    let labels = items(spec.get("square").unwrap_or(&Json::Null)).iter().flat_map(|entry| items(&entry["label"]));
    let in_all_languages = |label: &Json| match label {
        Json::Object(texts) => texts.values().map(as_typed).collect(),
        label => vec![as_typed(label)],
    };
    labels.flat_map(in_all_languages).collect()
}

/// Renames the squares in a value such as 12 or `[22, "10a"]`.
pub fn rename_squares(value: &mut Json, rename: &dyn Fn(Address) -> Option<Address>) {
    let old = words(value);
    let renamed = |item: &Json| address(item).and_then(|old| rename(old).filter(|new| *new != old)).map(written);
    let new: Vec<_> = old.iter().map(|item| renamed(item).unwrap_or_else(|| item.clone())).collect();
    if new != old {
        *value = list_or_lone(new);
    }
}

/// Renames references such as `[[31]]` in a text, in each of its languages.
pub fn rename_references(text: &mut Json, rename: &dyn Fn(&str) -> Option<Address>) {
    match text {
        Json::Object(texts) => texts.values_mut().for_each(|text| rename_references(text, rename)),
        Json::String(text) => {
            let old = text.clone();
            for reference in references::find(&old).iter().rev() {
                let Some(square) = rename(reference.target) else { continue };
                let renamed = old[reference.range.clone()].replacen(reference.target, &square.to_string(), 1);
                text.replace_range(reference.range.clone(), &renamed);
            }
        }
        _ => {}
    }
}

/// Renews the plain numbers in the user's words, as in "Go back to 12", where the prose check now finds fault with them.
pub fn renumber_prose(draft: &mut Draft<'_>, before: &[Diagnostic], moves: &Moves) -> Result<(), Refusal> {
    let is_about_prose = |found: &Diagnostic| matches!(found.kind, Code::UnknownSquare | Code::TextMismatch);
    let mut now = draft.findings();
    let is_new = |found: &&Diagnostic| !before.iter().any(|old| old.message() == found.message());
    let in_spec = |found: &&Diagnostic| found.span.source.text == split_mark(&draft.text).1;
    let mut places = BTreeMap::new();
    for found in now.iter().filter(|found| is_about_prose(found)).filter(is_new).filter(in_spec) {
        let mut start = split_mark(&draft.text).0.len() + found.span.range.start;
        for part in found.span.text().split_inclusive(|sign: char| !sign.is_alphanumeric()) {
            let word = part.trim_end_matches(|sign: char| !sign.is_alphanumeric());
            if let Some(to) = Address::parse(word).and_then(|square| moves.get(&square)) {
                places.insert(start, (word.len(), to.to_string()));
            }
            start += part.len();
        }
    }
    for (start, (length, name)) in places.into_iter().rev() {
        let mut trial = draft.clone();
        trial.text.replace_range(start..start + length, &name);
        let findings = trial.findings();
        if findings.len() < now.len() && !findings.iter().any(|found| found.kind == Code::Syntax) {
            (draft.text, now) = (trial.text, findings);
        }
    }
    draft.spec = super::OUTLINE.read(&draft.text)?;
    Ok(())
}
