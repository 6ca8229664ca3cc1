//! The plate that a maze lies on, with the columns' letters and the rows' numbers along its edges.

use kurbo::{Point, Rect};

use super::GridView;
use crate::geometry::rounded;
use crate::maze::{Grid, column_letters};
use crate::scene::{Item, Stroke};
use crate::sheet::typography::{HALF_DIGIT_HEIGHT, SMALLEST_TEXT, Typography};
use crate::text::{Align, Role, Style};
use crate::theme::Theme;

/// These four are in millimetres on the usual sheet.
pub const MARGIN_WIDTH: f64 = 1.2;
const BORDER_WIDTH: f64 = 5.2;
const CORNER_RADIUS: f64 = 2.5;
const OUTLINE_WIDTH: f64 = 0.4;

/// The greatest size of a label, as a share of the border's width and of a square's.
const LABEL_BORDER_SHARE: f64 = 0.8;
const LABEL_SQUARE_SHARE: f64 = 0.5;
/// The width of a digit, in ems.
const DIGIT_WIDTH: f64 = 0.6;
/// The space beside a row's number, in ems: what the border is made wide enough for, and the least that is kept.
const LABEL_PADDING: f64 = 0.7;
const MIN_LABEL_PADDING: f64 = 0.5;
/// The least distance from one label to the next, in ems.
const ONE_LETTER_SPACING: f64 = 1.3;
const TWO_LETTER_SPACING: f64 = 2.6;
const NUMBER_SPACING: f64 = 1.4;
/// After this many columns, names have two letters.
const LETTERS: usize = 26;
/// Where not every label has room, only every second is printed, or every fifth, and so on.
const LABEL_STEPS: [usize; 6] = [1, 2, 5, 10, 20, 50];
const MAX_LABEL_STEP: usize = 100;

/// Returns the distance from the outer wall to the plate's edge.
pub fn width(grid: &Grid, scale: f64) -> f64 {
    (BORDER_WIDTH * scale).max(SMALLEST_TEXT * (widest_number(grid) + LABEL_PADDING))
}

/// Estimates the width of the last row's number, in ems.
fn widest_number(grid: &Grid) -> f64 {
    DIGIT_WIDTH * grid.rows.to_string().len() as f64
}

/// Draws a margin that follows the outline of a maze which is no rectangle. Such a maze has names on its squares.
pub fn margin(view: &GridView<'_>, scale: f64, theme: &Theme) -> Item {
    let width = view.wall + 2.0 * MARGIN_WIDTH * scale;
    let strokes =
        [(theme.colors.ink, width + OUTLINE_WIDTH * scale), (theme.colors.paper, width - OUTLINE_WIDTH * scale)];
    Item::named(
        "margin",
        None,
        strokes.map(|(color, width)| Item::stroke(view.area(), Stroke::round(color, width))).to_vec(),
    )
}

pub fn draw(view: &GridView<'_>, plate: Rect, scale: f64, typography: &Typography<'_>) -> Item {
    let (colors, grid) = (&typography.theme.colors, view.grid);
    let outline = Stroke::round(colors.ink, OUTLINE_WIDTH * scale);
    let mut items = vec![Item::outlined(rounded(plate, CORNER_RADIUS * scale), colors.paper, outline)];

    let border = width(grid, scale);
    let size = (LABEL_BORDER_SHARE * border)
        .min(border / (widest_number(grid) + MIN_LABEL_PADDING))
        .min(LABEL_SQUARE_SHARE * view.pitch)
        .max(SMALLEST_TEXT);
    let mut add_label = |text: String, centers: [(f64, f64); 2]| {
        let text = typography.plain(&text, Style::new(Role::Number, colors.accent).bold());
        for (x, y) in centers {
            items.extend(text.at(Point::new(x, y + HALF_DIGIT_HEIGHT * size), size, Align::Center));
        }
    };
    let middle = plate.inset(-border / 2.0);
    let letter_spacing = if grid.columns > LETTERS { TWO_LETTER_SPACING } else { ONE_LETTER_SPACING };
    for column in labelled(grid.columns, view.pitch, letter_spacing * size) {
        let x = view.rect(column).center().x;
        add_label(column_letters(column as u16), [(x, middle.y0), (x, middle.y1)]);
    }
    for row in labelled(grid.rows, view.pitch, NUMBER_SPACING * size) {
        let y = view.rect(row * grid.columns).center().y;
        add_label((row + 1).to_string(), [(middle.x0, y), (middle.x1, y)]);
    }
    Item::named("coordinates", None, items)
}

/// Lists the columns or rows that get a label, so that labels lie at least `spacing` apart.
fn labelled(count: usize, pitch: f64, spacing: f64) -> impl Iterator<Item = usize> {
    let step = LABEL_STEPS.into_iter().find(|&step| step as f64 * pitch >= spacing).unwrap_or(MAX_LABEL_STEP);
    // The first gets one too, unless it would stand right next to the second.
    (0..count).filter(move |&index| (index + 1) % step == 0 || (index == 0 && step > 2))
}
