//! A square's ground, in each style. Squares that help have rays or a solid keyline; those that hinder, a lattice or a broken one.

use std::f64::consts::TAU;

use kurbo::{BezPath, Line, Vec2};

use super::Measure;
use super::look::{Category, Look};
use crate::geometry::polyline;
use crate::geometry::{Cell, Polygon, Track, circle, direction};
use crate::picture::inks::hatching;
use crate::scene::{Color, Item, Paint, Stroke};
use crate::theme::{SquareStyle, Theme};

/// How much of a plain square's colour lies over a background picture.
const VEIL: f64 = 0.74;

/// How far the keyline lies inside a special square.
pub fn keyline_inset(measure: Measure) -> f64 {
    0.024 * measure.unit
}

pub fn square(look: &Look<'_>, measure: Measure, has_background: bool, theme: &Theme) -> Vec<Item> {
    let (outline, ground, unit) = (&look.cell.outline, look.ground, measure.unit);
    let bounds = look.cell.polygon.bounds();
    let keyline = |color: Color, width: f64| {
        let pen = Stroke::round(color, width * unit);
        let pen = if look.kind == Category::Hazard {
            Stroke { cap: kurbo::Cap::Butt, ..pen.dashed(&[0.05 * unit, 0.028 * unit]) }
        } else {
            pen
        };
        Item::stroke(look.inside.inset(|_| keyline_inset(measure)).path(), pen)
    };
    let stripes =
        |way: (f64, f64), pitch: f64, pen: Stroke| Item::stroke(hatching(bounds, way.into(), pitch * unit), pen);
    let flat = Item::fill(outline.clone(), ground);
    // Patterns lead away from the text's colour, so that they cost it no contrast.
    let lift = if look.ink.luminance() < ground.luminance() { Color::WHITE } else { Color::BLACK };
    let mut items = match (theme.squares, look.kind) {
        (_, Category::Plain) if has_background => vec![flat.faded(VEIL)],
        (_, Category::Plain) | (SquareStyle::Arcade, Category::Landmark) => vec![flat],
        (SquareStyle::Gilded, Category::Landmark) => {
            vec![Item::fill(outline.clone(), glow(look, theme)), keyline(ground.mix(theme.colors.accent, 0.3), 0.007)]
        }
        (_, Category::Landmark) => vec![flat],
        (SquareStyle::Gilded, kind) => {
            let pattern = match kind {
                Category::Hazard => [(1.0, 1.0), (1.0, -1.0)]
                    .map(|way| stripes(way, 0.105, Stroke::sharp(ground.darker(0.3), 0.005 * unit)).faded(0.45))
                    .to_vec(),
                _ => vec![Item::fill(rays(look, if kind == Category::Goal { 36 } else { 18 }), lift).faded(0.3)],
            };
            vec![
                Item::fill(outline.clone(), glow(look, theme)),
                Item::clipped(outline.clone(), pattern),
                keyline(ground.mix(theme.colors.accent, 0.6).darker(0.1), 0.009),
            ]
        }
        (SquareStyle::Tiles, kind) => {
            let pattern = match kind {
                Category::Hazard => stripes((1.0, -1.0), 0.19, Stroke::sharp(ground.mix(lift, 0.42), 0.09 * unit)),
                _ => Item::fill(rays(look, if kind == Category::Goal { 20 } else { 12 }), ground.mix(lift, 0.5)),
            };
            vec![flat, Item::clipped(outline.clone(), vec![pattern])]
        }
        (SquareStyle::Arcade, Category::Goal) => {
            let (center, radius) = (look.cell.disc.center, look.cell.disc.radius - measure.wall / 2.0);
            let glory = Item::stroke(
                circle(center, 0.955 * radius),
                Stroke::sharp(look.ink, 0.09 * radius).dashed(&[0.005 * unit, 0.03 * unit]),
            );
            vec![flat, glory]
        }
        (SquareStyle::Arcade, _) if look.has_arch => vec![flat],
        (SquareStyle::Arcade, _) => vec![flat, keyline(look.ink, 0.011)],
        (SquareStyle::Plain, Category::Goal) => vec![flat],
        (SquareStyle::Plain, _) => vec![flat, keyline(look.number_color, 0.011)],
    };
    if theme.squares == SquareStyle::Arcade && look.has_arch {
        items.extend(arch(look, measure));
    }
    items
}

/// Burnished: light in the middle, and deeper toward the edge. A dark ground keeps its light text legible.
fn glow(look: &Look<'_>, theme: &Theme) -> Paint {
    let (ground, shine) = (look.ground, if look.ink.luminance() < look.ground.luminance() { 1.0 } else { 0.0 });
    let stops = [
        (0.0, ground.lighter(0.66 * shine)),
        (0.5, ground.lighter(0.28 * shine)),
        (1.0, ground.mix(theme.colors.accent, 0.07)),
    ];
    Paint::radial(look.cell.disc.center, 1.55 * look.cell.disc.radius, &stops)
}

/// Wedges that fan out from the square's middle, past its edge.
fn rays(look: &Look<'_>, count: u32) -> BezPath {
    let (center, reach) = (look.cell.disc.center, look.cell.polygon.bounds().size().to_vec2().length());
    let at = |turn: f64| center + reach * direction(TAU * turn / f64::from(count));
    (0..count).map(f64::from).flat_map(|ray| Polygon(vec![center, at(ray - 0.25), at(ray + 0.25)]).path()).collect()
}

/// What the style's own drawing leaves of a square's inside.
pub fn clear_of_pattern(inside: Polygon, cell: &Cell, exit: Option<Line>, measure: Measure, theme: &Theme) -> Polygon {
    let (SquareStyle::Arcade, Some([entry, exit])) = (theme.squares, jambs(cell, exit)) else { return inside };
    [(entry, exit), (exit, entry)].into_iter().fold(inside, |inside, (gate, other)| {
        let (inward, along) = into_square(gate, other);
        let diagonal = (1.3 * inward + along).normalize();
        inside.cut(|point| (point - gate.p1 - inward * measure.wall / 2.0).dot(diagonal) - 0.12 * measure.unit)
    })
}

/// The start and the goal have no arch.
fn jambs(cell: &Cell, exit: Option<Line>) -> Option<[Line; 2]> {
    let gates = [cell.entry?, exit?];
    Some(cell.jambs.unwrap_or(gates))
}

/// From a gate's outer end: the way along the gate, and the way toward the other gate.
fn into_square(gate: Line, other: Line) -> (Vec2, Vec2) {
    let inward = (gate.p0 - gate.p1).normalize();
    (inward, inward.turn_90() * inward.turn_90().dot(other.midpoint() - gate.midpoint()).signum())
}

/// The shoulders of an arch, against the outer wall: hatched on a plain square, and black on a special one.
fn arch(look: &Look<'_>, measure: Measure) -> Option<Item> {
    let [entry, exit] = jambs(look.cell, look.exit)?;
    let shoulder = |gate: Line, other: Line| {
        let (inward, along) = into_square(gate, other);
        let (tip, reach) = (gate.p1 + inward * measure.wall / 2.0, 0.27 * measure.unit);
        let outside: Vec2 = -inward * 0.2 * measure.unit;
        let mut path = polyline([tip + along * 1.5 * reach + outside, tip + outside, tip + inward * reach]);
        path.curve_to(
            tip + inward * 0.45 * reach + along * 0.04 * reach,
            tip + inward * 0.1 * reach + along * 0.5 * reach,
            tip + along * 1.5 * reach - inward * 0.02 * reach,
        );
        path.close_path();
        path
    };
    let shoulders: BezPath = shoulder(entry, exit).into_iter().chain(shoulder(exit, entry)).collect();
    let lines = |way: Vec2, pitch: f64| {
        Item::stroke(
            hatching(look.cell.polygon.bounds(), way, pitch * measure.unit),
            Stroke::sharp(look.ink, 0.0045 * measure.unit),
        )
    };
    let along = (exit.midpoint() - entry.midpoint()).normalize();
    let across = along.turn_90();
    let shading = match look.kind {
        Category::Hazard => Item::fill(shoulders.clone(), look.ink),
        Category::Boon => {
            Item::clipped(shoulders.clone(), vec![lines(across + along, 0.02), lines(across - along, 0.02)])
        }
        _ => Item::clipped(shoulders.clone(), vec![lines(along, 0.022)]),
    };
    Some(Item::clipped(
        look.cell.outline.clone(),
        vec![shading, Item::stroke(shoulders, Stroke::round(look.ink, 0.008 * measure.unit))],
    ))
}

/// Where a serpentine goes up a row, an arrowhead on the line shows the way.
pub fn turns(track: &Track, measure: Measure, theme: &Theme) -> Item {
    let gates = track
        .cells
        .windows(2)
        .filter(|pair| pair[0].jambs.is_some() && pair[0].heading.y < -0.5)
        .filter_map(|pair| pair[1].entry);
    let head = |gate: Line| {
        let corners = [(-0.11, 0.04), (0.0, -0.07), (0.11, 0.04)]
            .map(|corner| gate.p0.lerp(gate.p1, 0.2) + Vec2::from(corner) * measure.unit);
        Polygon(corners.to_vec()).path()
    };
    Item::outlined(
        gates.flat_map(head).collect(),
        theme.colors.accent,
        Stroke::round(theme.colors.paper, 0.012 * measure.unit),
    )
}

pub fn dividers(track: &Track, measure: Measure, theme: &Theme) -> Item {
    let colors = &theme.colors;
    let gates = || track.cells.iter().filter_map(|cell| cell.entry);
    let part = |from: f64, to: f64| -> BezPath {
        gates().flat_map(|gate| polyline([gate.p0.lerp(gate.p1, from), gate.p0.lerp(gate.p1, to)])).collect()
    };
    let line =
        |path: BezPath, color: Color, share: f64| Item::stroke(path, Stroke::sharp(color, share * measure.divider));
    let items = match theme.squares {
        SquareStyle::Gilded | SquareStyle::Plain => vec![line(part(0.0, 1.0), colors.ink, 1.0)],
        SquareStyle::Tiles => {
            vec![line(part(0.0, 1.0), colors.paper, 3.6), line(part(0.0, 1.0), colors.wall.darker(0.2), 0.9)]
        }
        // A column with a base and a capital.
        SquareStyle::Arcade => vec![
            line(part(0.0, 1.0), colors.ink, 1.0),
            line(part(0.0, 0.7), colors.ink, 3.6),
            line(part(0.0, 0.7), colors.paper, 2.0),
            line(part(0.0, 0.075).into_iter().chain(part(0.67, 0.7)).collect(), colors.ink, 6.2),
        ],
    };
    Item::named("dividers", None, items)
}
