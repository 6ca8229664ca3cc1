//! Writes to the terminal: results go to standard output, and everything else to standard error.

use std::io::{self, Write};
use std::path::Path;

use super::Status;
use crate::Error;
pub use crate::diagnostic::harmless;

/// Gives a path as it is safe to print.
pub fn shown(path: &Path) -> String {
    harmless(&path.display().to_string())
}

/// Writes a command's result to standard output. It is not an error if the reader stops early, as `head` does.
pub fn answer(text: &str) -> Result<Status, Error> {
    let mut out = anstream::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::new(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(Status::Fine),
    }
}

/// Writes a message to standard error.
pub fn note(text: &str) {
    // If this fails, there is nowhere left to say so.
    let _ = anstream::stderr().lock().write_all(text.as_bytes());
}

/// Prints an error, and returns the status for a failed command.
pub fn failure(error: &Error) -> Status {
    note(&format!("\x1b[1;91merror\x1b[0m: {}\n", harmless(&error.to_string())));
    Status::Failed
}
