//! Makes up for what a user's saved templates do not know.
//!
//! Cards, questions, counters, forks and house rules are worded in templates of their own. One that the user's templates
//! never include is added to their end. A template that would speak of dice or of a goal that the game lacks gives way to
//! the built-in one. Whatever cannot be made up for is reported.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::Value as Json;

use super::engine::{CARD, names_in_tags};
use super::view::View;
use crate::diagnostic::{Code, Findings, Source, joined};
use crate::language::Templates;
use crate::language::templates::{BASE, is_own};

const RULES: &str = "rules.md";
const SUMMARY: &str = "summary.md";
const CAPTION: &str = "caption.txt";
/// The name that the built-in captions have beside the user's.
const BUILT_IN_CAPTION: &str = "built-in/caption.txt";
/// The fields of a `special` that the first release's captions knew nothing of.
const CAPTION_FIELDS: [&str; 6] = ["until", "stop", "card", "gain", "pay", "needs_answer"];
/// What the first and the last part of a square's rule tell of.
const TOLD_FIRST: &[&str] = &["specials.stop", "specials.gain", "specials.pay"];
const TOLD_LAST: &[&str] = &["specials.card", "specials.until", "specials.needs_answer"];

/// A template that adds to what its host says.
struct Addition {
    file: &'static str,
    host: &'static str,
    /// It has something to say if the game has any of these variables.
    needed_for: &'static [&'static str],
    /// Whether it still makes sense at the end of the rules sheet, should its host not be used.
    stands_alone: bool,
}

const fn section(file: &'static str, host: &'static str, needed_for: &'static [&'static str]) -> Addition {
    Addition { file, host, needed_for, stands_alone: true }
}

const fn clause(file: &'static str, host: &'static str, needed_for: &'static [&'static str]) -> Addition {
    Addition { file, host, needed_for, stands_alone: false }
}

const ADDITIONS: [Addition; 13] = [
    section("laying-out.md", "setup.md", &["decks", "counters"]),
    section("house-rules.md", "openings.md", &["start_on", "again_on", "has_stops", "cases.opening_is_spent"]),
    section("forks.md", "squares.md", &["branches"]),
    section("cards.md", "squares.md", &["decks.is_drawn"]),
    section("questions.md", "squares.md", &["questions"]),
    section("being-sent.md", "squares.md", &["sending"]),
    section("counters.md", "squares.md", &["counters"]),
    section("ending.md", "winning.md", &["cases.seeks", "counters"]),
    section("examples.md", RULES, &["examples"]),
    clause("effect-first.md", "effect.md", TOLD_FIRST),
    clause("effect-last.md", "effect.md", TOLD_LAST),
    clause("effect-short-first.md", "effect-short.md", TOLD_FIRST),
    clause("effect-short-last.md", "effect-short.md", TOLD_LAST),
];

/// A rule that takes the place of one that older templates take for granted.
struct Change {
    /// The variable that tells of it, and that a template which knows of it will mention.
    variable: &'static str,
    /// What makes this so, where that is not the variable's being there.
    needed_for: &'static str,
    /// The variable that is then beside the point.
    outdates: &'static str,
    what: &'static str,
    /// The templates that must know of it, each with the one that words it.
    templates: [(&'static str, &'static str); 3],
}

const CHANGES: [Change; 3] = [
    Change {
        variable: "thrower",
        needed_for: "thrower.is_own",
        outdates: "dice",
        what: "what moves the pieces in place of `dice`",
        templates: [("setup.md", "setup.md"), ("turn.md", "moving.md"), (SUMMARY, "summary-turn.md")],
    },
    Change {
        variable: "laps",
        needed_for: "laps",
        outdates: "goal",
        what: "this game's laps",
        templates: [("setup.md", "summary-winning.md"), ("winning.md", "laps.md"), (SUMMARY, "summary-winning.md")],
    },
    Change {
        variable: "wins_by_counters",
        needed_for: "wins_by_counters",
        outdates: "goal",
        what: "winning with the most counters",
        templates: [("setup.md", "summary-winning.md"), ("winning.md", "ending.md"), (SUMMARY, "summary-winning.md")],
    },
];

/// Gives the templates to run for a race with these variables, unless all are built in and so need nothing.
pub fn completed(templates: &Templates, view: &View, findings: &mut Findings) -> Option<Templates> {
    let first_own = templates.sources.values().find(|source| is_own(source))?;
    let in_language = Templates::built_in(&templates.language.tag);
    let built_in = in_language.clone().or_else(|| Templates::built_in(BASE))?;
    let view = Json::from(view.clone());
    let mut saved = Saved { templates: templates.clone(), built_in, view, needed: BTreeSet::new(), findings };
    CHANGES.iter().for_each(|change| saved.apply(change));
    ADDITIONS.iter().for_each(|addition| saved.add(addition));
    saved.check_summary();
    saved.add_captions();
    if in_language.is_none() {
        saved.report_untranslated(first_own);
    }
    Some(saved.templates)
}

/// Names the template that writes a square's caption: the user's, unless that passes over something the square does.
pub fn caption_template(templates: &Templates, special: &Json) -> &'static str {
    let is_hidden =
        |field: &&str| has(special, field) && !templates.sources[CAPTION].text.contains(&format!(".{field}"));
    if templates.sources.contains_key(BUILT_IN_CAPTION) && CAPTION_FIELDS.iter().any(is_hidden) {
        BUILT_IN_CAPTION
    } else {
        CAPTION
    }
}

struct Saved<'a> {
    templates: Templates,
    built_in: Arc<Templates>,
    view: Json,
    /// The newer templates that have something to say in this game.
    needed: BTreeSet<&'static str>,
    findings: &'a mut Findings,
}

impl Saved<'_> {
    fn apply(&mut self, change: &Change) {
        if !has(&self.view, change.needed_for) {
            return;
        }
        let Change { variable, outdates, what, .. } = change;
        for (name, wording) in change.templates {
            self.needed.insert(wording);
            // A user's `rules.md` may do without the usual parts, and must then say it all itself.
            let name = if name == SUMMARY || self.used_by(RULES).contains(name) { name } else { RULES };
            let source = Arc::clone(&self.templates.sources[name]);
            if !is_own(&source) || source.text.contains(variable) || source.text.contains(&format!("\"{wording}\"")) {
                continue;
            }
            let (message, help) = if name != RULES && names_in_tags(&source.text).any(|word| word == *outdates) {
                self.templates.sources.insert(name.to_owned(), Arc::clone(&self.built_in.sources[name]));
                self.needed.insert(name);
                (
                    format!("`{name}` knows nothing of {what}, so the built-in one is printed in its place"),
                    renewal(name),
                )
            } else {
                let help = format!("if it does, say so in a comment: {{# {variable} #}}; if not, {}", renewal(name));
                (format!("`{name}` may say nothing of {what}"), help)
            };
            self.findings.add(Code::LeftOut, &source.span(0..0), message, help);
        }
    }

    fn add(&mut self, addition: &Addition) {
        let Addition { file, host, needed_for, stands_alone } = *addition;
        if !needed_for.iter().any(|path| has(&self.view, path)) {
            return;
        }
        self.needed.insert(file);
        let root = if host == "effect-short.md" { SUMMARY } else { RULES };
        let used = self.used_by(root);
        let include = format!("{{% include \"{file}\" %}}\n");
        if used.contains(file) {
            return;
        }
        if used.contains(host) {
            self.append(host, &include);
        } else if stands_alone {
            self.append(RULES, &format!("\n{{% if not replaced.all %}}\n{include}{{% endif %}}\n"));
        } else if root == RULES {
            let source = self.own_source(&["squares.md", RULES]);
            let message = format!("the rules never include `{file}`, and so may not say all that the squares do");
            let help = format!(
                "include `{host}` for each of the `specials`; or, if they do, say so in a comment: {{# \"{file}\" #}}"
            );
            self.findings.add(Code::LeftOut, &source.span(0..0), message, help);
        }
    }

    /// Warns of rules that the short rules pass over. Nothing can be added to those, since they come in versions.
    fn check_summary(&mut self) {
        const MORE: &str = "summary-more.md";
        if !has(&self.view, "versions.has_more") {
            return;
        }
        self.needed.insert(MORE);
        if !self.used_by(SUMMARY).contains(MORE) {
            let message =
                "the short rules on the board leave out this game's house rules, questions, forks or pay for laps";
            let help = format!("add {{% include \"{MORE}\" %}} to each version; the rules sheet has them already");
            self.findings.add(Code::LeftOut, &self.templates.sources[SUMMARY].span(0..0), message, help);
        }
    }

    fn add_captions(&mut self) {
        if is_own(&self.templates.sources[CAPTION]) {
            self.templates.sources.insert(BUILT_IN_CAPTION.to_owned(), Arc::clone(&self.built_in.sources[CAPTION]));
        }
        let mut specials = self.view["specials"].as_array().into_iter().flatten();
        if specials.any(|special| caption_template(&self.templates, special) == BUILT_IN_CAPTION) {
            self.needed.insert(BUILT_IN_CAPTION);
        }
    }

    /// Warns of the rules that a language of the user's own leaves to English.
    fn report_untranslated(&mut self, first_own: &Arc<Source>) {
        self.needed.extend(has(&self.view, "decks").then_some(CARD));
        self.needed.extend((!self.needed.is_empty()).then_some("phrases.md"));
        let lacking = self.needed.iter().filter(|name| !is_own(&self.templates.sources[**name]));
        let names: Vec<_> = lacking.map(|name| format!("`{}`", name.trim_start_matches("built-in/"))).collect();
        if !names.is_empty() {
            let tag = &self.templates.language.tag;
            let message = format!(
                "some of this game's rules are printed in English, since the language `{tag}` has no words for them"
            );
            let help = format!("translate {}; `boardwright new DIR --template all` copies them", joined(names, "and"));
            self.findings.add(Code::LeftOut, &first_own.span(0..0), message, help);
        }
    }

    /// Lists a template and all that it names, directly or through others.
    fn used_by(&self, root: &str) -> BTreeSet<String> {
        let sources = &self.templates.sources;
        let (mut used, mut pending) = (BTreeSet::new(), vec![root]);
        while let Some(name) = pending.pop() {
            if used.insert(name.to_owned()) {
                let text = &sources[name].text;
                let is_named = |other: &&str| {
                    ['"', '\'', '`'].iter().any(|quote| text.contains(&format!("{quote}{other}{quote}")))
                };
                pending.extend(sources.keys().map(String::as_str).filter(is_named));
            }
        }
        used
    }

    /// Gives the first of these templates that is the user's, or else the last.
    fn own_source(&self, names: &[&str]) -> Arc<Source> {
        let sources: Vec<_> = names.iter().map(|name| &self.templates.sources[*name]).collect();
        Arc::clone(sources.iter().find(|source| is_own(source)).unwrap_or(&sources[sources.len() - 1]))
    }

    /// Adds lines to a template. Its own text keeps its place, so findings still point at the right line.
    fn append(&mut self, name: &str, lines: &str) {
        let source = &self.templates.sources[name];
        let ending = if source.text.ends_with('\n') { "" } else { "\n" };
        let longer = Source::new(source.location.clone(), format!("{}{ending}{lines}", source.text));
        self.templates.sources.insert(name.to_owned(), longer);
    }
}

fn renewal(name: &str) -> String {
    let stem = name.split('.').next().unwrap_or(name);
    format!("copy today's with `boardwright new DIR --template {stem}`, and carry your changes over")
}

/// Says whether a variable such as `specials.card` is there and not empty, in any item of the lists on its way.
fn has(json: &Json, path: &str) -> bool {
    match json {
        Json::Array(items) => items.iter().any(|item| has(item, path)),
        _ if !path.is_empty() => {
            let (key, rest) = path.split_once('.').unwrap_or((path, ""));
            has(&json[key], rest)
        }
        _ => !json.is_null() && *json != false && *json != 0,
    }
}
