//! One picture in the scenery, and the room that such pictures may take.

use kurbo::{Affine, Point, Rect};

use super::grid::{Grid, Mask};
use crate::geometry::{beyond, direction, frame_at};
use crate::picture::Picture;
use crate::scene::Item;

/// How a picture stands.
#[derive(Clone, Copy)]
pub struct Pose {
    /// The middle of its lower edge.
    pub foot: Point,
    pub height: f64,
    /// How far it is turned about its foot, clockwise.
    pub angle: f64,
    pub is_mirrored: bool,
}

impl Pose {
    pub fn upright(foot: Point, height: f64) -> Self {
        Self { foot, height, angle: 0.0, is_mirrored: false }
    }

    fn transform(self) -> Affine {
        frame_at(self.foot, direction(self.angle))
    }

    /// Gives a picture's box, with its foot on the origin.
    fn place(self, picture: &Picture) -> Rect {
        let half_width = picture.aspect() * self.height / 2.0;
        Rect::new(-half_width, -self.height, half_width, 0.0)
    }

    /// Gives boxes that together hold a picture's ink, from its head to its feet.
    pub fn boxes(self, picture: &Picture) -> impl Iterator<Item = Rect> {
        let (place, transform, rows) = (self.place(picture), self.transform(), picture.rows(self.is_mirrored));
        let row_height = self.height / rows.len() as f64;
        rows.enumerate().map(move |(index, row)| {
            let (x, top) = (|share: f64| place.x0 + share * place.width(), place.y0 + row_height * index as f64);
            transform.transform_rect_bbox(Rect::new(x(row.start), top, x(row.end), top + row_height))
        })
    }

    pub fn draw(self, picture: &Picture) -> Item {
        match picture.onto(self.place(picture), self.is_mirrored) {
            Item::Use(symbol, placement) => Item::Use(symbol, self.transform() * placement),
            other => Item::moved(self.transform(), vec![other]),
        }
    }
}

/// A picture in its place.
pub struct Thing {
    pub picture: Picture,
    pub pose: Pose,
    pub boxes: Vec<Rect>,
    pub bounds: Rect,
}

impl Thing {
    pub fn new(picture: &Picture, pose: Pose) -> Self {
        let boxes: Vec<_> = pose.boxes(picture).collect();
        let bounds = boxes.iter().copied().reduce(|all, next| all.union(next)).unwrap_or_default();
        Self { picture: picture.clone(), pose, boxes, bounds }
    }

    /// Tells whether any of this thing lies within `gap` of a box.
    pub fn is_near(&self, rect: Rect, gap: f64) -> bool {
        let rect = rect.inset(gap);
        self.bounds.overlaps(rect) && self.boxes.iter().any(|own| own.overlaps(rect))
    }
}

/// The part of the sheet that nothing covers.
pub struct Room {
    /// The inner edge of the frame.
    pub bounds: Rect,
    /// How far each point is from what is covered.
    pub distances: Grid,
    covered: Mask,
    /// What is kept clear round all that is covered.
    pub gap: f64,
}

impl Room {
    pub fn new(bounds: Rect, distances: Grid, gap: f64) -> Self {
        Self { bounds, covered: distances.mask(|distance| distance == 0.0), distances, gap }
    }

    pub fn is_free(&self, rect: Rect) -> bool {
        self.bounds.contains_rect(rect) && self.is_uncovered(rect)
    }

    /// Tells whether a box keeps clear of the board, wherever the frame is.
    pub fn is_uncovered(&self, rect: Rect) -> bool {
        !self.covered.touches(rect.inset(self.gap))
    }

    /// Gives the radius of the largest free disc round a point.
    pub fn clearance(&self, point: Point) -> f64 {
        (-beyond(self.bounds, point)).min(self.distances.at(point) - self.gap)
    }
}
