//! The marks that tell one version of a game from another: a tab on each page, and a letter on each card.

use kurbo::{Point, Rect, Size, Vec2};

use super::Typography;
use crate::design::Version;
use crate::geometry::{POINT, circle, rounded};
use crate::language::Language;
use crate::scene::{Item, Stroke};
use crate::text::Align;

// These are in millimetres.
/// The least height of a tab, which holds type of 8 pt.
pub const LOWEST_TAB: f64 = 4.0;
const OUTLINE_WIDTH: f64 = 0.2;
/// How far the disc on a card keeps from the cut, and on a mini card its radius and the size of its letter.
const DISC_MARGIN: f64 = 3.0;
const DISC_RADIUS: f64 = 2.1;
const DISC_LETTER: f64 = 9.0 * POINT;

/// The size of a tab's type, the space at each end of its words, and its corners' radius, as shares of its height.
const TYPE_SHARE: f64 = 0.72;
const PADDING_SHARE: f64 = 0.55;
const CORNER_SHARE: f64 = 0.25;
/// Half the height of a capital, in ems.
const HALF_CAPITAL: f64 = 0.34;

/// Gives the words for a version, such as "Version B".
pub fn name(version: Version, language: &Language) -> String {
    language.label("version", &[("letter", &version.letter())])
}

/// Draws words on a plate that is as high as `room`, and lies at its right end.
pub fn tab(words: &str, room: Rect, typography: &Typography<'_>) -> Item {
    let (colors, style, height) = (&typography.theme.colors, typography.body().bold(), room.height());
    let (size, padding) = (TYPE_SHARE * height, PADDING_SHARE * height);
    let width = (typography.plain(words, style).width() * size).min(room.width() - 2.0 * padding);
    let plate = Rect { x0: room.x1 - width - 2.0 * padding, ..room }.inset(-OUTLINE_WIDTH / 2.0);
    let outline = Stroke::round(colors.ink, OUTLINE_WIDTH);
    let mut items = vec![Item::outlined(rounded(plate, CORNER_SHARE * height), colors.paper, outline)];
    let baseline = plate.center() + Vec2::new(0.0, HALF_CAPITAL * size);
    items.extend(typography.line(words, style, baseline, width, size, Align::Center));
    Item::named("version", None, items)
}

/// Draws a version's letter on a disc, in the top right corner of a card. Its `scale` is 1 on a mini card.
pub fn on_card(version: Version, card: Size, scale: f64, typography: &Typography<'_>) -> Vec<Item> {
    let (radius, size) = (DISC_RADIUS * scale.max(1.0), DISC_LETTER * scale.max(1.0));
    let (colors, inset) = (&typography.theme.colors, DISC_MARGIN + radius);
    let center = Point::new(card.width - inset, inset);
    let outline = Stroke::round(colors.ink, OUTLINE_WIDTH);
    let mut items = vec![Item::outlined(circle(center, radius), colors.paper, outline)];
    let baseline = center + Vec2::new(0.0, HALF_CAPITAL * size);
    items.extend(typography.plain(&version.letter(), typography.body().bold()).at(baseline, size, Align::Center));
    items
}
