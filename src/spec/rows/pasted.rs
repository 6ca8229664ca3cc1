//! Rows that were copied from a spreadsheet or a list. Their reader can correct a guess, so no doubt is an error.

use serde::Serialize;

use super::cells::{Cell, Failure, Origin, Row};
use super::subject::Subject;
use super::{TableSpec, delimited, headings};
use crate::diagnostic::{Code, Rejection, Spanned};

/// What people type between a word and its meaning.
const SEPARATORS: [&str; 7] = [" - ", " – ", " — ", " = ", " → ", " -> ", ": "];
/// Above a lone column, any other key is more likely just the first word of a list.
const LONE_HEADINGS: [&str; 2] = ["text", "picture"];

#[derive(Debug, Serialize)]
pub struct Pasted {
    /// The key that each column seems to give.
    columns: Vec<Option<&'static str>>,
    header: Option<Vec<String>>,
    rows: Vec<Vec<String>>,
}

pub fn read(text: &str) -> Result<Pasted, Rejection> {
    let named = TableSpec::named(Spanned::flag("rows", "pasted.txt"), Subject::Squares);
    let table = delimited::read(text.as_bytes(), &named).map_err(|failure| match failure {
        Failure::TooLarge(fault) => Rejection::new(Code::Limit, format!("the pasted text {fault}"), "paste less"),
        Failure::Unreadable(note) => {
            Rejection::new(Code::BadFile, format!("the pasted text {}", note.message), note.help)
        }
    })?;
    let mut rows = table.rows;
    let mut used: Vec<_> = (0..rows.iter().map(|row| row.cells.len()).max().unwrap_or(0)).collect();
    let header_row = match table.origin {
        Origin::Anki { fields, has_header } => {
            used = fields;
            has_header.then_some(0)
        }
        Origin::Text { delimiter } => {
            // A meaning may have commas in it, but only a spreadsheet puts tabs between cells.
            if let Some(pairs) = word_list(text).filter(|_| delimiter != Some('\t')) {
                (rows, used) = (pairs, vec![0, 1]);
            }
            used.retain(|&column| rows.iter().any(|row| !row.text(column).is_empty()));
            find_header(&rows, &used)
        }
        Origin::Workbook => None,
    };
    let cells = |row: &Row| used.iter().map(|&column| row.text(column).to_owned()).collect::<Vec<_>>();
    let header = header_row.and_then(|index| rows.get(index)).map(cells);
    let rows: Vec<_> = rows.iter().skip(header_row.map_or(0, |index| index + 1)).map(cells).collect();
    Ok(Pasted { columns: keys_of_columns(header.as_deref(), &rows, used.len()), header, rows })
}

/// Reads lines such as "le chien - the dog", if nearly all are so.
fn word_list(text: &str) -> Option<Vec<Row>> {
    let lines: Vec<_> = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()).collect();
    let is_number = |side: Option<char>| side.is_some_and(|sign| sign.is_ascii_digit());
    let divided = |line: &str, separator: &str| {
        let (word, meaning) = line.split_once(separator)?;
        // "12 - 5" and "12 : 4" are sums.
        let is_sum = separator != " = " && is_number(word.trim().chars().last()) && is_number(meaning.chars().next());
        (!is_sum).then(|| [word, meaning].map(|side| Cell::new(side.trim())).to_vec())
    };
    let count = |separator: &&str| lines.iter().filter(|line| divided(line, separator).is_some()).count();
    let separator = SEPARATORS.into_iter().rev().max_by_key(count).filter(|best| count(best) * 5 >= lines.len() * 4)?;
    let cells = |line: &str| divided(line, separator).unwrap_or_else(|| vec![Cell::new(line)]);
    Some(lines.iter().map(|line| Row { cells: cells(line), ..Row::default() }).collect())
}

fn key_of(heading: &str) -> Option<&'static str> {
    let everyday = || Some(headings::everyday_meaning(heading, Subject::Cards)?.key);
    Subject::Squares.key_named(heading).or_else(|| Subject::Cards.key_named(heading)).or_else(everyday)
}

fn find_header(rows: &[Row], used: &[usize]) -> Option<usize> {
    let first = rows.first().filter(|_| rows.len() > 1)?;
    if let [lone] = used {
        return key_of(first.text(*lone)).filter(|key| LONE_HEADINGS.contains(key)).map(|_| 0);
    }
    // In a list of words, "go" or "back" beside its translation is no heading.
    let is_heading = |found: &headings::Candidate| {
        let mut keys = rows[found.index].filled().filter_map(|(_, cell)| key_of(&cell.text));
        found.known > 1 || keys.any(|key| key == "text")
    };
    let found = headings::find(rows, Subject::Squares).filter(is_heading);
    let names_languages = first.filled().all(|(_, cell)| headings::is_language(&cell.text));
    found.map(|found| found.index).or(names_languages.then_some(0))
}

/// Gives each column the key that its heading names. Of the others, the first two with words are text and answer.
fn keys_of_columns(header: Option<&[String]>, rows: &[Vec<String>], width: usize) -> Vec<Option<&'static str>> {
    let mut keys = vec![None; width];
    let give = |keys: &mut [Option<&'static str>], column: usize, key: &'static str| {
        if keys[column].is_none() && !keys.contains(&Some(key)) {
            keys[column] = Some(key);
        }
    };
    for (column, heading) in header.into_iter().flatten().enumerate() {
        key_of(heading).into_iter().for_each(|key| give(&mut keys, column, key));
    }
    let is_named = keys.contains(&Some("text")) && width > 2;
    for column in 0..width {
        let cells = || rows.iter().map(|row| row[column].as_str()).filter(|cell| !cell.is_empty());
        let counts_rows =
            || cells().zip(1..).all(|(cell, number)| cell.trim_end_matches(['.', ')']).parse() == Ok(number));
        if cells().next().is_none() || (column == 0 && width > 2 && counts_rows()) {
            continue;
        }
        if width > 1 && cells().all(|cell| emojis::get(cell).is_some()) {
            give(&mut keys, column, "picture");
        } else if !is_named {
            give(&mut keys, column, "text");
            give(&mut keys, column, "answer");
        }
    }
    keys
}
