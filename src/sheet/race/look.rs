//! What each square is to show, and the room it has, before anything is fitted into it.

use std::collections::BTreeMap;

use kurbo::{Affine, Line, Point, Vec2};

use super::appearance::{Appearance, Category, sends_back};
use super::badges::Badge;
use super::sign::Sign;
use super::{Measure, style};
use crate::design::Lettering;
use crate::game::race::Face;
use crate::game::{Race, Text};
use crate::geometry::{Cell, Polygon, Track, circle, turn_about};
use crate::language::Language;
use crate::picture::{Facing, Fit, Picture};
use crate::play::Square;
use crate::scene::Color;
use crate::sheet::Typography;

/// A heading whose x is no larger than this runs straight up or down the page.
const UPRIGHT: f64 = 0.05;
/// A goal is round if its outline has more corners than this, and its radius is more than this many units.
const ROUND_GOAL_CORNERS: usize = 12;
const ROUND_GOAL_RADIUS: f64 = 0.55;
/// An arch needs a square whose top is at least this share of its foot.
const NARROWEST_ARCH: f64 = 0.8;
/// Two edges are the same if their middles are nearer than this, in millimetres.
const SAME_EDGE: f64 = 0.01;
/// Text is dark if its luminance is below this.
const DARK_TEXT: f64 = 0.2;

/// The few words under a square's picture.
pub enum Caption<'a> {
    /// The user's own. It is an error if it does not fit.
    Own(&'a Text),
    /// Versions from the templates, the longest first. If none fits, the square has no caption.
    Generated(&'a [String]),
}

/// All that is needed to draw one square.
pub struct Look<'a> {
    pub number: Square,
    /// The number as it is typed: "10", or "10a" on a branch.
    pub name: String,
    /// The number, the label in its place, or the word for the start.
    pub label: String,
    pub category: Category,
    pub face: &'a Face,
    pub cell: &'a Cell,
    /// The part of the square that is clear of walls and dividers.
    pub inside: Polygon,

    pub ground: Color,
    /// The colour of its text.
    pub ink: Color,
    pub number_color: Color,
    pub picture: Option<Picture>,
    /// Which of the theme's scenes the picture stands in.
    pub scene: Option<usize>,
    /// Whether the picture is the shape of its colour.
    pub is_shape: bool,
    /// Whether the picture is mirrored, so that it looks the way that the square sends a piece.
    pub is_mirrored: bool,
    pub caption: Caption<'a>,
    pub sign: Option<Sign>,
    pub badges: Vec<Badge>,
    pub sends_back: bool,
    /// The squares that a link joins it with, each with its middle.
    pub linked: Vec<(Square, Point)>,
    /// Turns its contents about its middle, from upright to how they lie on the page.
    pub turn: Affine,
    /// Whether a style that has arches may draw one here.
    pub has_arch: bool,
}

/// Joins each square's appearance with its place on the track. `captions` are the generated ones, by square.
pub fn all<'a>(
    race: &'a Race,
    track: &'a Track,
    appearances: Vec<Appearance>,
    captions: &'a BTreeMap<String, Vec<String>>,
    lettering: &Lettering,
    measure: Measure,
    typography: &Typography<'_>,
) -> Vec<Look<'a>> {
    let style = style::of(typography.theme);
    let mut linked = linked_squares(race, track);
    // Skip the arches on a board with links: the tags and plates would cut through them.
    let has_arch = linked.is_empty();
    let mut looks = Vec::new();
    for (index, (number, appearance)) in race.all_squares().zip(appearances).enumerate() {
        let Appearance { category, ground, ink, number_color, picture, swatch, is_shape, scene, .. } = appearance;
        let (face, cell, sends_back) = (race.face(number), &track.cells[index], sends_back(race, number));
        let name = race.number(number);
        let is_photo = picture.as_ref().is_some_and(|picture| picture.fit == Fit::Cover);
        let (turn, facing) = match cell.outward() {
            Some(outward) if lettering.turns_with_track => along_track(cell, outward, sends_back),
            Some(outward) if is_photo => (leaning(cell, outward), facing(&track.cells[index..], sends_back)),
            _ => (Affine::IDENTITY, facing(&track.cells[index..], sends_back)),
        };
        let inside = inside(cell, category, measure);
        let has_arch = has_arch && (track.land.is_none() || suits_arch(cell));
        let generated = captions.get(&name).map_or(&[][..], Vec::as_slice);
        let sign = Sign::of(race, number).filter(|_| lettering.has_marks || category == Category::Start);
        let further_signs = Sign::joined(race, number).filter(|&other| sign.is_some_and(|first| first != other));
        looks.push(Look {
            number,
            label: match &face.label {
                Some(label) => label.split_whitespace().collect::<Vec<_>>().join(" "),
                None if number == 0 => typography.language.label("start", &[]),
                None => name.clone(),
            },
            name,
            category,
            face,
            cell,
            inside: if has_arch { style.room(inside, cell, measure) } else { inside },
            ground,
            ink,
            number_color,
            is_mirrored: picture.as_ref().is_some_and(|picture| picture.looks_away_from(facing)),
            has_arch,
            linked: linked.remove(&number).unwrap_or_default(),
            turn,
            picture,
            scene,
            is_shape,
            caption: face.caption.as_ref().map_or(Caption::Generated(generated), Caption::Own),
            sign,
            badges: swatch.map(Badge::Shape).into_iter().chain(further_signs.map(Badge::Sign)).collect(),
            sends_back,
        });
    }
    looks
}

/// Lists, for each square that a link begins or ends on, the squares at the other ends with their middles.
fn linked_squares(race: &Race, track: &Track) -> BTreeMap<Square, Vec<(Square, Point)>> {
    let with_middle = |square: Square| (square, track.cells[usize::from(square - race.start)].disc.center);
    let mut linked: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for from in race.all_squares().filter(|&square| race.face(square).link.is_some()) {
        if let Some(jump) = race.effect(from).jump {
            linked.entry(from).or_default().push(with_middle(jump.to));
            linked.entry(jump.to).or_default().push(with_middle(from));
        }
    }
    linked
}

/// Turns a square's contents so that their feet are to the outer wall, and chooses the way that its picture looks.
fn along_track(cell: &Cell, outward: Vec2, sends_back: bool) -> (Affine, Facing) {
    let right = -outward.turn_90();
    (turn_about(cell.disc.center, right), toward(cell.heading.dot(right) < 0.0, sends_back))
}

/// Turns a square's contents by the least angle that makes them parallel to its sides. An upright photo would lose its
/// corners in a square that leans.
fn leaning(cell: &Cell, outward: Vec2) -> Affine {
    let sides = [outward, -outward, outward.turn_90(), -outward.turn_90()];
    match sides.into_iter().max_by(|a, b| a.x.total_cmp(&b.x)) {
        Some(right) if cell.jambs.is_none() && right.y.abs() > UPRIGHT => turn_about(cell.disc.center, right),
        _ => Affine::IDENTITY,
    }
}

/// Chooses the way that the picture on the first of `cells` looks. On an upright stretch, the next bend decides.
fn facing(cells: &[Cell], sends_back: bool) -> Facing {
    let leads_left = cells.iter().map(|cell| cell.heading.x).find(|x| x.abs() > UPRIGHT).is_some_and(|x| x < 0.0);
    toward(leads_left, sends_back)
}

/// Gives the way in which a square sends a piece, from the way in which the track leads there.
fn toward(leads_left: bool, sends_back: bool) -> Facing {
    if leads_left == sends_back { Facing::Right } else { Facing::Left }
}

/// Tells whether a square of a road can have an arch. A junction cannot, nor one whose outer wall bends away from it.
fn suits_arch(cell: &Cell) -> bool {
    let (Some(entry), Some(exit)) = (cell.entry, cell.exit) else { return true };
    cell.side_gates.is_empty() && entry.p1.distance(exit.p1) >= NARROWEST_ARCH * entry.p0.distance(exit.p0)
}

/// Finds the part of a square that is clear of walls and dividers.
fn inside(cell: &Cell, category: Category, measure: Measure) -> Polygon {
    // A spiral's goal has a notch where the wall curls in, so only its disc is used.
    let is_round = cell.polygon.0.len() > ROUND_GOAL_CORNERS && cell.disc.radius > ROUND_GOAL_RADIUS * measure.unit;
    if category == Category::Goal && is_round {
        return Polygon::of(&circle(cell.disc.center, cell.disc.radius - measure.wall / 2.0));
    }
    let is_gate = |edge: Line| {
        [cell.entry, cell.exit]
            .iter()
            .flatten()
            .chain(&cell.side_gates)
            .any(|gate| gate.midpoint().distance(edge.midpoint()) < SAME_EDGE)
    };
    cell.polygon.inset(|edge| if is_gate(edge) { measure.divider / 2.0 } else { measure.wall / 2.0 })
}

impl Look<'_> {
    /// Gives what a screen reader says of the square.
    pub fn spoken(&self, language: &Language) -> String {
        let square =
            if self.number == 0 { self.label.clone() } else { language.label("square", &[("number", &self.label)]) };
        let caption = match &self.caption {
            Caption::Own(text) => text.as_str(),
            Caption::Generated(versions) => versions.first().map_or("", String::as_str),
        };
        let mut parts = vec![square.as_str(), caption];
        parts.retain(|part| !part.is_empty());
        parts.join(": ")
    }

    /// Gives the direction on the page in which the square sends a piece.
    pub fn way(&self) -> Vec2 {
        if self.sends_back { -self.cell.heading } else { self.cell.heading }
    }

    /// Gives [`Self::inside`] in the frame in which the contents stand upright.
    pub fn upright_inside(&self) -> Polygon {
        self.inside.moved(self.turn.inverse())
    }

    pub fn is_at_either_end(&self) -> bool {
        matches!(self.category, Category::Start | Category::Goal)
    }

    /// Tells whether the square has a picture that is shown whole and is more than an emblem.
    pub fn has_main_picture(&self) -> bool {
        self.contained_picture().is_some() && self.category != Category::Plain && !self.is_shape
    }

    /// Gives the picture if it is shown whole, beside the number and the caption.
    pub fn contained_picture(&self) -> Option<&Picture> {
        self.picture.as_ref().filter(|picture| picture.fit == Fit::Contain)
    }

    /// Gives the picture if it fills all of the square that the words leave.
    pub fn covering_picture(&self) -> Option<&Picture> {
        self.picture.as_ref().filter(|picture| picture.fit == Fit::Cover)
    }

    /// Gives the colour of a plate behind text: the square's own, lightened by `share` if the text is dark.
    pub fn plate_color(&self, share: f64) -> Color {
        self.ground.lighter(if self.ink.luminance() < DARK_TEXT { share } else { 0.0 })
    }
}
