//! Sets the game's title where it is displayed: on the board, and over the rules.

use kurbo::{Affine, Point, Rect, Shape, Vec2};
use unicode_segmentation::UnicodeSegmentation;

use super::{HEADER_GAP, illumination, painter, title_spans};
use crate::geometry::{POINT, fitted, mapping};
use crate::scene::Item;
use crate::sheet::Typography;
use crate::sheet::flow::{Flow, Slice, TooWide};
use crate::text::{Align, Spans, Style};
use crate::theme::Theme;

/// A smaller title has no illuminated initial: its fine work would be lost, and room is short there.
const SMALLEST_ILLUMINATED: f64 = 17.0 * POINT;
/// The marks that may stand before the initial.
const OPENING_MARKS: [char; 2] = ['¡', '¿'];
/// The printer's flower that stands right of a title, and its height as a share of the room's.
const FLEURON: &str = "\u{2767}";
const FLEURON_HEIGHT: f64 = 0.62;

/// Finds where the letter to illuminate stands in a trimmed title, if the theme and the script allow one.
fn initial(title: &str, theme: &Theme) -> Option<(usize, char)> {
    let words = title.trim_start_matches(OPENING_MARKS);
    let (first, letter) = (words.graphemes(true).next()?, words.chars().next()?);
    let is_wanted = painter(theme.title).is_illuminated && first.len() == letter.len_utf8();
    (is_wanted && illumination::stands_alone(letter)).then_some((title.len() - words.len(), letter))
}

/// Styles the title as [`display_title`] sets it where there is room.
pub fn display_spans(title: &str, theme: &Theme) -> Spans {
    let (title, spans) = (title.trim(), title_spans(title, theme));
    let (Some((at, letter)), Some(&(_, style))) = (initial(title, theme), spans.first()) else { return spans };
    let initial = Style { is_initial: true, has_small_caps: false, ..style.colored(theme.colors.trim) };
    let mut all = vec![(title[..at].to_owned(), style), (letter.to_string(), initial)];
    let mut to_skip = at + letter.len_utf8();
    for (text, style) in spans {
        let skipped = to_skip.min(text.len());
        to_skip -= skipped;
        all.push((text[skipped..].to_owned(), style));
    }
    all.retain(|(text, _)| !text.is_empty());
    all
}

/// Sets the title in centred lines, with an illuminated initial if its style has one and there is room.
pub fn display_title(title: &str, flow: Flow, typography: &Typography<'_>) -> Result<Vec<Slice>, TooWide> {
    let theme = typography.theme;
    if flow.size >= SMALLEST_ILLUMINATED
        && let Some((at, _)) = initial(title.trim(), theme)
        && let Ok(mut lines) = flow.lines(display_spans(title, theme), Align::Center, typography)
        && let Some(first) = lines.first_mut()
        && (flow.is_trial || illuminate(&mut first.items, at, flow.width / 2.0, theme).is_some())
    {
        let rise = Vec2::new(0.0, illumination::RISE * flow.size);
        first.height += rise.y;
        first.items = vec![Item::moved(Affine::translate(rise), std::mem::take(&mut first.items))];
        return Ok(lines);
    }
    flow.lines(title_spans(title, theme), Align::Center, typography)
}

/// Illuminates the letter that stands `at` this place in a line's text. It stays a part of that text.
fn illuminate(line: &mut Vec<Item>, at: usize, middle_x: f64, theme: &Theme) -> Option<()> {
    let Some(Item::Text(text)) = line.last_mut() else { return None };
    let run = text.runs.iter_mut().find(|run| run.glyphs.iter().any(|glyph| glyph.text.start == at))?;
    let [under, over] = illumination::illuminate(run, middle_x, &theme.colors)?;
    text.has_stray_letter = true;
    line.insert(0, Item::named("initial", None, under));
    line.push(Item::named("gilding", None, over));
    Some(())
}

/// Draws a printer's flower on both sides of an illuminated title that takes up `title_width` in the middle of `room`.
pub fn fleurons(room: Rect, title_width: f64, typography: &Typography<'_>) -> Vec<Item> {
    let (theme, side) = (typography.theme, FLEURON_HEIGHT * room.height());
    let gap = title_width / 2.0 + HEADER_GAP * room.height();
    let right = Rect::new(gap, -side / 2.0, gap + 2.0 * side, side / 2.0);
    if !painter(theme.title).is_illuminated || theme.art.header.is_some() || right.x1 > room.width() / 2.0 {
        return Vec::new();
    }
    // It is drawn as a shape, so that it is neither searched nor read aloud.
    let set = typography.plain(FLEURON, typography.body()).at(Point::ZERO, side, Align::Start);
    let Some(Item::Text(text)) = set.last() else { return Vec::new() };
    let flower: kurbo::BezPath = text.runs.iter().flat_map(illumination::outline).collect();
    let ink = flower.bounding_box();
    if ink.is_zero_area() {
        return Vec::new();
    }
    let place = |mirror| Affine::translate(room.center().to_vec2()) * mirror * mapping(ink, fitted(ink, right));
    [Affine::IDENTITY, Affine::FLIP_X].map(|mirror| Item::fill(place(mirror) * &flower, theme.colors.accent)).to_vec()
}
