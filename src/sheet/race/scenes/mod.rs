//! Scenes: a sky and a strip of land that the plain squares of a range share, and on which its pictures stand.

mod land;
mod sprigs;

use std::ptr;

use self::land::{Palette, Setting};

use super::{Measure, Site, track};
use crate::diagnostic::{Findings, Location};
use crate::geometry::Polygon;
use crate::picture::{Coloring, Picture, PictureRef, Pictures};
use crate::scene::Item;
use crate::sheet::canvas::Canvas;
use crate::theme::{Scene, Theme};

/// How much each neighbour counts in a square's colours, from two squares before it to two after.
const BLEND: [f64; 5] = [0.4, 1.0, 3.0, 1.0, 0.4];

/// The scenes of one board.
pub struct Scenes {
    /// For each square, what is painted on it.
    pub grounds: Vec<Option<Item>>,
    pub sprigs: Vec<Item>,
    /// The outlines of the sprigs.
    pub covered: Vec<Polygon>,
}

/// The small pictures of one scene.
#[derive(Default)]
struct Props {
    far: Vec<Picture>,
    near: Vec<Picture>,
    sprigs: Vec<Picture>,
}

impl Props {
    fn load(scene: &Scene, is_shown: bool, pictures: &mut Pictures<'_>, findings: &mut Findings) -> Self {
        // The user's files are read in any case, so that a fault in one is found on any track.
        let is_needed =
            |named: &&PictureRef| is_shown || !matches!(named.from.span.source.location, Location::BuiltIn(_));
        let mut load = |list: &[PictureRef], coloring| {
            list.iter().filter(is_needed).filter_map(|named| pictures.get(named, coloring, findings)).collect()
        };
        Self {
            far: load(&scene.far, Coloring::Hazy(scene.hills)),
            near: load(&scene.near, Coloring::Natural),
            sprigs: load(&scene.sprigs, Coloring::Natural),
        }
    }
}

/// Paints the squares that have a scene, and grows their sprigs.
pub fn paint(
    site: Site<'_>,
    canvas: &Canvas<'_>,
    measure: Measure,
    theme: &Theme,
    pictures: &mut Pictures<'_>,
    findings: &mut Findings,
) -> Scenes {
    let looks = site.looks;
    let shown: Vec<_> = looks.iter().map(|look| look.scene.map(|index| &theme.scenes[index])).collect();
    let is_shown = |scene: &Scene| shown.iter().flatten().any(|other| ptr::eq(*other, scene));
    let props: Vec<_> =
        theme.scenes.iter().map(|scene| Props::load(scene, is_shown(scene), pictures, findings)).collect();
    if shown.iter().all(Option::is_none) {
        return Scenes { grounds: vec![None; looks.len()], sprigs: Vec::new(), covered: Vec::new() };
    }
    let own: Vec<_> = looks.iter().zip(&shown).map(|(look, scene)| Some(Palette::of((*scene)?, look.ground))).collect();
    // A branch follows the goal in this list, but not on the board.
    let follows = |index: usize| index > 0 && looks[index].cell.entry == looks[index - 1].cell.exit;
    let palettes: Vec<_> = (0..looks.len()).map(|index| blended(&own, index, follows)).collect();

    let ground = |index: usize| {
        let (look, palette) = (&looks[index], palettes[index]?);
        let toward = |other: usize| {
            let neighbor = palettes.get(other).copied().flatten().filter(|_| follows(index.max(other)));
            neighbor.map_or(palette, |neighbor| palette.mix(neighbor, 0.5))
        };
        let setting = Setting {
            look,
            palettes: [toward(index.wrapping_sub(1)), palette, toward(index + 1)],
            props: &props[look.scene?],
            unit: measure.unit,
        };
        Some(setting.draw(&site.contents[index]))
    };
    let ornaments = canvas.ornament_discs(&track::covered(site.track));
    let (sprigs, covered) = sprigs::grow(site, &props, &ornaments, measure).into_iter().unzip();
    Scenes { grounds: (0..looks.len()).map(ground).collect(), sprigs, covered }
}

/// Mixes a square's colours with those of its neighbours, so that one scene turns into the next.
fn blended(palettes: &[Option<Palette>], index: usize, follows: impl Fn(usize) -> bool) -> Option<Palette> {
    let (mut mixed, mut total) = (palettes[index]?, 0.0);
    for (step, weight) in BLEND.into_iter().enumerate() {
        let Some(other) = (index + step).checked_sub(BLEND.len() / 2) else { continue };
        if let Some(&Some(palette)) = palettes.get(other)
            && (other.min(index) + 1..=other.max(index)).all(&follows)
        {
            total += weight;
            mixed = mixed.mix(palette, weight / total);
        }
    }
    Some(mixed)
}
