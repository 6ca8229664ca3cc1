//! Finds our own pictures and the emoji, by words or by group. Names are written as a spec takes them.

use super::emoji::{self, Emoji};
use super::own_names;
use crate::files::builtin;

const EMOJI: &str = "emoji:";
/// The group of our own pictures.
const OWN: &str = "own";

/// Lists the pictures whose names contain all of `words`. An emoji stands for its name.
pub fn by_words(words: &[String]) -> Vec<String> {
    let words = as_in_names(words);
    let emoji = emoji::names().into_iter().map(|name| format!("{EMOJI}{name}"));
    // Search the prefix only when asked to, or a word such as "moj" would match every emoji.
    let has = |name: &str, word: &str| {
        if word.starts_with("emoji") { name.contains(word) } else { name.trim_start_matches(EMOJI).contains(word) }
    };
    let names = own_names().into_iter().map(str::to_owned).chain(emoji);
    names.filter(|name| words.iter().all(|word| has(name, word))).collect()
}

fn as_in_names(words: &[String]) -> Vec<String> {
    let plain = |word: &String| Emoji::typed(word).map_or_else(|| word.to_lowercase(), |emoji| emoji.name().to_owned());
    words.iter().map(|word| plain(word).replace(['_', ' '], "-")).collect()
}

/// Puts first the names that are most likely meant: "cat" before "black-cat", and that before "identification-card".
pub fn rank(names: &mut [String], words: &[String]) {
    let words = as_in_names(words);
    let words: Vec<_> = words.iter().flat_map(|word| word.trim_start_matches(EMOJI).split('-')).collect();
    names.sort_by_cached_key(|name| {
        let parts: Vec<_> = name.trim_start_matches(EMOJI).split('-').collect();
        let count = |fits: fn(&str, &str) -> bool| {
            words.iter().filter(|word| !parts.iter().any(|part| fits(part, word))).count()
        };
        (count(|part, word| part == word), count(|part, word| part.starts_with(word)), parts.len())
    });
}

/// Lists the groups: that of our own pictures, and then those of the emoji.
pub fn groups() -> impl Iterator<Item = &'static str> {
    std::iter::once(OWN).chain(emoji::groups())
}

/// Lists the pictures of a group, with like things together.
pub fn in_group(group: &str) -> Option<Vec<String>> {
    if group == OWN {
        return Some(own_names().into_iter().map(str::to_owned).collect());
    }
    Some(emoji::in_group(group)?.into_iter().map(|name| format!("{EMOJI}{name}")).collect())
}

/// Gives a picture that was found as an SVG file, in the colours that it was drawn in.
pub fn svg(name: &str) -> Option<String> {
    match name.strip_prefix(EMOJI) {
        Some(name) => emoji::svg_file(name),
        None => builtin::text(&format!("pictures/{name}.svg")).map(str::to_owned),
    }
}
