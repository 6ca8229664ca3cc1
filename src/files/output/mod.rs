//! Writes output files without ever costing the user a file of their own.
//!
//! A file that a game reads is never replaced or removed. Any other file that is in the way gets a new name, unless
//! the folder's manifest shows that we wrote it and nobody has changed it since.

pub mod edited;
mod inputs;
mod manifest;
mod staging;
#[cfg(test)]
mod tests;
mod update;

use std::fs;
use std::io;
use std::path::Path;

pub use inputs::InputFiles;
pub use manifest::is_unfinished;
use manifest::{Entry, Manifest};
use staging::{is_open_elsewhere, keep_aside, put_in_place, stage};
use update::Update;

use super::paths::or_here;
use crate::error::Error;
use crate::fingerprint::Fingerprint;

/// What a write did to the files that were in the folder before it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FolderChanges {
    /// The user's files that were in the way, and now have another name.
    pub kept: Vec<KeptFile>,
    /// The names of the outdated files that were removed.
    pub removed: Vec<String>,
    /// The names of the outdated files that were left, because someone has changed them or a game reads them.
    pub left: Vec<String>,
    /// Whether the write before this one was interrupted. This one has put the folder right.
    pub was_unfinished: bool,
}

/// A file of the user's that was renamed to make room for an output file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct KeptFile {
    /// The name that it had, such as `rules.md`.
    pub old_name: String,
    /// The name that it has now, such as `rules.kept.md`.
    pub new_name: String,
}

/// Writes a game's files into a folder, and removes those that an earlier build made from anything but `made_from`.
pub fn write_all(
    folder: &Path,
    files: &[(&str, &[u8])],
    made_from: Fingerprint,
    inputs: &InputFiles,
) -> Result<FolderChanges, Error> {
    // The folder comes first, since a path such as `new/../game` leads nowhere until `new` exists.
    fs::create_dir_all(folder).map_err(|error| cannot_write(folder, &error))?;
    for (name, _) in files {
        inputs.refuse(&folder.join(name), "choose another output folder, or rename that file")?;
    }
    Update::begin(or_here(folder), files, made_from)?.finish(inputs)
}

/// Writes one file whose name the user chose. No later build removes it.
pub fn write_one(path: &Path, bytes: &[u8], inputs: &InputFiles) -> Result<Option<KeptFile>, Error> {
    let failed = |error: io::Error| cannot_replace(path, &error);
    let folder = staging::folder_of(path);
    fs::create_dir_all(folder).map_err(failed)?;
    inputs.refuse(path, "choose another name")?;
    let mut manifest = Manifest::open(folder).map_err(failed)?;
    let staged = stage(path, bytes).map_err(failed)?;

    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let entry = Entry { name, contents: Fingerprint::of(bytes), made_from: None };
    let kept = if manifest.is_users_file(path, &entry) { Some(keep_aside(path).map_err(failed)?) } else { None };
    let mut entries = manifest.entries().to_vec();
    entries.retain(|earlier| earlier.name != entry.name);
    entries.push(entry);
    match put_in_place(staged, path).and_then(|()| manifest.save(&entries)) {
        Ok(()) => Ok(kept),
        Err(error) => Err(mention_kept(failed(error), kept.as_slice())),
    }
}

/// Creates new files. It writes none of them if any exists already.
pub fn create_all(folder: &Path, files: &[(String, Vec<u8>)]) -> Result<(), Error> {
    for (name, _) in files {
        let path = folder.join(name);
        if fs::symlink_metadata(&path).is_ok() {
            let path = path.display();
            return Err(Error::new(format!(
                "`{path}` exists already, and is never overwritten; choose another folder"
            )));
        }
    }
    for (name, bytes) in files {
        create_new(&folder.join(name), bytes)?;
    }
    Ok(())
}

/// Creates a file in one step, and its folders. It fails if anything has that name.
pub fn create_new(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let failed = |error: io::Error| cannot_write(path, &error);
    fs::create_dir_all(staging::folder_of(path)).map_err(failed)?;
    stage(path, bytes).map_err(failed)?.persist_noclobber(path).map_err(|failure| failed(failure.error))
}

fn cannot_write(path: &Path, error: &io::Error) -> Error {
    Error::new(format!("cannot write `{}`: {error}", path.display()))
}

fn cannot_replace(path: &Path, error: &io::Error) -> Error {
    let advice = if is_open_elsewhere(error) { "; if another program has it open, close it there" } else { "" };
    Error::new(format!("{}{advice}", cannot_write(path, error)))
}

/// Adds to an error which files were renamed before it happened, so that the user can still find them.
fn mention_kept(error: Error, kept: &[KeptFile]) -> Error {
    let mut message = error.to_string();
    for file in kept {
        message += &format!("; your `{}` is now `{}`", file.old_name, file.new_name);
    }
    Error::new(message)
}
