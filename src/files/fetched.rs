//! The static site does not compile in the built-in fonts, emoji and dictionaries, but fetches each when it is first needed.
//!
//! Its files are written by the same build that reads them, so one that is not as expected is a fault of ours.

use std::collections::BTreeMap;
use std::io::Read;
use std::sync::{Mutex, OnceLock, PoisonError};

use flate2::read::GzDecoder;
use serde::{Deserialize, Serialize};

/// It is a constant, so that the linker drops whatever is reached only when it is false.
pub const IS_ON: bool = cfg!(all(feature = "fetch", target_family = "wasm"));

/// A file for the site's folder, as its name and its contents. It is stored there with gzip.
pub type File = (String, Vec<u8>);

static FETCH: OnceLock<fn(&str) -> Vec<u8>> = OnceLock::new();

/// Sets the function that fetches a file by its name. If that fails, it must end the job rather than return.
pub fn fetch_with(fetch: fn(&str) -> Vec<u8>) {
    FETCH.get_or_init(|| fetch);
}

/// Fetches a file, and undoes its compression.
pub fn file(name: &str) -> Vec<u8> {
    let fetch = FETCH.get().expect("with the feature `fetch`, `fetch_with` is called first");
    let mut bytes = Vec::new();
    GzDecoder::new(&fetch(name)[..]).read_to_end(&mut bytes).expect("a fetched file is whole");
    bytes
}

pub fn json_file(name: String, contents: &impl Serialize) -> File {
    (name, serde_json::to_vec(contents).expect("lists of texts and numbers can be written as JSON"))
}

pub fn from_json<T: for<'a> Deserialize<'a>>(bytes: &[u8]) -> T {
    serde_json::from_slice(bytes).expect("a fetched file is of this build")
}

/// A bundle is closed when it has this many bytes. That makes about 16 emoji, so a page of them takes a few requests.
const BUNDLE_BYTES: usize = 64_000;

/// Many short texts, which are fetched several at a time.
pub struct Bundles {
    name: &'static str,
    fetch: fn(&str) -> Vec<u8>,
    /// The number of each key's bundle.
    index: BTreeMap<String, usize>,
    texts: Mutex<BTreeMap<String, String>>,
}

impl Bundles {
    /// Writes the files. Texts that follow each other share one.
    pub fn files(name: &str, texts: impl IntoIterator<Item = (String, String)>) -> Vec<File> {
        let (mut index, mut bundles, mut size) = (BTreeMap::new(), Vec::<BTreeMap<_, _>>::new(), BUNDLE_BYTES);
        for (key, text) in texts {
            if size >= BUNDLE_BYTES {
                bundles.push(BTreeMap::new());
                size = 0;
            }
            size += text.len();
            let last = bundles.len() - 1;
            index.insert(key.clone(), last);
            bundles[last].insert(key, text);
        }
        let bundles = bundles.iter().enumerate().map(|(number, texts)| json_file(format!("{name}-{number}"), texts));
        bundles.chain([json_file(name.to_owned(), &index)]).collect()
    }

    /// Fetches the index of what [`Self::files`] wrote.
    pub fn open(name: &'static str, fetch: fn(&str) -> Vec<u8>) -> Self {
        Self { name, fetch, index: from_json(&fetch(name)), texts: Mutex::default() }
    }

    /// Lists the keys, sorted.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.index.keys().map(String::as_str)
    }

    pub fn get(&self, key: &str) -> Option<String> {
        let number = self.index.get(key)?;
        let mut texts = self.texts.lock().unwrap_or_else(PoisonError::into_inner);
        if !texts.contains_key(key) {
            texts.append(&mut from_json(&(self.fetch)(&format!("{}-{number}", self.name))));
        }
        texts.get(key).cloned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts() -> impl Iterator<Item = (String, String)> {
        ["z", "y", "x", "w", "v"].into_iter().map(|key| (key.to_owned(), key.repeat(BUNDLE_BYTES / 2)))
    }

    #[test]
    fn a_bundle_is_fetched_once_and_only_for_a_text_that_it_has() {
        static FETCHED: Mutex<Vec<String>> = Mutex::new(Vec::new());
        let bundles = Bundles::open("letters", |name| {
            FETCHED.lock().unwrap().push(name.to_owned());
            Bundles::files("letters", texts()).into_iter().find(|(known, _)| known == name).unwrap().1
        });
        assert_eq!(bundles.keys().collect::<String>(), "vwxyz");
        assert_eq!(bundles.get("a"), None);
        for (key, text) in texts().skip(2) {
            assert_eq!(bundles.get(&key), Some(text));
        }
        assert_eq!(*FETCHED.lock().unwrap(), ["letters", "letters-1", "letters-2"]);
    }
}
