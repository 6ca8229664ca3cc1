//! Messages that are past a limit are refused.

use serde_json::{Value as Json, json};

use super::ask;

const RACE: &str = "title = 'A'\ntheme = 'plain'\n[track]\nsquares = 10\n";

fn edit(text: &str, changes: Vec<Json>) -> Json {
    json!({ "do": "edit", "text": text, "changes": changes })
}

#[test]
fn a_message_past_a_limit_is_refused() {
    let (long, lines) = ("x".repeat(1 << 20), "#\n".repeat(20_001));
    let rows = |count: usize, into: &str| {
        vec![json!({ "rows": vec![["a"]; count], "columns": ["text"], "into": into, "replace": false })]
    };
    for message in [
        edit(&format!("#{long}"), Vec::new()),
        edit(RACE, vec![json!({ "set": "intro", "value": long })]),
        edit(RACE, vec![json!({ "remove": "intro" }); 1001]),
        edit(RACE, vec![json!({ "resize": i64::MAX })]),
        edit(RACE, rows(1001, "squares")),
        edit(&format!("{RACE}[[deck]]\nname = 'D'"), rows(1001, "deck[0]")),
        json!({ "do": "merge", "base": RACE, "ours": lines, "theirs": "" }),
        json!({ "do": "rows", "pasted": "a\n".repeat(5002) }),
        json!({ "do": "rows", "pasted": long.repeat(11) }),
        json!({ "do": "odds", "text": RACE, "players": 9 }),
        json!({ "do": "tune", "text": RACE, "minutes": 1441, "players": 2 }),
        json!({ "do": "play", "text": RACE, "players": u64::MAX, "seed": 1, "answers": [] }),
        json!({ "do": "play", "text": RACE, "players": 2, "seed": 1, "answers": vec![0; 100_001] }),
    ] {
        let reply = ask(message.clone());
        assert_eq!(reply["error"]["kind"], "limit", "{:.200}: {:.200}", message.to_string(), reply.to_string());
    }
}

#[test]
fn a_path_or_a_value_of_any_depth_is_refused() {
    let path = ["a"; 100_000].join(".");
    let refusal = ask(edit(RACE, vec![json!({ "set": path, "value": 1 })]));
    assert!(refusal["error"]["message"].as_str().unwrap().ends_with("at most 16 steps"));
    assert!(crate::edit_spec(RACE, &json!([{ "set": path, "value": 1 }]).to_string()).is_err());
    let value = (0..100).fold(json!(1), |inner, _| json!({ "a": [inner] }));
    assert!(ask(edit(RACE, vec![json!({ "set": "a", "value": value })]))["error"].is_object());
}
