//! Splits prose into words, numbers and signs, and looks up what each may mean.

use std::ops::Range;

use super::board::Board;
use super::{branches, labels, numerals};
use crate::language::{Lexicon, Numeral, NumeralKind, Role, Roles, is_in_word};
use crate::rulebook::references::Reference;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// A word or a phrase, which may be a number in words.
    Word,
    /// `31`, `1,000`, `31st` or `10a`.
    Digits,
    /// `B7`.
    Cell,
    /// `[[...]]`, or a label that stands for its square.
    Reference,
    Sign(char),
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    /// Where it is in the text.
    pub range: Range<usize>,
    pub roles: Roles,
    pub numeral: Option<Numeral>,
    /// Which of the board's names it is.
    pub name: Option<usize>,
}

impl Token {
    pub fn new(kind: Kind, range: Range<usize>) -> Self {
        Self { kind, range, roles: Roles::default(), numeral: None, name: None }
    }

    pub fn is(&self, role: Role) -> bool {
        self.roles.has(role)
    }

    pub fn is_any(&self, roles: &[Role]) -> bool {
        self.roles.has_any(roles)
    }

    pub fn is_sign(&self, signs: &str) -> bool {
        matches!(self.kind, Kind::Sign(sign) if signs.contains(sign))
    }

    pub fn is_any_sign(&self) -> bool {
        matches!(self.kind, Kind::Sign(_))
    }

    /// Says whether it is a word of which nothing is known.
    pub fn is_unknown(&self) -> bool {
        self.kind == Kind::Word && self.roles.is_empty() && self.numeral.is_none() && self.name.is_none()
    }

    /// Gives its value if it is a number of this kind.
    pub fn value(&self, kind: NumeralKind) -> Option<u32> {
        self.numeral.filter(|numeral| numeral.kind == kind).map(|numeral| numeral.value)
    }

    pub fn touches(&self, next: &Token) -> bool {
        self.range.end == next.range.start
    }
}

/// Reads a text as tokens. A phrase, a name and a number in several words each become one token.
pub fn read(text: &str, references: &[Reference<'_>], lexicon: &Lexicon, board: &Board<'_>) -> Vec<Token> {
    let pieces = split(text, references, board);
    let lower: Vec<String> = pieces.iter().map(|piece| text[piece.range.clone()].to_lowercase()).collect();
    let mut tokens = Vec::new();
    let mut at = 0;
    while let Some(piece) = pieces.get(at) {
        let words = || lower[at..].iter().map(String::as_str);
        let phrase = lexicon.phrases.longest(words());
        let name = board.name_phrases.longest(words()).filter(|&(_, length)| length > 1 || piece.kind == Kind::Word);
        let length = phrase.map_or(1, |(_, length)| length).max(name.map_or(1, |(_, length)| length));

        let mut token = piece.clone();
        if length > 1 {
            token = Token::new(Kind::Word, piece.range.start..pieces[at + length - 1].range.end);
        }
        if let Some((meaning, _)) = phrase.filter(|&(_, own)| own == length) {
            (token.roles, token.numeral) = (meaning.roles, meaning.numeral);
            // A phrase such as "vor zu" still leads somewhere if a language file of the user's lists only "zu".
            let leads_on = lexicon.word(&lower[at + length - 1]).roles.has(Role::Toward);
            if leads_on && token.is_any(&[Role::Back, Role::Forward]) {
                token.roles.insert(Role::Toward);
            }
        } else if token.kind == Kind::Word && length == 1 {
            token.numeral = numerals::compound(&lower[at], lexicon);
        }
        if let Some((&name, _)) = name.filter(|&(_, own)| own == length) {
            token.name = Some(name);
        }
        if token.kind == Kind::Digits {
            numerals::read_digits(&mut token, &lower[at], lexicon);
        }
        tokens.push(token);
        at += length;
    }
    let mut tokens = numerals::join(tokens);
    branches::read(text, &mut tokens, board.directory);
    labels::join(text, tokens, board.directory)
}

/// Leaves out spaces, quotes, the marks of emphasis, and hyphens within words.
/// An empty line, a new item of a list and a table's bar each count as a full stop.
fn split(text: &str, references: &[Reference<'_>], board: &Board<'_>) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut references = references.iter().peekable();
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        if let Some(reference) = references.next_if(|reference| reference.range.start == at) {
            tokens.push(board.token_of(reference));
            at = reference.range.end;
            continue;
        }
        let rest = &text[at..];
        let (length, kind) = if is_in_word(first) {
            let length = word_length(rest);
            (length, Some(kind_of_word(&rest[..length])))
        } else if first.is_whitespace() {
            let (space, after) = rest.split_at(rest.len() - rest.trim_start().len());
            (space.len(), begins_block(space, after).then_some(Kind::Sign('.')))
        } else if "*_`~\\'’‘\"“”„«»".contains(first) || is_hyphen(&text[..at], rest) {
            (first.len_utf8(), None)
        } else {
            (first.len_utf8(), Some(Kind::Sign(if first == '|' { '.' } else { first })))
        };
        if let Some(kind) = kind {
            tokens.push(Token::new(kind, at..at + length));
        }
        at += length;
    }
    tokens
}

fn begins_block(space: &str, after: &str) -> bool {
    let is_item = after.starts_with("- ") || matches!(after.as_bytes(), [b'1'..=b'9', b'.', b' ', ..]);
    let line_ends = space.matches('\n').count();
    line_ends > 1 || (line_ends == 1 && is_item)
}

/// Says whether `rest` begins with the hyphen of "thirty-one" or "63-square", and not the dash of "5-9" or "A1-A4".
fn is_hyphen(before: &str, rest: &str) -> bool {
    let Some(after) = rest.strip_prefix(['-', '‑']) else { return false };
    let next_word = &after[..word_length(after)];
    before.ends_with(is_in_word) && !next_word.is_empty() && kind_of_word(next_word) == Kind::Word
}

/// Measures the word that a text begins with. `1,000` is one word.
fn word_length(text: &str) -> usize {
    let length = text.find(|c: char| !is_in_word(c)).unwrap_or(text.len());
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let has_thousands =
        length == 1 && digits(text) == 1 && text[1..].starts_with([',', '.']) && digits(&text[2..]) == 3;
    if has_thousands { 5 } else { length }
}

fn kind_of_word(word: &str) -> Kind {
    let letters = word.bytes().take_while(u8::is_ascii_alphabetic).count();
    if word.starts_with(|c: char| c.is_ascii_digit()) {
        Kind::Digits
    } else if (1..=2).contains(&letters) && letters < word.len() && word[letters..].bytes().all(|b| b.is_ascii_digit())
    {
        Kind::Cell
    } else {
        Kind::Word
    }
}
