//! Reads the squares of branches, such as "10a".
//!
//! The other steps know a square by the value of its numeral. A branch's square gets a value far above any number that
//! prose could mean, so that it is never taken for a square of the main track, or for a count.

use super::passage::SQUARE_NOUNS;
use super::tokens::{Kind, Token};
use crate::game::{Address, Directory};
use crate::language::{Numeral, NumeralKind};

const FIRST_VALUE: u32 = 4_000_000_000;
/// Each fork has this many values, one for each letter and a few to spare.
const LETTERS: u32 = 32;
/// No fork has a higher number.
const LAST_FORK: i64 = 9999;
/// After `f` come letters that are units, as in "10g", "10h" and "10m".
const LAST_LIKELY_LETTER: u8 = 6;

/// Gives the value by which a square is known.
pub fn value_of(address: Address) -> u32 {
    let number = address.number as u32;
    if address.is_on_branch() { FIRST_VALUE + number * LETTERS + u32::from(address.letter) } else { number }
}

/// Gives the square that a value stands for.
pub fn address_of(value: u32) -> Address {
    let past_first = value.checked_sub(FIRST_VALUE);
    let on_branch = past_first.map(|rest| Address { number: (rest / LETTERS).into(), letter: (rest % LETTERS) as u8 });
    let is_possible = |address: &Address| address.number <= LAST_FORK && (1..=26).contains(&address.letter);
    on_branch.filter(is_possible).unwrap_or(Address::main(value.into()))
}

pub fn is_on_branch(value: u32) -> bool {
    address_of(value).is_on_branch()
}

/// Makes a number of each token that names a branch's square. Elsewhere "10m" is a length, and "10e" an ordinal.
pub fn read(text: &str, tokens: &mut [Token], directory: &Directory) {
    let Some(track) = directory.track() else { return };
    for at in 0..tokens.len() {
        let token = &tokens[at];
        let typed = &text[token.range.clone()];
        let is_one_word = typed.starts_with(|c: char| c.is_ascii_digit()) && !typed.contains(char::is_whitespace);
        let address = Address::parse(typed).filter(|address| address.is_on_branch() && address.number <= LAST_FORK);
        let Some(address) = address.filter(|_| is_one_word && token.name.is_none()) else { continue };
        let is_noun = |at: usize| tokens.get(at).is_some_and(|token| token.is_any(&SQUARE_NOUNS));
        let follows_noun = is_noun(at.wrapping_sub(1));
        let is_square = if token.numeral.is_some() {
            (follows_noun && track.has_branches()) || (track.square(address).is_some() && !is_noun(at + 1))
        } else {
            follows_noun
                || track.square(address.at(1)).is_some()
                || (track.has_branches() && address.letter <= LAST_LIKELY_LETTER)
        };
        if is_square {
            tokens[at] = Token::new(Kind::Digits, token.range.clone());
            tokens[at].numeral = Some(Numeral { value: value_of(address), kind: NumeralKind::Cardinal });
        }
    }
}
