//! Single SVG elements and attribute values.

use base64::Engine;
use kurbo::{Affine, BezPath, Cap, Join, PathEl, Point};
use svg::Node;
use svg::node::Blob;
use svg::node::element::Element;

use crate::export::{ascii, numbers, push_number};
use crate::scene::{Color, Pixels, Stop, Stroke};

/// About so many bytes are needed for the attributes of an element, and for each part of a path.
pub const USUAL_LENGTH: usize = 150;
const BYTES_PER_CURVE: usize = 20;

/// Writes elements whose attributes need no escaping. A page has thousands, and an [`Element`] takes ten times as long.
pub struct Markup(Vec<u8>);

impl Markup {
    pub fn new(start: &str, capacity: usize) -> Self {
        let mut markup = Self(Vec::with_capacity(capacity));
        markup.text(start);
        markup
    }

    #[inline]
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.0.extend_from_slice(text.as_bytes());
        self
    }

    #[inline]
    pub fn attribute(&mut self, name: &str, value: &str) -> &mut Self {
        self.text(" ").text(name).text("=\"").text(value).text("\"")
    }

    #[inline]
    pub fn number(&mut self, name: &str, value: f64, decimals: u32) -> &mut Self {
        push_number(&mut self.text(" ").text(name).text("=\"").0, value, decimals);
        self.text("\"")
    }

    pub fn color(&mut self, name: &str, color: Color) -> &mut Self {
        let digits = color.0.into_iter().flat_map(|byte| [byte / 16, byte % 16]);
        self.text(" ").text(name).text("=\"#").0.extend(digits.map(|digit| b"0123456789abcdef"[usize::from(digit)]));
        self.text("\"")
    }

    pub fn path(&mut self, path: &BezPath, decimals: u32) -> &mut Self {
        push_path(&mut self.text(" d=\"").0, path, decimals);
        self.text("\"")
    }

    /// Writes a pen's attributes, and among them the opacity if it is less than 1.
    pub fn pen(&mut self, stroke: &Stroke, opacity: f64) -> &mut Self {
        self.color("stroke", stroke.color);
        if !stroke.dashes.is_empty() {
            self.attribute("stroke-dasharray", &numbers(&stroke.dashes, 3));
        }
        match stroke.cap {
            Cap::Butt => &mut *self,
            Cap::Round => self.attribute("stroke-linecap", "round"),
            Cap::Square => self.attribute("stroke-linecap", "square"),
        };
        match stroke.join {
            Join::Miter => &mut *self,
            Join::Round => self.attribute("stroke-linejoin", "round"),
            Join::Bevel => self.attribute("stroke-linejoin", "bevel"),
        };
        self.opacity("stroke-opacity", opacity).number("stroke-width", stroke.width, 3)
    }

    pub fn opacity(&mut self, name: &str, opacity: f64) -> &mut Self {
        if opacity < 1.0 { self.number(name, opacity, 3) } else { self }
    }

    pub fn finish(mut self, end: &str) -> Box<dyn Node> {
        self.text(end);
        Blob::new(ascii(self.0)).into()
    }
}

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

pub fn reference(id: &str, transform: Affine) -> Box<dyn Node> {
    let mut out = Markup::new("<use", USUAL_LENGTH);
    out.attribute("transform", &matrix(transform)).text(" xlink:href=\"#").text(id);
    out.finish("\"/>")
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

pub fn path_data(path: &BezPath, decimals: u32) -> String {
    let mut data = Vec::new();
    push_path(&mut data, path, decimals);
    ascii(data)
}

fn push_path(data: &mut Vec<u8>, path: &BezPath, decimals: u32) {
    data.reserve(USUAL_LENGTH + BYTES_PER_CURVE * path.elements().len());
    for element in path.elements() {
        let (command, points): (u8, &[Point]) = match *element {
            PathEl::MoveTo(to) => (b'M', &[to]),
            PathEl::LineTo(to) => (b'L', &[to]),
            PathEl::QuadTo(control, to) => (b'Q', &[control, to]),
            PathEl::CurveTo(first, second, to) => (b'C', &[first, second, to]),
            PathEl::ClosePath => (b'Z', &[]),
        };
        data.push(command);
        for (index, point) in points.iter().enumerate() {
            if index > 0 {
                data.push(b' ');
            }
            push_number(data, point.x, decimals);
            data.push(b' ');
            push_number(data, point.y, decimals);
        }
    }
}

pub fn stop(stop: &Stop) -> Element {
    let mut out = element("stop", [("offset", numbers(&[stop.offset], 4)), ("stop-color", stop.color.to_string())]);
    if stop.opacity < 1.0 {
        out.assign("stop-opacity", numbers(&[stop.opacity], 3));
    }
    out
}
