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
use crate::files::{find, output::write_all};
use crate::game::Board;
use crate::odds;

/// A wrong call, or a file that cannot be read or written. Faults of a game are [`Diagnostic`]s.
#[derive(Clone, Debug)]
pub struct Error(String);

impl Error {
    pub(crate) fn new(message: String) -> Self {
        Self(message)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// Reads a game, checks it, and composes its sheets.
///
/// `game` is a spec file, a folder that holds `game.toml`, or the name of a built-in game.
///
/// # Errors
///
/// Where there is no such game, its spec cannot be read, or an option has a value that it cannot take.
pub fn compile(game: impl AsRef<Path>, options: &Options) -> Result<Compilation, Error> {
    Compilation::of(&find::one(game.as_ref())?.spec, options)
}

/// Runs a pipeline. A fault in an option is a wrong call, and no finding about the game.
pub(crate) fn checked<T>(
    pipeline: fn(&Location, &Options) -> std::io::Result<Compiled<T>>,
    spec: &Location,
    options: &Options,
) -> Result<Compiled<T>, Error> {
    options.validate()?;
    let compiled = pipeline(spec, options).map_err(|error| Error(format!("cannot read `{spec}`: {error}")))?;
    let is_wrong_call = |finding: &&Diagnostic| {
        finding.span.source.location == Location::CommandLine
            && finding.severity() == crate::Severity::Error
            && finding.code() != "limit"
    };
    match compiled.diagnostics.iter().find(is_wrong_call) {
        Some(fault) => {
            Err(Error(format!("{}: {} ({}); {}", fault.span.source.text, fault.message(), fault.code(), fault.help())))
        }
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
    pub(crate) fn of(spec: &Location, options: &Options) -> Result<Self, Error> {
        Ok(Self { compiled: checked(compile::compile, spec, options)?, options: options.clone() })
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
            Error(format!("the game has errors{}", first.map_or(String::new(), |first| format!(", such as {first}"))))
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
    pub fn write(&self, folder: impl AsRef<Path>, formats: &[Format]) -> Result<Vec<OutputFile>, Error> {
        Ok(self.write_and_tidy(folder.as_ref(), formats)?.0)
    }

    /// With the names of the outdated files that were removed.
    pub(crate) fn write_and_tidy(
        &self,
        folder: &Path,
        formats: &[Format],
    ) -> Result<(Vec<OutputFile>, Vec<String>), Error> {
        let files = self.export(formats)?;
        let removed = write_all(folder, &files, self.options.added_to(self.compiled.inputs))?;
        Ok((files, removed))
    }

    pub(crate) fn export_sheet(&self, name: &str, format: Format) -> Result<Vec<OutputFile>, Error> {
        let product = self.product()?;
        let sheet = product.composition.sheets.iter().find(|sheet| sheet.kind.name() == name);
        sheet.map_or(Ok(Vec::new()), |sheet| output::files(product, sheet, format, &self.options).map_err(Error))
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
