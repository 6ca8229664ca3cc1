//! Sheets, odds and pictures, which must be what the command gives.

use serde_json::{Value as Json, json};

use super::{ask, race, send};
use crate::editor::{Editor, frame};
use crate::files::MemoryFiles;
use crate::play::Rules;
use crate::{Compilation, Format, Options, compile_from};

fn compiled(text: &str, options: &Options) -> Compilation {
    compile_from(&MemoryFiles::new().with("game.toml", text), "game.toml", options).unwrap()
}

#[test]
fn the_kit_has_the_bytes_that_build_gives_on_the_paper_that_suits_the_board() {
    let puzzle = "title = \"Zoë's  Maze!\"\ntheme = 'plain'\n[maze]\npuzzle = true\ndifficulty = 'easy'\n";
    for (text, options, name, pages) in [
        (race("[print]\npaper = 'a3'"), Options::new().tile("a4"), "race.pdf", None),
        (format!("{puzzle}[print]\npaper = 'a4'\ntile = 'a4'"), Options::new(), "zoës-maze.pdf", Some(1)),
        (puzzle.to_owned(), Options::new().tile("letter"), "zoës-maze.pdf", Some(1)),
    ] {
        let (reply, kit) = send(&MemoryFiles::new(), &json!({ "do": "pdf", "text": text, "sheet": "kit" }), &[]);
        assert_eq!(reply["name"], name);
        let built = compiled(&text, &options).export(&[Format::Pdf]).unwrap();
        assert!(kit == built.iter().find(|file| file.name() == "kit.pdf").unwrap().bytes(), "{text}");
        assert!(pages.is_none_or(|pages| lopdf::Document::load_mem(&kit).unwrap().get_pages().len() == pages));
    }
}

#[test]
fn sheets_are_kept_until_the_text_changes_or_they_are_forgotten() {
    let (editor, text) = (Editor::default(), race("[[square]]\nat = 3\npicture = 'dot.svg'"));
    let answer = |files: &MemoryFiles, message: Json| {
        let reply = editor.answer(files, &frame::join(&message, &[]));
        frame::split(&reply).map(|(json, attachment)| (json, attachment.to_vec())).unwrap()
    };
    let (none, sheets) = (MemoryFiles::new(), json!({ "do": "sheets", "text": text }));
    let dot = none.clone().with("dot.svg", "<svg xmlns='http://www.w3.org/2000/svg'><circle r='9'/></svg>");
    let page = |page: usize| json!({ "do": "page", "text": text, "sheet": "rules", "page": page });

    assert_eq!(answer(&none, sheets.clone()).0["findings"][0]["squares"], json!(["3"]));
    assert_eq!(answer(&dot, page(0)).0["error"]["kind"], "has-errors");
    editor.forget();
    let listed = ["board", "rules", "pieces"].map(|name| json!({ "name": name, "pages": 1 }));
    assert_eq!(answer(&dot, sheets).0, json!({ "findings": [], "sheets": listed }));
    assert!(String::from_utf8(answer(&none, page(0)).1).unwrap().contains("Race: rules"));
    assert_eq!(answer(&none, page(1)).0["error"]["kind"], "other");
}

#[test]
fn the_odds_are_those_of_analyze_and_tuning_changes_them_as_it_says() {
    let text = race("# Ouch\n[[square]]\nat = [7, 9]\nmiss = 3");
    let (odds, plot) = send(&MemoryFiles::new(), &json!({ "do": "odds", "text": text }), &[]);
    assert_eq!(odds["figures"], compiled(&text, &Options::new()).analyze().unwrap().parse::<Json>().unwrap());
    assert!(odds["words"].as_str().unwrap().contains("minutes") && plot.ends_with(b"</svg>\n"));

    let minutes =
        |odds: &Json| odds["figures"]["turns"]["mean"].as_f64().unwrap() * Rules::USUAL_SECONDS_PER_TURN / 60.0;
    let before = minutes(&odds);
    let tuning = ask(json!({ "do": "tune", "text": text, "minutes": 0.7 * before, "players": 2 }));
    let (tuned, change) = (tuning["text"].as_str().unwrap(), &tuning["changes"][0]);
    assert!(tuning["reached"] == true && tuned.contains("# Ouch"), "{tuning}");
    let [key, to] = ["kind", "to"].map(|field| change[field].as_str().unwrap());
    assert!(tuned.replace(['"', '\''], "").contains(&format!("{key} = {to}")), "{tuning}");
    let after = minutes(&ask(json!({ "do": "odds", "text": tuned, "players": 2 })));
    assert!((after - tuning["after"].as_f64().unwrap()).abs() < 1e-6, "{after} {tuning}");

    for name in ["odds", "tune"] {
        let message = frame::join(&json!({ "do": name, "text": text, "minutes": 1, "players": 2 }), &[]);
        let reply = Editor::default().answer_while(&MemoryFiles::new(), &message, &|| false);
        assert_eq!(frame::split(&reply).unwrap().0["error"]["kind"], "other");
    }
}

#[test]
fn pictures_are_found_with_the_likeliest_first_and_each_is_a_file_of_its_own() {
    let find = |words: &str, group: Option<&str>, from: usize| {
        let message =
            json!({ "do": "pictures", "words": words, "group": group, "language": "en", "from": from, "count": 2 });
        let reply = ask(message);
        let found = reply["found"].as_array().unwrap();
        for picture in found {
            let tree = resvg::usvg::Tree::from_str(picture["svg"].as_str().unwrap(), &Default::default()).unwrap();
            assert!(tree.root().has_children());
        }
        found.iter().map(|picture| picture["from"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(find("Cat", None, 0), ["cat", "emoji:cat"]);
    assert_eq!(find("🦊", None, 0), ["emoji:fox"]);
    assert_eq!(find("", Some("food-and-drink"), 1), ["emoji:melon", "emoji:watermelon"]);
    assert_eq!(find("italy", Some("flags"), 0), ["emoji:flag-italy"]);
    assert!(find("italy", Some("own"), 0).is_empty());
    for group in ask(json!({ "do": "catalog", "language": "en" }))["picture_groups"].as_array().unwrap() {
        assert_eq!(find("", group.as_str(), 3).len(), 2, "{group}");
    }
}

#[test]
fn a_picture_comes_small_enough_for_a_screen() {
    let mut photo = std::io::Cursor::new(Vec::new());
    image::RgbImage::new(1600, 100).write_to(&mut photo, image::ImageFormat::Jpeg).unwrap();
    let files = MemoryFiles::new().with("wide.jpg", photo.into_inner()).with("note.jpg", "no picture");
    let show = |from: &str| send(&files, &json!({ "do": "picture", "text": race(""), "from": from }), &[]);
    let (reply, bytes) = show("wide.jpg");
    let shown = image::load_from_memory(&bytes).unwrap();
    assert_eq!(reply, json!({ "type": "image/jpeg", "width": shown.width(), "height": shown.height() }));
    assert!((600..1000).contains(&shown.width()));
    assert_eq!(show("ship").0["type"], "image/svg+xml");
    for faulty in ["note.jpg", "gone.png", ""] {
        assert_eq!(show(faulty).0["error"]["kind"], "bad-file");
    }
}
