//! The message `catalog`: what there is to choose from.

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::{Job, Refusal, Reply};
use crate::files::builtin;
use crate::geometry::Paper;
use crate::language::templates::{BASE, Templates, languages};
use crate::picture::search;
use crate::reader::{language_tag, with_fallback};
use crate::theme;

/// The built-in folder of the games that are made to be changed.
pub const STARTERS: &str = "games/starters";
pub const GAMES: &str = "games";

#[derive(Deserialize)]
pub struct Ask {
    language: String,
}

pub fn catalog(_: &Job<'_>, ask: Ask) -> Result<Reply, Refusal> {
    let language = &language_tag(&ask.language);
    let games_in =
        |folder| builtin::stems(folder, ".toml").into_iter().filter_map(move |name| game(folder, name, language));
    let named = |tag| Some(json!({ "tag": tag, "name": Templates::built_in(tag)?.language.name }));
    Ok(Reply::new(json!({
        "games": games_in(STARTERS).chain(games_in(GAMES)).collect::<Vec<_>>(),
        "themes": theme::names(),
        "papers": Paper::names().collect::<Vec<_>>(),
        "languages": languages().into_iter().filter_map(named).collect::<Vec<_>>(),
        "picture_groups": search::groups().collect::<Vec<_>>(),
    })))
}

fn game(folder: &str, name: &str, language: &str) -> Option<Json> {
    let spec: toml::Table = builtin::text(&format!("{folder}/{name}.toml"))?.parse().ok()?;
    let own_language = spec.get("language").and_then(toml::Value::as_str).unwrap_or(BASE);
    let title = spec.get("title")?;
    let title = with_fallback(language).chain([own_language]).find_map(|tag| title.get(tag)).unwrap_or(title);
    let kind = if spec.contains_key("maze") { "maze" } else { "race" };
    Some(json!({ "name": name, "title": title.as_str()?, "kind": kind, "is_starter": folder == STARTERS }))
}
