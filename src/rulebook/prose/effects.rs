//! Whether the wording beside an effect says what the effect does.

use std::collections::BTreeSet;

use super::mentions::Mention;
use super::tokens::{Token, TokenKind};
use super::{LONGEST_LINK, ProseChecker, ProseError, Reading};
use crate::diagnostic::{Code, counted, joined};
use crate::game::Described;

/// How far from a number its verb is looked for, in words.
const LONGEST_CLAUSE: usize = 12;

impl ProseChecker<'_> {
    /// The token that follows each word such as "to".
    fn targets(&self, tokens: &[Token]) -> Vec<usize> {
        let words = &self.language.vocabulary;
        let is_filler = |token: &&Token| {
            [&words.square, &words.number, &words.links].iter().any(|list| token.is_among(list)) || token.is_sign("#")
        };
        let leads = tokens.iter().enumerate().filter(|(_, token)| token.is_among(&words.toward));
        leads
            .map(|(index, _)| index + 1 + tokens[index + 1..].iter().take(LONGEST_LINK).take_while(is_filler).count())
            .filter(|&at| at < tokens.len())
            .collect()
    }

    /// Whether one of `verbs` is in the clause of a token. A caption does without verbs.
    fn is_told(&self, tokens: &[Token], index: usize, verbs: &[String]) -> bool {
        let goes_on = |token: &&Token| {
            !token.is_sign(".,;:!?")
                && !matches!(&token.kind, TokenKind::Word(word) if *word == self.language.words.and)
        };
        let before = tokens[..index].iter().rev().take(LONGEST_CLAUSE).take_while(goes_on);
        let after = tokens[index..].iter().take(LONGEST_CLAUSE).take_while(goes_on);
        self.is_caption || before.chain(after).any(|token| token.is_among(verbs))
    }

    /// "Go back to 37" names a square, where the effect is a jump. "Count to 10" does not.
    pub(super) fn bare_destinations(&self, tokens: &[Token], known: &[Mention]) -> Vec<Mention> {
        if self.described.destinations.is_empty() {
            return Vec::new();
        }
        let words = &self.language.vocabulary;
        let mut is_known = vec![false; tokens.len()];
        known.iter().for_each(|mention| is_known[mention.tokens.clone()].fill(true));
        let is_bare = |&at: &usize| {
            let is_quantity = tokens.get(at + 1).is_some_and(|next| next.is_among(&words.counted));
            tokens[at].kind == TokenKind::Square
                && !is_known[at]
                && !is_quantity
                && self.is_told(tokens, at, &words.moves)
        };
        let mention = |at: usize| Mention { tokens: at..at + 1, squares: Vec::from([tokens[at].range.clone()]) };
        self.targets(tokens).into_iter().filter(is_bare).map(mention).collect()
    }
}

impl Reading<'_> {
    /// "Go back to square 37", when `go` is 30.
    pub(super) fn wrong_destination(&self) -> Option<ProseError> {
        let Described { origins, destinations, .. } = self.checker.described;
        let is_among =
            |squares: &[String], numbers: &[u16]| numbers.iter().any(|number| squares.contains(&number.to_string()));
        let mentioned: BTreeSet<_> =
            self.mentions.iter().flat_map(|mention| &mention.squares).map(|range| range.start).collect();
        let mut named = Vec::new();
        for token in self.checker.targets(self.tokens).into_iter().map(|at| &self.tokens[at]) {
            let squares = match token.kind {
                TokenKind::Square if mentioned.contains(&token.range.start) => {
                    self.checker.square(self.text, &token.range).map(|square| vec![square])
                }
                TokenKind::Reference(reference) => self.references[reference].squares(self.checker.directory),
                _ => None,
            };
            if squares.as_ref().is_some_and(|squares| is_among(squares, destinations)) {
                return None;
            }
            // "When you come to square 42" says where the effect is.
            named.extend(squares.filter(|squares| !is_among(squares, origins)).map(|squares| (token, squares)));
        }
        let (token, squares) = named.first().filter(|_| !destinations.is_empty())?;
        let message = format!(
            "this sends the player to {}, but the piece goes to {}",
            joined(squares, "or"),
            joined(destinations.iter().take(20), "or")
        );
        Some(mismatch(token, message, "the square that the effect leads to"))
    }

    /// "Miss two turns", when `miss` is 3; "go back 3 squares", when the jump is longer.
    pub(super) fn wrong_counts(&self) -> impl Iterator<Item = ProseError> {
        let (words, described) = (&self.checker.language.vocabulary, self.checker.described);
        let turns = self.wrong_count(&words.waits, &[&words.turns], &described.misses).map(|(token, said, right)| {
            mismatch(token, format!("this says {}, but the player misses {right}", counted(said, "turn")), "`miss`")
        });
        let nouns = [&words.square[..], &words.squares];
        let squares = self.wrong_count(&words.moves, &nouns, &described.distances).map(|(token, said, right)| {
            let message = format!("this says {}, but the piece moves {right}", counted(said, "square"));
            mismatch(token, message, "`go` or `move`")
        });
        turns.into_iter().chain(squares)
    }

    /// The first count of `nouns`, if none is `right`: its token, its number, and the right numbers in words.
    fn wrong_count(&self, verbs: &[String], nouns: &[&[String]], right: &[u16]) -> Option<(&Token, usize, String)> {
        let counts: Vec<_> = (self.tokens.windows(2).enumerate())
            .filter(|(_, pair)| nouns.iter().any(|nouns| pair[1].is_among(nouns)))
            .filter(|(index, _)| self.checker.is_told(self.tokens, *index, verbs))
            .filter_map(|(index, pair)| Some((&pair[0], self.count_at(index)?)))
            .collect();
        let right: BTreeSet<usize> = right.iter().copied().map(usize::from).collect();
        let is_wrong = !right.is_empty() && !counts.iter().any(|(_, count)| right.contains(count));
        let &(token, said) = counts.first().filter(|_| is_wrong)?;
        Some((token, said, joined(right.iter().take(20), "or")))
    }

    /// In digits or in words. "To a square" and "on one square" count nothing.
    fn count_at(&self, index: usize) -> Option<usize> {
        let (language, token) = (self.checker.language, &self.tokens[index]);
        let words = &language.vocabulary;
        let count = match &token.kind {
            TokenKind::Square => self.text[token.range.clone()].parse().ok()?,
            _ if token.is_among(&words.one) => 1,
            TokenKind::Word(word) => language.words.numbers.iter().position(|number| number == word)?,
            _ => return None,
        };
        let is_place = |before: &Token| before.is_among(&words.toward) || before.is_among(&words.links);
        let is_article =
            count == 1 && token.kind != TokenKind::Square && index > 0 && is_place(&self.tokens[index - 1]);
        // "Twenty-one" is not "one".
        let is_part = index > 0 && self.tokens[index - 1].is_sign("-");
        (count > 0 && !is_article && !is_part).then_some(count)
    }
}

fn mismatch(token: &Token, message: String, other_remedy: &str) -> ProseError {
    ProseError {
        code: Code::TextMismatch,
        range: token.range.clone(),
        message,
        help: format!("change the wording, or {other_remedy}"),
        is_in_prose: true,
    }
}
