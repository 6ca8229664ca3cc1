//! Templates that were saved before a game's rules existed.

use std::fs;
use std::path::Path;

use crate::project::{Project, text};

const QUIZ: &str = include_str!("../../src/rulebook/tests/games/quiz.toml");
const MARKET: &str = include_str!("../../src/rulebook/tests/games/market.toml");
const COLOURS: &str = include_str!("../../src/rulebook/tests/games/colours.toml");
const FIRST_RELEASE: &str = "tests/released/format-1/templates";

/// Makes a project with those templates of a folder whose names are wanted.
fn with_templates(spec: &str, folder: &str, language: &str, is_wanted: impl Fn(&str) -> bool) -> Project {
    let mut project = Project::new(&format!("templates = 'mine'\ntheme = 'plain'\nlanguage = '{language}'\n{spec}"));
    for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).join(language)).unwrap() {
        let file = file.unwrap();
        let name = file.file_name().into_string().unwrap();
        if is_wanted(&name) {
            project = project.with(&format!("mine/{language}/{name}"), fs::read(file.path()).unwrap());
        }
    }
    project
}

/// Gives a project's rules, and the templates that its findings are about.
fn rules_and_blamed(project: &Project) -> (String, Vec<String>) {
    let in_template = |finding: &String| Some(finding.strip_prefix("mine/")?.split(['/', ':']).nth(1)?.to_owned());
    let mut blamed: Vec<_> = project.findings().iter().filter_map(in_template).collect();
    blamed.sort();
    blamed.dedup();
    (text(&project.compile(), "rules.md"), blamed)
}

fn assert_says(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert_eq!(text.matches(phrase).count(), 1, "`{phrase}` in:\n{text}");
    }
}

#[test]
fn rules_that_old_templates_do_not_know_are_added_to_them() {
    let project = with_templates(QUIZ, FIRST_RELEASE, "de", |_| true);
    let (rules, blamed) = rules_and_blamed(&project);
    let phrases = [
        "Mische die Karten",
        "verlässt den Start",
        "Halte hier an",
        "Bleib hier, bis",
        "erspart dir",
        "## Fragen",
        "10a–10c",
    ];
    assert_says(&rules, &phrases);
    assert_eq!(blamed, ["summary.md"]);
    assert!(text(&project.compile(), "board.svg").contains("Stopp"));
}

#[test]
fn an_old_template_that_would_speak_of_dice_or_a_goal_gives_way_with_a_warning() {
    let (rules, blamed) = rules_and_blamed(&with_templates(MARKET, FIRST_RELEASE, "en", |_| true));
    assert_says(&rules, &["Spin the spinner", "Pay 1 coin", "the most coins wins", "puts 2 into the pot"]);
    assert!(!rules.contains("dice") && !rules.contains("and win"), "{rules}");
    assert_eq!(blamed, ["setup.md", "summary.md", "turn.md", "winning.md"]);
}

#[test]
fn an_old_template_that_hides_nothing_gets_no_warning() {
    let project =
        with_templates(MARKET, FIRST_RELEASE, "en", |name| ["rules.md", "effect.md", "squares.md"].contains(&name));
    let (rules, blamed) = rules_and_blamed(&project);
    assert_says(&rules, &["Take 2 coins from the bank", "If the bank runs out", "## An example"]);
    assert_eq!(blamed, [""; 0]);
}

#[test]
fn a_language_of_the_user_s_own_is_told_what_it_leaves_to_english() {
    let spec = "title = 'T'\ntrack.squares = 30\nplay.start_on = 6";
    let project = with_templates(spec, FIRST_RELEASE, "pt", |name| name != "summary.md");
    assert!(project.said().contains("translate `house-rules.md`, `phrases.md`"), "{}", project.said());
    assert_says(&text(&project.compile(), "rules.md"), &["only when you throw a 6"]);
}

#[test]
fn a_template_in_the_user_s_own_words_is_kept_and_can_say_that_it_is_enough() {
    let with_turn = |turn: &str| Project::new(&format!("templates = 'mine'\n{COLOURS}")).with("mine/turn.md", turn);
    let unsure = with_turn("Take a sweet and hop.");
    assert!(unsure.said().contains("{# thrower #}"));
    assert_says(&text(&unsure.compile(), "rules.md"), &["Take a sweet and hop."]);
    assert_eq!(with_turn("{# thrower #}\nTake a sweet and hop.").codes(), [""; 0]);
}

#[test]
fn a_copy_of_today_s_templates_prints_the_same_and_gets_no_warning() {
    for (spec, language) in [(QUIZ, "fr"), (MARKET, "nl"), (COLOURS, "it")] {
        let (copied, blamed) = rules_and_blamed(&with_templates(spec, "templates", language, |_| true));
        let built_in = Project::new(&format!("theme = 'plain'\nlanguage = '{language}'\n{spec}"));
        assert_eq!((copied, blamed), (text(&built_in.compile(), "rules.md"), Vec::new()));
    }
}
