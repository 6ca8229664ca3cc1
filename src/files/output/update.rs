//! Replaces the files of one build with those of the next, in steps that may be interrupted anywhere.

use std::collections::{BTreeMap, VecDeque};
use std::fs;
use std::io;
use std::path::Path;

use tempfile::TempPath;

use super::manifest::{Entry, Manifest, contents_of};
use super::staging::{keep_aside, put_in_place, stage};
use super::{FolderChanges, InputFiles, cannot_write, mention_kept};
use crate::error::Error;
use crate::fingerprint::Fingerprint;

pub struct Update<'a> {
    folder: &'a Path,
    made_from: Fingerprint,
    /// The new files that still have their temporary names.
    staged: VecDeque<(Entry, TempPath)>,
    /// The new files that are in place.
    placed: Vec<Entry>,
    changes: FolderChanges,
    /// This comes last so that it is dropped last: the lock must outlive the temporary files.
    manifest: Manifest,
}

impl<'a> Update<'a> {
    /// Writes every file under a temporary name. If that fails, the earlier files are as they were.
    pub fn begin(folder: &'a Path, files: &[(&str, &[u8])], made_from: Fingerprint) -> Result<Self, Error> {
        let failed = |error: io::Error| cannot_write(folder, &error);
        let manifest = Manifest::open(folder).map_err(failed)?;
        let changes = FolderChanges { was_unfinished: manifest.recover().map_err(failed)?, ..Default::default() };
        let mut staged = VecDeque::new();
        for &(name, bytes) in files {
            let path = folder.join(name);
            let entry = Entry { name: name.to_owned(), contents: Fingerprint::of(bytes), made_from: Some(made_from) };
            staged.push_back((entry, stage(&path, bytes).map_err(|error| cannot_write(&path, &error))?));
        }
        let entries: Vec<_> = staged.iter().map(|(entry, _)| entry.clone()).collect();
        manifest.mark_unfinished(&entries).map_err(failed)?;
        Ok(Self { folder, made_from, staged, placed: Vec::new(), changes, manifest })
    }

    /// Puts the new files in place, and removes the outdated ones. If that fails, the folder stays marked as unfinished.
    pub fn finish(mut self, inputs: &InputFiles) -> Result<FolderChanges, Error> {
        match self.replace_files(inputs) {
            Ok(()) => Ok(self.changes),
            Err(error) => {
                let advice = "the folder may now hold old and new files; close any that is open, and build again";
                Err(mention_kept(Error::new(format!("{error}; {advice}")), &self.changes.kept))
            }
        }
    }

    fn replace_files(&mut self, inputs: &InputFiles) -> Result<(), Error> {
        while !self.staged.is_empty() {
            self.place_next()?;
        }
        let mut entries = self.remove_outdated(inputs)?;
        entries.append(&mut self.placed);
        let saved = self.manifest.save(&entries).and_then(|()| self.manifest.mark_finished());
        saved.map_err(|error| cannot_write(self.folder, &error))
    }

    /// Gives the next new file its real name, after moving the user's file of that name out of the way.
    pub fn place_next(&mut self) -> Result<(), Error> {
        let Some((entry, temporary)) = self.staged.pop_front() else { return Ok(()) };
        let path = self.folder.join(&entry.name);
        if self.manifest.is_users_file(&path, &entry) {
            self.changes.kept.push(keep_aside(&path).map_err(|error| cannot_write(&path, &error))?);
        }
        put_in_place(temporary, &path).map_err(|error| cannot_write(&path, &error))?;
        self.placed.push(entry);
        Ok(())
    }

    /// Removes our earlier files that do not belong with the new ones, and gives the entries of those that do.
    fn remove_outdated(&mut self, inputs: &InputFiles) -> Result<Vec<Entry>, Error> {
        let mut earlier: BTreeMap<&str, Vec<&Entry>> = BTreeMap::new();
        for entry in self.manifest.entries() {
            earlier.entry(&entry.name).or_default().push(entry);
        }
        for entry in &self.placed {
            earlier.remove(entry.name.as_str());
        }
        let is_current = |entry: &Entry| entry.made_from.is_none_or(|made_from| made_from == self.made_from);
        let mut current = Vec::new();
        for (name, entries) in earlier {
            if entries.iter().all(|entry| is_current(entry)) {
                current.extend(entries.into_iter().cloned());
                continue;
            }
            // After an interrupted build, only its contents tell which build a file is from.
            let path = self.folder.join(name);
            let found = contents_of(&path);
            let matching: Vec<_> = entries.into_iter().filter(|entry| Some(entry.contents) == found).collect();
            if let Some(&entry) = matching.iter().find(|entry| is_current(entry)) {
                current.push(entry.clone());
            } else if !matching.is_empty() && inputs.reader_of(&path).is_none() {
                fs::remove_file(&path)
                    .map_err(|error| Error::new(format!("cannot remove the outdated `{}`: {error}", path.display())))?;
                self.changes.removed.push(name.to_owned());
            } else if path.is_file() {
                // It loses its entry, so from now on it counts as the user's.
                self.changes.left.push(name.to_owned());
            }
        }
        Ok(current)
    }
}
