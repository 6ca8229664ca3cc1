//! Backdrops: the scenery behind the board.
//!
//! Lengths in this folder are millimetres on a sheet of the usual size, and are multiplied by [`Scenery::scale`].

mod engraved;
mod meadow;
mod night_sky;

// The elements that several styles share.
mod constellations;
mod scatter;
mod sea;
mod sky;

use std::collections::BTreeMap;

use kurbo::{BezPath, Rect};

use self::constellations::Chart;
pub use self::meadow::plants;
use super::{Course, FreeSpace};
use crate::geometry::{Disc, Polygon, rounded};
use crate::scene::Item;
use crate::theme::{BackdropStyle, Corner, Habitat, Theme};

/// Draws the theme's sky and sea, or its plain ground. It also gives the outlines of what scenery must not hide.
pub fn backdrop(scenery: &Scenery<'_>, theme: &Theme) -> (Vec<Item>, Vec<Polygon>) {
    let style = theme.backdrop.style;
    let has_stars = matches!(style, BackdropStyle::NightSky | BackdropStyle::Engraved) && scenery.has_sea();
    let chart = has_stars.then(|| Chart::place(scenery, theme)).flatten();
    let items = match style {
        BackdropStyle::NightSky => night_sky::draw(scenery, chart.as_ref(), theme),
        BackdropStyle::Meadow => meadow::draw(scenery, theme),
        BackdropStyle::Engraved => engraved::draw(scenery, chart.as_ref(), theme),
        BackdropStyle::Gradient => vec![sky::gradient(scenery, scenery.area, theme)],
        BackdropStyle::Flat => vec![Item::fill(scenery.outline(), theme.colors.backdrop)],
        BackdropStyle::Island | BackdropStyle::None => Vec::new(),
    };
    (items, chart.map_or(Vec::new(), |chart| chart.outlines()))
}

/// Tells whether the theme has things of its own for the sky, which take the place of a style's clouds.
fn has_own_sky(theme: &Theme) -> bool {
    theme.scenery.iter().any(|kind| kind.habitat == Habitat::Sky)
}

/// Where a backdrop is drawn, and what lies in front of it.
pub struct Scenery<'a> {
    /// The area that the backdrop covers.
    pub area: Rect,
    pub space: FreeSpace<'a>,
    /// The discs that ornaments take up.
    pub ornaments: &'a [Disc],
    /// The largest free disc in each corner that has no ornament.
    pub free_corners: &'a BTreeMap<Corner, Disc>,
    /// The size of the sheet, where the usual sheet is 1.
    pub scale: f64,
    /// The track, if it winds through the landscape.
    pub course: Option<&'a Course>,
}

impl Scenery<'_> {
    pub(super) fn outline(&self) -> BezPath {
        rounded(self.area, 0.0)
    }

    /// Returns the y at which the sky ends and the sea or meadow begins.
    pub(super) fn horizon(&self, theme: &Theme) -> f64 {
        if let Some(course) = self.course {
            course.horizon
        } else if theme.backdrop.horizon == 0.0 {
            self.area.y1
        } else {
            self.space.bounds.y1 - theme.backdrop.horizon * self.space.bounds.height()
        }
    }

    /// Tells whether a style that has a sea shows it. A winding track needs land instead.
    pub(super) fn has_sea(&self) -> bool {
        self.course.is_none()
    }

    /// Returns the area above the horizon.
    fn sky(&self, theme: &Theme) -> Rect {
        Rect { y1: self.horizon(theme), ..self.area }
    }
}
