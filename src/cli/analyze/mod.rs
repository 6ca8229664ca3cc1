//! `analyze`.

pub mod words;

use std::path::Path;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::arguments::Analyze;
use super::report::{human, written};
use super::{Status, terminal};
use crate::api::{self, analysis};
use crate::diagnostic::{Diagnostic, Severity};
use crate::files::{Disk, find, output};
use crate::game::{Board, Race};
use crate::odds::{self, Odds};
use crate::scene::SheetKind;
use crate::{Compilation, Error, Format};

/// A quicker run shows no progress.
const PATIENCE: Duration = Duration::from_millis(400);

pub fn run(arguments: &Analyze) -> Result<Status, Error> {
    let plot = arguments.plot.as_deref().map(|path| Ok((path, format_of(path)?))).transpose()?;
    let spec = find::one(&Disk, &arguments.game)?.spec;
    let mut options = arguments.layout.options()?.dpi(arguments.dpi).solution(true);
    options.settings.overrides.players = arguments.players;

    let (pipeline, checked) = api::check(&Disk, &spec, &options)?;
    let diagnostics = pipeline.diagnostics();
    api::refuse_wrong_call(&diagnostics)?;
    terminal::note(&human::findings(&diagnostics));
    let game = checked.as_ref().and_then(|checked| checked.game.as_ref());
    let Some(game) = game.filter(|_| !pipeline.has_errors()) else { return Ok(Status::Faulty) };

    let (json, words, odds) = match &game.board {
        Board::Race(race) => {
            let odds = with_progress(race)?;
            (analysis::of_race(game, race, &odds), words::of_race(game, race, &odds), Some(odds))
        }
        Board::Maze(_) if arguments.players.is_some() => {
            return Err(Error::new(
                "a maze's routes are the same for any number of players; leave out --players".to_owned(),
            ));
        }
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

/// Works out the odds, and shows a progress bar if there is a terminal.
fn with_progress(race: &Race) -> Result<Odds, Error> {
    let style = ProgressStyle::with_template("working out the odds {bar:30} {percent}%");
    let (bar, start) =
        (ProgressBar::new(100).with_style(style.unwrap_or(ProgressStyle::default_bar())), Instant::now());
    let odds = odds::of(race, race.players.fewest.into(), &|share| {
        if start.elapsed() > PATIENCE {
            bar.set_position((100.0 * share) as u64);
        }
        true
    });
    bar.finish_and_clear();
    odds.ok_or_else(|| Error::new("the odds were not worked out".to_owned()))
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
    terminal::note(&format!("wrote {}\n", terminal::harmless(&path.display().to_string())));
    Ok(Status::Fine)
}

/// Shows the errors that stop a plot. Warnings about play have been shown already, and others do not concern it.
fn report_errors(diagnostics: &[Diagnostic]) -> Status {
    let errors: Vec<_> = diagnostics.iter().filter(|found| found.severity() == Severity::Error).cloned().collect();
    terminal::note(&human::findings(&errors));
    Status::Faulty
}
