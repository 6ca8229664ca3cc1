//! A wooden ladder, which bends like a rope ladder where it must. Lengths are in units.

use std::ops::Range;

use kurbo::BezPath;

use super::{Drawing, Spine};
use crate::geometry::polyline;
use crate::picture::Inks;
use crate::scene::{Color, Item, Stroke};

/// The distance from the ladder's middle to a rail.
const HALF_WIDTH: f64 = 0.135;
/// The spine is followed in this many steps from rung to rung. The rails run on for half of them past the end rungs.
const STEPS: usize = 4;
/// The distance between rungs, roughly. Even the shortest ladder has three.
const RUNG_PITCH: f64 = 0.27;
const FEWEST_RUNGS: usize = 3;
const RUNG_WIDTH: f64 = 0.034;
const RAIL_WIDTH: f64 = 0.048;
/// In one ink the rungs and the rails are solid, so they are thinner.
const SOLID_RUNG_WIDTH: f64 = 0.012;
const SOLID_RAIL_WIDTH: f64 = 0.025;
/// How much the outline adds to the width of a rung or a rail.
const OUTLINE: f64 = 0.024;
/// The share of gold in the wood's colour, and how much lighter the rungs are than the rails.
const GOLD_SHARE: f64 = 0.3;
const RUNG_LIGHTNESS: f64 = 0.25;

pub fn draw(spine: &Spine, unit: f64, inks: &Inks) -> Drawing {
    let count = ((spine.length() / (RUNG_PITCH * unit)).round() as usize).max(FEWEST_RUNGS);
    let last = count * STEPS;
    let spine = spine.divided(last);
    let sides = [HALF_WIDTH * unit, -HALF_WIDTH * unit];
    let beside = |index: usize, side: f64| spine.points[index] + spine.tangent(index).turn_90() * side;
    let rung = |number: usize| polyline(sides.map(|side| beside(number * STEPS + STEPS / 2, side)));
    let rungs: BezPath = (0..count).flat_map(rung).collect();
    let rails = |part: Range<usize>| -> BezPath {
        sides.into_iter().flat_map(|side| polyline((part.start..=part.end).map(|index| beside(index, side)))).collect()
    };

    let wood = inks.named("wood").mix(inks.named("gold"), GOLD_SHARE);
    let (rung_width, rail_width) =
        if inks.has_colors() { (RUNG_WIDTH, RAIL_WIDTH) } else { (SOLID_RUNG_WIDTH, SOLID_RAIL_WIDTH) };
    let beams = |path: BezPath, width: f64, color: Color| Item::stroke(path, Stroke::round(color, width * unit));
    let wooden_rails = |part| beams(rails(part), rail_width, inks.mark_color(wood));
    Drawing {
        body: vec![
            beams(rungs.clone(), rung_width + OUTLINE, inks.named("ink")),
            beams(rungs, rung_width, inks.mark_color(wood.lighter(RUNG_LIGHTNESS))),
            beams(rails(0..last), rail_width + OUTLINE, inks.named("ink")),
            wooden_rails(1..last - 1),
        ],
        from: vec![wooden_rails(0..1)],
        to: vec![wooden_rails(last - 1..last)],
    }
}
