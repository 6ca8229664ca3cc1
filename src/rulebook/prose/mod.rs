//! Checks what a text says of squares against the board.

mod effects;
mod mentions;
#[cfg(test)]
mod tests;
mod tokens;

use std::ops::Range;

use mentions::Mention;
use tokens::{Token, TokenKind};

use super::references::{self, Reference};
use crate::diagnostic::{Code, Findings, joined, nearest};
use crate::game::{Described, Directory, Prose};
use crate::language::Language;
use crate::language::templates::{BASE, Templates};

/// So many small words may stand between a name and its square: "the Well *is on* square 31".
const LONGEST_LINK: usize = 4;

/// Checks each of the user's texts, in the language that it is written in.
pub fn check(texts: &[Prose], directory: &Directory, templates: &Templates, findings: &mut Findings) {
    for prose in texts {
        let built_in = (prose.language != templates.language.tag)
            .then(|| Templates::built_in(&prose.language).or_else(|| Templates::built_in(BASE)))
            .flatten();
        let checker = ProseChecker {
            language: &built_in.as_deref().unwrap_or(templates).language,
            directory,
            is_markdown: prose.is_markdown,
            is_caption: prose.is_caption,
            described: &prose.described,
        };
        for fault in checker.faults(&prose.text) {
            let is_excused = if fault.code == Code::TextMismatch {
                prose.may_disagree
            } else {
                prose.may_name_any_square && fault.is_in_prose
            };
            if !is_excused {
                let excuse = if fault.is_in_prose && fault.code == Code::UnknownSquare {
                    "; if this is no square of the game, add allow = [\"unknown-square\"] to this entry"
                } else {
                    ""
                };
                findings.add(
                    fault.code,
                    &prose.text.span.within_string(fault.range),
                    fault.message,
                    fault.help + excuse,
                );
            }
        }
    }
}

pub struct ProseChecker<'a> {
    pub language: &'a Language,
    pub directory: &'a Directory,
    pub is_markdown: bool,
    pub is_caption: bool,
    pub described: &'a Described,
}

pub struct ProseError {
    pub code: Code,
    pub range: Range<usize>,
    pub message: String,
    pub help: String,
    /// As against in a reference.
    is_in_prose: bool,
}

impl ProseChecker<'_> {
    pub fn faults(&self, text: &str) -> Vec<ProseError> {
        let references = if self.is_markdown { references::find(text) } else { Vec::new() };
        let mut faults: Vec<_> = references.iter().filter_map(|reference| self.dangling(reference)).collect();
        let may_count = !self.described.distances.is_empty() || !self.described.misses.is_empty();
        if !text.contains(|c: char| c.is_ascii_digit()) && references.is_empty() && !may_count {
            return faults;
        }
        let tokens = tokens::split(text, &references);
        let mut mentions = mentions::find(&tokens, &self.language.vocabulary);
        mentions.extend(self.bare_destinations(&tokens, &mentions));
        for range in
            mentions.iter().flat_map(|mention| &mention.squares).filter(|range| self.square(text, range).is_none())
        {
            let message = format!("this names square {}, which this board does not have", &text[range.clone()]);
            faults.push(ProseError {
                code: Code::UnknownSquare,
                range: range.clone(),
                message,
                help: self.directory.extent(),
                is_in_prose: true,
            });
        }
        let reading = Reading { checker: self, text, tokens: &tokens, references: &references, mentions: &mentions };
        faults.extend(reading.misplaced_names());
        if faults.is_empty() {
            faults.extend(reading.wrong_destination().into_iter().chain(reading.wrong_counts()));
        }
        faults
    }

    fn square(&self, text: &str, range: &Range<usize>) -> Option<String> {
        self.directory.square(&text[range.clone()].replace([',', '.'], ""))
    }

    fn dangling(&self, reference: &Reference<'_>) -> Option<ProseError> {
        if reference.squares(self.directory).is_some() {
            return None;
        }
        let (target, names) = (reference.target, &self.directory.names);
        let (message, help) = match nearest(target, names.keys()) {
            _ if matches!(&tokens::split(target, &[])[..], [Token { kind: TokenKind::Square, .. }]) => {
                (format!("this names square {target}, which this board does not have"), self.directory.extent())
            }
            near => {
                let known = || format!("the names on this board are {}", joined(names.keys().take(20), "and"));
                let otherwise = || {
                    if names.is_empty() {
                        "give a [[square]] this `name`, or write its number".to_owned()
                    } else {
                        known()
                    }
                };
                (
                    format!("no square is called `{target}`"),
                    near.map_or_else(otherwise, |near| format!("did you mean [[{near}]]?")),
                )
            }
        };
        Some(ProseError {
            code: Code::UnknownSquare,
            range: reference.range.clone(),
            message,
            help,
            is_in_prose: false,
        })
    }
}

/// One text, taken apart.
struct Reading<'a> {
    checker: &'a ProseChecker<'a>,
    text: &'a str,
    tokens: &'a [Token],
    references: &'a [Reference<'a>],
    mentions: &'a [Mention],
}

impl Reading<'_> {
    /// The name whose first or last token is `index`, and how many tokens it has.
    fn name_at(&self, index: usize, ends_there: bool) -> Option<(&String, usize)> {
        let directory = self.checker.directory;
        if let TokenKind::Reference(reference) = self.tokens.get(index)?.kind {
            return Some((directory.named(self.references[reference].target)?.0, 1));
        }
        (1..=4).rev().find_map(|length| {
            let first = if ends_there { (index + 1).checked_sub(length)? } else { index };
            let typed = &self.text[self.tokens[first].range.start..self.tokens.get(first + length - 1)?.range.end];
            Some((directory.named(typed)?.0, length))
        })
    }

    /// "the Well, square 30", "the Well (30)" and "square 30 (the Well)", when it is on 31.
    fn misplaced_names(&self) -> Vec<ProseError> {
        let (tokens, words) = (self.tokens, &self.checker.language.vocabulary);
        let is_link = |token: &&Token| token.is_among(&words.links) || token.is_sign(",(:");
        let name_before = |end: usize| {
            let last =
                (end - tokens[..end].iter().rev().take(LONGEST_LINK).take_while(is_link).count()).checked_sub(1)?;
            // In "vom Brunnen auf Feld 30", the same word leads to another square.
            let is_left = |(_, length): &(&String, usize)| {
                let mut before = tokens[..last + 1 - length].iter().rev().take(2);
                before.any(|token| token.is_among(&words.from)) && !tokens[last + 1].is_sign(",(")
            };
            self.name_at(last, true).filter(|name| !is_left(name))
        };
        let name_after = |start: usize| {
            let first = start + tokens[start..].iter().take(LONGEST_LINK).take_while(is_link).count();
            let (name, length) = self.name_at(first, false).filter(|_| first > start)?;
            let is_aside =
                tokens[start].is_sign("(") || tokens.get(first + length).is_none_or(|next| next.is_sign(",.;:!)"));
            is_aside.then_some((name, length))
        };
        let spoken = self.mentions.iter().filter_map(|mention| {
            let (name, _) = name_before(mention.tokens.start).or_else(|| name_after(mention.tokens.end))?;
            Some((name, mention.squares.clone()))
        });
        let bracketed = tokens
            .windows(3)
            .enumerate()
            .filter(|(_, three)| three[0].is_sign("(") && three[1].kind == TokenKind::Square && three[2].is_sign(")"));
        let bracketed = bracketed.filter_map(|(index, three)| {
            Some((self.name_at(index.checked_sub(1)?, true)?.0, Vec::from([three[1].range.clone()])))
        });

        let mut faults = Vec::new();
        for (name, ranges) in spoken.chain(bracketed) {
            let homes = &self.checker.directory.names[name];
            // "Square 5 to 9" after a name is its square and then another.
            let claimed = ranges.iter().take(if homes.len() == 1 { 1 } else { usize::MAX });
            for (range, square) in claimed
                .filter_map(|range| Some((range, self.checker.square(self.text, range)?)))
                .filter(|(_, square)| !homes.contains(square))
            {
                let message = format!("`{name}` is on {}, not on {square}", joined(homes.iter().take(20), "and"));
                let help = if self.checker.is_markdown {
                    format!("write [[{name}]], which always prints the right number")
                } else {
                    "change the number".to_owned()
                };
                faults.extend((!homes.is_empty()).then(|| ProseError {
                    code: Code::TextMismatch,
                    range: range.clone(),
                    message,
                    help,
                    is_in_prose: true,
                }));
            }
        }
        faults
    }
}
