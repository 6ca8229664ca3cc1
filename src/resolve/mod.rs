//! From a spec to a game: defaults are filled in, and every square that a key names is checked.
//!
//! A faulty value is left out and the rest goes on, so that one run finds all faults.

mod effect;
mod faces;
mod race;
mod texts;

pub use texts::Texts;
use texts::{Scrutiny, filled};

use crate::diagnostic::{Code, Findings, Severity, Spanned};
use crate::game::{Game, OwnRule};
use crate::spec::{RuleSpec, Spec};

/// `None` where the spec does not say what board there is. `is_readable` is whether every key of it could be read.
pub fn game(spec: &Spanned<Spec>, is_readable: bool, texts: &mut Texts, findings: &mut Findings) -> Option<Game> {
    let errors = findings.error_count();
    let board = race::resolve(spec, texts, findings);
    let is_whole = is_readable && findings.error_count() == errors;

    let title = texts.label(spec.title.required(&spec.span, "title = \"My game\"", findings), findings);
    if let Some(title) = title.as_ref().filter(|title| title.trim().is_empty()) {
        findings.add(
            Code::InvalidValue,
            &title.span,
            "the title is empty",
            "give the game a name: title = \"My game\"",
        );
    }
    let (play, center) = (spec.play.or(Default::default()), spec.center.or(Default::default()));
    let center_scrutiny = Scrutiny::allowing(&center.allow, findings);
    let subtitle = filled(texts.label(spec.subtitle.get(), findings));
    let dedication = filled(texts.label(spec.dedication.get(), findings));
    let intro = filled(texts.markdown(spec.intro.get(), &Scrutiny::allowing_from_top(spec), findings));
    let needs = play.needs.items().iter().filter_map(|need| filled(texts.label(Some(need), findings))).collect();
    let rules = spec.rule.items().iter().filter_map(|rule| own_rule(rule, texts, findings)).collect();
    let center_text = texts.markdown(center.text.get(), &center_scrutiny, findings);

    let (kind, directory) = board?;
    Some(Game {
        title: title.unwrap_or_else(|| Spanned::new(String::new(), &spec.span)),
        subtitle,
        dedication,
        intro,
        first: play.first.or(Default::default()),
        needs,
        rules,
        center_text,
        center_picture: center.picture.value().cloned(),
        kind,
        directory,
        is_whole,
    })
}

fn own_rule(rule: &Spanned<RuleSpec>, texts: &mut Texts, findings: &mut Findings) -> Option<OwnRule> {
    let scrutiny = Scrutiny::allowing(&rule.allow, findings);
    let title = filled(texts.label(rule.title.get(), findings));
    let text = rule.text.required(&rule.span, "text = \"Whoever lands on square 6 sings a song.\"", findings);
    Some(OwnRule { title, text: texts.markdown(text, &scrutiny, findings)?, replaces: rule.replaces.value().copied() })
}

/// The warnings that the spec accepts on purpose.
pub fn allowed(spec: &Spec, findings: &mut Findings) -> Vec<Code> {
    let excuses_intro = |code: Code| code == Code::UnknownSquare && !spec.intro.is_absent();
    for code in
        spec.allow.items().iter().filter(|code| code.severity() == Severity::Error && !excuses_intro(code.value))
    {
        let help = match code.value {
            Code::UnknownSquare => {
                "to excuse prose such as \"Market Square 112\", put this `allow` in the entry that holds it"
            }
            _ => "remove it here, and mend the fault itself",
        };
        findings.add(
            Code::InvalidValue,
            &code.span,
            format!("`{}` is an error, and only warnings can be allowed", code.name()),
            help,
        );
    }
    spec.allow.items().iter().map(|code| code.value).collect()
}
