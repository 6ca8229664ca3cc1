//! Finds the labels that stand for squares: "square 1963" and "go back to 1963", but not "born in 1963".

use super::branches::value_of;
use super::passage::SQUARE_NOUNS;
use super::tokens::{Kind, Token};
use crate::game::Directory;
use crate::language::{Numeral, NumeralKind, Role};

/// A label is looked for in at most so many tokens.
const LONGEST_LABEL: usize = 8;
/// A verb of moving may stand so many tokens before the square that it leads to.
const FARTHEST_VERB: usize = 6;

/// Turns each label that is used as a place into the token that a reference to its square would be.
pub fn join(text: &str, tokens: Vec<Token>, directory: &Directory) -> Vec<Token> {
    if directory.labels.is_empty() {
        return tokens;
    }
    let mut joined: Vec<Token> = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        let found = if expects_square(&joined) { label_at(text, &tokens[at..], directory) } else { None };
        let (token, length) = found.unwrap_or_else(|| (tokens[at].clone(), 1));
        joined.push(token);
        at += length;
    }
    joined
}

/// Says whether a square is likely to come after these tokens.
fn expects_square(before: &[Token]) -> bool {
    let Some((last, earlier)) = before.split_last() else { return false };
    let is_label = |token: &Token| token.kind == Kind::Reference && token.name.is_none();
    let continues_list = (last.is(Role::Joins) || last.is_sign(",")) && earlier.last().is_some_and(is_label);
    let mut clause = before.iter().rev().take(FARTHEST_VERB).take_while(|token| !token.is_any_sign());
    let moves = clause.any(|token| token.is_any(&[Role::Moves, Role::Back, Role::Forward]));
    // In "a la 1963", an article follows the word for "to".
    let lead = if last.is(Role::Article) && !last.is(Role::Toward) { earlier.last().unwrap_or(last) } else { last };
    let is_landed_on = lead.is(Role::On) && earlier.last().is_some_and(|verb| verb.is(Role::Arrives));
    // A caption does without the verb: "to 1963".
    let is_moved_to = lead.is(Role::Toward) && (moves || earlier.is_empty());
    last.is_any(&SQUARE_NOUNS) || continues_list || is_landed_on || is_moved_to
}

/// Reads the longest label that the tokens begin with. Returns its token, and how many tokens that replaces.
fn label_at(text: &str, tokens: &[Token], directory: &Directory) -> Option<(Token, usize)> {
    let first = &tokens[0];
    (1..=tokens.len().min(LONGEST_LABEL)).rev().find_map(|length| {
        let range = first.range.start..tokens[length - 1].range.end;
        let square = *directory.labels.squares(&text[range.clone()]).first()?;
        // "Go to a shop" and "move up to 3 squares" name no square.
        let is_other_word = tokens.get(length).is_some_and(|next| {
            let is_counted = next.is_any(&[Role::Counted, Role::Steps, Role::Turns, Role::Unit]);
            let is_small_word = length == 1 && !first.roles.is_empty() && next.is_unknown();
            is_counted || next.is_any(&SQUARE_NOUNS) || is_small_word
        });
        let mut token = Token::new(Kind::Reference, range);
        token.numeral = Some(Numeral { value: value_of(directory.address(square)), kind: NumeralKind::Cardinal });
        (!is_other_word).then_some((token, length))
    })
}
