//! Takes the Libertinus faces from their crate, lists the files of the editor's page, sizes the stack on Windows, and
//! rebuilds when a built-in file changes.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// `typst-assets` gives its fonts only all together. Libertinus Serif comes first; the rest are
/// large, and one is under the GPL, so they must not be linked.
const LIBERTINUS_FACES: usize = 6;

/// What Linux and macOS give the main thread. On Windows the linker decides, and would give it 1 MiB.
const STACK_BYTES: usize = 8 << 20;

/// What of `editor/` only the static site needs, and the endings of what no browser loads.
const SITE_ONLY: [&str; 3] = ["wasm", "hosts/browser", "hosts/browser.js"];
const NOT_SERVED: [&str; 3] = [".ts", ".md", "config.json"];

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
    if env::var_os("CARGO_FEATURE_CLI").is_some() {
        println!("cargo::rerun-if-changed=editor");
        fs::write(out.join("page.rs"), format!("&[{}]", page_files("")?))?;
    }
    typst_assets::fonts()
        .take(LIBERTINUS_FACES)
        .enumerate()
        .try_for_each(|(index, face)| fs::write(out.join(format!("libertinus-{index}.otf")), face))
}

/// Writes a pair of path and contents, in Rust, for each file of the page whose path begins with `folder`.
fn page_files(folder: &str) -> io::Result<String> {
    let names = fs::read_dir(Path::new("editor").join(folder))?.map(|entry| Ok(entry?.file_name()));
    let mut names = names.collect::<io::Result<Vec<_>>>()?;
    names.sort();
    let mut pairs = String::new();
    for name in names.iter().filter_map(|name| name.to_str()).filter(|name| !name.starts_with('.')) {
        let path = format!("{folder}{name}");
        if SITE_ONLY.contains(&&*path) || NOT_SERVED.iter().any(|ending| name.ends_with(ending)) {
            continue;
        }
        pairs += &if Path::new("editor").join(&path).is_dir() {
            page_files(&format!("{path}/"))?
        } else {
            format!("({path:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/editor/\", {path:?}))),\n")
        };
    }
    Ok(pairs)
}
