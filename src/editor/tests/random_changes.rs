//! Random changes to built-in and made-up games, judged by what the resolver makes of them.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use super::ask;
use super::changes::changed;
use crate::compile::{Pipeline, Settings};
use crate::diagnostic::{Code, Location, Severity};
use crate::edit::comments;
use crate::files::{MemoryFiles, builtin};
use crate::game::Board;
use crate::play::Effect;
use crate::random::Random;

const MADE_UP: [&str; 3] = [
    "# Ranks\r\nTitle = 'A'\r\nTrack.Squares = 24\r\nTrack.layout = 'serpentine'\r\n\r\n[[Square]]\r\nAT = '1-12' # spring\r\n\
     Colour = 'green'\r\npicture = 'sun'\r\nname = 'Unused'\r\n[[Square]]\r\nat = '5-6'\r\ncolour = 'red'\r\ntext = 'Two'\r\n\
     [[Square]]\r\nat = [14, 15, 16]\r\ncolour = 'blue'\r\n# Wins on 16\r\n[[Square]]\r\nat = '16, 17'\r\ncolour = 'red'\r\n\
     [[Square]]\r\nat = [ # up\r\n  3, # first\r\n  9,\r\n  19, # last\r\n]\r\ngo = '11, 13, 7'\r\ndraw = 'arrow' # thin\r\n\
     label = [1.50, '', 'c']\r\n[[Square]]\r\nat = 9\r\nstop = 'yes'\r\n[Square.picture] # long\r\nfrom = 'cat'\r\n",
    "title = { en = 'B', nl = 'C' }\nsquare = [ # all\n  { at = '2-20 by 6', miss = 1, freed = 'passed' }, # slow\n  \
     { at = [3, 4], text = [{ en = 'a', nl = 'b' }, 'c'], picture = ['cat', { from = 'sun', fit = 'cover' }] },\n  \
     { at = '10a-c', picture = 'tree' },\n  { at = 7, color = 'black', gain = 1 },\n]\n[counters]\nname = 'coins'\n\
     [track]\nsquares = 26\nlayout = 'winding'\ncolors = 'red, blue, green'\n[branch]\nfrom = 10\nto = 16\nsquares = 3\n",
    "title = 'D'\n[track]\nsquares = 20\nlayout = 'loop'\n# One\n[square]\nat = '17-20'\nmove = 5 # round\n\
     name.en = 'Wind'\n# Dutch\nname.nl = 'Bries'\n",
];

/// What each square shows and does, by key.
type Looks = BTreeMap<String, BTreeMap<&'static str, String>>;

/// Resolves a race. It also gives its errors, but for those of the proofs, which any new jump may cause.
fn resolved(text: &str) -> (Looks, Vec<String>) {
    let (files, settings) = (MemoryFiles::new().with("game.toml", text), Settings::default());
    let mut pipeline = Pipeline::new(&files, &Location::File("game.toml".into()), &settings);
    let spec = pipeline.read().unwrap().unwrap_or_else(|| panic!("{text}"));
    let Board::Race(race) = pipeline.check(spec).game.unwrap().board else { panic!() };
    let looks = race.all_squares().map(|square| {
        let (face, effect) = (race.face(square), race.effect(square));
        let word = |text: &Option<crate::game::Text>| text.as_deref().cloned().unwrap_or_default();
        let jump = effect.jump.map(|jump| jump.by.map_or(race.number(jump.to), |by| format!("by {by}")));
        let keys = [
            ("name", word(&face.name)),
            ("label", word(&face.label)),
            ("text", word(&face.text)),
            ("answer", word(&face.answer)),
            ("color", word(&face.color)),
            ("saying", word(&face.saying)),
            ("picture", face.picture.as_ref().map(|picture| picture.from.value.clone()).unwrap_or_default()),
            ("rule", word(&face.rule) + &word(&face.caption)),
            ("jump", jump.unwrap_or_default()),
            ("effect", format!("{:?} {}", Effect { jump: None, ..*effect }, race.traits(square).is_stop)),
        ];
        (race.number(square), keys.into())
    });
    let of_keys = [Code::InvalidValue, Code::ConflictingEffects, Code::UnknownSquare, Code::UnknownKey];
    let errors = pipeline.diagnostics().into_iter().filter(|found| found.severity() == Severity::Error);
    (looks.collect(), errors.filter(|found| of_keys.contains(&found.kind)).map(|found| found.to_string()).collect())
}

/// Makes a few changes to each game. `step` gives one, with a judge of the squares before and after it.
fn try_games(count: usize, step: impl Fn(&Looks, &mut Random) -> (Json, Box<dyn Fn(&Looks, &Looks) -> bool>)) {
    let rounds: u64 = std::env::var("FUZZ").map_or(1, |rounds| rounds.parse().unwrap());
    let names = ["games", "games/starters"].into_iter().flat_map(|folder| builtin::stems(folder, ".toml"));
    let started = names.map(|name| ask(json!({ "do": "start", "game": name, "language": "en" })));
    let built_in: Vec<_> = started.map(|reply| reply["text"].as_str().unwrap().to_owned()).collect();
    let games = built_in.iter().map(String::as_str).filter(|text| text.contains("[track]")).chain(MADE_UP.repeat(4));
    let (mut made, mut refused) = (0, 0);
    for (seed, original) in (0..).zip(games.collect::<Vec<_>>().repeat(rounds as usize)) {
        let (mut random, mut text) = (Random::new(seed), original.to_owned());
        let (mut before, errors) = resolved(&text);
        assert_eq!(errors, [""; 0]);
        for _ in 0..count {
            let (change, is_right) = step(&before, &mut random);
            let new = match changed(&MemoryFiles::new(), &text, &change) {
                Ok(new) => new,
                Err(kind) => {
                    assert!(kind == "taken" || kind == "limit", "{kind}: {change}\n{text}");
                    refused += 1;
                    continue;
                }
            };
            let (after, mut errors) = resolved(&new);
            let case = format!("seed {seed}: {change}\n{}", diffy::create_patch(&text, &new));
            let sorted = |text| BTreeMap::from_iter(comments(text).into_iter().map(|comment| (comment, ())));
            assert_eq!(sorted(&new), sorted(&text), "{case}");
            // Only its author knows what a question with a card, or a circle of jumps, was meant to be.
            let error_count = errors.len();
            errors.retain(|error| !error.contains("has a question"));
            assert_eq!(errors, [""; 0], "{case}");
            if error_count == 0 {
                assert!(is_right(&before, &after), "{case}");
                (text, before, made) = (new, after, made + 1);
            }
        }
    }
    assert!(made > 3 * refused, "{made} changes were made, and {refused} refused");
}

fn differences(before: &Looks, after: &Looks) -> Vec<(String, &'static str)> {
    let keys = before.iter().flat_map(|(square, keys)| keys.keys().map(move |key| (square.clone(), *key)));
    keys.filter(|(square, key)| before[square][key] != after[square][key]).collect()
}

fn any_square(looks: &Looks, random: &mut Random) -> String {
    looks.keys().nth(random.below(looks.len())).unwrap().clone()
}

#[test]
fn a_change_of_a_square_touches_that_square_and_key_alone() {
    try_games(5, |looks, random| {
        let (square, target) = (any_square(looks, random), any_square(looks, random));
        let no_effect =
            ["go", "move", "repeat", "miss", "wait", "throw_again", "card", "until"].map(|key| (key, Json::Null));
        let (key, value) = match random.below(9) {
            index @ 0..5 => {
                [("text", "New\nwords"), ("picture", "moon"), ("color", "pink"), ("name", "N"), ("label", "L")][index]
            }
            5 | 6 if target != square => ("go", target.as_str()),
            _ => ("miss", "2"),
        };
        let (is_effect, value) = (matches!(key, "go" | "miss"), (random.below(3) > 0).then(|| value.to_owned()));
        let mut keys = if is_effect { Json::from_iter(no_effect) } else { json!({}) };
        keys[key] = json!(value);
        let change = json!({ "square": square, "keys": keys });
        let judge = move |before: &Looks, after: &Looks| {
            let is_given = match (key, value.as_deref()) {
                // The track's colours are dealt to a square that has none.
                ("color", None) => true,
                ("miss", value) => after[&square]["effect"].contains("Miss(2)") == value.is_some(),
                (key, value) => after[&square][if is_effect { "jump" } else { key }] == value.unwrap_or_default(),
            };
            let may_differ = |own: &str| if is_effect { matches!(own, "effect" | "jump" | "rule") } else { own == key };
            is_given && differences(before, after).iter().all(|(own, key)| *own == square && may_differ(key))
        };
        (change, Box::new(judge))
    });
}

#[test]
fn a_swap_exchanges_two_squares_and_changes_only_what_leads_to_them() {
    try_games(2, |looks, random| {
        let special: Looks = looks.clone().into_iter().filter(|(_, keys)| !keys["name"].is_empty()).collect();
        let pair = [any_square(if special.is_empty() { looks } else { &special }, random), any_square(looks, random)];
        let change = json!({ "swap": pair });
        let judge = move |before: &Looks, after: &Looks| {
            let has_moved = |key: &str| (0..2).all(|side| after[&pair[side]][key] == before[&pair[1 - side]][key]);
            let follows = |square: &String, key: &str| match key {
                "jump" => [before, after].iter().all(|looks| pair.contains(&looks[square]["jump"])),
                "text" | "rule" | "saying" => pair.iter().any(|name| before[square][key].contains(name.as_str())),
                _ => false,
            };
            let is_explained =
                |(square, key): &(String, &str)| (pair.contains(square) && *key != "label") || follows(square, key);
            has_moved("name")
                && has_moved("effect")
                && has_moved("answer")
                && differences(before, after).iter().all(is_explained)
        };
        (change, Box::new(judge))
    });
}

#[test]
fn a_resized_track_keeps_its_goal_and_all_its_names_in_order() {
    let main_track =
        |looks: &Looks| -> Vec<_> { (0..=1000).filter_map(|number| looks.get(&number.to_string()).cloned()).collect() };
    let last = |looks: &Looks| looks.keys().filter_map(|name| name.parse::<usize>().ok()).max().unwrap();
    try_games(2, move |looks, random| {
        let length = (last(looks) * (70 + random.below(60)) / 100).max(10);
        let judge = move |before: &Looks, after: &Looks| {
            let in_order = |looks: &Looks, key: &str| {
                let mut words: Vec<_> =
                    main_track(looks).iter().map(|keys| keys[key].clone()).filter(|word| !word.is_empty()).collect();
                words.dedup();
                words
            };
            let keeps_goal = ["label", "text"]
                .iter()
                .all(|key| before[&last(before).to_string()][key] == after[&length.to_string()][key]);
            last(after) == length
                && keeps_goal
                && ["name", "label", "answer"].iter().all(|key| in_order(before, key) == in_order(after, key))
        };
        (json!({ "resize": length }), Box::new(judge))
    });
}

#[test]
fn any_race_takes_any_layout_without_an_error() {
    try_games(1, |_, random| {
        let layout = random.pick(&["spiral", "serpentine", "winding", "loop"]);
        let judge =
            |before: &Looks, after: &Looks| before.iter().all(|(square, keys)| after[square]["name"] == keys["name"]);
        (json!({ "layout": layout }), Box::new(judge))
    });
}
