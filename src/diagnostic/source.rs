//! Texts that were read, and places in them.

use std::fmt;
use std::ops::{Deref, Range};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use super::KeyPath;

/// Stands between the cells of a row when a table is shown as text.
pub const CELL_SEPARATOR: char = '│';

/// Where a file lives.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Location {
    /// Compiled in, under a path such as `themes/plain.toml`.
    BuiltIn(String),
    /// A path in the game's file system.
    File(PathBuf),
    /// Not a file: a value given as a flag or an option.
    CommandLine,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BuiltIn(path) => write!(f, "<built-in>/{path}"),
            // So a report is the same on every system. Windows reads `/` too, but for paths that begin with `\\?\`.
            Self::File(path) => match path.to_string_lossy() {
                path if cfg!(windows) && !path.starts_with(r"\\?\") => path.replace('\\', "/").fmt(f),
                path => path.fmt(f),
            },
            Self::CommandLine => f.write_str("<command line>"),
        }
    }
}

/// A text that findings can point into.
#[derive(Debug)]
pub struct Source {
    pub location: Location,
    pub text: String,
    is_table: bool,
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    pub fn new(location: Location, text: String) -> Arc<Self> {
        Arc::new(Self { location, text, is_table: false, line_starts: OnceLock::new() })
    }

    /// Creates the source of a table, written one row a line with [`CELL_SEPARATOR`] between cells. Columns in it are
    /// counted in cells.
    pub fn table(location: Location, text: String) -> Arc<Self> {
        Arc::new(Self { location, text, is_table: true, line_starts: OnceLock::new() })
    }

    /// Returns the span of a byte range, widened to whole characters.
    pub fn span(self: &Arc<Self>, range: Range<usize>) -> Span {
        let start = self.text.floor_char_boundary(range.start);
        let end = self.text.ceil_char_boundary(range.end.max(start));
        Span { source: Arc::clone(self), range: start..end, key: KeyPath::top() }
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let after_newlines = self.text.match_indices('\n').map(|(at, _)| at + 1);
            std::iter::once(0).chain(after_newlines).collect()
        })
    }
}

/// A range of bytes in a source.
#[derive(Clone)]
pub struct Span {
    pub source: Arc<Source>,
    pub range: Range<usize>,
    /// The key that this text belongs to.
    pub key: KeyPath,
}

impl Span {
    /// Returns the same span, marked as belonging to `key`.
    #[must_use]
    pub fn at_key(self, key: KeyPath) -> Self {
        Self { key, ..self }
    }

    pub fn text(&self) -> &str {
        &self.source.text[self.range.clone()]
    }

    /// Returns the line on which the span begins, counted from 1.
    pub fn line(&self) -> usize {
        self.source.line_starts().partition_point(|&start| start <= self.range.start)
    }

    /// Returns the column in which the span begins, counted from 1: in characters, or in cells for a table.
    pub fn column(&self) -> usize {
        let before = &self.source.text[self.line_range().start..self.range.start];
        1 + if self.source.is_table { before.matches(CELL_SEPARATOR).count() } else { before.chars().count() }
    }

    /// Returns the byte range of the line on which the span begins, without its line ending.
    pub fn line_range(&self) -> Range<usize> {
        let (starts, line) = (self.source.line_starts(), self.line());
        let start = starts[line - 1];
        let end = starts.get(line).copied().unwrap_or(self.source.text.len());
        start..start + self.source.text[start..end].trim_end_matches(['\r', '\n']).len()
    }

    pub fn is_in_table(&self) -> bool {
        self.source.is_table
    }

    /// Finds where `part` of a string's value was typed. This span must be the whole string.
    pub fn within_string(&self, part: Range<usize>) -> Span {
        self.parts_of_string([part]).remove(0)
    }

    /// Does the same for several parts. If they are in order, it goes through the string only once.
    pub fn parts_of_string(&self, parts: impl IntoIterator<Item = Range<usize>>) -> Vec<Span> {
        let is_quoted = matches!(self.text().chars().next(), Some('"' | '\'')) && !self.is_in_table();
        let mut cursor = StringCursor::new(self.text());
        let mut at = |offset| {
            let typed = if is_quoted { cursor.typed_offset(offset) } else { offset };
            (self.range.start + typed).min(self.range.end)
        };
        parts.into_iter().map(|part| self.source.span(at(part.start)..at(part.end)).at_key(self.key.clone())).collect()
    }
}

impl PartialEq for Span {
    fn eq(&self, other: &Self) -> bool {
        self.range == other.range && self.source.location == other.source.location
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.source.location, self.line(), self.column())
    }
}

/// A place in a TOML string: both in its value, and in the string as typed with quotes and escapes.
struct StringCursor<'a> {
    typed: &'a str,
    in_typed: usize,
    in_value: usize,
}

impl<'a> StringCursor<'a> {
    fn new(typed: &'a str) -> Self {
        let mut in_typed = 1;
        // A multi-line string opens with three quotes, and a line break right after them is not part of its value.
        if typed.len() >= 6 && (typed.starts_with("\"\"\"") || typed.starts_with("'''")) {
            in_typed = 3 + ["\n", "\r\n"].iter().find(|end| typed[3..].starts_with(**end)).map_or(0, |end| end.len());
        }
        Self { typed, in_typed, in_value: 0 }
    }

    /// Moves to an offset in the value, and returns the offset as typed.
    fn typed_offset(&mut self, offset: usize) -> usize {
        if offset < self.in_value {
            *self = Self::new(self.typed);
        }
        let has_escapes = self.typed.starts_with('"');
        while let Some(next) = self.typed.get(self.in_typed..).and_then(|rest| rest.chars().next()) {
            let rest = &self.typed[self.in_typed + next.len_utf8()..];
            let (typed_length, value_length) = match (next, rest.chars().next()) {
                ('\\', Some(kind)) if has_escapes => escape_lengths(kind, rest),
                // A typed `\r\n` is a single `\n` in the value.
                ('\r', Some('\n')) => (2, 1),
                _ => (next.len_utf8(), next.len_utf8()),
            };
            if self.in_value >= offset && value_length > 0 {
                break;
            }
            self.in_typed += typed_length;
            self.in_value += value_length;
        }
        self.in_typed
    }
}

/// Returns the length in bytes of an escape sequence as typed, and of the text that it stands for.
fn escape_lengths(kind: char, after_backslash: &str) -> (usize, usize) {
    let digits = match kind {
        'x' => 2,
        'u' => 4,
        'U' => 8,
        _ if kind.is_whitespace() => return (1 + after_backslash.len() - after_backslash.trim_start().len(), 0),
        _ => return (2, 1),
    };
    let code = after_backslash.get(1..=digits).and_then(|hex| u32::from_str_radix(hex, 16).ok());
    (2 + digits, code.and_then(char::from_u32).map_or(1, char::len_utf8))
}

/// A value and the place where it was typed.
#[derive(Clone, Debug)]
pub struct Spanned<T> {
    pub value: T,
    pub span: Span,
}

impl<T> Spanned<T> {
    pub fn new(value: T, span: &Span) -> Self {
        Self { value, span: span.clone() }
    }
}

impl Spanned<String> {
    /// Wraps the value of a command-line flag, so that findings can show it as `--name value`.
    pub fn flag(name: &str, value: &str) -> Self {
        let source = Source::new(Location::CommandLine, format!("--{name} {value}"));
        Self { value: value.to_owned(), span: source.span(name.len() + 3..source.text.len()) }
    }
}

impl<T> Deref for Spanned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn whole(typed: &str) -> Span {
        Source::new(Location::CommandLine, typed.to_owned()).span(0..typed.len())
    }

    #[test]
    fn a_part_of_a_string_is_found_behind_escapes() {
        assert_eq!(whole(r#""a\n\u00e9 70 x""#).within_string(5..7).text(), "70");
        assert_eq!(whole(r"'a\n 70'").within_string(4..6).text(), "70");
    }

    #[test]
    fn a_part_of_a_long_string_has_its_own_line_and_column() {
        let part = whole("\"\"\"\r\none \\\r\n   two\r\né 70\"\"\"").within_string(11..13);
        assert_eq!((part.text(), part.line(), part.column()), ("70", 4, 3));
    }
}
