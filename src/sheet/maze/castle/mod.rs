//! A maze as a castle seen from above: a wall with torches round it, and a tower on each corner.
//!
//! Lengths in this folder are millimetres on the usual sheet, and are multiplied by the sheet's scale.

mod flagstones;
mod grounds;

use std::f64::consts::TAU;

use kurbo::{Affine, BezPath, Point, Rect, Vec2};

pub use self::flagstones::Flagstones;
use self::flagstones::stone;
use super::GridView;
use crate::geometry::{Disc, POINT, Polygon, circle, frame_at, polyline, rounded};
use crate::maze::{Square, column_letters, ends};
use crate::scene::{Group, Item, Stroke};
use crate::sheet::typography::{HALF_DIGIT_HEIGHT, SMALLEST_TEXT, Typography};
use crate::text::{Align, Role, Style};
use crate::theme::Theme;

/// How far a tower stands out from the squares: at least this far, and at least this share of a square.
pub const TOWER_REACH: f64 = 13.0;
pub const TOWER_REACH_SHARE: f64 = 0.36;
/// The room that the moat and its bank get beside the towers, where the sheet has some to spare.
pub const MOAT_ROOM: f64 = 10.0;

/// The width of the wall, of the battlements on it, and of a tower's rim.
const CURTAIN: f64 = 7.4;
const BATTLEMENTS: f64 = 2.3;
const PARAPET: f64 = 4.2;
/// About the distance from one merlon to the next, and the share of that which a merlon takes.
const MERLON_SPACING: f64 = 6.0;
const MERLON_SHARE: f64 = 0.58;
const OUTLINE: f64 = 0.35;
const PLANK: f64 = 4.2;
const LABEL_SIZE: f64 = 9.5 * POINT;
/// The radius of the roundel under a label, in ems.
const ROUNDEL: f64 = 0.72;
/// The height of a torch. Torches stand between the squares, but no nearer to each other than that.
const TORCH_HEIGHT: f64 = 9.5;
const LEAST_TORCH_SPACING: f64 = 25.0;
/// In a tower, the goal takes this share of the floor, and the start this share of a square. Both are radii.
const GOAL_SHARE: f64 = 0.8;
const START_SHARE: f64 = 0.275;

pub struct Castle<'a> {
    view: &'a GridView<'a>,
    /// The box round the squares.
    court: Rect,
    scale: f64,
    theme: &'a Theme,
}

impl<'a> Castle<'a> {
    pub fn new(view: &'a GridView<'a>, scale: f64, theme: &'a Theme) -> Self {
        Self { view, court: view.bounds(), scale, theme }
    }

    /// Returns the tower on a square, if that is a corner. It touches the square's two inner sides.
    fn tower(&self, square: Square) -> Option<Disc> {
        let reach = (TOWER_REACH * self.scale).max(TOWER_REACH_SHARE * self.view.pitch);
        let center = self.view.center(square) + reach / 2.0 * self.outward(square);
        ends::corners(self.view.grid)
            .contains(&square)
            .then_some(Disc { center, radius: (self.view.pitch + reach) / 2.0 })
    }

    fn towers(&self) -> impl Iterator<Item = Disc> {
        ends::corners(self.view.grid).into_iter().filter_map(|corner| self.tower(corner))
    }

    /// Returns the diagonal that points away from the middle, such as (1, 1) at the bottom right.
    fn outward(&self, square: Square) -> Vec2 {
        let offset = self.view.center(square) - self.court.center();
        Vec2::new(offset.x.signum(), offset.y.signum())
    }

    fn floor_of(&self, tower: Disc) -> Disc {
        Disc { radius: tower.radius - PARAPET * self.scale, ..tower }
    }

    /// Returns where a start and a goal are marked in a square's tower: the start at its foot, and the goal inside.
    pub fn places_in_tower(&self, square: Square) -> Option<[Disc; 2]> {
        let (floor, outward, pitch) = (self.floor_of(self.tower(square)?), self.outward(square), self.view.pitch);
        let start_radius = START_SHARE * pitch;
        let start = self.view.center(square) - (pitch / 2.0 - start_radius - self.view.wall / 4.0) * outward;
        let goal = floor.center + 0.9 * (1.0 - GOAL_SHARE) * floor.radius * outward.normalize();
        let goal_radius = (GOAL_SHARE * floor.radius).min(goal.distance(start) - start_radius - OUTLINE * self.scale);
        Some([Disc { center: start, radius: start_radius }, Disc { center: goal, radius: goal_radius }])
    }

    fn pen(&self) -> Stroke {
        Stroke::round(self.theme.colors.ink, OUTLINE * self.scale)
    }

    /// Draws the wall and the towers. They lie outside the squares, and under them.
    pub fn walls(&self, typography: &Typography<'_>) -> Item {
        let (scale, inks) = (self.scale, &self.theme.inks);
        let wall = self.court.inset(CURTAIN * scale);
        let mut items = vec![Item::outlined(rounded(wall, 0.0), self.wall_color(), self.pen())];
        let joints = Stroke::sharp(inks.mark_color(inks.named("stone_shade").darker(0.25)), CURTAIN * scale);
        let walk = rounded(self.court.inset(CURTAIN * scale / 2.0), 0.0);
        items.push(Item::stroke(walk, joints.dashed(&[0.15, 3.1, 0.15, 4.3, 0.15, 3.6].map(|length| length * scale))));
        for edge in Polygon::rectangle(wall.inset(-BATTLEMENTS * scale / 2.0)).edges() {
            items.extend(self.battlements(polyline([edge.p0, edge.p1]), edge.length(), BATTLEMENTS));
        }
        for (corner, tower) in ends::corners(self.view.grid).into_iter().zip(self.towers()) {
            let radius = tower.radius - PARAPET * scale / 2.0;
            items.extend(self.battlements(circle(tower.center, radius), TAU * radius, PARAPET));
            items.push(Item::named(
                format!("tower-{}", self.view.grid.id(corner)),
                None,
                self.planks(self.floor_of(tower)),
            ));
        }
        items.extend(self.torches());
        items.push(self.coordinates(typography));
        Item::named("castle", None, items)
    }

    fn wall_color(&self) -> crate::scene::Color {
        self.theme.inks.area_color(self.theme.inks.named("stone").mix(self.theme.inks.named("stone_shade"), 0.6))
    }

    /// Draws a band of merlons, with the dark gaps between them.
    fn battlements(&self, path: BezPath, length: f64, width: f64) -> [Item; 4] {
        let (inks, ink, width) = (&self.theme.inks, self.theme.colors.ink, width * self.scale);
        let spacing = length / (length / (MERLON_SPACING * self.scale)).round().max(1.0);
        let (merlon, line) = (MERLON_SHARE * spacing, OUTLINE * self.scale);
        let gaps = inks.area_color(inks.named("stone_shade").darker(0.3));
        let tops = Stroke::sharp(stone(self.theme, 0.25), width - line).dashed(&[
            0.0,
            line,
            merlon - 2.0 * line,
            spacing - merlon + line,
        ]);
        [
            Item::stroke(path.clone(), Stroke::sharp(ink, width + line)),
            Item::stroke(path.clone(), Stroke::sharp(gaps, width - line)),
            Item::stroke(path.clone(), Stroke::sharp(ink, width).dashed(&[merlon, spacing - merlon])),
            Item::stroke(path, tops),
        ]
    }

    /// Draws the wooden floor of a square's tower, if it has one. On the square, the tower has no wall.
    pub fn tower_floor(&self, square: Square) -> Option<Item> {
        Some(Item::clipped(
            rounded(self.view.rect(square).inset(self.scale), 0.0),
            self.planks(self.floor_of(self.tower(square)?)),
        ))
    }

    fn planks(&self, floor: Disc) -> Vec<Item> {
        let (inks, bounds, outline) = (&self.theme.inks, floor.bounds(), circle(floor.center, floor.radius));
        let mut items = vec![Item::fill(outline.clone(), inks.area_color(inks.named("wood").lighter(0.2)))];
        let places = (1..(bounds.height() / (PLANK * self.scale)).ceil() as u32)
            .map(|plank| f64::from(plank) * PLANK * self.scale);
        let gaps = places.flat_map(|y| polyline([(bounds.x0, bounds.y0 + y), (bounds.x1, bounds.y0 + y)])).collect();
        let gaps =
            Item::stroke(gaps, Stroke::sharp(inks.mark_color(inks.named("wood_shade")), 0.5 * OUTLINE * self.scale));
        items.extend([Item::clipped(outline.clone(), vec![gaps]), Item::stroke(outline, self.pen())]);
        items
    }

    /// Draws the line round the squares. It is left out in the towers, whose floors reach past it.
    pub fn inner_edge(&self) -> Item {
        let mut outside_towers = rounded(self.court.inset(self.view.pitch), 0.0);
        outside_towers.extend(
            self.towers().map(|tower| self.floor_of(tower)).flat_map(|floor| circle(floor.center, floor.radius)),
        );
        let line = Item::stroke(
            rounded(self.court.inset(OUTLINE * self.scale), 0.0),
            Stroke::sharp(self.theme.colors.ink, 2.0 * OUTLINE * self.scale),
        );
        Item::Group(Group { clip: Some((outside_towers, true)), ..Group::of(vec![line]) })
    }

    /// Returns the line along the middle of the walk on the wall.
    fn walk(&self) -> Rect {
        self.court.inset((CURTAIN - BATTLEMENTS) * self.scale / 2.0)
    }

    fn torches(&self) -> Vec<Item> {
        let (walk, grid, pitch) = (self.walk(), self.view.grid, self.view.pitch);
        let step = (LEAST_TORCH_SPACING * self.scale / pitch).ceil() as usize;
        let between = |count: usize| (2..count - 1).step_by(step).map(move |index| index as f64 * pitch);
        let height = TORCH_HEIGHT * self.scale;
        // A flame must not reach onto the squares, where it would lie under a card.
        let (top, bottom) = (self.court.y0 - height / 2.0, self.court.y1 + height / 2.0);
        let across = between(grid.columns).flat_map(|x| [top, bottom].map(|y| Point::new(self.court.x0 + x, y)));
        let down = between(grid.rows).flat_map(|y| [walk.x0, walk.x1].map(|x| Point::new(x, self.court.y0 + y)));
        across
            .chain(down)
            .map(|at| Item::moved(frame_at(at, Vec2::new(height / 20.0, 0.0)), torch(self.theme)))
            .collect()
    }

    /// Draws the columns' letters and the rows' numbers on the wall, and on the towers for the corners.
    fn coordinates(&self, typography: &Typography<'_>) -> Item {
        let (grid, walk, colors) = (self.view.grid, self.walk(), &self.theme.colors);
        let size = (LABEL_SIZE * self.scale).max(SMALLEST_TEXT);
        let mut items = Vec::new();
        let mut add = |text: String, mut at: Point, outward: Vec2| {
            for tower in self.towers().filter(|tower| tower.center.distance(at) < tower.radius).collect::<Vec<_>>() {
                let (offset, radius) = (at - tower.center, tower.radius - PARAPET * self.scale / 2.0);
                at +=
                    outward * ((radius * radius - offset.cross(outward).powi(2)).max(0.0).sqrt() - offset.dot(outward));
            }
            items.push(Item::outlined(
                circle(at, ROUNDEL * size),
                colors.paper,
                Stroke { width: 0.6 * OUTLINE * self.scale, ..self.pen() },
            ));
            let label = typography.plain(&text, Style::new(Role::Number, colors.accent).bold());
            items.extend(label.at(at + (0.0, HALF_DIGIT_HEIGHT * size), size, Align::Center));
        };
        for column in 0..grid.columns {
            for (y, way) in [(walk.y0, -1.0), (walk.y1, 1.0)] {
                add(column_letters(column as u16), Point::new(self.view.center(column).x, y), Vec2::new(0.0, way));
            }
        }
        for row in 0..grid.rows {
            for (x, way) in [(walk.x0, -1.0), (walk.x1, 1.0)] {
                add((row + 1).to_string(), Point::new(x, self.view.center(row * grid.columns).y), Vec2::new(way, 0.0));
            }
        }
        Item::named("coordinates", None, items)
    }
}

/// Draws a burning torch, 20 high round the origin.
fn torch(theme: &Theme) -> Vec<Item> {
    let (inks, pen) = (&theme.inks, Stroke::round(theme.colors.ink, 0.55));
    let mut flame = BezPath::new();
    flame.move_to((0.0, 1.0));
    flame.curve_to((-5.2, 0.4), (-4.4, -4.4), (-2.4, -6.2));
    flame.quad_to((-2.0, -4.8), (-1.2, -4.6));
    flame.quad_to((-1.6, -8.0), (1.2, -10.0));
    flame.curve_to((0.8, -6.4), (7.4, -0.4), (0.0, 1.0));
    let mut items = Vec::new();
    if inks.has_colors() {
        items.extend([10.0, 7.0].map(|radius| {
            Item::fill(circle(Point::new(0.0, -3.0), radius), inks.named("gold").lighter(0.4)).faded(0.35)
        }));
    }
    let shape = |corners: [(f64, f64); 4]| Polygon::through(corners).path();
    items.extend([
        Item::outlined(shape([(-1.5, 2.0), (1.5, 2.0), (0.7, 9.6), (-0.7, 9.6)]), inks.named("wood"), pen.clone()),
        Item::outlined(flame.clone(), inks.named("orange"), pen.clone()),
        Item::fill(Affine::translate((0.0, 0.3)) * Affine::scale(0.58) * flame, inks.named("gold").lighter(0.35)),
        Item::outlined(shape([(-3.0, 0.2), (3.0, 0.2), (1.9, 3.0), (-1.9, 3.0)]), inks.named("dark"), pen),
    ]);
    items
}
