//! The plate that a maze lies on, with the columns' letters and the rows' numbers along its edges.

use kurbo::{Point, Rect};

use super::Plot;
use crate::geometry::{POINT, rounded};
use crate::maze::Grid;
use crate::maze::column_letters;
use crate::scene::{Item, Stroke};
use crate::sheet::Typography;
use crate::text::{Align, Role, Style};

const SMALLEST: f64 = 8.0 * POINT;

/// From the outer wall to the plate's edge.
pub fn width(grid: &Grid, scale: f64) -> f64 {
    (5.2 * scale).max(SMALLEST * (0.6 * grid.rows.to_string().len() as f64 + 0.7))
}

pub(super) fn draw(plot: &Plot<'_>, plate: Rect, scale: f64, typography: &Typography<'_>) -> Item {
    let (colors, grid, band) = (&typography.theme.colors, plot.grid, width(plot.grid, scale));
    let mut items =
        vec![Item::outlined(rounded(plate, 2.5 * scale), colors.paper, Stroke::round(colors.ink, 0.4 * scale))];
    let digits = grid.rows.to_string().len() as f64;
    let size = (0.8 * band).min(band / (0.6 * digits + 0.5)).min(0.5 * plot.pitch).max(SMALLEST);
    let style = Style::new(Role::Number, colors.accent).bold();
    // Where not every label has room, every second, fifth or tenth is printed.
    let every =
        |room: f64| [1, 2, 5, 10, 20, 50].into_iter().find(|&step| step as f64 * plot.pitch >= room).unwrap_or(100);
    let shown = |count: usize, step: usize| {
        (0..count).filter(move |index| (index + 1) % step == 0 || (*index == 0 && step > 2))
    };
    let mut label = |text: String, places: [(f64, f64); 2]| {
        let text = typography.plain(&text, style);
        items
            .extend(places.into_iter().flat_map(|(x, y)| text.at(Point::new(x, y + 0.33 * size), size, Align::Center)));
    };
    let middle = plate.inset(-band / 2.0);
    for column in shown(grid.columns, every(size * if grid.columns > 26 { 2.6 } else { 1.3 })) {
        let x = plot.rect(column).center().x;
        label(column_letters(column as u16), [(x, middle.y0), (x, middle.y1)]);
    }
    for row in shown(grid.rows, every(1.4 * size)) {
        let y = plot.rect(row * grid.columns).center().y;
        label((row + 1).to_string(), [(middle.x0, y), (middle.x1, y)]);
    }
    Item::named("coordinates", None, items)
}
