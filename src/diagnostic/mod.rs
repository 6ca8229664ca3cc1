//! Findings as data: a code, a message, a remedy and a place.

mod code;
mod harmless;
mod key_path;
mod source;
mod suggest;

use std::fmt;

pub use code::{Code, Severity};
pub use harmless::harmless;
pub use key_path::KeyPath;
pub use source::{CELL_SEPARATOR, Location, Source, Span, Spanned};
pub use suggest::{counted, joined, nearest, suggest};

/// Past this many findings, a file is most likely not a game at all.
pub const MOST_FINDINGS: usize = 2000;

/// One error or warning about a game.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    pub(crate) kind: Code,
    pub(crate) span: Span,
    message: String,
    help: String,
    /// A second place that is involved, and a label for it.
    pub(crate) related: Option<Box<(Span, String)>>,
    /// The squares that it is about, by their names, where its place in the spec does not tell.
    pub(crate) squares: Box<[String]>,
}

impl Diagnostic {
    pub(crate) fn new(kind: Code, span: &Span, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            kind,
            span: span.clone(),
            message: message.into(),
            help: help.into(),
            related: None,
            squares: Box::default(),
        }
    }

    pub(crate) fn about(self, squares: impl IntoIterator<Item = impl ToString>) -> Self {
        Self { squares: squares.into_iter().map(|square| square.to_string()).collect(), ..self }
    }

    pub(crate) fn with_related(mut self, span: &Span, label: impl Into<String>) -> Self {
        self.related = Some(Box::new((span.clone(), label.into())));
        self
    }

    /// Returns whether this is an error, which stops a build, or a warning.
    pub fn severity(&self) -> Severity {
        self.kind.severity()
    }

    /// Returns the stable name of its kind, such as `unknown-square`.
    pub fn code(&self) -> &str {
        self.kind.name()
    }

    /// Says what is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Says how to fix it.
    pub fn help(&self) -> &str {
        &self.help
    }

    /// Returns the name of the file that it is in, as that name was given.
    pub fn file(&self) -> String {
        self.span.source.location.to_string()
    }

    /// Returns its line, or its row in a table, counted from 1.
    pub fn line(&self) -> usize {
        self.span.line()
    }

    /// Returns its column, counted from 1.
    pub fn column(&self) -> usize {
        self.span.column()
    }

    /// Returns the key that it is about, if any, such as `square[2].go`. Entries and items count from 0. In a table
    /// this is the key that the column gives, and [`Self::line`] is the row.
    pub fn key(&self) -> Option<String> {
        (!self.span.key.is_top()).then(|| self.span.key.to_string())
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {}[{}]: {}", self.span, self.severity(), self.code(), self.message)
    }
}

/// A finding without a place. The caller that knows the place turns it into a [`Diagnostic`].
#[derive(Debug, PartialEq)]
pub struct Rejection {
    pub code: Code,
    pub message: String,
    pub help: String,
}

impl Rejection {
    pub fn new(code: Code, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { code, message: message.into(), help: help.into() }
    }
}

/// The list that every stage adds its findings to.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    list: Vec<Diagnostic>,
    errors: usize,
}

impl Findings {
    pub fn add(&mut self, code: Code, span: &Span, message: impl Into<String>, help: impl Into<String>) {
        self.push(Diagnostic::new(code, span, message, help));
    }

    /// Adds a finding, unless the same one has been added for the same place or the list is full.
    pub fn push(&mut self, finding: Diagnostic) {
        self.errors += usize::from(finding.severity() == Severity::Error);
        if self.list.len() == MOST_FINDINGS {
            let message = format!("there are more than {MOST_FINDINGS} findings");
            self.list.push(Diagnostic::new(Code::Limit, &finding.span, message, "mend these and check again"));
            self.errors += 1;
        }
        let is_known = |known: &Diagnostic| {
            known.kind == finding.kind && known.span == finding.span && known.message == finding.message
        };
        if self.list.len() < MOST_FINDINGS && !self.list.iter().any(is_known) {
            self.list.push(finding);
        }
    }

    /// Runs `check`, and notes that whatever it finds is about this square.
    pub fn about<T>(&mut self, square: String, check: impl FnOnce(&mut Self) -> T) -> T {
        let known = self.list.len();
        let result = check(self);
        self.list[known..].iter_mut().for_each(|finding| finding.squares = [square.clone()].into());
        result
    }

    /// Says whether there are so many findings that further ones are dropped.
    pub fn is_full(&self) -> bool {
        self.list.len() > MOST_FINDINGS
    }

    /// Returns the value of a result, or adds its finding and returns `None`.
    pub fn take<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|finding| self.push(finding)).ok()
    }

    /// Counts the errors so far, including repeats. Compare it before and after a stage to see if that stage failed.
    pub fn error_count(&self) -> usize {
        self.errors
    }

    /// Returns the findings in reading order, without the warnings that are `allowed`.
    pub fn finish(mut self, allowed: &[Code]) -> Vec<Diagnostic> {
        self.list.retain(|finding| finding.severity() == Severity::Error || !allowed.contains(&finding.kind));
        self.list.sort_by_cached_key(|finding| {
            (finding.span.source.location.clone(), finding.span.range.start, finding.kind)
        });
        self.list
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn too_many_warnings_count_as_an_error() {
        let span = Spanned::flag("theme", "plain").span;
        let mut findings = Findings::default();
        for number in 0..MOST_FINDINGS {
            findings.add(Code::UnusedKey, &span, number.to_string(), "remove it");
        }
        assert_eq!(findings.error_count(), 0);
        for message in ["one more", "and another"] {
            findings.add(Code::UnusedKey, &span, message, "remove it");
        }
        assert_eq!(findings.error_count(), 1);
        assert_eq!(findings.finish(&[]).iter().filter(|finding| finding.severity() == Severity::Error).count(), 1);
    }
}
