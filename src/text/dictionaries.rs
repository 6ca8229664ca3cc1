//! The dictionaries that say where words end in the scripts without spaces. The static site fetches them.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use icu_provider::prelude::*;
use icu_segmenter::LineSegmenter;
use icu_segmenter::provider::{Baked, SegmenterDictionaryExtendedV1 as Dictionary, UCharDictionaryBreakData};
use zerovec::ZeroVec;

use crate::files::fetched::{self, File};

/// Each dictionary's name in ICU, and the characters of its script.
const SCRIPTS: [(&str, RangeInclusive<char>); 4] = [
    ("thaidict", '\u{e00}'..='\u{e7f}'),
    ("laodict", '\u{e80}'..='\u{eff}'),
    ("burmesedict", '\u{1000}'..='\u{109f}'),
    ("khmerdict", '\u{1780}'..='\u{17ff}'),
];

/// Says whether a character is Thai, Lao, Burmese or Khmer. These scripts put no spaces between words.
pub fn is_unspaced(character: char) -> bool {
    SCRIPTS.iter().any(|(_, characters)| characters.contains(&character))
}

/// Lists the offsets at which a line may break.
pub fn line_breaks(text: &str) -> Vec<usize> {
    static FETCHED: [OnceLock<Vec<u8>>; SCRIPTS.len()] = [const { OnceLock::new() }; SCRIPTS.len()];
    if fetched::IS_ON {
        line_breaks_by(text, |script| FETCHED[script].get_or_init(|| fetched::file(SCRIPTS[script].0)))
    } else {
        line_breaks_by(text, compiled_in)
    }
}

/// Writes the files that the static site fetches.
pub fn files_to_fetch() -> Vec<File> {
    SCRIPTS.iter().enumerate().map(|(script, (name, _))| ((*name).to_owned(), compiled_in(script).to_vec())).collect()
}

fn compiled_in(script: usize) -> &'static [u8] {
    let id = DataIdentifierBorrowed::for_marker_attributes(DataMarkerAttributes::from_str_or_panic(SCRIPTS[script].0));
    let found: Option<DataResponse<Dictionary>> = Baked.load(DataRequest { id, ..Default::default() }).ok();
    found.and_then(|found| found.payload.get_static()).map_or(&[], |dictionary| dictionary.trie_data.as_bytes())
}

fn line_breaks_by(text: &str, bytes: fn(usize) -> &'static [u8]) -> Vec<usize> {
    let mut segmenter = LineSegmenter::new_for_non_complex_scripts(Default::default()).static_to_owned();
    segmenter.load_dictionary_unstable(&Needed { text, bytes }).expect("a dictionary is there or is not needed");
    segmenter.as_borrowed().segment_str(text).collect()
}

/// Gives ICU only the dictionaries that a text needs.
struct Needed<'a> {
    text: &'a str,
    /// Gives the dictionary of a script, by its place in [`SCRIPTS`].
    bytes: fn(usize) -> &'static [u8],
}

impl DataProvider<Dictionary> for Needed<'_> {
    fn load(&self, request: DataRequest) -> Result<DataResponse<Dictionary>, DataError> {
        let is_needed = |(name, characters): &(&str, RangeInclusive<char>)| {
            *name == request.id.marker_attributes.as_str() && self.text.contains(|found| characters.contains(&found))
        };
        let words =
            SCRIPTS.iter().position(is_needed).and_then(|script| ZeroVec::parse_bytes((self.bytes)(script)).ok());
        let trie_data = words.ok_or(DataErrorKind::IdentifierNotFound.into_error())?;
        let payload = DataPayload::from_owned(UCharDictionaryBreakData { trie_data });
        Ok(DataResponse { metadata: Default::default(), payload })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_script_breaks_as_with_all_dictionaries() {
        let texts = ["ภาษาไทยเป็นภาษาที่สวยงาม", "ພາສາລາວເປັນພາສາທາງການ", "မြန်မာဘာသာစကားသည်", "ភាសាខ្មែរជាភាសាកំណើត"];
        for text in texts.map(str::to_owned).into_iter().chain([texts.join(" and ")]) {
            let expected: Vec<_> = LineSegmenter::new_dictionary(Default::default()).segment_str(&text).collect();
            assert!(expected.len() > 2, "{text}");
            assert_eq!(line_breaks(&text), expected, "{text}");
        }
    }
}
