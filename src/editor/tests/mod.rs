//! The messages, tried through their frames as the page sends them.

mod changes;
mod games;
mod random_changes;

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

#[test]
fn the_catalog_has_titles_in_the_language_that_is_asked_for() {
    let catalog = ask(json!({ "do": "catalog", "language": "nl-BE" }));
    let game = |name: &str| catalog["games"].as_array().unwrap().iter().find(|game| game["name"] == name).unwrap();
    assert_eq!(*game("goose"), json!({ "name": "goose", "title": "Ganzenbord", "kind": "race", "is_starter": false }));
    assert_eq!((&game("hedge-maze")["title"], &game("hedge-maze")["kind"]), (&json!("The Hedge Maze"), &json!("maze")));
}
