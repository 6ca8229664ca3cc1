//! The messages `edit`, `rows` and `merge`. Each change is made to the spec as data, which is then written back.

mod decks;
mod draft;
mod follow;
mod layout;
mod paths;
mod resize;
mod rows;
mod square;
mod squares;
mod swap;
mod tables;

use serde::Deserialize;
use serde_json::{Value as Json, json};

pub use self::draft::{Draft, OUTLINE};
pub use self::paths::keep_one_language;
pub use self::tables::take_rows;
use super::unpack::check_size;
use super::{Job, Reason, Refusal, Reply};
use crate::diagnostic::Code;
use crate::edit::Keys;
use crate::files::SizeLimit;
use crate::spec::rows::pasted;

/// The whole text is written and read again for each change of an edit.
const MOST_CHANGES: usize = 1000;
/// The work of comparing two texts can grow with the square of their lines.
const MOST_LINES_MERGED: usize = 20_000;

#[derive(Deserialize)]
pub struct AskEdit {
    text: String,
    changes: Vec<Change>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "one of the changes is of no known kind")]
enum Change {
    Set { set: String, value: Json },
    Append { append: String, value: Json },
    Remove { remove: String },
    Square { square: String, keys: Keys },
    Swap { swap: [String; 2] },
    Resize { resize: i64 },
    Rows(rows::Rows),
    TakeRows { take_rows: String },
    Deck { deck: usize, name: Option<String> },
    Layout { layout: String },
}

pub fn edit(job: &Job<'_>, ask: AskEdit) -> Result<Reply, Refusal> {
    if ask.changes.len() > MOST_CHANGES {
        return Err(Refusal::new(Reason::Limit, format!("one edit has at most {MOST_CHANGES} changes")));
    }
    let mut draft = Draft::new(job, ask.text)?;
    for change in ask.changes {
        match change {
            Change::Set { set, value } => paths::set(&mut draft, &set, value),
            Change::Append { append, value } => paths::append(&mut draft, &append, value),
            Change::Remove { remove } => paths::remove(&mut draft, &remove),
            Change::Square { square, keys } => square::change(&mut draft, &square, keys),
            Change::Swap { swap: [first, second] } => swap::swap(&mut draft, &first, &second),
            Change::Resize { resize } => resize::resize(&mut draft, resize),
            Change::Rows(rows) => rows.add(&mut draft),
            Change::TakeRows { take_rows } => tables::take_rows(&mut draft, &take_rows),
            Change::Deck { deck, name } => decks::rename(&mut draft, deck, name),
            Change::Layout { layout } => layout::set(&mut draft, &layout),
        }?;
        draft.save()?;
    }
    Ok(Reply::new(json!({ "text": draft.text })))
}

#[derive(Deserialize)]
pub struct AskRows {
    pasted: String,
}

pub fn rows(_: &Job<'_>, ask: AskRows) -> Result<Reply, Refusal> {
    if ask.pasted.len() as u64 > SizeLimit::TABLE.bytes {
        return Err(Refusal::new(Reason::Limit, format!("a table has at most {} MiB", SizeLimit::TABLE.bytes >> 20)));
    }
    let rows = pasted::read(&ask.pasted).map_err(|fault| {
        Refusal::new(if fault.code == Code::Limit { Reason::Limit } else { Reason::BadFile }, fault.message)
    })?;
    Ok(Reply::new(json!(rows)))
}

#[derive(Deserialize)]
pub struct AskMerge {
    base: String,
    ours: String,
    theirs: String,
}

pub fn merge(_: &Job<'_>, ask: AskMerge) -> Result<Reply, Refusal> {
    for text in [&ask.base, &ask.ours, &ask.theirs] {
        check_size(text.as_bytes())?;
        if text.lines().count() > MOST_LINES_MERGED {
            return Err(Refusal::new(Reason::Limit, format!("texts are joined only up to {MOST_LINES_MERGED} lines")));
        }
    }
    Ok(Reply::new(json!({ "text": OUTLINE.merge(&ask.base, &ask.ours, &ask.theirs) })))
}
