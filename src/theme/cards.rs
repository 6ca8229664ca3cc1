//! What a theme says of cards.

use super::drawings::wanted;
use super::file::CardsFile;
use super::layers::topmost;
use super::{Colors, TitleStyle};
use crate::diagnostic::Findings;
use crate::picture::PictureRef;
use crate::reader::Field;
use crate::scene::Color;

/// How a theme's cards look.
pub struct CardTheme {
    /// Without one, cards follow the title's style.
    pub style: Option<TitleStyle>,
    /// The colours and the pictures that are dealt to decks which name none.
    pub colors: Vec<Color>,
    pub emblems: Vec<PictureRef>,
    /// The picture of a deck that has only questions.
    pub question: Option<PictureRef>,
    /// What is repeated over each back.
    pub back: Option<PictureRef>,
    /// What stands in each corner of a front.
    pub ornament: Option<PictureRef>,
}

impl CardTheme {
    /// Merges the `[cards]` of a chain of themes, the base theme first.
    pub(super) fn merge(layers: &[&CardsFile], colors: &Colors, findings: &mut Findings) -> Self {
        let picture = |field: fn(&CardsFile) -> &Field<PictureRef>| topmost(layers, field).and_then(wanted);
        let names = topmost(layers, |cards| &cards.colors).map_or(&[][..], |list| &list.items);
        let emblems = topmost(layers, |cards| &cards.emblems).map_or(&[][..], |list| &list.items);
        Self {
            style: topmost(layers, |cards| &cards.style).map(|style| style.value),
            colors: names.iter().filter_map(|name| findings.take(colors.named(name))).collect(),
            emblems: emblems.iter().map(|named| named.value.clone()).collect(),
            question: picture(|cards| &cards.question),
            back: picture(|cards| &cards.back),
            ornament: picture(|cards| &cards.ornament),
        }
    }
}
