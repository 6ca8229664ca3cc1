//! Writing a build's files so that a failure leaves the earlier ones whole.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use tempfile::{Builder, TempPath};

use crate::{Error, OutputFile};

/// Writes every file under a temporary name, and renames them only when all are written.
pub fn write_all(folder: &Path, files: &[OutputFile]) -> Result<(), Error> {
    let failed = |path: &Path, error: io::Error| Error::new(format!("cannot write `{}`: {error}", path.display()));
    fs::create_dir_all(folder).map_err(|error| failed(folder, error))?;
    let mut staged = Vec::new();
    for file in files {
        let path = folder.join(file.name());
        if path.is_dir() {
            return Err(failed(&path, io::Error::other("a folder has that name")));
        }
        staged.push((stage(folder, file.bytes()).map_err(|error| failed(&path, error))?, path));
    }
    for (temporary, path) in staged {
        temporary.persist(&path).map_err(|error| failed(&path, error.error))?;
    }
    Ok(())
}

fn stage(folder: &Path, bytes: &[u8]) -> io::Result<TempPath> {
    // Created as an ordinary file: a temporary file's own permissions would hide the output from other users.
    let mut file =
        Builder::new().prefix(".boardwright-").suffix(".tmp").make_in(folder, |path| fs::File::create_new(path))?;
    file.as_file_mut().write_all(bytes)?;
    Ok(file.into_temp_path())
}
