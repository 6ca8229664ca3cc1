//! CSV and its kin, in whatever encoding and with whatever delimiter they were saved.

use super::{Failure, Gathered, Row, header};
use crate::files::decode;

const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// No text has it, so each line is one cell.
const NO_DELIMITER: u8 = 0x1f;

pub fn rows(bytes: &[u8]) -> Result<Vec<Row>, Failure> {
    let text = match decode::text(bytes) {
        Ok(text) => text,
        Err((partly, _))
            if partly.chars().any(|c| !c.is_ascii() && c != char::REPLACEMENT_CHARACTER)
                && !bytes.contains(&0)
                && is_mostly_utf8(&partly) =>
        {
            let line = 1 + partly.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default().matches('\n').count();
            return Err(Failure::Unreadable(
                format!("is UTF-8 but for a character in line {line}"),
                "type that character again, and save the file as UTF-8".into(),
            ));
        }
        Err(_) => windows_1252(bytes)?,
    };
    if text.contains('\0') {
        return Err(Failure::Unreadable("is not a table".into(), "save it as CSV, xlsx or ods".into()));
    }
    // Old programs end lines with a carriage return, and files with control-Z.
    let text = text.trim_end_matches(['\u{1a}', '\r', '\n']).replace("\r\n", "\n").replace('\r', "\n");
    let text = unfenced(&text);
    let first = text.lines().next().unwrap_or_default();
    match first.trim_matches(['"', ' ']).to_ascii_lowercase().strip_prefix("sep=").map(str::as_bytes) {
        Some([delimiter, ..]) if delimiter.is_ascii() => split(&text[first.len()..], *delimiter, usize::MAX),
        _ => split(text, delimiter(text), usize::MAX),
    }
}

/// A table that was copied from a web page may have a line of backticks above and below. Its rows keep their numbers.
fn unfenced(text: &str) -> &str {
    let inside = text.strip_prefix("```").and_then(|rest| rest.trim_end().strip_suffix("\n```"));
    inside.map_or(text, |inside| inside.trim_start_matches(|c| c != '\n'))
}

/// Any bytes can be read so, but those of another old encoding then make words that no language has.
fn windows_1252(bytes: &[u8]) -> Result<String, Failure> {
    let text = encoding_rs::WINDOWS_1252.decode(bytes).0.into_owned();
    let is_garbled = |word: &&str| {
        let letters: Vec<_> = word.chars().collect();
        let is_accented = |c: &char| matches!(c, '\u{c0}'..='\u{ff}');
        letters.windows(4).any(|run| run.iter().all(is_accented))
            || letters
                .windows(2)
                .any(|pair| pair[0].is_ascii_lowercase() && "ŽŠŒŸˆƒ‡\u{81}\u{8d}\u{8f}\u{90}\u{9d}".contains(pair[1]))
    };
    match text.split([' ', '\n', '\r', '\t', ',', ';']).find(is_garbled).filter(|_| !bytes.contains(&0)) {
        Some(word) => Err(Failure::Unreadable(
            format!("is in an encoding that cannot be told: one word would read `{word}`"),
            "save it as \"CSV UTF-8\", or as xlsx".into(),
        )),
        None => Ok(text),
    }
}

/// Windows-1252 seldom happens to be valid UTF-8.
fn is_mostly_utf8(partly_read: &str) -> bool {
    let broken = partly_read.matches(char::REPLACEMENT_CHARACTER).count();
    partly_read.chars().filter(|c| !c.is_ascii()).count() >= 2 * broken
}

/// The one that gives the best header. Without a header, one that parts or ends nearly every line.
fn delimiter(text: &str) -> u8 {
    let merit = |delimiter: u8| {
        let rows = split(text, delimiter, 4 * header::ROWS_SEARCHED).ok()?;
        let lines = || text.lines().filter(|line| !line.trim().is_empty()).take(rows.len());
        let parted = lines().filter(|line| line.contains(char::from(delimiter))).count();
        // A comma with a space after it is punctuation.
        let is_parted =
            parted * 5 > lines().count() * 4 && !lines().all(|line| line.contains(", ") && delimiter == b',');
        let (index, keys) = header::find(&rows).unwrap_or((0, 0));
        let has_columns = keys > 0 && rows[index].cells.len() > 1 && (keys > 1 || index == 0 || is_parted);
        (has_columns || is_parted).then_some((keys, parted))
    };
    let best = DELIMITERS
        .into_iter()
        .rev()
        .filter_map(|delimiter| Some((merit(delimiter)?, delimiter)))
        .max_by_key(|(merit, _)| *merit);
    best.map_or(NO_DELIMITER, |(_, delimiter)| delimiter)
}

fn split(text: &str, delimiter: u8, most_rows: usize) -> Result<Vec<Row>, Failure> {
    let mut reader =
        csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (mut gathered, mut record, mut number, mut start) = (Gathered::default(), csv::StringRecord::new(), 0, 0);
    while gathered.rows.len() < most_rows && reader.read_record(&mut record).unwrap_or(false) {
        let typed = &text[std::mem::replace(&mut start, reader.position().byte() as usize)..start];
        let line = typed.trim_start_matches('\n');
        // The reader passes over empty lines, which a spreadsheet counts.
        number += 1 + typed.len() - line.len();
        let line = line.trim_end_matches('\n');
        let misquoted = misquoted_cell(line, delimiter);
        for (column, cell) in record.iter().enumerate() {
            match misquoted {
                // Alone on its line, a text may well begin with a quotation.
                Some(_) if delimiter == NO_DELIMITER && !line.contains('\n') => gathered.add(number, 0, line, None)?,
                Some(faulty) if faulty == column => {
                    let help = "put the whole cell between double quotes, and write each quote inside it twice";
                    gathered.add(
                        number,
                        column,
                        cell,
                        Some(("the quotes in this cell do not match".into(), help.into())),
                    )?;
                }
                _ => gathered.add(number, column, unquoted(cell), None)?,
            }
        }
    }
    Ok(gathered.rows)
}

/// People type a space after the delimiter, and the reader then takes quotes for text.
fn unquoted(cell: &str) -> &str {
    let inner = cell.strip_prefix(' ').and_then(|cell| cell.trim().strip_prefix('"')?.strip_suffix('"'));
    inner.filter(|inner| !inner.contains('"')).unwrap_or(cell)
}

/// The first cell whose opening quote is not closed at its end. The reader would drop its quotes, or take later rows into it.
fn misquoted_cell(mut line: &str, delimiter: u8) -> Option<usize> {
    let delimiter = char::from(delimiter);
    for column in 0.. {
        if line.starts_with('"') {
            while let Some(quoted) = line.strip_prefix('"') {
                let Some((_, after)) = quoted.split_once('"') else { return Some(column) };
                line = after;
            }
            if !line.split(delimiter).next()?.trim().is_empty() {
                return Some(column);
            }
        } else if line.starts_with(' ')
            && line.trim_start().starts_with('"')
            && line.split(delimiter).next()?.matches('"').count() == 1
        {
            return Some(column);
        }
        line = line.split_once(delimiter)?.1;
    }
    None
}
