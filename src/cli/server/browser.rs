//! Starts the user's browser.

use std::process::{Command, Stdio};
use std::thread;

use crate::cli::terminal;

/// Opens an address, and does not wait for the browser.
pub fn open_in_browser(address: String) {
    // No shell comes between: `cmd /c start` would take `&`, `%` and `^` in an address for its own.
    let (program, first): (&str, &[&str]) = match std::env::consts::OS {
        "windows" => ("rundll32", &["url.dll,FileProtocolHandler"]),
        "macos" => ("open", &[]),
        _ => ("xdg-open", &[]),
    };
    thread::spawn(move || {
        let opened = Command::new(program)
            .args(first)
            .arg(address)
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status();
        if !opened.is_ok_and(|status| status.success()) {
            terminal::note("no browser could be started; open that address in one\n");
        }
    });
}
