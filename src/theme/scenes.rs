//! The scenes that a theme paints behind the pictures of a range.

use super::Colors;
use super::drawings::all_wanted;
use super::file::{SceneFile, ThemeFile};
use super::layers::topmost;
use crate::diagnostic::{Findings, Spanned};
use crate::picture::{PictureRef, own_name};
use crate::reader::Field;
use crate::scene::Color;

/// Where a scene names no colours, these are how far its sky goes from `horizon` toward white, and its land from `foliage`.
const USUAL_SKY: f64 = 0.55;
const USUAL_LAND: f64 = 0.35;
/// Where it names no colour for its hills, they go this far from the land's toward white.
const USUAL_HILLS: f64 = 0.3;

/// A sky and a strip of land.
pub struct Scene {
    /// The picture that it is for. Without one, it is for every other picture that has variants.
    picture: Option<String>,
    pub sky: Color,
    pub hills: Color,
    pub land: Color,
    /// What stands on the hills, what grows in front, and what grows over the walls.
    pub far: Vec<PictureRef>,
    pub near: Vec<PictureRef>,
    pub sprigs: Vec<PictureRef>,
}

/// Finds which of the scenes is for a picture.
pub fn scene_for(scenes: &[Scene], named: &PictureRef, has_variants: bool) -> Option<usize> {
    let name = own_name(&named.from);
    let position = |wanted: Option<&str>| scenes.iter().rposition(|scene| scene.picture.as_deref() == wanted);
    position(Some(&name)).or(position(None).filter(|_| has_variants))
}

/// Takes the scenes of the last layer that has the key.
pub fn merged(layers: &[ThemeFile], colors: &Colors, findings: &mut Findings) -> Vec<Scene> {
    let layers: Vec<_> = layers.iter().collect();
    let entries = topmost(&layers, |layer| &layer.scene).into_iter().flat_map(|list| &list.items);
    entries.map(|entry| scene(entry, colors, findings)).collect()
}

fn scene(entry: &Spanned<SceneFile>, colors: &Colors, findings: &mut Findings) -> Scene {
    let mut color = |field: &Field<String>| findings.take(colors.named(field.get()?));
    let land = color(&entry.land).unwrap_or(colors.foliage.lighter(USUAL_LAND));
    Scene {
        picture: entry.behind.value().map(|name| own_name(name)),
        sky: color(&entry.sky).unwrap_or(colors.horizon.lighter(USUAL_SKY)),
        hills: color(&entry.hills).unwrap_or(land.lighter(USUAL_HILLS)),
        land,
        far: all_wanted(entry.far.get()),
        near: all_wanted(entry.near.get()),
        sprigs: all_wanted(entry.sprig.get()),
    }
}
