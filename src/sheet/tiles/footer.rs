//! The foot of each tile's sheet: a map of the tiles, a heading with instructions, and a ruler to check the scale by.

use kurbo::{Point, Rect, Vec2};

use super::Tiling;
use crate::geometry::{INCH, POINT, fitted, mapping, polyline, rounded};
use crate::scene::{Color, Item, Stroke};
use crate::sheet::Typography;
use crate::sheet::decor::heading_style;
use crate::sheet::flow::{self, Flow};
use crate::text::Align;

const LINE_WIDTH: f64 = 0.15;
const SMALL_SIZE: f64 = 7.5 * POINT;

/// The share of the footer's width that the map may take.
const MAP_SHARE: f64 = 0.11;
/// The space round the map for its outline, and the gap between it and the text.
const MAP_MARGIN: f64 = 0.2;
const MAP_GAP: f64 = 4.0;

const HEADING_SIZE: f64 = 11.0 * POINT;
/// The distances from the top of the footer to the heading's baseline, and to the top of the instructions.
const HEADING_BASELINE: f64 = 3.4;
const NOTE_TOP: f64 = 4.6;
/// The sizes to try for the instructions, as multiples of the small size, and their leading in ems.
const NOTE_SCALES: [f64; 4] = [1.15, 1.0, 0.8, 0.65];
const NOTE_LEADING: f64 = 1.15;

const RULER_LENGTH: f64 = 2.0 * INCH;
/// The gap between the text and the ruler, and the room after the ruler for the names of its units.
const RULER_GAP: f64 = 5.0;
const UNIT_ROOM: f64 = 7.0;
/// The gap before a unit's name, and the greatest width of that name.
const UNIT_GAP: f64 = 1.6;
const UNIT_WIDTH: f64 = 5.3;
/// The lengths of the ticks for a whole unit, for a half, and for anything less.
const WHOLE_TICK: f64 = 3.6;
const HALF_TICK: f64 = 2.4;
const SMALL_TICK: f64 = 1.3;

/// One side of the ruler.
struct RulerScale {
    /// The label that names the unit.
    label: &'static str,
    unit: f64,
    ticks_per_unit: u32,
    /// The ticks point up (-1) or down (1).
    direction: f64,
    /// How far below the ruler's line the numbers' baseline lies.
    baseline: f64,
}

const RULER_SCALES: [RulerScale; 2] = [
    RulerScale { label: "inch", unit: INCH, ticks_per_unit: 8, direction: -1.0, baseline: -4.4 },
    RulerScale { label: "centimeter", unit: 10.0, ticks_per_unit: 10, direction: 1.0, baseline: 6.2 },
];

pub fn draw(area: Rect, tiling: Tiling, index: u32, heading: &str, typography: &Typography<'_>) -> Vec<Item> {
    let map_room = Rect { x1: area.x0 + MAP_SHARE * area.width(), ..area }.inset(-MAP_MARGIN);
    let map_area = fitted(tiling.board.to_rect(), map_room);
    let mut items = map(map_area, tiling, index, typography.theme.colors.accent);

    let left = map_area.x1 + MAP_GAP;
    let width = area.x1 - RULER_LENGTH - (RULER_GAP + UNIT_ROOM) - map_area.x1 - MAP_GAP;
    let anchor = Point::new(left, area.y0 + HEADING_BASELINE);
    items.extend(typography.line(heading, heading_style(typography.theme), anchor, width, HEADING_SIZE, Align::Start));
    items.extend(instructions(Point::new(left, area.y0 + NOTE_TOP), width, area.height() - NOTE_TOP, typography));
    items.extend(ruler(Point::new(area.x1 - RULER_LENGTH - UNIT_ROOM, area.center().y), typography));
    items
}

/// Draws every tile as a small rectangle, and fills the current one with `highlight`.
fn map(area: Rect, tiling: Tiling, current: u32, highlight: Color) -> Vec<Item> {
    let transform = mapping(tiling.board.to_rect(), area);
    let tile = |index: u32| {
        let color = if index == current { highlight } else { Color::WHITE };
        Item::outlined(transform * rounded(tiling.tile(index), 0.0), color, Stroke::sharp(Color::BLACK, LINE_WIDTH))
    };
    (0..tiling.count()).map(tile).collect()
}

/// Sets the instructions in the largest size that fits. If none does, they are left out.
fn instructions(corner: Point, width: f64, height: f64, typography: &Typography<'_>) -> Vec<Item> {
    let note = vec![(typography.language.label("tile_note", &[]), typography.body())];
    for scale in NOTE_SCALES {
        let flow = Flow::new(width, scale * SMALL_SIZE, NOTE_LEADING);
        if let Ok(lines) = flow.lines(note.clone(), Align::Start, typography)
            && flow::height(&lines) <= height
        {
            return flow::stacked(lines, corner);
        }
    }
    Vec::new()
}

/// Draws a ruler with inches above the line and centimetres below.
fn ruler(zero: Point, typography: &Typography<'_>) -> Vec<Item> {
    let mut lines = polyline([zero, zero + Vec2::new(RULER_LENGTH, 0.0)]);
    let mut items = Vec::new();
    for RulerScale { label, unit, ticks_per_unit, direction, baseline } in RULER_SCALES {
        let baseline = zero.y + baseline;
        let whole_units = (RULER_LENGTH / unit + 1e-9) as u32;
        for tick in 0..=whole_units * ticks_per_unit {
            let x = zero.x + unit * f64::from(tick) / f64::from(ticks_per_unit);
            let length = match tick % ticks_per_unit {
                0 => WHOLE_TICK,
                part if 2 * part == ticks_per_unit => HALF_TICK,
                _ => SMALL_TICK,
            };
            lines.extend(polyline([(x, zero.y), (x, zero.y + direction * length)]));
            if tick % ticks_per_unit == 0 {
                let number = typography.plain(&(tick / ticks_per_unit).to_string(), typography.body());
                items.extend(number.at(Point::new(x, baseline), SMALL_SIZE, Align::Center));
            }
        }
        let name = typography.language.label(label, &[]);
        let anchor = Point::new(zero.x + RULER_LENGTH + UNIT_GAP, baseline);
        items.extend(typography.line(&name, typography.body(), anchor, UNIT_WIDTH, SMALL_SIZE, Align::Start));
    }
    items.push(Item::stroke(lines, Stroke::sharp(Color::BLACK, LINE_WIDTH)));
    items
}
