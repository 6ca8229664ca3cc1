//! The steps of replacing one file: writing the new one under a temporary name, and moving the user's out of the way.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::{Builder, TempPath};

use super::KeptFile;
use crate::files::paths::or_here;

const TEMPORARY_PREFIX: &str = ".boardwright-";
const TEMPORARY_SUFFIX: &str = ".tmp";
/// Windows replaces no file that is open, and virus scanners and cloud drives open each new file for a moment.
const RETRIES: usize = 20;
const PAUSE: Duration = Duration::from_millis(50);

pub fn folder_of(path: &Path) -> &Path {
    or_here(path.parent().unwrap_or(Path::new("")))
}

/// Writes the bytes under a temporary name beside `path`.
pub fn stage(path: &Path, bytes: &[u8]) -> io::Result<TempPath> {
    if path.is_dir() {
        return Err(io::Error::other("a folder has that name"));
    }
    // Create it as an ordinary file: a temporary file's own permissions would hide the output from other users.
    let mut file = Builder::new()
        .prefix(TEMPORARY_PREFIX)
        .suffix(TEMPORARY_SUFFIX)
        .make_in(folder_of(path), |path| File::create_new(path))?;
    file.as_file_mut().write_all(bytes)?;
    Ok(file.into_temp_path())
}

/// Gives a staged file its real name, in place of any file that has it.
pub fn put_in_place(mut staged: TempPath, path: &Path) -> io::Result<()> {
    for _ in 0..RETRIES {
        match staged.persist(path) {
            Err(failure) if is_open_elsewhere(&failure.error) => staged = failure.path,
            outcome => return Ok(outcome?),
        }
        std::thread::sleep(PAUSE);
    }
    Ok(staged.persist(path)?)
}

/// Says whether Windows may have refused because another program has the file open.
pub fn is_open_elsewhere(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    cfg!(windows) && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION))
}

/// Lists the temporary files in a folder.
pub fn temporary_files(folder: &Path) -> Vec<PathBuf> {
    let is_temporary = |name: &str| name.starts_with(TEMPORARY_PREFIX) && name.ends_with(TEMPORARY_SUFFIX);
    let Ok(entries) = fs::read_dir(folder) else { return Vec::new() };
    entries
        .flatten()
        .filter(|entry| is_temporary(&entry.file_name().to_string_lossy()))
        .map(|entry| entry.path())
        .collect()
}

/// Renames `rules.md` to the first of `rules.kept.md`, `rules.kept-2.md` and so on that is free.
///
/// The caller holds the folder's lock, so no other build can take that name meanwhile.
pub fn keep_aside(path: &Path) -> io::Result<KeptFile> {
    let ending = path.extension().unwrap_or_default().to_string_lossy();
    let mut new_path = path.with_extension(format!("kept.{ending}"));
    let mut number = 1;
    while is_taken(&new_path)? {
        number += 1;
        new_path = path.with_extension(format!("kept-{number}.{ending}"));
    }
    fs::rename(path, &new_path)?;
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    Ok(KeptFile { old_name: name(path), new_name: name(&new_path) })
}

/// Says whether anything has this name, even a link that leads nowhere.
fn is_taken(path: &Path) -> io::Result<bool> {
    match fs::symlink_metadata(path) {
        Ok(_) => Ok(true),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(false),
        Err(error) => Err(error),
    }
}
