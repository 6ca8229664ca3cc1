//! How many rows go on how many squares.

use super::{all, sides};
use crate::project::{Project, inspect};

fn game(track: &str, table: &str) -> Project {
    let spec =
        format!("title = 'Test'\nallow = ['unused-column']\n[play]\ndice = '1d6'\n[track]\ntable = 't.csv'\n{track}");
    Project::new(&spec).with("t.csv", table)
}

/// Writes a table whose texts are the first letters of the alphabet, each with its capital for an answer.
fn letters(count: usize) -> String {
    let rows = ('a'..='z').take(count).map(|letter| format!("{letter},{}\n", letter.to_ascii_uppercase()));
    format!("text,answer\n{}", rows.collect::<String>())
}

fn dealt(track: &str, count: usize) -> String {
    let project = game(&format!("squares = 12\n{track}"), &letters(count));
    let texts = all(&project, "text").concat();
    assert_eq!(all(&project, "answer").concat(), texts.to_uppercase());
    texts
}

#[test]
fn a_short_list_is_dealt_round_until_the_goal() {
    assert_eq!(dealt("fill = 'once'", 4), "abcd");
    assert_eq!(dealt("fill = 'repeat'", 4), "abcdabcdabc");
    assert_eq!(dealt("fill = 'repeat'", 1), "aaaaaaaaaaa");
    let shuffled = dealt("fill = 'repeat'\nseed = 3", 4);
    assert_ne!(shuffled, "abcdabcdabc");
    assert!(shuffled.as_bytes().windows(2).all(|pair| pair[0] != pair[1]), "{shuffled}");
    assert!("abcd".chars().all(|letter| shuffled[..4].contains(letter) && shuffled[4..8].contains(letter)));
}

#[test]
fn a_sample_is_drawn_by_the_seed_and_keeps_its_order() {
    let [first, same, other] = ["", "seed = 1", "seed = 2"].map(|seed| dealt(&format!("fill = 'sample'\n{seed}"), 26));
    assert!(first == same && first != other, "{first} {other}");
    assert!(first.len() == 11 && first.as_bytes().is_sorted_by(|a, b| a < b), "{first}");
    assert_eq!(dealt("fill = 'sample'", 4), "abcd");
}

#[test]
fn dealing_leaves_a_square_that_has_its_own_text() {
    let project = game(
        "squares = 12\nfill = 'repeat'\n[[square]]\nat = 2\ntext = 'Rest'\n[[square]]\nat = 3\nmiss = 1",
        &letters(3),
    );
    assert_eq!(all(&project, "text").concat(), "aRestbcabcabca");
}

#[test]
fn too_many_rows_get_one_error_with_the_remedies() {
    assert_eq!(dealt("", 12), "abcdefghijkl", "the goal may have a row");
    for fill in ["once", "repeat"] {
        let said = game(&format!("squares = 12\nfill = '{fill}'"), &letters(26)).said();
        assert!(["26 rows", "fill = \"sample\"", "squares = 27"].iter().all(|part| said.contains(part)), "{said}");
    }
}

#[test]
fn a_fill_or_a_seed_that_cannot_act_is_reported() {
    assert_eq!(game("fill = 'repeat'", &letters(4)).findings(), ["game.toml:7:8 invalid-value"]);
    assert_eq!(game("fill = 'sample'\nsquares = 12", "at,text\n2,a").findings(), ["game.toml:7:8 invalid-value"]);
    assert_eq!(game("seed = 2", &letters(12)).findings(), ["game.toml:7:8 unclear-table"]);
    assert_eq!(Project::new("title = 'T'\n[track]\nsquares = 30\nfill = 'repeat'").codes(), ["invalid-value"]);
}

#[test]
fn rows_that_were_only_numbered_are_passed_over() {
    let numbered = |heading: &str, rows: usize, has_text: fn(usize) -> bool| {
        let rows = (1..=rows).map(|number| format!("{number},{}\n", if has_text(number) { "a" } else { "" }));
        format!("{heading},text\n{}", rows.collect::<String>())
    };
    let goal = |table: String| inspect(&game("", &table).compile())["goal"].clone();
    assert_eq!(goal(numbered("No.", 60, |number| number <= 10)), "11");
    // Here each row is a square, and most squares are plain.
    assert_eq!(goal(numbered("No.", 23, |number| number % 5 == 0)), "24");
    for heading in ["No.", "at"] {
        assert_eq!(sides(&game("squares = 12", &numbered(heading, 60, |number| number <= 3))), "a|a|a = ");
    }
}
