//! The art on a card's front: its picture, or what says without words where it sends a piece.

use kurbo::{BezPath, Point, Rect, Size, Vec2};

use super::{DeckStyle, stock};
use crate::geometry::{circle, rounded};
use crate::picture::{Fit, Picture};
use crate::scene::{Color, Item, Stroke};
use crate::sheet::race::Sign;
use crate::sheet::swatch::Swatch;
use crate::sheet::typography::HALF_DIGIT_HEIGHT;
use crate::sheet::{Typography, decor};
use crate::text::{Align, Role, Style};

// These are shares of a motif's side.
const GAP: f64 = 0.07;
const CORNER: f64 = 0.13;
const OUTLINE: f64 = 0.018;
const PHOTO_CORNER: f64 = 0.04;
/// A drawing keeps this much room round it.
const DRAWING_MARGIN: f64 = 0.03;
/// A photo is at most this many times as wide, or as high, as its window shows.
const MOST_CROP: f64 = 1.5;
/// The point that a crop keeps if the spec gives no focus. Faces are mostly high up.
const USUAL_FOCUS: Point = Point::new(0.5, 0.38);
/// The most pips under a number, and in one row.
const MOST_PIPS: u16 = 12;
const PIPS_IN_ROW: u16 = 6;

/// One thing that a card shows.
#[derive(Clone)]
pub enum Motif {
    Picture(Box<Picture>),
    /// A colour to move to.
    Patch(Swatch),
    /// A number of squares to move, on a card that is thrown in place of dice.
    Steps(i16),
    /// A square to go to that has no picture: its number or name, and its colour.
    Square(String, Color),
    /// A sign on a disc, with a number if it has one. An arrow points back if the number is negative.
    Sign(Sign, Option<i32>),
    /// Counters to take, or to pay if the number is negative, with their picture.
    Counters(i32, Option<Box<Picture>>),
}

/// Writes a number with a true minus sign.
pub fn signed(number: i32) -> String {
    number.to_string().replace('-', "−")
}

/// Tells whether some motifs are one photo, which is cropped to its room.
pub fn is_photo(motifs: &[Motif]) -> bool {
    matches!(motifs, [Motif::Picture(picture)] if picture.fit == Fit::Cover)
}

/// Tells whether some motifs are all colours, which are stretched to fill their room.
fn are_patches(motifs: &[Motif]) -> bool {
    motifs.iter().all(|motif| matches!(motif, Motif::Patch(_)))
}

/// Finds the number of columns in which `count` motifs are largest, and their side.
fn grid(count: usize, room: Size) -> (usize, f64) {
    let side = |columns: usize| {
        let along = |length: f64, count: usize| length / (count as f64 * (1.0 + GAP) - GAP);
        along(room.width, columns).min(along(room.height, count.div_ceil(columns)))
    };
    let columns = (1..=count).max_by(|&a, &b| side(a).total_cmp(&side(b))).unwrap_or(1);
    (columns, side(columns))
}

/// Measures how much of the height of `room` the motifs take.
pub fn height(motifs: &[Motif], room: Size) -> f64 {
    match motifs {
        [] => 0.0,
        [Motif::Picture(photo)] if is_photo(motifs) => room.height.min(MOST_CROP * room.width / photo.aspect()),
        _ if are_patches(motifs) => room.height,
        [Motif::Picture(picture)] => room.height.min(room.width / picture.aspect()),
        _ => {
            let (columns, side) = grid(motifs.len(), room);
            side * (motifs.len().div_ceil(columns) as f64 * (1.0 + GAP) - GAP)
        }
    }
}

/// Draws the motifs in reading order, as large as `room` allows.
pub fn draw(motifs: &[Motif], room: Rect, look: &DeckStyle<'_>, typography: &Typography<'_>) -> Vec<Item> {
    if let [only @ Motif::Picture(_)] = motifs {
        return only.draw(room, look, typography);
    }
    let (columns, side) = grid(motifs.len(), room.size());
    let (gap, rows) = (GAP * side, motifs.len().div_ceil(columns));
    let stretched = |length: f64, count: usize| (length + gap) / count as f64 - gap;
    let size = if are_patches(motifs) {
        Size::new(stretched(room.width(), columns), stretched(room.height(), rows))
    } else {
        Size::new(side, side)
    };
    let offset = |index: usize, count: usize, length: f64| (length + gap) * (index as f64 - (count as f64 - 1.0) / 2.0);
    let mut items = Vec::new();
    for (row, motifs) in motifs.chunks(columns).enumerate() {
        for (column, motif) in motifs.iter().enumerate() {
            let center =
                room.center() + Vec2::new(offset(column, motifs.len(), size.width), offset(row, rows, size.height));
            items.extend(motif.draw(Rect::from_center_size(center, size), look, typography));
        }
    }
    items
}

impl Motif {
    fn draw(&self, place: Rect, look: &DeckStyle<'_>, typography: &Typography<'_>) -> Vec<Item> {
        let (theme, side, center) = (typography.theme, place.size().min_side(), place.center());
        let (ink, outline) = (theme.colors.ink, OUTLINE * side);
        let tile = |color: Color, line: Color| {
            Item::outlined(rounded(place.inset(-outline / 2.0), CORNER * side), color, Stroke::round(line, outline))
        };
        // Lengths in `at` and `number` are shares of the side, from the middle.
        let at = |down: f64| center + Vec2::new(0.0, down * side);
        let number = |text: &str, down: f64, size: f64, width: f64, color: Color| {
            let digits = typography.plain(text, Style::new(Role::Number, color).bold());
            let size = side * size.min(width / digits.width());
            digits.at(at(down) + Vec2::new(0.0, HALF_DIGIT_HEIGHT * size), size, Align::Center)
        };
        let medallion = || decor::medallion(None, place, stock::style(theme), theme);
        let way = |number: i32| Vec2::new(if number < 0 { -1.0 } else { 1.0 }, 0.0);
        match self {
            Self::Picture(picture) if picture.fit == Fit::Cover => {
                let place = place
                    .inflate(((MOST_CROP * picture.aspect() * place.height() - place.width()) / 2.0).min(0.0), 0.0);
                let window = rounded(place, PHOTO_CORNER * side);
                let photo =
                    picture.onto(picture.cover(place, picture.focus.unwrap_or(USUAL_FOCUS), center, 1.0), false);
                let line = Item::stroke(window.clone(), Stroke::round(ink, outline / 2.0));
                vec![Item::clipped(window, vec![photo]), line]
            }
            Self::Picture(picture) => vec![picture.placed(place.inset(-DRAWING_MARGIN * side), false)],
            Self::Patch(swatch) => vec![tile(swatch.color, swatch.line), swatch.draw(center, 0.68 * side)],
            Self::Steps(steps @ 1..) if steps.unsigned_abs() <= MOST_PIPS => {
                let pips = Item::fill(pips(steps.unsigned_abs(), at(0.42), side), look.line_color(theme));
                [number(&steps.to_string(), -0.13, 0.98, 0.95, look.ink), vec![pips]].concat()
            }
            Self::Steps(0) => number("0", 0.0, 0.98, 0.95, look.ink),
            &Self::Steps(steps) => {
                let arrow = Sign::Arrow.draw(at(0.36), 0.3 * side, way(steps.into()), look.ink);
                [number(&signed(steps.into()), -0.15, 0.85, 0.95, look.ink), vec![arrow]].concat()
            }
            Self::Square(name, color) => {
                let text = if ink.contrast(*color) >= Color::WHITE.contrast(*color) { ink } else { Color::WHITE };
                [vec![tile(*color, ink)], number(name, 0.0, 0.56, 0.82, text)].concat()
            }
            &Self::Sign(sign, None) => [medallion(), vec![sign.draw(center, 0.54 * side, way(1), look.ink)]].concat(),
            &Self::Sign(sign, Some(amount)) => {
                let sign = sign.draw(at(0.22), 0.28 * side, way(amount), look.ink);
                [medallion(), number(&amount.abs().to_string(), -0.12, 0.48, 0.5, look.ink), vec![sign]].concat()
            }
            Self::Counters(amount, picture) => {
                let text = if *amount > 0 { format!("+{amount}") } else { signed(*amount) };
                let Some(picture) = picture else {
                    return [medallion(), number(&text, 0.0, 0.52, 0.66, look.ink)].concat();
                };
                let counter = picture.filling(Rect::from_center_size(at(0.19), (0.32 * side, 0.32 * side)), false);
                [medallion(), number(&text, -0.16, 0.38, 0.52, look.ink), vec![counter]].concat()
            }
        }
    }
}

/// Draws pips for a child to count, in rows whose last lies at `foot`.
fn pips(count: u16, foot: Point, side: f64) -> BezPath {
    let rows = count.div_ceil(PIPS_IN_ROW);
    let (in_row, pitch) = (count.div_ceil(rows), side * if rows == 1 { 0.165 } else { 0.115 });
    let pip = |index: u16| {
        let (row, column) = (index / in_row, index % in_row);
        let length = in_row.min(count - row * in_row);
        let offset = Vec2::new(f64::from(column) - f64::from(length - 1) / 2.0, f64::from(row + 1) - f64::from(rows));
        circle(foot + pitch * offset, 0.4 * pitch)
    };
    (0..count).flat_map(pip).collect()
}
