//! Sights: large pictures beside the squares that they belong to. Lengths are in millimetres on the usual sheet.

use kurbo::{Line, Point, Rect, Vec2};

use super::Canvas;
use super::figure::{Figure, Layout};
use crate::diagnostic::{Code, Findings, Span};
use crate::game::Text;
use crate::geometry::{Disc, Polygon, beyond, polyline};
use crate::picture::Picture;
use crate::scene::{Item, Stroke};
use crate::sheet::Typography;
use crate::sheet::decor::Room;
use crate::theme::Theme;

/// Each try is this share of the size of the one before.
const SHRINKING: f64 = 0.93;
/// The least size of a landmark, and the least share of its size that a square's picture may shrink to.
const SMALLEST_LANDMARK: f64 = 16.0;
const LEAST_SHARE: f64 = 0.55;
/// The distance between the places that are tried.
const STEP: f64 = 2.0;
/// A sight is beside its square if the gap between them is within the first of these, in radii of the square.
/// If there is no room there it may stand as far off as the second, and a landmark as far as the third.
const REACHES: [f64; 3] = [0.8, 1.6, 4.0];
/// A sight would rather lose this share of its size than stand one radius further off.
const DISTANCE_LOSS: f64 = 0.36;
/// A landmark that is further than this from its square is tied to it by dots, of this size and pitch.
const TETHER_FROM: f64 = 11.0;
const TETHER_DOT: f64 = 1.1;
const TETHER_PITCH: f64 = 2.4;
/// The radius of the room that is kept for each later sight.
const KEPT_RADIUS: f64 = 11.0;
/// The gap between two sights.
const GAP: f64 = 2.5;
/// The feet of what stands on the ground are this far below the horizon.
const BELOW_HORIZON: f64 = 5.0;

/// A picture that is to stand in the scenery.
pub struct Sight {
    pub picture: Picture,
    /// The side of a square that is as large as the picture would like to be, in millimetres.
    pub size: f64,
    /// The largest disc in the square that it belongs to.
    pub near: Option<Disc>,
    /// The middle of the room that the track has left for it.
    pub spot: Option<Point>,
    pub caption: Option<Text>,
    /// Where the spec asks for it. Any other sight is left out without a word if there is no room.
    pub asked_at: Option<Span>,
}

/// Sights as they are printed.
#[derive(Default)]
pub struct Sights {
    pub items: Vec<Item>,
    /// The boxes that they take up.
    boxes: Vec<Rect>,
    tethers: Vec<Polygon>,
}

impl Sights {
    pub fn place(
        canvas: &Canvas<'_>,
        covered: &[Polygon],
        typography: &Typography<'_>,
        findings: &mut Findings,
    ) -> Self {
        let mut sights = Self::default();
        if canvas.sights.is_empty() {
            return sights;
        }
        let room = canvas.room(covered);
        for sight in &canvas.sights {
            let figure = Figure::new(sight, canvas.scale, typography);
            if let Some((layout, foot)) = sights.find(&figure, &room, canvas) {
                sights.boxes.extend(layout.boxes.iter().map(|&rect| rect + foot.to_vec2()));
                if let (Some(square), Some(_)) = (sight.near, &sight.asked_at) {
                    sights.tether(layout.picture + foot.to_vec2(), square, canvas.scale, typography.theme);
                }
                sights.items.push(figure.draw(&layout, foot, typography));
            } else if let Some(span) = &sight.asked_at {
                let (place, remedy) = match sight.near {
                    Some(_) => ("near its square", "choose a square at the edge of the track, "),
                    None => ("on the board", ""),
                };
                let help =
                    format!("{remedy}use fewer squares or landmarks, or write under [track]: layout = \"winding\"");
                findings.add(Code::LeftOut, span, format!("there is no room for this landmark {place}"), help);
            }
        }
        sights
    }

    pub fn outlines(&self) -> impl Iterator<Item = Polygon> {
        self.boxes.iter().copied().map(Polygon::rectangle).chain(self.tethers.iter().cloned())
    }

    /// Finds the largest layout that has room near the sight's square, and the place for its foot.
    fn find(&self, figure: &Figure<'_>, room: &Room, canvas: &Canvas<'_>) -> Option<(Layout, Point)> {
        let (sight, scale) = (figure.sight, canvas.scale);
        let is_asked = sight.asked_at.is_some();
        let least = if is_asked { sight.size.min(SMALLEST_LANDMARK * scale) } else { LEAST_SHARE * sight.size };
        let sizes =
            std::iter::successors(Some(sight.size), |size| Some(size * SHRINKING).filter(|size| *size >= least));
        let layouts: Vec<_> = sizes.filter_map(|size| figure.layout(size)).collect();
        let middles = middles(sight, least / 4.0, room, scale);
        let horizon = canvas.course.as_ref().filter(|_| figure.frame.is_none()).map(|course| course.horizon);

        // The room that was left for a later sight stays free, unless this one was asked for and that one was not.
        let later = canvas.sights.iter().skip_while(|other| !std::ptr::eq(*other, sight)).skip(1);
        let kept: Vec<_> =
            later.filter(|other| other.asked_at.is_some() || !is_asked).filter_map(|other| other.spot).collect();
        let is_free = |rect: Rect| {
            room.is_free(rect)
                && self.boxes.iter().all(|other| !other.overlaps(rect.inset(GAP * scale)))
                && kept.iter().all(|&spot| beyond(rect, spot) > KEPT_RADIUS * scale)
        };
        let fits = |layout: &Layout, foot: Point, reach: f64| {
            let mut boxes = layout.boxes.iter().map(|&rect| rect + foot.to_vec2());
            horizon.is_none_or(|horizon| foot.y > horizon + BELOW_HORIZON * scale)
                && boxes.clone().all(is_free)
                && sight
                    .near
                    .is_none_or(|square| boxes.any(|rect| beyond(rect, square.center) < (1.0 + reach) * square.radius))
        };
        let reaches = if is_asked { &REACHES[..] } else { &REACHES[..2] };
        let mut tries: Vec<_> =
            reaches.iter().flat_map(|&reach| layouts.iter().map(move |layout| (reach, layout))).collect();
        let loss = |(reach, layout): &(f64, &Layout)| DISTANCE_LOSS * reach - layout.picture.area().sqrt() / sight.size;
        tries.sort_by(|a, b| loss(a).total_cmp(&loss(b)));
        tries.into_iter().find_map(|(reach, layout)| {
            let mut feet = middles.iter().map(|&middle| middle + Vec2::new(0.0, layout.picture.height() / 2.0));
            feet.find(|&foot| fits(layout, foot, reach)).map(|foot| (layout.clone(), foot))
        })
    }

    /// Draws a dotted line from a landmark to its square, if it does not stand right beside it.
    fn tether(&mut self, picture: Rect, square: Disc, scale: f64, theme: &Theme) {
        let line = Line::new(square.center, picture.center());
        if line.length() - square.radius - picture.size().max_side() / 2.0 > TETHER_FROM * scale {
            let pen = |color, width: f64| Stroke::round(color, width * scale).dashed(&[0.01, TETHER_PITCH * scale]);
            let dots = |color, width| Item::stroke(polyline([line.p0, line.p1]), pen(color, width));
            self.items.extend([dots(theme.colors.paper, 1.5 * TETHER_DOT), dots(theme.colors.accent, TETHER_DOT)]);
            self.tethers.push(Polygon(vec![line.p0, line.p1]));
        }
    }
}

/// Lists places for a sight's middle: the nearest to its square first, or else those with the most room.
fn middles(sight: &Sight, least_room: f64, room: &Room, scale: f64) -> Vec<Point> {
    let reach =
        |square: Disc| Disc { radius: (1.0 + REACHES[2]) * square.radius + sight.size / 2.0, ..square }.bounds();
    let (area, step) = (sight.near.map_or(room.bounds, reach).intersect(room.bounds), STEP * scale);
    let (columns, rows) = ((area.width() / step) as u32, (area.height() / step) as u32);
    let point = |index: u32| area.origin() + step * Vec2::new(f64::from(index % columns), f64::from(index / columns));
    let from_spot = |point: Point| sight.spot.map_or(0.0, |spot| spot.distance(point));
    let rank = |point: Point| {
        sight.near.map_or(-room.clearance(point), |square| square.center.distance(point) + from_spot(point))
    };
    let mut ranked: Vec<_> = (0..columns * rows)
        .map(point)
        .filter(|&point| room.clearance(point) >= least_room)
        .map(|point| (rank(point), point))
        .collect();
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    ranked.into_iter().map(|(_, point)| point).collect()
}
