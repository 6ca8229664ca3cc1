//! The prose check in whole specs. Single sentences are tested beside its code.

use crate::project::{Project, TRACK};

#[test]
fn a_text_is_held_against_its_own_square_whichever_entry_gives_the_effect() {
    let codes = |texts: &str| {
        Project::new(&format!("{TRACK}[[square]]\nat = [8, 9]\ntext = {texts}\n[[square]]\nat = 9\nmove = -3")).codes()
    };
    assert_eq!(codes("['Sing.', 'Go back 3.']"), [""; 0]);
    assert_eq!(codes("['Go back 3.', 'Sing.']"), ["text-mismatch"]);
}

#[test]
fn a_likely_square_is_excused_as_a_certain_one_is() {
    let codes = |allow: &str| Project::new(&format!("{TRACK}[[rule]]\ntext = 'Tile 70'\nallow = [{allow}]")).codes();
    assert_eq!(codes(""), ["text-mismatch"]);
    assert_eq!(codes("'unknown-square'"), [""; 0]);
}

#[test]
fn very_many_warnings_do_not_stop_the_build() {
    let rule = format!("[[rule]]\ntext = '{}'", "Tile 70. ".repeat(2100));
    let project = Project::new(&format!("{TRACK}{rule}"));
    let (status, report, _) = project.run("check game.toml");
    assert!(status == 0 && report.contains("1900 more times"), "{status}");
}

#[test]
fn a_language_with_only_the_basic_lists_is_read_by_those_alone() {
    let words = "[words]\nand = 'e'\nnumbers = ['zero', 'um', 'dois', 'três']\n[prose]\nsquare = ['casa']\n\
        squares = ['casas']\ntoward = ['para']\nlinks = ['a', 'na', 'fica']\nmoves = ['volte']\nwaits = ['perca']\n\
        turns = ['vezes']";
    let codes = |text: &str| {
        let square = format!("[[square]]\nname = 'Poço'\nat = 12\ngo = 8\nmiss = 2\nrule = '{text}'");
        let spec = format!("language = 'pt'\ntemplates = 'mine'\n{TRACK}{square}");
        Project::new(&spec).with("mine/pt/language.toml", words).codes()
    };
    // "No" denies nothing here, and "tile" is no square.
    assert_eq!(codes("Volte 4 casas, para a casa 8. Perca dois vezes. Conte para 20. Tile 70."), [""; 0]);
    assert_eq!(codes("Na casa 70."), ["unknown-square"]);
    for wrong in ["No fim volte para 9.", "Volte três casas.", "Perca três vezes.", "O Poço fica na casa 13."] {
        assert_eq!(codes(wrong), ["text-mismatch"], "{wrong}");
    }
}

#[test]
fn a_faulty_entry_of_a_word_list_is_reported() {
    let findings = |line: &str| {
        Project::new(&format!("templates = 'mine'\n{TRACK}"))
            .with("mine/language.toml", format!("[prose]\n{line}"))
            .findings()
    };
    assert_eq!(findings("times_words = ['twice']"), ["mine/language.toml:2:16 invalid-value"]);
    assert_eq!(findings(&format!("moves = ['{}']", "(a|b)".repeat(70))), ["mine/language.toml:2:10 limit"]);
}
