//! Collects the squares' labels, and reports generated rules that name a square which players could not find.

use std::collections::BTreeMap;

use crate::diagnostic::{Code, Findings, Span};
use crate::game::race::Face;
use crate::game::{Directory, Labels, Race};
use crate::play::Square;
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
    for square in race.squares() {
        let (effect, face) = (race.effect(square), race.face(square));
        let has_words = face.rule.is_some() || face.saying.is_some();
        // A square with no number is still found by its caption, its name or its picture.
        let has_caption = effect.is_some() && face.caption.as_ref().is_none_or(|own| !own.trim().is_empty());
        let is_marked = has_caption || face.name.is_some() || face.picture.is_some();
        let is_listed = (effect.is_some() || has_words) && face.link.is_none();
        if (is_listed && !(is_marked && directory.is_blank(square))) || square == race.start || square == race.goal {
            named.entry(square).or_insert(race.blame.effect(square));
        }
        if let Some(jump) = effect.jump.filter(|jump| jump.by.is_none() && face.link.is_none()) {
            named.insert(jump.to, race.blame.effect(square));
        }
    }
    for (opening, span) in race.openings.iter().zip(&race.blame.openings) {
        named.insert(opening.to, Some(span));
    }
    for (square, cause) in named {
        let Some(doubt) = directory.doubt_about(square) else { continue };
        let own_label = race.face(square).label.as_ref().map(|label| &label.span);
        let span = own_label.or(cause).or(hidden_numbers(spec)).unwrap_or(&race.blame.track);
        let message = format!("the rules name square {square}, but {}", doubt.reason);
        findings.add(Code::TextMismatch, span, message, doubt.remedy);
    }
}
