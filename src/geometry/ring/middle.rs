//! The middle of a ring: the panel, and the decks beside or below it.

use kurbo::{Point, Rect, Size, Vec2};

use crate::geometry::winding::Field;
use crate::geometry::{Panel, Polygon, Wishes, rounded};

/// The gap between the parts, and between them and the ring, in millimetres.
const GAP: f64 = 6.0;
/// A panel that has room is made this much larger than it need be, or less.
const ENLARGEMENTS: [f64; 5] = [1.45, 1.3, 1.15, 1.0, 0.9];
/// Scenery surrounds the panel and the decks if they take less than this share of the middle.
const MOST_AMID_SCENERY: f64 = 0.42;

pub struct Middle {
    pub panel: Panel,
    pub decks: Vec<Rect>,
}

impl Middle {
    /// Fills the inside of a ring. The panel is a plaque amid scenery, or else takes all that the decks leave.
    pub fn within(inside: &Field, wishes: &Wishes) -> Self {
        let fits = |middle: &Self| {
            let mut corners = middle.rects().flat_map(|rect| Polygon::rectangle(rect).0);
            corners.all(|corner| inside.room(corner) >= GAP)
        };
        let leaves_room =
            |middle: &Self| middle.rects().map(|rect| rect.area()).sum::<f64>() < MOST_AMID_SCENERY * inside.area();
        let mut plaques = ENLARGEMENTS.into_iter().flat_map(|factor| {
            [true, false]
                .map(|is_row| Self::around(inside.bounds.center(), wishes.panel * factor, &wishes.decks, is_row))
        });
        let plaque = plaques.find(|middle| wishes.has_scenery && fits(middle) && leaves_room(middle));
        plaque.or_else(|| Self::filled(inside, wishes, &wishes.decks)).unwrap_or_else(|| Self {
            panel: Panel::enclosed(Polygon::of(&rounded(inside.bounds, inside.corner))),
            decks: Vec::new(),
        })
    }

    /// Puts a plaque at `center`, with the decks on both sides of it if `is_row`, and otherwise below it.
    pub fn around(center: Point, panel: Size, decks: &[Size], is_row: bool) -> Self {
        let mut panel = Rect::from_center_size(center, panel);
        let (left, right) = decks.split_at(if is_row { decks.len() / 2 } else { 0 });
        let mut places = row(left, Point::new(panel.x0 - GAP - width(left) / 2.0, center.y));
        let beside = Point::new(panel.x1 + GAP + width(right) / 2.0, center.y);
        let below = Point::new(center.x, panel.y1 + GAP + height(right) / 2.0);
        places.extend(row(right, if is_row { beside } else { below }));
        let shift = center - places.iter().fold(panel, |all, &place| all.union(place)).center();
        panel = panel + shift;
        Self { panel: Panel::plaque(panel), decks: places.into_iter().map(|place| place + shift).collect() }
    }

    /// Puts the decks as far toward one end as they go, and gives the panel the rest, if that is enough.
    fn filled(inside: &Field, wishes: &Wishes, decks: &[Size]) -> Option<Self> {
        let (bounds, whole) = (inside.bounds, Polygon::of(&rounded(inside.bounds, inside.corner)));
        let column: Vec<Size> = decks.iter().map(|deck| Size::new(deck.height, deck.width)).collect();
        let at_end = |(way, is_column): (Vec2, bool)| {
            let lined_up = |step: usize| {
                let center = bounds.center() + way * step as f64;
                if is_column {
                    row(&column, center).into_iter().map(|place| turned(place, center)).collect()
                } else {
                    row(decks, center)
                }
            };
            let fits = |places: &Vec<Rect>| {
                places.iter().flat_map(|&place| Polygon::rectangle(place).0).all(|corner| inside.room(corner) >= GAP)
            };
            let places = (0..bounds.size().max_side() as usize).map(lined_up).take_while(fits).last()?;
            let edge = places.iter().map(|place| place.origin().to_vec2().dot(way)).reduce(f64::min)?;
            let room = whole.cut(|point| edge - point.to_vec2().dot(way));
            Some(Self { panel: Panel::enclosed(room), decks: places })
        };
        let (right, down) = (Vec2::new(1.0, 0.0), Vec2::new(0.0, 1.0));
        let area = |middle: &Self| middle.panel.room.bounds().area();
        let tries = [(right, true), (right, false), (down, false)].into_iter().filter(|_| !decks.is_empty());
        tries
            .filter_map(at_end)
            .max_by(|a, b| area(a).total_cmp(&area(b)))
            .filter(|best| area(best) >= wishes.panel.area())
    }

    fn rects(&self) -> impl Iterator<Item = Rect> {
        self.decks.iter().copied().chain([self.panel.room.bounds()])
    }

    /// Gives the box round all the parts, with a gap.
    pub fn bounds(&self) -> Rect {
        self.rects().fold(self.panel.room.bounds(), |all, rect| all.union(rect)).inset(GAP / 2.0)
    }
}

fn width(decks: &[Size]) -> f64 {
    decks.iter().map(|deck| deck.width + GAP).sum::<f64>() - GAP
}

fn height(decks: &[Size]) -> f64 {
    decks.iter().map(|deck| deck.height).fold(0.0, f64::max)
}

/// Puts boxes side by side round `center`.
fn row(decks: &[Size], center: Point) -> Vec<Rect> {
    let mut right = center.x - width(decks) / 2.0 - GAP;
    let place = |&deck: &Size| {
        right += GAP + deck.width;
        Rect::from_center_size((right - deck.width / 2.0, center.y), deck)
    };
    decks.iter().map(place).collect()
}

/// Swaps x and y about `center`, which turns a row into a column.
fn turned(rect: Rect, center: Point) -> Rect {
    let offset = rect.center() - center;
    Rect::from_center_size(center + Vec2::new(offset.y, offset.x), (rect.height(), rect.width()))
}
