//! Chooses a square's colours and picture, which do not depend on where it lies.

use super::equipment::Equipment;
use crate::design::Design;
use crate::diagnostic::Findings;
use crate::game::Race;
use crate::picture::{Coloring, Fit, Picture, PictureRef, Pictures};
use crate::play::{Effect, Hold, Repeat, Square};
use crate::scene::Color;
use crate::sheet::contrast;
use crate::sheet::swatch::Swatch;
use crate::theme::scene_for;

/// The share of white in the colour of a square that draws from a deck.
const DECK_LIGHTENING: f64 = 0.68;

/// What a square means to a player. It decides how the square is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Category {
    Plain,
    /// It has a name or a picture of its own, but does nothing.
    Landmark,
    /// It helps a piece on.
    Bonus,
    /// It sends a piece back, or holds it.
    Hazard,
    Start,
    Goal,
}

impl Category {
    fn of(race: &Race, square: Square) -> Self {
        let (effect, face) = (race.effect(square), race.face(square));
        let is_named_opening = face.name.is_some() && race.openings.iter().any(|opening| opening.to == square);
        let has_own_picture = face.picture.is_some() && !face.picture_is_emblem;
        if square == race.start {
            Self::Start
        } else if race.is_goal(square) {
            Self::Goal
        } else if sends_back(race, square) || effect.hold != Hold::Free || only_costs(race, square) {
            Self::Hazard
        } else if effect.is_some() || is_named_opening {
            Self::Bonus
        } else if face.name.is_some() || face.rule.is_some() || face.saying.is_some() || has_own_picture {
            Self::Landmark
        } else {
            Self::Plain
        }
    }
}

/// Tells whether a square stops a piece or makes it pay, and does nothing for it.
fn only_costs(race: &Race, square: Square) -> bool {
    let effect = race.effect(square);
    (effect.pay > effect.gain || race.traits(square).is_stop) && !Effect { pay: 0, ..*effect }.is_some()
}

/// Tells whether a square moves a piece toward the start.
pub fn sends_back(race: &Race, square: Square) -> bool {
    let effect = race.effect(square);
    effect.repeat == Some(Repeat::Backward) || effect.jump.is_some_and(|jump| race.leads_back(square, jump))
}

/// A square's colours and picture.
#[derive(Clone)]
pub struct Appearance {
    pub category: Category,
    pub ground: Color,
    /// The colour of its text.
    pub ink: Color,
    pub number_color: Color,
    pub picture: Option<Picture>,
    /// What that picture was loaded from, so that a variant can take its place.
    pub source: Option<(PictureRef, Coloring)>,
    /// Whether the picture is the shape of its colour.
    pub is_shape: bool,
    /// The shape of its colour, where colours move the pieces and the picture is not that shape already.
    pub swatch: Option<Swatch>,
    /// Which of the theme's scenes its picture stands in.
    pub scene: Option<usize>,
}

impl Appearance {
    /// Chooses the colours, and loads the picture. The goal shows `centerpiece` if it has no picture of its own.
    pub fn of(
        race: &Race,
        square: Square,
        centerpiece: Option<&PictureRef>,
        equipment: &Equipment<'_>,
        design: &Design,
        pictures: &mut Pictures<'_>,
        findings: &mut Findings,
    ) -> Self {
        let (theme, face, category) = (&design.theme, race.face(square), Category::of(race, square));
        let colors = &theme.colors;
        let (role, usual) = match category {
            Category::Plain | Category::Landmark if square.is_multiple_of(2) => ("square_alt", colors.square_alt),
            Category::Plain | Category::Landmark => ("square", colors.square),
            Category::Bonus | Category::Start | Category::Goal => ("special", colors.special),
            Category::Hazard => ("hazard", colors.hazard),
        };
        let deck = race.effect(square).card.map(|deck| &equipment.decks[deck]);
        let usual = deck.map_or(usual, |deck| deck.color.lighter(DECK_LIGHTENING));
        // The goal counts as every colour, and the start as none, so neither shows one that moves the pieces.
        let is_at_either_end = matches!(category, Category::Start | Category::Goal);
        let mut swatch = equipment.swatches.among(&race.traits(square).marks).cloned();
        let is_neutral = swatch.take_if(|_| is_at_either_end).is_some();
        let ground = face
            .color
            .as_ref()
            .filter(|_| !is_neutral)
            .and_then(|color| findings.take(colors.named(color)))
            .unwrap_or(usual);
        let blame = face.color.as_ref().map(|color| &color.span).or(colors.span(role));
        let number_color = if category == Category::Plain && face.label.is_none() { colors.ink } else { colors.accent };

        // An emblem is only decoration, so a square that does something leaves it out.
        let may_show_emblem = matches!(category, Category::Plain | Category::Landmark);
        let own = face.picture.as_ref().filter(|_| !face.picture_is_emblem || may_show_emblem);
        let named = match category {
            Category::Start => own.or(theme.pictures.get("start")),
            Category::Goal => own.or(centerpiece).or(theme.pictures.get("goal")),
            _ => own,
        };
        let shows_emblem = face.picture_is_emblem && own.is_some();
        // A scene would lie behind words, and would hide a colour that moves the pieces.
        let is_bare = category == Category::Plain && face.text.is_none() && face.caption.is_none() && swatch.is_none();
        let scene = own
            .filter(|named| shows_emblem && is_bare && theme.inks.has_colors() && named.fit != Some(Fit::Cover))
            .and_then(|named| scene_for(&theme.scenes, named, pictures.variants(named).len() > 1))
            .filter(|&index| {
                [ground, theme.scenes[index].sky].iter().all(|&sky| contrast::is_legible(colors.ink, sky))
            });
        let coloring = match scene {
            Some(_) => Coloring::Standing,
            None if shows_emblem => Coloring::Faded(ground),
            None => Coloring::Tinted(colors.accent),
        };
        let mut picture = named.and_then(|named| pictures.get(named, theme.inks.coloring(coloring), findings));
        picture = picture.or_else(|| deck?.picture.clone());
        let is_shape = swatch.is_some() && picture.is_none() && face.text.is_none();
        let picture = picture.or_else(|| Some(swatch.take_if(|_| is_shape)?.picture()));
        Self {
            category,
            ground,
            source: named.map(|named| (named.clone(), theme.inks.coloring(coloring))),
            picture,
            is_shape,
            swatch,
            scene,
            ink: contrast::legible(colors.ink, ground, blame, design, findings),
            number_color: contrast::legible(number_color, ground, blame, design, findings),
        }
    }
}
