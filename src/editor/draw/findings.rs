//! Findings as the page shows them: each with the field and the squares that caused it.

use serde_json::{Value as Json, json};

use super::Entries;
use super::plain_spec::{self, Step};
use crate::diagnostic::{Code, Diagnostic, Location};
use crate::edit::split_mark;
use crate::files;

/// `text` is that of the spec at `location`, and `spec` is its plain form.
pub fn all(findings: &[Diagnostic], text: &str, location: &Location, spec: &Json, entries: &Entries) -> Vec<Json> {
    if findings.is_empty() {
        return Vec::new();
    }
    let offsets = Offsets::of(text);
    let describe = |finding: &Diagnostic| {
        let (span, typed_key) = (&finding.span, finding.key().unwrap_or_default());
        let is_in_spec = span.source.location == *location && !span.is_in_table();
        let path = plain_spec::path_in(if is_in_spec { spec } else { &Json::Null }, &typed_key);
        let (key, in_entries, rest) = match &path[..] {
            _ if span.is_in_table() => (key_of_table(finding, location, spec), entries.of_row(span), &path[..]),
            _ if !is_in_spec => (key_of_file(finding).map(str::to_owned), Vec::new(), &[][..]),
            [] => (None, Vec::new(), &[][..]),
            [Step::Key("square"), Step::Index(entry), rest @ ..] => {
                (Some(plain_spec::written(&path)), vec![*entry], rest)
            }
            _ => (Some(plain_spec::written(&path)), Vec::new(), &[][..]),
        };
        let (squares, square_key) = squares_of(finding, &in_entries, rest, entries);
        json!({
            "severity": finding.severity().to_string(),
            "code": finding.code(),
            "message": finding.message(),
            "help": finding.help(),
            "file": finding.file(),
            "line": finding.line(),
            "range": is_in_spec.then(|| [span.range.start, span.range.end].map(|offset| offsets.in_utf16(offset))),
            "key": key,
            "squares": squares,
            "square_key": square_key,
        })
    };
    findings.iter().map(describe).collect()
}

/// Gives a finding's squares and their key. It lies in these entries, at `path` from the top of each.
fn squares_of<'a>(
    finding: &Diagnostic,
    in_entries: &[usize],
    path: &[Step<'a>],
    entries: &Entries,
) -> (Vec<String>, Option<&'a str>) {
    let (key, item) = match path {
        [Step::Key(key), Step::Index(item), ..] => (Some(*key), Some(*item)),
        [Step::Key(key), ..] => (Some(*key), None),
        _ => (None, None),
    };
    let mut squares = finding.squares.to_vec();
    if squares.is_empty() {
        squares.extend(in_entries.iter().flat_map(|&entry| entries.squares_at(entry, key, item, &finding.span)));
    }
    let mut seen = std::collections::BTreeSet::new();
    squares.retain(|square| seen.insert(square.clone()));

    // A fault of play points at the square in `at`, or at a whole row, and its cause is the effect.
    let is_about_effect = matches!(
        finding.kind,
        Code::ConflictingEffects
            | Code::EndlessMove
            | Code::Unwinnable
            | Code::InstantWin
            | Code::Deadlock
            | Code::Trap
            | Code::UnreachableSquare
            | Code::LeftOut
    );
    let key = match (in_entries.first(), key) {
        (Some(&entry), None | Some("at")) if is_about_effect => entries.effect_key(entry),
        (None, _) | (_, Some("at")) => None,
        (Some(_), key) => key,
    };
    let key = key.filter(|_| !squares.is_empty());
    (squares, key)
}

/// Finds the key of the spec that names the table that a finding is in.
fn key_of_table(finding: &Diagnostic, location: &Location, spec: &Json) -> Option<String> {
    let decks = spec["deck"].as_array().into_iter().flatten().enumerate();
    let mut holders =
        [("track".to_owned(), &spec["track"])].into_iter().chain(decks.map(|(at, deck)| (format!("deck[{at}]"), deck)));
    // The name of a workbook may be followed by that of a sheet.
    let names_it = |name: &str| {
        files::join(&files::parent(location), &name.trim().replace('\\', "/")).to_string().starts_with(&finding.file())
    };
    holders.find(|(_, holder)| plain_spec::table_file(holder).is_some_and(names_it)).map(|(key, _)| key + ".table")
}

/// Finds the key of the spec that brings in a file other than a table.
fn key_of_file(finding: &Diagnostic) -> Option<&'static str> {
    let file = finding.file().to_lowercase();
    match &finding.span.source.location {
        Location::CommandLine => None,
        _ if file.ends_with(".toml") && !file.ends_with("language.toml") => Some("theme"),
        Location::BuiltIn(_) => None,
        Location::File(_) => Some("templates"),
    }
}

/// Turns offsets in bytes into those that JavaScript counts in.
struct Offsets {
    /// The pipeline reads a text without its byte order mark.
    mark: usize,
    /// For each character beyond ASCII, the byte at which it ends, and how many more bytes than units there are by then.
    surplus: Vec<(usize, usize)>,
}

impl Offsets {
    fn of(text: &str) -> Self {
        let (mut surplus, mut sum) = (Vec::new(), 0);
        for (at, character) in text.char_indices().filter(|(_, character)| !character.is_ascii()) {
            sum += character.len_utf8() - character.len_utf16();
            surplus.push((at + character.len_utf8(), sum));
        }
        Self { mark: split_mark(text).0.len(), surplus }
    }

    fn in_utf16(&self, offset: usize) -> usize {
        let offset = offset + self.mark;
        let before = &self.surplus[..self.surplus.partition_point(|&(end, _)| end <= offset)];
        offset - before.last().map_or(0, |&(_, sum)| sum)
    }
}
