//! Shares a table's width among its columns.

use super::Flow;
use super::table::{GUTTER, TableRow, cell_picture, row_style};
use crate::sheet::{Figures, Typography};

// These are in ems.
/// The gap between a cell's picture and its text.
const PICTURE_GAP: f64 = 0.6;
/// A longer word does not widen its column, and is hyphenated instead.
const MAX_UNBROKEN_WORD: f64 = 12.0;
/// A cell up to this long gets room to stand on one line, where it reads best.
const SHORT_CELL: f64 = 8.5;
/// No column asks for more than this beyond its least width.
const MAX_DEMAND: f64 = 40.0;

/// The last column usually holds the explanation, so its demand counts this many times.
const LAST_COLUMN_WEIGHT: f64 = 3.0;

// These are in millimetres.
/// The last column always demands this much more, so that the demands never add up to zero.
const LAST_COLUMN_DEMAND: f64 = 1.0;
/// Each column is this much wider than its text, so that rounding cannot break a line.
const ROUNDING_SLACK: f64 = 0.01;
/// How much too long a cell may be and still count as one line.
const ONE_LINE_TOLERANCE: f64 = 0.5;

/// The widths of one column's two parts, in millimetres.
pub struct Column {
    /// The room for pictures, with the gap after them. It is 0 if the column has none.
    pub picture: f64,
    pub text: f64,
}

/// What a column asks for, in millimetres.
struct Needs {
    picture: f64,
    min_text: f64,
    /// The width at which no cell wraps.
    max_text: f64,
}

impl Flow {
    /// Reports whether every cell of a table fits on one line.
    pub fn fits_unwrapped(self, rows: &[TableRow], figures: &Figures, typography: &Typography<'_>) -> bool {
        let columns = self.columns(rows, figures, typography);
        rows.iter().flat_map(|row| row.iter().zip(&columns)).all(|(cell, column)| {
            let spans = self.cell_spans(cell, typography.body(), typography);
            typography.paragraph(spans, false).width() * self.size <= column.text + ONE_LINE_TOLERANCE
        })
    }

    /// Chooses the width of each column, so that together they fill the flow's width.
    pub(super) fn columns(self, rows: &[TableRow], figures: &Figures, typography: &Typography<'_>) -> Vec<Column> {
        let count = rows.iter().map(Vec::len).max().unwrap_or(0);
        let needs: Vec<_> = (0..count).map(|column| self.needs(rows, column, figures, typography)).collect();
        let gutter = GUTTER * self.size;
        let room = self.width - needs.iter().map(|column| column.picture + gutter).sum::<f64>() + gutter;
        let min_total: f64 = needs.iter().map(|column| column.min_text).sum();
        let spare = room - needs.iter().map(|column| column.max_text).sum::<f64>();

        let mut demands: Vec<_> =
            needs.iter().map(|column| (column.max_text - column.min_text).min(MAX_DEMAND * self.size)).collect();
        if let Some(last) = demands.last_mut() {
            *last = *last * LAST_COLUMN_WEIGHT + LAST_COLUMN_DEMAND;
        }
        let total_demand: f64 = demands.iter().sum();

        let column = |(needs, demand): (&Needs, f64)| {
            let text = if min_total > room {
                // There is too little room, so all shrink in proportion.
                needs.min_text * room / min_total
            } else if spare > 0.0 {
                // Nothing wraps, and the rest is shared evenly.
                needs.max_text + spare / count as f64
            } else {
                needs.min_text + (room - min_total) * demand / total_demand
            };
            Column { picture: needs.picture, text }
        };
        needs.iter().zip(demands).map(column).collect()
    }

    fn needs(self, rows: &[TableRow], column: usize, figures: &Figures, typography: &Typography<'_>) -> Needs {
        let (mut longest_word, mut longest_cell) = (0.0f64, 0.0f64);
        let mut has_picture = false;
        for (index, row) in rows.iter().enumerate() {
            let Some(cell) = row.get(column) else { continue };
            let paragraph =
                typography.paragraph(self.cell_spans(cell, row_style(index, typography), typography), false);
            longest_word = longest_word.max(paragraph.least_width());
            longest_cell = longest_cell.max(paragraph.width());
            has_picture |= cell_picture(cell, figures).is_some();
        }
        let least = longest_word.min(MAX_UNBROKEN_WORD).max(longest_cell.min(SHORT_CELL));
        Needs {
            picture: if has_picture { self.picture_side() + PICTURE_GAP * self.size } else { 0.0 },
            min_text: least * self.size + ROUNDING_SLACK,
            max_text: longest_cell * self.size + ROUNDING_SLACK,
        }
    }
}
