//! The only door to the disk and to the built-in files.

pub mod builtin;
pub mod decode;
pub mod find;
pub mod output;

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::diagnostic::{Code, Diagnostic, Location, Source, Span, Spanned, nearest};
use crate::fingerprint::Fingerprint;

const MIB: u64 = 1 << 20;

/// The largest file of a kind that is read.
#[derive(Clone, Copy)]
pub struct SizeLimit {
    bytes: u64,
    kind: &'static str,
}

impl SizeLimit {
    pub const TEXT: Self = Self { bytes: MIB, kind: "a spec, theme or template" };
    pub const TABLE: Self = Self { bytes: 10 * MIB, kind: "a table" };
    pub const ART: Self = Self { bytes: 50 * MIB, kind: "a picture or font" };
}

/// Reads the files of one game, and remembers which.
pub struct Files {
    spec: Location,
    touched: RefCell<BTreeSet<PathBuf>>,
    fingerprint: Cell<Fingerprint>,
}

impl Files {
    pub fn for_spec(spec: &Location) -> Self {
        Self { spec: spec.clone(), touched: RefCell::default(), fingerprint: Cell::default() }
    }

    /// Of the contents of every file that was read.
    pub fn fingerprint(&self) -> Fingerprint {
        self.fingerprint.get()
    }

    /// Every path on disk that was read or looked for.
    pub fn touched(&self) -> Vec<PathBuf> {
        self.touched.borrow().iter().cloned().collect()
    }

    /// The game's own spec. That it cannot be read is the caller's fault, not a finding about the game.
    pub fn spec(&self) -> io::Result<Result<Arc<Source>, Diagnostic>> {
        let bytes = self.read(&self.spec, SizeLimit::TEXT)?;
        let top = Source::new(self.spec.clone(), String::new()).span(0..0);
        Ok(within(bytes, &self.spec, SizeLimit::TEXT, &top).and_then(|bytes| source(&self.spec, &bytes)))
    }

    /// The file or folder `name` beside the spec, whether or not it exists.
    pub fn beside_spec(&self, name: &str) -> Location {
        join(&parent(&self.spec), name)
    }

    /// Where a path leads from the file it was typed in. Any file but the spec may have come
    /// from a stranger, so it reaches only its own folder and the game's project.
    pub fn locate(&self, path: &Spanned<String>) -> Result<Location, Diagnostic> {
        let named_in = &path.span.source.location;
        let location = join(&parent(named_in), &path.trim().replace('\\', "/"));
        if *named_in != self.spec && *named_in != Location::CommandLine {
            self.confine(&location, &parent(named_in), &path.span)?;
        }
        Ok(location)
    }

    /// Refuses a `location` that, with links followed, lies neither in `folder` nor in the project.
    pub fn confine(&self, location: &Location, folder: &Location, blame: &Span) -> Result<(), Diagnostic> {
        let Location::Disk(path) = location else { return Ok(()) };
        let Ok(real) = fs::canonicalize(path) else { return Ok(()) };
        if [real_folder(folder), self.project()].into_iter().flatten().any(|root| real.starts_with(root)) {
            return Ok(());
        }
        let message = format!("`{location}` lies outside this file's folder and the game's project");
        Err(Diagnostic::new(Code::InvalidValue, blame, message, format!("copy it into `{}`", shown(folder))))
    }

    /// The enclosing git repository, else the spec's folder.
    fn project(&self) -> Option<PathBuf> {
        let folder = real_folder(&parent(&self.spec))?;
        Some(folder.ancestors().find(|folder| folder.join(".git").exists()).unwrap_or(&folder).to_owned())
    }

    /// The bytes of a file that was named at `blame`.
    pub fn bytes(&self, location: &Location, limit: SizeLimit, blame: &Span) -> Result<Cow<'static, [u8]>, Diagnostic> {
        let bytes = self.read(location, limit).map_err(|error| self.unreadable(location, &error, blame))?;
        within(bytes, location, limit, blame)
    }

    /// The text of a theme or template that was named at `blame`.
    pub fn text(&self, location: &Location, blame: &Span) -> Result<Arc<Source>, Diagnostic> {
        source(location, &self.bytes(location, SizeLimit::TEXT, blame)?)
    }

    /// The sorted names in a folder, without hidden ones.
    pub fn entries(&self, folder: &Location) -> io::Result<Vec<String>> {
        let Location::Disk(path) = folder else {
            let names = if let Location::BuiltIn(path) = folder { builtin::entries(path) } else { Vec::new() };
            return Ok(names.into_iter().map(str::to_owned).collect());
        };
        self.touched.borrow_mut().insert(path.clone());
        list(path)
    }

    pub fn unreadable(&self, location: &Location, error: &io::Error, blame: &Span) -> Diagnostic {
        if error.kind() != io::ErrorKind::NotFound {
            let message = format!("`{location}` cannot be read: {error}");
            return Diagnostic::new(Code::BadFile, blame, message, "name a file that you may read");
        }
        let neighbour = match location {
            Location::Disk(path) => path
                .file_name()
                .zip(path.parent())
                .and_then(|(name, folder)| nearest(&name.to_string_lossy(), list(folder).ok()?)),
            _ => None,
        };
        let help = match neighbour {
            Some(name) => format!("did you mean `{name}`?"),
            None => "a path counts from the folder of the file that it is written in".to_owned(),
        };
        Diagnostic::new(Code::MissingFile, blame, format!("there is no `{location}`"), help)
    }

    fn read(&self, location: &Location, limit: SizeLimit) -> io::Result<Cow<'static, [u8]>> {
        self.fetch(location, limit).inspect(|bytes| self.fingerprint.set(self.fingerprint.get().and(bytes)))
    }

    /// Reads at most one byte past the limit.
    fn fetch(&self, location: &Location, limit: SizeLimit) -> io::Result<Cow<'static, [u8]>> {
        match location {
            Location::BuiltIn(path) => builtin::bytes(path).map(Cow::Borrowed).ok_or(io::ErrorKind::NotFound.into()),
            Location::CommandLine => Err(io::ErrorKind::NotFound.into()),
            Location::Disk(path) => {
                self.touched.borrow_mut().insert(path.clone());
                // Opening a pipe or a device could wait for ever.
                let metadata = fs::metadata(path)?;
                if !metadata.is_file() {
                    return Err(io::Error::other(if metadata.is_dir() {
                        "it is a folder"
                    } else {
                        "it is not an ordinary file"
                    }));
                }
                let mut bytes = Vec::with_capacity(metadata.len().min(limit.bytes + 1) as usize);
                fs::File::open(path)?.take(limit.bytes + 1).read_to_end(&mut bytes)?;
                Ok(Cow::Owned(bytes))
            }
        }
    }
}

fn list(folder: &Path) -> io::Result<Vec<String>> {
    let entries = fs::read_dir(or_here(folder))?.collect::<io::Result<Vec<_>>>()?;
    let mut names: Vec<_> = entries.iter().map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
    names.retain(|name| !name.starts_with('.'));
    names.sort();
    Ok(names)
}

fn within(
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

fn source(location: &Location, bytes: &[u8]) -> Result<Arc<Source>, Diagnostic> {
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

pub fn parent(location: &Location) -> Location {
    match location {
        Location::BuiltIn(path) => Location::BuiltIn(path.rsplit_once('/').map_or("", |(folder, _)| folder).to_owned()),
        Location::Disk(path) => Location::Disk(path.parent().unwrap_or(Path::new("")).to_owned()),
        Location::CommandLine => Location::Disk(PathBuf::new()),
    }
}

pub fn join(folder: &Location, name: &str) -> Location {
    match folder {
        Location::BuiltIn(path) => Location::BuiltIn(format!("{path}/{name}")),
        Location::Disk(path) => Location::Disk(path.join(name)),
        Location::CommandLine => Location::Disk(name.into()),
    }
}

/// Whether a file, with links followed, lies in `folder`. One that does not exist reaches nothing.
pub fn lies_in(location: &Location, folder: &Location) -> bool {
    let Location::Disk(path) = location else { return true };
    fs::canonicalize(path).map_or(true, |real| real_folder(folder).is_some_and(|root| real.starts_with(root)))
}

/// The same for one file, by whatever path it was reached.
pub fn canonical(location: &Location) -> Location {
    real_folder(location).map_or_else(|| location.clone(), Location::Disk)
}

/// Whether a name is meant as a path and not as the name of something built in.
pub fn looks_like_path(name: &str) -> bool {
    name.contains(['/', '\\', '.'])
}

fn or_here(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}

fn shown(folder: &Location) -> String {
    match folder {
        Location::Disk(path) => or_here(path).display().to_string(),
        other => other.to_string(),
    }
}

fn real_folder(folder: &Location) -> Option<PathBuf> {
    let Location::Disk(path) = folder else { return None };
    fs::canonicalize(or_here(path)).ok()
}
