//! Every key of a spec and a theme, with odd values: none causes a panic, and whatever passes the check builds.
//!
//! The games in `games/` have no errors, and hold every key between them. A new key must be added to one of them.

use std::collections::BTreeSet;

use include_dir::{Dir, include_dir};
use serde_json::{Value as Json, json};

use super::games::{Tally, judge};
use super::{AWKWARD, for_seeds, mangled};
use crate::random::Random;
use crate::reader::Read;
use crate::spec::Spec;
use crate::{MemoryFiles, Options, compile_from};

static GAMES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/fuzz/keys/games");

const PICTURES: [&str; 10] =
    ["goose", "🐙", "🇮🇹", "none", "photo.png", "map.svg", "tile.svg", "tall.svg", "wide.svg", "speck.svg"];
/// The keys that every picture has. They count once, wherever the picture stands.
const PICTURE_KEYS: [&str; 6] = ["from", "fit", "focus", "faces", "holding", "recolor"];

fn games() -> Vec<Json> {
    let specs = GAMES.files().filter(|file| file.path().extension().is_some_and(|ending| ending == "toml"));
    specs.map(|file| toml::from_slice(file.contents()).unwrap()).collect()
}

fn try_game(spec: &str, tally: &mut Tally) {
    let files = GAMES.files().chain(GAMES.dirs().flat_map(Dir::files));
    let files = files.fold(MemoryFiles::new(), |files, file| files.with(file.path(), file.contents()));
    let game = compile_from(&files.with("game.toml", spec), "game.toml", &Options::new().solution(true));
    judge(&game.unwrap(), tally);
}

fn is_picture(schema: &Json) -> bool {
    schema["properties"]["holding"].is_object()
}

/// Lists the keys of a table, each with its full name and its schema.
fn keys_of<'a>(schema: &'a Json, name: &str) -> Vec<(&'a str, String, &'a Json)> {
    let full_name = |key: &str| {
        if is_picture(schema) && PICTURE_KEYS.contains(&key) {
            format!("a picture's {key}")
        } else {
            format!("{name}.{key}")
        }
    };
    let keys = schema["properties"].as_object().into_iter().flatten();
    keys.map(|(key, inner)| (key.as_str(), full_name(key), inner)).collect()
}

fn all_keys(schema: &Json, name: &str, names: &mut BTreeSet<String>) {
    for (_, name, inner) in keys_of(schema, name) {
        all_keys(inner, &name, names);
        names.insert(name);
    }
}

/// A key where it stands in a game.
struct Place<'a> {
    name: String,
    /// The JSON pointer to its table.
    table: String,
    key: &'a str,
    schema: &'a Json,
}

fn places<'a>(value: &Json, schema: &'a Json, name: &str, pointer: &str) -> Vec<Place<'a>> {
    let mut found = Vec::new();
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        found.extend(places(item, schema, name, &format!("{pointer}/{index}")));
    }
    for (key, name, schema) in keys_of(schema, name).into_iter().filter(|(key, ..)| value.get(key).is_some()) {
        found.extend(places(&value[key], schema, &name, &format!("{pointer}/{key}")));
        found.push(Place { name, table: pointer.to_owned(), key, schema });
    }
    found
}

fn pick<T: Clone>(choices: &[T], random: &mut Random) -> T {
    choices[random.below(choices.len())].clone()
}

/// Makes another value of the same kind, which may be at or past the key's limit.
fn varied(value: &Json, schema: &Json, random: &mut Random) -> Json {
    match (value, schema["enum"].as_array().or(schema["items"]["enum"].as_array())) {
        (Json::Array(items), _) if !items.is_empty() => {
            let count = pick(&[0, 1, 2, 3, 7, 40], random);
            (0..count).map(|_| varied(&pick(items, random), schema, random)).collect()
        }
        _ if is_picture(schema) => match pick(&PICTURES, random) {
            from if random.below(3) > 0 => from.into(),
            from => json!({ "from": from, "fit": "cover", "holding": pick(&PICTURES, random) }),
        },
        (_, Some(choices)) => pick(choices, random),
        (Json::Bool(truth), _) => (!truth).into(),
        (Json::Number(number), _) => match (number.as_f64().unwrap_or_default(), random.below(8)) {
            (_, 0) => pick(&[i64::MIN, -1, 255, 256, 65_536, 1 << 32, i64::MAX], random).into(),
            (old, _) => {
                pick(&[0.0, 1.0, old - 1.0, old + 1.0, old / 4.0, 2.0 * old, 3.0 * old, 10.0 * old], random).into()
            }
        },
        (Json::String(text), _) => match random.below(4) {
            0 => pick(&AWKWARD, random).into(),
            1 => format!("{text} ").repeat(pick(&[2, 10, 200], random)).into(),
            _ => mangled(&[text], random).into(),
        },
        _ => value.clone(),
    }
}

/// Changes or removes one or two keys of one of the games.
fn odd_game(games: &[Json], schema: &Json, random: &mut Random) -> String {
    let mut game = pick(games, random);
    let places = places(&game, schema, "", "");
    for _ in 0..=random.below(2) {
        let Place { table, key, schema, .. } = &places[random.below(places.len())];
        let Some(table) = game.pointer_mut(table).and_then(Json::as_object_mut) else { continue };
        match table.get_mut(*key).filter(|value| random.below(if value.is_object() { 2 } else { 6 }) > 0) {
            Some(value) => *value = varied(value, schema, random),
            None => _ = table.shift_remove(*key),
        }
    }
    toml::to_string(&game).unwrap()
}

#[test]
fn every_key_of_the_schema_is_generated() {
    let (games, schema, mut missing) = (games(), Spec::schema(), BTreeSet::new());
    all_keys(&schema, "", &mut missing);
    assert!(missing.contains(".theme.scenery.tilt") && missing.contains(".deck.card.next"), "{missing:?}");
    // The generator chooses evenly among these places.
    for place in games.iter().flat_map(|game| places(game, &schema, "", "")) {
        missing.remove(&place.name);
    }
    assert!(missing.is_empty(), "add these keys to a game in src/fuzz/keys/games: {missing:?}");
}

#[test]
fn the_games_that_hold_every_key_build() {
    let mut tally = Tally::default();
    for game in games() {
        try_game(&toml::to_string(&game).unwrap(), &mut tally);
        assert_eq!(tally.laid_out, tally.tried, "{} has an error", game["title"]);
    }
}

#[test]
fn any_key_with_an_odd_value() {
    let (games, schema, mut tally) = (games(), Spec::schema(), Tally::default());
    for_seeds(20, |random| odd_game(&games, &schema, random), |spec| try_game(spec, &mut tally));
    assert!(4 * tally.laid_out >= tally.tried, "few games were laid out: {tally:?}");
}
