//! How squares are painted. Each style has a module here, and [`of`] picks one.
//!
//! No style relies on colour alone: a square that helps has rays or a solid border, and a hazard has stripes or a
//! dashed border.

mod arcade;
mod gilded;
mod plain;
mod stones;
mod tiles;

use std::f64::consts::TAU;

use kurbo::{BezPath, Cap, Line, Rect, Vec2};

use super::Measure;
use super::appearance::Category;
use super::look::Look;
use crate::geometry::{Cell, Panel, Polygon, Track, direction, frame_at, polyline, rounded};
use crate::picture::inks::hatching;
use crate::scene::{Color, Item, Paint, Stroke};
use crate::theme::{Colors, SquareStyle, Theme};

/// The bounds in which a maze's paving stone is drawn.
pub const STONE: Rect = Rect::new(0.0, 0.0, 100.0, 100.0);
/// How far the border of a special square lies inside it, in units.
pub const BORDER_INSET: f64 = 0.024;
/// The dash and the gap of a hazard's border, in units.
const BORDER_DASHES: [f64; 2] = [0.05, 0.028];
/// In black ink, a pattern keeps to a rim this many units wide, so that words stand on bare paper.
const RIM: f64 = 0.028;
/// The width of the line inside that rim, in units.
const RIM_LINE: f64 = 0.006;
/// The opacity of a plain square over a background picture.
const PLAIN_OPACITY: f64 = 0.74;
/// Half the width of a ray, as a share of the angle from one to the next. Rays and gaps are then equally wide.
const HALF_RAY: f64 = 0.25;

/// One style of squares.
pub trait SquarePainter {
    /// Paints the ground of a square that is not plain. A plain square is flat in every style.
    fn special(&self, look: &Look<'_>, measure: Measure, theme: &Theme) -> Vec<Item>;

    /// Paints it as black line art. A style that is line art already need not change.
    fn special_in_black(&self, look: &Look<'_>, measure: Measure, theme: &Theme) -> Vec<Item> {
        self.special(look, measure, theme)
    }

    /// Draws one square of a maze's floor in `color`, within [`STONE`].
    fn paving_stone(&self, color: Color, colors: &Colors) -> Vec<Item>;

    /// Draws what lies on the ground of any square, plain or not.
    fn ornament(&self, _look: &Look<'_>, _measure: Measure) -> Option<Item> {
        None
    }

    /// Gives a square's ground its shape, where that is not the square's own.
    fn shaped(&self, ground: Vec<Item>, _look: &Look<'_>, _measure: Measure, _theme: &Theme) -> Vec<Item> {
        ground
    }

    /// Gives what the ornament leaves of a square's inside, for its number, picture and text.
    fn room(&self, inside: Polygon, _cell: &Cell, _measure: Measure) -> Polygon {
        inside
    }

    /// Draws the lines between squares. Each of `gates` runs from the inner wall to the outer.
    fn dividers(&self, gates: &[Line], measure: Measure, theme: &Theme) -> Vec<Item> {
        vec![Item::stroke(stretches(gates, 0.0, 1.0), Stroke::sharp(theme.colors.ink, measure.divider))]
    }

    /// Gives the paint of the paper under the track, which shows in an enclosed panel.
    fn paper(&self, _panel: &Panel, theme: &Theme) -> Paint {
        theme.colors.paper.into()
    }
}

/// Picks the theme's style.
pub fn of(theme: &Theme) -> &'static dyn SquarePainter {
    match theme.squares {
        SquareStyle::Gilded => &gilded::Gilded,
        SquareStyle::Arcade => &arcade::Arcade,
        SquareStyle::Tiles => &tiles::Tiles,
        SquareStyle::Stones => &stones::Stones,
        SquareStyle::Plain => &plain::Plain,
    }
}

/// Paints all that lies under a square's contents. A `scene` takes the place of a plain square's colour.
pub fn ground(
    look: &Look<'_>,
    scene: Option<Item>,
    measure: Measure,
    has_background: bool,
    theme: &Theme,
) -> Vec<Item> {
    let painter = of(theme);
    let mut items = match look.category {
        Category::Plain if has_background => vec![scene.unwrap_or_else(|| flat(look)).faded(PLAIN_OPACITY)],
        Category::Plain => vec![scene.unwrap_or_else(|| flat(look))],
        _ if theme.colors.is_black_ink => painter.special_in_black(look, measure, theme),
        _ => painter.special(look, measure, theme),
    };
    items.extend(painter.ornament(look, measure));
    items.extend(art(look, theme));
    painter.shaped(items, look, measure, theme)
}

/// Stretches the theme's picture for squares over a square, turned so that its right is the way forward.
fn art(look: &Look<'_>, theme: &Theme) -> Option<Item> {
    let art = theme.art.squares.iter().cycle().nth(usize::from(look.number))?;
    let heading = if look.cell.exit.is_some() { look.cell.heading } else { Vec2::new(1.0, 0.0) };
    let along_track = frame_at(look.cell.disc.center, heading);
    let place = look.inside.moved(along_track.inverse()).bounds();
    (place.area() > 0.0).then(|| Item::clipped(look.cell.outline.clone(), vec![art.stretched(place, along_track)]))
}

/// Draws the lines between all squares.
pub fn dividers(track: &Track, measure: Measure, theme: &Theme) -> Item {
    let mut gates: Vec<_> = track.cells.iter().filter_map(|cell| cell.entry).collect();
    // The last square of a branch leads to one that has another entry.
    let is_join = |gate: &&Line| !gates.contains(gate);
    let joins: Vec<_> = track.cells.iter().flat_map(|cell| &cell.side_gates).filter(is_join).collect();
    gates.extend(joins);
    Item::named("dividers", None, of(theme).dividers(&gates, measure, theme))
}

/// Fills a square with its colour.
fn flat(look: &Look<'_>) -> Item {
    Item::fill(look.cell.outline.clone(), look.ground)
}

/// Draws a line just inside a square, `width` units wide. A hazard's is dashed.
fn border(look: &Look<'_>, color: Color, width: f64, measure: Measure) -> Item {
    let mut pen = Stroke::round(color, width * measure.unit);
    if look.category == Category::Hazard {
        pen = Stroke { cap: Cap::Butt, ..pen.dashed(&BORDER_DASHES.map(|length| length * measure.unit)) };
    }
    Item::stroke(look.inside.inset(|_| BORDER_INSET * measure.unit).path(), pen)
}

/// Paints a square with a pattern that shows only round its rim.
fn rimmed(look: &Look<'_>, pattern: Vec<Item>, measure: Measure) -> Vec<Item> {
    let middle = look.inside.inset(|_| RIM * measure.unit).path();
    vec![
        flat(look),
        Item::clipped(look.cell.outline.clone(), pattern),
        Item::outlined(middle, look.ground, Stroke::round(look.ink, RIM_LINE * measure.unit)),
    ]
}

/// Draws a paving stone as a dotted outline, which cannot be taken for a wall.
fn dotted_stone(colors: &Colors) -> Item {
    Item::stroke(rounded(STONE, 0.0), Stroke::round(colors.ink, 1.2).dashed(&[0.01, 4.99]))
}

/// Makes parallel lines that cover a square, `pitch` units apart. The caller clips them.
fn stripes(look: &Look<'_>, along: Vec2, pitch: f64, measure: Measure) -> BezPath {
    hatching(look.cell.polygon.bounds(), along, pitch * measure.unit)
}

/// Makes wedges that fan out from a square's middle, past its edge. The caller clips them.
fn rays(look: &Look<'_>, count: u32) -> BezPath {
    let (center, reach) = (look.cell.disc.center, look.cell.polygon.bounds().size().to_vec2().length());
    let at = |ray: f64| center + reach * direction(TAU * ray / f64::from(count));
    let wedge = |ray: f64| Polygon(vec![center, at(ray - HALF_RAY), at(ray + HALF_RAY)]).path();
    (0..count).map(f64::from).flat_map(wedge).collect()
}

/// Tells whether a square has dark text on a lighter ground.
fn is_light(look: &Look<'_>) -> bool {
    look.ink.luminance() < look.ground.luminance()
}

/// Gives white under dark text and black under light text, so that a pattern in it costs the text no contrast.
fn pattern_color(look: &Look<'_>) -> Color {
    if is_light(look) { Color::WHITE } else { Color::BLACK }
}

/// Makes a path of the same stretch of each gate. `from` and `to` are shares of a gate's length.
fn stretches(gates: &[Line], from: f64, to: f64) -> BezPath {
    gates.iter().flat_map(|gate| polyline([gate.p0.lerp(gate.p1, from), gate.p0.lerp(gate.p1, to)])).collect()
}
