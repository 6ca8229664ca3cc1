//! `schema`.

use clap::ValueEnum;
use serde_json::{Value as Json, json};

use crate::reader::Read;
use crate::spec::Spec;
use crate::theme::file::ThemeFile;

#[derive(Clone, Copy, ValueEnum)]
pub enum Subject {
    /// A game's file
    Spec,
    /// A theme's file
    Theme,
}

pub fn of(subject: Subject) -> Json {
    let mut schema = json!({ "$schema": "http://json-schema.org/draft-07/schema#" });
    let (head, body) = match subject {
        Subject::Spec => (
            json!({ "title": "boardwright game", "required": ["title"], "oneOf": [{ "required": ["track"] }, { "required": ["maze"] }] }),
            Spec::schema(),
        ),
        Subject::Theme => (json!({ "title": "boardwright theme" }), ThemeFile::schema()),
    };
    for (key, value) in [head, body].iter().filter_map(Json::as_object).flatten() {
        schema[key] = value.clone();
    }
    schema
}
