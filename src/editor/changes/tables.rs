//! The rows of a table as keys, and the change `take_rows`, which writes them into the spec.

use serde_json::Value as Json;

use super::decks;
use super::draft::{Draft, choice, items};
use super::rows::cell_value;
use super::squares::entry::{Entry, Run};
use super::squares::{Squares, Wanted, shown};
use crate::diagnostic::{Severity, Span};
use crate::edit::Keys;
use crate::editor::{Reason, Refusal};
use crate::picture::PictureRef;
use crate::play::Rules;
use crate::reader::{Field, List, Translations};
use crate::spec::Spec;
use crate::spec::cards::CardSpec;
use crate::spec::race::SquareSpec;

fn worded(texts: &Translations) -> Json {
    match &texts.0[..] {
        [(None, text)] => text.as_str().into(),
        texts => texts.iter().map(|(tag, text)| (tag.clone().unwrap_or_default(), text.as_str())).collect(),
    }
}

fn first<T>(list: &Field<List<T>>) -> Option<&T> {
    list.items().first().map(|item| &item.value)
}

/// Collects the keys of one row: its words, its picture, and the cells that say what it does.
fn row(words: &[(&str, Option<&Translations>)], picture: Option<&PictureRef>, cells: &[(&str, Option<&Span>)]) -> Keys {
    let words = words.iter().map(|(key, texts)| (*key, texts.map(worded)));
    let cells = cells.iter().map(|(key, cell)| (*key, cell.and_then(|cell| cell_value(key, cell.text()))));
    let all = words.chain([("picture", picture.map(|picture| picture.from.as_str().into()))]).chain(cells);
    all.filter_map(|(key, value)| Some((key.to_owned(), value?))).collect()
}

/// A number is taken by its value, since its cell may show it in any format.
fn with_numbers(mut keys: Keys, numbers: &[(&str, &Field<i64>)]) -> Keys {
    keys.extend(numbers.iter().filter_map(|(key, field)| Some(((*key).to_owned(), (*field.value()?).into()))));
    keys
}

fn square_keys(entry: &SquareSpec) -> Keys {
    let words = [
        ("name", entry.name.value()),
        ("label", first(&entry.label)),
        ("text", first(&entry.text)),
        ("answer", first(&entry.answer)),
        ("caption", entry.caption.value()),
        ("saying", entry.saying.value()),
        ("rule", entry.rule.value()),
    ];
    let cells = [
        ("color", entry.color.span()),
        ("go", entry.go.span()),
        ("repeat", entry.repeat.span()),
        ("wait", entry.wait.span()),
        ("throw_again", entry.throw_again.span()),
        ("card", entry.card.span()),
        ("until", entry.until.span()),
        ("freed", entry.freed.span()),
        ("stop", entry.stop.span()),
        ("draw", entry.draw.span()),
        ("allow", entry.allow.span()),
    ];
    let numbers = [("move", &entry.r#move), ("miss", &entry.miss), ("gain", &entry.gain), ("pay", &entry.pay)];
    with_numbers(row(&words, first(&entry.picture), &cells), &numbers)
}

fn card_keys(card: &CardSpec) -> Keys {
    let words = [("text", card.text.value()), ("answer", card.answer.value()), ("rule", card.rule.value())];
    let cells = [
        ("go", card.go.span()),
        ("next", card.next.span()),
        ("throw_again", card.throw_again.span()),
        ("allow", card.allow.span()),
    ];
    let numbers = [
        ("count", &card.count),
        ("move", &card.r#move),
        ("miss", &card.miss),
        ("gain", &card.gain),
        ("pay", &card.pay),
    ];
    with_numbers(row(&words, card.picture.value(), &cells), &numbers)
}

/// Gives the rows of the track's table as entries, each with its `at`.
fn entries(spec: &Spec) -> Vec<Entry> {
    let entry = |row: &SquareSpec| {
        let runs = row.at.items().iter().map(|run| run.squares_within(0, Rules::MOST_SQUARES).collect());
        let mut entry = Entry::new(square_keys(row));
        entry.set_runs(runs.filter_map(Run::of).collect());
        entry
    };
    let rows = spec.square.items().iter().filter(|entry| entry.span.is_in_table());
    rows.map(|row| entry(row)).filter(Entry::says_something).collect()
}

fn length(spec: &Spec) -> Option<i64> {
    spec.track.value()?.squares.value().copied()
}

/// Gives what the track's table puts on each square, and the length of the track, which the table may decide.
pub fn rows_on_track(draft: &Draft<'_>) -> (Wanted, Option<i64>) {
    let has_table = !draft.get("track", "table").is_null();
    let Some((spec, _)) = has_table.then(|| draft.read()).flatten() else { return (Wanted::new(), None) };
    let shown = shown::of(&entries(&spec));
    (shown.iter().map(|(square, shown)| (*square, shown.keys())).collect(), length(&spec))
}

pub fn take_rows(draft: &mut Draft<'_>, path: &str) -> Result<(), Refusal> {
    let path = path.strip_suffix(".table").unwrap_or(path);
    let table = if path == "track" {
        draft.get("track", "table")
    } else {
        decks::at(draft, path)?.get("table").unwrap_or(&Json::Null)
    };
    if table.is_null() {
        return Ok(());
    }
    let (spec, findings) = draft.read().ok_or_else(|| Refusal::new(Reason::HasErrors, "the spec cannot be read"))?;
    // A row with a fault would be lost.
    let is_of_table = |span: &Span| {
        span.is_in_table() || span.key.to_string().split('.').any(|key| matches!(key, "table" | "fill" | "squares"))
    };
    if let Some(fault) = findings.iter().find(|found| found.severity() == Severity::Error && is_of_table(&found.span)) {
        return Err(Refusal::new(Reason::HasErrors, fault.to_string()));
    }
    if path != "track" {
        let read = spec.deck.items().get(decks::index(path)?).filter(|deck| deck.is_whole());
        let read = read.ok_or_else(|| Refusal::new(Reason::HasErrors, "the deck has a fault"))?;
        let rows = read.card.items().iter().filter(|card| card.span.is_in_table()).map(|card| card_keys(card).into());
        let deck = decks::at(draft, path)?;
        let cards = items(deck.get("card").unwrap_or(&Json::Null)).iter().cloned().chain(rows).collect();
        deck.insert("card".to_owned(), cards);
        deck.shift_remove("table");
        return Ok(());
    }
    let mut squares = Squares::of(draft)?;
    squares.entries.extend(entries(&spec));
    squares.store(draft);
    draft.set("track", "squares", squares.last);
    draft.remove("track", "table");
    draft.remove("track", "fill");
    if choice(draft.get("track", "layout")) != "winding" {
        draft.remove("track", "seed");
    }
    Ok(())
}
