//! Throws that replace the ordinary move.

use super::track::Track;
use super::wanted::Throws;
use crate::diagnostic::{Code, Diagnostic, Findings, Span, Spanned, counted};
use crate::game::Described;
use crate::game::race::{Blame, OpeningTexts};
use crate::play::{Dice, Occupied, Opening, Rules, Throw, Thrower, Wanted, When};
use crate::resolve::texts::{ProseSettings, Texts, non_blank};
use crate::spec::Spec;
use crate::spec::race::OpeningSpec;

/// Gives the rules their openings, and returns the texts of those. `throws` is `None` if they are not known.
pub fn read_all(
    spec: &Spec,
    track: &Track,
    throws: Option<&Throws>,
    rules: &mut Rules,
    blame: &mut Blame,
    texts: &mut Texts,
    findings: &mut Findings,
) -> Vec<OpeningTexts> {
    if let Some(extra) = spec.opening.items().get(Rules::MOST_OPENINGS) {
        let message = format!("a game has at most {} openings", Rules::MOST_OPENINGS);
        findings.add(Code::Limit, &extra.span, message, "one with `total` can stand for several");
    }
    let mut all_texts = Vec::new();
    for entry in spec.opening.items().iter().take(Rules::MOST_OPENINGS) {
        let Some((opening, own_texts)) = opening(entry, track, throws, rules, texts, findings) else { continue };
        rules.openings.push(opening.value);
        blame.openings.push(opening.span);
        all_texts.push(own_texts);
    }
    check_shadows(rules, &blame.openings, findings);
    all_texts
}

/// Warns of each opening that never applies, because earlier ones take all of its throws.
fn check_shadows(rules: &Rules, spans: &[Span], findings: &mut Findings) {
    if rules.openings.len() < 2 {
        return;
    }
    let (throws, timing) = (rules.dice.throws(), Timing::of(rules));
    for (index, later) in rules.openings.iter().enumerate() {
        let first_that = |matches: &dyn Fn(&Opening) -> bool| {
            rules.openings[..index]
                .iter()
                .position(|earlier| timing.covers(earlier.when, later.when) && matches(earlier))
        };
        let taker = |throw: &Throw| first_that(&|earlier| earlier.matches(throw));
        let takers: Option<Vec<usize>> = match rules.thrower {
            Thrower::Dice => throws.iter().filter(|throw| later.matches(throw)).map(taker).collect(),
            _ => first_that(&|earlier| earlier.total == later.total).map(|first| vec![first]),
        };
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
        let effects = || rules.all_squares().map(|square| rules.effect(square));
        let highest_throw = u16::from(rules.dice.count) * u16::from(rules.dice.sides);
        let has_rivals = rules.players.most > 1;
        let has_plain_rules = rules.thrower == Thrower::Dice
            && rules.decks.is_empty()
            && rules.start_on.is_empty()
            && rules.quiz.is_none()
            && rules.laps.is_none()
            && rules.branches.is_empty();
        let may_stay_or_come_back = !has_plain_rules
            || (has_rivals && rules.occupied != Occupied::Share)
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
fn opening(
    entry: &Spanned<OpeningSpec>,
    track: &Track,
    throws: Option<&Throws>,
    rules: &Rules,
    texts: &mut Texts,
    findings: &mut Findings,
) -> Option<(Spanned<Opening>, OpeningTexts)> {
    let to = entry.to.required(&entry.span, "to = 26", findings).and_then(|to| track.target(to, "to", findings));
    let settings = ProseSettings::allowing(&entry.allow, findings);
    let saying = non_blank(texts.plain(entry.saying.get(), &settings, findings));
    let described = Described::Opening { to };
    let rule = non_blank(texts.markdown(entry.rule.get(), &settings.describing(described), findings));
    let throws = throws?;
    let Spanned { value: WantedThrow { faces, total }, span } = match rules.thrower {
        Thrower::Dice => wanted_throw(entry, rules.dice, findings)?,
        _ => wanted_number(entry, throws, findings)?,
    };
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

/// Reads the `total` of an opening in a game that has faces or a deck in place of dice.
fn wanted_number(
    entry: &Spanned<OpeningSpec>,
    throws: &Throws,
    findings: &mut Findings,
) -> Option<Spanned<WantedThrow>> {
    if !throws.are_all_numbers() {
        let message = "an opening needs throws that are all numbers";
        findings.add(Code::InvalidValue, &entry.span, message, "remove it, or give a [[square]] near the start a `go`");
        return None;
    }
    if let Some(dice) = entry.dice.span() {
        findings.add(Code::InvalidValue, dice, "this game is played without dice", "write it as in: total = 6");
        return None;
    }
    let total = entry.total.required(&entry.span, "total = 6", findings)?;
    if !i16::try_from(total.value).is_ok_and(|number| throws.can_be(&Wanted::Number(number))) {
        findings.add(Code::ImpossibleThrow, &total.span, throws.never(&total.value.to_string()), throws.choices());
        return None;
    }
    if total.value <= 0 {
        let message = "an opening takes the place of a move forward";
        findings.add(Code::InvalidValue, &total.span, message, "give `total` a number above 0");
        return None;
    }
    Some(Spanned::new(WantedThrow { faces: None, total: total.value as u16 }, &total.span))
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
