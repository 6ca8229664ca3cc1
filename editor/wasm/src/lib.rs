//! The editor's engine as WebAssembly.
//!
//! `scripts/build-site` links it three times, and each module holds only what its exports reach:
//!
//! - The library exports `answer` and `forget`.
//! - The unpacker exports `unpack`. The site has the library in Brotli, which not every browser unpacks for a script.
//! - The writer exports `write_files`, and alone holds the fonts and emoji. It runs while the site is built.

mod host;

use std::cell::Cell;
use std::io;
use std::panic;
use std::path::{Path, PathBuf};

use boardwright::editor::Editor;
use boardwright::{FileSystem, MemoryFiles, site};

use host::ask;

thread_local! {
    static EDITOR: Editor = {
        panic::set_hook(Box::new(|panic| drop(ask("panic", panic.to_string().as_bytes()))));
        site::fetch_with(|name| ask("fetch", name.as_bytes()));
        Editor::default()
    };
    /// Counts how often the game's files have changed.
    static CHANGES: Cell<u128> = const { Cell::new(0) };
}

/// Answers the message that the host holds.
#[unsafe(no_mangle)]
pub extern "C" fn answer() {
    let reply = EDITOR.with(|editor| editor.answer(&HostFiles::new(), &ask("message", &[])));
    ask("reply", &reply);
}

/// Says that the game's files have changed.
#[unsafe(no_mangle)]
pub extern "C" fn forget() {
    CHANGES.set(CHANGES.get() + 1);
    EDITOR.with(Editor::forget);
}

/// Undoes the compression of what the host holds. The reply is empty if that is damaged.
#[unsafe(no_mangle)]
pub extern "C" fn unpack() {
    let mut bytes = Vec::new();
    let is_whole = brotli_decompressor::BrotliDecompress(&mut &ask("message", &[])[..], &mut bytes).is_ok();
    ask("reply", if is_whole { &bytes } else { &[] });
}

/// Hands the host each file that the site fetches.
#[unsafe(no_mangle)]
pub extern "C" fn write_files() {
    for (name, contents) in site::files_to_fetch() {
        ask("name", name.as_bytes());
        ask("contents", &contents);
    }
}

/// The game's files. Their contents stay with the host until one is read.
struct HostFiles {
    /// Each file is empty here.
    names: MemoryFiles,
}

impl HostFiles {
    fn new() -> Self {
        let names = ask("names", &[]);
        let names = String::from_utf8_lossy(&names);
        Self { names: names.lines().fold(MemoryFiles::new(), |files, name| files.with(name, [])) }
    }
}

impl FileSystem for HostFiles {
    fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>> {
        self.names.read(path, most)?;
        let name = self.real_path(path).ok_or(io::ErrorKind::NotFound)?;
        Ok(ask("read", name.to_string_lossy().as_bytes()))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        self.names.list(folder)
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.names.is_folder(path)
    }

    fn stamp(&self, _: &Path) -> Option<u128> {
        Some(CHANGES.get())
    }

    fn real_path(&self, path: &Path) -> Option<PathBuf> {
        self.names.real_path(path)
    }
}
