//! `again_on`, `start_on` and `until`, which ask for certain throws.

use std::collections::BTreeSet;

use super::marks::Marks;
use super::squares::Until;
use crate::diagnostic::{Code, Findings, Spanned, joined};
use crate::play::{Action, Motion, Rules, Thrower, Wanted};
use crate::reader::{Field, Words};
use crate::spec::PlaySpec;
use crate::spec::throws::WantedSpec;

/// All that can be thrown in a game.
pub struct Throws {
    /// For each throw, what it can be asked for as.
    each: BTreeSet<Vec<Wanted>>,
    are_all_numbers: bool,
    /// What is thrown, as a message calls it.
    source: String,
}

impl Throws {
    pub fn of(rules: &Rules) -> Self {
        let called = |motion: Option<&Motion>| match motion {
            Some(Motion::By(number)) => vec![Wanted::Number(*number)],
            Some(Motion::Next(marks)) => marks.iter().take(1).cloned().map(Wanted::Color).collect(),
            Some(Motion::To(_)) | None => Vec::new(),
        };
        let is_number = |motion: &Motion| matches!(motion, Motion::By(_));
        match &rules.thrower {
            Thrower::Dice => {
                let (count, sides) = (i16::from(rules.dice.count), i16::from(rules.dice.sides));
                // The lowest and the highest total come only as doubles.
                let mixed = if count == 1 { 1..=sides } else { count + 1..=count * sides - 1 };
                let doubles =
                    (1..=sides).filter(|_| count > 1).map(|face| vec![Wanted::Number(face * count), Wanted::Double]);
                let each = mixed.map(|total| vec![Wanted::Number(total)]).chain(doubles).collect();
                Self { each, are_all_numbers: true, source: format!("throw of {}", rules.dice) }
            }
            Thrower::Faces(faces) => Self {
                each: faces.iter().map(|face| called(Some(face))).collect(),
                are_all_numbers: faces.iter().all(is_number),
                source: "face".to_owned(),
            },
            Thrower::Deck(deck) => {
                let actions = || rules.decks[*deck].cards.iter().map(|card| &card.action);
                Self {
                    each: actions().map(|action| called(action.motion.as_ref())).collect(),
                    // A card with no effect is a throw of 0.
                    are_all_numbers: actions()
                        .all(|action| action.motion.as_ref().map_or(*action == Action::default(), is_number)),
                    source: format!("card of `{}`", rules.decks[*deck].name),
                }
            }
        }
    }

    pub fn are_all_numbers(&self) -> bool {
        self.are_all_numbers
    }

    fn numbers(&self) -> BTreeSet<i16> {
        let number = |wanted: &Wanted| if let Wanted::Number(number) = wanted { Some(*number) } else { None };
        self.each.iter().flatten().filter_map(number).collect()
    }

    pub fn has_forward_number(&self) -> bool {
        self.numbers().last().is_some_and(|&highest| highest > 0)
    }

    pub fn has_two_numbers(&self) -> bool {
        self.numbers().len() > 1
    }

    pub fn can_be(&self, wanted: &Wanted) -> bool {
        self.each.iter().any(|throw| throw.contains(wanted))
    }

    fn always_match(&self, wanted: &[Wanted]) -> bool {
        self.each.iter().all(|throw| wanted.iter().any(|item| throw.contains(item)))
    }

    /// Says that a throw never comes: "no face is 7".
    pub fn never(&self, thrown: &str) -> String {
        format!("no {} is {thrown}", self.source)
    }

    /// Says what can be asked for: "use a number from 2 to 12 or \"double\"".
    pub fn choices(&self) -> String {
        let numbers: Vec<_> = self.numbers().into_iter().collect();
        let mut choices = match numbers[..] {
            [lowest, _, _, .., highest] if usize::from(highest.abs_diff(lowest)) + 1 == numbers.len() => {
                vec![format!("a number from {lowest} to {highest}")]
            }
            _ => numbers.iter().map(i16::to_string).collect(),
        };
        let words: BTreeSet<_> =
            self.each.iter().flatten().filter(|wanted| !matches!(wanted, Wanted::Number(_))).collect();
        choices.extend(words.into_iter().map(typed));
        if choices.is_empty() { "remove it".to_owned() } else { format!("use {}", joined(choices, "or")) }
    }
}

/// Writes a throw as it is typed.
fn typed(wanted: &Wanted) -> String {
    match wanted {
        Wanted::Number(number) => number.to_string(),
        Wanted::Double => "\"double\"".to_owned(),
        Wanted::Color(color) => format!("\"{color}\""),
    }
}

/// Gives the rules their `again_on`, `start_on` and `until`. `throws` is `None` where a fault leaves them unknown.
pub fn read_all(
    play: &PlaySpec,
    untils: &[Until<'_>],
    throws: Option<&Throws>,
    marks: &Marks,
    rules: &mut Rules,
    findings: &mut Findings,
) {
    rules.again_on = read(&play.again_on, "again_on", throws, marks, findings);
    rules.start_on = read(&play.start_on, "start_on", throws, marks, findings);
    for (until, squares) in untils {
        let wanted = read(until, "until", throws, marks, findings);
        for &square in squares {
            let index = usize::from(square);
            rules.traits[index].until.clone_from(&wanted);
            if wanted.is_empty() {
                rules.effects[index] = Default::default();
            }
        }
    }
}

/// Reads one of the three keys. The list is empty if the key is absent or faulty.
fn read(
    field: &Field<Words<WantedSpec>>,
    key: &str,
    throws: Option<&Throws>,
    marks: &Marks,
    findings: &mut Findings,
) -> Vec<Wanted> {
    let (Some(span), Some(throws)) = (field.span(), throws) else { return Vec::new() };
    let mut wanted = Vec::new();
    let mut impossible = Vec::new();
    for item in field.items() {
        let throw = match &item.value {
            WantedSpec::Number(number) => i16::try_from(*number).ok().map(Wanted::Number),
            WantedSpec::Color(color) => Some(Wanted::Color(marks.key(color))),
            WantedSpec::Double => Some(Wanted::Double),
        };
        match throw.filter(|throw| throws.can_be(throw)) {
            Some(throw) if wanted.contains(&throw) => {}
            Some(throw) => wanted.push(throw),
            None => impossible.push(item),
        }
    }
    if field.items().is_empty() {
        findings.add(Code::InvalidValue, span, format!("`{key}` lists no throw"), throws.choices());
    }
    for item in impossible {
        report_impossible(item, wanted.is_empty(), throws, findings);
    }
    if !wanted.is_empty() && throws.always_match(&wanted) {
        if key == "again_on" {
            let message = "every throw gives another throw, so the first turn would never end";
            findings.add(Code::InvalidValue, span, message, "leave out at least one throw");
            return Vec::new();
        }
        let message = format!("`{key}` keeps nobody waiting, since every throw matches it");
        findings.add(Code::UnusedKey, span, message, "leave out at least one throw, or remove it");
    }
    wanted
}

/// Reports a throw that never comes. That is an error if the key asks for no other, and else it is left out.
fn report_impossible(item: &Spanned<WantedSpec>, is_error: bool, throws: &Throws, findings: &mut Findings) {
    let (thrown, hint) = match &item.value {
        WantedSpec::Number(number) => (number.to_string(), ""),
        WantedSpec::Color(color) => (format!("\"{color}\""), ""),
        WantedSpec::Double => ("a double".to_owned(), "; a double needs two dice or more"),
    };
    let (code, rest) = if is_error { (Code::ImpossibleThrow, "") } else { (Code::UnusedKey, ", so it is left out") };
    findings.add(code, &item.span, throws.never(&thrown) + rest, throws.choices() + hint);
}
