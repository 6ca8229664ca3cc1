//! Turns the errors of the TOML parser into findings that say what to type.
//!
//! A corrected line is only offered after the parser has accepted it in its place. Later errors are looked for in the
//! corrected text, so one slip gives one finding.

mod repair;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use toml::de::DeTable;

use crate::diagnostic::{Code, Diagnostic, Findings, Source};
use repair::Repair;

/// Each try parses the whole file again, so their number is limited.
const MOST_TRIES: usize = 24;
/// A longer line is not repeated in a hint.
const LONGEST_LINE: usize = 400;
/// How many lines away the other end of a text or a list is looked for.
const FARTHEST: usize = 50;

/// An error of the parser.
#[derive(Clone)]
struct ParseError {
    /// Counted from 0.
    line: usize,
    /// In bytes from the start of its line.
    offset: usize,
    length: usize,
    message: String,
}

/// The file with the corrections that have been offered so far.
struct Draft {
    lines: Vec<String>,
    /// The first error of each line that has any, in order.
    errors: Vec<ParseError>,
    tries: usize,
}

/// Reports each line of a file that is not valid TOML.
pub fn report(source: &Arc<Source>, findings: &mut Findings) {
    let lines: Vec<_> = source.text.split('\n').map(str::to_owned).collect();
    let starts = line_starts(&lines);
    let mut draft = Draft { errors: parse_errors(&lines), lines, tries: 0 };
    let mut next_line = 0;
    while let Some(error) = draft.first_error_from(next_line).cloned() {
        next_line = error.line + 1;
        let start = starts[error.line] + error.offset;
        let mut span = source.span(start..start + error.length);
        if error.message.contains("recurs") {
            let message = "lists or tables are nested too deeply here";
            findings.add(Code::Limit, &span, message, "no key needs more than a few levels");
            continue;
        }
        let help = if let Some(last_line) = draft.end_of_broken_text(error.line) {
            next_line = last_line + 1;
            "a text of several lines stands between \"\"\" and \"\"\"".to_owned()
        } else if let Some(line) = draft.start_of_unclosed_text(&error) {
            span = source.span(starts[line]..starts[line] + draft.lines[line].trim_end().len());
            next_line = draft.lines.len();
            "this text never ends; put the same three quotes after its last word".to_owned()
        } else if let Some((line, repair)) = draft.repair(&error) {
            if line != error.line {
                span = source.span(starts[line]..starts[line + 1] - 1);
                span.range.end = span.line_range().end;
                next_line = error.line;
            }
            format!("{}: {}", repair.reason, repair.line)
        } else {
            general_advice(draft.lines[error.line].trim(), &error.message)
        };
        findings.push(Diagnostic::new(Code::Syntax, &span, format!("this is not valid TOML: {}", error.message), help));
    }
}

fn line_starts(lines: &[String]) -> Vec<usize> {
    let mut starts = vec![0];
    for (index, line) in lines.iter().enumerate() {
        starts.push(starts[index] + line.len() + 1);
    }
    starts
}

fn parse_errors(lines: &[String]) -> Vec<ParseError> {
    let (text, starts) = (lines.join("\n"), line_starts(lines));
    let mut errors = Vec::new();
    for error in DeTable::parse_recoverable(&text).1 {
        let range = error.span().unwrap_or(0..0);
        let line = starts.partition_point(|&start| start <= range.start.min(text.len())) - 1;
        let message = error.message().to_owned();
        errors.push(ParseError { line, offset: range.start - starts[line], length: range.len(), message });
    }
    errors.sort_by_key(|error| error.line);
    errors.dedup_by_key(|error| error.line);
    errors
}

impl Draft {
    fn first_error_from(&self, line: usize) -> Option<&ParseError> {
        self.errors.get(self.errors.partition_point(|error| error.line < line))
    }

    /// Finds the last line of a text that begins on `line` with one quote, and runs on over further lines.
    fn end_of_broken_text(&self, line: usize) -> Option<usize> {
        let has_one_quote = |text: &str| text.matches('"').count() == 1;
        let (_, value) = self.lines[line].split_once('=')?;
        if !value.trim_start().starts_with('"') || !has_one_quote(value) {
            return None;
        }
        let is_prose = |text: &str| !text.contains('=') && !text.trim_start().starts_with(['[', '#']);
        let later = self.lines.iter().enumerate().skip(line + 1).take(FARTHEST);
        let (last, _) = later.take_while(|(_, text)| is_prose(text)).find(|(_, text)| has_one_quote(text))?;
        Some(last)
    }

    /// Finds where a text in triple quotes begins, if the error is that the file ends inside it.
    fn start_of_unclosed_text(&self, error: &ParseError) -> Option<usize> {
        if !error.message.contains("multi-line") || error.line + 1 < self.lines.len() {
            return None;
        }
        let quotes = if error.message.contains("literal") { "'''" } else { "\"\"\"" };
        self.lines.iter().rposition(|line| line.contains(quotes))
    }

    /// Finds a correction that removes the error, makes it, and gives it with its line.
    fn repair(&mut self, error: &ParseError) -> Option<(usize, Repair)> {
        if self.tries >= MOST_TRIES {
            return None;
        }
        let mut candidates = Vec::new();
        // The parser notices a missing comma or bracket only on the next line that holds something.
        let holds_something = |line: &usize| !matches!(self.lines[*line].trim().chars().next(), None | Some('#'));
        let previous = (0..error.line).rev().take(FARTHEST).find(holds_something);
        if let Some(line) = previous.filter(|&line| self.lines[line].len() <= LONGEST_LINE) {
            candidates.extend(repair::as_unfinished_line(self.lines[line].trim()).into_iter().map(|fix| (line, fix)));
        }
        if self.lines[error.line].len() <= LONGEST_LINE {
            let repairs = repair::candidates(self.lines[error.line].trim(), &error.message);
            candidates.extend(repairs.into_iter().map(|fix| (error.line, fix)));
        }
        candidates.into_iter().find(|(line, fix)| self.accepts(*line, &fix.line, error.line))
    }

    /// Replaces a line, if that leaves no error from there to `last_line`.
    fn accepts(&mut self, line: usize, replacement: &str, last_line: usize) -> bool {
        self.tries += 1;
        let typed = std::mem::replace(&mut self.lines[line], replacement.to_owned());
        let errors = parse_errors(&self.lines);
        if errors.iter().any(|error| (line..=last_line).contains(&error.line)) {
            self.lines[line] = typed;
            return false;
        }
        self.errors = errors;
        true
    }
}

/// Gives advice for a line that has no certain correction.
fn general_advice(line: &str, message: &str) -> String {
    let value = line.split_once('=').map(|(_, value)| value.trim());
    let advice = if line.starts_with("```") {
        "delete this line; it only marks where an example begins or ends"
    } else if message.contains("duplicate") && line.starts_with('[') {
        "a table such as [track] may stand once; one that repeats has double brackets each time, as in [[square]]"
    } else if message.contains("duplicate") {
        "give each key once; a further square or rule begins with its own [[square]] or [[rule]] line"
    } else if message.contains("unclosed array") {
        "a list above has no end; put a ] after its last item"
    } else if line.starts_with('[') {
        "a heading such as [track] stands on a line of its own, with its keys on the lines below"
    } else if value.is_some_and(|value| value.is_empty() || value.starts_with('#')) {
        "put a value after the =, on the same line, or delete the line"
    } else if value.is_none() {
        "write one `key = value` a line; a note for yourself begins with #"
    } else {
        "write one `key = value` a line, with text in straight quotes and lists in brackets, as in [5, 9]"
    };
    advice.to_owned()
}
