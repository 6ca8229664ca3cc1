//! A wooden ladder. Lengths are in units.

use kurbo::{BezPath, Line};

use crate::geometry::polyline;
use crate::picture::Inks;
use crate::scene::{Color, Item, Stroke};

/// The distance from the ladder's middle to a rail.
const HALF_WIDTH: f64 = 0.135;
/// How far the rails run on past the first and the last rung.
const OVERHANG: f64 = 0.1;
/// The distance between rungs, roughly. Even the shortest ladder has two gaps.
const RUNG_PITCH: f64 = 0.27;
const FEWEST_GAPS: f64 = 2.0;
const RUNG_WIDTH: f64 = 0.034;
const RAIL_WIDTH: f64 = 0.048;
/// In one ink a rail is solid, so it is thinner.
const SOLID_RAIL_WIDTH: f64 = 0.025;
/// How much the outline adds to the width of a rung or a rail.
const OUTLINE: f64 = 0.024;
/// The share of gold in the wood's colour, and how much lighter the rungs are than the rails.
const GOLD_SHARE: f64 = 0.3;
const RUNG_LIGHTNESS: f64 = 0.25;

pub fn draw(line: Line, unit: f64, inks: &Inks) -> Vec<Item> {
    let along = (line.p1 - line.p0).normalize();
    let (across, overhang) = (along.turn_90() * HALF_WIDTH * unit, along * OVERHANG * unit);
    let sides = [across, -across];
    let gaps = (line.length() / (RUNG_PITCH * unit)).round().max(FEWEST_GAPS);
    let rung = |step: u32| polyline(sides.map(|side| line.p0.lerp(line.p1, f64::from(step) / gaps) + side));
    let rungs: BezPath = (0..=gaps as u32).flat_map(rung).collect();
    let rails: BezPath =
        sides.into_iter().flat_map(|side| polyline([line.p0 + side - overhang, line.p1 + side + overhang])).collect();

    let beams = |path: BezPath, width: f64, color: Color| {
        let outline = Item::stroke(path.clone(), Stroke::round(inks.named("ink"), (width + OUTLINE) * unit));
        [outline, Item::stroke(path, Stroke::round(color, width * unit))]
    };
    let wood = inks.named("wood").mix(inks.named("gold"), GOLD_SHARE);
    let rail_width = if inks.has_colors() { RAIL_WIDTH } else { SOLID_RAIL_WIDTH };
    [beams(rungs, RUNG_WIDTH, wood.lighter(RUNG_LIGHTNESS)), beams(rails, rail_width, inks.mark_color(wood))].concat()
}
