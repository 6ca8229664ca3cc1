//! Reads TOML into typed values that know where they were typed.
//!
//! Specs, themes and language files are all read this way. Each type says both how it is read and what its JSON
//! Schema is, so the two always agree.

mod field;
mod list;
pub mod node;
pub mod schema;
mod syntax;
pub mod table;
mod translations;
mod values;

use serde_json::Value as Json;

pub use field::Field;
pub use list::{List, Named, Words};
pub use node::{Node, Value};
pub(crate) use table::{choices, table};
pub use table::{normalized, squeezed};
pub use translations::{Translations, is_language_tag, language_tag, with_fallback};
pub use values::{read_parsed, truth, whole_number};

use crate::diagnostic::{Code, Findings};

/// The newest format of specs and themes that this release reads.
pub const FORMAT: i64 = 1;

/// A type that can be the value of a key.
pub trait Read: Sized {
    /// Reads the value of `key`. Returns `None` after reporting why it cannot be read.
    fn read(node: &Node, key: &str, reader: &mut Reader<'_>) -> Option<Self>;

    /// Describes what `read` accepts, as JSON Schema.
    fn schema() -> Json;
}

/// What to type in place of an unknown key.
pub struct Advice {
    pub help: String,
    /// The key that was meant, which is then not reported as missing.
    pub meant: Option<&'static str>,
    /// Whether it holds even if the unknown key looks like a misspelling of another.
    pub is_sure: bool,
}

/// What is needed while one file is read.
pub struct Reader<'a> {
    pub findings: &'a mut Findings,
    /// Advises on a key that means nothing in a table. It is given the table's key, and then that key.
    pub advise: fn(&str, &str) -> Option<Advice>,
    /// Whether the pictures that are named here are drawn in our inks, unless they say otherwise.
    pub is_art_inked: bool,
}

impl<'a> Reader<'a> {
    /// Makes a reader that gives no advice on misplaced keys.
    pub fn new(findings: &'a mut Findings) -> Self {
        Self { findings, advise: |_, _| None, is_art_inked: false }
    }
}

/// Reports a value of the wrong kind, and returns `None`.
pub fn mistyped<T>(
    node: &Node,
    key: &str,
    wanted: &str,
    help: impl Into<String>,
    reader: &mut Reader<'_>,
) -> Option<T> {
    reader.findings.add(
        Code::InvalidValue,
        &node.span,
        format!("`{key}` takes {wanted}, not {}", node.described()),
        help,
    );
    None
}

/// Refuses a file of a newer format. Call it before reading the file, or each newer key is reported as unknown.
pub fn check_format(root: &Node, findings: &mut Findings) -> Option<()> {
    let Value::Table(entries) = &root.value else { return Some(()) };
    let Some((_, node)) = entries.iter().find(|(key, _)| normalized(key) == "format") else { return Some(()) };
    let (message, help) = match whole_number(&node.value) {
        Some(format) if format > FORMAT => (
            format!("this file is of format {format}, and this boardwright reads format {FORMAT}"),
            "upgrade boardwright to a newer release".to_owned(),
        ),
        Some(format) if format < 1 => (format!("there is no format {format}"), format!("write: format = {FORMAT}")),
        _ => return Some(()),
    };
    findings.add(Code::InvalidValue, &node.span, message, help);
    None
}
