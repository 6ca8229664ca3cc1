//! How much a text looks like one that was read in the wrong encoding.

use std::collections::BTreeSet;

/// The letters beyond ASCII of the languages that use the Latin alphabet and these encodings. The six most
/// common ones come first.
const ALPHABETS: [&str; 16] = [
    "áéíóúñü",              // Spanish
    "àâæçéèêëîïôœùûüÿ",     // French
    "äöüßé",                // German
    "àèéìíîòóùú",           // Italian
    "áéèëíïóöúü",           // Dutch
    "áàâãçéêíóôõú",         // Portuguese
    "àçéèíïóòúü",           // Catalan
    "åäöæøé",               // Danish, Norwegian, Swedish and Finnish
    "áæðéíóöúýþ",           // Icelandic
    "ąćęłńóśźż",            // Polish
    "áäčďéěíľňóôřšťúůýž",   // Czech and Slovak, without the rare ĺ and ŕ
    "áéíóöőúüű",            // Hungarian
    "čćđšž",                // Croatian and Slovene
    "ăâîşţșț",              // Romanian
    "âçğıîöşûü",            // Turkish
    "āąčēėęģīįķļņšūųžõäöü", // Latvian, Lithuanian and Estonian
];

/// Characters that may stand between two letters.
const JOINERS: &str = "’‘´–—…·×÷°«»“”\u{a0}\u{ad}";
/// Characters that no text has next to a letter, but that other encodings use for letters.
const NEVER_BY_A_LETTER: &str = "§¶‡†‰˜¤¦¨¯¸¬¹˛ˇ˘˙˝∏∑∂∫√≈∆◊";

/// The lower it is, the more plausible the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Implausibility {
    /// How many characters stand where no language puts them.
    pub misplaced: usize,
    /// How many different letters are missing from the alphabet that fits best.
    foreign_letters: usize,
}

impl Implausibility {
    pub fn of(text: &str) -> Self {
        let padded: Vec<char> = format!("  {text}  ").chars().collect();
        let misplaced = padded.array_windows().filter(|around| is_misplaced(around)).count();
        let is_accented = |c: &char| is_latin_letter(*c) && !c.is_ascii();
        let letters: BTreeSet<_> = text.to_lowercase().chars().filter(is_accented).collect();
        let missing_from = |alphabet: &&str| letters.iter().filter(|&&letter| !alphabet.contains(letter)).count();
        Self { misplaced, foreign_letters: ALPHABETS.iter().map(missing_from).min().unwrap_or(0) }
    }

    pub fn is_none(self) -> bool {
        self.misplaced == 0 && self.foreign_letters == 0
    }
}

/// Says whether all of a text's accented letters belong to Spanish, French, German, Italian, Dutch or Portuguese.
pub fn has_only_common_letters(text: &str) -> bool {
    let is_common = |c: char| ALPHABETS[..6].iter().any(|alphabet| alphabet.contains(c));
    text.to_lowercase().chars().all(|c| c.is_ascii() || !is_latin_letter(c) || is_common(c))
}

fn is_latin_letter(c: char) -> bool {
    c.is_ascii_alphabetic() || (matches!(c, 'À'..='ɏ') && c.is_alphabetic())
}

/// Judges the middle one of five characters.
fn is_misplaced(&[second_before, before, c, after, second_after]: &[char; 5]) -> bool {
    let is_inside_word = before.is_alphabetic() && after.is_alphabetic();
    let is_by_letter = before.is_alphabetic() || after.is_alphabetic();
    match c {
        _ if c.is_ascii() => false,
        '\u{80}'..='\u{9f}' | 'ˆ' | '\u{2500}'..='\u{259f}' | char::REPLACEMENT_CHARACTER => true,
        _ if NEVER_BY_A_LETTER.contains(c) => is_by_letter,
        'ƒ' => is_by_letter,
        // These are the Macintosh's ñ and ó, as in niño and canción. In `a–z` and `wait—a` they are dashes.
        '–' => is_inside_word && matches!(after, 'a' | 'o') && !second_after.is_alphabetic(),
        '—' => is_inside_word && matches!(after, 'n' | 's' | 'l') && !second_after.is_alphabetic(),
        // Spanish has ñ only before a vowel, and Portuguese õ only before e. Otherwise they are ń and ő, misread.
        'ñ' => before.is_alphabetic() && !"aeiouáéíóú".contains(after),
        'õ' if after != 'e' => is_by_letter,
        // Algebra has `x²y`.
        '²' | '³' => {
            let is_algebra =
                before.is_ascii_alphabetic() && !second_before.is_alphabetic() && !second_after.is_alphabetic();
            after.is_alphabetic() && !is_algebra
        }
        '±' => is_inside_word && (second_before.is_alphabetic() || second_after.is_alphabetic()),
        '¿' | '¡' | '‚' | '„' => before.is_alphabetic(),
        'µ' | 'ª' | 'º' => is_inside_word,
        _ if !c.is_alphabetic() => is_inside_word && !JOINERS.contains(c) && c < '\u{300}',
        _ if c.is_uppercase()
            && (before.is_lowercase() || (before.is_uppercase() && after.is_lowercase() && after != 'ß')) =>
        {
            true
        }
        _ if c.is_lowercase() && c != 'ß' && after.is_ascii_uppercase() => true,
        // Another alphabet, read as the Latin one, gives words that are all accents.
        _ if is_latin_letter(c) => {
            [second_before, before, after].iter().all(|&other| is_latin_letter(other) && !other.is_ascii())
        }
        _ => is_latin_letter(before) || is_latin_letter(after),
    }
}

/// Says whether Windows-1252 gives a word that is possible, but more likely the Macintosh's `señor`, `sólo` or `école`.
pub fn has_doubtful_word(text: &str) -> bool {
    text.split(|c: char| c.is_ascii() && !c.is_ascii_alphabetic()).any(|word| {
        let is_short = |part: &str| matches!(part.len(), 1..=2);
        let has_dash_in_word = word.split_once(['–', '—']).is_some_and(|(before, after)| {
            let is_word = !before.is_empty() && after.starts_with(char::is_lowercase) && word.chars().count() > 3;
            is_word && (is_short(before) || is_short(after))
        });
        has_dash_in_word || word.strip_prefix('Ž').is_some_and(|rest| rest.starts_with(|c| "bcdfgpqt".contains(c)))
    })
}
