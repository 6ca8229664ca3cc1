//! The `explain` command: prints what a finding's code means. The text comes from `docs/codes.md`.

use super::{Status, terminal};
use crate::Error;
use crate::diagnostic::{Code, suggest};

const PAGE: &str = include_str!("../../docs/codes.md");

/// Returns the code's section of the page, without its heading.
pub fn text(code: Code) -> &'static str {
    let section = PAGE
        .split("\n### ")
        .find_map(|section| section.strip_prefix(code.name()).filter(|rest| rest.starts_with(['\r', '\n'])));
    section.and_then(|section| section.split("\n## ").next()).unwrap_or_default().trim()
}

/// Returns the first sentence of the code's section.
pub fn summary(code: Code) -> String {
    let text = text(code).split_whitespace().collect::<Vec<_>>().join(" ");
    text.split_inclusive(". ").next().unwrap_or_default().trim().to_owned()
}

/// Explains the named code, or lists all codes if none is named.
pub fn run(name: Option<&str>) -> Result<Status, Error> {
    let Some(name) = name else {
        let line = |&code: &Code| format!("{:<20} {:<8} {}\n", code.name(), code.severity().to_string(), summary(code));
        return terminal::answer(&Code::ALL.iter().map(line).collect::<Vec<_>>().concat());
    };
    let names: Vec<_> = Code::ALL.iter().map(|code| code.name()).collect();
    let code =
        Code::named(name).ok_or_else(|| Error::new(format!("there is no code `{name}`; {}", suggest(name, &names))))?;
    terminal::answer(&format!("{} ({})\n\n{}", code.name(), code.severity(), indent_code_blocks(text(code))))
}

/// Replaces Markdown's fenced code blocks with indented ones.
fn indent_code_blocks(markdown: &str) -> String {
    let mut text = String::new();
    let mut is_code = false;
    for line in markdown.lines() {
        if line.starts_with("```") {
            is_code = !is_code;
            continue;
        }
        if is_code && !line.is_empty() {
            text += "    ";
        }
        text += line;
        text += "\n";
    }
    text
}
