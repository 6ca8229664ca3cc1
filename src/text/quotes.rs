//! Turns a keyboard's straight quotation marks into those of the language. A mark that is not clearly an apostrophe
//! or one of a pair stays as it was typed: inches, feet, primes, and anything in what looks like code.

use std::collections::BTreeMap;

const APOSTROPHE: &str = "’";
/// These words begin with an apostrophe in English, Dutch or German.
const SHORTENED: [&str; 12] = ["s", "t", "n", "k", "m", "ne", "nen", "em", "til", "tis", "twas", "cause"];

/// The opening and the closing mark that a language has for `"`, and those for `'`.
#[derive(Clone, Copy)]
pub struct QuoteMarks {
    double: [&'static str; 2],
    single: [&'static str; 2],
}

impl QuoteMarks {
    /// Finds the marks for a language tag. An unknown language gets the English ones.
    pub fn of(tag: &str) -> Self {
        let tag = tag.to_ascii_lowercase();
        let mut subtags = tag.split('-');
        let (double, single) = match (subtags.next().unwrap_or_default(), subtags.next_back()) {
            ("de", Some("ch" | "li")) => (["«", "»"], ["‹", "›"]),
            ("de" | "cs" | "sk" | "sl" | "bg" | "lt" | "et" | "is", _) => (["„", "“"], ["‚", "‘"]),
            ("pl" | "hu" | "ro" | "hr", _) => (["„", "”"], ["‚", "’"]),
            ("fr", _) => (["«\u{a0}", "\u{a0}»"], ["‘", "’"]),
            ("pt", Some("br")) => (["“", "”"], ["‘", "’"]),
            ("es" | "it" | "pt" | "ca" | "el" | "ru" | "uk" | "no" | "nb" | "nn", _) => (["«", "»"], ["‘", "’"]),
            ("sv" | "fi", _) => (["”", "”"], ["’", "’"]),
            ("da", _) => (["»", "«"], ["›", "‹"]),
            ("he" | "ar" | "fa" | "ur" | "yi", _) => (["\"", "\""], ["'", "'"]),
            _ => (["“", "”"], ["‘", "’"]),
        };
        Self { double, single }
    }
}

/// Gives what to print for the straight marks that should change, by their offsets.
pub fn curled(text: &str, marks: QuoteMarks) -> BTreeMap<usize, &'static str> {
    let mut curled = BTreeMap::new();
    let straight = marks_outside_code(text);
    for &at in &straight {
        if is_apostrophe(&text[..at], &text[at..]) {
            curled.insert(at, APOSTROPHE);
        }
    }
    for (typed, [opening, closing]) in [('"', marks.double), ('\'', marks.single)] {
        for Quotation { start, end } in quotations(text, &straight, typed) {
            if let Some(end) = end {
                curled.extend([(start, opening), (end, closing)]);
            }
        }
    }
    curled
}

/// Lists the offsets of the straight marks, but for those in `f("x")`, `['a']`, `{"a": 1}`, `<a b="c">`, between
/// backticks, or in phonetic writing between slashes.
fn marks_outside_code(text: &str) -> Vec<usize> {
    let mut marks = Vec::new();
    let (mut depth, mut is_in_backticks, mut is_in_slashes) = (0_usize, false, false);
    for (at, character) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + character.len_utf8()..]);
        match character {
            '[' | '{' => depth += 1,
            '(' if depth > 0 || before.ends_with(char::is_alphanumeric) => depth += 1,
            '<' if after.starts_with(char::is_alphabetic) => depth += 1,
            ']' | '}' | ')' | '>' => depth = depth.saturating_sub(1),
            '`' => is_in_backticks = !is_in_backticks,
            '/' => is_in_slashes = before.is_empty() || before.ends_with(' '),
            ' ' => is_in_slashes = false,
            '\'' | '"' if depth == 0 && !is_in_backticks && !is_in_slashes => marks.push(at),
            // An apostrophe inside a word is one even between brackets.
            '\'' if !is_in_slashes
                && before.ends_with(char::is_alphabetic)
                && after.starts_with(char::is_alphabetic) =>
            {
                marks.push(at);
            }
            _ => {}
        }
    }
    marks
}

/// Says whether `rest` begins with an apostrophe, as in "don't", "the dogs' bowl", "'tis" and "the '90s".
fn is_apostrophe(before: &str, rest: &str) -> bool {
    let Some(after) = rest.strip_prefix('\'') else { return false };
    if before.ends_with(char::is_numeric) {
        return after.starts_with(char::is_alphabetic);
    }
    if before.ends_with(char::is_alphabetic) {
        let is_in_code =
            before.trim_end_matches(char::is_alphanumeric).strip_suffix('\'').is_some_and(ends_in_operator);
        return !is_in_code && !after.starts_with(['(', '\'']);
    }
    let word = after.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default().to_lowercase();
    let is_decade = word.len() == 3 && word.ends_with("0s");
    (is_decade || SHORTENED.contains(&word.as_str())) && !ends_in_operator(before)
}

fn ends_in_operator(text: &str) -> bool {
    text.trim_end_matches(' ').ends_with(['=', '\\'])
}

/// The offsets of an opening mark and of its closing mark, if it has one.
struct Quotation {
    start: usize,
    end: Option<usize>,
}

/// Pairs the marks of one kind.
fn quotations(text: &str, straight: &[usize], typed: char) -> Vec<Quotation> {
    let mut quotations: Vec<Quotation> = Vec::new();
    let mut is_open = false;
    for &at in straight {
        let (before, Some(after)) = (&text[..at], text[at..].strip_prefix(typed)) else { continue };
        let follows_space = before.is_empty() || before.ends_with(char::is_whitespace);
        let follows_opening = before.ends_with(['(', '—', '–', '-', '/', '¿', '¡', '“', '„', '«', '"', '\'', '’'])
            // French and Italian shorten the word before a quotation, as in l'"ami".
            && !before.ends_with(typed);
        let may_close = is_open && !follows_space && !after.starts_with(char::is_alphanumeric);
        if may_close && let Some(quotation) = quotations.last_mut() {
            quotation.end = Some(at);
            // This may be inches, or the apostrophe of a plural. A later mark then closes the quotation instead.
            is_open = before.ends_with(char::is_numeric) || (typed == '\'' && before.ends_with('s'));
        } else if (follows_space || follows_opening) && after.starts_with(|c: char| !c.is_whitespace()) {
            is_open = !ends_in_operator(before);
            quotations.push(Quotation { start: at, end: None });
        }
    }
    quotations
}

#[cfg(test)]
mod tests {
    use super::*;

    fn printed(text: &str, language: &str) -> String {
        let mut printed = text.to_owned();
        for (at, mark) in curled(text, QuoteMarks::of(language)).into_iter().rev() {
            printed.replace_range(at..=at, mark);
        }
        printed
    }

    #[test]
    fn each_language_has_its_own_marks() {
        for (language, wanted) in [
            ("en", "“a ‘b’ c”"),
            ("nl", "“a ‘b’ c”"),
            ("de", "„a ‚b‘ c“"),
            ("de-CH", "«a ‹b› c»"),
            ("fr", "«\u{a0}a ‘b’ c\u{a0}»"),
            ("es", "«a ‘b’ c»"),
            ("it", "«a ‘b’ c»"),
        ] {
            assert_eq!(printed("\"a 'b' c\"", language), wanted);
        }
    }

    #[test]
    fn quotations_and_apostrophes_are_told_apart() {
        for wanted in [
            "Spell ‘necessary’",
            "“Don’t!” she said (“twice”).",
            "“‘Go’, he said, ‘now’”",
            "‘the dogs’ bowls’ and ‘cats’ or ‘mice’",
            "’Tis the ’90s, and 7’s turn",
            "’s Morgens zegt hij ‘hallo’",
            "Say “square 5” and “6”.",
            "the letters ‘s’ and ‘t’",
            "Add “-ing” or “?”",
            "[don’t look] word(s) like “this”",
        ] {
            assert_eq!(printed(&wanted.replace(['‘', '’'], "'").replace(['“', '”'], "\""), "en"), wanted);
        }
        assert_eq!(printed("\"a 5\" nail\", 3' long", "en"), "“a 5\" nail”, 3' long");
        assert_eq!(printed("Wie geht's 'Klaus' Hund'?", "de"), "Wie geht’s ‚Klaus’ Hund‘?");
    }

    #[test]
    fn what_is_not_a_quotation_stays_as_typed() {
        for text in [
            "5\" by 3', or 5'10\" and 6' 2\"",
            "51° 30' 26\" N",
            "print(\"a\", 'b')",
            "name = 'Ada' or x == \"y\"",
            "['a', 'b'] {\"a\": \"b\"} <a href=\"x\"> `say \"hi\"`",
            "f'(x) and f''(x)",
            "/tə'mɑːtəʊ/ ['wɜːd]",
            "a lone \" or \"one that never closes",
        ] {
            assert_eq!(printed(text, "de"), text);
        }
    }
}
