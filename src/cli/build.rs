//! `build`.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::arguments::Build;
use super::report::human;
use super::terminal::{self, harmless};
use super::{Status, search};
use crate::files::Disk;
use crate::files::find::GameFile;
use crate::game::Board;
use crate::{Compilation, Error, Options};

/// Games are built this many at a time, so that reports come in order and without a long wait.
const BATCH: usize = 16;

pub fn run(arguments: &Build) -> Result<Status, Error> {
    let games = search::games(&arguments.games)?;
    let mut owners = BTreeMap::new();
    for game in &games {
        // Some file systems take two names that differ only in case for one.
        if let Some(first) = owners.insert(game.name.to_string_lossy().to_lowercase(), &game.spec) {
            let folder = arguments.out.join(&game.name);
            return Err(Error::new(format!(
                "`{first}` and `{}` would both be written to `{}`; rename one, or build them apart with --out",
                game.spec,
                folder.display()
            )));
        }
    }
    let options = arguments.output.options(&arguments.layout)?;
    let mut status = Status::Fine;
    for batch in games.chunks(BATCH) {
        let outcomes: Vec<_> = match batch {
            [only] => vec![build(only, arguments, &options, games.len() == 1)],
            _ => batch.par_iter().map(|game| build(game, arguments, &options, false)).collect(),
        };
        for (report, outcome) in outcomes {
            terminal::note(&report);
            status = status.max(outcome.unwrap_or_else(|error| terminal::failure(&error)));
        }
    }
    Ok(status)
}

/// What there is to say, and how it went.
fn build(game: &GameFile, arguments: &Build, options: &Options, is_alone: bool) -> (String, Result<Status, Error>) {
    let compilation = match Compilation::of(&Disk, &game.spec, options) {
        Ok(compilation) => compilation,
        Err(error) => return (String::new(), Err(error)),
    };
    let report = human::findings(compilation.diagnostics());
    if compilation.has_errors() {
        return (
            format!(
                "{report}{}: {}; nothing was written\n",
                harmless(&game.spec.to_string()),
                human::tally(compilation.diagnostics())
            ),
            Ok(Status::Faulty),
        );
    }
    let folder = arguments.out.join(&game.name);
    let outcome = match compilation.write_and_tidy(&folder, &arguments.output.formats()) {
        Ok((files, removed)) => {
            let names: Vec<_> = files.iter().map(|file| file.name()).collect();
            let mut report =
                format!("{report}wrote {}: {}\n", harmless(&folder.display().to_string()), names.join(", "));
            if !removed.is_empty() {
                report += &format!("removed what was outdated: {}\n", removed.join(", "));
            }
            if arguments.output.solution
                && compilation.product().is_ok_and(|product| matches!(product.game.board, Board::Race(_)))
            {
                report += "a race has no answer sheet; `boardwright analyze` gives its odds\n";
            }
            (report, Ok(Status::Fine))
        }
        Err(error) => (report, Err(error)),
    };
    // Freeing a scene takes a while, and after a lone game the program ends anyway.
    if is_alone {
        std::mem::forget(compilation);
    }
    outcome
}
