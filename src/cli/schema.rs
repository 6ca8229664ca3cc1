//! The command `schema`, which describes specs and themes for editors.

use clap::ValueEnum;
use serde_json::{Value as Json, json};

use crate::reader::Read;
use crate::reader::schema::{accept_spellings, has_key};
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
        Subject::Spec => (game_head(), Spec::schema()),
        Subject::Theme => (json!({ "title": "boardwright theme" }), ThemeFile::schema()),
    };
    for (key, value) in [head, body].iter().filter_map(Json::as_object).flatten() {
        schema[key] = value.clone();
    }
    accept_spellings(&mut schema, "#");
    schema
}

/// Asks for a title and for a track or a maze. Each is tested in any spelling, but asked for by its usual name.
///
/// This avoids `allOf`, beside which taplo completes no keys.
fn game_head() -> Json {
    json!({
        "title": "boardwright game",
        "if": has_key("title"),
        "then": {
            "if": has_key("maze"),
            "then": { "propertyNames": { "not": { "const": "track" } } },
            "else": { "if": has_key("track"), "else": { "required": ["track"] } },
        },
        "else": { "required": ["title"] },
    })
}
