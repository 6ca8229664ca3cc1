//! `analyze`.

mod columns;

use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;

use super::arguments::Analyze;
use super::progress::with_bar;
use super::report::{human, written};
use super::{Status, terminal};
use crate::api;
use crate::api::analysis::{self, words};
use crate::diagnostic::{Diagnostic, Location, Severity};
use crate::files::{Disk, find, output};
use crate::game::{Board, Race};
use crate::odds::{self, Odds};
use crate::play::Players;
use crate::scene::SheetKind;
use crate::{Compilation, Error, Format};

/// The value of `--players`.
#[derive(Clone)]
pub enum PlayerCounts {
    One(u8),
    Range(RangeInclusive<u8>),
}

impl FromStr for PlayerCounts {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let count = |typed: &str| typed.trim().parse().ok().filter(|count| (1..=Players::MOST).contains(count));
        let counts = match typed.split_once(['-', '–']).map(|(fewest, most)| (count(fewest), count(most))) {
            None => count(typed).map(Self::One),
            Some((Some(fewest), Some(most))) if fewest <= most => Some(Self::Range(fewest..=most)),
            Some(_) => None,
        };
        counts.ok_or_else(|| format!("write a number from 1 to {}, or a rising range such as 2-4", Players::MOST))
    }
}

pub fn run(arguments: &Analyze) -> Result<Status, Error> {
    let plot = arguments.plot.as_deref().map(|path| Ok((path, format_of(path)?))).transpose()?;
    let spec = find::one(&Disk, &arguments.game)?.spec;
    let mut options = arguments.layout.options()?.dpi(arguments.dpi).solution(true);
    options.settings.overrides.players = match arguments.players.clone() {
        Some(PlayerCounts::Range(counts)) => return compare(&spec, counts, arguments),
        Some(PlayerCounts::One(count)) => Some(count),
        None => None,
    };

    let (pipeline, checked) = api::check(&Disk, &spec, &options)?;
    let diagnostics = pipeline.diagnostics();
    api::refuse_wrong_call(&diagnostics)?;
    terminal::note(&human::findings(&diagnostics));
    let game = checked.as_ref().and_then(|checked| checked.game.as_ref());
    let Some(game) = game.filter(|_| !pipeline.has_errors()) else { return Ok(Status::Faulty) };

    let (json, words, odds) = match &game.board {
        Board::Race(race) => {
            let odds = odds_of(race, race.players.fewest)?;
            (analysis::of_race(game, race, &odds), words::of_race(game, race, &odds), Some(odds))
        }
        Board::Maze(_) if arguments.players.is_some() => return Err(no_players_in_a_maze()),
        Board::Maze(maze) => (analysis::of_maze(game, maze), words::of_maze(game, maze), None),
    };
    terminal::answer(&if arguments.json { format!("{json:#}\n") } else { words })?;
    match plot {
        Some((path, format)) => {
            write_plot(&Compilation::draw(pipeline, checked, &options)?, odds.as_ref(), path, format)
        }
        None => Ok(Status::Fine),
    }
}

fn format_of(path: &Path) -> Result<Format, Error> {
    match path.extension().map(|ending| ending.to_string_lossy().to_lowercase()).as_deref() {
        Some("pdf") => Ok(Format::Pdf),
        Some("svg") => Ok(Format::Svg),
        Some("png") => Ok(Format::Png),
        _ => Err(Error::new(format!("--plot {}: the file's name must end in .pdf, .svg or .png", path.display()))),
    }
}

/// Analyzes a race for each of several numbers of players.
fn compare(spec: &Location, counts: RangeInclusive<u8>, arguments: &Analyze) -> Result<Status, Error> {
    if arguments.plot.is_some() {
        return Err(Error::new(format!("a plot is for one number of players; write --players {}", counts.end())));
    }
    let mut options = arguments.layout.options()?;
    let (mut findings, mut game) = (Vec::<Diagnostic>::new(), None);
    // What can go wrong in play depends on how many play.
    for count in counts.clone() {
        options.settings.overrides.players = Some(count);
        let (pipeline, checked) = api::check(&Disk, spec, &options)?;
        let mut found = pipeline.diagnostics();
        found.retain(|new| !findings.iter().any(|old| old.span == new.span && old.message() == new.message()));
        findings.extend(found);
        game = checked.and_then(|checked| checked.game).filter(|_| !pipeline.has_errors());
        if game.is_none() {
            break;
        }
    }
    api::refuse_wrong_call(&findings)?;
    terminal::note(&human::findings(&findings));
    let Some(game) = game else { return Ok(Status::Faulty) };
    let Board::Race(race) = &game.board else { return Err(no_players_in_a_maze()) };
    let all = counts.map(|count| odds_of(race, count)).collect::<Result<Vec<_>, _>>()?;
    terminal::answer(&if arguments.json {
        format!("{:#}\n", all.iter().map(|odds| analysis::of_race(&game, race, odds)).collect::<serde_json::Value>())
    } else {
        columns::of_race(&game, race, &all)
    })
}

fn no_players_in_a_maze() -> Error {
    Error::new("a maze's routes are the same for any number of players; leave out --players".to_owned())
}

fn odds_of(race: &Race, players: u8) -> Result<Odds, Error> {
    with_bar("working out the odds", |progress| odds::of(race, players.into(), progress))
        .ok_or_else(|| Error::new("the odds were not worked out".to_owned()))
}

/// Writes a race's sheet of odds, or a maze's answer sheet.
fn write_plot(compilation: &Compilation, odds: Option<&Odds>, path: &Path, format: Format) -> Result<Status, Error> {
    let Ok(product) = compilation.product() else { return Ok(report_errors(compilation.diagnostics())) };
    let sheet = match (&product.game.board, odds) {
        (Board::Race(race), Some(odds)) => match product.odds_sheet(race, odds) {
            Ok(sheet) => Some(sheet),
            Err(diagnostics) => return Ok(report_errors(&diagnostics)),
        },
        _ => compilation.sheet(|kind| kind == SheetKind::Solution).cloned(),
    };
    let sheet = sheet.ok_or_else(|| Error::new("this game has nothing to plot".to_owned()))?;
    for file in compilation.export_sheet(&sheet, format)? {
        if let Some(kept) = output::write_one(path, file.bytes(), &compilation.input_files())? {
            terminal::note(&written::kept(path.parent().unwrap_or(Path::new("")), &kept));
        }
    }
    terminal::note(&format!("wrote {}\n", terminal::shown(path)));
    Ok(Status::Fine)
}

/// Shows the errors that stop a plot. Warnings about play have been shown already, and others do not concern it.
fn report_errors(diagnostics: &[Diagnostic]) -> Status {
    let errors: Vec<_> = diagnostics.iter().filter(|found| found.severity() == Severity::Error).cloned().collect();
    terminal::note(&human::findings(&errors));
    Status::Faulty
}
