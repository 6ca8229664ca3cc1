//! Reads the user's texts, and holds what they say against the board.
//!
//! A text becomes `tokens`, whose roles come from the language's `[prose]` table, and then a `passage` of clauses.
//! `mentions` finds the numbers that are squares, and `places` checks what is said to be on them. `claims` and
//! `counts` work out what each clause says happens to the player, and `effects` compares that with the squares.
//! Each step looks only a few words to either side, so the time grows in step with the text.

mod amounts;
mod board;
mod branches;
mod claims;
mod counts;
mod effects;
mod labels;
mod mentions;
mod numerals;
mod passage;
mod places;
#[cfg(test)]
mod rates;
#[cfg(test)]
mod tests;
mod ties;
mod tokens;
mod topics;

use std::ops::Range;
use std::sync::Arc;

pub use board::Board;
use branches::{address_of, is_on_branch};
use mentions::Mention;
use passage::Passage;
pub use ties::ties;
use tokens::{Kind, Token};
pub use topics::Topics;

use super::references::{self, Reference};
use crate::diagnostic::{Code, Diagnostic, Findings, MOST_FINDINGS, joined, nearest};
use crate::game::{self, Address, Addresses, Described, Game, Prose};
use crate::language::Language;
use crate::language::templates::{BASE, Templates};
use crate::maze::parse_grid_id;

/// Further warnings are only counted, since too many findings would stop the build.
pub const MOST_WARNINGS: usize = 200;

/// Checks each of the user's texts, in the language that it is written in.
pub fn check(texts: &[Prose], game: &Game, templates: &Templates, findings: &mut Findings) {
    let board = match &game.board {
        game::Board::Race(race) => Board::of_race(&game.directory, race, game.has_valid_mechanics),
        game::Board::Maze(_) => Board::new(&game.directory, &[], game.has_valid_mechanics),
    };
    let mut warnings = Vec::new();
    for prose in texts {
        if findings.is_full() {
            return;
        }
        let built_in = language_of(prose, templates);
        let checker = ProseChecker {
            language: &built_in.as_deref().unwrap_or(templates).language,
            board: &board,
            is_markdown: prose.is_markdown,
            is_caption: prose.is_caption,
            described: &prose.described,
        };
        let mut faults = checker.faults(&prose.text);
        faults.retain(|fault| !fault.is_excused_in(prose));
        let spans = prose.text.span.parts_of_string(faults.iter().map(|fault| fault.range.clone()));
        for (fault, span) in faults.into_iter().zip(spans) {
            let code = fault.code();
            let excuse = match fault.kind {
                FaultKind::MissingSquare | FaultKind::LikelyMissingSquare => {
                    "; if this is no square of the game, add allow = [\"unknown-square\"] to this entry"
                }
                FaultKind::BadReference | FaultKind::CoveredNumber | FaultKind::Mismatch => "",
            };
            let finding = Diagnostic::new(code, &span, fault.message, fault.help + excuse);
            if code == Code::TextMismatch { warnings.push(finding) } else { findings.push(finding) }
        }
    }
    if warnings.len() > MOST_WARNINGS + 1 {
        let message =
            format!("from here on, the prose disagrees with the board {} more times", warnings.len() - MOST_WARNINGS);
        let span = warnings[MOST_WARNINGS].span.clone();
        warnings.truncate(MOST_WARNINGS);
        warnings.push(Diagnostic::new(Code::TextMismatch, &span, message, "fix the others, and check again"));
    }
    warnings.into_iter().for_each(|warning| findings.push(warning));
}

/// Finds the built-in language of a text that is not in the language of the sheets.
fn language_of(prose: &Prose, templates: &Templates) -> Option<Arc<Templates>> {
    (prose.language != templates.language.tag)
        .then(|| Templates::built_in(&prose.language).or_else(|| Templates::built_in(BASE)))
        .flatten()
}

pub struct ProseChecker<'a> {
    pub language: &'a Language,
    pub board: &'a Board<'a>,
    pub is_markdown: bool,
    pub is_caption: bool,
    pub described: &'a Described,
}

#[derive(Debug)]
pub struct Fault {
    kind: FaultKind,
    /// Where it is in the text.
    pub range: Range<usize>,
    pub message: String,
    pub help: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum FaultKind {
    /// `[[70]]` or `[[Wel]]`.
    BadReference,
    /// "Square 70".
    MissingSquare,
    /// "Go to 70", where the number may be something else.
    LikelyMissingSquare,
    /// "Square 12", where that square shows a label.
    CoveredNumber,
    Mismatch,
}

impl Fault {
    fn mismatch(range: Range<usize>, message: String, help: impl Into<String>) -> Self {
        Self { kind: FaultKind::Mismatch, range, message, help: help.into() }
    }

    pub fn code(&self) -> Code {
        match self.kind {
            FaultKind::BadReference | FaultKind::MissingSquare => Code::UnknownSquare,
            FaultKind::LikelyMissingSquare | FaultKind::CoveredNumber | FaultKind::Mismatch => Code::TextMismatch,
        }
    }

    /// Says whether it holds for a number that a template computes, as well as for one that was typed.
    pub fn is_about_any_number(&self) -> bool {
        self.code() == Code::UnknownSquare || self.kind == FaultKind::CoveredNumber
    }

    fn is_excused_in(&self, prose: &Prose) -> bool {
        match self.kind {
            FaultKind::BadReference => false,
            FaultKind::MissingSquare => prose.may_name_any_square,
            FaultKind::LikelyMissingSquare | FaultKind::CoveredNumber => {
                prose.may_name_any_square || prose.may_disagree
            }
            FaultKind::Mismatch => prose.may_disagree,
        }
    }
}

impl ProseChecker<'_> {
    /// Lists what is wrong with a text, in reading order.
    pub fn faults(&self, text: &str) -> Vec<Fault> {
        let references = if self.is_markdown { references::find(text) } else { Vec::new() };
        let bad_references = references.iter().filter_map(|reference| self.bad_reference(reference));
        let mut faults: Vec<_> = bad_references.take(MOST_FINDINGS + 1).collect();

        let (lexicon, own) = (self.language.lexicon(), self.board.facts_of(self.described));
        let tokens = tokens::read(text, &references, lexicon, self.board);
        let passage = Passage::new(text, tokens, lexicon, self.board, &own, self.is_caption);
        let mentions = passage.mentions();
        faults.extend(self.missing_squares(&passage, &mentions));
        faults.extend(passage.misplaced_landmarks(&mentions));
        faults.extend(passage.wrong_lengths());
        // One wrong number would otherwise be reported in several ways.
        if faults.is_empty() {
            faults.extend(passage.wrong_goals(&mentions));
            faults.extend(passage.wrong_amount());
            faults.extend(passage.wrong_effects(&passage.sentences(&mentions)));
        }
        let numbers = mentions.iter().flat_map(|mention| &mention.numbers);
        faults.extend(numbers.filter_map(|number| self.unclear_square(passage.at(number.token))));
        faults.sort_by_key(|fault| fault.range.start);
        faults.dedup_by_key(|fault| fault.range.start);
        faults
    }

    fn missing_squares(&self, passage: &Passage<'_>, mentions: &[Mention]) -> Vec<Fault> {
        let directory = self.board.directory;
        let mut faults = Vec::new();
        for number in mentions.iter().flat_map(|mention| &mention.numbers) {
            let token = passage.at(number.token);
            let mut range = token.range.clone();
            let is_lettered = token.numeral.is_some_and(|numeral| is_on_branch(numeral.value));
            if token.kind == Kind::Digits && !is_lettered {
                // Point at the digits of "70th".
                range.end = range.start + passage.text[range.clone()].trim_end_matches(char::is_alphabetic).len();
            }
            let typed = &passage.text[range.clone()];
            let square = match token.numeral {
                Some(numeral) if token.kind == Kind::Word || numeral.value < u32::MAX => {
                    address_of(numeral.value).to_string()
                }
                _ => typed.to_owned(),
            };
            if token.kind != Kind::Reference && directory.square(&square).is_none() {
                // Where no track has letters, "square 10a" may be something else.
                let has_branches = directory.track().is_some_and(Addresses::has_branches);
                let (kind, verb) = if number.is_certain && (has_branches || !is_lettered) {
                    (FaultKind::MissingSquare, "names")
                } else {
                    (FaultKind::LikelyMissingSquare, "seems to name")
                };
                let message = format!("this {verb} square {square}, which this board does not have");
                faults.push(Fault { kind, range, message, help: directory.extent() });
            }
        }
        faults
    }

    /// Reports a square that exists, but that players could not find by these words.
    fn unclear_square(&self, token: &Token) -> Option<Fault> {
        let (directory, range) = (self.board.directory, token.range.clone());
        let index = self.board.square(token.numeral?.value)?;
        let square = directory.id(index);
        if let Some(label) = directory.labels.of(index).filter(|_| token.kind != Kind::Reference) {
            let message = format!("this names square {square}, but the board shows `{label}` in place of that number");
            let help = format!(
                "write {label}; in a rule, [[{square}]] prints that, and in a template the filter `square` does"
            );
            return Some(Fault { kind: FaultKind::CoveredNumber, range, message, help });
        }
        let doubt = directory.doubt_about(index)?;
        Some(Fault::mismatch(range, format!("this names square {square}, but {}", doubt.reason), doubt.remedy))
    }

    fn bad_reference(&self, reference: &Reference<'_>) -> Option<Fault> {
        let (directory, target) = (self.board.directory, reference.target);
        if reference.exists(directory) {
            return None;
        }
        let is_digits = !target.is_empty() && target.bytes().all(|byte| byte.is_ascii_digit());
        let is_number = is_digits || Address::parse(target).is_some_and(Address::is_on_branch);
        let (message, help) = if is_number || parse_grid_id(target).is_some() {
            (format!("this names square {target}, which this board does not have"), directory.extent())
        } else {
            let help = match nearest(target, directory.names.keys()) {
                Some(near) => format!("did you mean [[{near}]]?"),
                None if directory.names.is_empty() => "give a [[square]] this `name`, or write its number".to_owned(),
                None => format!("the names on this board are {}", joined(directory.names.keys().take(20), "and")),
            };
            (format!("no square is called `{target}`"), help)
        };
        Some(Fault { kind: FaultKind::BadReference, range: reference.range.clone(), message, help })
    }
}
