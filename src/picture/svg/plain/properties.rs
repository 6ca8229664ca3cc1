//! Knows the properties that change how an SVG looks, and rewrites their values for usvg.

use std::str::FromStr;

use csscolorparser::Color;
use svgtypes::{FilterValueListParser, FontShorthand, LengthListParser, Transform};

use super::color;
use super::syntax::{calls, replace_calls, split};
use crate::picture::svg::DEFAULT_FONT_SIZE;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Paint,
    Color,
    Length,
    /// A length that is an attribute in old SVG, and may be a style too in a browser.
    Geometry,
    Transform,
    Filter,
    /// It names a clip, a mask or a marker.
    Reference,
    /// usvg reads the value as a browser does.
    Verbatim,
    /// The same, but only as a style and never as an attribute.
    StyleOnly,
    /// A browser draws it and usvg does not.
    Unsupported,
}

/// Gives the kind of a property, or `None` for a name that does not change how a picture looks as a style.
pub fn kind(name: &str) -> Option<Kind> {
    Some(match name {
        "fill" | "stroke" => Kind::Paint,
        "color" | "stop-color" | "flood-color" | "lighting-color" | "background-color" => Kind::Color,
        "stroke-width" | "stroke-dasharray" | "stroke-dashoffset" | "font-size" | "letter-spacing" | "word-spacing" => {
            Kind::Length
        }
        "x" | "y" | "width" | "height" | "cx" | "cy" | "r" | "rx" | "ry" => Kind::Geometry,
        "transform" => Kind::Transform,
        "filter" => Kind::Filter,
        "clip-path" | "mask" | "marker-start" | "marker-mid" | "marker-end" => Kind::Reference,
        "mix-blend-mode" | "isolation" | "font-kerning" => Kind::StyleOnly,
        _ if VERBATIM.split(' ').any(|known| known == name) => Kind::Verbatim,
        _ if UNSUPPORTED.split(' ').any(|known| known == name) => Kind::Unsupported,
        _ => return None,
    })
}

const VERBATIM: &str = "alignment-baseline baseline-shift clip-rule color-interpolation-filters d display \
    dominant-baseline fill-opacity fill-rule flood-opacity font-family font-optical-sizing font-stretch font-style \
    font-variant font-variation-settings font-weight mask-type opacity overflow paint-order stop-opacity \
    stroke-linecap stroke-linejoin stroke-miterlimit stroke-opacity text-anchor text-decoration transform-box \
    transform-origin vector-effect visibility white-space writing-mode";

const UNSUPPORTED: &str = "animation animation-name backdrop-filter background-image color-interpolation direction \
    font-feature-settings mask-image mask-mode offset-path rotate scale text-shadow text-transform translate \
    -webkit-mask -webkit-mask-image";

/// Expands a shorthand into the properties that it sets. Any other property is given back as it is.
pub fn expand<'a>(name: &'a str, value: &'a str) -> Vec<(&'a str, &'a str)> {
    match name {
        "marker" => vec![("marker-start", value), ("marker-mid", value), ("marker-end", value)],
        "background" if value == "none" => vec![("background-color", "transparent")],
        "background" => vec![("background-color", value)],
        "text-decoration-line" => vec![("text-decoration", value)],
        "font" => match FontShorthand::from_str(value) {
            Ok(font) => vec![
                ("font-style", font.font_style.unwrap_or("normal")),
                ("font-variant", font.font_variant.unwrap_or("normal")),
                ("font-weight", font.font_weight.unwrap_or("normal")),
                ("font-stretch", font.font_stretch.unwrap_or("normal")),
                ("font-size", font.font_size),
                ("font-family", font.font_family),
            ],
            // It is no font size either, and so is reported.
            Err(_) => vec![("font-size", value)],
        },
        _ => vec![(name, value)],
    }
}

/// Rewrites a value so that usvg reads it as a browser does, or gives `None` if that is not possible.
/// An empty value leaves the property unset. `current` is what `currentColor` stands for.
pub fn rewrite(name: &str, kind: Kind, value: &str, current: &Color) -> Option<String> {
    if name == "d" {
        return Some(value.trim_start_matches("path(").trim_matches(['"', '\'', ')', ' ']).to_owned());
    }
    let keyword = value.to_ascii_lowercase();
    match (kind, keyword.as_str()) {
        (Kind::Paint, "initial") => Some(if name == "fill" { "black" } else { "none" }.to_owned()),
        (_, "" | "initial" | "unset" | "revert") | (Kind::Geometry, "auto") | (Kind::Transform, "none") => {
            Some(String::new())
        }
        (Kind::Length, "normal") => Some("0".to_owned()),
        (Kind::Unsupported, "none" | "normal" | "auto" | "inherit" | "ltr" | "srgb" | "match-source") => {
            Some(String::new())
        }
        (Kind::Unsupported, _) => None,
        (_, "inherit") | (Kind::Paint | Kind::Filter | Kind::Reference, "none") => Some(keyword),
        (Kind::Paint, "context-fill" | "context-stroke") => Some(keyword),
        (Kind::Color, "currentcolor") if name == "color" => Some(String::new()),
        (Kind::Paint, "currentcolor") => Some("currentColor".to_owned()),
        (Kind::Paint | Kind::Color, _) => paint(value, current),
        (Kind::Length, word) if word == "none" || is_font_size_word(word) => Some(keyword),
        (Kind::Length | Kind::Geometry, _) => lengths(&keyword),
        (Kind::Transform, _) => transform(value),
        (Kind::Filter, _) => filter(value, current),
        (Kind::Reference, _) => target(value).map(|id| format!("url(#{id})")),
        (Kind::Verbatim, _) if name == "font-family" && svgtypes::parse_font_families(value).is_err() => None,
        (Kind::Verbatim | Kind::StyleOnly, _) if keyword.contains("calc(") => None,
        (Kind::Verbatim | Kind::StyleOnly, _) => Some(value.to_owned()),
    }
}

fn is_font_size_word(word: &str) -> bool {
    word == "medium" || ["small", "smaller", "large", "larger"].iter().any(|ending| word.ends_with(ending))
}

/// Gives the id that a value such as `url("#id")` begins with.
pub fn target(value: &str) -> Option<&str> {
    let call = calls(value).into_iter().next().filter(|call| call.name == "url")?;
    call.arguments.trim().trim_matches(['"', '\'']).strip_prefix('#')
}

fn paint(value: &str, current: &Color) -> Option<String> {
    let solid = |text: &str| color::parse(text, current).map(|color| color::write(&color));
    match (target(value), &split(value, char::is_whitespace)[..]) {
        (Some(id), [_] | [_, "none"]) => Some(format!("url(#{id})")),
        (Some(id), [_, fallback]) => Some(format!("url(#{id}) {}", solid(fallback)?)),
        (None, [color]) => solid(color),
        // Programs for print add the colour of the ink after the colour on screen.
        (None, [color, ink]) if ink.starts_with("icc-color(") || ink.starts_with("device-cmyk(") => solid(color),
        _ => None,
    }
}

fn lengths(value: &str) -> Option<String> {
    let value = rems_as_pixels(value);
    let is_sound = LengthListParser::from(value.as_str()).all(|length| length.is_ok());
    is_sound.then_some(value)
}

/// Rewrites each length in `rem` as one in pixels.
pub fn rems_as_pixels(value: &str) -> String {
    let mut out = String::new();
    for piece in value.split_inclusive([' ', '/', ',']) {
        let word = piece.trim_end_matches([' ', '/', ',']);
        match word.strip_suffix("rem").and_then(|number| number.parse::<f32>().ok()) {
            Some(rems) => out += &format!("{}px{}", rems * DEFAULT_FONT_SIZE, &piece[word.len()..]),
            None => out += piece,
        }
    }
    out
}

fn filter(value: &str, current: &Color) -> Option<String> {
    let rewritten = replace_calls(value, |call| match call.name.as_str() {
        "url" => target(&value[call.range.clone()]).map(|id| format!("url(#{id})")),
        name => Some(format!("{name}({})", color::rewrite_arguments(call.arguments, current)?)),
    })?;
    let is_sound = FilterValueListParser::from(rewritten.as_str()).all(|filter| filter.is_ok());
    is_sound.then_some(rewritten)
}

/// Rewrites a transform of CSS, which has units and more functions, as one of SVG.
fn transform(value: &str) -> Option<String> {
    if Transform::from_str(value).is_ok() {
        return Some(value.to_owned());
    }
    let rewritten = replace_calls(value, |call| {
        let arguments = split(call.arguments, |c| c == ',' || c.is_whitespace());
        let numbers = arguments.into_iter().map(plain_number).collect::<Option<Vec<_>>>()?;
        Some(match (call.name.as_str(), &numbers[..]) {
            ("translatex", [x]) => format!("translate({x})"),
            ("translatey", [y]) => format!("translate(0 {y})"),
            ("translate3d", [x, y, _]) => format!("translate({x} {y})"),
            ("translatez", [_]) => "translate(0)".to_owned(),
            ("scalex", [x]) => format!("scale({x} 1)"),
            ("scaley", [y]) => format!("scale(1 {y})"),
            ("rotatez", [angle]) => format!("rotate({angle})"),
            ("skew" | "skewx", [angle]) => format!("skewX({angle})"),
            ("skewy", [angle]) => format!("skewY({angle})"),
            (name, _) => format!("{name}({})", numbers.iter().map(f64::to_string).collect::<Vec<_>>().join(" ")),
        })
    })?;
    Transform::from_str(&rewritten).is_ok().then_some(rewritten)
}

/// Reads a length as pixels, or an angle as degrees.
fn plain_number(text: &str) -> Option<f64> {
    let units = [("px", 1.0), ("deg", 1.0), ("grad", 0.9), ("rad", 1f64.to_degrees()), ("turn", 360.0), ("", 1.0)];
    units.into_iter().find_map(|(unit, factor)| Some(text.strip_suffix(unit)?.parse::<f64>().ok()? * factor))
}
