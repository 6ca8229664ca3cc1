//! `analyze`.

pub mod words;

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::arguments::Analyze;
use super::report::human;
use super::{Status, terminal};
use crate::api::analysis;
use crate::diagnostic::Location;
use crate::files::Disk;
use crate::files::{find, output};
use crate::game::{Board, Race};
use crate::odds::{self, Odds};
use crate::{Compilation, Error, Format, Options, api, compile};

/// A quicker run shows no progress.
const PATIENCE: Duration = Duration::from_millis(400);

pub fn run(arguments: &Analyze) -> Result<Status, Error> {
    let plot = arguments.plot.as_deref().map(|path| Ok((path, format_of(path)?))).transpose()?;
    let spec = find::one(&Disk, &arguments.game)?.spec;
    let mut options = arguments.layout.options()?.dpi(arguments.dpi);
    options.overrides.players = arguments.players;
    let compiled = api::checked(compile::game, &Disk, &spec, &options)?;
    terminal::note(&human::findings(&compiled.diagnostics));
    let Some(game) = compiled.product else { return Ok(Status::Faulty) };
    let (json, words, sheet) = match &game.board {
        Board::Race(race) => {
            let odds = with_progress(race)?;
            let told = (analysis::of_race(race, &odds), words::of_race(&game.title, race, &odds), "odds");
            options.odds = Some(Arc::new(odds));
            told
        }
        Board::Maze(_) if arguments.players.is_some() => {
            return Err(Error::new(
                "a maze's routes are the same for any number of players; leave out --players".to_owned(),
            ));
        }
        Board::Maze(maze) => {
            options.solution = true;
            (analysis::of_maze(maze), words::of_maze(&game.title, maze), "solution")
        }
    };
    terminal::answer(&if arguments.json { format!("{json:#}\n") } else { words })?;
    plot.map_or(Ok(Status::Fine), |(path, format)| draw(&spec, &options, sheet, path, format))
}

fn format_of(path: &Path) -> Result<Format, Error> {
    match path.extension().map(|ending| ending.to_string_lossy().to_lowercase()).as_deref() {
        Some("pdf") => Ok(Format::Pdf),
        Some("svg") => Ok(Format::Svg),
        Some("png") => Ok(Format::Png),
        _ => Err(Error::new(format!("--plot {}: the file's name must end in .pdf, .svg or .png", path.display()))),
    }
}

/// The bar shows only on a terminal.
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

fn draw(spec: &Location, options: &Options, sheet: &str, path: &Path, format: Format) -> Result<Status, Error> {
    let compilation = Compilation::of(&Disk, spec, options)?;
    if compilation.has_errors() {
        let errors: Vec<_> = compilation
            .diagnostics()
            .iter()
            .filter(|found| found.severity() == crate::Severity::Error)
            .cloned()
            .collect();
        terminal::note(&human::findings(&errors));
        return Ok(Status::Faulty);
    }
    compilation.export_sheet(sheet, format)?.iter().try_for_each(|file| output::write_one(path, file.bytes()))?;
    terminal::note(&format!("wrote {}\n", terminal::harmless(&path.display().to_string())));
    Ok(Status::Fine)
}
