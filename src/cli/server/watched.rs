//! The disk, with a note of each file that a game has read or looked for.
//!
//! Those are polled, in place of file notifications. Polling also works on network drives, for missing files, and with
//! editors that save by renaming.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use crate::diagnostic::Location;
use crate::files::{COARSEST_CLOCK, Disk, FileSystem};
use crate::fingerprint::Fingerprint;

/// The contents of a file with more bytes than this are never compared.
const LARGEST_REREAD: u64 = 1 << 20;

/// What was at a path when it was last polled.
#[derive(Clone, Copy, PartialEq)]
pub enum Seen {
    Missing,
    /// With a hash of its visible names. Its time would also change with each save of the spec.
    Folder(Fingerprint),
    File {
        size: u64,
        modified: Option<SystemTime>,
        /// It is known only for a small file that changed a moment ago.
        contents: Option<Fingerprint>,
    },
}

impl Seen {
    pub fn at(path: &Path) -> Self {
        if Disk.is_folder(path) {
            let mut names = Disk.list(path).unwrap_or_default();
            names.retain(|name| !name.starts_with('.'));
            names.sort();
            return Self::Folder(Fingerprint::of(names.join("/").as_bytes()));
        }
        let Ok(found) = fs::metadata(path) else { return Self::Missing };
        let (size, modified) = (found.len(), found.modified().ok());
        let is_fresh = modified.and_then(|time| time.elapsed().ok()).is_some_and(|age| age < COARSEST_CLOCK);
        let bytes = (is_fresh && size <= LARGEST_REREAD).then(|| Disk.read(path, LARGEST_REREAD).ok()).flatten();
        Self::File { size, modified, contents: bytes.as_deref().map(Fingerprint::of) }
    }

    /// Looks at the path again, and says whether it has changed.
    pub fn update(&mut self, path: &Path) -> bool {
        let before = std::mem::replace(self, Self::at(path));
        match (before, *self) {
            (Self::File { size, modified, contents }, Self::File { size: s, modified: m, contents: c }) => {
                (size, modified) != (s, m) || contents.zip(c).is_some_and(|(before, now)| before != now)
            }
            (before, now) => before != now,
        }
    }
}

pub struct Watched {
    /// It is left out, since the page's own saves change it.
    spec: Location,
    seen: Mutex<BTreeMap<PathBuf, Seen>>,
}

impl Watched {
    pub fn new(spec: &Location) -> Self {
        Self { spec: spec.clone(), seen: Mutex::default() }
    }

    /// Says whether any of the files has changed since the last call.
    pub fn poll(&self) -> bool {
        self.seen().iter_mut().fold(false, |has_changed, (path, seen)| seen.update(path) | has_changed)
    }

    fn seen(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Seen>> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// This comes before the file is read, so that no change can slip in between.
    fn note(&self, path: &Path) {
        if !matches!(&self.spec, Location::File(spec) if spec == path) {
            self.seen().entry(path.to_owned()).or_insert_with(|| Seen::at(path));
        }
    }
}

impl FileSystem for Watched {
    fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>> {
        self.note(path);
        Disk.read(path, most)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        self.note(folder);
        Disk.list(folder)
    }

    fn is_folder(&self, path: &Path) -> bool {
        Disk.is_folder(path)
    }

    fn real_path(&self, path: &Path) -> Option<PathBuf> {
        Disk.real_path(path)
    }

    fn stamp(&self, path: &Path) -> Option<u128> {
        self.note(path);
        Disk.stamp(path)
    }

    fn font_families(&self) -> Vec<String> {
        Disk.font_families()
    }

    fn font_files(&self, family: &str) -> Vec<PathBuf> {
        Disk.font_files(family)
    }
}
