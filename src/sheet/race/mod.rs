//! The board of a race.

mod captions;
mod content;
mod fill;
mod links;
mod look;
mod pictured;
mod stack;
mod tags;
mod texts;

use std::collections::BTreeMap;
use std::sync::Arc;

use kurbo::{Point, Rect};

use self::look::Look;
use super::board::{DrawnBoard, Placed, check_room};
use super::canvas::Canvas;
use super::figures::{FIGURE, Figures};
use super::panel::PanelSite;
use super::pieces::Inventory;
use super::token::Token;
use super::{Typography, decor};
use crate::design::{Design, TrackLayout};
use crate::diagnostic::{Code, Findings};
use crate::game::{Game, Race};
use crate::geometry::{Polygon, Serpentine, Spiral, Track};
use crate::picture::{Coloring, Picture, Pictures};
use crate::scene::{Item, Paint, Symbol};
use crate::theme::Theme;

/// Sizes that all squares of a board share.
#[derive(Clone, Copy)]
struct Measure {
    /// The width of the disc that a typical square holds.
    unit: f64,
    wall: f64,
    /// The line between two squares.
    divider: f64,
    /// Few squares have a text, so their numbers should be like their neighbours'.
    are_texts_rare: bool,
}

pub(super) fn board<'a>(
    race: &Race,
    game: &Game,
    captions: &BTreeMap<String, Vec<String>>,
    design: &'a Design,
    typography: &Typography<'_>,
    pictures: &mut Pictures<'_>,
    findings: &mut Findings,
) -> Option<DrawnBoard<'a>> {
    let canvas = Canvas::new(design);
    let track = lay_out(race, &canvas, design, findings)?;
    let measure = measure(race, &track, design, findings);
    let mut looks = look::all(race, &track, measure, game, captions, design, typography.language, pictures, findings);
    let links = links::draw(race, &looks, measure, typography.theme);
    for look in &mut looks {
        let bounds = look.cell.polygon.bounds().inset(0.1 * measure.unit);
        // Plates would chop an arcade up.
        look.has_arch = links.items.is_empty();
        look.has_plates |= links.trail.iter().any(|&point| bounds.contains(point));
    }
    pictured::match_captions(&mut looks, measure, typography);
    let text_size = texts::common_size(&looks, measure, typography);

    let mut items = vec![ground(&track, design)];
    let mut figures = Figures::new();
    let (mut grounds, mut squares) = (Vec::new(), Vec::new());
    for look in &looks {
        let mut parts = fill::square(look, measure, design.background.is_some(), typography.theme);
        parts.extend(content::photo(look));
        let mut tags = None;
        if !links.items.is_empty() {
            grounds.append(&mut parts);
            tags = tags::square(look, measure, typography);
        }
        parts.extend(tags.unwrap_or_else(|| match &look.face.text {
            Some(text) => texts::square(look, text, measure, text_size, typography, findings),
            None => pictured::square(look, measure, typography, findings),
        }));
        squares.push(Item::named(format!("square-{}", look.number), Some(look.spoken(typography.language)), parts));
        if let Some(figure) = figure(look, typography.theme) {
            figures.insert(format!("square:{}", look.number), figure);
        }
    }
    let walls = decor::walls(
        &track.walls.iter().flatten().collect(),
        typography.theme.wall.style,
        measure.wall,
        typography.theme,
    );
    let (squares, edges) = (
        Item::named("squares", None, squares),
        [
            fill::dividers(&track, measure, typography.theme),
            fill::turns(&track, measure, typography.theme),
            Item::named("walls", None, walls),
        ],
    );
    if links.items.is_empty() {
        items.extend([squares].into_iter().chain(edges));
    } else {
        // Jumps lie over the walls, and under what must be read.
        items.extend(
            [Item::named("grounds", None, grounds)]
                .into_iter()
                .chain(edges)
                .chain([Item::named("jumps", None, links.items), squares]),
        );
    }
    let panel = PanelSite {
        panel: track.panel.clone(),
        clearance: if track.panel.is_enclosed { measure.wall / 2.0 } else { 0.0 },
        goal: track.cells.last()?.disc.center,
        showpiece: showpiece(race, game, pictures, findings)
            .or_else(|| looks.last()?.picture.clone().filter(|_| !track.panel.is_enclosed)),
        scale: canvas.scale,
    };
    let inventory = Inventory {
        tokens: Token::all(race.pawns.iter(), typography.theme, pictures, findings),
        pawn_width: (0.55 * measure.unit).clamp(14.0, 20.0),
        ghost: None,
        dice: race.dice,
        has_color_die: false,
        has_mask: false,
        cards: Vec::new(),
    };
    let squares =
        track.cells.iter().map(|cell| Placed { center: cell.disc.center, outline: cell.polygon.clone() }).collect();
    Some(DrawnBoard { canvas, items, covered: covered(&track), panel, figures, solution: None, squares, inventory })
}

fn lay_out(race: &Race, canvas: &Canvas<'_>, design: &Design, findings: &mut Findings) -> Option<Track> {
    let (cells, squares) = (race.squares().len(), usize::from(race.goal));
    let within = |area: Rect| match design.track {
        TrackLayout::Spiral { shape, direction } => Spiral { cells, shape, direction }.track(area),
        TrackLayout::Serpentine { columns, direction } => {
            Some(Serpentine { squares, has_start_field: race.start == 0, columns, direction }.track(area))
        }
    };
    // The outer wall lies half outside the track, and its width follows the squares', which are about this wide.
    let band = (0.7 * canvas.area.area() / cells as f64).sqrt().min(0.23 * canvas.area.size().min_side());
    let area = canvas.area.inset(-decor::wall_width(&design.theme, band) / 2.0);
    let track = within(area)
        .and_then(|track| canvas.narrowed_for_ornaments(area, &covered(&track)).map_or(Some(track), within));
    if track.is_none() {
        findings.add(
            Code::InvalidValue,
            design.print.size_blame(&race.blame.track),
            format!("a track of {} squares cannot be laid out on this paper", race.goal),
            "choose another paper or shape",
        );
    }
    track
}

/// What hides the backdrop.
fn covered(track: &Track) -> Vec<Polygon> {
    let ground = Polygon::of(&track.ground);
    let is_outside = |polygon: &&Polygon| {
        polygon.0.iter().step_by(2).any(|&corner| !ground.contains(corner) && ground.clearance(corner) < -0.5)
    };
    // Only the first few squares can stick out of what the track encloses.
    let tail = track.cells.iter().map(|cell| &cell.polygon).take_while(is_outside);
    tail.chain((!track.panel.is_enclosed).then_some(&track.panel.room)).cloned().chain([ground.clone()]).collect()
}

fn measure(race: &Race, track: &Track, design: &Design, findings: &mut Findings) -> Measure {
    let mut widths: Vec<f64> = track.cells.iter().map(|cell| 2.0 * cell.disc.radius).collect();
    widths.sort_by(f64::total_cmp);
    check_room(widths[0], design.print.size_blame(&race.blame.track), findings);
    let unit = widths[widths.len() / 2];
    Measure {
        unit,
        wall: decor::wall_width(&design.theme, track.band.min(1.15 * unit)),
        are_texts_rare: 3 * race.faces.iter().filter(|face| face.text.is_some()).count() < track.cells.len(),
        divider: (0.009 * unit).clamp(0.1, 1.0),
    }
}

/// Under the squares and the middle. A background shows through the squares, so there it lies under the middle alone.
fn ground(track: &Track, design: &Design) -> Item {
    let colors = &design.theme.colors;
    let path = track.ground.clone();
    if design.background.is_some() {
        let holes = track.cells.iter().flat_map(|cell| cell.outline.clone());
        let hole_punched = crate::scene::Shape {
            path: path.into_iter().chain(holes).collect(),
            fill: Some(colors.paper.into()),
            is_even_odd: true,
            stroke: None,
            opacity: 0.93,
        };
        return Item::clipped(track.ground.clone(), vec![Item::Shape(hole_punched)]);
    }
    let bounds = track.panel.room.bounds();
    let paint = if design.theme.squares == crate::theme::SquareStyle::Gilded && track.panel.is_enclosed {
        Paint::radial(
            bounds.center(),
            0.75 * bounds.size().max_side(),
            &[(0.3, colors.paper.lighter(0.35)), (1.0, colors.paper.mix(colors.special, 0.22))],
        )
    } else {
        colors.paper.into()
    };
    Item::fill(path, paint)
}

/// The picture that the most special squares share, such as the goose.
fn showpiece(race: &Race, game: &Game, pictures: &mut Pictures<'_>, findings: &mut Findings) -> Option<Picture> {
    let mut counts = std::collections::BTreeMap::new();
    for named in race
        .squares()
        .filter(|&square| race.effect(square).is_some())
        .filter_map(|square| race.face(square).picture.as_ref())
    {
        counts.entry(named.from.as_str()).or_insert((0, named)).0 += 1;
    }
    let (count, named) = counts.into_values().max_by_key(|(count, _)| *count)?;
    let is_on_goal = game.center_picture.as_ref().is_some_and(|center| center.from.value == named.from.value);
    (count >= 3 && !is_on_goal).then(|| pictures.get(named, Coloring::Natural, findings))?
}

/// The square's picture as the rules sheet shows it, where forward is to the right.
fn figure(look: &Look<'_>, theme: &Theme) -> Option<Arc<Symbol>> {
    let bounds = Rect::new(0.0, 0.0, FIGURE, FIGURE);
    let way = if look.sends_back { crate::picture::Facing::Left } else { crate::picture::Facing::Right };
    let item = match (&look.picture, look.sign) {
        (Some(picture), _) => picture.filling(bounds, picture.looks_away_from(way)),
        (None, _) if let Some(link) = look.face.link => links::figure(link, bounds, theme),
        (None, Some(sign)) => sign.draw(
            Point::new(FIGURE / 2.0, FIGURE / 2.0),
            0.6 * FIGURE,
            (if look.sends_back { -1.0 } else { 1.0 }, 0.0).into(),
            theme.colors.accent,
        ),
        (None, None) => return None,
    };
    Some(Symbol::new("figure", bounds, vec![item]))
}
