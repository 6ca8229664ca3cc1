//! Spreadsheets and flash cards as people save them.

mod builders;
mod decks;
mod encodings;
mod fill;
mod flashcards;
mod forms;
mod headers;
mod workbooks;

pub use builders::{ods, xlsx};

use crate::project::{Project, inspect};

const SPEC: &str = "title = \"Test\"\n[track]\nsquares = 12\ntable = \"table\"\n[play]\ndice = \"1d6\"\n";
const CLEAN: &str = "at,text,go,throw_again\n2,\"Café, or\ntea?\",6,\n4,“Yes”; 5 €,,true\n7,Last,3,false\n";
const CELLS: [[&str; 4]; 4] = [
    ["at", "text", "go", "throw_again"],
    ["2", "Café, or\ntea?", "6", ""],
    ["4", "“Yes”; 5 €", "", "TRUE"],
    ["7", "Last", "3", "FALSE"],
];

fn with(table: impl AsRef<[u8]>) -> Project {
    Project::new(SPEC).with("table", table)
}

/// Makes a game of 12 squares whose `table` is `value`, as it is typed in a spec.
fn with_key(value: &str, file: &str, table: impl AsRef<[u8]>) -> Project {
    Project::new(&SPEC.replace("\"table\"", value)).with(file, table)
}

/// Lists what the squares have for a field of `inspect`, leaving out those that have nothing.
fn all(project: &Project, field: &str) -> Vec<String> {
    listed(&inspect(&project.compile()), field)
}

fn listed(board: &serde_json::Value, field: &str) -> Vec<String> {
    board["squares"].as_array().unwrap().iter().filter_map(|square| Some(square[field].as_str()?.to_owned())).collect()
}

/// Gives the texts and the answers as `a|b = 1|2`, of a game that must have no finding.
fn sides(project: &Project) -> String {
    let game = project.compile();
    assert!(game.diagnostics().is_empty(), "{:#?}", game.diagnostics());
    let board = inspect(&game);
    format!("{} = {}", listed(&board, "text").join("|"), listed(&board, "answer").join("|"))
}

/// Takes the first line such as `table = { ... }` from the project's one finding, and returns its value.
fn proposed_value(project: &Project) -> String {
    let said = project.said();
    said[said.find("{ from").unwrap()..=said.find('}').unwrap()].to_owned()
}
