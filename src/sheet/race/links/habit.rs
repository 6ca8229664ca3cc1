//! How each kind of link likes to lie. Lengths are in units, and costs are on the scale of [`super::obstacles`].

use kurbo::Line;

use super::search::Manner;
use crate::game::race::Link;

/// The length of a snake's swing to the side, roughly. Even the shortest snake makes two.
const SWING_LENGTH: f64 = 1.25;
const FEWEST_SWINGS: f64 = 2.0;
/// How far a snake swings, each with its cost. A snake shorter than `FULL_BEND_LENGTH` swings less in proportion.
const SNAKE_BENDS: [(f64, f64); 3] = [(0.26, 0.0), (0.36, 0.15), (0.17, 0.3)];
const FULL_BEND_LENGTH: f64 = 2.2;
/// The cost of one swing more than usual.
const EXTRA_SWING: f64 = 0.4;
/// How far an arrow and a ladder bend, as shares of the square root of their length, each with its cost.
const ARROW_BENDS: [(f64, f64); 4] = [(0.14, 0.0), (0.22, 0.1), (0.07, 0.2), (0.32, 0.3)];
const LADDER_BENDS: [(f64, f64); 5] = [(0.0, 0.0), (0.07, 2.5), (0.14, 2.7), (0.22, 2.9), (0.3, 3.2)];
/// A ladder that rises less than this for each unit across would lie flat, so it arches by at least `LEAST_ARCH`.
const FLAT_SLOPE: f64 = 0.19;
const LEAST_ARCH: f64 = 0.2;
/// A ladder that rises less than `LOW_RISE` in all looks flat up to a steeper slope.
const LOW_RISE: f64 = 0.55;
const LOW_FLAT_SLOPE: f64 = 0.4;
/// The cost of a bend that hangs down. An arch looks better.
const SAG: f64 = 0.2;

/// The measures of one kind of link.
pub struct Habit {
    /// How far it reaches to each side of its middle line, at its full size.
    pub radius: f64,
    /// It is hard to recognise if it is shorter than this.
    pub least_length: f64,
    /// The cost of leaving its usual shapes to find a way round things.
    pub detour: f64,
    pub manner: Manner,
}

pub fn of(link: Link) -> Habit {
    match link {
        Link::Snake => {
            Habit { radius: 0.115, least_length: 1.1, detour: 0.6, manner: Manner { stiffness: 0.5, wave: 0.17 } }
        }
        Link::Ladder => {
            Habit { radius: 0.17, least_length: 0.8, detour: 3.0, manner: Manner { stiffness: 3.0, wave: 0.0 } }
        }
        Link::Arrow => {
            Habit { radius: 0.05, least_length: 0.7, detour: 1.0, manner: Manner { stiffness: 1.2, wave: 0.0 } }
        }
    }
}

/// One of a link's usual shapes, as [`super::Spine::new`] takes it.
pub struct Shape {
    pub bend: f64,
    pub swings: f64,
    pub cost: f64,
}

/// Gives how far a link must arch from `chord` so as not to lie flat along a row, if it must.
pub fn least_arch(link: Link, chord: Line) -> Option<f64> {
    let along = chord.p1 - chord.p0;
    let flat_slope = if along.y.abs() < LOW_RISE { LOW_FLAT_SLOPE } else { FLAT_SLOPE };
    let is_flat = link == Link::Ladder && along.y.abs() < flat_slope * along.x.abs();
    is_flat.then(|| LEAST_ARCH * chord.length().sqrt())
}

/// Lists the usual shapes of a link along `chord`.
pub fn shapes(link: Link, chord: Line) -> Vec<Shape> {
    let length = chord.length();
    let mut shapes = Vec::new();
    if link == Link::Snake {
        let (swings, scale) =
            ((length / SWING_LENGTH).round().max(FEWEST_SWINGS), (length / FULL_BEND_LENGTH).min(1.0));
        for (bend, cost) in SNAKE_BENDS {
            for bend in [bend * scale, -bend * scale] {
                shapes.push(Shape { bend, swings, cost });
                if length >= FULL_BEND_LENGTH {
                    shapes.push(Shape { bend, swings: swings + 1.0, cost: cost + EXTRA_SWING });
                }
            }
        }
        return shapes;
    }
    let bends: &[_] = if link == Link::Ladder { &LADDER_BENDS } else { &ARROW_BENDS };
    let upward = -(chord.p1.x - chord.p0.x).signum();
    for &(share, cost) in bends {
        let bend = share * length.sqrt();
        if least_arch(link, chord).is_none_or(|least| bend >= least) {
            shapes.push(Shape { bend: bend * upward, swings: 1.0, cost });
            if bend > 0.0 {
                shapes.push(Shape { bend: -bend * upward, swings: 1.0, cost: cost + SAG });
            }
        }
    }
    shapes
}
