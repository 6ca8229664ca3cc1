//! Collects the squares' labels, and reports generated rules that name a square which players could not find.

use std::collections::BTreeMap;

use crate::diagnostic::{Code, Findings, Span};
use crate::game::race::Face;
use crate::game::{Directory, Labels, Race};
use crate::play::{Motion, Quiz, Square};
use crate::spec::Spec;
use crate::spec::race::NumberStyle;

/// Collects the label that each square shows, with its translations.
pub fn collect(spec: &Spec, faces: &[Face]) -> Labels {
    let mut translations: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for label in spec.square.items().iter().flat_map(|entry| entry.label.items()) {
        for (_, text) in &label.0 {
            let known = translations.entry(text.as_str()).or_default();
            for (_, other) in &label.0 {
                if !known.contains(&other.as_str()) {
                    known.push(other.as_str());
                }
            }
        }
    }
    let mut labels = Labels::default();
    labels.hides_numbers = hidden_numbers(spec).is_some();
    for (square, face) in faces.iter().enumerate() {
        let Some(label) = &face.label else { continue };
        labels.add(square as Square, label, translations.get(label.as_str()).into_iter().flatten().copied());
    }
    labels
}

/// Finds where the spec says `numbers = "none"`.
fn hidden_numbers(spec: &Spec) -> Option<&Span> {
    let numbers = spec.track.value()?.numbers.get()?;
    matches!(numbers.value, NumberStyle::None).then_some(&numbers.span)
}

/// Warns of each square that the generated rules name, and that the board does not mark clearly.
pub fn check(spec: &Spec, race: &Race, directory: &Directory, findings: &mut Findings) {
    let mut named: BTreeMap<Square, Option<&Span>> = BTreeMap::new();
    let goes_by_name = |square| directory.is_blank(square) && race.unique_name(square).is_some();
    let is_described =
        |square| goes_by_name(square) || (directory.is_blank(square) && race.color_rank(square).is_some());
    for square in race.all_squares() {
        let (effect, face) = (race.effect(square), race.face(square));
        let has_words = face.rule.is_some() || face.saying.is_some();
        // A square with no number is still found by its caption, its name or its picture.
        let has_caption = (effect.is_some() || race.traits(square).is_stop)
            && face.caption.as_ref().is_none_or(|own| !own.trim().is_empty());
        let is_marked = has_caption || face.name.is_some() || face.picture.is_some();
        let is_listed = (effect.is_some() || has_words || race.traits(square).is_stop) && face.link.is_none();
        if (is_listed && !(is_marked && directory.is_blank(square))) || race.is_end(square) {
            named.entry(square).or_insert(race.blame.effect(square));
        }
        if let Some(jump) = effect.jump.filter(|jump| jump.by.is_none() && face.link.is_none()) {
            // A jump to a square that shows nothing is told as so many steps.
            let is_counted = directory.is_blank(jump.to) && race.steps_between(square, jump.to).is_some();
            if !is_counted && !goes_by_name(jump.to) {
                named.insert(jump.to, race.blame.effect(square));
            }
        }
    }
    for (opening, span) in
        race.openings.iter().zip(&race.blame.openings).filter(|(opening, _)| !goes_by_name(opening.to))
    {
        named.insert(opening.to, Some(span));
    }
    for (branch, span) in race.branches.iter().zip(&race.blame.branches) {
        // A fork is plain to see, so it needs no number.
        for end in [branch.from, branch.to].into_iter().filter(|&end| !directory.is_blank(end)) {
            named.insert(end, Some(span));
        }
    }
    for (deck, look) in race.decks.iter().zip(&race.deck_looks) {
        for (card, look) in deck.cards.iter().zip(&look.cards).filter(|(_, look)| look.rule.is_none()) {
            let Some(Motion::To(square)) = card.action.motion else { continue };
            let is_pictured = directory.is_blank(square) && race.is_pictured_by(square, look.picture.as_ref());
            if !is_pictured && !is_described(square) {
                named.insert(square, Some(&look.span));
            }
        }
    }
    for action in race.quiz.iter().flat_map(Quiz::actions) {
        if let Some(Motion::To(square)) = action.motion
            && !is_described(square)
        {
            named.insert(square, Some(&race.blame.quiz));
        }
    }
    for (square, cause) in named {
        let Some(doubt) = directory.doubt_about(square) else { continue };
        let own_label = race.face(square).label.as_ref().map(|label| &label.span);
        let span = own_label.or(cause).or(hidden_numbers(spec)).unwrap_or(&race.blame.track);
        let message = format!("the rules name square {}, but {}", race.number(square), doubt.reason);
        findings.add(Code::TextMismatch, span, message, doubt.remedy);
    }
}
