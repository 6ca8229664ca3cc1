//! A table of one column, which needs no header.

use super::{Context, Header, UsedColumn};
use crate::diagnostic::{Code, Findings};
use crate::reader::normalized;
use crate::spec::rows::headings::ROWS_SEARCHED;

/// What may head a lone column of texts besides a key. Never add to this list: a new word would vanish from every
/// list that begins with it.
const HEADINGS: [&str; 6] = ["texts", "question", "questions", "word", "words", "vocabulary"];

/// Decides whether the column has a heading. In a list of words, a key such as "name" or "go" may be just a word.
pub fn header(context: &Context<'_>, column: usize, findings: &mut Findings) -> Option<Header> {
    let (rows, subject) = (context.rows, context.named.subject);
    let text = |index: usize| rows[index].text(column);
    let header = |key, first_row| Header { columns: vec![UsedColumn::new(column, key)], first_row, is_of_cards: false };
    if context.named.header.value() == Some(&false) {
        return Some(header("text", 0));
    }
    for (index, row) in rows.iter().enumerate().take(ROWS_SEARCHED) {
        let is_usual = index < 3 && HEADINGS.contains(&normalized(text(index)).as_str());
        let Some(key) = subject.original_key(text(index)).or(is_usual.then_some("text")) else { continue };
        let follows_title = || row.follows_gap || (key == "text" && (!is_usual || text(index - 1).contains(' ')));
        if index == 0 || follows_title() {
            return Some(header(key, index + 1));
        }
    }
    if context.named.header.value() == Some(&true) {
        return Some(header(subject.heading_key(text(0)).unwrap_or("text"), 1));
    }
    let is_sentence = |index: usize| text(index).ends_with(['?', '.', '!']);
    let words = |index: usize| text(index).split_whitespace().count();
    let first_stands_out = rows.len() > 3
        && ((rows[1].follows_gap && !rows[2..].iter().any(|row| row.follows_gap))
            || (!is_sentence(0) && (1..rows.len()).all(is_sentence))
            || (words(0) == 1 && (1..rows.len()).all(|index| words(index) > 2)));
    if first_stands_out {
        let message = format!("`{}` may be a heading, or the text of {} 1", text(0), subject.noun());
        let help = format!(
            "if it is a heading, write: {}; if not, write the same with false",
            context.named.line_with("header = true")
        );
        findings.add(Code::InvalidValue, context.places.of(0, column), message, help);
        return None;
    }
    Some(header("text", 0))
}
