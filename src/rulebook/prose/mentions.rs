//! Where prose speaks of a square by its number.

use std::ops::Range;

use super::tokens::{Token, TokenKind};
use crate::language::Vocabulary;

/// A word for squares and the numbers that go with it, as in "fields 5, 9 and 64".
pub struct Mention {
    /// Among the tokens.
    pub tokens: Range<usize>,
    /// In the text.
    pub squares: Vec<Range<usize>>,
}

pub fn find(tokens: &[Token], words: &Vocabulary) -> Vec<Mention> {
    let at = |index: usize| {
        let (is_one, is_several) = (tokens[index].is_among(&words.square), tokens[index].is_among(&words.squares));
        if !is_one && !is_several {
            return None;
        }
        // In "3 squares", what follows is something else.
        let is_counted = is_several && !is_one && index > 0 && tokens[index - 1].kind == TokenKind::Square;
        let is_pointed_at = index > 0 && tokens[index - 1].is_among(&words.pointing);
        let ends_clause = |mention: &Mention| {
            tokens.get(mention.tokens.end).is_none_or(|next| !matches!(next.kind, TokenKind::Word(_)))
        };
        let numbered = numbers_after(tokens, index, is_several && !is_one, words);
        let numbered = numbered.filter(|mention| !is_counted && (!is_pointed_at || ends_clause(mention)));
        ordinal_before(tokens, index, words).or(numbered.or_else(|| signed_ordinal_before(tokens, index, words)))
    };
    (0..tokens.len()).filter_map(at).collect()
}

/// "the 70th square".
fn ordinal_before(tokens: &[Token], index: usize, words: &Vocabulary) -> Option<Mention> {
    let before = &tokens[index.checked_sub(1)?];
    let TokenKind::Suffixed { digits, ending } = &before.kind else { return None };
    let number = before.range.start..before.range.start + digits;
    words.ordinals.contains(ending).then(|| Mention { tokens: index - 1..index + 1, squares: Vec::from([number]) })
}

/// "das 70. Feld", "la 70.ª casilla".
fn signed_ordinal_before(tokens: &[Token], index: usize, words: &Vocabulary) -> Option<Mention> {
    let signs = tokens[..index].iter().rev().take(2).take_while(|token| token.is_sign(".ºª°")).count();
    let number = index.checked_sub(signs + 1).filter(|&number| tokens[number].kind == TokenKind::Square)?;
    let is_ordinal = signs > 0
        && tokens[index - 1].is_among(&words.ordinals)
        && tokens[number].range.end == tokens[number + 1].range.start;
    // With no article before it, a number and a full stop only end a sentence.
    let has_article = number > 0 && (tokens[number - 1].is_among(&words.links) || !tokens[index - 1].is_sign("."));
    (is_ordinal && has_article)
        .then(|| Mention { tokens: number..index + 1, squares: Vec::from([tokens[number].range.clone()]) })
}

fn numbers_after(tokens: &[Token], keyword: usize, is_several: bool, words: &Vocabulary) -> Option<Mention> {
    let is = |index: usize, test: &dyn Fn(&Token) -> bool| tokens.get(index).is_some_and(test);
    let past_word = |index: usize| {
        index
            + 1
            + usize::from(is(index + 1, &|token| token.is_sign(".") && token.range.start == tokens[index].range.end))
    };
    let is_number_word = |index: usize| is(index, &|token| token.is_among(&words.number) || token.is_sign("#№°º"));
    let past_number_word = |mut index: usize| {
        // As in "Feld-Nr." and "with the number".
        let small_words = (index..index + 2)
            .take_while(|&at| is(at, &|token| token.is_among(&words.links) || token.is_sign("-")))
            .count();
        index += if is_number_word(index + small_words) { small_words } else { 0 };
        while is_number_word(index) {
            index = past_word(index);
        }
        index
    };
    let is_number =
        |index: usize| is(index, &|token| matches!(token.kind, TokenKind::Square | TokenKind::Reference(_)));
    let is_quantity = |index: usize| is(index + 1, &|token| token.is_among(&words.counted) || token.is_sign("%€$£"));

    // "Squares from 60 to 70" are squares, and "squares from 1580" are not.
    let is_range = is(keyword + 1, &|token| token.is_among(&words.from));
    let lead = if is_range {
        1 + usize::from(is(keyword + 2, &|token| token.is_among(&words.links)))
    } else {
        usize::from(is_several && is(keyword + 1, &|token| token.is_sign(":(")))
    };
    let first = past_number_word(keyword + 1 + lead);
    let is_measure =
        is(first + 1, &|token| matches!(&token.kind, TokenKind::Word(unit) if unit == "mm" || unit == "cm"));
    if !is_number(first) || is_measure {
        return None;
    }
    let (mut found, mut sure) = (vec![first], 1);
    loop {
        let after = found[found.len() - 1] + 1;
        let has_comma = is(after, &|token| token.is_sign(",;"));
        let joint = after + usize::from(has_comma);
        // A dash with a space before it and a comma's other uses part clauses; only an unspaced dash is surely a range.
        let is_dash = !has_comma
            && is(joint, &|token| {
                token.is_sign("-–—/") && (is_several || token.range.start == tokens[after - 1].range.end)
            });
        let is_joined = is_dash || is(joint, &|token| token.is_among(&words.joins) || token.is_sign("&"));
        let mut next = joint + usize::from(is_joined);
        if is_joined && !is_dash {
            // A joint may be several words, or one that is cut short.
            let goes_on = |token: &&Token| token.is_among(&words.links) || token.is_among(&words.joins);
            next = past_word(joint);
            next += tokens[next..].iter().take(3).take_while(goes_on).count();
        }
        next = past_number_word(next);
        if !(has_comma || is_joined) || !is_number(next) || is_quantity(next) {
            break;
        }
        found.push(next);
        // "On square 5, 100 geese take wing" is no list; "square 5, 9 or 64" is.
        if is_joined || is_several || !is(next + 1, &|token| !token.is_sign(".:;!?)")) {
            sure = found.len();
        }
    }
    found.truncate(sure);
    if is_range && (sure < 2 || !is_several) {
        return None;
    }
    let squares = found
        .iter()
        .filter(|&&index| tokens[index].kind == TokenKind::Square)
        .map(|&index| tokens[index].range.clone())
        .collect();
    Some(Mention { tokens: keyword..found[sure - 1] + 1, squares })
}
