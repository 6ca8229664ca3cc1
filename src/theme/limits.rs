//! How long the lists of a theme may be.

use super::file::ThemeFile;
use crate::diagnostic::Findings;

/// One list has at most this many pictures, colours, scenes or kinds of scenery. So has all the scenery together.
pub const MOST_ITEMS: usize = 200;

pub fn check(layer: &ThemeFile, findings: &mut Findings) {
    let mut pictures = Vec::new();
    if let Some(style) = layer.style.value() {
        pictures.extend(style.frame.settings().map(|frame| &frame.tile));
        pictures.extend([&style.wall, &style.maze_wall].into_iter().filter_map(|wall| Some(&wall.settings()?.tile)));
    }
    if let Some(art) = layer.art.value() {
        pictures.extend([&art.square, &art.floor]);
        pictures.extend([&art.plaque, &art.portrait].into_iter().filter_map(|edging| Some(&edging.value()?.tile)));
    }
    pictures.extend(layer.cards.value().map(|cards| &cards.emblems));
    pictures.extend(layer.scene.items().iter().flat_map(|scene| [&scene.far, &scene.near, &scene.sprig]));
    let variants = layer.pictures.value().into_iter().flat_map(|named| &named.0).map(|(_, list)| &list.value);
    for list in pictures.into_iter().filter_map(|list| list.value()).chain(variants) {
        list.limit_to(MOST_ITEMS, "pictures", findings);
    }
    if let Some(colors) = layer.cards.value().and_then(|cards| cards.colors.value()) {
        colors.limit_to(MOST_ITEMS, "colours", findings);
    }
    if let Some(scenes) = layer.scene.value() {
        scenes.limit_to(MOST_ITEMS, "scenes", findings);
    }
    if let Some(kinds) = layer.scenery.value() {
        kinds.limit_to(MOST_ITEMS, "kinds of scenery", findings);
    }
}
