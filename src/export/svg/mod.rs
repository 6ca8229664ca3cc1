//! A page as SVG. Glyphs are outlines, so it looks the same with no font installed.

mod elements;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use foldhash::HashMap;
use kurbo::{Affine, BezPath, Point};
use svg::Node;
use svg::node::Blob;
use svg::node::element::Element;

use self::elements::{
    Markup, USUAL_LENGTH, element, embedded, matrix, path_data, printable, reference, stop, title, with_children,
};
use super::{Numbered, numbers};
use crate::fingerprint::Fingerprint;
use crate::scene::{
    Blend, Font, Gradient, GradientShape, Group, Image, Item, Mask, MaskKind, Page, Paint, Pattern, Run, Shape, Sheet,
    Stroke, Symbol, Text,
};

pub fn page(sheet: &Sheet, page: &Page) -> String {
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}\n", root(sheet, page, Writer::default()))
}

/// Writes a page to stand inside a web page, which replaces only the elements that have changed.
///
/// So each definition is named after what it holds, and a change to one square leaves all other elements as they were.
/// Nothing has a `<title>`, which a browser shows as a tip, or an id that the web page might use too.
pub fn for_screen(sheet: &Sheet, page: &Page) -> String {
    root(sheet, page, Writer { is_for_screen: true, ..Writer::default() }).to_string()
}

fn root(sheet: &Sheet, page: &Page, mut writer: Writer) -> Element {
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
    let id = writer.name_attribute();
    if !writer.is_for_screen {
        root.append(title(&sheet.title));
    }
    root.append(with_children(Element::new("defs"), writer.definitions));
    // The paper, for viewers that would show a dark or chequered ground.
    root.append(element(
        "path",
        [(id, "paper".into()), ("d", path_data(&crate::geometry::rounded(media, 0.0), 3)), ("fill", "#fff".into())],
    ));
    with_children(root, items)
}

#[derive(Default)]
struct Writer {
    is_for_screen: bool,
    definitions: Vec<Box<dyn Node>>,
    /// On the screen, the id that stands for each numbered one, and all those ids.
    screen_ids: BTreeMap<String, String>,
    defined: BTreeSet<String>,
    symbols: Numbered<Symbol>,
    images: Numbered<Image>,
    gradients: Numbered<Gradient>,
    patterns: Numbered<Pattern>,
    fonts: Numbered<Font>,
    /// The id of each glyph that has been met, by its font's number and its own. A blank one has none.
    glyphs: HashMap<(usize, u16), Option<String>>,
}

impl Writer {
    /// Gives the attribute that names a part of the page.
    fn name_attribute(&self) -> &'static str {
        if self.is_for_screen { "data-part" } else { "id" }
    }

    /// Adds a definition under a numbered id, or on the screen under one that is made from what it holds.
    fn define(&mut self, numbered: &str, mut definition: Element) {
        if !self.is_for_screen {
            definition.assign("id", numbered);
            return self.definitions.push(definition.into());
        }
        let text = definition.to_string();
        let Fingerprint(hash) = Fingerprint::of(text.as_bytes());
        let id = format!("d{:x}", (hash ^ (hash >> 64)) as u64);
        if self.defined.insert(id.clone()) {
            let (tag, rest) = text.split_at("<".len() + definition.get_name().len());
            self.definitions.push(Blob::new(format!("{tag} id=\"{id}\"{rest}")).into());
        }
        self.screen_ids.insert(numbered.to_owned(), id);
    }

    /// Gives the id that a definition has got.
    fn id<'a>(&'a self, numbered: &'a str) -> &'a str {
        self.screen_ids.get(numbered).map_or(numbered, String::as_str)
    }

    fn url(&self, numbered: &str) -> String {
        format!("url(#{})", self.id(numbered))
    }

    fn item(&mut self, item: &Item) -> Option<Box<dyn Node>> {
        Some(match item {
            Item::Shape(shape) => self.shape(shape),
            Item::Text(text) => self.text(text).into(),
            Item::Group(group) => self.group(group).into(),
            Item::Image(image, transform) => {
                let (number, is_new) = self.images.number(image);
                let id = format!("image-{number}");
                if is_new {
                    self.define(&id, embedded(image.pixels.get()?));
                }
                reference(self.id(&id), *transform)
            }
            Item::Use(symbol, transform) => self.symbol(symbol, *transform),
        })
    }

    fn symbol(&mut self, symbol: &Arc<Symbol>, transform: Affine) -> Box<dyn Node> {
        let (number, is_new) = self.symbols.number(symbol);
        let name: String = symbol.name.chars().filter(|c| c.is_ascii_alphanumeric() || *c == '-').collect();
        let id = format!("art-{number}-{name}");
        if is_new {
            let items = self.items(&symbol.items);
            self.define(&id, with_children(Element::new("g"), items));
        }
        reference(self.id(&id), transform)
    }

    fn items(&mut self, items: &[Item]) -> Vec<Box<dyn Node>> {
        items.iter().filter_map(|item| self.item(item)).collect()
    }

    fn group(&mut self, group: &Group) -> Element {
        let mut out = element("g", group.id.iter().map(|id| (self.name_attribute(), id.clone())));
        if let Some(label) = &group.label {
            out.assign("role", "group");
            if self.is_for_screen {
                out.assign("aria-label", printable(label));
            } else {
                out.append(title(label));
            }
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
            self.define(&id, with_children(Element::new("clipPath"), [outline]));
            out.assign("clip-path", self.url(&id));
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
        let mut definition = element("mask", [("maskUnits", "userSpaceOnUse".into())]);
        let area = mask.bounds;
        for (name, value) in [("x", area.x0), ("y", area.y0), ("width", area.width()), ("height", area.height())] {
            definition.assign(name, numbers(&[value], 2));
        }
        if mask.kind == MaskKind::Alpha {
            definition.assign("style", "mask-type:alpha");
        }
        self.define(&id, with_children(definition, items));
        self.url(&id)
    }

    fn shape(&mut self, shape: &Shape) -> Box<dyn Node> {
        let mut out = Markup::new("<path", 0);
        out.path(&shape.path, 2);
        match &shape.fill {
            None => out.attribute("fill", "none"),
            Some(Paint::Solid(color)) => out.color("fill", *color),
            Some(Paint::Gradient(gradient)) => out.attribute("fill", &self.gradient(gradient)),
            Some(Paint::Pattern(pattern)) => out.attribute("fill", &self.pattern(pattern)),
        };
        out.opacity("fill-opacity", shape.opacity);
        if shape.is_even_odd {
            out.attribute("fill-rule", "evenodd");
        }
        match &shape.stroke {
            Some(stroke) => out.pen(stroke, shape.opacity),
            None => out.opacity("stroke-opacity", shape.opacity),
        };
        out.finish("/>")
    }

    fn gradient(&mut self, gradient: &Arc<Gradient>) -> String {
        let (number, is_new) = self.gradients.number(gradient);
        let id = format!("gradient-{number}");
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
            let common =
                [("gradientUnits", "userSpaceOnUse".into()), ("gradientTransform", matrix(gradient.transform))];
            let definition =
                element(name, places.into_iter().map(|(name, value)| (name, numbers(&[value], 4))).chain(common));
            self.define(&id, with_children(definition, gradient.stops.iter().map(stop)));
        }
        self.url(&id)
    }

    fn pattern(&mut self, pattern: &Arc<Pattern>) -> String {
        let (number, is_new) = self.patterns.number(pattern);
        let id = format!("pattern-{number}");
        if is_new {
            let attributes = [
                ("patternUnits", "userSpaceOnUse".into()),
                ("width", numbers(&[pattern.size.width], 4)),
                ("height", numbers(&[pattern.size.height], 4)),
                ("patternTransform", matrix(pattern.transform)),
            ];
            let tile = self.symbol(&pattern.tile, Affine::IDENTITY);
            self.define(&id, with_children(element("pattern", attributes), [tile]));
        }
        self.url(&id)
    }

    fn text(&mut self, text: &Text) -> Element {
        let label =
            [("class", "text".to_owned()), ("role", "img".to_owned()), ("aria-label", printable(text.content.trim()))];
        with_children(element("g", label), text.runs.iter().map(|run| self.run(run)))
    }

    /// Defines a glyph unless it is blank, and gives its id.
    fn define_glyph(&mut self, numbered: &str, outline: &BezPath) -> Option<String> {
        (!outline.is_empty()).then(|| {
            self.define(numbered, element("path", [("d", path_data(outline, 1))]));
            self.id(numbered).to_owned()
        })
    }

    fn run(&mut self, run: &Run) -> Box<dyn Node> {
        let (font, _) = self.fonts.number(&run.font);
        let origin = run.glyphs.first().map_or(Point::ZERO, |glyph| glyph.at);
        let scale = run.size / Font::EM;
        let transform = Affine::new([scale, 0.0, -run.slant * scale, scale, origin.x, origin.y]);
        let mut out = Markup::new("<g", USUAL_LENGTH * (1 + run.glyphs.len() / 3));
        out.color("fill", run.color);
        if run.thickening > 0.0 {
            out.pen(&Stroke::round(run.color, run.thickening * Font::EM), 1.0);
        }
        out.attribute("transform", &matrix(transform));
        let mut is_empty = true;
        for glyph in &run.glyphs {
            if !self.glyphs.contains_key(&(font, glyph.id)) {
                let id = self.define_glyph(&format!("glyph-{font}-{}", glyph.id), &run.font.outline(glyph.id));
                self.glyphs.insert((font, glyph.id), id);
            }
            let Some(id) = &self.glyphs[&(font, glyph.id)] else { continue };
            let offset = (glyph.at - origin) / scale;
            out.text(if std::mem::take(&mut is_empty) { ">\n<use" } else { "\n<use" });
            if offset.x.abs() >= 0.5 {
                out.number("x", offset.x, 0);
            }
            out.text(" xlink:href=\"#").text(id).text("\"");
            if offset.y.abs() >= 0.5 {
                out.number("y", offset.y, 0);
            }
            out.text("/>");
        }
        out.finish(if is_empty { "/>" } else { "\n</g>" })
    }
}
