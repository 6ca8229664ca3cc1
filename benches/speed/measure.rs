//! Runs commands by turns, and prints their times and memory as tables.

use std::env;
use std::io::{self, Write};
use std::path::{self, Path};
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::Outcome;

/// As a case's program, this stands for the binary that `BOARDWRIGHT` names, or else for the one that Cargo has built.
pub const OURS: &str = "boardwright";
/// A case is run until it has taken this long in all, and at least `FEWEST_RUNS` times.
const SECONDS_EACH: f64 = 2.0;
const FEWEST_RUNS: usize = 5;
/// A slow case is not run again once it has taken this long.
const MOST_SECONDS_EACH: f64 = 8.0;

#[derive(Clone)]
pub struct Case {
    label: String,
    command: Vec<String>,
    /// The exit status that it should end with.
    status: i32,
    seconds: Vec<f64>,
}

/// Reads a path from a variable. It is made absolute, since the cases run in another folder.
fn path_in(variable: &str) -> Option<String> {
    Some(path::absolute(env::var_os(variable)?).ok()?.display().to_string())
}

fn ours() -> String {
    path_in("BOARDWRIGHT").unwrap_or_else(|| env!("CARGO_BIN_EXE_boardwright").to_owned())
}

pub fn case(label: &str, program: &str, arguments: &[&str]) -> Case {
    let program = &if program == OURS { ours() } else { program.to_owned() };
    Case {
        label: label.to_owned(),
        command: [&[program.as_str()], arguments].concat().into_iter().map(String::from).collect(),
        status: 0,
        seconds: Vec::new(),
    }
}

/// Follows each of our cases with the same for the binary that `BOARDWRIGHT_OLDER` names, if it is set.
pub fn with_older(cases: Vec<Case>) -> Vec<Case> {
    let with_twin = |case: Case| {
        let twin = path_in("BOARDWRIGHT_OLDER").filter(|_| case.command[0] == ours()).map(|older| Case {
            label: "The same, with the older binary".to_owned(),
            command: [&[older], &case.command[1..]].concat(),
            ..case.clone()
        });
        [case].into_iter().chain(twin)
    };
    cases.into_iter().flat_map(with_twin).collect()
}

impl Case {
    pub fn with_arguments(mut self, arguments: &[&str]) -> Self {
        self.command.extend(arguments.iter().map(|&argument| argument.to_owned()));
        self
    }

    pub fn ending_with(self, status: i32) -> Self {
        Self { status, ..self }
    }

    pub fn run(&self, folder: &Path) -> Outcome<f64> {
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

/// What was measured of one case.
struct Figures {
    label: String,
    /// The milliseconds of each run, sorted.
    times: Vec<f64>,
    megabytes: Option<f64>,
}

impl Figures {
    fn median(&self) -> f64 {
        self.times[self.times.len() / 2]
    }

    fn memory(&self) -> String {
        self.megabytes.map_or(String::new(), |megabytes| format!("{megabytes:.0}"))
    }
}

/// The cases take turns, so that whatever else the machine does falls on all alike. Another program that fails gets
/// no times.
fn measure(mut cases: Vec<Case>, folder: &Path) -> Outcome<Vec<Figures>> {
    let mut can_run = Vec::new();
    // This first run also warms the caches.
    for case in &cases {
        match case.run(folder) {
            Err(error) if case.command[0] == ours() => return Err(error),
            outcome => can_run.push(outcome.is_ok()),
        }
    }
    while cases.iter().zip(&can_run).any(|(case, &can_run)| can_run && case.wants_more()) {
        for (case, _) in cases.iter_mut().zip(&can_run).filter(|(case, can_run)| **can_run && case.wants_more()) {
            case.seconds.push(case.run(folder)?);
        }
    }
    let figures = |mut case: Case| {
        case.seconds.sort_by(f64::total_cmp);
        let times = case.seconds.iter().map(|seconds| 1e3 * seconds).collect();
        Figures { megabytes: case.megabytes(folder), label: case.label, times }
    };
    Ok(cases.into_iter().map(figures).collect())
}

pub fn compare(heading: &str, cases: Vec<Case>, folder: &Path) -> Outcome<()> {
    let mut out = io::stdout();
    writeln!(out, "\n| {heading} | Median ms | Fastest ms | Peak MB | Runs |\n|---|--:|--:|--:|--:|")?;
    for row in measure(cases, folder)? {
        let (label, runs) = (&row.label, row.times.len());
        match row.times.first() {
            Some(fastest) => {
                writeln!(out, "| {label} | {:.1} | {fastest:.1} | {} | {runs} |", row.median(), row.memory())?
            }
            None => writeln!(out, "| {label} | not installed, or failed | | | |")?,
        }
    }
    Ok(())
}

/// Prints each of our cases beside one that is ten times as large, and how many times as much that takes.
pub fn compare_pairs(pairs: Vec<[Case; 2]>, folder: &Path) -> Outcome<()> {
    let mut out = io::stdout();
    writeln!(out, "\n| | ms | MB | Ten times as much | ms | MB | Times the ms | Times the MB |")?;
    writeln!(out, "|---|--:|--:|---|--:|--:|--:|--:|")?;
    for [small, large] in measure(pairs.concat(), folder)?.as_chunks().0 {
        let cells = |row: &Figures| format!("{} | {:.1} | {}", row.label, row.median(), row.memory());
        let memory = large.megabytes.zip(small.megabytes).map(|(large, small)| format!("{:.1}", large / small));
        let time = large.median() / small.median();
        writeln!(out, "| {} | {} | {time:.1} | {} |", cells(small), cells(large), memory.unwrap_or_default())?;
    }
    Ok(())
}
