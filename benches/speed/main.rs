//! Times whole processes side by side: `cargo bench --bench speed`. `docs/performance.md` gives the method.

mod growth;
mod measure;
mod photos;

use std::error::Error;
use std::io::{self, Write};
use std::path::Path;
use std::{env, fs};

use measure::{OURS, case, compare, with_older};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

type Outcome<T> = Result<T, Box<dyn Error>>;
/// It writes its specs into a folder, and prints one table.
type Table = fn(&Path) -> Outcome<()>;

fn peers(folder: &Path) -> Outcome<()> {
    let python = env::var("PYTHON").unwrap_or_else(|_| "python3".to_owned());
    fs::write(folder.join("bare.toml"), "title = \"Bare\"\ntheme = \"plain\"\n[track]\nsquares = 63")?;
    let cases = vec![
        case("boardwright: a bare board", OURS, &["build", "bare.toml", "--format", "pdf", "--only", "board"]),
        case("boardwright: `gato`'s board, rules and pieces", OURS, &["build", "gato", "--format", "pdf"]),
        case(
            "Typst: a bare board",
            "typst",
            &["compile", "--ignore-system-fonts", &format!("{ROOT}/benches/peers/bare-board.typ"), "typst.pdf"],
        ),
        case("protograf: a bare board", &python, &[&format!("{ROOT}/benches/peers/bare_board.py")]),
    ];
    compare("To PDF", with_older(cases), folder)?;
    // The older program has written to the same folder.
    case("", OURS, &["build", "gato", "--format", "pdf"]).run(folder)?;
    Ok(writeln!(
        io::stdout(),
        "\n`gato`'s `board.pdf` is {} KB.",
        fs::metadata(folder.join("out/gato/board.pdf"))?.len() / 1000
    )?)
}

/// The usual four pieces share two routes. Each further one makes a fair maze harder to find.
fn fair_mazes(folder: &Path) -> Outcome<()> {
    let mut cases = Vec::new();
    for routes in [4, 8] {
        let piece = |index: usize| {
            let row = 10 + 24 * index;
            format!("[[piece]]\nstart = \"A{row}\"\ngoal = \"GR{}\"\n", 201 - row)
        };
        let (name, pieces) = (format!("routes-{routes}.toml"), (0..routes).map(piece).collect::<String>());
        let maze = "title = \"Routes\"\nallow = [\"small-square\"]\n[maze]\ncolumns = 200\nrows = 200";
        fs::write(folder.join(&name), format!("{maze}\n{pieces}"))?;
        cases.push(case(&format!("{routes} different routes"), OURS, &["build", &name, "--format", "pdf"]));
    }
    compare("A fair maze of 200 by 200", cases, folder)
}

/// Each grid as a fair game for four and as a puzzle, and the largest shapes.
fn large_mazes(folder: &Path) -> Outcome<()> {
    let mut cases = Vec::new();
    for (name, keys) in [
        ("Squares", "columns = 200\nrows = 200"),
        ("Hexagons", "grid = \"hex\"\ncolumns = 200\nrows = 200"),
        ("Rings", "grid = \"round\"\nrings = 121"),
        ("A heart of 200 columns", "shape = \"heart\"\ncolumns = 200"),
        ("A cat of 200 rows", "shape = \"cat\"\nrows = 200"),
    ] {
        for (kind, is_puzzle) in [("game", false), ("puzzle", true)] {
            let file = format!("large-{}.toml", cases.len());
            let spec = format!("title = \"Large\"\nallow = [\"small-square\"]\n[maze]\npuzzle = {is_puzzle}\n{keys}");
            fs::write(folder.join(&file), spec)?;
            cases.push(case(&format!("{name}, as a {kind}"), OURS, &["build", &file, "--format", "pdf"]));
        }
    }
    compare("Mazes of up to 40,000 squares", cases, folder)
}

fn odds_and_proofs(folder: &Path) -> Outcome<()> {
    let long = "title = \"Long\"\nallow = [\"small-square\", \"deadlock\", \"unproven\"]\n[track]\nsquares = 1000\n[play]\nplayers = 8\n";
    let geese: Vec<_> = (5..1000).step_by(9).collect();
    let waits = "[[square]]\nat = [100, 231, 377, 451, 591, 733, 871, 951]\nwait = true";
    fs::write(
        folder.join("deadlock.toml"),
        format!("{long}occupied = \"swap\"\n[[square]]\nat = {geese:?}\nrepeat = \"onward\"\n{waits}"),
    )?;
    fs::write(folder.join("unproven.toml"), format!("{long}dice = \"1d2\"\n[[square]]\nat = [500, 501]\nwait = true"))?;
    fs::write(folder.join("apart.toml"), format!("{long}[[square]]\nat = {geese:?}\nrepeat = \"onward\""))?;
    let colour_cards = format!("{ROOT}/tests/product/play/colour-cards.toml");
    let cases = vec![
        case("`gato`, two players, exact", OURS, &["analyze", "gato", "--players", "2"]),
        case("`gato`, three players, exact", OURS, &["analyze", "gato", "--players", "3"]),
        case("`gato`, four players, a million games", OURS, &["analyze", "gato", "--players", "4"]),
        case("134 squares and colour cards, two players, exact", OURS, &["analyze", &colour_cards, "--players", "2"]),
        case(
            "`snakes-and-ladders`, four players, exact from one piece",
            OURS,
            &["analyze", "snakes-and-ladders", "--players", "4"],
        ),
        case("1000 squares, six players, exact from one piece", OURS, &["analyze", "apart.toml", "--players", "6"]),
        case("`check`, 1000 squares and eight players, a deadlock found", OURS, &["check", "deadlock.toml"]),
        case("The same, where the search runs out", OURS, &["check", "unproven.toml"]),
    ];
    compare("Odds and proofs", cases, folder)
}

fn tuning(folder: &Path) -> Outcome<()> {
    let tune = |game: &str, minutes: &str, players: &str| {
        let label = format!("`{game}` to {minutes} minutes for {players} players");
        case(&label, OURS, &["tune", game, "--minutes", minutes, "--players", players])
    };
    let cases = vec![
        tune("goose", "15", "2"),
        tune("goose", "25", "4"),
        tune("goose-family", "1", "4"),
        tune("snakes-and-ladders", "10", "4"),
    ];
    compare("`tune`", cases, folder)
}

/// `check` lays a board out and draws it, so the layout takes what a row adds to the spiral's.
fn layouts(folder: &Path) -> Outcome<()> {
    let mut cases = Vec::new();
    let fork = "\n[[branch]]\nfrom = 10\nto = 18\nsquares = 4";
    for squares in [63, 200] {
        for (label, layout, more) in [
            ("a spiral", "spiral", ""),
            ("winding", "winding", ""),
            ("winding with a branch", "winding", fork),
            ("a loop", "loop", ""),
        ] {
            let name = format!("layout-{}.toml", cases.len());
            let top = "title = \"Layout\"\ntheme = \"plain\"\nallow = [\"small-square\"]";
            fs::write(folder.join(&name), format!("{top}\n[track]\nsquares = {squares}\nlayout = \"{layout}\"{more}"))?;
            cases.push(case(&format!("{squares} squares, {label}"), OURS, &["check", &name]));
        }
    }
    compare("`check` by layout", cases, folder)
}

/// Prints the tables that the arguments name, or else all.
fn main() -> Outcome<()> {
    let tables: &[(&str, Table)] = &[
        ("peers", peers),
        ("specs", growth::many_specs),
        ("growth", growth::ten_times),
        ("odds", odds_and_proofs),
        ("tune", tuning),
        ("fair-mazes", fair_mazes),
        ("large-mazes", large_mazes),
        ("layouts", layouts),
        ("photos", photos::sixty_photos),
    ];
    let wanted: Vec<_> = env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let names: Vec<_> = tables.iter().map(|(name, _)| *name).collect();
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        return Err(format!("there is no table `{unknown}`; choose from {}", names.join(", ")).into());
    }
    let folder = tempfile::tempdir()?;
    let mut chosen = tables.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|other| other == name));
    chosen.try_for_each(|(_, table)| table(folder.path()))
}
