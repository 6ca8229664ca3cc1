//! `preview`: its routes for scripts, and what its page may ask.

use std::fs;

use serde_json::{Value, json};

use super::{Served, assert_fails, names_in, read};
use crate::project::{Project, TRACK};

impl Served {
    fn until(&self, holds: impl Fn(&Value) -> bool) -> Value {
        let mut state = Value::Null;
        for _ in 0..8 {
            state = self.get(&format!("/state?known={}", state["version"])).json();
            if holds(&state) {
                return state;
            }
        }
        panic!("it never came: {}", state["report"]);
    }
}

#[test]
fn it_follows_each_save_and_keeps_the_last_good_board() {
    let project = Project::new(&format!("{TRACK}[[square]]\nat = 6\ngo = 12"));
    let preview = Served::of(&project, "preview .");
    assert!(preview.said.contains("game.toml: no faults\nthe preview is at http://127.0.0.1:"), "{}", preview.said);
    assert!(preview.get("/pages/odds/1").text().contains("<svg"));
    let first = preview.until(|state| state["analysis"]["has_plot"] == true);
    let keys: Vec<_> = first.as_object().unwrap().keys().collect();
    assert_eq!(keys, ["version", "themes", "theme", "report", "has_errors", "game", "analysis"]);
    let square = &first["game"]["squares"][6];
    assert!(
        square["rule"] == "Go on to square 12." && square["place"].as_str().unwrap().ends_with("game.toml, line 5"),
        "{square}"
    );
    assert!(first["analysis"]["landings"]["6"].as_f64().unwrap() > 0.1);

    let project = project.with("saved", format!("theme = \"mine.toml\"\n{}", TRACK.replace("Test", "Other")));
    fs::rename(project.path("saved"), project.path("game.toml")).unwrap();
    let faulty = preview.until(|state| state["has_errors"] == true);
    assert!(faulty["report"].as_str().unwrap().contains("missing-file") && faulty["game"]["title"] == "Test");
    assert!(preview.get("/pages/board/1").text().contains("<title>Test"));

    let _project = project.with("mine.toml", "[colors]\naccent = \"#123456\"");
    preview
        .until(|state| state["game"]["title"] == "Other" && preview.get("/pages/board/1").text().contains("#123456"));
    assert!(preview.get("/pieces.pdf").text().starts_with("%PDF"));
}

#[test]
fn it_serves_only_what_it_rendered_and_only_to_its_own_page() {
    let project = Project::new(TRACK).with("notes.pdf", "private");
    let preview = Served::of(&project, "preview .");
    for path in ["/game.toml", "/notes.pdf", "/../game.toml", "/pages/../game.toml", "/pages/board/0", "/pages/board/2"]
    {
        assert_eq!(preview.get(path).status, 404, "{path}");
    }
    let ours = format!("Host: {}\r\n", preview.host);
    for headers in [
        String::new(),
        "Host: other.test\r\n".to_owned(),
        ours.replace("127.0.0.1", "127.0.0.1.other.test"),
        format!("{ours}Origin: http://other.test\r\n"),
    ] {
        assert_eq!(preview.ask_with("GET /state", &headers, b"").status, 403, "{headers}");
    }
    assert_eq!(
        ["POST /theme/woodcut", "POST /theme/game.toml", "GET /theme/plain", "POST /theme/"]
            .map(|request| preview.ask_with(request, &ours, b"").status),
        [200, 404, 404, 200]
    );
}

#[test]
fn its_page_writes_nothing_and_sees_only_the_saved_game() {
    let project = Project::new(TRACK);
    let preview = Served::of(&project, "preview .");
    assert!(preview.token.is_empty() && preview.stored()["text"] == TRACK);
    for path in ["/api/save", "/api/file?name=a.txt"] {
        assert_eq!(preview.post(path, json!({ "text": "", "base": TRACK }).to_string()).status, 404);
    }
    assert_eq!((names_in(&project, "").len(), read(&project, "game.toml")), (1, TRACK.into()));

    let board = json!({ "do": "page", "text": TRACK.replace("Test", "Sent"), "sheet": "board", "page": 0 });
    assert!(preview.message(board.clone()).1.contains("<title>Test"));
    for name in ["picture", "pack", "edit", "tune", "unpack"] {
        assert_fails(&preview.message(json!({ "do": name, "text": TRACK })).0, "other", "only shows");
    }
    let _project = project.with("game.toml", b"caf\xe9");
    preview.until(|state| state["report"].as_str().unwrap().contains("bad-file"));
    assert_fails(&preview.message(board).0, "bad-file", "not UTF-8");
}

#[test]
fn a_tried_theme_hides_neither_changes_nor_faults_of_the_spec_s_own() {
    let spec = |theme: &str, title: &str| format!("theme = '{theme}'\n{}", TRACK.replace("Test", title));
    let project = Project::new(&spec("plain", "One"));
    let preview = Served::of(&project, "preview .");
    preview.post("/theme/woodcut", "");
    let project = project.with("game.toml", spec("plain", "Two"));
    assert_eq!(preview.until(|state| state["game"]["title"] == "Two")["theme"], "woodcut");
    assert_eq!(preview.stored()["theme"], "woodcut");

    // The old board stays, and so does the name of its theme.
    let project = project.with("game.toml", spec("plian", "Three"));
    assert_eq!(preview.until(|state| state["has_errors"] == true)["theme"], "woodcut");
    assert_eq!(preview.stored()["theme"], Value::Null);
    preview.post("/theme/plain", "");
    let (drawing, _) = preview.message(json!({ "do": "draw" }));
    assert_eq!(
        [&drawing["findings"][0]["message"], &drawing["board"]["theme"]],
        ["there is no theme called `plian`", "plain"]
    );

    let project = project.with("game.toml", spec("plain", "Four"));
    assert_eq!(preview.until(|state| state["game"]["title"] == "Four")["theme"], Value::Null);

    let _project = project.with("game.toml", "not TOML");
    preview.news_until(|news| news["stored"]["text"] == "not TOML");
    assert_eq!(preview.post("/api/theme/woodcut", "").json()["kind"], "has-errors");
    assert_eq!(preview.stored()["theme"], Value::Null);
}

#[test]
fn the_theme_of_the_flag_is_named() {
    let project = Project::new(TRACK);
    let preview = Served::of(&project, "preview . --theme Plain");
    assert_eq!([preview.stored()["theme"].take(), preview.until(|_| true)["theme"].take()], ["plain"; 2]);
    for (tried, shown) in [("woodcut", "woodcut"), ("", "plain")] {
        assert_eq!(preview.post(&format!("/api/theme/{tried}"), "").status, 200);
        assert_eq!(preview.stored()["theme"], shown);
    }
}
