//! The values that keys take, read as people type them.

use serde_json::{Value as Json, json};

use super::node::{Node, Value};
use super::read::{List, Named, Read, choices, mistyped, table};
use crate::diagnostic::{Code, Findings, Spanned, suggest};
use crate::geometry::{Length, Orientation, Paper};
use crate::picture::{Facing, Fit, PictureRef};

impl Read for i64 {
    fn read(node: &Node, key: &str, findings: &mut Findings) -> Option<Self> {
        whole_number(&node.value).or_else(|| {
            mistyped(node, key, "a whole number", format!("write it in digits, as in: {key} = 3"), findings)
        })
    }

    fn schema() -> Json {
        json!({ "type": ["integer", "string"], "pattern": r"^\s*[-+]?\d+\s*$" })
    }
}

/// `6`, `"6"` and `6.0` are all six.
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
    fn read(node: &Node, key: &str, findings: &mut Findings) -> Option<Self> {
        let number = match &node.value {
            Value::Integer(number) => Some(*number as f64),
            Value::Float(number) => Some(*number),
            Value::String(text) => text.trim().parse().ok(),
            _ => None,
        };
        number
            .filter(|number| number.is_finite())
            .or_else(|| mistyped(node, key, "a number", format!("write it as in: {key} = 0.5"), findings))
    }

    fn schema() -> Json {
        json!({ "type": "number" })
    }
}

impl Read for bool {
    fn read(node: &Node, key: &str, findings: &mut Findings) -> Option<Self> {
        let word = match &node.value {
            Value::Boolean(truth) => return Some(*truth),
            Value::String(word) => word.trim().to_lowercase(),
            Value::Integer(number) => number.to_string(),
            _ => String::new(),
        };
        // A spreadsheet writes its truth values in the language that it is set to.
        match word.as_str() {
            "true" | "yes" | "y" | "x" | "1" | "✓" | "✔" | "ja" | "oui" | "sí" | "sì" | "si" | "wahr" | "vrai"
            | "verdadero" | "vero" | "waar" => Some(true),
            "false" | "no" | "n" | "0" | "nein" | "non" | "nee" | "falsch" | "faux" | "falso" | "onwaar" => Some(false),
            _ => mistyped(node, key, "true or false", format!("write: {key} = true"), findings),
        }
    }

    fn schema() -> Json {
        json!({ "type": "boolean" })
    }
}

impl Read for String {
    fn read(node: &Node, key: &str, findings: &mut Findings) -> Option<Self> {
        match &node.value {
            Value::String(text) => Some(text.clone()),
            Value::Integer(_) | Value::Float(_) | Value::Date => Some(node.span.text().to_owned()),
            _ => mistyped(node, key, "a text", format!("put it in quotes: {key} = \"...\""), findings),
        }
    }

    fn schema() -> Json {
        json!({ "type": "string" })
    }
}

/// A printed string: one text, or one for each language.
#[derive(Clone, Debug)]
pub struct Translations(pub Vec<(Option<String>, Spanned<String>)>);

impl Read for Translations {
    fn read(node: &Node, key: &str, findings: &mut Findings) -> Option<Self> {
        if !matches!(node.value, Value::Table(_)) {
            return Some(Self(vec![(None, Spanned::new(String::read(node, key, findings)?, &node.span))]));
        }
        let errors = findings.error_count();
        let Named(texts) = Named::<String>::read(node, key, findings)?;
        for (language, _) in texts.iter().filter(|(language, _)| !is_language_tag(language)) {
            let message = format!("`{}` is not the code of a language", language.value);
            findings.add(
                Code::UnknownName,
                &language.span,
                message,
                format!("write it as in: {key} = {{ en = \"Well\", nl = \"Put\" }}"),
            );
        }
        let texts = texts.into_iter().map(|(language, text)| (Some(language_tag(&language)), text));
        (findings.error_count() == errors).then(|| Self(texts.collect()))
    }

    fn schema() -> Json {
        json!({ "type": ["string", "object"], "additionalProperties": { "type": "string" } })
    }
}

/// `pt_BR` as `pt-br`.
pub fn language_tag(typed: &str) -> String {
    typed.trim().to_lowercase().replace('_', "-")
}

/// `pt-br` and then `pt`.
pub fn with_fallback(tag: &str) -> impl DoubleEndedIterator<Item = &str> {
    [Some(tag), tag.split_once('-').map(|(main, _)| main)].into_iter().flatten()
}

pub fn is_language_tag(typed: &str) -> bool {
    let tag = language_tag(typed);
    let mut parts = tag.split('-');
    let is_part = |part: &str| (2..=8).contains(&part.len()) && part.chars().all(|c| c.is_ascii_alphanumeric());
    parts.next().is_some_and(|first| first.len() <= 3 && is_part(first)) && parts.all(is_part)
}

impl Read for Code {
    fn read(node: &Node, key: &str, findings: &mut Findings) -> Option<Self> {
        let name = String::read(node, key, findings)?;
        Code::named(&name).or_else(|| {
            let names: Vec<_> = Code::ALL.iter().map(|code| code.name()).collect();
            findings.add(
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

/// Why a text is not a value of some type.
#[derive(Debug, PartialEq)]
pub struct Rejection {
    pub code: Code,
    pub message: String,
    pub help: String,
}

impl Rejection {
    pub fn new(code: Code, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { code, message: message.into(), help: help.into() }
    }
}

/// Reads a value that is typed as a string.
pub fn read_parsed<T>(
    node: &Node,
    key: &str,
    parse: fn(&str) -> Result<T, Rejection>,
    findings: &mut Findings,
) -> Option<T> {
    let typed = String::read(node, key, findings)?;
    parse(&typed).map_err(|fault| findings.add(fault.code, &node.span, fault.message, fault.help)).ok()
}

impl Read for Length {
    fn read(node: &Node, key: &str, findings: &mut Findings) -> Option<Self> {
        let parse = |typed: &str| {
            let rejection = || {
                Rejection::new(
                    Code::InvalidValue,
                    format!("`{typed}` is not a length"),
                    "write a number and mm, cm, in or pt, as in \"3mm\" or \"0.125in\"",
                )
            };
            Length::parse(typed).ok_or_else(rejection)
        };
        read_parsed(node, key, parse, findings)
    }

    fn schema() -> Json {
        json!({ "type": "string", "examples": ["3mm", "0.125in"] })
    }
}

impl Read for Paper {
    fn read(node: &Node, key: &str, findings: &mut Findings) -> Option<Self> {
        read_parsed(node, key, paper, findings)
    }

    fn schema() -> Json {
        json!({ "type": "string", "examples": Paper::names().chain(["18x24in", "500x500mm"]).collect::<Vec<_>>() })
    }
}

fn paper(typed: &str) -> Result<Paper, Rejection> {
    let Some(paper) = Paper::parse(typed) else {
        let help = format!(
            "{}; a size is written as in \"18x24in\" or \"500x500mm\"",
            suggest(typed, &Paper::names().collect::<Vec<_>>()).trim_end_matches('?')
        );
        return Err(Rejection::new(Code::InvalidValue, format!("`{typed}` is not a paper"), help));
    };
    let range = format!("each side may be from {} to {} mm", Paper::SHORTEST_SIDE, Paper::LONGEST_SIDE);
    if paper.long > Paper::LONGEST_SIDE {
        Err(Rejection::new(Code::Limit, format!("a paper of {typed} is too large"), range))
    } else if paper.short < Paper::SHORTEST_SIDE {
        Err(Rejection::new(Code::InvalidValue, format!("a paper of {typed} is too small"), range))
    } else {
        Ok(paper)
    }
}

choices!(Orientation { "landscape" => Landscape, "portrait" => Portrait, });
choices!(Fit { "contain" => Contain, "cover" => Cover, });
choices!(Facing { "left" => Left, "right" => Right, });

table! {
    LongPicture {
        /// One of our own pictures by name, an emoji, "emoji:octopus", a file, or "icons.json#name".
        from: String,
        /// "contain" shows the whole picture; "cover" fills the whole shape and crops.
        fit: Fit,
        /// The way that the picture looks. Only a picture that has it is mirrored.
        faces: Facing,
        /// A second picture that stands inside this one, such as a cat in the pavilion.
        holding: String,
    }
}

impl Read for PictureRef {
    fn read(node: &Node, key: &str, findings: &mut Findings) -> Option<Self> {
        if !matches!(node.value, Value::Table(_)) {
            return Some(Self::named(Spanned::new(String::read(node, key, findings)?, &node.span)));
        }
        let long = LongPicture::read(node, key, findings)?;
        let from = long.from.required(&node.span, "from = \"cat.jpg\"", findings)?.clone();
        Some(Self {
            from,
            fit: long.fit.value().copied(),
            faces: long.faces.value().copied(),
            holding: long.holding.get().cloned(),
        })
    }

    fn schema() -> Json {
        json!({ "anyOf": [{ "type": "string" }, LongPicture::schema()] })
    }
}

/// A table that is read later, by the module that knows its keys.
impl Read for Node {
    fn read(node: &Node, _: &str, _: &mut Findings) -> Option<Self> {
        Some(node.clone())
    }

    fn schema() -> Json {
        json!({})
    }
}

/// The words of a list, which a spreadsheet gives in one cell, with commas between.
pub fn split_at_commas(node: &Node) -> Node {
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
    fn read(node: &Node, key: &str, findings: &mut Findings) -> Option<Self> {
        List::read(&split_at_commas(node), key, findings).map(Self)
    }

    fn schema() -> Json {
        List::<T>::schema()
    }
}

impl<T> super::Field<Words<T>> {
    pub fn items(&self) -> &[Spanned<T>] {
        self.value().map_or(&[], |words| &words.0.items)
    }
}
