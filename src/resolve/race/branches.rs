//! `[[branch]]`: further ways between two squares of the main track.

use super::track::Track;
use crate::diagnostic::{Code, Diagnostic, Findings, Spanned};
use crate::game::Text;
use crate::play::{Branch, Square, SquareGraph};
use crate::reader::Field;
use crate::resolve::texts::{Texts, non_blank};
use crate::spec::Spec;
use crate::spec::address::Target;
use crate::spec::race::{BranchSpec, MOST_BRANCH_SQUARES, MOST_BRANCHES};

/// Adds the spec's branches to the track, and returns their names.
pub fn add(spec: &Spec, track: &mut Track, texts: &mut Texts, findings: &mut Findings) -> Vec<Option<Text>> {
    let entries = spec.branch.items();
    track.lacks_branch = spec.branch.is_faulty() || !entries.is_empty();
    let Some(first) = entries.first() else { return Vec::new() };
    let Some(keys) = spec.track.value().filter(|keys| !keys.layout.is_faulty()) else { return Vec::new() };
    if !keys.is_winding() {
        let instead = if keys.path.is_absent() { "" } else { ", in place of `path`" };
        let help = format!("write under [track]{instead}: layout = \"winding\"");
        findings.add(Code::InvalidValue, &first.span, "only a winding track can have a branch", help);
        return Vec::new();
    }
    if let Some(extra) = entries.get(MOST_BRANCHES) {
        findings.add(
            Code::Limit,
            &extra.span,
            format!("a track has at most {MOST_BRANCHES} branches"),
            "remove this one",
        );
    }
    let mut names = Vec::new();
    for entry in entries.iter().take(MOST_BRANCHES) {
        let name = non_blank(texts.label(entry.name.get(), findings));
        let Some(mut branch) = read(entry, track, findings) else { continue };
        branch.value.name = name.as_deref().cloned();
        branch.value.first = track.addresses.add_branch(branch.from, branch.length as u8);
        track.branches.push(branch);
        names.push(name);
    }
    let branches: Vec<_> = track.branches.iter().map(|branch| branch.value.clone()).collect();
    track.graph = SquareGraph::branched(track.last(), &branches);
    track.lacks_branch = branches.len() < entries.len();
    names
}

/// Reads a branch's way. Its span is that of its `from`.
fn read(entry: &Spanned<BranchSpec>, track: &Track, findings: &mut Findings) -> Option<Spanned<Branch>> {
    let from = end(entry, &entry.from, "from", "from = 10", track, findings);
    let to = end(entry, &entry.to, "to", "to = 18", track, findings);
    entry.squares.required(&entry.span, "squares = 4", findings);
    let length = entry.squares.up_to(1..=MOST_BRANCH_SQUARES, "squares on a branch", findings);
    let (from, to) = (from?, to?);
    findings.take(check_ends(&from, &to, track))?;
    let take = entry.take.or(Default::default());
    let branch = Branch { name: None, from: from.value, to: to.value, first: 0, length: length? as u16, take };
    Some(Spanned::new(branch, &from.span))
}

/// Reads `from` or `to`, which must be on the main track.
fn end(
    entry: &Spanned<BranchSpec>,
    field: &Field<Target>,
    key: &str,
    example: &str,
    track: &Track,
    findings: &mut Findings,
) -> Option<Spanned<Square>> {
    let given = field.required(&entry.span, example, findings)?;
    let square = match given.value {
        Target::Start => track.start(),
        Target::Square(address) if address.is_on_branch() => {
            let message = format!("a branch begins and ends on the main track, and {address} is not on it");
            findings.add(Code::InvalidValue, &given.span, message, format!("write it as in: {example}"));
            return None;
        }
        Target::Square(address) => track.square(address, &format!("`{key}` names"), &given.span, findings)?,
    };
    Some(Spanned::new(square, &given.span))
}

fn check_ends(from: &Spanned<Square>, to: &Spanned<Square>, track: &Track) -> Result<(), Diagnostic> {
    let (fork, join) = (from.value, to.value);
    if join <= fork {
        let message = format!("a branch from square {fork} must lead further along the track, not to {join}");
        let help = if join < fork {
            format!("write from = {join} and to = {fork}; to send a piece back, give a [[square]] a `go`")
        } else {
            "give `to` the square where the two ways meet again".to_owned()
        };
        return Err(Diagnostic::new(Code::InvalidValue, &to.span, message, help));
    }
    let Some(other) = track.branches.iter().find(|other| fork < other.to && other.from < join) else { return Ok(()) };
    let message = format!("this branch, from {fork} to {join}, overlaps the one from {} to {}", other.from, other.to);
    let help = format!("let it end by square {}, or begin from square {} on", other.from, other.to);
    Err(Diagnostic::new(Code::InvalidValue, &from.span, message, help)
        .with_related(&other.span, "the other begins here"))
}
