//! Bytes to text and back, as editors really save it.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// Decodes UTF-8 or UTF-16, with or without a byte order mark.
///
/// Where the bytes are neither, the error holds what could be read and the offset in it of the first bad byte.
pub fn text(bytes: &[u8]) -> Result<String, (String, usize)> {
    let (encoding, mark) = encoding_of(bytes);
    let (text, had_errors) = encoding.decode_without_bom_handling(&bytes[mark..]);
    match text.find(char::REPLACEMENT_CHARACTER) {
        Some(offset) if had_errors => Err((text.into_owned(), offset)),
        _ => Ok(text.into_owned()),
    }
}

/// Finds the encoding, and the length of the byte order mark.
fn encoding_of(bytes: &[u8]) -> (&'static Encoding, usize) {
    Encoding::for_bom(bytes).unwrap_or(match bytes {
        [1..=255, 0, ..] => (UTF_16LE, 0),
        [0, 1..=255, ..] => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    })
}

/// Encodes a text as the file `original` was, with the same byte order mark, and with lone carriage returns if it had those.
pub fn encoded_like(original: &[u8], text: &str) -> Vec<u8> {
    let (encoding, mark) = encoding_of(original);
    let mut bytes = original[..mark].to_vec();
    let has_lone_returns = self::text(original).is_ok_and(|old| old.contains('\r') && !old.contains('\n'));
    let text = if has_lone_returns { text.replace('\n', "\r") } else { text.to_owned() };
    if encoding == UTF_8 {
        bytes.extend(text.as_bytes());
    } else {
        let order = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        bytes.extend(text.encode_utf16().flat_map(order));
    }
    bytes
}

#[cfg(test)]
mod tests {
    use super::{encoded_like, text};

    #[test]
    fn marks_and_utf16_give_the_same_text() {
        let little: Vec<u8> = "a = 'é'".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = "\u{feff}a = 'é'".encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [&little[..], &big[..], "\u{feff}a = 'é'".as_bytes()] {
            assert_eq!(text(bytes).unwrap(), "a = 'é'");
            assert_eq!(encoded_like(bytes, "a = 'é'"), bytes);
        }
    }

    #[test]
    fn a_bad_byte_is_located() {
        assert_eq!(text(b"caf\xe9 noir").unwrap_err().1, 3);
    }
}
