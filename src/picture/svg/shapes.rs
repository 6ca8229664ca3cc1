//! Turns the paths of a parsed SVG into filled and stroked shapes.

use kurbo::{Affine, BezPath, Cap, Join, Point, Rect};
use resvg::tiny_skia::{self, PathSegment, Transform};
use resvg::usvg;

use super::convert::Converter;
use super::raster::Step;
use crate::scene::{Item, Shape, Stroke};

/// usvg drops `vector-effect`, so a stroke that does not scale is marked with this `shape-rendering`, which it keeps.
pub const NON_SCALING_MARK: &str = "optimizeSpeed";

pub fn is_non_scaling(path: &usvg::Path) -> bool {
    path.rendering_mode() == usvg::ShapeRendering::OptimizeSpeed && path.stroke().is_some()
}

impl Converter<'_> {
    /// Converts a path's fill and stroke. Gives `None` if one of them has no vector form.
    pub fn shapes(&mut self, path: &usvg::Path, transform: Affine) -> Option<Vec<Item>> {
        let placed = transform * outline(path.data());
        if !path.is_visible() || !placed.is_finite() {
            return Some(Vec::new());
        }
        let mut filled = None;
        if let Some(fill) = path.fill() {
            let shape = Shape {
                is_even_odd: fill.rule() == usvg::FillRule::EvenOdd,
                ..bare(placed.clone(), fill.opacity().get())
            };
            filled = Some(self.painted(shape, fill.paint(), Step::Fill, transform)?);
        }
        let mut stroked = None;
        if let Some(stroke) = path.stroke() {
            let pen_transform = if is_non_scaling(path) { Affine::scale(self.pixel) } else { transform };
            if let Some(pen) = self.pen(stroke, pen_transform) {
                stroked = Some(Item::Shape(Shape { stroke: Some(pen), ..bare(placed, stroke.opacity().get()) }));
            } else if let Some(area) = stroke_area(path, stroke, transform, pen_transform) {
                stroked =
                    Some(self.painted(bare(area, stroke.opacity().get()), stroke.paint(), Step::Stroke, transform)?);
            }
        }
        let in_order = match (filled, stroked) {
            (filled, stroked) if path.paint_order() == usvg::PaintOrder::StrokeAndFill => [stroked, filled],
            (Some(Item::Shape(filled)), Some(Item::Shape(stroked)))
                if stroked.stroke.is_some() && filled.opacity.min(stroked.opacity) >= 1.0 =>
            {
                [Some(Item::Shape(Shape { stroke: stroked.stroke, ..filled })), None]
            }
            (filled, stroked) => [filled, stroked],
        };
        Some(in_order.into_iter().flatten().collect())
    }

    /// Gives the pen for a stroke, or `None` if no pen can draw it and its area must be filled instead.
    fn pen(&self, stroke: &usvg::Stroke, transform: Affine) -> Option<Stroke> {
        let scale = transform.determinant().abs().sqrt();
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
        let dashes: Vec<_> =
            stroke.dasharray().unwrap_or_default().iter().map(|&dash| f64::from(dash) * scale).collect();
        let has_plain_dashes = dashes.is_empty() || (stroke.dashoffset() == 0.0 && dashes.iter().sum::<f64>() > 0.1);
        let width = f64::from(stroke.width().get()) * scale;
        (is_uniform(transform) && has_plain_dashes).then(|| Stroke {
            color: self.color(*solid),
            width,
            cap,
            join,
            dashes,
        })
    }
}

/// Says whether a transform leaves a round pen round.
pub fn is_uniform(transform: Affine) -> bool {
    let [a, b, c, d, ..] = transform.as_coeffs();
    let scale = transform.determinant().abs().sqrt();
    (a * a + b * b + c * c + d * d) / (2.0 * scale * scale) < 1.002
}

pub fn bare(path: BezPath, opacity: f32) -> Shape {
    Shape { path, fill: None, is_even_odd: false, stroke: None, opacity: opacity.into() }
}

/// Gives the outline of what a stroke covers. The path is placed by `transform`, and the pen by `pen_transform`.
fn stroke_area(path: &usvg::Path, stroke: &usvg::Stroke, transform: Affine, pen_transform: Affine) -> Option<BezPath> {
    let mut line = path.data().clone();
    if pen_transform != transform {
        line = line.transform(skia_transform(pen_transform.inverse() * transform))?;
    }
    let (pen, precision) = (stroke.to_tiny_skia(), pen_transform.determinant().abs().sqrt() as f32);
    let dashed = pen.dash.as_ref().and_then(|dash| line.dash(dash, precision));
    let area = dashed.unwrap_or(line).stroke(&pen, precision)?;
    Some(pen_transform * outline(&area)).filter(BezPath::is_finite)
}

pub fn rect(rect: tiny_skia::Rect) -> Rect {
    Rect::new(rect.left().into(), rect.top().into(), rect.right().into(), rect.bottom().into())
}

pub fn skia_transform(transform: Affine) -> Transform {
    let [a, b, c, d, e, f] = transform.as_coeffs().map(|value| value as f32);
    Transform::from_row(a, b, c, d, e, f)
}

pub fn affine(Transform { sx, ky, kx, sy, tx, ty }: Transform) -> Affine {
    Affine::new([sx, ky, kx, sy, tx, ty].map(f64::from))
}

pub fn outline(data: &tiny_skia::Path) -> BezPath {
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
