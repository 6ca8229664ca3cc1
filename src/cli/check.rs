//! `check`.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::arguments::Check;
use super::{Status, search, terminal};
use crate::files::{Disk, canonical};
use crate::{Compilation, Error, Severity};

pub fn run(arguments: &Check) -> Result<Status, Error> {
    let (games, options) = (search::games(&arguments.games)?, arguments.output.options(&arguments.layout)?);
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
    let is_faulty = findings.iter().any(|finding| arguments.deny_warnings || finding.severity() == Severity::Error);
    let failed = failures.into_iter().map(|failure| terminal::failure(&Error::new(failure)));
    Ok(failed.fold(if is_faulty { Status::Faulty } else { Status::Fine }, Status::max))
}
