//! Faults in a spec: each is found, once, at its place, with a remedy.

use crate::project::{Project, TRACK};

const FAULTY: &str = r#"title = "Test"
intro = """
A long story.
It ends on square 70, or at the [[Wel]]."""

[track]
squares = 40
shape = "ovel"

[[opening]]
dice = [7, 2]
to = 41

[[square]]
name = "Well"
at = [5, 50]
mis = 2
picture = "gose"
color = "bluu"

[[square]]
at = 9
move = 35
"#;

#[test]
fn one_run_shows_every_fault_with_its_source_and_a_remedy() {
    let (status, report, _) = Project::new(FAULTY).run("check game.toml");
    assert_eq!(status, 1);
    insta::assert_snapshot!(report);
}

#[test]
fn a_square_that_does_not_exist_is_found_wherever_it_is_named() {
    for (entry, column) in [
        ("[[square]]\nat = 3\ngo = 31", 6),
        ("[[square]]\nat = 3\nmove = -4", 8),
        ("[[square]]\nname = 'x'\nat = \"25-31\"", 6),
        ("[[square]]\nat = [3, 4]\ngo = [9, 31]", 10),
        ("[[opening]]\ntotal = 3\nto = 31", 6),
        ("[[square]]\nat = 3\ntext = \"Go to square 31\"", 22),
        ("[[square]]\nat = 3\ncaption = \"to field 31\"", 21),
        ("[[square]]\nat = 3\nsaying = \"Box no. 31!\"", 19),
        ("[[square]]\nat = 3\nrule = \"\\u00e9 [[31]]\"", 16),
        ("[center]\n\ntext = 'See square 31'", 20),
        ("[[rule]]\ntitle = 'x'\ntext = { en = 'Fine', de = '[[31]]' }", 29),
    ] {
        assert_eq!(
            Project::new(&format!("{TRACK}{entry}")).findings(),
            [format!("game.toml:6:{column} unknown-square")],
            "{entry}"
        );
    }
}

#[test]
fn allow_excuses_an_entry_s_prose_but_no_key_or_reference() {
    let entry = |lines: &str| {
        Project::new(&format!("{TRACK}[[square]]\nat = 3\nallow = [\"unknown-square\"]\n{lines}")).codes()
    };
    assert_eq!(entry("text = \"Market Square 112\""), [""; 0]);
    assert_eq!([entry("go = 112"), entry("rule = \"[[112]]\"")], [["unknown-square"]; 2]);
}

#[test]
fn effects_that_cannot_go_together_conflict() {
    for entry in [
        "at = 3\nwait = true\nmiss = 1",
        "at = 3\ngo = 9\nrepeat = 'onward'",
        "at = 30\nmiss = 1",
        "at = 3\ngo = 9\nmiss = 1\nfreed = 'passed'",
        "at = 3\ngo = 9\n[[square]]\nat = 3\nmiss = 1",
    ] {
        assert_eq!(Project::new(&format!("{TRACK}[[square]]\n{entry}")).codes(), ["conflicting-effects"], "{entry}");
    }
}

#[test]
fn a_newer_format_says_only_to_upgrade() {
    assert!(Project::new("format = 2\nnovelty = true").said().contains("upgrade boardwright"));
}

#[test]
fn a_character_that_no_font_has_is_named_with_the_remedy() {
    let project = Project::new(&format!("subtitle = \"A 猫と犬\"\n{TRACK}"));
    assert_eq!(project.findings().len(), 1);
    assert!(
        project.findings()[0].starts_with("game.toml:1:")
            && project.said().contains("(U+")
            && project.said().contains("folder `fonts`")
    );
}

#[test]
fn the_terminal_is_shown_no_control_character_of_the_user_s() {
    let (_, report, _) = Project::new(&format!("theme = \"\\u001b]0;x\\u0007\"\n{TRACK}")).run("check game.toml");
    assert!(report.contains("␛]0;x␇"), "{report}");
}

#[test]
fn any_text_of_a_square_must_lead_where_its_effect_does() {
    for (key, codes) in [
        ("text = \"Go to square 22\"", &["text-mismatch"][..]),
        ("saying = \"Off to square 22!\"", &["text-mismatch"]),
        ("caption = \"to 22\"", &["text-mismatch"]),
        ("text = \"Count to 22\"", &[]),
    ] {
        assert_eq!(Project::new(&format!("{TRACK}[[square]]\nat = 15\ngo = 20\n{key}")).codes(), codes, "{key}");
    }
}

#[test]
fn a_remedy_is_not_what_the_spec_already_has() {
    assert!(Project::new(&format!("{TRACK}[[opening]]\ntotal = 5\nto = 30")).said().contains("lead to another square"));
    let sent = format!("{TRACK}[play]\nfinish = \"exact\"\n[[square]]\nat = [10, 29]\ngo = [29, 20]");
    assert!(Project::new(&sent).said().contains("have square 10 lead elsewhere"));
}
