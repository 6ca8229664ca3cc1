//! Flags, folders and exit statuses.

use crate::project::{Project, TRACK};

#[test]
fn a_built_in_game_builds_in_an_empty_folder() {
    let project = Project::empty();
    assert_eq!(project.run("build gato").0, 0);
    assert!(
        ["board.pdf", "board.svg", "rules.pdf", "rules.svg"]
            .iter()
            .all(|name| project.path("out/gato").join(name).is_file())
    );
}

#[test]
fn a_wrong_call_exits_with_2_and_says_what_would_do() {
    for (arguments, said) in [
        ("build gose", "`goose`"),
        ("build goose --theme woodcat", "`woodcut`"),
        ("check goose --paper a99", "18x24in"),
        ("inspect goose --orientation upright", "`portrait`"),
        ("build goose --language xx", "`en`"),
        ("build goose --format doc", "pdf"),
        ("build goose --only board --format md", "nothing to write"),
        ("check .", "there is no game"),
    ] {
        let project = Project::empty();
        let (status, out, error) = project.run(arguments);
        assert!(
            status == 2 && out.is_empty() && error.contains(said) && !project.path("out").exists(),
            "{arguments}: {status} {error}"
        );
    }
}

#[test]
fn a_searched_folder_s_layout_is_mirrored() {
    let project = Project::empty()
        .with("all/a.toml", TRACK)
        .with("all/deep/b/game.toml", TRACK)
        .with("all/Cargo.toml", "[package]");
    let project = project
        .with("all/.hidden/c.toml", "title =")
        .with("all/.gitignore", "old.toml")
        .with("all/old.toml", "title =");
    assert_eq!(project.run("build all --format md").0, 0);
    assert!(project.path("out/a/rules.md").is_file() && project.path("out/deep/b/rules.md").is_file());
}

#[test]
fn two_games_cannot_share_an_output_folder() {
    let project = Project::empty().with("one/a.toml", TRACK).with("two/a.toml", TRACK);
    let (status, _, error) = project.run("build one/a.toml two/a.toml");
    assert!(status == 2 && error.contains("both be written") && !project.path("out").exists());
}

#[test]
fn a_flag_overrides_the_spec() {
    let project = Project::new(&format!("{TRACK}[print]\npaper = \"a3\"\norientation = \"portrait\""));
    let page = |flags: &str| {
        serde_json::from_str::<serde_json::Value>(&project.run(&format!("inspect game.toml{flags}")).1).unwrap()["page"]
            .to_string()
    };
    assert_eq!(
        [page(""), page(" --paper a4")],
        [r#"{"width":297.0,"height":420.0}"#, r#"{"width":210.0,"height":297.0}"#]
    );
}

#[test]
fn lists_name_what_can_be_typed() {
    let project = Project::empty();
    for (list, wanted) in [
        ("games", "goose-family"),
        ("themes", "woodcut"),
        ("papers", "a3"),
        ("fonts", "Noto Sans"),
        ("languages", "en"),
        ("pictures octo", "emoji:octopus"),
        ("pictures 🐙", "emoji:octopus"),
    ] {
        assert!(project.run(&format!("list {list}")).1.lines().any(|line| line.starts_with(wanted)), "{list}");
    }
}

#[test]
fn the_notices_of_fonts_and_emoji_are_printed() {
    let (_, notices, _) = Project::empty().run("licenses");
    assert!(
        ["The Libertinus Project Authors", "Google", "Bitstream", "Microsoft", "FOGRA39"]
            .iter()
            .all(|holder| notices.contains(holder))
    );
}
