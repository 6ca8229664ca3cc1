//! What stands on a card's back, over its pattern: the deck's picture and name, or an answer.
//!
//! The two sides of a sheet may be printed 2 mm apart, so nothing here runs along the cut or comes near it.

use kurbo::{Point, Rect, Size};

use super::words::{Lines, Words};
use super::{DeckStyle, stock};
use crate::geometry::{POINT, rounded};
use crate::scene::{Item, Stroke};
use crate::sheet::Typography;
use crate::sheet::decor::{self, heading_style};
use crate::text::Align;
use crate::theme::{Theme, TitleStyle};

/// How far all but the pattern keeps from the cut, in millimetres.
const CLEARANCE: f64 = 5.0;

// These are millimetres on a mini card.
/// The space round the words on a plate.
const PLATE_PADDING: Size = Size::new(2.0, 1.7);
/// How far the name's plate overlaps the picture's frame.
const OVERLAP: f64 = 1.6;
const LARGEST_NAME: f64 = 15.0 * POINT;
/// The size of the deck's name above an answer, and the room for the flourish under it.
const HEADING_SIZE: f64 = 8.5 * POINT;
const FLOURISH_ROOM: f64 = 3.4;
const FLOURISH_HEIGHT: f64 = 2.2;
/// The size of the word "Answer" under the flourish, and the room for it.
const LABEL_SIZE: f64 = 7.5 * POINT;
const LABEL_ROOM: f64 = 3.0;

/// The most that the name may take of the height, above a picture and above an answer.
const NAME_SHARE: f64 = 0.4;
const HEADING_SHARE: f64 = 0.3;
/// The most that the picture may take of the card's width.
const PICTURE_SHARE: f64 = 0.72;
/// The least height of an answer's plate, as a share of the most.
const LEAST_ANSWER_PLATE: f64 = 0.66;

/// Draws the deck's picture over its name. It gives `None` if the name does not fit.
pub fn emblem(look: &DeckStyle<'_>, typography: &Typography<'_>) -> Option<Vec<Item>> {
    let (theme, scale) = (typography.theme, stock::scale(look.size));
    let (room, padding) = (look.size.to_rect().inset(-CLEARANCE), PLATE_PADDING * scale);
    let words = Words::styled(decor::title_spans(look.name, theme), room.width() - 2.0 * padding.width, typography);
    let name = words.filling(NAME_SHARE * room.height(), LARGEST_NAME * scale)?;
    let plate_size = name.extent() + 2.0 * padding;

    let free = room.height() - plate_size.height + OVERLAP * scale;
    let side = if look.picture.is_some() { free.min(PICTURE_SHARE * look.size.width).min(room.width()) } else { 0.0 };
    let above_plate = (side - OVERLAP * scale).max(0.0);
    let top = room.center().y - (above_plate + plate_size.height) / 2.0;
    let mut items = Vec::new();
    if let Some(picture) = &look.picture {
        let place = Rect::from_center_size((room.center().x, top + side / 2.0), (side, side));
        items.extend(decor::medallion(Some(picture), place, stock::style(theme), theme));
    }
    let center = Point::new(room.center().x, top + above_plate + plate_size.height / 2.0);
    let width = plate_size.width.max(side * 0.8);
    items.extend(plate(Rect::from_center_size(center, (width, plate_size.height)), look, theme));
    items.extend(name.draw_round(center));
    Some(items)
}

/// The plate that each answer of a deck stands on, under the deck's name and the word "Answer".
pub struct AnswerPlate {
    bounds: Rect,
    heading: Lines,
    scale: f64,
    /// The room for the answer.
    pub room: Size,
}

impl AnswerPlate {
    /// Makes the plate. It gives `None` if the deck's name does not fit.
    pub fn new(look: &DeckStyle<'_>, typography: &Typography<'_>) -> Option<Self> {
        let (bounds, scale) = (look.size.to_rect().inset(-CLEARANCE), stock::scale(look.size));
        let inside = bounds.size() - 2.0 * PLATE_PADDING * scale;
        let style = heading_style(typography.theme).colored(look.ink);
        let heading = Words::new(look.name, style, inside.width, typography)
            .filling(HEADING_SHARE * inside.height, HEADING_SIZE * scale)?;
        let room = Size::new(inside.width, inside.height - heading.height() - (FLOURISH_ROOM + LABEL_ROOM) * scale);
        Some(Self { bounds, heading, scale, room })
    }

    /// Draws an answer. The plate shrinks round a short one, so that more of the pattern shows.
    pub fn draw(&self, answer: &Lines, look: &DeckStyle<'_>, typography: &Typography<'_>) -> Vec<Item> {
        let theme = typography.theme;
        let spare = self.room.height - answer.height() - 2.0 * FLOURISH_ROOM * self.scale;
        let saved = spare.clamp(0.0, (1.0 - LEAST_ANSWER_PLATE) * self.bounds.height());
        let bounds = self.bounds.inflate(0.0, -saved / 2.0);
        let (x, top) = (bounds.center().x, bounds.y0 + PLATE_PADDING.height * self.scale);
        let (divider, gap) = (top + self.heading.height(), FLOURISH_ROOM * self.scale);
        let mut items = plate(bounds, look, theme);
        items.extend(self.heading.draw(Point::new(x, top)));
        let (width, height) = (0.7 * self.room.width, FLOURISH_HEIGHT * self.scale);
        items.push(decor::flourish(Point::new(x, divider + gap / 2.0), width, height, theme));
        let (label, size) = (typography.language.label("answer", &[]), LABEL_SIZE * self.scale);
        let baseline = Point::new(x, divider + gap + size);
        items.extend(typography.line(&label, typography.body(), baseline, self.room.width, size, Align::Center));
        let answer_top = divider + gap + LABEL_ROOM * self.scale;
        items.extend(answer.draw_round(Point::new(x, answer_top + (self.room.height - saved) / 2.0)));
        items
    }
}

/// Draws a plate of paper for words to stand on.
fn plate(bounds: Rect, look: &DeckStyle<'_>, theme: &Theme) -> Vec<Item> {
    let (colors, scale) = (&theme.colors, stock::scale(look.size));
    let line = |inset: f64, corner: f64| rounded(bounds.inset(-inset * scale), corner * scale);
    let pen = |color, width: f64| Stroke::round(color, width * scale);
    let paper = |corner: f64, pen: Stroke| Item::outlined(line(0.0, corner), colors.paper, pen);
    match stock::style(theme) {
        TitleStyle::Initials => vec![
            Item::outlined(line(-0.5, 1.5), theme.inks.area_color(colors.trim), pen(colors.ink, 0.18)),
            Item::outlined(line(0.3, 0.8), colors.paper, pen(colors.ink, 0.14)),
        ],
        TitleStyle::Engraved => {
            vec![Item::outlined(line(-0.5, 0.0), colors.paper, pen(colors.ink, 0.5)), paper(0.0, pen(colors.ink, 0.14))]
        }
        TitleStyle::Playful => vec![paper(3.4, pen(colors.ink, 0.35))],
        TitleStyle::Plain => vec![paper(1.2, pen(look.line_color(theme), 0.45))],
    }
}
