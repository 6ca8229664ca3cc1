//! Saves a changed version of a user's own file.

use std::fs;
use std::io;
use std::path::Path;

use super::cannot_replace;
use super::staging::{put_in_place, stage};
use crate::error::Error;

/// Replaces a file in one step, unless it no longer holds the bytes that were `read` from it.
pub fn replace(path: &Path, read: &[u8], edited: &[u8]) -> Result<(), Error> {
    let failed = |error: io::Error| cannot_replace(path, &error);
    // A link stays a link: the file that it leads to is the one that is replaced.
    let real = fs::canonicalize(path).map_err(failed)?;
    let permissions = fs::metadata(&real).map_err(failed)?.permissions();
    if permissions.readonly() {
        return Err(failed(io::Error::other("it is read-only")));
    }
    let staged = stage(&real, edited).map_err(failed)?;
    fs::set_permissions(&staged, permissions).map_err(failed)?;
    fs::OpenOptions::new().write(true).open(&staged).and_then(|file| file.sync_all()).map_err(failed)?;
    // This comes last, so that another program has the least time to slip in between.
    if fs::read(&real).map_err(failed)? != read {
        let path = path.display();
        return Err(Error::new(format!("`{path}` has changed since it was read, so it was left as it is; try again")));
    }
    put_in_place(staged, &real).map_err(failed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_replaced_only_if_nobody_has_changed_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.toml");
        fs::write(&path, "theirs").unwrap();
        assert!(replace(&path, b"old", b"ours").unwrap_err().to_string().contains("has changed since"));
        assert_eq!(fs::read(&path).unwrap(), b"theirs");
        replace(&path, b"theirs", b"ours").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"ours");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_and_the_permissions_are_kept() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let (real, link) = (folder.path().join("real.toml"), folder.path().join("game.toml"));
        fs::write(&real, "old").unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o600)).unwrap();
        symlink(&real, &link).unwrap();
        replace(&link, b"old", b"new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(&real).unwrap(), b"new");
        assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o600);

        fs::set_permissions(&real, fs::Permissions::from_mode(0o400)).unwrap();
        assert!(replace(&link, b"new", b"newer").unwrap_err().to_string().contains("read-only"));
    }
}
