mod wording;

use std::collections::BTreeSet;

use serde_json::Value as Json;

use super::*;
use crate::Options;
use crate::diagnostic::Location;

/// Between them they have every kind of throw, card, question, counter and track.
const GAMES: [&str; 3] =
    [include_str!("games/colours.toml"), include_str!("games/quiz.toml"), include_str!("games/market.toml")];

fn game(spec: &str, language: &str) -> Game {
    let (files, options) = (crate::MemoryFiles::new().with("game.toml", spec), Options::new().language(language));
    let (pipeline, checked) = crate::api::check(&files, &Location::File("game.toml".into()), &options).unwrap();
    assert!(!pipeline.has_errors(), "{spec}\n{:?}", pipeline.diagnostics());
    checked.unwrap().game.unwrap()
}

fn paths(json: &Json, path: &str, all: &mut BTreeSet<String>) {
    for (key, value) in json.as_object().into_iter().flatten().filter(|(key, _)| !key.starts_with('$')) {
        all.insert(format!("{path}{key}"));
        paths(value, &format!("{path}{key}."), all);
    }
    json.as_array().into_iter().flatten().for_each(|item| paths(item, path, all));
}

/// Users' templates depend on these names: the snapshot may gain lines, but never lose one.
#[test]
fn what_templates_see_is_as_promised_and_documented() {
    let mut all = BTreeSet::new();
    let built_in = ["gato", "classroom", "ghost-maze"].map(|name| {
        let (spec, options) = (Location::BuiltIn(format!("games/{name}.toml")), Options::new());
        crate::api::check(&crate::MemoryFiles::new(), &spec, &options).unwrap().1.unwrap().game.unwrap()
    });
    for game in built_in.into_iter().chain(GAMES.map(|spec| game(spec, "en"))) {
        let language = &Templates::built_in("en").unwrap().language;
        let mut view = view::of_game(&game, language);
        view.extend(match &game.board {
            Board::Race(race) => race::view(Subject { race, directory: &game.directory, language }, false),
            Board::Maze(maze) => maze::view(maze),
        });
        paths(&view.into(), "", &mut all);
    }
    let manual = include_str!("../../../docs/templates.md");
    let missing: Vec<_> =
        all.iter().filter(|path| !manual.contains(&format!("`{}`", path.rsplit('.').next().unwrap()))).collect();
    assert!(missing.is_empty(), "{missing:?}");
    insta::assert_snapshot!(all.into_iter().collect::<Vec<_>>().join("\n"));
}
