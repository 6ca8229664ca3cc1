//! A track that runs to and fro in rows, from the bottom of the sheet to the top.

use kurbo::{Affine, Line, Point, Rect, Size, Vec2};

use super::{Cell, Direction, Panel, Polygon, Track, polyline};

/// The share of the longer side that is kept for the title and the start field.
const LEAST_STRIP: f64 = 0.21;
const MOST_STRIP: f64 = 0.34;
/// How much longer than wide a square may be.
const MOST_STRETCH: f64 = 1.5;

#[derive(Clone, Copy, Debug)]
pub struct Serpentine {
    /// Those that have numbers. The goal takes the rest of its row.
    pub squares: usize,
    pub has_start_field: bool,
    pub columns: Option<usize>,
    /// Counterclockwise begins at the left.
    pub direction: Direction,
}

impl Serpentine {
    fn cell_size(self, columns: usize, room: Size) -> Size {
        let (width, height) = (room.width / columns as f64, room.height / self.squares.div_ceil(columns) as f64);
        Size::new(width.min(MOST_STRETCH * height), height.min(MOST_STRETCH * width))
    }

    /// Large squares count most, and then a top row that is full.
    fn best_columns(self, room: Size) -> usize {
        let merit = |columns: usize| {
            let (size, spare) = (self.cell_size(columns, room), (columns - self.squares % columns) % columns);
            size.min_side()
                * size.area().sqrt()
                * if spare == 0 { 1.0 } else { 0.92 - 0.2 * spare as f64 / columns as f64 }
        };
        (2..=self.squares).max_by(|&a, &b| merit(a).total_cmp(&merit(b))).unwrap_or(1)
    }

    /// The outer wall runs along the edge of `area`.
    pub fn track(self, area: Rect) -> Track {
        let is_wide = area.width() >= area.height();
        let (long, gap) = (area.size().max_side(), 0.025 * area.size().min_side());
        let along = |length: f64| if is_wide { Size::new(length, 0.0) } else { Size::new(0.0, length) };
        let room = area.size() - along(LEAST_STRIP * long);
        let columns = self.columns.unwrap_or_else(|| self.best_columns(room));
        let (size, rows) = (self.cell_size(columns, room), self.squares.div_ceil(columns));
        let whole = Size::new(size.width * columns as f64, size.height * rows as f64);
        let strip = (long - if is_wide { whole.width } else { whole.height }).min(MOST_STRIP * long);
        let used = Rect::from_center_size(area.center(), whole + along(strip));
        let grid = Rect::from_origin_size((used.x1 - whole.width, used.y0), whole);

        let start = Some(if is_wide {
            Rect::new(grid.x0 - (1.15 * size.width).min(strip), grid.y1 - size.height, grid.x0, grid.y1)
        } else {
            Rect::new(grid.x0, grid.y1, grid.x0 + size.width, grid.y1 + (1.15 * size.height).min(strip))
        })
        .filter(|_| self.has_start_field);
        let panel = if is_wide {
            let clear = start.map_or(area.y1, |start| start.y0 - gap);
            let bottom = clear.min(area.y1 - 0.17 * area.height());
            Rect::new(used.x0, (bottom - 0.66 * area.height()).max(area.y0), grid.x0 - gap, bottom)
        } else {
            Rect::new(start.map_or(area.x0, |start| start.x1 + gap), grid.y1 + gap, area.x1, used.y1)
        };
        let numbered = (0..self.squares).map(|index| {
            let (row, step) = (index / columns, index % columns);
            let at = |step: usize| {
                let column = if row % 2 == 0 { step } else { columns - 1 - step };
                Rect::from_origin_size(
                    (grid.x0 + column as f64 * size.width, grid.y1 - (row + 1) as f64 * size.height),
                    size,
                )
            };
            (at(step), if index + 1 == self.squares { at(step).union(at(columns - 1)) } else { at(step) })
        });
        let places: Vec<(Rect, Rect)> = start.map(|start| (start, start)).into_iter().chain(numbered).collect();

        let mirror = match self.direction {
            Direction::Counterclockwise => Affine::IDENTITY,
            Direction::Clockwise => Affine::FLIP_X.then_translate(Vec2::new(area.x0 + area.x1, 0.0)),
        };
        let mirrored = |rect: Rect| mirror.transform_rect_bbox(rect);
        let places: Vec<_> = places.into_iter().map(|(step, rect)| (mirrored(step), mirrored(rect))).collect();
        Track {
            cells: cells(&places),
            walls: walls(grid, size, rows, start).into_iter().map(|wall| mirror * polyline(wall)).collect(),
            ground: Polygon::rectangle(mirrored(grid)).path(),
            panel: Panel { room: Polygon::rectangle(mirrored(panel)), is_enclosed: false },
            band: size.min_side(),
        }
    }
}

/// Each place is one step's rectangle, and then the whole square's.
fn cells(places: &[(Rect, Rect)]) -> Vec<Cell> {
    let cell = |(index, &(step, rect)): (usize, &(Rect, Rect))| {
        let before = index.checked_sub(1).map(|before| places[before].0);
        let heading = match places.get(index + 1) {
            Some((next, _)) => next.center() - step.center(),
            None => step.center() - before.unwrap_or(step).center(),
        };
        let entry = before.map(|before| {
            let shared = before.inflate(1e-6, 1e-6).intersect(step);
            Line::new((shared.x1, shared.y1), (shared.x0, shared.y0))
        });
        let jambs = [rect.x0, rect.x1].map(|x| Line::new((x, rect.y1), (x, rect.y0)));
        Cell {
            jambs: Some(jambs),
            ..Cell::new(Polygon::rectangle(rect).path(), rect.center(), heading.normalize(), entry)
        }
    };
    places.iter().enumerate().map(cell).collect()
}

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
