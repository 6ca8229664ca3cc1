//! The cells of a workbook that are merged with those below them.

use std::io::{BufReader, Cursor};

use calamine::{Dimensions, Sheets};
use quick_xml::events::{BytesStart, Event};

/// A cell's row and column, from 0, and the last row that it covers.
pub struct Merged {
    pub row: usize,
    pub column: usize,
    pub last_row: usize,
}

/// `bytes` are the workbook's.
pub fn downward(workbook: &mut Sheets<Cursor<&[u8]>>, bytes: &[u8], sheet: &str) -> Vec<Merged> {
    let regions = match workbook {
        Sheets::Xlsx(workbook) => workbook.merge_cells_by_sheet_name(sheet).unwrap_or_default(),
        Sheets::Xls(workbook) => workbook.merge_cells_by_sheet_name(sheet).unwrap_or_default(),
        Sheets::Ods(_) => return of_ods(bytes, sheet).unwrap_or_default(),
        Sheets::Xlsb(_) => Vec::new(),
    };
    let merged = |Dimensions { start, end }| Merged {
        row: start.0 as usize,
        column: start.1 as usize,
        last_row: end.0 as usize,
    };
    regions.into_iter().map(merged).filter(|merged| merged.last_row > merged.row).collect()
}

/// calamine passes over them in this format.
fn of_ods(bytes: &[u8], sheet: &str) -> Option<Vec<Merged>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).ok()?;
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(archive.by_name("content.xml").ok()?));
    let attribute = |tag: &BytesStart<'_>, name: &str| {
        Some(tag.try_get_attribute(name).ok()??.normalized_value(quick_xml::XmlVersion::Implicit1_0).ok()?.into_owned())
    };
    let count = |tag: &BytesStart<'_>, name: &str| {
        attribute(tag, name).and_then(|count| count.parse::<u32>().ok()).map_or(1, |count| count as usize)
    };
    let (mut merged, mut buffer, mut is_wanted) = (Vec::new(), Vec::new(), false);
    let (mut row, mut next_row, mut column) = (0, 0usize, 0usize);
    loop {
        buffer.clear();
        let tag = match reader.read_event_into(&mut buffer).ok()? {
            Event::Start(tag) | Event::Empty(tag) => tag,
            Event::Eof => return Some(merged),
            _ => continue,
        };
        match tag.name().into_inner() {
            "table:table" => (is_wanted, next_row) = (attribute(&tag, "table:name").as_deref() == Some(sheet), 0),
            "table:table-row" => {
                (row, column) = (next_row, 0);
                next_row = next_row.saturating_add(count(&tag, "table:number-rows-repeated"));
            }
            "table:table-cell" | "table:covered-table-cell" if is_wanted => {
                let below = count(&tag, "table:number-rows-spanned").saturating_sub(1);
                merged.extend((below > 0).then_some(Merged { row, column, last_row: row.saturating_add(below) }));
                column = column.saturating_add(count(&tag, "table:number-columns-repeated"));
            }
            _ => {}
        }
    }
}
