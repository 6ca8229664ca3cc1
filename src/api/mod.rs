//! The library's public face. Whatever is here must keep working in every later release.

pub(crate) mod analysis;
mod edits;
pub(crate) mod inspect;
mod options;
mod output;
mod versions;
#[cfg(feature = "os")]
pub(crate) mod write;

use std::fmt;
use std::path::Path;

pub use edits::edit_spec;
pub use options::Options;
pub use output::{Format, OutputFile};

use crate::compile::{Checked, Compiled, Pipeline, Product};
use crate::diagnostic::{Code, Diagnostic, Location, Severity};
use crate::error::Error;
use crate::files::{FileSystem, find};
use crate::game::Board;
use crate::odds;
use crate::scene::{Sheet, SheetKind};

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

/// Starts a pipeline, and runs it up to the proofs.
pub(crate) fn check<'a>(
    files: &'a dyn FileSystem,
    spec: &Location,
    options: &'a Options,
) -> Result<(Pipeline<'a>, Option<Checked>), Error> {
    options.validate()?;
    let mut pipeline = Pipeline::new(files, spec, &options.settings);
    let read = pipeline.read().map_err(|error| Error::new(format!("cannot read `{spec}`: {error}")))?;
    let checked = read.map(|spec| pipeline.check(spec));
    Ok((pipeline, checked))
}

/// Turns a fault in an option into an error, since that is a wrong call and no finding about the game.
pub(crate) fn refuse_wrong_call(diagnostics: &[Diagnostic]) -> Result<(), Error> {
    let is_wrong_call = |finding: &&Diagnostic| {
        finding.span.source.location == Location::CommandLine
            && finding.severity() == Severity::Error
            && finding.kind != Code::Limit
    };
    match diagnostics.iter().find(is_wrong_call) {
        Some(fault) => Err(Error::new(format!(
            "{}: {} ({}); {}",
            fault.span.source.text,
            fault.message(),
            fault.code(),
            fault.help()
        ))),
        None => Ok(()),
    }
}

/// A game that has been checked and, if it has no errors, laid out.
pub struct Compilation {
    pub(crate) compiled: Compiled,
    options: Options,
    /// All versions in one sheet, if they were asked for.
    versions: Option<Sheet>,
}

impl fmt::Debug for Compilation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Compilation").field("diagnostics", &self.diagnostics()).finish_non_exhaustive()
    }
}

impl Compilation {
    /// Runs the whole pipeline.
    pub(crate) fn of(files: &dyn FileSystem, spec: &Location, options: &Options) -> Result<Self, Error> {
        if let Some(count) = options.versions {
            return versions::compile(files, spec, options, count);
        }
        let (pipeline, checked) = check(files, spec, options)?;
        Self::draw(pipeline, checked, options)
    }

    /// Runs the rest of a pipeline that [`check`] has begun.
    pub(crate) fn draw(mut pipeline: Pipeline<'_>, checked: Option<Checked>, options: &Options) -> Result<Self, Error> {
        let product = checked.and_then(|checked| pipeline.draw(checked));
        let export = &options.export;
        if export.wants_png
            && let Some(product) = &product
        {
            pipeline.check_png_size(product, export.dpi, |sheet| export.includes(sheet.kind, Format::Png));
        }
        let compiled = pipeline.finish(product);
        refuse_wrong_call(&compiled.diagnostics)?;
        Ok(Self { compiled, options: options.clone(), versions: None })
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
            let first = self.diagnostics().iter().find(|finding| finding.severity() == Severity::Error);
            Error::new(format!(
                "the game has errors{}",
                first.map_or(String::new(), |first| format!(", such as {first}"))
            ))
        })
    }

    /// The sheets as files, the board first. With [`Options::versions`], the one file is `versions.pdf`.
    ///
    /// # Errors
    ///
    /// Where the game has errors, a PNG would be too large, or versions are asked for in another format than PDF.
    pub fn export(&self, formats: &[Format]) -> Result<Vec<OutputFile>, Error> {
        match &self.versions {
            Some(sheet) if formats.iter().all(|&format| format == Format::Pdf) => self.export_sheet(sheet, Format::Pdf),
            Some(_) => Err(Error::new("versions are one PDF, and have no other format".to_owned())),
            None => output::export(self.product()?, formats, &self.options.export),
        }
    }

    /// Finds the first sheet that `is_wanted`.
    pub(crate) fn sheet(&self, is_wanted: impl Fn(SheetKind) -> bool) -> Option<&Sheet> {
        self.compiled.product.as_ref()?.composition.sheets.iter().find(|sheet| is_wanted(sheet.kind))
    }

    /// Exports one of the game's own sheets, or one that was drawn for it later.
    pub(crate) fn export_sheet(&self, sheet: &Sheet, format: Format) -> Result<Vec<OutputFile>, Error> {
        output::files(self.product()?, sheet, format, &self.options.export).map_err(Error::new)
    }

    /// A race's odds for its fewest players, or a maze's routes, as `boardwright analyze --json` prints them.
    ///
    /// # Errors
    ///
    /// Where the game has errors.
    pub fn analyze(&self) -> Result<String, Error> {
        let game = &self.product()?.game;
        let json = match &game.board {
            Board::Race(race) => {
                odds::of(race, race.players.fewest.into(), &|_| true).map(|odds| analysis::of_race(game, race, &odds))
            }
            Board::Maze(maze) => Some(analysis::of_maze(game, maze)),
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
