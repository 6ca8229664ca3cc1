//! Squares as outlines on a page, in millimetres with y downward. It knows nothing of colours or rules.

mod curve;
mod drawn;
mod paper;
mod polygon;
mod ring;
mod road;
mod serpentine;
mod spiral;
mod winding;

use kurbo::{Affine, BezPath, Line, Point, Rect, Vec2};

pub use curve::{Curve, circle, divided, length_of, polyline, rounded};
pub use drawn::{Drawn, Unfit};
pub use paper::{INCH, Length, Orientation, POINT, Paper};
pub use polygon::{Disc, Polygon};
pub use ring::Ring;
pub use road::{Flaw, Fork, Land, Spot};
pub use serpentine::Serpentine;
pub use spiral::Spiral;
pub use winding::{Winding, Wishes};

/// How a race track runs over the sheet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TrackForm {
    #[default]
    Spiral,
    Serpentine,
    Winding,
    Loop,
}

/// The outline of a spiral.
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
    /// The outline runs along the middle of the walls.
    pub outline: BezPath,
    /// The same outline, flattened.
    pub polygon: Polygon,
    /// The largest disc that it holds.
    pub disc: Disc,
    /// The unit vector toward the next square.
    pub heading: Vec2,
    /// The line that a piece enters by, from the inner wall to the outer. The first square has none.
    pub entry: Option<Line>,
    /// The line that a piece leaves by, along the main track. The goal has none.
    pub exit: Option<Line>,
    /// The lines by which a branch leaves or joins here.
    pub side_gates: Vec<Line>,
    /// The two sides that an arch over the square stands on. `None` means its entry and its exit.
    pub jambs: Option<[Line; 2]>,
}

impl Cell {
    /// Makes a square from its outline. `middle` is a point well inside the outline.
    pub fn new(outline: BezPath, middle: Point, heading: Vec2, entry: Option<Line>) -> Self {
        let polygon = Polygon::of(&outline);
        let disc = polygon.largest_disc_near(middle);
        Self { disc, polygon, outline, heading, entry, exit: None, side_gates: Vec::new(), jambs: None }
    }

    /// Gives the unit vector from the inner wall to the outer, halfway between the two gates. The goal has none.
    pub fn outward(&self) -> Option<Vec2> {
        let (exit, along) = (self.exit?, |gate: Line| (gate.p1 - gate.p0).normalize());
        Some((along(self.entry.unwrap_or(exit)) + along(exit)).normalize())
    }

    /// Gives each of a row of squares the next one's entry as its exit.
    fn in_a_row(mut cells: Vec<Self>) -> Vec<Self> {
        for next in 1..cells.len() {
            cells[next - 1].exit = cells[next].entry;
        }
        cells
    }
}

/// The room for the title and the short rules.
#[derive(Clone, Debug)]
pub struct Panel {
    pub room: Polygon,
    /// What a crowded panel may take instead. It includes corners where ornaments would stand.
    pub larger_room: Option<Rect>,
    /// Whether the track surrounds the panel. If not, the panel is a rectangle that needs its own background.
    pub is_enclosed: bool,
}

impl Panel {
    /// Makes a panel that stands on its own.
    fn plaque(room: Rect) -> Self {
        Self { room: Polygon::rectangle(room), larger_room: None, is_enclosed: false }
    }

    /// Makes a panel that fills a room which the track surrounds.
    fn enclosed(room: Polygon) -> Self {
        Self { room, larger_room: None, is_enclosed: true }
    }
}

/// A race's squares, laid out.
#[derive(Clone, Debug)]
pub struct Track {
    /// From the start to the goal, and then the squares of each branch.
    pub cells: Vec<Cell>,
    /// The lines that no piece crosses.
    pub walls: Vec<BezPath>,
    /// The area that the track encloses. Its squares are drawn over it.
    pub ground: BezPath,
    pub panel: Panel,
    /// The distance from wall to wall.
    pub band: f64,
    /// What lies round a track that runs through open land. A spiral and a serpentine have none.
    pub land: Option<Land>,
}

impl Track {
    /// Gives the width of the disc that the smallest square holds.
    pub fn narrowest(&self) -> f64 {
        self.cells.iter().map(|cell| 2.0 * cell.disc.radius).fold(f64::INFINITY, f64::min)
    }
}

/// Does what `f64::min` does in one instruction instead of six, as long as `known` is a number.
#[inline]
pub fn lesser(known: f64, other: f64) -> f64 {
    if other < known { other } else { known }
}

/// Does the same for `f64::max`.
#[inline]
pub fn greater(known: f64, other: f64) -> f64 {
    if other > known { other } else { known }
}

/// Returns the unit vector at an angle. Angles run clockwise on the page.
pub fn direction(angle: f64) -> Vec2 {
    Vec2::new(libm::cos(angle), libm::sin(angle))
}

pub fn angle_of(vector: Vec2) -> f64 {
    libm::atan2(vector.y, vector.x)
}

/// Returns the transform that moves the origin to `at`, turns the x axis toward `along`, and scales by its length.
pub fn frame_at(at: Point, along: Vec2) -> Affine {
    Affine::new([along.x, along.y, -along.y, along.x, at.x, at.y])
}

/// Returns the largest rectangle with the proportions of `like` that is centred in `room`.
pub fn fitted(like: Rect, room: Rect) -> Rect {
    let scale = (room.width() / like.width()).min(room.height() / like.height());
    Rect::from_center_size(room.center(), like.size() * scale)
}

/// Returns the transform that maps the rectangle `from` onto `to`.
pub fn mapping(from: Rect, to: Rect) -> Affine {
    let (x, y) = (to.width() / from.width(), to.height() / from.height());
    Affine::new([x, 0.0, 0.0, y, to.x0 - from.x0 * x, to.y0 - from.y0 * y])
}

/// Returns the transform that turns about `center`, until the x axis points along a unit vector.
pub fn turn_about(center: Point, along: Vec2) -> Affine {
    frame_at(center, along) * Affine::translate(-center.to_vec2())
}

/// Measures the distance from a box to a point, which is negative inside the box.
pub fn beyond(rect: Rect, point: Point) -> f64 {
    let (x, y) = (greater(rect.x0 - point.x, point.x - rect.x1), greater(rect.y0 - point.y, point.y - rect.y1));
    if x > 0.0 && y > 0.0 { (x * x + y * y).sqrt() } else { greater(x, y) }
}
