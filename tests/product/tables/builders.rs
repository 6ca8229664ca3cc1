//! Writes small xlsx, xls and ods files.

use std::io::{Cursor, Write};

pub fn zipped(files: &[(&str, String)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(contents.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Builds a workbook. Each sheet is its name and the XML of its rows.
pub fn xlsx(sheets: &[(&str, String)]) -> Vec<u8> {
    xlsx_with(sheets, &[])
}

/// Builds a workbook with further files in it, such as `xl/styles.xml`.
pub fn xlsx_with(sheets: &[(&str, String)], more: &[(&'static str, String)]) -> Vec<u8> {
    let each = |line: &dyn Fn(usize, &str) -> String| {
        sheets.iter().enumerate().map(|(index, (name, _))| line(index, name)).collect::<String>()
    };
    let kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let mut files = vec![
        (
            "_rels/.rels",
            format!(
                "<Relationships><Relationship Id='r' Type='{kind}/officeDocument' Target='xl/workbook.xml'/></Relationships>"
            ),
        ),
        (
            "xl/workbook.xml",
            format!(
                "<workbook xmlns:r='{kind}'><sheets>{}</sheets></workbook>",
                each(&|index, name| format!("<sheet name='{name}' r:id='r{index}'/>"))
            ),
        ),
        (
            "xl/_rels/workbook.xml.rels",
            format!(
                "<Relationships>{}</Relationships>",
                each(&|index, _| format!(
                    "<Relationship Id='r{index}' Type='{kind}/worksheet' Target='worksheets/{index}.xml'/>"
                ))
            ),
        ),
    ];
    files.extend(
        ["xl/worksheets/0.xml", "xl/worksheets/1.xml"]
            .into_iter()
            .zip(sheets)
            .map(|(path, (_, rows))| (path, format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"))),
    );
    files.extend_from_slice(more);
    zipped(&files)
}

/// Writes rows of cells, starting at B3.
pub fn xlsx_rows(rows: &[[&str; 4]]) -> String {
    let mut xml = String::new();
    for (row, cells) in (3..).zip(rows) {
        xml += &format!("<row r='{row}'>");
        for (column, cell) in ('B'..).zip(cells) {
            xml += &match *cell {
                "" => String::new(),
                "TRUE" | "FALSE" => format!("<c r='{column}{row}' t='b'><v>{}</v></c>", u8::from(*cell == "TRUE")),
                "#REF!" => format!("<c r='{column}{row}' t='e'><v>{cell}</v></c>"),
                "2026-01-16" => format!("<c r='{column}{row}' t='d'><v>{cell}</v></c>"),
                _ if cell.parse::<f64>().is_ok() => format!("<c r='{column}{row}'><v>{cell}.0000000000000009</v></c>"),
                _ => format!("<c r='{column}{row}' t='inlineStr'><is><t>{cell}</t></is></c>"),
            };
        }
        xml += "</row>";
    }
    xml
}

pub fn ods(rows: &str) -> Vec<u8> {
    ods_with("", rows)
}

pub fn ods_with(styles: &str, rows: &str) -> Vec<u8> {
    let content = format!(
        "<office:document-content><office:automatic-styles>{styles}</office:automatic-styles><office:body><office:spreadsheet><table:table table:name='One'>{rows}</table:table></office:spreadsheet></office:body></office:document-content>"
    );
    zipped(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet".into()),
        ("META-INF/manifest.xml", "<manifest:manifest/>".into()),
        ("content.xml", content),
    ])
}

/// Writes one record of an xls file: some 16-bit numbers, and then any bytes.
pub fn record(kind: u16, numbers: &[u16], bytes: &[u8]) -> Vec<u8> {
    let head = [kind, (2 * numbers.len() + bytes.len()) as u16];
    head.iter().chain(numbers).flat_map(|number| number.to_le_bytes()).chain(bytes.iter().copied()).collect()
}

/// Builds an xls file of one sheet from the records of the whole workbook and those of the sheet.
pub fn xls(of_workbook: &[Vec<u8>], of_sheet: &[Vec<u8>]) -> Vec<u8> {
    let (beginning, end) = (|kind| record(0x809, &[0x600, kind, 0, 0, 0, 0, 0, 0], &[]), record(0x0a, &[], &[]));
    let sheet_start = 1024;
    let sheet = record(0x85, &[sheet_start, 0, 0], b"\x03\x00One");
    let mut stream = [beginning(5), of_workbook.concat(), sheet, end.clone()].concat();
    stream.resize(sheet_start.into(), 0);
    stream.extend([beginning(0x10), of_sheet.concat(), end].concat());

    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    file.create_stream("Workbook").unwrap().write_all(&stream).unwrap();
    file.flush().unwrap();
    file.into_inner().into_inner()
}
