//! The value of a track's or a deck's `table`: a file, and perhaps which of its columns gives which key.

use serde_json::{Value as Json, json};

use super::cells::MOST_COLUMNS;
use super::encoding::Encoding;
use super::subject::Subject;
use crate::diagnostic::{Code, Spanned};
use crate::reader::table::{described, read_field, unknown_key};
use crate::reader::{Field, Named, Node, Read, Reader, Value, is_language_tag, mistyped, normalized, table};

/// The keys whose values are words for people to read. They take a cell as it is shown, and may be given by language.
pub const WORDED_KEYS: [&str; 7] = ["name", "label", "text", "answer", "caption", "saying", "rule"];

table! {
    FileKeys {
        /// A CSV, TSV, xlsx, xls or ods file, or an export of flash cards. "book.xlsx#Week 2" names a sheet.
        from: String,
        /// The encoding of a text file, such as "windows-1250" or "macintosh". By default it is detected.
        encoding: Encoding,
        /// Whether the first row holds headings, where columns are given by their numbers.
        header: bool,
    }
}

#[derive(Clone, Debug)]
pub struct TableSpec {
    pub subject: Subject,
    pub from: Spanned<String>,
    pub encoding: Field<Encoding>,
    pub header: Field<bool>,
    /// If this is empty, the table's own header says what each column holds.
    pub mapping: Vec<Mapped>,
}

/// The `table` of a deck.
#[derive(Clone, Debug)]
pub struct CardTable(pub TableSpec);

/// One key of a square or a card, and the column that gives it.
#[derive(Clone, Debug)]
pub struct Mapped {
    pub key: &'static str,
    pub language: Option<String>,
    pub column: Spanned<Column>,
}

#[derive(Clone, Debug)]
pub enum Column {
    Heading(String),
    /// Counted from 0 here, and from 1 in a spec.
    Index(usize),
}

impl TableSpec {
    pub fn named(from: Spanned<String>, subject: Subject) -> Self {
        Self { subject, from, encoding: Field::Absent, header: Field::Absent, mapping: Vec::new() }
    }

    /// Splits `from` into the file's path and the sheet that is named after a `#`.
    pub fn path_and_sheet(&self) -> (&str, Option<&str>) {
        let is_workbook =
            |path: &str| [".xlsx", ".xlsm", ".xls", ".ods"].iter().any(|end| path.to_lowercase().ends_with(end));
        match self.from.split_once('#') {
            Some((path, sheet)) if is_workbook(path) => (path, Some(sheet)),
            _ => (&self.from, None),
        }
    }

    /// Lists the headings that the mapping names.
    pub fn headings(&self) -> Vec<&str> {
        let columns = self.mapping.iter().map(|mapped| &mapped.column.value);
        columns
            .filter_map(|column| if let Column::Heading(name) = column { Some(name.as_str()) } else { None })
            .collect()
    }

    /// Writes the line to type for this file, with `keys` such as `text = "French"`.
    pub fn line_with(&self, keys: &str) -> String {
        format!("table = {{ from = {}, {keys} }}", quoted(&self.from))
    }
}

/// Writes a text as a TOML string on one line.
pub fn quoted(text: &str) -> String {
    // TOML has all the escapes that JSON writes.
    Json::from(text).to_string()
}

impl Read for TableSpec {
    fn read(node: &Node, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        Self::read_for(Subject::Squares, node, key, reader)
    }

    fn schema() -> Json {
        Self::schema_for(Subject::Squares)
    }
}

impl Read for CardTable {
    fn read(node: &Node, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        TableSpec::read_for(Subject::Cards, node, key, reader).map(Self)
    }

    fn schema() -> Json {
        TableSpec::schema_for(Subject::Cards)
    }
}

impl TableSpec {
    fn read_for(subject: Subject, node: &Node, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        let Value::Table(entries) = &node.value else {
            return Some(Self::named(Spanned::new(String::read(node, key, reader)?, &node.span), subject));
        };
        let errors = reader.findings.error_count();
        let (mut file_entries, mut mapping) = (Vec::new(), Vec::new());
        let mut columns: Vec<(_, Field<Columns>)> =
            subject.keys().into_iter().map(|key| (key, Field::Absent)).collect();
        for (name, value) in entries {
            let typed = normalized(name);
            if let Some((_, field)) = columns.iter_mut().find(|(key, _)| *key == typed) {
                read_field(field, name, value, reader);
            } else if FileKeys::keys().contains(&typed.as_str()) {
                file_entries.push((name.clone(), value.clone()));
            } else {
                unknown_key(name, key, &[FileKeys::keys(), subject.keys()].concat(), reader);
            }
        }
        for (key, field) in columns {
            for (language, column) in field.or(Columns(Vec::new())).0 {
                mapping.push(Mapped { key, language, column });
            }
        }
        let file = FileKeys::read(&Spanned::new(Value::Table(file_entries), &node.span), key, reader)?;
        if reader.findings.error_count() > errors {
            return None;
        }
        let from = file.from.required(&node.span, "from = \"words.csv\"", reader.findings)?.clone();
        Some(Self { subject, from, encoding: file.encoding, header: file.header, mapping })
    }

    fn schema_for(subject: Subject) -> Json {
        let mut long = FileKeys::schema();
        for key in subject.keys() {
            let column = if WORDED_KEYS.contains(&key) { Columns::schema() } else { Column::schema() };
            long["properties"][key] = described(column, &format!("The heading or number of the column with `{key}`."));
        }
        long["type"] = json!(["string", "object"]);
        long
    }
}

impl Read for Column {
    fn read(node: &Node, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        match &node.value {
            Value::String(heading) if !heading.trim().is_empty() => Some(Self::Heading(heading.clone())),
            Value::Integer(number) if (1..=MOST_COLUMNS as i64).contains(number) => {
                Some(Self::Index(*number as usize - 1))
            }
            _ => {
                let help = format!("write {key} = \"French\", or {key} = 1 for the first column");
                mistyped(node, key, "a column's heading or number", help, reader)
            }
        }
    }

    fn schema() -> Json {
        json!({ "type": ["string", "integer"], "minimum": 1, "maximum": MOST_COLUMNS })
    }
}

/// One column, or one for each language.
#[derive(Clone)]
struct Columns(Vec<(Option<String>, Spanned<Column>)>);

impl Read for Columns {
    fn read(node: &Node, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        if !matches!(node.value, Value::Table(_)) || !WORDED_KEYS.contains(&normalized(key).as_str()) {
            return Some(Self(vec![(None, Spanned::new(Column::read(node, key, reader)?, &node.span))]));
        }
        let mut columns = Vec::new();
        for (language, column) in Named::<Column>::read(node, key, reader)?.0 {
            if !is_language_tag(&language) {
                let message = format!("`{}` is not the code of a language", language.value);
                let help = format!("write it as in: {key} = {{ en = \"English\", nl = \"Dutch\" }}");
                reader.findings.add(Code::UnknownName, &language.span, message, help);
            }
            columns.push((Some(language.value), column));
        }
        Some(Self(columns))
    }

    fn schema() -> Json {
        json!({ "type": ["string", "integer", "object"], "additionalProperties": Column::schema() })
    }
}
