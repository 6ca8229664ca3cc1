//! A spec as plain data, in the one form that the page reads. The schema says which form each key has.

use std::sync::LazyLock;

use serde_json::Value as Json;
use toml::Value as Toml;

use crate::files::SizeLimit;
use crate::language::templates::BASE;
use crate::reader::{Read, Translations, language_tag, normalized, squeezed, with_fallback};
use crate::spec::Spec;

static SCHEMA: LazyLock<Json> = LazyLock::new(Spec::schema);
static TEXT: LazyLock<Json> = LazyLock::new(Translations::schema);

/// Gives null if the text is not TOML.
pub fn of(text: &str) -> Json {
    if text.len() as u64 > SizeLimit::TEXT.bytes {
        return Json::Null;
    }
    let Ok(top) = text.trim_start_matches('\u{feff}').parse::<toml::Table>() else { return Json::Null };
    let language = top.iter().find(|(key, _)| normalized(key) == "language").and_then(|(_, tag)| tag.as_str());
    let language = language_tag(language.unwrap_or(BASE));
    plain(&Toml::Table(top), &SCHEMA, &language)
}

fn plain(value: &Toml, schema: &Json, language: &str) -> Json {
    let is_list = schema["if"]["type"] == "array";
    match value {
        Toml::Array(items) => items.iter().map(|item| plain(item, &schema["items"], language)).collect(),
        Toml::Table(_) if is_list && is_entry(&schema["items"]) => {
            vec![plain(value, &schema["items"], language)].into()
        }
        _ if is_list && schema["items"].is_object() => plain(value, &schema["items"], language),
        Toml::Table(texts) if schema["type"] == TEXT["type"] => {
            let in_language = |wanted| texts.iter().find(|(tag, _)| language_tag(tag) == wanted);
            with_fallback(language)
                .find_map(in_language)
                .map_or("".into(), |(_, text)| plain(text, &Json::Null, language))
        }
        Toml::Table(table) => {
            let entry = |(key, value): (&String, &Toml)| {
                let key = normalized(key);
                let value = plain(value, &schema["properties"][&key], language);
                (key, value)
            };
            table.iter().map(entry).collect()
        }
        Toml::String(text) => {
            let mut choices = schema["enum"].as_array().into_iter().flatten().filter_map(Json::as_str);
            choices.find(|choice| squeezed(choice) == squeezed(text)).unwrap_or(text).into()
        }
        Toml::Integer(number) => (*number).into(),
        Toml::Float(number) if number.is_finite() => (*number).into(),
        Toml::Boolean(truth) => (*truth).into(),
        Toml::Float(number) => number.to_string().into(),
        Toml::Datetime(date) => date.to_string().into(),
    }
}

/// Says whether this describes an entry such as `[[deck]]`, and no value that may be written as a table.
fn is_entry(schema: &Json) -> bool {
    schema["type"] == "object" && schema["properties"].is_object()
}

/// Gives the file that the `table` of a track or a deck names.
pub fn table_file(holder: &Json) -> Option<&str> {
    holder["table"].as_str().or(holder["table"]["from"].as_str())
}

/// One step of a path such as `square[2].go`.
#[derive(Clone, Copy, PartialEq)]
pub enum Step<'a> {
    Key(&'a str),
    Index(usize),
}

/// Reads the path of a finding, and makes it one into the plain `spec`.
pub fn path_in<'a>(mut spec: &Json, typed: &'a str) -> Vec<Step<'a>> {
    let step = |part: &'a str| match part.strip_suffix(']').and_then(|digits| digits.parse().ok()) {
        Some(index) => Step::Index(index),
        None => Step::Key(part),
    };
    let mut path = Vec::new();
    for step in typed.split(['.', '[']).filter(|part| !part.is_empty()).map(step) {
        // An entry that was typed alone has become a list of one.
        if let (Json::Array(only), Step::Key(_)) = (spec, step) {
            path.push(Step::Index(0));
            spec = only.first().unwrap_or(&Json::Null);
        }
        spec = match step {
            // What follows is the language of a text.
            _ if spec.is_string() || spec.is_number() => break,
            Step::Key(key) => &spec[key],
            Step::Index(index) => &spec[index],
        };
        path.push(step);
    }
    path
}

pub fn written(path: &[Step<'_>]) -> String {
    let step = |step: &Step<'_>| match step {
        Step::Key(key) => format!(".{key}"),
        Step::Index(index) => format!("[{index}]"),
    };
    path.iter().map(step).collect::<String>().trim_start_matches('.').to_owned()
}
