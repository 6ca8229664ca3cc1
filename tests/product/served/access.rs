//! Who may ask what.

use std::fs;
use std::path::Path;

use serde_json::json;

use super::{Served, assert_fails, names_in, read};
use crate::project::{Project, TRACK};

const ROUTES: [&str; 4] = ["GET /api/game", "POST /api/message", "POST /api/save", "POST /api/file?name=new.txt"];

fn a_save() -> Vec<u8> {
    json!({ "text": "changed", "base": TRACK }).to_string().into()
}

#[test]
fn nothing_is_read_or_written_without_the_token() {
    let project = Project::new(TRACK);
    let served = Served::of(&project, "edit .");
    let (token, host) = (&served.token, format!("Host: {}\r\n", served.host));
    assert_eq!(token.len(), 32);
    let wrong = ["", &token[..31], &format!("{token}0"), &format!("{}g", &token[..31])]
        .map(|wrong| format!("{host}Authorization: Bearer {wrong}\r\n"));
    for route in ROUTES {
        for headers in wrong.iter().chain([&host]) {
            assert_fails(&served.ask_with(route, headers, &a_save()).json(), "no-token", "address");
        }
    }
    for path in
        ["/state", "/pages/board/1", "/board.pdf", "/game.toml", "/../Cargo.toml", "//api/game", "/x/../api/game"]
    {
        assert_eq!(served.ask_with(&format!("GET {path}"), &host, b"").status, 404, "{path}");
    }
    assert_eq!((names_in(&project, ""), read(&project, "game.toml")), (vec!["game.toml".into()], TRACK.into()));
    assert_eq!(served.stored()["text"], TRACK);
}

#[test]
fn another_site_is_refused_even_with_the_token() {
    let project = Project::new(TRACK);
    let served = Served::of(&project, "edit .");
    let ours = served.own_headers();
    for headers in [
        ours.replace("Host", "Other"),
        ours.replace("127.0.0.1", "127.0.0.1.other.test"),
        format!("{ours}Host: other.test\r\n"),
        format!("{ours}Origin: http://other.test\r\n"),
        format!("{ours}Origin: http://127.0.0.1:1\r\n"),
        format!("{ours}Origin: null\r\n"),
    ] {
        for route in ROUTES.iter().chain(&["GET /", "OPTIONS /api/save"]) {
            assert_eq!(served.ask_with(route, &headers, &a_save()).status, 403, "{route} {headers}");
        }
    }
    assert_eq!(read(&project, "game.toml"), TRACK);
    let own_page = format!("{ours}Origin: http://{}\r\n", served.host).replace("127.0.0.1", "localhost");
    assert_eq!(served.ask_with("POST /api/save", &own_page, &a_save()).json()["is_saved"], true);
}

#[test]
fn after_a_restart_a_tab_needs_the_new_token_and_its_own_game() {
    let project = Project::new(TRACK).with("other.toml", TRACK);
    let first = Served::of(&project, "edit .");
    let (old_token, id) = (first.token.clone(), first.stored()["id"].as_str().unwrap().to_owned());
    let port = first.host.rsplit(':').next().unwrap().to_owned();
    let (status, _, said) = project.run(&format!("edit goose --no-open --port {port}"));
    assert!(status == 2 && said.contains("choose another with --port") && !project.path("goose").exists(), "{said}");
    drop(first);
    let from_old_tab = |served: &Served| format!("{}Boardwright-Game: {id}\r\n", served.own_headers());

    let other = Served::of(&project, "edit other.toml");
    for route in ROUTES {
        assert_fails(&other.ask_with(route, &from_old_tab(&other), &a_save()).json(), "other-game", "other.toml");
    }
    assert_eq!(read(&project, "other.toml"), TRACK);

    let again = Served::of(&project, "edit game.toml");
    let stale = from_old_tab(&again).replace(&again.token, &old_token);
    assert_eq!(again.ask_with("POST /api/save", &stale, &a_save()).json()["kind"], "no-token");
    assert_eq!(again.ask_with("POST /api/save", &from_old_tab(&again), &a_save()).json()["is_saved"], true);
}

#[test]
fn both_commands_serve_the_page_and_forbid_other_addresses() {
    let (project, editor) = (Project::new(TRACK), Path::new(env!("CARGO_MANIFEST_DIR")).join("editor"));
    for kind in ["edit", "preview"] {
        let served = Served::of(&project, &format!("{kind} ."));
        let get = |path: &str| served.ask_with(&format!("GET /{path}"), &format!("Host: {}\r\n", served.host), b"");
        assert_eq!(get("host.json").json(), json!({ "kind": kind }));
        let mut names = vec![String::new()];
        while let Some(name) = names.pop() {
            if let Ok(entries) = fs::read_dir(editor.join(&name)) {
                let path_of = |file: &str| format!("{name}/{file}").trim_start_matches('/').to_owned();
                names.extend(entries.map(|entry| path_of(entry.unwrap().file_name().to_str().unwrap())));
            } else if name.starts_with("wasm/") || name.starts_with("hosts/browser") || name.ends_with(".ts") {
                assert_eq!(get(&name).status, 404, "{name}");
            } else if !name.ends_with(".md") && !name.ends_with("config.json") && !format!("/{name}").contains("/.") {
                let path = name.trim_end_matches("index.html");
                assert!(get(path).body == fs::read(editor.join(&name)).unwrap(), "{name}");
            }
        }
        let headers = get("hosts/local.js").headers;
        for part in ["text/javascript", "default-src 'none'; script-src 'self';", "frame-ancestors 'none'", "nosniff"] {
            assert!(headers.contains(part), "{headers}");
        }
    }
}
