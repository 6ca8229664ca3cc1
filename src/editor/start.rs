//! The message `start`: a copy of a starter or a built-in game.

use serde::Deserialize;
use serde_json::Value as Json;

use super::catalog::{GAMES, STARTERS};
use super::changes::{Draft, keep_one_language, take_rows};
use super::unpack::unpacked;
use super::{Editor, Job, Reason, Refusal, Reply};
use crate::api::Options;
use crate::diagnostic::Location;
use crate::edit::without_comments;
use crate::files::{MemoryFiles, builtin};
use crate::language::templates::BASE;
use crate::reader::{language_tag, with_fallback};

#[derive(Deserialize)]
pub struct Ask {
    game: String,
    language: String,
}

pub fn start(job: &Job<'_>, ask: Ask) -> Result<Reply, Refusal> {
    let (folder, path, text) = [STARTERS, GAMES]
        .into_iter()
        .filter(|folder| builtin::stems(folder, ".toml").contains(&ask.game.as_str()))
        .map(|folder| (folder, format!("{folder}/{}.toml", ask.game)))
        .find_map(|(folder, path)| Some((folder, path.clone(), builtin::text(&path)?)))
        .ok_or_else(|| Refusal::new(Reason::NotAGame, format!("there is no built-in game `{}`", ask.game)))?;
    // Its tables are read from beside the built-in spec.
    let (editor, files) = (Editor::new(Location::BuiltIn(path), Options::new()), MemoryFiles::new());
    let job = Job { editor: &editor, files: &files, ..*job };
    let mut draft = Draft::new(&job, text.to_owned())?;

    let deck_count = draft.spec.get("deck").and_then(Json::as_array).map_or(0, Vec::len);
    let has_table = text.lines().any(|line| line.starts_with("table"));
    for path in (0..deck_count).map(|index| format!("deck[{index}]")).chain(["track".to_owned()]) {
        take_rows(&mut draft, &path)?;
    }
    let (own, asked) = (draft.language(), language_tag(&ask.language));
    let title = draft.spec.get("title").cloned().unwrap_or_default();
    let language = with_fallback(&asked).find(|tag| title.get(tag).is_some()).unwrap_or(&own).to_owned();
    translate(&mut draft, &language, &own);
    draft.save()?;

    // The comments are in English, and in a game with a table they speak of its file.
    let keeps_comments = with_fallback(&asked).any(|tag| tag == BASE) && !has_table;
    let text = if keeps_comments { draft.text } else { without_comments(&draft.text) };
    Ok(unpacked(&text, builtin::named_in(&text, folder)))
}

/// Keeps each text in one language alone.
fn translate(draft: &mut Draft<'_>, language: &str, own: &str) {
    // Squares and `[play]` name a deck as the spec's own language does.
    let names: Vec<_> = draft
        .spec
        .get("deck")
        .and_then(Json::as_array)
        .into_iter()
        .flatten()
        .map(|deck| deck["name"].clone())
        .collect();
    let rename = |holder: &mut Json, key: &str| {
        let name = names.iter().find(|name| name.get(own).is_some_and(|name| holder.get(key) == Some(name)));
        if let Some(name) = name.and_then(|name| name.get(language)) {
            holder[key] = name.clone();
        }
    };
    for square in draft.spec.get_mut("square").and_then(Json::as_array_mut).into_iter().flatten() {
        rename(square, "card");
    }
    if let Some(play) = draft.spec.get_mut("play") {
        rename(play, "deck");
    }
    draft.spec.iter_mut().for_each(|(key, value)| keep_one_language(value, key, &[language, own]));
    if language != own {
        draft.spec.insert("language".to_owned(), language.into());
    }
}
