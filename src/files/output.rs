//! Writing files so that a failure leaves the earlier ones whole, and clearing away our own outdated ones.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::Path;

use tempfile::{Builder, TempPath};

use crate::error::Error;
use crate::fingerprint::Fingerprint;

/// In each output folder. A line for each file that was written there: its fingerprint, its inputs', and its name.
const MANIFEST: &str = ".boardwright";
const TEMPORARY: (&str, &str) = (".boardwright-", ".tmp");

fn failed(path: &Path, error: &io::Error) -> Error {
    Error::new(format!("cannot write `{}`: {error}", path.display()))
}

/// Writes every file under a temporary name, and renames them only when all are written.
///
/// Then it removes each file that an earlier build made from other `inputs`, unless someone has changed it since,
/// and gives their names.
pub fn write_all(folder: &Path, files: &[(&str, &[u8])], inputs: Fingerprint) -> Result<Vec<String>, Error> {
    fs::create_dir_all(folder).map_err(|error| failed(folder, &error))?;
    let mut manifest = open_manifest(folder).map_err(|error| failed(folder, &error))?;
    let mut staged = Vec::new();
    for (name, bytes) in files {
        let path = folder.join(name);
        staged.push((stage(&path, bytes).map_err(|error| failed(&path, &error))?, path));
    }
    for (temporary, path) in staged {
        temporary.persist(&path).map_err(|error| failed(&path, &error.error))?;
    }

    let line = |bytes: &[u8], name: &str| format!("{:032x} {:032x} {name}\n", Fingerprint::of(bytes).0, inputs.0);
    let mut lines: Vec<_> = files.iter().map(|(name, bytes)| line(bytes, name)).collect();
    let mut removed = Vec::new();
    for earlier in io::read_to_string(&manifest).unwrap_or_default().lines() {
        let [contents, made_from, name] = earlier.split(' ').collect::<Vec<_>>()[..] else { continue };
        let is_plain_name = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-.".contains(&byte));
        if !is_plain_name || files.iter().any(|(written, _)| *written == name) {
            continue;
        }
        let path = folder.join(name);
        let is_ours = || {
            path.is_file() && fs::read(&path).is_ok_and(|bytes| line(&bytes, name).starts_with(&format!("{contents} ")))
        };
        if made_from == format!("{:032x}", inputs.0) {
            lines.push(format!("{earlier}\n"));
        } else if is_ours() {
            fs::remove_file(&path)
                .map_err(|error| Error::new(format!("cannot remove the outdated `{}`: {error}", path.display())))?;
            removed.push(name.to_owned());
        }
    }
    lines.sort_by(|a, b| a.rsplit(' ').next().cmp(&b.rsplit(' ').next()));
    let text = lines.concat();
    let written = manifest
        .rewind()
        .and_then(|()| manifest.write_all(text.as_bytes()))
        .and_then(|()| manifest.set_len(text.len() as u64));
    written.map_err(|error| failed(&folder.join(MANIFEST), &error))?;
    Ok(removed)
}

/// Its lock makes builds into one folder take turns.
fn open_manifest(folder: &Path) -> io::Result<File> {
    let path = folder.join(MANIFEST);
    if fs::symlink_metadata(&path).is_ok_and(|found| !found.is_file()) {
        return Err(io::Error::other(format!("`{MANIFEST}` in it is not an ordinary file")));
    }
    let manifest = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    // Where there is a lock, no other build is at work, so a temporary file is one that a killed build left.
    if manifest.lock().is_ok() {
        for entry in fs::read_dir(folder)?.flatten() {
            if entry
                .file_name()
                .to_str()
                .is_some_and(|name| name.starts_with(TEMPORARY.0) && name.ends_with(TEMPORARY.1))
            {
                fs::remove_file(entry.path())?;
            }
        }
    }
    Ok(manifest)
}

/// Replaces one file, all at once.
pub fn write_one(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let written =
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| Ok(stage(path, bytes)?.persist(path)?));
    written.map_err(|error| failed(path, &error))
}

/// Writes none of the files if any is there already.
pub fn create_all(folder: &Path, files: &[(String, Vec<u8>)]) -> Result<(), Error> {
    let paths = || files.iter().map(|(name, bytes)| (folder.join(name), bytes));
    if let Some((path, _)) = paths().find(|(path, _)| fs::symlink_metadata(path).is_ok()) {
        return Err(Error::new(format!(
            "`{}` exists already, and is never overwritten; choose another folder",
            path.display()
        )));
    }
    paths().try_for_each(|(path, bytes)| {
        let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
        folder.and_then(|()| Ok(stage(&path, bytes)?.persist_noclobber(&path)?)).map_err(|error| failed(&path, &error))
    })
}

/// The bytes under a temporary name beside `path`.
fn stage(path: &Path, bytes: &[u8]) -> io::Result<TempPath> {
    if path.is_dir() {
        return Err(io::Error::other("a folder has that name"));
    }
    let folder = super::paths::or_here(path.parent().unwrap_or(Path::new("")));
    // Created as an ordinary file: a temporary file's own permissions would hide the output from other users.
    let mut file =
        Builder::new().prefix(TEMPORARY.0).suffix(TEMPORARY.1).make_in(folder, |path| File::create_new(path))?;
    file.as_file_mut().write_all(bytes)?;
    Ok(file.into_temp_path())
}
