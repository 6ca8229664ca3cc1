//! Prose as words, numbers and signs.

use std::ops::Range;

use crate::rulebook::references;

#[derive(Clone, Debug, PartialEq)]
pub enum TokenKind {
    /// In lower case.
    Word(String),
    /// `31` or `B7`.
    Square,
    /// Digits, and the letters that follow them: `31st`, `20mm`.
    Suffixed {
        digits: usize,
        ending: String,
    },
    /// `[[...]]`, with the index of the reference.
    Reference(usize),
    Sign(char),
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: TokenKind,
    pub range: Range<usize>,
}

impl Token {
    pub fn is_among(&self, words: &[String]) -> bool {
        match &self.kind {
            TokenKind::Word(word) => words.contains(word),
            TokenKind::Sign(sign) => words.iter().any(|word| word.chars().eq([*sign])),
            _ => false,
        }
    }

    pub fn is_sign(&self, signs: &str) -> bool {
        matches!(self.kind, TokenKind::Sign(sign) if signs.contains(sign))
    }
}

/// Spaces and the marks of emphasis are left out. An empty line, a new item of a list or a table's bar is a full stop.
pub fn split(text: &str, references: &[references::Reference<'_>]) -> Vec<Token> {
    let mut tokens = Vec::new();
    let (mut at, mut next_reference) = (0, 0);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let (length, kind) =
            if let Some(reference) = references.get(next_reference).filter(|reference| reference.range.start == at) {
                next_reference += 1;
                (reference.range.len(), Some(TokenKind::Reference(next_reference - 1)))
            } else if is_in_word(first) {
                let length = word_length(rest);
                (length, Some(word(&rest[..length])))
            } else if first.is_whitespace() {
                let after = rest.trim_start();
                let line_ends = rest[..rest.len() - after.len()].matches('\n').count();
                let is_item = after.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(". ")
                    && after.starts_with(['1', '2', '3', '4', '5', '6', '7', '8', '9']);
                let begins_block = line_ends > 1
                    || (line_ends == 1 && (after.starts_with("- ") || (is_item && after[1..].starts_with('.'))));
                (rest.len() - after.len(), begins_block.then_some(TokenKind::Sign('.')))
            } else {
                (
                    first.len_utf8(),
                    (!"*_`~\\".contains(first)).then_some(TokenKind::Sign(if first == '|' { '.' } else { first })),
                )
            };
        tokens.extend(kind.map(|kind| Token { kind, range: at..at + length }));
        at += length;
    }
    tokens
}

/// Unicode counts the signs of "nº 5" and "5ª" among the letters.
fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() && !matches!(c, 'º' | 'ª')
}

/// With `1,000` as one word.
fn word_length(text: &str) -> usize {
    let length = text.find(|c: char| !is_in_word(c)).unwrap_or(text.len());
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let has_thousands =
        length == 1 && digits(text) == 1 && text[1..].starts_with([',', '.']) && digits(&text[2..]) == 3;
    if has_thousands { 5 } else { length }
}

fn word(word: &str) -> TokenKind {
    let digits = word.bytes().take_while(|byte| byte.is_ascii_digit() || b",.".contains(byte)).count();
    let letters = word.bytes().take_while(u8::is_ascii_alphabetic).count();
    if digits == word.len()
        || ((1..=2).contains(&letters)
            && letters < word.len()
            && word[letters..].bytes().all(|byte| byte.is_ascii_digit()))
    {
        TokenKind::Square
    } else if digits > 0 {
        TokenKind::Suffixed { digits, ending: word[digits..].to_lowercase() }
    } else {
        TokenKind::Word(word.to_lowercase())
    }
}
