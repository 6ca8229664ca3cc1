//! Takes the Libertinus faces from their crate, sizes the stack on Windows, and rebuilds when a built-in file changes.

use std::path::PathBuf;
use std::{env, fs, io};

/// `typst-assets` gives its fonts only all together. Libertinus Serif comes first; the rest are
/// large, and one is under the GPL, so they must not be linked.
const LIBERTINUS_FACES: usize = 6;

/// What Linux and macOS give the main thread. On Windows the linker decides, and would give it 1 MiB.
const STACK_BYTES: usize = 8 << 20;

fn main() -> io::Result<()> {
    for folder in ["fonts", "games", "pictures", "templates", "themes"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    match env::var("TARGET").unwrap_or_default().split_once("-windows-") {
        Some((_, "msvc")) => println!("cargo::rustc-link-arg-bins=/STACK:{STACK_BYTES}"),
        Some(_) => println!("cargo::rustc-link-arg-bins=-Wl,--stack,{STACK_BYTES}"),
        None => {}
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    typst_assets::fonts()
        .take(LIBERTINUS_FACES)
        .enumerate()
        .try_for_each(|(index, face)| fs::write(out.join(format!("libertinus-{index}.otf")), face))
}
