//! How a deck is recognised on its cards and on the board: by its name, its colour and its picture.

use kurbo::Size;

use crate::design::Design;
use crate::diagnostic::Findings;
use crate::game::{Race, Text};
use crate::picture::{Coloring, Picture, Pictures};
use crate::play::Thrower;
use crate::scene::Color;
use crate::sheet::contrast::is_legible;
use crate::theme::Theme;

/// The contrast with the paper that a line needs.
const VISIBLE: f64 = 1.5;
/// A colour that is too pale for words is darkened by each of these in turn.
const DARKENINGS: [f64; 4] = [0.0, 0.15, 0.3, 0.45];

pub struct DeckStyle<'a> {
    pub name: &'a Text,
    pub size: Size,
    /// Where there is only one ink, it is the paper's.
    pub color: Color,
    /// A form of that colour which can be read on the paper.
    pub ink: Color,
    pub picture: Option<Picture>,
    /// The theme's own picture for the pattern on the backs.
    pub tile: Option<Picture>,
    /// Whether it is drawn from in place of a throw.
    pub moves_pieces: bool,
}

impl<'a> DeckStyle<'a> {
    /// Gives each deck what its spec names, and otherwise the theme's next colour and picture.
    pub fn all(race: &'a Race, design: &Design, pictures: &mut Pictures<'_>, findings: &mut Findings) -> Vec<Self> {
        let (theme, mut looks) = (&design.theme, Vec::new());
        let colors = &theme.colors;
        let named: Vec<_> =
            race.deck_looks.iter().map(|deck| findings.take(colors.named(deck.color.as_ref()?))).collect();
        let mut free_colors = theme.cards.colors.iter().filter(|&&color| !named.contains(&Some(color))).cycle();
        let is_taken = |name: &str| {
            let own =
                race.deck_looks.iter().map(|deck| &deck.picture).chain(race.faces.iter().map(|face| &face.picture));
            own.flatten().chain(theme.pictures.get("goal")).any(|taken| taken.from.trim() == name)
        };
        let mut free_emblems = theme.cards.emblems.iter().filter(|emblem| !is_taken(&emblem.from)).cycle();
        let mut question = theme.cards.question.as_ref();
        for (index, (deck, color)) in race.deck_looks.iter().zip(&named).enumerate() {
            let color = color.or_else(|| free_colors.next().copied()).unwrap_or(colors.accent);
            let color = if colors.is_black_ink { colors.paper } else { color };
            let has_only_questions = deck.cards.iter().all(|card| card.answer.is_some());
            let named = deck
                .picture
                .as_ref()
                .or_else(|| question.take_if(|_| has_only_questions))
                .or_else(|| free_emblems.next());
            let darker = DARKENINGS.map(|share| color.darker(share));
            looks.push(Self {
                name: &deck.name,
                size: Size::new(deck.size.width, deck.size.height),
                color,
                ink: darker
                    .into_iter()
                    .find(|dark| color != colors.paper && is_legible(*dark, colors.paper))
                    .unwrap_or(colors.ink),
                picture: named
                    .and_then(|named| Some(pictures.get(named, Coloring::Natural, findings)?.for_frame(named))),
                tile: theme.cards.back.as_ref().and_then(|named| pictures.get(named, Coloring::Natural, findings)),
                moves_pieces: race.thrower == Thrower::Deck(index),
            });
        }
        looks
    }

    /// Gives the colour for lines, which is the ink if the deck's own would not show on the paper.
    pub fn line_color(&self, theme: &Theme) -> Color {
        if self.color.contrast(theme.colors.paper) < VISIBLE { theme.colors.ink } else { self.color }
    }
}
