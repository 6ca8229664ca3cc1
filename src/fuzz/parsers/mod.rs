//! The parsers that we wrote, each with samples of its input and what must hold for any input at all.
//!
//! The tests give them mangled samples. `scripts/fuzz` gives them what libFuzzer makes of those samples.

mod art;
mod editor;
mod texts;

use crate::compile::{Pipeline, Settings};
use crate::diagnostic::{Diagnostic, Location};
use crate::files::MemoryFiles;

pub struct Parser {
    pub name: &'static str,
    pub samples: fn() -> Vec<Vec<u8>>,
    /// Panics if the parser does, or if what it gives is unsound.
    pub run: fn(&[u8]),
    /// How many inputs the tests try.
    #[cfg_attr(fuzzing, allow(dead_code))]
    pub usual_count: u64,
}

pub fn all() -> impl Iterator<Item = &'static Parser> {
    texts::PARSERS.iter().chain(&art::PARSERS).chain(&editor::PARSERS)
}

fn bytes_of(samples: &[impl AsRef<[u8]>]) -> Vec<Vec<u8>> {
    samples.iter().map(|sample| sample.as_ref().to_vec()).collect()
}

fn spec_location() -> Location {
    Location::File("game.toml".into())
}

/// Reads a game and, if it `is_checked`, resolves and proves it. Gives its findings, which are sound.
fn findings_of(files: &MemoryFiles, is_checked: bool) -> Vec<Diagnostic> {
    let settings = Settings::default();
    let mut pipeline = Pipeline::new(files, &spec_location(), &settings);
    let spec = pipeline.read().unwrap();
    assert!(spec.is_some() || pipeline.has_errors());
    if let Some(spec) = spec.filter(|_| is_checked) {
        pipeline.check(spec);
    }
    let findings = pipeline.diagnostics();
    assert_sound(&findings);
    findings
}

fn assert_sound(findings: &[Diagnostic]) {
    for finding in findings {
        assert!(!finding.help().is_empty() && finding.line() > 0 && finding.column() > 0, "{finding}");
    }
}
