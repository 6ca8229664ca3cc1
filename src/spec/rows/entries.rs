//! Reads each row of a table as a `[[square]]` or a `[[deck.card]]` entry.

use super::cells::{Cell, Note, Origin, Places, Row, Table};
use super::header::{Equipment, Header, UsedColumn};
use super::headings::{self, ROWS_SEARCHED};
use super::mapping::{Column, TableSpec, WORDED_KEYS};
use super::subject::LATE_KEYS;
use crate::diagnostic::{Code, Findings, KeyPath, Location, Span, Spanned, counted};
use crate::reader::node::Entries as Pairs;
use crate::reader::{Read, Reader, Value, whole_number};

/// The entries that a table gives.
pub struct Entries<T> {
    pub rows: Vec<Entry<T>>,
    /// Whether a column gives `at`. If none does, the rows have yet to be put on squares.
    pub has_at: bool,
    /// Whether a row had an error.
    pub has_errors: bool,
}

#[derive(Clone)]
pub struct Entry<T> {
    pub keys: Spanned<T>,
    /// Whether the row has nothing in any column that is read.
    pub is_blank: bool,
}

/// Reads the rows below the header. Returns `None` after reporting why there are none.
pub fn read<T: Read>(
    location: &Location,
    mut table: Table,
    named: &TableSpec,
    equipment: Equipment,
    findings: &mut Findings,
) -> Option<Entries<T>> {
    if let Some(doubt) = &table.doubt {
        findings.add(Code::UnclearTable, &named.from.span, format!("`{location}` {}", doubt.message), &doubt.help);
    }
    drop_hidden_columns(location, &mut table, named, findings);
    if table.rows.is_empty() {
        let message = format!("`{location}` has nothing in the columns that are not hidden");
        findings.add(Code::BadFile, &named.from.span, message, "show the columns in the spreadsheet");
        return None;
    }
    let places = Places::new(location, &table.rows);
    let errors = findings.error_count();
    let header = Header::of(&table, &places, named, equipment, findings)?;
    if header.first_row == table.rows.len() {
        let (place, message) = (places.of(header.first_row - 1, 0), "the table has a header, but no rows below it");
        findings.add(Code::InvalidValue, place, message, format!("add a row for each {}", named.subject.noun()));
        return None;
    }
    let at_column = header.column_of("at");
    let mut reader = RowReader { header: &header, places: &places, doubts: Vec::new() };
    let mut rows = Vec::new();
    for (index, row) in table.rows.iter().enumerate().skip(header.first_row) {
        let place = places.of(index, at_column.unwrap_or(0));
        if let Some(note) = unusable_card(row, &header, &table.origin) {
            reader.doubt(place, &note);
            continue;
        }
        let errors_before_row = findings.error_count();
        let pairs = reader.pairs(index, row, findings);
        if at_column.is_some() {
            let at = pairs.iter().find(|(key, _)| key.value == "at");
            let says_nothing = pairs.iter().all(|(key, _)| matches!(key.as_str(), "at" | "answer"));
            if at.is_none() && !says_nothing && findings.error_count() == errors_before_row {
                findings.add(
                    Code::InvalidValue,
                    place,
                    "this row names no square",
                    "fill in its `at`, or delete the row",
                );
            }
            // A row that was only numbered in advance may lie past the end of the track.
            if at.is_none_or(|(_, at)| pairs.len() == 1 && whole_number(at).is_some()) {
                continue;
            }
        }
        let is_blank = header.columns.iter().all(|column| row.text(column.index).is_empty());
        let node = Spanned::new(Value::Table(pairs), place);
        if let Some(keys) = T::read(&node, named.subject.noun(), &mut Reader::new(findings)) {
            rows.push(Entry { keys: Spanned::new(keys, place), is_blank });
        }
    }
    reader.report_doubts(findings);
    Some(Entries { rows, has_at: at_column.is_some(), has_errors: findings.error_count() > errors })
}

/// Empties the hidden columns, except those that the spec names.
fn drop_hidden_columns(location: &Location, table: &mut Table, named: &TableSpec, findings: &mut Findings) {
    let is_named = |column: usize| {
        named.mapping.iter().any(|mapped| match &mapped.column.value {
            Column::Index(index) => *index == column,
            Column::Heading(heading) => table
                .rows
                .iter()
                .take(ROWS_SEARCHED)
                .any(|row| headings::columns_headed(row, heading).contains(&column)),
        })
    };
    let hidden: Vec<_> = table.hidden_columns.iter().copied().filter(|&column| !is_named(column)).collect();
    if hidden.is_empty() {
        return;
    }
    let key_of = |heading: &str| {
        let late_key = || named.subject.key_named(heading).filter(|key| LATE_KEYS.contains(key));
        named.subject.sure_key(heading).or_else(late_key)
    };
    // Losing a column such as `go` changes the game, so say so.
    if let Some(found) = headings::find_keys(&table.rows, named.subject).filter(|_| named.mapping.is_empty()) {
        let (row, places) = (&table.rows[found.index], Places::new(location, &table.rows[..=found.index]));
        for &column in &hidden {
            let Some(key) = key_of(row.text(column)) else { continue };
            if !row.filled().any(|(other, cell)| !hidden.contains(&other) && key_of(&cell.text) == Some(key)) {
                let message = format!("the column `{key}` is hidden, so it is not used");
                let help = "show it in the spreadsheet, or add allow = [\"unused-column\"] to the spec";
                findings.add(Code::UnusedColumn, places.of(found.index, column), message, help);
            }
        }
    }
    for row in &mut table.rows {
        for &column in &hidden {
            if let Some(cell) = row.cells.get_mut(column) {
                *cell = Cell::default();
            }
        }
    }
    table.rows.retain(|row| row.filled().next().is_some());
}

/// Says why a row of flash cards is left out, if it is.
fn unusable_card(row: &Row, header: &Header, origin: &Origin) -> Option<Note> {
    let front = header.column_of("text").filter(|_| header.is_of_cards)?;
    if row.text(front).is_empty() {
        let help = "a card's sounds and pictures are not read; give it a text, or delete it";
        Some(Note::new("this card has no text on its front, so it is left out", help))
    } else if row.is_undivided && matches!(origin, Origin::Text { .. }) {
        // Quizlet does not quote a definition of several lines, and the rest of it must not end up on the board.
        let help = "if it is the rest of the card above, join the two lines; if it is a card, give it a back";
        Some(Note::new("this line has no front and back, so it is left out", help))
    } else {
        None
    }
}

/// A doubt about one cell or more.
struct Doubt {
    note: Note,
    first: Span,
    others: usize,
}

struct RowReader<'a> {
    header: &'a Header,
    places: &'a Places,
    doubts: Vec<Doubt>,
}

impl RowReader<'_> {
    /// Turns a row into keys and values, as if they had been typed in the spec.
    fn pairs(&mut self, index: usize, row: &Row, findings: &mut Findings) -> Pairs {
        let mut pairs = Pairs::new();
        for column in &self.header.columns {
            let Some(cell) = row.cells.get(column.index).filter(|cell| !cell.text.is_empty()) else { continue };
            let span = self.places.of(index, column.index).clone().at_key(KeyPath::top().key(column.key));
            let Some(value) = self.value(cell, column, &span, findings) else { continue };
            let (key, node) = (Spanned::new(column.key.to_owned(), &span), Spanned::new(value, &span));
            let Some(language) = &column.language else {
                pairs.push((key, node));
                continue;
            };
            // The columns of one key follow each other, one for each language.
            let translation = (Spanned::new(language.clone(), &span), node);
            match pairs.last_mut() {
                Some((last, Spanned { value: Value::Table(texts), .. })) if last.value == key.value => {
                    texts.push(translation);
                }
                _ => pairs.push((key, Spanned::new(Value::Table(vec![translation]), &span))),
            }
        }
        pairs
    }

    /// Reads one cell: as it is shown if it is words to read, and otherwise by its value.
    fn value(&mut self, cell: &Cell, column: &UsedColumn, span: &Span, findings: &mut Findings) -> Option<Value> {
        let is_worded = WORDED_KEYS.contains(&column.key);
        let date_fault = (cell.is_date && !is_worded).then(date_fault);
        if let Some(fault) = cell.fault.as_ref().or(date_fault.as_ref()) {
            // The board does not need the answers, so a faulty one does not stop the build.
            if column.key == "answer" {
                self.doubt(span, &Note::new(format!("this answer is left out: {}", fault.message), &fault.help));
            } else {
                findings.add(Code::InvalidValue, span, &fault.message, &fault.help);
            }
            return None;
        }
        if is_worded {
            if let Some(doubt) = &cell.doubt {
                self.doubt(span, doubt);
            }
            return Some(Value::String(cell.text.clone()));
        }
        let value = Value::String(cell.value.as_ref().unwrap_or(&cell.text).clone());
        let means_none = matches!(column.key, "miss" | "move" | "gain" | "pay") && whole_number(&value) == Some(0);
        (!means_none).then_some(value)
    }

    /// Notes a doubt. A whole column often has the same one, so each is reported once, at its first cell.
    fn doubt(&mut self, span: &Span, note: &Note) {
        match self.doubts.iter_mut().find(|doubt| doubt.note == *note) {
            Some(doubt) => doubt.others += 1,
            None => self.doubts.push(Doubt { note: note.clone(), first: span.clone(), others: 0 }),
        }
    }

    fn report_doubts(self, findings: &mut Findings) {
        for Doubt { mut note, first, others } in self.doubts {
            if others > 0 {
                note.message += &format!(" (and so in {})", counted(others, "more place"));
            }
            findings.add(Code::UnclearTable, &first, note.message, note.help);
        }
    }
}

pub(super) fn date_fault() -> Note {
    Note::new(
        "the spreadsheet holds a date or a time here, which is what it makes of 1-16 or 1/2",
        "format the column as text, and type the cell again",
    )
}
