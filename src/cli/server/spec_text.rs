//! A spec's file as the page sees it: a text whose lines end in `\n`, however the file is encoded.

use std::io::ErrorKind;

use crate::diagnostic::Location;
use crate::files::{Disk, FileSystem, SizeLimit, builtin, decode};

pub struct SpecFile {
    pub bytes: Vec<u8>,
    pub text: String,
}

/// Reads a spec, and gives `None` if there is no such file. The error says why it is of no use.
pub fn read(spec: &Location) -> Result<Option<SpecFile>, String> {
    let bytes = match spec {
        Location::File(path) => match Disk.read(path, SizeLimit::TEXT.bytes + 1) {
            Ok(bytes) => Some(bytes),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(format!("cannot read `{spec}`: {error}")),
        },
        Location::BuiltIn(path) => builtin::bytes(path).map(<[u8]>::to_vec),
        Location::CommandLine => None,
    };
    bytes.map(|bytes| SpecFile::of(spec, bytes)).transpose()
}

impl SpecFile {
    pub fn of(spec: &Location, bytes: Vec<u8>) -> Result<Self, String> {
        if bytes.len() as u64 > SizeLimit::TEXT.bytes {
            return Err(format!("`{spec}` is larger than {} MiB, the limit for a spec", SizeLimit::TEXT.bytes >> 20));
        }
        let text = decode::text(&bytes)
            .map_err(|_| format!("`{spec}` is not UTF-8 text; save it again, choosing the encoding UTF-8"))?;
        let text = if text.contains('\n') { with_line_feeds(&text) } else { text.replace('\r', "\n") };
        Ok(Self { bytes, text })
    }

    /// Says whether this is the text, apart from how its lines end.
    pub fn holds(&self, text: &str) -> bool {
        self.text == text || self.text == with_line_feeds(text)
    }

    /// Gives the bytes for another text, in this file's encoding and with its line ends.
    pub fn bytes_for(&self, text: &str) -> Vec<u8> {
        let old = decode::text(&self.bytes).unwrap_or_default();
        decode::encoded_like(&self.bytes, &with_line_ends_of(&old, &with_line_feeds(text)))
    }
}

fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n")
}

/// The lines before and after the changed ones keep their own ends. The rest get the end that most lines had.
fn with_line_ends_of(old: &str, new: &str) -> String {
    let usual = if 2 * old.matches("\r\n").count() > old.matches('\n').count() { "\r\n" } else { "\n" };
    let [old, new] = [old, new].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let is_same = |(old, new): &(&&str, &&str)| with_line_feeds(old) == **new;
    let before = old.iter().zip(&new).take_while(is_same).count();
    let after = old[before..].iter().rev().zip(new[before..].iter().rev()).take_while(is_same).count();
    let changed = new[before..new.len() - after].concat().replace('\n', usual);
    old[..before].concat() + &changed + &old[old.len() - after..].concat()
}
