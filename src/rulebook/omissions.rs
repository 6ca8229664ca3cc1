//! Finds out whether the `rule` of a square, a card or an opening leaves out what it does.
//!
//! A `rule` stands in place of the generated sentence. One that only tells a story, such as "You trip over", would
//! leave the players with no word of the effect, so the generated sentence follows it.

use super::references;
use super::subject::Subject;
use crate::game::{Directory, Race};
use crate::language::Language;
use crate::play::{Action, Hold, Motion, Square, Wanted};

/// Which parts of what some squares do their `rule` does not mention.
#[derive(Default)]
pub struct Omissions {
    pub effect: bool,
    pub stop: bool,
    pub counters: bool,
}

impl Omissions {
    pub fn of_squares(subject: Subject<'_>, squares: &[Square]) -> Self {
        let Subject { race, directory, language } = subject;
        let Some(rule) = &race.face(squares[0]).rule else { return Self::default() };
        let rule = RuleText::new(rule, directory, language);
        let words = &language.effect_words;
        let tells_jump = |&from: &Square| {
            let Some(jump) = race.effect(from).jump else { return true };
            let tells_distance = jump.by.is_some_and(|by| rule.says_count(by.unsigned_abs()));
            race.face(from).link.is_some() || rule.names_square(race, jump.to) || tells_distance
        };
        let tells_throw = |wanted: &Wanted| match wanted {
            Wanted::Number(number) => rule.says_count(number.unsigned_abs()),
            Wanted::Color(mark) => rule.names_mark(subject, mark),
            Wanted::Double => rule.says_any(&words.double),
        };
        let (effect, traits) = (race.effect(squares[0]), race.traits(squares[0]));
        let tells_hold = match effect.hold {
            Hold::Free => true,
            Hold::Miss(turns) => rule.tells_miss(turns),
            Hold::Wait => rule.says_any(&words.wait),
            Hold::Until => rule.says_any(&words.wait) && traits.until.iter().all(tells_throw),
        };
        let tells_again = (!effect.throw_again && effect.repeat.is_none()) || rule.says_any(&words.again);
        let tells_card = effect.card.is_none_or(|deck| {
            rule.says_any(&words.card) && (race.decks.len() == 1 || rule.says(&race.deck_looks[deck].name))
        });
        Self {
            effect: !(squares.iter().all(tells_jump) && tells_hold && tells_again && tells_card),
            stop: traits.is_stop && !rule.says_any(&words.stop),
            counters: !rule.tells_amounts(subject, [effect.gain, effect.pay]),
        }
    }
}

/// Says whether a card's `rule` does not mention all that the card does.
pub fn card_rule_omits_effect(subject: Subject<'_>, rule: &str, action: &Action) -> bool {
    let rule = RuleText::new(rule, subject.directory, subject.language);
    let tells_motion = match &action.motion {
        None => true,
        Some(Motion::By(steps)) => rule.says_count(steps.unsigned_abs()),
        Some(Motion::Next(marks)) => marks.iter().all(|mark| rule.names_mark(subject, mark)),
        // Only the user's words can describe a square that has no number and no name.
        Some(Motion::To(square)) => rule.names_square(subject.race, *square) || !subject.can_call(*square),
    };
    let tells_miss = action.miss == 0 || rule.tells_miss(action.miss);
    let tells_again = !action.throw_again || rule.says_any(&subject.language.effect_words.again);
    !(tells_motion && tells_miss && tells_again && rule.tells_amounts(subject, [action.gain, action.pay]))
}

/// Says whether an opening has a `rule` that does not mention both its throw and where it leads.
pub fn opening_rule_omits_effect(race: &Race, index: usize, directory: &Directory, language: &Language) -> bool {
    let Some(rule) = &race.opening_texts[index].rule else { return false };
    let (rule, opening) = (RuleText::new(rule, directory, language), &race.openings[index]);
    let tells_throw = match &opening.faces {
        Some(faces) => faces.iter().all(|&face| rule.says_count(face.into())),
        None => rule.says_count(opening.total),
    };
    !(tells_throw && rule.names_square(race, opening.to))
}

/// A rule as it is printed, ready to be searched for words.
struct RuleText<'a> {
    words: String,
    language: &'a Language,
}

impl<'a> RuleText<'a> {
    fn new(rule: &str, directory: &Directory, language: &'a Language) -> Self {
        Self { words: spaced_words(&references::expand(rule, directory)), language }
    }

    fn says(&self, phrase: &str) -> bool {
        self.words.contains(&spaced_words(phrase))
    }

    fn says_any(&self, phrases: &[String]) -> bool {
        phrases.iter().any(|phrase| self.says(phrase))
    }

    fn says_count(&self, count: u16) -> bool {
        let in_words = self.language.words.numbers.get(usize::from(count));
        self.says(&count.to_string()) || in_words.is_some_and(|word| self.says(word))
    }

    fn tells_miss(&self, turns: u8) -> bool {
        self.says_any(&self.language.effect_words.miss) && (turns == 1 || self.says_count(turns.into()))
    }

    /// One counter needs no number, as in "pay a coin".
    fn tells_amounts(&self, subject: Subject<'_>, amounts: [u16; 2]) -> bool {
        let singular = subject.race.counter_look.as_ref().and_then(|look| look.singular.as_ref());
        let is_told = |amount| self.says_count(amount) || (amount == 1 && singular.is_some_and(|one| self.says(one)));
        amounts.into_iter().filter(|&amount| amount > 0).all(is_told)
    }

    fn names_mark(&self, subject: Subject<'_>, mark: &str) -> bool {
        let words = subject.mark(mark);
        ["name", "color", "adjective"].iter().filter_map(|form| words[form].as_str()).any(|word| self.says(word))
    }

    fn names_square(&self, race: &Race, square: Square) -> bool {
        let label = race.face(square).label.as_ref();
        label.map_or_else(|| self.says(&race.number(square)), |label| self.says(label))
            || race.face(square).name.as_ref().is_some_and(|name| self.says(name))
            || (square == race.start && self.says_any(&self.language.effect_words.start))
    }
}

/// Writes a text's words in lower case with a space on either side of each, so that "1" is not found in "12".
fn spaced_words(text: &str) -> String {
    let text = text.to_lowercase();
    let words: Vec<_> = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    format!(" {} ", words.join(" "))
}
