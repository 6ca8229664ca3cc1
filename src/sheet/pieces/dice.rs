//! The faces of a die. One with six faces is printed as the net of a cube, and any other as a spinner.

use kurbo::{BezPath, Point, Vec2};

use crate::geometry::{Disc, circle, polyline};
use crate::play::Motion;
use crate::scene::{Color, Item, Stroke};
use crate::sheet::Typography;
use crate::sheet::cards::signed;
use crate::sheet::race::Sign;
use crate::sheet::swatch::Swatches;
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
const WIDEST_WORD: f64 = 0.88;
const WORD_SIZE: f64 = 0.36;
const ARROW_Y: f64 = 0.22;
const SHAPE_SIZE: f64 = 0.74;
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
            _ => number_face(value.into(), sides >= 9, typography),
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

    /// Makes a die or spinner with the faces that a spec lists.
    pub fn with_faces(faces: &[Motion], swatches: &Swatches, typography: &Typography<'_>) -> Self {
        let has = |number| faces.contains(&Motion::By(number));
        // Pips are kept for a cube on which they can show every number.
        let is_countable = |face: &Motion| !matches!(face, Motion::By(number) if !(0..=6).contains(number));
        let has_pips = faces.len() == CUBE_FACES && faces.iter().all(is_countable);
        let face = |motion: &Motion| match motion {
            &Motion::By(number @ 1..) if has_pips => pip_face(number as u8, &typography.theme.colors),
            &Motion::By(number) => number_face(number, has(6) && has(9), typography),
            Motion::To(_) => word_face(&typography.language.label("start", &[]), typography),
            Motion::Next(marks) => match swatches.among(marks) {
                Some(swatch) => {
                    Face { background: swatch.color, items: vec![swatch.draw(Point::ZERO, SHAPE_SIZE * SIDE)] }
                }
                None => word_face(&marks.concat(), typography),
            },
        };
        Self { id: "die-1".to_owned(), faces: faces.iter().map(face).collect() }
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

/// Draws a number. Where there are both a 6 and a 9 they are underlined, since each is the other upside down.
fn number_face(value: i16, has_six_and_nine: bool, typography: &Typography<'_>) -> Face {
    let colors = &typography.theme.colors;
    let (ink, background) = match value {
        ..0 => (colors.accent, colors.hazard.lighter(ODD_LIGHTENING)),
        _ if value % 2 == 0 => (colors.ink, colors.paper),
        _ => (colors.ink, colors.special.lighter(ODD_LIGHTENING)),
    };
    let number = typography.plain(&signed(value.into()), Style::new(Role::Number, ink).bold());
    let size = SIDE * NUMBER_SIZE.min(WIDEST_WORD / number.width());
    let mut items = number.at(Point::new(0.0, NUMBER_BASELINE / NUMBER_SIZE * size), size, Align::Center);
    if has_six_and_nine && matches!(value, 6 | 9) {
        let (x, y) = (UNDERLINE_HALF_LENGTH * SIDE, UNDERLINE_Y * SIDE);
        items.push(Item::stroke(polyline([(-x, y), (x, y)]), Stroke::round(colors.ink, UNDERLINE_WIDTH)));
    }
    Face { background, items }
}

/// Draws a word such as "Start" over an arrow that points back.
fn word_face(word: &str, typography: &Typography<'_>) -> Face {
    let colors = &typography.theme.colors;
    let word = typography.plain(word, typography.body().bold().colored(colors.accent));
    let mut items = word.at(Point::ZERO, SIDE * WORD_SIZE.min(WIDEST_WORD / word.width()), Align::Center);
    items.push(Sign::Arrow.draw(
        Point::new(0.0, ARROW_Y * SIDE),
        WORD_SIZE * SIDE,
        Vec2::new(-1.0, 0.0),
        colors.accent,
    ));
    Face { background: colors.hazard.lighter(ODD_LIGHTENING), items }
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
