//! The theme's scenery, loaded as far as this board has a place for it.

use super::Terrain;
use super::terrain::Country;
use crate::diagnostic::{Findings, Location};
use crate::picture::{Coloring, Picture, PictureRef, Pictures};
use crate::theme::{Habitat, SceneryKind, Theme};

/// The height of a picture whose file gives it no size, such as an emoji, in millimetres on the usual sheet.
const USUAL_HEIGHT: f64 = 16.0;
/// Whatever its file says, a picture is no higher than this.
const GREATEST_HEIGHT: f64 = 120.0;

pub struct Drawing {
    pub picture: Picture,
    /// In the middle distance, in millimetres on this sheet.
    pub height: f64,
}

impl Drawing {
    /// Gives the side of a square that is as large.
    pub fn size(&self) -> f64 {
        self.height * self.picture.aspect().sqrt()
    }
}

/// A kind of thing with its drawings, of which there is at least one.
pub struct Stock<'a> {
    pub kind: &'a SceneryKind,
    pub drawings: Vec<Drawing>,
    /// The mean size of the drawings.
    pub size: f64,
}

fn usual_coloring(kind: &SceneryKind, theme: &Theme) -> Coloring {
    let is_far = matches!(kind.habitat, Habitat::Horizon | Habitat::Skyline);
    theme.scenery_coloring(if is_far { Coloring::Hazy(theme.colors.horizon) } else { Coloring::Natural })
}

/// Has a free core read the scenery, while the board is laid out.
pub fn read_scenery_ahead(theme: &Theme, pictures: &Pictures<'_>) {
    let kinds = theme.scenery.iter().map(|kind| (kind, usual_coloring(kind, theme)));
    pictures.read_ahead(kinds.flat_map(|(kind, coloring)| kind.pictures.iter().map(move |named| (named, coloring))));
}

/// Loads the scenery, but for the pictures that are `shown` as ornaments already.
pub fn load<'a>(
    theme: &'a Theme,
    terrain: &Terrain,
    shown: &[&PictureRef],
    scale: f64,
    pictures: &mut Pictures<'_>,
    findings: &mut Findings,
) -> Vec<Stock<'a>> {
    let mut stocks = Vec::new();
    for kind in &theme.scenery {
        let coloring = if kind.habitat == Habitat::Water && terrain.country == Country::Sea {
            Coloring::Afloat
        } else {
            usual_coloring(kind, theme)
        };
        // The user's files are read in any case, so that a fault in one is found on any board.
        let is_needed = |named: &&PictureRef| {
            terrain.has(kind.habitat) || !matches!(named.from.span.source.location, Location::BuiltIn(_))
        };
        let is_new = |named: &&PictureRef| shown.iter().all(|other| other.from.value != named.from.value);
        let named: Vec<_> =
            kind.pictures.iter().filter(is_needed).filter(is_new).flat_map(|named| pictures.variants(named)).collect();
        let drawing = |picture: Picture| {
            let height = kind.height.or(picture.natural_height().map(|height| height.min(GREATEST_HEIGHT)));
            Drawing { height: scale * height.unwrap_or(USUAL_HEIGHT), picture }
        };
        let drawings: Vec<_> =
            named.iter().filter_map(|named| pictures.get(named, coloring, findings)).map(drawing).collect();
        if terrain.has(kind.habitat) && !drawings.is_empty() {
            let size = drawings.iter().map(Drawing::size).sum::<f64>() / drawings.len() as f64;
            stocks.push(Stock { kind, drawings, size });
        }
    }
    stocks
}
