//! Variants of a picture: `cat-2` and `cat-3` are other drawings of `cat`.

use crate::files::builtin;

/// Writes a name as our own pictures' files have it.
pub fn own_name(typed: &str) -> String {
    typed.trim().to_lowercase().replace([' ', '_'], "-")
}

/// Lists the names of our own pictures, sorted and without their variants.
pub fn own_names() -> Vec<&'static str> {
    builtin::stems("pictures", ".svg").into_iter().filter(|name| split(name).1 == 0).collect()
}

/// Names a picture's variant. They are counted from 0, which is the picture itself.
pub fn variant_name(name: &str, index: usize) -> String {
    if index == 0 { name.to_owned() } else { format!("{name}-{}", index + 1) }
}

/// Undoes [`variant_name`].
pub fn split(name: &str) -> (&str, usize) {
    match name.rsplit_once('-').and_then(|(name, number)| Some((name, number.parse::<usize>().ok()?))) {
        Some((name, number @ 2..)) => (name, number - 1),
        _ => (name, 0),
    }
}

/// Counts the drawings of a picture, given a test of whether a name exists.
pub fn count(name: &str, exists: impl Fn(&str) -> bool) -> usize {
    (0..).take_while(|&index| exists(&variant_name(name, index))).count()
}
