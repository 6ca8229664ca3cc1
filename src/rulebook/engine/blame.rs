//! Traces a fault in a template's run, or in its output, back to its place in the template.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde_json::Value as Json;

use super::filters::NO_SUCH_SQUARE;
use super::{Job, MARKDOWN, TemplateError};
use crate::diagnostic::{Code, Findings, Source, Span, nearest};
use crate::game::{Address, Directory};
use crate::language::templates::{BASE, Templates, is_own};
use crate::rulebook::prose::{Board, MOST_WARNINGS, ProseChecker};

const REFERENCE: &str = "docs/templates.md lists the variables and filters";

fn own(templates: &Templates) -> impl Iterator<Item = &Arc<Source>> {
    templates.sources.values().filter(|source| is_own(source))
}

/// Finds the first place where `text` stands in a template of the user's.
fn first_use(templates: &Templates, text: &str) -> Option<Span> {
    own(templates).find_map(|source| source.text.find(text).map(|at| source.span(at..at + text.len())))
}

pub fn report_faults(faults: &[TemplateError], templates: &Templates, directory: &Directory, findings: &mut Findings) {
    for fault in faults {
        let (message, located) = located(fault, templates);
        let likeliest = || ["for ", "set", "{"].into_iter().find_map(|text| first_use(templates, text));
        let Some(span) = located
            .or_else(likeliest)
            .or_else(|| Some(own(templates).chain(templates.sources.values()).next()?.span(0..0)))
        else {
            continue;
        };
        if fault.is_limit {
            findings.add(
                Code::Limit,
                &span,
                message,
                "look for a loop that runs very often, or a text that grows in one",
            );
        } else if let Some(at) = message.find(NO_SUCH_SQUARE) {
            findings.add(Code::UnknownSquare, &span, &message[at..], directory.extent());
        } else {
            findings.add(Code::Template, &span, message, REFERENCE);
        }
    }
}

/// Gives an error's message and its place. Some of Tera's errors give the place only as `--> name:line:column`.
fn located(fault: &TemplateError, templates: &Templates) -> (String, Option<Span>) {
    let first_line = fault.message.lines().next().unwrap_or_default().trim_start_matches("error: ").to_owned();
    let from_report = || {
        let mut parts = fault.message.split_once("--> ")?.1.lines().next()?.rsplitn(3, ':');
        let (column, line): (usize, usize) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
        let source = templates.sources.get(parts.next()?)?;
        // A line that holds only a tag has its ending inside the tag, which keeps the count of lines.
        let at = source.text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum::<usize>()
            + column.saturating_sub(1);
        Some(source.span(at..at + 1))
    };
    let named = || Some(templates.sources.get(fault.template.as_ref()?)?.span(fault.range.clone()));
    let span = if fault.range == (0..0) {
        from_report().or_else(|| named().filter(|span| is_own(&span.source)))
    } else {
        named()
    };
    (first_line, span)
}

/// Removes from the spec's texts whatever could name a square, so that only the templates' own words are checked.
pub fn blanked(json: Json) -> Json {
    match json {
        Json::String(text) if Address::parse(&text).is_some_and(Address::is_on_branch) => text.into(),
        Json::String(text) => text.replace(|c: char| c.is_ascii_digit() || c == '[', "x").into(),
        Json::Array(items) => items.into_iter().map(blanked).collect(),
        Json::Object(object) if object.contains_key(MARKDOWN) => super::markdown("x"),
        Json::Object(object) => object.into_iter().map(|(key, value)| (key, blanked(value))).collect(),
        other => other,
    }
}

/// Checks the words of the user's own templates, in an output that was made from [`blanked`] texts.
pub fn check_prose(output: &str, templates: &Templates, directory: &Directory, findings: &mut Findings) {
    let checker = ProseChecker {
        language: &templates.language,
        board: &Board::new(directory, &[], false),
        is_markdown: true,
        is_caption: false,
        described: &Default::default(),
    };
    // Each fault is searched for in the templates, so only the first are reported, the errors before the warnings.
    let mut faults = checker.faults(output);
    faults.sort_by_key(|fault| fault.code().severity());
    for fault in faults.into_iter().take(MOST_WARNINGS) {
        // Blame the template that has most of the words before the fault. The number itself may have been computed.
        let before = &output[output.ceil_char_boundary(fault.range.start.saturating_sub(60))..fault.range.start];
        let lead = before.rsplit('\n').next().unwrap_or_default();
        let leads = || lead.char_indices().map(|(at, _)| &lead[at..]);
        let typed = &output[fault.range.clone()];
        let end_of = |span: Span, length: usize| span.source.span(span.range.end - length..span.range.end);
        let literal = || {
            leads()
                .chain([""])
                .find_map(|lead| first_use(templates, &format!("{lead}{typed}")))
                .map(|span| end_of(span, typed.len()))
        };
        let computed =
            || leads().find_map(|lead| first_use(templates, &format!("{lead}{{{{"))).map(|span| end_of(span, 2));
        if let Some(span) = literal().or_else(computed).filter(|_| fault.is_about_any_number() || literal().is_some()) {
            findings.add(fault.code(), &span, fault.message, fault.help);
        }
    }
}

/// Every variable and field that there is. Tera takes any other for false in an `if`.
pub struct KnownNames(BTreeSet<String>);

impl KnownNames {
    pub fn of(jobs: &[Job]) -> Self {
        let mut names: BTreeSet<_> = ["index", "index0", "first", "last", "length"].map(String::from).into();
        let mut pending: Vec<_> = jobs.iter().map(|job| &job.context).collect();
        while let Some(json) = pending.pop() {
            pending.extend(
                json.as_array()
                    .into_iter()
                    .flatten()
                    .chain(json.as_object().into_iter().flat_map(|object| object.values())),
            );
            names.extend(json.as_object().into_iter().flat_map(|object| object.keys().cloned()));
        }
        // This game may lack what another has, such as openings.
        for source in Templates::built_in(BASE).iter().flat_map(|templates| templates.sources.values()) {
            names.extend(words_in_tags(&source.text).map(|(_, word)| word.to_owned()));
        }
        Self(names)
    }

    pub fn check(&self, variables: &BTreeMap<String, Vec<String>>, templates: &Templates, findings: &mut Findings) {
        let words: Vec<_> = own(templates)
            .flat_map(|source| words_in_tags(&source.text).map(move |(at, word)| (source, at, word)))
            .collect();
        let is_defined = |(source, at, word): &&(&Arc<Source>, usize, &str)| {
            let (before, after) = (source.text[..*at].trim_end(), source.text[at + word.len()..].trim_start());
            ["set", "set_global", "for", ","].iter().any(|keyword| before.ends_with(keyword)) || after.starts_with(':')
        };
        let defined: BTreeSet<_> = words.iter().filter(is_defined).map(|(_, _, word)| *word).collect();
        for (source, at, word) in &words {
            let is_field = source.text[..*at].ends_with('.')
                && !own(templates).any(|source| source.text.contains(&format!("\"{word}\"")));
            let is_variable = variables.values().flatten().any(|variable| variable == word);
            if (is_field || is_variable) && !self.0.contains(*word) && !defined.contains(word) {
                let help =
                    nearest(word, &self.0).map_or(REFERENCE.to_owned(), |near| format!("did you mean `{near}`?"));
                findings.add(
                    Code::Template,
                    &source.span(*at..at + word.len()),
                    format!("templates have nothing called `{word}`"),
                    help,
                );
            }
        }
    }
}

/// Lists the variables, fields and keywords that a template uses.
pub fn names_in_tags(template: &str) -> impl Iterator<Item = &str> {
    words_in_tags(template).map(|(_, word)| word)
}

/// Lists each name that stands in a tag, outside quotes, with its offset.
fn words_in_tags(template: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut words = Vec::new();
    for (open, _) in template.match_indices("{{").chain(template.match_indices("{%")) {
        let close = if template[open..].starts_with("{{") { "}}" } else { "%}" };
        let tag = template[open..].split(close).next().unwrap_or_default();
        let (mut quote, mut start) = (None, None);
        for (at, c) in tag.char_indices().chain([(tag.len(), ' ')]) {
            if quote.is_none() && (c.is_ascii_alphabetic() || c == '_' || (c.is_ascii_digit() && start.is_some())) {
                start.get_or_insert(at);
                continue;
            }
            words.extend(start.take().map(|start| (open + start, &tag[start..at])));
            quote = match quote {
                None => matches!(c, '"' | '\'' | '`').then_some(c),
                Some(opening) => (opening != c).then_some(opening),
            };
        }
    }
    words.into_iter()
}
