//! Finds the places where a line may break, or may not, beyond Unicode's general rules.

use std::collections::BTreeMap;

use unicode_segmentation::UnicodeSegmentation;

use super::dictionaries::{self, is_unspaced};

/// After this many characters with no place to break, a line may break anywhere.
const LONGEST_UNBROKEN: usize = 16;
/// A word of fewer bytes is not hyphenated.
const SHORTEST_HYPHENATED: usize = 7;
/// The fewest letters of a word that may stand on either side of a hyphen.
const SHORTEST_PART: usize = 3;
const STRESS_MARKS: [char; 2] = ['ˈ', 'ˌ'];
const VOWELS: &str = "aeiouyàáâãäåæąăèéêëęěìíîïıòóôõöøőùúûüůűýаеёиоуыэюяіїєαεηιουωάέήίόύώ";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Break {
    Hyphenated,
    Bare,
    Forbidden,
}

/// Each break stands at the offset of the character that would begin the next line.
pub type Breaks = BTreeMap<usize, Break>;

/// Finds the ends of words in the scripts without spaces, by dictionary. parley could do so too, but only by linking a
/// large Chinese and Japanese dictionary that breaking lines does not need.
pub fn between_unspaced_words(text: &str) -> Breaks {
    if !text.contains(is_unspaced) {
        return Breaks::new();
    }
    dictionaries::line_breaks(text)
        .into_iter()
        .filter(|&at| text[..at].ends_with(is_unspaced) && text[at..].starts_with(is_unspaced))
        .map(|at| (at, Break::Bare))
        .collect()
}

/// Keeps a word such as /təˈmɑːtəʊ/ whole. Unicode would break after its first slash and before each stress mark, and
/// never before it.
pub fn around_phonetics(text: &str) -> Breaks {
    let mut breaks = Breaks::new();
    for (at, _) in text.match_indices(STRESS_MARKS) {
        if text[..at].ends_with(|c: char| !c.is_whitespace()) {
            breaks.insert(at, Break::Forbidden);
        }
    }
    for (at, slash) in text.match_indices('/') {
        let begins_word = at == 0 || text[..at].ends_with(char::is_whitespace);
        if begins_word && text[at + slash.len()..].starts_with(char::is_alphabetic) {
            breaks.insert(at + slash.len(), Break::Forbidden);
            // A break that is put before a space takes effect after it, so the space still ends its line.
            if text[..at].ends_with(' ') {
                breaks.insert(at - 1, Break::Bare);
            }
        }
    }
    breaks
}

/// Finds where long words may be broken: between syllables, and anywhere in a long stretch that has none.
pub fn within_words(text: &str, language: Option<hypher::Lang>) -> Breaks {
    let mut breaks = Breaks::new();
    let mut start = 0;
    for token in text.split_inclusive([' ', '\t', '\n', '\r']) {
        let syllables = syllable_starts(token, language);
        // A hyphen in an address or a number would be read as part of it.
        let is_word = !token
            .trim_matches(|c: char| !c.is_alphanumeric())
            .contains(|c: char| c.is_numeric() || matches!(c, '.' | '/' | '\\' | '@' | '_' | ':'));
        let mut unbroken = 0;
        for (at, grapheme) in token.grapheme_indices(true) {
            unbroken += 1;
            if syllables.binary_search(&at).is_ok() {
                breaks.insert(start + at, Break::Hyphenated);
                unbroken = 0;
            } else if unbroken > SHORTEST_PART && grapheme.starts_with(STRESS_MARKS) {
                breaks.insert(start + at, Break::Bare);
            } else if unbroken > LONGEST_UNBROKEN {
                if is_word && token[..at].ends_with(is_letter) && grapheme.starts_with(is_letter) {
                    breaks.insert(start + at, Break::Hyphenated);
                } else if grapheme.starts_with(|c: char| c.is_ascii_graphic()) {
                    breaks.insert(start + at, Break::Bare);
                }
            }
        }
        start += token.len();
    }
    breaks
}

/// Says whether a character is a letter of an alphabet that is hyphenated. Those are the ones with capitals.
fn is_letter(character: char) -> bool {
    character.is_lowercase() || character.is_uppercase()
}

/// Lists the offsets at which the words of a text may be hyphenated, rising.
fn syllable_starts(text: &str, language: Option<hypher::Lang>) -> Vec<usize> {
    let mut starts = Vec::new();
    for (mut start, whole) in text.unicode_word_indices() {
        for piece in whole.split_inclusive(['\'', '’']) {
            let word = piece.trim_end_matches(['\'', '’']);
            if word.len() >= SHORTEST_HYPHENATED && word.chars().all(is_letter) {
                let mut found = language.map(|language| by_patterns(word, language)).unwrap_or_default();
                if found.is_empty() && word.chars().count() > LONGEST_UNBROKEN {
                    found = by_vowels(word);
                }
                starts.extend(found.iter().map(|at| start + at));
            }
            start += piece.len();
        }
    }
    starts
}

/// Finds the syllables of a word by the rules of its language.
fn by_patterns(word: &str, language: hypher::Lang) -> Vec<usize> {
    let mut starts = Vec::new();
    let mut end = 0;
    for syllable in hypher::hyphenate_bounded(word, language, SHORTEST_PART, SHORTEST_PART) {
        if end > 0 {
            starts.push(end);
        }
        end += syllable.len();
    }
    starts
}

/// Guesses the syllables of a word in a language without rules: one begins at a lone consonant between two vowels.
fn by_vowels(word: &str) -> Vec<usize> {
    let letters: Vec<_> = word.char_indices().collect();
    let is_vowel = |index: usize| letters[index].1.to_lowercase().any(|letter| VOWELS.contains(letter));
    (SHORTEST_PART..=letters.len().saturating_sub(SHORTEST_PART))
        .filter(|&index| is_vowel(index - 1) && !is_vowel(index) && is_vowel(index + 1))
        .map(|index| letters[index].0)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn marked(text: &str, breaks: &Breaks) -> String {
        let mut marked = text.to_owned();
        for (at, kind) in breaks.iter().rev() {
            marked.insert(*at, if *kind == Break::Hyphenated { '-' } else { '|' });
        }
        marked
    }

    #[test]
    fn a_word_of_any_length_or_language_breaks_at_a_syllable_with_a_hyphen() {
        for (language, text, wanted) in [
            (
                Some(hypher::Lang::German),
                "Kindergeburtstagseinladungskartenschublade",
                "Kin-der-ge-burts-tags-ein-la-dungs-kar-ten-schub-lade",
            ),
            (Some(hypher::Lang::French), "l'institution", "l'ins-ti-tu-tion"),
            (None, "достопримечательность", "достопри-ме-ча-тельность"),
            (None, "short words remain", "short words remain"),
            (None, "Brrrrrrrrrrrrrrrrr", "Brrrrrrrrrrrrrrr-r-r"),
        ] {
            assert_eq!(marked(text, &within_words(text, language)), wanted);
        }
    }

    #[test]
    fn an_address_or_a_number_breaks_without_a_hyphen() {
        for (text, wanted) in
            [("www.games.org/rules", "www.games.org/ru|l|e|s"), ("123456789012345678", "1234567890123456|7|8")]
        {
            assert_eq!(marked(text, &within_words(text, Some(hypher::Lang::English))), wanted);
        }
    }

    #[test]
    fn thai_breaks_between_words() {
        let text = "ฉันชอบกินข้าว and rice";
        assert_eq!(marked(text, &between_unspaced_words(text)), "ฉัน|ชอบ|กิน|ข้าว and rice");
    }
}
