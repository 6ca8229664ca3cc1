//! A spec that is being changed, and how to read its values as the reader does.

use serde_json::Value as Json;

use crate::compile::{Pipeline, Settings};
use crate::diagnostic::{Diagnostic, Spanned};
use crate::edit::{Keys, Outline, split_mark};
use crate::editor::unpack::check_size;
use crate::editor::{Job, Reason, Refusal};
use crate::language::templates::BASE;
use crate::reader::{Value, normalized, squeezed, truth, whole_number};
use crate::spec::cards::{CardSpec, CountersSpec, DeckSpec, QuizSpec};
use crate::spec::maze::{GhostSpec, MazeSpec, PieceSpec};
use crate::spec::print::PrintSpec;
use crate::spec::race::{BranchSpec, OpeningSpec, SquareSpec, TrackSpec};
use crate::spec::{CenterSpec, LandmarkSpec, PlaySpec, RuleSpec, Spec};

pub const OUTLINE: Outline = Outline { holds_entries, keys_of };

fn holds_entries(table: &str, key: &str) -> bool {
    matches!(
        (table, key),
        ("", "opening" | "square" | "branch" | "deck" | "piece" | "rule" | "ornament" | "landmark") | ("deck", "card")
    )
}

fn keys_of(table: &str) -> Vec<&'static str> {
    match table {
        "" => Spec::keys(),
        "track" => TrackSpec::keys(),
        "maze" => MazeSpec::keys(),
        "play" => PlaySpec::keys(),
        "opening" => OpeningSpec::keys(),
        "square" => ["at"].into_iter().chain(SquareSpec::keys()).collect(),
        "branch" => BranchSpec::keys(),
        "deck" => DeckSpec::keys(),
        "card" => CardSpec::keys(),
        "quiz" => QuizSpec::keys(),
        "counters" => CountersSpec::keys(),
        "piece" => PieceSpec::keys(),
        "ghost" => GhostSpec::keys(),
        "rule" => RuleSpec::keys(),
        "center" => CenterSpec::keys(),
        "landmark" => LandmarkSpec::keys(),
        "print" => PrintSpec::keys(),
        "theme" => vec!["extends"],
        _ => Vec::new(),
    }
}

#[derive(Clone)]
pub struct Draft<'a> {
    job: &'a Job<'a>,
    /// The text as it was last saved.
    pub text: String,
    /// What it is to say.
    pub spec: Keys,
}

impl<'a> Draft<'a> {
    pub fn new(job: &'a Job<'a>, text: String) -> Result<Self, Refusal> {
        check_size(text.as_bytes())?;
        let spec = OUTLINE.read(&text).map_err(|error| Refusal::new(Reason::NotToml, error.to_string()))?;
        Ok(Self { job, text, spec })
    }

    /// Writes the changes into the text.
    pub fn save(&mut self) -> Result<(), Refusal> {
        self.text = OUTLINE.write(&self.text, &self.spec)?;
        check_size(self.text.as_bytes())?;
        self.spec = OUTLINE.read(&self.text)?;
        Ok(())
    }

    /// Gives the value of a key under a heading, or null.
    pub fn get(&self, table: &str, key: &str) -> &Json {
        self.spec.get(table).map_or(&Json::Null, |table| &table[key])
    }

    pub fn set(&mut self, table: &str, key: &str, value: impl Into<Json>) {
        if let Json::Object(keys) = self.spec.entry(table).or_insert(Keys::new().into()) {
            keys.insert(key.to_owned(), value.into());
        }
    }

    pub fn remove(&mut self, table: &str, key: &str) {
        self.spec.get_mut(table).and_then(Json::as_object_mut).and_then(|keys| keys.shift_remove(key));
    }

    /// Gives the spec's own language, spelt as a key.
    pub fn language(&self) -> String {
        normalized(self.spec.get("language").and_then(Json::as_str).unwrap_or(BASE))
    }

    fn settings(&self) -> Settings {
        self.job.options_for(split_mark(&self.text).1).settings
    }

    /// Reads the saved text with the rows of its tables.
    pub fn read(&self) -> Option<(Spanned<Spec>, Vec<Diagnostic>)> {
        let settings = self.settings();
        let mut pipeline = Pipeline::new(self.job.files, &self.job.editor.spec, &settings);
        Some((pipeline.read().ok()??, pipeline.diagnostics()))
    }

    /// Checks the saved text, but draws nothing.
    pub fn findings(&self) -> Vec<Diagnostic> {
        let settings = self.settings();
        let mut pipeline = Pipeline::new(self.job.files, &self.job.editor.spec, &settings);
        if let Ok(Some(spec)) = pipeline.read() {
            pipeline.check(spec);
        }
        pipeline.diagnostics()
    }
}

/// Lists the entries under a key, such as each `[[branch]]`.
pub fn entries_mut<'a>(holder: &'a mut Keys, key: &str) -> impl Iterator<Item = &'a mut Keys> + use<'a> {
    holder.get_mut(key).and_then(Json::as_array_mut).into_iter().flatten().filter_map(Json::as_object_mut)
}

/// Gives the items of a list, or a lone value as a list of one.
pub fn items(value: &Json) -> &[Json] {
    match value {
        Json::Null => &[],
        Json::Array(items) => items,
        lone => std::slice::from_ref(lone),
    }
}

/// Gives a text, or a number as it is printed.
pub fn as_typed(value: &Json) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

pub fn number(value: &Json) -> Option<i64> {
    whole_number(&Value::String(as_typed(value)))
}

pub fn is_false(value: &Json) -> bool {
    truth(&as_typed(value)) == Some(false)
}

/// Gives a choice in the form that is compared. It is empty if there is none.
pub fn choice(value: &Json) -> String {
    squeezed(value.as_str().unwrap_or_default())
}
