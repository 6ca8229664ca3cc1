//! The messages, tried through their frames as the page sends them.

mod changes;
mod draw;
mod frames;
mod games;
mod limits;
mod play;
mod random_changes;
mod sheets;

use serde_json::{Value as Json, json};

use super::{Editor, frame};
use crate::files::MemoryFiles;

/// Sends a message to a new editor, and gives the reply with its attachment.
pub fn send(files: &MemoryFiles, message: &Json, attachment: &[u8]) -> (Json, Vec<u8>) {
    let reply = Editor::default().answer(files, &frame::join(message, attachment));
    let (json, attachment) = frame::split(&reply).unwrap();
    (json, attachment.to_vec())
}

/// Sends a message about a game that has no other files.
pub fn ask(message: Json) -> Json {
    send(&MemoryFiles::new(), &message, &[]).0
}

/// Writes a short race. `rest` follows the keys of `[play]`.
fn race(rest: &str) -> String {
    let top = "title = 'Race'\ntheme = 'plain'\n[track]\nsquares = 20\nlayout = 'winding'\n";
    // A winding path takes long to find, and only branches need one.
    let top = if rest.contains("[branch]") { top.to_owned() } else { top.replace("winding", "serpentine") };
    format!("{top}[play]\ndice = '1d6'\n{rest}")
}

/// Gives a built-in game, in the theme that is drawn quickest.
fn built_in(name: &str) -> String {
    let text = crate::files::builtin::text(&format!("games/{name}.toml")).unwrap();
    crate::edit_spec(text, r#"[{ "set": "theme", "value": "plain" }]"#).unwrap()
}

#[test]
fn the_catalog_has_titles_in_the_language_that_is_asked_for() {
    let catalog = ask(json!({ "do": "catalog", "language": "nl-BE" }));
    let game = |name: &str| catalog["games"].as_array().unwrap().iter().find(|game| game["name"] == name).unwrap();
    assert_eq!(*game("goose"), json!({ "name": "goose", "title": "Ganzenbord", "kind": "race", "is_starter": false }));
    assert_eq!((&game("hedge-maze")["title"], &game("hedge-maze")["kind"]), (&json!("The Hedge Maze"), &json!("maze")));
}
