//! Reads numbers: in digits, in one long word as in "siebenunddreißig", and in several as in "treinta y siete".

use super::tokens::{Kind, Token};
use crate::language::{Lexicon, Numeral, NumeralKind, Role};

/// No number that matters on a board takes more bytes or more parts to write.
const LONGEST_WORD: usize = 48;
const MOST_PARTS: usize = 6;

/// Gives a token such as `31`, `31st` or `3x` its value. With any other ending, as in `20mm`, it is no number.
pub fn read_digits(token: &mut Token, typed: &str, lexicon: &Lexicon) {
    let ending = typed.trim_start_matches(|c: char| c.is_ascii_digit() || ",.".contains(c));
    let value = typed[..typed.len() - ending.len()].replace([',', '.'], "").parse().unwrap_or(u32::MAX);
    let roles = lexicon.word(ending).roles;
    let kind = if ending.is_empty() {
        NumeralKind::Cardinal
    } else if roles.has(Role::OrdinalEnding) {
        NumeralKind::Ordinal
    } else if ending == "x" || roles.has(Role::Turns) {
        NumeralKind::Times
    } else {
        token.kind = Kind::Word;
        return;
    };
    token.numeral = Some(Numeral { value, kind });
}

/// Reads a word that is made of several number words.
pub fn compound(word: &str, lexicon: &Lexicon) -> Option<Numeral> {
    if word.len() > LONGEST_WORD { None } else { rest_of_compound(word, 0, MOST_PARTS, lexicon) }
}

/// Tries each way to take one part off `rest`, the longest first. `total` is the value of the parts before it.
fn rest_of_compound(rest: &str, total: u32, parts_left: usize, lexicon: &Lexicon) -> Option<Numeral> {
    let parts_left = parts_left.checked_sub(1)?;
    (1..=rest.len()).rev().filter(|&end| rest.is_char_boundary(end)).find_map(|end| {
        let meaning = lexicon.word(&rest[..end]);
        match meaning.numeral {
            Some(part) if end == rest.len() => Some(Numeral { value: combined(total, part.value), ..part }),
            Some(part) => rest_of_compound(&rest[end..], combined(total, part.value), parts_left, lexicon),
            None if total > 0 && meaning.roles.has(Role::NumberJoin) => {
                rest_of_compound(&rest[end..], total, parts_left, lexicon)
            }
            None => None,
        }
    })
}

/// Multiplies for "two hundred", and adds for "hundred and two".
fn combined(total: u32, part: u32) -> u32 {
    if matches!(part, 100 | 1000) && total > 0 {
        let small = total % (part * 10);
        (total - small).saturating_add(small * part)
    } else {
        total.saturating_add(part)
    }
}

/// Makes one token of each number that was written as several.
pub fn join(tokens: Vec<Token>) -> Vec<Token> {
    let mut joined: Vec<Token> = Vec::new();
    for token in tokens {
        if let Some(index) = first_part(&joined, &token) {
            joined.truncate(index + 1);
            let first = &mut joined[index];
            let total = first.numeral.map_or(0, |numeral| numeral.value);
            *first = Token::new(Kind::Word, first.range.start..token.range.end);
            first.numeral = token.numeral.map(|part| Numeral { value: combined(total, part.value), ..part });
        } else if let Some(count) = joined.last_mut().filter(|count| counts_times(count, &token)) {
            let value = count.value(NumeralKind::Cardinal).unwrap_or(1);
            *count = Token::new(Kind::Word, count.range.start..token.range.end);
            count.numeral = Some(Numeral { value, kind: NumeralKind::Times });
        } else {
            joined.push(token);
        }
    }
    joined
}

/// Says whether two tokens are as in "3 times".
fn counts_times(count: &Token, noun: &Token) -> bool {
    noun.is(Role::Times) && count.kind != Kind::Reference && count.value(NumeralKind::Cardinal).is_some()
}

/// Finds the number at the end of `before` that `token` continues, as "seven" continues "thirty".
fn first_part(before: &[Token], token: &Token) -> Option<usize> {
    let in_words = |token: &Token| token.numeral.filter(|_| token.kind == Kind::Word);
    let part = in_words(token)?.value;
    let has_join = before.last()?.is(Role::NumberJoin);
    let index = before.len().checked_sub(1 + usize::from(has_join))?;
    let total = in_words(&before[index])?.value;
    let continues = match part {
        100 | 1000 => !has_join && total < part,
        // French counts on from sixty and eighty with the teens.
        10..=19 => total % 100 == 0 || matches!(total % 100, 60 | 80),
        1..=9 => total >= 20 && total % 10 == 0,
        _ => total % 100 == 0 && part < total,
    };
    continues.then_some(index)
}
