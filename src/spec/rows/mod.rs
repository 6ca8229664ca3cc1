//! `track.table`: the rows of a spreadsheet as further `[[square]]` entries.
//!
//! A file is first read into a [`Table`] of cells, by `delimited` or `workbook`. Then `header` decides which column
//! gives which key, `entries` reads each row, and `fill` puts rows that name no square on the track.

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
mod plausibility;
mod scripts;
mod workbook;

pub use mapping::TableSpec;
pub use workbook::Workbook;

use super::Spec;
use crate::diagnostic::{Code, Diagnostic, Findings, Location, Spanned};
use crate::files::{Files, SizeLimit};
use crate::isolation::Isolation;
use crate::reader::{Field, List, language_tag};
use cells::{Failure, Table};

/// Adds the table's rows to the spec's `[[square]]` entries, if the spec names a table.
pub fn add(spec: &mut Spec, files: &Files, isolation: &Isolation, findings: &mut Findings) {
    let Field::Given(track) = &mut spec.track else { return };
    let track = &mut track.value;
    fill::check_keys(track, findings);
    if track.table.is_absent() {
        return;
    }
    let language = language_tag(&spec.language.or("en".to_owned()));
    let entries = track.table.value().and_then(|named| {
        let (location, table) = findings.take(load(named, &language, files, isolation))?;
        entries::read(&location, table, named, findings)
    });
    let (Some(entries), Some(span)) = (entries, track.table.span().cloned()) else {
        // The table might have given the length of the track, so do not report `squares` as missing too.
        if track.squares.is_absent() {
            track.squares = Field::Faulty;
        }
        return;
    };
    let mut items = spec.square.items().to_vec();
    items.extend(fill::place(entries, track, &span, spec.square.items(), findings));
    spec.square = Field::Given(Spanned::new(List { items }, &span));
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
            (Code::BadFile, "is empty".to_owned(), "fill it with one row for each square".to_owned())
        }
        Ok(table) => return Ok((location, table)),
        Err(Failure::TooLarge(fault)) => (Code::Limit, fault, "copy just the game's cells into a new file".to_owned()),
        Err(Failure::Unreadable(note)) => (Code::BadFile, note.message, note.help),
    };
    Err(Diagnostic::new(code, span, format!("`{location}` {fault}"), help))
}
