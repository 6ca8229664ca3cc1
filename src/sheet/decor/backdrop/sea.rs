//! A sea made of overlapping rows of waves. Each style paints the rows in its own way.

use kurbo::{Affine, BezPath, Point, Rect};

use super::Scenery;
use crate::scene::Item;
use crate::theme::{BackdropStyle, Theme};

/// The distance from one crest to the next.
const WAVELENGTH: f64 = 12.0;
/// How far a trough lies below the crests.
const TROUGH_DEPTH: f64 = 2.7;
/// The distance from one row to the next.
const ROW_SPACING: f64 = 5.2;
/// How far a row's water reaches down: far enough to show in the troughs of the next row.
const ROW_HEIGHT: f64 = 10.0;
/// The room above the crests for the pen that draws them.
const CREST_MARGIN: f64 = 1.0;
/// The scale of the row at the horizon.
const FAR_SCALE: f64 = 0.72;
/// How much the scale grows from the horizon to the bottom of the sheet.
const SCALE_GROWTH: f64 = 0.5;

/// What floats has this share of its height below the troughs of the row in front of it.
const DRAUGHT: f64 = 0.04;
/// It is cut off this far above that row's edge, so that the foam shows.
const FOAM: f64 = 0.2;

/// The shapes of one row, with its crests on the x axis.
pub struct Waves {
    pub crests: BezPath,
    /// The area below the crests.
    pub water: BezPath,
    pub bounds: Rect,
}

impl Waves {
    /// Makes a row that spans the backdrop even at its smallest scale.
    pub fn new(scenery: &Scenery<'_>) -> Self {
        let width = scenery.area.width() / scenery.scale / FAR_SCALE;
        let crests = crests(width);
        let bounds = Rect::new(-WAVELENGTH, -CREST_MARGIN, width + WAVELENGTH, ROW_HEIGHT);
        let mut water = crests.clone();
        water.line_to((bounds.x1, bounds.y1));
        water.line_to((bounds.x0, bounds.y1));
        water.close_path();
        Self { crests, water, bounds }
    }
}

/// Draws pointed crests along the x axis, from before 0 to past `width`. Each leans a little to the right.
fn crests(width: f64) -> BezPath {
    let control_y = 1.35 * TROUGH_DEPTH;
    let mut path = BezPath::new();
    path.move_to((-WAVELENGTH, 0.0));
    for crest in -1..=(width / WAVELENGTH) as i32 + 1 {
        let x = f64::from(crest) * WAVELENGTH;
        path.curve_to((x + 0.1 * WAVELENGTH, control_y), (x + 0.68 * WAVELENGTH, control_y), (x + WAVELENGTH, 0.0));
    }
    path
}

/// Where one row of waves goes.
pub struct Row {
    /// From 0 at the horizon to 1 at the bottom of the sheet.
    pub nearness: f64,
    pub transform: Affine,
}

/// Places the rows from the horizon down. They grow as they come nearer, and every other one is shifted by half a wave.
pub fn rows(scenery: &Scenery<'_>, theme: &Theme) -> Vec<Row> {
    let (horizon, area) = (scenery.horizon(theme), scenery.area);
    let mut rows = Vec::new();
    let mut y = horizon;
    while y < area.y1 && scenery.has_sea() {
        let nearness = (y - horizon) / (area.y1 - horizon);
        let scale = scenery.scale * (FAR_SCALE + SCALE_GROWTH * nearness);
        let shift = if rows.len() % 2 == 0 { 0.0 } else { WAVELENGTH / 2.0 };
        rows.push(Row { nearness, transform: Affine::new([scale, 0.0, 0.0, scale, area.x0 - shift * scale, y]) });
        y += ROW_SPACING * scale;
    }
    rows
}

impl Scenery<'_> {
    /// Tells whether there are waves at this height on the sheet.
    pub fn is_at_sea(&self, y: f64, theme: &Theme) -> bool {
        let has_waves = matches!(theme.backdrop.style, BackdropStyle::NightSky | BackdropStyle::Engraved);
        has_waves && self.has_sea() && y > self.horizon(theme) + TROUGH_DEPTH * self.scale
    }

    /// Moves what is drawn at `place` into the nearest row of waves, and hides what lies behind that row.
    pub fn floating(&self, item: Item, place: Rect, theme: &Theme) -> Item {
        let waterline = place.y1 - DRAUGHT * place.height();
        let shift = |row: &Row| (row.transform * Point::new(0.0, TROUGH_DEPTH)).y - waterline;
        let nearest = rows(self, theme).into_iter().min_by(|a, b| shift(a).abs().total_cmp(&shift(b).abs()));
        let Some(row) = nearest else { return item };
        let Waves { crests, bounds, .. } = Waves::new(self);
        let mut air = row.transform * Affine::translate((0.0, -FOAM)) * crests;
        for x in [bounds.x1, bounds.x0] {
            air.line_to(((row.transform * Point::new(x, 0.0)).x, self.area.y0));
        }
        air.close_path();
        Item::clipped(air, vec![Item::moved(Affine::translate((0.0, shift(&row))), vec![item])])
    }
}
