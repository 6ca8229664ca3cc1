//! Joins changes line by line. Unlike `diff3`, it also takes those that are neighbours, and two additions in one place.

use diffy::{DiffOptions, Line};

/// Some lines of the base, and those that stand in their place.
#[derive(PartialEq)]
pub struct Hunk {
    pub start: usize,
    pub end: usize,
    pub lines: Vec<String>,
}

/// Lists what must be replaced to turn one list of lines into another.
pub fn hunks(base: &[&str], changed: &[&str]) -> Vec<Hunk> {
    let [old, new] = [base, changed].map(|lines| lines.iter().flat_map(|line| [line, "\n"]).collect::<String>());
    let patch = DiffOptions::new().set_context_len(base.len() + changed.len()).create_patch(&old, &new);
    let (mut hunks, mut place) = (Vec::<Hunk>::new(), 0);
    for line in patch.hunks().iter().flat_map(diffy::Hunk::lines) {
        if !matches!(line, Line::Context(_)) && hunks.last().is_none_or(|last| last.end < place) {
            hunks.push(Hunk { start: place, end: place, lines: Vec::new() });
        }
        place += usize::from(!matches!(line, Line::Insert(_)));
        match (line, hunks.last_mut()) {
            (Line::Insert(text), Some(hunk)) => hunk.lines.push(text.trim_end_matches('\n').to_owned()),
            (Line::Delete(_), Some(hunk)) => hunk.end = place,
            _ => {}
        }
    }
    hunks
}

/// Gives the base with the changes of both sides, or `None` if both changed a line. Each line ends in `\n`.
pub fn by_lines(base: &str, ours: &str, theirs: &str) -> Option<String> {
    let [base, ours, theirs] = [base, ours, theirs].map(|text| text.lines().collect::<Vec<_>>());
    let mut all: Vec<_> = hunks(&base, &ours).into_iter().chain(hunks(&base, &theirs)).collect();
    // Of two additions in one place, one that begins a table comes last, so that the other's keys stay in theirs.
    all.sort_by_key(|hunk| (hunk.start, hunk.end, hunk.lines.iter().any(|line| line.starts_with('['))));
    all.dedup();
    let (mut joined, mut place) = (Vec::new(), 0);
    for hunk in &all {
        joined.extend(base.get(place..hunk.start)?.iter().copied());
        joined.extend(hunk.lines.iter().map(String::as_str));
        place = hunk.end;
    }
    Some(joined.iter().chain(&base[place..]).flat_map(|line| [line, "\n"]).collect())
}
