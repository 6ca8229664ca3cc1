//! The bytes of the built-in faces.
//!
//! The static site fetches a face only when a text is tried in it. Until then a stub stands in, which has just the
//! tables that say what face it is. So the same faces are known there, and the same are chosen.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, OnceLock};

use serde::{Deserialize, Serialize};
use skrifa::FontRef;

use crate::files::fetched::{self, File};

pub type Bytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// The name of the fetched file that has the stubs.
const STUBS: &str = "fonts";
const NAMING_TABLES: [&[u8; 4]; 6] = [b"OS/2", b"cmap", b"head", b"hhea", b"maxp", b"name"];
/// The table `post` has the slant in a header of this length, and then every glyph's name.
const POST_HEADER: usize = 32;
/// A font begins with a header, and then a record for each table.
const HEADER: usize = 12;
const TABLE_RECORD: usize = 16;

fn compiled_in() -> Vec<&'static [u8]> {
    macro_rules! libertinus {
        ($($index:literal)*) => { [$(include_bytes!(concat!(env!("OUT_DIR"), "/libertinus-", $index, ".otf"))),*] };
    }
    static SERIF: [&[u8]; 6] = libertinus!(0 1 2 3 4 5);
    let sans = [
        notosans::REGULAR_TTF,
        notosans::BOLD_TTF,
        notosans::ITALIC_TTF,
        notosans::BOLD_ITALIC_TTF,
        dejavu::sans::regular(),
        dejavu::sans::bold(),
    ];
    SERIF.into_iter().chain(sans).collect()
}

/// Has `register` add each built-in face to a collection.
pub fn register_built_in(mut register: impl FnMut(Bytes)) {
    static FETCHED: LazyLock<Vec<Fetched>> = LazyLock::new(|| {
        let stubs: Vec<Stub> = fetched::from_json(&fetched::file(STUBS));
        stubs.iter().enumerate().map(|(number, stub)| Fetched::new(number, stub)).collect()
    });
    if fetched::IS_ON {
        for face in FETCHED.iter() {
            let entry = Arc::new(Entry { face, is_registered: AtomicBool::new(false) });
            register(entry.clone());
            entry.is_registered.store(true, Ordering::Relaxed);
        }
    } else {
        compiled_in().into_iter().for_each(|face| register(Arc::new(face)));
    }
}

/// Writes the files that the static site fetches.
pub fn files_to_fetch() -> Vec<File> {
    let faces = compiled_in();
    let stubs: Vec<_> = faces.iter().map(|face| Stub::of(face)).collect();
    let files = faces.iter().enumerate().map(|(number, face)| (file_name(number), face.to_vec()));
    files.chain([fetched::json_file(STUBS.to_owned(), &stubs)]).collect()
}

fn file_name(number: usize) -> String {
    format!("{STUBS}-{number}")
}

/// Parts of a face, each with its offset. They stay in their places, since a collection notes where `cmap` is.
#[derive(Serialize, Deserialize)]
struct Stub {
    length: usize,
    parts: Vec<(usize, Vec<u8>)>,
}

impl Stub {
    fn of(face: &[u8]) -> Self {
        let font = FontRef::new(face).expect("a built-in face is sound");
        let records = font.table_directory().table_records();
        let mut parts = vec![(0, face[..HEADER + TABLE_RECORD * records.len()].to_vec())];
        for record in records {
            let length = match &record.tag().to_be_bytes() {
                b"post" => POST_HEADER,
                tag if NAMING_TABLES.contains(&tag) => record.length() as usize,
                _ => continue,
            };
            let offset = record.offset() as usize;
            parts.push((offset, face[offset..][..length].to_vec()));
        }
        Self { length: face.len(), parts }
    }

    /// Gives the face with zeros in place of the rest.
    fn bytes(&self) -> Vec<u8> {
        let mut bytes = vec![0; self.length];
        for (offset, part) in &self.parts {
            bytes[*offset..][..part.len()].copy_from_slice(part);
        }
        bytes
    }
}

struct Fetched {
    name: String,
    stub: Vec<u8>,
    whole: OnceLock<Vec<u8>>,
}

impl Fetched {
    fn new(number: usize, stub: &Stub) -> Self {
        Self { name: file_name(number), stub: stub.bytes(), whole: OnceLock::new() }
    }
}

/// A face in one collection. It shows the stub while it is being added, and the whole face from then on.
struct Entry {
    face: &'static Fetched,
    is_registered: AtomicBool,
}

impl AsRef<[u8]> for Entry {
    fn as_ref(&self) -> &[u8] {
        let Fetched { name, stub, whole } = self.face;
        if self.is_registered.load(Ordering::Relaxed) { whole.get_or_init(|| fetched::file(name)) } else { stub }
    }
}

#[cfg(test)]
mod tests {
    use parley::fontique::{Blob, Collection, CollectionOptions};
    use resvg::usvg::fontdb;

    use super::*;

    /// Gives all that the two collections of fonts note about a face.
    fn noted(bytes: Vec<u8>) -> String {
        let mut collection = Collection::new(CollectionOptions { shared: false, system_fonts: false });
        let (family, fonts) = collection.register_fonts(Blob::from(bytes.clone()), None).remove(0);
        let font = &fonts[0];
        let for_text = (font.width(), font.style(), font.weight(), font.axes(), font.charmap_index());
        let mut database = fontdb::Database::new();
        database.load_font_data(bytes);
        let face = database.faces().next().unwrap();
        let for_art = (&face.families, &face.post_script_name, face.style, face.weight, face.stretch, face.monospaced);
        format!("{:?} {for_text:?} {for_art:?}", collection.family_name(family))
    }

    #[test]
    fn a_stub_is_small_and_is_taken_for_its_face() {
        for face in compiled_in() {
            let stub = Stub::of(face);
            assert_eq!(noted(stub.bytes()), noted(face.to_vec()));
            assert!(stub.parts.iter().map(|(_, part)| part.len()).sum::<usize>() < face.len() / 10);
        }
    }
}
