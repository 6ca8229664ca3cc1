//! Runs the pipeline on a spec with some changes, and sees whether they bring a new finding.

use std::sync::Arc;

use super::change::Change;
use crate::compile::{Pipeline, Settings};
use crate::diagnostic::{Diagnostic, Location, Source};
use crate::edit::{self, Edit};
use crate::error::Error;
use crate::files::FileSystem;
use crate::game::Game;
use crate::rulebook::prose::Topics;
use crate::spec::Spec;

/// A game without errors, as the user wrote it.
pub struct Original<'a> {
    pub game: Game,
    pub warnings: Vec<Diagnostic>,
    pub(super) spec: Spec,
    pub(super) topics: Topics,
    source: Arc<Source>,
    files: &'a dyn FileSystem,
    settings: &'a Settings,
}

impl<'a> Original<'a> {
    /// Runs the whole pipeline. The inner error holds the findings of a game that has errors.
    pub fn read(
        files: &'a dyn FileSystem,
        location: &Location,
        settings: &'a Settings,
    ) -> Result<Result<Self, Vec<Diagnostic>>, Error> {
        let mut pipeline = Pipeline::new(files, location, settings);
        let read = pipeline.read().map_err(|error| Error::new(format!("cannot read `{location}`: {error}")))?;
        let Some(spec) = read else { return Ok(Err(pipeline.diagnostics())) };
        let checked = pipeline.check(spec.clone());
        let topics = checked.topics();
        let product = pipeline.draw(checked);
        let compiled = pipeline.finish(product);
        let Some(product) = compiled.product else { return Ok(Err(compiled.diagnostics)) };
        let (game, warnings) = (product.game, compiled.diagnostics);
        Ok(Ok(Self { game, warnings, spec: spec.value, topics, source: spec.span.source, files, settings }))
    }

    /// Gives the game with one edit, if that brings no new finding about its keys, its prose or its play.
    pub(super) fn checked_with(&self, edit: &Edit) -> Option<Game> {
        self.run(std::slice::from_ref(edit), false).map(|(_, game)| game)
    }

    /// Gives the text and the game with these changes, if they bring no new finding at all.
    pub(super) fn built_with(&self, changes: &[&Change]) -> Option<(String, Game)> {
        self.run(&changes.iter().map(|change| change.edit.clone()).collect::<Vec<_>>(), true)
    }

    fn run(&self, edits: &[Edit], draws: bool) -> Option<(String, Game)> {
        let text = edit::apply(&self.source.text, edits).ok()?;
        let mut pipeline = Pipeline::new(self.files, &self.source.location, self.settings);
        let spec = pipeline.read_from(&Source::new(self.source.location.clone(), text.clone()))?;
        let checked = pipeline.check(spec);
        let game = if draws && self.knows_all(&pipeline.diagnostics()) {
            pipeline.draw(checked)?.game
        } else {
            checked.game?
        };
        self.knows_all(&pipeline.diagnostics()).then_some((text, game))
    }

    /// Says whether the original has each of these findings too. Its figures and its line may have changed.
    fn knows_all(&self, findings: &[Diagnostic]) -> bool {
        let count = |all: &[Diagnostic], one: &Diagnostic| {
            all.iter().filter(|other| other.kind == one.kind && other.key() == one.key()).count()
        };
        findings.iter().all(|finding| count(findings, finding) <= count(&self.warnings, finding))
    }
}
