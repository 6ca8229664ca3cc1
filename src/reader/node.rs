//! TOML as a tree in which every key and value knows its place.

use std::sync::Arc;

use toml::de::{DeTable, DeValue};

use crate::diagnostic::{Findings, KeyPath, Source, Spanned};

pub type Node = Spanned<Value>;
pub type Entries = Vec<(Spanned<String>, Node)>;

#[derive(Clone, Debug)]
pub enum Value {
    String(String),
    Integer(i64),
    Float(f64),
    Boolean(bool),
    Date,
    List(Vec<Node>),
    Table(Entries),
}

impl Value {
    /// Names the value in a message.
    pub fn described(&self) -> String {
        match self {
            Self::String(text) if text.chars().count() <= 40 => format!("the text \"{text}\""),
            Self::String(_) => "a text".to_owned(),
            Self::Integer(number) => format!("the number {number}"),
            Self::Float(number) => format!("the number {number}"),
            Self::Boolean(truth) => format!("`{truth}`"),
            Self::Date => "a date".to_owned(),
            Self::List(_) => "a list".to_owned(),
            Self::Table(_) => "a table".to_owned(),
        }
    }
}

/// Parses a file into its top-level table. Returns `None` after reporting each line that is not TOML.
pub fn parse(source: &Arc<Source>, findings: &mut Findings) -> Option<Node> {
    let (table, errors) = DeTable::parse_recoverable(&source.text);
    if !errors.is_empty() {
        super::syntax::report(source, findings);
        return None;
    }
    Some(Spanned::new(convert_table(table.get_ref(), source, &KeyPath::top()), &source.span(0..0)))
}

fn convert_table(table: &DeTable<'_>, source: &Arc<Source>, path: &KeyPath) -> Value {
    let mut entries = Vec::new();
    for (key, value) in table {
        let path = path.key(&super::normalized(key.get_ref()));
        let name = Spanned::new(key.get_ref().to_string(), &source.span(key.span()).at_key(path.clone()));
        entries.push((name, convert(value, source, path)));
    }
    Value::Table(entries)
}

fn convert(node: &toml::Spanned<DeValue<'_>>, source: &Arc<Source>, path: KeyPath) -> Node {
    let value = match node.get_ref() {
        DeValue::String(text) if text.contains('\r') => Value::String(text.replace("\r\n", "\n")),
        DeValue::String(text) => Value::String(text.as_ref().to_owned()),
        DeValue::Integer(number) => {
            let beyond_range = if number.as_str().starts_with('-') { i64::MIN } else { i64::MAX };
            Value::Integer(i64::from_str_radix(number.as_str(), number.radix()).unwrap_or(beyond_range))
        }
        DeValue::Float(number) => Value::Float(number.as_str().parse().unwrap_or(f64::NAN)),
        DeValue::Boolean(truth) => Value::Boolean(*truth),
        DeValue::Datetime(_) => Value::Date,
        DeValue::Array(items) => Value::List(
            items.iter().enumerate().map(|(index, item)| convert(item, source, path.index(index))).collect(),
        ),
        DeValue::Table(table) => convert_table(table, source, &path),
    };
    Spanned::new(value, &source.span(node.span()).at_key(path))
}
