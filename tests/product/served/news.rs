//! How the page learns of changes.

use std::fs;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use super::{PATIENCE, Served};
use crate::project::{Project, TRACK};

#[test]
fn a_change_in_another_editor_is_news() {
    let project = Project::new(TRACK);
    let served = Served::of(&project, "edit .");
    let first = served.version();
    let project = project.with("new", "title = 'A'");
    fs::rename(project.path("new"), project.path("game.toml")).unwrap();
    assert_eq!(served.news(&first)["stored"]["text"], "title = 'A'");

    let project = project.with("game.toml", b"title = 'caf\xe9'");
    let news = served.news_until(|news| !news["trouble"].is_null());
    assert!(news["trouble"].as_str().unwrap().contains("not UTF-8") && news["stored"]["text"].is_string(), "{news}");
    fs::remove_file(project.path("game.toml")).unwrap();
    assert_eq!(served.news_until(|news| news["trouble"].is_null())["stored"]["text"], Value::Null);
}

#[test]
fn a_save_is_news_to_every_tab_but_its_own() {
    let project = Project::new(TRACK);
    let served = Served::of(&project, "edit .");
    // A missing file has the game's folder listed, and a save must not count as a change of that.
    let text = format!("theme = 'gone.toml'\n{TRACK}");
    served.message(json!({ "do": "page", "text": text, "sheet": "board", "page": 0 }));
    let (first, other_tab) = (served.version(), served.own_headers().replace("Tab: one", "Tab: two"));
    served.save("a = 1", Some(TRACK));
    served.save("a = 2", Some("a = 1"));
    // The files are looked at several times meanwhile.
    thread::sleep(Duration::from_millis(100));
    assert_eq!(served.get(&format!("/api/game?known={first}")).status, 204);
    let news = served.ask_with(&format!("GET /api/game?known={first}"), &other_tab, b"").json();
    assert_eq!(news["stored"]["text"], "a = 2");

    served.ask_with("POST /api/save", &other_tab, json!({ "text": "a = 3", "base": "a = 2" }).to_string().as_bytes());
    assert_eq!(served.news(&first)["stored"]["text"], "a = 3");
}

#[test]
fn a_file_that_only_the_unsaved_text_uses_is_followed() {
    let project = Project::new(TRACK);
    let served = Served::of(&project, "edit .");
    let text = format!("theme = 'mine.toml'\n{TRACK}");
    let board = || served.message(json!({ "do": "page", "text": text, "sheet": "board", "page": 0 }));
    let theme = |accent: &str| format!("extends = 'plain'\n[colors]\naccent = '{accent}'");
    assert_eq!(board().0["error"]["kind"], "has-errors");
    served.post("/api/file?name=mine.toml", theme("#123456"));
    assert!(board().1.contains("#123456"));

    let (known, project) = (served.version(), project.with("new", theme("#654321")));
    fs::rename(project.path("new"), project.path("mine.toml")).unwrap();
    served.news(&known);
    assert!(board().1.contains("#654321"));
}

#[test]
fn of_six_tabs_only_two_hold_a_connection() {
    let project = Project::new(TRACK);
    let served = Served::of(&project, "edit .");
    let (path, (sender, statuses)) = (format!("/api/game?known={}&wait=1", served.version()), mpsc::channel());
    thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| sender.send(served.get(&path).status));
        }
        let next = |()| statuses.recv_timeout(PATIENCE).unwrap();
        assert_eq!([(); 4].map(next), [204; 4]);
        fs::write(project.path("game.toml"), "a = 1").unwrap();
        assert_eq!([(); 2].map(next), [200; 2]);
    });
}
