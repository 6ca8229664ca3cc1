//! Bytes to text, as editors really save it.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// Decodes UTF-8 or UTF-16, with or without a byte order mark.
///
/// Where the bytes are neither, the error holds what could be read and the offset in it of the first bad byte.
pub fn text(bytes: &[u8]) -> Result<String, (String, usize)> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or(match bytes {
        [1..=255, 0, ..] => (UTF_16LE, 0),
        [0, 1..=255, ..] => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    });
    let (text, had_errors) = encoding.decode_without_bom_handling(&bytes[mark..]);
    match text.find(char::REPLACEMENT_CHARACTER) {
        Some(offset) if had_errors => Err((text.into_owned(), offset)),
        _ => Ok(text.into_owned()),
    }
}

#[cfg(test)]
mod tests {
    use super::text;

    #[test]
    fn marks_and_utf16_give_the_same_text() {
        let little: Vec<u8> = "a = 'é'".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = "\u{feff}a = 'é'".encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [&little[..], &big[..], "\u{feff}a = 'é'".as_bytes()] {
            assert_eq!(text(bytes).unwrap(), "a = 'é'");
        }
    }

    #[test]
    fn a_bad_byte_is_located() {
        assert_eq!(text(b"caf\xe9 noir").unwrap_err().1, 3);
    }
}
