//! CSV and its kin, with whatever delimiter they were saved.

use super::cells::{Cell, Failure, MOST_COLUMNS, Note, Origin, Row, RowBuilder, Table};
use super::headings::{self, ROWS_SEARCHED};
use super::mapping::{Column, TableSpec};
use super::{encoding, flashcards};

/// Of two that fit a file equally well, the earlier one is taken.
const DELIMITERS: [char; 4] = ['\t', ',', ';', '|'];

/// Reads a text file as a table.
pub fn read(bytes: &[u8], named: &TableSpec) -> Result<Table, Failure> {
    let decoded = encoding::decode(bytes, named)?;
    if let Some((before, _)) = decoded.text.split_once('\0') {
        let message = format!("is not a table: line {} has a zero byte in it", 1 + before.matches('\n').count());
        return Err(Failure::unreadable(message, "save it as CSV, xlsx or ods"));
    }
    // Old programs end lines with a carriage return, and files with control-Z.
    let text = decoded.text.trim_end_matches(['\u{1a}', '\r', '\n']).replace("\r\n", "\n").replace('\r', "\n");
    let text = flashcards::one_card_a_line(without_code_fence(&text));
    let mut table = match flashcards::read_anki(&text, named) {
        Some(table) => table?,
        None => {
            let first_line = text.lines().next().unwrap_or_default();
            let (body, delimiter) = match declared_delimiter(first_line) {
                Some(delimiter) => (&text[first_line.len()..], Some(delimiter)),
                None => (&text[..], find_delimiter(&text, named)),
            };
            let table = Table { rows: split(body, delimiter)?, origin: Origin::Text { delimiter }, ..Table::default() };
            flashcards::recognize_old_anki(table, named.subject)
        }
    };
    table.doubt = decoded.doubt;
    Ok(table)
}

/// Removes the lines of backticks around a table that was copied from a web page. Its rows keep their numbers.
fn without_code_fence(text: &str) -> &str {
    let inside = text.strip_prefix("```").and_then(|rest| rest.trim_end().strip_suffix("\n```"));
    inside.map_or(text, |inside| inside.trim_start_matches(|c| c != '\n'))
}

/// Reads a first line such as `sep=;`, which Excel understands.
fn declared_delimiter(line: &str) -> Option<char> {
    line.trim_matches(['"', ' ']).to_ascii_lowercase().strip_prefix("sep=")?.chars().next().filter(char::is_ascii)
}

/// Finds the delimiter that gives the best header, or else one that is in nearly every line. `None` means that each
/// line is one cell.
pub(super) fn find_delimiter(text: &str, named: &TableSpec) -> Option<char> {
    let merits = DELIMITERS.into_iter().rev().filter_map(|delimiter| Some((merit(text, delimiter, named)?, delimiter)));
    merits.max_by_key(|(merit, _)| *merit).map(|(_, delimiter)| delimiter)
}

/// How well a delimiter fits a file. The fields are compared in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    /// How many headings are keys, or are named in the spec.
    named_headings: usize,
    everyday_headings: usize,
    divided_lines: usize,
}

/// Judges a delimiter by the first rows. Returns `None` if it is no more than punctuation.
fn merit(text: &str, delimiter: char, named: &TableSpec) -> Option<Merit> {
    let rows = first_rows(text, delimiter);
    let lines: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).take(rows.len()).collect();
    let divided = |lines: &[&str]| lines.iter().filter(|line| line.contains(delimiter)).count();
    let is_in_nearly_all = |lines: &[&str]| divided(lines) * 5 > lines.len() * 4;
    // A comma with a space after it is punctuation.
    let is_punctuation = delimiter == ',' && lines.iter().all(|line| line.contains(", ") || !line.contains(','));

    let names = named.headings();
    let by_name =
        if names.is_empty() { headings::find_keys(&rows, named.subject) } else { headings::find_named(&rows, &names) };
    let by_words = headings::find(&rows, named.subject).filter(|found| {
        let (above, below) = lines.split_at(found.index.min(lines.len()));
        is_in_nearly_all(below) && (!is_punctuation || divided(above) == 0 || rows[found.index].follows_gap)
    });
    let is_lone_heading = |index: usize| lines.get(index).is_some_and(|line| !line.contains(delimiter));
    if !names.is_empty() && by_name.is_some_and(|found| is_lone_heading(found.index)) {
        return None;
    }
    let has_header = by_words.is_some_and(|found| found.known > 1)
        || by_name.is_some_and(|found| {
            rows[found.index].cells.len() > 1 && (found.known > 1 || found.index == 0 || !names.is_empty())
        });
    let divides_lines = is_in_nearly_all(&lines) && !(delimiter == ',' && lines.iter().all(|line| line.contains(", ")));
    // Less is enough for a tab, which no text has in it, and where the spec says that there are several columns.
    let has_columns =
        !names.is_empty() || named.mapping.iter().any(|mapped| matches!(mapped.column.value, Column::Index(1..)));
    let is_expected =
        divided(&lines) * 2 > lines.len() && (has_columns || (delimiter == '\t' && lines[0].trim().contains('\t')));
    (has_header || divides_lines || is_expected).then(|| Merit {
        named_headings: by_name.map_or(0, |found| found.known),
        everyday_headings: by_words.map_or(0, |found| found.known),
        divided_lines: divided(&lines),
    })
}

/// Splits enough of a text to judge a delimiter by. Too many columns are no reason to doubt it.
fn first_rows(mut text: &str, delimiter: char) -> Vec<Row> {
    let mut builder = RowBuilder::default();
    let mut number = 0;
    while !text.is_empty() && builder.rows.len() < 4 * ROWS_SEARCHED {
        number += 1;
        let mut column = 0;
        loop {
            let (cell, end) = next_cell(&mut text, Some(delimiter));
            if column < MOST_COLUMNS && builder.add(number, column, cell).is_err() {
                return builder.rows;
            }
            column += 1;
            if end == End::OfRow {
                break;
            }
        }
    }
    builder.rows
}

/// Splits a text into rows. Empty lines count in the rows' numbers, as they do in a spreadsheet.
pub(super) fn split(mut text: &str, delimiter: Option<char>) -> Result<Vec<Row>, Failure> {
    let mut builder = RowBuilder::default();
    let (mut number, mut column) = (1, 0);
    while !text.is_empty() {
        let (cell, end) = next_cell(&mut text, delimiter);
        builder.add(number, column, cell)?;
        if end == End::OfCell {
            column += 1;
            continue;
        }
        if let Some(row) = builder.rows.last_mut().filter(|row| row.number == number) {
            row.is_undivided = column == 0 && delimiter.is_some();
        }
        (number, column) = (number + 1, 0);
    }
    Ok(builder.rows)
}

#[derive(PartialEq)]
enum End {
    OfCell,
    OfRow,
}

/// Takes one cell from the start of `text`, with the delimiter or line break after it.
///
/// The `csv` crate is not used here: it drops the quotes of `"Thanks" in Italian`, and lets an unclosed quote swallow
/// the rows below, both without saying so.
fn next_cell(text: &mut &str, delimiter: Option<char>) -> (Cell, End) {
    let is_end = |c: char| c == '\n' || Some(c) == delimiter;
    let until_end = |text: &str| text.find(is_end).unwrap_or(text.len());
    // People type a space after the delimiter, and before it.
    let is_padding = |c: char| c.is_whitespace() && !is_end(c);
    let in_quotes = quoted(text.trim_start_matches(is_padding))
        .map(|(inner, after)| (inner, after.trim_start_matches(is_padding)))
        .filter(|(_, after)| after.is_empty() || after.starts_with(is_end));
    let (cell, after) = match in_quotes {
        Some((inner, after)) => (Cell::new(inner.replace("\"\"", "\"")), after),
        None => {
            let (typed, after) = text.split_at(until_end(text));
            let mut cell = Cell::new(typed);
            // Between tabs, and alone on its line, a text needs no quotes and may well begin with a quotation.
            let opens_quote =
                typed.starts_with('"') || (typed.trim_start().starts_with('"') && typed.matches('"').count() == 1);
            if opens_quote && !matches!(delimiter, None | Some('\t')) {
                let help = "put the whole cell between double quotes, and write each quote inside it twice";
                cell.fault = Some(Note::new("the quotes in this cell do not match", help));
            }
            (cell, after)
        }
    };
    let mut rest = after.chars();
    let end = if rest.next().is_none_or(|c| c == '\n') { End::OfRow } else { End::OfCell };
    *text = rest.as_str();
    (cell, end)
}

/// Splits a text that begins with a quote into what is inside the quotes and what follows. `""` does not close them.
fn quoted(text: &str) -> Option<(&str, &str)> {
    let body = text.strip_prefix('"')?;
    let mut end = body.find('"')?;
    while body[end + 1..].starts_with('"') {
        end += 2 + body[end + 2..].find('"')?;
    }
    Some((&body[..end], &body[end + 1..]))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::split;

    proptest! {
        #[test]
        fn what_the_csv_crate_writes_is_read_back(
            rows in prop::collection::vec(prop::collection::vec("[a\"é,]([ab\" ,;\t\n]{0,6}[b\";])?", 1..4), 1..5),
            delimiter in prop::sample::select(vec![b',', b';', b'\t']),
        ) {
            let mut writer = csv::WriterBuilder::new().delimiter(delimiter).flexible(true).from_writer(Vec::new());
            for row in &rows {
                writer.write_record(row).unwrap();
            }
            let written = String::from_utf8(writer.into_inner().unwrap()).unwrap();
            let read = split(&written, Some(delimiter.into())).unwrap();
            let texts: Vec<Vec<_>> = read.into_iter().map(|row| row.cells.into_iter().map(|cell| cell.text).collect()).collect();
            prop_assert_eq!(texts, rows);
        }
    }
}
