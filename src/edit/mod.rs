//! Changes the text of a spec, and keeps its comments, its order and its line ends.
//!
//! A place is named as findings name it, such as `square[2].go`. Keys match in any spelling that the reader accepts.
//! [`apply`] makes single edits. For larger ones, an [`Outline`] reads a text as data and writes that back.

mod data;
mod lines;
mod merge;
pub mod path;
#[cfg(test)]
mod tests;
mod values;
mod write;

use serde_json::Value as Json;
use toml_edit::{Array, ArrayOfTables, Document, DocumentMut, InlineTable, Item, Table};

pub use self::data::{Keys, Outline, is_written};
#[cfg(test)]
pub use self::lines::comments;
pub use self::lines::{split_mark, without_comments};
use self::path::Step;
use crate::error::Error;

/// One change to a spec.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Gives a key, or an item of a list, this value. Tables that lead to it are added if they are missing.
    Set { path: String, value: Json },
    /// Removes a key, an item of a list, or a whole entry. It is no error if there is none.
    Remove { path: String },
    /// Adds an entry after the last one of its kind, or an item to the end of a list.
    Append { path: String, value: Json },
}

impl Edit {
    pub fn set(path: impl Into<String>, value: impl Into<Json>) -> Self {
        Self::Set { path: path.into(), value: value.into() }
    }

    pub fn path(&self) -> &str {
        let (Self::Set { path, .. } | Self::Remove { path } | Self::Append { path, .. }) = self;
        path
    }
}

/// Makes the edits in order, and gives the new text. Each path is read as the edits before it have left the spec.
pub fn apply(text: &str, edits: &[Edit]) -> Result<String, Error> {
    let (mark, text) = split_mark(text);
    let mut text = text.to_owned();
    for edit in edits {
        text = apply_one(&text, edit).map_err(|why| Error::new(format!("cannot change `{}`: {why}", edit.path())))?;
    }
    Ok(format!("{mark}{text}"))
}

fn apply_one(text: &str, edit: &Edit) -> Result<String, String> {
    let steps = path::parse(edit.path())?;
    let parsed = Document::parse(text).map_err(|error| format!("the file is not valid TOML: {}", error.message()))?;
    if let Edit::Remove { .. } = edit {
        match path::find(parsed.as_item(), &steps) {
            None => return Ok(text.to_owned()),
            // The comments above a line may be about more than that line, so only the line itself is cut.
            Some(found) if found.has_own_lines => return Ok(lines::without(text, found.item)),
            Some(_) => {}
        }
    }
    let mut document: DocumentMut = parsed.into_mut();
    let before = document.to_string();
    let (top, last) = (document.as_item_mut(), steps.len() - 1);
    match edit {
        Edit::Set { value, .. } => set(path::make(top, &steps)?, value, matches!(steps[..], [Step::Key(_)]))?,
        Edit::Append { value, .. } => {
            let may_have_heading = path::holds_headings(top, &steps[..last]);
            append(path::make(top, &steps)?, value, may_have_heading)?;
        }
        Edit::Remove { .. } => remove_inline(path::make(top, &steps[..last])?, &steps[last]),
    }
    let after = document.to_string();
    Ok(if after == before { text.to_owned() } else { lines::with_ends_of(text, &after) })
}

/// Replaces a value, and keeps the comment beside it. Of a table, only the keys that differ are touched.
fn set(item: &mut Item, value: &Json, may_have_heading: bool) -> Result<(), String> {
    match (&mut *item, value) {
        (Item::Value(old), _) => {
            if values::to_json(old) != *value {
                let decor = old.decor().clone();
                *old = values::from_json(value)?;
                *old.decor_mut() = decor;
            }
        }
        (Item::Table(table), Json::Object(entries)) => {
            table.retain(|key, _| entries.keys().any(|kept| path::is_same_key(key, kept)));
            for (key, value) in entries {
                set(path::make(item, &[Step::Key(key.clone())])?, value, false)?;
            }
        }
        (Item::ArrayOfTables(entries), Json::Array(wanted)) => {
            while entries.len() > wanted.len() {
                entries.remove(wanted.len());
            }
            for (index, value) in wanted.iter().enumerate() {
                match item.get_mut(index) {
                    Some(entry) => set(entry, value, false)?,
                    None => append(item, value, true)?,
                }
            }
        }
        (Item::None, Json::Object(_)) if may_have_heading => *item = Item::Table(values::table(value)?),
        (Item::None, _) => *item = Item::Value(values::from_json(value)?),
        _ => return Err("it is written under a heading of its own, so change its keys one by one".to_owned()),
    }
    Ok(())
}

fn append(list: &mut Item, value: &Json, may_have_heading: bool) -> Result<(), String> {
    // The reader takes a lone value or table as a list of one.
    *list = match std::mem::take(list) {
        Item::None if value.is_object() && may_have_heading => Item::ArrayOfTables(ArrayOfTables::new()),
        Item::None => Item::Value(Array::new().into()),
        Item::Table(lone) if lone.is_dotted() => Item::Value(Array::from_iter([lone.into_inline_table()]).into()),
        Item::Table(lone) => Item::ArrayOfTables(ArrayOfTables::from_iter([lone])),
        Item::Value(lone) if !lone.is_array() => Item::Value(values::in_list(lone)),
        list => list,
    };
    if let Some(entries) = list.as_array_of_tables_mut() {
        entries.push(values::table(value)?);
    } else if let Some(items) = list.as_array_mut() {
        values::push(items, values::from_json(value)?);
    }
    Ok(())
}

/// Removes what shares its line with others: an item of a list, or a key between braces.
fn remove_inline(holder: &mut Item, step: &Step) {
    match step {
        Step::Key(key) => {
            let Some(table) = holder.as_inline_table_mut() else { return };
            table.retain(|typed, _| !path::is_same_key(typed, key));
            if table.get_values().iter().all(|(_, value)| !values::has_comment(value)) {
                InlineTable::fmt(table);
            }
        }
        Step::Index(index) => match holder.as_array_mut() {
            Some(items) => values::remove(items, *index),
            None => *holder = Item::None,
        },
    }
}

/// Makes a table that is missing on the way to a key. Only those at the top of the file get a heading.
fn new_table(is_at_top: bool) -> Item {
    if is_at_top { Item::Table(Table::new()) } else { Item::Value(InlineTable::new().into()) }
}
