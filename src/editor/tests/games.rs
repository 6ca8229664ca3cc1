//! Whole games: the starters, and zips.

use std::io::{Cursor, Write};
use std::path::Path;

use serde_json::{Value as Json, json};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{ask, send};
use crate::api::{Compilation, Options};
use crate::compile::{Pipeline, Settings};
use crate::diagnostic::Location;
use crate::editor::{Editor, frame};
use crate::files::{MemoryFiles, builtin};
use crate::language::templates::languages;

/// Puts the files of an `Unpacked` into a folder.
fn folder((reply, mut attachment): (Json, Vec<u8>)) -> MemoryFiles {
    let mut files = MemoryFiles::new().with("game.toml", reply["text"].as_str().unwrap_or_else(|| panic!("{reply}")));
    for file in reply["files"].as_array().unwrap() {
        let bytes: Vec<_> = attachment.drain(..file["size"].as_u64().unwrap() as usize).collect();
        files = files.with(file["name"].as_str().unwrap(), bytes);
    }
    files
}

fn start(game: &str, language: &str) -> (Json, Vec<u8>) {
    send(&MemoryFiles::new(), &json!({ "do": "start", "game": game, "language": language }), &[])
}

fn unpack(zip: &[u8]) -> (Json, Vec<u8>) {
    send(&MemoryFiles::new(), &json!({ "do": "unpack" }), zip)
}

fn zip_of<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(name, SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored)).unwrap();
        zip.write_all(contents.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn each_starter_comes_in_one_language_and_has_no_finding() {
    let (spec, settings) = (Location::File("game.toml".into()), Settings::default());
    for (turn, game) in builtin::stems("games/starters", ".toml").into_iter().enumerate() {
        for (index, language) in languages().into_iter().enumerate() {
            let started = start(game, language);
            let text = started.0["text"].as_str().unwrap().to_owned();
            let is_english = language == "en";
            assert!(!text.contains(".en =") && !text.contains(" en =") && text.contains('#') == is_english, "{text}");
            assert_eq!(text.contains(&format!("language = \"{language}\"")), !is_english);
            let files = folder(started);
            let mut pipeline = Pipeline::new(&files, &spec, &settings);
            let read = pipeline.read().unwrap().unwrap();
            let checked = pipeline.check(read);
            // Drawing is slow, so each game is drawn in another language.
            if index == turn {
                pipeline.draw(checked);
            }
            assert_eq!(pipeline.diagnostics(), [], "{game} in {language}");
        }
    }
}

#[test]
fn the_deck_that_moves_the_pieces_is_named_in_the_new_language() {
    let started = start("rainbow-road", "es").0;
    let spec: toml::Table = started["text"].as_str().unwrap().parse().unwrap();
    assert_eq!([&spec["play"]["deck"], &spec["deck"][0]["name"]].map(toml::Value::as_str), [Some("Colores"); 2]);
}

#[test]
fn a_built_in_game_brings_its_pictures_and_its_rows() {
    let (life, quiz) = (start("life-story", "de").0, start("quiz-race", "en").0);
    assert!(life["files"].as_array().unwrap().iter().any(|file| file["name"] == "photos/pram.svg"));
    let text = quiz["text"].as_str().unwrap();
    assert!(
        text.contains("[[deck.card]]\ntext = \"Which is the tallest animal?\"\nanswer = \"The giraffe\"\n"),
        "{text}"
    );
    assert!(!text.contains(".csv"));
    assert_eq!(
        (&quiz["files"], &start("../themes/plain", "en").0["error"]["kind"]),
        (&json!([]), &json!("not-a-game"))
    );
}

#[test]
fn each_game_and_theme_has_a_thumbnail() {
    let catalog = ask(json!({ "do": "catalog", "language": "en" }));
    let games = catalog["games"].as_array().unwrap().iter().map(|game| game["name"].as_str().unwrap().to_owned());
    for name in games.chain(crate::theme::names().iter().map(|theme| format!("theme-{theme}"))) {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("editor/thumbnails/{name}.jpg"));
        assert!(path.exists(), "{name} has none; run: cargo run --release --example gallery -- thumbnails");
    }
}

#[test]
fn a_packed_game_is_made_from_the_same_bytes() {
    let text =
        "title = 'Été 1'\ntheme = 'look/t.toml'\n[track]\nsquares = 10\n[[square]]\nat = 2\npicture = 'art\\a.svg'\n";
    let files = MemoryFiles::new()
        .with("game.toml", text)
        .with("art/a.svg", builtin::bytes("pictures/sun.svg").unwrap())
        .with("look/t.toml", "extends = 'plain'\n[pictures]\ngoal = '../b.svg'")
        .with("b.svg", builtin::bytes("pictures/moon.svg").unwrap())
        .with("spare.png", "x")
        .with("private.txt", "x");
    let pack = || send(&files, &json!({ "do": "pack", "text": text, "also": ["spare.png"] }), &[]);
    let (reply, zip) = pack();
    assert_eq!(zip, pack().1);
    assert!(reply["name"].as_str().unwrap().ends_with("-1.zip"));
    let unpacked = unpack(&zip);
    let names: Vec<_> = unpacked.0["files"].as_array().unwrap().iter().map(|file| file["name"].clone()).collect();
    assert_eq!(names, ["art/a.svg", "b.svg", "look/t.toml", "spare.png"]);
    let inputs = |files: &MemoryFiles| {
        let compiled = Compilation::of(files, &Location::File("game.toml".into()), &Options::new()).unwrap().compiled;
        compiled.product.map(|_| compiled.inputs).unwrap()
    };
    assert!(inputs(&folder(unpacked)) == inputs(&files));
}

#[test]
fn a_game_with_a_file_outside_its_folder_is_not_packed() {
    let editor = Editor::new(Location::File("mine/game.toml".into()), Options::new());
    let files = MemoryFiles::new().with("a.svg", "").with("mine/game.toml", "");
    for (text, also) in [("background = '../a.svg'", json!([])), ("", json!(["../a.svg"]))] {
        let reply = editor.answer(&files, &frame::join(&json!({ "do": "pack", "text": text, "also": also }), &[]));
        assert_eq!(frame::split(&reply).unwrap().0["error"]["kind"], "bad-file");
    }
}

#[test]
fn zips_of_any_system_are_opened_and_bad_ones_refused() {
    const SPEC: &str = "[Track]\nsquares = 10\n";
    let good: [&[(&str, &str)]; 4] = [
        &[("game.toml", SPEC), ("art/é.png", "x")],
        &[("A/", ""), ("A/game.toml", SPEC), ("A/art/é.png", "x"), ("A/.DS_Store", ""), ("__MACOSX/A/._game.toml", "")],
        &[("A\\Ours.TOML", SPEC), ("A\\art\\é.png", "x"), ("A\\Thumbs.db", "")],
        &[("./a/b/game.toml", SPEC), ("./a/b/art/é.png", "x")],
    ];
    for files in good {
        let wanted = json!({ "text": SPEC, "files": [{ "name": "art/é.png", "size": 1 }] });
        assert_eq!(unpack(&zip_of(files.iter().copied())), (wanted, b"x".to_vec()), "{files:?}");
    }
    assert_eq!(unpack(format!("\u{feff}{SPEC}").as_bytes()).0, json!({ "text": SPEC, "files": [] }));

    let with = |name| zip_of([("game.toml", SPEC), (name, "x")]);
    let many: Vec<_> = (0..1001).map(|index| format!("{index}.png")).collect();
    // The size of the first file, as the zip's directory gives it.
    let claiming = |size: u32| {
        let mut zip = with("a");
        let entry = zip.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
        zip[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
        zip
    };
    let bad = [
        (with("../a.png"), "bad-file"),
        (with("/etc/a"), "bad-file"),
        (with("C:\\a.png"), "bad-file"),
        (with("a")[..40].to_vec(), "bad-file"),
        (claiming(3), "bad-file"),
        (claiming(1 << 30), "limit"),
        (zip_of(many.iter().map(|name| (name.as_str(), ""))), "limit"),
        (zip_of([("theme.toml", "extends = 'plain'")]), "not-a-game"),
        (zip_of([("a.toml", SPEC), ("b.toml", SPEC)]), "not-a-game"),
        (b"\x89PNG".to_vec(), "not-a-game"),
    ];
    for (index, (zip, kind)) in bad.into_iter().enumerate() {
        assert_eq!(unpack(&zip).0["error"]["kind"], kind, "case {index}");
    }
}
