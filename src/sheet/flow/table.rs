//! Sets tables: rows with a line under each. A cell may have a picture to the left of its text.

use std::rc::Rc;
use std::sync::Arc;

use kurbo::{Point, Rect};

use super::column_widths::Column;
use super::{Flow, Slice, TooWide, height, stacked};
use crate::geometry::{fitted, mapping, polyline};
use crate::rulebook::Inline;
use crate::scene::{Item, Stroke, Symbol};
use crate::sheet::{Figures, Typography};
use crate::text::{Align, Spans, Style};

// These are in ems.
/// The gap between columns.
pub const GUTTER: f64 = 1.1;
/// The space above and below a row's content.
const ROW_PADDING: f64 = 0.22;
const MAX_CELL_LEADING: f64 = 1.18;
/// A taller row is cut into its lines, so that it can run over a page.
const MAX_UNSPLIT_ROW: f64 = 14.0;
/// A picture's side is the leading times the slope, less the offset. A sheet that is set tighter has smaller pictures.
const PICTURE_SLOPE: f64 = 7.2;
const PICTURE_OFFSET: f64 = 6.2;
const MAX_PICTURE_SIDE: f64 = 3.1;

/// This many lines of a split row keep with the next, so that no page break cuts through its picture.
const LINES_BESIDE_PICTURE: usize = 3;
/// The width of the lines under the first and last rows, and under the others, in millimetres.
const OUTER_RULE_WIDTH: f64 = 0.25;
const INNER_RULE_WIDTH: f64 = 0.13;
/// The share of ink in the colour of those inner lines.
const INNER_RULE_INK: f64 = 0.15;

/// The cells of one row.
pub type TableRow = Vec<Vec<Inline>>;

/// A cell whose text has been set.
struct SetCell<'a> {
    picture: Option<&'a Arc<Symbol>>,
    picture_x: f64,
    lines: Vec<Slice>,
    text_x: f64,
}

/// Returns the text style of a row. The first is the header.
pub fn row_style(index: usize, typography: &Typography<'_>) -> Style {
    if index == 0 { typography.body().italic() } else { typography.body() }
}

/// Finds the first picture of a cell that exists.
pub fn cell_picture<'a>(cell: &[Inline], figures: &'a Figures) -> Option<&'a Arc<Symbol>> {
    cell.iter().filter_map(Inline::illustration).find_map(|picture| figures.get(&picture.name))
}

impl Flow {
    /// Styles a cell's text, which begins with the caption of its picture.
    pub(super) fn cell_spans(self, cell: &[Inline], style: Style, typography: &Typography<'_>) -> Spans {
        let mut spans = self.spans(cell, style, typography);
        if let Some(picture) = cell.iter().find_map(Inline::illustration)
            && self.has_captions
            && !picture.caption.is_empty()
            && typography.can_print(&picture.caption)
        {
            let gap = if spans.is_empty() { "" } else { " " };
            spans.insert(0, (format!("{}{gap}", picture.caption), style.italic()));
        }
        spans
    }

    pub(super) fn table(
        self,
        rows: &[TableRow],
        figures: &Figures,
        typography: &Typography<'_>,
    ) -> Result<Vec<Slice>, TooWide> {
        let columns = self.columns(rows, figures, typography);
        let colors = &typography.theme.colors;
        let (mut slices, mut header_slices) = (Vec::new(), 0);
        for (index, row) in rows.iter().enumerate() {
            let is_header = index == 0;
            let cells = self.set_cells(row, &columns, row_style(index, typography), figures, typography)?;
            slices.extend(self.row(cells, is_header));
            if is_header {
                header_slices = slices.len();
            }
            let pen = if is_header || index + 1 == rows.len() {
                Stroke::sharp(colors.accent, OUTER_RULE_WIDTH)
            } else {
                Stroke::sharp(colors.trim.mix(colors.ink, INNER_RULE_INK), INNER_RULE_WIDTH)
            };
            if let Some(last) = slices.last_mut() {
                last.items.push(Item::stroke(polyline([(0.0, last.height), (self.width, last.height)]), pen));
            }
        }
        // A header that is so tall that it was split is not repeated.
        if let [header, rows @ ..] = &mut slices[..]
            && header_slices == 1
        {
            let header = Rc::new(header.clone());
            rows.iter_mut().for_each(|row| row.header = Some(Rc::clone(&header)));
        }
        Ok(slices)
    }

    pub(super) fn picture_side(self) -> f64 {
        self.size * (PICTURE_SLOPE * self.leading - PICTURE_OFFSET).min(MAX_PICTURE_SIDE)
    }

    fn cell_leading(self) -> f64 {
        self.leading.min(MAX_CELL_LEADING)
    }

    fn set_cells<'a>(
        self,
        row: &TableRow,
        columns: &[Column],
        style: Style,
        figures: &'a Figures,
        typography: &Typography<'_>,
    ) -> Result<Vec<SetCell<'a>>, TooWide> {
        let mut cells = Vec::new();
        let mut x = 0.0;
        for (inlines, column) in row.iter().zip(columns) {
            let flow = Self { width: column.text, leading: self.cell_leading(), ..self };
            let lines = flow.lines(self.cell_spans(inlines, style, typography), Align::Start, typography)?;
            let picture = cell_picture(inlines, figures);
            cells.push(SetCell { picture, picture_x: x, lines, text_x: x + column.picture });
            x += column.picture + column.text + GUTTER * self.size;
        }
        Ok(cells)
    }

    /// Sets a row as one slice in which each cell is centred vertically. A very tall row is split instead.
    fn row(self, cells: Vec<SetCell<'_>>, is_header: bool) -> Vec<Slice> {
        let picture_side = if cells.iter().any(|cell| cell.picture.is_some()) { self.picture_side() } else { 0.0 };
        let content_height = cells.iter().map(|cell| height(&cell.lines)).fold(picture_side, f64::max);
        if content_height > MAX_UNSPLIT_ROW * self.size {
            return self.split_row(cells, content_height);
        }
        let padding = ROW_PADDING * self.size;
        let top = |height: f64| padding + (content_height - height) / 2.0;
        let mut items = self.pictures(&cells, top(picture_side));
        for cell in cells {
            let corner = Point::new(cell.text_x, top(height(&cell.lines)));
            items.extend(stacked(cell.lines, corner));
        }
        vec![Slice { height: content_height + 2.0 * padding, keeps_next: is_header, items, ..Slice::default() }]
    }

    /// Sets a row as one slice for each line, with every cell at the top.
    fn split_row(self, cells: Vec<SetCell<'_>>, content_height: f64) -> Vec<Slice> {
        let (padding, line_height) = (ROW_PADDING * self.size, self.cell_leading() * self.size);
        let count = (content_height / line_height).round() as usize;
        let empty_line =
            |index| Slice { height: line_height, keeps_next: index < LINES_BESIDE_PICTURE, ..Slice::default() };
        let mut slices: Vec<_> = (0..count).map(empty_line).collect();
        slices[0].items = self.pictures(&cells, padding);
        slices[count - 1].height += 2.0 * padding;
        for cell in cells {
            for (slice, line) in slices.iter_mut().zip(cell.lines) {
                slice.items.extend(stacked([line], Point::new(cell.text_x, padding)));
            }
        }
        slices
    }

    fn pictures(self, cells: &[SetCell<'_>], top: f64) -> Vec<Item> {
        let side = self.picture_side();
        let mut items = Vec::new();
        for cell in cells {
            if let Some(picture) = cell.picture {
                let place = fitted(picture.bounds, Rect::from_origin_size((cell.picture_x, top), (side, side)));
                items.push(Item::Use(picture.clone(), mapping(picture.bounds, place)));
            }
        }
        items
    }
}
