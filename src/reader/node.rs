//! TOML as a tree in which every key and value knows its place.

use std::sync::Arc;

use toml::de::{DeTable, DeValue};

use crate::diagnostic::{Code, Diagnostic, Findings, KeyPath, Source, Span, Spanned};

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
    /// The value as a message names it.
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

/// The top-level table, or `None` with one finding for each line that is not TOML.
pub fn parse(source: &Arc<Source>, findings: &mut Findings) -> Option<Node> {
    let (table, errors) = DeTable::parse_recoverable(&source.text);
    let mut faults: Vec<_> =
        errors.iter().map(|error| (source.span(error.span().unwrap_or(0..0)), error.message())).collect();
    faults.sort_by_key(|(span, _)| span.line());
    faults.dedup_by_key(|(span, _)| span.line());
    for (span, message) in &faults {
        findings.push(syntax_fault(span, message));
    }
    faults.is_empty().then(|| Spanned::new(convert_table(table.get_ref(), source, &KeyPath::top()), &source.span(0..0)))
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
        DeValue::String(text) => Value::String(text.replace("\r\n", "\n")),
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

fn syntax_fault(span: &Span, message: &str) -> Diagnostic {
    if message.contains("recurs") {
        return Diagnostic::new(
            Code::Limit,
            span,
            "lists or tables are nested too deeply here",
            "no key needs more than a few levels",
        );
    }
    let line = span.source.text[span.line_range()].trim();
    let (key, value) = line.split_once('=').map_or((line, ""), |(key, value)| (key.trim(), value.trim()));
    let short = line.len() < 200;
    let outside_quotes = || span.source.text[span.line_range()].split(['"', '\'', '#']).next().unwrap_or_default();
    let help = if outside_quotes().contains(|c: char| (c.is_whitespace() && !c.is_ascii()) || c == '\u{200b}') {
        "this line has a no-break or invisible space, as text copied from a web page often does; type its spaces again"
            .to_owned()
    } else if line.starts_with("```") {
        "delete this line; it only marks where an example begins or ends".to_owned()
    } else if short
        && value.contains(['“', '”', '„', '‘', '’'])
        && !(value.starts_with('"') && value.ends_with('"') && value.len() > 1)
    {
        let straight = value.replace(['“', '”', '„'], "\"");
        let straight =
            straight.strip_prefix('‘').map_or(straight.clone(), |rest| format!("\"{}\"", rest.trim_end_matches('’')));
        format!("a word processor has curled the quotes; type straight ones: {key} = {straight}")
    } else if short && value.starts_with('"') && value.contains('\\') {
        let inner = value[1..].rsplit_once('"').map_or(&value[1..], |(inner, _)| inner);
        format!("between double quotes a backslash begins an escape; use single quotes: {key} = '{inner}'")
    } else if message.contains("duplicate") && line.starts_with('[') {
        "a table such as [track] may stand once; one that repeats has double brackets, as in [[square]]".to_owned()
    } else if message.contains("duplicate") {
        "give each key once; a further square or rule begins with its own [[square]] or [[rule]] line".to_owned()
    } else if short && value.starts_with(char::is_alphanumeric) && !value.contains(['"', '\'']) {
        format!("text needs quotes: {key} = \"{}\"", value.split(" #").next().unwrap_or(value).trim())
    } else if value.starts_with('"') && value.matches('"').count() == 1 {
        "close the quotes on the same line, or put a text of several lines between \"\"\" and \"\"\"".to_owned()
    } else {
        "write one `key = value` a line, with text in quotes and lists in brackets: at = [5, 9]".to_owned()
    };
    Diagnostic::new(Code::Syntax, span, format!("this is not valid TOML: {message}"), help)
}
