//! The SVG of emoji and flags. It is compiled in, but for the static site, which fetches it.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use pictogram_icons_fluent_emoji::LIBRARY;

use super::{flags, words};
use crate::files::fetched::{self, Bundles, File};

pub const COLOR: &str = "flat";
pub const LINE_ART: &str = "high_contrast";
const FLAG: &str = "flag";
const BUNDLES: &str = "emoji";

/// Its keys are such as `flat/cat` and `flag/it`.
static FETCHED: LazyLock<Bundles> = LazyLock::new(|| Bundles::open(BUNDLES, fetched::file));

/// The names of the emoji's pictures, sorted. Flags are not among them.
pub static NAMES: LazyLock<Vec<&'static str>> = LazyLock::new(|| {
    let mut names: Vec<_> = if fetched::IS_ON {
        FETCHED.keys().filter_map(|key| key.strip_prefix(COLOR)?.strip_prefix('/')).collect()
    } else {
        LIBRARY.variant(COLOR).map(|icon| icon.name).collect()
    };
    names.sort_unstable();
    names
});

/// Gives an emoji's `<svg>` element in one of the looks, without the `<svg` that it begins with.
pub fn emoji(name: &str, look: &str) -> Option<String> {
    if fetched::IS_ON { FETCHED.get(&key(look, name)) } else { compiled_in(name, look) }
}

/// As [`emoji`], for the flag with this code.
pub fn flag(code: &str) -> Option<String> {
    if fetched::IS_ON { FETCHED.get(&key(FLAG, code)) } else { flags::compiled_in(code) }
}

fn key(look: &str, name: &str) -> String {
    format!("{look}/{name}")
}

fn compiled_in(name: &str, look: &str) -> Option<String> {
    let art = &LIBRARY.get(name, look)?.svg;
    Some(format!(r#"viewBox="{}" {}>{}</svg>"#, art.view_box, art.attrs, art.body))
}

/// Writes the files that the static site fetches. They go in Unicode's order, in which like things stand together.
pub fn files_to_fetch() -> Vec<File> {
    let gist = |name: &str| {
        let mut words = words(name);
        words.retain(|word| word != "person");
        words.sort();
        words
    };
    let places: BTreeMap<_, _> = emojis::iter().enumerate().map(|(place, emoji)| (gist(emoji.name()), place)).collect();
    let mut names: Vec<_> = LIBRARY.variant(COLOR).map(|icon| icon.name).collect();
    names.sort_by_cached_key(|name| places.get(&gist(name)));
    let in_look = |look| names.iter().filter_map(move |name| Some((key(look, name), compiled_in(name, look)?)));
    let flags = flags::FLAGS.iter().filter_map(|flag| Some((key(FLAG, flag.code), flags::compiled_in(flag.code)?)));
    Bundles::files(BUNDLES, in_look(COLOR).chain(in_look(LINE_ART)).chain(flags))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_files_to_fetch_have_every_picture() {
        static FILES: LazyLock<BTreeMap<String, Vec<u8>>> = LazyLock::new(|| files_to_fetch().into_iter().collect());
        let bundles = Bundles::open(BUNDLES, |name| FILES[name].clone());
        for (name, look) in NAMES.iter().flat_map(|name| [(name, COLOR), (name, LINE_ART)]) {
            assert!(bundles.get(&key(look, name)) == emoji(name, look), "{name} in {look}");
        }
        for known in flags::FLAGS.iter() {
            assert!(bundles.get(&key(FLAG, known.code)) == Some(flag(known.code).unwrap()), "{}", known.name);
        }
    }
}
