//! What each square is to show, before anything is fitted into it.

use std::collections::BTreeMap;

use kurbo::{Line, Point, Vec2};

use super::Measure;
use crate::design::Design;
use crate::diagnostic::Findings;
use crate::game::race::{Face, Hold, Repeat, Square};
use crate::game::{Game, Race, Text};
use crate::geometry::polyline;
use crate::geometry::{Cell, Polygon, Track, frame_at};
use crate::language::Language;
use crate::picture::{Coloring, Facing, Fit, Picture, Pictures};
use crate::scene::{Color, Item, Stroke};
use crate::sheet::contrast;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Category {
    Plain,
    /// It has a name or a picture of its own, but does nothing.
    Landmark,
    Boon,
    Hazard,
    Start,
    Goal,
}

/// Says without words what a square does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    Arrow,
    /// Moves by the same throw again.
    DoubleArrow,
    Hourglass,
    Again,
}

pub enum Caption<'a> {
    Own(&'a Text),
    /// The longest version first. It gives way where there is no room.
    Generated(&'a [String]),
}

pub struct Look<'a> {
    pub number: Square,
    /// The number, or the word for the start.
    pub label: String,
    pub kind: Category,
    pub face: &'a Face,
    pub cell: &'a Cell,
    /// Clear of walls and dividers.
    pub inside: Polygon,
    /// The line that a piece leaves by.
    pub exit: Option<Line>,
    pub ground: Color,
    pub ink: Color,
    pub number_color: Color,
    pub picture: Option<Picture>,
    pub is_mirrored: bool,
    pub caption: Caption<'a>,
    /// So many of the longest generated versions are not tried.
    pub skipped_captions: usize,
    pub sign: Option<Sign>,
    pub sends_back: bool,
    /// Its text lies over a photo or a jump, and needs a ground of its own.
    pub has_plates: bool,
    pub has_arch: bool,
}

#[expect(clippy::too_many_arguments)]
pub fn all<'a>(
    race: &'a Race,
    track: &'a Track,
    measure: Measure,
    game: &Game,
    captions: &'a BTreeMap<String, Vec<String>>,
    design: &Design,
    language: &Language,
    pictures: &mut Pictures<'_>,
    findings: &mut Findings,
) -> Vec<Look<'a>> {
    let look = |(index, number): (usize, Square)| {
        let (theme, face, effect, cell) = (&design.theme, race.face(number), race.effect(number), &track.cells[index]);
        let colors = &theme.colors;
        let sends_back = effect.repeat == Some(Repeat::Backward) || effect.jump.is_some_and(|jump| jump.to < number);
        let kind = kind(race, number, sends_back);
        let (role, usual) = match kind {
            Category::Plain | Category::Landmark if number % 2 == 0 => ("square_alt", colors.square_alt),
            Category::Plain | Category::Landmark => ("square", colors.square),
            Category::Boon | Category::Start | Category::Goal => ("special", colors.special),
            Category::Hazard => ("hazard", colors.hazard),
        };
        let ground = face.color.as_ref().and_then(|color| findings.take(colors.named(color))).unwrap_or(usual);
        let blame = face.color.as_ref().map(|color| &color.span).or(colors.span(role));

        let own = face
            .picture
            .as_ref()
            .filter(|_| !face.picture_is_emblem || matches!(kind, Category::Plain | Category::Landmark));
        let named = match kind {
            Category::Start => own.or(theme.pictures.get("start")),
            Category::Goal => own.or(game.center_picture.as_ref()).or(theme.pictures.get("goal")),
            _ => own,
        };
        let coloring = if face.picture_is_emblem && own.is_some() {
            Coloring::Faded(ground)
        } else {
            Coloring::Tinted(colors.accent)
        };
        let coloring = theme.inks.coloring(coloring);
        let picture = named.and_then(|named| pictures.get(named, coloring, findings));
        // On an upright stretch, the way that the track bends next decides.
        let ahead = track.cells[index..].iter().map(|cell| cell.heading.x).find(|x| x.abs() > 0.05).unwrap_or(1.0);
        let way = if (ahead < 0.0) != sends_back { Facing::Left } else { Facing::Right };
        let exit = track.cells.get(index + 1).and_then(|next| next.entry);
        let generated = captions.get(&number.to_string()).map_or(&[][..], Vec::as_slice);
        Look {
            number,
            label: if number == 0 { language.label("start", &[]) } else { number.to_string() },
            kind,
            face,
            cell,
            inside: super::fill::clear_of_pattern(inside(cell, exit, kind, measure), cell, exit, measure, theme),
            exit,
            ground,
            ink: contrast::legible(colors.ink, ground, blame, design, findings),
            number_color: contrast::legible(
                if kind == Category::Plain { colors.ink } else { colors.accent },
                ground,
                blame,
                design,
                findings,
            ),
            is_mirrored: picture.as_ref().is_some_and(|picture| picture.looks_away_from(way)),
            has_arch: true,
            has_plates: picture.as_ref().is_some_and(|picture| picture.fit == Fit::Cover),
            picture,
            caption: face.caption.as_ref().map_or(Caption::Generated(generated), Caption::Own),
            skipped_captions: 0,
            sign: sign(race, number),
            sends_back,
        }
    };
    race.squares().enumerate().map(look).collect()
}

fn kind(race: &Race, square: Square, sends_back: bool) -> Category {
    let (effect, face) = (race.effect(square), race.face(square));
    if square == race.start {
        Category::Start
    } else if square == race.goal {
        Category::Goal
    } else if sends_back || effect.hold != Hold::Free {
        Category::Hazard
    } else if effect.is_some() || race.openings.iter().any(|opening| opening.to == square && face.name.is_some()) {
        Category::Boon
    } else if face.name.is_some()
        || face.rule.is_some()
        || face.saying.is_some()
        || (face.picture.is_some() && !face.picture_is_emblem)
    {
        Category::Landmark
    } else {
        Category::Plain
    }
}

fn sign(race: &Race, square: Square) -> Option<Sign> {
    let effect = race.effect(square);
    let signs = [
        (effect.repeat.is_some(), Sign::DoubleArrow),
        (effect.jump.is_some() || square == race.start, Sign::Arrow),
        (effect.hold != Hold::Free, Sign::Hourglass),
        (effect.throw_again, Sign::Again),
    ];
    signs.into_iter().find(|(applies, _)| *applies).map(|(_, sign)| sign)
}

fn inside(cell: &Cell, exit: Option<Line>, kind: Category, measure: Measure) -> Polygon {
    // A spiral's goal has a notch where the wall curls in; its disc is room enough.
    if kind == Category::Goal && cell.polygon.0.len() > 12 && cell.disc.radius > 0.55 * measure.unit {
        return Polygon::of(&crate::geometry::circle(cell.disc.center, cell.disc.radius - measure.wall / 2.0));
    }
    let is_gate = |edge: Line| {
        [cell.entry, exit].into_iter().flatten().any(|gate| gate.midpoint().distance(edge.midpoint()) < 0.01)
    };
    cell.polygon.inset(|edge| if is_gate(edge) { measure.divider / 2.0 } else { measure.wall / 2.0 })
}

impl Look<'_> {
    /// What a screen reader says of it.
    pub fn spoken(&self, language: &Language) -> String {
        let square =
            if self.number == 0 { self.label.clone() } else { language.label("square", &[("number", &self.label)]) };
        let caption = match &self.caption {
            Caption::Own(text) => Some(&text.value),
            Caption::Generated(versions) => versions.first(),
        };
        [Some(&square), caption]
            .into_iter()
            .flatten()
            .filter(|part| !part.is_empty())
            .cloned()
            .collect::<Vec<_>>()
            .join(": ")
    }

    /// The way that it sends a piece, on the page.
    pub fn way(&self) -> Vec2 {
        if self.sends_back { -self.cell.heading } else { self.cell.heading }
    }
}

impl Sign {
    /// It stays within a disc `size` across, however it is turned.
    pub fn draw(self, center: Point, size: f64, way: Vec2, color: Color) -> Item {
        let head = |x: f64| polyline([(x - 3.0, -3.0), (x, 0.0), (x - 3.0, 3.0)]);
        let (path, way) = match self {
            Self::Arrow => (polyline([(-4.2, 0.0), (4.0, 0.0)]).into_iter().chain(head(4.2)).collect(), way),
            Self::DoubleArrow => {
                let wedge = |x: f64| polyline([(x - 4.8, -2.0), (x, 0.0), (x - 4.8, 2.0), (x - 4.8, -2.0)]);
                let path = frame_at(center, way * size / 10.0)
                    * wedge(0.3).into_iter().chain(wedge(5.0)).collect::<kurbo::BezPath>();
                return Item::outlined(path, color, Stroke::round(color, 0.06 * size));
            }
            Self::Hourglass => {
                return Item::outlined(
                    frame_at(center, Vec2::new(size / 10.0, 0.0))
                        * polyline([(0.0, 0.0), (-2.6, -3.6), (2.6, -3.6), (-2.6, 3.6), (2.6, 3.6), (0.0, 0.0)]),
                    color,
                    Stroke::round(color, 0.09 * size),
                );
            }
            Self::Again => {
                let mut path = polyline([(3.6, -3.9), (3.2, -1.3), (0.7, -1.9)]);
                let mut ring = kurbo::BezPath::new();
                crate::geometry::Curve::Arc { center: Point::ZERO, radius: 3.5, from: 0.5, sweep: 5.3 }
                    .draw(0.0, 1.0, &mut ring);
                path.extend(ring);
                (path, Vec2::new(1.0, 0.0))
            }
        };
        Item::stroke(frame_at(center, way * size / 10.0) * path, Stroke::round(color, 0.155 * size))
    }
}
