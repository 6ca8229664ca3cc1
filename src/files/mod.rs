//! The only way to files: the user's, through the trait [`FileSystem`], and those that are built in.

pub mod builtin;
pub mod decode;
#[cfg(feature = "os")]
mod disk;
pub mod fetched;
pub mod find;
mod large;
mod memory;
#[cfg(feature = "os")]
pub mod output;
mod paths;
mod system;

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[cfg(feature = "cli")]
pub use disk::COARSEST_CLOCK;
#[cfg(feature = "os")]
pub use disk::Disk;
pub use memory::MemoryFiles;
pub use paths::{is_hidden, join, looks_like_path, parent};
pub use system::FileSystem;

use crate::cache::Cache;
use crate::diagnostic::{Code, Diagnostic, Location, Source, Span, Spanned, nearest};
use crate::fingerprint::Fingerprint;

const MIB: u64 = 1 << 20;

/// The largest file of one kind that is read.
#[derive(Clone, Copy)]
pub struct SizeLimit {
    pub bytes: u64,
    /// The kind of file, as a message names it.
    kind: &'static str,
}

impl SizeLimit {
    pub const TEXT: Self = Self { bytes: MIB, kind: "a spec, theme or template" };
    pub const TABLE: Self = Self { bytes: 10 * MIB, kind: "a table" };
    pub const ART: Self = Self { bytes: 50 * MIB, kind: "a picture or font" };
}

/// Reads the files of one game. It keeps to the size limits, turns failures into findings, and remembers what it read.
pub struct Files<'a> {
    pub system: &'a dyn FileSystem,
    pub spec: Location,
    /// What earlier compiles have made of the files.
    pub cache: Cache,
    touched: RefCell<BTreeSet<PathBuf>>,
    fingerprint: Cell<Fingerprint>,
}

impl<'a> Files<'a> {
    pub fn new(system: &'a dyn FileSystem, spec: &Location) -> Self {
        Self {
            system,
            spec: spec.clone(),
            cache: Cache::default(),
            touched: RefCell::default(),
            fingerprint: Cell::default(),
        }
    }

    #[must_use]
    pub fn with_cache(self, cache: &Cache) -> Self {
        Self { cache: cache.clone(), ..self }
    }

    /// Gives a hash of the contents of every file that was read.
    pub fn fingerprint(&self) -> Fingerprint {
        self.fingerprint.get()
    }

    /// Gives every path that was read or looked for.
    pub fn touched(&self) -> Vec<PathBuf> {
        self.touched.borrow().iter().cloned().collect()
    }

    /// Gives the absolute path of each file and folder that was read. Files in memory have none.
    pub fn real_paths(&self) -> Vec<PathBuf> {
        let touched = self.touched.borrow();
        touched.iter().filter_map(|path| self.system.real_path(path)).filter(|path| path.is_absolute()).collect()
    }

    /// Reads the game's own spec, or else a text that stands in for it.
    ///
    /// The outer error means that it cannot be read at all, which is the caller's mistake. The inner one is a finding
    /// about the game: the spec is too large, or is not text.
    pub fn spec(&self, stand_in: Option<&str>) -> io::Result<Result<Arc<Source>, Diagnostic>> {
        let bytes = match stand_in {
            Some(text) => self.noted(Cow::Owned(text.into())),
            None => self.read(&self.spec, SizeLimit::TEXT)?,
        };
        // A spec that is too large has no text to show, so its finding points at the top of an empty one.
        let top = Source::new(self.spec.clone(), String::new()).span(0..0);
        Ok(check_size(bytes, &self.spec, SizeLimit::TEXT, &top).and_then(|bytes| as_text(&self.spec, &bytes)))
    }

    /// Gives the file or folder `name` beside the spec, whether or not it exists.
    pub fn beside_spec(&self, name: &str) -> Location {
        join(&parent(&self.spec), name)
    }

    /// Works out where a path leads. It is relative to the folder of the file that it was typed in.
    ///
    /// A theme or a spreadsheet may have come from a stranger, so its paths reach only its own folder and the game's project.
    pub fn locate(&self, path: &Spanned<String>) -> Result<Location, Diagnostic> {
        let named_in = &path.span.source.location;
        let location = join(&parent(named_in), &path.trim().replace('\\', "/"));
        if *named_in != self.spec && *named_in != Location::CommandLine {
            self.confine(&location, &parent(named_in), &path.span)?;
        }
        Ok(location)
    }

    /// Refuses a `location` that, with links followed, lies neither in `folder` nor in the game's project.
    pub fn confine(&self, location: &Location, folder: &Location, blame: &Span) -> Result<(), Diagnostic> {
        if self.lies_in(location, folder) || self.project().is_some_and(|project| self.lies_in(location, &project)) {
            return Ok(());
        }
        let message = format!("`{location}` lies outside this file's folder and the game's project");
        Err(Diagnostic::new(Code::InvalidValue, blame, message, format!("copy it into `{}`", paths::shown(folder))))
    }

    /// Says whether a file, with links followed, lies in `folder`. A file that does not exist can give nothing away,
    /// so it counts as inside.
    pub fn lies_in(&self, location: &Location, folder: &Location) -> bool {
        // Merely to look for a file on another computer, Windows signs in there as the user.
        let root = paths::remote_root(location);
        if root.is_some() && root != paths::remote_root(folder) && root != paths::remote_root(&self.spec) {
            return false;
        }
        real_path(self.system, location)
            .is_none_or(|real| real_path(self.system, folder).is_some_and(|root| real.starts_with(root)))
    }

    /// Finds the game's project: the git repository that holds the spec, or else the spec's folder.
    fn project(&self) -> Option<Location> {
        let folder = real_path(self.system, &parent(&self.spec))?;
        let is_repository = |folder: &&Path| self.system.real_path(&folder.join(".git")).is_some();
        Some(Location::File(folder.ancestors().find(is_repository).unwrap_or(&folder).to_owned()))
    }

    /// Reads a file. Any finding points at `blame`, which is where the file was named.
    pub fn bytes(&self, location: &Location, limit: SizeLimit, blame: &Span) -> Result<Cow<'static, [u8]>, Diagnostic> {
        let bytes = self.read(location, limit).map_err(|error| self.unreadable(location, &error, blame))?;
        check_size(bytes, location, limit, blame)
    }

    /// Reads a theme or a template that was named at `blame`.
    pub fn text(&self, location: &Location, blame: &Span) -> Result<Arc<Source>, Diagnostic> {
        as_text(location, &self.bytes(location, SizeLimit::TEXT, blame)?)
    }

    /// Lists the names in a folder, sorted and without the hidden ones.
    pub fn entries(&self, folder: &Location) -> io::Result<Vec<String>> {
        match folder {
            Location::BuiltIn(path) => Ok(builtin::entries(path).into_iter().map(str::to_owned).collect()),
            Location::CommandLine => Ok(Vec::new()),
            Location::File(path) => {
                self.touched.borrow_mut().insert(path.clone());
                self.visible_names(path)
            }
        }
    }

    fn visible_names(&self, folder: &Path) -> io::Result<Vec<String>> {
        let mut names = self.system.list(folder)?;
        names.retain(|name| !paths::is_hidden(name));
        names.sort();
        Ok(names)
    }

    /// Makes the finding for a file or folder that cannot be read.
    pub fn unreadable(&self, location: &Location, error: &io::Error, blame: &Span) -> Diagnostic {
        if let Some(help) = paths::backslash_advice(blame) {
            let message = format!("the backslash in {} was read as an escape, so this names no file", blame.text());
            return Diagnostic::new(Code::MissingFile, blame, message, help);
        }
        if error.kind() != io::ErrorKind::NotFound {
            let message = format!("`{location}` cannot be read: {error}");
            return Diagnostic::new(Code::BadFile, blame, message, "name a file that you may read");
        }
        let help = match self.similar_name(location) {
            Some(name) => format!("did you mean `{name}`?"),
            None => "a path counts from the folder of the file that it is written in".to_owned(),
        };
        Diagnostic::new(Code::MissingFile, blame, format!("there is no `{location}`"), help)
    }

    /// Finds the name in the same folder that a missing file is most likely a misspelling of.
    fn similar_name(&self, location: &Location) -> Option<String> {
        let Location::File(path) = location else { return None };
        nearest(&path.file_name()?.to_string_lossy(), self.visible_names(path.parent()?).ok()?)
    }

    /// Reads at most one byte past the limit, which is enough to tell that a file is too large.
    fn read(&self, location: &Location, limit: SizeLimit) -> io::Result<Cow<'static, [u8]>> {
        Ok(self.noted(self.read_unnoted(location, limit)?))
    }

    fn read_unnoted(&self, location: &Location, limit: SizeLimit) -> io::Result<Cow<'static, [u8]>> {
        Ok(match location {
            Location::BuiltIn(path) => Cow::Borrowed(builtin::bytes(path).ok_or(io::ErrorKind::NotFound)?),
            Location::CommandLine => return Err(io::ErrorKind::NotFound.into()),
            Location::File(path) => {
                self.touched.borrow_mut().insert(path.clone());
                Cow::Owned(self.system.read(path, limit.bytes + 1)?)
            }
        })
    }

    /// Adds a file's contents to the hash of all that was read.
    fn noted(&self, bytes: Cow<'static, [u8]>) -> Cow<'static, [u8]> {
        self.fingerprint.set(self.fingerprint.get().and(&bytes));
        bytes
    }
}

/// Gives a location that is the same for one file, by whatever path the file was reached.
pub fn canonical(system: &dyn FileSystem, location: &Location) -> Location {
    real_path(system, location).map_or_else(|| location.clone(), Location::File)
}

fn real_path(system: &dyn FileSystem, location: &Location) -> Option<PathBuf> {
    let Location::File(path) = location else { return None };
    system.real_path(path)
}

fn check_size(
    bytes: Cow<'static, [u8]>,
    location: &Location,
    limit: SizeLimit,
    blame: &Span,
) -> Result<Cow<'static, [u8]>, Diagnostic> {
    if bytes.len() as u64 <= limit.bytes {
        return Ok(bytes);
    }
    let message = format!("`{location}` is larger than {} MiB, the limit for {}", limit.bytes / MIB, limit.kind);
    Err(Diagnostic::new(Code::Limit, blame, message, "use a smaller file"))
}

fn as_text(location: &Location, bytes: &[u8]) -> Result<Arc<Source>, Diagnostic> {
    match decode::text(bytes) {
        // Old programs end lines with a carriage return alone.
        Ok(text) if !text.contains('\n') => Ok(Source::new(location.clone(), text.replace('\r', "\n"))),
        Ok(text) => Ok(Source::new(location.clone(), text)),
        Err((text, offset)) => {
            let span = Source::new(location.clone(), text).span(offset..offset + 1);
            Err(Diagnostic::new(
                Code::BadFile,
                &span,
                "this is not UTF-8 text",
                "save the file again, choosing the encoding UTF-8",
            ))
        }
    }
}
