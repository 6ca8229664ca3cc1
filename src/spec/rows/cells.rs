//! The cells of a table, whatever kind of file they came from.

use serde::{Deserialize, Serialize};

use crate::diagnostic::{CELL_SEPARATOR, Location, Source, Span};
use crate::isolation::Stopped;

/// This allows a few rows for each square of the longest track.
const MOST_ROWS: usize = 5000;
pub const MOST_COLUMNS: usize = 256;
/// The most bytes in all cells together.
const MOST_TEXT: usize = 10 << 20;

/// What a finding says, before its place and its code are known.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Note {
    pub message: String,
    pub help: String,
}

impl Note {
    pub fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { message: message.into(), help: help.into() }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Cell {
    /// What the cell shows, without spaces at its ends.
    pub text: String,
    /// The bare value, where a format makes the cell show something else: 0.4 for 40%.
    pub value: Option<String>,
    pub is_date: bool,
    /// Why the cell cannot be used. That matters only in a column that is read.
    pub fault: Option<Note>,
    /// Why `text` may differ from what the cell shows. That matters only in a column that is printed.
    pub doubt: Option<Note>,
}

impl Cell {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }
}

/// A row that is not empty.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Row {
    /// Its number as a spreadsheet shows it, from 1.
    pub number: usize,
    pub cells: Vec<Cell>,
    /// Whether an empty row stands just above it.
    pub follows_gap: bool,
    /// Whether it is a line of text without any delimiter in it.
    pub is_undivided: bool,
}

impl Row {
    /// Lists the cells that have a text, each with its column.
    pub fn filled(&self) -> impl Iterator<Item = (usize, &Cell)> {
        self.cells.iter().enumerate().filter(|(_, cell)| !cell.text.is_empty())
    }

    /// Gives the text in a column, which is empty past the end of the row.
    pub fn text(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| &cell.text)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub enum Origin {
    #[default]
    Workbook,
    Text {
        delimiter: Option<char>,
    },
    Anki {
        /// The columns of a note's fields, which leaves out its id, type, deck and tags.
        fields: Vec<usize>,
        /// Whether the first row holds the names of the columns.
        has_header: bool,
    },
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Table {
    pub rows: Vec<Row>,
    pub origin: Origin,
    pub hidden_columns: Vec<usize>,
    /// Why the whole file may have been misread. The message completes a sentence that begins with the file's name.
    pub doubt: Option<Note>,
}

impl Table {
    pub fn width(&self) -> usize {
        self.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0)
    }
}

/// Why a file gives no table. Each message completes a sentence that begins with the file's name.
#[derive(Debug, Serialize, Deserialize)]
pub enum Failure {
    TooLarge(String),
    Unreadable(Note),
}

impl Failure {
    pub fn unreadable(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self::Unreadable(Note::new(message, help))
    }
}

impl From<Stopped> for Failure {
    fn from(stopped: Stopped) -> Self {
        if stopped.is_limit() {
            Self::TooLarge(stopped.to_string())
        } else {
            Self::unreadable(stopped.to_string(), "save it again as xlsx, ods or CSV")
        }
    }
}

/// Collects cells into rows, and enforces the limits while it does.
#[derive(Default)]
pub struct RowBuilder {
    pub rows: Vec<Row>,
    /// The last row that had something in it, even if it was skipped.
    last_filled: usize,
    bytes: usize,
}

impl RowBuilder {
    /// Adds a cell, unless it is blank. Cells come in reading order; `row` counts from 1, and `column` from 0.
    pub fn add(&mut self, row: usize, column: usize, mut cell: Cell) -> Result<(), Failure> {
        let text = cell.text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'));
        if text.is_empty() {
            return Ok(());
        }
        if self.rows.last().is_none_or(|last| last.number < row) {
            self.rows.push(Row { number: row, follows_gap: row > self.last_filled + 1, ..Row::default() });
            self.last_filled = row;
        }
        self.bytes += text.len();
        if self.rows.len() > MOST_ROWS || row > 1 << 24 {
            return Err(Failure::TooLarge(format!("has more than {MOST_ROWS} rows")));
        }
        if column >= MOST_COLUMNS {
            return Err(Failure::TooLarge(format!("has more than {MOST_COLUMNS} columns")));
        }
        if self.bytes > MOST_TEXT {
            return Err(Failure::TooLarge("holds more than 10 MiB of text".to_owned()));
        }
        let Some(Row { cells, .. }) = self.rows.last_mut().filter(|last| last.number == row) else {
            return Err(Failure::unreadable("has its rows out of order", "open it and save it again"));
        };
        cell.text = text.replace("\r\n", "\n").replace('\r', "\n");
        // Text pasted from the web may have no-break spaces between all its words, and could then not be wrapped.
        if cell.value.is_none() && !cell.text.contains(' ') {
            cell.text = cell.text.replace('\u{a0}', " ");
        }
        cells.resize(cells.len().max(column + 1), Cell::default());
        cells[column] = cell;
        Ok(())
    }

    /// Leaves out a hidden row, so that it does not count as a gap between its neighbours.
    pub fn skip(&mut self, row: usize) {
        self.last_filled = row;
    }
}

/// The place of each cell in a text of the table, which findings show.
pub struct Places(Vec<Vec<Span>>);

impl Places {
    pub fn new(location: &Location, rows: &[Row]) -> Self {
        let (mut text, mut line, mut ranges) = (String::new(), 1, Vec::new());
        for row in rows {
            text += &"\n".repeat(row.number - line);
            line = row.number;
            let mut ranges_in_row = Vec::new();
            for (column, cell) in row.cells.iter().enumerate() {
                if column > 0 {
                    text.push(CELL_SEPARATOR);
                }
                let start = text.len();
                // Each replacement has as many bytes as what it replaces, so offsets in the cell hold here too.
                text += &cell.text.replace('\n', " ").replace(CELL_SEPARATOR, "∣");
                ranges_in_row.push(start..text.len());
            }
            ranges.push(ranges_in_row);
        }
        let source = Source::table(location.clone(), text);
        Self(ranges.into_iter().map(|row| row.into_iter().map(|range| source.span(range)).collect()).collect())
    }

    /// Gives a cell's place, or the row's first if the row is shorter. `index` counts the rows that are not empty.
    pub fn of(&self, index: usize, column: usize) -> &Span {
        self.0[index].get(column).unwrap_or(&self.0[index][0])
    }
}
