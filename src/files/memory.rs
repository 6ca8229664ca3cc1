//! Files that are held in memory.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::FileSystem;

/// A set of files in memory. A folder exists if a file lies in it, and no path leads above the top one.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles(BTreeMap<PathBuf, File>);

#[derive(Clone, Debug)]
struct File {
    bytes: Arc<[u8]>,
    stamp: u64,
}

/// Each file that is added to any set gets a stamp of its own.
static NEXT_STAMP: AtomicU64 = AtomicU64::new(0);

impl MemoryFiles {
    /// Makes an empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file, or replaces the one that has this path.
    #[must_use]
    pub fn with(mut self, path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Self {
        let file = File { bytes: contents.as_ref().into(), stamp: NEXT_STAMP.fetch_add(1, Ordering::Relaxed) };
        self.0.insert(normalized(path.as_ref()), file);
        self
    }

    /// Gives the paths of all files in a folder and below it, counted from that folder.
    fn below(&self, folder: &Path) -> impl Iterator<Item = &Path> {
        let folder = normalized(folder);
        let inside = self.0.keys().filter_map(move |path| path.strip_prefix(&folder).ok());
        inside.filter(|rest| !rest.as_os_str().is_empty())
    }
}

/// Writes a path without `.`, `..` or a leading slash.
fn normalized(path: &Path) -> PathBuf {
    let mut result = PathBuf::new();
    for component in path.components() {
        match component {
            Component::Normal(name) => result.push(name),
            Component::ParentDir => _ = result.pop(),
            Component::CurDir | Component::RootDir | Component::Prefix(_) => {}
        }
    }
    result
}

impl FileSystem for MemoryFiles {
    fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>> {
        match self.0.get(&normalized(path)) {
            Some(File { bytes, .. }) => Ok(bytes[..most.min(bytes.len() as u64) as usize].to_vec()),
            None if self.is_folder(path) => Err(io::Error::other("it is a folder")),
            None => Err(io::ErrorKind::NotFound.into()),
        }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        if !self.is_folder(folder) {
            return Err(io::ErrorKind::NotFound.into());
        }
        let names: BTreeSet<_> = self.below(folder).filter_map(|rest| rest.iter().next()).collect();
        Ok(names.into_iter().map(|name| name.to_string_lossy().into_owned()).collect())
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.below(path).next().is_some()
    }

    fn stamp(&self, path: &Path) -> Option<u128> {
        self.0.get(&normalized(path)).map(|file| file.stamp.into())
    }

    fn real_path(&self, path: &Path) -> Option<PathBuf> {
        let path = normalized(path);
        (self.0.contains_key(&path) || self.is_folder(&path)).then_some(path)
    }
}
