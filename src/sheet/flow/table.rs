//! Tables: ruled rows, with a picture hung before the text of a cell.

use kurbo::{Point, Rect};

use super::{Flow, Slice, TooWide, height, stacked};
use crate::geometry::polyline;
use crate::geometry::{fitted, mapping};
use crate::rulebook::Inline;
use crate::scene::{Item, Stroke};
use crate::sheet::{Figures, Typography};
use crate::text::Align;

/// These are in sizes of type.
const GUTTER: f64 = 1.1;
const PICTURE_GAP: f64 = 0.6;
/// A taller row is cut into its lines, so that it can run over a page.
const TALLEST_ROW: f64 = 14.0;

impl Flow {
    /// It grows with the leading, so that a sheet that is set tighter has smaller pictures too.
    fn picture_side(self) -> f64 {
        self.size * (7.2 * self.leading - 6.2).min(3.1)
    }

    fn picture_room(self, rows: &[Vec<Vec<Inline>>], column: usize, figures: &Figures) -> f64 {
        let mut pictures = rows.iter().filter_map(|row| row.get(column)).flatten();
        let has_picture =
            pictures.any(|inline| matches!(inline, Inline::Picture(name, _) if figures.contains_key(name)));
        if has_picture { self.picture_side() + PICTURE_GAP * self.size } else { 0.0 }
    }

    /// Whether every cell of the table can stand on one line.
    pub fn holds_unbroken(self, rows: &[Vec<Vec<Inline>>], figures: &Figures, typography: &Typography<'_>) -> bool {
        let widths = self.column_widths(rows, figures, typography);
        rows.iter().flat_map(|row| row.iter().zip(&widths)).all(|(cell, (_, width))| {
            let spans = self.spans(cell, typography.body(), typography);
            typography.paragraph(spans, false).width() * self.size <= width + 0.5
        })
    }

    /// Each column has what it needs, and what is left goes to those that want most. What none wants is shared evenly.
    fn column_widths(
        self,
        rows: &[Vec<Vec<Inline>>],
        figures: &Figures,
        typography: &Typography<'_>,
    ) -> Vec<(f64, f64)> {
        let count = rows.iter().map(Vec::len).max().unwrap_or(0);
        let mut columns = Vec::new();
        for column in 0..count {
            let (mut least, mut most) = (0.0f64, 0.0f64);
            for (index, cell) in rows.iter().enumerate().filter_map(|(index, row)| Some((index, row.get(column)?))) {
                let spans = self.spans(
                    cell,
                    if index == 0 { typography.body().italic() } else { typography.body() },
                    typography,
                );
                let paragraph = typography.paragraph(spans, false);
                (least, most) = (least.max(paragraph.least_width().min(12.0)), most.max(paragraph.width()));
            }
            // A short cell reads best unbroken.
            let least = least.max(most.min(8.5));
            columns.push((self.picture_room(rows, column, figures), least * self.size + 0.01, most * self.size + 0.01));
        }
        let room = self.width - columns.iter().map(|(picture, ..)| picture + GUTTER * self.size).sum::<f64>()
            + GUTTER * self.size;
        let least: f64 = columns.iter().map(|(_, least, _)| least).sum();
        let wish = |(index, (_, least, most)): (usize, &(f64, f64, f64))| {
            (most - least).min(40.0 * self.size) * if index + 1 == count { 3.0 } else { 1.0 }
                + if index + 1 == count { 1.0 } else { 0.0 }
        };
        let wishes: f64 = columns.iter().enumerate().map(wish).sum();
        let spare = room - columns.iter().map(|(.., most)| most).sum::<f64>();
        let width = |column: (usize, &(f64, f64, f64))| {
            if least > room {
                column.1.1 * room / least
            } else if spare > 0.0 {
                column.1.2 + spare / count as f64
            } else {
                column.1.1 + (room - least) * wish(column) / wishes
            }
        };
        columns.iter().enumerate().map(|column| (column.1.0, width(column))).collect()
    }

    pub(super) fn table(
        self,
        rows: &[Vec<Vec<Inline>>],
        figures: &Figures,
        typography: &Typography<'_>,
    ) -> Result<Vec<Slice>, TooWide> {
        let widths = self.column_widths(rows, figures, typography);
        let colors = &typography.theme.colors;
        let rule = |y: f64, pen: Stroke| Item::stroke(polyline([(0.0, y), (self.width, y)]), pen);
        let padding = 0.22 * self.size;
        let mut slices = Vec::new();
        for (index, row) in rows.iter().enumerate() {
            let style = if index == 0 { typography.body().italic() } else { typography.body() };
            let (mut cells, mut pictures, mut x) = (Vec::new(), Vec::new(), 0.0);
            for (cell, (picture_room, width)) in row.iter().zip(&widths) {
                let flow = Self { width: *width, leading: self.leading.min(1.18), ..self };
                cells.push((
                    x + picture_room,
                    flow.lines(self.spans(cell, style, typography), Align::Start, typography)?,
                ));
                pictures.extend(cell.iter().find_map(|inline| {
                    if let Inline::Picture(name, _) = inline { Some((x, figures.get(name)?)) } else { None }
                }));
                x += picture_room + width + GUTTER * self.size;
            }
            let side = if pictures.is_empty() { 0.0 } else { self.picture_side() };
            let inner = cells.iter().map(|(_, lines)| height(lines)).fold(side, f64::max);
            let is_tall = inner > TALLEST_ROW * self.size;
            let top = |own: f64| padding + if is_tall { 0.0 } else { (inner - own) / 2.0 };
            let picture = |(x, figure): (f64, &std::sync::Arc<crate::scene::Symbol>)| {
                let place = fitted(figure.bounds, Rect::from_origin_size((x, top(side)), (side, side)));
                Item::Use(figure.clone(), mapping(figure.bounds, place))
            };
            let mut parts = vec![Slice {
                height: inner + 2.0 * padding,
                keeps_next: index == 0,
                items: pictures.into_iter().map(picture).collect(),
                ..Slice::default()
            }];
            if is_tall {
                let line = self.leading.min(1.18) * self.size;
                parts[0].height = line;
                parts.resize((inner / line).round() as usize, Slice { height: line, ..Slice::default() });
                parts.iter_mut().take(3).for_each(|part| part.keeps_next = true);
                parts.iter_mut().last().into_iter().for_each(|last| last.height += 2.0 * padding);
            }
            for (x, lines) in cells {
                let corner = Point::new(x, top(height(&lines)));
                if is_tall {
                    parts.iter_mut().zip(lines).for_each(|(part, line)| part.items.extend(stacked([line], corner)));
                } else {
                    parts[0].items.extend(stacked(lines, corner));
                }
            }
            let is_edge = index == 0 || index + 1 == rows.len();
            let pen = if is_edge {
                Stroke::sharp(colors.accent, 0.25)
            } else {
                Stroke::sharp(colors.trim.mix(colors.ink, 0.15), 0.13)
            };
            parts.iter_mut().last().into_iter().for_each(|last| last.items.push(rule(last.height, pen.clone())));
            slices.extend(parts);
        }
        Ok(slices)
    }
}
