//! xlsx, xls and ods. A small file can unpack to any size, so it is read in isolation.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Cursor;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use calamine::{Data, Reader, SheetVisible};
use serde::{Deserialize, Serialize};

use super::merged::{self, Merged};
use super::{Failure, Gathered, Row, header};
use crate::diagnostic::{joined, suggest};
use crate::isolation::Task;

#[derive(Serialize, Deserialize)]
pub struct Workbook {
    /// In Base64.
    bytes: String,
    sheet: Option<String>,
}

impl Workbook {
    /// `None` where the bytes are no zip or compound file.
    pub fn of(bytes: &[u8], sheet: Option<&str>) -> Option<Self> {
        let is_workbook = bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0");
        is_workbook.then(|| Self { bytes: STANDARD.encode(bytes), sheet: sheet.map(|name| name.trim().to_owned()) })
    }
}

impl Task for Workbook {
    const NAME: &str = "workbook";
    type Answer = Result<Vec<Row>, Failure>;

    /// The sheet that is named, or the only one with a header, or the only one with anything in it.
    fn perform(&self) -> Self::Answer {
        let unreadable = |error: calamine::Error| match error.to_string() {
            fault if fault.contains("limit") => Failure::TooLarge("has too many cells".into()),
            _ => Failure::Unreadable(
                "is not a workbook that can be read".into(),
                "save it again as xlsx, ods or CSV, without a password".into(),
            ),
        };
        let bytes = STANDARD.decode(&self.bytes).unwrap_or_default();
        let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes.as_slice())).map_err(unreadable)?;
        let names = workbook.sheet_names();
        let is_wanted = |sheet: &&calamine::Sheet| match &self.sheet {
            Some(wanted) => sheet.name.to_lowercase() == wanted.to_lowercase(),
            None => sheet.visible == SheetVisible::Visible && sheet.typ == calamine::SheetType::WorkSheet,
        };
        let wanted: Vec<_> =
            workbook.sheets_metadata().iter().filter(is_wanted).map(|sheet| sheet.name.clone()).collect();
        if let Some(name) = self.sheet.as_ref().filter(|_| wanted.is_empty()) {
            return Err(Failure::Unreadable(format!("has no sheet called `{name}`"), suggest(name, &names)));
        }
        let mut sheets = Vec::new();
        for name in wanted {
            let formulas = workbook.worksheet_formula(&name).unwrap_or_default();
            let merged = merged::downward(&mut workbook, &bytes, &name);
            let rows = rows(&workbook.worksheet_range(&name).map_err(unreadable)?, &formulas, &merged)?;
            sheets.extend((!rows.is_empty()).then_some((name, rows)));
        }
        if sheets.iter().any(|(_, rows)| header::find(rows).is_some()) {
            sheets.retain(|(_, rows)| header::find(rows).is_some());
        }
        if let [(first, _), _, ..] = &sheets[..] {
            let names = joined(sheets.iter().map(|(name, _)| format!("`{name}`")), "and");
            return Err(Failure::Unreadable(
                format!("has several sheets that could be meant: {names}"),
                format!("name one after the file, by adding #{first}"),
            ));
        }
        Ok(sheets.pop().map(|(_, rows)| rows).unwrap_or_default())
    }
}

/// Each cell that is in use, by its row and column on the sheet.
fn used<T: calamine::CellType>(range: &calamine::Range<T>) -> impl Iterator<Item = ((usize, usize), &T)> {
    let (top, left) = range.start().unwrap_or_default();
    range.used_cells().map(move |(row, column, cell)| ((top as usize + row, left as usize + column), cell))
}

fn rows(
    values: &calamine::Range<Data>,
    formulas: &calamine::Range<String>,
    merged: &[Merged],
) -> Result<Vec<Row>, Failure> {
    let mut cells: BTreeMap<_, _> =
        used(formulas).map(|(place, _)| (place, &Data::Empty)).chain(used(values)).collect();
    // A row with nothing of its own only makes the merged cell taller.
    let filled: BTreeSet<_> = cells.keys().map(|&(row, _)| row).collect();
    for &Merged { row, column, last_row } in merged {
        if let Some(&data) = cells.get(&(row, column)) {
            cells.extend(filled.range(row..=last_row).map(|&row| ((row, column), data)));
        }
    }
    let mut gathered = Gathered::default();
    for ((row, column), data) in cells {
        let fault = |message: &str, help: &str| Some((message.to_owned(), help.to_owned()));
        let (text, fault) = match data {
            // A spreadsheet shows fifteen digits, and so hides what binary fractions leave over.
            Data::Float(number) => (format!("{number:.14e}").parse().unwrap_or(*number).to_string(), None),
            Data::Bool(truth) => (truth.to_string().to_uppercase(), None),
            Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => (
                data.to_string(),
                fault(
                    "the spreadsheet holds a date or a time here, which is what it makes of 1-16 or 1/2",
                    "format the column as text, and type the cell again",
                ),
            ),
            Data::Error(error) => {
                (error.to_string(), fault("this cell's formula has failed", "mend it in the spreadsheet"))
            }
            Data::Empty => (
                "=".to_owned(),
                fault("this formula has not been worked out", "open the file in a spreadsheet program, and save it"),
            ),
            other => (other.to_string(), None),
        };
        gathered.add(row + 1, column, &text, fault)?;
    }
    Ok(gathered.rows)
}
