//! Typed reading of a tree. Each type says how it is read and what its JSON Schema is, so the two agree.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::RangeInclusive;

use serde_json::{Value as Json, json};

use super::node::{Entries, Node, Value};
use crate::diagnostic::{Code, Diagnostic, Findings, Span, Spanned, nearest, suggest};

pub trait Read: Sized {
    /// `None` means that a finding was added. `key` is for its message.
    fn read(node: &Node, key: &str, findings: &mut Findings) -> Option<Self>;
    fn schema() -> Json;
}

/// The value of a key. A faulty one is told from an absent one, so that it is reported only once.
#[derive(Clone, Debug, Default)]
pub enum Field<T> {
    #[default]
    Absent,
    Faulty,
    Given(Spanned<T>),
}

impl<T> Field<T> {
    pub fn get(&self) -> Option<&Spanned<T>> {
        if let Self::Given(given) = self { Some(given) } else { None }
    }

    pub fn value(&self) -> Option<&T> {
        self.get().map(|given| &given.value)
    }

    /// A flag's value, read as the key's would be, or else the key's.
    pub fn or_flag(&self, name: &str, given: Option<&String>, findings: &mut Findings) -> Option<Spanned<T>>
    where
        T: Read + Clone,
    {
        let Some(given) = given else { return self.get().cloned() };
        let typed = Spanned::flag(name, given);
        Some(Spanned::new(
            T::read(&Spanned::new(Value::String(typed.value), &typed.span), name, findings)?,
            &typed.span,
        ))
    }

    pub fn span(&self) -> Option<&Span> {
        self.get().map(|given| &given.span)
    }

    /// Its value, unless that is out of range and so reported.
    pub fn within(&self, range: RangeInclusive<T>, findings: &mut Findings) -> Option<T>
    where
        T: Copy + PartialOrd + Display,
    {
        let given = self.get()?;
        if !range.contains(&given.value) {
            let help = format!("write a number from {} to {}", range.start(), range.end());
            findings.add(Code::InvalidValue, &given.span, format!("{} is out of range", given.value), help);
            return None;
        }
        Some(given.value)
    }

    pub fn or(&self, default: T) -> T
    where
        T: Clone,
    {
        self.value().cloned().unwrap_or(default)
    }

    pub fn is_absent(&self) -> bool {
        matches!(self, Self::Absent)
    }

    pub fn is_faulty(&self) -> bool {
        matches!(self, Self::Faulty)
    }

    /// The value of a key that must be given. `example` is a line that gives it.
    pub fn required(&self, table: &Span, example: &str, findings: &mut Findings) -> Option<&Spanned<T>> {
        if self.is_absent() {
            let key = example.split(' ').next().unwrap_or(example);
            findings.add(
                Code::InvalidValue,
                table,
                format!("`{key}` is missing"),
                format!("add a line such as: {example}"),
            );
        }
        self.get()
    }
}

impl<T> Field<List<T>> {
    pub fn items(&self) -> &[Spanned<T>] {
        self.value().map_or(&[], |list| &list.items)
    }
}

/// A list, or one value that stands without brackets.
#[derive(Clone, Debug)]
pub struct List<T> {
    pub items: Vec<Spanned<T>>,
}

impl<T: Read> Read for List<T> {
    fn read(node: &Node, key: &str, findings: &mut Findings) -> Option<Self> {
        let nodes = match &node.value {
            Value::List(nodes) => nodes.as_slice(),
            _ => std::slice::from_ref(node),
        };
        // Every item is read, so that all faults are found in one run.
        let items: Vec<_> =
            nodes.iter().map(|node| Some(Spanned::new(T::read(node, key, findings)?, &node.span))).collect();
        Some(Self { items: items.into_iter().collect::<Option<_>>()? })
    }

    fn schema() -> Json {
        json!({ "anyOf": [{ "type": "array", "items": T::schema() }, T::schema()] })
    }
}

/// A table whose keys the user chooses.
#[derive(Clone, Debug)]
pub struct Named<T>(pub Vec<(Spanned<String>, Spanned<T>)>);

impl<T: Read> Read for Named<T> {
    fn read(node: &Node, key: &str, findings: &mut Findings) -> Option<Self> {
        let entries = entries(node, key, findings)?.iter();
        let mut seen = BTreeSet::new();
        let read = |(name, node): &(Spanned<String>, Node)| {
            if !seen.insert(normalized(name)) {
                given_twice(name, findings);
            }
            Some((name.clone(), Spanned::new(T::read(node, name, findings)?, &node.span)))
        };
        Some(Self(entries.filter_map(read).collect()))
    }

    fn schema() -> Json {
        json!({ "type": "object", "additionalProperties": T::schema() })
    }
}

/// Reports a value of the wrong kind. Always `None`.
pub fn mistyped<T>(
    node: &Node,
    key: &str,
    wanted: &str,
    help: impl Into<String>,
    findings: &mut Findings,
) -> Option<T> {
    findings.add(Code::InvalidValue, &node.span, format!("`{key}` takes {wanted}, not {}", node.described()), help);
    None
}

/// A key or a choice as it is compared: in any letter case, with `-`, `_` or spaces, and in either spelling.
pub fn normalized(word: &str) -> String {
    let word = word
        .to_lowercase()
        .split(|c: char| c.is_whitespace() || c == '-')
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join("_");
    word.replace("colour", "color").replace("centre", "center")
}

/// As [`normalized`], with its words run together.
pub fn squeezed(word: &str) -> String {
    normalized(word).replace('_', "")
}

pub fn entries<'a>(node: &'a Node, key: &str, findings: &mut Findings) -> Option<&'a Entries> {
    match &node.value {
        Value::Table(entries) => Some(entries),
        _ => mistyped(
            node,
            key,
            "a table",
            format!("begin it with a line [{key}], and put its keys on the lines below"),
            findings,
        ),
    }
}

fn given_twice(key: &Spanned<String>, findings: &mut Findings) {
    let message = format!("`{}` is given twice", normalized(key));
    findings.add(Code::InvalidValue, &key.span, message, "keep one of the two spellings");
}

pub fn read_field<T: Read>(field: &mut Field<T>, key: &Spanned<String>, node: &Node, findings: &mut Findings) {
    if !field.is_absent() {
        given_twice(key, findings);
    }
    *field = T::read(node, key, findings).map_or(Field::Faulty, |value| Field::Given(Spanned::new(value, &node.span)));
}

/// Reports a key that means nothing here, and returns the one that it is a misspelling of.
pub fn unknown_key(
    key: &Spanned<String>,
    table: &str,
    known: &[&'static str],
    findings: &mut Findings,
) -> Option<&'static str> {
    let typed = normalized(key);
    let near = nearest(&typed, known).copied();
    let help = match super::home_of(&typed) {
        Some(home) if near.is_none() => format!("`{typed}` belongs {home}"),
        _ => suggest(&typed, known),
    };
    let place = if table.is_empty() { "at the top of this file".to_owned() } else { format!("in `{table}`") };
    findings.push(Diagnostic::new(
        Code::UnknownKey,
        &key.span,
        format!("there is no key `{}` {place}", key.value),
        help,
    ));
    near
}

pub fn read_choice<T: Copy>(node: &Node, key: &str, choices: &[(&str, T)], findings: &mut Findings) -> Option<T> {
    let names: Vec<_> = choices.iter().map(|(name, _)| *name).collect();
    let Value::String(typed) = &node.value else {
        return mistyped(node, key, "a word in quotes", suggest("", &names), findings);
    };
    let chosen = choices.iter().find(|(name, _)| squeezed(name) == squeezed(typed));
    if chosen.is_none() {
        findings.add(Code::InvalidValue, &node.span, format!("`{key}` cannot be \"{typed}\""), suggest(typed, &names));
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
            $($(#[doc = $field_doc])* pub $field: $crate::spec::Field<$type>,)*
        }

        impl $name {
            pub fn keys() -> Vec<&'static str> {
                vec![$(stringify!($field).trim_start_matches("r#")),*]
            }
        }

        impl $crate::spec::Read for $name {
            fn read(node: &$crate::spec::Node, key: &str, findings: &mut $crate::diagnostic::Findings) -> Option<Self> {
                use $crate::spec::{Field, read};
                let mut table = Self::default();
                let mut misspelt = Vec::new();
                for (name, node) in read::entries(node, key, findings)? {
                    match read::normalized(name).as_str() {
                        $(typed if typed == stringify!($field).trim_start_matches("r#") => {
                            read::read_field(&mut table.$field, name, node, findings)
                        })*
                        _ => misspelt.extend(read::unknown_key(name, key, &Self::keys(), findings)),
                    }
                }
                $(if table.$field.is_absent() && misspelt.contains(&stringify!($field).trim_start_matches("r#")) {
                    table.$field = Field::Faulty;
                })*
                Some(table)
            }

            fn schema() -> serde_json::Value {
                let schemas = [$($crate::spec::read::described(<$type>::schema(), concat!($($field_doc),*))),*];
                let properties: serde_json::Map<_, _> = Self::keys().into_iter().map(String::from).zip(schemas).collect();
                serde_json::json!({ "type": "object", "properties": properties, "additionalProperties": false })
            }
        }
    };
}

/// Makes an enum readable from the words given. A value's first word is its name, and any others are accepted too.
macro_rules! choices {
    ($name:ty { $($word:literal $(| $alias:literal)* => $variant:ident,)* }) => {
        impl $crate::spec::Read for $name {
            fn read(node: &$crate::spec::Node, key: &str, findings: &mut $crate::diagnostic::Findings) -> Option<Self> {
                $crate::spec::read::read_choice(node, key, &[$(($word, Self::$variant), $(($alias, Self::$variant),)*)*], findings)
            }

            fn schema() -> serde_json::Value {
                serde_json::json!({ "type": "string", "enum": [$($word, $($alias,)*)*] })
            }
        }
    };
}

pub(crate) use {choices, table};
