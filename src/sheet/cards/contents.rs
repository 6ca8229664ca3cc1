//! What each card shows, before anything is fitted.

use super::motif::Motif;
use crate::diagnostic::{Findings, Span};
use crate::game::deck::{AnswerPlace, DeckLook};
use crate::game::{Race, Text};
use crate::picture::{Coloring, PictureRef, Pictures};
use crate::play::{Action, Motion, Square, Thrower};
use crate::sheet::Inputs;
use crate::sheet::race::Sign;
use crate::sheet::swatch::Swatches;

/// One entry of a deck.
pub struct Card<'a> {
    pub span: &'a Span,
    /// How many copies of it there are.
    pub count: u16,
    pub text: Option<&'a Text>,
    rule: Option<&'a Text>,
    /// What it does, in several versions with the longest first.
    pub effects: &'a [String],
    pub motifs: Vec<Motif>,
    /// Whether the motifs only repeat the effect, so that a text may take their room.
    pub has_only_sign: bool,
    pub answer_on_front: Option<&'a Text>,
    pub answer_on_back: Option<&'a Text>,
    /// The number by which its answer is found on the key.
    pub number: Option<usize>,
}

impl Card<'_> {
    /// Gives the longer of the text and the rule, with what a finding calls it.
    pub fn longest_words(&self) -> Option<(&'static str, &Text)> {
        let typed = [("this text", self.text), ("this rule", self.rule)];
        typed.into_iter().filter_map(|(what, text)| Some((what, text?))).max_by_key(|(_, text)| text.len())
    }
}

/// Numbers the questions of a deck whose answers are only on the key. There is one item for each entry.
pub fn key_numbers(deck: &DeckLook) -> impl Iterator<Item = Option<usize>> {
    let mut numbers = 1..;
    deck.cards
        .iter()
        .map(move |card| (deck.answers == AnswerPlace::Key && card.answer.is_some()).then(|| numbers.next()).flatten())
}

/// Lists the cards of the deck with this index.
pub fn all<'a>(
    race: &'a Race,
    index: usize,
    inputs: Inputs<'a>,
    swatches: &Swatches,
    pictures: &mut Pictures<'_>,
    findings: &mut Findings,
) -> Vec<Card<'a>> {
    let (deck, moves_pieces) = (&race.deck_looks[index], race.thrower == Thrower::Deck(index));
    let mut art = Art { race, inputs, swatches, pictures, findings };
    let mut cards = Vec::new();
    let entries = deck.cards.iter().zip(&race.decks[index].cards).zip(key_numbers(deck));
    for (entry, ((face, card), number)) in entries.enumerate() {
        let mut motifs = Vec::from_iter(face.picture.as_ref().and_then(|named| art.picture(named)));
        let needs_motion = moves_pieces && (motifs.is_empty() || !matches!(card.action.motion, Some(Motion::To(_))));
        let mut has_only_sign = false;
        if needs_motion || art.names_color(&card.action) {
            motifs.extend(art.of_action(&card.action, moves_pieces));
        } else if motifs.is_empty() && !card.is_question {
            (motifs, has_only_sign) = (art.of_action(&card.action, false), true);
        }
        let answer_on = |place| face.answer.as_ref().filter(|_| deck.answers == place);
        cards.push(Card {
            span: &face.span,
            count: card.count,
            text: face.text.as_ref().filter(|text| !text.trim().is_empty()),
            rule: face.rule.as_ref(),
            effects: inputs.rulebook.card_effects.get(&(index, entry)).map_or(&[], Vec::as_slice),
            motifs,
            has_only_sign,
            answer_on_front: answer_on(AnswerPlace::Front),
            answer_on_back: answer_on(AnswerPlace::Back),
            number,
        });
    }
    cards
}

/// Finds the motifs for cards.
struct Art<'a, 'p> {
    race: &'a Race,
    inputs: Inputs<'a>,
    swatches: &'a Swatches,
    pictures: &'a mut Pictures<'p>,
    findings: &'a mut Findings,
}

impl Art<'_, '_> {
    /// Loads a picture as a square would show it, but that a photo fills its window.
    fn picture(&mut self, named: &PictureRef) -> Option<Motif> {
        let theme = &self.inputs.design.theme;
        let coloring = theme.inks.coloring(Coloring::Tinted(theme.colors.accent));
        Some(Motif::Picture(Box::new(self.pictures.get(named, coloring, self.findings)?.for_frame(named))))
    }

    fn names_color(&self, action: &Action) -> bool {
        matches!(&action.motion, Some(Motion::Next(marks)) if self.swatches.among(marks).is_some())
    }

    /// Shows without words what a card does.
    fn of_action(&mut self, action: &Action, is_throw: bool) -> Vec<Motif> {
        match &action.motion {
            Some(Motion::Next(marks)) => marks.iter().filter_map(|mark| self.of_mark(mark)).collect(),
            &Some(Motion::To(square)) => vec![self.of_square(square, None)],
            &Some(Motion::By(steps)) if is_throw => vec![Motif::Steps(steps)],
            &Some(Motion::By(steps)) => vec![Motif::Sign(Sign::Arrow, Some(steps.into()))],
            None if action.miss > 0 => {
                vec![Motif::Sign(Sign::Hourglass, Some(action.miss.into()).filter(|&turns| turns > 1))]
            }
            None if action.throw_again => vec![Motif::Sign(Sign::Again, None)],
            None if action.gain > 0 => vec![self.of_counters(action.gain.into())],
            None if action.pay > 0 => vec![self.of_counters(-i32::from(action.pay))],
            None if is_throw => vec![Motif::Steps(0)],
            None => Vec::new(),
        }
    }

    fn of_counters(&mut self, amount: i32) -> Motif {
        let named = self.race.counter_look.as_ref().and_then(|look| look.picture.as_ref());
        Motif::Counters(
            amount,
            named.and_then(|named| self.pictures.get(named, Coloring::Natural, self.findings)).map(Box::new),
        )
    }

    fn of_mark(&mut self, mark: &String) -> Option<Motif> {
        if let Some(swatch) = self.swatches.get(mark) {
            return Some(Motif::Patch(swatch.clone()));
        }
        let race = self.race;
        let square = race.all_squares().find(|&square| race.traits(square).marks.contains(mark))?;
        let shown = race.marks.get(mark)?;
        let picture = shown.picture.as_ref().and_then(|named| self.picture(named));
        Some(picture.unwrap_or_else(|| self.of_square(square, shown.name.as_ref())))
    }

    /// Shows a square as the board does: by its picture, or else by `name`, its label or its number.
    fn of_square(&mut self, square: Square, name: Option<&Text>) -> Motif {
        let (race, Inputs { game, design, templates, .. }) = (self.race, self.inputs);
        let (face, theme) = (race.face(square), &design.theme);
        let of_end = if race.is_goal(square) {
            game.center_picture.as_ref().or(theme.pictures.get("goal"))
        } else {
            theme.pictures.get("start").filter(|_| square == race.start)
        };
        let own = face.picture.as_ref().filter(|_| !face.picture_is_emblem || name.is_some());
        own.or(of_end).and_then(|named| self.picture(named)).unwrap_or_else(|| {
            let word = match name.or(face.label.as_ref()) {
                Some(word) => word.trim().to_owned(),
                None if square == 0 => templates.language.label("start", &[]),
                None => race.number(square),
            };
            let color = face.color.as_ref().and_then(|color| theme.colors.named(color).ok());
            Motif::Square(word, color.unwrap_or(theme.colors.special))
        })
    }
}
