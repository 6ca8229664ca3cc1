//! Which row is the header, and what each column holds.

use super::{Cell, Row};
use crate::diagnostic::{Code, Findings, Span, nearest, suggest};
use crate::reader::{normalized, squeezed};
use crate::spec::race::SquareSpec;

/// So many rows of titles and notes may stand above the header.
pub const ROWS_SEARCHED: usize = 12;
/// What else may head a lone column of texts.
const LONE_HEADINGS: [&str; 6] = ["texts", "question", "questions", "word", "words", "vocabulary"];

pub struct Header {
    /// By column.
    pub keys: Vec<Option<&'static str>>,
    /// The first that holds a square, counted among the rows that are not empty.
    pub first_row: usize,
}

fn key(cell: &Cell) -> Option<&'static str> {
    let typed =
        Some(&cell.text).filter(|text| text.len() < 40).map(|text| squeezed(text.trim_end_matches([':', '*'])))?;
    SquareSpec::keys().into_iter().find(|key| squeezed(key) == typed)
}

/// The first row with the most keys in it, and how many.
pub fn find(rows: &[Row]) -> Option<(usize, usize)> {
    let keys = |row: &Row| row.cells.iter().filter_map(key).collect::<std::collections::BTreeSet<_>>().len();
    let counts = rows.iter().take(ROWS_SEARCHED).map(keys).enumerate();
    counts.filter(|&(_, count)| count > 0).min_by_key(|&(_, count)| std::cmp::Reverse(count))
}

impl Header {
    /// `None` means that a finding was added.
    pub fn of(rows: &[Row], spans: &[Vec<Span>], findings: &mut Findings) -> Option<Self> {
        let (column, _) = rows.last()?.filled().next()?;
        if rows.iter().all(|row| row.filled().all(|(other, _)| other == column)) {
            return Self::of_lone_column(rows, spans, column, findings);
        }
        let Some((index, _)) = find(rows) else {
            let index = rows.iter().position(|row| row.filled().count() > 1).unwrap_or(0);
            let (column, cell) = rows[index].filled().next()?;
            let message =
                format!("the table has several columns, and no header that names one: `{}` is no key", cell.text);
            let help = format!("put keys above the columns: {}", SquareSpec::keys().join(", "));
            findings.add(Code::InvalidValue, &spans[index][column], message, help);
            return None;
        };
        let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let mut keys = vec![None; width];
        for column in 0..width {
            let heading = rows[index].cells.get(column).filter(|cell| !cell.text.is_empty());
            let first_value =
                || (index + 1..rows.len()).find(|&row| rows[row].filled().any(|(filled, _)| filled == column));
            match (heading, heading.and_then(key)) {
                (_, Some(key)) if keys.contains(&Some(key)) => {
                    findings.add(
                        Code::InvalidValue,
                        &spans[index][column],
                        format!("two columns are called `{key}`"),
                        "keep one of them",
                    );
                }
                (_, Some(key)) => keys[column] = Some(key),
                (Some(heading), None) => {
                    let typed = normalized(&heading.text);
                    let help = match typed.as_str() {
                        "square" | "number" | "no" | "no." | "#" => {
                            "to have it give each row's square, call it `at`".to_owned()
                        }
                        _ if LONE_HEADINGS.contains(&typed.as_str()) => {
                            "to have it printed in the squares, call it `text`".to_owned()
                        }
                        _ if nearest(&typed, SquareSpec::keys()).is_some() => suggest(&typed, &SquareSpec::keys()),
                        _ => {
                            "call it by a key of [[square]], or add allow = [\"unused-column\"] to the spec".to_owned()
                        }
                    };
                    findings.add(
                        Code::UnusedColumn,
                        &spans[index][column],
                        format!("the column `{}` is not used", heading.text),
                        help,
                    );
                }
                (None, None) => {
                    if let Some(row) = first_value() {
                        let help = "give the column a header; if this is the rest of a text with a comma in it, put that text in double quotes";
                        findings.add(
                            Code::UnusedColumn,
                            &spans[row][column],
                            "this cell has no header above it, so it is not used",
                            help,
                        );
                    }
                }
            }
        }
        Some(Self { keys, first_row: index + 1 })
    }

    /// In a list of words, a key such as "name" or "go" may be just another word.
    fn of_lone_column(rows: &[Row], spans: &[Vec<Span>], column: usize, findings: &mut Findings) -> Option<Self> {
        let text = |index: usize| rows[index].cells[column].text.as_str();
        let is_set_apart = |index: usize| index + 1 < rows.len() && rows[index + 1].number > rows[index].number + 1;
        let heading = (0..rows.len().min(ROWS_SEARCHED)).find_map(|index| {
            let is_usual = index < 3 && LONE_HEADINGS.contains(&normalized(text(index)).as_str());
            let key = key(&rows[index].cells[column]).or(is_usual.then_some("text"))?;
            let follows_title = index > 0
                && (is_set_apart(index - 1) || (key == "text" && (!is_usual || text(index - 1).contains(' '))));
            (index == 0 || follows_title).then_some((index, key))
        });
        let mut keys = vec![None; column + 1];
        keys[column] = Some(heading.map_or("text", |(_, key)| key));
        let is_sentence = |index: usize| text(index).ends_with(['?', '.', '!']);
        let words = |index: usize| text(index).split_whitespace().count();
        let stands_out = (is_set_apart(0) && !(1..rows.len()).any(is_set_apart))
            || (!is_sentence(0) && (1..rows.len()).all(is_sentence))
            || (words(0) == 1 && (1..rows.len()).all(|index| words(index) > 2));
        if heading.is_none() && rows.len() > 3 && stands_out {
            let message = format!("`{}` may be a heading, or the text of square 1", text(0));
            findings.add(
                Code::InvalidValue,
                &spans[0][column],
                message,
                "put a row that says `text` just above the first square's text",
            );
            return None;
        }
        Some(Self { keys, first_row: heading.map_or(0, |(index, _)| index + 1) })
    }
}
