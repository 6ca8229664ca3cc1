//! The trait through which a game's files are read.

use std::io;
use std::path::{Path, PathBuf};

/// Where a game's files are: on the disk, in memory, or anywhere else.
///
/// Paths are passed as they were built from the spec's own path, so they may be relative and may hold `..`. An empty
/// path is the current folder.
pub trait FileSystem {
    /// Reads a file. Of one that is longer than `most` bytes, the first `most` are enough.
    ///
    /// # Errors
    ///
    /// Of the kind [`io::ErrorKind::NotFound`] if there is no such file, and of any other if it cannot be read.
    fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>>;

    /// Gives the names of the files and folders in a folder, in any order.
    ///
    /// # Errors
    ///
    /// As for [`Self::read`].
    fn list(&self, folder: &Path) -> io::Result<Vec<String>>;

    /// Says whether there is a folder at this path.
    fn is_folder(&self, path: &Path) -> bool;

    /// Gives the one path that a file or folder has however it is reached, or `None` if it does not exist.
    fn real_path(&self, path: &Path) -> Option<PathBuf>;

    /// Gives a number that is never the same for two different contents of the file at this path, if that can be told
    /// without reading it. A photo whose stamp is unchanged is then not read again by a later compile with the same
    /// [`Options`](crate::Options). By default there is none.
    fn stamp(&self, _path: &Path) -> Option<u128> {
        None
    }

    /// Gives the families of the fonts that are installed, which a theme can name. By default there are none.
    fn font_families(&self) -> Vec<String> {
        Vec::new()
    }

    /// Gives the files of an installed font family, whose name may be in any letter case.
    fn font_files(&self, _family: &str) -> Vec<PathBuf> {
        Vec::new()
    }
}
