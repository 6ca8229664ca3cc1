//! Merges what the layers say of their pictures: backdrops, tiles, trimmings and scenery.

use std::ops::RangeInclusive;

use super::file::{ArtFile, BackdropFile, EdgingFile, SceneryFile, ThemeFile};
use super::layers::{or_default, topmost, topmost_in_range};
use super::limits::MOST_ITEMS;
use super::{Art, Backdrop, BackdropStyle, Colors, Edging, Habitat, SceneryKind};
use crate::diagnostic::{Code, Findings, Spanned};
use crate::picture::PictureRef;
use crate::reader::{Field, List};

const DENSITIES: RangeInclusive<f64> = 0.0..=5.0;
/// Sea or meadow takes this share of the height, unless the theme says otherwise.
const DEFAULT_HORIZON: f64 = 0.25;
const FREQUENCIES: RangeInclusive<f64> = 0.1..=10.0;
const HEIGHTS: RangeInclusive<f64> = 1.0..=200.0;
const TILTS: RangeInclusive<f64> = 0.0..=180.0;
const GROUPS: RangeInclusive<i64> = 1..=12;
const COUNTS: RangeInclusive<i64> = 1..=100;

/// Returns a picture, unless it is "none".
pub fn wanted(named: &Spanned<PictureRef>) -> Option<PictureRef> {
    (!named.from.trim().eq_ignore_ascii_case("none")).then(|| named.value.clone())
}

pub fn all_wanted(list: Option<&Spanned<List<PictureRef>>>) -> Vec<PictureRef> {
    list.iter().flat_map(|list| &list.items).filter_map(wanted).collect()
}

/// Returns the layers from the last one that chooses a style. Pictures do not outlast the style that they were for.
fn since_last<'a, 'b, Layer>(layers: &'b [&'a Layer], chooses: impl Fn(&Layer) -> bool) -> &'b [&'a Layer] {
    &layers[layers.iter().rposition(|layer| chooses(layer)).unwrap_or(0)..]
}

/// The keys of a table that may hold tiles.
pub struct EdgingKeys<'a> {
    /// Whether it also names a style, which puts an end to the tiles of the layers below.
    pub names_style: bool,
    pub tile: &'a Field<List<PictureRef>>,
    pub corner: &'a Field<PictureRef>,
}

/// Merges tiles and corners. New tiles do not keep the corner of the old ones.
pub fn edging<'a>(layers: impl Iterator<Item = EdgingKeys<'a>>, findings: &mut Findings) -> Option<Edging<PictureRef>> {
    let mut merged = Edging { tiles: Vec::new(), corner: None };
    for layer in layers {
        if layer.names_style || !layer.tile.is_absent() {
            merged = Edging { tiles: all_wanted(layer.tile.get()), corner: None };
        }
        let Some(corner) = layer.corner.get() else { continue };
        merged.corner = wanted(corner);
        if merged.corner.is_some() && merged.tiles.is_empty() && !layer.tile.is_faulty() {
            let help = "name what repeats between them too, as in: tile = \"edge.svg\"";
            findings.add(Code::InvalidValue, &corner.span, "corners and posts are drawn only with tiles", help);
        }
    }
    (!merged.tiles.is_empty()).then_some(merged)
}

/// Merges the tables `[art]`. The frame and the walls are left for the caller.
pub fn art(layers: &[ThemeFile], findings: &mut Findings) -> Art<PictureRef> {
    let layers: Vec<_> = layers.iter().filter_map(|layer| layer.art.value()).collect();
    let mut border = |field: fn(&ArtFile) -> &Field<EdgingFile>| {
        let tables = layers.iter().filter_map(|layer| field(layer).value());
        edging(tables.map(|keys| EdgingKeys { names_style: false, tile: &keys.tile, corner: &keys.corner }), findings)
    };
    Art {
        plaque: border(|art| &art.plaque),
        portrait: border(|art| &art.portrait),
        squares: all_wanted(topmost(&layers, |art| &art.square)),
        floor: all_wanted(topmost(&layers, |art| &art.floor)),
        flourish: topmost(&layers, |art| &art.flourish).and_then(wanted),
        header: topmost(&layers, |art| &art.header).and_then(wanted),
        pawn: topmost(&layers, |art| &art.pawn).and_then(wanted),
        ..Art::default()
    }
}

pub fn backdrop(layers: &[&BackdropFile], colors: &Colors, findings: &mut Findings) -> Backdrop {
    let style = or_default(topmost(layers, |backdrop| &backdrop.name));
    let other_style = layers.iter().rposition(|layer| layer.name.value().is_some_and(|name| *name != style));
    let since = &layers[other_style.map_or(0, |index| index + 1)..];
    let mut color = |field: fn(&BackdropFile) -> &Field<String>| findings.take(colors.named(topmost(since, field)?));
    Backdrop {
        style,
        land: color(|backdrop| &backdrop.land),
        water: color(|backdrop| &backdrop.water),
        picture: topmost(since, |backdrop| &backdrop.picture).and_then(wanted),
        pattern: topmost(since, |backdrop| &backdrop.pattern).and_then(wanted),
        density: topmost_in_range(layers, |backdrop| &backdrop.density, DENSITIES, findings).unwrap_or(1.0),
        horizon: topmost_in_range(layers, |backdrop| &backdrop.horizon, 0.0..=1.0, findings).unwrap_or(DEFAULT_HORIZON),
        has_constellations: topmost(layers, |backdrop| &backdrop.constellations).is_none_or(|wanted| wanted.value),
        has_river: topmost(layers, |backdrop| &backdrop.river).is_none_or(|wanted| wanted.value),
        seed: or_default(topmost(layers, |backdrop| &backdrop.seed)) as u64,
    }
}

/// Takes the scenery of the last layer that has any, unless a later layer has changed the style of the backdrop.
pub fn scenery(layers: &[ThemeFile], findings: &mut Findings) -> Vec<SceneryKind> {
    let style_of = |layer: &ThemeFile| -> Option<BackdropStyle> {
        layer.style.value()?.backdrop.settings()?.name.value().copied()
    };
    let all: Vec<_> = layers.iter().collect();
    let [base, above @ ..] = since_last(&all, |layer| !layer.scenery.is_absent()) else { return Vec::new() };
    let made_for = all[..all.len() - above.len()].iter().rev().find_map(|layer| style_of(layer));
    if above.iter().rev().find_map(|layer| style_of(layer)).is_some_and(|style| Some(style) != made_for) {
        return Vec::new();
    }
    let mut kinds: Vec<SceneryKind> = Vec::new();
    for entry in base.scenery.items().iter().take(MOST_ITEMS) {
        kinds.extend(kind(entry, findings));
        if kinds.iter().map(|kind| kind.pictures.len()).sum::<usize>() > MOST_ITEMS {
            let message = format!("a theme's scenery has at most {MOST_ITEMS} pictures");
            findings.add(Code::Limit, &entry.span, message, "remove some of them");
            return Vec::new();
        }
    }
    kinds
}

fn kind(entry: &Spanned<SceneryFile>, findings: &mut Findings) -> Option<SceneryKind> {
    let habitat = entry.place.or(Habitat::Ground);
    Some(SceneryKind {
        habitat,
        frequency: entry.frequency.within(FREQUENCIES, findings).unwrap_or(1.0),
        group: entry.group.within(GROUPS, findings).map_or(1, |count| count as usize),
        most: entry.most.within(COUNTS, findings).map(|count| count as usize),
        height: entry.height.within(HEIGHTS, findings),
        tilt: entry.tilt.within(TILTS, findings).unwrap_or(0.0).to_radians(),
        pictures: all_wanted(entry.picture.required(&entry.span, "picture = \"oak.svg\"", findings)),
    })
}
