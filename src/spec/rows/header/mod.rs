//! Which column gives which key, and where the data begins.

mod late;
mod lone;
mod mapped;

pub use late::Equipment;

use super::cells::{Origin, Places, Row, Table};
use super::headings::{self, everyday_meaning};
use super::mapping::{TableSpec, quoted};
use super::subject::Subject;
use crate::diagnostic::{Code, Findings, nearest, suggest};
use crate::reader::normalized;

/// A column that is read.
pub struct UsedColumn {
    pub index: usize,
    pub key: &'static str,
    pub language: Option<String>,
}

impl UsedColumn {
    fn new(index: usize, key: &'static str) -> Self {
        Self { index, key, language: None }
    }
}

pub struct Header {
    pub columns: Vec<UsedColumn>,
    /// The first row that holds a square or a card, counted among the rows that are not empty.
    pub first_row: usize,
    /// Whether the rows are flash cards, which have a front and a back in place of headings.
    pub is_of_cards: bool,
}

/// What is needed to work out a header, and to report on it.
struct Context<'a> {
    table: &'a Table,
    rows: &'a [Row],
    places: &'a Places,
    named: &'a TableSpec,
    equipment: Equipment,
}

impl Header {
    /// Works out what each column holds. Returns `None` after reporting why that cannot be told.
    pub fn of(
        table: &Table,
        places: &Places,
        named: &TableSpec,
        equipment: Equipment,
        findings: &mut Findings,
    ) -> Option<Self> {
        let rows = &table.rows[..];
        let context = Context { table, rows, places, named, equipment };
        if !named.mapping.is_empty() {
            return mapped::header(&context, findings);
        }
        if let Origin::Anki { fields, has_header } = &table.origin {
            return Some(Self::of_cards(fields, usize::from(*has_header)));
        }
        let filled: Vec<_> = (0..table.width()).filter(|&column| context.first_filled(column, 0).is_some()).collect();
        match (named.header.value(), &filled[..], headings::find(rows, named.subject)) {
            (_, &[column], _) => lone::header(&context, column, findings),
            (Some(false), &[_, _], _) => Some(Self::of_cards(&filled, 0)),
            (Some(false), _, _) => context.report_unknown_header(None, findings),
            (_, _, Some(found)) => context.header_in_row(found.index, findings),
            (None, &[0, 1], None) => context.headerless_cards(findings),
            (_, _, None) => context.report_unknown_header(None, findings),
        }
    }

    fn of_cards(fields: &[usize], first_row: usize) -> Self {
        let columns = fields.iter().zip(["text", "answer"]).map(|(&index, key)| UsedColumn::new(index, key));
        Self { columns: columns.collect(), first_row, is_of_cards: true }
    }

    pub fn column_of(&self, key: &str) -> Option<usize> {
        self.columns.iter().find(|column| column.key == key).map(|column| column.index)
    }
}

impl Context<'_> {
    /// Finds the first row, from `start` on, that has something in a column.
    fn first_filled(&self, column: usize, start: usize) -> Option<usize> {
        (start..self.rows.len()).find(|&index| !self.rows[index].text(column).is_empty())
    }

    /// Finds the first row that is more than a title.
    fn first_wide_row(&self) -> usize {
        self.rows.iter().position(|row| row.filled().count() > 1).unwrap_or(0)
    }

    /// Reads two columns without a header as Quizlet exports them: a term, and its definition.
    fn headerless_cards(&self, findings: &mut Findings) -> Option<Header> {
        let is_plain_text_file = self.named.from.trim().to_lowercase().ends_with(".txt");
        let may_be_export = match self.table.origin {
            Origin::Text { delimiter } => delimiter == Some('\t') || is_plain_text_file,
            _ => false,
        };
        if !may_be_export || self.first_wide_row() > 0 || headings::first_row_stands_out(self.rows) {
            return self.report_unknown_header(None, findings);
        }
        // An export is pasted into a .txt file. Under another name, the file more likely came from a spreadsheet.
        if !is_plain_text_file {
            let message = format!("`{}` is taken for the first text, not for a heading", self.rows[0].text(0));
            let help = format!(
                "if that is right, write: {}; if not: {}",
                self.named.line_with("header = false"),
                self.line_for_row(0)
            );
            findings.add(Code::UnclearTable, self.places.of(0, 0), message, help);
        }
        Some(Header::of_cards(&[0, 1], 0))
    }

    /// Writes a mapping that takes the first two headings of a row for the text and the answer.
    fn line_for_row(&self, index: usize) -> String {
        let is_counter =
            |column: usize| self.rows[index + 1..].iter().all(|row| row.text(column).parse::<u32>().is_ok());
        let subject = self.named.subject;
        let mut headings: Vec<_> = self.rows[index].filled().collect();
        if headings.len() > 2 && is_counter(headings[0].0) {
            headings.remove(0);
        }
        // A heading that is known to mean the answer is not proposed as the text.
        headings.sort_by_key(|(_, cell)| {
            subject.key_named(&cell.text) == Some("answer")
                || everyday_meaning(&cell.text, subject).is_some_and(|meaning| meaning.key == "answer")
        });
        let keys =
            headings.iter().zip(["text", "answer"]).map(|((_, cell), key)| format!("{key} = {}", quoted(&cell.text)));
        self.named.line_with(&keys.collect::<Vec<_>>().join(", "))
    }

    fn report_unknown_header(&self, header_row: Option<usize>, findings: &mut Findings) -> Option<Header> {
        let index = header_row.unwrap_or_else(|| self.first_wide_row());
        let columns: Vec<_> = self.rows[index].filled().map(|(column, _)| column).collect();
        let numbers = columns.iter().zip(["text", "answer"]).map(|(column, key)| format!("{key} = {}, ", column + 1));
        let by_number = self.named.line_with(&(numbers.collect::<String>() + "header = false"));
        let help = match (self.named.header.value(), header_row) {
            (Some(false), _) => format!("say which is which: {by_number}"),
            (Some(true), _) | (_, Some(_)) => format!("say which is which: {}", self.line_for_row(index)),
            _ => format!("say which is which: {}; or, if this row is no header: {by_number}", self.line_for_row(index)),
        };
        let place = self.places.of(index, columns.first().copied().unwrap_or(0));
        let message = format!("no heading says which column to print {}", self.named.subject.place());
        findings.add(Code::InvalidValue, place, message, help);
        None
    }

    /// Reads the headings in a row, and reports the columns that are not used.
    fn header_in_row(&self, index: usize, findings: &mut Findings) -> Option<Header> {
        let (row, subject) = (&self.rows[index], self.named.subject);
        let mut header = Header { columns: Vec::new(), first_row: index + 1, is_of_cards: false };
        for (column, cell) in row.filled() {
            let Some(key) = subject.key_named(&cell.text) else { continue };
            if let Some(remedy) = late::lack(self, key, index, column) {
                let help = format!("{remedy}; to keep it as it is, add allow = [\"unused-column\"]");
                let message = format!("the column `{}` is not used", cell.text);
                findings.add(Code::UnusedColumn, self.places.of(index, column), message, help);
            } else if header.column_of(key).is_none() {
                header.columns.push(UsedColumn::new(column, key));
            } else {
                // Under a newer key, two such columns used to be merely unused.
                let code = if subject.sure_key(key).is_some() { Code::InvalidValue } else { Code::UnusedColumn };
                let message = format!("two columns are called `{key}`");
                findings.add(code, self.places.of(index, column), message, "keep one of them");
            }
        }
        let mut everyday: Vec<_> =
            row.filled().filter_map(|(column, cell)| Some((column, everyday_meaning(&cell.text, subject)?))).collect();
        everyday.sort_by_key(|(_, meaning)| meaning.rank);
        for (column, meaning) in everyday {
            if header.column_of(meaning.key).is_none() {
                header.columns.push(UsedColumn::new(column, meaning.key));
            }
        }
        if header.columns.iter().all(|column| matches!(column.key, "answer" | "count")) {
            return self.report_unknown_header(Some(index), findings);
        }
        for column in 0..self.table.width() {
            let is_used = header.columns.iter().any(|used| used.index == column);
            if !is_used && subject.key_named(row.text(column)).is_none() {
                self.report_unused(index, column, &header, findings);
            }
        }
        Some(header)
    }

    /// Reports the first cell that a column without a heading has below the header in row `index`, if it has any.
    fn report_cell_without_heading(&self, index: usize, column: usize, findings: &mut Findings) {
        if let Some(below) = self.first_filled(column, index + 1) {
            let message = "this cell has no header above it, so it is not used";
            let help = "give the column a header; if this is the rest of a text with a comma in it, put that text in double quotes";
            findings.add(Code::UnusedColumn, self.places.of(below, column), message, help);
        }
    }

    fn report_unused(&self, index: usize, column: usize, header: &Header, findings: &mut Findings) {
        let heading = self.rows[index].text(column);
        if heading.is_empty() {
            self.report_cell_without_heading(index, column, findings);
            return;
        }
        let (typed, subject) = (normalized(heading), self.named.subject);
        let help = if subject == Subject::Squares && ["square", "number", "no", "no.", "#"].contains(&typed.as_str()) {
            "to have it give each row's square, call it `at`".to_owned()
        } else if nearest(&typed, subject.keys()).is_some() {
            suggest(&typed, &subject.keys())
        } else if header.column_of("text").is_none() {
            format!(
                "to have it printed {}, call it `text`; to keep it as it is, add allow = [\"unused-column\"] to the spec",
                subject.place()
            )
        } else {
            format!("call it by a key of {}, or add allow = [\"unused-column\"] to the spec", subject.entry())
        };
        let message = format!("the column `{heading}` is not used");
        findings.add(Code::UnusedColumn, self.places.of(index, column), message, help);
    }
}
