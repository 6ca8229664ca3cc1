//! Writes a game's files to the disk.

use std::path::Path;

use super::{Compilation, Format, OutputFile};
use crate::error::Error;
use crate::files::output::{self, FolderChanges, InputFiles};
use crate::fingerprint::Fingerprint;

impl Compilation {
    /// Exports into a folder, which is made if need be.
    ///
    /// A file that is in the way is replaced only if an earlier call wrote it and it has not been changed since. Any
    /// other is renamed, as `rules.md` to `rules.kept.md`; [`Self::write_and_report`] says which. Unchanged files that
    /// an earlier call made from other inputs are removed. A failure never leaves a file half written.
    ///
    /// # Errors
    ///
    /// As for [`Self::export`], where a file cannot be written, and where one would replace a file that the game reads.
    pub fn write(&self, folder: impl AsRef<Path>, formats: &[Format]) -> Result<Vec<OutputFile>, Error> {
        Ok(self.write_and_report(folder, formats)?.0)
    }

    /// Does what [`Self::write`] does, and also says what became of the files that were in the folder.
    ///
    /// # Errors
    ///
    /// As for [`Self::write`].
    pub fn write_and_report(
        &self,
        folder: impl AsRef<Path>,
        formats: &[Format],
    ) -> Result<(Vec<OutputFile>, FolderChanges), Error> {
        let export = Export::of(self, formats)?;
        let changes = export.write(folder.as_ref(), &self.input_files())?;
        Ok((export.files, changes))
    }

    /// Gives the files that this game has read.
    pub(crate) fn input_files(&self) -> InputFiles {
        let mut inputs = InputFiles::default();
        inputs.add(&self.compiled.spec, &self.compiled.real_paths);
        inputs
    }
}

/// A game's files, ready to be written. They take far less memory than the game does.
pub struct Export {
    pub files: Vec<OutputFile>,
    made_from: Fingerprint,
}

impl Export {
    pub fn of(game: &Compilation, formats: &[Format]) -> Result<Self, Error> {
        Ok(Self { files: game.export(formats)?, made_from: game.options.added_to(game.compiled.inputs) })
    }

    pub fn write(&self, folder: &Path, inputs: &InputFiles) -> Result<FolderChanges, Error> {
        let files: Vec<_> = self.files.iter().map(|file| (file.name(), file.bytes())).collect();
        output::write_all(folder, &files, self.made_from, inputs)
    }
}
