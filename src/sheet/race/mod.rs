//! The board of a race.
//!
//! Most lengths here are given in *units*. A unit is the width of a typical square: see [`Measure::unit`].

mod appearance;
mod badges;
mod contents;
mod equipment;
mod links;
mod look;
mod map;
mod measure;
mod scenes;
mod shortcuts;
mod sign;
mod signposts;
pub(super) mod style;
mod surroundings;
mod track;
mod turns;
mod variants;
mod wishes;

use std::collections::BTreeMap;

use kurbo::{Rect, Vec2};

use self::appearance::Appearance;
use self::contents::Contents;
pub(super) use self::contents::is_sum;
use self::equipment::Equipment;
use self::links::Links;
use self::look::Look;
use self::measure::Measure;
use self::scenes::Scenes;
pub(super) use self::sign::Sign;
use self::turns::Turn;
use super::board::{DrawnBoard, Placed, check_room};
use super::canvas::Canvas;
use super::figures::{FIGURE, Figures};
use super::panel::PanelSite;

use super::token::Token;
use super::{Typography, decor};
use crate::design::Design;
use crate::diagnostic::Findings;
use crate::game::{Game, Race};
use crate::geometry::{Polygon, Track};
use crate::picture::{Coloring, Facing, Picture, PictureRef, Pictures};

use crate::rulebook::Rulebook;
use crate::scene::{Item, Symbol};
use crate::theme::Theme;

/// A picture stands for the whole game if at least this many special squares have it.
const SHOWPIECE_SQUARES: usize = 3;
/// The size of a sign on the rules sheet, as a share of a picture's.
const FIGURE_SIGN: f64 = 0.6;

/// The track as it is laid out, with what its squares show. All else on the board keeps clear of it.
#[derive(Clone, Copy)]
struct Site<'a> {
    track: &'a Track,
    looks: &'a [Look<'a>],
    contents: &'a [Contents<'a>],
    turns: &'a [Turn],
}

/// A part of the board, and the outlines of what it hides of the land.
#[derive(Default)]
struct Drawn {
    items: Vec<Item>,
    covered: Vec<Polygon>,
}

impl Drawn {
    fn add(&mut self, other: Self) {
        self.items.extend(other.items);
        self.covered.extend(other.covered);
    }
}

/// Draws a race's track. It gives `None` if the track cannot be laid out, and a finding says why.
pub(super) fn board<'a>(
    race: &Race,
    game: &Game,
    rulebook: &Rulebook,
    design: &'a Design,
    typography: &Typography<'_>,
    pictures: &mut Pictures<'_>,
    findings: &mut Findings,
) -> Option<DrawnBoard<'a>> {
    let (mut canvas, theme) = (Canvas::new(design), &design.theme);
    let equipment = Equipment::of(race, design, pictures, findings);
    equipment.make_room(race, &mut canvas, design);
    let centerpiece = game.center_picture.as_ref();
    let most_shared = most_shared_picture(race, centerpiece);
    let mut appearances: Vec<_> = race
        .all_squares()
        .map(|square| Appearance::of(race, square, centerpiece, &equipment, design, pictures, findings))
        .collect();
    let wishes = wishes::of(race, game, &rulebook.summaries, &appearances, equipment.sizes(), &canvas, design);
    let captions = &rulebook.captions;

    // A serpentine's turns are round, unless the words on one of them need its corner.
    let round = match &design.path {
        Some(path) => map::lay_out(race, path, &mut canvas, &wishes, pictures, findings)?,
        None => track::lay_out(race, &canvas, design, &wishes, true, findings)?,
    };
    let measure = Measure::of(&round, theme);
    variants::deal(&mut appearances, &round, most_shared, pictures, findings);
    let looks_on =
        |track, measure| look::all(race, track, appearances.clone(), captions, &design.lettering, measure, typography);
    let square;
    let track = if contents::fit_the_turns(&looks_on(&round, measure), &design.lettering, measure, typography) {
        &round
    } else {
        square = track::lay_out(race, &canvas, design, &wishes, false, findings)?;
        &square
    };
    check_room(track.narrowest(), design.print.size_blame(&race.blame.track), findings);

    let looks = looks_on(track, measure);
    let contents = contents::lay_out(&looks, &design.lettering, measure, typography, findings);
    let turns = turns::all(track, &contents, &[], measure);
    let site = Site { track, looks: &looks, contents: &contents, turns: &turns };
    let links = links::draw(race, site, measure, theme, findings);
    // A link goes round an arrow if it can. Where it could not, the arrow makes way.
    let moved_turns = (!links.trail.is_empty()).then(|| turns::all(track, &contents, &links.trail, measure));
    let site = Site { turns: moved_turns.as_ref().unwrap_or(&turns), ..site };
    let scenes = scenes::paint(site, &canvas, measure, theme, pictures, findings);
    let mut drawn =
        Drawn { items: Vec::from_iter(track::shadow(track, measure.wall, design)), covered: track::covered(track) };
    drawn.items.extend(layers(site, &scenes, links, measure, design, typography));
    drawn.add(equipment.draw_places(track, &canvas, typography));
    drawn.add(signposts::draw(race, game, track, typography, findings));
    drawn.add(surroundings::settle(race, site, &drawn.covered, &mut canvas, measure, pictures, findings));

    drawn.covered.extend(scenes.covered);

    let showpiece = most_shared.and_then(|named| pictures.get(named, Coloring::Natural, findings));
    let tokens = Token::all(race.pawns.iter(), theme, pictures, findings);
    Some(DrawnBoard {
        items: drawn.items,
        solution: None,
        covered: drawn.covered,
        panel: panel_site(site, showpiece, measure, canvas.scale)?,
        squares: track
            .cells
            .iter()
            .map(|cell| Placed { center: cell.disc.center, outline: cell.polygon.clone() })
            .collect(),
        figures: figures(&looks, theme),
        inventory: equipment.into_inventory(race, tokens, measure, typography),
        canvas,
    })
}

/// Draws the squares, and stacks them with the walls and the links from bottom to top.
fn layers(
    site: Site<'_>,
    scenes: &Scenes,
    links: Links,
    measure: Measure,
    design: &Design,
    typography: &Typography<'_>,
) -> Vec<Item> {
    let Site { track, looks, contents, turns } = site;
    let (theme, has_links) = (&design.theme, !links.items.is_empty());
    let (mut grounds, mut squares) = (Vec::new(), Vec::new());
    for ((look, contents), scene) in looks.iter().zip(contents).zip(&scenes.grounds) {
        let mut items =
            style::ground(look, scene.clone(), measure, design.background.is_some() && track.land.is_none(), theme);
        items.extend(contents.draw_photo(measure, theme));
        if has_links {
            grounds.append(&mut items);
        }
        items.extend(contents.draw(&links.trail, measure));
        items.extend(badges::draw(look, contents, measure));
        squares.push(Item::named(format!("square-{}", look.name), Some(look.spoken(typography.language)), items));
    }

    let (ground, squares) = (track::ground(track, design), Item::named("squares", None, squares));
    let (dividers, turns) = (style::dividers(track, measure, theme), turns::draw(turns, theme));
    let mut walls = decor::walls(&track.walls.iter().flatten().collect(), theme.wall.style, measure.wall, theme);
    walls.extend((!scenes.sprigs.is_empty()).then(|| Item::named("sprigs", None, scenes.sprigs.clone())));
    let walls = Item::named("walls", None, walls);
    if has_links {
        // Links lie over the walls, and under what must be read.
        vec![
            ground,
            Item::named("grounds", None, grounds),
            dividers,
            walls,
            Item::named("jumps", None, links.items),
            turns,
            squares,
        ]
    } else {
        vec![ground, squares, dividers, walls, turns]
    }
}

fn panel_site(site: Site<'_>, showpiece: Option<Picture>, measure: Measure, scale: f64) -> Option<PanelSite> {
    let (track, last) = (site.track, site.looks.last()?);
    // A panel inside the track is next to the goal, so it would show the goal's picture twice.
    let may_show_goal = !track.panel.is_enclosed && track.land.is_none();
    Some(PanelSite {
        panel: track.panel.clone(),
        clearance: if track.panel.is_enclosed { measure.wall / 2.0 } else { 0.0 },
        goal: last.cell.disc.center,
        showpiece: showpiece.or_else(|| last.picture.clone().filter(|_| may_show_goal)),
        scale,
    })
}

/// Finds the picture that the most special squares share, such as the goose, unless it is the centrepiece already.
fn most_shared_picture<'a>(race: &'a Race, centerpiece: Option<&PictureRef>) -> Option<&'a PictureRef> {
    let mut counts = BTreeMap::new();
    for square in race.all_squares().filter(|&square| race.effect(square).is_some()) {
        if let Some(named) = &race.face(square).picture {
            let (count, _) = counts.entry(named.from.as_str()).or_insert((0, named));
            *count += 1;
        }
    }
    let (count, named) = counts.into_values().max_by_key(|(count, _)| *count)?;
    let is_centerpiece = centerpiece.is_some_and(|center| center.from.value == named.from.value);
    (count >= SHOWPIECE_SQUARES && !is_centerpiece).then_some(named)
}

/// Draws each square's picture, link or sign as the rules sheet shows it. There, forward is to the right.
fn figures(looks: &[Look<'_>], theme: &Theme) -> Figures {
    let bounds = Rect::new(0.0, 0.0, FIGURE, FIGURE);
    let mut figures = Figures::new();
    for look in looks {
        let item = if let Some(picture) = &look.picture {
            picture.filling(bounds, picture.looks_away_from(if look.sends_back { Facing::Left } else { Facing::Right }))
        } else if let Some(link) = look.face.link {
            links::figure(link, bounds, theme)
        } else if let Some(sign) = look.sign {
            let way = Vec2::new(if look.sends_back { -1.0 } else { 1.0 }, 0.0);
            sign.draw(bounds.center(), FIGURE_SIGN * FIGURE, way, theme.colors.accent)
        } else {
            continue;
        };
        figures.insert(format!("square:{}", look.name), Symbol::new("figure", bounds, vec![item]));
    }
    figures
}
