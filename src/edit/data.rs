//! A spec as plain data, which can be changed freely and then written back into its text.

use serde_json::{Map, Value as Json};
use toml_edit::{Document, Item, TableLike, Value};

use super::{lines, values};
use crate::error::Error;
use crate::reader::normalized;

pub type Keys = Map<String, Json>;

/// Under this key, an entry has its place in the text's list. An entry without it is a new one.
const ORIGIN: &str = "\0";

/// What must be known of a kind of file to write it as a person would.
#[derive(Clone, Copy)]
pub struct Outline {
    /// Says whether a table's key holds `[[entries]]`. A table is named by its own key, and the top one by `""`.
    pub holds_entries: fn(&str, &str) -> bool,
    /// Gives a table's keys in their usual order. It gives none for a table that has no heading of its own.
    pub keys_of: fn(&str) -> Vec<&'static str>,
}

pub(super) fn parse(text: &str) -> Result<Document<&str>, Error> {
    Document::parse(text).map_err(|error| Error::new(format!("the file is not valid TOML: {}", error.message())))
}

impl Outline {
    /// Reads a text. Keys get their usual spelling, and a lone entry becomes a list of one.
    pub fn read(self, text: &str) -> Result<Keys, Error> {
        let text = lines::split_mark(text).1;
        Ok(self.table(parse(text)?.as_table(), "", text))
    }

    pub(super) fn table(self, table: &dyn TableLike, name: &str, text: &str) -> Keys {
        let mut keys = Keys::new();
        for (typed, item) in table.iter() {
            let key = normalized(typed);
            let mut value = self.item(item, &key, text);
            if (self.holds_entries)(name, &key) {
                value = if value.is_object() { vec![value].into() } else { value };
                for (index, entry) in value.as_array_mut().into_iter().flatten().enumerate() {
                    set_origin(entry, Some(index));
                }
            }
            keys.entry(key).or_insert(value);
        }
        keys
    }

    fn item(self, item: &Item, name: &str, text: &str) -> Json {
        match item {
            Item::None => Json::Null,
            Item::Value(value) => self.value(value, name, text),
            Item::Table(table) => self.table(table, name, text).into(),
            Item::ArrayOfTables(entries) => entries.iter().map(|entry| self.table(entry, name, text)).collect(),
        }
    }

    fn value(self, value: &Value, name: &str, text: &str) -> Json {
        match value {
            Value::Array(items) => items.iter().map(|item| self.value(item, name, text)).collect(),
            Value::InlineTable(table) => self.table(table, name, text).into(),
            // A number that stands for a text is printed as it was typed, so 1.50 must not become 1.5.
            Value::Float(_) | Value::Integer(_) => {
                let (number, typed) = (values::to_json(value), &text[value.span().unwrap_or_default()]);
                let shown = number.to_string();
                if typed == shown || typed.parse::<f64>().is_err() { number } else { typed.into() }
            }
            _ => values::to_json(value),
        }
    }
}

pub(super) fn origin(entry: &Json) -> Option<usize> {
    Some(entry.get(ORIGIN)?.as_u64()? as usize)
}

pub(super) fn set_origin(entry: &mut Json, origin: Option<usize>) {
    let Some(keys) = entry.as_object_mut() else { return };
    match origin {
        Some(index) => keys.insert(ORIGIN.to_owned(), index.into()),
        None => keys.shift_remove(ORIGIN),
    };
}

/// Says whether a key is one that stands in the text.
pub fn is_written(key: &str) -> bool {
    key != ORIGIN
}

/// Copies a value without what ties its entries to a text.
pub(super) fn bare(value: &Json) -> Json {
    match value {
        Json::Array(items) => items.iter().map(bare).collect(),
        Json::Object(keys) => {
            keys.iter().filter(|(key, _)| is_written(key)).map(|(key, value)| (key, bare(value))).collect()
        }
        other => other.clone(),
    }
}
