//! What a track in open land must leave room for, and how wide its squares would like to be.

use kurbo::Size;

use super::appearance::Appearance;
use crate::design::Design;
use crate::game::{Game, Race};
use crate::geometry::Wishes;
use crate::picture::Fit;
use crate::rulebook::{Block, Inline};
use crate::sheet::canvas::Canvas;
use crate::theme::BackdropStyle;

/// The share of the height that is left to the sky.
const SKY: f64 = 0.12;
/// The side of the corner that is kept for an ornament of the spec's, in millimetres on the usual sheet.
const ORNAMENT_CORNER: f64 = 36.0;

// The room that each part of the panel takes, in square millimetres on the usual sheet.
const PANEL_BORDER: f64 = 1700.0;
const TITLE_LETTER: f64 = 80.0;
const SUBTITLE_LETTER: f64 = 18.0;
const RULES_LETTER: f64 = 11.5;
const EMBLEM: f64 = 4200.0;
/// A title counts as having at least and at most this many letters. A longer one is set smaller.
const TITLE_LETTERS: (f64, f64) = (14.0, 32.0);
/// The end of a paragraph, or a picture in one, takes the room of this many letters.
const LINE_END: usize = 24;
const INLINE_PICTURE: usize = 6;
/// The short rules give way until the panel takes no more than this share of the sheet...
const USUAL_PANEL: f64 = 0.115;
/// ...but the user's own words may take this share.
const LARGEST_PANEL: f64 = 0.3;
/// The panel's width over its height.
const PANEL_ASPECT: f64 = 2.1;

/// A square needs this many square millimetres for each letter of its text, and this many more.
const TEXT_LETTER: f64 = 17.0;
const TEXT_SQUARE: f64 = 450.0;
/// A board has room to spare if its squares need no more than this share of it.
const ROOMY: f64 = 0.3;
/// The band that a photo would like, in millimetres.
const PHOTO_BAND: f64 = 48.0;

/// Gathers the wishes. `summaries` are the short rules, the longest first, and `decks` the sizes of their places.
pub fn of(
    race: &Race,
    game: &Game,
    summaries: &[Vec<Block>],
    appearances: &[Appearance],
    decks: Vec<Size>,
    canvas: &Canvas<'_>,
    design: &Design,
) -> Wishes {
    let styles_with_sky = [BackdropStyle::NightSky, BackdropStyle::Engraved, BackdropStyle::Meadow];
    let has_sky = design.background.is_none() && styles_with_sky.contains(&design.theme.backdrop.style);

    let wanted = band(race, appearances);
    let has_room =
        design.background.is_none() && wanted * wanted * appearances.len() as f64 <= ROOMY * canvas.area.area();
    Wishes {
        panel: panel(game, summaries, canvas, design),
        sky: if has_sky { SKY * canvas.area.height() } else { 0.0 },
        decks,
        spots: super::surroundings::spots(race, &design.theme, has_room),
        kept: canvas.required_corners(ORNAMENT_CORNER).collect(),
        band: wanted,
        has_scenery: design.background.is_some() || design.theme.backdrop.style != BackdropStyle::None,
    }
}

/// Guesses the size of a panel that holds the title, the emblems and the longest short rules that it can afford.
fn panel(game: &Game, summaries: &[Vec<Block>], canvas: &Canvas<'_>, design: &Design) -> Size {
    let letters = |text: &str| text.chars().count() as f64;
    // Small print grows with the sheet, but does not shrink with it.
    let (large, small) = (canvas.scale * canvas.scale, canvas.scale.max(1.0) * canvas.scale.max(1.0));
    let emblems = f64::from(u8::from(game.portrait.is_some()) + u8::from(design.arms.is_some()));
    let title = TITLE_LETTER * letters(&game.title).clamp(TITLE_LETTERS.0, TITLE_LETTERS.1);
    let lesser: f64 = [&game.subtitle, &game.dedication].into_iter().flatten().map(|text| letters(text)).sum();
    let fixed = large * (PANEL_BORDER + title + EMBLEM * emblems) + small * SUBTITLE_LETTER * lesser;
    let sheet = canvas.area.area();
    let areas = summaries.iter().map(|blocks| fixed + small * RULES_LETTER * length(blocks) as f64);
    let affordable = |area: &f64| *area <= USUAL_PANEL * sheet + large * EMBLEM * emblems;
    let area = areas.clone().find(affordable).or(areas.reduce(f64::min)).unwrap_or(fixed).min(LARGEST_PANEL * sheet);
    let width = (area * PANEL_ASPECT).sqrt().min(canvas.area.width());
    Size::new(width, area / width)
}

/// Counts the letters whose room some blocks take.
fn length(blocks: &[Block]) -> usize {
    let line = |inlines: &Vec<Inline>| {
        let letters = |inline: &Inline| match inline {
            Inline::Text(text, _) => text.chars().count(),
            Inline::Picture(_) => INLINE_PICTURE,
        };
        LINE_END + inlines.iter().map(letters).sum::<usize>()
    };
    let block = |block: &Block| match block {
        Block::Heading(_, inlines) | Block::Paragraph(inlines) => line(inlines),
        Block::List(_, items) => items.iter().map(|item| length(item)).sum(),
        Block::Quote(blocks) => length(blocks),
        Block::Table(rows) => rows.iter().flatten().map(line).sum(),
        Block::Rule => LINE_END,
    };
    blocks.iter().map(block).sum()
}

/// Gives the width of band that the fullest square would like.
fn band(race: &Race, appearances: &[Appearance]) -> f64 {
    let wanted = |(square, appearance): (_, &Appearance)| {
        let face = race.face(square);
        let letters: usize = [&face.text, &face.caption].into_iter().flatten().map(|text| text.chars().count()).sum();
        let is_photo = appearance.picture.as_ref().is_some_and(|picture| picture.fit == Fit::Cover);
        if is_photo { PHOTO_BAND } else { (TEXT_SQUARE + TEXT_LETTER * letters as f64).sqrt() }
    };
    race.all_squares().zip(appearances).filter(|(square, _)| !race.is_goal(*square)).map(wanted).fold(0.0, f64::max)
}
