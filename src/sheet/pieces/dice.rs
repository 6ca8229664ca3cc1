//! The faces of a die. One with six faces is printed as the net of a cube, and any other as a spinner.

use kurbo::{BezPath, Point, Vec2};

use crate::geometry::{Disc, circle, polyline};
use crate::scene::{Color, Item, Stroke};
use crate::sheet::Typography;
use crate::sheet::token::Token;
use crate::text::{Align, Role, Style};
use crate::theme::{Colors, Theme};

/// The side of a face, in millimetres.
pub const SIDE: f64 = 20.0;
const CUBE_FACES: usize = 6;
/// The white faces on a colour die that has too many players for a cube.
const EXTRA_WHITE_FACES: usize = 2;

// These are shares of a face's side.
const PIP_SPACING: f64 = 0.25;
const PIP_RADIUS: f64 = 0.09;
const SINGLE_PIP_RADIUS: f64 = 0.14;
const NUMBER_SIZE: f64 = 0.75;
const NUMBER_BASELINE: f64 = 0.25;
const UNDERLINE_Y: f64 = 0.37;
const UNDERLINE_HALF_LENGTH: f64 = 0.18;
const BADGE_RADIUS: f64 = 0.4;

/// The width of the line under a 6 or a 9, in millimetres.
const UNDERLINE_WIDTH: f64 = 1.0;
/// The share of white in the background of an odd number.
const ODD_LIGHTENING: f64 = 0.4;

#[derive(Clone)]
pub struct Face {
    pub background: Color,
    /// What stands on the face, drawn round the origin for a face that is [`SIDE`] wide.
    pub items: Vec<Item>,
}

pub struct Die {
    pub id: String,
    pub faces: Vec<Face>,
}

impl Die {
    /// Makes the game's die number `number`, with pips if it is a cube and with numbers if not.
    pub fn numbered(number: u8, sides: u8, typography: &Typography<'_>) -> Self {
        let face = |value| match usize::from(sides) {
            CUBE_FACES => pip_face(value, &typography.theme.colors),
            _ => number_face(value, sides, typography),
        };
        Self { id: format!("die-{number}"), faces: (1..=sides).map(face).collect() }
    }

    /// Makes a die with a face for each player. Its other faces are white.
    pub fn colored(tokens: &[Token], theme: &Theme) -> Self {
        let disc = Disc { center: Point::ZERO, radius: BADGE_RADIUS * SIDE };
        let mut faces: Vec<_> =
            tokens.iter().map(|token| Face { background: token.color, items: token.badge(disc, theme) }).collect();
        let count = if tokens.len() < CUBE_FACES { CUBE_FACES } else { tokens.len() + EXTRA_WHITE_FACES };
        faces.resize(count, Face { background: Color::WHITE, items: Vec::new() });
        Self { id: "color-die".to_owned(), faces }
    }

    pub fn is_cube(&self) -> bool {
        self.faces.len() == CUBE_FACES
    }
}

fn pip_face(value: u8, colors: &Colors) -> Face {
    let color = if value == 1 { colors.accent } else { colors.ink };
    Face { background: colors.paper, items: vec![Item::fill(pips(value), color)] }
}

/// Draws the pips for 1 to 6: a pair of opposite ones for each two, and one in the middle if the value is odd.
fn pips(value: u8) -> BezPath {
    let pairs = [Vec2::new(1.0, -1.0), Vec2::new(1.0, 1.0), Vec2::new(1.0, 0.0)];
    let mut places: Vec<_> = pairs.into_iter().take(usize::from(value / 2)).flat_map(|place| [place, -place]).collect();
    if value % 2 == 1 {
        places.push(Vec2::ZERO);
    }
    let radius = SIDE * if value == 1 { SINGLE_PIP_RADIUS } else { PIP_RADIUS };
    places.into_iter().flat_map(|place| circle(Point::ZERO + PIP_SPACING * SIDE * place, radius)).collect()
}

fn number_face(value: u8, sides: u8, typography: &Typography<'_>) -> Face {
    let colors = &typography.theme.colors;
    let number = typography.plain(&value.to_string(), Style::new(Role::Number, colors.ink).bold());
    let mut items = number.at(Point::new(0.0, NUMBER_BASELINE * SIDE), NUMBER_SIZE * SIDE, Align::Center);
    // Underline 6 and 9 where there are both, since each is the other upside down.
    if sides >= 9 && matches!(value, 6 | 9) {
        let (x, y) = (UNDERLINE_HALF_LENGTH * SIDE, UNDERLINE_Y * SIDE);
        items.push(Item::stroke(polyline([(-x, y), (x, y)]), Stroke::round(colors.ink, UNDERLINE_WIDTH)));
    }
    let background = if value.is_multiple_of(2) { colors.paper } else { colors.special.lighter(ODD_LIGHTENING) };
    Face { background, items }
}

#[cfg(test)]
mod tests {
    use kurbo::PathEl;

    use super::*;

    #[test]
    fn each_face_has_as_many_pips_as_its_value() {
        for value in 1..=6 {
            assert_eq!(pips(value).iter().filter(|element| *element == PathEl::ClosePath).count(), usize::from(value));
        }
    }
}
