//! Reads the colours of modern CSS, and writes them in the old form that usvg knows.

use csscolorparser::Color;

use super::syntax::{calls, replace_calls, split};

/// Colours may be mixed from mixed colours this many times over.
const DEEPEST: usize = 8;

/// Reads a colour. `current` is what `currentColor` stands for.
pub fn parse(text: &str, current: &Color) -> Option<Color> {
    parse_nested(text, current, 0)
}

pub fn write(color: &Color) -> String {
    let color = color.clamp();
    let [red, green, blue, _] = color.to_rgba8();
    format!("rgba({red},{green},{blue},{})", color.a)
}

/// Rewrites the colours among a function's arguments, and leaves the rest alone.
pub fn rewrite_arguments(arguments: &str, current: &Color) -> Option<String> {
    replace_calls(arguments, |call| parse(&arguments[call.range.clone()], current).map(|color| write(&color)))
}

fn parse_nested(text: &str, current: &Color, depth: usize) -> Option<Color> {
    if text.eq_ignore_ascii_case("currentcolor") {
        return Some(*current);
    }
    // The parser would take hex digits without their `#`, which browsers refuse.
    if depth > DEEPEST || text.matches('(').count() > 4 * DEEPEST || text.chars().all(|c| c.is_ascii_hexdigit()) {
        return None;
    }
    match &calls(text)[..] {
        // Paper is light.
        [call] if call.name == "light-dark" => {
            parse_nested(split(call.arguments, |c| c == ',').first()?, current, depth + 1)
        }
        [call] if call.name == "color-mix" => mix(call.arguments, current, depth + 1),
        _ => csscolorparser::parse(text).ok(),
    }
}

/// Works out `color-mix()` from its arguments, such as `in srgb, red 30%, blue`.
fn mix(arguments: &str, current: &Color, depth: usize) -> Option<Color> {
    let (method, first, second) = match split(arguments, |c| c == ',')[..] {
        [method, first, second] => (method.to_ascii_lowercase(), first, second),
        [first, second] => ("in oklab".to_owned(), first, second),
        _ => return None,
    };
    let (space, way_round) = match method.split_whitespace().collect::<Vec<_>>()[..] {
        ["in", space] => (Space::named(space)?, "shorter"),
        ["in", space, way_round, "hue"] => (Space::named(space)?, way_round),
        _ => return None,
    };
    let (first, first_share) = ingredient(first, current, depth)?;
    let (second, second_share) = ingredient(second, current, depth)?;
    let first_share = first_share.or(second_share.map(|share| 1.0 - share)).unwrap_or(0.5);
    let total = first_share + second_share.unwrap_or(1.0 - first_share);
    if total <= 0.0 {
        return None;
    }
    let share = 1.0 - first_share / total;
    let (from, to) = ((space.coordinates)(&first), (space.coordinates)(&second));
    let alpha = first.a + (second.a - first.a) * share;
    // A colour counts for less the more transparent it is.
    let weight = if alpha > 0.0 { second.a * share / alpha } else { share };
    let mut mixed = [0, 1, 2].map(|axis| from[axis] + (to[axis] - from[axis]) * weight);
    if let Some(Hue { axis, full_turn }) = space.hue {
        // Grey has no hue of its own, and takes the other colour's.
        let start = if is_gray(&first) { to[axis] } else { from[axis] };
        let end = if is_gray(&second) { start } else { to[axis] };
        let forward = ((end - start) / full_turn).rem_euclid(1.0);
        let goes_forward = match way_round {
            "shorter" => forward <= 0.5,
            "longer" => forward > 0.5 || forward == 0.0,
            "increasing" => true,
            "decreasing" => forward == 0.0,
            _ => return None,
        };
        mixed[axis] = start + share * full_turn * if goes_forward { forward } else { forward - 1.0 };
    }
    Some((space.color)(mixed[0], mixed[1], mixed[2], alpha * total.min(1.0)))
}

/// Reads one colour of a mix, and its share if it has one.
fn ingredient(text: &str, current: &Color, depth: usize) -> Option<(Color, Option<f32>)> {
    let share = |word: &str| word.strip_suffix('%')?.parse::<f32>().ok().map(|percent| percent / 100.0);
    let (color, share) = match split(text, char::is_whitespace)[..] {
        [color] => (color, None),
        [percent, color] if percent.ends_with('%') => (color, Some(share(percent)?)),
        [color, percent] => (color, Some(share(percent)?)),
        _ => return None,
    };
    Some((parse_nested(color, current, depth)?, share))
}

fn is_gray(color: &Color) -> bool {
    let [red, green, blue, _] = color.to_rgba8();
    red == green && green == blue
}

/// A colour space that colours can be mixed in.
struct Space {
    coordinates: fn(&Color) -> [f32; 4],
    color: fn(f32, f32, f32, f32) -> Color,
    hue: Option<Hue>,
}

struct Hue {
    axis: usize,
    full_turn: f32,
}

impl Space {
    fn named(name: &str) -> Option<Self> {
        let degrees_first = Some(Hue { axis: 0, full_turn: 360.0 });
        let radians_last = Some(Hue { axis: 2, full_turn: std::f32::consts::TAU });
        Some(match name {
            "srgb" => Self { coordinates: Color::to_array, color: Color::new, hue: None },
            // XYZ is linear too, and so mixes to the same colours.
            "srgb-linear" | "xyz" | "xyz-d50" | "xyz-d65" => {
                Self { coordinates: Color::to_linear_rgba, color: Color::from_linear_rgba, hue: None }
            }
            "display-p3" => Self { coordinates: Color::to_display_p3, color: Color::from_display_p3, hue: None },
            "lab" => Self { coordinates: Color::to_laba, color: Color::from_laba, hue: None },
            "oklab" => Self { coordinates: Color::to_oklaba, color: Color::from_oklaba, hue: None },
            "hsl" => Self { coordinates: Color::to_hsla, color: Color::from_hsla, hue: degrees_first },
            "hwb" => Self { coordinates: Color::to_hwba, color: Color::from_hwba, hue: degrees_first },
            "lch" => Self { coordinates: Color::to_lcha, color: Color::from_lcha, hue: radians_last },
            "oklch" => Self { coordinates: Color::to_oklcha, color: Color::from_oklcha, hue: radians_last },
            _ => return None,
        })
    }
}
