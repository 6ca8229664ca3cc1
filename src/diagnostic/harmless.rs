//! The user's text as a report may show it.

/// The start of Unicode's visible symbols for the control characters, such as ␛.
const CONTROL_PICTURES: u32 = 0x2400;

/// Makes the user's text safe to print, by replacing line breaks, control characters and text direction overrides.
pub fn harmless(text: &str) -> String {
    let shown = |c: char| match c {
        '\n' | '\t' | '\u{2028}' => ' ',
        '\0'..='\x1f' => char::from_u32(CONTROL_PICTURES + u32::from(c)).unwrap_or(char::REPLACEMENT_CHARACTER),
        '\x7f'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(shown).collect()
}
