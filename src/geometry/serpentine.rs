//! A track that runs to and fro in rows, from the bottom of the sheet to the top.

use kurbo::{Affine, BezPath, Line, Point, Rect, Size, Vec2};

use super::curve::go_to;
use super::{Cell, Direction, Panel, Polygon, Track, polyline};

/// The least and the greatest share of the longer side that is kept for the title and the start field.
const MIN_STRIP: f64 = 0.21;
const MAX_STRIP: f64 = 0.34;
/// How much longer than wide a square may be.
const MAX_STRETCH: f64 = 1.5;
/// The length of the start field, in squares.
const START_LENGTH: f64 = 1.15;
/// The gap between the title's panel and the track, as a share of the shorter side.
const PANEL_GAP: f64 = 0.025;
/// The greatest height of a panel beside the track, and the least space below it, as shares of the height.
const PANEL_HEIGHT: f64 = 0.66;
const PANEL_BOTTOM_MARGIN: f64 = 0.17;
/// A grid whose top row is not full keeps this share of its score, less the penalty times the share left over.
const PARTIAL_ROW_SCORE: f64 = 0.92;
const PARTIAL_ROW_PENALTY: f64 = 0.2;
/// The radius of the outer corners of a turn, as a share of a square's shorter side.
const TURN_RADIUS: f64 = 0.4;
/// A cubic follows a quarter circle if its handles reach this share of the way to the corner.
const QUARTER_HANDLE: f64 = 0.5523;

#[derive(Clone, Copy, Debug)]
pub struct Serpentine {
    /// How many squares have numbers. The goal, which is the last, takes the rest of its row.
    pub squares: usize,
    pub has_start_field: bool,
    pub columns: Option<usize>,
    /// Counterclockwise begins at the left.
    pub direction: Direction,
    /// Whether the outer corners of the turns are round. Square corners leave a little more room.
    pub has_round_turns: bool,
}

/// Where a square lies.
struct Place {
    /// The grid cell that a piece steps into.
    step: Rect,
    /// The whole square. Only the goal is larger than its step.
    whole: Rect,
    outline: BezPath,
}

/// A corner of an outline. If it has a radius, it is a right angle.
#[derive(Clone, Copy)]
struct Corner {
    at: Point,
    radius: f64,
}

impl Corner {
    fn sharp(x: f64, y: f64) -> Self {
        Self { at: Point::new(x, y), radius: 0.0 }
    }
}

/// The rows of a track that begins at the bottom left. They are counted from the bottom.
#[derive(Clone, Copy)]
struct Grid {
    bounds: Rect,
    cell: Size,
    columns: usize,
    rows: usize,
    turn_radius: f64,
}

impl Serpentine {
    fn cell_size(self, columns: usize, room: Size) -> Size {
        let (width, height) = (room.width / columns as f64, room.height / self.squares.div_ceil(columns) as f64);
        Size::new(width.min(MAX_STRETCH * height), height.min(MAX_STRETCH * width))
    }

    /// Chooses the number of columns. Large squares count most, and then a top row that is full.
    fn best_columns(self, room: Size) -> usize {
        let score = |columns: usize| {
            let size = self.cell_size(columns, room);
            let spare = (columns - self.squares % columns) % columns;
            let fullness =
                if spare == 0 { 1.0 } else { PARTIAL_ROW_SCORE - PARTIAL_ROW_PENALTY * spare as f64 / columns as f64 };
            size.min_side() * size.area().sqrt() * fullness
        };
        (2..=self.squares).max_by(|&a, &b| score(a).total_cmp(&score(b))).unwrap_or(1)
    }

    /// Lays out the track. Its outer wall runs along the edge of `area`.
    pub fn track(self, area: Rect) -> Track {
        // A strip for the title and the start field lies to the left of the grid, or below it on a tall sheet.
        let is_wide = area.width() >= area.height();
        let (long, gap) = (area.size().max_side(), PANEL_GAP * area.size().min_side());
        let along = |length: f64| if is_wide { Size::new(length, 0.0) } else { Size::new(0.0, length) };
        let room = area.size() - along(MIN_STRIP * long);
        let columns = self.columns.unwrap_or_else(|| self.best_columns(room));
        let (size, rows) = (self.cell_size(columns, room), self.squares.div_ceil(columns));
        let whole = Size::new(size.width * columns as f64, size.height * rows as f64);
        let strip = (long - if is_wide { whole.width } else { whole.height }).min(MAX_STRIP * long);
        let used = Rect::from_center_size(area.center(), whole + along(strip));
        let grid = Rect::from_origin_size((used.x1 - whole.width, used.y0), whole);

        let start = self.has_start_field.then(|| {
            if is_wide {
                Rect::new(grid.x0 - (START_LENGTH * size.width).min(strip), grid.y1 - size.height, grid.x0, grid.y1)
            } else {
                Rect::new(grid.x0, grid.y1, grid.x0 + size.width, grid.y1 + (START_LENGTH * size.height).min(strip))
            }
        });
        let above_start = start.map_or(area.y1, |start| start.y0 - gap);
        let larger_panel = is_wide.then(|| Rect::new(area.x0, area.y0, grid.x0 - gap, above_start));
        let panel = if is_wide {
            let bottom = above_start.min(area.y1 - PANEL_BOTTOM_MARGIN * area.height());
            Rect::new(used.x0, (bottom - PANEL_HEIGHT * area.height()).max(area.y0), grid.x0 - gap, bottom)
        } else {
            Rect::new(start.map_or(area.x0, |start| start.x1 + gap), grid.y1 + gap, area.x1, used.y1)
        };

        let mirror = match self.direction {
            Direction::Counterclockwise => Affine::IDENTITY,
            Direction::Clockwise => Affine::FLIP_X.then_translate(Vec2::new(area.x0 + area.x1, 0.0)),
        };
        let mirrored = |rect: Rect| mirror.transform_rect_bbox(rect);
        let turn_radius = if self.has_round_turns && columns > 1 { TURN_RADIUS * size.min_side() } else { 0.0 };
        let grid = Grid { bounds: grid, cell: size, columns, rows, turn_radius };
        let places: Vec<_> = start
            .map(|start| Place { step: start, whole: start, outline: Polygon::rectangle(start).path() })
            .into_iter()
            .chain((0..self.squares).map(|index| grid.place(index, index + 1 == self.squares)))
            .map(|Place { step, whole, outline }| Place {
                step: mirrored(step),
                whole: mirrored(whole),
                outline: mirror * outline,
            })
            .collect();
        Track {
            cells: Cell::in_a_row(cells(&places)),
            walls: grid.walls(start).into_iter().map(|wall| mirror * wall).collect(),
            ground: mirror * grid.outline(None),
            panel: Panel {
                room: Polygon::rectangle(mirrored(panel)),
                larger_room: larger_panel.map(mirrored),
                is_enclosed: false,
            },
            band: size.min_side(),
            land: None,
        }
    }
}

impl Grid {
    /// Places the numbered square that has this `index`.
    fn place(self, index: usize, is_goal: bool) -> Place {
        let (row, last) = (index / self.columns, self.columns - 1);
        let column = |steps: usize| if row.is_multiple_of(2) { steps } else { last - steps };
        let cell = |column: usize| {
            Rect::from_origin_size((self.bounds.x0 + column as f64 * self.cell.width, self.floor(row + 1)), self.cell)
        };
        let first = column(index % self.columns);
        let end = if is_goal { column(last) } else { first };
        let (step, whole) = (cell(first), cell(first).union(cell(end)));
        let [top_left, top_right, bottom_right, bottom_left] = self.corners(row);
        let Rect { x0, y0, x1, y1 } = whole;
        let (is_leftmost, is_rightmost) = (first.min(end) == 0, first.max(end) == last);
        let outline = closed(&[
            if is_leftmost { top_left } else { Corner::sharp(x0, y0) },
            if is_rightmost { top_right } else { Corner::sharp(x1, y0) },
            if is_rightmost { bottom_right } else { Corner::sharp(x1, y1) },
            if is_leftmost { bottom_left } else { Corner::sharp(x0, y1) },
        ]);
        Place { step, whole, outline }
    }

    /// Gives the y of a row's lower edge.
    fn floor(self, row: usize) -> f64 {
        self.bounds.y1 - row as f64 * self.cell.height
    }

    /// Gives a row's corners, clockwise from the top left. Those on the outside of a turn are round.
    fn corners(self, row: usize) -> [Corner; 4] {
        let (leads_right, is_entered, is_left) = (row.is_multiple_of(2), row > 0, row + 1 < self.rows);
        let corner = |x, y, is_round: bool| Corner {
            at: Point::new(x, y),
            radius: if is_round { self.turn_radius } else { 0.0 },
        };
        let (Rect { x0, x1, .. }, top, bottom) = (self.bounds, self.floor(row + 1), self.floor(row));
        [
            corner(x0, top, leads_right && is_entered),
            corner(x1, top, !leads_right),
            corner(x1, bottom, leads_right && is_left),
            corner(x0, bottom, !leads_right && is_left),
        ]
    }

    /// Gives the wall under a row. It runs from the notch between two turns to the gap that a piece goes up through.
    fn wall_under(self, row: usize) -> [Corner; 2] {
        let (Rect { x0, x1, .. }, y) = (self.bounds, self.floor(row));
        let notch = if self.rows > 2 { self.turn_radius } else { 0.0 };
        if row.is_multiple_of(2) {
            [Corner::sharp(x1 - notch, y), Corner::sharp(x0 + self.cell.width, y)]
        } else {
            [Corner::sharp(x0 + notch, y), Corner::sharp(x1 - self.cell.width, y)]
        }
    }

    /// Draws the outline of all rows, and of the `start` field if one is given.
    fn outline(self, start: Option<Rect>) -> BezPath {
        let (mut left, mut right) = (Vec::new(), Vec::new());
        for row in 0..self.rows {
            if row > 0 {
                let side = if row.is_multiple_of(2) { &mut right } else { &mut left };
                side.push(self.wall_under(row)[0]);
            }
            let [top_left, top_right, bottom_right, bottom_left] = self.corners(row);
            right.extend([bottom_right, top_right]);
            let corners = match start {
                Some(Rect { x0, y0, y1, .. }) if row == 0 && x0 < self.bounds.x0 => {
                    vec![Corner::sharp(x0, y1), Corner::sharp(x0, y0)]
                }
                Some(Rect { x0, y0, x1, y1 }) if row == 0 => {
                    vec![Corner::sharp(x1, y0), Corner::sharp(x1, y1), Corner::sharp(x0, y1)]
                }
                _ => vec![bottom_left],
            };
            left.extend(corners);
            left.push(top_left);
        }
        right.reverse();
        closed(&[left, right].concat())
    }

    /// Returns the walls between the rows, and then the outer wall, which also goes round the start field.
    fn walls(self, start: Option<Rect>) -> Vec<BezPath> {
        let between = (1..self.rows).map(|row| polyline(self.wall_under(row).map(|corner| corner.at)));
        between.chain([self.outline(start)]).collect()
    }
}

/// Draws a closed line through corners.
fn closed(corners: &[Corner]) -> BezPath {
    let mut path = BezPath::new();
    for (index, &Corner { at, radius }) in corners.iter().enumerate() {
        let toward = |steps: usize| at + (corners[(index + steps) % corners.len()].at - at).normalize() * radius;
        let (from, to) = if radius > 0.0 { (toward(corners.len() - 1), toward(1)) } else { (at, at) };
        go_to(from, &mut path);
        if radius > 0.0 {
            path.curve_to(from.lerp(at, QUARTER_HANDLE), to.lerp(at, QUARTER_HANDLE), to);
        }
    }
    path.close_path();
    path
}

fn cells(places: &[Place]) -> Vec<Cell> {
    let cell = |(index, &Place { step, whole, ref outline }): (usize, &Place)| {
        let before = index.checked_sub(1).map(|before| places[before].step);
        let heading = match places.get(index + 1) {
            Some(next) => next.step.center() - step.center(),
            None => step.center() - before.unwrap_or(step).center(),
        };
        let entry = before.map(|before| {
            let shared = before.inflate(1e-6, 1e-6).intersect(step);
            Line::new((shared.x1, shared.y1), (shared.x0, shared.y0))
        });
        let jambs = [whole.x0, whole.x1].map(|x| Line::new((x, whole.y1), (x, whole.y0)));
        Cell { jambs: Some(jambs), ..Cell::new(outline.clone(), whole.center(), heading.normalize(), entry) }
    };
    places.iter().enumerate().map(cell).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_two_squares_of_a_turn_have_a_round_corner() {
        for direction in [Direction::Counterclockwise, Direction::Clockwise] {
            let serpentine =
                Serpentine { squares: 20, has_start_field: true, columns: Some(5), direction, has_round_turns: true };
            let track = serpentine.track(Rect::new(0.0, 0.0, 280.0, 200.0));
            let round: Vec<_> = (0..=20).filter(|&square| track.cells[square].polygon.0.len() > 4).collect();
            assert_eq!(round, [5, 6, 10, 11, 15, 16]);
            let ground = Polygon::of(&track.ground);
            assert!(track.cells[1..].iter().flat_map(|cell| &cell.polygon.0).all(|&at| ground.clearance(at) > -0.1));
        }
    }

    #[test]
    fn squares_follow_one_another_within_the_area_and_clear_of_the_title() {
        let areas = [
            Rect::new(10.0, 10.0, 420.0, 270.0),
            Rect::new(10.0, 10.0, 200.0, 287.0),
            Rect::new(0.0, 0.0, 500.0, 500.0),
        ];
        for (squares, area) in (10..=64).chain([100, 997, 1000]).flat_map(|squares| areas.map(|area| (squares, area))) {
            let direction = [Direction::Counterclockwise, Direction::Clockwise][squares % 2];
            let serpentine = Serpentine {
                squares,
                has_start_field: squares % 3 != 0,
                columns: (squares % 5 == 0).then_some(5),
                direction,
                has_round_turns: squares % 7 != 0,
            };
            let track = serpentine.track(area);
            assert_eq!(track.cells.len(), squares + usize::from(serpentine.has_start_field));
            let rects: Vec<_> =
                track.cells.iter().map(|cell| &cell.polygon).chain([&track.panel.room]).map(Polygon::bounds).collect();
            for (index, rect) in rects.iter().enumerate() {
                assert!(
                    area.inset(1e-6).contains_rect(*rect) && rect.area() > 0.0,
                    "{index} of {serpentine:?} in {area:?}"
                );
                assert!(
                    rects[..index].iter().all(|other| other.intersect(*rect).area() < 1e-6),
                    "{index} of {serpentine:?} in {area:?}"
                );
            }
            for pair in track.cells.windows(2) {
                let door = pair[1].entry.unwrap().midpoint();
                assert!(
                    pair.iter().all(|cell| cell.polygon.clearance(door).abs() < 1e-3),
                    "{serpentine:?} in {area:?}"
                );
            }
        }
    }
}
