//! Bright tiles with broad stripes or rays, and light joints between them.

use kurbo::{Line, Vec2};

use super::{
    Category, Look, Measure, STONE, SquarePainter, border, dotted_stone, flat, pattern_color, rays, rimmed, stretches,
    stripes,
};
use crate::geometry::rounded;
use crate::scene::{Color, Item, Stroke};
use crate::theme::{Colors, Theme};

/// The distance between a hazard's stripes, and their width, in units.
const STRIPE_PITCH: f64 = 0.19;
const STRIPE_WIDTH: f64 = 0.09;
/// How far stripes and rays go from the square's colour toward white or black.
const STRIPE_STRENGTH: f64 = 0.42;
const RAY_STRENGTH: f64 = 0.5;
const RAYS: u32 = 12;
const GOAL_RAYS: u32 = 20;
/// The widths of a joint and of the line along its middle, as multiples of a plain divider's.
const JOINT: f64 = 3.6;
const JOINT_LINE: f64 = 0.9;
/// How much darker than the walls that line is.
const JOINT_SHADE: f64 = 0.2;

/// In black ink: the distance between a hazard's stripes, their width, and the width of borders and rays, in units.
const BLACK_STRIPE_PITCH: f64 = 0.07;
const BLACK_STRIPE_WIDTH: f64 = 0.028;
const BLACK_BORDER: f64 = 0.013;

pub struct Tiles;

impl SquarePainter for Tiles {
    fn special(&self, look: &Look<'_>, measure: Measure, _: &Theme) -> Vec<Item> {
        let color = |strength: f64| look.ground.mix(pattern_color(look), strength);
        let pattern = match look.category {
            Category::Landmark => return vec![flat(look)],
            Category::Hazard => Item::stroke(
                stripes(look, Vec2::new(1.0, -1.0), STRIPE_PITCH, measure),
                Stroke::sharp(color(STRIPE_STRENGTH), STRIPE_WIDTH * measure.unit),
            ),
            Category::Goal => Item::fill(rays(look, GOAL_RAYS), color(RAY_STRENGTH)),
            _ => Item::fill(rays(look, RAYS), color(RAY_STRENGTH)),
        };
        vec![flat(look), Item::clipped(look.cell.outline.clone(), vec![pattern])]
    }

    /// Gives a hazard a rim of stripes, the goal a rim of rays, and a square that helps a solid border.
    fn special_in_black(&self, look: &Look<'_>, measure: Measure, _: &Theme) -> Vec<Item> {
        let pattern = match look.category {
            Category::Landmark => return vec![flat(look)],
            Category::Hazard => Item::stroke(
                stripes(look, Vec2::new(1.0, -1.0), BLACK_STRIPE_PITCH, measure),
                Stroke::sharp(look.ink, BLACK_STRIPE_WIDTH * measure.unit),
            ),
            Category::Goal => Item::stroke(rays(look, GOAL_RAYS), Stroke::sharp(look.ink, BLACK_BORDER * measure.unit)),
            _ => return vec![flat(look), border(look, look.ink, BLACK_BORDER, measure)],
        };
        rimmed(look, vec![pattern], measure)
    }

    fn dividers(&self, gates: &[Line], measure: Measure, theme: &Theme) -> Vec<Item> {
        let line =
            |color, width: f64| Item::stroke(stretches(gates, 0.0, 1.0), Stroke::sharp(color, width * measure.divider));
        let colors = &theme.colors;
        let joint_color = if colors.is_black_ink { colors.ink } else { colors.wall.darker(JOINT_SHADE) };
        vec![line(colors.paper, JOINT), line(joint_color, JOINT_LINE)]
    }

    /// Draws a tile with round corners, on grout.
    fn paving_stone(&self, color: Color, colors: &Colors) -> Vec<Item> {
        if colors.is_black_ink {
            return vec![dotted_stone(colors)];
        }
        vec![
            Item::fill(rounded(STONE, 0.0), colors.paper.mix(colors.ink, 0.13)),
            Item::fill(rounded(STONE.inset(-3.0), 14.0), color),
        ]
    }
}
