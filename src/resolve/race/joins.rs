//! Which keys of an effect go together, on a square, a card or an answer.

use crate::diagnostic::{Code, Diagnostic, Span};
use crate::reader::Field;

/// A key that an entry gives, and where.
pub type Given<'a> = (&'static str, &'a Span);

/// Gives the place of a key that is `true`.
pub fn if_true(flag: &Field<bool>) -> Option<&Span> {
    flag.get().filter(|flag| flag.value).map(|flag| &flag.span)
}

/// Lists those of the keys that are given, in the order in which they were typed.
pub fn given<'a>(keys: &[(&'static str, Option<&'a Span>)]) -> Vec<Given<'a>> {
    let mut given: Vec<_> = keys.iter().filter_map(|&(key, span)| Some((key, span?))).collect();
    given.sort_by_key(|(_, span)| span.range.start);
    given
}

/// Checks that the keys can be used together: a move may be followed by a missed turn, or by another throw.
pub fn check(given: &[Given<'_>]) -> Result<(), Diagnostic> {
    let joins =
        |one: &str, other: &str| matches!(one, "go" | "move" | "next") && matches!(other, "miss" | "throw_again");
    let moves = if given.iter().any(|(key, _)| *key == "next") { "`go`, `move` or `next`" } else { "`go` or `move`" };
    for (index, later) in given.iter().enumerate() {
        if let Some(earlier) = given[..index].iter().find(|(key, _)| !joins(key, later.0) && !joins(later.0, key)) {
            let help = format!("keep one of them; only {moves} can be joined, with one of `miss` and `throw_again`");
            return Err(conflict(later, earlier, help));
        }
    }
    Ok(())
}

pub fn conflict((key, span): &Given<'_>, (other, other_span): &Given<'_>, help: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::ConflictingEffects, span, format!("`{key}` cannot be joined with `{other}`"), help)
        .with_related(other_span, format!("`{other}` is given here"))
}
