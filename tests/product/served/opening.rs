//! What `edit` takes for a game.

use std::fs;

use serde_json::Value;

use super::{Served, names_in, read};
use crate::project::{Project, TRACK};

#[test]
fn a_new_game_is_made_by_its_first_save_and_keeps_its_id() {
    let project = Project::empty().with("empty/.DS_Store", "").with("photos/cat.jpg", "");
    for (game, spec) in [
        ("new/party", "new/party/game.toml"),
        ("empty", "empty/game.toml"),
        ("quiz.toml", "quiz.toml"),
        ("photos/game.toml", "photos/game.toml"),
    ] {
        let before = names_in(&project, "");
        let served = Served::of(&project, &format!("edit {game}"));
        let stored = served.stored();
        assert!(stored["text"] == Value::Null && served.said.contains("when you choose a game"), "{}", served.said);
        assert_eq!(names_in(&project, ""), before);
        assert_eq!(served.save(TRACK, None)["is_saved"], true);
        assert_eq!(read(&project, spec), TRACK);
        assert_eq!(Served::of(&project, &format!("edit ./{spec}")).stored()["id"], stored["id"]);
    }
}

#[test]
fn a_built_in_game_is_copied_once() {
    let project = Project::empty();
    project.run("new expected --from gato");
    let served = Served::of(&project, "edit gato");
    assert!(served.said.contains("a copy of it, in the new folder `gato`"), "{}", served.said);
    assert_eq!(names_in(&project, "gato"), names_in(&project, "expected"));
    assert_eq!(served.stored()["text"], read(&project, "expected/game.toml"));

    fs::write(project.path("gato/game.toml"), TRACK).unwrap();
    let again = Served::of(&project, "edit gato");
    assert!(again.stored()["text"] == TRACK && !again.said.contains("copy"), "{}", again.said);
}

#[test]
fn what_is_likely_a_slip_is_refused() {
    let project = Project::empty().with("party.toml", TRACK).with("latin.toml", b"caf\xe9").with("taxes/2020.pdf", "");
    for (game, words) in [
        ("party", "did you mean `party.toml`?"),
        ("taxes", "to start a new game beside its files"),
        ("latin.toml", "choosing the encoding UTF-8"),
        ("*.toml", "there is no file"),
    ] {
        let (status, _, said) = project.run(&format!("edit {game} --port 0 --no-open"));
        assert!(status == 2 && said.contains(words), "{game}: {said}");
    }
}
