//! Squares as a row of arches on columns, as in an old print.
//!
//! An arch stands on the inner wall. Only its two *spandrels* are drawn: the corners between it and the outer wall.

use kurbo::{BezPath, Line, Vec2};

use super::{Category, Look, Measure, STONE, SquarePainter, border, flat, stretches, stripes};
use crate::geometry::{Cell, Polygon, circle, polyline, rounded};
use crate::scene::{Color, Item, Stroke};
use crate::sheet::decor::star;
use crate::theme::{Colors, Theme};

/// The width of the border that marks a special square which has no arch, in units.
const BORDER: f64 = 0.011;

/// The radius and the width of the ring of ticks round the goal, as shares of the goal's radius.
const RING_RADIUS: f64 = 0.955;
const RING_WIDTH: f64 = 0.09;
/// The thickness of a tick, and the gap after it, in units.
const RING_DASHES: [f64; 2] = [0.005, 0.03];

/// How far a spandrel reaches down its column, in units.
const SPANDREL_HEIGHT: f64 = 0.27;
/// How far it is drawn past the wall before it is clipped, in units, so that it meets a curved wall too.
const SPANDREL_OVERSHOOT: f64 = 0.2;
/// The widths of its outline and of its hatching, in units.
const SPANDREL_OUTLINE: f64 = 0.008;
const HATCH_WIDTH: f64 = 0.0045;
/// The distance between the lines of its hatching, in units.
const HATCH_PITCH: f64 = 0.022;
const CROSSHATCH_PITCH: f64 = 0.02;
/// Contents keep behind a slanted line this many units from a spandrel's corner...
const SPANDREL_CLEARANCE: f64 = 0.12;
/// ...which runs this many times as far along the wall as down the column.
const SPANDREL_SLANT: f64 = 1.3;

/// Where a column's base ends, and where its capital begins and ends, as shares of the track's width.
const BASE_TOP: f64 = 0.075;
const CAPITAL_BOTTOM: f64 = 0.67;
const CAPITAL_TOP: f64 = 0.7;
/// The widths of a column's parts, as multiples of a plain divider's.
const SHAFT: f64 = 3.6;
const SHAFT_INSIDE: f64 = 2.0;
const BASE_AND_CAPITAL: f64 = 6.2;

pub struct Arcade;

impl SquarePainter for Arcade {
    fn special(&self, look: &Look<'_>, measure: Measure, _: &Theme) -> Vec<Item> {
        match look.category {
            Category::Goal => vec![flat(look), ring(look, measure)],
            Category::Landmark => vec![flat(look)],
            _ if look.has_arch => vec![flat(look)],
            _ => vec![flat(look), border(look, look.ink, BORDER, measure)],
        }
    }

    /// Draws the spandrels: solid on a hazard, cross-hatched on a square that helps, and otherwise hatched.
    fn ornament(&self, look: &Look<'_>, measure: Measure) -> Option<Item> {
        if !look.has_arch {
            return None;
        }
        let [entry, exit] = columns(look.cell)?;
        let mut spandrels = spandrel(entry, exit, measure);
        spandrels.extend(spandrel(exit, entry, measure));
        let lines = |way: Vec2, pitch: f64| {
            Item::stroke(stripes(look, way, pitch, measure), Stroke::sharp(look.ink, HATCH_WIDTH * measure.unit))
        };
        let along = (exit.midpoint() - entry.midpoint()).normalize();
        let across = along.turn_90();
        let shading = match look.category {
            Category::Hazard => Item::fill(spandrels.clone(), look.ink),
            Category::Bonus => Item::clipped(
                spandrels.clone(),
                vec![lines(across + along, CROSSHATCH_PITCH), lines(across - along, CROSSHATCH_PITCH)],
            ),
            _ => Item::clipped(spandrels.clone(), vec![lines(along, HATCH_PITCH)]),
        };
        let outline = Item::stroke(spandrels, Stroke::round(look.ink, SPANDREL_OUTLINE * measure.unit));
        Some(Item::clipped(look.cell.outline.clone(), vec![shading, outline]))
    }

    fn room(&self, mut inside: Polygon, cell: &Cell, measure: Measure) -> Polygon {
        let Some([entry, exit]) = columns(cell) else { return inside };
        for (column, other) in [(entry, exit), (exit, entry)] {
            let (down, along) = axes(column, other);
            let diagonal = (SPANDREL_SLANT * down + along).normalize();
            inside = inside.cut(|point| {
                (point - column.p1 - down * measure.wall / 2.0).dot(diagonal) - SPANDREL_CLEARANCE * measure.unit
            });
        }
        inside
    }

    /// Draws each divider as a column with a base and a capital.
    fn dividers(&self, gates: &[Line], measure: Measure, theme: &Theme) -> Vec<Item> {
        let colors = &theme.colors;
        let line = |path, color, width: f64| Item::stroke(path, Stroke::sharp(color, width * measure.divider));
        let mut ends = stretches(gates, 0.0, BASE_TOP);
        ends.extend(stretches(gates, CAPITAL_BOTTOM, CAPITAL_TOP));
        vec![
            line(stretches(gates, 0.0, 1.0), colors.ink, 1.0),
            line(stretches(gates, 0.0, CAPITAL_TOP), colors.ink, SHAFT),
            line(stretches(gates, 0.0, CAPITAL_TOP), colors.paper, SHAFT_INSIDE),
            line(ends, colors.ink, BASE_AND_CAPITAL),
        ]
    }

    /// Draws a stone with a dotted edge and a small star.
    fn paving_stone(&self, color: Color, colors: &Colors) -> Vec<Item> {
        vec![
            Item::fill(rounded(STONE, 0.0), color),
            Item::stroke(rounded(STONE, 0.0), Stroke::round(colors.ink, 0.9).dashed(&[0.01, 3.99])),
            Item::fill(star(STONE.center(), 4.5, 4, 0.35), colors.ink),
        ]
    }
}

/// Draws the ring of ticks round the goal.
fn ring(look: &Look<'_>, measure: Measure) -> Item {
    let radius = look.cell.disc.radius - measure.wall / 2.0;
    let pen = Stroke::sharp(look.ink, RING_WIDTH * radius).dashed(&RING_DASHES.map(|length| length * measure.unit));
    Item::stroke(circle(look.cell.disc.center, RING_RADIUS * radius), pen)
}

/// Gives the two sides of a square that its arch stands on. The start and the goal have no arch.
fn columns(cell: &Cell) -> Option<[Line; 2]> {
    let gates = [cell.entry?, cell.exit?];
    Some(cell.jambs.unwrap_or(gates))
}

/// Gives two directions from the top of a column: down it, and along the wall toward the other column.
fn axes(column: Line, other: Line) -> (Vec2, Vec2) {
    let down = (column.p0 - column.p1).normalize();
    (down, down.turn_90() * down.turn_90().dot(other.midpoint() - column.midpoint()).signum())
}

/// Makes the outline of one spandrel. Its coordinates are multiples of its height, from the top of the column.
fn spandrel(column: Line, other: Line, measure: Measure) -> BezPath {
    let (down, along) = axes(column, other);
    let (corner, height) = (column.p1 + down * measure.wall / 2.0, SPANDREL_HEIGHT * measure.unit);
    let outside = -down * SPANDREL_OVERSHOOT * measure.unit;
    let crown = corner + along * 1.5 * height;
    let mut path = polyline([crown + outside, corner + outside, corner + down * height]);
    path.curve_to(
        corner + down * 0.45 * height + along * 0.04 * height,
        corner + down * 0.1 * height + along * 0.5 * height,
        crown - down * 0.02 * height,
    );
    path.close_path();
    path
}
