//! Draws items into content streams, and collects the resources that they name.

use std::collections::BTreeSet;
use std::sync::Arc;

use kurbo::{Affine, Rect, Shape as _};

use super::fonts::Fonts;
use super::stream::{Content, Stream};
use crate::export::Numbered;
use crate::geometry::POINT;
use crate::scene::{
    Blend, Color, Gradient, Group, Image, Item, Mask, MaskKind, Page, Paint, Pattern, Shape, Stop, Symbol,
};

/// These bounds hold whatever a group may draw.
const EVERYWHERE: Rect = Rect::new(-10_000.0, -10_000.0, 10_000.0, 10_000.0);
/// This operator cuts mitres off where the scene does.
const MITER_LIMIT: &str = "4 M";

/// Operators that are stored once and drawn by name.
pub struct Form {
    pub name: String,
    pub bounds: Rect,
    pub kind: FormKind,
    pub content: Content,
}

#[derive(Clone, Copy)]
pub enum FormKind {
    Symbol,
    /// It is drawn by itself first, and then faded, masked or blended as a whole.
    Layer,
    Mask(MaskKind),
    /// It is the tile of a pattern, which is placed by this transform.
    Tile(Affine),
}

/// What the pages of a document have in common.
#[derive(Default)]
pub struct Shared {
    pub fonts: Fonts,
    pub forms: Vec<Form>,
    /// The symbols that need no resources, each with its name. They are written last, side by side.
    pub plain_symbols: Vec<(String, Arc<Symbol>)>,
    pub images: Numbered<Image>,
    pub gradients: Numbered<Gradient>,
    /// The opacities in use, in thousandths.
    pub opacities: BTreeSet<u32>,
    pub blends: BTreeSet<Blend>,
    symbols: Numbered<Symbol>,
    /// The numbers of the symbols that have transparency in them.
    translucent_symbols: BTreeSet<usize>,
    /// The numbers of the images that have transparency in them.
    translucent_images: BTreeSet<usize>,
}

impl Shared {
    pub fn page(&mut self, page: &Page) -> Content {
        let media = page.media();
        let mut stream = Stream::default();
        stream.save(Affine::new([1.0, 0.0, 0.0, -1.0, -media.x0, media.y1]).then_scale(1.0 / POINT));
        stream.line(MITER_LIMIT);
        self.items(&page.items, &mut stream);
        stream.restore();
        stream.finish()
    }

    fn items(&mut self, items: &[Item], stream: &mut Stream) {
        for item in items {
            match item {
                Item::Shape(shape) if shape.path.is_empty() => {}
                Item::Shape(shape) => self.shape(shape, stream),
                Item::Text(text) => self.fonts.show(text, stream),
                Item::Group(group) => self.group(group, stream),
                Item::Image(image, transform) => self.image(image, *transform, stream),
                Item::Use(symbol, transform) => self.symbol(symbol, *transform, stream),
            }
        }
    }

    fn image(&mut self, image: &Arc<Image>, transform: Affine, stream: &mut Stream) {
        let Some(pixels) = image.pixels.get() else { return };
        let (number, is_new) = self.images.number_alike(image, |other| other.pixels == image.pixels);
        if is_new && pixels.is_translucent() {
            self.translucent_images.insert(number);
        }
        stream.needs.transparency |= self.translucent_images.contains(&number);
        // An image's first row lies at y = 1.
        stream.save(transform * Affine::new([1.0, 0.0, 0.0, -1.0, 0.0, 1.0]));
        stream.apply(format!("I{number}"), "Do");
        stream.restore();
    }

    fn symbol(&mut self, symbol: &Arc<Symbol>, transform: Affine, stream: &mut Stream) {
        let (number, is_new) = self.symbols.number(symbol);
        if is_new && is_plain(&symbol.items) {
            self.plain_symbols.push((format!("S{number}"), Arc::clone(symbol)));
        } else if is_new {
            let mut inner = Stream::default();
            self.items(&symbol.items, &mut inner);
            if inner.needs.transparency {
                self.translucent_symbols.insert(number);
            }
            let name = format!("S{number}");
            self.forms.push(Form { name, bounds: symbol.bounds, kind: FormKind::Symbol, content: inner.finish() });
        }
        stream.needs.transparency |= self.translucent_symbols.contains(&number);
        stream.save(transform);
        stream.apply(format!("S{number}"), "Do");
        stream.restore();
    }

    /// Stores a stream as a form, and gives its name.
    fn store(&mut self, kind: FormKind, bounds: Rect, stream: Stream) -> String {
        let name = format!("T{}", self.forms.len());
        self.forms.push(Form { name: name.clone(), bounds, kind, content: stream.finish() });
        name
    }

    fn group(&mut self, group: &Group, stream: &mut Stream) {
        match &group.clip {
            Some((path, _)) if path.is_empty() => return,
            None if group.transform == Affine::IDENTITY && !group.is_layer() => {
                return self.items(&group.items, stream);
            }
            _ => stream.save(group.transform),
        }
        if let Some((path, is_even_odd)) = &group.clip {
            stream.clip(path, *is_even_odd);
        }
        if group.is_layer() {
            self.layer(group, stream);
        } else {
            self.items(&group.items, stream);
        }
        stream.restore();
    }

    fn layer(&mut self, group: &Group, stream: &mut Stream) {
        let mut inner = Stream::default();
        self.items(&group.items, &mut inner);
        let name = self.store(FormKind::Layer, group.mask.as_ref().map_or(EVERYWHERE, |mask| mask.bounds), inner);
        if let Some(mask) = &group.mask {
            self.mask(mask, stream);
        }
        if group.opacity < 1.0 {
            self.fade(group.opacity, stream);
        }
        if group.blend != Blend::Normal {
            self.blends.insert(group.blend);
            stream.apply(group.blend.name().to_owned(), "gs");
        }
        stream.needs.transparency = true;
        stream.apply(name, "Do");
    }

    /// Masks whatever is drawn until the stream's settings are next restored.
    fn mask(&mut self, mask: &Mask, stream: &mut Stream) {
        let mut inner = Stream::default();
        inner.line(MITER_LIMIT);
        self.items(&mask.items, &mut inner);
        let name = self.store(FormKind::Mask(mask.kind), mask.bounds, inner);
        stream.needs.transparency = true;
        stream.apply(name, "gs");
    }

    fn fade(&mut self, opacity: f64, stream: &mut Stream) {
        let thousandths = (opacity * 1000.0).round() as u32;
        self.opacities.insert(thousandths);
        stream.needs.transparency = true;
        stream.apply(format!("A{thousandths}"), "gs");
    }

    fn shape(&mut self, shape: &Shape, stream: &mut Stream) {
        if let Some(Paint::Gradient(gradient)) = &shape.fill {
            self.fill_with_gradient(shape, gradient, stream);
            if shape.stroke.is_none() {
                return;
            }
        }
        if shape.opacity < 1.0 {
            stream.save(Affine::IDENTITY);
            self.fade(shape.opacity, stream);
        }
        match &shape.fill {
            Some(Paint::Solid(color)) => stream.fill_with(*color),

            Some(Paint::Pattern(pattern)) => self.choose_pattern(pattern, stream),
            Some(Paint::Gradient(_)) | None => {}
        }
        let is_left_to_fill = matches!(shape.fill, Some(Paint::Solid(_) | Paint::Pattern(_)));
        let painting = match (is_left_to_fill, &shape.stroke, shape.is_even_odd) {
            (true, Some(_), false) => Some("B"),
            (true, Some(_), true) => Some("B*"),
            (true, None, false) => Some("f"),
            (true, None, true) => Some("f*"),
            (false, stroke, _) => stroke.as_ref().map(|_| "S"),
        };
        if let Some(painting) = painting {
            if let Some(stroke) = &shape.stroke {
                stream.stroke_with(stroke);
            }
            stream.path(&shape.path);
            stream.line(painting);
        }
        if shape.opacity < 1.0 {
            stream.restore();
        }
    }

    fn fill_with_gradient(&mut self, shape: &Shape, gradient: &Arc<Gradient>, stream: &mut Stream) {
        stream.save(Affine::IDENTITY);
        stream.clip(&shape.path, shape.is_even_odd);
        if gradient.stops.iter().any(|stop| stop.opacity < 1.0) {
            // The shape's opacity goes into the mask too, because some viewers would apply it twice.
            self.mask(&opacity_mask(gradient, shape), stream);
        } else if shape.opacity < 1.0 {
            self.fade(shape.opacity, stream);
        }
        stream.transform(gradient.transform);
        stream.apply(format!("G{}", self.gradients.number(gradient).0), "sh");
        stream.restore();
    }

    fn choose_pattern(&mut self, pattern: &Pattern, stream: &mut Stream) {
        let mut tile = Stream::default();
        tile.line(MITER_LIMIT);
        self.symbol(&pattern.tile, Affine::IDENTITY, &mut tile);
        stream.needs.transparency |= tile.needs.transparency;
        // PDF places a pattern in the coordinates that the stream began with.
        let kind = FormKind::Tile(stream.current_transform() * pattern.transform);
        let name = self.store(kind, pattern.size.to_rect(), tile);
        stream.fill_with_pattern(name);
    }
}

/// Says whether items can be drawn without any font, image, form or other resource.
fn is_plain(items: &[Item]) -> bool {
    items.iter().all(|item| match item {
        Item::Shape(shape) => shape.opacity >= 1.0 && matches!(shape.fill, None | Some(Paint::Solid(_))),
        Item::Group(group) => !group.is_layer() && is_plain(&group.items),
        Item::Text(_) | Item::Image(..) | Item::Use(..) => false,
    })
}

/// Writes the operators of one of [`Shared::plain_symbols`] into a buffer.
pub fn plain_symbol(symbol: &Symbol, buffer: Vec<u8>) -> Vec<u8> {
    let mut stream = Stream::reusing(buffer);
    Shared::default().items(&symbol.items, &mut stream);
    stream.into_bytes()
}

/// Makes a mask of the gradient's opacities in shades of grey, since a gradient in PDF has no opacity of its own.
fn opacity_mask(gradient: &Gradient, shape: &Shape) -> Mask {
    let area = shape.path.bounding_box();
    let gray = |stop: &Stop| Stop { color: Color::BLACK.lighter(stop.opacity * shape.opacity), opacity: 1.0, ..*stop };
    let grays = Gradient { stops: gradient.stops.iter().map(gray).collect(), ..*gradient };
    // The margin keeps the mask's own edge away from the shape's.
    let margin = 0.05 * area.size().max_side();
    let bounds = area.inflate(margin, margin);
    let items = vec![Item::fill(crate::geometry::rounded(bounds, 0.0), Paint::Gradient(Arc::new(grays)))];
    Mask { kind: MaskKind::Luminance, bounds, items }
}
