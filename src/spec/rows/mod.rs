//! `table`: the rows of a spreadsheet as further `[[square]]` entries, or as further cards of a deck.
//!
//! A file is first read into a [`Table`] of cells, by `delimited` or `workbook`. Then `header` decides which column
//! gives which key, `entries` reads each row, and `fill` puts rows that name no square on the track.

mod cards;
mod cells;
pub mod delimited;
mod encoding;
pub mod entries;
mod fill;
mod flashcards;
mod header;
mod headings;
mod html;
mod mapping;
pub mod pasted;
mod plausibility;
mod scripts;
mod subject;
mod workbook;

pub use mapping::{CardTable, TableSpec, WORDED_KEYS};
pub use workbook::Workbook;

use super::Spec;
use super::cards::{CardSpec, DeckSpec, MOST_DECKS};
use crate::diagnostic::{Code, Diagnostic, Findings, Location, Spanned};
use crate::files::{Files, SizeLimit};
use crate::isolation::Isolation;
use crate::language::templates::BASE;
use crate::reader::{Field, List, Read, language_tag};
use cells::{Failure, Table};
use entries::Entries;
use header::Equipment;

/// Adds the rows of each table that the spec names to its `[[square]]` entries, or to that deck's cards.
pub fn add(spec: &mut Spec, files: &Files, isolation: &Isolation, findings: &mut Findings) {
    let language = language_tag(&spec.language.or(BASE.to_owned()));
    let reader = TableReader { language, equipment: Equipment::of(spec), files, isolation };
    add_squares(spec, &reader, findings);
    if let Field::Given(decks) = &mut spec.deck {
        for deck in decks.value.items.iter_mut().take(MOST_DECKS) {
            add_cards(&mut deck.value, &reader, findings);
        }
    }
}

struct TableReader<'a> {
    language: String,
    equipment: Equipment,
    files: &'a Files<'a>,
    isolation: &'a Isolation,
}

impl TableReader<'_> {
    fn entries<T: Read>(&self, named: &TableSpec, findings: &mut Findings) -> Option<Entries<T>> {
        let (location, table) = findings.take(load(named, &self.language, self.files, self.isolation))?;
        entries::read(&location, table, named, self.equipment, findings)
    }
}

fn add_squares(spec: &mut Spec, reader: &TableReader<'_>, findings: &mut Findings) {
    let board = fill::Board::of(spec);
    let Field::Given(track) = &mut spec.track else { return };
    let track = &mut track.value;
    fill::check_keys(track, findings);
    if track.table.is_absent() {
        return;
    }
    let entries = track.table.value().and_then(|named| reader.entries(named, findings));
    let (Some(entries), Some(span)) = (entries, track.table.span().cloned()) else {
        // The table might have given the length of the track, so do not report `squares` as missing too.
        if track.squares.is_absent() {
            track.squares = Field::Faulty;
        }
        return;
    };
    let mut items = spec.square.items().to_vec();
    items.extend(fill::place(entries, track, &span, spec.square.items(), &board, findings));
    spec.square = Field::Given(Spanned::new(List { items }, &span));
}

/// Adds the cards of a deck's table. A table with a fault is marked so.
fn add_cards(deck: &mut DeckSpec, reader: &TableReader<'_>, findings: &mut Findings) {
    let Some(table) = deck.table.get().cloned() else { return };
    let entries = reader.entries::<CardSpec>(&table.0, findings);
    if entries.as_ref().is_none_or(|entries| entries.has_errors) {
        deck.table = Field::Faulty;
    }
    let cards = entries.map(|entries| cards::of(entries.rows, findings)).unwrap_or_default();
    let items = deck.card.items().iter().cloned().chain(cards).collect();
    deck.card = Field::Given(Spanned::new(List { items }, &table.span));
}

/// Reads the file. Its content, not its name, tells whether it is a workbook.
fn load(
    named: &TableSpec,
    language: &str,
    files: &Files,
    isolation: &Isolation,
) -> Result<(Location, Table), Diagnostic> {
    let (path, sheet) = named.path_and_sheet();
    let span = &named.from.span;
    let location = files.locate(&Spanned::new(path.to_owned(), span))?;
    let bytes = files.bytes(&location, SizeLimit::TABLE, span)?;
    let table = match (Workbook::of(&bytes, sheet, language), named.encoding.span()) {
        (Some(_), Some(encoding)) => {
            let message = format!("`{location}` is a workbook, which needs no `encoding`");
            return Err(Diagnostic::new(Code::InvalidValue, encoding, message, "remove `encoding`"));
        }
        (Some(workbook), None) => isolation
            .run(workbook)
            .unwrap_or_else(|stopped| Err(stopped.into()))
            .and_then(|sheets| workbook::choose(sheets, named)),
        (None, _) => delimited::read(&bytes, named),
    };
    let (code, fault, help) = match table {
        Ok(table) if table.rows.is_empty() => {
            (Code::BadFile, "is empty".to_owned(), format!("fill it with one row for each {}", named.subject.noun()))
        }
        Ok(table) => return Ok((location, table)),
        Err(Failure::TooLarge(fault)) => (Code::Limit, fault, "copy just the game's cells into a new file".to_owned()),
        Err(Failure::Unreadable(note)) => (Code::BadFile, note.message, note.help),
    };
    Err(Diagnostic::new(code, span, format!("`{location}` {fault}"), help))
}
