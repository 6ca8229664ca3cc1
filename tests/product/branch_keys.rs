//! The keys of branches and loops, and `10a` wherever a square can be named.

use serde_json::{Value, json};

use crate::card_keys::assert_said;
use crate::project::{Project, TRACK, inspect, text};

const FORK: &str = "layout = 'winding'\ncolors = ['red', 'blue']\n[[branch]]\nfrom = 10\nto = 18\nsquares = 4\n";

fn square<'a>(board: &'a Value, id: &str) -> &'a Value {
    board["squares"].as_array().unwrap().iter().find(|square| square["id"] == id).unwrap()
}

#[test]
fn a_branchs_squares_are_named_for_its_fork() {
    let entries = "[[square]]\nat = '10a-c'\ntext = ['A', 'B', 'C']\n[[square]]\nat = '10D'\nmove = 2\nname = 'Cave'\n\
        [[square]]\nat = '10b'\nmove = -3\n[[square]]\nat = 4\ngo = '10c'\n[[rule]]\ntext = 'Sing on [[10B]] and in the [[Cave]].'";
    let game = Project::new(&format!("{TRACK}{FORK}{entries}")).compile();
    let board = inspect(&game);
    assert_eq!(board["branches"][0]["squares"], json!(["10a", "10b", "10c", "10d"]));
    assert_eq!(["10", "10d"].map(|id| &square(&board, id)["next"]), [&json!(["11", "10a"]), &json!(["18"])]);
    assert_eq!(square(&board, "18")["neighbors"], json!(["17", "10d", "19"]));
    assert_eq!(["4", "10b", "10d"].map(|id| &square(&board, id)["effect"]["go"]), ["10c", "9", "19"]);
    assert_eq!(square(&board, "10c")["text"], "C");
    assert_eq!(["9", "10a", "10b"].map(|id| &square(&board, id)["color"]), ["red", "red", "blue"]);
    assert!(text(&game, "rules.md").contains("Sing on 10b and in the Cave (10d)."));
}

#[test]
fn mistakes_with_branches_say_what_to_type() {
    assert_said(
        &format!("{TRACK}{FORK}"),
        &[
            ("[[square]]\nat = '10e'", "unknown-square", "lengthen that branch: squares = 5"),
            ("[[square]]\nat = 4\ngo = '11a'", "unknown-square", "needs a [[branch]] with: from = 11"),
            ("[[square]]\nat = 31", "unknown-square", "from 1 to 30, and from 10a to 10d"),
            ("[[square]]\nat = '9-10c'", "invalid-value", "list each way by itself"),
            ("[[square]]\nat = '10d'\nmove = 14", "unknown-square", "from square 10d ends on square 31"),
            (
                "[[square]]\nat = '10a'\nmiss = 1\n[[square]]\nat = '10a'\ngo = 2",
                "conflicting-effects",
                "square 10a has two",
            ),
            ("[[branch]]\nfrom = 15\nto = 20\nsquares = 2", "invalid-value", "overlaps the one from 10 to 18"),
            ("[[branch]]\nfrom = 25\nto = 20\nsquares = 2", "invalid-value", "write from = 20 and to = 25"),
            ("[[branch]]\nfrom = '10a'\nto = 20\nsquares = 2", "invalid-value", "begins and ends on the main track"),
            (
                "[[branch]]\nfrom = 20\nto = 31\nsquares = 2\n[[square]]\nat = '20a'",
                "unknown-square",
                "`to` names square 31",
            ),
            ("[[branch]]\nfrom = 20\nto = 25\nsquares = 27", "limit", "limit of 26"),
        ],
    );
    assert_said(TRACK, &[("[[branch]]\nfrom = 5\nto = 9\nsquares = 2", "invalid-value", "layout = \"winding\"")]);
}

#[test]
fn prose_may_name_a_branchs_squares_and_is_checked() {
    let top = format!("{TRACK}{FORK}[[square]]\nat = '10b'\nname = 'Cave'\n");
    assert_said(
        &top,
        &[
            ("[[rule]]\ntext = 'Sing on square 10e.'", "unknown-square", "names square 10e"),
            ("[[rule]]\ntext = 'Sing on [[11a]].'", "unknown-square", "names square 11a"),
            ("[[rule]]\ntext = 'Sing on square 32.'", "unknown-square", "names square 32"),
            ("[[rule]]\ntext = 'The Cave is on square 10a.'", "text-mismatch", "`Cave` is on 10b, not on 10a"),
            ("go = 5\ntext = 'Go back to square 6'", "text-mismatch", "the piece goes to 5"),
            ("[[square]]\nat = 6\ngo = '10c'\ntext = 'Go back to square 10c'", "text-mismatch", "goes forward, to 10c"),
            ("[[square]]\nat = 6\ntext = 'Go to square 10a'", "text-mismatch", "add `go = \"10a\"`"),
        ],
    );
    let right = "move = 3\ntext = 'Move forward 3 squares'\n[[rule]]\n\
        text = { en = 'The Cave (10b) is 10m deep. Squares 10a-10d are dark.', fr = 'La 10e case est avant la case 10a.' }";
    assert_eq!(Project::new(&format!("{top}{right}")).findings(), [""; 0]);
    // A track without branches may have been printed with such words.
    assert_said(TRACK, &[("[[rule]]\ntext = 'Sing on square 10a.'", "text-mismatch", "seems to name square 10a")]);
}

#[test]
fn a_loop_has_no_goal() {
    let ring = format!("{TRACK}layout = 'loop'\n");
    let board = inspect(&Project::new(&format!("{ring}[play]\nlaps = 2\n[[square]]\nat = 30\nmove = 3")).compile());
    assert_eq!([&board["goal"], &board["laps"]], [&Value::Null, &json!(2)]);
    assert_eq!(
        [&square(&board, "30")["next"], &square(&board, "30")["effect"]],
        [&json!(["0"]), &json!({ "go": "2" })]
    );
    assert_said(
        &ring,
        &[
            ("[play]\nfinish = 'exact'", "invalid-value", "a loop has no goal"),
            ("[play]\nstart = 1", "invalid-value", "remove `start`"),
            ("[play]\noccupied = 'swap'", "invalid-value", "cannot change places"),
            ("[play]\nlaps = 11", "limit", "limit of 10"),
            ("[[square]]\nat = 5\nmove = 31", "invalid-value", "all the way round"),
        ],
    );
    assert_said(TRACK, &[("[play]\nlaps = 2", "unknown-key", "layout = \"loop\"")]);
}

#[test]
fn a_table_fills_a_loop_and_the_branches() {
    let words: String = (1..=12).map(|row| format!("w{row}\n")).collect();
    let board = |track: &str| {
        let spec = format!("title = 'Test'\n[track]\ntable = 'words.csv'\n{track}");
        inspect(&Project::new(&spec).with("words.csv", &words).compile())
    };
    let ring = board("layout = 'loop'");
    assert_eq!((ring["squares"].as_array().unwrap().len(), &square(&ring, "12")["text"]), (13, &json!("w12")));
    let forked = board(&format!("squares = 24\nfill = 'repeat'\n{FORK}"));
    assert_eq!(["23", "10a", "10b"].map(|id| &square(&forked, id)["text"]), ["w11", "w12", "w1"]);
}
