//! The record of which files in a folder are ours.
//!
//! `.boardwright` has a line for each file that was written there: the fingerprint of its contents, the fingerprint
//! of what it was made from, and its name. While a build replaces files, `.boardwright-unfinished` lists the new ones
//! in the same way. If the build is interrupted, that list stays behind, and the next build still knows every file.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use super::staging::{put_in_place, stage, temporary_files};
use crate::fingerprint::Fingerprint;

const MANIFEST: &str = ".boardwright";
const UNFINISHED: &str = ".boardwright-unfinished";
/// Stands in place of what a file was made from, if the user chose the file's name.
const NAMED_BY_USER: &str = "-";

/// A file that we wrote.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub name: String,
    pub contents: Fingerprint,
    /// The game's files and options. A file whose name the user chose has none, and so is never outdated.
    pub made_from: Option<Fingerprint>,
}

impl Entry {
    fn parse(line: &str) -> Option<Self> {
        let fingerprint = |digits: &str| u128::from_str_radix(digits, 16).ok().map(Fingerprint);
        let (contents, rest) = line.split_once(' ')?;
        let (made_from, name) = rest.split_once(' ')?;
        let made_from = if made_from == NAMED_BY_USER { None } else { Some(fingerprint(made_from)?) };
        // A manifest may come from a stranger, so what a build may remove must be a plain name in this folder.
        let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-.".contains(&byte));
        if made_from.is_some() && !is_plain {
            return None;
        }
        Some(Self { name: name.to_owned(), contents: fingerprint(contents)?, made_from })
    }

    fn line(&self) -> String {
        let made_from = self.made_from.map_or(NAMED_BY_USER.to_owned(), |inputs| format!("{:032x}", inputs.0));
        format!("{:032x} {made_from} {}\n", self.contents.0, self.name.replace('\n', " "))
    }
}

/// A folder's manifest. It is locked for as long as this exists, so that builds into one folder take turns.
pub struct Manifest {
    folder: PathBuf,
    file: File,
    /// Some network drives have no locks.
    is_locked: bool,
    entries: Vec<Entry>,
}

impl Manifest {
    /// Opens or creates the manifest, and waits until no other build is at work in the folder.
    pub fn open(folder: &Path) -> io::Result<Self> {
        for name in [MANIFEST, UNFINISHED] {
            if fs::symlink_metadata(folder.join(name)).is_ok_and(|found| !found.is_file()) {
                return Err(io::Error::other(format!("`{name}` in its folder is not an ordinary file")));
            }
        }
        let mut file =
            File::options().read(true).write(true).create(true).truncate(false).open(folder.join(MANIFEST))?;
        let is_locked = file.lock().is_ok();
        let mut finished = Vec::new();
        file.read_to_end(&mut finished)?;
        let unfinished = fs::read(folder.join(UNFINISHED)).unwrap_or_default();
        let entries = [parse(&finished), parse(&unfinished)].concat();
        Ok(Self { folder: folder.to_owned(), file, is_locked, entries })
    }

    /// Gives the files that were written here. After an interrupted build, one name can have several entries.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Says whether writing `new` to `path` would destroy something that we cannot make again.
    pub fn is_users_file(&self, path: &Path, new: &Entry) -> bool {
        // A folder is never moved. Writing over it fails.
        if fs::symlink_metadata(path).is_err() || path.is_dir() {
            return false;
        }
        let Some(found) = contents_of(path) else { return true };
        found != new.contents && !self.entries.iter().any(|entry| entry.name == new.name && entry.contents == found)
    }

    /// Removes the temporary files that a killed build left, and says whether the last build was interrupted.
    pub fn recover(&self) -> io::Result<bool> {
        // Without a lock, a temporary file may belong to a build that is still at work.
        let leftovers = if self.is_locked { temporary_files(&self.folder) } else { Vec::new() };
        for path in &leftovers {
            fs::remove_file(path)?;
        }
        Ok(!leftovers.is_empty() || self.folder.join(UNFINISHED).exists())
    }

    /// Records that the `new` files are about to be put in place.
    pub fn mark_unfinished(&self, new: &[Entry]) -> io::Result<()> {
        // The earlier entries go in too. They are then safe while `save` rewrites the manifest in place.
        let text = to_text(self.entries.iter().chain(new));
        let path = self.folder.join(UNFINISHED);
        put_in_place(stage(&path, text.as_bytes())?, &path)
    }

    pub fn mark_finished(&self) -> io::Result<()> {
        match fs::remove_file(self.folder.join(UNFINISHED)) {
            // Without a lock, another build may have removed it.
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            outcome => outcome,
        }
    }

    /// Replaces all entries. It writes in place, because a new file would not have the lock.
    pub fn save(&mut self, entries: &[Entry]) -> io::Result<()> {
        let text = to_text(entries.iter());
        self.file.rewind()?;
        self.file.write_all(text.as_bytes())?;
        self.file.set_len(text.len() as u64)
    }
}

fn parse(bytes: &[u8]) -> Vec<Entry> {
    String::from_utf8_lossy(bytes).lines().filter_map(Entry::parse).collect()
}

/// Writes each entry once, in the order of their names.
fn to_text<'a>(entries: impl Iterator<Item = &'a Entry>) -> String {
    let lines: BTreeSet<_> = entries.map(|entry| (&entry.name, entry.line())).collect();
    lines.into_iter().map(|(_, line)| line).collect()
}

/// Fingerprints an ordinary file. A link has no fingerprint, since we never write one.
pub fn contents_of(path: &Path) -> Option<Fingerprint> {
    if !fs::symlink_metadata(path).ok()?.is_file() {
        return None;
    }
    Some(Fingerprint::of(&fs::read(path).ok()?))
}

/// Says whether the last build into a folder was interrupted. It changes nothing there.
pub fn is_unfinished(folder: &Path) -> bool {
    let path = folder.join(MANIFEST);
    if !path.is_file() {
        return false;
    }
    let Ok(manifest) = File::open(path) else { return false };
    let is_at_work = matches!(manifest.try_lock_shared(), Err(TryLockError::WouldBlock));
    !is_at_work && (folder.join(UNFINISHED).exists() || !temporary_files(folder).is_empty())
}
