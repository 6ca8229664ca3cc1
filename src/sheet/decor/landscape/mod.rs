//! The landscape in the room that a board leaves: land and water, and the theme's things in them.
//!
//! Lengths in this folder are millimetres on a sheet of the usual size, and are multiplied by [`Scenery::scale`].

mod bridge;
mod chance;
mod channel;
mod grid;
mod group;
mod land;
mod planting;
mod river;
mod sites;
mod stock;
mod terrain;
mod thing;
mod valley;
mod water;

use kurbo::{Affine, Line, Rect};

use self::grid::{Grid, Lattice};
use self::planting::Planting;
use self::river::River;
use self::stock::Stock;
pub use self::stock::read_scenery_ahead;
use self::terrain::{Country, Terrain, Water};
use self::thing::Thing;
pub use self::thing::{Pose, Room};
use super::backdrop::{self, backdrop};
use super::{Scenery, wall_width};
use crate::diagnostic::Findings;
use crate::geometry::{Polygon, circle};
use crate::picture::{Coloring, Motif, PictureRef, Pictures};
use crate::random::Random;
use crate::scene::{Group, Item, Paint, Pattern, Symbol};
use crate::theme::{Habitat, Theme};

/// The distance between the nodes of the grids.
const GRID_STEP: f64 = 1.5;
/// On a very long sheet they lie further apart, so that there are no more than this.
const MOST_NODES: f64 = 120_000.0;
/// Beside a narrow track things shrink, but to no less than this share of their size.
const LEAST_SIZE: f64 = 0.7;
/// The gap between the board's outer wall and the scenery.
const GAP: f64 = 0.9;
/// The usual width of a square, which the scenery is drawn to go with.
const USUAL_SQUARE: f64 = 30.0;
/// Where no colour sets the track apart, things stand less thickly.
const LINE_ART_DENSITY: f64 = 0.5;
/// The height of a pattern's tile whose file gives it no size.
const USUAL_TILE: f64 = 30.0;

/// A track that winds through the landscape, and does not just lie in front of it.
pub struct Course {
    /// The y above which the track leaves room for a sky.
    pub horizon: f64,
    /// The distance from wall to wall.
    pub band: f64,
    /// The width of its walls.
    pub wall: f64,
    /// The lines from wall to wall along which a river may pass under it.
    pub crossings: Vec<Line>,
    /// Those among them that belong to a square which shows a bridge.
    pub bridges: Vec<Line>,
}

/// Draws all that lies behind the board. `shown` are the pictures that stand there as ornaments.
pub fn landscape(
    scenery: &Scenery<'_>,
    shown: &[&PictureRef],
    theme: &Theme,
    pictures: &mut Pictures<'_>,
    findings: &mut Findings,
) -> Vec<Item> {
    let (scale, mut terrain) = (scenery.scale, Terrain::new(scenery, theme));
    let mut random = Random::new(theme.backdrop.seed);
    let (mut ground, mut taken) = backdrop(scenery, theme);
    let is_bare = terrain.country == Country::Paper && scenery.course.is_none();
    if is_bare || (theme.scenery.is_empty() && !matches!(terrain.country, Country::Land | Country::Island)) {
        ground.extend(coverings(scenery, theme, pictures, findings));
        return vec![Item::clipped(scenery.outline(), ground)];
    }

    if terrain.country == Country::Island {
        let distances = Grid::distances(scenery.lattice(), scenery.space.obstacles);
        terrain.waters = Some(Water::new(water::round_island(&distances, scale, &mut random), scale));
    }
    taken.extend(scenery.ornaments.iter().map(|disc| Polygon::of(&circle(disc.center, disc.radius))));
    let mut room = scenery.room(&taken, theme);
    let mut bridges = Vec::new();
    if let Some(course) = scenery.course.filter(|_| terrain.country == Country::Land && theme.backdrop.has_river)
        && let Some(river) = River::new(course, &room, &terrain, scale, &mut random)
    {
        bridges
            .extend(river.bridges.iter().flat_map(|&across| bridge::draw(across, course.wall, scale, &terrain, theme)));
        taken.extend(river.bridges.iter().map(|&across| bridge::outline(across, course.wall, scale)));
        terrain.waters = Some(Water::new(river.depths, scale));
        room = scenery.room(&taken, theme);
    }
    let size =
        scenery.course.map_or(1.0, |course| (course.band / (USUAL_SQUARE * scale)).sqrt().clamp(LEAST_SIZE, 1.0));
    let stocks = stock::load(theme, &terrain, shown, size * scale, pictures, findings);
    ground.extend(paint(scenery, &terrain, &stocks, theme, &mut random));
    ground.extend(coverings(scenery, theme, pictures, findings));

    ground.push(Item::named("bridges", None, bridges));

    let is_line_art = terrain.country == Country::Paper || theme.colors.is_black_ink;
    let density = theme.backdrop.density * if is_line_art { LINE_ART_DENSITY } else { 1.0 };
    let mut planting =
        Planting { room: &room, terrain: &terrain, scale, density, random: &mut random, things: Vec::new() };
    planting.fill(&stocks);
    let things = drawn(planting.things, scenery, theme);
    vec![
        Item::clipped(scenery.outline(), ground),
        Item::Group(Group {
            id: Some("scenery".to_owned()),
            clip: Some((scenery.outline(), false)),
            ..Group::of(things)
        }),
    ]
}

impl Scenery<'_> {
    fn lattice(&self) -> Lattice {
        let step = (GRID_STEP * self.scale).max((self.space.bounds.area() / MOST_NODES).sqrt());
        Lattice::covering(self.area, self.space.bounds.origin(), step)
    }

    /// Finds the room that the board leaves, less what is `taken`.
    pub fn room(&self, taken: &[Polygon], theme: &Theme) -> Room {
        let distances = Grid::distances(self.lattice(), self.space.obstacles.iter().chain(taken));
        let gap = GAP * self.scale + wall_width(theme, USUAL_SQUARE * self.scale) / 2.0;
        Room::new(self.space.bounds, distances, gap)
    }
}

/// Paints land and water.
fn paint(
    scenery: &Scenery<'_>,
    terrain: &Terrain,
    stocks: &[Stock<'_>],
    theme: &Theme,
    random: &mut Random,
) -> Vec<Item> {
    let depths = terrain.waters.as_ref().map(|water| &water.depths);
    let (mut items, mut below_crest) = (Vec::new(), scenery.outline());
    if terrain.has(Habitat::Skyline) {
        items = skyline(scenery, terrain, stocks);
        if items.is_empty() {
            items = land::far_hills(scenery, terrain, theme, random);
        }
        let hills;
        (hills, below_crest) = land::hills(scenery, terrain, theme, random);
        items.extend(hills);
        if stocks.iter().all(|stock| stock.kind.habitat != Habitat::Ground) {
            items.extend(backdrop::plants(scenery, theme));
        }
    }
    match (terrain.country, depths) {
        (Country::Island, Some(depths)) => items.extend(water::island(depths, scenery, terrain, theme)),
        (_, Some(depths)) => items.push(Item::clipped(below_crest, water::inland(depths, scenery, terrain, theme))),
        (_, None) => {}
    }
    items
}

/// Repeats each kind of strip along the horizon. Every other one is mirrored, so that their ends meet.
fn skyline(scenery: &Scenery<'_>, terrain: &Terrain, stocks: &[Stock<'_>]) -> Vec<Item> {
    let mut items = Vec::new();
    for stock in stocks.iter().filter(|stock| stock.kind.habitat == Habitat::Skyline) {
        let mut left = scenery.area.x0;
        for (index, drawing) in stock.drawings.iter().cycle().enumerate() {
            if left >= scenery.area.x1 {
                break;
            }
            let width = (drawing.height * drawing.picture.aspect()).max(GRID_STEP * scenery.scale);
            let place = Rect::new(left, terrain.horizon - drawing.height, left + width, terrain.horizon);
            items.push(drawing.picture.onto(place, index / stock.drawings.len() % 2 == 1));
            left += 0.99 * width;
        }
    }
    items
}

/// Draws the theme's picture over the whole backdrop, and repeats its pattern over that.
fn coverings(scenery: &Scenery<'_>, theme: &Theme, pictures: &mut Pictures<'_>, findings: &mut Findings) -> Vec<Item> {
    let mut load = |named: &Option<PictureRef>| pictures.get(named.as_ref()?, Coloring::Natural, findings);
    let mut items = Vec::from_iter(load(&theme.backdrop.picture).map(|picture| picture.covering(scenery.area, false)));
    if let Some(picture) = load(&theme.backdrop.pattern) {
        let motif = Motif::new(&picture, USUAL_TILE);
        let size = motif.size * scenery.scale;
        // This tells a photo how large it is printed.
        picture.onto(size.to_rect(), false);
        let tile = Symbol::new("pattern", size.to_rect(), vec![motif.stretched(size.to_rect(), Affine::IDENTITY)]);
        let pattern = Pattern { tile, size, transform: Affine::IDENTITY };
        items.push(Item::fill(scenery.outline(), Paint::Pattern(pattern.into())));
    }
    items
}

/// Draws things from the farthest to the nearest.
fn drawn(mut things: Vec<Thing>, scenery: &Scenery<'_>, theme: &Theme) -> Vec<Item> {
    things.sort_by(|a, b| a.pose.foot.y.total_cmp(&b.pose.foot.y));
    let draw = |Thing { picture, pose, bounds, .. }: &Thing| {
        let item = pose.draw(picture);
        if picture.is_afloat { scenery.floating(item, *bounds, theme) } else { item }
    };
    things.iter().map(draw).collect()
}
