//! xlsx, xls and ods. A small file can unpack to any size, so it is read in isolation.
//!
//! calamine gives the cells' values. What it leaves out, such as formats and hidden rows, is read into an
//! [`Appearance`] by a second pass over the file.

mod appearance;
mod dates;
mod format_code;
mod numbers;
mod ods;
mod shown;
mod xls;
mod xlsx;
mod xml;

use std::collections::{BTreeMap, BTreeSet};
use std::io::Cursor;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use calamine::{Data, Dimensions, Range, Reader, SheetType, SheetVisible, Sheets};
use serde::{Deserialize, Serialize};

use super::cells::{Failure, MOST_COLUMNS, Note, RowBuilder, Table};
use super::headings::{self, ROWS_SEARCHED};
use super::mapping::TableSpec;
use super::subject::Subject;
use crate::diagnostic::{joined, suggest};
use crate::isolation::Task;
use appearance::{Appearance, Merged};

/// The task of reading a workbook.
#[derive(Serialize, Deserialize)]
pub struct Workbook {
    /// The file, in Base64.
    bytes: String,
    sheet: Option<String>,
    /// The spec's language. It decides between a decimal point and a comma, which an xlsx file leaves open.
    language: String,
}

#[derive(Serialize, Deserialize)]
pub struct Sheet {
    name: String,
    table: Table,
}

impl Workbook {
    /// Returns `None` if the bytes are neither a zip archive nor a compound file.
    pub fn of(bytes: &[u8], sheet: Option<&str>, language: &str) -> Option<Self> {
        let is_workbook = bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0");
        is_workbook.then(|| Self {
            bytes: STANDARD.encode(bytes),
            sheet: sheet.map(|name| name.trim().to_owned()),
            language: language.to_owned(),
        })
    }
}

impl Task for Workbook {
    const NAME: &str = "workbook";
    type Answer = Result<Vec<Sheet>, Failure>;

    /// Reads the sheet that is named, or else all visible sheets that have anything in them.
    fn perform(&self) -> Self::Answer {
        let bytes = STANDARD.decode(&self.bytes).unwrap_or_default();
        let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes.as_slice())).map_err(unreadable)?;
        let is_wanted = |sheet: &&calamine::Sheet| match &self.sheet {
            Some(wanted) => sheet.name.to_lowercase() == wanted.to_lowercase(),
            None => sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet,
        };
        let names: Vec<_> =
            workbook.sheets_metadata().iter().filter(is_wanted).map(|sheet| sheet.name.clone()).collect();
        if let Some(name) = self.sheet.as_ref().filter(|_| names.is_empty()) {
            let help = suggest(name, &workbook.sheet_names());
            return Err(Failure::unreadable(format!("has no sheet called `{name}`"), help));
        }
        let mut appearances = match workbook {
            Sheets::Xlsx(_) => xlsx::read(&bytes, &names),
            Sheets::Ods(_) => ods::read(&bytes),
            Sheets::Xls(_) => xls::read(&bytes),
            Sheets::Xlsb(_) => None,
        };
        let mut sheets = Vec::new();
        for name in names {
            let appearance = appearances.as_mut().and_then(|all| all.remove(&name));
            let doubt = appearance.is_none().then(|| {
                let message = "is read without its formats: hidden rows are printed, 40% prints as 0.4, and 7² as 72";
                Note::new(message, "save it as xlsx or ods")
            });
            let mut appearance = appearance.unwrap_or_default();
            appearance.merged.extend(merged_cells(&mut workbook, &name));
            let formulas = workbook.worksheet_formula(&name).unwrap_or_default();
            let values = workbook.worksheet_range(&name).map_err(unreadable)?;
            let table = table(&values, &formulas, &appearance, &self.language)?;
            if !table.rows.is_empty() {
                sheets.push(Sheet { name, table: Table { doubt: doubt.or(appearance.doubt), ..table } });
            }
        }
        Ok(sheets)
    }
}

fn unreadable(error: calamine::Error) -> Failure {
    if error.to_string().contains("limit") {
        return Failure::TooLarge("has too many cells".into());
    }
    Failure::unreadable("is not a workbook that can be read", "save it again as xlsx, ods or CSV, without a password")
}

/// Chooses the only sheet with a header, or else the only sheet.
pub fn choose(mut sheets: Vec<Sheet>, named: &TableSpec) -> Result<Table, Failure> {
    // The headings that the spec names count most, then keys, then everyday headings.
    let merit = |sheet: &Sheet| {
        let rows = &sheet.table.rows;
        let named_headings = headings::find_named(rows, &named.headings()).map_or(0, |found| found.known);
        let has_keys = headings::find_keys(rows, named.subject).is_some();
        (
            named_headings,
            named_headings == 0 && has_keys,
            named_headings == 0 && (has_keys || headings::find(rows, named.subject).is_some()),
        )
    };
    let best = sheets.iter().map(merit).max();
    sheets.retain(|sheet| Some(merit(sheet)) == best);
    if let [first, _, ..] = &sheets[..] {
        let names = joined(sheets.iter().map(|sheet| format!("`{}`", sheet.name)), "and");
        return Err(Failure::unreadable(
            format!("has several sheets that could be meant: {names}"),
            format!("name one after the file, by adding #{}", first.name),
        ));
    }
    Ok(sheets.pop().map(|sheet| sheet.table).unwrap_or_default())
}

/// Lists the merged cells that calamine knows of. It knows none in an ods file.
fn merged_cells(workbook: &mut Sheets<Cursor<&[u8]>>, sheet: &str) -> Vec<Merged> {
    let regions = match workbook {
        Sheets::Xlsx(workbook) => workbook.merge_cells_by_sheet_name(sheet).unwrap_or_default(),
        Sheets::Xls(workbook) => workbook.merge_cells_by_sheet_name(sheet).unwrap_or_default(),
        Sheets::Ods(_) | Sheets::Xlsb(_) => Vec::new(),
    };
    let merged = |Dimensions { start, end }| Merged {
        row: start.0 as usize,
        column: start.1 as usize,
        last_row: end.0 as usize,
    };
    regions.into_iter().map(merged).filter(|merged| merged.last_row > merged.row).collect()
}

/// Lists the cells that are in use, each with its row and column on the sheet.
fn used<T: calamine::CellType>(range: &Range<T>) -> impl Iterator<Item = ((usize, usize), &T)> {
    let (top, left) = range.start().unwrap_or_default();
    range.used_cells().map(move |(row, column, cell)| ((top as usize + row, left as usize + column), cell))
}

fn table(
    values: &Range<Data>,
    formulas: &Range<String>,
    appearance: &Appearance,
    language: &str,
) -> Result<Table, Failure> {
    let contents = used(formulas).map(|(place, _)| (place, &Data::Empty)).chain(used(values));
    let mut cells: BTreeMap<_, _> = contents.map(|(place, data)| (place, (data, appearance.of_cell(place)))).collect();
    // A merged cell counts in each of its rows, but a row with nothing of its own only makes the cell taller.
    let filled_rows: BTreeSet<_> = cells.keys().map(|&(row, _)| row).collect();
    for &Merged { row, column, last_row } in &appearance.merged {
        if let Some(&cell) = cells.get(&(row, column)) {
            cells.extend(filled_rows.range(row..=last_row).map(|&row| ((row, column), cell)));
        }
    }
    let (mut visible, mut top) = (RowBuilder::default(), RowBuilder::default());
    for ((row, column), (data, look)) in cells {
        let is_at_top = top.rows.len() <= ROWS_SEARCHED;
        if appearance.is_row_hidden(row) {
            visible.skip(row + 1);
        } else {
            visible.add(row + 1, column, shown::cell(data, look, language))?;
        }
        if is_at_top {
            top.add(row + 1, column, shown::cell(data, look, language))?;
        }
    }
    // A header still says what the columns hold when it is hidden.
    let mut rows = visible.rows;
    if let Some(found) = headings::find(&top.rows, Subject::Squares)
        && appearance.is_row_hidden(top.rows[found.index].number - 1)
        && (found.index == 0 || found.known > 1)
        && headings::find(&rows, Subject::Squares).is_none_or(|other| other.known < found.known)
    {
        let header = top.rows.swap_remove(found.index);
        rows.insert(rows.partition_point(|row| row.number < header.number), header);
    }
    let hidden_columns = (0..MOST_COLUMNS).filter(|&column| appearance.is_column_hidden(column)).collect();
    Ok(Table { rows, hidden_columns, ..Table::default() })
}
