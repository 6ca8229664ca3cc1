//! A sky with white clouds, and the grass and flowers of a theme that has no scenery of its own.

use std::sync::Arc;

use kurbo::{Affine, BezPath, Point, Rect};

use super::scatter::{Sample, scatter};
use super::{Scenery, sky};
use crate::geometry::{circle, polyline};
use crate::scene::{Color, Item, Stroke, Symbol};
use crate::sheet::decor::shapes::rosette;
use crate::theme::{Colors, Theme};

const PLANT_SPACING: f64 = 8.5;
/// Plants begin this far below the horizon, so that none floats above a valley.
const PLANT_MARGIN: f64 = 8.0;
const PLANT_BOUNDS: Rect = Rect::new(-3.0, -3.0, 3.0, 3.0);
/// Turns a number from 0 to 1 into the index of one of the six plants.
const VARIETY_TO_PLANT: f64 = 5.99;

/// The widths of the outlines in black ink.
const OUTLINE_WIDTH: f64 = 0.35;
const FLOWER_OUTLINE_WIDTH: f64 = 0.25;

pub fn draw(scenery: &Scenery<'_>, theme: &Theme) -> Vec<Item> {
    let cloud = patch(sky::cloud_outline(), Color::WHITE, OUTLINE_WIDTH, &theme.colors);
    [vec![sky::gradient(scenery, scenery.sky(theme), theme)], sky::clouds(scenery, theme, vec![cloud])].concat()
}

/// Fills an area with its colour. In black ink it gets an outline instead.
fn patch(path: BezPath, color: Color, outline_width: f64, colors: &Colors) -> Item {
    if colors.is_black_ink {
        Item::outlined(path, colors.paper, Stroke::round(colors.ink, outline_width))
    } else {
        Item::fill(path, color)
    }
}

/// Scatters plants over the hills. Half of them are tufts of grass, and the rest are flowers in three colours.
pub fn plants(scenery: &Scenery<'_>, theme: &Theme) -> Vec<Item> {
    let colors = &theme.colors;
    let tuft = tuft(colors);
    let plants = [
        tuft.clone(),
        flower(Color::WHITE, colors.trim, colors),
        tuft.clone(),
        flower(colors.accent.lighter(0.3), colors.trim, colors),
        tuft,
        flower(colors.trim, Color::WHITE, colors),
    ];
    let area = Rect { y0: scenery.horizon(theme) + PLANT_MARGIN * scenery.scale, ..scenery.area };
    let place = |Sample { point, variety }| {
        let plant = &plants[(variety * VARIETY_TO_PLANT) as usize];
        Item::Use(plant.clone(), Affine::scale(scenery.scale).then_translate(point.to_vec2()))
    };
    scatter(scenery, area, PLANT_SPACING, theme).into_iter().map(place).collect()
}

/// Draws a flower round the origin, in millimetres.
fn flower(petals: Color, center: Color, colors: &Colors) -> Arc<Symbol> {
    let items = vec![
        patch(rosette(1.7, 5), petals, FLOWER_OUTLINE_WIDTH, colors),
        patch(circle(Point::ZERO, 0.62), center, FLOWER_OUTLINE_WIDTH, colors),
    ];
    Symbol::new("flower", PLANT_BOUNDS, items)
}

/// Draws three blades of grass that fan out from the origin, in millimetres.
fn tuft(colors: &Colors) -> Arc<Symbol> {
    let mut blades = BezPath::new();
    for (tip_x, tip_y) in [(-1.3, -1.3), (0.0, -2.0), (1.3, -1.3)] {
        blades.extend(polyline([(tip_x / 3.0, 0.4), (tip_x, tip_y)]));
    }
    let color = if colors.is_black_ink { colors.ink } else { colors.ground.mix(colors.foliage, 0.7) };
    let pen = Stroke::round(color, 0.42);
    Symbol::new("tuft", PLANT_BOUNDS, vec![Item::stroke(blades, pen)])
}
