//! `[quiz]`: what right and wrong answers do.

use super::Scope;
use super::action::ActionKeys;
use super::joins;
use crate::diagnostic::{Code, Diagnostic, Findings};
use crate::game::Race;
use crate::play::{Action, Quiz, Wrong};
use crate::spec::Spec;
use crate::spec::cards::{OutcomeKeys, WrongSpec};

const USUAL_CHANCE: f64 = 0.75;

pub fn read(spec: &Spec, scope: &Scope<'_>, findings: &mut Findings) -> Option<Quiz> {
    let keys = spec.quiz.value()?;
    let mut action = |outcome: &OutcomeKeys| {
        let keys = ActionKeys::of_outcome(outcome);
        let action = keys.read(false, scope, findings);
        findings.take(joins::check(&keys.given())).map_or_else(Action::default, |()| action)
    };
    let right = keys.right.value().map(|right| action(&right.0)).unwrap_or_default();
    let wrong = match keys.wrong.value() {
        Some(WrongSpec::Back) => Wrong::Back,
        Some(WrongSpec::Outcome(outcome)) => Wrong::Does(action(outcome)),
        None => Wrong::Does(Action::default()),
    };
    Some(Quiz { chance: keys.chance.value().map_or(USUAL_CHANCE, |chance| chance.0), right, wrong })
}

/// Reports each question on a square whose effect cannot depend on an answer.
pub fn check_questions(race: &mut Race, findings: &mut Findings) {
    for square in race.all_squares() {
        let (effect, answer) = (race.effect(square), &race.face(square).answer);
        // Without [quiz], an answer changes nothing in play.
        let key = match (effect.card, effect.repeat) {
            (Some(_), _) => "card",
            (_, Some(_)) if race.quiz.is_some() => "repeat",
            _ => continue,
        };
        let (Some(answer), Some(span)) = (answer, race.blame.effect(square)) else { continue };
        let message = format!("square {} has a question, which cannot be joined with `{key}`", race.number(square));
        let help = if answer.span.is_in_table() {
            "move one of them to another square; fill = \"sample\" under [track] deals a table's rows round this one"
        } else {
            "move one of them to another square"
        };
        let conflict = Diagnostic::new(Code::ConflictingEffects, span, message, help);
        findings.push(conflict.with_related(&answer.span, "its answer is here"));
        race.rules.traits[usize::from(square)].is_question = false;
    }
}

/// Warns of a `[quiz]` that has no question to act on, and of a question that is never asked.
pub fn check_uses(spec: &Spec, race: &Race, findings: &mut Findings) {
    let Some(span) = spec.quiz.span() else { return };
    let mut has_answer = race.decks.iter().flat_map(|deck| &deck.cards).any(|card| card.is_question);
    for square in race.all_squares() {
        let Some(answer) = &race.face(square).answer else { continue };
        has_answer = true;
        if !race.traits(square).is_question {
            let role = if square == race.start { "start" } else { "goal" };
            let message = format!("square {square} is the {role}, so its question is never asked");
            findings.add(Code::UnusedKey, &answer.span, message, "move the question to another square");
        }
    }
    if !has_answer {
        let message = "[quiz] changes nothing, since no square and no card has an answer";
        findings.add(Code::UnusedKey, span, message, "give each question an `answer`, or remove [quiz]");
    }
}
