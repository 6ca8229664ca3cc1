//! Which templates are in force: English, under the sheets' language, under the user's own.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::Language;
use crate::diagnostic::{Code, Findings, Location, Source, Span, Spanned, nearest, suggest};
use crate::files::{self, Files, builtin};
use crate::reader::{is_language_tag, language_tag, with_fallback};

/// The language that has every template and label, and stands in for what another lacks.
pub const BASE: &str = "en";
const OTHER_LANGUAGES: &str = "another language is a folder of templates, which `templates` names";

#[derive(Clone, Default)]
pub struct Templates {
    pub language: Language,
    /// By file name.
    pub sources: BTreeMap<String, Arc<Source>>,
    /// The built-in language that lies under the user's templates.
    pub built_in: &'static str,
    /// The names in the user's folder of templates.
    own_entries: Vec<String>,
}

pub fn languages() -> Vec<&'static str> {
    builtin::entries("templates")
}

/// Finds the built-in language that serves a tag.
pub fn serving(tag: &str) -> Option<&'static str> {
    with_fallback(tag).find_map(|tag| languages().into_iter().find(|known| *known == tag))
}

/// Lists a built-in language's files by their folder and name. Those of the base language come first.
fn built_in_files(language: &str) -> impl Iterator<Item = (&str, &'static str)> {
    let folders = [BASE, language].into_iter().take(if language == BASE { 1 } else { 2 });
    folders
        .flat_map(|folder| builtin::entries(&format!("templates/{folder}")).into_iter().map(move |file| (folder, file)))
}

/// Gives the text of each of a built-in language's templates, by its name.
pub fn built_in_texts(language: &str) -> BTreeMap<&'static str, &'static str> {
    let templates = built_in_files(language).filter(|(_, file)| !file.ends_with(".toml"));
    templates.filter_map(|(folder, file)| Some((file, builtin::text(&format!("templates/{folder}/{file}"))?))).collect()
}

pub fn is_own(source: &Source) -> bool {
    !matches!(source.location, Location::BuiltIn(_))
}

impl Templates {
    /// Gives the built-in templates of a language, if it has any. They are read only once.
    pub fn built_in(tag: &str) -> Option<Arc<Self>> {
        static READ: Mutex<BTreeMap<&str, Arc<Templates>>> = Mutex::new(BTreeMap::new());
        let name = serving(tag)?;
        let read = || {
            let mut templates = Self { built_in: name, ..Self::default() };
            for (folder, file) in built_in_files(name) {
                let path = format!("templates/{folder}/{file}");
                let text = builtin::text(&path).unwrap_or_default().to_owned();
                let findings = &mut Findings::default();
                templates.add(file, Source::new(Location::BuiltIn(path), text), folder == BASE, findings);
                debug_assert_eq!(findings.error_count(), 0, "{findings:?}");
            }
            Arc::new(templates)
        };
        Some(Arc::clone(READ.lock().unwrap_or_else(PoisonError::into_inner).entry(name).or_insert_with(read)))
    }

    /// Loads the templates for a language, with the user's folder over them. An unknown language is reported.
    pub fn load(
        language: &Spanned<String>,
        folder: Option<&Spanned<String>>,
        files: &Files,
        findings: &mut Findings,
    ) -> Self {
        let tag = language_tag(language);
        let mut templates =
            Self::built_in(&tag).or_else(|| Self::built_in(BASE)).as_deref().cloned().unwrap_or_default();
        if Self::built_in(&tag).is_none() {
            templates.language.vocabulary.keep_basic_lists();
        }
        if let Some((named, folder)) = folder.and_then(|named| Some((named, findings.take(files.locate(named))?))) {
            let names = templates.add_folder(&folder, named, files, findings);
            for name in with_fallback(&tag).rev().filter_map(|tag| names.iter().find(|name| language_tag(name) == tag))
            {
                templates.add_folder(&files::join(&folder, name), named, files, findings);
            }
            templates.own_entries = names;
        }
        if !templates.exist_in(&tag) || !is_language_tag(&tag) {
            let by_name = languages()
                .into_iter()
                .find(|known| Self::built_in(known).is_some_and(|set| nearest(&tag, [&set.language.name]).is_some()));
            let choices = by_name.map_or_else(|| suggest("", &languages()), |tag| format!("write `{tag}`"));
            let help = format!("{choices}; {OTHER_LANGUAGES}");
            findings.add(
                Code::UnknownName,
                &language.span,
                format!("there are no templates in the language `{}`", language.value),
                help,
            );
        }
        templates.language.tag = if is_language_tag(&tag) { tag } else { BASE.to_owned() };
        templates
    }

    /// Says whether a language has templates. A `language.toml` at the top of the user's folder serves any language.
    fn exist_in(&self, tag: &str) -> bool {
        with_fallback(tag).any(|tag| {
            languages().contains(&tag)
                || self.own_entries.iter().any(|name| name == "language.toml" || language_tag(name) == tag)
        })
    }

    /// Warns of each language that texts are given in, but that no sheet can be asked for in.
    pub fn check_translations(&self, first_texts: &BTreeMap<String, Span>, findings: &mut Findings) {
        for (tag, span) in first_texts.iter().filter(|(tag, _)| !self.exist_in(tag)) {
            findings.add(
                Code::UnusedTranslation,
                span,
                format!("this text is never printed: there are no templates in the language `{tag}`"),
                format!("{}; {OTHER_LANGUAGES}", suggest("", &languages())),
            );
        }
    }

    /// Adds the files of a folder, and returns the names of everything in it.
    fn add_folder(
        &mut self,
        folder: &Location,
        named: &Spanned<String>,
        files: &Files,
        findings: &mut Findings,
    ) -> Vec<String> {
        let names = findings
            .take(files.entries(folder).map_err(|error| files.unreadable(folder, &error, &named.span)))
            .unwrap_or_default();
        let known: Vec<String> = self.sources.keys().cloned().collect();
        let mut further = Vec::new();
        // Backups that editors leave, and the folders of languages, are no templates.
        for name in names.iter().filter(|name| name.contains('.') && !name.ends_with('~')) {
            let location = files::join(folder, name);
            let read = files.confine(&location, folder, &named.span).and_then(|()| files.text(&location, &named.span));
            let Some(source) = findings.take(read) else { continue };
            if !known.contains(name) && !name.ends_with(".toml") {
                further.push((name, Arc::clone(&source)));
            }
            self.add(name, source, false, findings);
        }
        for (name, source) in further {
            if !self
                .sources
                .values()
                .any(|other| is_own(other) && other.location != source.location && other.text.contains(name.as_str()))
            {
                let help =
                    format!("{}; or include it from another template", suggest(name, &known).trim_end_matches('?'));
                findings.add(
                    Code::Template,
                    &source.span(0..0),
                    format!("`{name}` replaces no template, and none includes it"),
                    help,
                );
                self.sources.remove(name);
            }
        }
        names
    }

    fn add(&mut self, name: &str, source: Arc<Source>, is_base: bool, findings: &mut Findings) {
        if name.ends_with(".toml") {
            self.language.add(&source, is_base, findings);
        } else {
            self.sources.insert(name.to_owned(), source);
        }
    }
}
