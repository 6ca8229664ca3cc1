//! The pictures in the panel: a portrait, a coat of arms and a centrepiece.

use kurbo::Rect;

use super::motto::Motto;
use crate::design::Design;
use crate::diagnostic::{Findings, Spanned};
use crate::game::{Board, Game, RulesSection};
use crate::picture::{Coloring, Picture, PictureRef, Pictures};
use crate::play::Thrower;
use crate::scene::Item;
use crate::sheet::Typography;
use crate::sheet::decor::Portrait;

/// How much an emblem's size counts toward a panel's score, where the title's counts 1.
const PORTRAIT_WEIGHT: f64 = 1.3;
const PICTURE_WEIGHT: f64 = 0.32;
/// The greatest share of the room's breadth that an emblem takes.
const PORTRAIT_BREADTH: f64 = 0.98;
const PICTURE_BREADTH: f64 = 0.75;
/// The gap between the two halves of a pair, as a share of their height.
const PAIR_GAP: f64 = 0.1;

/// The names of the pictures that fill spare room.
const ONE_DIE: &str = "die";
const SEVERAL_DICE: &str = "dice";

/// What stands at one end of a panel.
pub enum Emblem {
    Picture(Picture),
    Portrait(Portrait),
    /// A shield over its motto.
    Arms(Picture, Motto),
    /// Two emblems side by side, at the same height.
    Pair(Box<Emblem>, Box<Emblem>),
}

/// Loads the spec's emblems: first its portrait, and then its arms and its centrepiece as one.
pub fn own_emblems(
    game: &Game,
    design: &Design,
    typography: &Typography<'_>,
    pictures: &mut Pictures<'_>,
    findings: &mut Findings,
) -> Vec<Emblem> {
    let (theme, colors) = (&design.theme, &design.theme.colors);
    let portrait = game.portrait.as_ref().and_then(|named| {
        let picture = pictures.get(named, Coloring::Natural, findings)?;
        Some(Emblem::Portrait(Portrait::new(picture.for_frame(named), theme)))
    });
    let shield = design.arms.as_ref().and_then(|arms| arms.picture(pictures, colors.ink, colors.trim, findings));
    let arms = shield.map(|shield| match &game.motto {
        Some(motto) => Emblem::Arms(shield, Motto::new(motto, typography)),
        None => Emblem::Picture(shield),
    });
    let centerpiece = centerpiece(game).and_then(|named| pictures.get(named, Coloring::Natural, findings));
    let others = match (arms, centerpiece.map(Emblem::Picture)) {
        (Some(arms), Some(centerpiece)) => Some(Emblem::Pair(Box::new(arms), Box::new(centerpiece))),
        (arms, centerpiece) => arms.or(centerpiece),
    };
    portrait.into_iter().chain(others).collect()
}

/// Gives the spec's centrepiece, unless a race shows it on a goal that has no picture of its own.
fn centerpiece(game: &Game) -> Option<&PictureRef> {
    if let Board::Race(race) = &game.board {
        let goal = race.face(race.goal);
        if goal.picture.is_none() || goal.picture_is_emblem {
            return None;
        }
    }
    game.center_picture.as_ref()
}

/// Loads a picture of the dice, which can fill a panel that has no other picture. Only six-sided dice have one.
pub fn filler(game: &Game, design: &Design, pictures: &mut Pictures<'_>, findings: &mut Findings) -> Option<Emblem> {
    let has_own_turn =
        game.rules.iter().any(|rule| matches!(rule.replaces, Some(RulesSection::Turn | RulesSection::All)));
    let Board::Race(race) = &game.board else { return None };
    let name = if race.dice.count == 1 { ONE_DIE } else { SEVERAL_DICE };
    if has_own_turn || race.thrower != Thrower::Dice || race.dice.sides != 6 || design.theme.pictures.contains_key(name)
    {
        return None;
    }
    let named = PictureRef::named(Spanned::new(name.to_owned(), &design.top_of_spec));
    pictures.get(&named, Coloring::Natural, findings).map(Emblem::Picture)
}

impl Emblem {
    /// Gives the width as a multiple of the height.
    pub fn aspect(&self) -> f64 {
        match self {
            Self::Picture(picture) => picture.aspect(),
            Self::Portrait(portrait) => portrait.aspect(),
            Self::Arms(shield, motto) => motto.aspect_with(shield),
            Self::Pair(left, right) => left.aspect() + PAIR_GAP + right.aspect(),
        }
    }

    /// Reports whether the emblem leaves the corners of its place empty.
    pub fn is_oval(&self) -> bool {
        matches!(self, Self::Portrait(portrait) if portrait.is_oval)
    }

    pub fn weight(&self) -> f64 {
        if matches!(self, Self::Portrait(_)) { PORTRAIT_WEIGHT } else { PICTURE_WEIGHT }
    }

    pub fn most_breadth(&self) -> f64 {
        if matches!(self, Self::Picture(_)) { PICTURE_BREADTH } else { PORTRAIT_BREADTH }
    }

    /// Reports whether any words in the emblem can be read when it is this high.
    pub fn is_legible(&self, height: f64) -> bool {
        match self {
            Self::Picture(_) | Self::Portrait(_) => true,
            Self::Arms(_, motto) => motto.is_legible(height),
            Self::Pair(left, right) => left.is_legible(height) && right.is_legible(height),
        }
    }

    /// Draws the emblem in a place that has its proportions, and reports a motto that is too small there.
    pub fn draw(&self, place: Rect, typography: &Typography<'_>, findings: &mut Findings) -> Vec<Item> {
        match self {
            Self::Picture(picture) => vec![picture.filling(place, false)],
            Self::Portrait(portrait) => vec![Item::named("portrait", None, portrait.draw(place, typography.theme))],
            Self::Arms(shield, motto) => motto.draw_with(shield, place, typography.theme, findings),
            Self::Pair(left, right) => {
                let left_place = Rect { x1: place.x0 + left.aspect() * place.height(), ..place };
                let right_place = Rect { x0: left_place.x1 + PAIR_GAP * place.height(), ..place };
                [left.draw(left_place, typography, findings), right.draw(right_place, typography, findings)].concat()
            }
        }
    }
}
