//! Standard output for what was asked for, and standard error for all else.

use std::io::{self, Write};

use super::Status;
use crate::Error;

/// The start of Unicode's visible symbols for the control characters, such as ␛.
const CONTROL_PICTURES: u32 = 0x2400;

/// A reader that stops early, as `head` does, is no fault.
pub fn answer(text: &str) -> Result<Status, Error> {
    let mut out = anstream::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::new(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(Status::Fine),
    }
}

pub fn note(text: &str) {
    // If this fails, there is nowhere left to say so.
    let _ = anstream::stderr().lock().write_all(text.as_bytes());
}

pub fn failure(error: &Error) -> Status {
    note(&format!("\x1b[1;91merror\x1b[0m: {}\n", harmless(&error.to_string())));
    Status::Failed
}

/// The user's text with nothing in it that a terminal would act on.
pub fn harmless(text: &str) -> String {
    let shown = |c: char| match c {
        '\n' | '\t' | '\u{2028}' => ' ',
        '\0'..='\x1f' => char::from_u32(CONTROL_PICTURES + u32::from(c)).unwrap_or(char::REPLACEMENT_CHARACTER),
        '\x7f'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(shown).collect()
}
