//! `[[31]]`, `[[10a]]`, `[[1963]]`, `[[Bridge]]` and `[[Bridge|the old bridge]]`.

use std::ops::Range;

use super::markdown::escaped;
use crate::game::Directory;

pub struct Reference<'a> {
    /// Where it is in the text, with its brackets.
    pub range: Range<usize>,
    pub target: &'a str,
    pub wording: Option<&'a str>,
}

/// Finds the references in a text. Brackets behind a backslash are plain text.
pub fn find(text: &str) -> Vec<Reference<'_>> {
    let mut found = Vec::new();
    let mut at = 0;
    while let Some(next) = text[at..].find(['\\', '[']).map(|offset| at + offset) {
        let rest = &text[next..];
        at = next + if rest.starts_with("\\[") || rest.starts_with("\\\\") { 2 } else { 1 };
        let Some(after) = rest.strip_prefix("[[") else { continue };
        let inner = &after[..after.find(['[', ']']).unwrap_or(after.len())];
        if after[inner.len()..].starts_with("]]") {
            at = next + inner.len() + 4;
            let (target, wording) =
                inner.split_once('|').map_or((inner, None), |(target, wording)| (target, Some(wording.trim())));
            found.push(Reference { range: next..at, target: target.trim(), wording });
        }
    }
    found
}

impl Reference<'_> {
    /// Gives the target with single spaces, since a long string may wrap in the middle of a name.
    pub fn name(&self) -> String {
        self.target.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    pub fn exists(&self, directory: &Directory) -> bool {
        directory.referred_to(self.target).is_some() || directory.named(&self.name()).is_some()
    }

    /// Writes it as it is printed: a name is followed by its square's number or label, if it has just one square.
    fn printed(&self, directory: &Directory) -> String {
        let shown = |number: &str| match directory.index(number) {
            Some(square) => escaped(&directory.shown(square)),
            None => number.to_owned(),
        };
        let number = directory.referred_to(self.target);
        let words = match (self.wording, &number) {
            (Some(wording), _) => wording.to_owned(),
            (None, Some(number)) => return shown(number),
            (None, None) => escaped(&self.name()),
        };
        let only_square = number.or_else(|| {
            directory.named(&self.name()).and_then(|(_, squares)| (squares.len() == 1).then(|| squares[0].clone()))
        });
        let adds_nothing = |square| directory.is_blank(square) || directory.labels.of(square) == Some(&words);
        match only_square {
            Some(number) if !directory.index(&number).is_some_and(adds_nothing) => {
                format!("{words}\u{a0}({})", shown(&number))
            }
            _ => words,
        }
    }
}

/// Writes out each reference in a Markdown text.
pub fn expand(text: &str, directory: &Directory) -> String {
    let mut expanded = String::new();
    let mut at = 0;
    for reference in find(text) {
        expanded.push_str(&text[at..reference.range.start]);
        expanded.push_str(&reference.printed(directory));
        at = reference.range.end;
    }
    expanded + &text[at..]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Addresses, Numbering};

    #[test]
    fn a_name_prints_with_its_number_where_it_has_just_one() {
        let names = [("Old Bridge", vec!["6"]), ("Goose", vec!["5", "9"])]
            .map(|(name, squares)| (name.to_owned(), squares.into_iter().map(String::from).collect()));
        let directory = Directory {
            numbering: Numbering::Track(Addresses::line(0, 63)),
            names: names.into_iter().collect(),
            labels: Default::default(),
            lattice: None,
        };
        let expanded = expand("[[31]], [[old\nbridge]], [[Old Bridge|it]], [[Goose]], \\[[7]], [[[8]]]", &directory);
        assert_eq!(expanded.replace('\u{a0}', " "), "31, old bridge (6), it (6), Goose, \\[[7]], [8]");
    }
}
