//! The files of this computer.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::{Duration, SystemTime};

use resvg::usvg::fontdb;

use super::FileSystem;
use super::paths::or_here;
use crate::fingerprint::Fingerprint;

/// On some file systems, two saves this close together can have the same modification time.
pub const COARSEST_CLOCK: Duration = Duration::from_secs(2);

/// The installed fonts. Scanning them is slow, so it is done once, and only if a theme names one.
static INSTALLED_FONTS: LazyLock<fontdb::Database> = LazyLock::new(|| {
    let mut database = fontdb::Database::new();
    database.load_system_fonts();
    database
});

/// The files and the installed fonts of this computer.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

impl FileSystem for Disk {
    fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>> {
        let metadata = fs::metadata(path)?;
        if metadata.is_dir() {
            return Err(io::Error::other("it is a folder"));
        }
        // Opening a pipe or a device could wait for ever.
        if !metadata.is_file() {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        let mut bytes = Vec::with_capacity(metadata.len().min(most) as usize);
        fs::File::open(path)?.take(most).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        fs::read_dir(or_here(folder))?.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned())).collect()
    }

    fn is_folder(&self, path: &Path) -> bool {
        or_here(path).is_dir()
    }

    fn real_path(&self, path: &Path) -> Option<PathBuf> {
        fs::canonicalize(or_here(path)).ok()
    }

    fn stamp(&self, path: &Path) -> Option<u128> {
        let metadata = fs::metadata(path).ok()?;
        let modified = metadata.modified().ok()?;
        // A file that was saved a moment ago could be saved again with no sign of it.
        let age = SystemTime::now().duration_since(modified).unwrap_or_else(|ahead| ahead.duration());
        // A copy can be given the time of its original. These tell it from the file that it replaced.
        #[cfg(unix)]
        let identity = {
            use std::os::unix::fs::MetadataExt;
            (metadata.dev(), metadata.ino(), metadata.ctime(), metadata.ctime_nsec())
        };
        #[cfg(not(unix))]
        let identity = (metadata.created().ok(), self.real_path(path));
        let signs = format!("{:?}", (metadata.len(), modified, identity));
        (age > COARSEST_CLOCK).then(|| Fingerprint::of(signs.as_bytes()).0)
    }

    fn font_families(&self) -> Vec<String> {
        let mut names: Vec<_> =
            INSTALLED_FONTS.faces().filter_map(|face| Some(face.families.first()?.0.clone())).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    fn font_files(&self, family: &str) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        for face in INSTALLED_FONTS.faces() {
            if face.families.iter().any(|(name, _)| name.eq_ignore_ascii_case(family))
                && let fontdb::Source::File(path) = &face.source
            {
                paths.push(path.clone());
            }
        }
        paths.sort();
        paths.dedup();
        paths
    }
}
