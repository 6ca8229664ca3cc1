//! Single SVG elements and attribute values.

use base64::Engine;
use kurbo::{Affine, BezPath, Cap, Join, PathEl, Point};
use svg::Node;
use svg::node::element::Element;

use crate::export::{numbers, push_number};
use crate::scene::{Pixels, Stop, Stroke};

pub fn element(name: &str, attributes: impl IntoIterator<Item = (&'static str, String)>) -> Element {
    let mut element = Element::new(name);
    for (name, value) in attributes {
        element.assign(name, value);
    }
    element
}

pub fn with_children(mut parent: Element, children: impl IntoIterator<Item = impl Into<Box<dyn Node>>>) -> Element {
    for child in children {
        parent.append(child);
    }
    parent
}

pub fn title(text: &str) -> Element {
    let mut title = Element::new("title");
    title.append(svg::node::Text::new(printable(text)));
    title
}

/// Replaces control characters, most of which XML has no way to write.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}

pub fn reference(id: &str, transform: Affine) -> Element {
    element("use", [("xlink:href", format!("#{id}")), ("transform", matrix(transform))])
}

pub fn embedded(pixels: &Pixels) -> Element {
    let base64 = base64::engine::general_purpose::STANDARD;
    let data = match pixels {
        Pixels::Jpeg { bytes, .. } => format!("data:image/jpeg;base64,{}", base64.encode(bytes)),
        Pixels::Rgba { width, height, samples } => {
            let png =
                crate::export::png::encode(*width, *height, png::ColorType::Rgba, samples, None).unwrap_or_default();
            format!("data:image/png;base64,{}", base64.encode(png))
        }
    };
    element(
        "image",
        [("width", "1".into()), ("height", "1".into()), ("preserveAspectRatio", "none".into()), ("xlink:href", data)],
    )
}

pub fn matrix(transform: Affine) -> String {
    format!("matrix({})", numbers(&transform.as_coeffs(), 6))
}

pub fn pen(stroke: &Stroke) -> Vec<(&'static str, String)> {
    let cap = match stroke.cap {
        Cap::Butt => None,
        Cap::Round => Some("round"),
        Cap::Square => Some("square"),
    };
    let join = match stroke.join {
        Join::Miter => None,
        Join::Round => Some("round"),
        Join::Bevel => Some("bevel"),
    };
    let mut attributes = vec![("stroke", stroke.color.to_string()), ("stroke-width", numbers(&[stroke.width], 3))];
    attributes.extend(cap.map(|cap| ("stroke-linecap", cap.into())));
    attributes.extend(join.map(|join| ("stroke-linejoin", join.into())));
    if !stroke.dashes.is_empty() {
        attributes.push(("stroke-dasharray", numbers(&stroke.dashes, 3)));
    }
    attributes
}

pub fn path_data(path: &BezPath, decimals: u32) -> String {
    let mut data = String::new();
    for element in path.elements() {
        let (command, points): (char, &[Point]) = match *element {
            PathEl::MoveTo(to) => ('M', &[to]),
            PathEl::LineTo(to) => ('L', &[to]),
            PathEl::QuadTo(control, to) => ('Q', &[control, to]),
            PathEl::CurveTo(first, second, to) => ('C', &[first, second, to]),
            PathEl::ClosePath => ('Z', &[]),
        };
        data.push(command);
        for (index, value) in points.iter().flat_map(|point| [point.x, point.y]).enumerate() {
            if index > 0 {
                data.push(' ');
            }
            push_number(&mut data, value, decimals);
        }
    }
    data
}

pub fn stop(stop: &Stop) -> Element {
    let mut out = element("stop", [("offset", numbers(&[stop.offset], 4)), ("stop-color", stop.color.to_string())]);
    if stop.opacity < 1.0 {
        out.assign("stop-opacity", numbers(&[stop.opacity], 3));
    }
    out
}
