//! One table, saved in many ways, and what can go wrong with its cells.

use super::builders::{ods, xlsx, xlsx_rows};
use super::{CELLS, CLEAN, sides, with};
use crate::project::{Project, inspect};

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
        (CLEAN.replacen("go", "notes", 1).into(), &["table:1:3 unused-column"]),
        (CLEAN.replacen("go", "Text", 1).into(), &["table:1:3 invalid-value"]),
        ("at,text\n2,Red, or blue?\n".into(), &["table:2:3 unused-column"]),
        ("Square,Riddle\n2,Why?\n3,How?".into(), &["table:1:1 invalid-value"]),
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
        (Vec::new(), &["game.toml:4:9 bad-file"]),
        (b"PK\x03\x04 and no more".to_vec(), &["game.toml:4:9 bad-file"]),
    ] {
        assert_eq!(with(&table).findings(), expected, "{}", String::from_utf8_lossy(&table));
    }
}

#[test]
fn between_tabs_a_text_may_begin_with_a_quotation() {
    let table = "text\tanswer\n\"Thanks\" in Italian\tgrazie\n\"Unclosed\tb\nc\t\"Yes\" or \"no\"\n";
    assert_eq!(sides(&with(table)), "\"Thanks\" in Italian|\"Unclosed|c = grazie|b|\"Yes\" or \"no\"");
}

#[test]
fn too_many_columns_are_refused_and_many_commas_in_one_text_are_not() {
    for delimiter in [",", ";", "\t"] {
        let table = format!("at,text{}\n5,a{}\n", ",c".repeat(255), ",x".repeat(255)).replace(',', delimiter);
        assert_eq!(with(table).codes(), ["limit"]);
    }
    assert!(!with(format!("text\na\nb\n{}", "c,".repeat(300))).codes().contains(&"limit".to_owned()));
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
