//! Spreadsheets as people save them.

use std::io::{Cursor, Write};

use crate::project::{Project, inspect};

const SPEC: &str = "title = \"Test\"\n[track]\nsquares = 12\ntable = \"table\"\n[play]\ndice = \"1d6\"\n";
const CLEAN: &str = "at,text,go,throw_again\n2,\"Café, or\ntea?\",6,\n4,“Yes”; 5 €,,true\n7,Last,3,false\n";
const CELLS: [[&str; 4]; 4] = [
    ["at", "text", "go", "throw_again"],
    ["2", "Café, or\ntea?", "6", ""],
    ["4", "“Yes”; 5 €", "", "TRUE"],
    ["7", "Last", "3", "FALSE"],
];

fn with(table: impl AsRef<[u8]>) -> Project {
    Project::new(SPEC).with("table", table)
}

pub fn zipped(files: &[(&str, String)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(contents.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Each sheet is its name and the XML of its rows.
pub fn xlsx(sheets: &[(&str, String)]) -> Vec<u8> {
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
    zipped(&files)
}

/// From the cell B3.
fn xlsx_rows(rows: &[[&str; 4]]) -> String {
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
    let content = format!(
        "<office:document-content><office:body><office:spreadsheet><table:table table:name='One'>{rows}</table:table></office:spreadsheet></office:body></office:document-content>"
    );
    zipped(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet".into()),
        ("META-INF/manifest.xml", "<manifest:manifest/>".into()),
        ("content.xml", content),
    ])
}

#[test]
fn every_way_to_save_a_table_gives_the_same_board() {
    let clean = inspect(&with(CLEAN).compile());
    assert_eq!([&clean["squares"][2]["text"], &clean["squares"][7]["effect"]["go"]], ["Café, or\ntea?", "3"]);
    assert_eq!(clean["squares"][4]["effect"]["throw_again"], true);
    let semicolons = "at;text;go;throw_again\n2;\"Café, or\ntea?\";6,0;\n4;\"“Yes”; 5 €\";;WAHR\n7;Last;3;FALSCH\n";
    let ods_cell = |cell: &&str| match cell.parse::<u8>() {
        _ if cell.is_empty() => "<table:table-cell/>".to_owned(),
        Ok(_) => format!("<table:table-cell office:value-type='float' office:value='{cell}'/>"),
        Err(_) => format!(
            "<table:table-cell office:value-type='string'><text:p>{}</text:p></table:table-cell>",
            cell.replace('\n', "</text:p><text:p>")
        ),
    };
    let forms: Vec<(&str, Vec<u8>)> = vec![
        ("a byte order mark", format!("\u{feff}{CLEAN}").into()),
        ("Windows-1252", encoding_rs::WINDOWS_1252.encode(CLEAN).0.into()),
        ("UTF-16", format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("CRLF", CLEAN.replace('\n', "\r\n").into()),
        ("CR", CLEAN.replace('\n', "\r").into()),
        ("semicolons", semicolons.into()),
        ("tabs", semicolons.replace(';', "\t").replace("”\t", "”;").into()),
        ("a sep= line", format!("sep=;\r\n{semicolons}").into()),
        ("a code fence", format!("```csv\n{CLEAN}```\n").into()),
        ("a title", format!("Questions for week 3, part 2\n\n{CLEAN}").into()),
        ("a title that is a key", format!("Name,,,\n{CLEAN}").into()),
        ("other headers", CLEAN.replacen("at,text,go,throw_again", " AT , Text,Go,Throw Again", 1).into()),
        ("empty rows", (CLEAN.replace("\n7", "\n\n,,,\n7") + ",,,\n\n").into()),
        ("6.0", CLEAN.replace(",6,", ",6.0,").replace("\n7", "\n7.0").into()),
        ("6.00E+00", CLEAN.replace(",6,", ",6.00E+00,").into()),
        ("no-break spaces", CLEAN.replace(' ', "\u{a0}").into()),
        ("yes", CLEAN.replace("true", "Yes").replace("false", "no").into()),
        ("x", CLEAN.replace("true", "x").replace("false", "").into()),
        (
            "another order",
            "go,at,throw_again,text,miss\n3,7,,Last,0\n,4,TRUE,“Yes”; 5 €,0\n6,2,,\"Café, or\ntea?\"".into(),
        ),
        ("xlsx", xlsx(&[("Notes", xlsx_rows(&[["Remember", "this", "", ""]])), ("One", xlsx_rows(&CELLS))])),
        (
            "ods",
            ods(&CELLS
                .map(|row| {
                    format!("<table:table-row>{}</table:table-row>", row.iter().map(ods_cell).collect::<String>())
                })
                .concat()),
        ),
    ];
    for (form, bytes) in forms {
        let project = with(bytes);
        assert_eq!(project.findings(), [""; 0], "{form}");
        assert!(inspect(&project.compile()) == clean, "{form}");
    }
}

#[test]
fn a_lone_column_fills_the_squares_in_order() {
    let texts = ["Who?", "Red, or blue?", "\"Cat\" in French?", "go", "name", "6", "7", "8", "9", "Last"];
    for head in ["", "text\n", "Questions\n", "Week 3\n\nText\n"] {
        let project =
            Project::new(&SPEC.replace("squares = 12\n", "")).with("table", head.to_owned() + &texts.join("\n"));
        let board = inspect(&project.compile());
        let printed: Vec<_> =
            board["squares"].as_array().unwrap().iter().filter_map(|square| square["text"].as_str()).collect();
        assert_eq!((printed.as_slice(), board["goal"].as_str()), (&texts[..], Some("11")), "{head}");
    }
}

#[test]
fn what_is_unclear_is_reported_with_its_row_and_column() {
    let odd_cells = xlsx(&[("One", xlsx_rows(&[CELLS[0], ["2026-01-16", "a", "", ""], ["3", "#REF!", "", ""]]))]);
    for (table, expected) in [
        (CLEAN.replace("Last,3", "Last,30").into_bytes(), &["table:4:3 unknown-square"][..]),
        (format!("Title\n\n{}", CLEAN.replace("Last", "Go to square 70")).into(), &["table:6:2 unknown-square"]),
        (CLEAN.replace("true", "maybe").into(), &["table:3:4 invalid-value"]),
        (CLEAN.replace(",6,", ",6.5,").into(), &["table:2:3 invalid-value"]),
        (CLEAN.replace("\n7,", "\n,").into(), &["table:4:1 invalid-value"]),
        (CLEAN.replace("\n7,Last,3", "\n4,Last,").into(), &["table:4:2 invalid-value"]),
        (CLEAN.replace("Last", "\"Last").into(), &["table:4:2 invalid-value"]),
        (CLEAN.replacen("go", "answer", 1).into(), &["table:1:3 unused-column"]),
        (CLEAN.replacen("go", "Text", 1).into(), &["table:1:3 invalid-value"]),
        ("at,text\n2,Red, or blue?\n".into(), &["table:2:3 unused-column"]),
        ("Square,Question\n2,Why?\n3,How?".into(), &["table:1:1 invalid-value"]),
        ("Quiz\nWhy?\nHow?\nWho?\nWhen?".into(), &["table:1:1 invalid-value"]),
        ("at,text\n".into(), &["table:1:1 invalid-value"]),
        (odd_cells, &["table:4:2 invalid-value", "table:5:3 invalid-value"]),
        (
            xlsx(&[(
                "One",
                xlsx_rows(&CELLS).replace("<c r='C6' t='inlineStr'><is><t>Last</t></is>", "<c r='C6'><f>1+1</f><v/>"),
            )]),
            &["table:6:3 invalid-value"],
        ),
        (encoding_rs::WINDOWS_1251.encode("at,text\n2,собака").0.into(), &["game.toml:4:9 bad-file"]),
        (encoding_rs::MACINTOSH.encode("at,text\n2,Café").0.into(), &["game.toml:4:9 bad-file"]),
        (Vec::new(), &["game.toml:4:9 bad-file"]),
        (b"PK\x03\x04 and no more".to_vec(), &["game.toml:4:9 bad-file"]),
    ] {
        assert_eq!(with(&table).findings(), expected, "{}", String::from_utf8_lossy(&table));
    }
}

#[test]
fn a_cell_that_is_merged_downward_counts_in_each_of_its_rows() {
    let board = |table: Vec<u8>| inspect(&with(table).compile());
    let clean = board("at,text,go\n2,A,6\n3,B,6\n7,C,\n".into());

    let cells = [["at", "text", "go", ""], ["2", "A", "6", ""], [""; 4], ["3", "B", "", ""], ["7", "C", "", ""]];
    let merge = "</sheetData><mergeCells count='1'><mergeCell ref='D4:D6'/></mergeCells><sheetData>";
    assert_eq!(board(xlsx(&[("One", xlsx_rows(&cells) + merge)])), clean);

    let cell = |text: &str, more: &str| {
        format!("<table:table-cell office:value-type='string' {more}><text:p>{text}</text:p></table:table-cell>")
    };
    let row = |cells: &[String]| {
        format!(
            "<table:table-row><table:table-cell table:number-columns-repeated='2'/>{}</table:table-row>",
            cells.concat()
        )
    };
    let rows = [
        "<table:table-row table:number-rows-repeated='2'><table:table-cell/></table:table-row>".to_owned(),
        row(&["at", "text", "go"].map(|name| cell(name, ""))),
        row(&[cell("2", ""), cell("A", ""), cell("6", "table:number-rows-spanned='2'")]),
        row(&[cell("3", ""), cell("B", ""), "<table:covered-table-cell/>".to_owned()]),
        row(&[cell("7", ""), cell("C", "")]),
    ];
    assert_eq!(board(ods(&rows.concat())), clean);
}

#[test]
fn of_two_sheets_one_must_be_named() {
    let book = xlsx(&[("One", xlsx_rows(&CELLS)), ("Two", xlsx_rows(&[CELLS[0], ["5", "Other", "", ""]]))]);
    let project = |name: &str| Project::new(&SPEC.replace("\"table\"", name)).with("book.xlsx", &book);
    assert!(project("'book.xlsx'").said().contains("`One` and `Two`"));
    assert_eq!(inspect(&project("'book.xlsx#two'").compile())["squares"][5]["text"], "Other");
}

#[test]
fn forty_squares_each_hold_twelve_words_in_every_theme_and_layout() {
    let table = "Which interesting countries would your grandparents probably like to visit next summer?\n".repeat(39);
    for (theme, layout) in ["illuminated", "woodcut", "storybook", "plain"]
        .iter()
        .flat_map(|theme| ["spiral", "serpentine"].map(|layout| (theme, layout)))
    {
        let spec = format!("title = \"Test\"\ntheme = \"{theme}\"\n[track]\ntable = \"t.csv\"\nlayout = \"{layout}\"");
        assert_eq!(Project::new(&spec).with("t.csv", &table).findings(), [""; 0], "{layout} in {theme}");
    }
}
