//! Stepping stones with round corners, on a path in the colour of the walls.

use kurbo::{BezPath, Line, Point};

use super::tiles::Tiles;
use super::{Look, Measure, SquarePainter};
use crate::geometry::Polygon;
use crate::scene::{Color, Item, Stroke};
use crate::theme::{Colors, Theme};

/// The gap round a stone, how far from a corner its rounding begins, and its outline's width, in units.
const GAP: f64 = 0.012;
const ROUNDING: f64 = 0.2;
const OUTLINE: f64 = 0.012;
/// How far a stone's side shows below it, in units, and how much darker than the stone it is.
const THICKNESS: f64 = 0.03;
const SIDE_SHADE: f64 = 0.3;
/// The distance between the points of an outline that is rounded, in units.
const STEP: f64 = 0.04;

pub struct Stones;

impl SquarePainter for Stones {
    fn special(&self, look: &Look<'_>, measure: Measure, theme: &Theme) -> Vec<Item> {
        Tiles.special(look, measure, theme)
    }

    fn special_in_black(&self, look: &Look<'_>, measure: Measure, theme: &Theme) -> Vec<Item> {
        Tiles.special_in_black(look, measure, theme)
    }

    fn paving_stone(&self, color: Color, colors: &Colors) -> Vec<Item> {
        Tiles.paving_stone(color, colors)
    }

    fn dividers(&self, _: &[Line], _: Measure, _: &Theme) -> Vec<Item> {
        Vec::new()
    }

    fn shaped(&self, ground: Vec<Item>, look: &Look<'_>, measure: Measure, theme: &Theme) -> Vec<Item> {
        let stone = smoothed(&look.inside.inset(|_| GAP * measure.unit), measure.unit);
        let pen = Stroke::round(theme.colors.ink, OUTLINE * measure.unit);
        let side = kurbo::Affine::translate((0.0, THICKNESS * measure.unit)) * &stone;
        let side = Item::outlined(side, theme.inks.area_color(look.ground.darker(SIDE_SHADE)), pen.clone());
        vec![
            Item::outlined(look.cell.outline.clone(), theme.colors.wall, Stroke::round(theme.colors.wall, pen.width)),
            side,
            Item::clipped(stone.clone(), ground),
            Item::stroke(stone, pen),
        ]
    }
}

/// Rounds an outline's corners, by moving each of its points to the mean of those near it.
fn smoothed(outline: &Polygon, unit: f64) -> BezPath {
    let whole: f64 = outline.edges().map(|edge| edge.length()).sum();
    let step = whole / (whole / (STEP * unit)).ceil().max(1.0);
    let (mut points, mut passed) = (Vec::new(), 0.0);
    for edge in outline.edges().filter(|edge| edge.length() > 0.0) {
        while step * (points.len() as f64 + 0.5) < passed + edge.length() {
            points.push(edge.p0.lerp(edge.p1, (step * (points.len() as f64 + 0.5) - passed) / edge.length()));
        }
        passed += edge.length();
    }
    let window = 2 * (ROUNDING / STEP) as usize;
    let mean = |first: usize| {
        let near = points.iter().cycle().skip(first).take(window);
        (near.map(|point| point.to_vec2()).sum::<kurbo::Vec2>() / window as f64).to_point()
    };
    crate::sheet::decor::smooth_loop(&(0..points.len()).step_by(2).map(mean).collect::<Vec<Point>>())
}
