//! The one error type of the library.

use std::fmt;

/// A wrong call, or a file that cannot be read or written. Faults of a game are [`Diagnostic`](crate::Diagnostic)s.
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
