//! A page as SVG. Glyphs are outlines, so it looks the same with no font installed.

use std::collections::BTreeSet;

use base64::Engine;
use kurbo::{Affine, BezPath, Cap, Join, PathEl, Point};
use svg::Node;
use svg::node::element::Element;

use super::{Numbered, numbers, push_number};
use crate::scene::{
    Font, Gradient, GradientShape, Group, Image, Item, Page, Paint, Pixels, Run, Shape, Sheet, Stroke, Symbol, Text,
};

pub fn page(sheet: &Sheet, page: &Page) -> String {
    let mut writer = Writer::default();
    let items: Vec<_> = page.items.iter().filter_map(|item| writer.item(item)).collect();
    let media = page.media();
    let mut root = element(
        "svg",
        [
            ("xmlns", "http://www.w3.org/2000/svg".into()),
            ("xmlns:xlink", "http://www.w3.org/1999/xlink".into()),
            ("xml:lang", sheet.language.clone()),
            ("width", numbers(&[media.width()], 3) + "mm"),
            ("height", numbers(&[media.height()], 3) + "mm"),
            ("viewBox", numbers(&[media.x0, media.y0, media.width(), media.height()], 3)),
        ],
    );
    root.append(title(&sheet.title));
    root.append(with_children(Element::new("defs"), writer.definitions));
    // The paper, for viewers that would show a dark or chequered ground.
    root.append(element(
        "path",
        [("id", "paper".into()), ("d", path_data(&crate::geometry::rounded(media, 0.0), 3)), ("fill", "#fff".into())],
    ));
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}\n", with_children(root, items))
}

#[derive(Default)]
struct Writer {
    definitions: Vec<Element>,
    symbols: Numbered<Symbol>,
    images: Numbered<Image>,
    gradients: Numbered<Gradient>,
    fonts: Numbered<Font>,
    glyphs: BTreeSet<(usize, u16)>,
    blank_glyphs: BTreeSet<(usize, u16)>,
}

impl Writer {
    fn item(&mut self, item: &Item) -> Option<Element> {
        Some(match item {
            Item::Shape(shape) => self.shape(shape),
            Item::Text(text) => self.text(text),
            Item::Group(group) => self.group(group),
            Item::Image(image, transform) => {
                let (number, is_new) = self.images.number(image);
                let id = format!("image-{number}");
                if is_new {
                    self.definitions.push(embedded(&id, image.pixels.get()?));
                }
                reference(&id, *transform)
            }
            Item::Use(symbol, transform) => {
                let (number, is_new) = self.symbols.number(symbol);
                let name: String = symbol.name.chars().filter(|c| c.is_ascii_alphanumeric() || *c == '-').collect();
                let id = format!("art-{number}-{name}");
                if is_new {
                    let items = self.items(&symbol.items);
                    self.definitions.push(with_children(element("g", [("id", id.clone())]), items));
                }
                reference(&id, *transform)
            }
        })
    }

    fn items(&mut self, items: &[Item]) -> Vec<Element> {
        items.iter().filter_map(|item| self.item(item)).collect()
    }

    fn group(&mut self, group: &Group) -> Element {
        let mut out = element("g", group.id.iter().map(|id| ("id", id.clone())));
        if let Some(label) = &group.label {
            out.assign("role", "group");
            out.append(title(label));
        }
        if group.transform != Affine::IDENTITY {
            out.assign("transform", matrix(group.transform));
        }
        if group.opacity < 1.0 {
            out.assign("opacity", numbers(&[group.opacity], 3));
        }
        if let Some((path, is_even_odd)) = &group.clip {
            let id = format!("clip-{}", self.definitions.len());
            let rule = is_even_odd.then(|| ("clip-rule", "evenodd".to_owned()));
            let outline = element("path", [("d", path_data(path, 2))].into_iter().chain(rule));
            out.assign("clip-path", format!("url(#{id})"));
            self.definitions.push(with_children(element("clipPath", [("id", id)]), [outline]));
        }
        with_children(out, self.items(&group.items))
    }

    fn shape(&mut self, shape: &Shape) -> Element {
        let fill = shape.fill.as_ref().map_or("none".to_owned(), |paint| self.paint(paint));
        let mut attributes = vec![("d", path_data(&shape.path, 2)), ("fill", fill)];
        attributes.extend(shape.is_even_odd.then(|| ("fill-rule", "evenodd".into())));
        attributes.extend(shape.stroke.iter().flat_map(pen));
        if shape.opacity < 1.0 {
            attributes.extend(["fill-opacity", "stroke-opacity"].map(|name| (name, numbers(&[shape.opacity], 3))));
        }
        element("path", attributes)
    }

    fn paint(&mut self, paint: &Paint) -> String {
        let gradient = match paint {
            Paint::Solid(color) => return color.to_string(),
            Paint::Gradient(gradient) => gradient,
        };
        let (number, is_new) = self.gradients.number(gradient);
        if is_new {
            let (name, places) = match gradient.shape {
                GradientShape::Linear { from, to } => {
                    ("linearGradient", vec![("x1", from.x), ("y1", from.y), ("x2", to.x), ("y2", to.y)])
                }
                GradientShape::Radial { focus, center, radius } => (
                    "radialGradient",
                    vec![("fx", focus.x), ("fy", focus.y), ("cx", center.x), ("cy", center.y), ("r", radius)],
                ),
            };
            let common = [
                ("id", format!("gradient-{number}")),
                ("gradientUnits", "userSpaceOnUse".into()),
                ("gradientTransform", matrix(gradient.transform)),
            ];
            let definition =
                element(name, places.into_iter().map(|(name, value)| (name, numbers(&[value], 4))).chain(common));
            let stop = |(offset, color): &(f64, crate::scene::Color)| {
                element("stop", [("offset", numbers(&[*offset], 4)), ("stop-color", color.to_string())])
            };
            self.definitions.push(with_children(definition, gradient.stops.iter().map(stop)));
        }
        format!("url(#gradient-{number})")
    }

    fn text(&mut self, text: &Text) -> Element {
        let label =
            [("class", "text".to_owned()), ("role", "img".to_owned()), ("aria-label", printable(text.content.trim()))];
        with_children(element("g", label), text.runs.iter().map(|run| self.run(run)))
    }

    fn run(&mut self, run: &Run) -> Element {
        let (font, _) = self.fonts.number(&run.font);
        let origin = run.glyphs.first().map_or(Point::ZERO, |glyph| glyph.at);
        let scale = run.size / Font::EM;
        let transform = Affine::new([scale, 0.0, -run.slant * scale, scale, origin.x, origin.y]);
        let mut attributes = vec![("fill", run.color.to_string()), ("transform", matrix(transform))];
        if run.thickening > 0.0 {
            attributes.extend(pen(&Stroke::round(run.color, run.thickening * Font::EM)));
        }
        let mut out = element("g", attributes);
        for glyph in &run.glyphs {
            let id = format!("glyph-{font}-{}", glyph.id);
            if self.glyphs.insert((font, glyph.id)) {
                match run.font.outline(glyph.id) {
                    outline if outline.is_empty() => drop(self.blank_glyphs.insert((font, glyph.id))),
                    outline => {
                        self.definitions.push(element("path", [("id", id.clone()), ("d", path_data(&outline, 1))]))
                    }
                }
            }
            if !self.blank_glyphs.contains(&(font, glyph.id)) {
                let offset = (glyph.at - origin) / scale;
                let place = [("x", offset.x), ("y", offset.y)].into_iter().filter(|(_, value)| value.abs() >= 0.5);
                out.append(element(
                    "use",
                    place.map(|(name, value)| (name, numbers(&[value], 0))).chain([("xlink:href", format!("#{id}"))]),
                ));
            }
        }
        out
    }
}

fn element(name: &str, attributes: impl IntoIterator<Item = (&'static str, String)>) -> Element {
    let mut element = Element::new(name);
    for (name, value) in attributes {
        element.assign(name, value);
    }
    element
}

fn with_children(mut parent: Element, children: impl IntoIterator<Item = Element>) -> Element {
    for child in children {
        parent.append(child);
    }
    parent
}

fn title(text: &str) -> Element {
    let mut title = Element::new("title");
    title.append(svg::node::Text::new(printable(text)));
    title
}

/// XML has no way to write most control characters.
fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}

fn reference(id: &str, transform: Affine) -> Element {
    element("use", [("xlink:href", format!("#{id}")), ("transform", matrix(transform))])
}

fn embedded(id: &str, pixels: &Pixels) -> Element {
    let base64 = base64::engine::general_purpose::STANDARD;
    let data = match pixels {
        Pixels::Jpeg { bytes, .. } => format!("data:image/jpeg;base64,{}", base64.encode(bytes)),
        Pixels::Rgba { width, height, samples } => {
            let png = super::png::encode(*width, *height, png::ColorType::Rgba, samples, None).unwrap_or_default();
            format!("data:image/png;base64,{}", base64.encode(png))
        }
    };
    element(
        "image",
        [
            ("id", id.into()),
            ("width", "1".into()),
            ("height", "1".into()),
            ("preserveAspectRatio", "none".into()),
            ("xlink:href", data),
        ],
    )
}

fn matrix(transform: Affine) -> String {
    format!("matrix({})", numbers(&transform.as_coeffs(), 6))
}

fn pen(stroke: &Stroke) -> Vec<(&'static str, String)> {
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
    attributes.extend((!stroke.dashes.is_empty()).then(|| ("stroke-dasharray", numbers(&stroke.dashes, 3))));
    attributes
}

fn path_data(path: &BezPath, decimals: u32) -> String {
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
            data.extend((index > 0).then_some(' '));
            push_number(&mut data, value, decimals);
        }
    }
    data
}
