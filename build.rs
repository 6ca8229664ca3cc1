//! Takes the Libertinus faces from their crate, and rebuilds when a built-in file changes.

use std::path::PathBuf;
use std::{env, fs, io};

/// `typst-assets` gives its fonts only all together. Libertinus Serif comes first; the rest are
/// large, and one is under the GPL, so they must not be linked.
const LIBERTINUS_FACES: usize = 6;

fn main() -> io::Result<()> {
    for folder in ["fonts", "games", "pictures", "templates", "themes"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    typst_assets::fonts()
        .take(LIBERTINUS_FACES)
        .enumerate()
        .try_for_each(|(index, face)| fs::write(out.join(format!("libertinus-{index}.otf")), face))
}
