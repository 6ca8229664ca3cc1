//! The formats and hidden rows of an xls file, as Excel 97 and later write it.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use super::appearance::{Appearance, Look};
use super::format_code;
use crate::spec::rows::cells::Note;

// The kinds of record that are read.
const BEGINNING: usize = 0x809;
const END: usize = 0x0a;
const SHEET: usize = 0x85;
const FONT: usize = 0x31;
const FORMAT: usize = 0x41e;
const STYLE: usize = 0xe0;
const ROW: usize = 0x208;
const COLUMNS: usize = 0x7d;
const NUMBER: usize = 0x203;
const SHORT_NUMBER: usize = 0x27e;
const SHORT_NUMBERS: usize = 0xbd;
const FORMULA: usize = 0x06;
const STRING: usize = 0xfd;

const EXCEL_97: usize = 0x600;

/// Reads how each sheet looks. Returns `None` if the file cannot be read, or is of an older version.
pub fn read(bytes: &[u8]) -> Option<BTreeMap<String, Appearance>> {
    let mut stream = Vec::new();
    cfb::CompoundFile::open(Cursor::new(bytes)).ok()?.open_stream("Workbook").ok()?.read_to_end(&mut stream).ok()?;
    let (mut codes, mut styles, mut starts) = (BTreeMap::new(), Vec::new(), Vec::new());
    let mut has_scripts = false;
    for (kind, record) in records(&stream) {
        match kind {
            BEGINNING if number(record, 0, 2)? != EXCEL_97 => return None,
            SHEET => starts.push((text(record.get(6..)?, 1)?, number(record, 0, 4)?)),
            FONT => has_scripts |= number(record, 8, 2)? != 0,
            FORMAT => {
                codes.insert(number(record, 0, 2)?, text(record.get(2..)?, 2)?.into());
            }
            STYLE => styles.push(format_code::look(number(record, 2, 2)?, &codes)),
            _ => {}
        }
    }
    let mut sheets = BTreeMap::new();
    for (name, start) in starts {
        let mut sheet = read_sheet(stream.get(start..)?, &styles)?;
        if has_scripts {
            let message = "has superscripts or subscripts, which are not read from an xls file: 7² prints as 72";
            sheet.doubt = Some(Note::new(message, "save it as xlsx or ods"));
        }
        sheets.insert(name, sheet);
    }
    Some(sheets)
}

/// Reads a little-endian number of `length` bytes.
fn number(bytes: &[u8], offset: usize, length: usize) -> Option<usize> {
    Some(bytes.get(offset..offset + length)?.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte)))
}

/// Lists the kind and the contents of each record, up to the end of this part of the stream.
fn records(mut stream: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    std::iter::from_fn(move || {
        let (kind, length) = (number(stream, 0, 2).filter(|&kind| kind != END)?, number(stream, 2, 2)?);
        let (record, rest) = stream[4..].split_at_checked(length)?;
        stream = rest;
        Some((kind, record))
    })
}

/// Reads a string: its length in `length_bytes` bytes, a flag for wide characters, and the characters.
fn text(bytes: &[u8], length_bytes: usize) -> Option<String> {
    let width = 1 + (number(bytes, length_bytes, 1)? & 1);
    let unit = |index: usize| Some(number(bytes, length_bytes + 1 + index * width, width)? as u16);
    let units: Vec<_> = (0..number(bytes, 0, length_bytes)?).map(unit).collect::<Option<_>>()?;
    Some(String::from_utf16_lossy(&units))
}

fn read_sheet(stream: &[u8], styles: &[Option<Look>]) -> Option<Appearance> {
    let mut sheet = Appearance::default();
    for (kind, record) in records(stream) {
        let field = |offset: usize| number(record, offset, 2);
        match kind {
            ROW if field(12)? & 0x20 != 0 => sheet.hide_rows(field(0)?..field(0)? + 1),
            COLUMNS if field(8)? & 1 != 0 => sheet.hide_columns(field(0)?..field(2)? + 1),
            NUMBER | SHORT_NUMBER | SHORT_NUMBERS | FORMULA | STRING => {
                // After its row and first column, a run of numbers has a style and a value in each six bytes.
                let count = if kind == SHORT_NUMBERS { record.len().saturating_sub(6) / 6 } else { 1 };
                for index in 0..count {
                    if let Some(Some(look)) = styles.get(field(4 + 6 * index)?) {
                        sheet.set_cell(field(0)?, field(2)? + index, look.clone());
                    }
                }
            }
            _ => {}
        }
    }
    Some(sheet)
}
