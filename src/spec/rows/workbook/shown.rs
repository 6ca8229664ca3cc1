//! Joins a cell's value and its look into the text that a spreadsheet shows.

use calamine::Data;

use super::appearance::Look;
use super::numbers::{self, Marks};
use super::{dates, format_code};
use crate::spec::rows::cells::{Cell, Note};
use crate::spec::rows::entries::date_fault;

/// Works out what a cell shows. `Data::Empty` stands for a formula without a value.
pub fn cell(data: &Data, look: Option<&Look>, language: &str) -> Cell {
    let faulty = |text: String, message, help| Cell { fault: Some(Note::new(message, help)), ..Cell::new(text) };
    match (data, look) {
        (Data::Error(error), _) => {
            faulty(error.to_string(), "this cell's formula has failed", "fix it in the spreadsheet")
        }
        // A formula in an ods file whose result is "" has an empty text, but no value.
        (Data::Empty, Some(Look::Text(shown))) => Cell::clone(shown),
        (Data::Empty, _) => faulty(
            "=".to_owned(),
            "this formula has not been worked out",
            "open the file in a spreadsheet program, and save it",
        ),
        (Data::Float(value), _) => number(*value, look, language),
        (Data::Int(value), _) => number(*value as f64, look, language),
        (Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_), _) => {
            Cell { is_date: true, ..date(data, look, language) }
        }
        (Data::Bool(truth), Some(Look::Text(shown))) if !shown.text.is_empty() => {
            Cell { value: Some(truth.to_string()), ..Cell::clone(shown) }
        }
        (Data::Bool(truth), _) => Cell::new(truth.to_string().to_uppercase()),
        (Data::String(text), Some(Look::Text(shown))) => {
            Cell { value: Some(text.trim().to_owned()), ..Cell::clone(shown) }
        }
        (Data::String(text), Some(Look::Format(code))) => match format_code::around_text(code, text) {
            Some(shown) => Cell { value: Some(text.trim().to_owned()), ..Cell::new(shown) },
            None => Cell::new(text),
        },
        (Data::String(text), _) => Cell::new(text),
    }
}

fn number(value: f64, look: Option<&Look>, language: &str) -> Cell {
    let (plain, marks) = (numbers::general(value), Marks::of(language));
    let shown = match look {
        Some(Look::Text(shown)) => Some(Cell::clone(shown)),
        Some(Look::Format(code)) => numbers::format(value, code, marks).map(Cell::new),
        Some(Look::UnknownFormat) => None,
        None if marks.decimal != '.' && plain.contains('.') => {
            let help = "for a decimal comma, give the cell a number format with the decimals that you want";
            let doubt = Note::new("this number has no format, so it is printed with a decimal point", help);
            return Cell { doubt: Some(doubt), ..Cell::new(plain) };
        }
        None => return Cell::new(plain),
    };
    // A column that is too narrow shows ###, and a format may show nothing at all.
    match shown.filter(|shown| shown.text.chars().any(|c| c != '#' && !c.is_whitespace())) {
        Some(shown) => Cell { value: Some(plain), ..shown },
        None => Cell { doubt: Some(unknown_format("is printed as a bare number")), ..Cell::new(plain) },
    }
}

fn unknown_format(outcome: &str) -> Note {
    Note::new(
        format!("this cell's format cannot be followed, so it {outcome}"),
        "format the cell as text, and type it as it should be printed",
    )
}

/// Shows a whole date or a time. Part of a date, such as `16-Jan`, was most likely typed as something else.
fn date(data: &Data, look: Option<&Look>, language: &str) -> Cell {
    let refused = Cell { fault: Some(date_fault()), ..Cell::new(data.to_string()) };
    match (data, look) {
        (Data::DateTime(_), Some(Look::Format(code))) if dates::is_part_of_a_date(code) => refused,
        (Data::DateTime(moment), _) => {
            let code = if let Some(Look::Format(code)) = look { Some(code) } else { None };
            match code.and_then(|code| dates::format(moment, code, language)) {
                Some(shown) => Cell::new(shown),
                None => Cell {
                    doubt: Some(unknown_format("is printed in the international form")),
                    ..Cell::new(dates::international(moment))
                },
            }
        }
        (_, Some(Look::Text(shown))) => {
            let parts = shown.text.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty()).count();
            if parts > 2 || shown.text.contains(':') { Cell::clone(shown) } else { refused }
        }
        _ => refused,
    }
}
