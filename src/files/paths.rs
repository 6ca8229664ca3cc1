//! Works with paths alone, and never looks at a file.

use std::path::{Component, Path, PathBuf, Prefix};

use crate::diagnostic::{Location, Span};

/// Gives the folder that a file lies in. Paths in flags count from the current folder.
pub fn parent(location: &Location) -> Location {
    match location {
        Location::BuiltIn(path) => Location::BuiltIn(path.rsplit_once('/').map_or("", |(folder, _)| folder).to_owned()),
        Location::File(path) => Location::File(path.parent().unwrap_or(Path::new("")).to_owned()),
        Location::CommandLine => Location::File(PathBuf::new()),
    }
}

/// Gives the file or folder `name` in `folder`.
pub fn join(folder: &Location, name: &str) -> Location {
    match folder {
        Location::BuiltIn(path) => Location::BuiltIn(format!("{path}/{name}")),
        Location::File(path) => Location::File(path.join(name)),
        Location::CommandLine => Location::File(name.into()),
    }
}

/// Says whether a name is meant as a path and not as the name of something built in.
pub fn looks_like_path(name: &str) -> bool {
    name.contains(['/', '\\', '.'])
}

/// Says whether a file is one that a system or a program puts into folders, unseen by the user.
pub fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || ["desktop.ini", "Thumbs.db"].iter().any(|made| made.eq_ignore_ascii_case(name))
}

/// Gives the other computer or the device that a path on Windows begins with, as in `\\office\shared\cat.png`.
pub(super) fn remote_root(location: &Location) -> Option<Prefix<'_>> {
    let Location::File(path) = location else { return None };
    let Component::Prefix(prefix) = path.components().next()? else { return None };
    Some(prefix.kind()).filter(|kind| !matches!(kind, Prefix::Disk(_) | Prefix::VerbatimDisk(_)))
}

/// Says what to type in place of a path such as `"pics\nest.svg"`, in which TOML reads `\n` as a line break.
pub(super) fn backslash_advice(path: &Span) -> Option<String> {
    let typed = path.text().strip_prefix('"')?.strip_suffix('"')?;
    let is_escaped = |rest: &str| rest.starts_with(['b', 'e', 'f', 'n', 'r', 't', 'x']);
    if path.is_in_table()
        || typed.contains(['"', '\n'])
        || !typed.replace("\\\\", "/").split('\\').skip(1).any(is_escaped)
    {
        return None;
    }
    let (text, line) = (&path.source.text, path.line_range());
    let (before, after) = (text[line.start..path.range.start].trim_start(), &text[path.range.end..line.end]);
    let slashed = typed.replace("\\\\", "/").replace('\\', "/");
    Some(format!("use forward slashes, which work on every system: {before}\"{slashed}\"{after}"))
}

/// Writes the empty path as `.`.
pub(super) fn or_here(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}

/// Names a folder in a message.
pub(super) fn shown(folder: &Location) -> String {
    match folder {
        Location::File(path) => or_here(path).display().to_string(),
        other => other.to_string(),
    }
}
