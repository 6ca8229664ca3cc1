//! How the time grows with the size of a game, and with the number of games.

use std::fs;
use std::path::Path;

use crate::Outcome;
use crate::measure::{Case, OURS, case, compare, compare_pairs, with_older};

const SPECS: usize = 1000;
/// Makes the case of one size, and writes its files into a folder.
type Maker = fn(usize, &Path) -> Outcome<Case>;

pub fn ten_times(folder: &Path) -> Outcome<()> {
    let makers: [(Maker, usize, usize); 5] =
        [(squares, 100, 1000), (cards, 50, 500), (cells, 63, 200), (rows, 99, 990), (references, 2000, 20_000)];
    let pair = |(make, small, large): (Maker, _, _)| Ok([make(small, folder)?, make(large, folder)?]);
    compare_pairs(makers.into_iter().map(pair).collect::<Outcome<_>>()?, folder)
}

/// Makes the case that builds all of a game's sheets as PDF.
fn build(label: &str, name: &str, keys: &str, folder: &Path) -> Outcome<Case> {
    fs::write(folder.join(name), format!("title = \"Growth\"\nallow = [\"small-square\"]\n{keys}"))?;
    Ok(case(label, OURS, &["build", name, "--format", "pdf"]))
}

fn squares(count: usize, folder: &Path) -> Outcome<Case> {
    let geese: Vec<_> = (5..count).step_by(9).collect();
    let keys =
        format!("[track]\nsquares = {count}\n[[square]]\nat = {geese:?}\npicture = \"goose\"\nrepeat = \"onward\"");
    build(&format!("{count} squares"), &format!("track-{count}.toml"), &keys, folder)
}

/// Each card has words of its own, so that none is shaped or stored twice for free.
fn cards(count: usize, folder: &Path) -> Outcome<Case> {
    let card = |number: usize| {
        let (factor, steps) = (number % 7 + 2, number % 3 + 1);
        let answer = number * factor;
        format!("[[deck.card]]\ntext = \"What is {number} times {factor}?\"\nanswer = \"{answer}\"\nmove = {steps}\n")
    };
    let game = "[track]\nsquares = 40\n[[square]]\nat = \"3-39 by 3\"\ncard = \"Sums\"\n[[deck]]\nname = \"Sums\"\n";
    let keys = game.to_owned() + &(1..=count).map(card).collect::<String>();
    build(&format!("{count} question cards"), &format!("cards-{count}.toml"), &keys, folder)
}

fn cells(side: usize, folder: &Path) -> Outcome<Case> {
    let keys = format!("[maze]\ncolumns = {side}\nrows = {side}");
    build(&format!("A maze of {side} by {side}"), &format!("maze-{side}.toml"), &keys, folder)
}

fn rows(count: usize, folder: &Path) -> Outcome<Case> {
    let table: String = (1..=count).map(|row| format!("What is {row} times {}?\n", row % 7 + 2)).collect();
    fs::write(folder.join(format!("{count}.csv")), format!("text\n{table}"))?;
    let keys = format!("[track]\ntable = \"{count}.csv\"\n[print]\npaper = \"a0\"");
    build(&format!("A table of {count} rows"), &format!("table-{count}.toml"), &keys, folder)
}

fn references(count: usize, folder: &Path) -> Outcome<Case> {
    let name = format!("references-{count}.toml");
    let text = "See [[Nowhere]], or go back three to square 70. ".repeat(count);
    fs::write(folder.join(&name), format!("title = \"Growth\"\nintro = \"{text}\"\n[track]\nsquares = 63"))?;
    Ok(case(&format!("`check` on {count} bad references in one text"), OURS, &["check", &name]).ending_with(1))
}

/// Copies of one game share all their words, which are shaped only once. So the second folder's games all differ.
pub fn many_specs(folder: &Path) -> Outcome<()> {
    let mut cases = Vec::new();
    // Each binary checks its own `gato`, since an older one lacks some of today's pictures.
    let copying = with_older(vec![case(&format!("{SPECS} copies of `gato`"), OURS, &[])]);
    for (index, binary) in copying.into_iter().enumerate() {
        let name = format!("copies-{index}");
        binary.clone().with_arguments(&["new", &name, "--from", "gato"]).run(folder)?;
        let copies = folder.join(&name);
        fs::rename(copies.join("game.toml"), copies.join("0.toml"))?;
        for number in 1..SPECS {
            fs::copy(copies.join("0.toml"), copies.join(format!("{number}.toml")))?;
        }
        cases.push(binary.with_arguments(&["check", &name]));
    }
    let different = |number: usize| {
        let (squares, step) = (40 + number % 41, 5 + number % 7);
        let geese: Vec<_> = (step..squares).step_by(step).collect();
        let top = format!("title = \"Race {number}\"\nintro = \"Class {number} has made this game.\"");
        let special = format!("at = {geese:?}\nname = \"Goose {number}\"\npicture = \"goose\"\nrepeat = \"onward\"");
        format!("{top}\n[track]\nsquares = {squares}\n[[square]]\n{special}")
    };
    fs::create_dir(folder.join("different"))?;
    for number in 0..SPECS {
        fs::write(folder.join(format!("different/{number}.toml")), different(number))?;
    }
    let label = format!("{SPECS} different races of 40 to 80 squares");
    cases.extend(with_older(vec![case(&label, OURS, &["check", "different"])]));
    compare("`check` on many specs", cases, folder)
}
