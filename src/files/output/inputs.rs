//! The files that games read, which output must leave alone.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::diagnostic::Location;
use crate::error::Error;

/// The files that are read by the games of one build.
#[derive(Default)]
pub struct InputFiles {
    /// For each file, the spec of the first game that reads it.
    readers: BTreeMap<FileId, Location>,
}

impl InputFiles {
    /// Adds the files that the game `spec` reads. Paths that lead to no file are passed over.
    pub fn add(&mut self, spec: &Location, paths: &[PathBuf]) {
        for id in paths.iter().filter_map(|path| file_id(path)) {
            self.readers.entry(id).or_insert_with(|| spec.clone());
        }
    }

    /// Finds a game that reads the file at `path`, under that name or any other.
    pub(super) fn reader_of(&self, path: &Path) -> Option<&Location> {
        self.readers.get(&file_id(path)?)
    }

    /// Fails if a game reads the file at `path`.
    pub(super) fn refuse(&self, path: &Path, remedy: &str) -> Result<(), Error> {
        let Some(spec) = self.reader_of(path) else { return Ok(()) };
        let path = path.display();
        Err(Error::new(format!("cannot write `{path}`: the game `{spec}` reads it, so nothing was written; {remedy}")))
    }
}

/// What is the same for one file however it is reached: through links, through `..`, or in another letter case.
#[cfg(unix)]
type FileId = (u64, u64);
#[cfg(not(unix))]
type FileId = PathBuf;

#[cfg(unix)]
fn file_id(path: &Path) -> Option<FileId> {
    use std::os::unix::fs::MetadataExt;
    let metadata = fs::metadata(path).ok()?;
    metadata.is_file().then(|| (metadata.dev(), metadata.ino()))
}

#[cfg(not(unix))]
fn file_id(path: &Path) -> Option<FileId> {
    fs::canonicalize(path).ok().filter(|real| real.is_file())
}
