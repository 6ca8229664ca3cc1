//! Sights: large pictures beside the squares that they belong to. Lengths are in millimetres on the usual sheet.

use std::rc::Rc;

use kurbo::{Point, Rect, Size, Vec2};

use super::Canvas;
use crate::diagnostic::{Code, Findings, Span};
use crate::game::Text;
use crate::geometry::{Disc, POINT, Polygon, rounded};
use crate::picture::{Fit, Picture};
use crate::scene::{Item, Stroke};
use crate::sheet::Typography;
use crate::sheet::decor::{Portrait, Pose, Room};
use crate::text::{Line, Paragraph};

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
/// The gap between two sights.
const GAP: f64 = 2.5;
/// The feet of what stands on the ground are this far below the horizon.
const BELOW_HORIZON: f64 = 5.0;

/// A caption's size, and the least that it may be on any paper, in millimetres.
const CAPTION_SIZE: f64 = 10.5 * POINT;
const LEAST_CAPTION_SIZE: f64 = 8.0 * POINT;
// These are in ems of the caption.
const NARROWEST_CAPTION: f64 = 8.0;
const CAPTION_PADDING: Vec2 = Vec2::new(0.55, 0.22);
const LEADING: f64 = 1.16;
const BASELINE: f64 = 0.88;
const CAPTION_GAP: f64 = 0.15;
const PLATE_LINE: f64 = 0.07;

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
        self.boxes.iter().copied().map(Polygon::rectangle)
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
        let is_free =
            |rect: Rect| room.is_free(rect) && self.boxes.iter().all(|other| !other.overlaps(rect.inset(GAP * scale)));
        let fits = |layout: &Layout, foot: Point, reach: f64| {
            let mut boxes = layout.boxes.iter().map(|&rect| rect + foot.to_vec2());
            horizon.is_none_or(|horizon| foot.y > horizon + BELOW_HORIZON * scale)
                && boxes.clone().all(is_free)
                && sight.near.is_none_or(|square| {
                    boxes.any(|rect| distance(rect, square.center) < (1.0 + reach) * square.radius)
                })
        };
        let reaches = if is_asked { &REACHES[..] } else { &REACHES[..2] };
        reaches.iter().flat_map(|&reach| layouts.iter().map(move |layout| (reach, layout))).find_map(
            |(reach, layout)| {
                let mut feet = middles.iter().map(|&middle| middle + Vec2::new(0.0, layout.picture.height() / 2.0));
                feet.find(|&foot| fits(layout, foot, reach)).map(|foot| (layout.clone(), foot))
            },
        )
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
    let rank = |point: Point| sight.near.map_or(-room.clearance(point), |square| square.center.distance(point) + from_spot(point));
    let mut ranked: Vec<_> = (0..columns * rows)
        .map(point)
        .filter(|&point| room.clearance(point) >= least_room)
        .map(|point| (rank(point), point))
        .collect();
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    ranked.into_iter().map(|(_, point)| point).collect()
}

fn distance(rect: Rect, point: Point) -> f64 {
    point.distance(Point::new(point.x.clamp(rect.x0, rect.x1), point.y.clamp(rect.y0, rect.y1)))
}

/// A sight with its frame and its caption.
struct Figure<'a> {
    sight: &'a Sight,
    frame: Option<Portrait>,
    caption: Option<Rc<Paragraph>>,
    /// The caption's size.
    em: f64,
}

/// A figure at one size, with the middle of its picture's lower edge on the origin.
#[derive(Clone)]
struct Layout {
    picture: Rect,
    caption: Option<(Rect, Vec<Line>)>,
    boxes: Vec<Rect>,
}

impl<'a> Figure<'a> {
    fn new(sight: &'a Sight, scale: f64, typography: &Typography<'_>) -> Self {
        let is_framed = sight.picture.is_photo() || sight.picture.fit == Fit::Cover;
        Self {
            sight,
            frame: is_framed.then(|| Portrait::new(sight.picture.clone(), typography.theme)),
            caption: sight.caption.as_ref().map(|text| typography.plain(text.trim(), typography.body().italic())),
            em: (CAPTION_SIZE * scale).max(LEAST_CAPTION_SIZE),
        }
    }

    fn layout(&self, size: f64) -> Option<Layout> {
        let aspect = self.frame.as_ref().map_or(self.sight.picture.aspect(), Portrait::aspect);
        let (width, height) = (size * aspect.sqrt(), size / aspect.sqrt());
        let picture = Rect::new(-width / 2.0, -height, width / 2.0, 0.0);
        let mut boxes = match self.frame {
            Some(_) => vec![picture],
            None => Pose::upright(Point::ZERO, height).boxes(&self.sight.picture).collect(),
        };
        let mut caption = None;
        if let Some(paragraph) = &self.caption {
            let room =
                (width / self.em - 2.0 * CAPTION_PADDING.x).max(NARROWEST_CAPTION).max(paragraph.least_width() + 0.1);
            let lines = paragraph.balance(room)?;
            let text = Size::new(lines.iter().map(|line| line.width).fold(0.0, f64::max), LEADING * lines.len() as f64);
            let plate = (text + (2.0 * CAPTION_PADDING).to_size()) * self.em;
            let plate = Rect::from_origin_size((-plate.width / 2.0, CAPTION_GAP * self.em), plate);
            boxes.push(plate);
            caption = Some((plate, lines));
        }
        Some(Layout { picture, caption, boxes })
    }

    fn draw(&self, layout: &Layout, foot: Point, typography: &Typography<'_>) -> Item {
        let (theme, place, em) = (typography.theme, layout.picture + foot.to_vec2(), self.em);
        let mut items = match &self.frame {
            Some(frame) => frame.draw(place, theme),
            None => vec![self.sight.picture.onto(place, false)],
        };
        if let (Some(paragraph), Some((plate, lines))) = (&self.caption, &layout.caption) {
            let plate = *plate + foot.to_vec2();
            let pen = Stroke::round(theme.colors.ink, PLATE_LINE * em);
            items.push(Item::outlined(rounded(plate, CAPTION_PADDING.x * em / 2.0), theme.colors.paper, pen));
            let origin = |line: usize| {
                let down = CAPTION_PADDING.y + BASELINE + LEADING * line as f64;
                Point::new(plate.center().x - lines[line].width * em / 2.0, plate.y0 + down * em)
            };
            items.extend(paragraph.draw(lines, em, origin).concat());
        }
        Item::Group(crate::scene::Group::of(items))
    }
}
