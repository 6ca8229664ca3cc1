//! `track.table`: the rows of a spreadsheet as further `[[square]]` entries.

pub mod delimited;
mod header;
mod merged;
mod workbook;

use serde::{Deserialize, Serialize};

pub use workbook::Workbook;

use super::Spec;
use super::race::SquareSpec;
use crate::diagnostic::{CELL_SEPARATOR, Code, Diagnostic, Findings, KeyPath, Location, Source, Span, Spanned};
use crate::files::{Files, SizeLimit};
use crate::isolation::{Isolation, Stopped};
use crate::play::Rules;
use crate::reader::{Field, List, Read, Reader, Value, whole_number};
use header::Header;

/// A few for each square of the longest track.
const MOST_ROWS: usize = 5000;
const MOST_COLUMNS: usize = 256;
/// In bytes, in all cells together.
const MOST_TEXT: usize = 10 << 20;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Cell {
    /// Without spaces at its ends.
    text: String,
    /// Why it cannot be used, and the remedy. That matters only in a column that is read.
    fault: Option<(String, String)>,
}

/// One that is not empty.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Row {
    /// As a spreadsheet shows it.
    number: usize,
    cells: Vec<Cell>,
}

impl Row {
    fn filled(&self) -> impl Iterator<Item = (usize, &Cell)> {
        self.cells.iter().enumerate().filter(|(_, cell)| !cell.text.is_empty())
    }
}

/// Why a file gives no rows.
#[derive(Debug, Serialize, Deserialize)]
pub enum Failure {
    TooLarge(String),
    /// With the remedy.
    Unreadable(String, String),
}

impl From<Stopped> for Failure {
    fn from(stopped: Stopped) -> Self {
        if stopped.is_limit() {
            Self::TooLarge(stopped.to_string())
        } else {
            Self::Unreadable(stopped.to_string(), "save it again as xlsx, ods or CSV".to_owned())
        }
    }
}

/// Rows as they are read, within the limits.
#[derive(Default)]
struct Gathered {
    rows: Vec<Row>,
    bytes: usize,
}

impl Gathered {
    /// Cells come in reading order. `row` counts from 1, and `column` from 0.
    fn add(&mut self, row: usize, column: usize, text: &str, fault: Option<(String, String)>) -> Result<(), Failure> {
        let text = text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'));
        if text.is_empty() {
            return Ok(());
        }
        if self.rows.last().is_none_or(|last| last.number < row) {
            self.rows.push(Row { number: row, cells: Vec::new() });
        }
        self.bytes += text.len();
        let excess = [
            (self.rows.len() > MOST_ROWS || row > 1 << 24, format_args!("has more than {MOST_ROWS} rows")),
            (column >= MOST_COLUMNS, format_args!("has more than {MOST_COLUMNS} columns")),
            (self.bytes > MOST_TEXT, format_args!("holds more than 10 MiB of text")),
        ];
        if let Some((_, fault)) = excess.iter().find(|(is_past, _)| *is_past) {
            return Err(Failure::TooLarge(fault.to_string()));
        }
        let Some(Row { cells, .. }) = self.rows.last_mut().filter(|last| last.number == row) else {
            return Err(Failure::Unreadable("has its rows out of order".into(), "open it and save it again".into()));
        };
        cells.resize(cells.len().max(column + 1), Cell::default());
        cells[column] = Cell { text: with_plain_spaces(text).replace("\r\n", "\n").replace('\r', "\n"), fault };
        Ok(())
    }
}

/// Text pasted from the web may have no-break spaces between all its words, and could then not be wrapped.
fn with_plain_spaces(text: &str) -> String {
    if text.contains(' ') { text.to_owned() } else { text.replace('\u{a0}', " ") }
}

/// Adds the table's rows to the spec, if it names one.
pub fn add(spec: &mut Spec, files: &Files, isolation: &Isolation, findings: &mut Findings) {
    let Field::Given(track) = &mut spec.track else { return };
    let errors = findings.error_count();
    let read = track.table.get().and_then(|named| {
        let (location, rows) = findings.take(load(named, files, isolation))?;
        let (entries, is_in_order) = entries(&location, &rows, findings)?;
        Some((entries, is_in_order, named.span.clone()))
    });
    let squares = &mut track.value.squares;
    let Some((entries, is_in_order, span)) = read else {
        if squares.is_absent() && !track.value.table.is_absent() {
            track.value.squares = Field::Faulty;
        }
        return;
    };
    if squares.is_absent() && is_in_order {
        // A faulty cell may have swallowed the rows below it.
        let is_cut_short = findings.error_count() > errors && (entries.len() as i64) < Rules::FEWEST_SQUARES;
        *squares =
            if is_cut_short { Field::Faulty } else { Field::Given(Spanned::new(entries.len() as i64 + 1, &span)) };
    }
    let items = spec.square.items().iter().cloned().chain(entries).collect();
    spec.square = Field::Given(Spanned::new(List { items }, &span));
}

/// The file is known by its content. A workbook's sheet may be named after a `#`.
fn load(named: &Spanned<String>, files: &Files, isolation: &Isolation) -> Result<(Location, Vec<Row>), Diagnostic> {
    let (path, sheet) = match named.split_once('#') {
        Some((path, sheet))
            if [".xlsx", ".xlsm", ".xls", ".ods"].iter().any(|end| path.to_lowercase().ends_with(end)) =>
        {
            (path, Some(sheet))
        }
        _ => (named.as_str(), None),
    };
    let location = files.locate(&Spanned::new(path.to_owned(), &named.span))?;
    let bytes = files.bytes(&location, SizeLimit::TABLE, &named.span)?;
    let rows = match Workbook::of(&bytes, sheet) {
        Some(workbook) => isolation.run(workbook).unwrap_or_else(|stopped| Err(stopped.into())),
        None => delimited::rows(&bytes),
    };
    let (code, fault, help) = match rows {
        Ok(rows) if rows.is_empty() => {
            (Code::BadFile, "is empty".to_owned(), "fill it with one row for each square".to_owned())
        }
        Ok(rows) => return Ok((location, rows)),
        Err(Failure::TooLarge(fault)) => (Code::Limit, fault, "copy just the game's cells into a new file".to_owned()),
        Err(Failure::Unreadable(fault, help)) => (Code::BadFile, fault, help),
    };
    Err(Diagnostic::new(code, &named.span, format!("`{location}` {fault}"), help))
}

/// Each cell's place in a text of the table, which findings show.
fn spans(location: &Location, rows: &[Row]) -> Vec<Vec<Span>> {
    let (mut text, mut line, mut ranges) = (String::new(), 1, Vec::new());
    for row in rows {
        text.extend(std::iter::repeat_n('\n', row.number - std::mem::replace(&mut line, row.number)));
        let range = |(column, cell): (usize, &Cell)| {
            text.extend((column > 0).then_some(CELL_SEPARATOR));
            let start = text.len();
            // Each stand-in has as many bytes, so that a place in the cell is a place here.
            text += &cell.text.replace('\n', " ").replace(CELL_SEPARATOR, "∣");
            start..text.len()
        };
        ranges.push(row.cells.iter().enumerate().map(range).collect::<Vec<_>>());
    }
    let source = Source::table(location.clone(), text);
    ranges.into_iter().map(|row| row.into_iter().map(|range| source.span(range)).collect()).collect()
}

/// With whether they fill the squares in order.
pub fn entries(location: &Location, rows: &[Row], findings: &mut Findings) -> Option<(Vec<Spanned<SquareSpec>>, bool)> {
    let spans = spans(location, rows);
    let header = Header::of(rows, &spans, findings)?;
    let is_in_order = !header.keys.contains(&Some("at"));
    if header.first_row == rows.len() {
        findings.add(
            Code::InvalidValue,
            spans.last()?.first()?,
            "the table has a header, but no rows below it",
            "add a row for each square",
        );
        return None;
    }
    let mut entries = Vec::new();
    for (row, spans) in rows.iter().zip(&spans).skip(header.first_row) {
        let mut pairs = Vec::new();
        let mut is_sound = true;
        for (column, cell) in row.filled() {
            let Some(Some(key)) = header.keys.get(column) else { continue };
            let span = &spans[column].clone().at_key(KeyPath::top().key(key));
            let value = Value::String(cell.text.clone());
            if let Some((message, help)) = &cell.fault {
                findings.add(Code::InvalidValue, span, message, help);
                is_sound = false;
            } else if !(matches!(*key, "miss" | "move") && whole_number(&value) == Some(0)) {
                pairs.push((Spanned::new((*key).to_owned(), span), Spanned::new(value, span)));
            }
        }
        let place =
            &spans[header.keys.iter().position(|key| *key == Some("at")).filter(|&at| at < spans.len()).unwrap_or(0)];
        if is_in_order {
            let square = Value::Integer(entries.len() as i64 + 1);
            pairs.push((Spanned::new("at".to_owned(), place), Spanned::new(square, place)));
        } else if !pairs.iter().any(|(key, _)| key.value == "at") {
            if is_sound && !pairs.is_empty() {
                findings.add(
                    Code::InvalidValue,
                    place,
                    "this row names no square",
                    "fill in its `at`, or delete the row",
                );
            }
            continue;
        }
        entries.extend(
            SquareSpec::read(&Spanned::new(Value::Table(pairs), place), "square", &mut Reader::new(findings))
                .map(|entry| Spanned::new(entry, place)),
        );
    }
    Some((entries, is_in_order))
}
