//! The `preview` command: serves a local web page that shows the game and updates on each save.

mod server;
mod state;
mod watch;

use std::process::{Command, Stdio};
use std::sync::Arc;
use std::thread;

use super::arguments::Preview;
use super::{Status, terminal};
use crate::Error;
use crate::files::Disk;
use crate::files::find;
use state::Shared;
use watch::Watcher;

/// This port is tried first, so that a page left open reconnects to the next preview.
const USUAL_PORT: u16 = 6363;

/// Watches the game's files and serves the page until the program is stopped.
pub fn run(arguments: &Preview) -> Result<Status, Error> {
    let mut options = arguments.layout.options()?.solution(true);
    options.settings.wants_square_rules = true;
    let shared = Arc::new(Shared::default());
    let watcher = Watcher::start(find::one(&Disk, &arguments.game)?.spec, options, Arc::clone(&shared))?;
    let listen = |port: u16| {
        server::listen(port)
            .map_err(|error| Error::new(format!("cannot listen on port {port}: {error}; choose another with --port")))
    };
    let listener = arguments.port.map_or_else(|| listen(USUAL_PORT).or_else(|_| listen(0)), listen)?;
    let port = listener.server_addr().to_ip().map_or(0, |address| address.port());
    let address = format!("http://127.0.0.1:{port}/");
    terminal::note(&format!("the preview is at {address} (Ctrl-C ends it)\n"));
    if !arguments.no_open {
        thread::spawn(move || open(&address));
    }
    thread::spawn(move || watcher.follow());
    for request in listener.incoming_requests() {
        let shared = Arc::clone(&shared);
        thread::spawn(move || server::answer(request, port, &shared));
    }
    Ok(Status::Fine)
}

/// Opens an address in the user's browser.
fn open(address: &str) {
    let (program, first): (&str, &[&str]) = match std::env::consts::OS {
        "windows" => ("cmd", &["/c", "start", ""]),
        "macos" => ("open", &[]),
        _ => ("xdg-open", &[]),
    };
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
}
