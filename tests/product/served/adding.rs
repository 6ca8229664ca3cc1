//! New files.

use std::fs;
use std::io::Write;

use serde_json::{Value, json};

use super::{Reply, Served, assert_fails, names_in, read};
use crate::project::{Project, TRACK};

fn route(name: &str) -> String {
    name.bytes().fold("/api/file?name=".to_owned(), |route, byte| format!("{route}%{byte:02X}"))
}

fn add(served: &Served, name: &str, contents: &str) -> Value {
    served.post(&route(name), contents).json()
}

fn in_a_folder() -> (Project, Served) {
    let project = Project::empty().with("party/game.toml", TRACK).with("outside/kept.txt", "private");
    let served = Served::of(&project, "edit party");
    (project, served)
}

#[test]
fn no_file_is_replaced() {
    let (project, served) = in_a_folder();
    for (name, contents, given) in [
        ("photos/Zoë & me+1.jpg", "one", "photos/Zoë & me+1.jpg"),
        ("photos/cat.jpg", "one", "photos/cat.jpg"),
        ("photos/cat.jpg", "one", "photos/cat.jpg"),
        ("photos/cat.jpg", "two", "photos/cat-2.jpg"),
        ("photos/cat.jpg", "two", "photos/cat-2.jpg"),
        ("photos/CAT.JPG", "three", "photos/CAT-3.JPG"),
        ("game.toml", TRACK, "game-2.toml"),
    ] {
        assert_eq!(add(&served, name, contents)["name"], given);
        assert_eq!(read(&project, &format!("party/{given}")), contents);
    }
    let exactly = |name: &str, contents: &str| served.post(&(route(name) + "&exactly=1"), contents).json();
    assert_eq!(exactly("photos/cat.jpg", "one")["name"], "photos/cat.jpg");
    assert_fails(&exactly("photos/cat.jpg", "four"), "not-saved", "no file is overwritten");
    assert_eq!((read(&project, "party/photos/cat.jpg"), names_in(&project, "party/photos").len()), ("one".into(), 4));

    fs::remove_file(project.path("party/game.toml")).unwrap();
    assert_fails(&exactly("GAME.toml", "not by this way"), "not-saved", "another file's name");
    assert_fails(&add(&served, "game-2.toml/cat.jpg", "one"), "not-saved", "cannot write");
}

#[test]
fn only_plain_names_of_a_game_s_kinds_are_taken() {
    let (project, served) = in_a_folder();
    let (absolute, long) = (project.path("outside/new.png").display().to_string(), "a".repeat(300) + ".png");
    let odd = ["", "../new.png", "a/../../new.png", "..\\new.png", "C:new.png", "a.txt:b.png", "a//b.png", "./a.png"];
    let hidden =
        [".a.png", ".git/a.txt", "a/.b/c.png", "a./b.png", "a /b.png", "a.png/", "a\0.png", "a\n.png", "a?.png"];
    let devices = ["con.png", "NUL.tar.png", "aux /a.png", "a/Com1.jpg", "lpt².svg", "prn .txt", "conin$.txt"];
    for name in [&odd[..], &hidden, &devices, &[&absolute, &long]].concat() {
        assert_fails(&add(&served, name, "x"), "not-saved", "cannot be the name");
    }
    for name in ["run.sh", "a.png.exe", "page.html", "Makefile", "png", "a.png/b"] {
        assert_fails(&add(&served, name, "x"), "not-saved", "no kind of file");
    }
    assert_eq!([names_in(&project, "party"), names_in(&project, "outside")], [["game.toml"], ["kept.txt"]]);
    assert_eq!(names_in(&project, ""), ["outside", "party"]);
    for name in ["console.png", "com10.png", "templates/nl/turn.md", "fonts/Hand.TTF", "words.xlsx"] {
        assert_eq!(add(&served, name, "x")["name"], name);
    }
}

#[test]
fn a_zip_gets_no_file_that_the_page_could_not_have_added() {
    let (project, served) = in_a_folder();
    let project = project.with("party/.env", "private").with("party/id_rsa", "private");
    for name in ["../outside/kept.txt", project.path("outside/kept.txt").to_str().unwrap(), ".env", "id_rsa"] {
        assert_fails(&served.message(json!({ "do": "pack", "text": TRACK, "also": [name] })).0, "bad-file", name);
    }
}

#[cfg(unix)]
#[test]
fn no_link_is_followed_out_of_the_folder() {
    let (project, served) = in_a_folder();
    let project = project.with("party/.git/HEAD", "").with("party/art/old.png", "");
    for (link, target) in [
        ("out", "../outside"),
        ("git", ".git"),
        ("nowhere", "../new"),
        ("in", "art"),
        ("kept.txt", "../outside/kept.txt"),
        ("loose.txt", "../outside/new.txt"),
    ] {
        std::os::unix::fs::symlink(target, project.path("party").join(link)).unwrap();
    }
    for name in ["out/a.png", "out/deeper/a.png", "git/a.png", "nowhere/a.png"] {
        assert_fails(&add(&served, name, "x"), "not-saved", "is a link");
    }
    for (name, given) in [("kept.txt", "kept-2.txt"), ("loose.txt", "loose-2.txt"), ("in/a.png", "in/a.png")] {
        assert_eq!(add(&served, name, "private")["name"], given);
    }
    for name in ["kept.txt", "out/kept.txt"] {
        assert_fails(
            &served.message(json!({ "do": "pack", "text": TRACK, "also": [name] })).0,
            "bad-file",
            "is a link",
        );
    }
    assert_eq!([names_in(&project, "outside"), names_in(&project, "party/.git")], [["kept.txt"], ["HEAD"]]);
    assert_eq!(names_in(&project, ""), ["outside", "party"]);
}

#[test]
fn what_is_too_large_is_refused_before_it_is_sent() {
    let (project, served) = in_a_folder();
    let [picture, table, theme] = ["a.jpg", "a.csv", "a.toml"].map(route);
    for (path, mib) in [(&*picture, 50), (&table, 10), (&theme, 1), ("/api/save", 16), ("/api/message", 256)] {
        let stream = served.begin(&format!("POST {path}"), &served.own_headers(), (mib << 20) + 1);
        assert_fails(&Reply::from(&stream).json(), "too-large", &format!("larger than {mib} MiB"));
    }
    // A browser sends it all before it looks for a reply.
    let mut stream = served.connect();
    let head = format!("POST {table} HTTP/1.1\r\n{}Content-Length: {}\r\n\r\n", served.own_headers(), 20 << 20);
    stream.write_all(head.as_bytes()).and_then(|()| stream.write_all(&vec![b'x'; 20 << 20])).unwrap();
    assert_eq!(Reply::from(&stream).json()["kind"], "too-large");

    let mut cut_off = served.begin(&format!("POST {picture}"), &served.own_headers(), 100);
    cut_off.write_all(b"half").unwrap();
    drop(cut_off);
    let mut of_no_length = served.connect();
    write!(of_no_length, "POST {picture} HTTP/1.1\r\n{}Transfer-Encoding: chunked\r\n\r\n", served.own_headers())
        .unwrap();
    assert_fails(&Reply::from(&of_no_length).json(), "other", "length");

    assert_eq!(served.post(&theme, vec![b'#'; 1 << 20]).json()["name"], "a.toml");
    assert_eq!(names_in(&project, "party"), ["a.toml", "game.toml"]);
}
