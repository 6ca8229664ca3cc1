//! Shares the sheet between a maze and the panel with its title.

use kurbo::{Rect, Size};

use super::{GridView, border, castle, walls};
use crate::game::Maze;
use crate::sheet::canvas::Canvas;
use crate::theme::{FrameStyle, Theme};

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

/// Walls are slimmer in a maze that is no rectangle, since some of its passages are narrow.
const SLIM_WALL: f64 = 0.8;
/// In a castle, walls of up to this share of a square are made stouter, to stand out from the flagstones.
const CASTLE_WALL: f64 = 1.3;
const CASTLE_WALL_LIMIT: f64 = 0.1;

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
    fn new(maze: &Maze, room: Size, scale: f64, theme: &Theme) -> Self {
        let size = maze.grid.bounds().size();
        let pitch = |rim: f64| ((room.width - 2.0 * rim) / size.width).min((room.height - 2.0 * rim) / size.height);
        // The wall's width depends on the pitch, so estimate it from the pitch without an outer wall.
        let rim = if maze.is_castle {
            let towers = 2.0 * castle::TOWER_REACH_SHARE;
            let pitch = (room.width / (size.width + towers)).min(room.height / (size.height + towers));
            // Without a frame to run under, the moat must be seen whole.
            let moat = if theme.frame.style == FrameStyle::None { castle::MOAT_ROOM / 2.0 * scale } else { 0.0 };
            (castle::TOWER_REACH * scale).max(castle::TOWER_REACH_SHARE * pitch) + moat
        } else if maze.grid.is_rectangle() {
            let border = border::width(&maze.grid, scale);
            // Squares that are just too small to count as large have thicker walls, so the estimate is made twice.
            let wall = walls::width(pitch(border), theme);
            border + wall.max(walls::width(pitch(border + wall), theme))
        } else {
            border::MARGIN_WIDTH * scale + walls::width(pitch(0.0), theme) / 2.0
        };
        Self { pitch: pitch(rim), rim }
    }
}

impl<'a> Placement<'a> {
    /// Puts the panel to the left of the maze or above it, and makes the squares as large as they can be.
    pub fn new(maze: &'a Maze, canvas: &Canvas<'_>, theme: &Theme) -> Self {
        let (area, gap) = (canvas.area, PANEL_GAP * canvas.scale);
        // A moat may run under the frame on two sides, but has room of its own on the panel's side and opposite.
        let moat = if maze.is_castle { 2.0 * castle::MOAT_ROOM * canvas.scale } else { 0.0 };
        let fit = |width, height| Fitting::new(maze, Size::new(width, height), canvas.scale, theme);
        let beside = fit((1.0 - MIN_STRIP) * area.width() - moat, area.height());
        let above = fit(area.width(), (1.0 - MIN_STRIP) * area.height() - moat);
        let is_beside = if area.width() >= area.height() {
            GAIN_TO_MOVE_PANEL * beside.pitch >= above.pitch
        } else {
            beside.pitch > GAIN_TO_MOVE_PANEL * above.pitch
        };
        let Fitting { pitch, rim } = if is_beside { beside } else { above };
        let moat = if is_beside { Size::new(moat, 0.0) } else { Size::new(0.0, moat) };
        let size = maze.grid.bounds().size() * pitch + Size::new(2.0 * rim, 2.0 * rim) + moat;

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
        let wall = match walls::width(pitch, theme) {
            usual if maze.is_castle => usual.max(CASTLE_WALL * usual.min(CASTLE_WALL_LIMIT * pitch)),
            usual if maze.grid.is_rectangle() => usual,
            usual => SLIM_WALL * usual,
        };
        let view = GridView::centered(&maze.grid, plate.center(), pitch, wall);
        Self { view, plate, panel, larger_panel }
    }
}
