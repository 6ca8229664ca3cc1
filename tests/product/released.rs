//! What earlier releases promised: their files still open, and give the answers that they gave then.
//!
//! Looks, outlines and the wording of messages are free to change. See `tests/released/README.md`.

#[path = "../released/format-1/library.rs"]
mod format_1_library;

use std::fs;
use std::path::{Path, PathBuf};

use boardwright::{Format, Options};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::project::{Project, inspect, sound};

/// The contents of a release's `answers.json`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Answers {
    games: Vec<Game>,
    builds: Vec<Build>,
    /// These specs pass `check`.
    checks: Vec<String>,
    mazes: Vec<Maze>,
    flags: Vec<Flags>,
    listings: Vec<Listing>,
}

/// A spec, the files that a plain `build` writes for it, and its JSON without the squares' places.
#[derive(Deserialize)]
struct Game {
    spec: String,
    through: Interface,
    files: Vec<String>,
    inspect: Value,
    analyze: Value,
}

/// The library is quicker, since it lays a game out once for all three answers.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Interface {
    Command,
    Library,
}

/// The arguments of a `build`, and the files that it writes.
#[derive(Deserialize)]
struct Build {
    arguments: String,
    files: Vec<String>,
}

/// The keys under `[maze]`, and the checksum of the plan that they give.
#[derive(Deserialize)]
struct Maze {
    keys: String,
    crc32: u32,
}

/// A command, and the flags that its help names.
#[derive(Deserialize)]
struct Flags {
    command: String,
    flags: Vec<String>,
}

/// A command, and the first word of each line that it prints.
#[derive(Deserialize)]
struct Listing {
    command: String,
    names: Vec<String>,
}

struct Release {
    name: String,
    folder: PathBuf,
    answers: Answers,
}

impl Release {
    /// Reads every folder in `tests/released`.
    fn all() -> Vec<Self> {
        let mut releases = Vec::new();
        for folder in entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released")) {
            if folder.is_dir() {
                let answers = serde_json::from_slice(&fs::read(folder.join("answers.json")).unwrap()).unwrap();
                releases.push(Self { name: folder.file_name().unwrap().display().to_string(), folder, answers });
            }
        }
        assert!(!releases.is_empty(), "tests/released holds no release");
        releases
    }

    /// Copies the release's files into a temporary folder, as a user's own.
    fn project(&self) -> Project {
        let mut project = Project::empty();
        for path in files_under(&self.folder) {
            let name = path.strip_prefix(&self.folder).unwrap().to_str().unwrap();
            project = project.with(name, fs::read(&path).unwrap());
        }
        project
    }

    /// Runs a command that must succeed, and returns its standard output.
    fn run(&self, project: &Project, arguments: &str) -> String {
        let (status, output, errors) = project.run(arguments);
        assert_eq!(status, 0, "{}: `{arguments}` fails:\n{errors}", self.name);
        output
    }

    fn assert_all_present(&self, case: &str, promised: &[String], found: &[impl AsRef<str>]) {
        let missing: Vec<_> = promised.iter().filter(|name| !found.iter().any(|item| item.as_ref() == *name)).collect();
        assert!(missing.is_empty(), "{}: `{case}` no longer gives {missing:?}", self.name);
    }

    fn assert_written(&self, case: &str, promised: &[String], folder: &Path) {
        let found: Vec<_> =
            files_under(folder).iter().map(|path| path.file_name().unwrap().display().to_string()).collect();
        self.assert_all_present(case, promised, &found);
    }
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    entries(folder).into_iter().flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

/// Lists where `now` departs from `then`. An object may gain fields, and a fraction may differ by rounding.
fn differences(then: &Value, now: &Value, place: &str) -> Vec<String> {
    match (then, now) {
        (Value::Object(then), Value::Object(now)) => then
            .iter()
            .flat_map(|(key, value)| match now.get(key) {
                Some(new_value) => differences(value, new_value, &format!("{place}/{key}")),
                None => vec![format!("{place}/{key} is gone")],
            })
            .collect(),
        (Value::Array(then), Value::Array(now)) if then.len() == now.len() => (0..then.len())
            .flat_map(|index| differences(&then[index], &now[index], &format!("{place}/{index}")))
            .collect(),
        (Value::Number(then), Value::Number(now))
            if then.is_f64() && (then.as_f64().unwrap() - now.as_f64().unwrap()).abs() < 1e-6 =>
        {
            Vec::new()
        }
        _ if then == now => Vec::new(),
        _ => vec![format!("{place} was {then}, and is {now}")],
    }
}

#[test]
fn an_answer_may_gain_fields_but_not_lose_or_change_them() {
    let then = json!({ "win": [0.5], "name": null, "min": 3 });
    let compare = |now: Value| differences(&then, &now, "");
    assert!(compare(json!({ "win": [0.500_000_01], "name": null, "min": 3, "new": 1 })).is_empty());
    assert_eq!(compare(json!({ "win": [0.6], "name": null, "min": 3 })), ["/win/0 was 0.5, and is 0.6"]);
    assert_eq!(compare(json!({ "win": [0.5], "min": 4 })), ["/name is gone", "/min was 3, and is 4"]);
    assert_eq!(compare(json!({ "win": [], "name": null, "min": 3 })), ["/win was [0.5], and is []"]);
}

#[test]
fn games_give_their_boards_odds_and_files() {
    for release in Release::all() {
        let project = release.project();
        for (index, game) in release.answers.games.iter().enumerate() {
            let (spec, out) = (&game.spec, format!("out-{index}"));
            let json = match game.through {
                Interface::Command => {
                    release.run(&project, &format!("build {spec} --out {out}"));
                    [format!("inspect {spec}"), format!("analyze {spec} --json")]
                        .map(|arguments| release.run(&project, &arguments))
                }
                Interface::Library => {
                    let compiled = sound(project.path(spec), &Options::new());
                    compiled.write(project.path(&out), &[Format::Pdf, Format::Svg]).unwrap();
                    [compiled.inspect().unwrap(), compiled.analyze().unwrap()]
                }
            };
            release.assert_written(spec, &game.files, &project.path(&out));

            let [board, odds] = json.map(|text| serde_json::from_str::<Value>(&text).unwrap());
            let changes = [differences(&game.inspect, &board, "inspect"), differences(&game.analyze, &odds, "analyze")];
            assert!(changes.iter().all(Vec::is_empty), "{}: {spec}: {:#?}", release.name, changes.concat());
            for square in board["squares"].as_array().unwrap() {
                assert!(square["center"].is_array() && square["outline"].is_array(), "{spec}: {square}");
            }
        }
    }
}

#[test]
fn themes_templates_and_print_options_build() {
    for release in Release::all() {
        let project = release.project();
        for (index, build) in release.answers.builds.iter().enumerate() {
            let out = format!("out-{index}");
            release.run(&project, &format!("build {} --out {out}", build.arguments));
            release.assert_written(&build.arguments, &build.files, &project.path(&out));
        }
    }
}

#[test]
fn pictures_pass_the_check() {
    for release in Release::all() {
        let project = release.project();
        for spec in &release.answers.checks {
            release.run(&project, &format!("check {spec}"));
        }
    }
}

#[test]
fn seeds_give_their_mazes() {
    // The theme has no bearing on the plan, and this one is the quickest to lay out.
    let options = Options::new().theme("plain");
    for release in Release::all() {
        for Maze { keys, crc32 } in &release.answers.mazes {
            let project = Project::new(&format!("title = \"M\"\n[maze]\n{keys}"));
            let board = inspect(&sound(project.path("game.toml"), &options));
            let plan = board["plan"].as_str().unwrap();
            let mut checksum = flate2::Crc::new();
            checksum.update(plan.as_bytes());
            assert_eq!(checksum.sum(), *crc32, "{}: these keys give another maze:\n{keys}\n{plan}", release.name);
        }
    }
}

#[test]
fn flags_listings_and_codes_are_all_there() {
    let project = Project::empty();
    for release in Release::all() {
        for Flags { command, flags } in &release.answers.flags {
            let help = release.run(&project, &format!("{command} --help"));
            let words: Vec<_> = help.split(|letter: char| !letter.is_ascii_lowercase() && letter != '-').collect();
            release.assert_all_present(command, flags, &words);
        }
        for Listing { command, names } in &release.answers.listings {
            let listing = release.run(&project, command);
            let first_words: Vec<_> = listing.lines().filter_map(|line| line.split_whitespace().next()).collect();
            release.assert_all_present(command, names, &first_words);
        }
    }
}
