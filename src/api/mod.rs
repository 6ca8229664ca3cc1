//! The library's public face. Whatever is here must keep working in every later release.

pub(crate) mod analysis;
pub(crate) mod inspect;
mod options;
mod output;

use std::fmt;
use std::path::Path;

pub use options::Options;
pub use output::{Format, OutputFile};

use crate::compile::{self, Compiled, Product};
use crate::diagnostic::{Diagnostic, Location};
use crate::error::Error;
use crate::files::{FileSystem, find};
use crate::game::Board;
use crate::odds;

/// Reads a game, checks it, and composes its sheets.
///
/// `game` is a spec file, a folder that holds `game.toml`, or the name of a built-in game.
///
/// # Errors
///
/// Where there is no such game, its spec cannot be read, or an option has a value that it cannot take.
#[cfg(feature = "os")]
pub fn compile(game: impl AsRef<Path>, options: &Options) -> Result<Compilation, Error> {
    compile_from(&crate::files::Disk, game, options)
}

/// Does what `compile` does, but reads the game's files from `files` and never from the disk.
///
/// ```
/// use boardwright::{MemoryFiles, Options, compile_from};
///
/// let files = MemoryFiles::new().with("game.toml", "title = 'Race'\n[track]\nsquares = 30");
/// assert!(!compile_from(&files, "game.toml", &Options::new())?.has_errors());
/// # Ok::<(), boardwright::Error>(())
/// ```
///
/// # Errors
///
/// Where there is no such game, its spec cannot be read, or an option has a value that it cannot take.
pub fn compile_from(files: &dyn FileSystem, game: impl AsRef<Path>, options: &Options) -> Result<Compilation, Error> {
    Compilation::of(files, &find::one(files, game.as_ref())?.spec, options)
}

/// Runs a pipeline. A fault in an option is a wrong call, and no finding about the game.
pub(crate) fn checked<T>(
    pipeline: fn(&dyn FileSystem, &Location, &Options) -> std::io::Result<Compiled<T>>,
    files: &dyn FileSystem,
    spec: &Location,
    options: &Options,
) -> Result<Compiled<T>, Error> {
    options.validate()?;
    let compiled =
        pipeline(files, spec, options).map_err(|error| Error::new(format!("cannot read `{spec}`: {error}")))?;
    let is_wrong_call = |finding: &&Diagnostic| {
        finding.span.source.location == Location::CommandLine
            && finding.severity() == crate::Severity::Error
            && finding.code() != "limit"
    };
    match compiled.diagnostics.iter().find(is_wrong_call) {
        Some(fault) => Err(Error::new(format!(
            "{}: {} ({}); {}",
            fault.span.source.text,
            fault.message(),
            fault.code(),
            fault.help()
        ))),
        None => Ok(compiled),
    }
}

/// A game that has been checked and, if it has no errors, laid out.
pub struct Compilation {
    pub(crate) compiled: Compiled<Product>,
    options: Options,
}

impl fmt::Debug for Compilation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Compilation").field("diagnostics", &self.diagnostics()).finish_non_exhaustive()
    }
}

impl Compilation {
    pub(crate) fn of(files: &dyn FileSystem, spec: &Location, options: &Options) -> Result<Self, Error> {
        Ok(Self { compiled: checked(compile::compile, files, spec, options)?, options: options.clone() })
    }

    /// Errors and warnings, in the order of their places.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.compiled.diagnostics
    }

    /// Whether any diagnostic is an error, so that nothing can be exported.
    pub fn has_errors(&self) -> bool {
        self.compiled.product.is_none()
    }

    pub(crate) fn product(&self) -> Result<&Product, Error> {
        self.compiled.product.as_ref().ok_or_else(|| {
            let first = self.diagnostics().iter().find(|finding| finding.severity() == crate::Severity::Error);
            Error::new(format!(
                "the game has errors{}",
                first.map_or(String::new(), |first| format!(", such as {first}"))
            ))
        })
    }

    /// The sheets as files, the board first.
    ///
    /// # Errors
    ///
    /// Where the game has errors, or a PNG would be too large.
    pub fn export(&self, formats: &[Format]) -> Result<Vec<OutputFile>, Error> {
        output::export(self.product()?, formats, &self.options)
    }

    /// Exports into a folder, which is made if need be. A failure leaves the files that were there whole.
    /// Files that an earlier call wrote there from other inputs are removed, unless they have been changed.
    ///
    /// # Errors
    ///
    /// As for [`Self::export`], and where a file cannot be written.
    #[cfg(feature = "os")]
    pub fn write(&self, folder: impl AsRef<Path>, formats: &[Format]) -> Result<Vec<OutputFile>, Error> {
        Ok(self.write_and_tidy(folder.as_ref(), formats)?.0)
    }

    /// With the names of the outdated files that were removed.
    #[cfg(feature = "os")]
    pub(crate) fn write_and_tidy(
        &self,
        folder: &Path,
        formats: &[Format],
    ) -> Result<(Vec<OutputFile>, Vec<String>), Error> {
        let files = self.export(formats)?;
        let removed = crate::files::output::write_all(
            folder,
            &files.iter().map(|file| (file.name(), file.bytes())).collect::<Vec<_>>(),
            self.options.added_to(self.compiled.inputs),
        )?;
        Ok((files, removed))
    }

    pub(crate) fn export_sheet(&self, name: &str, format: Format) -> Result<Vec<OutputFile>, Error> {
        let product = self.product()?;
        let sheet = product.composition.sheets.iter().find(|sheet| sheet.kind.name() == name);
        sheet.map_or(Ok(Vec::new()), |sheet| output::files(product, sheet, format, &self.options).map_err(Error::new))
    }

    /// A race's odds for its fewest players, or a maze's routes, as `boardwright analyze --json` prints them.
    ///
    /// # Errors
    ///
    /// Where the game has errors.
    pub fn analyze(&self) -> Result<String, Error> {
        let json = match &self.product()?.game.board {
            Board::Race(race) => {
                odds::of(race, race.players.fewest.into(), &|_| true).map(|odds| analysis::of_race(race, &odds))
            }
            Board::Maze(maze) => Some(analysis::of_maze(maze)),
        };
        Ok(json.unwrap_or_default().to_string())
    }

    /// The board's squares and their outlines as JSON, as `boardwright inspect` prints them.
    ///
    /// # Errors
    ///
    /// Where the game has errors.
    pub fn inspect(&self) -> Result<String, Error> {
        Ok(inspect::json(self.product()?).to_string())
    }
}
