//! Texts that are given by language, and the codes of languages.

use serde_json::{Value as Json, json};

use super::{Named, Node, Read, Reader, Value};
use crate::diagnostic::{Code, Spanned};

/// A printed string: one text, or one for each language.
#[derive(Clone, Debug)]
pub struct Translations(pub Vec<(Option<String>, Spanned<String>)>);

impl Read for Translations {
    fn read(node: &Node, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        if !matches!(node.value, Value::Table(_)) {
            return Some(Self(vec![(None, Spanned::new(String::read(node, key, reader)?, &node.span))]));
        }
        let errors = reader.findings.error_count();
        let Named(texts) = Named::<String>::read(node, key, reader)?;
        for (language, _) in texts.iter().filter(|(language, _)| !is_language_tag(language)) {
            let message = format!("`{}` is not the code of a language", language.value);
            reader.findings.add(
                Code::UnknownName,
                &language.span,
                message,
                format!("write it as in: {key} = {{ en = \"Well\", nl = \"Put\" }}"),
            );
        }
        let texts = texts.into_iter().map(|(language, text)| (Some(language_tag(&language)), text));
        (reader.findings.error_count() == errors).then(|| Self(texts.collect()))
    }

    fn schema() -> Json {
        json!({ "type": ["string", "number", "object"], "additionalProperties": String::schema() })
    }
}

/// Writes the code of a language in one way: `pt_BR` becomes `pt-br`.
pub fn language_tag(typed: &str) -> String {
    typed.trim().to_lowercase().replace('_', "-")
}

/// Gives a code and then its main language, such as `pt-br` and then `pt`.
pub fn with_fallback(tag: &str) -> impl DoubleEndedIterator<Item = &str> {
    [Some(tag), tag.split_once('-').map(|(main, _)| main)].into_iter().flatten()
}

pub fn is_language_tag(typed: &str) -> bool {
    let tag = language_tag(typed);
    let mut parts = tag.split('-');
    let is_part = |part: &str| (2..=8).contains(&part.len()) && part.chars().all(|c| c.is_ascii_alphanumeric());
    parts.next().is_some_and(|first| first.len() <= 3 && is_part(first)) && parts.all(is_part)
}
