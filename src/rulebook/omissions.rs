//! Finds out whether the `rule` of a square or an opening leaves out what it does.
//!
//! A `rule` stands in place of the generated sentence. One that only tells a story, such as "You trip over", would
//! leave the players with no word of the effect, so the generated sentence follows it.

use super::references;
use crate::game::{Directory, Race};
use crate::language::Language;
use crate::play::{Hold, Square};

/// Says whether these squares have a `rule` that does not mention every part of their effect.
pub fn square_rule_omits_effect(race: &Race, squares: &[Square], directory: &Directory, language: &Language) -> bool {
    let Some(rule) = &race.face(squares[0]).rule else { return false };
    let rule = RuleText::new(rule, directory, language);
    let words = &language.effect_words;
    let tells_jump = |&from: &Square| {
        let Some(jump) = race.effect(from).jump else { return true };
        let tells_distance = jump.by.is_some_and(|by| rule.says_count(by.unsigned_abs()));
        race.face(from).link.is_some() || rule.names_square(race, jump.to) || tells_distance
    };
    let effect = race.effect(squares[0]);
    let tells_hold = match effect.hold {
        Hold::Free | Hold::Until => true,
        Hold::Miss(1) => rule.says_any(&words.miss),
        Hold::Miss(turns) => rule.says_any(&words.miss) && rule.says_count(turns.into()),
        Hold::Wait => rule.says_any(&words.wait),
    };
    let tells_again = (!effect.throw_again && effect.repeat.is_none()) || rule.says_any(&words.again);
    !(squares.iter().all(tells_jump) && tells_hold && tells_again)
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
