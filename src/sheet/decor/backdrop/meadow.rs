//! A sky with white clouds, over hills with grass and flowers.

use std::sync::Arc;

use kurbo::{Affine, BezPath, Point, Rect};

use super::scatter::{Sample, scatter};
use super::{Scenery, sky};
use crate::geometry::{circle, polyline};
use crate::scene::{Color, Item, Stroke, Symbol};
use crate::sheet::decor::shapes::{rosette, wave};
use crate::theme::{Colors, Theme};

/// A range of hills, whose top is a wave.
struct Hills {
    /// Where the wave lies, from 0 at the horizon to 1 at the bottom of the sheet.
    nearness: f64,
    /// The width of one hill, or of one valley.
    width: f64,
    /// How far to the left of the backdrop the wave begins, in those widths.
    shift: f64,
    /// The share of white that is mixed into the grass.
    haze: f64,
}

/// The ranges, from the farthest to the nearest.
const HILLS: [Hills; 3] = [
    Hills { nearness: 0.0, width: 62.0, shift: 0.2, haze: 0.35 },
    Hills { nearness: 0.18, width: 85.0, shift: 1.3, haze: 0.15 },
    Hills { nearness: 0.55, width: 110.0, shift: 0.6, haze: 0.0 },
];
const HILL_HEIGHT: f64 = 6.0;
/// The hills and valleys added to a range, so that it reaches the right edge however far it is shifted.
const SPARE_HILLS: usize = 3;
/// How far a range's outline runs past the backdrop. Below, that must be more than the depth of a valley.
const OVERRUN_BELOW: f64 = 9.0;
const OVERRUN_RIGHT: f64 = 1.0;

const PLANT_SPACING: f64 = 8.5;
/// Plants begin this far below the horizon, so that none floats above a valley.
const PLANT_MARGIN: f64 = 8.0;
const PLANT_BOUNDS: Rect = Rect::new(-3.0, -3.0, 3.0, 3.0);
/// Turns a number from 0 to 1 into the index of one of the six plants.
const VARIETY_TO_PLANT: f64 = 5.99;

/// The widths of the outlines in black ink.
const OUTLINE_WIDTH: f64 = 0.35;
const FLOWER_OUTLINE_WIDTH: f64 = 0.25;

pub fn draw(scenery: &Scenery<'_>, theme: &Theme) -> Item {
    let mut items = vec![sky::gradient(scenery, theme)];
    items.extend(sky::clouds(
        scenery,
        theme,
        vec![patch(sky::cloud_outline(), Color::WHITE, OUTLINE_WIDTH, &theme.colors)],
    ));
    if scenery.horizon(theme) < scenery.area.y1 {
        items.extend(HILLS.iter().map(|hills| hills.draw(scenery, theme)));
        items.extend(plants(scenery, theme));
    }
    Item::clipped(scenery.outline(), items)
}

/// Fills an area with its colour. In black ink it gets an outline instead.
fn patch(path: BezPath, color: Color, outline_width: f64, colors: &Colors) -> Item {
    if colors.is_black_ink {
        Item::outlined(path, colors.paper, Stroke::round(colors.ink, outline_width))
    } else {
        Item::fill(path, color)
    }
}

impl Hills {
    fn draw(&self, scenery: &Scenery<'_>, theme: &Theme) -> Item {
        let (horizon, area, scale) = (scenery.horizon(theme), scenery.area, scenery.scale);
        let start =
            Point::new(area.x0 - self.shift * self.width * scale, horizon + self.nearness * (area.y1 - horizon));
        let count = (area.width() / self.width / scale) as usize + SPARE_HILLS;
        let bottom = area.y1 + OVERRUN_BELOW * scale;
        let mut path = wave(start, self.width * scale, HILL_HEIGHT * scale, count);
        path.line_to((area.x1 + OVERRUN_RIGHT, bottom));
        path.line_to((start.x, bottom));
        path.close_path();
        patch(path, theme.colors.ground.lighter(self.haze), OUTLINE_WIDTH * scale, &theme.colors)
    }
}

/// Scatters plants over the hills. Half of them are tufts of grass, and the rest are flowers in three colours.
fn plants(scenery: &Scenery<'_>, theme: &Theme) -> Vec<Item> {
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
