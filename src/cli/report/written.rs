//! Tells the user what happened in an output folder.

use std::path::Path;

use crate::OutputFile;
use crate::cli::terminal::{harmless, shown};
use crate::diagnostic::counted;
use crate::files::find::GameFile;
use crate::files::output::{FolderChanges, KeptFile};

const WARNING: &str = "\x1b[1;33mwarning\x1b[0m";

/// Lists the files that a build wrote, and what it did with those that were there.
pub fn files(folder: &Path, files: &[OutputFile], changes: &FolderChanges) -> String {
    let names: Vec<_> = files.iter().map(OutputFile::name).collect();
    let mut report = format!("wrote {}: {}\n", shown(folder), listed(&names));
    if changes.was_unfinished {
        report += "the build before this one was interrupted; the folder is in order again\n";
    }
    for file in &changes.kept {
        report += &kept(folder, file);
    }
    if !changes.removed.is_empty() {
        report += &format!("removed what was outdated: {}\n", listed(&changes.removed));
    }
    if !changes.left.is_empty() {
        let names = harmless(&changes.left.join(", "));
        report += &format!("left what is outdated, but was changed or is read by a game: {names}\n");
    }
    report
}

/// Lists names. A long run of numbered files, such as the pages of a deck, is given by its first and its last.
fn listed(names: &[impl AsRef<str>]) -> String {
    const LONGEST_RUN: usize = 6;
    let names: Vec<_> = names.iter().map(AsRef::as_ref).collect();
    let family =
        |name: &str| (name.split(['-', '.']).next().map(str::to_owned), name.rsplit('.').next().map(str::to_owned));
    let run = |run: &[&str]| match run {
        [first, .., last] if run.len() > LONGEST_RUN => format!("{first} to {last} ({} files)", run.len()),
        _ => run.join(", "),
    };
    names.chunk_by(|a, b| family(a) == family(b)).map(run).collect::<Vec<_>>().join(", ")
}

pub fn kept(folder: &Path, file: &KeptFile) -> String {
    let (old, new) = (shown(&folder.join(&file.old_name)), shown(&folder.join(&file.new_name)));
    format!("kept your `{old}` as `{new}`, since boardwright did not write it or it was changed since\n")
}

pub fn unfinished(folder: &Path) -> String {
    let folder = shown(folder);
    format!(
        "{WARNING}: a build into `{folder}` was interrupted, so it may hold old and new files; build again before you print\n"
    )
}

/// Names the games that lie inside a game's folder, and that `build` passed over.
pub fn not_built(games: &[GameFile]) -> String {
    let example = games.first().map_or(String::new(), |game| harmless(&game.spec.to_string()));
    let count = counted(games.len(), "other game");
    format!("passed over {count} in the same folder or below it, such as `{example}`; name a game to build it\n")
}
