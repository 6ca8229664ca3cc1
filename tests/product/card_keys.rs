//! The keys of faces, house rules, decks, questions and counters: what they give, and what is said of each mistake.

use serde_json::json;

use crate::project::{Project, TRACK, inspect};

const DECK: &str = "[[square]]\nat = 7\ncard = 'Luck'\n[[deck]]\nname = 'Luck'\n";

/// Asserts that each spec has just one finding, with this code and these words. `CARD` begins a card that is drawn.
pub fn assert_said(top: &str, cases: &[(&str, &str, &str)]) {
    for (keys, code, words) in cases {
        let keys = keys.replace("CARD", &format!("{DECK}[[deck.card]]")).replace("DECK\n", DECK);
        // `analyze` stops before anything is drawn, and so is much faster than `check`.
        let (_, _, said) = Project::new(&format!("{top}{keys}")).run("analyze game.toml --players 1");
        let found: Vec<_> =
            said.lines().filter(|line| line.starts_with("error[") || line.starts_with("warning[")).collect();
        let is_expected = matches!(found[..], [only] if only.contains(&format!("[{code}]")));
        assert!(is_expected && said.contains(words), "{keys}: {said}");
    }
}

#[test]
fn inspect_gives_decks_and_the_effects_of_squares() {
    let spec = "colours = ['Red', 'blue']\n[play]\ndice = '1d6'\n[counters]\n\
        [[square]]\nat = 7\ncard = 'luck'\n[[square]]\nat = [7, 9]\ngain = 2\nstop = true\n\
        [[square]]\nat = 12\nuntil = '5, 6'\nfreed = 'passed'\n[[square]]\nat = 20\nname = { en = 'Well', nl = 'Put' }\n\
        [[deck]]\nname = { en = 'Luck', nl = 'Geluk' }\n\
        [[deck.card]]\ntext = 'Hop'\nnext = ['RED', 'Put']\nmiss = 1\ncount = 3\n\
        [[deck.card]]\ntext = '2 + 2'\nanswer = 4\ngo = 'start'\npay = 1";
    let board = inspect(&Project::new(&format!("{TRACK}{spec}")).compile());
    let cards = json!([
        { "text": "Hop", "answer": null, "count": 3, "effect": { "next": ["red", "well"], "miss": 1 } },
        { "text": "2 + 2", "answer": "4", "count": 1, "effect": { "go": "0", "pay": 1 } },
    ]);
    assert_eq!(board["decks"], json!([{ "name": "Luck", "cards": cards }]));
    let squares = &board["squares"];
    assert_eq!(squares[7]["effect"], json!({ "card": "Luck", "gain": 2 }));
    assert_eq!(squares[12]["effect"], json!({ "until": [5, 6], "freed": ["passed"] }));
    assert_eq!([7, 8, 9].map(|square| squares[square]["stop"] == true), [true, false, true]);
    assert_eq!([&squares[0]["next"], &squares[30]["next"]], [&json!(["1"]), &json!([])]);
}

#[test]
fn mistakes_in_decks_say_what_to_type() {
    let nine_decks: String = (0..9).map(|deck| format!("[[deck]]\nname = 'D{deck}'\n[[deck.card]]\n")).collect();
    assert_said(
        TRACK,
        &[
            ("DECK\n", "invalid-value", "add a [[deck.card]] below it"),
            ("DECK\ntext = 'Hop'", "unknown-key", "put the line [[deck.card]] above it"),
            ("DECK\ncard = ['Hop']", "invalid-value", "a line [[deck.card]]"),
            ("DECK\nsize = '10x10mm'\n[[deck.card]]", "invalid-value", "from 25 to 180 mm"),
            ("DECK\nanswers = 'key'\n[[deck.card]]", "unused-key", "no card of this deck has an answer"),
            ("CARD\n[[square]]\nat = 9\ncard = 'Luk'", "unknown-name", "did you mean `Luck`?"),
            ("CARD\n[[square]]\nat = 9\ndeck = 'Luck'", "unknown-key", "card = \"Surprise\""),
            ("CARD\n[[deck]]\nname = 'luck'\n[[deck.card]]", "invalid-value", "two decks are called `luck`"),
            ("CARD\n[[deck]]\nname = 'More'\n[[deck.card]]", "unused-deck", "card = \"More\""),
            ("CARD\nquestion = '2 + 2'\nanswer = 4", "unknown-key", "call it `text`"),
            ("CARD\nanswer = 4", "invalid-value", "an answer, but no question"),
            ("CARD\ngo = 45", "unknown-square", "`go` leads to square 45"),
            ("CARD\nnext = 'red'", "unknown-name", "list every colour under [track]"),
            ("colors = ['red', 'blue']\nCARD\nnext = 'bleu'", "unknown-name", "did you mean \"blue\"?"),
            ("CARD\nmove = 2\ngo = 3", "conflicting-effects", "`go` cannot be joined with `move`"),
            ("CARD\nmiss = 1\nthrow_again = true", "conflicting-effects", "`throw_again` cannot be joined with `miss`"),
            ("CARD\ncount = 600\n[[deck.card]]\ncount = 401", "limit", "at most 1000 cards"),
            (&nine_decks, "limit", "at most 8 decks"),
        ],
    );
}

#[test]
fn throws_that_cannot_come_or_cannot_be_used_are_reported() {
    let moving = "[play]\ndeck = 'Go'\n[[deck]]\nname = 'Go'\n[[deck.card]]\nmove = 1\n[[deck.card]]\n";
    assert_said(
        &format!("{TRACK}colors = ['red', 'blue']\n"),
        &[
            ("[play]\ndice = '1d6'\nfaces = [1, 2]", "invalid-value", "by `dice` or by `faces`, not both"),
            ("[play]\nfaces = 6", "invalid-value", "dice = \"1d6\""),
            ("[play]\nfaces = ['red', 'green']", "unknown-name", "this board has \"blue\" and \"red\""),
            ("[play]\nagain_on = 1", "impossible-throw", "use a number from 2 to 12 or \"double\""),
            ("[play]\ndice = '1d6'\nstart_on = 'double'", "impossible-throw", "a double needs two dice"),
            ("[play]\ndice = '1d6'\nstart_on = [6, 7]", "unused-key", "no throw of 1d6 is 7"),
            ("[play]\ndice = '2d2'\nagain_on = [3, 'double']", "invalid-value", "every throw gives another"),
            ("[play]\ndice = '1d2'\n[[square]]\nat = 5\nuntil = [1, 2]", "unused-key", "keeps nobody waiting"),
            ("[play]\nfaces = [1, -2]\n[[square]]\nat = 5\nuntil = 2", "impossible-throw", "use -2 or 1"),
            ("[[square]]\nat = 5\nuntil = '5 or 6'", "invalid-value", "until = [5, 6]"),
            (
                "[play]\nfaces = [1, 'red']\n[[square]]\nat = 5\nrepeat = 'onward'",
                "invalid-value",
                "not every throw is a number",
            ),
            (
                "[play]\nfaces = [1, 'red']\n[[opening]]\ntotal = 1\nto = 9",
                "invalid-value",
                "throws that are all numbers",
            ),
            ("[play]\nfaces = [1, 2]\n[[opening]]\ndice = [1]\nto = 9", "invalid-value", "without dice"),
            ("[play]\nfaces = [1, 2]\n[[opening]]\ntotal = 3\nto = 9", "impossible-throw", "no face is 3"),
            ("[play]\nfaces = ['red', 'blue']\nfinish = 'reach'", "unused-key", "`finish` changes nothing"),
            ("[play]\nfaces = ['red', 'blue']\nfirst = 'highest-throw'", "invalid-value", "higher than another"),
            (&format!("{moving}move = 2\nmiss = 1"), "conflicting-effects", "has just one of"),
            (&format!("{moving}text = '2 + 2'\nanswer = 4"), "conflicting-effects", "cannot have `answer`"),
            (&format!("{moving}[[square]]\nat = 5\ncard = 'Go'"), "conflicting-effects", "no square can draw from it"),
        ],
    );
}

#[test]
fn questions_and_counters_are_held_against_the_rest_of_the_game() {
    let question = "[[square]]\nat = 7\ntext = '2 + 2'\nanswer = 4\n";
    assert_said(
        TRACK,
        &[
            ("[quiz]\nwrong = 'back'", "unused-key", "no square and no card has an answer"),
            ("[quiz]\nchance = 80", "invalid-value", "chance = 0.8"),
            ("[quiz]\nright = { go = 31 }", "unknown-square", "square 31"),
            ("[quiz]\n[[square]]\nat = 30\ntext = 'Why?'\nanswer = 'So'", "unused-key", "is the goal, so its question"),
            (&format!("{question}CARD"), "conflicting-effects", "cannot be joined with `card`"),
            (&format!("{question}repeat = 'onward'\n[quiz]"), "conflicting-effects", "cannot be joined with `repeat`"),
            ("[[square]]\nat = 7\nstop = true\nrepeat = 'onward'", "conflicting-effects", "`stop` cannot be joined"),
            ("[[square]]\nat = 7\ngain = 2", "invalid-value", "add the two lines [counters]"),
            ("[counters]", "unused-key", "nobody ever gains or pays"),
            ("[counters]\nante = 11", "invalid-value", "each = 11"),
            ("[counters]\neach = 1001", "limit", "limit of 1000"),
            ("[counters]\nante = 1\npot = false", "invalid-value", "an ante goes into the pot"),
            ("[counters]\nlap = 1", "unknown-key", "layout = \"loop\""),
            ("[counters]\n[[square]]\nat = 7\ngain = -2", "invalid-value", "write: pay = 2"),
            ("[counters]\n[[square]]\nat = 30\npay = 2", "conflicting-effects", "is the goal"),
            (
                "[counters]\n[[square]]\nat = 7\npay = 2\n[[square]]\nat = '5-9'\npay = 1",
                "conflicting-effects",
                "`pay` twice",
            ),
        ],
    );
    assert_eq!(Project::new(&format!("{TRACK}{question}repeat = 'onward'")).codes(), [""; 0]);
    assert_said("title = 'Test'\n[maze]\n", &[("[quiz]", "unknown-key", "means nothing in a maze")]);
}

#[test]
fn a_cards_words_are_held_against_the_board_and_its_effect() {
    let top = format!("{TRACK}[counters]\nname = 'coins'\nante = 1\n");
    assert_said(
        &top,
        &[
            ("CARD\ntext = 'Go to square 40'", "unknown-square", "square 40"),
            ("CARD\nrule = 'Visit the [[Well]].'", "unknown-square", "no square is called `Well`"),
            ("CARD\ntext = 'Go back 3 squares'\nmove = -2", "text-mismatch", "the piece moves 2"),
            ("CARD\ntext = 'Go back 3 squares'\nmove = 3", "text-mismatch", "the piece moves 3 forward"),
            ("CARD\ntext = 'Go to square 12'\ngo = 13", "text-mismatch", "the piece goes to 13"),
            ("CARD\ntext = 'Advance 3 squares'\ngo = 13", "text-mismatch", "the piece goes to 13"),
            ("CARD\ntext = 'Miss a turn'", "text-mismatch", "add `miss = 1` to the card"),
            ("CARD\ntext = { en = 'Oh!', de = 'Gehe drei Felder zurück.' }\nmove = -2", "text-mismatch", "3 squares"),
            ("CARD\ntext = 'Pay three coins'\npay = 2", "text-mismatch", "gains or pays 2"),
        ],
    );
    let right = [
        "text = 'Back to the start!'\ngo = 'start'",
        "text = 'Go back to square 12'\ngo = 12",
        "text = 'Move on 2 squares and take 1 coin'\nmove = 2\ngain = 1",
        "text = 'Go back 3 squares from 10. Where are you?'\nanswer = 7",
        "text = 'Everyone else goes back 2 squares'",
    ];
    let cards = right.map(|card| format!("[[deck.card]]\n{card}\n")).concat();
    assert_eq!(Project::new(&format!("{top}{DECK}{cards}")).findings(), [""; 0]);
}
