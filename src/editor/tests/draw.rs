//! `draw`: the board, its squares, and where findings point.

use resvg::{tiny_skia, usvg};
use serde_json::{Value as Json, json};

use super::{ask, built_in, race, send};
use crate::files::MemoryFiles;
use crate::{Format, Options, compile_from};

fn draw(text: &str) -> Json {
    ask(json!({ "do": "draw", "text": text }))
}

fn svg_of(text: &str) -> String {
    String::from_utf8(send(&MemoryFiles::new(), &json!({ "do": "draw", "text": text }), &[]).1).unwrap()
}

fn square<'a>(drawing: &'a Json, id: &str) -> &'a Json {
    let squares = drawing["board"]["squares"].as_array().unwrap_or_else(|| panic!("{}", drawing["findings"]));
    squares.iter().find(|square| square["id"] == id).unwrap()
}

/// Gives each finding's code, key, squares and their key.
fn places(drawing: &Json) -> Json {
    let place = |found: &Json| json!([found["code"], found["key"], found["squares"], found["square_key"]]);
    drawing["findings"].as_array().unwrap().iter().map(place).collect()
}

fn pixels(svg: &[u8]) -> Vec<u8> {
    let tree = usvg::Tree::from_data(svg, &usvg::Options::default()).unwrap();
    let mut pixmap = tiny_skia::Pixmap::new(410, 270).unwrap();
    resvg::render(&tree, tiny_skia::Transform::from_scale(0.25, 0.25), &mut pixmap.as_mut());
    pixmap.take()
}

#[test]
fn the_board_is_the_one_that_is_built() {
    let square = "[[square]]\nat = [3, 9]\npicture = '🦊'\ntext = 'Fox'\nmove = 2";
    for text in
        [race(square).replace("plain", "space"), "title = 'M'\n[maze]\npuzzle = true\ndifficulty = 'easy'".into()]
    {
        let built = compile_from(&MemoryFiles::new().with("game.toml", &text), "game.toml", &Options::new()).unwrap();
        let (shown, built) = (svg_of(&text), built.export(&[Format::Svg]).unwrap());
        assert!(shown.starts_with("<svg") && !shown.contains("<title"));
        assert!(pixels(shown.as_bytes()) == pixels(built[0].bytes()));
    }
}

#[test]
fn an_edit_to_one_square_leaves_the_other_elements_as_they_were() {
    let with = |picture: &str| {
        svg_of(&race(&format!("[[square]]\nat = 2\npicture = '{picture}'\n[[square]]\nat = [7, 12]\npicture = 'ship'")))
    };
    let (before, after) = (with("cat"), with("🌈"));
    let from_square_3 = |svg: &str| svg.split_once("data-part=\"square-3\"").unwrap().1.to_owned();
    assert_ne!(before, after);
    assert!(from_square_3(&before) == from_square_3(&after));
    let mut ids: Vec<_> = after.split(" id=\"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect();
    let count = ids.len();
    ids.sort_unstable();
    ids.dedup();
    assert_eq!(ids.len(), count);
}

#[test]
fn a_square_has_its_own_item_of_each_list_and_the_value_that_it_shows() {
    let drawing = draw(&race(
        r#"[[branch]]
        from = 5
        to = 11
        squares = 3
        [[square]]
        at = "1-10"
        Colour = "pink"
        [[square]]
        at = [4, 9]
        text = ["Four", { nl = "Negen", en = "Nine" }]
        go = "7, start"
        [[square]]
        at = "5a-5b"
        label = ["x", "y"]
        picture = { from = "cat", faces = "left" }
        [[square]]
        at = 2
        color = "teal"
        [[square]]
        at = 12
        miss = "2"
        freed = "Passed""#,
    ));
    let keys = |id| &square(&drawing, id)["keys"];
    assert_eq!(*keys("1"), json!({ "color": "pink" }));
    assert_eq!(*keys("2"), json!({ "color": "teal" }));
    assert_eq!(*keys("4"), json!({ "text": "Four", "go": 7 }));
    assert_eq!(*keys("9"), json!({ "text": "Nine", "go": "start" }));
    assert_eq!(*keys("5b"), json!({ "label": "y", "picture": { "from": "cat", "faces": "left" } }));
    assert_eq!(*keys("12"), json!({ "miss": 2, "freed": "passed" }));
    assert_eq!((keys("5c"), &square(&drawing, "9")["jump"]), (&json!({}), &json!("0")));
    assert_eq!((&square(&drawing, "0")["role"], &square(&drawing, "20")["role"]), (&json!("start"), &json!("goal")));
    assert_eq!((&square(&drawing, "12")["line"], &square(&drawing, "13")["line"]), (&json!(27), &Json::Null));
}

#[test]
fn the_spec_comes_in_one_form_however_it_was_typed() {
    let text = "Title = { en = 'Race', nl = 'Wedloop' }\nlanguage = 'nl'\n[Play]\noccupied = 'Send Home'\n\
        [center]\npicture = { from = 'cat' }\n[deck]\nname.nl = 'Kans'\n[deck.card]\ntext.nl = 'Hoera'\nmis = 1";
    let drawing = draw(text);
    let spec = json!({
        "title": "Wedloop", "language": "nl", "play": { "occupied": "send-home" },
        "center": { "picture": { "from": "cat" } }, "deck": [{ "name": "Kans", "card": [{ "text": "Hoera", "mis": 1 }] }],
    });
    assert_eq!((&drawing["spec"], &drawing["board"]), (&spec, &Json::Null));
    assert!(places(&drawing).as_array().unwrap().contains(&json!(["unknown-key", "deck[0].card[0].mis", [], null])));
    assert_eq!(draw("title = ")["spec"], Json::Null);
}

#[test]
fn a_finding_names_the_square_and_the_key_that_caused_it_and_the_board_stays() {
    let long = "word ".repeat(400);
    for (entries, expected) in [
        ("at = [4, 9]\ngo = [6, 44]".to_owned(), json!(["unknown-square", "square[0].go[1]", ["9"], "go"])),
        ("at = '4, 9'\ngo = '44, 6'".to_owned(), json!(["unknown-square", "square[0].go", ["4"], "go"])),
        ("at = [4, 9]\ngo = 9".to_owned(), json!(["invalid-value", "square[0].go", ["9"], "go"])),
        ("at = [4, 19]\nmove = 3".to_owned(), json!(["unknown-square", "square[0].move", ["19"], "move"])),
        (
            "at = '3-5'\ncolor = 'bleu'".to_owned(),
            json!(["invalid-value", "square[0].color", ["3", "4", "5"], "color"]),
        ),
        (
            "at = [4, 9]\npicture = ['cat', 'nil']".to_owned(),
            json!(["unknown-name", "square[0].picture[1]", ["9"], "picture"]),
        ),
        ("at = [4, 9]\ntext = ['a', true]".to_owned(), json!(["invalid-value", "square[0].text[1]", ["9"], "text"])),
        ("at = [4, 20]\nmiss = 1".to_owned(), json!(["conflicting-effects", "square[0].at[1]", ["20"], "miss"])),
        ("at = [4, 40]\nmiss = 1".to_owned(), json!(["unknown-square", "square[0].at[1]", [], null])),
        (
            format!("at = [4, 9]\ntext = [{{ en = '{long}' }}, 'b']"),
            json!(["text-overflow", "square[0].text[0]", ["4"], "text"]),
        ),
        ("at = [4, 9]\nwait = true".to_owned(), json!(["deadlock", "square[0].at[1]", ["4", "9"], "wait"])),
    ] {
        let drawing = draw(&race(&format!("[[square]]\n{entries}")));
        let mut found = places(&drawing);
        found[0][2].as_array_mut().unwrap().sort_by_key(Json::to_string);
        assert_eq!(found, json!([expected]), "{entries}");
        assert!(drawing["board"].is_object(), "{entries}");
    }
}

#[test]
fn a_trap_is_shown_on_the_square_that_holds_the_piece() {
    let drawing = draw(&race("").replace("dice = '1d6'", "dice = '2d6'\nfinish = 'exact'"));
    assert_eq!(places(&drawing), json!([["trap", "play.finish", ["19"], null]]));
}

#[test]
fn a_row_of_a_table_gives_its_square_keys_and_findings() {
    let text = race("[[square]]\nat = 2\ncolor = 'pink'").replace("squares = 20", "squares = 20\ntable = 'rows.csv'");
    let files = MemoryFiles::new().with("rows.csv", "text,picture\nOne,cat\nTwo,nil\n");
    let drawing = send(&files, &json!({ "do": "draw", "text": text }), &[]).0;
    let second = square(&drawing, "2");
    assert_eq!(second["keys"], json!({ "color": "pink", "text": "Two", "picture": "nil" }));
    assert_eq!((&second["table_keys"], &second["table"]), (&json!(["text", "picture"]), &json!("rows.csv")));
    assert_eq!(places(&drawing), json!([["unknown-name", "track.table", ["2"], "picture"]]));
    assert_eq!((&drawing["findings"][0]["line"], &drawing["findings"][0]["range"]), (&json!(3), &Json::Null));
}

#[test]
fn a_range_counts_as_javascript_does() {
    let text = format!("\u{feff}subtitle = 'Één 🦊'\n{}", race("").replace("'plain'", "'plane'"));
    let drawing = draw(&text);
    let [start, end] = [0, 1].map(|index| drawing["findings"][0]["range"][index].as_u64().unwrap() as usize);
    assert_eq!(String::from_utf16(&text.encode_utf16().collect::<Vec<_>>()[start..end]).unwrap(), "'plane'");
    assert_eq!(drawing["board"]["theme"], "illuminated");
}

#[test]
fn each_square_has_a_rule_about_itself_alone() {
    let mut lines = Vec::new();
    let quiz = "[quiz]\nright = { move = 1 }\nwrong = 'back'\n[[square]]\nat = 3\ntext = 'Q'\nanswer = 'A'\n\
        [[branch]]\nfrom = 5\nto = 11\nsquares = 3";
    for (text, ids) in [
        (built_in("gato"), &["0", "26", "53", "63"][..]),
        (built_in("snakes-and-ladders"), &["4", "100"]),
        (built_in("market-day"), &["0"]),
        (race(quiz).replace("dice = '1d6'", "dice = '1d6'\nstart_on = 6"), &["0", "3", "5", "6"]),
        (format!("language = 'nl'\n{}", race(quiz)), &["0", "3", "20"]),
    ] {
        let drawing = draw(&text);
        lines.extend(
            ids.iter().map(|id| format!("{} {id}: {}", drawing["board"]["title"], square(&drawing, id)["rule"])),
        );
    }
    let maze = draw("title = 'Maze'\ntheme = 'plain'\n[maze]\ncolumns = 6\nrows = 6");
    let squares = maze["board"]["squares"].as_array().unwrap();
    lines.extend(squares.iter().map(|square| format!("{} {}: {}", square["role"], square["id"], square["rule"])));
    insta::assert_snapshot!(lines.join("\n"));
}
