//! The command `check`.

use std::collections::BTreeSet;
use std::path::Path;

use rayon::prelude::*;

use super::arguments::Check;
use super::report::written;
use super::{Status, search, terminal};
use crate::diagnostic::Location;
use crate::files::find::{self, GameFile};
use crate::files::output::is_unfinished;
use crate::files::{Disk, canonical};
use crate::{Compilation, Error, Severity};

pub fn run(arguments: &Check) -> Result<Status, Error> {
    let found = search::games(&arguments.games)?;
    let games = [found.games, found.nested].concat();
    let mut options = arguments.output.options(&arguments.layout)?;
    // Versions are told apart by their finished sheets.
    options.settings.wants_only_findings = options.versions.is_none();
    let outcomes: Vec<_> = games
        .par_iter()
        .map(|game| Compilation::of(&Disk, &game.spec, &options).map(|checked| checked.compiled.diagnostics))
        .collect();
    let (mut findings, mut failures) = (Vec::new(), Vec::new());
    let mut met = BTreeSet::new();
    for outcome in outcomes {
        match outcome {
            // Games may share a theme, a template or a table, and so its faults.
            Ok(found) => findings.extend(found.into_iter().filter(|finding| {
                met.insert((
                    canonical(&Disk, &finding.span.source.location),
                    finding.span.range.start,
                    finding.message().to_owned(),
                ))
            })),
            Err(error) if failures.contains(&error.to_string()) => {}
            Err(error) => failures.push(error.to_string()),
        }
    }
    if failures.is_empty() || !findings.is_empty() {
        let (report, summary) = arguments.report.write(&findings, games.len());
        terminal::answer(&report)?;
        terminal::note(&summary);
    }
    warn_of_unfinished_builds(&games, &arguments.out);
    let is_faulty = findings.iter().any(|finding| arguments.deny_warnings || finding.severity() == Severity::Error);
    let failed = failures.into_iter().map(|failure| terminal::failure(&Error::new(failure)));
    Ok(failed.fold(if is_faulty { Status::Faulty } else { Status::Fine }, Status::max))
}

fn warn_of_unfinished_builds(games: &[GameFile], out: &Path) {
    let mut folders = BTreeSet::new();
    for game in games {
        folders.insert(out.join(&game.name));
        // A game that a search has found may have been built by its own name, which gives another folder.
        if let Location::File(spec) = &game.spec {
            folders.insert(out.join(find::name_of(&Disk, spec)));
        }
    }
    for folder in folders.iter().filter(|folder| is_unfinished(folder)) {
        terminal::note(&written::unfinished(folder));
    }
}
