//! Water that is seen from above: the sea round an island, a river and its lake.

use kurbo::Point;

use super::chance::Noise;
use super::grid::Grid;
use super::{Scenery, Terrain};
use crate::random::Random;
use crate::scene::{Item, Stroke};
use crate::theme::Theme;

/// The coast lies at least this far from the board, and a headland up to this much further.
const NARROWEST_COAST: f64 = 3.0;
const HEADLAND: f64 = 26.0;
/// The widths of headlands, and of the coves in them.
const HEADLAND_WIDTH: f64 = 48.0;
const COVE_WIDTH: f64 = 9.0;
const COVE_DEPTH: f64 = 4.0;

/// The width of a bank or a beach.
const BANK: f64 = 1.3;
/// The depths at which the water turns darker.
const DEPTHS: [f64; 2] = [1.7, 6.0];
/// The distances from an island's coast at which a chart draws lines round it.
const COAST_LINES: [f64; 3] = [1.2, 2.7, 4.8];
const LINE_WIDTH: f64 = 0.32;

/// Measures how far each point lies out to sea, for an island that holds the whole board.
pub fn round_island(distances: &Grid, scale: f64, random: &mut Random) -> Grid {
    let (headlands, coves) = (Noise::new(random, HEADLAND_WIDTH * scale), Noise::new(random, COVE_WIDTH * scale));
    let reach = |point: Point| {
        let height = headlands.at(point);
        scale * (NARROWEST_COAST + HEADLAND * height * height * height + COVE_DEPTH * coves.at(point))
    };
    Grid::new(distances.lattice, |index, point| distances.values[index] - reach(point)).blurred()
}

/// Draws a river and its lake, with their banks.
pub fn inland(depths: &Grid, scenery: &Scenery<'_>, terrain: &Terrain, theme: &Theme) -> Vec<Item> {
    let (colors, scale) = (&theme.colors, scenery.scale);
    if !theme.inks.has_colors() {
        return charted(depths, &COAST_LINES[..2], scale, terrain, theme);
    }
    let edge = Stroke::round(terrain.water.mix(colors.ink, 0.45), LINE_WIDTH * scale);
    let bank = terrain.land.mix(colors.paper.mix(colors.trim, 0.3), 0.6);
    vec![
        Item::fill(depths.outline(-BANK * scale), bank),
        Item::outlined(depths.outline(0.0), terrain.water.lighter(0.35), edge),
        Item::fill(depths.outline(DEPTHS[0] * scale), terrain.water),
        Item::fill(depths.outline(DEPTHS[1] * scale), terrain.water.mix(theme.inks.named("water_shade"), 0.3)),
    ]
}

/// Draws land over the whole backdrop, and the sea over that.
pub fn island(depths: &Grid, scenery: &Scenery<'_>, terrain: &Terrain, theme: &Theme) -> Vec<Item> {
    let (inks, scale) = (&theme.inks, scenery.scale);
    let mut items = vec![Item::fill(scenery.outline(), inks.area_color(terrain.land))];
    if inks.has_colors() {
        items.push(Item::fill(depths.outline(-2.0 * BANK * scale), terrain.land.mix(theme.colors.paper, 0.55)));
    }
    items.extend(charted(depths, &COAST_LINES, scale, terrain, theme));
    items
}

/// Draws water as an old chart does: with lines that follow the coast, and grow fainter away from it.
fn charted(depths: &Grid, lines: &[f64], scale: f64, terrain: &Terrain, theme: &Theme) -> Vec<Item> {
    let (inks, ink) = (&theme.inks, theme.colors.ink);
    let shallows = |nearness: f64| inks.area_color(terrain.water.mix(theme.colors.paper, 0.45 * nearness));
    let mut items =
        vec![Item::outlined(depths.outline(0.0), shallows(1.0), Stroke::round(ink, 1.2 * LINE_WIDTH * scale))];
    for (index, distance) in lines.iter().enumerate() {
        let nearness = 1.0 - (index + 1) as f64 / lines.len() as f64;
        let pen =
            Stroke::round(inks.mark_color(terrain.water.mix(ink, 0.2 + 0.3 * nearness)), 0.45 * LINE_WIDTH * scale);
        items.push(Item::outlined(depths.outline(distance * scale), shallows(nearness), pen));
    }
    items
}
