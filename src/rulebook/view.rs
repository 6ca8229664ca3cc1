//! What templates see of any game. `docs/templates.md` promises these names.

use serde_json::{Map, Value as Json, json};

use super::document::{self, Block};
use super::engine::markdown;
use super::{references, versions};
use crate::game::race::Face;
use crate::game::{Directory, Game, OwnRule, RulesSection, Text};
use crate::language::Language;

pub type View = Map<String, Json>;

pub fn object(value: Json) -> View {
    if let Json::Object(object) = value { object } else { View::new() }
}

/// Passes on a plain text, which is escaped wherever a template prints it.
pub fn plain(text: Option<&Text>) -> Json {
    text.map_or(Json::Null, |text| text.trim().into())
}

/// Passes on the user's Markdown, with its references written out.
pub fn rich(text: Option<&Text>, directory: &Directory) -> Json {
    text.map_or(Json::Null, |text| markdown(&references::expand(&dedented(text), directory)))
}

/// Reads the user's Markdown as blocks, with its references written out.
pub fn blocks(text: &str, directory: &Directory) -> Vec<Block> {
    document::parse(&references::expand(&dedented(text), directory))
}

/// Removes the indent that a long string often has in a spec, since Markdown would take it for code.
pub fn dedented(text: &str) -> String {
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let later = text.lines().skip(1).filter(|line| !line.trim().is_empty()).map(indent).min().unwrap_or(0);
    let common = text
        .lines()
        .next()
        .map(indent)
        .filter(|&first| first > 0)
        .map_or(if later >= 4 { later } else { 0 }, |first| first.min(later));
    text.lines().map(|line| &line[indent(line).min(common)..]).collect::<Vec<_>>().join("\n").trim().to_owned()
}

pub fn of_game(game: &Game, language: &Language) -> View {
    let rule = |rule: &OwnRule| json!({ "title": plain(rule.title.as_ref()), "text": rich(Some(&rule.text), &game.directory) });
    let replacing = |part: Option<RulesSection>| {
        game.rules.iter().filter(|rule| rule.replaces == part).map(rule).collect::<Vec<_>>()
    };
    object(json!({
        "title": plain(Some(&game.title)),
        "subtitle": plain(game.subtitle.as_ref()),
        "dedication": plain(game.dedication.as_ref()),
        "intro": rich(game.intro.as_ref(), &game.directory),
        "language": language.tag,
        "first": game.first,
        "needs": game.needs.iter().map(|need| plain(Some(need))).collect::<Vec<_>>(),
        "rules": replacing(None),
        "replaced": {
            "setup": replacing(Some(RulesSection::Setup)),
            "turn": replacing(Some(RulesSection::Turn)),
            "winning": replacing(Some(RulesSection::Winning)),
            "all": replacing(Some(RulesSection::All)),
        },
        "versions": versions::of_game(game),
        "maze": null,
    }))
}

/// Gives a square's name, unless its label says the same.
pub fn name_beside_label(face: &Face) -> Json {
    let is_label = |name: &Text| face.label.as_ref().is_some_and(|label| label.trim() == name.trim());
    plain(face.name.as_ref().filter(|name| !is_label(name)))
}
