//! A track that runs to and fro in rows, from the bottom of the sheet to the top.

use kurbo::{Affine, Line, Point, Rect, Size, Vec2};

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

#[derive(Clone, Copy, Debug)]
pub struct Serpentine {
    /// How many squares have numbers. The goal, which is the last, takes the rest of its row.
    pub squares: usize,
    pub has_start_field: bool,
    pub columns: Option<usize>,
    /// Counterclockwise begins at the left.
    pub direction: Direction,
}

/// Where a square lies.
#[derive(Clone, Copy)]
struct Place {
    /// The grid cell that a piece steps into.
    step: Rect,
    /// The whole square. Only the goal is larger than its step.
    whole: Rect,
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
        let places: Vec<_> = start
            .map(|start| Place { step: start, whole: start })
            .into_iter()
            .chain((0..self.squares).map(|index| self.place(index, grid, size, columns)))
            .map(|place| Place { step: mirrored(place.step), whole: mirrored(place.whole) })
            .collect();
        Track {
            cells: cells(&places),
            walls: walls(grid, size, rows, start).into_iter().map(|wall| mirror * polyline(wall)).collect(),
            ground: Polygon::rectangle(mirrored(grid)).path(),
            panel: Panel {
                room: Polygon::rectangle(mirrored(panel)),
                larger_room: larger_panel.map(mirrored),
                is_enclosed: false,
            },
            band: size.min_side(),
        }
    }

    /// Places a numbered square on a track that begins at the bottom left.
    fn place(self, index: usize, grid: Rect, size: Size, columns: usize) -> Place {
        let row = index / columns;
        let cell = |steps: usize| {
            let column = if row.is_multiple_of(2) { steps } else { columns - 1 - steps };
            Rect::from_origin_size(
                (grid.x0 + column as f64 * size.width, grid.y1 - (row + 1) as f64 * size.height),
                size,
            )
        };
        let step = cell(index % columns);
        let is_goal = index + 1 == self.squares;
        Place { step, whole: if is_goal { step.union(cell(columns - 1)) } else { step } }
    }
}

fn cells(places: &[Place]) -> Vec<Cell> {
    let cell = |(index, &Place { step, whole }): (usize, &Place)| {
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
        Cell {
            jambs: Some(jambs),
            ..Cell::new(Polygon::rectangle(whole).path(), whole.center(), heading.normalize(), entry)
        }
    };
    places.iter().enumerate().map(cell).collect()
}

/// Returns the walls between the rows, and then the outer wall, which also goes round the start field.
fn walls(grid: Rect, size: Size, rows: usize, start: Option<Rect>) -> Vec<Vec<Point>> {
    let Rect { x0, y0, x1, y1 } = grid;
    let corner = match start {
        None => vec![(x0, y1)],
        Some(start) if start.x0 < x0 => vec![(start.x0, y1), (start.x0, start.y0), (x0, start.y0)],
        Some(start) => vec![(start.x1, y1), (start.x1, start.y1), (x0, start.y1)],
    };
    let outer = [vec![(x0, y0), (x1, y0), (x1, y1)], corner, vec![(x0, y0)]].concat();
    let between = (1..rows).map(|row| {
        let y = y1 - row as f64 * size.height;
        if row % 2 == 1 { vec![(x0, y), (x1 - size.width, y)] } else { vec![(x1, y), (x0 + size.width, y)] }
    });
    between.chain([outer]).map(|wall| wall.into_iter().map(Point::from).collect()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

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
