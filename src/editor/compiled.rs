//! One run of the pipeline, as the editor needs it: a game with errors keeps its board.

use std::path::PathBuf;

use serde_json::Value as Json;

use super::draw::{Entries, findings, plain_spec};
use super::{Job, Reason, Refusal};
use crate::api::{self, Options};
use crate::compile::Product;
use crate::diagnostic::{Findings, Severity};
use crate::game::Board;
use crate::theme;

pub struct Compiled {
    /// The spec as plain data. It is null if it is not TOML.
    pub spec: Json,
    pub findings: Vec<Json>,
    /// What could be drawn, whether or not there are errors.
    pub drawn: Option<Product>,
    /// Which entry gives what to each square. It is empty but for a race.
    pub entries: Entries,
    /// The theme's name, if it is a built-in one.
    pub theme: Option<&'static str>,
    pub touched: Vec<PathBuf>,
    first_error: Option<String>,
}

impl Compiled {
    pub fn of(job: &Job<'_>, text: &str, options: &Options) -> Result<Self, Refusal> {
        let (mut pipeline, checked) = api::check(job.files, &job.editor.spec, options)?;
        let (mut entries, mut theme) = (Entries::default(), None);
        if let Some(checked) = &checked {
            if let Some(Board::Race(race)) = checked.game.as_ref().map(|game| &game.board) {
                entries = Entries::of(&checked.spec, race);
            }
            let flag = options.settings.overrides.theme.as_ref();
            theme =
                theme::built_in_name(checked.spec.theme.or_flag("theme", flag, &mut Findings::default()).as_deref());
        }
        let drawn = checked.and_then(|checked| pipeline.draw(checked));
        let finished = pipeline.finish(None);
        api::refuse_wrong_call(&finished.diagnostics)?;

        let spec = plain_spec::of(text);
        let first_error = finished.diagnostics.iter().find(|finding| finding.severity() == Severity::Error);
        Ok(Self {
            findings: findings::all(&finished.diagnostics, text, &job.editor.spec, &spec, &entries),
            first_error: first_error.map(ToString::to_string),
            touched: finished.touched,
            spec,
            drawn,
            entries,
            theme,
        })
    }

    /// Gives the game with its sheets, or refuses if it has errors.
    pub fn product(&self) -> Result<&Product, Refusal> {
        match (&self.first_error, &self.drawn) {
            (None, Some(product)) => Ok(product),
            (first, _) => Err(has_errors(first.as_deref())),
        }
    }
}

pub fn has_errors(first: Option<&str>) -> Refusal {
    let example = first.map_or(String::new(), |first| format!(", such as {first}"));
    Refusal::new(Reason::HasErrors, format!("the game has errors{example}"))
}
