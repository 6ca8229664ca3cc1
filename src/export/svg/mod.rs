//! A page as SVG. Glyphs are outlines, so it looks the same with no font installed.

mod elements;

use std::collections::BTreeSet;
use std::sync::Arc;

use kurbo::{Affine, Point};
use svg::Node;
use svg::node::element::Element;

use self::elements::{element, embedded, matrix, path_data, pen, printable, reference, stop, title, with_children};
use super::{Numbered, numbers};
use crate::scene::{
    Blend, Font, Gradient, GradientShape, Group, Image, Item, Mask, MaskKind, Page, Paint, Pattern, Run, Shape, Sheet,
    Stroke, Symbol, Text,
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
    patterns: Numbered<Pattern>,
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
            Item::Use(symbol, transform) => self.symbol(symbol, *transform),
        })
    }

    fn symbol(&mut self, symbol: &Arc<Symbol>, transform: Affine) -> Element {
        let (number, is_new) = self.symbols.number(symbol);
        let name: String = symbol.name.chars().filter(|c| c.is_ascii_alphanumeric() || *c == '-').collect();
        let id = format!("art-{number}-{name}");
        if is_new {
            let items = self.items(&symbol.items);
            self.definitions.push(with_children(element("g", [("id", id.clone())]), items));
        }
        reference(&id, transform)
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
        if let Some(mask) = &group.mask {
            out.assign("mask", self.mask(mask));
        }
        // Browsers take these two only as styles, and not as attributes.
        if group.blend != Blend::Normal {
            out.assign("style", format!("mix-blend-mode:{}", group.blend.name()));
        } else if group.is_isolated {
            out.assign("style", "isolation:isolate");
        }
        with_children(out, self.items(&group.items))
    }

    /// Defines a mask, and gives the reference to it.
    fn mask(&mut self, mask: &Mask) -> String {
        let items = self.items(&mask.items);
        let id = format!("mask-{}", self.definitions.len());
        let mut definition = element("mask", [("id", id.clone()), ("maskUnits", "userSpaceOnUse".into())]);
        let area = mask.bounds;
        for (name, value) in [("x", area.x0), ("y", area.y0), ("width", area.width()), ("height", area.height())] {
            definition.assign(name, numbers(&[value], 2));
        }
        if mask.kind == MaskKind::Alpha {
            definition.assign("style", "mask-type:alpha");
        }
        self.definitions.push(with_children(definition, items));
        format!("url(#{id})")
    }

    fn shape(&mut self, shape: &Shape) -> Element {
        let fill = shape.fill.as_ref().map_or("none".to_owned(), |paint| self.paint(paint));
        let mut attributes = vec![("d", path_data(&shape.path, 2)), ("fill", fill)];
        if shape.is_even_odd {
            attributes.push(("fill-rule", "evenodd".into()));
        }
        attributes.extend(shape.stroke.iter().flat_map(pen));
        if shape.opacity < 1.0 {
            attributes.extend(["fill-opacity", "stroke-opacity"].map(|name| (name, numbers(&[shape.opacity], 3))));
        }
        element("path", attributes)
    }

    fn paint(&mut self, paint: &Paint) -> String {
        match paint {
            Paint::Solid(color) => color.to_string(),
            Paint::Gradient(gradient) => self.gradient(gradient),
            Paint::Pattern(pattern) => self.pattern(pattern),
        }
    }

    fn gradient(&mut self, gradient: &Arc<Gradient>) -> String {
        let (number, is_new) = self.gradients.number(gradient);
        if is_new {
            let (name, places) = match gradient.shape {
                GradientShape::Linear { from, to } => {
                    ("linearGradient", vec![("x1", from.x), ("y1", from.y), ("x2", to.x), ("y2", to.y)])
                }
                GradientShape::Radial { focus, focus_radius, center, radius } => {
                    let mut places =
                        vec![("fx", focus.x), ("fy", focus.y), ("cx", center.x), ("cy", center.y), ("r", radius)];
                    if focus_radius > 0.0 {
                        places.push(("fr", focus_radius));
                    }
                    ("radialGradient", places)
                }
            };
            let common = [
                ("id", format!("gradient-{number}")),
                ("gradientUnits", "userSpaceOnUse".into()),
                ("gradientTransform", matrix(gradient.transform)),
            ];
            let definition =
                element(name, places.into_iter().map(|(name, value)| (name, numbers(&[value], 4))).chain(common));
            self.definitions.push(with_children(definition, gradient.stops.iter().map(stop)));
        }
        format!("url(#gradient-{number})")
    }

    fn pattern(&mut self, pattern: &Arc<Pattern>) -> String {
        let (number, is_new) = self.patterns.number(pattern);
        if is_new {
            let attributes = [
                ("id", format!("pattern-{number}")),
                ("patternUnits", "userSpaceOnUse".into()),
                ("width", numbers(&[pattern.size.width], 4)),
                ("height", numbers(&[pattern.size.height], 4)),
                ("patternTransform", matrix(pattern.transform)),
            ];
            let tile = self.symbol(&pattern.tile, Affine::IDENTITY);
            self.definitions.push(with_children(element("pattern", attributes), [tile]));
        }
        format!("url(#pattern-{number})")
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
