use std::collections::BTreeSet;

use serde_json::Value as Json;

use super::*;
use crate::Options;
use crate::diagnostic::Location;
use crate::language::Language;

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
    for name in ["gato", "classroom", "ghost-maze"] {
        let (spec, options) = (Location::BuiltIn(format!("games/{name}.toml")), Options::new());
        let game = crate::api::check(&crate::MemoryFiles::new(), &spec, &options).unwrap().1.unwrap().game.unwrap();
        let mut view = view::of_game(&game, &Language::default());
        view.extend(match &game.board {
            Board::Race(race) => race::view(race, &game.directory, &Language::default(), false),
            Board::Maze(maze) => maze::view(maze),
        });
        paths(&view.into(), "", &mut all);
    }
    let manual = include_str!("../../docs/templates.md");
    let missing: Vec<_> =
        all.iter().filter(|path| !manual.contains(&format!("`{}`", path.rsplit('.').next().unwrap()))).collect();
    assert!(missing.is_empty(), "{missing:?}");
    insta::assert_snapshot!(all.into_iter().collect::<Vec<_>>().join("\n"));
}
