//! Workbooks, whose cells print as the spreadsheet shows them.

use super::builders::{ods, ods_with, record, xls, xlsx, xlsx_rows, xlsx_with};
use super::{CELLS, SPEC, all, sides, with, with_key};
use crate::project::{Project, inspect};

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

/// Builds an xlsx file whose cell style `n` has the format `formats[n - 1]`: a code, or a built-in format's number.
fn formatted(formats: &[&str], rows: &[String], strings: &str) -> Vec<u8> {
    let (mut codes, mut styles) = (String::new(), String::new());
    for (own_id, format) in (164..).zip(formats) {
        let built_in = format.strip_prefix("id ");
        if built_in.is_none() {
            codes += &format!("<numFmt numFmtId='{own_id}' formatCode='{format}'/>");
        }
        styles += &format!("<xf numFmtId='{}'/>", built_in.map_or(own_id.to_string(), str::to_owned));
    }
    let styles =
        format!("<styleSheet><numFmts>{codes}</numFmts><cellXfs><xf numFmtId='0'/>{styles}</cellXfs></styleSheet>");
    let rows = rows.iter().map(|cells| format!("<row>{cells}</row>")).collect();
    xlsx_with(&[("One", rows)], &[("xl/styles.xml", styles), ("xl/sharedStrings.xml", format!("<sst>{strings}</sst>"))])
}

fn word(text: &str) -> String {
    format!("<c t='inlineStr'><is><t>{text}</t></is></c>")
}

fn number(value: f64, style: usize) -> String {
    format!("<c s='{style}'><v>{value}</v></c>")
}

/// Builds a column of texts, each a number with its own format.
fn column_of(cells: &[(f64, &str)]) -> Vec<u8> {
    let mut rows = vec![word("text")];
    rows.extend(cells.iter().zip(1..).map(|(&(value, _), style)| number(value, style)));
    formatted(&cells.iter().map(|&(_, format)| format).collect::<Vec<_>>(), &rows, "")
}

#[test]
fn a_number_prints_by_its_format() {
    let book = column_of(&[
        (0.4, "id 9"),
        (2.0 / 3.0, "id 12"),
        (1234.5, "\"£\"#,##0.00"),
        (7.0, "000"),
        (12345.0, "id 11"),
        (0.15625, "h:mm"),
        (25404.0, "d mmmm yyyy"),
        (3.5, "General"),
    ]);
    assert_eq!(sides(&with(book)), "40%|2/3|£1,234.50|007|1.23E+04|3:45|20 July 1969|3.5 = ");
}

#[test]
fn the_specs_language_gives_the_decimal_mark() {
    let project =
        Project::new(&format!("language = 'de'\n{SPEC}")).with("table", column_of(&[(1234.5, "id 4"), (3.5, "id 0")]));
    assert_eq!(all(&project, "text"), ["1.234,50", "3.5"]);
    assert_eq!(project.findings(), ["table:3:1 unclear-table"]);
}

#[test]
fn a_format_that_cannot_be_followed_is_reported_once() {
    let project = with(column_of(&[(1.0, "[DBNum1]0"), (2.5, "id 7"), (25404.0, "id 14")]));
    assert_eq!(project.findings(), ["table:2:1 unclear-table", "table:4:1 unclear-table"]);
    assert_eq!(all(&project, "text"), ["1", "2.5", "1969-07-20"]);
    // This is what Excel makes of 1/2.
    assert_eq!(with(column_of(&[(46024.0, "id 16")])).findings(), ["table:2:1 invalid-value"]);
}

#[test]
fn a_square_or_a_count_is_read_by_its_value() {
    let header = ["at", "go", "miss"].map(word).concat();
    let rows = [header, number(2.0, 1) + &number(6.0, 2) + &number(1.0, 3)];
    let project = with(formatted(&["\"No. \"0", "[DBNum1]0", "0%"], &rows, ""));
    assert_eq!(project.findings(), [""; 0]);
    assert_eq!(inspect(&project.compile())["squares"][2]["effect"], serde_json::json!({ "go": "6", "miss": 1 }));
}

#[test]
fn superscripts_and_subscripts_stay_what_they_are() {
    let run = |text: &str, position: &str| format!("<r><rPr><vertAlign val='{position}'/></rPr><t>{text}</t></r>");
    let shared = format!(
        "<si><t>unused</t></si><si><r><t>7</t></r>{}{}</si>",
        run("2", "superscript"),
        run(" &lt; x", "baseline")
    );
    let inline = format!("<c t='inlineStr'><is><r><t>CO</t></r>{}</is></c>", run("2", "subscript"));
    let rows = [word("text"), "<c t='s'><v>1</v></c>".to_owned(), inline];
    assert_eq!(sides(&with(formatted(&[], &rows, &shared))), "7² < x|CO₂ = ");
}

#[test]
fn a_formula_whose_result_is_empty_is_an_empty_cell() {
    let rows = [word("text"), word("a"), "<c t='str'><f>\"\"</f><v></v></c>".to_owned(), word("b")];
    assert_eq!(sides(&with(formatted(&[], &rows, ""))), "a|b = ");
}

#[test]
fn every_raised_and_lowered_character_can_be_printed() {
    let table = "text\n⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾\nᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ\n₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎\nₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ";
    assert_eq!(with(table).findings(), [""; 0]);
}

fn ods_row(attributes: &str, cells: &[&str]) -> String {
    let cell = |text: &&str| {
        if text.starts_with("<table:") {
            return (*text).to_owned();
        }
        format!("<table:table-cell office:value-type='string'><text:p>{text}</text:p></table:table-cell>")
    };
    format!("<table:table-row {attributes}>{}</table:table-row>", cells.iter().map(cell).collect::<String>())
}

#[test]
fn an_ods_cell_prints_the_text_that_it_was_saved_with() {
    let styles = "<style:style style:name='up'><style:text-properties style:text-position='super 58%'/></style:style>\
        <style:style style:name='down'><style:text-properties style:text-position='-33% 58%'/></style:style>";
    let number = |value: &str, inside: &str| {
        format!("<table:table-cell office:value-type='percentage' office:value='{value}'>{inside}</table:table-cell>")
    };
    let comment = "<office:annotation><text:p>A comment</text:p></office:annotation>";
    let empty_result = "<table:table-cell table:formula='of:=\"\"'><text:p/></table:table-cell>";
    let rows = [
        ods_row("", &["at", "text"]),
        ods_row("", &[&number("2", "<text:p>200 %</text:p>"), &number("0.4", &format!("{comment}<text:p>40,0 %</text:p>"))]),
        ods_row("", &["3", "7<text:span text:style-name='up'>2</text:span><text:s/>H<text:span text:style-name='down'>2</text:span>O"]),
        ods_row("", &["4", empty_result]),
    ]
    .concat();
    assert_eq!(sides(&with(ods_with(styles, &rows))), "40,0 %|7² H₂O = ");

    let without_text = rows.replace("<text:p>40,0 %</text:p>", "");
    assert_eq!(with(ods(&without_text)).findings(), ["table:2:2 unclear-table"]);
    assert_eq!(with(ods(&rows.replace("<text:p/>", ""))).findings(), ["table:4:2 invalid-value"]);
}

#[test]
fn hidden_rows_and_columns_are_passed_over() {
    let cells = [["text", "Notes", "answer", ""], ["a", "x", "1", ""], ["HIDDEN", "y", "2", ""], ["c", "z", "3", ""]];
    let hide = |row: &str, column: &str| {
        let columns = format!("<cols><col min='{column}' max='{column}' hidden='1'/></cols>");
        xlsx(&[(
            "One",
            columns + &xlsx_rows(&cells).replace(&format!("r='{row}'"), &format!("r='{row}' hidden='true'")),
        )])
    };
    assert_eq!(sides(&with(hide("5", "3"))), "a|c = 1|3");
    assert_eq!(sides(&with(hide("3", "3"))), "a|HIDDEN|c = 1|2|3", "a hidden header still counts");
    assert_eq!(sides(&with_key("{ from = 'table', text = 'Notes' }", "table", hide("5", "3"))), "x|z = ");
    assert!(with(hide("5", "2")).findings().contains(&"table:3:2 unused-column".to_owned()));

    let sheet = [
        "<table:table-column/><table:table-column table:visibility='collapse'/>".to_owned(),
        ods_row("", &["a", "x"]),
        ods_row("table:visibility='filter' table:number-rows-repeated='3'", &["HIDDEN", "y"]),
        ods_row("table:number-rows-repeated='3'", &["c", "z"]),
        ods_row("table:visibility='collapse'", &["HIDDEN", "y"]),
    ];
    assert_eq!(sides(&with(ods(&sheet.concat()))), "a|c|c|c = ");
}

#[test]
fn the_sheet_with_the_best_header_is_read() {
    let sheet = |heading, text| xlsx_rows(&[[heading, "answer", "", ""], [text, "1", "", ""]]);
    let book = xlsx(&[("One", sheet("Question", "a")), ("Two", sheet("text", "b"))]);
    assert_eq!(sides(&with(&book)), "b = 1");
    assert_eq!(sides(&with_key("{ from = 'table', text = 'Question' }", "table", &book)), "a = ");
}

#[test]
fn an_xls_file_has_formats_and_hidden_rows_and_warns_of_superscripts() {
    let style = |format: u16| record(0xe0, &[0, format, 0, 0, 0, 0, 0, 0, 0, 0], &[]);
    let number = |row, column, style, value: f64| record(0x203, &[row, column, style], &value.to_le_bytes());
    let mut workbook = vec![record(0x41e, &[164, 3], b"\x00000"), style(0), style(9), style(164)];
    let sheet = [
        record(0x7d, &[1, 1, 2000, 0, 1, 0], &[]),
        record(0x208, &[1, 0, 1, 255, 0, 0, 0x20, 0], &[]),
        number(0, 0, 1, 0.4),
        number(0, 1, 0, 98.0),
        number(1, 0, 0, 99.0),
        number(2, 0, 2, 7.0),
    ];
    assert_eq!(sides(&with(xls(&workbook, &sheet))), "40%|007 = ");
    workbook.push(record(0x31, &[200, 0, 0, 400, 1, 0, 0], b"\x01\x00A"));
    assert!(with(xls(&workbook, &sheet)).said().contains("superscripts"));
}
