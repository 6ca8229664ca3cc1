//! What lies where: sky, land and water.

use kurbo::{Point, Rect};

use super::Scenery;
use super::grid::{Grid, Mask};
use crate::scene::Color;
use crate::theme::{BackdropStyle, Habitat, Theme};

/// The size of things at the horizon and at the bottom of the sheet, against the middle distance.
const FAR_SIZE: f64 = 0.72;
const NEAR_SIZE: f64 = 1.08;
/// Things in the sky stay this far above the horizon, and feet this far below it.
const ABOVE_HORIZON: f64 = 7.0;
const BELOW_HORIZON: f64 = 4.0;
/// Feet keep this far from the water's edge, and a thing on the shore stands no further than the second from it.
const DRY_MARGIN: f64 = 1.2;
const SHORE: f64 = 6.0;
/// What floats keeps this far from the bank.
const WET_MARGIN: f64 = 0.4;

/// What a backdrop's style makes of the room round the board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Country {
    /// Land under a sky.
    Land,
    /// Sea under a sky.
    Sea,
    Island,
    /// A plain ground, on which things stand or hang anywhere.
    Open,
    /// Bare paper, with things on the ground below the horizon and in the sky above it.
    Paper,
}

impl Country {
    pub fn of(scenery: &Scenery<'_>, theme: &Theme) -> Self {
        match theme.backdrop.style {
            BackdropStyle::NightSky | BackdropStyle::Engraved if scenery.has_sea() => Self::Sea,
            BackdropStyle::NightSky | BackdropStyle::Engraved | BackdropStyle::Meadow => Self::Land,
            BackdropStyle::Island => Self::Island,
            BackdropStyle::Gradient | BackdropStyle::Flat => Self::Open,
            BackdropStyle::None => Self::Paper,
        }
    }

    fn has_horizon(self) -> bool {
        matches!(self, Self::Land | Self::Sea | Self::Paper)
    }
}

pub struct Water {
    /// How far each point lies from the bank. On land it is negative.
    pub depths: Grid,
    near_water: Mask,
    near_land: Mask,
}

impl Water {
    pub fn new(depths: Grid, scale: f64) -> Self {
        let near_water = depths.mask(|depth| depth > -DRY_MARGIN * scale);
        Self { near_water, near_land: depths.mask(|depth| depth < WET_MARGIN * scale), depths }
    }
}

pub struct Terrain {
    pub country: Country,
    pub horizon: f64,
    bottom: f64,
    scale: f64,
    /// A river and its lake, or the sea round an island.
    pub waters: Option<Water>,
    pub land: Color,
    pub water: Color,
}

impl Terrain {
    /// Makes a terrain that has no river or coast yet.
    pub fn new(scenery: &Scenery<'_>, theme: &Theme) -> Self {
        let (country, backdrop, colors) = (Country::of(scenery, theme), &theme.backdrop, &theme.colors);
        let is_ground_land = matches!(backdrop.style, BackdropStyle::Meadow | BackdropStyle::Island);
        let usual_land = if is_ground_land { colors.ground } else { colors.foliage.mix(colors.paper, 0.4) };
        Self {
            country,
            horizon: scenery.horizon(theme),
            bottom: scenery.space.bounds.y1,
            scale: scenery.scale,
            waters: None,
            land: backdrop.land.unwrap_or(usual_land),
            water: backdrop.water.unwrap_or(theme.inks.named("water")),
        }
    }

    /// Gives how near a height on the sheet is, from 0 at the horizon to 1 at the bottom.
    pub fn nearness(&self, y: f64) -> f64 {
        ((y - self.horizon) / (self.bottom - self.horizon).max(1.0)).clamp(0.0, 1.0)
    }

    /// Gives the size of a thing whose feet are at `y`, against its size in the middle distance.
    pub fn perspective(&self, habitat: Habitat, y: f64) -> f64 {
        let recedes =
            self.country.has_horizon() && matches!(habitat, Habitat::Ground | Habitat::Shore | Habitat::Water);
        if recedes { FAR_SIZE + (NEAR_SIZE - FAR_SIZE) * self.nearness(y).sqrt() } else { 1.0 }
    }

    pub fn is_wet(&self, point: Point) -> bool {
        self.waters.as_ref().is_some_and(|water| water.depths.at(point) > 0.0)
    }

    /// Tells whether there is anywhere for things of a habitat.
    pub fn has(&self, habitat: Habitat) -> bool {
        match habitat {
            Habitat::Ground => self.country != Country::Sea,
            Habitat::Shore => self.waters.is_some(),
            Habitat::Water => self.waters.is_some() || self.country == Country::Sea,
            Habitat::Sky => self.country != Country::Island,
            Habitat::Horizon | Habitat::Skyline => self.country == Country::Land && self.horizon < self.bottom,
            Habitat::Margin => true,
        }
    }

    /// Measures how far a point lies inside a habitat. Where a thing may rise out of it, there is more room.
    pub fn room_for(&self, habitat: Habitat, point: Point) -> f64 {
        let below_horizon = if self.country.has_horizon() { point.y - self.horizon } else { f64::INFINITY };
        let depth = self.waters.as_ref().map(|water| water.depths.at(point));
        let rise = SHORE * self.scale;
        match habitat {
            Habitat::Sky if self.country.has_horizon() => -below_horizon - ABOVE_HORIZON * self.scale,
            Habitat::Ground => (below_horizon + rise).min(depth.map_or(f64::INFINITY, |depth| -1.5 * depth)),
            Habitat::Shore => {
                depth.filter(|depth| (-2.0 * rise..rise / 2.0).contains(depth)).map_or(0.0, |_| below_horizon)
            }
            Habitat::Water => (below_horizon + rise).min(depth.map_or(f64::INFINITY, |depth| 1.5 * depth)),
            _ => f64::INFINITY,
        }
    }

    /// Tells whether a thing may have its lowest part, `foot`, where it is.
    pub fn suits(&self, habitat: Habitat, foot: Rect) -> bool {
        let is_low = !self.country.has_horizon() || foot.y1 > self.horizon + BELOW_HORIZON * self.scale;
        let is_dry = || self.waters.as_ref().is_none_or(|water| !water.near_water.touches(foot));
        let depth = |water: &Water| water.depths.at(Point::new(foot.center().x, foot.y1)) / self.scale;
        match habitat {
            Habitat::Ground => is_low && is_dry(),
            Habitat::Shore => is_low && self.waters.as_ref().is_some_and(|water| (-SHORE..0.0).contains(&depth(water))),
            Habitat::Water => is_low && self.waters.as_ref().is_none_or(|water| !water.near_land.touches(foot)),
            Habitat::Sky => !self.country.has_horizon() || foot.y1 < self.horizon - ABOVE_HORIZON * self.scale,
            Habitat::Horizon | Habitat::Skyline => is_dry(),
            Habitat::Margin if self.country == Country::Sea => foot.y1 < self.horizon,
            Habitat::Margin => self.country == Country::Island || is_dry(),
        }
    }
}
