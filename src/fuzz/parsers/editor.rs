//! The parsers of edits, and of what the editor's page sends.

use std::io::{Cursor, Write};

use serde_json::{Value as Json, json};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::texts::{SPECS, TABLES};
use super::{Parser, bytes_of};
use crate::editor::{Editor, frame};
use crate::{MemoryFiles, edit_spec};

pub const PARSERS: [Parser; 4] = [
    Parser { name: "edit-path", samples: || bytes_of(&PATHS), run: edit_path, usual_count: 30 },
    Parser { name: "frame", samples: messages, run: message, usual_count: 100 },
    Parser { name: "zip", samples: zips, run: |bytes| answer(&json!({ "do": "unpack" }), bytes), usual_count: 300 },
    Parser { name: "pasted", samples: || bytes_of(&TABLES), run: pasted, usual_count: 40 },
];

const PATHS: [&str; 5] = ["title", "Track.squares", "square[1].at[0]", "deck[0].card[2].text", "theme.cards.\"a b\""];
const SPEC: &str = "title = 'A' # a\r\n[track]\r\nsquares = 20\r\n[[square]]\r\nat = '2-8 by 3'\r\ngo = [9, 11, 1]\r\n\
                    [[square]]\r\nat = [4, 6]\r\ncard = 'D'\r\n[[deck]]\r\nname = 'D'\r\ncard = [{ move = 1 }]\r\n";

/// An edit is refused, or leaves TOML.
fn edit_path(bytes: &[u8]) {
    let path = String::from_utf8_lossy(bytes);
    let edits = [
        json!({ "set": path, "value": 1 }),
        json!({ "append": path, "value": { "a": [] } }),
        json!({ "remove": path }),
    ];
    for edit in edits {
        if let Ok(edited) = edit_spec([SPEC, SPECS[1]][bytes.len() % 2], &json!([edit]).to_string()) {
            edited.parse::<toml::Table>().unwrap();
        }
    }
}

/// Gives the texts of messages. Those that draw are left out, since they are slow and parse nothing more.
fn messages() -> Vec<Vec<u8>> {
    let changes = [
        json!([{ "set": "track.squares", "value": 12 }, { "append": "square", "value": { "at": 7 } }, { "remove": "title" }]),
        json!([{ "square": "5", "keys": { "text": "a", "go": null } }, { "swap": ["2", "4"] }]),
        json!([{ "resize": 11 }, { "layout": "loop" }, { "deck": 0, "name": "E" }, { "take_rows": "track" }]),
        json!([{ "rows": [["a", "b"]], "columns": ["text", null], "into": "squares", "first": "3", "replace": true }]),
    ];
    let edits = changes.map(|changes| json!({ "do": "edit", "text": SPEC, "changes": changes }));
    let merge =
        json!({ "do": "merge", "base": SPEC, "ours": SPEC.replace("20", "30"), "theirs": SPEC.replace("'A'", "'B'") });
    let start = json!({ "do": "start", "game": "goose", "language": "nl" });
    edits.iter().chain([&merge, &start]).map(|message| message.to_string().into_bytes()).collect()
}

/// The bytes are tried as a whole frame, and as the text in one.
fn message(bytes: &[u8]) {
    reply_to(bytes);
    reply_to(&[&(bytes.len() as u32).to_le_bytes(), bytes].concat());
}

fn answer(message: &Json, attachment: &[u8]) {
    reply_to(&frame::join(message, attachment));
}

/// Every frame is answered by a frame, with a reply or a reason.
fn reply_to(bytes: &[u8]) -> Json {
    let reply = Editor::default().answer(&MemoryFiles::new(), bytes);
    let (json, _) = frame::split(&reply).unwrap();
    assert!(json.is_object() && json.get("error").is_none_or(|error| error["message"] != ""), "{json}");
    json
}

fn zips() -> Vec<Vec<u8>> {
    let zip = |method| {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, text) in [("a/game.toml", SPEC), ("a/./b/../c.csv", "text"), ("__MACOSX/._a", "")] {
            zip.start_file(name, SimpleFileOptions::default().compression_method(method)).unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
        zip.finish().unwrap().into_inner()
    };
    vec![zip(CompressionMethod::Stored), zip(CompressionMethod::Deflated), SPEC.into()]
}

/// Rows that are read can be added to a game, which is then still TOML.
fn pasted(bytes: &[u8]) {
    let ask = |message: Json| reply_to(&frame::join(&message, &[]));
    let read = ask(json!({ "do": "rows", "pasted": String::from_utf8_lossy(bytes) }));
    for into in ["squares", "deck[0]"].into_iter().filter(|_| read["rows"].is_array()) {
        let change = json!({ "rows": read["rows"], "columns": read["columns"], "into": into, "replace": false });
        if let Some(text) = ask(json!({ "do": "edit", "text": SPEC, "changes": [change] }))["text"].as_str() {
            text.parse::<toml::Table>().unwrap();
        }
    }
}
