//! Splits CSS text, minding quotes and brackets.

use std::ops::Range;

/// Gives each character that is outside all quotes and brackets, with its offset.
/// The outermost brackets themselves are included.
pub fn top_level(text: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut depth, mut quote, mut is_escaped) = (0usize, None, false);
    text.char_indices().filter(move |&(_, c)| {
        if std::mem::take(&mut is_escaped) {
            return false;
        }
        match c {
            '\\' => is_escaped = true,
            _ if quote == Some(c) => quote = None,
            _ if quote.is_some() => {}
            '"' | '\'' => quote = Some(c),
            '(' | '[' | '{' => {
                depth += 1;
                return depth == 1;
            }
            ')' | ']' | '}' => {
                depth = depth.saturating_sub(1);
                return depth == 0;
            }
            _ => return depth == 0,
        }
        false
    })
}

/// Splits at each separator that is outside quotes and brackets. The parts are trimmed, and empty ones left out.
pub fn split(text: &str, is_separator: impl Fn(char) -> bool) -> Vec<&str> {
    let (mut parts, mut start) = (Vec::new(), 0);
    for (at, separator) in top_level(text).filter(|&(_, c)| is_separator(c)) {
        parts.push(text[start..at].trim());
        start = at + separator.len_utf8();
    }
    parts.push(text[start..].trim());
    parts.retain(|part| !part.is_empty());
    parts
}

/// A call of a function, such as `rgb(1 2 3)`.
pub struct Call<'a> {
    /// The name is in lower case.
    pub name: String,
    pub arguments: &'a str,
    pub range: Range<usize>,
}

/// Finds the outermost calls in a value.
pub fn calls(value: &str) -> Vec<Call<'_>> {
    let (mut calls, mut name_start, mut opening) = (Vec::new(), 0, None);
    for (at, c) in top_level(value) {
        match (c, opening) {
            ('(', _) => opening = Some(at),
            (')', Some(open)) => {
                let name = value[name_start..open].to_ascii_lowercase();
                calls.push(Call { name, arguments: &value[open + 1..at], range: name_start..at + 1 });
                (name_start, opening) = (at + 1, None);
            }
            _ if c.is_ascii_alphanumeric() || c == '-' => {}
            _ => (name_start, opening) = (at + c.len_utf8(), None),
        }
    }
    calls
}

/// Replaces each outermost call in a value. Gives `None` as soon as `replacement` does.
pub fn replace_calls(value: &str, mut replacement: impl FnMut(&Call<'_>) -> Option<String>) -> Option<String> {
    let (mut out, mut copied) = (String::new(), 0);
    for call in calls(value) {
        out.push_str(&value[copied..call.range.start]);
        out.push_str(&replacement(&call)?);
        copied = call.range.end;
    }
    Some(out + &value[copied..])
}

pub fn without_comments(mut text: &str) -> String {
    let mut out = String::new();
    while let Some((before, rest)) = text.split_once("/*") {
        out.push_str(before);
        text = rest.split_once("*/").map_or("", |(_, after)| after);
    }
    out + text
}
