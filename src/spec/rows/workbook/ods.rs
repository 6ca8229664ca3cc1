//! The shown texts, merged cells and hidden rows of an ods file.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::rc::Rc;

use super::appearance::{Appearance, Look, Merged};
use super::xml::{Archive, Attributes, Step};
use crate::spec::rows::scripts::{Position, Runs};

/// Reads how each sheet looks. Returns `None` if the file cannot be read.
pub fn read(bytes: &[u8]) -> Option<BTreeMap<String, Appearance>> {
    let mut archive = Archive::open(bytes)?;
    let mut reader = Reader::default();
    if archive.has("styles.xml") {
        archive.walk("styles.xml", |step| reader.styles.visit(&step))?;
    }
    archive.walk("content.xml", |step| reader.visit(step))?;
    Some(reader.sheets)
}

#[derive(Default)]
struct Styles {
    /// The name of the style that is being read.
    current: String,
    positions: BTreeMap<String, Position>,
    /// The styles that give numbers a format.
    with_format: BTreeSet<String>,
}

impl Styles {
    fn visit(&mut self, step: &Step<'_>) {
        match step {
            Step::Open("style", attributes) => {
                self.current = attributes.get("name").unwrap_or_default();
                if attributes.get("data-style-name").is_some() {
                    self.with_format.insert(self.current.clone());
                }
            }
            Step::Close("style") => self.current.clear(),
            Step::Open("text-properties", attributes) => {
                if let Some(typed) = attributes.get("text-position") {
                    self.positions.insert(self.current.clone(), position(&typed));
                }
            }
            _ => {}
        }
    }

    fn position_of(&self, attributes: Attributes<'_>) -> Option<Position> {
        self.positions.get(&attributes.get("style-name")?).copied()
    }
}

/// Reads a position such as `super 58%`, `-33% 58%` or `0% 100%`. The second part is the size of the type.
fn position(typed: &str) -> Position {
    let offset = typed.split(' ').next().unwrap_or_default();
    match (offset, offset.trim_end_matches('%').parse::<f64>().unwrap_or(0.0)) {
        (_, percent) if offset == "super" || percent > 0.0 => Position::Raised,
        (_, percent) if offset == "sub" || percent < 0.0 => Position::Lowered,
        _ => Position::Normal,
    }
}

/// The cell that is being read.
#[derive(Default)]
struct OpenCell {
    is_string: bool,
    has_format: bool,
    paragraphs: usize,
    runs: Runs,
    /// The position of the paragraph, and of each span that is open in it.
    positions: Vec<Position>,
}

#[derive(Default)]
struct Reader {
    styles: Styles,
    sheets: BTreeMap<String, Appearance>,
    name: String,
    sheet: Appearance,
    /// One element can stand for many equal rows or columns.
    rows: Range<usize>,
    columns: Range<usize>,
    cell: OpenCell,
    /// How many elements are open in a comment or a drawing, whose text is not the cell's.
    skipped_depth: usize,
}

/// Gives the run of rows or columns that follows `previous`.
fn next_run(previous: &Range<usize>, attributes: Attributes<'_>, count: &str) -> Range<usize> {
    previous.end..previous.end.saturating_add(attributes.number(count).unwrap_or(1))
}

fn is_hidden(attributes: Attributes<'_>) -> bool {
    matches!(attributes.get("visibility").as_deref(), Some("collapse" | "filter"))
}

impl Reader {
    fn visit(&mut self, step: Step<'_>) {
        self.styles.visit(&step);
        match step {
            Step::Open(..) if self.skipped_depth > 0 => self.skipped_depth += 1,
            Step::Close(_) if self.skipped_depth > 0 => self.skipped_depth -= 1,
            Step::Text(_) if self.skipped_depth > 0 => {}
            Step::Open("annotation" | "frame" | "custom-shape" | "shapes", _) => self.skipped_depth = 1,
            Step::Open("table", attributes) => {
                (self.name, self.rows, self.columns) = (attributes.get("name").unwrap_or_default(), 0..0, 0..0);
            }
            Step::Close("table") => {
                self.sheets.insert(std::mem::take(&mut self.name), std::mem::take(&mut self.sheet));
            }
            Step::Open("table-column", attributes) => {
                self.columns = next_run(&self.columns, attributes, "number-columns-repeated");
                if is_hidden(attributes) {
                    self.sheet.hide_columns(self.columns.clone());
                }
            }
            Step::Open("table-row", attributes) => {
                (self.rows, self.columns) = (next_run(&self.rows, attributes, "number-rows-repeated"), 0..0);
                if is_hidden(attributes) {
                    self.sheet.hide_rows(self.rows.clone());
                }
            }
            Step::Open("table-cell" | "covered-table-cell", attributes) => self.open_cell(attributes),
            Step::Close("table-cell" | "covered-table-cell") => self.close_cell(),
            other => self.visit_text(other),
        }
    }

    fn open_cell(&mut self, attributes: Attributes<'_>) {
        self.columns = next_run(&self.columns, attributes, "number-columns-repeated");
        if let Some(spanned @ 2..) = attributes.number("number-rows-spanned") {
            let (row, column) = (self.rows.start, self.columns.start);
            self.sheet.merged.push(Merged { row, column, last_row: row.saturating_add(spanned - 1) });
        }
        let kind = attributes.get("value-type").unwrap_or_default();
        let has_style = attributes.get("style-name").is_some_and(|name| self.styles.with_format.contains(&name));
        self.cell = OpenCell {
            is_string: kind == "string",
            has_format: !kind.is_empty() && (has_style || kind == "percentage" || kind == "currency"),
            ..OpenCell::default()
        };
    }

    fn visit_text(&mut self, step: Step<'_>) {
        let cell = &mut self.cell;
        match (step, cell.positions.last().copied()) {
            (Step::Open("p", _), _) => {
                if cell.paragraphs > 0 {
                    cell.runs.push("\n", Position::Normal);
                }
                cell.paragraphs += 1;
                cell.positions = vec![Position::Normal];
            }
            (Step::Open("span", attributes), Some(outer)) => {
                cell.positions.push(self.styles.position_of(attributes).unwrap_or(outer));
            }
            (Step::Close("p" | "span"), _) => {
                cell.positions.pop();
            }
            (Step::Open("s" | "tab", _), Some(_)) => cell.runs.push(" ", Position::Normal),
            (Step::Open("line-break", _), Some(_)) => cell.runs.push("\n", Position::Normal),
            (Step::Text(text), Some(position)) => cell.runs.push(text, position),
            _ => {}
        }
    }

    fn close_cell(&mut self) {
        let cell = std::mem::take(&mut self.cell);
        let look = match cell.paragraphs {
            // A program that is no spreadsheet may write a number and its format, but not the text that they give.
            0 if cell.has_format => Look::UnknownFormat,
            0 => return,
            _ if cell.is_string && cell.runs.is_all_normal() => return,
            _ => Look::Text(Rc::new(cell.runs.into_cell())),
        };
        self.sheet.set(self.rows.clone(), self.columns.clone(), look);
    }
}
