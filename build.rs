//! The built-in files are compiled in, so a change to one must rebuild the crate.

fn main() {
    for folder in ["fonts", "games", "pictures", "templates", "themes"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
