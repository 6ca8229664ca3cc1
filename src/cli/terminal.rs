//! Writes to the terminal: results go to standard output, and everything else to standard error.

use std::io::{self, Write};

use super::Status;
use crate::Error;

/// The start of Unicode's visible symbols for the control characters, such as ␛.
const CONTROL_PICTURES: u32 = 0x2400;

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

/// Makes the user's text safe to print, by replacing line breaks, control characters and text direction overrides.
pub fn harmless(text: &str) -> String {
    let shown = |c: char| match c {
        '\n' | '\t' | '\u{2028}' => ' ',
        '\0'..='\x1f' => char::from_u32(CONTROL_PICTURES + u32::from(c)).unwrap_or(char::REPLACEMENT_CHARACTER),
        '\x7f'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(shown).collect()
}
