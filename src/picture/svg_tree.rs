//! A parsed SVG as items, with every transform worked into its paths.
//!
//! Masks, filters, patterns, blending and images have no vector form here; only those parts become pixels.

use std::sync::Arc;

use kurbo::{Affine, BezPath, Cap, Join, Point, Rect};
use resvg::tiny_skia::{self, PathSegment, Transform};
use resvg::usvg::{self, Node, Tree};

use super::photo::Photo;
use super::svg::Drawing;
use crate::geometry::mapping;
use crate::scene::{Color, Gradient, GradientShape, Group, Item, Paint, Pixels, Shape, Stroke};

/// Art with more parts that need pixels becomes one image.
const MOST_RASTER_PARTS: usize = 8;

/// A part of a tree that is drawn as pixels.
pub struct RasterPart {
    tree: Arc<Tree>,
    /// The child to take at each level. None at all is the whole tree.
    route: Vec<usize>,
    /// Takes the coordinates that it lies in to the square from (0, 0) to (1, 1).
    onto_image: Affine,
}

impl RasterPart {
    pub fn render(&self, (width, height): (u32, u32)) -> Option<Pixels> {
        let mut pixmap = tiny_skia::Pixmap::new(width, height)?;
        let [a, b, c, d, e, f] =
            self.onto_image.then_scale_non_uniform(width.into(), height.into()).as_coeffs().map(|value| value as f32);
        let transform = Transform::from_row(a, b, c, d, e, f);
        match self.route.split_first() {
            None => resvg::render(&self.tree, transform, &mut pixmap.as_mut()),
            Some((first, rest)) => {
                let node = rest.iter().try_fold(self.tree.root().children().get(*first)?, |node, &index| {
                    group_of(node)?.children().get(index)
                })?;
                // resvg moves the node's box to the origin, which is undone here.
                let bounds = node.abs_layer_bounding_box()?;
                resvg::render_node(node, transform.pre_translate(bounds.x(), bounds.y()), &mut pixmap.as_mut())?;
            }
        }
        Some(Pixels::Rgba { width, height, samples: pixmap.take_demultiplied() })
    }
}

fn group_of(node: &Node) -> Option<&usvg::Group> {
    match node {
        Node::Group(group) => Some(group),
        Node::Text(text) => Some(text.flattened()),
        Node::Path(_) | Node::Image(_) => None,
    }
}

/// The first piece of text that has no glyph.
pub fn unset_text(group: &usvg::Group) -> Option<String> {
    group.children().iter().find_map(|node| match node {
        Node::Group(group) => unset_text(group),
        Node::Text(text) => text
            .layouted()
            .iter()
            .flat_map(|span| &span.positioned_glyphs)
            .find(|glyph| glyph.id.0 == 0)
            .map(|glyph| glyph.text.clone()),
        Node::Path(_) | Node::Image(_) => None,
    })
}

/// Scaled, where `side` is given, so that its longer side is that long.
pub fn convert(tree: &Arc<Tree>, side: Option<f64>) -> Drawing {
    let size = kurbo::Size::new(tree.size().width().into(), tree.size().height().into());
    let scale = side.map_or(1.0, |side| side / size.max_side());
    let mut converter = Converter {
        tree,
        route: Vec::new(),
        drawing: Drawing { view: (size * scale).to_rect(), items: Vec::new(), photos: Vec::new() },
    };
    let mut items = converter.children(tree.root(), Affine::scale(scale));
    if converter.drawing.photos.len() > MOST_RASTER_PARTS {
        converter.drawing.photos.clear();
        items = converter.raster(converter.drawing.view, Affine::scale(scale)).into_iter().collect();
    }
    Drawing { items, ..converter.drawing }
}

struct Converter<'a> {
    tree: &'a Arc<Tree>,
    route: Vec<usize>,
    drawing: Drawing,
}

impl Converter<'_> {
    fn children(&mut self, group: &usvg::Group, transform: Affine) -> Vec<Item> {
        let mut items = Vec::new();
        for (index, node) in group.children().iter().enumerate() {
            self.route.push(index);
            let vector = match node {
                Node::Path(path) => shapes(path, transform),
                _ => group_of(node).and_then(|group| self.group(group, transform)),
            };
            items.extend(vector.unwrap_or_else(|| {
                extent(node)
                    .and_then(|extent| self.raster(transform.transform_rect_bbox(extent), transform))
                    .into_iter()
                    .collect()
            }));
            self.route.pop();
        }
        items
    }

    fn group(&mut self, group: &usvg::Group, outer: Affine) -> Option<Vec<Item>> {
        if group.mask().is_some() || !group.filters().is_empty() || group.blend_mode() != usvg::BlendMode::Normal {
            return None;
        }
        let transform = outer * affine(group.transform());
        let clip = match group.clip_path() {
            Some(clip) if clip.clip_path().is_some() => return None,
            Some(clip) => Some(clip_outline(clip.root(), transform * affine(clip.transform()))?),
            None => None,
        };
        let (items, opacity) = (self.children(group, transform), f64::from(group.opacity().get()));
        Some(if clip.is_none() && opacity >= 1.0 {
            items
        } else {
            vec![Item::Group(Group { clip, opacity, ..Group::of(items) })]
        })
    }

    fn raster(&mut self, area: Rect, transform: Affine) -> Option<Item> {
        let area = Some(area.intersect(self.drawing.view)).filter(|area| area.size().min_side() > 1e-3)?;
        let unit = Rect::new(0.0, 0.0, 1.0, 1.0);
        let photo = Photo::of_svg(
            RasterPart {
                tree: Arc::clone(self.tree),
                route: self.route.clone(),
                onto_image: mapping(area, unit) * transform,
            },
            area.size(),
        );
        let item = Item::Image(Arc::clone(&photo.image), mapping(unit, area));
        self.drawing.photos.push((photo, area.width()));
        Some(item)
    }
}

/// In the coordinates of its parent.
fn extent(node: &Node) -> Option<Rect> {
    let rect = |rect: tiny_skia::Rect| {
        Rect::new(rect.left().into(), rect.top().into(), rect.right().into(), rect.bottom().into())
    };
    match node {
        Node::Group(group) => {
            Some(affine(group.transform()).transform_rect_bbox(rect(group.layer_bounding_box()?.to_rect())))
        }
        other => other.stroke_bounding_box().map(rect),
    }
}

/// A clip that is one path, and whether it follows the even-odd rule.
fn clip_outline(group: &usvg::Group, transform: Affine) -> Option<(BezPath, bool)> {
    match group.children() {
        [Node::Path(path)] => Some((
            transform * outline(path.data()),
            path.fill().is_some_and(|fill| fill.rule() == usvg::FillRule::EvenOdd),
        )),
        [Node::Group(inner)] if inner.clip_path().is_none() => {
            clip_outline(inner, transform * affine(inner.transform()))
        }
        _ => None,
    }
}

fn shapes(path: &usvg::Path, transform: Affine) -> Option<Vec<Item>> {
    if !path.is_visible() {
        return Some(Vec::new());
    }
    let bare = |data: &tiny_skia::Path, opacity: f32| Shape {
        path: transform * outline(data),
        fill: None,
        is_even_odd: false,
        stroke: None,
        opacity: opacity.into(),
    };
    let filled = match path.fill() {
        Some(fill) => Some(Shape {
            fill: Some(paint(fill.paint(), transform)?),
            is_even_odd: fill.rule() == usvg::FillRule::EvenOdd,
            ..bare(path.data(), fill.opacity().get())
        }),
        None => None,
    };
    let stroked = match path.stroke().map(|stroke| (stroke, pen(stroke, transform))) {
        Some((stroke, Some(pen))) => Some(Shape { stroke: Some(pen), ..bare(path.data(), stroke.opacity().get()) }),
        Some((stroke, None)) => {
            let (skia, fill) = (stroke.to_tiny_skia(), Some(paint(stroke.paint(), transform)?));
            let precision = transform.determinant().abs().sqrt() as f32;
            let dashed = skia.dash.as_ref().and_then(|dash| path.data().dash(dash, precision));
            dashed
                .as_ref()
                .unwrap_or(path.data())
                .stroke(&skia, precision)
                .map(|data| Shape { fill, ..bare(&data, stroke.opacity().get()) })
        }
        None => None,
    };
    let in_order = match (filled, stroked) {
        (filled, stroked) if path.paint_order() == usvg::PaintOrder::StrokeAndFill => [stroked, filled],
        (Some(filled), Some(stroked)) if stroked.stroke.is_some() && filled.opacity.min(stroked.opacity) >= 1.0 => {
            [Some(Shape { stroke: stroked.stroke, ..filled }), None]
        }
        (filled, stroked) => [filled, stroked],
    };
    Some(in_order.into_iter().flatten().filter(|shape| shape.path.is_finite()).map(Item::Shape).collect())
}

/// `None` for a stroke that must be drawn as its outline.
fn pen(stroke: &usvg::Stroke, transform: Affine) -> Option<Stroke> {
    let [a, b, c, d, ..] = transform.as_coeffs();
    let scale = transform.determinant().abs().sqrt();
    let is_uniform = (a * a + b * b + c * c + d * d) / (2.0 * scale * scale) < 1.002;
    let join = match stroke.linejoin() {
        usvg::LineJoin::Round => Join::Round,
        usvg::LineJoin::Bevel => Join::Bevel,
        usvg::LineJoin::Miter if stroke.miterlimit().get() == 4.0 => Join::Miter,
        usvg::LineJoin::Miter | usvg::LineJoin::MiterClip => return None,
    };
    let cap = match stroke.linecap() {
        usvg::LineCap::Butt => Cap::Butt,
        usvg::LineCap::Round => Cap::Round,
        usvg::LineCap::Square => Cap::Square,
    };
    let usvg::Paint::Color(solid) = stroke.paint() else { return None };
    let dashes: Vec<_> = stroke.dasharray().unwrap_or_default().iter().map(|&dash| f64::from(dash) * scale).collect();
    let is_plain =
        is_uniform && (dashes.is_empty() || (stroke.dashoffset() == 0.0 && dashes.iter().sum::<f64>() > 0.1));
    is_plain.then(|| Stroke { color: color(*solid), width: f64::from(stroke.width().get()) * scale, cap, join, dashes })
}

fn paint(paint: &usvg::Paint, transform: Affine) -> Option<Paint> {
    let point = |x: f32, y: f32| Point::new(x.into(), y.into());
    let (base, shape): (&usvg::BaseGradient, _) = match paint {
        usvg::Paint::Color(solid) => return Some(color(*solid).into()),
        usvg::Paint::LinearGradient(linear) => (
            linear,
            GradientShape::Linear { from: point(linear.x1(), linear.y1()), to: point(linear.x2(), linear.y2()) },
        ),
        usvg::Paint::RadialGradient(radial) if radial.fr().get() == 0.0 => (
            radial,
            GradientShape::Radial {
                focus: point(radial.fx(), radial.fy()),
                center: point(radial.cx(), radial.cy()),
                radius: radial.r().get().into(),
            },
        ),
        usvg::Paint::RadialGradient(_) | usvg::Paint::Pattern(_) => return None,
    };
    let is_plain =
        base.spread_method() == usvg::SpreadMethod::Pad && base.stops().iter().all(|stop| stop.opacity().get() >= 1.0);
    let stops = base.stops().iter().map(|stop| (stop.offset().get().into(), color(stop.color()))).collect();
    is_plain
        .then(|| Paint::Gradient(Arc::new(Gradient { shape, transform: transform * affine(base.transform()), stops })))
}

fn color(color: usvg::Color) -> Color {
    Color([color.red, color.green, color.blue])
}

fn affine(Transform { sx, ky, kx, sy, tx, ty }: Transform) -> Affine {
    Affine::new([sx, ky, kx, sy, tx, ty].map(f64::from))
}

fn outline(data: &tiny_skia::Path) -> BezPath {
    let point = |point: tiny_skia::Point| Point::new(point.x.into(), point.y.into());
    let element = |segment| match segment {
        PathSegment::MoveTo(to) => kurbo::PathEl::MoveTo(point(to)),
        PathSegment::LineTo(to) => kurbo::PathEl::LineTo(point(to)),
        PathSegment::QuadTo(control, to) => kurbo::PathEl::QuadTo(point(control), point(to)),
        PathSegment::CubicTo(first, second, to) => kurbo::PathEl::CurveTo(point(first), point(second), point(to)),
        PathSegment::Close => kurbo::PathEl::ClosePath,
    };
    data.segments().map(element).collect()
}
