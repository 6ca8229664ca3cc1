use serde_json::{Value as Json, json};

use super::{Edit, apply};
use crate::random::Random;

const SPEC: &str = r#"# Our game
title = 'Race'   # shown large
play.dice = "1d6"

[Track]
squares   = 30 # for now
colours = [
    "red",  # first
    "blue", # second
]

# The good squares
[[square]]
at = [3, 9, 12]
# A ladder
go = 20
picture = { from = "a.jpg", fit = "cover" }

[[square]]
at = 5
text = """
Two
lines"""

[[deck]]
name = "Luck"

[[deck.card]]
move = 1

# The end
"#;

fn remove(path: &str) -> Edit {
    Edit::Remove { path: path.to_owned() }
}

fn append(path: &str, value: Json) -> Edit {
    Edit::Append { path: path.to_owned(), value }
}

#[test]
fn an_edit_changes_its_own_lines_and_no_others() {
    let cases = [
        (Edit::set("track.squares", 42), "squares   = 30 # for now", "squares   = 42 # for now"),
        (Edit::set("title", "Race"), "", ""),
        (Edit::set("track.colors[1]", "green"), "\"blue\",", "\"green\","),
        (Edit::set("square[0].at[1]", 10), "[3, 9, 12]", "[3, 10, 12]"),
        (Edit::set("square[1].at[0]", 6), "at = 5", "at = 6"),
        (Edit::set("square[0].picture.fit", "contain"), "\"cover\"", "\"contain\""),
        (Edit::set("square[1].miss", 2), "lines\"\"\"\n", "lines\"\"\"\nmiss = 2\n"),
        (Edit::set("play.finish", "reach"), "\"1d6\"\n", "\"1d6\"\nplay.finish = \"reach\"\n"),
        (Edit::set("print.paper", "a4"), "move = 1\n", "move = 1\n\n[print]\npaper = \"a4\"\n"),
        (append("square", json!({ "at": 7 })), "lines\"\"\"\n", "lines\"\"\"\n\n[[square]]\nat = 7\n"),
        (append("deck[0].card", json!({ "miss": 1 })), "move = 1\n", "move = 1\n\n[[deck.card]]\nmiss = 1\n"),
        (append("track.colors", json!("green")), "# second\n", "# second\n    \"green\",\n"),
        (append("square[1].at", json!(8)), "at = 5", "at = [5, 8]"),
        (remove("square[0].go"), "go = 20\n", ""),
        (remove("square[0].at[0]"), "[3, 9, 12]", "[9, 12]"),
        (remove("square[0].picture.fit"), ", fit = \"cover\" }", " }"),
        (remove("square[1]"), "[[square]]\nat = 5\ntext = \"\"\"\nTwo\nlines\"\"\"\n\n", ""),
        (remove("deck"), "[[deck]]\nname = \"Luck\"\n\n[[deck.card]]\nmove = 1\n\n", ""),
        (remove("square[7].go"), "", ""),
    ];
    for (edit, old, new) in cases {
        for end in ["\n", "\r\n"] {
            let wanted = SPEC.replacen(old, new, 1).replace('\n', end);
            assert_eq!(apply(&SPEC.replace('\n', end), std::slice::from_ref(&edit)).unwrap(), wanted, "{edit:?}");
        }
    }
}

#[test]
fn mixed_line_ends_and_a_missing_last_one_are_kept() {
    assert_eq!(apply("a = 1\r\nb = 2\nc = 3\nd = 4", &[Edit::set("b", 5)]).unwrap(), "a = 1\r\nb = 5\nc = 3\nd = 4");
    assert_eq!(apply("a = 1", &[Edit::set("b", 5)]).unwrap(), "a = 1\nb = 5\n");
}

#[test]
fn an_edit_that_cannot_be_made_says_why() {
    let cases = [
        (SPEC, Edit::set("square[5].go", 1), "there is no item 5"),
        (SPEC, Edit::set("title.en", "A"), "is not a table"),
        (SPEC, Edit::set("square[x]", 1), "no path"),
        (SPEC, Edit::set("track", 1), "one by one"),
        (SPEC, Edit::set("title", Json::Null), "remove the key"),
        ("title = ", Edit::set("title", "A"), "not valid TOML"),
    ];
    for (text, edit, words) in cases {
        let error = apply(text, &[edit]).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

fn data(text: &str) -> Json {
    serde_json::to_value(text.parse::<toml::Table>().unwrap_or_else(|error| panic!("{error}\n{text}"))).unwrap()
}

/// Lists every place below `value`, each as a path and as a JSON pointer.
fn places(value: &Json, path: &str, pointer: &str, all: &mut Vec<(String, String)>) {
    let dot = if path.is_empty() { "" } else { "." };
    let children: Vec<_> = match value {
        Json::Object(keys) => keys.iter().map(|(key, value)| (format!("{dot}{key}"), key.clone(), value)).collect(),
        Json::Array(items) => (0..).zip(items).map(|(at, item)| (format!("[{at}]"), format!("{at}"), item)).collect(),
        _ => Vec::new(),
    };
    for (step, part, child) in children {
        let (path, pointer) = (format!("{path}{step}"), format!("{pointer}/{part}"));
        places(child, &path, &pointer, all);
        all.push((path, pointer));
    }
}

/// Makes a random edit, and makes the same change to `wanted`.
fn random_edit(wanted: &mut Json, random: &mut Random) -> Edit {
    let mut all = Vec::new();
    places(wanted, "", "", &mut all);
    let (path, pointer) = random.pick(&all).unwrap().clone();
    let texts = ["plain", "it's \"so\"", "two\nlines\n", "back\\slash # no comment", "'''\"\"\"", "\u{1}é", ""];
    let values = [json!(random.pick(&texts)), json!(random.below(99)), json!([0.5, true]), json!({ "a b": "c" })];
    let value = random.pick(&values).unwrap().clone();
    let (holder, last) = pointer.rsplit_once('/').unwrap();
    let has_others = wanted.pointer(holder).is_some_and(|holder| match holder {
        Json::Array(items) => items.len() > 1,
        other => other.as_object().unwrap().len() > 1,
    });
    if has_others && random.below(3) == 0 {
        match wanted.pointer_mut(holder).unwrap() {
            Json::Array(items) => items.remove(last.parse().unwrap()),
            keys => keys.as_object_mut().unwrap().shift_remove(last).unwrap(),
        };
        return remove(&path);
    }
    match wanted.pointer_mut(&pointer).unwrap() {
        Json::Array(items) => {
            let value = if items.iter().all(Json::is_object) { json!({ "text": value }) } else { value };
            items.push(value.clone());
            append(&path, value)
        }
        Json::Object(keys) if !keys.contains_key("added") => {
            keys.insert("added".to_owned(), value.clone());
            Edit::set(format!("{path}.added"), value)
        }
        same @ Json::Object(_) => Edit::set(path, same.clone()),
        old => {
            old.clone_from(&value);
            Edit::set(path, value)
        }
    }
}

#[test]
fn random_edits_change_only_what_they_name() {
    let comments =
        |text: &str| text.lines().filter(|line| line.starts_with("# ")).map(String::from).collect::<Vec<_>>();
    let game = |name: &str| crate::files::builtin::text(&format!("games/{name}.toml")).unwrap();
    for (seed, original) in (0..240).zip([SPEC, SPEC, SPEC, game("gato"), game("ghost-maze")].into_iter().cycle()) {
        let (mut random, mut text, mut wanted) = (Random::new(seed), original.to_owned(), data(original));
        for _ in 0..6 {
            let edit = random_edit(&mut wanted, &mut random);
            text = apply(&text, std::slice::from_ref(&edit)).unwrap_or_else(|error| panic!("{error}\n{text}"));
            assert_eq!(data(&text), wanted, "seed {seed}: {edit:?}\n{text}");
            assert_eq!(comments(&text), comments(original), "seed {seed}: {edit:?}");
        }
    }
}
