//! The formats, superscripts and hidden rows of an xlsx file.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::appearance::{Appearance, Look};
use super::format_code;
use super::xml::{Archive, Attributes, Step};
use crate::spec::rows::scripts::{Position, Runs};

/// Reads how the sheets with these names look. Returns `None` if a part of the file cannot be read.
pub fn read(bytes: &[u8], names: &[String]) -> Option<BTreeMap<String, Appearance>> {
    let mut archive = Archive::open(bytes)?;
    let root = relationships(&mut archive, "", "")?;
    let workbook = &root.iter().find(|part| part.kind == "officeDocument")?.path;
    let (folder, file) = workbook.split_at(workbook.rfind('/').map_or(0, |slash| slash + 1));
    let parts = relationships(&mut archive, folder, file)?;
    let path_of = |kind: &str| {
        parts.iter().find(|part| part.kind == kind).map_or(format!("{folder}{kind}.xml"), |part| part.path.clone())
    };
    let styles = read_styles(&mut archive, &path_of("styles"))?;
    let strings = read_shared_strings(&mut archive, &path_of("sharedStrings"))?;

    let mut sheets = Vec::new();
    archive.walk(workbook, |step| {
        if let Step::Open("sheet", attributes) = step
            && let Some(name) = attributes.get("name").filter(|name| names.contains(name))
            && let Some(part) = parts.iter().find(|part| Some(&part.id) == attributes.get("id").as_ref())
        {
            sheets.push((name, &part.path));
        }
    })?;
    sheets.into_iter().map(|(name, path)| Some((name, read_sheet(&mut archive, path, &styles, &strings)?))).collect()
}

/// A file in the archive that another one refers to.
struct Part {
    id: String,
    kind: String,
    path: String,
}

fn relationships(archive: &mut Archive<'_>, folder: &str, file: &str) -> Option<Vec<Part>> {
    let mut parts = Vec::new();
    archive.walk(&format!("{folder}_rels/{file}.rels"), |step| {
        if let Step::Open("Relationship", attributes) = step {
            let [id, kind, target] = ["Id", "Type", "Target"].map(|name| attributes.get(name).unwrap_or_default());
            let path = target.strip_prefix('/').map_or(format!("{folder}{target}"), str::to_owned);
            parts.push(Part { id, kind: kind.rsplit('/').next().unwrap_or_default().to_owned(), path });
        }
    })?;
    Some(parts)
}

/// What a cell's `s` attribute stands for.
#[derive(Clone, Default)]
struct Style {
    format: Option<Look>,
    /// The position of the cell's font, which a run without a font of its own takes.
    position: Position,
}

fn position(attributes: Attributes<'_>) -> Position {
    match attributes.get("val").as_deref() {
        Some("superscript") => Position::Raised,
        Some("subscript") => Position::Lowered,
        _ => Position::Normal,
    }
}

fn read_styles(archive: &mut Archive<'_>, path: &str) -> Option<Vec<Style>> {
    let (mut codes, mut fonts, mut styles) = (BTreeMap::<usize, Rc<str>>::new(), Vec::new(), Vec::new());
    if !archive.has(path) {
        return Some(styles);
    }
    // The same elements also occur in other lists, such as those for conditional formats.
    let mut list = String::new();
    archive.walk(path, |step| match (step, list.as_str()) {
        (Step::Open(name @ ("numFmts" | "fonts" | "cellXfs"), _), _) => list = name.to_owned(),
        (Step::Close("numFmts" | "fonts" | "cellXfs"), _) => list.clear(),
        (Step::Open("numFmt", attributes), "numFmts") => {
            if let (Some(id), Some(code)) = (attributes.number("numFmtId"), attributes.get("formatCode")) {
                codes.insert(id, code.into());
            }
        }
        (Step::Open("font", _), "fonts") => fonts.push(Position::Normal),
        (Step::Open("vertAlign", attributes), "fonts") => {
            if let Some(font) = fonts.last_mut() {
                *font = position(attributes);
            }
        }
        (Step::Open("xf", attributes), "cellXfs") => styles.push(Style {
            format: format_code::look(attributes.number("numFmtId").unwrap_or(0), &codes),
            position: attributes.number("fontId").and_then(|font| fonts.get(font).copied()).unwrap_or_default(),
        }),
        _ => {}
    })?;
    Some(styles)
}

/// A string that is made of runs, while it is read and afterwards.
#[derive(Default)]
struct RichText {
    /// Each run's text, and its position if it has a font of its own.
    runs: Vec<(String, Option<Position>)>,
    is_in_run: bool,
    is_in_text: bool,
}

impl RichText {
    fn visit(&mut self, step: &Step<'_>) {
        match (step, self.runs.last_mut()) {
            (Step::Open("r", _), _) => {
                self.runs.push((String::new(), None));
                self.is_in_run = true;
            }
            (Step::Close("r"), _) => self.is_in_run = false,
            (Step::Open("t", _), _) => self.is_in_text = self.is_in_run,
            (Step::Close("t"), _) => self.is_in_text = false,
            (Step::Open("rPr", _), Some((_, own))) => *own = Some(Position::Normal),
            (Step::Open("vertAlign", attributes), Some((_, own))) => *own = Some(position(*attributes)),
            (Step::Text(more), Some((text, _))) if self.is_in_text => *text += more,
            _ => {}
        }
    }

    /// Gives the text as it is shown, if any of it is raised or lowered.
    fn look(&self, cell_position: Position) -> Option<Look> {
        let mut runs = Runs::default();
        for (text, own) in &self.runs {
            runs.push(&text.replace("_x000D_", "\r"), own.unwrap_or(cell_position));
        }
        (!runs.is_all_normal()).then(|| Look::Text(Rc::new(runs.into_cell())))
    }
}

fn read_shared_strings(archive: &mut Archive<'_>, path: &str) -> Option<Vec<RichText>> {
    let mut strings = Vec::new();
    if archive.has(path) {
        archive.walk(path, |step| match (&step, strings.last_mut()) {
            (Step::Open("si", _), _) => strings.push(RichText::default()),
            (_, Some(string)) => string.visit(&step),
            _ => {}
        })?;
    }
    Some(strings)
}

/// The cell that is being read.
#[derive(Default)]
struct OpenCell {
    style: Style,
    is_shared_string: bool,
    is_in_value: bool,
    value: String,
    inline: RichText,
}

fn read_sheet(archive: &mut Archive<'_>, path: &str, styles: &[Style], strings: &[RichText]) -> Option<Appearance> {
    let mut appearance = Appearance::default();
    // A row or a cell that does not say where it is follows the one before.
    let (mut row, mut column) = (0, 0);
    let mut cell = OpenCell::default();
    archive.walk(path, |step| match step {
        Step::Open("col", attributes) if is_hidden(attributes, "width") => {
            let (first, last) = (attributes.number("min").unwrap_or(1), attributes.number("max").unwrap_or(0));
            appearance.hide_columns(first.saturating_sub(1)..last);
        }
        Step::Open("row", attributes) => {
            (row, column) = (attributes.number("r").map_or(row, |number| number.saturating_sub(1)), 0);
            if is_hidden(attributes, "ht") {
                appearance.hide_rows(row..row.saturating_add(1));
            }
        }
        Step::Close("row") => row = row.saturating_add(1),
        Step::Open("c", attributes) => {
            (row, column) = attributes.get("r").and_then(|name| place(&name)).unwrap_or((row, column));
            cell = OpenCell {
                style: styles.get(attributes.number("s").unwrap_or(0)).cloned().unwrap_or_default(),
                is_shared_string: attributes.get("t").as_deref() == Some("s"),
                ..OpenCell::default()
            };
        }
        Step::Open("v", _) => cell.is_in_value = true,
        Step::Close("v") => cell.is_in_value = false,
        Step::Text(text) if cell.is_in_value => cell.value += text,
        Step::Close("c") => {
            let shared = cell
                .value
                .trim()
                .parse()
                .ok()
                .filter(|_| cell.is_shared_string)
                .and_then(|index: usize| strings.get(index));
            if let Some(look) = shared.unwrap_or(&cell.inline).look(cell.style.position).or(cell.style.format.take()) {
                appearance.set_cell(row, column, look);
            }
            column += 1;
        }
        other => cell.inline.visit(&other),
    })?;
    Some(appearance)
}

/// Says whether a row or a column is hidden, or has no height or width.
fn is_hidden(attributes: Attributes<'_>, size: &str) -> bool {
    let is_set = |name: &str| matches!(attributes.get(name).as_deref(), Some("1" | "true"));
    let has_no_size = attributes.get(size).is_some_and(|size| size.parse() == Ok(0.0));
    is_set("hidden") || (has_no_size && (is_set("customHeight") || is_set("customWidth")))
}

/// Turns a name such as `B3` into a row and a column.
fn place(name: &str) -> Option<(usize, usize)> {
    let (letters, digits) = name.split_at(name.find(|c: char| !c.is_ascii_alphabetic()).filter(|&length| length <= 3)?);
    let column =
        letters.bytes().fold(0, |column, letter| 26 * column + usize::from(letter.to_ascii_uppercase() - b'A') + 1);
    Some((digits.parse::<usize>().ok()?.checked_sub(1)?, column.checked_sub(1)?))
}
