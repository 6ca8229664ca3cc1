//! Times whole processes side by side: `cargo bench --bench speed`. `docs/performance.md` gives the method.

use std::error::Error;
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

const OURS: &str = env!("CARGO_BIN_EXE_boardwright");
const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// A case is run until it has taken this long in all, and at least `FEWEST_RUNS` times.
const SECONDS_EACH: f64 = 2.0;
const FEWEST_RUNS: usize = 5;
/// A slow case is not run again once it has taken this long.
const MOST_SECONDS_EACH: f64 = 8.0;

type Outcome<T> = Result<T, Box<dyn Error>>;

struct Case {
    label: String,
    command: Vec<String>,
    /// The exit status that it should end with.
    status: i32,
    seconds: Vec<f64>,
}

fn case(label: &str, program: &str, arguments: &[&str]) -> Case {
    Case {
        label: label.to_owned(),
        command: [&[program], arguments].concat().into_iter().map(String::from).collect(),
        status: 0,
        seconds: Vec::new(),
    }
}

impl Case {
    fn run(&self, folder: &Path) -> Outcome<f64> {
        let start = Instant::now();
        let status = Command::new(&self.command[0])
            .args(&self.command[1..])
            .current_dir(folder)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status()?;
        if status.code() == Some(self.status) {
            Ok(start.elapsed().as_secs_f64())
        } else {
            Err(format!("`{}` failed", self.command.join(" ")).into())
        }
    }

    fn wants_more(&self) -> bool {
        let spent: f64 = self.seconds.iter().sum();
        spent < SECONDS_EACH || (self.seconds.len() < FEWEST_RUNS && spent < MOST_SECONDS_EACH)
    }

    /// The peak resident memory, where GNU time is there to tell it.
    fn megabytes(&self, folder: &Path) -> Option<f64> {
        let output = Command::new("time").args(["-f", "%M"]).args(&self.command).current_dir(folder).output().ok()?;
        Some(String::from_utf8_lossy(&output.stderr).lines().last()?.parse::<f64>().ok()? * 1024.0 / 1e6)
    }
}

/// The cases take turns, so that whatever else the machine does falls on all alike.
fn compare(heading: &str, mut cases: Vec<Case>, folder: &Path) -> Outcome<()> {
    let mut out = io::stdout();
    writeln!(out, "\n| {heading} | Median ms | Fastest ms | Peak MB | Runs |\n|---|--:|--:|--:|--:|")?;
    // This first run also warms the caches.
    for case in cases.extract_if(.., |case| case.run(folder).is_err()) {
        if case.command[0] == OURS {
            case.run(folder)?;
        }
        writeln!(out, "| {} | not installed | | | |", case.label)?;
    }
    while cases.iter().any(Case::wants_more) {
        for case in cases.iter_mut().filter(|case| case.wants_more()) {
            case.seconds.push(case.run(folder)?);
        }
    }
    for mut case in cases {
        case.seconds.sort_by(f64::total_cmp);
        let (median, fastest) = (1e3 * case.seconds[case.seconds.len() / 2], 1e3 * case.seconds[0]);
        let memory = case.megabytes(folder).map_or(String::new(), |megabytes| format!("{megabytes:.0}"));
        writeln!(out, "| {} | {median:.1} | {fastest:.1} | {memory} | {} |", case.label, case.seconds.len())?;
    }
    Ok(())
}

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
    compare("To PDF", cases, folder)?;
    Ok(writeln!(
        io::stdout(),
        "\n`gato`'s `board.pdf` is {} KB.",
        fs::metadata(folder.join("out/gato/board.pdf"))?.len() / 1000
    )?)
}

fn growth(folder: &Path) -> Outcome<()> {
    let mut cases = Vec::new();
    let mut build = |label: String, name: String, board: String| {
        fs::write(folder.join(&name), format!("title = \"Growth\"\nallow = [\"small-square\"]\n{board}"))?;
        cases.push(case(&label, OURS, &["build", &name, "--format", "pdf"]));
        io::Result::Ok(())
    };
    for squares in [100, 1000] {
        let geese: Vec<_> = (5..squares).step_by(9).collect();
        let board = format!(
            "[track]\nsquares = {squares}\n[[square]]\nat = {geese:?}\npicture = \"goose\"\nrepeat = \"onward\""
        );
        build(format!("{squares} squares"), format!("track-{squares}.toml"), board)?;
    }
    for side in [63, 200] {
        build(
            format!("A maze of {side} by {side}"),
            format!("maze-{side}.toml"),
            format!("[maze]\ncolumns = {side}\nrows = {side}"),
        )?;
    }
    for rows in [99, 990] {
        let table: String = (1..=rows).map(|row| format!("What is {row} times {}?\n", row % 7 + 2)).collect();
        fs::write(folder.join(format!("{rows}.csv")), format!("text\n{table}"))?;
        build(
            format!("A table of {rows} rows"),
            format!("table-{rows}.toml"),
            format!("[track]\ntable = \"{rows}.csv\"\n[print]\npaper = \"a0\""),
        )?;
    }
    for specs in [100, 1000] {
        let name = format!("specs-{specs}");
        fs::create_dir(folder.join(&name))?;
        (0..specs).try_for_each(|spec| {
            fs::copy(format!("{ROOT}/games/gato.toml"), folder.join(format!("{name}/{spec}.toml"))).map(drop)
        })?;
        cases.push(case(&format!("`check` on {specs} copies of `gato`"), OURS, &["check", &name]));
    }
    for count in [2000, 20_000] {
        let name = format!("references-{count}.toml");
        let text = "See [[Nowhere]], or go back three to square 70. ".repeat(count);
        fs::write(folder.join(&name), format!("title = \"Growth\"\nintro = \"{text}\"\n[track]\nsquares = 63"))?;
        let label = format!("`check` on {count} bad references in one text");
        cases.push(Case { status: 1, ..case(&label, OURS, &["check", &name]) });
    }
    compare("Ten times as much", cases, folder)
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

/// Each card has words of its own, so that none is shaped or stored twice for free.
fn cards(folder: &Path) -> Outcome<()> {
    let card = |number: usize| {
        let (factor, steps) = (number % 7 + 2, number % 3 + 1);
        format!(
            "[[deck.card]]\ntext = \"What is {number} times {factor}?\"\nanswer = \"{}\"\nmove = {steps}\n",
            number * factor
        )
    };
    let game = "title = \"Cards\"\n[track]\nsquares = 40\n[[square]]\nat = \"3-39 by 3\"\ncard = \"Sums\"\n[[deck]]\nname = \"Sums\"\n";
    fs::write(folder.join("cards.toml"), game.to_owned() + &(1..=500).map(card).collect::<String>())?;
    let label = "500 questions with answers on their backs, the key, board, rules and pieces";
    compare("Cards to PDF", vec![case(label, OURS, &["build", "cards.toml", "--format", "pdf"])], folder)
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

fn main() -> Outcome<()> {
    let folder = tempfile::tempdir()?;
    peers(folder.path())?;
    odds_and_proofs(folder.path())?;
    tuning(folder.path())?;
    fair_mazes(folder.path())?;
    large_mazes(folder.path())?;
    cards(folder.path())?;
    layouts(folder.path())?;
    growth(folder.path())
}
