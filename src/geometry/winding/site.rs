//! Shares out the sheet before a track is laid: the sky, the panel, the decks, and the places of start and goal.

use kurbo::{Point, Rect, Size, Vec2};

use super::field::Field;
use crate::random::Random;

/// The gap round the panel and between decks, as a share of the sheet's shorter side.
pub const GAP: f64 = 0.016;
/// A panel that leaves less than this share of the width beside it stands in the middle.
const LEAST_BESIDE_PANEL: f64 = 0.3;
/// The places of start and goal, in shares of the field's width and height. Seeds take them in turn, so that the next
/// seed always looks different.
const ENDS: [[(f64, f64); 2]; 8] = [
    [(0.4, 1.0), (1.0, 0.0)],
    [(0.0, 1.0), (1.0, 0.0)],
    [(0.6, 1.0), (0.6, 0.0)],
    [(0.0, 0.3), (1.0, 0.0)],
    [(0.0, 1.0), (0.65, 0.45)],
    [(1.0, 1.0), (1.0, 0.0)],
    [(0.0, 1.0), (0.7, 0.0)],
    [(0.0, 0.3), (1.0, 0.55)],
];
/// A field is long if one side is this many times the other.
const LONG_FIELD: f64 = 2.3;
/// An end that is not at a side lies up to this share of the width from its place.
const STRAY: f64 = 0.08;

/// What stands on the sheet beside the track.
pub struct Site {
    pub field: Field,
    pub panel: Rect,
    pub decks: Vec<Rect>,
    /// The points that the start and the goal lie as near to as they can.
    pub ends: [Point; 2],
}

impl Site {
    /// `sky` is the height that the track leaves free. It gives `None` if the decks have no room.
    pub fn new(area: Rect, sky: f64, panel: Size, decks: &[Size], kept: &[Rect], seed: u64) -> Option<Self> {
        let random = &mut Random::new(seed);
        let gap = GAP * area.size().min_side();
        let bounds = Rect { y0: area.y0 + sky, ..area };
        // All is laid out with the panel on the left, and then mirrored for one seed in three.
        let is_mirrored = seed.is_multiple_of(3);
        let mirror = |point: Point| if is_mirrored { Point::new(area.x0 + area.x1 - point.x, point.y) } else { point };
        let mirror_rect = |rect: Rect| Rect::from_points(mirror(rect.origin()), mirror(Point::new(rect.x1, rect.y1)));
        let on_top = |rect: &&Rect| rect.y0 < area.y0 + panel.height;
        let corner = kept.iter().filter(on_top).map(|&rect| mirror_rect(rect)).filter(|rect| rect.x0 < area.center().x);
        let spare = area.width() - panel.width;
        let is_centered = spare < LEAST_BESIDE_PANEL * area.width();
        let left = if is_centered { area.x0 + spare / 2.0 } else { corner.fold(area.x0, |x, rect| x.max(rect.x1)) };
        let panel = Rect::from_origin_size((left, area.y0), panel);

        let at = |x: f64, y: f64| Point::new(bounds.x0 + x * bounds.width(), bounds.y0 + y * bounds.height());
        let mut near = |(x, y): (f64, f64)| at(if x.fract() > 0.0 { x + random.between(-STRAY, STRAY) } else { x }, y);
        let [start, goal] = ends(bounds.size(), seed).map(&mut near);
        let takes_right_corner = [start, goal].contains(&at(1.0, 1.0));
        let deck_corner = at(if takes_right_corner { 0.0 } else { 1.0 }, 1.0);
        let mut places = deck_places(decks, bounds, deck_corner, gap)?;
        let lift =
            kept.iter().map(|&rect| mirror_rect(rect)).filter(|rect| places.iter().any(|place| place.overlaps(*rect)));
        let lift = lift.fold(0.0, |lift: f64, rect| lift.max(bounds.y1 - rect.y0));
        places.iter_mut().for_each(|place| *place = *place - Vec2::new(0.0, lift));
        let all_decks = places.iter().copied().reduce(|all, place| all.union(place));
        if all_decks.is_some_and(|all| all.overlaps(panel.inset(gap)) || all.y0 < bounds.y0) {
            return None;
        }
        let mut blocks: Vec<Rect> =
            all_decks.into_iter().chain([panel]).map(|rect| mirror_rect(rect).inset(gap)).collect();
        blocks.extend(kept);
        let blocks = blocks.into_iter().map(|block| anchored(block, area)).collect();
        let decks = places.into_iter().map(mirror_rect).collect();
        let field = Field { bounds, corner: 0.0, blocks, sway: Some(random.between(0.0, 1.0)) };
        Some(Self { field, panel: mirror_rect(panel), decks, ends: [start, goal].map(mirror) })
    }
}

/// Picks the places of start and goal. On a long field they lie at its two ends, or part of it might stay empty.
fn ends(field: Size, seed: u64) -> [(f64, f64); 2] {
    let suits = |[start, goal]: &[(f64, f64); 2]| {
        let span = if field.width > field.height { start.0 - goal.0 } else { start.1 - goal.1 };
        field.max_side() < LONG_FIELD * field.min_side() || span.abs() >= 1.0
    };
    let suitable: Vec<_> = ENDS.into_iter().filter(suits).collect();
    suitable[(seed % suitable.len() as u64) as usize]
}

/// Stretches a block far past each edge of the sheet that it touches, so that nothing is pushed out behind it.
fn anchored(block: Rect, area: Rect) -> Rect {
    let far = area.size().max_side();
    let past = |touches: bool| if touches { far } else { 0.0 };
    Rect::new(
        block.x0 - past(block.x0 <= area.x0),
        block.y0 - past(block.y0 <= area.y0),
        block.x1 + past(block.x1 >= area.x1),
        block.y1 + past(block.y1 >= area.y1),
    )
}

/// Puts the decks in a row along the foot of the sheet, from one of its corners.
fn deck_places(decks: &[Size], bounds: Rect, corner: Point, gap: f64) -> Option<Vec<Rect>> {
    /// The share of the sheet's width that the decks may take.
    const WIDEST_ROW: f64 = 0.62;
    let width = decks.iter().map(|deck| deck.width + gap).sum::<f64>() - gap;
    let mut left = if corner.x > bounds.center().x { bounds.x1 - width } else { bounds.x0 };
    let place = |deck: &Size| {
        left += deck.width + gap;
        Rect::new(left - deck.width - gap, bounds.y1 - deck.height, left - gap, bounds.y1)
    };
    (width <= WIDEST_ROW * bounds.width()).then(|| decks.iter().map(place).collect())
}
