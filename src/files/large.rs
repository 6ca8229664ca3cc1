//! Reads files that are too large to hold, or to read at every compile. Each is known by the hash of its contents.

use std::borrow::Cow;

use super::{Files, SizeLimit, check_size};
use crate::diagnostic::{Code, Diagnostic, Location, Span};
use crate::fingerprint::Fingerprint;

type Bytes = Cow<'static, [u8]>;

impl Files<'_> {
    /// Gives a key that stands for a file as it is now, if that can be told without reading it.
    pub fn stamp(&self, location: &Location) -> Option<Fingerprint> {
        let Location::File(path) = location else { return None };
        Some(Fingerprint::of(path.as_os_str().as_encoded_bytes()).with(Fingerprint(self.system.stamp(path)?)))
    }

    /// Reads a file, and gives it with the hash of its contents.
    pub fn hashed(
        &self,
        location: &Location,
        limit: SizeLimit,
        blame: &Span,
    ) -> Result<(Bytes, Fingerprint), Diagnostic> {
        let (bytes, contents) = self.with_hash(location, limit, blame)?;
        self.count_as_read(location, contents);
        Ok((bytes, contents))
    }

    /// Counts a file among the game's inputs, just as [`Self::hashed`] does.
    pub fn count_as_read(&self, location: &Location, contents: Fingerprint) {
        if let Location::File(path) = location {
            self.touched.borrow_mut().insert(path.clone());
        }
        self.fingerprint.set(self.fingerprint.get().with(contents));
    }

    /// Reads a file that is among the inputs already, and makes sure that it still has those contents.
    pub fn again(
        &self,
        location: &Location,
        limit: SizeLimit,
        contents: Fingerprint,
        blame: &Span,
    ) -> Result<Bytes, Diagnostic> {
        let (bytes, found) = self.with_hash(location, limit, blame)?;
        if found == contents {
            return Ok(bytes);
        }
        let message = format!("`{location}` changed while it was being read");
        Err(Diagnostic::new(Code::BadFile, blame, message, "wait until it is saved or copied, and try again"))
    }

    fn with_hash(
        &self,
        location: &Location,
        limit: SizeLimit,
        blame: &Span,
    ) -> Result<(Bytes, Fingerprint), Diagnostic> {
        let bytes = self.read_unnoted(location, limit).map_err(|error| self.unreadable(location, &error, blame))?;
        let contents = Fingerprint::of_large(&bytes);
        Ok((check_size(bytes, location, limit, blame)?, contents))
    }
}
