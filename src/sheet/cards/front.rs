//! Lays out a card's front: the deck's name, then art, text and effect, and at the foot a number or an answer.
//!
//! The text is as large as the art at its least allows. Like cards then share that size, and the art takes the rest.

use kurbo::{Affine, Point, Rect, Size};

use super::motif::{self, Motif};
use super::stock::Stock;
use super::words::{Fitting, LEADING, Lines, Words};
use super::{Card, DeckStyle};
use crate::geometry::POINT;
use crate::scene::Item;
use crate::sheet::Typography;
use crate::sheet::decor::{flourish, heading_style};
use crate::sheet::typography::SMALLEST_TEXT;
use crate::text::{Role, Style};

// These are millimetres on a mini card.
const HEADING_SIZE: f64 = 8.5 * POINT;
/// The size of the effect: under a text, with no text, and under art that says the same to those who cannot read.
const EFFECT_SIZE: f64 = 10.0 * POINT;
const LONE_EFFECT_SIZE: f64 = 13.0 * POINT;
const QUIET_EFFECT_SIZE: f64 = 8.5 * POINT;
const GAP: f64 = 1.4;
/// The room between the text and the effect, and the height of the flourish in it.
const DIVIDER_ROOM: f64 = 4.0;
const DIVIDER_HEIGHT: f64 = 2.1;

/// The largest size of a text that has no words, such as a sum, and of any other, as shares of the room's width.
const LARGEST_SUM: f64 = 0.36;
const LARGEST_WORDS: f64 = 0.26;
/// A text of more words than this has the smaller share after it, or each word would stand on a line of its own.
const FEW_WORDS: usize = 3;
const LARGEST_SENTENCE: f64 = 0.18;
/// Under art, a text is at most this share of the largest sum or word.
const UNDER_ART: f64 = 0.66;
/// The least share of the height that art takes: a photo, other art, and either on a crowded card.
const LEAST_PHOTO: f64 = 0.46;
const LEAST_ART: f64 = 0.36;
const CROWDED_ART: f64 = 0.2;
/// A sign that only repeats the effect takes from the first share of the height to the second.
const LEAST_SIGN: f64 = 0.24;
const MOST_SIGN: f64 = 0.42;
/// The most of the height that the answer at the foot takes.
const ANSWER_SHARE: f64 = 0.3;

/// Cards whose texts share sizes are alike in having art, a photo, and words rather than a sum.
pub type Kind = (bool, bool, bool);

/// What a front has no room for.
pub enum Overflow {
    Text,
    Answer,
}

/// A front whose parts are known to fit.
pub struct Front<'a> {
    heading: Option<Lines>,
    foot: Option<Foot>,
    motifs: &'a [Motif],
    /// The most of the room's height that the motifs take.
    most_art: f64,
    text: Option<Words>,
    effect: Option<Lines>,
    /// The room between the heading and the foot.
    room: Rect,
    pub kind: Kind,
    /// The largest size that the text can have.
    text_size: f64,
}

enum Foot {
    Number(Lines),
    UpsideDown(Lines),
}

/// One way to share out the room. Each gives up more than the one before.
#[derive(Clone, Copy)]
struct Level {
    keeps_sign: bool,
    is_crowded: bool,
    keeps_heading: bool,
    /// The least size of text and effect, as a share of the effect's usual size.
    least_size: f64,
}

const LEVELS: [Level; 6] = [
    Level { keeps_sign: true, is_crowded: false, keeps_heading: true, least_size: 1.0 },
    Level { keeps_sign: false, is_crowded: false, keeps_heading: true, least_size: 1.0 },
    Level { keeps_sign: false, is_crowded: false, keeps_heading: true, least_size: 0.85 },
    Level { keeps_sign: false, is_crowded: true, keeps_heading: true, least_size: 0.85 },
    Level { keeps_sign: false, is_crowded: true, keeps_heading: true, least_size: 0.0 },
    Level { keeps_sign: false, is_crowded: true, keeps_heading: false, least_size: 0.0 },
];

/// Pairs the levels with the versions of an effect, in the order to try them. The art shrinks before the effect is cut
/// short, and that comes before the type gets very small.
fn attempts(versions: usize) -> impl Iterator<Item = (Level, usize)> {
    let versions = 0..versions.max(1);
    let levels = |is_tiny: bool| LEVELS.into_iter().filter(move |level| (level.least_size == 0.0) == is_tiny);
    let legible = versions.clone().flat_map(move |version| levels(false).map(move |level| (level, version)));
    legible.chain(levels(true).flat_map(move |level| versions.clone().map(move |version| (level, version))))
}

impl<'a> Front<'a> {
    /// Fits a card, with the longest version of its effect that leaves its text a good size.
    pub fn fit(
        card: &'a Card<'_>,
        stock: &Stock,
        look: &DeckStyle<'_>,
        typography: &Typography<'_>,
    ) -> Result<Self, Overflow> {
        let (scale, mut room) = (stock.scale, stock.room);
        let words = |text: &str, style: Style| Words::new(text, style, stock.room.width(), typography);
        // The name is on the back too, so it is left out where it would take more than a line.
        let heading = words(look.name, heading_style(typography.theme).colored(look.ink))
            .filling(LEADING * (HEADING_SIZE * scale).max(SMALLEST_TEXT), HEADING_SIZE * scale)
            .filter(|_| !look.moves_pieces);
        let heading_room = heading.as_ref().map_or(0.0, |heading| heading.height() + GAP * scale);
        let foot = foot(card, stock, look, typography)?;
        if let Some(Foot::Number(lines) | Foot::UpsideDown(lines)) = &foot {
            room.y1 -= lines.height() + GAP * scale;
        }

        let text = card.text.map(|text| words(text, typography.body()));
        let is_sum = card.text.is_some_and(|text| crate::sheet::race::is_sum(text));
        let largest = stock.room.size().min_side() * if is_sum { LARGEST_SUM } else { LARGEST_WORDS };
        let is_sentence = !is_sum && card.text.is_some_and(|text| text.split_whitespace().count() > FEW_WORDS);
        let alone = if is_sentence { stock.room.size().min_side() * LARGEST_SENTENCE } else { largest };
        let (usual_size, style) = effect_type(card, look, typography);
        for (level, version) in attempts(card.effects.len()) {
            let room = Rect { y0: room.y0 + if level.keeps_heading { heading_room } else { 0.0 }, ..room };
            let has_motifs = !card.motifs.is_empty() && (level.keeps_sign || !card.has_only_sign);
            let motifs = if has_motifs { &card.motifs[..] } else { &[] };
            let art = if has_motifs { least_art(card, level) * room.height() + GAP * scale } else { 0.0 };
            let least = (level.least_size * usual_size * scale).max(SMALLEST_TEXT);
            let effect = card.effects.get(version).and_then(|version| words(version, style).at(least));
            if effect.is_none() && !card.effects.is_empty() {
                continue;
            }
            let free =
                room.height() - art - effect.as_ref().map_or(0.0, |effect| effect.height() + DIVIDER_ROOM * scale);
            let text_size = match &text {
                Some(text) => text.largest(free, if has_motifs { UNDER_ART * largest } else { alone }.max(least)),
                None => (free >= 0.0).then_some(least),
            };
            // To give up art would not help a word that is too wide.
            let enough = text.as_ref().map_or(least, |text| least.min(text.size_limit));
            if let Some(text_size) = text_size.filter(|&size| size >= enough) {
                let kind = (has_motifs, motif::is_photo(motifs), is_sum);
                let most_art = if card.has_only_sign && text.is_some() { MOST_SIGN } else { 1.0 };
                let heading = heading.filter(|_| level.keeps_heading);
                return Ok(Self { heading, foot, motifs, most_art, text, effect, room, kind, text_size });
            }
        }
        Err(Overflow::Text)
    }

    /// Tells how its text fits, if it has one.
    pub fn fitting(&self) -> Option<Fitting> {
        Some(Fitting::of(self.text.as_ref()?, self.text_size))
    }

    /// Draws the front with its text at `size`, which is no more than [`Self::text_size`].
    pub fn draw(&self, size: f64, stock: &Stock, look: &DeckStyle<'_>, typography: &Typography<'_>) -> Vec<Item> {
        let (room, scale, x) = (self.room, stock.scale, self.room.center().x);
        let mut items = vec![Item::Use(stock.frame.clone(), Affine::IDENTITY)];
        items.extend(self.heading.iter().flat_map(|heading| heading.draw(Point::new(x, stock.room.y0))));

        let text = self.text.as_ref().and_then(|text| text.at(size));
        let text_height = text.as_ref().map_or(0.0, Lines::height);
        let effect_height = self.effect.as_ref().map_or(0.0, |effect| effect.height() + DIVIDER_ROOM * scale);
        let gap = if text.is_some() && !self.motifs.is_empty() { GAP * scale } else { 0.0 };
        let free = (room.height() - text_height - effect_height - gap).max(0.0);
        let art_height = motif::height(self.motifs, Size::new(room.width(), free.min(self.most_art * room.height())));
        // What is left over is shared out above, between and below.
        let spare = (free - art_height) / if gap > 0.0 { 3.0 } else { 2.0 };
        let mut y = room.y0 + spare;
        if !self.motifs.is_empty() {
            items.extend(motif::draw(self.motifs, Rect { y0: y, y1: y + art_height, ..room }, look, typography));
            y += art_height + gap + if gap > 0.0 { spare } else { 0.0 };
        }
        items.extend(text.iter().flat_map(|text| text.draw(Point::new(x, y))));
        match &self.effect {
            Some(effect) if text.is_none() && self.motifs.is_empty() => items.extend(effect.draw_round(room.center())),
            Some(effect) => {
                let top = room.y1 - effect.height();
                let divider = Point::new(x, top - DIVIDER_ROOM * scale / 2.0);
                items.push(flourish(divider, 0.7 * room.width(), DIVIDER_HEIGHT * scale, typography.theme));
                items.extend(effect.draw(Point::new(x, top)));
            }
            None => {}
        }
        match &self.foot {
            Some(Foot::Number(number)) => items.extend(number.draw(Point::new(x, stock.room.y1 - number.height()))),
            Some(Foot::UpsideDown(answer)) => {
                items
                    .push(Item::moved(Affine::new([-1.0, 0.0, 0.0, -1.0, x, stock.room.y1]), answer.draw(Point::ZERO)));
            }
            None => {}
        }
        items
    }
}

fn foot(
    card: &Card<'_>,
    stock: &Stock,
    look: &DeckStyle<'_>,
    typography: &Typography<'_>,
) -> Result<Option<Foot>, Overflow> {
    let set = |text: &str, style: Style| {
        Words::new(text, style, stock.room.width(), typography)
            .filling(ANSWER_SHARE * stock.room.height(), SMALLEST_TEXT * stock.scale)
            .ok_or(Overflow::Answer)
    };
    Ok(match (card.number, card.answer_on_front) {
        (Some(number), _) => Some(Foot::Number(set(&number.to_string(), Style::new(Role::Number, look.ink).bold())?)),
        (None, Some(answer)) => Some(Foot::UpsideDown(set(answer, typography.body().italic())?)),
        (None, None) => None,
    })
}

/// Chooses the size of the effect on a mini card, and its style.
fn effect_type(card: &Card<'_>, look: &DeckStyle<'_>, typography: &Typography<'_>) -> (f64, Style) {
    let strong = typography.body().bold().colored(look.ink);
    match card.text {
        Some(_) => (EFFECT_SIZE, strong),
        None if look.moves_pieces && !card.motifs.is_empty() => (QUIET_EFFECT_SIZE, typography.body().italic()),
        None => (LONE_EFFECT_SIZE, strong),
    }
}

fn least_art(card: &Card<'_>, level: Level) -> f64 {
    if level.is_crowded {
        CROWDED_ART
    } else if card.has_only_sign {
        LEAST_SIGN
    } else if motif::is_photo(&card.motifs) {
        LEAST_PHOTO
    } else {
        LEAST_ART
    }
}
