//! Squares that shine like gold leaf, with fine rays or a lattice.

use kurbo::Vec2;

use super::{
    Category, Look, Measure, STONE, SquarePainter, border, dotted_stone, flat, is_light, pattern_color, rays, rimmed,
    stripes,
};
use crate::geometry::{Panel, circle, frame_at, rounded};
use crate::scene::{Color, Item, Paint, Stroke};
use crate::sheet::decor::rosette;
use crate::theme::{Colors, Theme};

/// The widths of the borders, in units.
const BORDER: f64 = 0.009;
const LANDMARK_BORDER: f64 = 0.007;
/// How far the borders go from the square's colour toward the accent.
const BORDER_ACCENT: f64 = 0.6;
const LANDMARK_BORDER_ACCENT: f64 = 0.3;
/// How much the border of a square that does something is then darkened.
const BORDER_SHADE: f64 = 0.1;

/// The distance between the lines of a hazard's lattice, and their width, in units.
const LATTICE_PITCH: f64 = 0.105;
const LATTICE_WIDTH: f64 = 0.005;
/// How much darker than the square those lines are.
const LATTICE_SHADE: f64 = 0.3;
const LATTICE_OPACITY: f64 = 0.45;

/// In black ink the lattice keeps to the rim, and is finer. This is the distance between its lines, in units.
const BLACK_LATTICE_PITCH: f64 = 0.028;

const RAYS: u32 = 18;
const GOAL_RAYS: u32 = 36;
const RAY_OPACITY: f64 = 0.3;

/// The radius of a square's glow, as a multiple of the square's.
const GLOW_RADIUS: f64 = 1.55;
/// How much lighter the glow is at its middle and halfway out, and how much of the accent its rim has.
const GLOW_MIDDLE: f64 = 0.66;
const GLOW_HALFWAY: f64 = 0.28;
const GLOW_RIM_ACCENT: f64 = 0.07;

/// The radius of the panel's glow as a share of its longer side, and the share of that which is evenly bright.
const PANEL_GLOW_RADIUS: f64 = 0.75;
const PANEL_GLOW_CORE: f64 = 0.3;
/// How much lighter than the paper its middle is, and how much of the special squares' colour its rim has.
const PANEL_GLOW_MIDDLE: f64 = 0.35;
const PANEL_GLOW_RIM: f64 = 0.22;

pub struct Gilded;

impl SquarePainter for Gilded {
    fn special(&self, look: &Look<'_>, measure: Measure, theme: &Theme) -> Vec<Item> {
        let ground = Item::fill(look.cell.outline.clone(), glow(look, theme));
        let accented = |share: f64| look.ground.mix(theme.colors.accent, share);
        let rays = |count: u32| vec![Item::fill(rays(look, count), pattern_color(look)).faded(RAY_OPACITY)];
        let pattern = match look.category {
            Category::Landmark => {
                return vec![ground, border(look, accented(LANDMARK_BORDER_ACCENT), LANDMARK_BORDER, measure)];
            }
            Category::Hazard => lattice(look, measure),
            Category::Goal => rays(GOAL_RAYS),
            _ => rays(RAYS),
        };
        let border = border(look, accented(BORDER_ACCENT).darker(BORDER_SHADE), BORDER, measure);
        vec![ground, Item::clipped(look.cell.outline.clone(), pattern), border]
    }

    /// Gives a hazard a rim of lattice, and a square that helps a rim of rays.
    fn special_in_black(&self, look: &Look<'_>, measure: Measure, _: &Theme) -> Vec<Item> {
        let pen = Stroke::sharp(look.ink, LATTICE_WIDTH * measure.unit);
        let lines = |along: Vec2| Item::stroke(stripes(look, along, BLACK_LATTICE_PITCH, measure), pen.clone());
        let pattern = match look.category {
            Category::Landmark => return vec![flat(look)],
            Category::Hazard => vec![lines(Vec2::new(1.0, 1.0)), lines(Vec2::new(1.0, -1.0))],
            Category::Goal => vec![Item::stroke(rays(look, GOAL_RAYS), pen)],
            _ => vec![Item::stroke(rays(look, RAYS), pen)],
        };
        rimmed(look, pattern, measure)
    }

    fn paper(&self, panel: &Panel, theme: &Theme) -> Paint {
        let (colors, bounds) = (&theme.colors, panel.room.bounds());
        if !panel.is_enclosed || colors.is_black_ink {
            return colors.paper.into();
        }
        let stops = [
            (PANEL_GLOW_CORE, colors.paper.lighter(PANEL_GLOW_MIDDLE)),
            (1.0, colors.paper.mix(colors.special, PANEL_GLOW_RIM)),
        ];
        Paint::radial(bounds.center(), PANEL_GLOW_RADIUS * bounds.size().max_side(), &stops)
    }

    /// Draws a stone with an inlaid line and flower.
    fn paving_stone(&self, color: Color, colors: &Colors) -> Vec<Item> {
        let flower = frame_at(STONE.center(), Vec2::new(0.7, 0.7)) * rosette(11.0, 4);
        if colors.is_black_ink {
            return vec![dotted_stone(colors), Item::stroke(flower, Stroke::round(colors.ink, 0.6))];
        }
        let inlay = color.mix(colors.trim, 0.42);
        vec![
            Item::outlined(rounded(STONE, 0.0), color, Stroke::sharp(color.mix(colors.ink, 0.4), 0.7)),
            Item::stroke(rounded(STONE.inset(-13.0), 3.0), Stroke::round(inlay, 0.8)),
            Item::fill(flower, inlay),
            Item::fill(circle(STONE.center(), 2.4), color),
        ]
    }
}

/// Makes a gradient that is light in the middle. A dark square is not lightened, so that its light text stays legible.
fn glow(look: &Look<'_>, theme: &Theme) -> Paint {
    let lighter = |share: f64| look.ground.lighter(if is_light(look) { share } else { 0.0 });
    let stops = [
        (0.0, lighter(GLOW_MIDDLE)),
        (0.5, lighter(GLOW_HALFWAY)),
        (1.0, look.ground.mix(theme.colors.accent, GLOW_RIM_ACCENT)),
    ];
    Paint::radial(look.cell.disc.center, GLOW_RADIUS * look.cell.disc.radius, &stops)
}

fn lattice(look: &Look<'_>, measure: Measure) -> Vec<Item> {
    let pen = Stroke::sharp(look.ground.darker(LATTICE_SHADE), LATTICE_WIDTH * measure.unit);
    let lines =
        |along: Vec2| Item::stroke(stripes(look, along, LATTICE_PITCH, measure), pen.clone()).faded(LATTICE_OPACITY);
    vec![lines(Vec2::new(1.0, 1.0)), lines(Vec2::new(1.0, -1.0))]
}
