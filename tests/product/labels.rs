//! The rules call each square what the board calls it.

use boardwright::Options;

use crate::project::{Project, TRACK, inspect, sound, text};

const LANGUAGES: [&str; 6] = ["en", "de", "es", "fr", "it", "nl"];

/// Writes a spec whose squares 0 to 30 show the years 1950 to 1980.
fn years(rest: &str) -> String {
    let years: Vec<_> = (1950..=1980).collect();
    format!("{TRACK}[[square]]\nat = \"0-30\"\nlabel = {years:?}\n{rest}\n")
}

#[test]
fn no_sheet_gives_a_number_that_a_label_hides() {
    let project = Project::new(&years(
        "[[square]]\nat = 22\ngo = 13\n[[square]]\nat = 23\ngo = 0\nname = \"Flood\"\n\
         [[square]]\nat = [14, 15]\ngo = [24, 25]\n[[square]]\nat = 17\nwait = true\n\
         [[opening]]\ntotal = 3\nto = 26\n[play]\noccupied = \"stay\"",
    ));
    for language in LANGUAGES {
        let game = sound(project.path("game.toml"), &Options::new().language(language));
        let (rules, board) = (text(&game, "rules.md"), text(&game, "board.svg"));
        let lines: Vec<_> = board.split("aria-label=\"").skip(1).filter_map(|rest| rest.split('"').next()).collect();
        for printed in [&rules, &lines.join(" ")] {
            let mut numbers = printed.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok());
            assert!(!numbers.any(|number: u32| number == 0 || (13..=30).contains(&number)), "{printed}");
        }
        let rules = rules.to_lowercase();
        assert!(!["start", "salida", "départ", "partenza"].iter().any(|word| rules.contains(word)), "{rules}");
    }
    let game = project.compile();
    let rules = text(&game, "rules.md");
    for sentence in ["Go back to 1963.", "Go back to 1950.", "pieces on 1950.", "exactly on 1980.", "You are on 19"] {
        assert!(rules.contains(sentence), "{sentence}: {rules}");
    }
    assert!(text(&game, "board.svg").contains("to 1963"));
    assert_eq!(inspect(&game)["squares"][13]["label"], "1963");
}

#[test]
fn prose_and_references_may_use_a_label() {
    let project = Project::new(&years(
        "[[square]]\nat = 13\nname = \"Mill\"\n[[square]]\nat = 22\ngo = 13\nrule = \"Oops, go back to 1963.\"\n\
         [[square]]\nat = 5\ntext = \"You lived here from 1955 to 1970.\"\n\
         [[rule]]\ntext = \"Sing on [[1963]], [[14]], the [[Mill]] and squares 1970 and 1971.\"",
    ));
    assert_eq!(project.codes(), [""; 0]);
    let rules = text(&project.compile(), "rules.md");
    assert!(rules.contains("| Oops, go back to 1963. |"), "{rules}");
    assert!(rules.contains("Sing on 1963, 1964, the Mill (1963) and"), "{rules}");
    for (label, rule) in [("120", "Go back to square 120."), ("B2", "Go back to square B2."), ("a", "Go back to a.")] {
        let spec = format!("{TRACK}[[square]]\nat = 3\nlabel = '{label}'\n[[square]]\nat = 9\ngo = 3\nrule = '{rule}'");
        assert_eq!(Project::new(&spec).codes(), [""; 0], "{rule}");
        assert_eq!(Project::new(&spec.replace("go = 3", "go = 4")).codes(), ["text-mismatch"], "{rule}");
    }
}

#[test]
fn a_number_that_a_label_hides_is_reported_in_prose_and_in_a_saved_template() {
    assert!(Project::new(&years("[[rule]]\ntext = \"Sing on square 13.\"")).said().contains("shows `1963`"));
    let with =
        |template: &str| Project::new(&format!("templates = 'mine'\n{}", years(""))).with("mine/winning.md", template);
    assert!(with("Reach square {{ goal }}.").said().contains("shows `1980`"));
    let project = with("Reach square {{ goal | square }}, after {{ goal - 1 }} others.");
    assert_eq!(project.codes(), [""; 0]);
    assert!(text(&project.compile(), "rules.md").contains("Reach square 1980, after 29 others."));
}

#[test]
fn two_squares_that_look_alike_are_reported_once_a_rule_names_one() {
    for (labels, other) in [("at = [3, 4]\nlabel = 1963", "square 4"), ("at = 3\nlabel = 7", "square 7")] {
        let spec = format!("{TRACK}[[square]]\n{labels}\n");
        assert_eq!(Project::new(&spec).codes(), [""; 0]);
        for rule in ["[[square]]\nat = 9\ngo = 3", "[[square]]\nat = 3\nmiss = 1", "[[rule]]\ntext = 'Sing on [[3]].'"]
        {
            let said = Project::new(&format!("{spec}{rule}")).said();
            assert!(said.contains(&format!("and so does {other}")), "{said}");
        }
    }
}

#[test]
fn without_numbers_a_rule_must_not_need_one() {
    let with = |entries: &str| Project::new(&format!("{TRACK}numbers = \"none\"\n[[square]]\nat = 9\n{entries}"));
    for entries in ["rule = 'Sing.'", "miss = 1\n[[opening]]\ntotal = 3\nto = 20"] {
        assert!(with(entries).said().contains("prints no number on it"), "{entries}");
    }
    for entries in ["move = 2", "go = 3", "go = 'start'", "go = 3\n[[square]]\nat = 3\nlabel = 'Mill'"] {
        assert_eq!(with(entries).codes(), [""; 0], "{entries}");
    }
    assert!(!text(&with("miss = 1").compile(), "rules.md").contains("An example"));
}

#[test]
fn the_short_rules_say_what_unnamed_snakes_ladders_and_arrows_are() {
    let project = Project::new(&format!(
        "theme = 'plain'\n{TRACK}layout = 'serpentine'\ncolumns = 6\n[[square]]\nat = [3, 11]\ngo = [16, 24]\n\
         [[square]]\nat = [20, 27]\ngo = [6, 13]\n[[square]]\nat = 8\nmove = 2"
    ));
    let words = [
        ["Ladders.", "Snakes.", "Arrow."],
        ["Leitern.", "Schlangen.", "Pfeil."],
        ["Escaleras.", "Serpientes.", "Flecha."],
        ["Échelles.", "Serpents.", "Flèche."],
        ["Scale.", "Serpenti.", "Freccia."],
        ["Ladders.", "Slangen.", "Pijl."],
    ];
    for (language, words) in LANGUAGES.into_iter().zip(words) {
        let board = text(&sound(project.path("game.toml"), &Options::new().language(language)), "board.svg");
        assert!(words.iter().all(|word| board.contains(word)), "{language}");
    }
}
