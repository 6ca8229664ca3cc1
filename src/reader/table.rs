//! Tables with fixed keys, and keys that take one of a few words.

use serde_json::Value as Json;

use super::node::Entries;
use super::{Field, Node, Read, Reader, Value, mistyped};
use crate::diagnostic::{Code, Diagnostic, Spanned, nearest, suggest};

/// Writes a key or a choice in the one form that is compared: lower case, `_` between words, and American spelling.
pub fn normalized(word: &str) -> String {
    // Nearly every word is in that form already, or is a colour such as `#2b2118`.
    let is_plain = word.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'));
    if is_plain && !word.as_bytes().windows(6).any(|part| matches!(part, b"colour" | b"centre")) {
        return word.to_owned();
    }
    if word.strip_prefix('#').is_some_and(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit())) {
        return word.to_ascii_lowercase();
    }
    let word = word
        .to_lowercase()
        .split(|c: char| c.is_whitespace() || c == '-')
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join("_");
    word.replace("colour", "color").replace("centre", "center")
}

/// Does what [`normalized`] does, and runs the words together.
pub fn squeezed(word: &str) -> String {
    normalized(word).replace('_', "")
}

pub fn entries<'a>(node: &'a Node, key: &str, reader: &mut Reader<'_>) -> Option<&'a Entries> {
    match &node.value {
        Value::Table(entries) => Some(entries),
        _ => {
            let heading = if node.span.key.is_top() { format!("[{key}]") } else { node.span.key.heading() };
            let help = format!("begin it with a line {heading}, and put its keys on the lines below");
            mistyped(node, key, "a table", help, reader)
        }
    }
}

pub(super) fn given_twice(key: &Spanned<String>, reader: &mut Reader<'_>) {
    let message = format!("`{}` is given twice", normalized(key));
    reader.findings.add(Code::InvalidValue, &key.span, message, "keep one of the two spellings");
}

pub fn read_field<T: Read>(field: &mut Field<T>, key: &Spanned<String>, node: &Node, reader: &mut Reader<'_>) {
    if !field.is_absent() {
        given_twice(key, reader);
    }
    *field = T::read(node, key, reader).map_or(Field::Faulty, |value| Field::Given(Spanned::new(value, &node.span)));
}

/// Reports a key that means nothing here, and returns the one that it is a misspelling of.
pub fn unknown_key(
    key: &Spanned<String>,
    table: &str,
    known: &[&'static str],
    reader: &mut Reader<'_>,
) -> Option<&'static str> {
    let typed = normalized(key);
    let near = nearest(&typed, known).copied();
    let (help, meant) = match (reader.advise)(&normalized(table), &typed) {
        Some(advice) if advice.is_sure || near.is_none() => (advice.help, advice.meant),
        _ => (suggest(&typed, known), near),
    };
    let place = if table.is_empty() { "at the top of this file".to_owned() } else { format!("in `{table}`") };
    reader.findings.push(Diagnostic::new(
        Code::UnknownKey,
        &key.span,
        format!("there is no key `{}` {place}", key.value),
        help,
    ));
    meant
}

pub fn read_choice<T: Copy>(node: &Node, key: &str, choices: &[(&str, T)], reader: &mut Reader<'_>) -> Option<T> {
    let names: Vec<_> = choices.iter().map(|(name, _)| *name).collect();
    let Value::String(typed) = &node.value else {
        return mistyped(node, key, "a word in quotes", suggest("", &names), reader);
    };
    let exact = choices.iter().find(|(name, _)| name == typed);
    let chosen = exact.or_else(|| choices.iter().find(|(name, _)| squeezed(name) == squeezed(typed)));
    if chosen.is_none() {
        reader.findings.add(
            Code::InvalidValue,
            &node.span,
            format!("`{key}` cannot be \"{typed}\""),
            suggest(typed, &names),
        );
    }
    chosen.map(|(_, value)| *value)
}

pub fn described(mut schema: Json, doc: &str) -> Json {
    schema["description"] = doc.trim().into();
    schema
}

/// Declares a table: its struct, how it is read, and its schema, with the doc comments as descriptions.
/// A field whose key is a Rust keyword is written with `r#`.
macro_rules! table {
    ($(#[doc = $doc:literal])* $name:ident { $($(#[doc = $field_doc:literal])* $field:ident: $type:ty,)* }) => {
        $(#[doc = $doc])*
        #[derive(Clone, Debug, Default)]
        pub struct $name {
            $($(#[doc = $field_doc])* pub $field: $crate::reader::Field<$type>,)*
        }

        impl $name {
            pub fn keys() -> Vec<&'static str> {
                vec![$(stringify!($field).trim_start_matches("r#")),*]
            }
        }

        impl $crate::reader::Read for $name {
            fn read(node: &$crate::reader::Node, key: &str, reader: &mut $crate::reader::Reader<'_>) -> Option<Self> {
                use $crate::reader::{Field, table as helpers};
                let mut table = Self::default();
                let mut misspelt = Vec::new();
                for (name, node) in helpers::entries(node, key, reader)? {
                    match helpers::normalized(name).as_str() {
                        $(typed if typed == stringify!($field).trim_start_matches("r#") => {
                            helpers::read_field(&mut table.$field, name, node, reader)
                        })*
                        _ => misspelt.extend(helpers::unknown_key(name, key, &Self::keys(), reader)),
                    }
                }
                $(if table.$field.is_absent() && misspelt.contains(&stringify!($field).trim_start_matches("r#")) {
                    table.$field = Field::Faulty;
                })*
                Some(table)
            }

            fn schema() -> serde_json::Value {
                let schemas = [$($crate::reader::table::described(<$type>::schema(), concat!($($field_doc),*))),*];
                let properties: serde_json::Map<_, _> = Self::keys().into_iter().map(String::from).zip(schemas).collect();
                serde_json::json!({ "type": "object", "properties": properties, "additionalProperties": false })
            }
        }
    };
}

/// Makes an enum readable from the words given. In `"a" | "b" => X`, both words mean `X`, and the first is its usual name.
macro_rules! choices {
    ($name:ty { $($word:literal $(| $alias:literal)* => $variant:ident,)* }) => {
        impl $crate::reader::Read for $name {
            fn read(node: &$crate::reader::Node, key: &str, reader: &mut $crate::reader::Reader<'_>) -> Option<Self> {
                $crate::reader::table::read_choice(node, key, &[$(($word, Self::$variant), $(($alias, Self::$variant),)*)*], reader)
            }

            fn schema() -> serde_json::Value {
                serde_json::json!({ "type": "string", "enum": [$($word, $($alias,)*)*] })
            }
        }
    };
}

pub(crate) use {choices, table};
