//! Numbers, truth values, texts and codes, read as people type them.

use serde_json::{Value as Json, json};

use super::{Node, Read, Reader, Value, mistyped, schema};
use crate::diagnostic::{Code, Rejection, suggest};

impl Read for i64 {
    fn read(node: &Node, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        whole_number(&node.value)
            .or_else(|| mistyped(node, key, "a whole number", format!("write it in digits, as in: {key} = 3"), reader))
    }

    fn schema() -> Json {
        json!({ "type": ["integer", "string"], "pattern": r"^\s*[-+]?\d+\s*$" })
    }
}

/// Reads a whole number, however it is written: `6`, `"6"` and `6.0` are all six.
pub fn whole_number(value: &Value) -> Option<i64> {
    match value {
        Value::Integer(number) => Some(*number),
        Value::Float(number) if number.fract() == 0.0 => Some(*number as i64),
        Value::String(text) => {
            let text = text.trim().replace('−', "-");
            let digits = match text.split_once(['.', ',']) {
                // "1,000" and "1.000" are not one.
                Some((digits, "0" | "00")) => digits,
                _ => &text,
            };
            // A spreadsheet's scientific format writes six as 6.00E+00.
            let scientific = || text.replace(',', ".").parse().ok().filter(|_| text.contains(['E', 'e']));
            digits.parse().ok().or_else(|| whole_number(&Value::Float(scientific()?)))
        }
        _ => None,
    }
}

impl Read for f64 {
    fn read(node: &Node, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        let number = match &node.value {
            Value::Integer(number) => Some(*number as f64),
            Value::Float(number) => Some(*number),
            Value::String(text) => text.trim().parse().ok(),
            _ => None,
        };
        number
            .filter(|number| number.is_finite())
            .or_else(|| mistyped(node, key, "a number", format!("write it as in: {key} = 0.5"), reader))
    }

    fn schema() -> Json {
        json!({ "type": ["number", "string"], "pattern": r"^\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?\s*$" })
    }
}

// A spreadsheet writes its truth values in the language that it is set to.
const YES: &[&str] = &[
    "true",
    "yes",
    "y",
    "x",
    "1",
    "✓",
    "✔",
    "ja",
    "oui",
    "sí",
    "sì",
    "si",
    "wahr",
    "vrai",
    "verdadero",
    "vero",
    "waar",
];
const NO: &[&str] = &["false", "no", "n", "0", "nein", "non", "nee", "falsch", "faux", "falso", "onwaar"];

/// Reads a word for true or false.
pub fn truth(typed: &str) -> Option<bool> {
    let word = typed.trim().to_lowercase();
    if YES.contains(&word.as_str()) { Some(true) } else { NO.contains(&word.as_str()).then_some(false) }
}

impl Read for bool {
    fn read(node: &Node, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        let read = match &node.value {
            Value::Boolean(value) => Some(*value),
            Value::String(word) => truth(word),
            Value::Integer(number) => truth(&number.to_string()),
            _ => None,
        };
        read.or_else(|| mistyped(node, key, "true or false", format!("write: {key} = true"), reader))
    }

    fn schema() -> Json {
        let words = json!({ "pattern": schema::any_spelling_of(&[YES, NO].concat()), "minimum": 0, "maximum": 1 });
        json!({ "type": ["boolean", "string", "integer"], "if": { "type": "boolean" }, "else": words })
    }
}

impl Read for String {
    fn read(node: &Node, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        match &node.value {
            Value::String(text) => Some(text.clone()),
            Value::Integer(_) | Value::Float(_) | Value::Date => Some(node.span.text().to_owned()),
            _ => mistyped(node, key, "a text", format!("put it in quotes: {key} = \"...\""), reader),
        }
    }

    fn schema() -> Json {
        json!({ "type": ["string", "number"] })
    }
}

impl Read for Code {
    fn read(node: &Node, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        let name = String::read(node, key, reader)?;
        Code::named(&name).or_else(|| {
            let names: Vec<_> = Code::ALL.iter().map(|code| code.name()).collect();
            reader.findings.add(
                Code::InvalidValue,
                &node.span,
                format!("there is no finding called `{name}`"),
                suggest(&name, &names),
            );
            None
        })
    }

    fn schema() -> Json {
        json!({ "type": "string", "enum": Code::ALL.iter().map(|code| code.name()).collect::<Vec<_>>() })
    }
}

/// Reads a value that is typed as a string.
pub fn read_parsed<T>(
    node: &Node,
    key: &str,
    parse: fn(&str) -> Result<T, Rejection>,
    reader: &mut Reader<'_>,
) -> Option<T> {
    let typed = String::read(node, key, reader)?;
    parse(&typed).map_err(|fault| reader.findings.add(fault.code, &node.span, fault.message, fault.help)).ok()
}
