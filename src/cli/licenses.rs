//! The `licenses` command.

use crate::files::builtin;
use crate::fonts::CATALOG;

/// `scripts/notices.py` reads this file too.
const PREFACE: &str = include_str!("licenses.txt");

/// Returns the licence notices of the program and of the fonts and pictures built into it.
pub fn notices() -> String {
    let fonts = CATALOG.iter().map(|family| (family.name.as_str(), format!("fonts/{}", family.license)));
    let notice = |(name, path): (&str, String)| {
        format!("\n{name}\n{}\n\n{}\n", "=".repeat(name.len()), builtin::text(&path).unwrap_or_default().trim())
    };
    let art = [("Fluent Emoji", "pictures/fluent-emoji.txt"), ("Flag Icons", "pictures/flag-icons.txt")];
    let art = art.map(|(name, path)| (name, path.to_owned()));
    PREFACE.to_owned() + &fonts.chain(art).map(notice).collect::<String>()
}
