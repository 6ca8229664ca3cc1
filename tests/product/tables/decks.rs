//! Cards from a table, and the columns of squares that came with cards.

use serde_json::{Value, json};

use crate::project::{Project, TRACK, inspect};

fn with_table(table: &str, name: &str, contents: impl AsRef<[u8]>) -> Project {
    let deck = format!("[[square]]\nat = 7\ncard = 'Luck'\n[[deck]]\nname = 'Luck'\ntable = {table}");
    Project::new(&format!("{TRACK}colors = ['red', 'blue']\n{deck}")).with(name, contents)
}

/// Gives one field of each card.
fn of_cards(project: &Project, field: &str) -> Value {
    let game = project.compile();
    assert!(game.diagnostics().is_empty(), "{game:#?}");
    inspect(&game)["decks"][0]["cards"].as_array().unwrap().iter().map(|card| card[field].clone()).collect()
}

#[test]
fn each_row_is_a_card() {
    let rows = "My cards\n\nText;Move;Miss;Copies\nA tailwind;3;0;2\n;;;\nSpare;1;;0\nMud;-2;1;\n";
    let project = with_table("'cards.csv'", "cards.csv", rows);
    assert_eq!(of_cards(&project, "effect"), json!([{ "move": 3 }, { "move": -2, "miss": 1 }]));
    assert_eq!(of_cards(&project, "count"), json!([2, 1]));
    let colors = with_table("'cards.csv'", "cards.csv", "next,count\nred,4\n\"red, blue\",1\n");
    assert_eq!(of_cards(&colors, "effect"), json!([{ "next": ["red"] }, { "next": ["red", "blue"] }]));
}

#[test]
fn questions_come_under_everyday_headings_by_a_mapping_or_from_flash_cards() {
    for (table, name, rows) in [
        ("'q.csv'", "q.csv", &b"Frage;Antwort\ncaf\xe9 cr\xe8me;coffee\n"[..]),
        (
            "{ from = 'q.csv', text = 'French', answer = 3 }",
            "q.csv",
            "No,French,English\n1,café crème,coffee\n".as_bytes(),
        ),
        ("'q.txt'", "q.txt", "#separator:tab\n#html:true\n<b>café crème</b>\tcoffee\n".as_bytes()),
    ] {
        let project = with_table(table, name, rows);
        assert_eq!(
            [of_cards(&project, "text"), of_cards(&project, "answer")],
            [json!(["café crème"]), json!(["coffee"])]
        );
    }
    let words = with_table("'q.txt'", "q.txt", "next\nname\ncount\n");
    assert_eq!(of_cards(&words, "text"), json!(["next", "name", "count"]));
}

#[test]
fn a_row_of_sums_is_no_card() {
    let summed = with_table("'cards.csv'", "cards.csv", "text,move,count\nWind,3,2\nMud,-2,5\nTotal:,1,7\n");
    assert_eq!(summed.findings(), ["cards.csv:4:1 unclear-table"]);
    assert_eq!(inspect(&summed.compile())["decks"][0]["cards"].as_array().unwrap().len(), 2);
    let by_chance = with_table("'cards.csv'", "cards.csv", "move,count\n1,2\n2,2\n3,4\n");
    assert_eq!(of_cards(&by_chance, "count"), json!([2, 2, 4]));
}

#[test]
fn a_fault_is_found_in_its_cell() {
    let rows = "text,go\nFar,45\nGo to square 12,13\n";
    let found = with_table("'cards.csv'", "cards.csv", rows).findings();
    assert_eq!(found, ["cards.csv:2:2 unknown-square", "cards.csv:3:1 text-mismatch"]);
    let said = with_table("'cards.csv'", "cards.csv", "French,English,Count\nchat,cat,2\n").said();
    assert!(said.contains("on the cards") && said.contains("text = \"French\", answer = \"English\""), "{said}");
    assert_eq!(with_table("'gone.csv'", "cards.csv", "").codes(), ["missing-file"]);
}

#[test]
fn the_columns_of_newer_keys_are_read_only_where_they_can_mean_those() {
    let project =
        |more: &str, rows: &str| Project::new(&format!("{TRACK}table = 'rows.csv'\n{more}")).with("rows.csv", rows);
    let other_ends = project("", "text,card,pay,stop,until\nNurse,1,£900,High Street,1990\n");
    assert_eq!(other_ends.codes(), ["unused-column"; 4]);
    let rows = "at,card,pay,stop,until\n5,Luck,2,yes,\n6,,0,no,\"7, double\"\n";
    let squares = &inspect(&project("[counters]\n[[deck]]\nname = 'Luck'\n[[deck.card]]", rows).compile())["squares"];
    assert_eq!([&squares[5]["effect"], &squares[5]["stop"]], [&json!({ "card": "Luck", "pay": 2 }), &json!(true)]);
    assert_eq!(squares[6]["effect"], json!({ "until": [7, "double"] }));

    let words = Project::new(&format!("{TRACK}table = 'words.txt'")).with("words.txt", "stop\tarrêter\npay\tpayer\n");
    assert_eq!(inspect(&words.compile())["squares"][1]["text"], "stop");
}

#[test]
fn questions_are_dealt_round_the_squares_that_draw_a_card() {
    let spec =
        "table = 'q.csv'\nfill = 'repeat'\n[[square]]\nat = 2\ncard = 'Luck'\n[[deck]]\nname = 'Luck'\n[[deck.card]]";
    let project = Project::new(&format!("{TRACK}{spec}")).with("q.csv", "question,answer\nA,a\nB,b\n");
    let squares = &inspect(&project.compile())["squares"];
    assert_eq!([1, 2, 3].map(|square| squares[square]["text"].as_str()), [Some("A"), None, Some("B")]);
}
