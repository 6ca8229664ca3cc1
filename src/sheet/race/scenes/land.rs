//! Paints sky and land on one square. Each ridge meets a gate at a height that depends only on that gate, so it runs
//! on into the next square. Lengths are in units, and in the frame in which the square's contents stand upright.

use kurbo::{Affine, BezPath, Line, Point, Rect, Vec2};

use super::Props;
use crate::geometry::{Polygon, circle};
use crate::picture::Picture;
use crate::scene::{Color, Item, Paint, Stroke};
use crate::sheet::race::contents::{Contents, Part};
use crate::sheet::race::look::Look;
use crate::theme::Scene;

/// For each ridge from the farthest to the nearest: how far below a square's middle it lies, and how far it rolls.
const RIDGES: [(f64, f64); 3] = [(0.0, 0.085), (0.14, 0.05), (0.27, 0.03)];
/// The farthest ridge goes this far from the hills' colour toward that of the sky.
const HAZE: f64 = 0.55;
/// The sky has its full colour this far above the square's middle, and the square's own this far below it.
const ZENITH: f64 = 0.56;
const HORIZON: f64 = 0.02;
/// A ridge does not run to a gate that leans further than this, given as its width against its height.
const MOST_LEAN: f64 = 1.1;
/// On a gate that leans by 45 degrees the ridges lie this much higher, since a hillside would fall away under a picture's feet.
const LEAN_LIFT: f64 = 0.17;
/// Where a picture's feet are less than this far below the middle, the land rises to meet them.
const USUAL_FEET: f64 = 0.39;
/// The slope of a ridge that meets no gate, against how far it rolls.
const LONE_SLOPE: f64 = 4.0;
/// A picture's shadow: its half width against the picture's width, its half height, and its opacity.
const SHADOW: Vec2 = Vec2::new(0.42, 0.028);
const SHADOW_OPACITY: f64 = 0.16;
/// The steepest slope at a gate.
const STEEPEST: f64 = 0.45;
/// The width of the line along a ridge, how much darker it is, and how much lighter the rim of light under it is.
const EDGE: f64 = 0.007;
const EDGE_SHADE: f64 = 0.28;
const RIM_LIGHT: f64 = 0.22;

/// The heights of far and near things.
const FAR_HEIGHT: f64 = 0.2;
const NEAR_HEIGHT: f64 = 0.1;
/// How far to each side of the middle they are tried.
const ASIDE: [f64; 4] = [0.36, 0.41, 0.3, 0.5];
/// How far below its ridge each stands.
const FAR_DEPTH: f64 = 0.025;
const NEAR_DEPTH: f64 = 0.145;

/// The colours of a scene: the top and the foot of its sky, and its ridges.
#[derive(Clone, Copy)]
pub struct Palette {
    sky: [Color; 2],
    ridges: [Color; 3],
}

impl Palette {
    /// Chooses the colours for a square whose own is `ground`.
    pub fn of(scene: &Scene, ground: Color) -> Self {
        Self { sky: [scene.sky, ground], ridges: [scene.hills.mix(scene.sky, HAZE), scene.hills, scene.land] }
    }

    pub fn mix(self, other: Self, share: f64) -> Self {
        Self {
            sky: [0, 1].map(|index| self.sky[index].mix(other.sky[index], share)),
            ridges: [0, 1, 2].map(|index| self.ridges[index].mix(other.ridges[index], share)),
        }
    }
}

/// A square with its scene.
pub struct Setting<'a> {
    pub look: &'a Look<'a>,
    /// The colours at its entry, its middle and its exit.
    pub palettes: [Palette; 3],
    pub props: &'a Props,
    pub unit: f64,
}

/// A line across a square, through points from left to right. Each comes with the slope there.
struct Ridge(Vec<(Point, f64)>);

impl Setting<'_> {
    pub fn draw(&self, contents: &Contents<'_>) -> Item {
        let (look, unit, back) = (self.look, self.unit, self.look.turn.inverse());
        let (middle, bounds) = (look.cell.disc.center, back.transform_rect_bbox(look.cell.polygon.bounds()));
        let at = |down: f64| middle + Vec2::new(0.0, down * unit);
        let [top, foot] = self.palettes[1].sky;
        let sky = Paint::linear(at(-ZENITH), at(HORIZON), &[(0.0, top), (1.0, foot)]);
        let mut items = vec![Item::fill(Polygon::rectangle(bounds).path(), sky)];

        let inside = look.upright_inside();
        let words: Vec<_> = contents.boxes().into_iter().filter(|(part, _)| *part != Part::Picture).collect();
        let (figure, inked) = (contents.picture_place(), contents.inked_boxes());
        let lift = figure.map_or(0.0, |figure| (at(USUAL_FEET).y - figure.y1).max(0.0));
        let is_free = |place: Rect| {
            let middle_on_page = look.turn * place.center();
            Polygon::rectangle(place).0.iter().all(|&corner| inside.contains(corner))
                && !inked.iter().any(|part| part.contains(middle_on_page))
                && words.iter().all(|(_, words)| !words.overlaps(look.turn.transform_rect_bbox(place)))
        };
        for layer in 0..RIDGES.len() {
            let ridge = self.ridge(layer, bounds, lift);
            items.extend(self.paint(&ridge, layer, bounds));
            let (things, height, depth) = match layer {
                0 => continue,
                1 => (&self.props.far, FAR_HEIGHT, FAR_DEPTH),
                _ => (&self.props.near, NEAR_HEIGHT, NEAR_DEPTH),
            };
            for (turn, side) in [-1.0, 1.0].into_iter().enumerate() {
                let Some(thing) = things.iter().cycle().nth(2 * usize::from(look.number) + turn) else { break };
                let height = height * unit * (1.0 + 0.15 * roll(middle, side));
                let place = |aside: f64| {
                    let x = middle.x + side * aside * unit;
                    standing(thing, Point::new(x, ridge.height_at(x) + depth * unit), height)
                };
                items.extend(
                    ASIDE.map(place).into_iter().find(|&place| is_free(place)).map(|place| thing.onto(place, false)),
                );
            }
        }
        items.extend(figure.map(|figure| {
            let radii = (SHADOW.x * figure.width(), SHADOW.y * unit);
            let pool = Affine::new([radii.0, 0.0, 0.0, radii.1, figure.center().x, figure.y1 - radii.1 / 2.0]);
            Item::fill(pool * circle(Point::ZERO, 1.0), look.ink).faded(SHADOW_OPACITY)
        }));
        let painted = Item::clipped(look.cell.outline.clone(), vec![Item::moved(look.turn, items)]);
        Item::named(format!("square-{}-scene", look.name), None, vec![painted])
    }

    /// Leads a ridge through the square's middle and its upright gates, and on to both sides of `bounds`.
    /// In the middle it is `lift` millimetres higher than usual.
    fn ridge(&self, layer: usize, bounds: Rect, lift: f64) -> Ridge {
        let (look, unit, (drop, rolling)) = (self.look, self.unit, RIDGES[layer]);
        let down = |on_page: Point| (drop + rolling * roll(on_page, layer as f64)) * unit;
        let middle = look.cell.disc.center;
        let crossing = |on_page: Line| {
            let gate = look.turn.inverse() * on_page;
            let along = (gate.p1 - gate.p0).normalize() * (gate.p1.y - gate.p0.y).signum();
            let point =
                gate.midpoint() + along * (down(on_page.midpoint()) - LEAN_LIFT * unit * 2.0 * along.x * along.x);
            let is_beside = (point.x - middle.x).abs() > look.cell.disc.radius / 3.0;
            (along.x.abs() < MOST_LEAN * along.y && is_beside)
                .then(|| (point, (-along.x / along.y).clamp(-STEEPEST, STEEPEST)))
        };
        let mut points: Vec<_> = [look.cell.entry, look.cell.exit].into_iter().flatten().filter_map(crossing).collect();
        let slope = match points[..] {
            [] => LONE_SLOPE * rolling * if (usize::from(look.number) + layer).is_multiple_of(2) { 1.0 } else { -1.0 },
            _ => points.iter().map(|(_, slope)| slope).sum::<f64>() / 2.0,
        };
        points.push((middle + Vec2::new(0.0, down(middle) - lift), slope));
        points.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
        let beyond = |(point, slope): (Point, f64), x: f64| (Point::new(x, point.y + slope * (x - point.x) / 2.0), 0.0);
        points.insert(0, beyond(points[0], bounds.x0 - unit / 4.0));
        points.push(beyond(points[points.len() - 1], bounds.x1 + unit / 4.0));
        Ridge(points)
    }

    /// Fills all below a ridge, in colours that change from the entry to the exit.
    fn paint(&self, ridge: &Ridge, layer: usize, bounds: Rect) -> [Item; 3] {
        let (look, line) = (self.look, ridge.path());
        let [entry, color, exit] = self.palettes.map(|palette| palette.ridges[layer]);
        let paint = match (look.cell.entry, look.cell.exit) {
            (Some(from), Some(to)) if entry != exit => {
                let [from, to] = [from, to].map(|gate| look.turn.inverse() * gate.midpoint());
                Paint::linear(from, to, &[(0.0, entry), (0.5, color), (1.0, exit)])
            }
            _ => color.into(),
        };
        let mut land = line.clone();
        for x in [bounds.x1 + self.unit, bounds.x0 - self.unit] {
            land.line_to((x, bounds.y1 + self.unit));
        }
        land.close_path();
        let edge = EDGE * self.unit;
        let lit = Affine::translate((0.0, 2.0 * edge)) * &line;
        [
            Item::fill(land, paint),
            Item::stroke(lit, Stroke::round(color.lighter(RIM_LIGHT), 4.0 * edge)),
            Item::stroke(
                line,
                Stroke::round(color.darker(EDGE_SHADE * (1 + layer) as f64 / RIDGES.len() as f64), edge),
            ),
        ]
    }
}

impl Ridge {
    /// Gives the four control points of each curve. Their x is evenly spaced.
    fn curves(&self) -> impl Iterator<Item = [Point; 4]> {
        self.0.windows(2).map(|pair| {
            let ((from, first), (to, last)) = (pair[0], pair[1]);
            let third = (to.x - from.x) / 3.0;
            [from, from + third * Vec2::new(1.0, first), to - third * Vec2::new(1.0, last), to]
        })
    }

    fn path(&self) -> BezPath {
        let mut path = BezPath::new();
        path.move_to(self.0[0].0);
        self.curves().for_each(|[_, first, second, to]| path.curve_to(first, second, to));
        path
    }

    fn height_at(&self, x: f64) -> f64 {
        let Some([a, b, c, d]) = self.curves().find(|[from, .., to]| (from.x..to.x).contains(&x)) else {
            return self.0[0].0.y;
        };
        kurbo::ParamCurve::eval(&kurbo::CubicBez::new(a, b, c, d), (x - a.x) / (d.x - a.x)).y
    }
}

/// Gives a number from -1 to 1 that looks like chance, but is the same for one place and `kind`.
fn roll(place: Point, kind: f64) -> f64 {
    libm::sin(0.173 * place.x * (1.0 + 0.31 * kind) + 0.119 * place.y + 2.4 * kind)
}

fn standing(picture: &Picture, foot: Point, height: f64) -> Rect {
    let half_width = height * picture.aspect() / 2.0;
    Rect::new(foot.x - half_width, foot.y - height, foot.x + half_width, foot.y)
}
