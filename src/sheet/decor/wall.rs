//! Walls along any path. Beads, stones and leaves are dashes of a stroke, so a wall of any length stays small and quick.

use kurbo::{Affine, BezPath, Cap, Join};

use crate::scene::{Color, Item, Stroke};
use crate::theme::{Theme, WallStyle};

/// A thinner wall has no room for a pattern.
const THINNEST_PATTERNED: f64 = 0.9;

/// Between squares that are `band` wide. No part of a wall lies further than half of this from its path.
pub fn wall_width(theme: &Theme, band: f64) -> f64 {
    let share = match theme.wall.style {
        WallStyle::Beaded => 0.078,
        WallStyle::Hatched => 0.068,
        WallStyle::Hedge => 0.098,
        WallStyle::Stone => 0.085,
        WallStyle::Line => 0.054,
    };
    // Beside very large squares a wall grows more slowly than they do.
    theme.wall.weight * (share * band.min((band * 36.0).sqrt())).max((0.06 * band).min(0.6))
}

pub fn walls(path: &BezPath, style: WallStyle, width: f64, theme: &Theme) -> Vec<Item> {
    let colors = &theme.colors;
    let body = match style {
        WallStyle::Stone => colors.stone,
        WallStyle::Hedge => colors.hedge,
        _ => colors.wall,
    };
    let solid = |color: Color, share: f64| Item::stroke(path.clone(), Stroke::round(color, share * width));
    let dashed = |color: Color, share: f64, cap: Cap, dashes: &[f64]| {
        // Whole thousandths survive export, so layers stay in step. Some viewers skip a dash of no length.
        let unit = (width * 10.0).round() / 10.0;
        let dashes = dashes.chunks(2).flat_map(|pair| [pair[0] * unit + 0.002, pair[1] * unit - 0.002]).collect();
        Item::stroke(path.clone(), Stroke { color, width: share * width, cap, join: Join::Round, dashes })
    };
    let nudged = |by: (f64, f64), item: Item| Item::moved(Affine::translate((by.0 * width, by.1 * width)), vec![item]);
    match style {
        // So thin a wall has no outline, so it must stand out by itself.
        _ if width < THINNEST_PATTERNED && body.contrast(colors.square) < 1.3 => vec![solid(colors.ink, 1.0)],
        _ if width < THINNEST_PATTERNED => {
            vec![solid(body.darker(if style == WallStyle::Stone { 0.55 } else { 0.2 }), 1.0)]
        }
        WallStyle::Line => vec![solid(body, 1.0)],
        WallStyle::Beaded => vec![
            solid(colors.ink, 1.0),
            solid(colors.trim, 0.87),
            solid(body.darker(0.35), 0.64),
            solid(body, 0.54),
            dashed(colors.trim.lighter(0.45), 0.3, Cap::Round, &[0.0, 1.3]),
            dashed(colors.trim, 0.13, Cap::Round, &[0.0, 0.65]),
        ],
        WallStyle::Hatched => {
            vec![solid(colors.ink, 1.0), solid(body, 0.4), dashed(colors.ink, 0.44, Cap::Butt, &[0.16, 0.24])]
        }
        WallStyle::Stone => vec![
            solid(colors.ink, 1.0),
            solid(body, 0.84),
            dashed(body.lighter(0.28), 0.84, Cap::Butt, &[1.3, 2.7, 1.1, 1.5]),
            dashed(body.darker(0.12), 0.84, Cap::Butt, &[0.0, 2.8, 1.2, 2.6]),
            dashed(body.darker(0.55), 0.84, Cap::Butt, &[0.07, 1.23, 0.07, 1.43, 0.07, 1.13, 0.07, 1.03, 0.07, 1.43]),
        ],
        WallStyle::Hedge => vec![
            solid(body.darker(0.42), 0.8),
            dashed(body.darker(0.42), 1.0, Cap::Round, &[0.0, 0.62, 0.0, 0.7, 0.0, 0.56]),
            dashed(body, 0.82, Cap::Round, &[0.0, 0.62, 0.0, 0.7, 0.0, 0.56]),
            nudged((-0.07, -0.1), dashed(body.lighter(0.24), 0.42, Cap::Round, &[0.0, 0.62, 0.0, 1.26])),
            nudged((0.1, 0.14), dashed(body.darker(0.2), 0.2, Cap::Round, &[0.0, 1.32, 0.0, 0.56])),
            nudged((0.08, 0.02), dashed(colors.paper, 0.27, Cap::Round, &[0.0, 3.1, 0.0, 4.9])),
            nudged((0.08, 0.02), dashed(colors.trim, 0.12, Cap::Round, &[0.0, 3.1, 0.0, 4.9])),
        ],
    }
}
