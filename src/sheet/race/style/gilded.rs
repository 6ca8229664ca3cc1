//! Squares of burnished gold leaf. One that helps has a tooled halo, and a hazard has a lattice.

use std::f64::consts::TAU;

use kurbo::{BezPath, Line, Vec2};

use super::{
    BORDER_INSET, Category, Look, Measure, STONE, SquarePainter, border, dotted_stone, flat, is_light, pattern_color,
    rays, rimmed, stretches, stripes,
};
use crate::geometry::{Panel, circle, direction, frame_at, polyline, rounded};
use crate::scene::{Color, Item, Paint, Stroke};
use crate::sheet::decor::{gold, rosette};
use crate::theme::{Colors, Theme};

/// The widths of the fine dark edge, and of a hazard's dashed border, in units.
const EDGE: f64 = 0.005;
const HAZARD_BORDER: f64 = 0.016;
/// How much darker than the leaf's deepest tone the edge is.
const EDGE_SHADE: f64 = 0.45;
/// The width of a punched dot, and the distance from one to the next, in units.
const PUNCH: f64 = 0.016;
const PUNCH_PITCH: f64 = 0.036;
/// How far the burnish reaches past the disc that a square holds, as a share of its radius.
const BURNISH_REACH: f64 = 0.12;
/// The width of a bar between two squares, and of its gold, in widths of the usual line.
const BAR: [f64; 2] = [3.0, 1.7];

/// The distance between the lines of a hazard's lattice, and the width of any tooled line, in units.
const LATTICE_PITCH: f64 = 0.105;
const TOOL_WIDTH: f64 = 0.005;
/// The opacities of the groove of a tooled line, and of its lit side. Words must stay legible over both.
const GROOVE_OPACITY: f64 = 0.5;
const GLEAM_OPACITY: f64 = 0.6;
/// The share of those opacities that is left on a square with a text.
const UNDER_TEXT: f64 = 0.55;

/// In black ink the lattice keeps to the rim, and is finer. This is the distance between its lines, in units.
const BLACK_LATTICE_PITCH: f64 = 0.028;

/// The rays in black ink. A halo has [`TOOLED_RAYS`] times as many.
const RAYS: u32 = 18;
const GOAL_RAYS: u32 = 36;
const TOOLED_RAYS: u32 = 3;
/// The radii of a halo's two rings, as shares of the square's.
const HALO: [f64; 2] = [0.66, 0.78];
const GOAL_HALO: [f64; 2] = [0.8, 0.9];
/// How many flowers are stamped between the goal's rings.
const GOAL_FLOWERS: u32 = 40;

/// The radius of the panel's glow as a share of its longer side, and the share of that which is evenly bright.
const PANEL_GLOW_RADIUS: f64 = 0.75;
const PANEL_GLOW_CORE: f64 = 0.3;
/// How much lighter than the paper its middle is, and how much of the special squares' colour its rim has.
const PANEL_GLOW_MIDDLE: f64 = 0.35;
const PANEL_GLOW_RIM: f64 = 0.22;

pub struct Gilded;

impl SquarePainter for Gilded {
    fn special(&self, look: &Look<'_>, measure: Measure, theme: &Theme) -> Vec<Item> {
        let (unit, deep) = (measure.unit, gold::deep(look.ground));
        // A dark square is not lightened, so that its light text stays legible.
        let leaf = gold::leaf(
            look.ground,
            look.cell.disc.bounds().inset(BURNISH_REACH * look.cell.disc.radius),
            if is_light(look) { 1.0 } else { 0.0 },
        );
        let tooling = match look.category {
            Category::Landmark => Vec::new(),
            Category::Hazard => {
                let lines = |down: f64| stripes(look, Vec2::new(1.0, down), LATTICE_PITCH, measure);
                tooled([1.0, -1.0].into_iter().flat_map(lines).collect(), look, 1.6 * TOOL_WIDTH * unit).to_vec()
            }
            Category::Goal => [halo(look, GOAL_HALO, GOAL_RAYS, unit), flowers(look, unit)].concat(),
            _ => halo(look, HALO, RAYS, unit),
        };
        let mut items =
            vec![Item::fill(look.cell.outline.clone(), leaf), Item::clipped(look.cell.outline.clone(), tooling)];
        if look.category == Category::Hazard {
            let color = if is_light(look) { theme.colors.accent } else { look.ink };
            items.push(border(look, color, HAZARD_BORDER, measure));
        } else {
            let inset = |depth: f64| look.inside.inset(|_| depth * unit).path();
            items.extend(gold::punched(&inset(BORDER_INSET), look.ground, PUNCH * unit, PUNCH_PITCH * unit));
            items.push(Item::stroke(inset(BORDER_INSET - PUNCH), Stroke::round(deep.darker(EDGE_SHADE), EDGE * unit)));
        }
        items
    }

    /// Draws gold bars with dark edges.
    fn dividers(&self, gates: &[Line], measure: Measure, theme: &Theme) -> Vec<Item> {
        let colors = &theme.colors;
        let line =
            |color, width: f64| Item::stroke(stretches(gates, 0.0, 1.0), Stroke::sharp(color, width * measure.divider));
        if colors.is_black_ink {
            vec![line(colors.ink, 1.0)]
        } else {
            vec![line(colors.ink, BAR[0]), line(colors.trim, BAR[1])]
        }
    }

    /// Gives a hazard a rim of lattice, and a square that helps a rim of rays.
    fn special_in_black(&self, look: &Look<'_>, measure: Measure, _: &Theme) -> Vec<Item> {
        let pen = Stroke::sharp(look.ink, TOOL_WIDTH * measure.unit);
        let lines = |along: Vec2| Item::stroke(stripes(look, along, BLACK_LATTICE_PITCH, measure), pen.clone());
        let pattern = match look.category {
            Category::Landmark => return vec![flat(look)],
            Category::Hazard => vec![lines(Vec2::new(1.0, 1.0)), lines(Vec2::new(1.0, -1.0))],
            Category::Goal => vec![Item::stroke(rays(look, GOAL_RAYS), pen)],
            _ => vec![Item::stroke(rays(look, RAYS), pen)],
        };
        rimmed(look, pattern, measure)
    }

    fn paper(&self, panel: &Panel, theme: &Theme) -> Paint {
        let (colors, bounds) = (&theme.colors, panel.room.bounds());
        if !panel.is_enclosed || colors.is_black_ink {
            return colors.paper.into();
        }
        let stops = [
            (PANEL_GLOW_CORE, colors.paper.lighter(PANEL_GLOW_MIDDLE)),
            (1.0, colors.paper.mix(colors.special, PANEL_GLOW_RIM)),
        ];
        Paint::radial(bounds.center(), PANEL_GLOW_RADIUS * bounds.size().max_side(), &stops)
    }

    /// Draws a stone with an inlaid line and flower.
    fn paving_stone(&self, color: Color, colors: &Colors) -> Vec<Item> {
        let flower = frame_at(STONE.center(), Vec2::new(0.7, 0.7)) * rosette(11.0, 4);
        if colors.is_black_ink {
            return vec![dotted_stone(colors), Item::stroke(flower, Stroke::round(colors.ink, 0.6))];
        }
        let inlay = color.mix(colors.trim, 0.42);
        vec![
            Item::outlined(rounded(STONE, 0.0), color, Stroke::sharp(color.mix(colors.ink, 0.4), 0.7)),
            Item::stroke(rounded(STONE.inset(-13.0), 3.0), Stroke::round(inlay, 0.8)),
            Item::fill(flower, inlay),
            Item::fill(circle(STONE.center(), 2.4), color),
        ]
    }
}

/// Cuts lines into the leaf. Each is a groove, with a lit side to its lower right.
fn tooled(lines: BezPath, look: &Look<'_>, width: f64) -> [Item; 2] {
    let strength = if look.face.text.is_some() { UNDER_TEXT } else { 1.0 };
    let lit = kurbo::Affine::translate((0.6 * width, width)) * &lines;
    [
        Item::stroke(lit, Stroke::sharp(pattern_color(look), width)).faded(strength * GLEAM_OPACITY),
        Item::stroke(lines, Stroke::sharp(gold::deep(look.ground), width)).faded(strength * GROOVE_OPACITY),
    ]
}

/// Tools two rings round the square's middle, with fine rays outside them. The caller clips it.
fn halo(look: &Look<'_>, radii: [f64; 2], rays: u32, unit: f64) -> Vec<Item> {
    let (center, [inner, outer]) = (look.cell.disc.center, radii.map(|share| share * look.cell.disc.radius));
    let (count, reach) = (TOOLED_RAYS * rays, look.cell.polygon.bounds().size().to_vec2().length());
    let ray = |index: u32| {
        polyline([outer, reach].map(|far| center + far * direction(TAU * f64::from(index) / f64::from(count))))
    };
    let lines = (0..count).map(ray).chain([inner, outer].map(|radius| circle(center, radius))).flatten().collect();
    let mut items = tooled(lines, look, TOOL_WIDTH * unit).to_vec();
    if look.category != Category::Goal {
        let ring = circle(center, inner.midpoint(outer));
        items.push(
            gold::dots(ring, pattern_color(look), 1.3 * PUNCH * unit, 1.3 * PUNCH_PITCH * unit).faded(GLEAM_OPACITY),
        );
    }
    items
}

/// Stamps a ring of flowers into the goal's halo.
fn flowers(look: &Look<'_>, unit: f64) -> Vec<Item> {
    let (center, [inner, outer]) = (look.cell.disc.center, GOAL_HALO.map(|share| share * look.cell.disc.radius));
    let flower = |index: u32| {
        let way = direction(TAU * f64::from(index) / f64::from(GOAL_FLOWERS));
        frame_at(center + inner.midpoint(outer) * way, way) * rosette(0.42 * (outer - inner), 4)
    };
    let pen = Stroke::round(gold::deep(look.ground).darker(EDGE_SHADE / 2.0), TOOL_WIDTH * unit);
    vec![Item::outlined((0..GOAL_FLOWERS).flat_map(flower).collect(), look.plate_color(GLEAM_OPACITY), pen)]
}
