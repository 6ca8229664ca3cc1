//! Values that hold several others.

use std::collections::BTreeSet;

use serde_json::{Value as Json, json};

use super::table::{entries, given_twice};
use super::{Node, Read, Reader, Value, normalized, schema, whole_number};
use crate::diagnostic::Spanned;

/// A list, or one value that stands without brackets.
#[derive(Clone, Debug)]
pub struct List<T> {
    pub items: Vec<Spanned<T>>,
}

impl<T: Read> Read for List<T> {
    fn read(node: &Node, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        let nodes = match &node.value {
            Value::List(nodes) => nodes.as_slice(),
            _ => std::slice::from_ref(node),
        };
        // Every item is read, so that all faults are found in one run.
        let items: Vec<_> =
            nodes.iter().map(|node| Some(Spanned::new(T::read(node, key, reader)?, &node.span))).collect();
        Some(Self { items: items.into_iter().collect::<Option<_>>()? })
    }

    fn schema() -> Json {
        schema::list_or(json!({ "items": T::schema() }), T::schema())
    }
}

/// A table whose keys the user chooses.
#[derive(Clone, Debug)]
pub struct Named<T>(pub Vec<(Spanned<String>, Spanned<T>)>);

impl<T: Read> Read for Named<T> {
    fn read(node: &Node, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        let entries = entries(node, key, reader)?.iter();
        let mut seen = BTreeSet::new();
        let read = |(name, node): &(Spanned<String>, Node)| {
            if !seen.insert(normalized(name)) {
                given_twice(name, reader);
            }
            Some((name.clone(), Spanned::new(T::read(node, name, reader)?, &node.span)))
        };
        Some(Self(entries.filter_map(read).collect()))
    }

    fn schema() -> Json {
        json!({ "type": "object", "additionalProperties": T::schema() })
    }
}

/// Turns "5, 9" into a list. A spreadsheet gives a list that way, in one cell.
fn split_at_commas(node: &Node) -> Node {
    // Where the comma is the decimal mark, a spreadsheet writes six as "6,0".
    let is_one_number = node.span.is_in_table() && whole_number(&node.value).is_some();
    let (Value::String(text), false) = (&node.value, is_one_number) else { return node.clone() };
    let mut start = 0;
    let mut items = Vec::new();
    for part in text.split([',', ';']) {
        let offset = start + part.len() - part.trim_start().len();
        if !part.trim().is_empty() {
            items.push(Spanned::new(
                Value::String(part.trim().to_owned()),
                &node.span.within_string(offset..offset + part.trim().len()),
            ));
        }
        start += part.len() + 1;
    }
    if items.len() < 2 { node.clone() } else { Spanned::new(Value::List(items), &node.span) }
}

/// A list of numbers or words, which may also be typed as one string with commas.
#[derive(Clone, Debug)]
pub struct Words<T>(pub List<T>);

impl<T: Read> Read for Words<T> {
    fn read(node: &Node, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        List::read(&split_at_commas(node), key, reader).map(Self)
    }

    fn schema() -> Json {
        let mut schema = List::<T>::schema();
        // A string with commas is left for `read` to judge.
        schema["else"] = json!({ "if": { "type": "string", "pattern": "[,;]" }, "else": schema["else"] });
        schema
    }
}

impl<T> super::Field<Words<T>> {
    pub fn items(&self) -> &[Spanned<T>] {
        self.value().map_or(&[], |words| &words.0.items)
    }
}
