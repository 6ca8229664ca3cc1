//! A language's words and phrases, ready to be looked up.

use foldhash::HashMap;

use super::Role;

/// One entry of a list may stand for this many forms.
pub const MOST_FORMS: usize = 500;
/// A longer phrase is never matched, which keeps reading linear.
const LONGEST_PHRASE: usize = 8;

/// A set of roles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Roles(u64);

impl Roles {
    pub fn has(self, role: Role) -> bool {
        self.0 & (1 << role as u8) != 0
    }

    pub fn has_any(self, roles: &[Role]) -> bool {
        roles.iter().any(|&role| self.has(role))
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn insert(&mut self, role: Role) {
        self.0 |= 1 << role as u8;
    }

    #[must_use]
    pub fn without(self, role: Role) -> Self {
        Self(self.0 & !(1 << role as u8))
    }

    pub fn extend(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Numeral {
    pub value: u32,
    pub kind: NumeralKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NumeralKind {
    /// "two".
    Cardinal,
    /// "second".
    Ordinal,
    /// "twice".
    Times,
}

/// What a word or a phrase means.
#[derive(Clone, Copy, Debug, Default)]
pub struct Meaning {
    pub roles: Roles,
    pub numeral: Option<Numeral>,
}

/// Values under phrases of one or more words. Letter case, hyphens and apostrophes make no difference.
#[derive(Debug)]
pub struct Phrases<T>(HashMap<String, Option<T>>);

impl<T> Default for Phrases<T> {
    fn default() -> Self {
        Self(HashMap::default())
    }
}

impl<T> Phrases<T> {
    /// Gives the place for a phrase's value. Each beginning of the phrase gets an empty one, so a search knows to go on.
    pub fn slot(&mut self, phrase: &str) -> &mut Option<T> {
        if phrase.bytes().all(|byte| byte.is_ascii_lowercase()) {
            return self.0.entry(phrase.to_owned()).or_default();
        }
        let mut key = String::with_capacity(phrase.len());
        for (index, word) in words_of(&phrase.to_lowercase()).into_iter().enumerate() {
            if index > 0 {
                if index < LONGEST_PHRASE {
                    self.0.entry(key.clone()).or_default();
                }
                key.push(' ');
            }
            key.push_str(word);
        }
        self.0.entry(key).or_default()
    }

    /// Finds the longest phrase that these lower-case words begin with, and how many words it has.
    pub fn longest<'w>(&self, words: impl Iterator<Item = &'w str>) -> Option<(&T, usize)> {
        let (mut key, mut found) = (String::new(), None);
        for (index, word) in words.take(LONGEST_PHRASE).enumerate() {
            if index > 0 {
                key.push(' ');
            }
            key.push_str(word);
            match self.0.get(&key) {
                Some(Some(value)) => found = Some((value, index + 1)),
                Some(None) => {}
                None => break,
            }
        }
        found
    }
}

/// Says whether a character is part of a word. Unicode counts the signs of "nº 5" and "5ª" among the letters.
pub fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() && !matches!(c, 'º' | 'ª')
}

/// Splits a phrase into words and signs, without its hyphens and apostrophes.
fn words_of(phrase: &str) -> Vec<&str> {
    let mut words = Vec::new();
    let mut rest = phrase;
    while let Some(first) = rest.chars().next() {
        let length =
            if is_in_word(first) { rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()) } else { first.len_utf8() };
        if !first.is_whitespace() && !"-'’".contains(first) {
            words.push(&rest[..length]);
        }
        rest = &rest[length..];
    }
    words
}

#[derive(Debug, Default)]
pub struct Lexicon {
    pub phrases: Phrases<Meaning>,
    known_roles: Roles,
}

impl Lexicon {
    pub(super) fn add_role(&mut self, entry: &str, role: Role) {
        self.known_roles.insert(role);
        for form in forms(entry) {
            self.phrases.slot(&form).get_or_insert_default().roles.insert(role);
        }
    }

    pub(super) fn add_numeral(&mut self, entry: &str, numeral: Numeral) {
        for form in forms(entry) {
            self.phrases.slot(&form).get_or_insert_default().numeral = Some(numeral);
        }
    }

    /// Says whether the language has any word in this role.
    pub fn knows(&self, role: Role) -> bool {
        self.known_roles.has(role)
    }

    /// Looks up one lower-case word.
    pub fn word(&self, word: &str) -> Meaning {
        self.phrases.0.get(word).copied().flatten().unwrap_or_default()
    }
}

/// Splits "move(s|d) on" into "move", "s|d" and " on".
fn first_group(entry: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = entry.split_once('(')?;
    let (choices, after) = rest.split_once(')')?;
    Some((before, choices, after))
}

/// Counts the forms that an entry stands for, without making them.
pub(super) fn count_forms(mut entry: &str) -> usize {
    let mut count: usize = 1;
    while let Some((_, choices, after)) = first_group(entry) {
        count = count.saturating_mul(choices.split('|').count());
        entry = after;
    }
    count
}

/// Writes out an entry's brackets: "move(|s)" stands for "move" and "moves".
pub(super) fn forms(mut entry: &str) -> Vec<String> {
    if !entry.contains('(') {
        return vec![entry.to_owned()];
    }
    let mut forms = vec![String::new()];
    if count_forms(entry) <= MOST_FORMS {
        while let Some((before, choices, after)) = first_group(entry) {
            let extended = |form: &String| choices.split('|').map(|choice| [form, before, choice].concat()).collect();
            forms = forms.iter().flat_map::<Vec<_>, _>(extended).collect();
            entry = after;
        }
    }
    forms.into_iter().map(|form| form + entry).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn brackets_stand_for_each_of_their_choices() {
        assert_eq!(forms("go(|es) (on|back)!"), ["go on!", "go back!", "goes on!", "goes back!"]);
        assert_eq!(forms("("), ["("]);
    }

    #[test]
    fn the_longest_phrase_wins() {
        let mut phrases = Phrases::default();
        *phrases.slot("Old") = Some(1);
        *phrases.slot("old King's inn") = Some(2);
        assert_eq!(phrases.longest(["old", "king", "s", "inn", "door"].into_iter()), Some((&2, 4)));
        assert_eq!(phrases.longest(["old", "king"].into_iter()), Some((&1, 1)));
        assert_eq!(phrases.longest(["king"].into_iter()), None);
    }
}
