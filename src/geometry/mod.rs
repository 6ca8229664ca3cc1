//! Squares as outlines on a page, in millimetres with y downward. It knows nothing of colours or rules.

mod curve;
mod paper;
mod polygon;
mod serpentine;
mod spiral;

use kurbo::{Affine, BezPath, Line, Point, Rect, Vec2};

pub use curve::{Curve, circle, polyline, rounded};
pub use paper::{INCH, Length, Orientation, POINT, Paper};
pub use polygon::{Disc, Polygon};
pub use serpentine::Serpentine;
pub use spiral::Spiral;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    #[default]
    Spiral,
    Serpentine,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shape {
    #[default]
    Oval,
    Round,
    Rounded,
    Square,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Direction {
    #[default]
    Counterclockwise,
    Clockwise,
}

/// One square of a track.
#[derive(Clone, Debug)]
pub struct Cell {
    /// Along the middle of its walls.
    pub outline: BezPath,
    pub polygon: Polygon,
    /// The largest disc that it holds.
    pub disc: Disc,
    /// The way to the next square, of length 1.
    pub heading: Vec2,
    /// The line that a piece enters by, from the inner wall to the outer. The first square has none.
    pub entry: Option<Line>,
    /// The two sides that an arch over it would stand on, where those are not its ways in and out.
    pub jambs: Option<[Line; 2]>,
}

impl Cell {
    /// `middle` is a point well inside the outline.
    pub fn new(outline: BezPath, middle: Point, heading: Vec2, entry: Option<Line>) -> Self {
        let polygon = Polygon::of(&outline);
        Self { disc: polygon.largest_disc_near(middle), polygon, outline, heading, entry, jambs: None }
    }
}

/// The room for the title and the short rules.
#[derive(Clone, Debug)]
pub struct Panel {
    pub room: Polygon,
    /// It lies in the track's own middle. Otherwise it is a rectangle that needs a ground of its own.
    pub is_enclosed: bool,
}

/// A race's squares, laid out.
#[derive(Clone, Debug)]
pub struct Track {
    /// From the start to the goal.
    pub cells: Vec<Cell>,
    /// The lines that no piece crosses.
    pub walls: Vec<BezPath>,
    /// What the track encloses, which its squares are drawn over.
    pub ground: BezPath,
    pub panel: Panel,
    /// The distance from wall to wall.
    pub band: f64,
}

/// The vector of length 1 at an angle, which is clockwise on the page.
pub fn direction(angle: f64) -> Vec2 {
    Vec2::new(libm::cos(angle), libm::sin(angle))
}

pub fn angle_of(vector: Vec2) -> f64 {
    libm::atan2(vector.y, vector.x)
}

/// Takes the origin to `at`, and the x axis to `along`, whose length is the scale.
pub fn frame_at(at: Point, along: Vec2) -> Affine {
    Affine::new([along.x, along.y, -along.y, along.x, at.x, at.y])
}

/// The largest rectangle with the proportions of `like` that is centred in `room`.
pub fn fitted(like: Rect, room: Rect) -> Rect {
    let scale = (room.width() / like.width()).min(room.height() / like.height());
    Rect::from_center_size(room.center(), like.size() * scale)
}

/// Takes the rectangle `from` onto `to`.
pub fn mapping(from: Rect, to: Rect) -> Affine {
    let (x, y) = (to.width() / from.width(), to.height() / from.height());
    Affine::new([x, 0.0, 0.0, y, to.x0 - from.x0 * x, to.y0 - from.y0 * y])
}
