//! Throws that replace the ordinary move.

use super::race::TrackBounds;
use super::texts::{ProseSettings, Texts, filled};
use crate::diagnostic::{Code, Diagnostic, Findings, Span, Spanned, counted};
use crate::game::Described;
use crate::game::race::OpeningTexts;
use crate::play::{Dice, Opening, Throw, When};
use crate::spec::race::OpeningSpec;

/// The first opening that matches applies, so one that an earlier one covers would be a printed rule that never holds.
pub fn check_shadows(openings: &[Spanned<Opening>], findings: &mut Findings) {
    for (index, later) in openings.iter().enumerate() {
        let covers = |earlier: &&Spanned<Opening>| {
            let takes_its_throw = match &later.faces {
                Some(faces) => earlier.matches(&Throw { faces: faces.clone(), ways: 1 }),
                None => earlier.faces.is_none() && earlier.total == later.total,
            };
            takes_its_throw && (earlier.when == later.when || earlier.when == When::Always)
        };
        if let Some(earlier) = openings[..index].iter().find(covers) {
            let message = "this opening never applies, since an earlier one takes the same throw";
            let fault =
                Diagnostic::new(Code::UnusedOpening, &later.span, message, "remove one of them, or put this one first");
            findings.push(fault.with_related(&earlier.span, "this one applies"));
        }
    }
}

pub fn opening(
    entry: &Spanned<OpeningSpec>,
    bounds: TrackBounds,
    dice: Option<Dice>,
    texts: &mut Texts,
    findings: &mut Findings,
) -> Option<(Spanned<Opening>, OpeningTexts)> {
    let to = entry.to.required(&entry.span, "to = 26", findings).and_then(|to| bounds.target(to, "to", findings));
    let settings = ProseSettings::allowing(&entry.allow, findings);
    let saying = filled(texts.plain(entry.saying.get(), &settings, findings));
    let described = Described { destinations: to.into_iter().collect(), ..Described::default() };
    let rule = filled(texts.markdown(entry.rule.get(), &settings.describing(described), findings));
    let (faces, total, span) = opening_throw(entry, dice?, findings)?;
    let opening = Opening { faces, total, to: to?, when: entry.when.or(Default::default()) };
    Some((Spanned::new(opening, &span), OpeningTexts { saying, rule }))
}

fn opening_throw(
    entry: &Spanned<OpeningSpec>,
    dice: Dice,
    findings: &mut Findings,
) -> Option<(Option<Vec<u8>>, u16, Span)> {
    let (count, sides) = (i64::from(dice.count), i64::from(dice.sides));
    let (span, message, help) = match (entry.dice.get(), entry.total.get()) {
        (Some(_), Some(total)) => {
            findings.add(
                Code::InvalidValue,
                &total.span,
                "an opening has `dice` or `total`, not both",
                "remove one of them",
            );
            return None;
        }
        (None, None) => {
            if !entry.total.is_faulty() {
                entry.dice.required(&entry.span, "dice = [6, 3]", findings);
            }
            return None;
        }
        (None, Some(total)) if (count..=count * sides).contains(total) => {
            return Some((None, total.value as u16, total.span.clone()));
        }
        (None, Some(total)) => (
            &total.span,
            format!("{dice} never give a total of {}", total.value),
            format!("their totals run from {count} to {}", count * sides),
        ),
        (Some(list), None) => match entry.dice.items().iter().find(|face| !(1..=sides).contains(&face.value)) {
            Some(face) => (
                &face.span,
                format!("{dice} never show a {}", face.value),
                format!("their faces run from 1 to {sides}"),
            ),
            None if entry.dice.items().len() as i64 != count => (
                &list.span,
                format!(
                    "this lists {}, but the game is played with {dice}",
                    counted(entry.dice.items().len(), "number")
                ),
                "list one number for each die, or give their sum as `total`".to_owned(),
            ),
            None => {
                let faces: Vec<u8> = entry.dice.items().iter().map(|face| face.value as u8).collect();
                let total = faces.iter().copied().map(u16::from).sum();
                return Some((Some(faces), total, list.span.clone()));
            }
        },
    };
    findings.add(Code::ImpossibleThrow, span, message, help);
    None
}
