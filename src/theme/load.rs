//! Reads a theme and those that it extends, and merges them. Each theme in the chain is called a layer.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::cards::CardTheme;
use super::drawings::{self, EdgingKeys};
use super::file::{FontsFile, Ornament, PictureStyle, ThemeChoice, ThemeFile, WallFile};
use super::layers::{or_default, topmost, topmost_in_range};
use super::{Art, Border, Colors, Corner, Theme, WallStyle, Walled};
use crate::diagnostic::{Code, Diagnostic, Findings, Location, Span, Spanned, suggest};
use crate::files::{self, Files, builtin};
use crate::fonts::FontChoice;
use crate::memo::Memo;
use crate::picture::inks::DRAWN_IN;
use crate::picture::{Inks, PictureRef, own_names, variant_name};
use crate::reader::{Field, Named, Reader, check_format, node, normalized};

/// The theme of a spec that names none, and what a theme extends unless it says otherwise.
pub const DEFAULT: &str = "illuminated";
/// The keys that `[pictures]` accepts besides the names of built-in pictures.
const ROLES: [&str; 10] =
    ["start", "goal", "player-1", "player-2", "player-3", "player-4", "player-5", "player-6", "player-7", "player-8"];
/// At most this many themes can extend one another.
const LONGEST_CHAIN: usize = 16;
const WEIGHTS: RangeInclusive<f64> = 0.25..=3.0;

/// Lists the built-in themes.
pub fn names() -> Vec<&'static str> {
    builtin::stems("themes", ".toml")
}

/// Names the theme that [`load`] gives for a choice, unless that is a file or is written in the spec.
pub fn built_in_name(choice: Option<&ThemeChoice>) -> Option<&'static str> {
    match choice {
        Some(ThemeChoice::Named(name)) if !files::looks_like_path(name) => {
            Some(names().into_iter().find(|known| known.eq_ignore_ascii_case(name.trim())).unwrap_or(DEFAULT))
        }
        Some(_) => None,
        None => Some(DEFAULT),
    }
}

/// Loads the chosen theme, and adds the spec's own ornaments. Returns the theme and the corners that those fill.
///
/// If a theme cannot be read, the default is used in its place, so that checking can go on.
pub fn load(
    choice: Option<&Spanned<ThemeChoice>>,
    own_ornaments: &[Spanned<Ornament>],
    files: &Files,
    spec: &Span,
    findings: &mut Findings,
) -> (Theme, Vec<Corner>) {
    let layers = read_layers(choice, files, spec, findings);
    layers.iter().for_each(|layer| super::limits::check(layer, findings));
    let mut theme = merge(&layers, findings);
    let own_corners = place(own_ornaments, &mut theme.ornaments, findings);
    (theme, own_corners)
}

/// Reads the chosen theme and all that it extends. The base theme comes first and the chosen one last.
fn read_layers(
    choice: Option<&Spanned<ThemeChoice>>,
    files: &Files,
    spec: &Span,
    findings: &mut Findings,
) -> Vec<ThemeFile> {
    let default = Spanned::new(DEFAULT.to_owned(), spec);
    let mut layers = Vec::new();
    let mut next = match choice.map(|choice| (&choice.value, &choice.span)) {
        Some((ThemeChoice::Inline(inline), _)) => {
            layers.push((**inline).clone());
            Some(inline.extends.get().unwrap_or(&default).clone())
        }
        Some((ThemeChoice::Named(name), span)) => Some(Spanned::new(name.clone(), span)),
        None => Some(default.clone()),
    };
    let mut visited = Vec::new();
    while let Some(name) = next.take() {
        let location = findings.take(locate(&name, &visited, files));
        let layer = location.as_ref().and_then(|location| read(location, &name.span, files, findings));
        // A theme without `extends` extends the default, unless it is built in or the default itself was not found.
        let is_root =
            matches!(location, Some(Location::BuiltIn(_))) || (location.is_none() && name.span == default.span);
        next = layer.as_ref().and_then(|layer| layer.extends.get().cloned());
        if next.is_none() && !is_root {
            next = Some(default.clone());
        }
        visited.extend(location);
        layers.extend(layer);
    }
    layers.reverse();
    layers
}

/// Returns the `description` of a built-in theme.
pub fn description(name: &str) -> Option<String> {
    let theme: toml::Table = toml::from_slice(builtin::bytes(&format!("themes/{name}.toml"))?).ok()?;
    Some(theme.get("description")?.as_str()?.to_owned())
}

/// Finds a theme by name or path. Fails if the chain of `visited` themes would become circular or too long.
fn locate(name: &Spanned<String>, visited: &[Location], files: &Files) -> Result<Location, Diagnostic> {
    if !files::looks_like_path(name) {
        let found = names().into_iter().find(|known| known.eq_ignore_ascii_case(name.trim()));
        return found.map(|known| Location::BuiltIn(format!("themes/{known}.toml"))).ok_or_else(|| {
            let help = format!(
                "{}; a theme file is named with its ending, as in \"mine.toml\"",
                suggest(name, &names()).trim_end_matches('?')
            );
            Diagnostic::new(Code::UnknownName, &name.span, format!("there is no theme called `{}`", name.value), help)
        });
    }
    let location = files.locate(name)?;
    let help = format!("end the chain with a built-in theme: extends = \"{DEFAULT}\"");
    if visited.iter().any(|before| files::canonical(files.system, before) == files::canonical(files.system, &location))
    {
        Err(Diagnostic::new(Code::InvalidValue, &name.span, format!("the theme `{location}` extends itself"), help))
    } else if visited.len() == LONGEST_CHAIN {
        Err(Diagnostic::new(
            Code::Limit,
            &name.span,
            format!("more than {LONGEST_CHAIN} themes extend one another"),
            help,
        ))
    } else {
        Ok(location)
    }
}

fn read(location: &Location, blame: &Span, files: &Files, findings: &mut Findings) -> Option<ThemeFile> {
    static BUILT_IN: Memo<String, Option<Arc<ThemeFile>>> = Memo::new(LONGEST_CHAIN);
    let source = findings.take(files.text(location, blame))?;
    let parse = |findings: &mut Findings| {
        let root = node::parse(&source, findings)?;
        check_format(&root, findings)?;
        ThemeFile::read_whole(&root, "", &mut Reader::new(findings))
    };
    match location {
        // These are read only once. They have no faults, which the next game would miss.
        Location::BuiltIn(path) if names().iter().any(|name| *path == format!("themes/{name}.toml")) => {
            BUILT_IN.get(path.clone(), 1, || parse(findings).map(Arc::new)).as_deref().cloned()
        }
        _ => parse(findings),
    }
}

fn entries<T>(named: &Field<Named<T>>) -> &[(Spanned<String>, Spanned<T>)] {
    named.value().map_or(&[], |named| &named.0)
}

/// Combines the layers key by key. A later layer overrides an earlier one.
fn merge(layers: &[ThemeFile], findings: &mut Findings) -> Theme {
    let all: Vec<_> = layers.iter().collect();
    let fonts: Vec<_> = layers.iter().filter_map(|layer| layer.fonts.value()).collect();
    let styles: Vec<_> = layers.iter().filter_map(|layer| layer.style.value()).collect();
    let backdrops: Vec<_> = styles.iter().filter_map(|style| style.backdrop.settings()).collect();
    let frames: Vec<_> = styles.iter().filter_map(|style| style.frame.settings()).collect();
    let walls: Vec<_> = styles.iter().filter_map(|style| style.wall.settings()).collect();
    let maze_walls: Vec<_> =
        styles.iter().flat_map(|style| [&style.wall, &style.maze_wall]).filter_map(Field::settings).collect();
    let frame_tiles = frames.iter().map(|keys| EdgingKeys {
        names_style: !keys.name.is_absent(),
        tile: &keys.tile,
        corner: &keys.corner,
    });
    let named_art = Art {
        frame: drawings::edging(frame_tiles, findings),
        wall: drawings::edging(walls.iter().copied().map(wall_tiles), findings),
        maze_wall: drawings::edging(maze_walls.iter().copied().map(wall_tiles), findings),
        ..drawings::art(layers, findings)
    };
    let wall = |layers: &[&WallFile], tiled: Option<Walled>, findings: &mut Findings| Border {
        style: tiled.map_or(or_default(topmost(layers, |wall| &wall.name)), WallStyle::Tiled),
        weight: topmost_in_range(layers, |wall| &wall.weight, WEIGHTS, findings).unwrap_or(1.0),
    };

    let colors = Colors::new(layers.iter().map(|layer| entries(&layer.colors)), findings);
    let is_one_ink = topmost(&styles, |style| &style.pictures).is_some_and(|style| style.value == PictureStyle::OneInk);
    let inks = merge_inks(layers, &colors, is_one_ink, findings);
    let pictures = merge_pictures(layers, findings);
    let mut ornaments = BTreeMap::new();
    for layer in layers.iter().filter(|layer| !layer.ornament.is_absent()) {
        ornaments.clear();
        place(layer.ornament.items(), &mut ornaments, findings);
    }
    let cards: Vec<_> = layers.iter().filter_map(|layer| layer.cards.value()).collect();
    Theme {
        cards: CardTheme::merge(&cards, &colors, findings),
        fonts: merge_fonts(&fonts),
        scenes: super::scenes::merged(layers, &colors, findings),
        backdrop: drawings::backdrop(&backdrops, &colors, findings),
        frame: Border {
            style: or_default(topmost(&frames, |frame| &frame.name)),
            weight: topmost_in_range(&frames, |frame| &frame.weight, WEIGHTS, findings).unwrap_or(1.0),
        },
        wall: wall(&walls, named_art.wall.as_ref().map(|_| Walled::Track), findings),
        maze_wall: wall(&maze_walls, named_art.maze_wall.as_ref().map(|_| Walled::Maze), findings),
        squares: or_default(topmost(&styles, |style| &style.squares)),
        title: or_default(topmost(&styles, |style| &style.title)),
        credit: topmost(&all, |layer| &layer.credit).filter(|credit| !credit.trim().is_empty()).cloned(),
        colors,
        inks,
        pictures,
        ornaments,
        scenery: drawings::scenery(layers, findings),
        named_art,
        art: Art::default(),
    }
}

fn wall_tiles(keys: &WallFile) -> EdgingKeys<'_> {
    EdgingKeys { names_style: !keys.name.is_absent(), tile: &keys.tile, corner: &keys.post }
}

fn merge_fonts(layers: &[&FontsFile]) -> FontChoice {
    let title = topmost(layers, |fonts| &fonts.title);
    FontChoice {
        by_role: [
            title.cloned(),
            topmost(layers, |fonts| &fonts.body).cloned(),
            topmost(layers, |fonts| &fonts.number).cloned(),
            topmost(layers, |fonts| &fonts.heading).or(title).cloned(),
        ],
        fallbacks: topmost(layers, |fonts| &fonts.fallback).map_or(Vec::new(), |list| list.items.clone()),
    }
}

fn merge_inks(layers: &[ThemeFile], colors: &Colors, is_one_ink: bool, findings: &mut Findings) -> Inks {
    let names: Vec<_> = DRAWN_IN.keys().map(String::as_str).collect();
    let mut replaced = BTreeMap::new();
    for (key, color) in layers.iter().flat_map(|layer| entries(&layer.inks)) {
        let name = normalized(key);
        let is_known = check_key(key, &name, "inks", &names, findings);
        if let Some(color) = findings.take(colors.named(color))
            && is_known
        {
            replaced.insert(name, color);
        }
    }
    Inks { replaced, one_ink: is_one_ink.then_some((colors.ink, colors.paper)) }
}

fn merge_pictures(layers: &[ThemeFile], findings: &mut Findings) -> BTreeMap<String, PictureRef> {
    let names = [own_names(), ROLES.to_vec()].concat();
    let mut pictures = BTreeMap::new();
    for (key, list) in layers.iter().flat_map(|layer| entries(&layer.pictures)) {
        let name = normalized(key).replace('_', "-");
        if !check_key(key, &name, "pictures", &names, findings) {
            continue;
        }
        if list.items.is_empty() || (list.items.len() > 1 && ROLES.contains(&name.as_str())) {
            let wanted = if list.items.is_empty() { "a picture" } else { "one picture, and not a list" };
            let help = format!("write it as in: {} = \"star\"", key.value);
            findings.add(Code::InvalidValue, &list.span, format!("`{}` takes {wanted}", key.value), help);
            continue;
        }
        // The variants of the layers below go, however many they are.
        let mut index = 0;
        while pictures.remove(&variant_name(&name, index)).is_some() {
            index += 1;
        }
        let variants = list.items.iter().enumerate();
        pictures.extend(variants.map(|(index, picture)| (variant_name(&name, index), picture.value.clone())));
    }
    pictures
}

/// Returns whether `name`, the normalized form of `key`, is one of `names`. Reports the key if it is not.
fn check_key(key: &Spanned<String>, name: &str, table: &str, names: &[&str], findings: &mut Findings) -> bool {
    let is_known = names.contains(&name);
    if !is_known {
        let message = format!("there is no key `{}` in `{table}`", key.value);
        findings.add(Code::UnknownKey, &key.span, message, suggest(name, names));
    }
    is_known
}

/// Puts ornaments in their corners, replacing what is there, and returns the corners that they fill.
fn place(
    ornaments: &[Spanned<Ornament>],
    corners: &mut BTreeMap<Corner, PictureRef>,
    findings: &mut Findings,
) -> Vec<Corner> {
    let mut taken: Vec<Corner> = Vec::new();
    let (placed, unplaced): (Vec<_>, Vec<_>) = ornaments.iter().partition(|ornament| !ornament.place.is_absent());
    for ornament in placed.into_iter().chain(unplaced).filter(|ornament| !ornament.place.is_faulty()) {
        let picture = ornament.picture.required(&ornament.span, "picture = \"sun\"", findings);
        let free = || {
            [Corner::TopLeft, Corner::BottomRight, Corner::TopRight, Corner::BottomLeft]
                .into_iter()
                .find(|corner| !taken.contains(corner))
        };
        let Some(corner) = ornament.place.value().copied().or_else(free).filter(|corner| !taken.contains(corner))
        else {
            let span = ornament.place.get().map_or(&ornament.span, |place| &place.span);
            findings.add(
                Code::InvalidValue,
                span,
                "this ornament's corner is taken",
                "a board has four corners, and each holds one ornament",
            );
            continue;
        };
        taken.push(corner);
        match picture.and_then(drawings::wanted) {
            Some(picture) => corners.insert(corner, picture),
            None => corners.remove(&corner),
        };
    }
    taken.retain(|corner| corners.contains_key(corner));
    taken
}
