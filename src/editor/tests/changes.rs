//! The message `edit`, case by case.

use serde_json::{Value as Json, json};

use super::{ask, send};
use crate::files::MemoryFiles;

const TRACK: &str = "title = 'T'\n[track]\nsquares = 30\nlayout = 'serpentine'\n";

/// Gives the text after a change, or the kind of refusal.
pub fn changed(files: &MemoryFiles, text: &str, change: &Json) -> Result<String, String> {
    let reply = send(files, &json!({ "do": "edit", "text": text, "changes": [change] }), &[]).0;
    reply["text"].as_str().map(str::to_owned).ok_or_else(|| reply["error"]["kind"].as_str().unwrap().to_owned())
}

/// Checks a change with either line end, and with a byte order mark.
#[track_caller]
fn check_whole(before: &str, change: Json, after: &str) {
    for form in [|text: &str| text.to_owned(), |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
        assert_eq!(changed(&MemoryFiles::new(), &form(before), &change), Ok(form(after)), "{change}");
    }
}

#[track_caller]
fn check(before: &str, change: Json, after: &str) {
    check_whole(&format!("{TRACK}{before}"), change, &format!("{TRACK}{after}"));
}

fn square(at: i64, keys: Json) -> Json {
    json!({ "square": at.to_string(), "keys": keys })
}

#[test]
fn a_key_is_set_where_a_person_would_write_it() {
    let set = |path: &str, value: Json| json!({ "set": path, "value": value });
    let cases = [
        (
            "# Ours\ntitle = 'A'\ntheme = 'plain'\n",
            set("subtitle", json!("B")),
            "# Ours\ntitle = 'A'\nsubtitle = \"B\"\ntheme = 'plain'\n",
        ),
        (
            "title.en = 'A' # yes\nintro = 'I'\ntitle.nl = 'B'\n",
            set("title", json!("C")),
            "title.en = \"C\" # yes\nintro = 'I'\ntitle.nl = 'B'\n",
        ),
        (
            "language = 'nl-BE'\ntitle = { en = 'A', NL = 'B' }\n",
            set("title", json!("C")),
            "language = 'nl-BE'\ntitle = { en = 'A', NL = \"C\" }\n",
        ),
        ("title = 'A'\n", set("intro", json!("One\nTwo")), "title = 'A'\nintro = \"\"\"\nOne\nTwo\"\"\"\n"),
        ("[Track]\nColours = 'red'\n", set("track.colors", json!(["a", "b"])), "[Track]\nColours = [\"a\", \"b\"]\n"),
        (
            "title = 'A'\n[theme]\nextends = 'plain' # calm\n",
            set("theme", json!("space")),
            "title = 'A'\ntheme = \"space\"\n# calm\n",
        ),
        ("[deck]\nname = 'A'\n", set("deck[0].color", json!("red")), "[deck]\nname = 'A'\ncolor = \"red\"\n"),
        (
            "[deck]\nname = 'A'\n",
            json!({ "append": "deck", "value": { "name": "B" } }),
            "[[deck]]\nname = 'A'\n\n[[deck]]\nname = \"B\"\n",
        ),
        ("title = 'A'\n", set("piece[0].picture", json!("cat")), "title = 'A'\n\n[[piece]]\npicture = \"cat\"\n"),
        (
            "title = 'A'\n",
            set("center.portrait", json!({ "from": "a.jpg" })),
            "title = 'A'\n\n[center]\nportrait = { from = \"a.jpg\" }\n",
        ),
        ("piece = [{ name = 'A' }, { name = 'B' }]\n", json!({ "remove": "piece[0]" }), "piece = [{ name = 'B' }]\n"),
        ("title = 'A'\n", json!({ "remove": "deck[2].card[1]" }), "title = 'A'\n"),
        ("title = 'A'\n", json!({ "remove": "play.dice" }), "title = 'A'\n"),
    ];
    cases.into_iter().for_each(|(before, change, after)| check_whole(before, change, after));
    assert_eq!(changed(&MemoryFiles::new(), "title = ", &set("title", json!("A"))), Err("not-toml".into()));
}

#[test]
fn a_new_entry_stands_in_track_order() {
    let entry = |at: &i64| format!("\n[[square]]\nat = {at}\nmiss = 1\n");
    let entries = |all: &[i64]| all.iter().map(entry).collect::<String>();
    for (before, after) in [(&[][..], &[7][..]), (&[3, 9], &[3, 7, 9]), (&[8, 9], &[7, 8, 9]), (&[20, 5], &[20, 5, 7])]
    {
        check(&entries(before), square(7, json!({ "miss": 1 })), &entries(after));
        check(&entries(after), square(7, json!({ "miss": null })), &entries(before));
    }
}

#[test]
fn a_square_leaves_a_list_or_a_range_only_where_it_must() {
    let ladders = "\n[[square]]\nname = 'Ladder'\nat = [4, 13, 15] # three\ngo = [22, 25, 27]\n";
    check(ladders, square(13, json!({ "go": "26" })), &ladders.replace("25", "26"));
    check(
        ladders,
        square(13, json!({ "color": "red" })),
        &format!("{ladders}\n[[square]]\nat = 13\ncolor = \"red\"\n"),
    );
    let rest = "\n[[square]]\nname = 'Ladder'\nat = [4, 15] # three\ngo = [22, 27]\n";
    check(
        ladders,
        square(13, json!({ "go": null, "miss": 2 })),
        &format!("{rest}\n[[square]]\nat = 13\nname = \"Ladder\"\nmiss = 2\n"),
    );
    let range = "\n[[square]]\nat = '3-27 by 6'\nthrow_again = true\n";
    check(
        range,
        square(15, json!({ "throw_again": false })),
        &range.replace("'3-27 by 6'", "[\"3-9 by 6\", \"21-27 by 6\"]"),
    );
}

#[test]
fn a_new_effect_takes_the_old_one_s_details_along() {
    let well = "\n[[square]]\nat = 5\nwait = true\nfreed = 'passed'\nrule = 'Wait here.'\n";
    check(well, square(5, json!({ "wait": null, "move": 2 })), "\n[[square]]\nat = 5\nmove = 2\n");
    let snake = "\n[[square]]\nat = 9\ngo = 2\ndraw = 'snake'\nrule = 'Back to [[2]].'\n";
    check(snake, square(9, json!({ "repeat": "onward" })), "\n[[square]]\nat = 9\nrepeat = \"onward\"\n");
    check(
        snake,
        square(9, json!({ "go": 3 })),
        &snake.replace("'Back to [[2]].'", "\"Back to [[3]].\"").replace("= 2", "= 3"),
    );
    assert_eq!(changed(&MemoryFiles::new(), TRACK, &square(30, json!({ "miss": 1 }))), Err("taken".into()));
}

#[test]
fn what_leads_to_a_dragged_square_follows_it() {
    let spec = |well: i64| {
        format!(
            "\n# Deep\n[[square]]\nname = 'Well'\nat = {well}\nmiss = 2\n\n[[square]]\nat = 20\ngo = {well}\n\
             text = \"Go back to {well}.\"\n\n[[rule]]\ntitle = 'R'\ntext = \"Mind [[{well}|it]].\"\n"
        )
    };
    check(&spec(9), json!({ "swap": ["9", "12"] }), &spec(12));
    assert_eq!(
        changed(&MemoryFiles::new(), &format!("{TRACK}{}", spec(9)), &json!({ "swap": ["9", "30"] })),
        Err("taken".into())
    );
}

#[test]
fn a_shorter_track_keeps_its_squares_in_proportion() {
    let spec = |last: i64, [from, to]: [i64; 2], half: i64| {
        format!(
            "title = 'T'\nintro = \"Square {last} is the finish.\"\n[track]\nsquares = {last}\n[[square]]\nat = {from}\n\
             go = {to}\n[[square]]\nat = {last}\npicture = 'sun'\n[[square]]\nat = \"1-{half}\"\ncolor = 'red'\n"
        )
    };
    check_whole(&spec(41, [10, 36], 20), json!({ "resize": 21 }), &spec(21, [5, 18], 10));
    check_whole(&spec(41, [10, 36], 20), json!({ "resize": 50 }), &spec(50, [10, 36], 20));
    check_whole(&spec(41, [10, 36], 20), json!({ "resize": 81 }), &spec(81, [20, 72], 20));
    let full = format!("{TRACK}[[square]]\nat = '1-12'\ntext = {:?}\n", ["word"; 12]);
    assert_eq!(changed(&MemoryFiles::new(), &full, &json!({ "resize": 12 })), Err("limit".into()));
}

#[test]
fn a_table_s_keys_are_refused_until_its_rows_are_taken() {
    let rows: String = (1..12).map(|row| format!("00{row},{}\n", if row == 2 { "5" } else { "" })).collect();
    let files = MemoryFiles::new().with("w.csv", format!("text,go\n{rows}"));
    let spec = "title = 'T'\n[track]\ntable = 'w.csv'\n";
    for change in [square(2, json!({ "text": "x" })), square(2, json!({ "miss": 1 })), json!({ "swap": ["2", "3"] })] {
        assert_eq!(changed(&files, spec, &change), Err("in-table".into()), "{change}");
    }
    assert!(changed(&files, spec, &square(3, json!({ "miss": 1, "go": null }))).is_ok());
    let taken = changed(&files, spec, &json!({ "take_rows": "track" })).unwrap();
    assert!(taken.starts_with("title = 'T'\n[track]\nsquares = 12\n\n[[square]]\nat = 1\ntext = \"001\"\n"), "{taken}");
    assert!(taken.contains("at = 2\ntext = \"002\"\ngo = 5\n"), "{taken}");
}

#[test]
fn rows_fill_the_free_squares_and_lengthen_the_track() {
    let spec = "title = 'T'\n[track]\nsquares = 10\n[[square]]\nat = 1\ntext = 'old'\n[[square]]\nat = 2\nmiss = 1\n";
    let rows: Vec<_> = (1..=12).map(|row| [format!("0{row}"), "skipped".to_owned()]).collect();
    for (replace, first, last) in [(true, 1, 14), (false, 3, 15)] {
        let change = json!({ "rows": rows, "columns": ["text", null], "into": "squares", "replace": replace });
        let text = changed(&MemoryFiles::new(), spec, &change).unwrap();
        assert!(
            text.contains(&format!("squares = {last}\n")) && text.contains(&format!("at = {first}\ntext = \"01\"\n")),
            "{text}"
        );
        assert!(
            text.ends_with(&format!("at = {}\ntext = \"012\"\n", last - 1)) && text.contains("old") != replace,
            "{text}"
        );
    }
}

#[test]
fn a_deck_is_filled_renamed_and_removed() {
    let square = "\n[[square]]\nat = [3, 5]\ncard = \"Luck\"\n";
    let spec = format!("{square}\n[deck]\nname = \"Luck\"\n\n[[deck.card]]\ntext = \"old\"\n");
    let rows = json!({ "rows": [["1/2", "0.50"]], "columns": ["text", "answer"], "into": "deck[0]", "replace": true });
    check(&spec, rows, &spec.replace("\"old\"", "\"1/2\"\nanswer = \"0.50\""));
    check(&spec, json!({ "deck": 0, "name": "Fate" }), &spec.replace("Luck", "Fate"));
    check(&spec, json!({ "deck": 0, "name": null }), "");
}

#[test]
fn pasted_rows_get_their_columns() {
    let cases = [
        ("chien\tdog\nchat\tcat\n", json!(["text", "answer"]), false, json!(["chien", "dog"])),
        ("go\taller\nback\tdos\n", json!(["text", "answer"]), false, json!(["go", "aller"])),
        ("chien - dog, hound\nchat - cat, puss", json!(["text", "answer"]), false, json!(["chien", "dog, hound"])),
        ("12 - 5\n9 - 3\n", json!(["text"]), false, json!(["12 - 5"])),
        ("Antwort;Frage\n007;\"Wer; wo?\"\n", json!(["answer", "text"]), true, json!(["007", "Wer; wo?"])),
        ("French,English\nchien,dog\n", json!(["text", "answer"]), true, json!(["chien", "dog"])),
        (
            "1\t🐕\tchien\tdog\n2\t🐈\tchat\tcat",
            json!([null, "picture", "text", "answer"]),
            false,
            json!(["1", "🐕", "chien", "dog"]),
        ),
        ("Palabras\nsol\nluna\n", json!(["text"]), true, json!(["sol"])),
        ("name\nage\n", json!(["text"]), false, json!(["name"])),
        ("", json!([]), false, Json::Null),
    ];
    for (pasted, columns, has_header, first) in cases {
        let reply = ask(json!({ "do": "rows", "pasted": pasted }));
        assert_eq!(
            (&reply["columns"], reply["header"].is_array(), &reply["rows"][0]),
            (&columns, has_header, &first),
            "{pasted}"
        );
    }
}

#[test]
fn changes_of_different_keys_are_merged() {
    let base =
        "title = 'T'\nplay = { dice = '1d6', start = 0 }\n[track]\nsquares = 30\n\n[[square]]\nat = 3\nmiss = 1\n";
    let merged = |ours: &str, theirs: &str| {
        ask(json!({ "do": "merge", "base": base, "ours": ours, "theirs": theirs }))["text"].clone()
    };
    let with = |old: &str, new: &str| base.replace(old, new);
    let added = |at: i64, line: &str| format!("\n[[square]]\nat = {at}\n{line}\n");
    assert_eq!(
        merged(&with("'T'", "'U' # a"), &with("0 }", "1 } # b")),
        with("'T'", "'U' # a").replace("0 }", "1 } # b")
    );
    assert_eq!(merged(&with("1d6", "2d6"), &with("0 }", "1 }")), with("1d6", "2d6").replace("0 }", "1 }"));
    let (five, nine) = (added(5, "miss = 1"), added(9, "miss = 1"));
    assert_eq!(merged(&format!("{base}{five}"), &format!("{base}{nine}")), format!("{base}{five}{nine}"));
    assert_eq!(merged(&format!("{base}{five}"), &format!("{base}name = 'N'\n")), format!("{base}name = 'N'\n{five}"));
    assert_eq!(
        merged(&with("'T'", "'U'"), &with("30", "40").replace('\n', "\r\n")),
        with("'T'", "'U'").replace("30", "40").replace('\n', "\r\n")
    );
    for (ours, theirs) in [
        (with("30", "31"), with("30", "32")),
        (with("[track]", "theme = 'a'\n[track]"), with("'T'", "'T'\nTheme = 'b'")),
        (with("\n[[square]]\nat = 3\nmiss = 1\n", ""), format!("{base}name = 'N'\n")),
        (format!("{base}{five}"), format!("{base}{}", added(5, "miss = 2"))),
    ] {
        assert_eq!(merged(&ours, &theirs), Json::Null, "{ours}\n{theirs}");
    }
}
