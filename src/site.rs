//! What the static site's WebAssembly needs. It is public only so that `editor/wasm` can call it.

pub use crate::editor::Editor;
pub use crate::files::fetched::fetch_with;

use crate::fonts;
use crate::picture::emoji;
use crate::text::dictionaries;

/// Gives the name and the contents of each file that the site fetches. They are served compressed with gzip.
pub fn files_to_fetch() -> Vec<(String, Vec<u8>)> {
    [fonts::files_to_fetch(), emoji::files_to_fetch(), dictionaries::files_to_fetch()].concat()
}
