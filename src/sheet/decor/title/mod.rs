//! Titles: how they and the headings are set, and the flourish under them.

mod display;
mod engraved;
mod illumination;
mod initials;
mod plain;
mod playful;

use kurbo::{Affine, Point, Rect, Vec2};

pub use self::display::{display_spans, display_title, fleurons};
use crate::geometry::frame_at;
use crate::scene::Item;
use crate::text::{Role, Spans, Style};
use crate::theme::{Colors, Theme, TitleStyle};

/// The height of a flourish in its own coordinates.
const FLOURISH_HEIGHT: f64 = 10.0;
/// Its least width in those coordinates. Where there is less room, the whole flourish shrinks.
const MIN_FLOURISH_WIDTH: f64 = 60.0;
/// A theme's own flourish may be this many times as high, since its thickest part is seldom more than a point.
const DRAWN_FLOURISH_HEIGHT: f64 = 1.35;
/// The gap between a title and the ornaments beside it, and their least height, as shares of the room's height.
const HEADER_GAP: f64 = 0.3;
const LEAST_HEADER: f64 = 0.4;

/// What each style of title provides.
struct Painter {
    has_small_caps: bool,
    /// Whether a displayed title has an illuminated initial.
    is_illuminated: bool,
    /// Splits a title into spans, starting from the style of headings.
    spans: fn(&str, Style, &Colors) -> Spans,
    /// Draws the flourish, given how far it may reach to each side.
    flourish: fn(f64, &Colors) -> Flourish,
}

fn painter(style: TitleStyle) -> Painter {
    match style {
        TitleStyle::Initials => initials::PAINTER,
        TitleStyle::Engraved => engraved::PAINTER,
        TitleStyle::Playful => playful::PAINTER,
        TitleStyle::Plain => plain::PAINTER,
    }
}

/// A divider, drawn 10 high with the origin in its middle.
struct Flourish {
    /// The right half, which is mirrored to make the left.
    right: Vec<Item>,
    /// What is drawn only once, over the two halves.
    center: Vec<Item>,
}

/// Returns the text style of headings.
pub fn heading_style(theme: &Theme) -> Style {
    Style {
        has_small_caps: painter(theme.title).has_small_caps,
        ..Style::new(Role::Heading, theme.colors.accent).bold()
    }
}

/// Styles the game's title.
pub fn title_spans(title: &str, theme: &Theme) -> Spans {
    (painter(theme.title).spans)(title.trim(), Style { role: Role::Title, ..heading_style(theme) }, &theme.colors)
}

/// Sets the whole title in one style.
fn single_span(title: &str, style: Style, _: &Colors) -> Spans {
    vec![(title.to_owned(), style)]
}

/// Draws a divider round `center`, within `width` and `height`.
pub fn flourish(center: Point, width: f64, height: f64, theme: &Theme) -> Item {
    if let Some(art) = &theme.art.flourish {
        return art.placed(Rect::from_center_size(center, (width, DRAWN_FLOURISH_HEIGHT * height)), Affine::IDENTITY);
    }
    let reach = (FLOURISH_HEIGHT / 2.0 * width / height).max(MIN_FLOURISH_WIDTH / 2.0);
    let flourish = (painter(theme.title).flourish)(reach, &theme.colors);
    let left = Item::moved(Affine::FLIP_X, flourish.right.clone());
    let scale = (height / FLOURISH_HEIGHT).min(width / MIN_FLOURISH_WIDTH);
    Item::moved(frame_at(center, Vec2::new(scale, 0.0)), [vec![left], flourish.right, flourish.center].concat())
}

/// Draws the theme's ornament on both sides of a title that takes up `title_width` in the middle of `room`.
pub fn header(room: Rect, title_width: f64, theme: &Theme) -> Vec<Item> {
    let Some(art) = &theme.art.header else { return Vec::new() };
    let gap = title_width / 2.0 + HEADER_GAP * room.height();
    let height = room.height().min((room.width() / 2.0 - gap) / art.aspect());
    if height < LEAST_HEADER * room.height() {
        return Vec::new();
    }
    let left = Rect::new(-gap - height * art.aspect(), -height / 2.0, -gap, height / 2.0);
    let to_middle = Affine::translate(room.center().to_vec2());
    vec![art.stretched(left, to_middle), art.stretched(left, to_middle * Affine::FLIP_X)]
}
