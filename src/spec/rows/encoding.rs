//! The encoding of a text file: as the spec names it, or as it is detected.
//!
//! Any bytes can be read in any of the old one-byte encodings. The wrong one gives words that no language has, such as
//! `ni–o` and `¿ó³w`, so each likely encoding is tried and the most plausible text wins.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{MACINTOSH, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1250, WINDOWS_1252};
use serde_json::{Value as Json, json};

use super::cells::{Failure, Note};
use super::mapping::TableSpec;
use super::plausibility::{Implausibility, has_doubtful_word, has_only_common_letters};
use crate::diagnostic::{Code, Rejection, nearest};
use crate::files::decode;
use crate::reader::{Node, Read, Reader, read_parsed, squeezed};

/// The characters of code page 850 from byte 128 on. Excel writes it as "CSV (MS-DOS)".
const CODE_PAGE_850: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒáíóúñÑªº¿®¬½¼¡«»░▒▓│┤ÁÂÀ©╣║╗╝¢¥┐\
    └┴┬├─┼ãÃ╚╔╩╦╠═╬¤ðÐÊËÈıÍÎÏ┘┌█▄¦Ì▀ÓßÔÒõÕµþÞÚÛÙýÝ¯´\u{ad}±‗¾¶§÷¸°¨·¹³²■\u{a0}";

const USUAL_NAMES: [&str; 6] = ["utf-8", "windows-1252", "windows-1250", "windows-1251", "macintosh", "cp850"];

/// Detection looks at no more than this many bytes of the words that are not ASCII.
const SAMPLE_LENGTH: usize = 20_000;
/// With fewer letters than this, the detector may take Russian for Hebrew or Greek.
const ENOUGH_LETTERS: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Encoding {
    Standard(&'static encoding_rs::Encoding),
    /// Code page 850, which `encoding_rs` does not have.
    Dos,
}

impl Encoding {
    fn name(self) -> String {
        match self {
            Self::Standard(encoding) => encoding.name().to_lowercase(),
            Self::Dos => "cp850".to_owned(),
        }
    }

    fn decode(self, bytes: &[u8]) -> String {
        match self {
            Self::Standard(encoding) => encoding.decode(bytes).0.into_owned(),
            Self::Dos => {
                let all: Vec<char> = ('\0'..='\x7f').chain(CODE_PAGE_850.chars()).collect();
                bytes.iter().map(|&byte| all[usize::from(byte)]).collect()
            }
        }
    }

    fn named(typed: &str) -> Result<Self, Rejection> {
        let squeezed = squeezed(typed);
        let number = squeezed.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let label = match squeezed.as_str() {
            "cp850" | "ibm850" | "850" | "dos" | "msdos" => return Ok(Self::Dos),
            "macroman" | "macosroman" => "macintosh".to_owned(),
            "ansi" => "windows-1252".to_owned(),
            "utf8sig" | "utf8bom" => "utf-8".to_owned(),
            "cp932" => "shift_jis".to_owned(),
            _ if number.starts_with("125") => format!("windows-{number}"),
            _ if squeezed.starts_with("utf16") => format!("utf-{number}"),
            _ => typed.replace([' ', '_'], "-"),
        };
        let known = [&label, &squeezed]
            .into_iter()
            .find_map(|label| encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()));
        known.map(Self::Standard).ok_or_else(|| {
            let help = match nearest(typed, USUAL_NAMES) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("use a name that web browsers know, such as {}", USUAL_NAMES.join(", ")),
            };
            Rejection::new(Code::InvalidValue, format!("there is no encoding called `{typed}`"), help)
        })
    }
}

impl Read for Encoding {
    fn read(node: &Node, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        read_parsed(node, key, Self::named, reader)
    }

    fn schema() -> Json {
        json!({ "type": "string", "examples": USUAL_NAMES })
    }
}

pub struct Decoded {
    pub text: String,
    /// Why the text may have been read in the wrong encoding.
    pub doubt: Option<Note>,
}

/// Decodes a table's file.
pub fn decode(bytes: &[u8], named: &TableSpec) -> Result<Decoded, Failure> {
    if let Some(&encoding) = named.encoding.value() {
        return decode_as(bytes, encoding);
    }
    match decode::text(bytes) {
        Ok(text) => Ok(Decoded { text, doubt: None }),
        Err((partly, offset)) if !bytes.contains(&0) && is_mostly_utf8(&partly) => Err(Failure::unreadable(
            format!("is UTF-8 but for a character in line {}", line_at(&partly, offset)),
            format!(
                "type that character again, and save the file as UTF-8; if it has another encoding, name it, as in: {}",
                named.line_with("encoding = \"windows-1250\"")
            ),
        )),
        Err(_) => Ok(detect(bytes, named)),
    }
}

fn line_at(text: &str, offset: usize) -> usize {
    1 + text[..offset].matches('\n').count()
}

/// Says whether at least half of what is not ASCII could be read. Other encodings seldom happen to be valid UTF-8.
fn is_mostly_utf8(partly_read: &str) -> bool {
    let broken = partly_read.matches(char::REPLACEMENT_CHARACTER).count();
    partly_read.chars().filter(|c| !c.is_ascii()).count() >= 2 * broken
}

fn decode_as(bytes: &[u8], encoding: Encoding) -> Result<Decoded, Failure> {
    let text = encoding.decode(bytes);
    if let Some(offset) = text.find(char::REPLACEMENT_CHARACTER) {
        return Err(Failure::unreadable(
            format!("is not in {}: line {} cannot be read so", encoding.name(), line_at(&text, offset)),
            "remove `encoding` to have it detected, or name another one",
        ));
    }
    // The file may have been saved again since the spec was written.
    let is_unicode = [UTF_8, UTF_16LE, UTF_16BE].map(Encoding::Standard).contains(&encoding);
    let mut doubt = None;
    if !is_unicode && !bytes.is_ascii() && str::from_utf8(bytes).is_ok_and(|as_utf8| !as_utf8.ends_with(&text)) {
        let message = format!("seems to be UTF-8; as {} it has `{}`", encoding.name(), first_accented_word(&text));
        doubt = Some(Note::new(message, "remove `encoding`"));
    }
    Ok(Decoded { text, doubt })
}

/// The sample of a file, as one encoding reads it.
struct Reading {
    encoding: Encoding,
    text: String,
    implausibility: Implausibility,
}

/// Chooses among the old encodings. Windows-1252 is the most common, so another one has to read better to win.
fn detect(bytes: &[u8], named: &TableSpec) -> Decoded {
    let sample = sample(bytes);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, true);
    let guess = Encoding::Standard(detector.guess(None, Utf8Detection::Deny));

    // The detector knows neither the Macintosh's encoding nor DOS's, and needs more than a few words of Polish.
    let [western, central, mac] = [WINDOWS_1252, WINDOWS_1250, MACINTOSH].map(Encoding::Standard);
    let mut readings: Vec<Reading> = Vec::new();
    for encoding in [western, guess, central, mac, Encoding::Dos] {
        let text = encoding.decode(&sample);
        if readings.iter().all(|reading| reading.text != text) {
            readings.push(Reading { encoding, implausibility: Implausibility::of(&text), text });
        }
    }
    let guessed_text = guess.decode(&sample);
    rank(&mut readings, &guessed_text);
    let (best, others) = (&readings[0], &readings[1..]);
    let runner_up = others.iter().min_by_key(|reading| reading.implausibility);
    let doubt = runner_up.filter(|_| !is_sure(best, others, &guessed_text)).map(|other| doubt(best, other, named));
    Decoded { text: best.encoding.decode(bytes), doubt }
}

/// Moves the best reading to the front. The first one is that of Windows-1252.
fn rank(readings: &mut [Reading], guessed_text: &str) {
    // A list of words may mix the Western languages, so it need not fit one alphabet if the detector agrees.
    let western = &readings[0];
    let is_rivalled = !has_only_common_letters(&western.text)
        && readings.iter().any(|other| other.encoding != Encoding::Dos && other.implausibility.is_none());
    if western.text == guessed_text && western.implausibility.misplaced == 0 && !is_rivalled {
        return;
    }
    // Nearly all of the Macintosh's letters are letters in DOS's encoding too, which is by far the rarer one.
    readings.sort_by_key(|reading| {
        (reading.implausibility.misplaced, reading.encoding == Encoding::Dos, reading.implausibility)
    });
}

/// Says whether the best reading can be taken without a warning.
fn is_sure(best: &Reading, others: &[Reading], guessed_text: &str) -> bool {
    let is_rival = |other: &Reading| match other.encoding {
        Encoding::Dos => {
            other.implausibility.is_none() && !best.implausibility.is_none() && !has_only_common_letters(&best.text)
        }
        _ if other.text == guessed_text && other.encoding == Encoding::Standard(WINDOWS_1252) => {
            other.implausibility.misplaced == 0
        }
        _ if best.text == guessed_text => other.implausibility.is_none() && !best.implausibility.is_none(),
        _ => other.implausibility <= best.implausibility,
    };
    let other_script_letters = best.text.chars().filter(|&c| c > '\u{36f}' && c.is_alphabetic()).count();
    best.implausibility.misplaced == 0
        && !(1..ENOUGH_LETTERS).contains(&other_script_letters)
        && !has_doubtful_word(&best.text)
        && !others.iter().any(is_rival)
}

/// Collects the words that are not ASCII, since only they tell encodings apart.
fn sample(bytes: &[u8]) -> Vec<u8> {
    let mut sample = Vec::new();
    for word in bytes.split(|byte| b" \t\r\n,;\"".contains(byte)).filter(|word| !word.is_ascii()) {
        sample.extend(word.iter().take(SAMPLE_LENGTH));
        sample.push(b' ');
        if sample.len() > SAMPLE_LENGTH {
            break;
        }
    }
    sample
}

fn first_accented_word(text: &str) -> String {
    shortened(text.split([' ', '\t', '\r', '\n', ',', ';']).find(|word| !word.is_ascii()).unwrap_or_default())
}

fn shortened(word: &str) -> String {
    word.chars().take(30).map(|c| if c.is_control() { char::REPLACEMENT_CHARACTER } else { c }).collect()
}

/// Shows a word that two encodings read differently, and the line that settles it.
fn doubt(best: &Reading, other: &Reading, named: &TableSpec) -> Note {
    let differing = best.text.split(' ').zip(other.text.split(' ')).filter(|(word, other)| word != other);
    let most_telling =
        differing.min_by_key(|(word, _)| Implausibility::of(word).misplaced == 0 && !has_doubtful_word(word));
    let (word, other_word) = most_telling.unwrap_or_default();
    Note::new(
        format!("does not say what its encoding is; read as {}, it has `{}`", best.encoding.name(), shortened(word)),
        format!(
            "save it as \"CSV UTF-8\", or name its encoding: {}; in {} that word is `{}`",
            named.line_with(&format!("encoding = \"{}\"", best.encoding.name())),
            other.encoding.name(),
            shortened(other_word)
        ),
    )
}
