//! Shares the sheet between a maze and the panel with its title.

use kurbo::{Point, Rect, Size, Vec2};

use super::{GridView, border, walls};
use crate::maze::Grid;
use crate::sheet::canvas::Canvas;
use crate::theme::Theme;

/// The least and the greatest share of the width or height that is kept for the panel.
const MIN_STRIP: f64 = 0.22;
const MAX_STRIP: f64 = 0.37;
/// The gap between the panel and the maze, in millimetres on the usual sheet.
const PANEL_GAP: f64 = 7.0;
/// The space above and below a panel that lies beside the maze, as a share of the height.
const SIDE_PANEL_MARGIN: f64 = 0.185;
/// The space left and right of a panel that lies above the maze, as a share of the width.
const TOP_PANEL_MARGIN: f64 = 0.14;
/// The panel reads best along the paper's shorter side. It moves only if that makes the squares this much larger.
const GAIN_TO_MOVE_PANEL: f64 = 1.15;

/// Where the maze and its panel lie.
pub struct Placement<'a> {
    pub view: GridView<'a>,
    /// The background behind the squares, the outer wall and the coordinates.
    pub plate: Rect,
    pub panel: Rect,
    /// The panel together with the corners at its ends.
    pub larger_panel: Rect,
}

/// How large a maze can be in some space.
struct Fitting {
    pitch: f64,
    /// The distance from the squares to the edge of the plate.
    rim: f64,
}

impl Fitting {
    fn new(grid: &Grid, room: Size, scale: f64, theme: &Theme) -> Self {
        let pitch = |rim: f64| {
            ((room.width - 2.0 * rim) / grid.columns as f64).min((room.height - 2.0 * rim) / grid.rows as f64)
        };
        // The wall's width depends on the pitch, so estimate it from the pitch without an outer wall.
        let border = border::width(grid, scale);
        let rim = border + walls::width(pitch(border), theme);
        Self { pitch: pitch(rim), rim }
    }
}

impl<'a> Placement<'a> {
    /// Puts the panel to the left of the maze or above it, and makes the squares as large as they can be.
    pub fn new(grid: &'a Grid, canvas: &Canvas<'_>, theme: &Theme) -> Self {
        let (area, gap) = (canvas.area, PANEL_GAP * canvas.scale);
        let fit = |width, height| Fitting::new(grid, Size::new(width, height), canvas.scale, theme);
        let beside = fit((1.0 - MIN_STRIP) * area.width(), area.height());
        let above = fit(area.width(), (1.0 - MIN_STRIP) * area.height());
        let is_beside = if area.width() >= area.height() {
            GAIN_TO_MOVE_PANEL * beside.pitch >= above.pitch
        } else {
            beside.pitch > GAIN_TO_MOVE_PANEL * above.pitch
        };
        let Fitting { pitch, rim } = if is_beside { beside } else { above };
        let wall = walls::width(pitch, theme);
        let view = GridView { grid, columns: 0..grid.columns, rows: 0..grid.rows, origin: Point::ZERO, pitch, wall };
        let size = view.bounds().inset(rim).size();

        let (plate, panel, larger_panel);
        if is_beside {
            let strip = (area.width() - size.width).min(MAX_STRIP * area.width());
            let used = Rect::from_center_size(area.center(), (size.width + strip, size.height));
            plate = Rect { x0: used.x0 + strip, ..used };
            larger_panel = Rect::new(used.x0, area.y0, plate.x0 - gap, area.y1);
            panel = larger_panel.inflate(0.0, -SIDE_PANEL_MARGIN * area.height());
        } else {
            let strip = (area.height() - size.height).min(MAX_STRIP * area.height());
            let used = Rect::from_center_size(area.center(), (size.width, size.height + strip));
            plate = Rect { y0: used.y0 + strip, ..used };
            larger_panel = Rect::new(area.x0, used.y0, area.x1, plate.y0 - gap);
            panel = larger_panel.inflate(-TOP_PANEL_MARGIN * area.width(), 0.0);
        }
        Self { view: GridView { origin: plate.origin() + Vec2::new(rim, rim), ..view }, plate, panel, larger_panel }
    }
}
