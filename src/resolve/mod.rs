//! From a spec to a game and a design: defaults are filled in, and every square that a key names is checked.
//!
//! An invalid value is reported and skipped, so that one run finds every error.

mod design;
mod layout;
mod maze;
mod print;
mod race;
mod texts;

pub use design::design;
pub use texts::Texts;
use texts::{ProseSettings, non_blank};

use crate::diagnostic::{Code, Findings, Severity, Span, Spanned};
use crate::files::Files;
use crate::game::{Game, OwnRule, Pawn};
use crate::language::Language;
use crate::play::Players;
use crate::spec::arms::ArmsSpec;
use crate::spec::{RuleSpec, Spec};

/// Values that replace the spec's own. Each text is read as the key of the same name would be.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    pub theme: Option<String>,
    /// Whether `theme` is only tried for a while, so that faults in the spec's own are still reported.
    pub checks_own_theme: bool,
    pub language: Option<String>,
    pub paper: Option<String>,
    pub orientation: Option<String>,
    pub bleed: Option<String>,
    pub margin: Option<String>,
    pub tile: Option<String>,
    pub ink: Option<String>,
    pub cards: Option<String>,
    /// Whether each face of a card is also wanted by itself.
    pub singles: bool,
    /// Whether a board with bleed gets crop marks.
    pub marks: Option<bool>,
    /// Replaces the range of players that a race allows.
    pub players: Option<u8>,
}

/// Builds the game from its spec. Returns `None` if errors leave it without a board.
///
/// `is_readable` says whether every key of the spec was read without error.
pub fn game(
    spec: &Spanned<Spec>,
    is_readable: bool,
    language: &Language,
    texts: &mut Texts,
    files: &Files,
    findings: &mut Findings,
) -> Option<Game> {
    let errors = findings.error_count();
    let board = match (spec.track.span(), spec.maze.span()) {
        (Some(track), Some(maze)) => {
            let later = if track.range.start < maze.range.start { maze } else { track };
            findings.add(Code::InvalidValue, later, "a game has a [track] or a [maze], not both", "remove one of them");
            None
        }
        _ if spec.maze.is_absent() => race::resolve(spec, texts, findings),
        _ => maze::resolve(spec, language, texts, files, findings),
    };
    let has_valid_mechanics = is_readable && findings.error_count() == errors;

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
    let center_settings = ProseSettings::allowing(&center.allow, findings);
    let subtitle = non_blank(texts.label(spec.subtitle.get(), findings));
    let dedication = non_blank(texts.label(spec.dedication.get(), findings));
    let intro = non_blank(texts.markdown(spec.intro.get(), &ProseSettings::allowing_from_top(spec), findings));
    let needs = play.needs.items().iter().filter_map(|need| non_blank(texts.label(Some(need), findings))).collect();
    let rules = spec.rule.items().iter().filter_map(|rule| own_rule(rule, texts, findings)).collect();
    let center_text = texts.markdown(center.text.get(), &center_settings, findings);
    let motto = non_blank(texts.label(center.arms.value().and_then(ArmsSpec::motto), findings));

    let (board, directory) = board?;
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
        portrait: center.portrait.value().cloned(),
        motto,
        board,
        directory,
        has_valid_mechanics,
    })
}

/// Reports each of `keys` that the spec gives, because it means nothing in `place`.
fn out_of_place(keys: &[(&str, Option<&Span>)], place: &str, help: &str, findings: &mut Findings) {
    for (key, span) in keys {
        let Some(span) = span else { continue };
        findings.add(Code::UnknownKey, span, format!("`{key}` means nothing in {place}"), help);
    }
}

/// Reads the name, colour and picture of each `[[piece]]`.
fn pawns(spec: &Spec, texts: &mut Texts, findings: &mut Findings) -> Vec<Pawn> {
    if let Some(extra) = spec.piece.items().get(usize::from(Players::MOST)) {
        findings.add(
            Code::Limit,
            &extra.span,
            format!("a game has at most {} pieces", Players::MOST),
            "remove this one",
        );
    }
    let entries = spec.piece.items().iter().take(Players::MOST.into());
    entries
        .map(|entry| Pawn {
            name: non_blank(texts.label(entry.name.get(), findings)),
            color: entry.color.get().cloned(),
            picture: entry.picture.value().cloned(),
        })
        .collect()
}

fn own_rule(rule: &Spanned<RuleSpec>, texts: &mut Texts, findings: &mut Findings) -> Option<OwnRule> {
    let settings = ProseSettings::allowing(&rule.allow, findings);
    let title = non_blank(texts.label(rule.title.get(), findings));
    let text = rule.text.required(&rule.span, "text = \"Whoever lands on square 6 sings a song.\"", findings);
    Some(OwnRule { title, text: texts.markdown(text, &settings, findings)?, replaces: rule.replaces.value().copied() })
}

/// Returns the codes in the spec's `allow`, and reports those that cannot be allowed.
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
