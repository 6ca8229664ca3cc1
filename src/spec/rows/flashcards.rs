//! What Anki and Quizlet export, as far as it differs from plain CSV.

use std::borrow::Cow;

use super::cells::{Cell, Failure, Note, Origin, Row, Table};
use super::delimited::{find_delimiter, split};
use super::mapping::TableSpec;
use super::subject::Subject;
use super::{headings, html};

/// Quizlet can put all cards on one line, with semicolons between them. This gives each its own line.
pub fn one_card_a_line(text: &str) -> Cow<'_, str> {
    let is_card = |card: &str| card.matches('\t').count() == 1;
    if !text.contains('\n') && text.contains(';') && text.trim_end_matches(';').split(';').all(is_card) {
        return text.replace(';', "\n").into();
    }
    text.into()
}

/// What the lines such as `#separator:tab` at the top of an Anki export say.
#[derive(Default)]
struct Settings<'a> {
    delimiter: Option<char>,
    is_html: Option<bool>,
    /// The line that names the columns: its number, and the names.
    names: Option<(usize, &'a str)>,
    /// The columns that are not fields, counted from 0.
    other_columns: Vec<usize>,
}

impl<'a> Settings<'a> {
    /// Reads one line, and reports whether it is a setting.
    fn read(&mut self, number: usize, line: &'a str) -> bool {
        let Some((key, typed)) = line.strip_prefix('#').and_then(|line| line.split_once(':')) else { return false };
        // A spreadsheet that saved the file again has added delimiters to the line.
        let value = typed.trim().trim_end_matches([',', ';']).to_lowercase();
        match key.trim().to_lowercase().as_str() {
            "separator" => {
                let names =
                    [("tab", '\t'), ("comma", ','), ("semicolon", ';'), ("pipe", '|'), ("colon", ':'), ("space", ' ')];
                let by_name = names.iter().find(|(name, _)| *name == value).map(|&(_, delimiter)| delimiter);
                self.delimiter =
                    by_name.or(typed.trim_start_matches(' ').chars().next().filter(|c| !c.is_alphanumeric()));
            }
            "html" => self.is_html = Some(value == "true"),
            "columns" => self.names = Some((number, typed)),
            "guid column" | "notetype column" | "deck column" | "tags column" => {
                if let Ok(column @ 1..) = value.parse::<usize>() {
                    self.other_columns.push(column - 1);
                }
            }
            "tags" | "deck" | "notetype" | "if matches" => {}
            _ => return false,
        }
        true
    }
}

/// Reads an Anki export. Returns `None` if the text does not begin with Anki's settings.
pub fn read_anki(text: &str, named: &TableSpec) -> Option<Result<Table, Failure>> {
    let mut settings = Settings::default();
    let (mut count, mut rest) = (0, text);
    loop {
        let (line, after) = rest.split_once('\n').unwrap_or((rest, ""));
        if !settings.read(count + 1, line) {
            break;
        }
        (count, rest) = (count + 1, after);
    }
    (count > 0).then(|| anki_table(&("\n".repeat(count) + rest), &settings, named))
}

/// Reads the notes. In `body` the settings have become empty lines, so that rows keep their numbers.
fn anki_table(body: &str, settings: &Settings<'_>, named: &TableSpec) -> Result<Table, Failure> {
    let delimiter = settings.delimiter.or_else(|| find_delimiter(body, named));
    let mut table = Table { rows: split(body, delimiter)?, ..Table::default() };
    let is_comment = |row: &Row| row.is_undivided && row.text(0).starts_with('#');
    table.rows.retain(|row| !is_comment(row));
    let names = match settings.names {
        Some((number, names)) => split(names, delimiter)?.pop().map(|row| Row { number, ..row }),
        None => None,
    };
    let has_header = names.is_some()
        || headings::find(&table.rows, named.subject).is_some_and(|found| found.index == 0 && found.known > 1);
    if let Some(names) = names {
        table.rows.insert(0, names);
    }
    let fields = (0..table.width()).filter(|column| !settings.other_columns.contains(column)).collect();
    let is_html = settings.is_html.unwrap_or_else(|| has_text(&table, html::has_markup));
    Ok(as_anki(table, fields, has_header, is_html))
}

/// Older versions of Anki write no settings. Such an export is known by its tabs and its markup.
pub fn recognize_old_anki(table: Table, subject: Subject) -> Table {
    let has_anki_markup = |text: &str| html::has_markup(text) || text.contains("[sound:") || text.contains("{{c1::");
    let is_anki = matches!(table.origin, Origin::Text { delimiter: Some('\t') })
        && table.rows.iter().any(|row| row.filled().count() > 1)
        && has_text(&table, has_anki_markup)
        && headings::find(&table.rows, subject).is_none()
        && !headings::first_row_stands_out(&table.rows);
    if !is_anki {
        return table;
    }
    let fields = (0..table.width()).collect();
    as_anki(table, fields, false, true)
}

fn has_text(table: &Table, is_wanted: impl Fn(&str) -> bool) -> bool {
    table.rows.iter().flat_map(|row| &row.cells).any(|cell| is_wanted(&cell.text))
}

/// Turns each field into plain text, and each cloze into a question and an answer.
fn as_anki(mut table: Table, mut fields: Vec<usize>, has_header: bool, is_html: bool) -> Table {
    // Clozes need a column for their answers, even if no note has a second field.
    if let [only] = fields[..] {
        fields.push(table.width().max(only + 1));
    }
    for row in &mut table.rows {
        if let [front, back, ..] = fields[..]
            && let Some(cloze) = Cloze::of(row.text(front))
        {
            row.cells.resize(row.cells.len().max(back + 1), Cell::default());
            row.cells[front].text = cloze.question;
            row.cells[back] = Cell::new(cloze.answer);
        }
        for &column in &fields {
            if let Some(cell) = row.cells.get_mut(column) {
                make_plain(cell, is_html);
            }
        }
    }
    Table { origin: Origin::Anki { fields, has_header }, ..table }
}

fn make_plain(cell: &mut Cell, is_html: bool) {
    for opening in ["[sound:", "[anki:", "[/anki:"] {
        cell.text = without_tags(&cell.text, opening);
    }
    if is_html {
        let plain = html::to_plain(&cell.text);
        (cell.text, cell.doubt) = (plain.text, plain.doubt);
    }
    cell.text = cell.text.trim().to_owned();
    if ["\\(", "\\[", "[latex]", "[$]", "[$$]"].iter().any(|opening| cell.text.contains(opening)) {
        let help = "write it with ordinary characters, such as x² or √2";
        cell.doubt = Some(Note::new("this formula is printed as it was typed, not as Anki sets it", help));
    }
}

/// Removes each tag such as `[sound:cat.mp3]` that begins with `opening`.
fn without_tags(mut text: &str, opening: &str) -> String {
    let mut kept = String::new();
    while let Some((before, tag)) = text.split_once(opening)
        && let Some((_, after)) = tag.split_once(']')
    {
        kept += before;
        text = if before.ends_with(' ') { after.trim_start_matches(' ') } else { after };
    }
    kept + text
}

/// A text with gaps, such as `{{c1::Paris::city}} is in France`.
struct Cloze {
    /// The text with `[...]` or the hint in each gap.
    question: String,
    /// What belongs in the gaps.
    answer: String,
}

impl Cloze {
    fn of(mut text: &str) -> Option<Self> {
        let (mut question, mut answers) = (String::new(), Vec::new());
        // The gaps that are open, innermost last, each with what it holds so far.
        let mut open: Vec<String> = Vec::new();
        while let Some(next) = text.chars().next() {
            if let Some(inside) = after_gap_opening(text).filter(|_| open.len() < 8) {
                open.push(String::new());
                text = inside;
            } else if let Some(after) = text.strip_prefix("}}")
                && let Some(gap) = open.pop()
            {
                let (hidden, hint) = gap.split_once("::").unwrap_or((&gap, "..."));
                match open.last_mut() {
                    Some(outer) => *outer += hidden,
                    None => {
                        question += &format!("[{hint}]");
                        answers.push(hidden.to_owned());
                    }
                }
                text = after;
            } else {
                open.last_mut().unwrap_or(&mut question).push(next);
                text = &text[next.len_utf8()..];
            }
        }
        (open.is_empty() && !answers.is_empty()).then(|| Self { question, answer: answers.join(", ") })
    }
}

/// Skips an opening such as `{{c1::` or `{{c1,2::`, if the text begins with one.
fn after_gap_opening(text: &str) -> Option<&str> {
    text.strip_prefix("{{c")?.trim_start_matches(|c: char| c.is_ascii_digit() || c == ',').strip_prefix("::")
}

#[cfg(test)]
mod tests {
    use super::Cloze;

    #[test]
    fn a_cloze_hides_each_gap_and_keeps_its_hint() {
        let sides = |text| Cloze::of(text).map(|cloze| format!("{} / {}", cloze.question, cloze.answer));
        assert_eq!(sides("{{c1::Paris::city}} is in {{c2::France}}").unwrap(), "[city] is in [...] / Paris, France");
        assert_eq!(
            sides("{{c1::Canberra was {{c2::founded::verb}}}} in 1913").unwrap(),
            "[...] in 1913 / Canberra was founded"
        );
        assert_eq!(sides("{{c1::never closed"), None);
        assert_eq!(sides("{{a, b}}"), None);
    }
}
