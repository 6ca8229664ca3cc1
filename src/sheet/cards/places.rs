//! The places on the board where the decks and the pot lie during the game. Each has its true size, or is left out.

use kurbo::{Affine, Point, Rect, Size, Vec2};

use super::pattern::Pattern;
use super::{DeckStyle, back};
use crate::geometry::{Polygon, frame_at, rounded};
use crate::scene::{Item, Stroke};
use crate::sheet::Typography;

// These are in millimetres.
/// How far a place's rim reaches past the card, and how far it keeps from all else.
const RIM: f64 = 1.5;
pub const CLEARANCE: f64 = 2.5;
/// The gap between two places in a line.
const GAP: f64 = 5.0;
/// The distance between the heights at which a place is tried.
const STEP: f64 = 1.0;
const CORNER_RADIUS: f64 = 3.0;
const OUTLINE_WIDTH: f64 = 0.35;
/// The opacity of the paper over the pattern, so that an empty place is not taken for a card.
const VEIL_OPACITY: f64 = 0.3;

/// Finds room for boxes within `bounds`: all in one line if they can be, and otherwise each wherever it fits.
pub fn find(sizes: &[Size], bounds: Rect, mut obstacles: Vec<Polygon>) -> Vec<Option<Rect>> {
    if let Some(places) = lined_up(sizes, bounds, &obstacles) {
        return places.into_iter().map(Some).collect();
    }
    let place = |&size: &Size| {
        let place = lined_up(&[size], bounds, &obstacles)?.pop()?;
        obstacles.push(Polygon::rectangle(place));
        Some(place)
    };
    sizes.iter().map(place).collect()
}

/// Finds room for boxes in a column or a row, upright or else on their sides. They keep well clear of all else if they can.
fn lined_up(sizes: &[Size], bounds: Rect, obstacles: &[Polygon]) -> Option<Vec<Rect>> {
    let turned: Vec<_> = sizes.iter().map(|size| Size::new(size.height, size.width)).collect();
    let (down, across) = (Vec2::new(0.0, 1.0), Vec2::new(1.0, 0.0));
    [(sizes, down), (sizes, across), (&turned, down), (&turned, across)].into_iter().find_map(|(sizes, along)| {
        let (mut line, mut end) = (Vec::new(), 0.0);
        for size in sizes {
            let length = size.to_vec2().dot(along);
            line.push(Rect::from_center_size((along * (end + length / 2.0)).to_point(), *size));
            end += length + GAP;
        }
        let whole = line.iter().copied().reduce(|a, b| a.union(b))?;
        let with_margin = |times: f64| lowest_gap(whole.inset(times * CLEARANCE).size(), bounds, obstacles);
        // Where the least margin finds no room, a wider one cannot.
        let tight = with_margin(1.0)?;
        let shift = [4.0, 2.5, 1.6].into_iter().find_map(with_margin).unwrap_or(tight) - whole.center();
        Some(line.into_iter().map(|place| place + shift).collect())
    })
}

/// Finds the middle of a box that touches no obstacle, halfway up the lowest stretch that has room for it.
fn lowest_gap(size: Size, bounds: Rect, obstacles: &[Polygon]) -> Option<Point> {
    let at_height = |step: i32| {
        let bottom = bounds.y1 - STEP * f64::from(step);
        let top = bottom - size.height;
        let mut taken: Vec<_> = obstacles.iter().filter_map(|obstacle| obstacle.reach(top, bottom)).collect();
        taken.sort_by(|a, b| a.start.total_cmp(&b.start));
        let mut left = bounds.x0;
        for strip in taken.into_iter().chain(std::iter::once(bounds.x1..bounds.x1)) {
            let right = strip.start.min(bounds.x1);
            if right - left >= size.width {
                return Some(Point::new(left.midpoint(right), top.midpoint(bottom)));
            }
            left = left.max(strip.end);
        }
        None
    };
    let steps = ((bounds.height() - size.height) / STEP).floor() as i32;
    let stretch: Vec<_> = (0..=steps).map(at_height).skip_while(Option::is_none).map_while(|center| center).collect();
    stretch.get(stretch.len() / 2).copied()
}

/// Gives the size of a deck's place.
pub fn size(card: Size) -> Size {
    card + Size::new(2.0 * RIM, 2.0 * RIM)
}

/// Draws a deck's place as a pale copy of its back, on its side if `place` is.
pub fn draw(look: &DeckStyle<'_>, place: Rect, typography: &Typography<'_>) -> Item {
    let pattern = Pattern::new(look, typography.theme);
    let (colors, card) = (&typography.theme.colors, look.size.to_rect());
    let window = rounded(card, CORNER_RADIUS - RIM / 2.0);
    let mut ground = vec![Item::fill(window.clone(), pattern.ground)];
    for (column, row) in [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)] {
        ground.push(Item::Use(pattern.tiles.clone(), Affine::translate((column * card.width(), row * card.height()))));
    }
    if !colors.is_black_ink {
        ground.push(Item::fill(window.clone(), colors.paper).faded(VEIL_OPACITY));
    }
    let mut items = vec![
        Item::outlined(rounded(card.inset(RIM), CORNER_RADIUS), colors.paper, Stroke::round(colors.ink, OUTLINE_WIDTH)),
        Item::clipped(window.clone(), ground),
        Item::stroke(window, Stroke::round(look.line_color(typography.theme), OUTLINE_WIDTH)),
    ];
    // A name that does not fit is reported with the cards.
    items.extend(back::emblem(look, typography).unwrap_or_default());
    let is_sideways = (card.width() - card.height()) * (place.width() - place.height()) < -1e-6;
    let along = if is_sideways { Vec2::new(0.0, -1.0) } else { Vec2::new(1.0, 0.0) };
    Item::moved(frame_at(place.center(), along) * Affine::translate(Point::ZERO - card.center()), items)
}
