//! Throws that replace the ordinary move.

use super::race::TrackBounds;
use super::texts::{ProseSettings, Texts, non_blank};
use crate::diagnostic::{Code, Diagnostic, Findings, Span, Spanned, counted};
use crate::game::Described;
use crate::game::race::OpeningTexts;
use crate::play::{Dice, Occupied, Opening, Rules, Throw, When};
use crate::spec::race::OpeningSpec;

/// Warns of each opening that never applies, because earlier ones take all of its throws.
pub fn check_shadows(rules: &Rules, spans: &[Span], findings: &mut Findings) {
    if rules.openings.len() < 2 {
        return;
    }
    let (throws, timing) = (rules.dice.throws(), Timing::of(rules));
    for (index, later) in rules.openings.iter().enumerate() {
        let taker = |throw: &Throw| {
            let takes = |earlier: &Opening| timing.covers(earlier.when, later.when) && earlier.matches(throw);
            rules.openings[..index].iter().position(takes)
        };
        let takers: Option<Vec<usize>> = throws.iter().filter(|throw| later.matches(throw)).map(taker).collect();
        let Some(first) = takers.and_then(|takers| takers.into_iter().min()) else { continue };
        let message = "this opening never applies, since an earlier one takes the same throw";
        let fault =
            Diagnostic::new(Code::UnusedOpening, &spans[index], message, "remove one of them, or put this one first");
        findings.push(fault.with_related(&spans[first], "this one applies"));
    }
}

/// How "on the start" and "on the first throw" go together in one game. Each is true only where it is certain.
struct Timing {
    first_throw_is_from_start: bool,
    only_first_throw_is_from_start: bool,
}

impl Timing {
    fn of(rules: &Rules) -> Self {
        let effects = || rules.squares().map(|square| rules.effect(square));
        let highest_throw = u16::from(rules.dice.count) * u16::from(rules.dice.sides);
        let has_rivals = rules.players.most > 1;
        let may_stay_or_come_back = (has_rivals && rules.occupied != Occupied::Share)
            || rules.start + highest_throw > rules.goal
            || rules.openings.iter().any(|opening| opening.to == rules.start)
            || effects()
                .any(|effect| effect.repeat.is_some() || effect.jump.is_some_and(|jump| jump.to == rules.start));
        // A rival who comes back to the start can swap a piece away before it has ever thrown.
        let may_be_swapped_away = has_rivals && rules.occupied == Occupied::Swap && !rules.start_shared;
        Self { first_throw_is_from_start: !may_be_swapped_away, only_first_throw_is_from_start: !may_stay_or_come_back }
    }

    /// Says whether an opening for `earlier` holds at every moment at which one for `later` does.
    fn covers(&self, earlier: When, later: When) -> bool {
        match (earlier, later) {
            (When::AtStart, When::FirstThrow) => self.first_throw_is_from_start,
            (When::FirstThrow, When::AtStart) => self.only_first_throw_is_from_start,
            _ => earlier == later || earlier == When::Always,
        }
    }
}

/// Resolves one `[[opening]]` into its rule and its texts.
pub fn opening(
    entry: &Spanned<OpeningSpec>,
    bounds: TrackBounds,
    dice: Option<Dice>,
    texts: &mut Texts,
    findings: &mut Findings,
) -> Option<(Spanned<Opening>, OpeningTexts)> {
    let to = entry.to.required(&entry.span, "to = 26", findings).and_then(|to| bounds.target(to, "to", findings));
    let settings = ProseSettings::allowing(&entry.allow, findings);
    let saying = non_blank(texts.plain(entry.saying.get(), &settings, findings));
    let described = Described::Opening { to };
    let rule = non_blank(texts.markdown(entry.rule.get(), &settings.describing(described), findings));
    let Spanned { value: WantedThrow { faces, total }, span } = wanted_throw(entry, dice?, findings)?;
    let opening = Opening { faces, total, to: to?, when: entry.when.or(Default::default()) };
    Some((Spanned::new(opening, &span), OpeningTexts { saying, rule }))
}

/// The throw that an opening asks for.
struct WantedThrow {
    /// What each die must show, or `None` if only the total counts.
    faces: Option<Vec<u8>>,
    total: u16,
}

/// Reads an opening's `dice` or `total`, and checks that the game's dice can give it.
fn wanted_throw(entry: &Spanned<OpeningSpec>, dice: Dice, findings: &mut Findings) -> Option<Spanned<WantedThrow>> {
    match (entry.dice.span(), entry.total.get()) {
        (Some(list), None) => findings.take(wanted_faces(entry.dice.items(), list, dice)),
        (None, Some(total)) => findings.take(wanted_total(total, dice)),
        (Some(_), Some(total)) => {
            let message = "an opening has `dice` or `total`, not both";
            findings.add(Code::InvalidValue, &total.span, message, "remove one of them");
            None
        }
        (None, None) => {
            if !entry.total.is_faulty() {
                entry.dice.required(&entry.span, "dice = [6, 3]", findings);
            }
            None
        }
    }
}

fn wanted_total(total: &Spanned<i64>, dice: Dice) -> Result<Spanned<WantedThrow>, Diagnostic> {
    let (lowest, highest) = (i64::from(dice.count), i64::from(dice.count) * i64::from(dice.sides));
    if !(lowest..=highest).contains(total) {
        let message = format!("{dice} never give a total of {}", total.value);
        let help = format!("their totals run from {lowest} to {highest}");
        return Err(Diagnostic::new(Code::ImpossibleThrow, &total.span, message, help));
    }
    Ok(Spanned::new(WantedThrow { faces: None, total: total.value as u16 }, &total.span))
}

fn wanted_faces(faces: &[Spanned<i64>], list: &Span, dice: Dice) -> Result<Spanned<WantedThrow>, Diagnostic> {
    if let Some(face) = faces.iter().find(|face| !(1..=i64::from(dice.sides)).contains(&face.value)) {
        let message = format!("{dice} never show a {}", face.value);
        let help = format!("their faces run from 1 to {}", dice.sides);
        return Err(Diagnostic::new(Code::ImpossibleThrow, &face.span, message, help));
    }
    if faces.len() != usize::from(dice.count) {
        let message = format!("this lists {}, but the game is played with {dice}", counted(faces.len(), "number"));
        let help = "list one number for each die, or give their sum as `total`";
        return Err(Diagnostic::new(Code::ImpossibleThrow, list, message, help));
    }
    let faces: Vec<u8> = faces.iter().map(|face| face.value as u8).collect();
    let total = faces.iter().copied().map(u16::from).sum();
    Ok(Spanned::new(WantedThrow { faces: Some(faces), total }, list))
}
