//! Backdrops: the scenery behind the board.
//!
//! Lengths in this folder are millimetres on a sheet of the usual size, and are multiplied by [`Scenery::scale`].

mod engraved;
mod flat;
mod meadow;
mod night_sky;

// The elements that several styles share.
mod constellations;
mod scatter;
mod sea;
mod sky;

use std::collections::BTreeMap;

use kurbo::{BezPath, Rect};

use super::FreeSpace;
use crate::geometry::{Disc, rounded};
use crate::scene::Item;
use crate::theme::{BackdropStyle, Corner, Theme};

/// Draws the theme's backdrop.
pub fn backdrop(scenery: &Scenery<'_>, theme: &Theme) -> Vec<Item> {
    match theme.backdrop.style {
        BackdropStyle::NightSky => vec![night_sky::draw(scenery, theme)],
        BackdropStyle::Meadow => vec![meadow::draw(scenery, theme)],
        BackdropStyle::Engraved => vec![engraved::draw(scenery, theme)],
        BackdropStyle::Flat => vec![flat::draw(scenery, theme)],
        BackdropStyle::None => Vec::new(),
    }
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
}

impl Scenery<'_> {
    fn outline(&self) -> BezPath {
        rounded(self.area, 0.0)
    }

    /// Returns the y at which the sky ends and the sea or meadow begins.
    fn horizon(&self, theme: &Theme) -> f64 {
        if theme.backdrop.horizon == 0.0 {
            self.area.y1
        } else {
            self.space.bounds.y1 - theme.backdrop.horizon * self.space.bounds.height()
        }
    }

    /// Returns the area above the horizon.
    fn sky(&self, theme: &Theme) -> Rect {
        Rect { y1: self.horizon(theme), ..self.area }
    }
}
