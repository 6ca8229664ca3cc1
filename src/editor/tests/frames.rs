//! No frame, however mangled, makes the editor panic.

use serde_json::{Value as Json, json};

use crate::editor::{Editor, frame};
use crate::files::MemoryFiles;
use crate::random::Random;

const NAMES: [&str; 10] = ["catalog", "draw", "sheets", "page", "odds", "tune", "play", "pictures", "picture", "pdf"];

/// Has every field of those messages. Its game has no board, so that it is answered at once.
fn message(name: &str) -> Json {
    json!({
        "do": name, "text": "title = 'Née'\ntheme = 'plain'", "language": "en", "sheet": "kit", "page": 0, "players": 2,
        "minutes": 5, "seed": 1, "answers": [0], "words": "cat", "group": "own", "count": 1,
        "from": if name == "picture" { json!("cat") } else { json!(0) },
    })
}

fn reply_to(editor: &Editor, frame: &[u8]) -> Json {
    let reply = frame::split(&editor.answer(&MemoryFiles::new(), frame)).unwrap().0;
    assert!(reply.is_object() && (reply["error"].is_null() || reply["error"]["message"].is_string()), "{reply}");
    reply
}

#[test]
fn a_frame_that_is_cut_or_changed_is_answered() {
    let (editor, mut random) = (Editor::default(), Random::new(1));
    for name in NAMES {
        let whole = frame::join(&message(name), &[]);
        for length in 0..whole.len() {
            assert_eq!(reply_to(&editor, &whole[..length])["error"]["kind"], "other");
        }
        for _ in 0..12 {
            let mut changed = whole.clone();
            changed[random.below(whole.len())] = random.below(128) as u8;
            reply_to(&editor, &changed);
        }
    }
    for json in [json!(null), json!([]), json!("draw"), json!({ "do": 1 }), json!({ "do": "fly" })] {
        assert_eq!(reply_to(&editor, &frame::join(&json, &[]))["error"]["kind"], "other");
    }
}

#[test]
fn a_field_may_hold_anything() {
    let editor = Editor::default();
    let odd =
        [json!(null), json!(-1), json!(0), json!(u64::MAX), json!(1e300), json!(""), json!("\0é:#🦊["), json!([[]])];
    let fields = [
        ("catalog", &["language"][..]),
        ("draw", &["text"]),
        ("page", &["sheet", "page"]),
        ("odds", &["players"]),
        ("tune", &["minutes", "players"]),
        ("play", &["players", "seed", "answers"]),
        ("pictures", &["words", "group", "from", "count"]),
        ("picture", &["text", "from"]),
    ];
    for (name, fields) in fields {
        for (field, value) in fields.iter().flat_map(|field| odd.iter().map(move |value| (field, value))) {
            let mut message = message(name);
            if matches!(name, "page" | "odds" | "play") {
                message["text"] = super::race("").into();
            }
            message[field] = value.clone();
            reply_to(&editor, &frame::join(&message, &[]));
        }
    }
}
