//! Saves of the spec.

use std::fs;
use std::thread;

use serde_json::json;

use super::{Served, assert_fails, names_in, read};
use crate::project::{Project, TRACK};

#[test]
fn a_save_never_overwrites_what_the_page_has_not_seen() {
    let project = Project::new(TRACK);
    let served = Served::of(&project, "edit .");
    assert_eq!(served.save("ours", Some(TRACK)), json!({ "is_saved": true }));
    assert_eq!(served.save("ours", Some(TRACK)), json!({ "is_saved": true }), "the same save, sent again");

    let project = project.with("game.toml", "theirs");
    for base in [Some("ours"), None] {
        assert_eq!(served.save("newer", base), json!({ "is_saved": false, "text": "theirs" }));
    }
    assert_eq!([read(&project, "game.toml").into(), served.stored()["text"].take()], ["theirs"; 2]);

    for (bytes, why) in [(b"caf\xe9".to_vec(), "not UTF-8"), (vec![b'#'; (1 << 20) + 1], "larger than 1 MiB")] {
        fs::write(project.path("game.toml"), &bytes).unwrap();
        for base in [Some("theirs"), Some(""), None] {
            assert_fails(&served.save("newer", base), "not-saved", why);
        }
        assert!(fs::read(project.path("game.toml")).unwrap() == bytes);
    }

    fs::remove_file(project.path("game.toml")).unwrap();
    assert_eq!(served.save("newer", Some("theirs")), json!({ "is_saved": false, "text": null }));
    assert!(names_in(&project, "").is_empty());
    assert_eq!(served.save("newer", None), json!({ "is_saved": true }));
}

#[test]
fn of_saves_at_the_same_time_one_wins() {
    let project = Project::new(TRACK);
    let served = &Served::of(&project, "edit .");
    let texts = ["a", "b", "c", "d", "e", "f"];
    let replies = thread::scope(|scope| {
        texts.map(|text| scope.spawn(move || served.save(text, Some(TRACK)))).map(|save| save.join().unwrap())
    });
    let winner = read(&project, "game.toml");
    for (text, reply) in texts.into_iter().zip(replies) {
        let lost = json!({ "is_saved": false, "text": winner });
        assert_eq!(reply, if text == winner { json!({ "is_saved": true }) } else { lost });
    }
}

#[test]
fn the_encoding_and_the_line_ends_are_kept() {
    let project = Project::new(TRACK);
    let served = Served::of(&project, "edit .");
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for (old, new) in [
        ("a\né\nb\nc\n", "a\né\nx\ny\nc\n"),
        ("a\r\né\r\nb\r\nc\r\n", "a\r\né\r\nx\r\ny\r\nc\r\n"),
        ("a\ré\rb\rc\r", "a\ré\rx\ry\rc\r"),
        ("a\r\né\nb\r\nc\r\n", "a\r\né\nx\r\ny\r\nc\r\n"),
        ("a\né\nb\nc\r\n", "a\né\nx\ny\nc\r\n"),
    ] {
        for encoded in encodings {
            fs::write(project.path("game.toml"), encoded(old)).unwrap();
            assert_eq!(served.save("", None)["text"], "a\né\nb\nc\n");
            assert_eq!(served.save("a\né\nx\ny\nc\n", Some("a\né\nb\nc\n"))["is_saved"], true);
            assert_eq!(fs::read(project.path("game.toml")).unwrap(), encoded(new), "{old:?}");
        }
    }
    // A text from a zip can bring its own line ends, and the page goes on from that text.
    fs::remove_file(project.path("game.toml")).unwrap();
    served.save("a\r\n", None);
    assert_eq!(served.save("a\r\nb\n", Some("a\r\n"))["is_saved"], true);
    assert_eq!(read(&project, "game.toml"), "a\r\nb\r\n");
}

#[test]
fn a_failed_save_says_why_and_leaves_the_file_as_it_was() {
    let project = Project::new(TRACK);
    let served = Served::of(&project, "edit .");
    assert_fails(&served.save(&"#".repeat((1 << 20) + 1), Some(TRACK)), "too-large", "larger than 1 MiB");
    assert_eq!(served.post("/api/save", "{\"base\": null}").status, 400);

    let usual = fs::metadata(project.path("game.toml")).unwrap().permissions();
    let mut locked = usual.clone();
    locked.set_readonly(true);
    fs::set_permissions(project.path("game.toml"), locked).unwrap();
    assert_fails(&served.save("new", Some(TRACK)), "not-saved", "it is read-only");
    assert_eq!((names_in(&project, "").len(), read(&project, "game.toml")), (1, TRACK.into()));
    fs::set_permissions(project.path("game.toml"), usual).unwrap();
    assert_eq!(served.save("new", Some(TRACK))["is_saved"], true);
}

#[cfg(unix)]
#[test]
fn a_disk_without_room_costs_nothing_and_the_permissions_stay() {
    use std::os::unix::fs::PermissionsExt;

    let project = Project::new(TRACK);
    fs::set_permissions(project.path("game.toml"), fs::Permissions::from_mode(0o640)).unwrap();
    // Writing past this size fails halfway, as it does on a full disk.
    let (served, long) = (Served::limited(&project, "trap '' XFSZ; ulimit -f 8"), "#".repeat(100_000));
    assert_fails(&served.save(&long, Some(TRACK)), "not-saved", "cannot write `./game.toml`: File too large");
    assert_fails(&served.post("/api/file?name=a.png", &long).json(), "not-saved", "File too large");
    assert_eq!((names_in(&project, "").len(), read(&project, "game.toml")), (1, TRACK.into()));
    assert_eq!(served.save("short", Some(TRACK))["is_saved"], true);
    assert_eq!(fs::metadata(project.path("game.toml")).unwrap().permissions().mode() & 0o777, 0o640);
}
